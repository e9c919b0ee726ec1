package formats

import (
	"sync/atomic"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/records"
)

// A record is full with this many rows or bytes.
const recordRows, recordBytes = 16 << 10, 4 << 20

// A part gives the records of one file, and then nil.
type part interface {
	next() (arrow.Record, error)
	close()
}

// stream reads parts one after another, with only one open at a time.
type stream struct {
	schema *arrow.Schema
	parts  int
	open   func(index int) (part, error)

	extraRefs atomic.Int64
	opened    int
	current   part
	record    arrow.Record
	err       error
}

func (s *stream) Schema() *arrow.Schema { return s.schema }
func (s *stream) Record() arrow.Record  { return s.record }
func (s *stream) Err() error            { return s.err }
func (s *stream) Retain()               { s.extraRefs.Add(1) }

func (s *stream) Release() {
	if s.extraRefs.Add(-1) < 0 {
		s.dropRecord()
		s.closePart()
	}
}

func (s *stream) Next() bool {
	s.dropRecord()
	for s.err == nil && s.record == nil && (s.current != nil || s.opened < s.parts) {
		if s.current == nil {
			s.current, s.err = s.open(s.opened)
			s.opened++
		} else if s.record, s.err = s.current.next(); s.record == nil {
			s.closePart()
		}
	}
	return s.record != nil
}

func (s *stream) dropRecord() {
	if s.record != nil {
		s.record.Release()
		s.record = nil
	}
}

func (s *stream) closePart() {
	if s.current != nil {
		s.current.close()
		s.current = nil
	}
}

// conformed is a stream as a part under a wider schema.
type conformed struct {
	memory memory.Allocator
	rows   array.RecordReader
	schema *arrow.Schema
}

func (c conformed) close() { c.rows.Release() }

func (c conformed) next() (arrow.Record, error) {
	if !c.rows.Next() {
		return nil, c.rows.Err()
	}
	return records.Conform(c.memory, c.rows.Record(), c.schema)
}

// AsWritten gives some columns, whose types a read inferred, as the text of
// their file. The result retains the rows, and the caller releases it.
func AsWritten(mem memory.Allocator, rows array.RecordReader, columns []int) array.RecordReader {
	fields := rows.Schema().Fields()
	for _, column := range columns {
		fields[column] = textField(fields[column].Name)
	}
	schema := arrow.NewSchema(fields, nil)
	rows.Retain()
	return &stream{schema: schema, current: conformed{mem, rows, schema}}
}

// recordOf makes a record that takes over its columns.
func recordOf(schema *arrow.Schema, columns []arrow.Array, rows int) arrow.Record {
	record := array.NewRecord(schema, columns, int64(rows))
	for _, column := range columns {
		column.Release()
	}
	return record
}
