package model

import "github.com/starflow-etl/starflow/values"

// Comparison sets every value that a table should hold against what it does hold.
type Comparison struct {
	Node       string `json:"node"`
	Table      string `json:"table"`
	SourceRows int64  `json:"source_rows"`
	TargetRows int64  `json:"target_rows"`
	// Missing, Extra and Changed count the rows that are wrong in the table.
	Missing int64 `json:"missing"`
	Extra   int64 `json:"extra"`
	Changed int64 `json:"changed"`
	// Newer counts those that differ only because, as the cursor shows, they have changed since the last run.
	Newer int64 `json:"newer"`
	// Repaired means that the wrong rows have since been mended.
	Repaired bool `json:"repaired,omitempty"`
	// Unread names the sources that failed, and were left out.
	Unread []string `json:"unread,omitempty"`
	// DifferentRows names the first 100,000 wrong rows.
	DifferentRows []DifferentRow `json:"different_rows"`
	// Differences sum up a load's rows by source and day. A mirror has none.
	Differences []Difference `json:"differences"`
}

// Wrong counts the rows that differ, but for the newer ones.
func (c Comparison) Wrong() int64 { return c.Missing + c.Extra + c.Changed }

// DifferentRow is one row that is wrong in a table.
type DifferentRow struct {
	Source string `json:"source"`
	// Key has all the columns where the rows have no key.
	Key *values.Dict `json:"key"`
	// Kind is "missing", "extra" or "changed".
	Kind string `json:"kind"`
	// Columns are those that differ in a changed row.
	Columns []string `json:"columns"`
}

// Difference is one figure of one source's day on which the two sides disagree.
type Difference struct {
	Source string `json:"source,omitempty"`
	Day    string `json:"day,omitempty"`
	// Measure is "rows", or "sum(column)".
	Measure  string `json:"measure"`
	InSource string `json:"in_source"`
	InTarget string `json:"in_target"`
}
