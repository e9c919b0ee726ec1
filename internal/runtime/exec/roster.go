package exec

import (
	"context"
	"maps"
	"slices"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/nodes"
)

// noteRoster tells which of a sink's sources have come or gone, and returns the change that remembers those of today.
func (t *task) noteRoster(ctx context.Context) []nodes.LedgerChange {
	p := t.pass
	fleets := lists.Filter(append(t.leaves(), t), func(leaf *task) bool { return leaf.draft.Traits().Reads.Many })
	if len(fleets) == 0 || t.isPart {
		return nil
	}
	subject := ledger.Digest(p.Run.place, t.node.ID, t.reading(nil).Params)
	entry, err := readEntry[ledger.Roster](ctx, p.Local.Entries, ledger.KindRoster, subject)
	if err != nil {
		p.Warn(err)
	}
	before := entry.Value
	overwrites := t.draft.Traits().Writes.Overwrites
	now, complete := ledger.Roster{}, true
	for _, fleet := range fleets {
		complete = complete && !fleet.incomplete()
		for _, database := range fleet.databases {
			state, read := fleet.sources[database.Name]
			kept := before[database.Name] && (!overwrites || !read || state.Err != nil)
			now[database.Name] = now[database.Name] || kept || state.Rows > 0
		}
	}
	if maps.Equal(before, now) {
		return nil
	}
	if before != nil {
		t.showChanges(before, now, overwrites && complete)
	}
	return []nodes.LedgerChange{entry.Put(now)}
}

// showChanges takes dropsLeavers to mean that the rows of a source which has left are gone.
func (t *task) showChanges(before, now ledger.Roster, dropsLeavers bool) {
	var changes model.SourceChanges
	mask := t.pass.Masker.MaskMessage
	for _, name := range slices.Sorted(maps.Keys(now)) {
		if _, known := before[name]; !known {
			changes.New = append(changes.New, mask(name))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(before)) {
		hasRows, listed := now[name]
		if !listed {
			changes.Left = append(changes.Left, mask(name))
		}
		if before[name] && !hasRows && (listed || dropsLeavers) {
			changes.Emptied = append(changes.Emptied, mask(name))
		}
	}
	if len(changes.New)+len(changes.Left)+len(changes.Emptied) > 0 {
		t.pass.tally.node(t.node.ID, func(node *model.NodeResult) { node.Changes = &changes })
	}
}
