package pandas_test

import (
	"path/filepath"
	"testing"

	"github.com/starflow-etl/starflow/internal/lang/py/pytest"
	"github.com/starflow-etl/starflow/starlib"
)

func TestTables(t *testing.T) { pytest.Run(t, starlib.Library(), filepath.Join("testdata", "*.py")) }
