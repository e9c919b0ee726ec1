package exec

import (
	"cmp"
	"context"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/resume"
	"github.com/starflow-etl/starflow/nodes"
)

// outcomes are the positions after this run, for the sources that were read to their end.
func (f *follower) outcomes() (all []resume.Outcome) {
	a := cmp.Or(f.arrivals, &arrivals{source: -1})
	for _, each := range f.positions() {
		s := f.starts[each.key]
		if s == nil || each.key != (startKey{}) && !each.reader.readWhole(each.source) {
			continue
		}
		outcome := resume.Outcome{Start: s.Start, Progress: s.Progress}
		if after, taken := a.after[each.key]; taken {
			outcome.Progress = after
		} else if each.track != nil && each.track.after != nil {
			outcome.Progress = *each.track.after
		}
		name := ""
		if a.source >= 0 {
			name = each.source
		}
		outcome.Filled, outcome.Greatest = a.filled[name], a.greatest[name]
		all = append(all, outcome)
		if s.leads || outcome.Progress.Blind && f != f.sink.pass.leader {
			all[len(all)-1].Lead = f.lead(each.key.source)
		}
	}
	return all
}

// lead is where the incremental target stands after this run, or NULL if it has yet to be read.
func (f *follower) lead(source string) ledger.Value {
	leader := f.sink.pass.leader
	if leader == nil || leader.arrivals == nil || !leader.arrivals.ended {
		return ledger.Value{}
	}
	if f.leads == nil {
		f.leads = leader.outcomes()
	}
	return ledger.Value{Any: leader.earliest(source, func(yield func(string, ledger.Progress) bool) {
		for _, outcome := range f.leads {
			yield(outcome.Start.Reading.Source, outcome.Progress)
		}
	}).Value}
}

func (f *follower) draft(changes *changes) {
	f.leads = nil
	if f.unrecorded || f.arrivals == nil || !f.arrivals.ended {
		return
	}
	f.sink.record(f.book, f.Changes(f.sink.pass.info.ID, f.outcomes(), f.listedSources()))
	changes.local = append(changes.local, f.overrides...)
}

// pin notes where the sinks that trail the target stand, before that moves on without them.
func (p *pass) pin(ctx context.Context) error {
	var pins []nodes.LedgerChange
	for _, f := range p.followers {
		if f.pinned || !f.trails || f.sink.committed {
			continue
		}
		f.pinned = true
		for _, s := range f.starts {
			if !s.Known {
				lead := s.Lead
				if s.leads {
					lead.Any = s.limit.Value
				}
				pins = append(pins, f.override(s.Start, s.Progress, lead))
			}
		}
	}
	return p.Local.Write(ctx, pins, true)
}

// override is an entry in the project's ledger, which counts until the target's own changes.
func (f *follower) override(s resume.Start, progress ledger.Progress, lead ledger.Value) nodes.LedgerChange {
	entry := s.Entry
	value := ledger.Cursor{
		Reading: s.Reading, Target: f.Target, Run: f.sink.pass.info.ID, Column: f.Column(),
		Progress: progress, Lead: lead, Greatest: entry.Value.Greatest, Filled: s.Filled,
	}
	if !f.book.local {
		entry.Subject, value.Over = f.book.localSubject, entry.Revision
	}
	return entry.Put(value)
}

// unpin forgets the positions of the sinks that are in step with the target, so that another copy of the project may move both.
func (p *pass) unpin(ctx context.Context) {
	if p.leader == nil || !p.leader.sink.committed {
		return
	}
	var leads map[[2]string]string
	var loose []nodes.LedgerChange
	for _, f := range p.followers {
		if !f.trails || !f.book.local || f.sink.status != model.Succeeded && f.sink.status != model.Stopped || f.sink.spared {
			continue
		}
		if leads == nil {
			leads = p.leader.standing()
		}
		standing := f.standing()
		for key, s := range f.starts {
			if key.reader != nil && standing[key.names()] == leads[key.names()] {
				loose = append(loose, s.Entry.Delete())
			}
		}
	}
	if err := p.Local.Write(ctx, loose, false); err != nil {
		p.Warn(err)
	}
}

func (k startKey) names() [2]string { return [2]string{k.reader.ID, k.source} }

// standing has a digest of each position at the end of the pass, by reader and source.
func (f *follower) standing() map[[2]string]string {
	progress := map[string]ledger.Progress{}
	if f.sink.committed || f.moved {
		for _, outcome := range f.outcomes() {
			progress[outcome.Start.Entry.ID] = outcome.Progress
		}
	}
	digests := map[[2]string]string{}
	for key, s := range f.starts {
		now, moved := progress[s.Entry.ID]
		if !moved {
			now = s.Progress
		}
		if key.reader != nil {
			digests[key.names()] = ledger.Digest(now)
		}
	}
	return digests
}

// noteStopped moves on the sinks whose branch stopped for want of rows, which would otherwise read the same ones for ever.
func (g *group) noteStopped(ctx context.Context) error {
	var moved []nodes.LedgerChange
	for _, t := range g.tasks {
		f := t.follower
		if f == nil || t.isTarget() || f.readers == nil || !t.stoppedEmpty() {
			continue
		}
		f.moved = true
		for _, outcome := range f.outcomes() {
			moved = append(moved, f.override(outcome.Start, outcome.Progress, outcome.Lead))
		}
	}
	return g.pass.Local.Write(ctx, moved, false)
}

// stoppedEmpty reports whether the node was stopped by one above it that had been sent no row.
func (t *task) stoppedEmpty() bool {
	if t.status != model.Stopped || len(t.in) != 1 {
		return false
	}
	from := t.in[0].from
	if from.status == model.Succeeded {
		return len(t.node.After) == 0 && t.node.Type.Role == nodes.Rows && !t.in[0].carried.Load()
	}
	return from.stoppedEmpty()
}
