package proof

import (
	"cmp"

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

// Counts are numbers of rows.
type Counts struct {
	SourceRows, TargetRows  int64
	Missing, Extra, Changed int64
	// Newer counts the rows that differ because the source has changed them since they were loaded.
	Newer int64
}

// Wrong counts the rows that differ, but for the newer ones.
func (c Counts) Wrong() int64 { return c.Missing + c.Extra + c.Changed }

// Add includes other counts.
func (c *Counts) Add(other Counts) {
	c.SourceRows += other.SourceRows
	c.TargetRows += other.TargetRows
	c.Missing += other.Missing
	c.Extra += other.Extra
	c.Changed += other.Changed
	c.Newer += other.Newer
}

// Result is what a comparison found.
type Result struct {
	Counts
	// BySource has the same for each value of the source column, or under "" if there is none.
	BySource map[string]Counts
	Rows     []Row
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
