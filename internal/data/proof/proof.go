// Package proof compares every value of some rows with the table that should hold them.
//
// The table is read once for a digest of each row, against which the source's
// rows are matched. It is read again only to name the rows that were left over.
package proof

import (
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
	// That must be the one with the greatest NewestBy, if it is set.
	Superseded bool
	NewestBy   string
	// Reach, if set, tells during Finish which rows of the table the source answers for. The others are never extra, and do not count.
	Reach    func(record arrow.Record) func(row int) bool
	Policies Policies
	// CountsOnly names no row.
	CountsOnly bool
	// OnRow, if set, sees each row of the table during Begin, with its digest.
	OnRow func(record arrow.Record, row int, digest int64)
	// OnWrong, if set, sees each row of the table that is extra or changed.
	OnWrong func(record arrow.Record, row int)
	Zone    *time.Location
	Memory  memory.Allocator
}

// NoRows is the Reach of a source whose table may hold any rows beside its own.
func NoRows(arrow.Record) func(row int) bool { return func(int) bool { return false } }

// Comparison is one in progress.
type Comparison struct {
	spec    Spec
	seed    maphash.Seed
	columns []*column
	// keys, source and newest are places in columns. The last two may be -1.
	keys           []int
	source, newest int
	// held has a digest of each row of the table.
	held *multiset.Set
	// tallies are by the digest of the source's name.
	tallies map[uint64]*tally
	named   []*namedRow
	// latest has, by key, the greatest NewestBy of the source's rows that the table has not, and version the current row's.
	latest  map[int64]string
	version []byte
	// cells are the digests of one row's values.
	cells   []uint64
	scratch []byte
}

// tally is about the rows of one source.
type tally struct {
	name string
	Counts
	// These hold digests of the keys of the source's rows that the table has not.
	wrongKeys, newerKeys []int64
	wrong, newer         *multiset.Set
}

// namedRow is a row of the source that the table has not.
type namedRow struct {
	Row
	key   int64
	cells []uint64
}

// Begin reads the table.
func Begin(ctx context.Context, spec Spec) (*Comparison, error) {
	c := &Comparison{
		spec: spec, seed: maphash.MakeSeed(), source: indexOf(spec.Schema, spec.SourceColumn), newest: indexOf(spec.Schema, spec.NewestBy),
		tallies: map[uint64]*tally{}, latest: map[int64]string{}, cells: make([]uint64, spec.Schema.NumFields()),
	}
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
		c.tallyOf(record, row).TargetRows++
		if spec.OnRow != nil {
			spec.OnRow(record, row, digests[len(digests)-1])
		}
	})
	c.held = multiset.Of(digests)
	if len(digests) == 0 {
		c.newest = -1 // no row can be out of date
	}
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
		if i == c.newest {
			c.version = append(c.version[:0], c.scratch...)
		}
	}
}

// tallyOf is that of the current row.
func (c *Comparison) tallyOf(record arrow.Record, row int) *tally {
	var digest uint64
	if c.source >= 0 {
		digest = c.cells[c.source]
	}
	found := c.tallies[digest]
	if found == nil {
		found = &tally{wrong: multiset.Of(nil), newer: multiset.Of(nil)}
		if digest != 0 {
			found.name = values.Text(c.cell(record, c.source, row))
		}
		c.tallies[digest] = found
	}
	return found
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
		place := indexOf(record.Schema(), column.from.Name)
		if place < 0 {
			texts[i] = alwaysNull
			continue
		}
		text, release := column.taking(record.Schema().Field(place), c.spec).given(record.Column(place))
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

// Add compares rows of the source, which may have other columns than the schema.
// isNewer, if set, says whether a row has changed since it was loaded.
func (c *Comparison) Add(record arrow.Record, isNewer func(row int) bool) {
	c.eachRow(record, func(row int) {
		tally := c.tallyOf(record, row)
		tally.SourceRows++
		switch {
		case c.held.Take(c.rowDigest()):
		case isNewer != nil && isNewer(row):
			tally.newerKeys = append(tally.newerKeys, c.keyDigest())
		default:
			key := c.keyDigest()
			tally.wrongKeys = append(tally.wrongKeys, key)
			if c.newest >= 0 && isLater(c.version, []byte(c.latest[key])) {
				c.latest[key] = string(c.version)
			}
			if len(c.named) < MaxNamed && !c.spec.CountsOnly {
				c.named = append(c.named, &namedRow{c.describe(Missing, record, row), key, slices.Clone(c.cells)})
			}
		}
	})
}

// cell is a value of one of the compared columns.
func (c *Comparison) cell(record arrow.Record, column, row int) any {
	place := indexOf(record.Schema(), c.columns[column].from.Name)
	if place < 0 {
		return nil
	}
	return records.Cell(record.Schema().Field(place), record.Column(place), row)
}

func (c *Comparison) describe(kind Kind, record arrow.Record, row int) Row {
	described := Row{Source: c.tallyOf(record, row).name, Key: &values.Dict{}, Kind: kind, Columns: []string{}}
	for _, i := range c.keys {
		if i != c.source {
			described.Key.Set(c.columns[i].from.Name, c.cell(record, i, row))
		}
	}
	return described
}
