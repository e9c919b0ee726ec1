package interp_test

import (
	"testing"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/pytest"
)

func TestTables(t *testing.T) { pytest.Run(t, py.Library{}, "testdata/*.py") }
