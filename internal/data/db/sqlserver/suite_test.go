package sqlserver_test

import (
	"testing"

	"github.com/starflow-etl/starflow/internal/data/db/dbtest"
	"github.com/starflow-etl/starflow/internal/data/db/sqlserver"
)

func TestSuite(t *testing.T) { dbtest.Run(t, sqlserver.FreshDatabase) }
