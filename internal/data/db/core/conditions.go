package core

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/values"
)

// literal writes text as a value of a column, or says why it is none.
func (c *conn) literal(column Column, text string, truncate bool) (string, error) {
	literals, err := c.literals(column, []string{text}, truncate)
	if err != nil {
		return "", err
	}
	return literals[0], nil
}

func (c *conn) literals(column Column, texts []string, truncate bool) ([]string, error) {
	field := records.WithLength(column.Field, 0)
	cells := records.NewAppender(field)
	cells.Zone, cells.Truncate = c.session.Zone, truncate
	for _, text := range texts {
		if err := cells.Parse([]byte(text)); err != nil {
			return nil, fmt.Errorf("column %q is %s, but %w", column.Name, column.Type, &records.CastError{Value: text, Err: err})
		}
	}
	array := cells.Take(c.session.Memory)
	defer array.Release()
	spell := records.TextOf(field, array)
	literals := make([]string, len(texts))
	for row := range literals {
		literals[row] = c.Literal(column, string(spell(nil, row)))
	}
	return literals, nil
}

// timeLiteral writes an instant for a column: as its reading in the session's
// zone unless the column holds instants, and cut down to the column's digits.
func (c *conn) timeLiteral(column Column, t time.Time) (string, error) {
	if records.IsInstant(column.Field) {
		return c.literal(column, values.Text(t), true)
	}
	return c.literal(column, values.DateTimeOf(t.In(c.session.Zone)).String(), true)
}

// matching selects the rows of alias whose column holds one of the texts.
func (c *conn) matching(alias string, column Column, texts []string) (string, error) {
	if len(texts) == 0 {
		return never, nil
	}
	literals, err := c.literals(column, texts, false)
	if err != nil {
		return "", err
	}
	if column.Loose {
		exact := joinEach(literals, ", ", func(literal string) string { return wrap(column.Exact, literal) })
		return wrap(column.Exact, c.ref(alias, column)) + " IN (" + exact + ")", nil
	}
	return c.ref(alias, column) + " IN (" + strings.Join(literals, ", ") + ")", nil
}

// scoped selects the rows of alias that meet every match.
func (c *conn) scoped(alias string, scope []db.Match, find func(name string) (Column, error)) (string, error) {
	conditions := make([]string, len(scope))
	for i, match := range scope {
		column, err := find(match.Column)
		if err == nil {
			conditions[i], err = c.matching(alias, column, match.Values)
		}
		if err != nil {
			return "", err
		}
	}
	return allOf(conditions...), nil
}

// atOrAfter selects the rows of alias whose column is not before an instant.
func (c *conn) atOrAfter(alias string, column Column, t time.Time) (string, error) {
	if !records.IsCalendar(column.Field) && (column.Order == "" || !records.IsPlainText(column.Field)) {
		return "", fmt.Errorf("column %q is %s, but a window needs a date or a timestamp", column.Name, column.Type)
	}
	// The literal is cut down, so where that loses something the comparison must be strict.
	operator, tick := " >= ", time.Second
	for range records.DigitsOf(column.Field) {
		tick /= 10
	}
	if column.Field.Type.ID() == arrow.DATE32 {
		tick = 24 * time.Hour
	}
	if wall := values.DateTimeOf(t.In(c.session.Zone)).In(time.UTC); !wall.Truncate(tick).Equal(wall) &&
		!values.DateOf(wall).In(c.session.Zone).Equal(t) { // a day may start after midnight
		operator = " > "
	}
	literal, err := c.timeLiteral(column, t)
	return wrap(column.Order, c.ref(alias, column)) + operator + literal, err
}

// within selects the rows of alias that are in a window.
func (c *conn) within(alias string, column Column, window *db.Window) (string, error) {
	from, err := c.atOrAfter(alias, column, window.Start)
	if err != nil {
		return "", err
	}
	beyond, err := c.atOrAfter(alias, column, window.End)
	return allOf(from, "NOT ("+beyond+")"), err
}

// distinctly is a column of alias as an expression under which different texts differ.
func (c *conn) distinctly(alias string, column Column) string {
	if column.Loose {
		return wrap(column.Exact, c.ref(alias, column))
	}
	return c.ref(alias, column)
}

// groupBy returns the select item and the clause for one group to each value of a column.
func (c *conn) groupBy(alias string, column *Column) (item, clause string, field arrow.Field) {
	if column == nil {
		return "NULL AS g", "", arrow.Field{Type: arrow.BinaryTypes.String}
	}
	clause = " GROUP BY " + c.ref(alias, *column)
	if column.Loose {
		clause += ", " + c.distinctly(alias, *column)
	}
	return c.ref(alias, *column) + " AS g", clause, records.WithLength(column.Field, 0)
}

// finite selects the rows of alias whose column is neither NULL, NaN, infinite nor a zero date.
func (c *conn) finite(alias string, column Column) string {
	value := wrap(column.Order, c.ref(alias, column))
	switch {
	case records.IsCalendar(column.Field):
		first, _ := c.literal(Column{Field: arrow.Field{Type: arrow.FixedWidthTypes.Date32}}, "0001-01-01", false) // it is a date
		if column.Infinity {
			return allOf(value+" >= "+first, value+" < "+c.Literal(column, "infinity"))
		}
		return value + " >= " + first
	case column.Infinity: // NaN is above infinity
		return allOf(value+" > "+c.Literal(column, "-Infinity"), value+" < "+c.Literal(column, "Infinity"))
	case column.NaN:
		return value + " <> " + c.Literal(column, "NaN")
	}
	return c.ref(alias, column) + " IS NOT NULL"
}

// extreme is MIN or MAX of a column of alias over the rows that meet a condition.
func (c *conn) extreme(function, alias string, column Column, condition string) string {
	template := strings.Replace(cmp.Or(column.Extreme, "%f(%s)"), "%f", function, 1)
	return wrap(template, wrap(column.Order, "CASE WHEN "+condition+" THEN "+c.ref(alias, column)+" END"))
}

// countOf reads a COUNT, which the engines give as different integers.
func countOf(cell any) int64 {
	n, _ := cell.(int64)
	return n
}
