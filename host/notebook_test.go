package host_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/host"
)

// notebook saves cells as Jupyter does. One that starts with "md:" is text.
func notebook(cells ...string) host.Script {
	var saved []any
	for _, cell := range cells {
		text, isText := strings.CutPrefix(cell, "md:")
		kind := map[bool]string{true: "markdown", false: "code"}[isText]
		saved = append(saved, map[string]any{"cell_type": kind, "source": strings.SplitAfter(text, "\n"), "outputs": []any{}})
	}
	data, _ := json.Marshal(map[string]any{"nbformat": 4, "cells": saved})
	return host.Script{Path: "n.ipynb", Source: string(data)}
}

func TestANotebookRunsItsCellsInOrder(t *testing.T) {
	script := notebook("md:# Stores\n%sql", "def twice(n):\r\n    print('in', n)\r\n    return 2 * n\r\nprint('a', end='')\n", "",
		"rest = (Count\n% 4)\ntext = '''\n!ls\n'''\nspark = 'x'\ndisplay(rest, spark.upper())\nrest", "variables = {'N': twice(rest)}")
	var printed []string
	options := host.Options{Print: func(line string) { printed = append(printed, line) }}
	wantText(t, outcome(host.Run(t.Context(), script, options, host.Request{Variables: map[string]any{"Count": 7}})), `{"N":6}`)
	if want := []string{"[cell 2] a", "[cell 4] 3", "[cell 4] 'X'", "[cell 5] in 3"}; !slices.Equal(printed, want) {
		t.Errorf("printed %q, want %q", printed, want)
	}
	info, err := host.Inspect(script)
	if err != nil || !slices.Equal(info.Reads, []string{"Count"}) || !slices.Equal(info.Sets, []string{"N"}) {
		t.Fatalf("Inspect gave %+v, %v", info, err)
	}
	if want := (host.Literal{Text: "x", Cell: 4, Line: 6, AssignedTo: "spark"}); !slices.Contains(info.Literals, want) {
		t.Errorf("no %+v among %+v", want, info.Literals)
	}
}

func TestANotebooksErrorNamesTheCellAndLine(t *testing.T) {
	_, err := host.Run(t.Context(), notebook("md:x", "import json\ndef pick(d):\n    return d['k']", "a = 1\npick({})"), host.Options{}, host.Request{})
	failure, ok := errors.AsType[*host.Error](err)
	if !ok || failure.Cell != 2 || failure.Line != 3 {
		t.Fatalf("got %#v", err)
	}
	wantText(t, err.Error(), "n.ipynb: cell 2, line 3: KeyError: 'k'", "File \"n.ipynb\", cell 3, line 2, in <module>\n    pick({})")
}

func TestWhatANotebookCannotDoIsRefusedBeforeItRuns(t *testing.T) {
	for _, c := range []struct{ cell, want, hint string }{
		{"%%sql\nSELECT 'it''s' AS \"a", "line 1: Unsupported: the magic %%sql", "`sql` node"},
		{"# set-up\n%pip install x\n!ls", "line 2: Unsupported: the magic %pip", "nothing is installed"},
		{"a = 1\n%run ./other", "line 2: Unsupported: the magic %run", "`run_flow` node"},
		{"a = 1\nrows = %sql SELECT 1", "line 2: Unsupported: the magic %sql", "`extract`"},
		{"%matplotlib inline", "line 1: Unsupported: the magic %matplotlib", "remove it"},
		{"if True:\n    ! curl https://example.com", "line 2: Unsupported: the shell line !curl", "`http` node"},
		{"a = 1\nfiles = !gsutil ls", "line 2: Unsupported: the shell line !gsutil", "`read` node"},
		{"from pyspark.sql import functions as F", "line 1: Unsupported: PySpark", "`sql` node"},
		{"a = 1\ndf = spark.read.parquet('x')", "line 2: Unsupported: PySpark", "`read`"},
		{"store = dbutils.widgets.get('store')", "line 1: Unsupported: dbutils", "parameters"},
		{"a = (1,\n", "line 1: SyntaxError", ""},
		{"a = 1\nif a:", "line 2: IndentationError", ""},
		{"a = 1\nimport matplotlib", "line 2: Unsupported: the module matplotlib", ""},
	} {
		script := notebook("a = 0", "md:x", c.cell, "    2)")
		if !strings.Contains(c.want, "Error") {
			script = notebook("a = 0", "md:x", c.cell)
		}
		_, inspected := host.Inspect(script)
		_, ran := host.Run(t.Context(), script, host.Options{}, host.Request{})
		for _, err := range []error{inspected, ran} {
			wantText(t, outcome(&host.Result{}, err), "n.ipynb: cell 3, "+c.want, c.hint)
		}
	}
}

func TestAFileThatIsNoPythonNotebook(t *testing.T) {
	for text, want := range map[string]string{
		"variables = {}":                                                   "end its name in .py",
		`{"nbformat": 3, "worksheets": []}`:                                "no list of cells",
		`{"cells": []}`:                                                    "no code cell",
		`{"cells": [{"cell_type": "code", "source": 1}]}`:                  "not a notebook",
		`{"cells": [], "metadata": {"kernelspec": {"language": "R"}}}`:     "written in R",
		"\ufeff" + `{"cells": [{"cell_type": "code", "source": "1 / 0"}]}`: "cell 1, line 1: ZeroDivisionError",
	} {
		wantText(t, outcome(host.Run(t.Context(), host.Script{Path: "n.IPYNB", Source: text}, host.Options{}, host.Request{})), "n.IPYNB: ", want)
	}
}
