package route

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/nodes/internal/query"
)

func branchType() nodes.Type {
	return nodes.Type{
		Name: "branch", Inputs: oneInput(), New: func() nodes.Node { return &branch{Operator: "=="} },
		Traits: nodes.Traits{RowByRow: true},
		Doc:    "Sends each row to exactly one of the outputs `true` and `false`. A comparison with NULL is not true, so its row goes to `false`.",
		Example: exampleOrders + `- {id: large, type: branch, inputs: [orders], field: amount, operator: ">=", value: 50}
- {id: small, type: select, inputs: [large.false], columns: [id, amount]}
`,
	}
}

type branch struct {
	query.Fuser
	Field     string    `field:"field" doc:"The column to test."`
	Operator  string    `field:"operator" options:"==|!=|<|<=|>|>=|contains|in|not_in|is_null|is_not_null" doc:"How to test it. contains looks for text within text."`
	Value     []string  `field:"value" doc:"What to compare it with, read in the column's type; a list for in and not_in."`
	Condition nodes.SQL `field:"condition" doc:"A SQL condition, in place of field, operator and value."`
}

func (*branch) Outputs() (names []string, isDefault bool) { return []string{"true", "false"}, false }

func (b *branch) Check(report nodes.Report) {
	testsNull := strings.HasSuffix(b.Operator, "null")
	switch {
	case report.Has("condition") && (report.Has("field") || report.Has("operator") || report.Has("value")), !report.Has("condition") && !report.Has("field"):
		report.Errorf("", "give either field, operator and value, or condition")
	case report.Has("condition"):
		query.Check(report, "condition", b.Condition)
	case !report.Known("operator") || !report.Known("value"):
	case testsNull && len(b.Value) > 0:
		report.Errorf("value", "%s takes no value", b.Operator)
	case !testsNull && b.Value == nil:
		report.Errorf("operator", "%s needs a value\nto test for NULL, use is_null or is_not_null", b.Operator)
	case !testsNull && len(b.Value) != 1 && b.Operator != "in" && b.Operator != "not_in":
		report.Errorf("value", "%s takes one value\nuse in for a list", b.Operator)
	}
}

func (b *branch) Run(ctx context.Context, task nodes.Task) error {
	return query.Run(ctx, task, func(q *query.Query) error {
		columns := q.Schema().NumFields()
		passes, err := b.test(q, task)
		if err != nil {
			return err
		}
		names, _ := b.Outputs()
		schema := leading(q.Schema(), columns)
		return distribute(ctx, task, q.Rows, schema, openOutlets(task, schema, names...), func(record arrow.Record) func(int) int {
			isTrue := passes(record)
			return func(row int) int {
				if isTrue(row) {
					return 0
				}
				return 1
			}
		})
	})
}

func (b *branch) test(q *query.Query, task nodes.Task) (test, error) {
	if b.Condition.Text != "" {
		return sqlTest(q, b.Condition, false)
	}
	c, err := columnOf(q.Schema(), b.Field, task.Run().Now.Location())
	if err != nil {
		return nil, err
	}
	switch b.Operator {
	case "is_null":
		return c.isNull, nil
	case "is_not_null":
		return c.isPresent(), nil
	case "in", "not_in":
		return c.among(b.Value, b.Operator == "in", false)
	case "contains":
		part := []byte(b.Value[0])
		if c.Type.ID() != arrow.STRING && c.Type.ID() != arrow.NULL {
			return nil, fmt.Errorf("contains needs text, and column %q is not\nuse a condition, such as list_contains(tags, 'new')", c.Name)
		}
		return c.matching(false, func(text []byte) bool { return bytes.Contains(text, part) }), nil
	}
	accepted := map[string][3]bool{ // when the cell is less, equal and greater
		"==": {false, true, false}, "!=": {true, false, true}, "<": {true, false, false},
		"<=": {true, true, false}, ">": {false, false, true}, ">=": {false, true, true},
	}[b.Operator]
	return c.compared(b.Value[0], false, func(order int) bool { return accepted[order+1] })
}

func (c column) isPresent() test {
	return c.where(false, func(arrow.Array) func(int) bool { return func(int) bool { return true } })
}

// sqlTest adds a column with a condition's value to the query.
func sqlTest(q *query.Query, condition nodes.SQL, null bool) (test, error) {
	sql, err := q.SQL(condition)
	if err != nil {
		return nil, err
	}
	passes := flagged(q.Schema().NumFields(), null)
	return passes, q.Then(engine.Step{KeepsRows: true, SQL: fmt.Sprintf("SELECT *, CAST((%s) AS BOOLEAN) AS %s FROM %s", sql, flagName(q), query.Input)})
}

func flagName(q *query.Query) string {
	return engine.Name(engine.Unused(q.Schema(), fmt.Sprint("passes_", q.Schema().NumFields())))
}
