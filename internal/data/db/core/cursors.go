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
	usable, err := c.usable(column, query.Ceiling)
	if err != nil {
		return nil, err
	}
	group, grouping, groupField := c.groupBy("t", by)
	sql := fmt.Sprintf("SELECT %s, %s AS v, COUNT(CASE WHEN %s IS NULL THEN 1 END) AS n FROM %s AS t WHERE %s%s HAVING COUNT(*) > 0",
		group, c.extreme("MAX", "t", column, usable), c.ref("t", column), table.quoted, scope, grouping)
	key, _ := cursorKey(table.column, query.Scope, query.By, query.Column) // each has been found
	if c.Traits().CursorIndex != "" && seekable(key) && table.hasIndex(key) {
		sql = c.seekCursors(table, column, by, scope, usable)
	}
	rows, err := c.fetch(ctx, sql, groupField, cursorField(column))
	if err != nil {
		return nil, fmt.Errorf("reading the cursor of table %s: %w", table.name, err)
	}
	return mapEach(rows, func(row []any) db.Cursor {
		return db.Cursor{Group: row[0], Value: c.cursorValue(column, row[1]), Nulls: countOf(row[2])}
	}), nil
}

// usable selects the rows of t whose value can be a cursor.
func (c *conn) usable(column Column, ceiling time.Time) (string, error) {
	finite := c.finite("t", column)
	switch {
	case ceiling.IsZero():
	case records.IsCalendar(column.Field):
		literal, err := c.timeLiteral(column, ceiling)
		return allOf(finite, wrap(column.Order, c.ref("t", column))+" <= "+literal), err
	case records.IsPlainText(column.Field): // it may hold timestamps, as is usual in SQLite
		return allOf(finite, fmt.Sprintf("NOT (%[1]s > '%[2]s' AND (%[1]s LIKE '____-__-__' OR %[1]s LIKE '____-__-_____:__%%'))",
			c.ref("t", column), ceiling.In(c.session.Zone).Format(time.DateTime))), nil
	}
	return finite, nil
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
