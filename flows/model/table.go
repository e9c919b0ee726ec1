package model

import (
	"maps"
	"slices"
	"strings"
)

// TableResult is what a mirror did to one table or, in a dry run, what any sink would do.
type TableResult struct {
	Table string `json:"table"`
	// Rows counts a mirror's rows at the stores that were read, and otherwise those that the sink was given.
	Rows int64 `json:"rows"`
	RowChanges
	// DDL describes each change to the table itself, such as `created` or `added column "note" text`.
	DDL []string `json:"ddl,omitempty"`
	// Sources has the part of each source whose rows changed.
	Sources map[string]RowChanges `json:"sources,omitempty"`
	// Uncompared names the stores of a mirror that were read only by their cursor or their log.
	Uncompared []string `json:"uncompared,omitempty"`
}

// RowChanges counts rows by what became of them.
type RowChanges struct {
	Inserted int64 `json:"inserted"`
	Updated  int64 `json:"updated"`
	Deleted  int64 `json:"deleted"`
}

// Total is the sum of the three.
func (c RowChanges) Total() int64 { return c.Inserted + c.Updated + c.Deleted }

// Plus adds two sets of counts.
func (c RowChanges) Plus(other RowChanges) RowChanges {
	return RowChanges{c.Inserted + other.Inserted, c.Updated + other.Updated, c.Deleted + other.Deleted}
}

// AddTables sums results by table, in any letter case, and sorts them. It changes neither list.
func AddTables(tables []TableResult, more ...TableResult) []TableResult {
	tables = slices.Clone(tables)
	for _, added := range more {
		at, found := slices.BinarySearchFunc(tables, strings.ToLower(added.Table), func(table TableResult, name string) int {
			return strings.Compare(strings.ToLower(table.Table), name)
		})
		if !found {
			tables = slices.Insert(tables, at, TableResult{Table: added.Table})
		}
		tables[at].add(added)
	}
	return tables
}

func (t *TableResult) add(other TableResult) {
	t.Rows += other.Rows
	t.RowChanges = t.Plus(other.RowChanges)
	t.Uncompared = slices.Concat(t.Uncompared, other.Uncompared)
	for _, change := range other.DDL {
		if !slices.Contains(t.DDL, change) {
			t.DDL = append(slices.Clip(t.DDL), change)
		}
	}
	if len(other.Sources) == 0 {
		return
	}
	sources := maps.Clone(other.Sources)
	for name, changes := range t.Sources {
		sources[name] = changes.Plus(sources[name])
	}
	t.Sources = sources
}
