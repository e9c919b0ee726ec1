package database

import (
	"context"
	"fmt"
	"unicode/utf8"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

type extract struct {
	endpoint
	Query         nodes.SQL            `field:"query,file" doc:"The query that each database runs."`
	Queries       nodes.Map[nodes.SQL] `field:"queries" doc:"A query for each driver, where the databases are of several. Any other runs query."`
	Table         string               `field:"table" doc:"A table to read in place of a query. If it alone feeds the incremental target, it is read from the cursor on."`
	SourceColumn  string               `field:"source_column" doc:"A column to add, which holds the name of each row's source. It gives each source its own cursor."`
	Parallel      int                  `field:"parallel" doc:"How many databases are read at once, within the project's limits."`
	OnSourceError string               `field:"on_source_error" options:"fail|continue" doc:"Whether the other sources are committed when one fails."`
	ZeroDates     db.Policy            `field:"zero_dates" options:"fail|null|text" doc:"What becomes of a date such as MySQL's 0000-00-00."`
}

func (e *extract) Traits() nodes.Traits {
	return nodes.Traits{Retries: nodes.RetrySource, Reads: nodes.Reading{
		Source: true, SourceColumn: e.SourceColumn, Many: e.Variable != "", Continues: e.OnSourceError == "continue",
		WholeTable: e.Query.Text == "" && len(e.Queries) == 0,
	}}
}

func (e *extract) Check(report nodes.Report) {
	e.check(report)
	switch query, table := report.Has("query") || report.Has("queries"), report.Has("table"); {
	case query && table:
		report.Errorf("table", "give a query or a table, not both")
	case !query && !table:
		report.Errorf("", "needs query, query_file or table")
	}
	for _, entry := range e.Queries {
		if _, err := sqltext.ParseEngine(entry.Key); err != nil {
			report.Errorf("queries", "%v", err)
		}
	}
	if e.Parallel < 1 {
		report.Errorf("parallel", "parallel must be at least 1")
	}
}

// Databases gives each source a name of its own, which source_column requires them to have.
func (e *extract) Databases(task builtin.Task) ([]connstr.Source, error) {
	listed, err := e.endpoint.Databases(task)
	sources, first, seen := make([]connstr.Source, len(listed)), map[string]connstr.Source{}, map[string]int{}
	for i, source := range listed {
		if seen[source.Name]++; seen[source.Name] == 1 {
			first[source.Name] = source
		} else if e.SourceColumn != "" {
			return nil, fmt.Errorf("two sources are named %q (%s and %s), so source_column cannot tell their rows apart\n"+
				"add a Name= key to each, or use a dict from name to connection", source.Name, first[source.Name].Config, source.Config)
		} else {
			source.Name = fmt.Sprintf("%s (%d)", source.Name, seen[source.Name])
		}
		if e.SourceColumn != "" && utf8.RuneCountInString(source.Name) > maxLabelLength {
			return nil, fmt.Errorf("the name of source %d is longer than %d characters\ngive it a shorter one with a Name= key", i+1, maxLabelLength)
		}
		sources[i] = source
	}
	return sources, err
}

func (e *extract) queryFor(engine sqltext.Engine) (nodes.SQL, error) {
	for _, entry := range e.Queries {
		if named, _ := sqltext.ParseEngine(entry.Key); named == engine {
			return entry.Value, nil
		}
	}
	if e.Query.Text == "" {
		return e.Query, fmt.Errorf("there is no query for a source whose driver is %s\nadd one under `queries`, or give `query` for the rest", engine)
	}
	return e.Query, nil
}

func (e *extract) Run(ctx context.Context, public nodes.Task) error {
	task := builtin.Of(public)
	all, err := e.Databases(task)
	if err != nil {
		return err
	}
	return newFanOut(e, task, all).run(ctx)
}
