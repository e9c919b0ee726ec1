package mirror

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// lister writes the condition that a part of the key has one of some values.
type lister func(part int, texts []string) (string, error)

// maxAlternatives keeps a condition within the depth that every engine allows.
const maxAlternatives = 200

// eachCondition visits conditions that together select just the rows with some keys, at most limit to each.
// Keys that differ only in the part that varies most share one list of its values.
func eachCondition(keys []core.RowKey, parts, limit int, among lister, visit func(string) error) error {
	listed := mostVaried(keys, parts)
	for batch := range slices.Chunk(keys, limit) {
		var alternatives []string
		for _, group := range groupKeys(batch, parts, listed) {
			conditions := make([]string, parts)
			for part := range parts {
				members := group[:1]
				if part == listed {
					members = group
				}
				condition, err := among(part, mapEach(members, func(key core.RowKey) string { return key.Cell(part) }))
				if err != nil {
					return err
				}
				conditions[part] = condition
			}
			alternatives = append(alternatives, and(conditions...))
		}
		for some := range slices.Chunk(alternatives, maxAlternatives) {
			if err := visit(anyOf(some)); err != nil {
				return err
			}
		}
	}
	return nil
}

// mostVaried judges by the first keys.
func mostVaried(keys []core.RowKey, parts int) (varied int) {
	most := 0
	for part := range parts {
		distinct := map[string]bool{}
		for _, key := range keys[:min(len(keys), core.ShortList)] {
			distinct[key.Cell(part)] = true
		}
		if len(distinct) > most {
			varied, most = part, len(distinct)
		}
	}
	return varied
}

// groupKeys puts together those that are alike but for one part.
func groupKeys(keys []core.RowKey, parts, but int) (groups [][]core.RowKey) {
	if parts == 1 {
		return [][]core.RowKey{keys}
	}
	places := map[string]int{}
	for _, key := range keys {
		var rest []byte
		for part := range parts {
			if part != but {
				rest = core.AppendCell(rest, []byte(key.Cell(part)))
			}
		}
		at, known := places[string(rest)]
		if !known {
			at = len(groups)
			places[string(rest)], groups = at, append(groups, nil)
		}
		groups[at] = append(groups[at], key)
	}
	return groups
}
