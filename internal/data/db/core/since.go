package core

import (
	"context"
	"fmt"
	"time"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/values"
)

func (c *conn) Since(ctx context.Context, typed, name string, from db.Bound, nulls bool) (string, error) {
	table, err := c.inspect(ctx, typed)
	if err != nil {
		return "", err
	}
	if err := table.mustExist(); err != nil {
		return "", err
	}
	c.filtered = map[string]*target{typed: table}
	column, err := table.column(name)
	if err != nil {
		return "", fmt.Errorf("%w\nit is compared with LastDataPoint: name the source's column in incremental.source_cursor, or write a query that says which rows are new", err)
	}
	quoted := c.Dialect().QuoteName(column.Name)
	var conditions []string
	if from.Value != nil {
		condition, err := c.fromBound(column, quoted, from)
		if err != nil {
			return "", err
		}
		if nulls && !column.NotNull {
			condition = anyOf(condition, quoted+" IS NULL")
		}
		conditions = append(conditions, condition)
	}
	if column.Settled != "" {
		conditions = append(conditions, wrap(column.Settled, quoted))
	}
	if len(conditions) == 0 {
		return "SELECT * FROM " + table.quoted, nil
	}
	return "SELECT * FROM " + table.quoted + " WHERE " + allOf(conditions...), nil
}

// fromBound compares times by what they mean, also where the engine keeps them as text.
func (c *conn) fromBound(column Column, quoted string, from db.Bound) (string, error) {
	operator := " >= "
	if from.Exclusive {
		operator = " > "
	}
	text := values.Text(from.Value)
	_, _, isTime := records.ParseCalendar([]byte(text))
	isTime = isTime && values.Kind(from.Value) != "number"
	if isTime && records.IsCalendar(column.Field) {
		literal, err := c.literal(column, text, true)
		if instant, ok := from.Value.(time.Time); ok {
			literal, err = c.timeLiteral(column, instant)
		}
		return wrap(column.Order, quoted) + operator + literal, err
	}
	literal, _, err := template.SQL("{{bound}}", c.Dialect(), func(string) (template.Value, error) {
		return template.Value{Value: from.Value, Origin: template.System}, nil
	})
	if isTime && records.IsPlainText(column.Field) {
		quoted = wrap(column.Order, quoted)
	}
	return quoted + operator + literal, err
}
