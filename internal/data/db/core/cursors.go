package core

import (
	"context"
	"fmt"
	"time"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/values"
)

func (c *conn) Cursors(ctx context.Context, query db.CursorQuery) ([]db.Cursor, error) {
	table, err := c.inspect(ctx, query.Table)
	if err != nil {
		return nil, err
	}
	if err := table.mustExist(); err != nil {
		return nil, err
	}
	column, err := table.column(query.Column)
	if err != nil {
		return nil, err
	}
	if !records.IsNumber(column.Field) && !records.IsCalendar(column.Field) && !records.IsPlainText(column.Field) && column.Field.Type.ID() != arrow.BINARY {
		return nil, fmt.Errorf("column %q of table %s is %s, but a cursor must be a date, a timestamp, a number or text", column.Name, table.name, column.Type)
	}
	var by *Column
	if query.By != "" {
		found, err := table.column(query.By)
		if err != nil {
			return nil, err
		}
		by = &found
	}
	scope, err := c.scoped("t", query.Scope, table.column)
	if err != nil {
		return nil, err
	}
	usable, future := c.finite("t", column), never
	if records.IsCalendar(column.Field) && !query.Ceiling.IsZero() {
		ceiling, err := c.timeLiteral(column, query.Ceiling)
		if err != nil {
			return nil, err
		}
		future = wrap(column.Order, c.ref("t", column)) + " > " + ceiling
		usable = allOf(usable, "NOT ("+future+")")
	} else if records.IsPlainText(column.Field) && !query.Ceiling.IsZero() { // it may hold timestamps, as is usual in SQLite
		future = fmt.Sprintf("(%[1]s > '%[2]s' AND (%[1]s LIKE '____-__-__' OR %[1]s LIKE '____-__-_____:__%%'))",
			c.ref("t", column), query.Ceiling.In(c.session.Zone).Format(time.DateTime))
		usable = allOf(usable, "NOT "+future)
	}
	group, grouping, groupField := c.groupBy("t", by)
	count := "COUNT(CASE WHEN %s THEN 1 END)"
	rows, err := c.fetch(ctx, fmt.Sprintf("SELECT %s, %s AS v, %s AS f, %s AS n, %s AS a FROM %s AS t WHERE %s%s",
		group, c.extreme("MAX", "t", column, usable), wrap(count, future), wrap(count, c.ref("t", column)+" IS NULL"), wrap(count, always),
		table.quoted, scope, grouping), groupField, cursorField(column))
	if err != nil {
		return nil, fmt.Errorf("reading the cursor of table %s: %w", table.name, err)
	}
	var cursors []db.Cursor
	for _, row := range rows {
		if countOf(row[4]) > 0 {
			cursors = append(cursors, db.Cursor{Group: row[0], Value: c.cursorValue(column, row[1]), Future: countOf(row[2]), Nulls: countOf(row[3])})
		}
	}
	return cursors, nil
}

// cursorField is the type in which a column's least or greatest value is read.
func cursorField(column Column) arrow.Field {
	field := records.WithLength(column.Field, 0)
	if column.Elastic { // it may hold more than it declares
		switch field.Type.ID() {
		case arrow.DECIMAL128:
			field = records.DecimalField("", 0, 0)
		case arrow.DATE32:
			field.Type = records.Zoneless
		}
	}
	field.Name = column.Name
	return field
}

// cursorValue finishes a value that was read as cursorField.
func (c *conn) cursorValue(column Column, value any) any {
	if reading, ok := value.(values.DateTime); ok && column.Field.Type.ID() == arrow.DATE32 {
		if day := values.DateOf(reading.In(time.UTC)); day.In(time.UTC).Equal(reading.In(time.UTC)) {
			return day
		}
	}
	return c.inZone(value)
}

// inZone shows an instant in the session's zone.
func (c *conn) inZone(value any) any {
	if instant, ok := value.(time.Time); ok {
		return instant.In(c.session.Zone)
	}
	return value
}
