package postgres

import (
	"bytes"
	"encoding/hex"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// pgoutput takes the keys of the changed rows from the messages of version 1 of the logical replication protocol.
type pgoutput struct {
	changes  *core.Changes
	byLeaf   map[string]*core.TableChanges
	snapshot snapshot
	// next is the place of the first commit that the snapshot does not see, or else the end.
	next lsn
	// show decodes text from the connection's encoding.
	show func(string) string

	// relations has nil for a table that is not wanted.
	relations map[uint32]*relation
	cells     [][]byte
}

// relation is a table as it was when its next rows were changed.
type relation struct {
	table *core.TableChanges
	// places has, for each column, its place in the key or -1. A part of the key that no column gives stays unknown.
	places []int
	types  []uint32
}

func (d *pgoutput) read(message []byte) error {
	f := &core.Fields{Rest: message}
	switch kind := f.Byte(); kind {
	case 'B':
		commit := lsn(f.Big(8))
		f.Bytes(8)
		if !d.snapshot.sees(uint32(f.Big(4))) {
			d.next = min(d.next, commit)
		}
	case 'R':
		d.readRelation(f)
	case 'I', 'U', 'D':
		r := d.relations[uint32(f.Big(4))]
		for r != nil && !r.table.Unknown && len(f.Rest) > 0 { // the old row or its key, and the new row
			f.Byte()
			d.readTuple(f, r)
		}
	case 'T':
		count := f.Big(4)
		f.Byte()
		for ; count > 0 && !f.Short; count-- {
			if r := d.relations[uint32(f.Big(4))]; r != nil {
				d.changes.Doubt(r.table)
			}
		}
	case 'C', 'O', 'Y', 'M':
	default:
		f.Short = true
	}
	if f.Short {
		return core.Lost("a change could not be decoded")
	}
	return nil
}

func readName(f *core.Fields) string {
	name := f.Bytes(bytes.IndexByte(f.Rest, 0))
	f.Byte()
	return string(name)
}

func (d *pgoutput) readRelation(f *core.Fields) {
	oid := f.Big(4)
	r := &relation{table: d.byLeaf[strconv.FormatUint(oid, 10)]}
	if r.table == nil {
		return
	}
	readName(f)
	readName(f)
	f.Byte()
	for range f.Big(2) {
		identifies := f.Byte()&1 != 0
		place := slices.Index(r.table.Key, d.show(readName(f)))
		if !identifies { // the log would not give the value that it had
			place = -1
		}
		r.places, r.types = append(r.places, place), append(r.types, uint32(f.Big(4)))
		f.Bytes(4)
	}
	d.relations[uint32(oid)] = r
}

func (d *pgoutput) readTuple(f *core.Fields, r *relation) {
	if int(f.Big(2)) != len(r.places) {
		f.Rest, f.Short = nil, true
		return
	}
	d.cells = append(d.cells[:0], make([][]byte, len(r.table.Key))...)
	for i, place := range r.places {
		if f.Byte() != 't' { // NULL, or a large value that has not changed
			continue
		}
		text := f.Bytes(int(f.Big(4)))
		if place >= 0 {
			d.cells[place] = d.keyCell(r.types[i], text)
		}
	}
	d.changes.Add(r.table, d.cells)
}

// keyCell is nil for a type in which equal values can be spelled in two ways, as 1.0 and 1.00 are.
func (d *pgoutput) keyCell(kind uint32, text []byte) []byte {
	switch kind {
	case pgtype.Int2OID, pgtype.Int4OID, pgtype.Int8OID, pgtype.BoolOID, pgtype.UUIDOID, pgtype.DateOID, pgtype.TimestampOID, pgtype.TimestamptzOID:
		return text
	case pgtype.TextOID, pgtype.VarcharOID, pgtype.BPCharOID:
		if !slices.ContainsFunc(text, func(b byte) bool { return b >= utf8.RuneSelf }) {
			return text
		}
		if shown := []byte(d.show(string(text))); !bytes.ContainsRune(shown, utf8.RuneError) {
			return shown
		}
	case pgtype.NumericOID:
		if !bytes.Contains(text, []byte(".")) {
			return text
		}
	case pgtype.ByteaOID:
		digits, isHex := bytes.CutPrefix(text, []byte(`\x`))
		if value, err := hex.AppendDecode([]byte{}, digits); isHex && err == nil {
			return value
		}
	}
	return nil
}
