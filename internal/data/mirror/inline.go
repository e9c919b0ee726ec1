package mirror

import (
	"context"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// The most that a load holds back, to send it within its statements.
const (
	maxInlineRows  = 500
	maxInlineBytes = 256 << 10
)

// inlineLoad spares the target a staging table for the few rows that most runs bring. Given more, it becomes an ordinary load.
type inlineLoad struct {
	tx      *databaseTx
	load    db.Load
	schema  *arrow.Schema
	literal *core.Inline
	// held are the rows so far, until staged is set.
	held              []arrow.Record
	rows              int64
	staged            db.Writer
	inserted, updated *int64
}

func (l *inlineLoad) Write(ctx context.Context, record arrow.Record) error {
	if l.staged != nil {
		return l.staged.Write(ctx, record)
	}
	record.Retain()
	l.held, l.rows = append(l.held, record), l.rows+record.NumRows()
	if l.rows <= maxInlineRows && l.literal.Add(record) && l.literal.Size <= maxInlineBytes {
		return nil
	}
	return l.stage(ctx)
}

func (l *inlineLoad) stage(ctx context.Context) (err error) {
	defer l.release()
	l.staged, err = l.tx.Load(ctx, l.load, l.schema)
	for i := 0; i < len(l.held) && err == nil; i++ {
		err = l.staged.Write(ctx, l.held[i])
	}
	return err
}

func (l *inlineLoad) release() {
	for _, record := range l.held {
		record.Release()
	}
	l.held = nil
}

func (l *inlineLoad) Finish(ctx context.Context, read db.Coverage) error {
	if l.staged != nil {
		return l.staged.Finish(ctx, read)
	}
	l.release()
	switch {
	case l.rows == 0:
	case l.load.Mode == db.Append:
		l.inserted, l.updated = l.literal.Append(l.tx.Tx, l.load.Order), new(int64)
	default:
		l.inserted, l.updated = l.literal.Upsert(l.tx.Tx, l.load.Order, HashColumn)
	}
	return nil
}

func (l *inlineLoad) Result() db.Result {
	switch {
	case l.staged != nil:
		return l.staged.Result()
	case l.inserted == nil:
		return db.Result{}
	}
	return db.Result{Inserted: *l.inserted, Updated: *l.updated}
}
