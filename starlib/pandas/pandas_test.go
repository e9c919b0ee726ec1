package pandas_test

import (
	"path/filepath"
	"testing"

	"github.com/starflow-etl/starflow/internal/lang/py/pytest"
	"github.com/starflow-etl/starflow/starlib"
)

// TestTables runs the tables that were recorded from pandas 3, as scripts that say so.
func TestTables(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join("testdata", "*.py"))
	if err != nil || len(paths) == 0 {
		t.Fatal("no tables", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			s := pytest.NewSession(t, starlib.Library())
			s.Thread.Pandas = 3
			s.Check(path)
		})
	}
}

// TestOlderTables runs those that were recorded from pandas 1.5, as scripts that state no version.
func TestOlderTables(t *testing.T) {
	pytest.Run(t, starlib.Library(), filepath.Join("testdata", "older", "*.py"))
}
