package flows

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/runtime/cursor"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
)

const (
	// nearEdge is the share of the lookback beyond which a late row earns a warning.
	nearEdge = 0.8
	// recentRuns is how many runs Lookback.Recent covers.
	recentRuns = 100
)

// Arrived turns the oldest new or changed row of each group into lookback advice.
func (t *task) Arrived(oldest map[string]any) {
	p := t.pass
	var worst cursor.Gap
	var advice *Lookback
	var late []string
	for _, group := range slices.Sorted(maps.Keys(oldest)) {
		needed, ok := p.set.Behind(group, oldest[group])
		if !ok {
			continue
		}
		inUse := t.lookbackOf(group)
		if inUse.Size > 0 && needed.Size >= nearEdge*inUse.Size {
			late = append(late, group)
		}
		if advice == nil || needed.Size > worst.Size {
			worst, advice = needed, &Lookback{Needed: needed.String(), Source: p.masker.MaskMessage(group)}
			if inUse.Size > 0 {
				advice.InUse = inUse.String()
			}
		}
	}
	if advice == nil || p.step != nil { // a window reads old rows on purpose
		return
	}
	advice.Recent = p.rememberLateness(worst).String()
	p.tally.result.Lookback = advice
	if len(late) > 0 {
		whose := ""
		if late[0] != "" {
			whose = " of " + units.Names(late)
		}
		t.Logger().Warn(fmt.Sprintf("rows%s arrived up to %s behind the cursor, near the edge of the lookback of %s\n"+
			"a row later than the lookback is never read: lengthen it, and look for missed rows with `starflow reconcile`", whose, advice.Needed, advice.InUse))
	}
}

// lookbackOf is how far behind a group's cursor its query started, whether
// incremental.lookback or a script stepped it back. It is zero if that cannot be told.
func (t *task) lookbackOf(group string) (furthest cursor.Gap) {
	p, table := t.pass, t.pass.vars
	if own := p.scopes[group].table; own != nil && strings.EqualFold(p.groupColumn(), p.sourceColumn) {
		table = own
	}
	for _, source := range t.upstream() {
		for _, mention := range source.draft.uses {
			entry, _ := table.Get(mention.Name)
			if gap, ok := p.set.Behind(group, entry.Value); ok && entry.Lineage&vars.FromCursor != 0 && gap.Size > furthest.Size {
				furthest = gap
			}
		}
	}
	return furthest
}

// rememberLateness records this run's gap, and returns the greatest of the recent ones.
func (r *run) rememberLateness(gap cursor.Gap) cursor.Gap {
	var recent []cursor.Gap
	file := r.stateFile("lateness")
	err := file.Load(&recent)
	recent = slices.DeleteFunc(recent, func(old cursor.Gap) bool { return old.IsTime != gap.IsTime })
	recent = append(recent[max(0, len(recent)-recentRuns+1):], gap)
	if err == nil {
		err = file.Save(recent)
	}
	if err != nil {
		r.warn(err)
	}
	for _, old := range recent {
		gap.Size = max(gap.Size, old.Size)
	}
	return gap
}
