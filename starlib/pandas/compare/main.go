// Command compare runs the examples in the docstrings of an installed pandas through that pandas and
// through ours, and lists each statement on which ours goes on with another result.
//
//	go run ./starlib/pandas/compare [-all] [-file STATEMENTS.py]… PYTHON [OLDER_PYTHON…]
//
// With one Python, ours runs as under `pandas: 3`. With more, it runs as a script that states no
// version, and the statements on which the versions disagree while ours goes on are listed too.
package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/interp"
	"github.com/starflow-etl/starflow/starlib"
)

var (
	//go:embed oracle.py
	oracle string
	//go:embed describe.py
	describe string
)

// group is the examples of one docstring, which share their variables.
type group struct {
	Name       string
	Statements []statement
}

type statement struct {
	Text string
	Code string   // leaves the result in _
	Sets []string // the variables that it assigns or changes
}

// outcome is what a statement gave: a value, the class of an exception, or a stop that cannot be caught.
type outcome struct {
	Value, Raised string
	stop          string
	message       string
	crashed       bool
}

func (o outcome) String() string { return o.Value + o.Raised + o.message + o.stop }

type request struct {
	Files    []string
	Groups   []group
	Describe string
	Exact    bool
}

func ask(python string, r request, reply any) error {
	input, err := json.Marshal(r)
	if err != nil {
		return err
	}
	command := exec.Command(python, "-c", oracle)
	command.Stdin, command.Stderr = bytes.NewReader(input), os.Stderr
	command.Env = append(os.Environ(), "TZ=UTC")
	output, err := command.Output()
	if err != nil {
		return fmt.Errorf("%s: %w", python, err)
	}
	return json.Unmarshal(output, reply)
}

// session is our side of one group.
type session struct {
	run          *interp.Run
	main, shared *py.Module
	exact        bool
}

func newSession(exact bool) *session {
	run := &interp.Run{Thread: &py.Thread{Library: starlib.Library(), Now: time.Now().UTC()}}
	if exact {
		run.Thread.Pandas = 3
	}
	s := &session{run: run, main: run.Main(), shared: run.Main(), exact: exact}
	run.Exec(s.shared, interp.Source{Path: "describe.py", Text: describe})
	run.Exec(s.main, interp.Source{Path: "start.py", Text: "import numpy as np, pandas as pd"})
	return s
}

func (s *session) eval(code string) (o outcome) {
	t := s.run.Thread
	defer func() {
		if r := recover(); r != nil {
			o = outcome{stop: fmt.Sprint(r), crashed: true}
		}
	}()
	e := t.Recover(func() {
		s.run.Exec(s.main, interp.Source{Path: "example.py", Text: code})
		o.Value = t.Str(t.CallMethod(s.shared, "describe", s.main.Globals.GetStr("_"), py.Bool(s.exact)))
	})
	switch {
	case e == nil:
	case e.Fatal:
		t.ForLog(func() { o.stop = t.Str(e) })
	default:
		o.Raised = e.Class().Name
		t.ForLog(func() { o.message = ": " + t.Str(e) })
	}
	return o
}

// The verdicts. Those in capitals are faults.
const (
	same      = "same"
	stopped   = "stopped"
	skipped   = "skipped"   // it needs what an earlier statement did not give
	lenient   = "lenient"   // pandas raises an exception, and ours goes on or raises another
	chose     = "chose"     // the versions give different values, and ours gives one of them
	needless  = "needless"  // ours stops for the version, where those given agree
	differs   = "DIFFERS"   // ours gives a value that no version gives
	catchable = "CATCHABLE" // ours raises what `except` can catch, where pandas gives a value
	crashed   = "CRASHED"
)

func judge(ours outcome, theirs []outcome) string {
	values := map[string]bool{}
	for _, o := range theirs {
		if o.Raised == "" {
			values[o.Value] = true
		}
	}
	agree := len(slices.Compact(slices.Clone(theirs))) == 1
	switch {
	case ours.crashed:
		return crashed
	case agree && len(values) == 1 && strings.Contains(ours.stop, "version of pandas"):
		return needless
	case ours.stop != "":
		return stopped
	case ours.Raised == "NameError":
		return skipped
	case len(values) == 0 && ours.Raised == theirs[0].Raised:
		return same
	case len(values) == 0:
		return lenient
	case ours.Raised != "":
		return catchable
	case !values[ours.Value]:
		return differs
	case len(values) > 1:
		return chose
	}
	return same
}

func compare(pythons, files []string, listAll bool) error {
	r := request{Files: files, Describe: describe, Exact: len(pythons) == 1}
	if err := ask(pythons[0], r, &r.Groups); err != nil {
		return err
	}
	results := make([][][]outcome, len(pythons)) // by version, group and statement
	for v, python := range pythons {
		if err := ask(python, r, &results[v]); err != nil {
			return err
		}
	}
	counts := map[string]int{}
	for g, examples := range r.Groups {
		s := newSession(r.Exact)
		for i, example := range examples.Statements {
			var theirs []outcome
			for _, version := range results {
				theirs = append(theirs, version[g][i])
			}
			ours := s.eval(example.Code)
			verdict := judge(ours, theirs)
			counts[verdict]++
			if listAll && verdict != same || !slices.Contains([]string{same, stopped, skipped, lenient}, verdict) {
				fmt.Printf("%s %s: %s\n  ours   %.600s\n", verdict, examples.Name, example.Text, ours)
				for _, o := range theirs {
					fmt.Printf("  pandas %.600s\n", o)
				}
			}
			if verdict != same {
				for _, name := range example.Sets {
					s.main.Globals.Delete(s.run.Thread, py.Str(name))
				}
			}
		}
	}
	for _, verdict := range slices.Sorted(maps.Keys(counts)) {
		fmt.Printf("%6d %s\n", counts[verdict], verdict)
	}
	return nil
}

func main() {
	var files []string
	flag.Func("file", "compare the statements of this `file`, in place of the docstrings", func(path string) error {
		files = append(files, path)
		return nil
	})
	listAll := flag.Bool("all", false, "also list what is stopped, skipped or lenient")
	flag.Parse()
	if flag.NArg() == 0 {
		fmt.Fprintln(os.Stderr, "usage: compare [-all] [-file STATEMENTS.py]… PYTHON [OLDER_PYTHON…]")
		os.Exit(2)
	}
	if err := compare(flag.Args(), files, *listAll); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
