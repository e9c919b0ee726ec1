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

// TestWhereMakesNone is not in a table, since only pandas 1.2 and earlier did for numbers and times what the idiom is for.
func TestWhereMakesNone(t *testing.T) {
	s := pytest.NewSession(t, starlib.Library())
	got := s.Eval(`import pandas as pd
df = pd.DataFrame({"port": [3306, None], "at": pd.to_datetime(["2024-01-02", None])})
df.where(df.notna(), None).values.tolist(), df.port.where(df.port < 0, None).tolist()`)
	if want := "([[3306.0, Timestamp('2024-01-02 00:00:00')], [None, None]], [nan, nan])"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
