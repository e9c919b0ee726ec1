package transform

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/nodes/internal/query"
)

func filterType() nodes.Type {
	return nodes.Type{
		Name: "filter", Inputs: oneInput(), New: func() nodes.Node { return &filter{} },
		Traits:  nodes.Traits{RowByRow: true},
		Doc:     "Keeps the rows for which a condition is true, in their order.",
		Example: exampleOrders + "- {id: large, type: filter, inputs: [orders], condition: amount > 40 AND store = 'north'}\n",
	}
}

type filter struct {
	query.Fuser
	Condition nodes.SQL `field:"condition,required" doc:"A SQL condition. A row for which it is NULL is left out."`
}

func (f *filter) Check(report nodes.Report) { query.Check(report, "condition", f.Condition) }

func (f *filter) Run(ctx context.Context, task nodes.Task) error {
	return query.Run(ctx, task, func(q *query.Query) error {
		condition, err := expression(q, f.Condition)
		if err != nil {
			return err
		}
		return give(q, engine.Step{SQL: fmt.Sprintf("SELECT * FROM %s WHERE (%s)", query.Input, condition)})
	})
}

func dropDuplicatesType() nodes.Type {
	return nodes.Type{
		Name: "drop_duplicates", Inputs: oneInput(), New: func() nodes.Node { return &dropDuplicates{} },
		Doc: "Keeps the first of the rows that are equal in the given columns, and keeps their order. NULL equals NULL. " +
			"Sort first to choose which row that is.",
		Example: exampleOrders + "- {id: newest, type: sort, inputs: [orders], columns: [day desc]}\n" +
			"- {id: latest, type: drop_duplicates, inputs: [newest], columns: [store]}\n",
	}
}

type dropDuplicates struct {
	query.Fuser
	Columns []string `field:"columns" doc:"The columns to compare. The default is all."`
}

func (d *dropDuplicates) Run(ctx context.Context, task nodes.Task) error {
	return query.Run(ctx, task, func(q *query.Query) error {
		names := d.Columns
		if len(names) == 0 {
			names = engine.Names(q.Schema())
		}
		keys := make([]string, len(names))
		for i, name := range names {
			index, err := find(q.Schema(), name)
			if err != nil {
				return err
			}
			keys[i] = engine.Key(q.Schema().Field(index))
		}
		from, number := q.Numbered()
		return give(q, engine.Step{Trusted: true, SQL: fmt.Sprintf(
			"SELECT * EXCLUDE (%s) FROM %s QUALIFY row_number() OVER (PARTITION BY %s ORDER BY %[1]s) = 1 ORDER BY %[1]s",
			number, from, strings.Join(keys, ", "))})
	})
}

func sortType() nodes.Type {
	return nodes.Type{
		Name: "sort", Inputs: oneInput(), New: func() nodes.Node { return &sortRows{Ascending: true} },
		Traits:  nodes.Traits{RowByRow: true, KeepsRows: true},
		Doc:     "Orders the rows. Equal rows keep their order, and NULLs come last unless an entry ends in `nulls first`.",
		Example: exampleOrders + "- {id: ranked, type: sort, inputs: [orders], columns: [store, amount desc]}\n",
	}
}

type sortRows struct {
	query.Fuser
	Columns   []nodes.SQL `field:"columns,required" doc:"Column names or SQL expressions, each perhaps followed by asc or desc."`
	Ascending bool        `field:"ascending" doc:"The direction of the entries that give none."`
}

func (s *sortRows) Check(report nodes.Report) { needsItems(report, "columns", len(s.Columns)) }

func (s *sortRows) Run(ctx context.Context, task nodes.Task) error {
	return query.Run(ctx, task, func(q *query.Query) error {
		var keys []string
		for _, column := range s.Columns {
			more, err := s.keys(q, column)
			if err != nil {
				return err
			}
			keys = append(keys, more...)
		}
		from, number := q.Numbered()
		return give(q, engine.Step{KeepsRows: true, SQL: fmt.Sprintf("SELECT * EXCLUDE (%s) FROM %s ORDER BY %s, %[1]s", number, from, strings.Join(keys, ", "))})
	})
}

// keys returns the ORDER BY items for one entry.
func (s *sortRows) keys(q *query.Query, entry nodes.SQL) ([]string, error) {
	text, direction, nulls := entry.Text, map[bool]string{true: "ASC", false: "DESC"}[s.Ascending], ""
	if named(q.Schema(), text) < 0 {
		var err error
		if text, err = expression(q, entry); err != nil {
			return nil, err
		}
		tokens := tokensOf(text)
		if n := len(tokens); n > 2 && tokens[n-2].Is("nulls") {
			text, nulls, tokens = text[:tokens[n-3].End()], " NULLS "+tokens[n-1].Text, tokens[:n-2]
		}
		if n := len(tokens); n > 1 && slices.ContainsFunc([]string{"asc", "desc"}, tokens[n-1].Is) {
			text, direction = text[:tokens[n-2].End()], tokens[n-1].Text
		}
	}
	keys := []string{"(" + text + ")"}
	if index := named(q.Schema(), text); index >= 0 {
		field := q.Schema().Field(index)
		if keys[0] = engine.Name(field.Name); records.LogicalOf(field) == records.Numeric {
			// A number of any size: by its nearest float, and then by its exact digits.
			keys = []string{"CAST(" + keys[0] + " AS DOUBLE)", "TRY_CAST(" + keys[0] + " AS DECIMAL(38,0))", "TRY_CAST(" + keys[0] + " AS DECIMAL(38,19))"}
		}
	}
	for i := range keys {
		keys[i] += " " + direction + nulls
	}
	return keys, nil
}

func groupByType() nodes.Type {
	return nodes.Type{
		Name: "group_by", Inputs: oneInput(), New: func() nodes.Node { return &groupBy{} },
		Doc: "Gives one row for each group, in no set order. With no `by` it gives one row in all.",
		Example: exampleOrders + `- id: totals
  type: group_by
  inputs: [orders]
  by: [store]
  agg: [count(*) AS orders, sum(amount) AS amount]
`,
	}
}

type groupBy struct {
	query.Fuser
	By  []nodes.SQL `field:"by" doc:"Column names or SQL expressions."`
	Agg []nodes.SQL `field:"agg" doc:"SQL aggregates, such as sum(amount) AS total."`
}

func (g *groupBy) Check(report nodes.Report) {
	if report.Known("by") && report.Known("agg") && len(g.By)+len(g.Agg) == 0 {
		report.Errorf("", "give by, agg or both")
	}
	query.Check(report, "agg", g.Agg...)
}

func (g *groupBy) Run(ctx context.Context, task nodes.Task) error {
	return query.Run(ctx, task, func(q *query.Query) error {
		items, err := itemsOf(q, slices.Concat(g.By, g.Agg))
		if err != nil {
			return err
		}
		by, places := items[:len(g.By):len(g.By)], []string{"()"}
		for i := range by {
			places = append(places[:i], fmt.Sprint(i+1))
		}
		grouping := " GROUP BY " + strings.Join(places, ", ")
		step := selecting(items)
		step.SQL, step.Parts = step.SQL+grouping, selecting(by).Parts
		for _, aggregate := range items[len(by):] {
			step.Parts = append(step.Parts, engine.Part{Column: aggregate.name, SQL: selecting(append(by, aggregate)).SQL + grouping})
		}
		return give(q, step)
	})
}

func sqlType() nodes.Type {
	return nodes.Type{
		Name: "sql", Inputs: nodes.Inputs{Max: nodes.Many, With: true}, New: func() nodes.Node { return &sqlQuery{} },
		Doc: "Runs one SELECT over its inputs, which it calls `input_0`, `input_1`… or by their ids (`node_output` for `node.output`). " +
			"It can reach no file and no network.",
		Example: exampleOrders + `- id: shares
  type: sql
  inputs: [orders]
  query: SELECT id, round(amount / sum(amount) OVER (PARTITION BY store), 2) AS share FROM orders ORDER BY id
`,
	}
}

type sqlQuery struct {
	query.Fuser
	Query nodes.SQL `field:"query,required,file" doc:"One SELECT, in the flow's dialect."`
}

func (s *sqlQuery) Check(report nodes.Report) { query.Check(report, "query", s.Query) }

func (s *sqlQuery) Run(ctx context.Context, task nodes.Task) error {
	return query.Run(ctx, task, func(q *query.Query) error {
		sql, err := q.SQL(s.Query)
		if err != nil {
			return err
		}
		var inputs []engine.Input
		for i, input := range task.Inputs() {
			inputs = append(inputs, engine.Input{Names: []string{fmt.Sprint("input_", i), strings.ReplaceAll(input.Name, ".", "_")}, Rows: q.Inputs[i]})
		}
		if err := q.Select(engine.Step{SQL: sql}, inputs...); err != nil {
			return err
		}
		return q.Give()
	})
}
