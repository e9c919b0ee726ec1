package mysql

import (
	"context"
	"encoding/binary"
	"errors"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// spool keeps one stretch of a server's log, sorted by database, so that the
// stores on that server read it once. All but a little of it is in an unlinked file.
type spool struct {
	mutex   sync.Mutex
	tempDir string
	unzstd  *zstd.Decoder
	stretch
}

type stretch struct {
	// from and to are zero while it is empty.
	from, to place
	// origins and ends have each file's origin, and the last place that was reached in it.
	origins map[place]string
	ends    map[place]place
	// starts has those of the last transactions, in order.
	starts []place

	layouts     []*layout
	layoutIndex map[string]int
	// mapped has the layouts by the numbers that the log now uses.
	mapped map[uint64]int

	streams map[string]*stream
	file    *os.File
	size    int64
}

// anyDatabase has the stream of statements, which may name any.
const anyDatabase = ""

// stream is the records of one database, in no order.
type stream struct {
	chunks []chunk
	// open is the chunk that is not in the file yet.
	open chunk
	tail []byte
}

type chunk struct {
	offset int64
	size   int
	// last is the greatest place of its records.
	last place
}

const chunkSize = 64 << 10

// record is a change. A statement has no layout.
type record struct {
	change change
	layout *layout
	body   []byte
}

func newSpool(tempDir string) *spool {
	s := &spool{tempDir: tempDir}
	s.clear()
	return s
}

func (s *spool) clear() {
	if s.file != nil {
		s.file.Close()
	}
	s.stretch = stretch{origins: map[place]string{}, ends: map[place]place{}, layoutIndex: map[string]int{}, streams: map[string]*stream{}}
}

// Close frees the file.
func (s *spool) Close() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.clear()
	return nil
}

// cover reads what the spool lacks between a place and the end of the log.
func (s *spool) cover(ctx context.Context, e *engine, status logStatus, from place) error {
	if s.to > status.end || s.size > maxBacklog {
		s.clear()
	}
	if s.to != 0 && s.to < status.end {
		err := s.fill(ctx, e, status.base, s.to, status.end)
		if _, lost := errors.AsType[*core.LostLog](err); lost {
			s.clear() // the store may need none of that
		} else if err != nil {
			return err
		}
	}
	switch {
	case s.to == 0:
		s.clear()
		return s.fill(ctx, e, status.base, from, status.end)
	case from < s.from:
		return s.fill(ctx, e, status.base, from, s.from)
	}
	return nil
}

// fill adds a stretch that adjoins the spool's. If it fails, some records may come twice.
func (s *spool) fill(ctx context.Context, e *engine, base string, from, to place) error {
	if err := e.checkBacklog(ctx, from, to); err != nil {
		return err
	}
	s.mapped = map[uint64]int{}
	replaced := false
	err := e.dumpLog(ctx, base, &dump{
		at: from, end: to, visit: s.add,
		file: func(file place, origin string) {
			replaced = replaced || s.origins[file] != "" && s.origins[file] != origin
			s.origins[file] = origin
		},
		passed: func(at place) { s.ends[at.file()] = max(s.ends[at.file()], at) },
	})
	if replaced {
		s.clear()
		return core.Lost("the binary log was reset")
	}
	if err != nil {
		return err
	}
	if s.to == 0 || from < s.from {
		s.from = from
	}
	s.to = max(s.to, to)
	return nil
}

// maxStarts is more commits than a server has under way.
const maxStarts = 1 << 14

func (s *spool) noteStart(at place) {
	if len(s.starts) > 0 && at <= s.starts[len(s.starts)-1] {
		return
	}
	if len(s.starts) == 2*maxStarts {
		s.starts = slices.Delete(s.starts, 0, maxStarts)
	}
	s.starts = append(s.starts, at)
}

// stepBack returns a place before the commits that were under way, or zero if the spool has none.
func (s *spool) stepBack(before settled) place {
	count, _ := slices.BinarySearch(s.starts, before.place)
	switch {
	case before.place > s.ends[before.file()] || before.pending > count:
		return 0
	case before.pending == 0:
		return before.place
	}
	return s.starts[count-before.pending]
}

// write adds a record, whose body is some parts.
func (s *spool) write(database string, at place, kind change, layout int, parts ...[]byte) error {
	to := s.streams[database]
	if to == nil {
		to = &stream{}
		s.streams[database] = to
	}
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	to.tail = binary.LittleEndian.AppendUint64(append(to.tail, byte(kind)), uint64(at))
	to.tail = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(to.tail, uint32(layout)), uint32(size))
	for _, part := range parts {
		to.tail = append(to.tail, part...)
	}
	to.open.last = max(to.open.last, at)
	if len(to.tail) < chunkSize {
		return nil
	}
	return s.flush(to)
}

func (s *spool) flush(from *stream) (err error) {
	if s.file == nil {
		s.file, err = os.CreateTemp(s.tempDir, "binlog-")
		if err != nil {
			return err
		}
		os.Remove(s.file.Name())
	}
	if _, err := s.file.WriteAt(from.tail, s.size); err != nil {
		return err
	}
	from.chunks = append(from.chunks, chunk{offset: s.size, size: len(from.tail), last: from.open.last})
	s.size += int64(len(from.tail))
	from.open, from.tail = chunk{}, from.tail[:0]
	if cap(from.tail) > 4*chunkSize {
		from.tail = nil
	}
	return nil
}

// each visits the records from a place on that may be about a database.
func (s *spool) each(database string, since place, visit func(record)) error {
	var buffer []byte
	for _, from := range []*stream{s.streams[anyDatabase], s.streams[strings.ToLower(database)]} {
		if from == nil {
			continue
		}
		for _, c := range from.chunks {
			if c.last < since {
				continue
			}
			buffer = slices.Grow(buffer[:0], c.size)[:c.size]
			if _, err := s.file.ReadAt(buffer, c.offset); err != nil {
				return err
			}
			s.eachIn(buffer, since, visit)
		}
		s.eachIn(from.tail, since, visit)
	}
	return nil
}

func (s *spool) eachIn(records []byte, since place, visit func(record)) {
	for f := (core.Fields{Rest: records}); len(f.Rest) > 0; {
		kind, at, layout := change(f.Byte()), place(f.Little(8)), f.Little(4)
		r := record{change: kind, body: f.Bytes(int(f.Little(4)))}
		if kind <= patched {
			r.layout = s.layouts[layout]
		}
		if at >= since {
			visit(r)
		}
	}
}
