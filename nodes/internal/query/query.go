// Package query is how a node uses the run's SQL engine, and shares one query
// with its neighbours.
package query

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/engine/spark"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

// Dialect is that of the engine.
func Dialect() sqltext.Dialect { return sqltext.Dialect{Engine: sqltext.DuckDB} }

// Fuser is embedded by a node that takes its inputs through a [Query].
type Fuser struct{}

// AcceptsPlans lets the node before this one hand over its query.
func (Fuser) AcceptsPlans() {}

// UsesFlowDialect marks the node's SQL as being in the flow's `dialect`.
func (Fuser) UsesFlowDialect() {}

// Query is one node's use of the engine.
type Query struct {
	Engine *engine.Engine
	// Inputs are the node's. One that was handed over is an *engine.Relation.
	Inputs []array.RecordReader
	// Rows is the result of the last step, and at first the first input.
	Rows array.RecordReader

	ctx   context.Context
	task  nodes.Task
	owned []array.RecordReader
}

type engineKey struct{}

// Run calls work with the node's query, frees what it made, and passes the
// blame for its error to the node that the engine names.
func Run(ctx context.Context, task nodes.Task, work func(*Query) error) error {
	shared, err := task.Shared(engineKey{}, func() (io.Closer, error) {
		run := task.Run()
		return engine.New(engine.Options{Memory: run.MemoryLimit, TempDir: run.TempDir, Now: run.Now, Allocator: run.Memory}), nil
	})
	if err != nil {
		return err
	}
	q := &Query{Engine: shared.(*engine.Engine), ctx: ctx, task: task}
	defer func() {
		for _, rows := range slices.Backward(q.owned) {
			rows.Release()
		}
	}()
	for i, input := range task.Inputs() {
		if plan, ok := builtin.Of(task).Handed(i).(*engine.Relation); ok {
			input.RecordReader = plan
		}
		q.Inputs = append(q.Inputs, input.RecordReader)
		q.Rows = q.Inputs[0]
	}
	err = work(q)
	if failure, ok := errors.AsType[*engine.Error](err); ok && failure.Node != task.ID() && failure.Node != "" {
		return &diag.NodeError{Node: failure.Node, Err: failure}
	}
	return err
}

// Schema is that of the rows so far.
func (q *Query) Schema() *arrow.Schema { return q.Rows.Schema() }

// Own makes rows the result so far, and releases them in the end.
func (q *Query) Own(rows array.RecordReader) { q.Rows, q.owned = rows, append(q.owned, rows) }

// Input is the name by which the SQL of [Query.Then] reads the rows so far.
const Input = "input_0"

// Then adds a step over the rows so far.
func (q *Query) Then(step engine.Step) error {
	return q.Select(step, engine.Input{Names: []string{Input}, Rows: q.Rows})
}

// Select adds a step over the given inputs.
func (q *Query) Select(step engine.Step, inputs ...engine.Input) error {
	step.Node = q.task.ID()
	rows, err := q.Engine.Select(q.ctx, step, inputs...)
	if err == nil {
		q.Own(rows)
	}
	return err
}

// Give hands the query to the next node if it can, and otherwise sends it the rows.
func (q *Query) Give() error {
	task := builtin.Of(q.task)
	if plan, ok := q.Rows.(*engine.Relation); ok && task.HandOver(q.ctx, plan) {
		task.Count(plan.Rows())
		return nil
	}
	return nodes.Forward(q.ctx, q.task, "", q.Rows)
}

// dialectOf returns how a field is written, and what puts it in DuckDB's dialect.
func dialectOf(field nodes.SQL) (sqltext.Dialect, func(string) (string, error)) {
	if field.Dialect == string(sqltext.Spark) {
		return sqltext.Dialect{Engine: sqltext.Spark}, spark.Translate
	}
	return Dialect(), spark.Rewrite
}

// SQL places the variables in a field, and puts it in DuckDB's dialect.
func (q *Query) SQL(field nodes.SQL) (string, error) {
	written, rewrite := dialectOf(field)
	sql, err := q.task.SQL(field, builtin.Dialect(written))
	if err != nil {
		return "", err
	}
	if sql, err = rewrite(sql); err == nil && sql == "" {
		err = errors.New("the SQL is empty")
	}
	return sql, diag.Pos{File: field.File, Line: field.Line}.Wrap(err)
}

// Check reports the faults that SQL shows before its variables are placed.
func Check(report nodes.Report, field string, texts ...nodes.SQL) {
	for _, sql := range texts {
		_, rewrite := dialectOf(sql)
		if _, err := rewrite(sql.Text); err != nil && !strings.Contains(sql.Text, "{") {
			report.Errorf(field, "%s: %v", field, err)
		}
	}
}

// Numbered returns a FROM item with the rows so far, and the name of a further
// column that numbers them in order.
func (q *Query) Numbered() (from, number string) {
	number = engine.Name(engine.Unused(q.Schema(), "row_number"))
	return fmt.Sprintf("(SELECT *, row_number() OVER () AS %s FROM %s)", number, Input), number
}
