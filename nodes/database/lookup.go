package database

import (
	"context"
	"fmt"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

// Lookup is the type that reads rows for expressions.
func Lookup() nodes.Type {
	return nodes.Type{
		Name: "lookup",
		Doc: "Reads the rows of a query, or of its input, for expressions: `activity('id').output.value` and `.count`, " +
			"or `.firstRow`. It fails past 1,000,000 rows, and never truncates.",
		Example: `- {id: newest, type: lookup, connection: shop, query: SELECT max(id) AS id FROM orders, first_row_only: true}
- id: order
  type: extract
  connection: shop
  query: SELECT * FROM orders WHERE id = @{activity('newest').output.firstRow.id}
`,
		Role:   nodes.Control,
		Inputs: nodes.Inputs{Max: 1},
		New:    func() nodes.Node { return &lookup{} },
	}
}

type lookup struct {
	endpoint
	Query        nodes.SQL `field:"query,file" doc:"The query, unless the rows come from an input."`
	FirstRowOnly bool      `field:"first_row_only" doc:"Gives firstRow, which is null where there is none, in place of value."`
}

func (l *lookup) Check(report nodes.Report) {
	switch queries := report.Has("query") || report.Has("connection") || report.Has("connection_variable"); {
	case queries && report.Inputs() > 0:
		report.Errorf("", "give a connection and a query, or an input, not both")
	case report.Inputs() == 0 && !report.Has("query"):
		report.Errorf("", "needs a connection and a query, or an input")
	case queries:
		l.check(report)
	}
}

func (l *lookup) Databases(task builtin.Task) ([]connstr.Source, error) {
	if l.Query.Text == "" {
		return nil, nil
	}
	databases, err := l.endpoint.Databases(task)
	if len(databases) > 1 {
		return nil, fmt.Errorf("a lookup reads one database, and %s holds %d\nread them with an extract, and make that its input", l.Variable, len(databases))
	}
	return databases, err
}

func (l *lookup) Statement(task builtin.Task, database connstr.Source) (string, error) {
	return task.SQL(l.Query, builtin.Dialect(dialectOf(database)))
}

func (l *lookup) Run(ctx context.Context, public nodes.Task) error {
	task := builtin.Of(public)
	if inputs := task.Inputs(); len(inputs) > 0 {
		return l.Look(ctx, task, inputs[0])
	}
	collector := &builtin.Collector{FirstOnly: l.FirstRowOnly}
	reader := &extract{endpoint: l.endpoint, Query: l.Query, Parallel: 1, ZeroDates: db.Fail}
	return collector.Yield(task, reader.Run(ctx, collecting{task, collector}))
}

func (l *lookup) Look(ctx context.Context, task builtin.Task, rows array.RecordReader) error {
	collector := &builtin.Collector{FirstOnly: l.FirstRowOnly}
	return collector.Yield(task, nodes.Forward(ctx, collecting{task, collector}, "", rows))
}

// collecting is a task whose rows go to a collector, and which is no source of the run.
type collecting struct {
	builtin.Task
	collector *builtin.Collector
}

func (c collecting) Output(string, *arrow.Schema) nodes.Output { return c.collector }
func (collecting) SourceProgress(string, builtin.SourceState)  {}
func (collecting) Incremental() *builtin.Incremental           { return nil }
