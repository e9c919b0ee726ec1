package exec

import (
	"fmt"
	"maps"
	"slices"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/runtime/cursor"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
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
	set, err := p.startingSet()
	if err != nil || set == nil {
		return
	}
	var worst cursor.Gap
	var advice *model.Lookback
	var late []string
	where := "near the edge of"
	for _, group := range slices.Sorted(maps.Keys(oldest)) {
		needed, ok := set.Behind(group, oldest[group])
		if !ok {
			continue
		}
		inUse := t.lookbackOf(group)
		if inUse.Size > 0 && needed.Size >= nearEdge*inUse.Size {
			late = append(late, group)
		}
		if inUse.Size > 0 && needed.Size > inUse.Size {
			where = "beyond"
		}
		if advice == nil || needed.Size > worst.Size {
			worst, advice = needed, &model.Lookback{Needed: needed.String(), Source: p.Masker.MaskMessage(group)}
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
		t.Logger().Warn(fmt.Sprintf("rows%s arrived up to %s behind the cursor, %s the lookback of %s\n"+
			"a row later than the lookback is never read: lengthen it, and look for missed rows with `starflow reconcile`", whose, advice.Needed, where, advice.InUse))
	}
}

// rememberLateness records this run's gap, and returns the greatest of the recent ones.
func (r *Run) rememberLateness(gap cursor.Gap) cursor.Gap {
	var recent []cursor.Gap
	file := r.stateFile("lateness")
	err := file.Load(&recent)
	recent = slices.DeleteFunc(recent, func(old cursor.Gap) bool { return old.IsTime != gap.IsTime })
	recent = append(recent[max(0, len(recent)-recentRuns+1):], gap)
	if err == nil {
		err = file.Save(recent)
	}
	if err != nil {
		r.Warn(err)
	}
	for _, old := range recent {
		gap.Size = max(gap.Size, old.Size)
	}
	return gap
}

// lookbackOf is how far behind a group's cursor its query started, whether
// incremental.lookback or a script stepped it back. It is zero if that cannot be told.
func (t *task) lookbackOf(group string) (furthest cursor.Gap) {
	furthest = t.pass.scale.Reach()
	for _, reader := range t.leaves() {
		for source, own := range reader.tracks {
			mine := source == group || reader.tracks[group] == nil
			if mine && own.rules != nil && own.rules.Reach.Size > furthest.Size {
				furthest = own.rules.Reach
			}
		}
	}
	return furthest
}

// startingSet has the target's positions before this run, by the values of the group column. It is nil where none is read.
func (p *pass) startingSet() (*cursor.Set, error) {
	f := p.leader
	if f == nil {
		return nil, nil
	}
	all := ledger.Progress{Groups: map[string]ledger.Position{}}
	for key, s := range f.starts {
		for name, position := range s.Progress.Groups {
			if f.Scale.By == "" && f.sourceColumn != "" {
				name = key.source
			}
			if known, ok := all.Groups[name]; !ok || f.Scale.Compare(f.Scale.Point(position.At.Any), f.Scale.Point(known.At.Any)) < 0 {
				all.Groups[name] = position
			}
		}
	}
	return p.setOf(all)
}
