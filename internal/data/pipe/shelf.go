package pipe

import (
	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
)

// Shelf keeps records on disk, in a queue for each key. It is not safe for concurrent use.
type Shelf struct {
	file   spillFile
	queues map[string][]entry
}

// NewShelf returns a shelf whose file is in a folder. Close it in the end.
func NewShelf(mem memory.Allocator, dir string) *Shelf {
	return &Shelf{file: spillFile{mem: mem, dir: dir}, queues: map[string][]entry{}}
}

// Put adds a copy of a record to a key's queue.
func (s *Shelf) Put(key string, record arrow.Record) error {
	written, err := s.file.write(record)
	if err == nil {
		s.queues[key] = append(s.queues[key], written)
	}
	return err
}

// Take removes the first record of a key's queue, which the caller releases. It is nil if there is none.
func (s *Shelf) Take(key string) (arrow.Record, error) {
	queue := s.queues[key]
	if len(queue) == 0 {
		return nil, nil
	}
	s.queues[key] = queue[1:]
	return s.file.read(queue[0])
}

// Close removes the file.
func (s *Shelf) Close() { s.file.close() }

// Reader gives the records of a key's queue, and leaves them there. While the shelf does
// not change, any number may read at once. It is released once, and never retained.
func (s *Shelf) Reader(key string, schema *arrow.Schema) array.RecordReader {
	return &shelfReader{spill: &s.file, schema: schema, left: s.queues[key]}
}

type shelfReader struct {
	spill  *spillFile
	schema *arrow.Schema
	left   []entry
	record arrow.Record
	err    error
}

func (r *shelfReader) Schema() *arrow.Schema { return r.schema }
func (r *shelfReader) Record() arrow.Record  { return r.record }
func (r *shelfReader) Err() error            { return r.err }
func (r *shelfReader) Retain()               {}

func (r *shelfReader) Release() {
	if r.record != nil {
		r.record.Release()
		r.record = nil
	}
}

func (r *shelfReader) Next() bool {
	r.Release()
	if len(r.left) == 0 || r.err != nil {
		return false
	}
	r.record, r.err = r.spill.peek(r.left[0])
	r.left = r.left[1:]
	return r.err == nil
}
