package database

import (
	"context"
	"errors"
	"strings"

	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
)

// inspect calls look with a connection to the target. A target that does not exist yet is no error.
func (l *load) inspect(ctx context.Context, task builtin.Task, look func(db.Conn) error) error {
	opened, err := l.Open(ctx, task)
	if err != nil {
		return err
	}
	defer opened.Close()
	conn := opened.(*target).conn
	if conn == nil {
		return nil
	}
	if err := look(conn); !errors.Is(err, db.ErrNoTable) {
		return err
	}
	return nil
}

func (l *load) ReadBack(ctx context.Context, task builtin.Task, read func(array.RecordReader) error) error {
	return l.inspect(ctx, task, func(conn db.Conn) error {
		table, err := conn.Resolve(ctx, l.Table)
		if err != nil {
			return err
		}
		query := db.Query{SQL: "SELECT * FROM " + table}
		schema, err := conn.Describe(ctx, query)
		if err != nil {
			return err
		}
		var conditions []string
		require := func(column, test string) {
			if at := builtin.ColumnIndex(schema, column); at >= 0 {
				conditions = append(conditions, conn.Dialect().QuoteName(schema.Field(at).Name)+" "+test)
			}
		}
		require(l.TenantColumn, "= "+conn.Dialect().QuoteText(task.Run().Tenant))
		if l.Mode == db.SCD2 {
			require(l.ValidTo, "IS NULL")
		} else if l.DeleteMissing == "soft" {
			require(l.DeletedColumn, "IS NULL")
		}
		if len(conditions) > 0 {
			query.SQL += " WHERE " + strings.Join(conditions, " AND ")
		}
		rows, err := conn.Query(ctx, query)
		if err != nil {
			return err
		}
		defer rows.Release()
		return read(rows)
	})
}
