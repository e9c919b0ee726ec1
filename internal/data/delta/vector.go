package delta

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math/bits"
	"path"
	"strings"
)

// deletionVector says where to find the rows of a file that no longer count.
type deletionVector struct {
	StorageType    string `json:"storageType"`
	PathOrInlineDv string `json:"pathOrInlineDv"`
	Offset         *int64 `json:"offset,omitempty"`
	SizeInBytes    int64  `json:"sizeInBytes"`
	Cardinality    int64  `json:"cardinality"`
}

// id is "" for no vector.
func (v *deletionVector) id() string {
	switch {
	case v == nil:
		return ""
	case v.Offset == nil:
		return v.StorageType + v.PathOrInlineDv
	}
	return fmt.Sprintf("%s%s@%d", v.StorageType, v.PathOrInlineDv, *v.Offset)
}

var errVector = errors.New("it is damaged")

// vectorKey returns the file that holds a vector, or "" if there is none.
func (t *Table) vectorKey(v *deletionVector) (string, error) {
	const idLength = 20
	switch {
	case v == nil || v.StorageType == "i":
		return "", nil
	case v.StorageType == "p":
		return t.keyOf(v.PathOrInlineDv)
	case v.StorageType != "u" || len(v.PathOrInlineDv) < idLength:
		return "", errVector
	}
	cut := len(v.PathOrInlineDv) - idLength
	id, err := decodeZ85(v.PathOrInlineDv[cut:])
	if err != nil {
		return "", err
	}
	return t.keyOf(path.Join(v.PathOrInlineDv[:cut], "deletion_vector_"+uuidText(id)+".bin"))
}

// deletedRows visits the positions that a vector holds.
func (t *Table) deletedRows(ctx context.Context, v *deletionVector, visit func(row uint64)) error {
	bitmap, err := t.vectorBytes(ctx, v)
	if err != nil {
		return err
	}
	var count int64
	if err := readBitmap(bitmap, func(row uint64) { count++; visit(row) }); err != nil || count != v.Cardinality {
		return errVector
	}
	return nil
}

func (t *Table) vectorBytes(ctx context.Context, v *deletionVector) ([]byte, error) {
	key, err := t.vectorKey(v)
	if err != nil {
		return nil, err
	} else if key == "" {
		return decodeZ85(v.PathOrInlineDv)
	}
	offset := int64(1) // the first byte is the file's version
	if v.Offset != nil {
		offset = *v.Offset
	}
	content, err := t.store.Open(ctx, key, offset, v.SizeInBytes+8)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	framed, err := io.ReadAll(content)
	if err != nil {
		return nil, err
	}
	end := len(framed) - 4
	if end < 4 || int64(binary.BigEndian.Uint32(framed)) != v.SizeInBytes || binary.BigEndian.Uint32(framed[end:]) != crc32.ChecksumIEEE(framed[4:end]) {
		return nil, errVector
	}
	return framed[4:end], nil
}

const z85Digits = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#"

func decodeZ85(text string) (data []byte, err error) {
	if len(text)%5 != 0 {
		return nil, errVector
	}
	var word uint32
	for i := range len(text) {
		digit := strings.IndexByte(z85Digits, text[i])
		if digit < 0 {
			return nil, errVector
		}
		if word = word*85 + uint32(digit); i%5 == 4 {
			data, word = binary.BigEndian.AppendUint32(data, word), 0
		}
	}
	return data, nil
}

// bitmapReader reads little-endian numbers, and zeros once it has run short.
type bitmapReader struct {
	rest   []byte
	failed bool
}

func (r *bitmapReader) take(size int) []byte {
	if size > len(r.rest) {
		r.rest, r.failed = nil, true
		return nil
	}
	taken := r.rest[:size]
	r.rest = r.rest[size:]
	return taken
}

func (r *bitmapReader) number(size int) uint64 {
	var padded [8]byte
	copy(padded[:], r.take(size))
	return binary.LittleEndian.Uint64(padded[:])
}

// readBitmap visits the members of a 64-bit Roaring bitmap in its portable form.
func readBitmap(data []byte, visit func(uint64)) error {
	const magic = 1681511377
	r := &bitmapReader{rest: data}
	r.failed = r.number(4) != magic
	for buckets := r.number(8); buckets > 0 && !r.failed; buckets-- {
		r.bucket(r.number(4)<<32, visit)
	}
	if r.failed {
		return errVector
	}
	return nil
}

// bucket reads a 32-bit bitmap, whose members share their high half.
func (r *bitmapReader) bucket(high uint64, visit func(uint64)) {
	const withoutRuns, withRuns = 12346, 12347
	var count int
	var areRuns []byte
	switch cookie := r.number(4); {
	case cookie == withoutRuns:
		count = int(r.number(4))
	case cookie&0xffff == withRuns:
		count = int(cookie>>16) + 1
		areRuns = r.take((count + 7) / 8)
	default:
		r.failed = true
	}
	headers := &bitmapReader{rest: r.take(4 * count)}
	if areRuns == nil || count >= 4 {
		r.take(4 * count) // the containers' offsets
	}
	for i := 0; i < count && !r.failed; i++ {
		base, size := high|headers.number(2)<<16, headers.number(2)+1
		switch {
		case areRuns != nil && areRuns[i/8]>>(i%8)&1 == 1:
			for runs := r.number(2); runs > 0 && !r.failed; runs-- {
				start := r.number(2)
				for offset := range r.number(2) + 1 {
					visit(base + start + offset)
				}
			}
		case size <= 4096:
			for range size {
				visit(base + r.number(2))
			}
		default:
			for at := range uint64(1024) {
				for word := r.number(8); word != 0; word &= word - 1 {
					visit(base + at*64 + uint64(bits.TrailingZeros64(word)))
				}
			}
		}
	}
}
