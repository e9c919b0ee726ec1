package database

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
)

const (
	stampTable = "starflow_commits"
	// stampsKept is far longer than a run goes on being retried.
	stampsKept = 30 * 24 * time.Hour
)

func shortText(name string) arrow.Field {
	return records.WithLength(arrow.Field{Name: name, Type: arrow.BinaryTypes.String}, 64)
}

func (l *load) FindStamp(ctx context.Context, task builtin.Task, key string) (string, error) {
	database, err := l.database(task)
	if err != nil {
		return "", err
	}
	return findStamp(ctx, task, database, key)
}

func (e *execute) FindStamp(ctx context.Context, task builtin.Task, key string) (string, error) {
	databases, err := e.Databases(task)
	if err != nil {
		return "", err
	} else if len(databases) > 1 || !e.Transaction {
		return "", builtin.ErrNoStamps
	}
	return findStamp(ctx, task, databases[0], key)
}

// findStamp also makes the table, which cannot be done within the transaction on every engine.
func findStamp(ctx context.Context, task builtin.Task, database connstr.Source, key string) (note string, err error) {
	conn, err := connect(ctx, task, database, true)
	if err != nil {
		return "", err
	}
	defer conn.Close()
	if _, err := conn.Resolve(ctx, stampTable); errors.Is(err, db.ErrNoTable) {
		fields := []arrow.Field{shortText("stamp"), shortText("committed_on"), {Name: "note", Type: arrow.BinaryTypes.String}}
		if err = createTable(ctx, conn, stampTable, fields, 1); err != nil && !db.IsTransient(err) && ctx.Err() == nil {
			err = builtin.ErrNoStamps
		}
		return "", err
	} else if err != nil {
		return "", err
	}
	rows, err := conn.Query(ctx, db.Query{SQL: "SELECT note FROM " + stampTable + " WHERE stamp = " + conn.Dialect().QuoteText(key)})
	if err != nil {
		return "", err
	}
	defer rows.Release()
	for rows.Next() {
		note = fmt.Sprint(records.Cell(rows.Schema().Field(0), rows.Record().Column(0), 0))
	}
	return note, rows.Err()
}

// createTable makes a table, unless it is there. Its first columns are its key.
func createTable(ctx context.Context, conn db.Conn, table string, fields []arrow.Field, keys int) error {
	load := db.Load{Table: table, Mode: db.Append}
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
		err = writer.Finish(ctx, db.Coverage{})
	}
	if err != nil {
		return err
	}
	return tx.Commit(ctx)
}

// Stamp goes last, so that no statement which ends a transaction follows it. One stamp in 256 clears the old ones.
func (t *transaction) Stamp(sink builtin.Task, key, note string) {
	quote, today := t.conn.Dialect().QuoteText, time.Now().UTC()
	sql := fmt.Sprintf("INSERT INTO %s (stamp, committed_on, note) VALUES (%s, %s, %s)", stampTable, quote(key), quote(today.Format(time.DateOnly)), quote(note))
	if key < "01" {
		sql += fmt.Sprintf("; DELETE FROM %s WHERE committed_on < %s", stampTable, quote(today.Add(-stampsKept).Format(time.DateOnly)))
	}
	t.tx.Exec(sql, math.MaxInt)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.steps[math.MaxInt] = step{sink.ID(), func() {}}
}
