package sqlserver_test

import (
	"testing"

	"github.com/starflow-etl/starflow/internal/db/dbtest"
	"github.com/starflow-etl/starflow/internal/db/sqlserver"
)

func TestSuite(t *testing.T) { dbtest.Run(t, sqlserver.FreshDatabase) }
