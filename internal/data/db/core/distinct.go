package core

import (
	"bytes"
	"hash/maphash"
	"math/bits"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/records"
)

// maxKeys bounds a keySet at 16 MB.
const maxKeys = 3 << 19

// keySet can prove that no key came twice in a load, which spares the database
// a sort of all the rows. It keeps hashes, so it may doubt keys that do differ;
// and it doubts all once there are too many. The database then decides.
type keySet struct {
	seed maphash.Seed
	// slots is an open-addressed table, in which zero is a free place.
	slots    []uint64
	count    int
	doubtful bool
	hashes   []uint64
}

func newKeySet() *keySet {
	return &keySet{seed: maphash.MakeSeed(), slots: make([]uint64, 1<<10)}
}

func (s *keySet) doubt() { *s = keySet{doubtful: true} }

// add notes the keys of some rows, as they are sent to the database.
func (s *keySet) add(keys []Column, cells []arrow.Array) {
	if s.count += cells[0].Len(); s.doubtful || s.count > maxKeys {
		s.doubt()
		return
	}
	s.hashes = append(s.hashes[:0], make([]uint64, cells[0].Len())...)
	for i, key := range keys {
		identity := identityOf(key, cells[i])
		if identity == nil {
			s.doubt()
			return
		}
		for row, hash := range s.hashes {
			s.hashes[row] = bits.RotateLeft64(hash, 1) + maphash.Bytes(s.seed, identity(row))
		}
	}
	if s.count > len(s.slots)/4*3 {
		old := s.slots
		s.slots = make([]uint64, 1<<bits.Len(uint(s.count/3*4-1)))
		for _, hash := range old {
			if hash != 0 {
				s.insert(hash)
			}
		}
	}
	for _, hash := range s.hashes {
		if !s.insert(max(1, hash)) {
			s.doubt()
			return
		}
	}
}

// insert reports false if the hash is there already.
func (s *keySet) insert(hash uint64) bool {
	mask := uint64(len(s.slots) - 1)
	at := hash & mask
	for ; s.slots[at] != 0; at = (at + 1) & mask {
		if s.slots[at] == hash {
			return false
		}
	}
	s.slots[at] = hash
	return true
}

// identityOf gives bytes that are the same for any two cells that the database
// takes for one key. It is nil for a column that compares by rules of its own.
func identityOf(key Column, cells arrow.Array) func(row int) []byte {
	if key.Exact != "" || key.Order != "" || key.Loose || key.Elastic || key.Floor != nil {
		return nil
	}
	switch id := cells.DataType().ID(); {
	case arrow.IsInteger(id), id == arrow.DECIMAL128, id == arrow.DATE32, id == arrow.TIMESTAMP:
		width := cells.DataType().(arrow.FixedWidthDataType).Bytes()
		data := cells.Data().Buffers()[1].Bytes()[cells.Data().Offset()*width:]
		return func(row int) []byte { return data[row*width:][:width] }
	case records.IsPlainText(key.Field):
		text := cells.(*array.String)
		data, offsets := text.ValueBytes(), text.ValueOffsets()
		return func(row int) []byte { // some types drop trailing spaces, or ignore them
			return bytes.TrimRight(data[offsets[row]-offsets[0]:offsets[row+1]-offsets[0]], " ")
		}
	case records.LogicalOf(key.Field) == records.UUID && id == arrow.STRING:
		text := cells.(*array.String)
		var lower []byte
		return func(row int) []byte {
			lower = lower[:0]
			for _, digit := range []byte(text.Value(row)) {
				if digit != '-' {
					lower = append(lower, digit|0x20)
				}
			}
			return lower
		}
	}
	return nil
}
