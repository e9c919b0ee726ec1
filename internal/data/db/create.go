package db

import (
	"context"

	"github.com/apache/arrow/go/v17/arrow"
)

// CreateTable makes a table, unless it is there. Its first columns are its key.
func CreateTable(ctx context.Context, conn Conn, table string, fields []arrow.Field, keys int) error {
	load := Load{Table: table, Mode: Append}
	for _, field := range fields[:keys] {
		load.Keys = append(load.Keys, field.Name)
	}
	tx, err := conn.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Abort()
	writer, err := tx.Load(ctx, load, arrow.NewSchema(fields, nil))
	if err == nil {
		err = writer.Finish(ctx, Coverage{})
	}
	if err != nil {
		return err
	}
	return tx.Commit(ctx)
}
