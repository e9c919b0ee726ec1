package host

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/starflow-etl/starflow/host/internal/sandbox"
	"github.com/starflow-etl/starflow/internal/lang/py/interp"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// magicLine matches the start of a magic or a shell line, whose result may be assigned.
var magicLine = regexp.MustCompile(`^\s*(?:[\w, ]+=\s*)?(%%?|!!?\s*)([A-Za-z_./][\w./-]*)`)

const (
	sqlAdvice     = "put the query in a `sql` node (over inputs), an `extract` or `execute` node (a database) or a `lake_sql` node (the lake)"
	installAdvice = "remove it: nothing is installed here, and a script can import the modules listed in docs/reference/python.md"
	callAdvice    = "call another flow with a `run_flow` node, or import shared code from a .py file"
	filesAdvice   = "files are read by a `read` node and written by a `write` node"
	shellAdvice   = "no node runs commands: " + filesAdvice + ", and an `http` node downloads"
	sparkAdvice   = "read with a `read` or `extract` node, transform with a `sql` node (or with pandas, on input_0), and save with `write` or `load`"
)

// advice says what does the job of a magic or a command here.
func advice(name string, isShell bool) string {
	switch name {
	case "sql", "sparksql", "bigquery", "tsql":
		return sqlAdvice
	case "pip", "pip3", "conda", "mamba", "uv":
		return installAdvice
	case "run":
		return callAdvice
	case "curl", "wget":
		return "download with an `http` node, or with the requests module and `allow_hosts`"
	case "pyspark", "spark", "scala", "sparkr", "configure":
		return sparkAdvice
	case "fs", "writefile", "load", "ls", "cat", "cp", "mv":
		return filesAdvice
	case "env", "set_env":
		return "put the value in .env under a name that starts with ENV_, and read that name"
	case "sh", "bash", "script", "system":
		return shellAdvice
	}
	if isShell {
		return shellAdvice
	}
	return "remove it: it is for a notebook's editor, and a `script` or `configurator` node runs plain Python"
}

// platformAdvice is for the modules, and the ready-made names, of a Spark notebook.
func platformAdvice(name string) (feature, hint string) {
	switch name {
	case "pyspark", "spark", "sqlContext":
		return "PySpark", sparkAdvice
	case "dbutils", "mssparkutils", "notebookutils":
		return name, "parameters are bare names, and secrets ENV_ names; " + filesAdvice + "; a `run_flow` node calls another flow"
	case "get_ipython", "IPython":
		return name, "remove it: display() and print() need no import, and a `script` or `configurator` node runs plain Python"
	}
	return "", ""
}

// refuseForeign reports the first line of a notebook that is not Python, or needs IPython or Spark.
func refuseForeign(source interp.Source) error {
	own := map[string]bool{}
	for _, cell := range source.Split() {
		file, fault := cell.Parse()
		if fault != nil {
			return newError(source, cmp.Or(findMagic(cell, fault.Line), failureAt(cell, fault, "")), nil)
		}
		if failure := findPlatform(cell, file.Body, own); failure != nil {
			return newError(source, failure, nil)
		}
	}
	return nil
}

func foreign(cell interp.Source, line int, feature, hint string) *sandbox.Failure {
	return failureAt(cell, parser.Unsupported(line, feature), hint)
}

// findMagic looks at a cell that is not Python. In one that is, a line may well start with % or !=.
func findMagic(cell interp.Source, faultLine int) *sandbox.Failure {
	isFirst := true
	for i, text := range strings.Split(cell.Text, "\n") {
		line := cell.FirstLine + i
		if parts := magicLine.FindStringSubmatch(text); parts != nil && (isFirst || line == faultLine) {
			if parts[1][0] == '!' {
				return foreign(cell, line, "the shell line !"+parts[2], advice(parts[2], true))
			}
			return foreign(cell, line, "the magic "+parts[1]+parts[2], advice(parts[2], false))
		}
		code := strings.TrimSpace(text)
		isFirst = isFirst && (code == "" || code[0] == '#')
	}
	return nil
}

// findPlatform adds the names that a cell binds to own, and looks for those that only another platform gives.
func findPlatform(cell interp.Source, body []parser.Node, own map[string]bool) (failure *sandbox.Failure) {
	parser.Walk(body, func(node parser.Node) bool {
		for _, target := range parser.Targets(node) {
			own[target.ID] = true
		}
		var used parser.Node
		name := ""
		switch n := node.(type) {
		case *parser.Import:
			name, _, _ = strings.Cut(n.Module, ".")
		case *parser.Attr:
			used = n.X
		case *parser.Call:
			used = n.Func
		}
		if used, ok := used.(*parser.Name); ok && !own[used.ID] {
			name = used.ID
		}
		if feature, hint := platformAdvice(name); feature != "" && failure == nil {
			failure = foreign(cell, node.Line(), feature, hint)
		}
		return failure == nil
	})
	return failure
}
