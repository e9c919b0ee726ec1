package core

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/values"
)

// Bookmark reads a table in the order of its key, so that a read which breaks can
// go on over another connection. A table with no key is read in the order of its cursor.
type Bookmark struct {
	// Table is as the user typed it.
	Table string
	// Cursor is the column from whose greatest value a later read will start, or "".
	Cursor string
	// Clock is when the run began. A cursor after it does not count.
	Clock time.Time

	conn   *conn
	table  *target
	schema *arrow.Schema
	// order is the key if keyed is set, or else the cursor. It is empty if the read cannot go on.
	order  []Column
	keyed  bool
	cursor *Column

	// last has the texts of the order's columns in the last row given, or is nil before any, and after a NULL.
	last []string
	// newest is the greatest cursor given, with a key.
	newest newest
	// ties are the rows given that have the last cursor, with no key.
	ties ties
}

// Resumes reports whether the next Query will give only the rows that earlier ones did not.
func (b *Bookmark) Resumes() bool {
	if b.keyed {
		return b.last != nil && (b.cursor == nil || b.newest.value != nil)
	}
	return b.last != nil && b.ties.complete()
}

// Query runs a query that selects all columns of some of the table's rows. Release must follow the last.
func (b *Bookmark) Query(ctx context.Context, connection db.Conn, query db.Query) (db.Rows, error) {
	b.conn = connection.(*conn)
	resuming := b.Resumes()
	if !resuming {
		b.Release()
		if err := b.chooseOrder(ctx); err != nil {
			return nil, err
		}
	}
	if len(b.order) == 0 {
		return connection.Query(ctx, query)
	}
	query.SQL = "SELECT * FROM (" + query.SQL + "\n) AS t"
	if resuming {
		rest, err := b.rest()
		if err != nil {
			return nil, err
		}
		query.SQL += " WHERE " + rest
	}
	query.SQL += " ORDER BY " + b.conn.sql.Names("t.", b.order)
	rows, err := connection.Query(ctx, query)
	if err != nil {
		return nil, err
	}
	if resuming && !rows.Schema().Equal(b.schema) {
		rows.Release()
		return nil, errors.New("the table's columns changed while it was read: run again")
	}
	b.schema = rows.Schema()
	if slices.ContainsFunc(b.order, func(c Column) bool { return !b.schema.HasField(c.Name) }) || b.cursor != nil && !b.schema.HasField(b.cursor.Name) {
		return rows, nil // the table has changed since it was looked at
	}
	return &markedRows{Rows: rows, mark: b, repeats: b.ties.count()}, nil
}

// Release forgets the place.
func (b *Bookmark) Release() {
	b.ties.reset()
	b.last, b.newest, b.ties = nil, newest{}, ties{}
}

func (b *Bookmark) chooseOrder(ctx context.Context) (err error) {
	b.order, b.keyed, b.cursor = nil, false, nil
	b.table = b.conn.filtered[b.Table]
	if b.table == nil {
		b.table, err = b.conn.inspect(ctx, b.Table)
	}
	if db.IsTransient(err) || ctx.Err() != nil {
		return err
	}
	if err != nil {
		return nil //nolint:nilerr // a table may be readable though its definition is not
	}
	if cursor, err := b.table.column(b.Cursor); err == nil {
		b.cursor = &cursor
	} else if b.Cursor != "" {
		return nil
	}
	for _, index := range b.table.Indexes {
		key := mapEach(index.Columns, func(name string) Column {
			column, _ := b.table.column(name) // an expression gives one that marks no place
			column.NotNull = column.NotNull || index.Primary
			return column
		})
		if index.Unique && !slices.ContainsFunc(key, func(c Column) bool { return !marksPlace(c) || !c.NotNull }) {
			b.order, b.keyed = key, true
			return nil
		}
	}
	if b.cursor != nil && marksPlace(*b.cursor) && !b.cursor.Loose && !records.IsPlainText(b.cursor.Field) {
		b.order = []Column{*b.cursor}
	}
	return nil
}

// marksPlace reports whether a value that was read from a column says just where it stands in the column's order.
func marksPlace(column Column) bool {
	if column.Field.Type == nil || column.Unordered {
		return false
	}
	id := column.Field.Type.ID()
	return arrow.IsInteger(id) || id == arrow.DECIMAL128 || records.IsCalendar(column.Field) || arrow.IsBinaryLike(id)
}

// rest selects the rows of t that are yet to be given.
func (b *Bookmark) rest() (string, error) {
	literals := make([]string, len(b.order))
	for i, column := range b.order {
		literal, err := b.conn.literal(column, b.last[i], false)
		if err != nil {
			return "", err
		}
		literals[i] = wrap(column.Unstaged, literal)
	}
	from := b.conn.ref("t", b.order[0]) + " >= " + literals[0]
	if !b.keyed && b.ties.sawNull { // they come first or last, by the engine
		return from, nil
	}
	if !b.keyed {
		return anyOf(from, b.conn.ref("t", b.order[0])+" IS NULL"), nil
	}
	rest := allOf(from, b.beyond("t", literals))
	if b.cursor == nil {
		return rest, nil
	}
	// Rows that were given may have changed since. What is as new as the first such change
	// is left to the next read, whose start then stays below it.
	newer, err := b.newer("r")
	if err != nil {
		return "", err
	}
	change := "(SELECT MIN(" + b.conn.ref("r", *b.cursor) + ") FROM " + b.table.quoted + " AS r WHERE " + allOf(newer, "NOT ("+b.beyond("r", literals)+")") + ")"
	left := b.conn.ref("t", *b.cursor) + " >= " + change
	if records.IsCalendar(b.cursor.Field) { // a row after the clock moves no start
		var clock string
		clock, err = b.conn.timeLiteral(*b.cursor, b.Clock)
		left = allOf(left, b.conn.ref("t", *b.cursor)+" <= "+clock)
	}
	return allOf(rest, "CASE WHEN "+left+" THEN 1 ELSE 0 END = 0"), err
}

// beyond selects the rows of alias whose key comes after the literals.
func (b *Bookmark) beyond(alias string, literals []string) string {
	var equal, cases []string
	for i, column := range b.order {
		name := b.conn.ref(alias, column)
		cases = append(cases, allOf(allOf(equal...), name+" > "+literals[i]))
		equal = append(equal, name+" = "+literals[i])
	}
	return anyOf(cases...)
}

// newer selects the rows of alias whose cursor is past all that were given.
func (b *Bookmark) newer(alias string) (string, error) {
	value := b.newest.value
	switch at := value.(type) { // by a second, since a server may keep digits that were not read
	case time.Time:
		value = at.Add(time.Second).In(b.conn.session.Zone)
	case values.DateTime:
		value = values.DateTimeOf(at.In(time.UTC).Add(time.Second))
	}
	literal, err := b.conn.Dialect().Literal(value)
	return b.conn.ref(alias, *b.cursor) + " > " + literal, err
}

// note moves the place to the end of a record.
func (b *Bookmark) note(record arrow.Record) {
	columnOf := func(column Column) (arrow.Field, arrow.Array) {
		i := b.schema.FieldIndices(column.Name)[0]
		return b.schema.Field(i), record.Column(i)
	}
	b.last = nil
	last := int(record.NumRows()) - 1
	for _, column := range b.order {
		field, cells := columnOf(column)
		if !b.keyed {
			b.ties.add(record, cells)
		}
		if cells.IsNull(last) {
			b.last = nil
			return
		}
		b.last = append(b.last, string(records.TextOf(field, cells)(nil, last)))
	}
	if b.keyed && b.cursor != nil {
		field, cells := columnOf(*b.cursor)
		b.newest.add(field, cells, b.Clock.In(b.conn.session.Zone))
	}
}

// markedRows moves its bookmark past each record that it gives.
type markedRows struct {
	db.Rows
	mark *Bookmark
	// repeats counts, by their text, the rows that were given before and will come again.
	repeats map[string]int
	// picked is the current record, where rows were left out of it.
	picked arrow.Record
	err    error
}

func (r *markedRows) Next() bool {
	for r.drop(); r.Rows.Next(); r.drop() {
		if len(r.repeats) > 0 {
			r.picked, r.err = records.Pick(r.mark.conn.session.Memory, r.Rows.Record(), unrepeated(r.Rows.Record(), r.repeats))
		}
		if r.err != nil {
			return false
		}
		if r.Record().NumRows() > 0 {
			r.mark.note(r.Record())
			return true
		}
	}
	return false
}

func (r *markedRows) Record() arrow.Record {
	if r.picked != nil {
		return r.picked
	}
	return r.Rows.Record()
}

func (r *markedRows) Err() error { return cmp.Or(r.err, r.Rows.Err()) }

func (r *markedRows) Release() {
	r.drop()
	r.Rows.Release()
}

func (r *markedRows) drop() {
	if r.picked != nil {
		r.picked.Release()
		r.picked = nil
	}
}
