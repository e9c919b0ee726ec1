package exec

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/runtime/cursor"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
)

// track is one reading of one source.
type track struct {
	sourceScope
	// follower is the first of the sinks that it serves, or nil, and start is that one's.
	follower *follower
	start    *start
	from     db.Bound
	// rules is nil where the position is not taken from these rows.
	rules *ledger.Rules

	tracker *ledger.Tracker
	// after is set once the source has been read to its end. unplaced means that its rows have no cursor.
	after    *ledger.Progress
	unplaced atomic.Bool
}

// served is the follower whose positions the node starts from, or nil.
func (t *task) served() *follower {
	for _, n := range t.needs {
		if f := n.sink.follower; f != nil && (t.usesCursor() || slices.Contains(f.readers, t.node)) {
			return f
		}
	}
	if leader := t.pass.leader; leader != nil && t.usesCursor() && flowfile.Upstream(leader.sink.node)[t.node] {
		return leader
	}
	return nil
}

// placeCursors gives each of the node's sources its variables, and the rules by which it is followed.
func (t *task) placeCursors(ctx context.Context) error {
	f := t.served()
	if f == nil {
		return nil
	}
	tracks := map[string]*track{}
	var earliest *track
	for _, source := range t.sourceNames() {
		if !t.Selected(source) {
			continue
		}
		next, err := t.newTrack(ctx, f, source)
		if err != nil {
			return err
		}
		if ctx.Err() != nil || next.err != nil && !t.draft.Traits().Reads.Continues {
			return cmp.Or(next.err, context.Cause(ctx))
		}
		tracks[source] = next
		if next.err == nil && (earliest == nil || f.Scale.Compare(f.least(next.start), f.least(earliest.start)) < 0) {
			earliest = next
		}
	}
	if len(t.in) == 0 {
		t.tracks = tracks
	}
	if earliest != nil && earliest.table != t.vars {
		t.vars = earliest.table
		t.decode()
	}
	return fault.Invalid(t.draft.Faults).OrNil()
}

func (t *task) newTrack(ctx context.Context, f *follower, source string) (*track, error) {
	p := t.pass
	s, err := f.startOf(t, source)
	if err != nil {
		return nil, err
	}
	next := &track{sourceScope: sourceScope{table: p.vars}, follower: f, start: s}
	if t.usesCursor() && !p.plan.Nested {
		b, err := p.boundOf(s)
		if err != nil {
			return nil, f.sink.node.Fault(err)
		}
		next.sourceScope = p.scopeAt(ctx, b, source)
		next.from = f.tableBound(s, b)
	}
	if next.err != nil || !slices.Contains(f.readers, t.node) || f.sink.follower != f || f.unrecorded {
		return next, nil //nolint:nilerr // that error fails this source alone
	}
	rules := f.rules(s, cmp.Or(p.scale.SourceCursor, p.scale.Column))
	rules.Key = t.maskKey()
	rules.Fallback, rules.Table = true, t.node == p.plan.TableSource
	rules.Updates = slices.ContainsFunc(t.needs, func(n *need) bool { return len(n.sink.draft.Traits().Writes.Keys) > 0 })
	if rules.Table {
		rules.From = p.scale.Point(next.from.Value)
	} else {
		f.measure(&rules, s, t, next.table)
	}
	next.rules = &rules
	return next, nil
}

func (f *follower) rules(s *start, column string) ledger.Rules {
	p := f.sink.pass
	return ledger.Rules{
		Scale: f.Scale, Column: column, Clock: p.clock(), Memory: p.info.Memory, Reach: f.Scale.Reach(),
		Remember: p.remembers, Drop: f.drops, Rivals: s.Rivals,
	}
}

// measure finds how far back a node's own query or fields ask, by the variables that derive from the cursor.
func (f *follower) measure(rules *ledger.Rules, s *start, t *task, table *vars.Table) {
	at := s.Progress.Least(f.Scale)
	if at.Class == cursor.None {
		at = f.Scale.Start()
	}
	for _, mention := range t.draft.Uses {
		entry, _ := table.Get(mention.Name)
		if point := f.Scale.Point(entry.Value); entry.Lineage&vars.FromCursor != 0 && point.Class == at.Class && point.Class != cursor.Text {
			rules.From = f.Scale.Lesser(rules.From, point)
		}
	}
	if gap := f.Scale.Between(at, rules.From); gap.Size > rules.Reach.Size && s.limit.Class == cursor.None {
		rules.Reach = gap
	}
}

// tableBound is where Starflow's own query starts: at the overlap, unless a lookback or an option says otherwise.
func (f *follower) tableBound(s *start, b bound) db.Bound {
	from, options := f.Scale.Point(b.point), f.sink.pass.options
	if f.unrecorded || f.sink.denied != nil {
		return db.Bound{Value: b.point, Exclusive: f.sink.draft.Appends() && s.Known}
	}
	if f.Scale.Lookback != "" || options.LastDataPoint != nil || from.Class == cursor.None || from.Class == cursor.Text {
		return db.Bound{Value: b.point}
	}
	for _, position := range s.Progress.Groups {
		from = f.Scale.Lesser(from, f.Scale.Greater(f.Scale.Point(position.Floor.Any), f.Scale.Start()))
	}
	return db.Bound{Value: from.Value}
}

func (t *task) ScopeOf(source string) (nodes.Scope, error) {
	if err := t.rejected[source]; err != nil {
		return nil, err
	}
	if own := t.tracks[source]; own != nil {
		return scope{t, own.table}, own.err
	}
	return t, nil
}

func (t *task) From(source string) (db.Bound, error) {
	if own := t.tracks[source]; own != nil {
		return own.from, own.err
	}
	point, _ := t.vars.Get(vars.LastDataPoint)
	return db.Bound{Value: point.Value}, nil
}
