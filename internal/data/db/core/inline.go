package core

import (
	"bytes"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// Upserter is an engine that takes rows within a statement, which for a few costs far less than staging them.
type Upserter interface {
	// Upsert writes two statements over the rows of a VALUES list. The first inserts those
	// with a new key. The second updates those whose version is not the table's.
	Upsert(table string, columns, key []Column, version Column, rows string) (insert, update string)
}

// Inline is rows of a table, written as literals.
type Inline struct {
	relation     *Relation
	columns, key []Column
	rows         []string
	keys         map[string]bool
	// Size counts bytes.
	Size int
}

// Inline is nil unless the engine is an [Upserter], the key is unique in the table, and every column is of a plain kind.
func (r *Relation) Inline(schema *arrow.Schema, key []string) *Inline {
	_, upserts := r.conn.Engine.(Upserter)
	isKey := func(index Index) bool {
		return index.Unique && len(index.Columns) == len(key) && containsAll(index.Columns, key)
	}
	if !upserts || r.Indirect || r.Unwritable != nil || !slices.ContainsFunc(r.Indexes, isKey) {
		return nil
	}
	inline := &Inline{relation: r, keys: map[string]bool{}}
	for _, field := range schema.Fields() {
		c, err := r.target.column(field.Name)
		special := c.For != nil || c.Floor != nil || c.Coarsen != nil || c.Bits != 0 || c.Advance != "" || c.Generated || c.Identity
		if err != nil || special || arrow.IsNested(field.Type.ID()) {
			return nil
		}
		numbers := records.IsNumber(field) && records.IsNumber(c.Field)
		if field.Type.ID() != c.Field.Type.ID() && !numbers {
			return nil
		}
		inline.columns = append(inline.columns, c)
		if !slices.Contains(key, field.Name) {
			continue
		}
		if c.Exact != "" || arrow.IsFloating(c.Field.Type.ID()) { // two texts could be one key
			return nil
		}
		inline.key = append(inline.key, c)
	}
	return inline
}

// Add reports false if a row needs more than its literals: a wider column, a policy, or an error of its own.
func (in *Inline) Add(record arrow.Record) bool {
	conn := in.relation.conn
	cast, err := conn.castTo(record, mapEach(in.columns, func(c Column) arrow.Field { return c.Field }))
	if err != nil {
		return false
	}
	defer cast.Release()
	rows, keys := make([][]string, cast.NumRows()), make([]string, cast.NumRows())
	for i, c := range in.columns {
		cells := cast.Column(i)
		textOf, isKey := records.TextOf(c.Field, cells), slices.ContainsFunc(in.key, func(k Column) bool { return k.Name == c.Name })
		for row := range rows {
			literal := "NULL"
			if cells.IsValid(row) {
				text := textOf(nil, row)
				if !isPlain(c.Field, text) {
					return false
				}
				literal = conn.Literal(c, string(text))
			}
			rows[row] = append(rows[row], literal)
			in.Size += len(literal)
			if isKey {
				keys[row] += "," + strings.TrimRight(literal, " '") // a type may ignore trailing spaces
			}
		}
	}
	for row, literals := range rows {
		if in.keys[keys[row]] {
			return false
		}
		in.keys[keys[row]] = true
		in.rows = append(in.rows, "("+strings.Join(literals, ", ")+")")
	}
	return true
}

// isPlain reports whether every server reads a text as the value that it stands for.
func isPlain(field arrow.Field, text []byte) bool {
	switch {
	case records.IsCalendar(field):
		at, _, ok := records.ParseCalendar(text)
		return ok && at.Year() >= 1000 && at.Year() <= 9999
	case records.IsNumber(field):
		return !records.IsNonFinite(text)
	}
	return field.Type.ID() == arrow.BINARY || bytes.IndexByte(text, 0) < 0 && !bytes.Contains(text, []byte(escapedNUL))
}

// Append adds the rows to a transaction. The count is valid after its Prepare.
func (in *Inline) Append(transaction db.Tx, order int) (inserted *int64) {
	r := in.relation
	return ExecOwn(transaction, r.conn.InsertFrom(r.target.quoted, in.columns, "VALUES "+strings.Join(in.rows, ", ")), order)
}

// Upsert is Append for rows whose keys the table may have. Version names a column that changes whenever its row does.
func (in *Inline) Upsert(transaction db.Tx, order int, version string) (inserted, updated *int64) {
	r := in.relation
	column, _ := r.target.column(version) // it is one of the rows'
	insert, update := r.conn.Engine.(Upserter).Upsert(r.target.quoted, in.columns, in.key, column, strings.Join(in.rows, ", "))
	return ExecOwn(transaction, insert, order), ExecOwn(transaction, update, order)
}
