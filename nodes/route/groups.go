package route

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
)

// maxGroups bounds the values of a rule's `by`.
const maxGroups = 1_000_000

// tally counts the rows of a group, and those of them that pass.
type tally struct{ rows, passed int64 }

// groups holds a tally for each value of a rule's `by`.
type groups struct {
	by      column
	tallies map[string]*tally
}

// nullGroup is how the group of NULLs is shown.
const nullGroup = "NULL"

// expect adds groups that are judged even if they have no row.
func (g *groups) expect(values []string) error {
	for _, value := range values {
		spelled, err := g.by.spell(value)
		if err != nil {
			return err
		}
		if g.tallies[spelled] == nil {
			g.tallies[spelled] = &tally{}
		}
	}
	return nil
}

// add counts a record's rows. Passes may be nil.
func (g *groups) add(record arrow.Record, passes func(row int) bool) error {
	isNull, text := g.by.isNull(record), g.by.texts(record.Column(g.by.index))
	for row := range int(record.NumRows()) {
		name := []byte(nullGroup)
		if !isNull(row) {
			name = text(row)
		}
		t := g.tallies[string(name)]
		if t == nil {
			t = &tally{}
			g.tallies[string(name)] = t
		}
		t.rows++
		if passes != nil && passes(row) {
			t.passed++
		}
	}
	if len(g.tallies) > maxGroups {
		return fmt.Errorf("by: column %q has more than %s values", g.by.Name, units.Number(maxGroups))
	}
	return nil
}

// wholeFault says how rows break a row_count or a freshness, or is "".
func (c *check) wholeFault(t tally) string {
	least, _ := strconv.ParseInt(c.Min, 10, 64)
	most, _ := strconv.ParseInt(c.Max, 10, 64)
	switch {
	case c.Type == "row_count" && t.rows < least:
		return fmt.Sprintf("the number of rows is %d, and must be at least %d", t.rows, least)
	case c.Type == "row_count" && c.Max != "" && t.rows > most:
		return fmt.Sprintf("the number of rows is %d, and may be at most %d", t.rows, most)
	case c.Type == "freshness" && t.passed == 0:
		return fmt.Sprintf("no value of %s is from the last %v", c.columns[0].Name, c.MaxAge)
	}
	return ""
}

// brokenGroups lists the values of `by` whose rows break the rule.
func (c *check) brokenGroups() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.groups.tallies)), func(name string) bool { return c.wholeFault(*c.groups.tallies[name]) == "" })
}

func (c *check) groupsVerdict() string {
	const shown = 20
	broken := c.brokenGroups()
	var faults []string
	for _, name := range broken[:min(len(broken), shown)] {
		faults = append(faults, fmt.Sprintf("for %s %.60s, %s", c.groups.by.Name, name, c.wholeFault(*c.groups.tallies[name])))
	}
	if len(broken) > shown {
		faults = append(faults, fmt.Sprintf("and likewise for %d more", len(broken)-shown))
	}
	return strings.Join(faults, "; ")
}

// expectSources has a rule by the source column judge each source that was
// read, so that one with no rows does not pass unseen.
func (s *sieve) expectSources() error {
	task := builtin.Of(s.task)
	for _, c := range s.checks {
		if c.groups == nil || c.Values != nil || c.groups.by.Name != builtin.SourceField(s.schema, task.SourceColumn()) {
			continue
		}
		if err := c.groups.expect(task.Coverage().Sources); err != nil {
			return fmt.Errorf("rule %s: %w", c.Name, err)
		}
	}
	return nil
}
