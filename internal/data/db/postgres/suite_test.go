package postgres_test

import (
	"testing"

	"github.com/starflow-etl/starflow/internal/data/db/dbtest"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

func TestMain(m *testing.M) { testdb.Main(m) }

func TestSuite(t *testing.T) { dbtest.Run(t, testdb.Postgres) }

func TestSuiteOnTheOldestVersion(t *testing.T) { dbtest.Run(t, testdb.OldPostgres) }
