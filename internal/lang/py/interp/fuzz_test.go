package interp_test

import (
	"os"
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/internal/lang/py/interp"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// FuzzCompile checks that any text is either parsed, lowered and outlined, or refused with a line.
func FuzzCompile(f *testing.F) {
	table, err := os.ReadFile("testdata/statements.py")
	if err != nil {
		f.Fatal(err)
	}
	lines := strings.Split(string(table), "\n")
	starts, _ := parser.StatementLines(string(table))
	for i := range len(starts) - 1 {
		statement, _, _ := strings.Cut(strings.Join(lines[starts[i]-1:starts[i+1]-1], "\n"), "\n#")
		f.Add(statement)
	}
	f.Add(`load("a.star", b="c")`)
	f.Fuzz(func(t *testing.T, text string) {
		if _, fault := interp.NewOutline(interp.Source{Path: "f.star", Text: text}); fault != nil && (fault.Line < 1 || fault.Message == "") {
			t.Errorf("%q gave %v", text, fault)
		}
	})
}
