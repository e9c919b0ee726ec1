package flows

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/window"
	"github.com/starflow-etl/starflow/values"
)

// ceiling is the latest time that may become a cursor. One row dated 2099 would
// otherwise stall its source for good.
func (r *run) ceiling() time.Time {
	// A late run has an old clock, yet the rows loaded since then are no mistake.
	if trigger := r.options.Trigger; (trigger == FromRetry || trigger == FromSchedule) && time.Now().After(r.info.Now) {
		return time.Now().In(r.info.Now.Location()).Add(units.Day)
	}
	return r.info.Now.Add(units.Day)
}

// oddRows counts, by group, the rows whose value cannot be a cursor.
type oddRows struct{ future, null map[string]int64 }

func (o *oddRows) add(group string, future, null int64) {
	if o.future == nil {
		o.future, o.null = map[string]int64{}, map[string]int64{}
	}
	if future > 0 {
		o.future[group] += future
	}
	if null > 0 {
		o.null[group] += null
	}
}

func (o *oddRows) report(p *pass) {
	column := p.settings.Incremental.Column
	if len(o.future) > 0 {
		p.warn(p.survey.target().Fault(fmt.Errorf("%s is more than a day in the future in %s, which the cursor ignores\n"+
			"correct the value in the source", column, countBy(o.future))))
	}
	if len(o.null) > 0 && p.settings.Incremental.Nulls != "ignore" {
		p.warn(p.survey.target().Fault(fmt.Errorf("%s is NULL in %s, whose changes no cursor can see\n"+
			"fill the column in the source, or set incremental.nulls: ignore", column, countBy(o.null))))
	}
}

func countBy(counts map[string]int64) string {
	var total int64
	for _, count := range counts {
		total += count
	}
	groups := slices.Sorted(maps.Keys(counts))
	if len(groups) == 1 && groups[0] == "" {
		return units.Count(total, "row")
	}
	return units.Count(total, "row") + " of " + units.Names(groups)
}

// watchCursor looks at the cursor column of the rows on their way into the target.
func (t *task) watchCursor() error {
	p, schema := t.pass, t.inputSchema()
	name := p.settings.Incremental.Column
	at, by := builtin.ColumnIndex(schema, name), builtin.ColumnIndex(schema, p.groupColumn())
	if by < 0 && p.groupColumn() != "" {
		return fmt.Errorf("each %s has its own cursor, but the rows that reach this node have no such column\nkeep it, under that name", p.groupColumn())
	}
	if at < 0 {
		if len(p.set.Groups()) > 0 { // the target fills the column itself
			return nil
		}
		return missingCursorColumn(name, schema)
	}
	var odd oddRows
	appends := effectOf(t.draft).Appends
	t.inputs[0].RecordReader = &observed{RecordReader: t.inputs[0].RecordReader, atEnd: func() { odd.report(p) }, observe: func(record arrow.Record) error {
		column := record.Column(at)
		isFuture := futureTest(column, p.ceiling())
		for row := range column.Len() {
			null := column.IsNull(row)
			if !null && !isFuture(row) {
				continue
			}
			group := ""
			if by >= 0 {
				group = values.Text(records.Cell(schema.Field(by), record.Column(by), row))
			}
			if null {
				odd.add(group, 0, 1)
			} else if odd.add(group, 1, 0); appends {
				return fmt.Errorf("%s is %s, more than a day in the future, in %s\nit cannot be the cursor, so mode: append would add the row "+
					"on every run: correct the value in the source, or use mode: upsert", name, values.Text(records.Cell(schema.Field(at), column, row)), countBy(odd.future))
			}
		}
		return nil
	}}
	return nil
}

func missingCursorColumn(name string, schema *arrow.Schema) error {
	var names []string
	for _, field := range schema.Fields() {
		names = append(names, field.Name)
	}
	if nearest := suggest.Nearest(name, names); nearest != "" {
		return fmt.Errorf("incremental.column is %q, and the rows have no such column\ndid you mean %q?", name, nearest)
	}
	return fmt.Errorf("incremental.column is %q, and the rows have no such column\nthey have %s", name, units.Names(names))
}

// futureTest tells the rows of a column that lie above the ceiling.
func futureTest(column arrow.Array, ceiling time.Time) func(row int) bool {
	reading := window.Reading(ceiling)
	switch column := column.(type) {
	case *array.Date32:
		limit := arrow.Date32FromTime(reading)
		return func(row int) bool { return column.Value(row) > limit }
	case *array.Timestamp:
		kind := column.DataType().(*arrow.TimestampType)
		if kind.TimeZone == "" {
			ceiling = reading
		}
		limit, _ := arrow.TimestampFromTime(ceiling, kind.Unit) // the unit is valid
		return func(row int) bool { return column.Value(row) > limit }
	case *array.String:
		limit := reading.Format(time.DateOnly)
		return func(row int) bool {
			if column.Value(row) < limit {
				return false
			}
			value, _, ok := records.ParseCalendar([]byte(column.Value(row)))
			return ok && value.After(reading)
		}
	}
	return func(int) bool { return false }
}
