package starlib_test

import (
	"testing"

	"github.com/starflow-etl/starflow/internal/py/pytest"
	"github.com/starflow-etl/starflow/starlib"
)

// TestTextModules checks the modules for text, collections and encodings against CPython's results.
func TestTextModules(t *testing.T) { pytest.Run(t, starlib.Library(), "testdata/text/*.py") }
