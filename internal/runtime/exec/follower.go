package exec

import (
	"cmp"
	"context"
	"time"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/runtime/cursor"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/plan"
	"github.com/starflow-etl/starflow/internal/runtime/resume"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
)

// follower is a sink that is fed from the cursor on, with its positions.
type follower struct {
	*resume.Cursors
	sink *task
	book *book
	// readers are the nodes whose positions it keeps. With none, it has one for its own rows, or for each source's.
	readers      []*flowfile.Node
	readings     map[*flowfile.Node]ledger.Reading
	sourceColumn string
	// fed means that the cursor chooses its rows, and drops that those which it has been given are left out.
	fed, drops bool
	// unrecorded means that its rows do not last, so that its target's greatest value is its only position.
	unrecorded bool
	// trails means that, with no entry, it stands where the incremental target does.
	trails bool
	// overrides are the project's entries that stand in for the target's own.
	overrides []nodes.LedgerChange
	// pinned means that its starts are in the project's ledger, and moved that it went on with no commit.
	pinned, moved bool
	// leads are the incremental target's outcomes.
	leads []resume.Outcome

	starts   map[startKey]*start
	arrivals *arrivals
}

func (t *task) isTarget() bool { return t.node == t.pass.plan.Target() }

func (t *task) usesCursor() bool {
	return t.node.Type.Role == nodes.Rows && !t.skipped && t.pass.lineageIn(t.draft)&vars.FromCursor != 0
}

// clock is the latest time that may become a position. A late run has an old clock, yet the rows since then are no mistake.
func (r *Run) clock() time.Time {
	late := r.options.Trigger == model.FromRetry || r.options.Trigger == model.FromSchedule
	if now := time.Now(); late && now.After(r.Now) {
		return now.In(r.Settings.Zone)
	}
	return r.Now
}

// newFollower reads what the ledger and the target say of a sink.
func (p *pass) newFollower(ctx context.Context, t *task) (*follower, error) {
	effect := t.draft.Traits().Writes
	f := &follower{sink: t, starts: map[startKey]*start{}}
	f.sourceColumn, _ = p.plan.SourceColumn(t.node) // the target's error has been reported, and the others need none
	f.Cursors = &resume.Cursors{Scale: p.scale, Consumed: effect.Consumed, Since: p.since, FullRefresh: p.options.FullRefresh}
	cleared := p.plan.Cleared(p.outlook(), t.draft)
	lasts := !cleared && !p.outlook().PerRun(t.draft) && effect.Removes == ""
	f.Appends, f.unrecorded = t.draft.Appends() && lasts, t.isTarget() && (cleared || p.outlook().PerRun(t.draft))
	var err error
	if t.isTarget() || lasts {
		f.book, err = t.openBook(ctx, ledger.KindCursor, func(b *book, target nodes.Target) error { return f.read(ctx, b, target) })
	} else {
		f.book, err = t.labelBook(ctx, ledger.KindCursor)
	}
	if err == nil && f.Subject == "" {
		err = f.decode(f.book)
	}
	f.Consumed = f.Consumed || f.book != nil && f.book.local && !t.isTarget() // as files are
	f.trails = !t.isTarget() && !p.plan.Nested && (f.book != nil && f.book.local || f.Greatest == nil && !f.Empty && len(f.Entries) == 0)
	return f, err
}

func (f *follower) decode(b *book) (err error) {
	f.Subject, f.Target, f.Empty = b.subject, b.name, b.info.Empty
	f.Baseline = ledger.Entry[ledger.Baseline]{Subject: b.subject, ID: ledger.Digest(ledger.KindBaseline, f.Column()), Kind: ledger.KindBaseline}
	if f.unrecorded {
		return nil
	}
	f.Entries, err = ledger.Decode[ledger.Cursor](b.entries, ledger.KindCursor)
	baselines, damaged := ledger.Decode[ledger.Baseline](b.entries, ledger.KindBaseline)
	for _, baseline := range baselines {
		if baseline.ID == f.Baseline.ID {
			f.Baseline = baseline
		}
	}
	return cmp.Or(err, damaged)
}

// findReaders is called again once the configurators have run, and shown what derives from the cursor.
func (f *follower) findReaders(o plan.Outlook) {
	t, p := f.sink, f.sink.pass
	f.readers = o.Readers(t.node, p.draftOf)
	f.readings, f.Readings, f.fed = map[*flowfile.Node]ledger.Reading{}, nil, false
	for node := range flowfile.Upstream(t.node) {
		f.fed = f.fed || node != t.node && o.LineageIn(p.draftOf(node))&vars.FromCursor != 0
	}
	readers := f.readers
	if readers == nil {
		readers = []*flowfile.Node{nil}
	}
	for _, reader := range readers {
		f.readings[reader] = t.reading(reader)
		f.Readings = append(f.Readings, f.readings[reader])
	}
	clear(f.starts)
}

func (f *follower) keepsInTarget() bool { return !f.book.local && !f.unrecorded }

// sharesCursor reports whether several sources may have one position.
func (f *follower) sharesCursor() bool {
	return f.readers == nil || f.unrecorded || f.sink.denied != nil
}

// findFollowers takes the sinks with the incremental target first.
func (p *pass) findFollowers(ctx context.Context, sinks []*task) error {
	if p.scale == nil || p.leader == nil && !p.plan.Nested {
		return nil
	}
	o := plan.Outlook{Expected: p.vars}
	for _, t := range sinks {
		switch {
		case t.isTarget():
			t.follower, t.hasLedger, t.denied = p.leader, t.hasLedger || p.leader.sink.hasLedger, p.leader.sink.denied
			t.follower.sink = t
		case t.feeding()&vars.FromCursor == 0, p.plan.Nested && !t.tracked(), t.spared && t.keepsLedger():
			continue
		default:
			var err error
			t.follower, err = p.newFollower(ctx, t)
			if err != nil {
				return t.node.Fault(err)
			}
		}
		t.follower.findReaders(o)
		p.followers = append(p.followers, t.follower)
		p.remembers = p.remembers || t.follower.Appends && t.follower.fed
	}
	if p.leader != nil && p.leader.sink.follower == nil {
		p.leader.findReaders(o)
	}
	rewinds := p.options.FullRefresh || p.since.Class != cursor.None
	for _, f := range p.followers {
		mayDrop := !f.unrecorded && !rewinds && f.sink.rowByRow() && !p.plan.Cleared(o, f.sink.draft)
		f.drops = f.fed && (f.Appends || p.remembers && mayDrop)
	}
	return nil
}
