// Package totals counts and sums rows by source and day, exactly, so that two
// sides can be compared whatever their databases and types.
package totals

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/cockroachdb/apd/v3"

	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
)

// Layout says how rows are grouped, and what is summed.
type Layout struct {
	// SourceColumn and DayColumn may be "".
	SourceColumn, DayColumn string
	Sums                    []string
	Zone                    *time.Location
	// From and To, unless zero, keep the rows whose DayColumn reads in this half-open range.
	From, To time.Time
}

// Group is one source's day. Day is "" for rows that have none.
type Group struct{ Source, Day string }

// Totals holds one side's figures.
type Totals map[Group]*Total

// Total is the figures of one group, with a sum for each of the layout's.
type Total struct {
	Rows int64
	sums []apd.Decimal
}

// Summable lists the columns of a schema that hold numbers.
func Summable(schema *arrow.Schema) (names []string) {
	for _, field := range schema.Fields() {
		if records.IsNumber(field) {
			names = append(names, field.Name)
		}
	}
	return names
}

// Add includes the rows of a record. A column that they lack counts as NULL.
func (t Totals) Add(layout Layout, record arrow.Record) {
	source, day := cells(record, layout.SourceColumn), cells(record, layout.DayColumn)
	sums := make([]func(int) []byte, len(layout.Sums))
	for i, name := range layout.Sums {
		sums[i] = cells(record, name)
	}
	for row := range int(record.NumRows()) {
		if name, within := layout.day(day(row)); within {
			t.of(Group{string(source(row)), name}, layout).add(sums, row)
		}
	}
}

// Within tells which rows of a record are in the layout's range.
func (l Layout) Within(record arrow.Record) func(row int) bool {
	if l.From.IsZero() && l.To.IsZero() {
		return func(int) bool { return true }
	}
	day := cells(record, l.DayColumn)
	return func(row int) bool {
		_, within := l.day(day(row))
		return within
	}
}

// cells gives the text of a column's cells, which is empty for NULL and valid until the next call.
func cells(record arrow.Record, name string) func(row int) []byte {
	at := builtin.ColumnIndex(record.Schema(), name)
	if at < 0 {
		return func(int) []byte { return nil }
	}
	column, text := record.Column(at), records.TextOf(record.Schema().Field(at), record.Column(at))
	var buffer []byte
	return func(row int) []byte {
		if column.IsNull(row) {
			return nil
		}
		buffer = text(buffer[:0], row)
		return buffer
	}
}

func (l Layout) day(text []byte) (name string, within bool) {
	reading, zoned, ok := records.ParseCalendar(text)
	if !ok {
		return "", l.DayColumn == "" || l.From.IsZero()
	}
	if zoned {
		_, offset := reading.In(l.Zone).Zone()
		reading = reading.UTC().Add(time.Duration(offset) * time.Second)
	}
	return reading.Format(time.DateOnly), !reading.Before(l.From) && (l.To.IsZero() || reading.Before(l.To)) || l.From.IsZero() && l.To.IsZero()
}

func (t Totals) of(group Group, layout Layout) *Total {
	if t[group] == nil {
		t[group] = &Total{sums: make([]apd.Decimal, len(layout.Sums))}
	}
	return t[group]
}

func (t *Total) add(sums []func(int) []byte, row int) {
	t.Rows++
	var number apd.Decimal
	for i, cell := range sums {
		text := string(cell(row))
		if text == "true" { // one side may keep a flag as a number
			text = "1"
		}
		if _, _, err := number.SetString(text); text != "" && err == nil {
			_, _ = apd.BaseContext.Add(&t.sums[i], &t.sums[i], &number) // it rounds nothing; ∞ − ∞ gives NaN on both sides
		}
	}
}

// Difference is one figure on which two sides disagree.
type Difference struct {
	Group
	// Column is "" for the count of rows.
	Column      string
	Left, Right string
}

// Compare lists, by source and day, the counts that differ or else the sums that do.
func Compare(layout Layout, left, right Totals) (differences []Difference) {
	for group := range right {
		left.of(group, layout)
	}
	for _, group := range slices.SortedFunc(maps.Keys(left), func(a, b Group) int {
		return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Day, b.Day))
	}) {
		l, r := left[group], right.of(group, layout)
		if l.Rows != r.Rows {
			differences = append(differences, Difference{group, "", strconv.FormatInt(l.Rows, 10), strconv.FormatInt(r.Rows, 10)})
			continue
		}
		for i, column := range layout.Sums {
			if a, b := plain(&l.sums[i]), plain(&r.sums[i]); a != b {
				differences = append(differences, Difference{group, column, a, b})
			}
		}
	}
	return differences
}

func plain(number *apd.Decimal) string {
	number.Reduce(number)
	return number.Text('f')
}
