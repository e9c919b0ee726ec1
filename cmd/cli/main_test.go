package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
	"github.com/starflow-etl/starflow/nodes"
)

// stopServers runs the tests, and then stops any server that they started.
type stopServers struct{ *testing.M }

func (m stopServers) Run() int {
	defer testdb.Stop()
	return m.M.Run()
}

func TestMain(m *testing.M) {
	own := nodes.Type{Name: "forward", Inputs: nodes.Inputs{Min: 1, Max: 1}, New: func() nodes.Node { return &forward{} }}
	testscript.Main(stopServers{m}, map[string]func(){"starflow": func() { Main() }, "outside": func() { Main(own) }})
}

type forward struct{}

func (*forward) Run(ctx context.Context, task nodes.Task) error {
	return nodes.Forward(ctx, task, "", task.Inputs()[0])
}

// TestCommandLine runs the scripts in testdata/cli.
func TestCommandLine(t *testing.T) {
	testscript.Run(t, scripts(t, testscript.Params{Dir: "testdata/cli"}))
}

// TestExamples runs testdata/examples/NAME.txtar in a copy of each examples/NAME.
func TestExamples(t *testing.T) {
	projects, err := filepath.Glob("../../examples/*/README.md")
	if err != nil || len(projects) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	for _, readme := range projects {
		project := filepath.Dir(readme)
		testscript.Run(t, scripts(t, testscript.Params{
			Files: []string{filepath.Join("testdata", "examples", filepath.Base(project)+".txtar")},
			Setup: func(env *testscript.Env) error { return os.CopyFS(env.WorkDir, os.DirFS(project)) },
		}))
	}
}

// scripts adds the commands that the test scripts have:
//
//	status N ARGS…   runs starflow, and requires an exit status
//	sql FILE SQL     runs SQL on a SQLite file, and prints any rows as a|b
//	lastrun          sets $RUN to the latest run that is not one tenant among others
func scripts(t *testing.T, params testscript.Params) testscript.Params {
	params.RequireExplicitExec = true
	params.Cmds = map[string]func(*testscript.TestScript, bool, []string){
		"status": func(ts *testscript.TestScript, _ bool, args []string) {
			got := "exit status 0"
			if err := ts.Exec("starflow", args[1:]...); err != nil {
				got = err.Error()
			}
			if got != "exit status "+args[0] {
				ts.Fatalf("got %s, want %s", got, args[0])
			}
		},
		"lastrun": func(ts *testscript.TestScript, _ bool, _ []string) {
			runs, err := flows.OpenHistory(ts.MkAbs(".")).Runs(flows.RunFilter{})
			ts.Check(err)
			ts.Setenv("RUN", cmp.Or(runs[0].Parent, runs[0].RunID))
		},
		"sql": func(ts *testscript.TestScript, _ bool, args []string) {
			address := "sqlite:" + ts.MkAbs(args[0])
			if strings.HasPrefix(args[1], "SELECT") {
				fmt.Fprintln(ts.Stdout(), strings.Join(testdb.Rows(t, address, args[1]), "\n"))
			} else {
				testdb.Exec(t, address, args[1])
			}
		},
	}
	return params
}
