package route

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/nodes/internal/query"
)

type rule struct {
	Type      string        `field:"type,required" options:"not_null|unique|accepted_values|range|regex|row_count|freshness|sql" doc:"What to check. Only not_null fails a NULL."`
	Name      string        `field:"name" doc:"How results and rejected rows call the rule. The default is made of its type and columns."`
	Column    string        `field:"column" doc:"The column to check."`
	Columns   []string      `field:"columns" doc:"Several columns, for not_null and unique."`
	Values    []string      `field:"values" doc:"For accepted_values. With by: the values to judge even if they have no rows. For a source_column, the default is the sources that were read."`
	By        string        `field:"by" doc:"For row_count and freshness: judges the rows of each value of this column apart, such as each store's."`
	Min       string        `field:"min" doc:"The least value, for range; or the fewest rows, for row_count."`
	Max       string        `field:"max" doc:"The greatest value, or the most rows."`
	Pattern   string        `field:"pattern" doc:"For regex: RE2 syntax, found anywhere in the text unless it has ^ and $."`
	MaxAge    time.Duration `field:"max_age" doc:"For freshness: how old the column's newest value may be."`
	Condition nodes.SQL     `field:"condition" doc:"For sql: a row fails if this is false."`
	OnFailure string        `field:"on_failure" options:"fail|warn|quarantine" doc:"In place of the gate's, for this rule."`
}

func (r rule) columns() []string {
	if r.Column != "" {
		return append([]string{r.Column}, r.Columns...)
	}
	return r.Columns
}

// isWhole tells whether the rule judges rows together, and blames none.
func (r rule) isWhole() bool { return r.Type == "row_count" || r.Type == "freshness" }

// fault says what is wrong with the rule's fields, or is nil.
func (r rule) fault() error {
	needs := map[string][]string{
		"not_null": {"column"}, "unique": {"column"}, "accepted_values": {"column", "values"}, "range": {"column", "min or max"},
		"regex": {"column", "pattern"}, "row_count": {"min or max"}, "freshness": {"column", "max_age"}, "sql": {"condition"},
	}[r.Type]
	if r.By != "" && !r.isWhole() {
		return errors.New("takes no by")
	}
	for _, field := range []struct {
		name  string
		given bool
	}{
		{"column", len(r.columns()) > 0}, {"values", r.Values != nil && r.By == ""}, {"min or max", r.Min+r.Max != ""},
		{"pattern", r.Pattern != ""}, {"max_age", r.MaxAge > 0}, {"condition", r.Condition.Text != ""},
	} {
		if needed := slices.Contains(needs, field.name); needed && !field.given {
			return fmt.Errorf("needs %s", field.name)
		} else if field.given && !needed {
			return fmt.Errorf("takes no %s", field.name)
		}
	}
	if len(r.columns()) > 1 && r.Type != "not_null" && r.Type != "unique" {
		return errors.New("takes one column")
	}
	for _, bound := range []string{r.Min, r.Max} {
		if _, err := strconv.ParseInt(cmp.Or(bound, "0"), 10, 64); err != nil && r.Type == "row_count" {
			return fmt.Errorf("needs a whole number, not %q", bound)
		}
	}
	if _, err := regexp.Compile(r.Pattern); err != nil {
		return fmt.Errorf("has a bad pattern: %w", err)
	}
	return nil
}

// check is a rule at work.
type check struct {
	rule
	columns []column
	// passes tests each row. For freshness, one row that passes is enough.
	passes  test
	groups  *groups // with by
	failed  int64
	example string // the first row that failed
}

// compile adds to the query what only SQL can find out.
func (r rule) compile(q *query.Query, schema *arrow.Schema, now time.Time) (c *check, err error) {
	c = &check{rule: r}
	if r.By != "" {
		c.groups = &groups{tallies: map[string]*tally{}}
		if c.groups.by, err = columnOf(schema, r.By, now.Location()); err != nil {
			return nil, fmt.Errorf("by: %w", err)
		}
		if err := c.groups.expect(r.Values); err != nil {
			return nil, err
		}
	}
	var tests []test
	for _, name := range r.columns() {
		found, err := columnOf(schema, name, now.Location())
		if err != nil {
			return nil, err
		}
		c.columns, tests = append(c.columns, found), append(tests, found.isPresent())
	}
	switch r.Type {
	case "not_null":
		c.passes = all(tests...)
	case "unique":
		c.passes, err = uniqueTest(q, c.columns)
	case "accepted_values":
		c.passes, err = c.columns[0].among(r.Values, true, true)
	case "range":
		c.passes, err = rangeTest(c.columns[0], r.Min, r.Max)
	case "regex":
		c.passes = c.columns[0].matching(true, regexp.MustCompile(r.Pattern).Match)
	case "freshness":
		c.passes, err = freshTest(c.columns[0], now.Add(-r.MaxAge))
	case "sql":
		c.passes, err = sqlTest(q, r.Condition, true)
	}
	return c, err
}

func all(tests ...test) test {
	return func(record arrow.Record) func(int) bool {
		each := make([]func(int) bool, len(tests))
		for i, test := range tests {
			each[i] = test(record)
		}
		return func(row int) bool {
			return !slices.ContainsFunc(each, func(passes func(int) bool) bool { return !passes(row) })
		}
	}
}

func rangeTest(c column, least, greatest string) (test, error) {
	var tests []test
	for i, bound := range []string{least, greatest} {
		if beyond := 2*i - 1; bound != "" {
			test, err := c.compared(bound, true, func(order int) bool { return order != beyond })
			if err != nil {
				return nil, err
			}
			tests = append(tests, test)
		}
	}
	return all(tests...), nil
}

// freshTest passes values from a time on. A date stands for its whole day.
func freshTest(c column, since time.Time) (test, error) {
	layout := time.DateTime
	switch {
	case c.Type.ID() == arrow.NULL:
		return c.isPresent(), nil
	case !records.IsCalendar(c.Field):
		return nil, fmt.Errorf("column %q is %s; cast it to a date or a timestamp first", c.Name, records.TypeName(c.Field))
	case c.Type.ID() == arrow.DATE32:
		layout = time.DateOnly
	case records.IsInstant(c.Field):
		layout = time.RFC3339
	}
	recent, err := c.compared(since.Format(layout), false, func(order int) bool { return order >= 0 })
	if err != nil {
		return nil, err
	}
	finite, err := c.compared("infinity", false, func(order int) bool { return order < 0 })
	return all(recent, finite), err
}

// uniqueTest passes the first row with each key, and every row with a NULL in its key.
func uniqueTest(q *query.Query, columns []column) (test, error) {
	var keys, nulls []string
	for _, c := range columns {
		keys, nulls = append(keys, engine.Key(c.Field)), append(nulls, engine.Name(c.Name)+" IS NULL")
	}
	from, number := q.Numbered()
	passes := flagged(q.Schema().NumFields(), true)
	return passes, q.Then(engine.Step{Trusted: true, KeepsRows: true, SQL: fmt.Sprintf(
		"SELECT * EXCLUDE (%s), (row_number() OVER (PARTITION BY %s ORDER BY %[1]s) = 1 OR %[3]s) AS %s FROM %s ORDER BY %[1]s",
		number, strings.Join(keys, ", "), strings.Join(nulls, " OR "), flagName(q), from)})
}

// fail counts a row that failed, given how many came before its record.
func (c *check) fail(record arrow.Record, row int, before int64) {
	if c.failed++; c.failed > 1 || c.isWhole() {
		return
	}
	c.example = fmt.Sprint("the first is row ", before+int64(row)+1)
	for _, column := range c.columns {
		if !column.isNull(record)(row) && c.Type != "not_null" {
			c.example += fmt.Sprintf(", %s %.60q", column.Name, column.texts(record.Column(column.index))(row))
		}
	}
}

// verdict says how the rule was broken, or is "".
func (c *check) verdict(rows int64) string {
	fault := ""
	switch {
	case c.groups != nil && len(c.groups.tallies) > 0:
		fault = c.groupsVerdict()
	case c.isWhole():
		fault = c.wholeFault(tally{rows, rows - c.failed})
	case c.failed > 0:
		fault = fmt.Sprintf("%d of %d rows fail (%s)", c.failed, rows, c.example)
	}
	if fault == "" {
		return ""
	}
	return c.Name + ": " + fault
}
