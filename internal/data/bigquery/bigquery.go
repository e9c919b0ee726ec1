// Package bigquery runs BigQuery's scripts with BigQuery's meaning, on DuckDB.
//
// Package syntax parses a whole script. Each statement is then translated when its
// turn comes, against the tables as they are by then. The translator resolves every
// name and type itself, so that DuckDB's own rules for them never apply, and knows
// only the functions of functions.txt and special.go.
package bigquery

import (
	"github.com/starflow-etl/starflow/internal/data/bigquery/syntax"
	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
)

type parsed struct{ *syntax.Script }

// Parse reads a script, and refuses all that can be refused without its tables.
// Its error is a *script.Error. The script needs an engine that is in UTC, and
// has the functions of package scalar.
func Parse(text string) (_ script.Script, err error) {
	tree, err := syntax.Parse(text)
	if err != nil {
		return nil, err
	}
	defer script.Recover(&err)
	for _, call := range tree.Calls {
		checkCall(call)
	}
	for _, schema := range tree.Schemas {
		checkOptions(schema.Options)
	}
	for _, create := range tree.Creates {
		if create.External {
			_, err := script.FilesOf(externalOptions(create, constant))
			script.Must(create.At(), err)
		} else {
			checkOptions(create.Options)
		}
	}
	return parsed{tree}, nil
}

func (p parsed) Run(runner script.Runner) (err error) {
	defer script.Recover(&err)
	(&interpreter{runner: runner, project: p.Project}).block(p.Statements)
	return nil
}

func (p parsed) Query() (script.Plan, bool) {
	if len(p.Statements) != 1 {
		return nil, false
	}
	query, ok := p.Statements[0].(*syntax.Query)
	return (&interpreter{project: p.Project}).plan(func(s *scope) script.Statement { return s.result(query) }), ok
}
