package interp_test

import (
	"testing"

	"github.com/starflow-etl/starflow/internal/py"
	"github.com/starflow-etl/starflow/internal/py/pytest"
)

func TestTables(t *testing.T) { pytest.Run(t, py.Library{}, "testdata/*.py") }
