package database

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
)

// chunkSize is well within MySQL's smallest usual packet.
const chunkSize = 256 << 10

func depotFields() []arrow.Field {
	return []arrow.Field{records.WithLength(arrow.Field{Name: "token", Type: arrow.BinaryTypes.String}, 64), {Name: "place", Type: arrow.PrimitiveTypes.Int64}, {Name: "chunk", Type: arrow.BinaryTypes.Binary}}
}

func (*extract) OpenDepot(ctx context.Context, task builtin.Task, depot builtin.Depot) (existed bool, err error) {
	conn, err := connect(ctx, task, depot.Database, true)
	if err != nil {
		return false, err
	}
	defer conn.Close()
	if _, err = conn.Resolve(ctx, depot.Table); !errors.Is(err, db.ErrNoTable) {
		return true, err
	}
	return false, db.CreateTable(ctx, conn, depot.Table, depotFields(), 2)
}

func (*extract) DropDepot(ctx context.Context, task builtin.Task, depot builtin.Depot) error {
	conn, err := connect(ctx, task, depot.Database, true)
	if err != nil {
		return err
	}
	defer conn.Close()
	_, err = conn.Exec(ctx, "DROP TABLE IF EXISTS "+depot.Table)
	return err
}

// depotWriter puts a stream of bytes into a depot, in one transaction, which it begins once it has a chunk.
type depotWriter struct {
	ctx   context.Context
	task  builtin.Task
	depot builtin.Depot
	token string

	tx      *transaction
	rows    db.Writer
	pending []byte
	place   int64
	// err is the first failure.
	err error
}

func (w *depotWriter) Write(data []byte) (int, error) {
	w.pending = append(w.pending, data...)
	done := 0
	for ; len(w.pending)-done >= chunkSize && w.err == nil; done += chunkSize {
		w.err = w.send(w.pending[done : done+chunkSize])
	}
	w.pending = w.pending[:copy(w.pending, w.pending[done:])]
	return len(data), w.err
}

func (w *depotWriter) send(chunk []byte) (err error) {
	schema := arrow.NewSchema(depotFields(), nil)
	if w.tx == nil {
		if err := w.begin(schema); err != nil {
			return err
		}
	}
	builder := array.NewRecordBuilder(w.task.Run().Memory, schema)
	defer builder.Release()
	w.place++
	builder.Field(0).(*array.StringBuilder).Append(w.token)
	builder.Field(1).(*array.Int64Builder).Append(w.place)
	builder.Field(2).(*array.BinaryBuilder).Append(chunk)
	record := builder.NewRecord()
	defer record.Release()
	return w.rows.Write(w.ctx, record)
}

func (w *depotWriter) begin(schema *arrow.Schema) error {
	conn, err := connect(w.ctx, w.task, w.depot.Database, false)
	if err != nil {
		return err
	}
	var tx db.Tx
	if _, err = conn.Resolve(w.ctx, w.depot.Table); err == nil { // a load would make it again after the run has ended
		tx, err = conn.Begin(w.ctx)
	}
	if err != nil {
		_ = conn.Close()
		return err
	}
	w.tx = &transaction{conn: conn, tx: tx}
	// SQLite has one writer, whose place must not be held while a source is slow.
	direct := !w.depot.Database.Config.IsFile()
	w.rows, err = tx.Load(w.ctx, db.Load{Table: w.depot.Table, Mode: db.Append, Only: direct}, schema)
	return err
}

func (w *depotWriter) commit() {
	if w.err = w.send(w.pending); w.err == nil {
		w.err = w.rows.Finish(w.ctx, db.Coverage{})
	}
	if w.err == nil {
		w.err = w.tx.tx.Commit(w.ctx)
	}
}

func (w *depotWriter) abort() {
	if w.tx != nil {
		w.tx.Abort()
	}
}

// depotReader reads the chunks of one stream as bytes.
type depotReader struct {
	chunks  db.Rows
	column  *array.Binary
	next    int
	pending []byte
}

func (r *depotReader) Read(into []byte) (int, error) {
	for len(r.pending) == 0 {
		if r.column != nil && r.next < r.column.Len() {
			r.pending, r.next = r.column.Value(r.next), r.next+1
		} else if r.column = nil; r.chunks.Next() {
			r.column, r.next = r.chunks.Record().Column(0).(*array.Binary), 0
		} else {
			return 0, cmp.Or(r.chunks.Err(), io.EOF)
		}
	}
	n := copy(into, r.pending)
	r.pending = r.pending[n:]
	return n, nil
}

// drain reads to the end, which leaves the connection ready for another query.
func (r *depotReader) drain() error {
	_, err := io.Copy(io.Discard, r)
	return err
}
