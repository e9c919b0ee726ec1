package ledger

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/cursor"
	"github.com/starflow-etl/starflow/values"
)

// Rules say how one reading of one source is followed.
type Rules struct {
	Scale *cursor.Scale
	// Column is the cursor's column among the rows.
	Column string
	Clock  time.Time
	Memory memory.Allocator
	// Table means that Starflow wrote the query, which starts at the overlap.
	Table bool
	// From is the least value that the reading is known to ask for, or NULL.
	From cursor.Point
	// Reach is how far the flow steps back from a position, by a lookback or a script.
	Reach cursor.Gap
	// Remember keeps the rows that can come again, and Drop leaves out those that did.
	Remember, Drop bool
	// Updates means that a sink wants the rows that have changed in place.
	Updates bool
	// Fallback means that the sink can give the values, if these rows have none that fit.
	Fallback bool
	// Key, if set, is that of a mask further down. The rows' hashes then tell nothing without it.
	Key string
	// Rivals are readings whose rows this one must not give again.
	Rivals []Rival
}

// Tracker follows one reading of one source. It finds the next position, and
// leaves out the rows that an earlier reading gave.
type Tracker struct {
	rules   Rules
	before  Progress
	groups  map[string]*group
	rivals  []*rivalRows
	future  func(cursor.Point) bool
	columns string
	// class is that of the cursor's values, once one has been seen.
	class cursor.Class
	// unplaced means that the rows have no cursor of the kind that the flow has.
	unplaced bool
	held     []heldRows
	// Future counts the rows that lay beyond the clock by more than a day.
	Future    int64
	farFuture func(cursor.Point) bool
}

// heldRows may be known rows that have changed, which only the end of the reading shows.
type heldRows struct {
	record arrow.Record
	groups []*group
	labels []uint64
}

// Track begins a reading. Release must follow.
func Track(rules Rules, before Progress) (*Tracker, error) {
	before, err := before.under(rules.Key, rules.Scale)
	if err != nil {
		return nil, err
	}
	t := &Tracker{
		rules: rules, before: before, groups: map[string]*group{},
		future: rules.Scale.Ceiling(rules.Clock), farFuture: rules.Scale.Ceiling(rules.Clock.Add(units.Day)),
	}
	for name, position := range before.Groups {
		known, err := newGroup(&t.rules, position)
		if err != nil {
			return nil, err
		}
		t.groups[name] = known
	}
	t.rivals, err = rowsOfRivals(rules)
	return t, err
}

// Unplaced reports whether the rows so far had no cursor, so that all were passed on.
func (t *Tracker) Unplaced() bool { return t.unplaced }

// Add passes to send the rows of a record that are surely new.
func (t *Tracker) Add(record arrow.Record, send func(arrow.Record) error) error {
	schema := record.Schema()
	at, by := builtin.ColumnIndex(schema, t.rules.Column), -1
	if name := t.rules.Scale.By; name != "" {
		by = builtin.ColumnIndex(schema, name)
		t.unplaced = t.unplaced || by < 0 && t.rules.Fallback
	}
	t.unplaced = t.unplaced || at < 0 || !t.fits(schema.Field(at), record.Column(at))
	if t.unplaced {
		return send(record)
	}
	if by < 0 && !t.rules.collects() && !t.rules.Drop && t.takeGreatest(schema.Field(at), record.Column(at)) {
		return send(record)
	}
	if t.columns == "" {
		t.columns = digestOfColumns(schema)
	}
	fresh, held, err := t.sort(record, at, by)
	if err == nil {
		err = t.hold(record, held)
	}
	if err != nil {
		return err
	}
	return t.sendRows(record, fresh, send)
}

// fits looks at the first value, since a column's type does not say what its text spells.
func (t *Tracker) fits(field arrow.Field, column arrow.Array) bool {
	for row := 0; t.class == cursor.None && row < column.Len(); row++ {
		if point := t.rules.Scale.Point(records.Cell(field, column, row)); point.Class != cursor.Beyond {
			t.class = point.Class
		}
	}
	known := t.rules.From.Class
	return !t.rules.Fallback || t.class == cursor.None || known == cursor.None || known == t.class
}

// takeGreatest is the quick way, for a column of integers or times with none in the future.
func (t *Tracker) takeGreatest(field arrow.Field, column arrow.Array) bool {
	row := greatestRow(column)
	if row < 0 {
		return false
	}
	point := t.rules.Scale.Point(records.Cell(field, column, row))
	if t.future(point) {
		return false
	}
	t.group("").advance(point)
	return true
}

func (t *Tracker) group(name string) *group {
	if t.groups[name] == nil {
		t.groups[name], _ = newGroup(&t.rules, Position{}) // it has no rows to decode
	}
	return t.groups[name]
}

// sort finds the rows that are new, and those that may be.
func (t *Tracker) sort(record arrow.Record, at, by int) (fresh []int32, held map[int32]heldRow, err error) {
	schema := record.Schema()
	field, column := schema.Field(at), record.Column(at)
	hash, label := keyed(t.rules.Key, records.RowHash(record)), keyed(t.rules.Key, records.RowHash(record, 0, at))
	g := t.group("")
	if by < 0 {
		t.takeGreatest(field, column) // so that rows which are already too old are not hashed
	}
	for i := range column.Len() {
		if by >= 0 {
			g = t.group(cursor.Key(values.Text(records.Cell(schema.Field(by), record.Column(by), i))))
		}
		r := row{point: t.rules.Scale.Point(records.Cell(field, column, i))}
		switch {
		case !t.future(r.point):
			g.advance(r.point)
		case t.farFuture(r.point):
			t.Future++
		}
		if t.rules.Remember && (g.keeps(r.point) || len(g.unseen) > 0 || len(t.rivals) > 0) {
			r.hash, r.label = hash(i), label(i)
		}
		for _, rival := range t.rivals {
			if err := rival.meet(r); err != nil {
				return nil, nil, err
			}
		}
		switch g.judge(r) {
		case isNew:
			fresh = append(fresh, int32(i))
		case mayBeKnown:
			if held == nil {
				held = map[int32]heldRow{}
			}
			held[int32(i)] = heldRow{g, r.label}
		}
	}
	return fresh, held, nil
}

type heldRow struct {
	group *group
	label uint64
}

func (t *Tracker) hold(record arrow.Record, rows map[int32]heldRow) (err error) {
	if len(rows) == 0 {
		return nil
	}
	var held heldRows
	order := slices.Sorted(maps.Keys(rows))
	for _, i := range order {
		held.groups = append(held.groups, rows[i].group)
		held.labels = append(held.labels, rows[i].label)
	}
	held.record, err = records.Pick(t.rules.Memory, record, order)
	if err == nil {
		t.held = append(t.held, held)
	}
	return err
}

func (t *Tracker) sendRows(record arrow.Record, rows []int32, send func(arrow.Record) error) error {
	if len(rows) == 0 {
		return nil
	}
	picked, err := records.Pick(t.rules.Memory, record, rows)
	if err != nil {
		return err
	}
	defer picked.Release()
	return send(picked)
}

// Finish sends the rows that were held back and have turned out to be new, and returns the progress after this reading.
func (t *Tracker) Finish(send func(arrow.Record) error) (Progress, error) {
	defer t.Release()
	if t.unplaced {
		return t.before, nil
	}
	reshaped := t.before.Columns != "" && t.columns != "" && t.columns != t.before.Columns
	for _, g := range t.groups {
		g.findChanged(reshaped)
	}
	for _, held := range t.held {
		var fresh []int32
		for i, g := range held.groups {
			if !g.takeChanged(held.labels[i]) {
				fresh = append(fresh, int32(i))
			}
		}
		if err := t.sendRows(held.record, fresh, send); err != nil {
			return Progress{}, err
		}
	}
	after := Progress{Groups: map[string]Position{}, Remembers: t.rules.Remember, AtSink: t.before.AtSink, Key: t.before.Key}
	if t.rules.Remember {
		after.Columns = cmp.Or(t.columns, t.before.Columns)
	}
	for name, g := range t.groups {
		position, err := g.position(t.future)
		if err != nil {
			return Progress{}, err
		}
		if position.At.Any != nil || position.Seen != nil || position.Nulls > 0 {
			after.Groups[name] = position
		}
	}
	return after, nil
}

// Release frees the rows that are held back.
func (t *Tracker) Release() {
	for _, held := range t.held {
		held.record.Release()
	}
	t.held = nil
}

func digestOfColumns(schema *arrow.Schema) string {
	var columns []string
	for _, field := range schema.Fields() {
		columns = append(columns, strings.ToLower(field.Name)+" "+field.Type.String())
	}
	slices.Sort(columns)
	return Digest(columns)[:12]
}

// greatestRow is the row with the greatest value, or -1 if the column has none or is of another type.
func greatestRow(column arrow.Array) int {
	switch column := column.(type) {
	case *array.Int32:
		return greatestOf(column, column.Int32Values())
	case *array.Int64:
		return greatestOf(column, column.Int64Values())
	case *array.Date32:
		return greatestOf(column, column.Date32Values())
	case *array.Timestamp:
		return greatestOf(column, column.TimestampValues())
	}
	return -1
}

func greatestOf[T cmp.Ordered](column arrow.Array, cells []T) int {
	best := -1
	for row, cell := range cells {
		if (best < 0 || cell > cells[best]) && column.IsValid(row) {
			best = row
		}
	}
	return best
}

// Greatest is the greatest value of a column that is not in the future.
func Greatest(scale *cursor.Scale, future func(cursor.Point) bool, field arrow.Field, column arrow.Array) (greatest cursor.Point) {
	if row := greatestRow(column); row >= 0 {
		if point := scale.Point(records.Cell(field, column, row)); !future(point) {
			return point
		}
	}
	for row := range column.Len() {
		if point := scale.Point(records.Cell(field, column, row)); !future(point) {
			greatest = scale.Greater(greatest, point)
		}
	}
	return greatest
}
