package postgres_test

import (
	"testing"

	"github.com/starflow-etl/starflow/internal/db/dbtest"
	"github.com/starflow-etl/starflow/internal/testdb"
)

func TestMain(m *testing.M) { testdb.Main(m) }

func TestSuite(t *testing.T) { dbtest.Run(t, testdb.Postgres) }
