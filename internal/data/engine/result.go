package engine

import (
	"context"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/util"
	duckdb "github.com/duckdb/duckdb-go-bindings"
)

// A record of a result is full with this many rows or bytes.
const recordRows, recordBytes = 16 << 10, 4 << 20

// result is the state of a relation's running query.
type result struct {
	started bool // it runs, has run, or is part of another's query
	conn    *conn
	unwatch func()
	cancel  context.CancelFunc
	stream  *stream
	record  arrow.Record
	err     error
}

// stream is the result of a query, as DuckDB computes it.
type stream struct {
	statement duckdb.PreparedStatement
	result    *duckdb.Result
	options   duckdb.ArrowOptions
}

func (c *conn) stream(sql string) (*stream, error) {
	statement, err := c.prepare(sql)
	if err != nil {
		return nil, err
	}
	s := &stream{statement: statement, result: &duckdb.Result{}}
	duckdb.ConnectionGetArrowOptions(c.raw, &s.options)
	if err := execute(statement, duckdb.PendingPreparedStreaming, s.result); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

// fetch returns the next chunk, which the caller destroys. It is nil at the end.
func (s *stream) fetch() (duckdb.DataChunk, error) {
	chunk := duckdb.FetchChunk(*s.result)
	if chunk.Ptr == nil {
		if message := duckdb.ResultError(s.result); message != "" {
			return chunk, parseFault(message)
		}
	}
	return chunk, nil
}

func (s *stream) close() {
	duckdb.DestroyArrowOptions(&s.options)
	duckdb.DestroyResult(s.result)
	duckdb.DestroyPrepare(&s.statement)
}

// start connects, and returns the text of the whole query.
func (r *Relation) start() (_ string, err error) {
	r.started = true
	if r.conn, err = r.engine.connect(); err != nil {
		return "", err
	}
	var ctx context.Context
	ctx, r.cancel = context.WithCancel(r.ctx)
	r.unwatch = r.conn.interruptOn(r.ctx)
	for _, s := range r.sources() {
		s.ctx = ctx
	}
	if err := r.plan(r.conn, nil); err != nil {
		return "", err
	}
	first := r
	for len(first.links) > 0 && first.links[0].fused() {
		first = first.links[0].from
	}
	if len(first.links) > 0 {
		first.links[0].source.guessedRows = manyRows
	}
	return r.sql(r.step.SQL, nil), context.Cause(ctx)
}

// Next moves to the next record.
func (r *Relation) Next() bool {
	r.dropRecord()
	if !r.started {
		sql, err := r.start()
		if err == nil {
			r.stream, err = r.conn.stream(sql)
		}
		if err != nil {
			r.finish(err)
		}
	}
	if r.stream == nil {
		return false
	}
	pieces, ended, err := r.fetchPieces()
	defer releaseAll(pieces)
	if err == nil && len(pieces) > 0 {
		r.record, err = r.join(pieces)
	}
	if ended || err != nil {
		r.finish(err)
	}
	if r.err != nil {
		r.dropRecord()
	}
	if r.record != nil && r.base != nil {
		r.tally.rows.Add(r.record.NumRows())
	}
	return r.record != nil
}

// fetchPieces returns enough chunks to fill a record.
func (r *Relation) fetchPieces() (pieces []arrow.Record, ended bool, err error) {
	for rows, bytes := int64(0), int64(0); rows < recordRows && bytes < recordBytes; {
		chunk, err := r.stream.fetch()
		if chunk.Ptr == nil {
			return pieces, true, err
		}
		piece, err := exportChunk(r.stream.options, chunk, r.schema)
		duckdb.DestroyDataChunk(&chunk)
		if err != nil {
			return pieces, true, err
		}
		pieces = append(pieces, piece)
		rows, bytes = rows+piece.NumRows(), bytes+util.TotalRecordSize(piece)
	}
	return pieces, false, nil
}

// join copies the pieces into one record, so that no memory of C's leaves the package.
func (r *Relation) join(pieces []arrow.Record) (arrow.Record, error) {
	columns, parts := make([]arrow.Array, 0, r.schema.NumFields()), make([]arrow.Array, len(pieces))
	defer func() { releaseAll(columns) }()
	for i := range r.schema.NumFields() {
		for j, piece := range pieces {
			parts[j] = piece.Column(i)
		}
		column, err := array.Concatenate(parts, r.engine.options.Allocator)
		if err != nil {
			return nil, err
		}
		columns = append(columns, column)
	}
	return array.NewRecord(r.schema, columns, -1), nil
}

// Record returns the current record, which is valid until the next call of Next.
func (r *Relation) Record() arrow.Record { return r.record }

// Err returns what ended the stream early.
func (r *Relation) Err() error { return r.err }

// finish ends the query, which failed unless err is nil.
func (r *Relation) finish(err error) {
	r.disconnect()
	if err != nil {
		r.err = r.explain(err)
		return
	}
	for _, s := range r.sources() {
		if r.err = s.drain(); r.err != nil {
			return
		}
	}
}

// disconnect returns once DuckDB has left every scan of the query.
func (r *Relation) disconnect() {
	if r.conn == nil {
		return
	}
	r.unwatch()
	if r.stream != nil {
		r.stream.close()
	}
	r.conn.close()
	r.conn, r.stream = nil, nil
}

func (r *Relation) stop() {
	if r.cancel != nil {
		r.cancel()
	}
	r.disconnect()
	r.dropRecord()
}

func (r *Relation) dropRecord() {
	if r.record != nil {
		r.record.Release()
		r.record = nil
	}
}
