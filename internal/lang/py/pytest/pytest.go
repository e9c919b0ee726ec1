// Package pytest checks Python snippets, in process, against results recorded from CPython.
//
// A table is a .py file. Its top-level statements run in order and share their globals.
// The comments that follow a statement say what it gave:
//
//	print("a"); 1 / 4
//	#| a                      a line that it printed
//	#> 0.25                   the repr of an expression's value, unless None
//	int("x")
//	#> ValueError: invalid …  the exception that it raised
//	#~ ValueError             or only the exception's class, where our wording differs
//	open("f")
//	#! open                   we must refuse it, with a message that holds this text
//
// Write the statements, and any #~ and #! lines, then run `python internal/lang/py/pytest/record.py
// FILE…` with CPython 3.12 to fill in the rest. The clock stands at [Now], in UTC, and
// ENV_PASSWORD is set. A test is one line:
//
//	func TestTables(t *testing.T) { pytest.Run(t, starlib.Library(), "testdata/*.py") }
package pytest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/interp"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// Now is the time at which tables are recorded and run.
func Now() time.Time { return time.Date(2024, 3, 15, 14, 30, 0, 0, time.UTC) }

// Session is a script under test, which runs a piece at a time.
type Session struct {
	*interp.Run
	Main *py.Module
	// Printed and Secrets are what the script has told its parent.
	Printed, Secrets []string
	// Services answer Thread.Ask.
	Services map[string]py.Service

	test testing.TB
}

// NewSession starts a script. A test may change its Thread, and set globals in Main.
func NewSession(test testing.TB, library py.Library) *Session {
	const name, password = "ENV_PASSWORD", "hunter2-secret"
	s := &Session{test: test}
	t := &py.Thread{Library: library, Now: Now(), Env: map[string]string{name: password}, Parent: s}
	t.Secrets().Know(password)
	s.Run = &interp.Run{Thread: t, Given: map[string]func() py.Value{name: func() py.Value { return py.Str(password) }}}
	s.Main = s.Run.Main()
	test.Cleanup(func() { t.EndGenerators() })
	return s
}

func (s *Session) Print(line string)    { s.Printed = append(s.Printed, line) }
func (s *Session) Secret(value string)  { s.Secrets = append(s.Secrets, value) }
func (s *Session) Derived(value string) { s.Secret(value) }

func (s *Session) Ask(service string, request []byte) ([]byte, error) {
	if s.Services[service] == nil {
		return nil, errors.New("the test has no service " + service)
	}
	return s.Services[service](s.test.Context(), request)
}

// Eval runs source. It returns the repr of a final expression, "" for None or a statement,
// or an exception as "Class: message".
func (s *Session) Eval(source string) string {
	result, _ := s.eval(interp.Source{Path: "test.py", Text: source})
	return result
}

func (s *Session) eval(source interp.Source) (result string, raised *py.Exception) {
	const last = "_"
	t := s.Thread
	defer func() {
		if r := recover(); r != nil {
			s.test.Fatalf("%s:%d: panic: %v\n%s", source.Path, source.FirstLine, r, debug.Stack())
		}
	}()
	file, err := source.Parse()
	if err != nil {
		return err.Type + ": " + err.Message, py.SyntaxError.Fatalf("%s", err.Message)
	}
	if end := len(file.Body) - 1; end >= 0 && parser.IsExpression(file.Body[end]) {
		pos := parser.Pos(file.Body[end].Line())
		file.Body[end] = &parser.Assign{Pos: pos, Targets: []parser.Node{&parser.Name{Pos: pos, ID: last}}, Value: file.Body[end]}
		defer s.Main.Globals.Delete(t, py.Str(last))
		raised = t.Recover(func() {
			s.ExecTree(s.Main, source, file.Body)
			if v := s.Main.Globals.GetStr(last); !py.IsNone(v) {
				result = t.Repr(v)
			}
		})
	} else {
		raised = t.Recover(func() { s.ExecTree(s.Main, source, file.Body) })
	}
	if t.Flush(); raised != nil {
		t.ForLog(func() { result = strings.TrimSuffix(raised.Class().Name+": "+t.Str(raised), ": ") })
	}
	return result, raised
}

// Run checks every table that matches a glob pattern.
func Run(test *testing.T, library py.Library, pattern string) {
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		test.Fatalf("no table matches %s", pattern)
	}
	for _, path := range paths {
		test.Run(filepath.Base(path), func(test *testing.T) { NewSession(test, library).Check(path) })
	}
}

// Check runs one table.
func (s *Session) Check(path string) {
	text, err := os.ReadFile(path)
	if err != nil {
		s.test.Fatal(err)
	}
	lines := strings.Split(string(text), "\n")
	starts, fault := parser.StatementLines(string(text))
	if fault != nil {
		s.test.Fatalf("%s: %v", path, fault)
	}
	expectation := regexp.MustCompile(`^#[|>~!]( |$)`)
	for i, start := range starts {
		piece := lines[start-1 : append(starts, len(lines)+1)[i+1]-1]
		want := slices.DeleteFunc(slices.Clone(piece), func(line string) bool { return !expectation.MatchString(line) })
		got := s.observe(interp.Source{Path: path, Text: strings.Join(piece, "\n"), FirstLine: start}, want)
		if len(got) == len(want) {
			got, want = differing(got, want)
		}
		if !slices.Equal(got, want) {
			s.test.Errorf("%s:%d: %.300s\n got %.6000s\nwant %.6000s", path, start, piece[0], strings.Join(got, "\n    "), strings.Join(want, "\n    "))
		}
	}
}

// differing drops the lines on which two lists of one length agree.
func differing(got, want []string) (gotOnly, wantOnly []string) {
	for i := range got {
		if got[i] != want[i] {
			gotOnly, wantOnly = append(gotOnly, got[i]), append(wantOnly, want[i])
		}
	}
	return gotOnly, wantOnly
}

// observe runs a statement and writes what it gave in the notation of want.
func (s *Session) observe(source interp.Source, want []string) (got []string) {
	s.Printed = nil
	result, raised := s.eval(source)
	add := func(mark, text string) {
		for line := range strings.SplitSeq(text, "\n") {
			got = append(got, strings.TrimRight(fmt.Sprint(mark, " ", line), " "))
		}
	}
	for _, line := range s.Printed {
		add("#|", line)
	}
	final := append([]string{"  "}, want...)[len(want)]
	switch fatal := raised != nil && raised.Fatal; {
	case fatal && final[1] == '!' && strings.Contains(result, strings.TrimSpace(final[2:])):
		return want
	case raised != nil && final[1] == '~':
		add("#~", raised.Class().Name)
	case result != "":
		add("#>", result)
	}
	return got
}
