package pipe

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/ipc"
	"github.com/apache/arrow/go/v17/arrow/memory"
)

// spillFile holds records, each as an Arrow stream of its own.
type spillFile struct {
	mem    memory.Allocator
	dir    string
	file   *os.File
	end    int64
	unread int
}

func (s *spillFile) write(record arrow.Record) (entry, error) {
	written, err := s.append(record)
	if err != nil {
		return entry{}, fmt.Errorf("cannot set rows aside on disk: %w\nfree some space, or point TMPDIR at a larger disk", err)
	}
	s.end += written.size
	s.unread++
	return written, nil
}

func (s *spillFile) append(record arrow.Record) (entry, error) {
	if s.file == nil {
		var err error
		if s.file, err = os.CreateTemp(s.dir, "rows-"); err != nil {
			return entry{}, err
		}
		// Unlinked, it leaves no rows behind when the process is killed. Where
		// that fails, it goes with its folder.
		_ = os.Remove(s.file.Name())
	}
	at := io.NewOffsetWriter(s.file, s.end)
	buffered := bufio.NewWriter(at)
	stream := ipc.NewWriter(buffered, ipc.WithSchema(record.Schema()), ipc.WithAllocator(s.mem))
	if err := cmp.Or(stream.Write(record), stream.Close(), buffered.Flush()); err != nil {
		return entry{}, err
	}
	size, err := at.Seek(0, io.SeekCurrent)
	return entry{offset: s.end, size: size}, err
}

// read gives a record for the last time.
func (s *spillFile) read(at entry) (arrow.Record, error) {
	record, err := s.peek(at)
	if err != nil {
		return nil, err
	}
	s.unread--
	if s.unread == 0 {
		s.close()
	}
	return record, nil
}

func (s *spillFile) peek(at entry) (arrow.Record, error) {
	stream, err := ipc.NewReader(io.NewSectionReader(s.file, at.offset, at.size), ipc.WithAllocator(s.mem))
	if err != nil {
		return nil, fmt.Errorf("cannot read back rows set aside on disk: %w", err)
	}
	defer stream.Release()
	record, err := stream.Read()
	if err != nil {
		return nil, fmt.Errorf("cannot read back rows set aside on disk: %w", err)
	}
	record.Retain()
	return record, nil
}

func (s *spillFile) close() {
	if s.file != nil {
		_ = s.file.Close()
	}
	s.file, s.end, s.unread = nil, 0, 0
}
