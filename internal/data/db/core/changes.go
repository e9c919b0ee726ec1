package core

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// Changes is what a log says of a store's tables. Its memory is bounded: the table with the most keys gives them up.
type Changes struct {
	Tables []*TableChanges
	// Limit is about the most bytes that the keys may take.
	Limit int

	size   int
	buffer []byte
}

// TableChanges is what a log says of one table.
type TableChanges struct {
	Table *SourceTable
	// Key names the columns whose values are wanted. With none, any change is of unknown rows.
	Key []string
	// Mark is empty if the log leaves the table out. It differs from the last
	// if the table may have changed in a way that the log does not show.
	Mark string
	// Unknown means that any of the rows may have changed.
	Unknown bool

	keys []RowKey
	size int
}

// RowKey holds the values of a row's key, each as records.Appender would parse it.
// Short ones sort first, so whole numbers are in order.
type RowKey string

// AppendCell adds a value to a [RowKey].
func AppendCell(key, cell []byte) []byte {
	return append(binary.BigEndian.AppendUint16(key, uint16(len(cell))), cell...)
}

// maxCell is the longest value of a key.
const maxCell = 1<<16 - 1

// Cell returns one of the values.
func (k RowKey) Cell(i int) string {
	for {
		end := 2 + (int(k[0])<<8 | int(k[1]))
		if i == 0 {
			return string(k[2:end])
		}
		k, i = k[end:], i-1
	}
}

// keyOverhead is what a key takes besides its bytes.
const keyOverhead = 24

// Add notes that the row with a key has changed. A nil cell is a value that the log does not give.
func (c *Changes) Add(table *TableChanges, cells [][]byte) {
	if table.Unknown {
		return
	}
	if len(cells) == 0 || slices.ContainsFunc(cells, func(cell []byte) bool { return cell == nil || len(cell) > maxCell }) {
		c.Doubt(table)
		return
	}
	c.buffer = c.buffer[:0]
	for _, cell := range cells {
		c.buffer = AppendCell(c.buffer, cell)
	}
	if last := len(table.keys) - 1; last >= 0 && string(table.keys[last]) == string(c.buffer) {
		return
	}
	table.keys = append(table.keys, RowKey(c.buffer))
	c.resize(table, table.size+len(c.buffer)+keyOverhead)
	if c.size > c.Limit {
		c.shrink()
	}
}

// Doubt notes that any of a table's rows may have changed.
func (c *Changes) Doubt(table *TableChanges) {
	table.Unknown, table.keys = true, nil
	c.resize(table, 0)
}

func (c *Changes) resize(table *TableChanges, size int) {
	c.size += size - table.size
	table.size = size
}

func (c *Changes) shrink() {
	for _, table := range c.Tables {
		size := 0
		for _, key := range table.Keys() {
			size += len(key) + keyOverhead
		}
		c.resize(table, size)
	}
	for c.size > c.Limit/4*3 {
		c.Doubt(slices.MaxFunc(c.Tables, func(a, b *TableChanges) int { return cmp.Compare(a.size, b.size) }))
	}
}

// Keys returns the keys of the changed rows, in order and each once.
func (t *TableChanges) Keys() []RowKey {
	slices.Sort(t.keys)
	t.keys = slices.Compact(t.keys)
	return t.keys
}
