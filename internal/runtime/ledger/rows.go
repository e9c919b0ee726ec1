package ledger

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/internal/runtime/cursor"
	"github.com/starflow-etl/starflow/internal/runtime/stored"
)

// row is one that a later reading may give again.
type row struct {
	point cursor.Point
	// hash covers all of its columns. label covers the first and the cursor, which
	// mostly stay when a row is changed in place.
	hash, label uint64
}

// encodeRows writes, for each row, both hashes and the cursor as a kind and a text, and deflates the whole.
func encodeRows(rows []row) []byte {
	if len(rows) == 0 {
		return nil
	}
	var plain []byte
	for _, r := range rows {
		value := stored.Of(r.point.Value)
		text := value.Kind + " " + value.Text + string(value.Bytes)
		plain = binary.LittleEndian.AppendUint64(plain, r.hash)
		plain = binary.LittleEndian.AppendUint64(plain, r.label)
		plain = binary.AppendUvarint(plain, uint64(len(text)))
		plain = append(plain, text...)
	}
	var packed bytes.Buffer
	writer := compressors.Get().(*flate.Writer)
	defer compressors.Put(writer)
	writer.Reset(&packed)
	_, _ = writer.Write(plain) // a buffer takes all
	_ = writer.Close()
	return packed.Bytes()
}

// compressors cost more to make than a small source's rows do to pack.
var compressors = sync.Pool{New: func() any {
	writer, _ := flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	return writer
}}

var errDamagedRows = errors.New("the ledger's record of recent rows is damaged")

func decodeRows(scale *cursor.Scale, packed []byte) (rows []row, err error) {
	if len(packed) == 0 {
		return nil, nil
	}
	plain, err := io.ReadAll(flate.NewReader(bytes.NewReader(packed)))
	if err != nil {
		return nil, errDamagedRows
	}
	for len(plain) > 0 {
		const hashes = 16
		length, size := binary.Uvarint(plain[min(hashes, len(plain)):])
		if size <= 0 || length > uint64(len(plain)-hashes-size) {
			return nil, errDamagedRows
		}
		end := hashes + size + int(length)
		kind, text, _ := strings.Cut(string(plain[hashes+size:end]), " ")
		kept := stored.Value{Kind: kind, Text: text}
		if kind == "bytes" {
			kept = stored.Value{Kind: kind, Bytes: []byte(text)}
		}
		value, err := kept.Get()
		if err != nil {
			return nil, errDamagedRows
		}
		rows = append(rows, row{scale.Point(value), binary.LittleEndian.Uint64(plain), binary.LittleEndian.Uint64(plain[8:])})
		plain = plain[end:]
	}
	return rows, nil
}

// Forget returns a position as it would be had nothing above a point been read,
// nor anything at it unless that is loaded.
func (p Position) Forget(scale *cursor.Scale, from cursor.Point, loaded bool) (Position, error) {
	rows, err := decodeRows(scale, p.Seen)
	rows = slices.DeleteFunc(rows, func(r row) bool {
		order := scale.Compare(r.point, from)
		return order > 0 || order == 0 && !loaded
	})
	forgotten := Position{At: Value{from.Value}, Floor: p.Floor, FloorLoaded: p.FloorLoaded, Seen: encodeRows(rows), Nulls: p.Nulls}
	if scale.Compare(scale.Point(p.Floor.Any), from) >= 0 {
		forgotten.Floor, forgotten.FloorLoaded = Value{from.Value}, loaded
	}
	return forgotten, err
}

// Sealed takes every row up to the positions to be loaded, for a reading that did not remember them.
func (p Progress) Sealed() Progress {
	groups := make(map[string]Position, len(p.Groups))
	for name, position := range p.Groups {
		groups[name] = Position{At: position.At, Floor: position.At, FloorLoaded: true, Nulls: position.Nulls}
	}
	p.Groups = groups
	return p
}

// Least is the earliest of the positions, or NULL.
func (p Progress) Least(scale *cursor.Scale) (least cursor.Point) {
	for _, position := range p.Groups {
		least = scale.Lesser(least, scale.Point(position.At.Any))
	}
	return least
}
