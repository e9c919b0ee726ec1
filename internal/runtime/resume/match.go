package resume

import (
	"maps"
	"slices"

	"github.com/starflow-etl/starflow/internal/runtime/ledger"
)

// match finds the entry that belongs to a reading: one that reads the same rows,
// whatever its labels, or else one with its labels, whose query has been edited.
// The siblings are the sink's readings, which keep their own entries. It returns -1 for none.
func match(known []ledger.Reading, reading ledger.Reading, siblings []ledger.Reading) int {
	best, bestRank := -1, 0
	for i, other := range known {
		if other.Source != reading.Source || !maps.Equal(other.Params, reading.Params) {
			continue
		}
		own := rank(other, reading)
		taken := slices.ContainsFunc(siblings, func(sibling ledger.Reading) bool { return rank(other, sibling) > own })
		if own > bestRank && !taken {
			best, bestRank = i, own
		}
	}
	return best
}

func rank(entry, reading ledger.Reading) int {
	sameShape, sameNode := entry.Shape == reading.Shape, entry.Node == reading.Node
	switch {
	case sameShape && sameNode:
		return 3
	case sameShape:
		return 2
	case sameNode && entry.Flow == reading.Flow:
		return 1
	}
	return 0
}

// newID is the same for two copies of a project, so that only one of them can add the entry.
func newID(reading ledger.Reading, column string) string {
	return ledger.Digest(reading.Shape, reading.Node, reading.Params, reading.Source, column)
}

// differs reports whether an entry needs new labels.
func differs(a, b ledger.Reading) bool {
	return a.Flow != b.Flow || a.Node != b.Node || a.Shape != b.Shape
}
