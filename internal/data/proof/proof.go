// Package proof compares every value of some rows with the table that should hold them.
//
// The table is read once for a digest of each row, against which the source's
// rows are matched. It is read again only to name the rows that were left over.
package proof

import (
	"cmp"
	"context"
	"encoding/binary"
	"hash/maphash"
	"slices"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/multiset"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/values"
)

// MaxNamed is how many differing rows one comparison names. It counts them all.
const MaxNamed = 100_000

// Kind is how a row differs.
type Kind string

// The kinds, as the table is at fault.
const (
	Missing Kind = "missing"
	Extra   Kind = "extra"
	Changed Kind = "changed"
)

// Row is one row that differs.
type Row struct {
	Source string `json:"source"`
	// Key holds all the columns where the rows have no key.
	Key  *values.Dict `json:"key"`
	Kind Kind         `json:"kind"`
	// Columns are those that differ, in a row that is Changed.
	Columns []string `json:"columns"`
}

// Result is what a comparison found.
type Result struct {
	SourceRows, TargetRows  int64
	Missing, Extra, Changed int64
	// Newer counts the rows that differ because the source has changed them since they were loaded.
	Newer int64
	Rows  []Row
}

// Wrong counts the rows that differ, but for the newer ones.
func (r *Result) Wrong() int64 { return r.Missing + r.Extra + r.Changed }

// Add includes another result.
func (r *Result) Add(other Result) {
	r.SourceRows += other.SourceRows
	r.TargetRows += other.TargetRows
	r.Missing += other.Missing
	r.Extra += other.Extra
	r.Changed += other.Changed
	r.Newer += other.Newer
	r.Rows = append(r.Rows, other.Rows[:min(len(other.Rows), MaxNamed-len(r.Rows))]...)
}

// Spec describes a comparison. Names of columns match in any letter case.
type Spec struct {
	// Schema has the columns to compare, as the source's records have them. One that the table lacks is NULL there.
	Schema *arrow.Schema
	// Keys may be empty. A row that differs is then missing, and its counterpart extra.
	Keys []string
	// SourceColumn, if set, holds the name of each row's source.
	SourceColumn string
	// Read gives visit the table's rows, each time that it is called, unless there is no table.
	Read func(ctx context.Context, visit func(array.RecordReader) error) error
	// Superseded means that of the source's rows with one key, the table holds only one.
	Superseded bool
	// KeepsExtra means that the table may hold rows that the source has not.
	KeepsExtra bool
	// OnRow, if set, sees each row of the table during Begin, with its digest.
	OnRow func(record arrow.Record, row int, digest int64)
	// OnWrong, if set, sees each row of the table that is extra or changed.
	OnWrong func(record arrow.Record, row int)
	Zone    *time.Location
	Memory  memory.Allocator
}

// Comparison is one in progress.
type Comparison struct {
	spec    Spec
	seed    maphash.Seed
	columns []*column
	// keys and source are places in columns. The latter may be -1.
	keys   []int
	source int
	// held has a digest of each row of the table.
	held *multiset.Set
	// These hold digests of the keys of the source's rows that the table has not.
	wrong, newer []int64
	named        []*namedRow
	result       Result
	// cells are the digests of one row's values.
	cells   []uint64
	scratch []byte
}

// namedRow is a row of the source that the table has not.
type namedRow struct {
	Row
	key   int64
	cells []uint64
}

// Begin reads the table.
func Begin(ctx context.Context, spec Spec) (*Comparison, error) {
	c := &Comparison{spec: spec, seed: maphash.MakeSeed(), source: indexOf(spec.Schema, spec.SourceColumn), cells: make([]uint64, spec.Schema.NumFields())}
	for _, key := range spec.Keys {
		c.keys = append(c.keys, indexOf(spec.Schema, key))
	}
	for i, field := range spec.Schema.Fields() {
		c.columns = append(c.columns, newColumn(field, field, spec))
		if len(spec.Keys) == 0 {
			c.keys = append(c.keys, i)
		}
	}
	var digests []int64
	err := c.readTable(ctx, func(record arrow.Record, row int) {
		digests = append(digests, c.rowDigest())
		if spec.OnRow != nil {
			spec.OnRow(record, row, digests[len(digests)-1])
		}
	})
	c.held, c.result.TargetRows = multiset.Of(digests), int64(len(digests))
	return c, err
}

// readTable visits each row once its cells are set.
func (c *Comparison) readTable(ctx context.Context, visit func(record arrow.Record, row int)) error {
	return c.spec.Read(ctx, func(rows array.RecordReader) error {
		places := make([]int, len(c.columns))
		for i, field := range c.spec.Schema.Fields() {
			places[i] = indexOf(rows.Schema(), field.Name)
			if places[i] >= 0 {
				c.columns[i] = newColumn(field, rows.Schema().Field(places[i]), c.spec)
			}
		}
		texts := make([]cellText, len(places))
		for rows.Next() {
			record := rows.Record()
			for i, place := range places {
				texts[i] = alwaysNull
				if place >= 0 {
					texts[i] = c.columns[i].stored(record.Column(place))
				}
			}
			for row := range int(record.NumRows()) {
				c.digestCells(texts, row)
				visit(record, row)
			}
		}
		return rows.Err()
	})
}

func (c *Comparison) digestCells(texts []cellText, row int) {
	for i, text := range texts {
		var valid bool
		c.scratch, valid = text(c.scratch[:0], row)
		c.cells[i] = 0
		if valid {
			c.cells[i] = maphash.Bytes(c.seed, c.scratch)
		}
	}
}

func (c *Comparison) rowDigest() int64 {
	c.scratch = c.scratch[:0]
	for _, cell := range c.cells {
		c.scratch = binary.LittleEndian.AppendUint64(c.scratch, cell)
	}
	return int64(maphash.Bytes(c.seed, c.scratch))
}

func (c *Comparison) keyDigest() int64 {
	c.scratch = c.scratch[:0]
	for _, i := range c.keys {
		c.scratch = binary.LittleEndian.AppendUint64(c.scratch, c.cells[i])
	}
	return int64(maphash.Bytes(c.seed, c.scratch))
}

// eachRow visits each row of the source once its cells are set.
func (c *Comparison) eachRow(record arrow.Record, visit func(row int)) {
	texts := make([]cellText, len(c.columns))
	for i, column := range c.columns {
		text, release := column.given(record.Column(indexOf(record.Schema(), column.from.Name)))
		defer release()
		texts[i] = text
	}
	for row := range int(record.NumRows()) {
		c.digestCells(texts, row)
		visit(row)
	}
}

// Digests gives each row of the source the digest that an equal row of the table has.
func (c *Comparison) Digests(record arrow.Record) (digests []int64) {
	c.eachRow(record, func(int) { digests = append(digests, c.rowDigest()) })
	return digests
}

// Add compares rows of the source, which may have more columns than the schema.
// isNewer, if set, says whether a row has changed since it was loaded.
func (c *Comparison) Add(record arrow.Record, isNewer func(row int) bool) {
	c.result.SourceRows += record.NumRows()
	c.eachRow(record, func(row int) {
		switch {
		case c.held.Take(c.rowDigest()):
		case isNewer != nil && isNewer(row):
			c.newer = append(c.newer, c.keyDigest())
		default:
			c.wrong = append(c.wrong, c.keyDigest())
			if len(c.named) < MaxNamed {
				c.named = append(c.named, &namedRow{c.describe(Missing, record, row), c.keyDigest(), slices.Clone(c.cells)})
			}
		}
	})
}

func (c *Comparison) describe(kind Kind, record arrow.Record, row int) Row {
	described := Row{Key: &values.Dict{}, Kind: kind, Columns: []string{}}
	cell := func(i int) any {
		place := indexOf(record.Schema(), c.columns[i].from.Name)
		if place < 0 {
			return nil
		}
		return records.Cell(record.Schema().Field(place), record.Column(place), row)
	}
	for _, i := range c.keys {
		if i != c.source {
			described.Key.Set(c.columns[i].from.Name, cell(i))
		}
	}
	if c.source >= 0 {
		described.Source = values.Text(cell(c.source))
	}
	return described
}

// Finish pairs the rows that were left over on each side by their keys.
func (c *Comparison) Finish(ctx context.Context) (Result, error) {
	result := c.result
	result.Newer = int64(len(c.newer))
	wrong, newer := multiset.Of(c.wrong), multiset.Of(c.newer)
	byKey := map[int64][]*namedRow{}
	for _, row := range c.named {
		byKey[row.key] = append(byKey[row.key], row)
	}
	// supersede excuses the source's other rows with the key of the current one.
	supersede := func(key int64) {
		for c.spec.Superseded && wrong.Take(key) {
			result.SourceRows--
			for _, row := range byKey[key] {
				row.Kind = ""
			}
			delete(byKey, key)
		}
	}
	var extra []Row
	visit := func(record arrow.Record, row int) {
		key := c.keyDigest()
		switch {
		case c.held.Take(c.rowDigest()):
			supersede(key)
			return
		case newer.Take(key):
			return
		case wrong.Take(key):
			result.Changed++
			if rows := byKey[key]; len(rows) > 0 {
				c.markChanged(rows[len(rows)-1])
				byKey[key] = rows[:len(rows)-1]
			}
			supersede(key)
		case c.spec.KeepsExtra:
			return
		default:
			result.Extra++
			if len(extra) < MaxNamed {
				extra = append(extra, c.describe(Extra, record, row))
			}
		}
		if c.spec.OnWrong != nil {
			c.spec.OnWrong(record, row)
		}
	}
	if c.held.Left() > 0 || c.spec.Superseded && wrong.Left() > 0 {
		c.held.Invert() // so that the rows which matched can be taken again
		if err := c.readTable(ctx, visit); err != nil {
			return result, err
		}
	}
	result.Missing = int64(wrong.Left())
	for _, row := range c.named {
		if row.Kind != "" {
			result.Rows = append(result.Rows, row.Row)
		}
	}
	result.Rows = append(result.Rows, extra[:min(len(extra), MaxNamed-len(result.Rows))]...)
	slices.SortStableFunc(result.Rows, func(a, b Row) int { return cmp.Or(cmp.Compare(a.Source, b.Source), compareKeys(a.Key, b.Key)) })
	return result, nil
}

func (c *Comparison) markChanged(row *namedRow) {
	row.Kind = Changed
	for i, cell := range row.cells {
		if cell != c.cells[i] {
			row.Columns = append(row.Columns, c.columns[i].from.Name)
		}
	}
}

// compareKeys orders integers by value, and all else by its text.
func compareKeys(a, b *values.Dict) int {
	for _, name := range a.Keys() {
		left, _ := a.Get(name)
		right, _ := b.Get(name)
		x, _ := left.(int64)
		y, _ := right.(int64)
		if x != y {
			return cmp.Compare(x, y)
		}
		if order := cmp.Compare(values.Text(left), values.Text(right)); order != 0 {
			return order
		}
	}
	return 0
}
