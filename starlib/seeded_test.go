package starlib_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/internal/lang/py/pytest"
	"github.com/starflow-etl/starflow/starlib"
)

var seededTables = flag.String("seeded", "testdata/seeded/*.txt", "the tables that testdata/seeded/generate.py wrote")

func TestDatesAndNumbers(t *testing.T) { pytest.Run(t, starlib.Library(), "testdata/dates/*.py") }

// TestSeeded holds random expressions to the rule: CPython's result, or a refusal. A table has a
// line of imports, then an expression, a tab and a result on each line. "Class: …" is any such exception.
func TestSeeded(t *testing.T) {
	const maxRefusedPercent = 15
	paths, err := filepath.Glob(*seededTables)
	if err != nil || len(paths) == 0 {
		t.Fatal("no tables", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			session, refused := pytest.NewSession(t, starlib.Library()), 0
			lines := strings.Split(strings.TrimSuffix(string(text), "\n"), "\n")
			for _, line := range lines {
				source, want, _ := strings.Cut(line, "\t")
				switch got := session.Eval(source); {
				case strings.HasPrefix(got, "Unsupported: "):
					refused++
					t.Log("refused:", got)
				case got != want && strings.SplitN(got, ":", 2)[0]+": …" != want:
					t.Errorf("%s\n got %s\nwant %s", source, got, want)
				}
			}
			if t.Logf("%d of %d refused", refused, len(lines)); refused*100 > len(lines)*maxRefusedPercent {
				t.Error("too many were refused")
			}
		})
	}
}
