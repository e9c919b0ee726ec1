package transform

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/formats"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/nodes/internal/query"
)

func withColumnType() nodes.Type {
	return nodes.Type{
		Name: "with_column", Inputs: oneInput(), New: func() nodes.Node { return &withColumn{} },
		Traits: nodes.Traits{RowByRow: true, KeepsRows: true},
		Doc:    "Adds columns, or replaces those of the same names in place. Each expression sees the columns set before it.",
		Example: exampleOrders + `- id: taxed
  type: with_column
  inputs: [orders]
  columns:
    tax: round(amount * 0.2, 2)
    total: amount + tax
    month: date_format(day, 'yyyy-MM')
`,
	}
}

type withColumn struct {
	query.Fuser
	Column     string               `field:"column" doc:"The name of one column."`
	Expression nodes.SQL            `field:"expression" doc:"Its value, in SQL."`
	Columns    nodes.Map[nodes.SQL] `field:"columns" doc:"Names and expressions, in place of column and expression."`
}

func (w *withColumn) Check(report nodes.Report) {
	if one := report.Has("column"); one != report.Has("expression") || one == report.Has("columns") {
		report.Errorf("", "give either column and expression, or columns")
	}
	query.Check(report, "expression", w.Expression)
	for _, column := range w.Columns {
		query.Check(report, "columns", column.Value)
	}
}

func (w *withColumn) Run(ctx context.Context, task nodes.Task) error {
	columns := w.Columns
	if columns == nil {
		columns = nodes.Map[nodes.SQL]{{Key: w.Column, Value: w.Expression}}
	}
	return query.Run(ctx, task, func(q *query.Query) (err error) {
		for len(columns) > 0 && err == nil {
			columns, err = setIndependent(q, columns)
		}
		if err != nil {
			return err
		}
		return q.Give()
	})
}

// setIndependent sets, in one step, the first columns that do not use each
// other. It returns the rest.
func setIndependent(q *query.Query, columns nodes.Map[nodes.SQL]) (nodes.Map[nodes.SQL], error) {
	items, set := allColumns(q.Schema()), map[string]bool{}
	for ; len(columns) > 0; columns = columns[1:] {
		name := columns[0].Key
		sql, err := expression(q, columns[0].Value)
		if err != nil {
			return nil, fmt.Errorf("column %q: %w", name, err)
		}
		if set[engine.Fold(name)] || set[engine.Fold(sql)] ||
			slices.ContainsFunc(tokensOf(sql), func(t sqltext.Token) bool { return isName(t) && set[engine.Fold(t.Name())] }) {
			break
		}
		items, set[engine.Fold(name)] = replaced(q.Schema(), items, computed(sql, name)), true
	}
	return columns, q.Then(keepingRows(items))
}

// replaced puts an item in the place of the column of its name, or else at the end.
func replaced(schema *arrow.Schema, items []item, it item) []item {
	if index := engine.Index(schema, it.name); index >= 0 {
		items[index] = it
		return items
	}
	return append(items, it)
}

func keepingRows(items []item) engine.Step {
	step := selecting(items)
	step.KeepsRows = true
	return step
}

func castType() nodes.Type {
	return nodes.Type{
		Name: "cast", Inputs: oneInput(), New: func() nodes.Node { return &cast{} },
		Traits: nodes.Traits{RowByRow: true, KeepsRows: true},
		Doc: "Changes the types of columns, and never their values: one that would be rounded, cut or made NULL is an error. " +
			"To round on purpose, use `round` in a `with_column` node.",
		Example: exampleOrders + "- {id: typed, type: cast, inputs: [orders], columns: {id: string, amount: \"decimal(12,2)\", day: date}}\n",
	}
}

type cast struct {
	query.Fuser
	Columns nodes.Map[string] `field:"columns,required" doc:"Each column and its type, in DuckDB's or Spark's spelling."`
}

func (c *cast) Run(ctx context.Context, task nodes.Task) error {
	return query.Run(ctx, task, func(q *query.Query) error {
		types := map[string]engine.Type{}
		var columns, written []int
		for _, column := range c.Columns {
			index, err := find(q.Schema(), column.Key)
			if err != nil {
				return err
			}
			from := q.Schema().Field(index)
			if types[from.Name], err = q.Engine.ParseType(ctx, column.Value); err != nil {
				return fmt.Errorf("column %q: %w", from.Name, err)
			}
			columns = append(columns, index)
			if records.HasSpelling(from) && records.IsPlainText(types[from.Name].Field(from.Name)) {
				written = append(written, index)
			}
		}
		if written != nil {
			q.Own(formats.AsWritten(task.Run().Memory, q.Rows, written))
		}
		items := allColumns(q.Schema())
		for _, index := range columns {
			from := q.Schema().Field(index)
			items[index] = computed(engine.ExactCast(task.ID(), from, types[from.Name]), from.Name)
		}
		step := keepingRows(items)
		step.Trusted, step.Annotate = true, func(field arrow.Field) arrow.Field {
			if to, ok := types[field.Name]; ok {
				return to.Field(field.Name)
			}
			return field
		}
		return give(q, step)
	})
}

func structType() nodes.Type {
	return nodes.Type{
		Name: "struct", Inputs: oneInput(), New: func() nodes.Node { return &structColumn{} },
		Traits: nodes.Traits{RowByRow: true, KeepsRows: true},
		Doc:    "Adds a nested column, such as the payload of a message.",
		Example: exampleOrders + `- id: nested
  type: struct
  inputs: [orders]
  column: payload
  fields:
    id: id
    sale: {store: store, amount: amount}
    sale.day: to_date(day)
`,
	}
}

type structColumn struct {
	query.Fuser
	Column string               `field:"column,required" doc:"The name of the new column."`
	Fields nodes.Map[nodes.SQL] `field:"fields,required,dotted" doc:"Each field and its SQL expression. Nest them as mappings, or with dots in their names."`
}

func (s *structColumn) Check(report nodes.Report) { needsItems(report, "fields", len(s.Fields)) }

func (s *structColumn) Run(ctx context.Context, task nodes.Task) error {
	return query.Run(ctx, task, func(q *query.Query) error {
		root := &member{}
		var leaves []item
		for _, field := range s.Fields {
			sql, err := expression(q, field.Value)
			if err != nil {
				return fmt.Errorf("field %q: %w", field.Key, err)
			}
			if !root.add(strings.Split(field.Key, "."), sql) {
				return fmt.Errorf("field %q has an empty name, is given twice, or is both a value and a struct", field.Key)
			}
			leaves = append(leaves, computed(sql, s.Column+"."+field.Key))
		}
		step := keepingRows(replaced(q.Schema(), allColumns(q.Schema()), computed(root.pack(), s.Column)))
		step.Parts = selecting(leaves).Parts
		return give(q, step)
	})
}

// member is a field of a struct: a value, or more fields.
type member struct {
	name, sql string
	members   []*member
}

func (m *member) add(path []string, sql string) bool {
	if len(path) == 0 {
		free := m.sql == "" && m.members == nil
		m.sql = sql
		return free
	}
	at := slices.IndexFunc(m.members, func(other *member) bool { return engine.Fold(other.name) == engine.Fold(path[0]) })
	if at < 0 {
		at, m.members = len(m.members), append(m.members, &member{name: path[0]})
	}
	return m.sql == "" && path[0] != "" && m.members[at].add(path[1:], sql)
}

func (m *member) pack() string {
	if m.sql != "" {
		return "(" + m.sql + ")"
	}
	arguments := make([]string, len(m.members))
	for i, inner := range m.members {
		arguments[i] = engine.Name(inner.name) + " := " + inner.pack()
	}
	return "struct_pack(" + strings.Join(arguments, ", ") + ")"
}
