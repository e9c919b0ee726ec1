package mysql

import (
	"bytes"
	"context"
	"math/bits"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// tracker turns the records of one database into the keys of its changed rows.
type tracker struct {
	database string
	changes  *core.Changes
	// tables has, by name, those that are wanted and any other that has changed.
	tables     map[string]*tracked
	references []reference
}

// tracked is one table.
type tracked struct {
	// changes is nil if the table is not wanted.
	changes *core.TableChanges
	// key is in the order of changes.Key. width counts all the columns.
	key   []keyColumn
	width int
	// These say what its rows have met with, which foreign keys may have passed on.
	deleted, updated, rekeyed bool
	// versioned means that MariaDB logs a delete as an update.
	versioned bool

	// before and after are the keys of the last row, and texts holds their bytes.
	before, after [][]byte
	texts         []byte
}

// newTracker marks the tables. The time at which one was made shows even a restore that was kept out of the log.
func (e *engine) newTracker(ctx context.Context, changes *core.Changes) (*tracker, error) {
	t := &tracker{database: e.database, changes: changes, tables: map[string]*tracked{}}
	for _, table := range changes.Tables {
		if count := len(table.Key); !table.Table.View {
			t.tables[table.Table.Name] = &tracked{changes: table, key: make([]keyColumn, count), before: make([][]byte, count), after: make([][]byte, count), texts: []byte{}}
		}
	}
	// Other engines, such as FEDERATED and MERGE, have rows that change elsewhere.
	rows, err := e.catalog(ctx, "SELECT table_name, UNIX_TIMESTAMP(create_time), table_type FROM information_schema.tables "+
		"WHERE table_schema = DATABASE() AND engine IN ('InnoDB', 'MyISAM', 'Aria', 'ROCKSDB')")
	if err != nil {
		return nil, err
	}
	var versioned []string
	for _, row := range rows {
		if table := t.tables[row[0]]; table != nil {
			table.changes.Mark = "made " + row[1] + " in " + e.database
		}
		if row[2] == "SYSTEM VERSIONED" {
			versioned = append(versioned, row[0])
		}
	}
	rows, err = e.catalog(ctx, "SELECT table_name, column_name, data_type, column_type, character_set_name, extra FROM information_schema.columns "+
		"WHERE table_schema = DATABASE() ORDER BY ordinal_position")
	if err != nil {
		return nil, err
	}
	charsets := map[string]*core.Charset{"": nil, "utf8": core.UTF8, "utf8mb3": core.UTF8, "utf8mb4": core.UTF8}
	for _, row := range rows {
		table := t.tables[row[0]]
		if table == nil || table.changes.Mark == "" {
			continue
		}
		if e.mariaDB && strings.HasPrefix(row[5], "VIRTUAL") { // it is worked out when it is read, and may use the clock
			table.changes.Mark = ""
			continue
		}
		table.changes.Mark += strings.Join(row[:5], " ")
		table.width++
		place := slices.Index(table.changes.Key, row[1])
		if place < 0 || row[2] == "char" && slices.Contains(e.modes, "PAD_CHAR_TO_FULL_LENGTH") { // a query would spell it otherwise
			continue
		}
		if _, known := charsets[row[4]]; !known {
			charsets[row[4]], err = e.charsetNamed(ctx, row[4])
		}
		if err != nil {
			return nil, err
		}
		table.key[place] = keyColumn{index: table.width - 1, dataType: strings.ToLower(row[2]), unsigned: strings.Contains(row[3], "unsigned"), charset: charsets[row[4]]}
	}
	for _, name := range versioned {
		t.find(name).versioned = true
	}
	return t, e.findReferences(ctx, t)
}

// charsetNamed is nil for one that only the server can convert.
func (e *engine) charsetNamed(ctx context.Context, name string) (*core.Charset, error) {
	rows, err := e.catalog(ctx, "SELECT id FROM information_schema.collations WHERE id IS NOT NULL AND character_set_name = "+e.SQL.QuoteText(name)+" LIMIT 1")
	if len(rows) == 0 {
		return nil, err
	}
	found, err := e.charsetOf(ctx, number(rows[0][0]))
	return found.Charset, err
}

// find allows for a server that ignores letter case.
func (t *tracker) find(name string) *tracked {
	if t.tables[name] != nil {
		return t.tables[name]
	}
	found := &tracked{}
	for other, table := range t.tables {
		if strings.EqualFold(other, name) {
			found = table
		}
	}
	t.tables[name] = found
	return found
}

func (t *tracker) read(r record) {
	if r.layout != nil {
		t.readRows(r, t.find(r.layout.table))
		return
	}
	if !r.concerns(t.database) {
		return
	}
	for _, table := range t.changes.Tables {
		if r.change != redefined || r.mentions(table.Table.Name) {
			t.changes.Doubt(table)
		}
	}
	for name, table := range t.tables { // its earlier changes may be under another name, or have come by a key that is now gone
		if r.mentions(name) {
			table.assumeAnything()
		}
	}
}

func (t *tracker) readRows(r record, table *tracked) {
	isUpdate := r.change == updated || r.change == patched
	table.deleted, table.updated = table.deleted || r.change == deleted || isUpdate && table.versioned, table.updated || isUpdate
	if table.changes == nil || table.changes.Unknown {
		return
	}
	f := &core.Fields{Rest: r.body}
	columns := r.layout.columns
	if packedInteger(f) != table.width || len(columns) != table.width || table.width == 0 {
		t.changes.Doubt(table.changes)
		return
	}
	first, second := f.Bytes(bitmapSize(len(columns))), []byte(nil)
	if isUpdate {
		second = f.Bytes(len(first))
	}
	for len(f.Rest) > 0 && !table.changes.Unknown {
		table.texts = table.texts[:0]
		clear(table.before)
		table.readImage(f, columns, first, table.before)
		t.changes.Add(table.changes, table.before)
		if !isUpdate {
			continue
		}
		if r.change == patched && packedInteger(f) != 0 {
			f.Bytes(bitmapSize(countJSON(columns)))
		}
		copy(table.after, table.before) // a minimal image has only what has changed
		table.readImage(f, columns, second, table.after)
		if !slices.EqualFunc(table.before, table.after, bytes.Equal) || slices.ContainsFunc(table.after, func(cell []byte) bool { return cell == nil }) {
			table.rekeyed = true
			t.changes.Add(table.changes, table.after)
		}
	}
	if f.Short {
		t.changes.Doubt(table.changes)
	}
}

func countJSON(columns []logColumn) (count int) {
	for _, c := range columns {
		if c.kind == jsonType {
			count++
		}
	}
	return count
}

func hasBit(bitmap []byte, i int) bool { return i/8 < len(bitmap) && bitmap[i/8]>>(i%8)&1 != 0 }

// readImage takes one row, which has the columns that are present, and fills in those of the key.
func (t *tracked) readImage(f *core.Fields, columns []logColumn, present []byte, cells [][]byte) {
	count := 0
	for i, b := range present {
		count += bits.OnesCount8(b << max(0, 8*(i+1)-len(columns)))
	}
	nulls := f.Bytes(max(1, bitmapSize(count)))
	count = 0
	for i := range columns {
		if !hasBit(present, i) {
			continue
		}
		var value []byte
		if !hasBit(nulls, count) {
			value = columns[i].take(f)
		}
		count++
		for place := range t.key {
			if t.key[place].index == i {
				cells[place] = t.text(&t.key[place], &columns[i], value)
			}
		}
	}
}

func (t *tracked) text(key *keyColumn, column *logColumn, value []byte) []byte {
	if value == nil || key.dataType == "" {
		return nil
	}
	start, texts := len(t.texts), key.appendText(t.texts, column, value)
	if texts == nil {
		return nil
	}
	t.texts = texts
	return texts[start:]
}
