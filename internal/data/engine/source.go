package engine

import (
	"context"
	"errors"
	"fmt"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
	duckdb "github.com/duckdb/duckdb-go-bindings"

	"github.com/starflow-etl/starflow/internal/data/records"
)

// A stream's length is unknown. These guesses make a join stream its first
// input, and hold the other.
const manyRows, fewRows = 100_000_000, 100_000

// source is an Arrow stream as a table that can be scanned once.
type source struct {
	engine      *Engine
	id          int64
	schema      *arrow.Schema
	types       []duckdb.LogicalType
	guessedRows int64
	tally       *Tally
	reader      array.RecordReader // nil if the source is only bound

	// The rest belongs to the scan.
	ctx      context.Context
	begun    bool
	ended    bool
	err      error // what stopped the scan
	importer *importer
	columns  []int // the columns in use,
	targets  []int // and their places in the scan's output
	// recent holds the previous and the current record, for replaying a failure.
	recent [2]arrow.Record
	offset int64
	chunk  duckdb.DataChunk // owns the memory of the last output
}

func (e *Engine) newSource(c *conn, schema *arrow.Schema) (*source, error) {
	if err := distinctNames(schema.Fields()); err != nil {
		return nil, err
	}
	im, err := newImporter(c, schema.Fields())
	if err != nil {
		return nil, err
	}
	defer im.close()
	builder := array.NewRecordBuilder(memory.DefaultAllocator, im.schema)
	defer builder.Release()
	empty := builder.NewRecord()
	defer empty.Release()
	chunk, err := im.chunk(empty.Columns())
	if err != nil {
		return nil, err
	}
	defer dropChunk(&chunk)
	s := &source{engine: e, schema: schema, guessedRows: fewRows, tally: &Tally{}}
	for i := range schema.NumFields() {
		s.types = append(s.types, duckdb.VectorGetColumnType(duckdb.DataChunkGetVector(chunk, duckdb.IdxT(i))))
	}
	s.id = e.shared.add(s)
	return s, nil
}

func (s *source) sql() string { return fmt.Sprintf("SELECT * FROM %s(%d)", scanFunction, s.id) }

// guarded runs a part of the scan, which DuckDB calls and a panic may not
// unwind. It keeps the error, since DuckDB passes on only its text.
func (s *source) guarded(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error while reading an input: %v", cause)
		}
		if s.err == nil {
			s.err = err
		}
	}()
	return work()
}

// begin starts the scan of the wanted columns. DuckDB asks for a column beyond
// the last when it only counts rows.
func (s *source) begin(wanted []uint64) error {
	if s.begun {
		return errors.New("the query reads an input twice in a way that cannot be spooled; read it once, in a WITH … AS MATERIALIZED")
	}
	s.begun = true
	var fields []arrow.Field
	for target, column := range wanted {
		if column < uint64(len(s.types)) {
			s.columns, s.targets = append(s.columns, int(column)), append(s.targets, target)
			fields = append(fields, s.schema.Field(int(column)))
		}
	}
	if len(fields) == 0 {
		return nil
	}
	c, err := s.engine.connect()
	if err != nil {
		return err
	}
	if s.importer, err = newImporter(c, fields); err != nil {
		c.close()
	}
	return err
}

// fill puts the next rows in output, which stays empty at the end.
func (s *source) fill(output duckdb.DataChunk) error {
	dropChunk(&s.chunk)
	for s.recent[1] == nil || s.offset == s.recent[1].NumRows() {
		if more, err := s.advance(); !more {
			return err
		}
	}
	start := s.offset
	s.offset = min(start+int64(duckdb.VectorSize()), s.recent[1].NumRows())
	if s.importer != nil {
		if err := s.convert(start, s.offset); err != nil {
			return err
		}
	}
	for i, target := range s.targets {
		duckdb.VectorReferenceVector(duckdb.DataChunkGetVector(output, duckdb.IdxT(target)), duckdb.DataChunkGetVector(s.chunk, duckdb.IdxT(i)))
	}
	duckdb.DataChunkSetSize(output, duckdb.IdxT(s.offset-start))
	return nil
}

// advance moves to the reader's next record, if it has one.
func (s *source) advance() (bool, error) {
	if err := context.Cause(s.ctx); err != nil || s.ended {
		return false, err
	}
	if !s.reader.Next() {
		s.ended = true
		return false, s.reader.Err()
	}
	if s.recent[0] != nil {
		s.recent[0].Release()
	}
	s.recent, s.offset = [2]arrow.Record{s.recent[1], s.reader.Record()}, 0
	s.recent[1].Retain()
	s.tally.rows.Add(s.recent[1].NumRows())
	return true, nil
}

// drain reads what the query had no use for, so that a late failure of the
// input is not missed.
func (s *source) drain() error {
	for {
		if more, err := s.advance(); !more {
			return err
		}
	}
}

func (s *source) convert(start, end int64) (err error) {
	slices := make([]arrow.Array, 0, len(s.columns))
	defer func() { releaseAll(slices) }()
	for _, column := range s.columns {
		slice := array.NewSlice(s.recent[1].Column(column), start, end)
		if _, nested := slice.DataType().(arrow.NestedType); nested {
			// Arrow exports a slice of a struct with its offset applied twice.
			whole, err := array.Concatenate([]arrow.Array{slice}, s.engine.options.Allocator)
			slice.Release()
			if err != nil {
				return err
			}
			slice = whole
		}
		slices = append(slices, slice)
		if holdsDecimalNaN(slice) {
			return &Error{Column: s.schema.Field(column).Name, Message: "a decimal is NaN, which SQL nodes and files cannot hold; " +
				"in the query that reads it, write NULLIF(column, 'NaN') or cast the column to a float or to text"}
		}
	}
	s.chunk, err = s.importer.chunk(slices)
	return err
}

func holdsDecimalNaN(column arrow.Array) bool {
	switch column := column.(type) {
	case *array.Decimal128:
		for i, value := range column.Values() {
			if value == records.DecimalNaN && column.IsValid(i) {
				return true
			}
		}
	case *array.Struct:
		for i := range column.NumField() {
			if holdsDecimalNaN(column.Field(i)) {
				return true
			}
		}
	case array.ListLike:
		return holdsDecimalNaN(column.ListValues())
	}
	return false
}

// close frees the source once no query uses it. It leaves the reader alone.
func (s *source) close() {
	s.engine.shared.items.Delete(s.id)
	dropChunk(&s.chunk)
	if s.importer != nil {
		s.importer.close()
		s.importer.conn.close()
	}
	for i := range s.types {
		duckdb.DestroyLogicalType(&s.types[i])
	}
	for _, record := range s.recent {
		if record != nil {
			record.Release()
		}
	}
	s.importer, s.types, s.recent = nil, nil, [2]arrow.Record{}
}

func releaseAll[T interface{ Release() }](items []T) {
	for _, item := range items {
		item.Release()
	}
}
