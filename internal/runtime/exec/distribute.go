package exec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/nodes"
)

// distribution stands, in its group, for the transactions of a sink that writes to many.
// They begin when the group commits, so that a failure elsewhere in it still prevents them.
type distribution struct {
	builtin.Distribution
	sink *task
	// running is the group's context: this work may be long, so an interrupt must reach it.
	running context.Context

	mu sync.Mutex
	// served counts the targets that have the job's work, and failure is that of the first which failed.
	served  int
	failure error
}

// distributes reports whether the node is a sink each of whose targets commits alone.
func (t *task) distributes() bool { return t.draft.Traits().Writes.Many }

func (t *task) Distribute(ctx context.Context, work builtin.Distribution) error {
	_, err := t.Join(t, func() (nodes.Transaction, error) {
		return &distribution{Distribution: work, sink: t, running: ctx}, nil
	})
	return err
}

func (*distribution) Prepare(context.Context) error { return nil }

func (d *distribution) Abort() {
	if d.Release != nil {
		d.Release()
	}
}

func (d *distribution) Commit(ctx context.Context) error {
	t := d.sink
	parts, err := d.due(ctx)
	if err != nil {
		return err
	}
	var writing errgroup.Group
	writing.SetLimit(t.width(d.Parallel, t.databases))
	for _, each := range parts {
		writing.Go(func() error {
			if !d.stopped() {
				d.note(each, diag.Guard(func() error { return d.write(each) }))
			}
			return nil
		})
	}
	_ = writing.Wait() // each failure has been noted
	failed := len(t.failedSources())
	switch {
	case d.running.Err() != nil && len(t.sources)-failed < len(parts):
		return context.Cause(d.running)
	case failed > 0 && !d.Continues:
		return fmt.Errorf("%w\n%s had committed, and `starflow retry` reaches only the others; to go on past a failure, set on_target_error: continue",
			d.failure, units.Count(d.served, "target"))
	case failed > 0 && d.served == 0:
		return fmt.Errorf("every target failed; the first was %w", d.failure)
	}
	t.draftEntries() // its receipt now says which targets are lacking
	return t.noteCommitted(ctx)
}

// due lists the targets to write. It leaves out, with no connection, those that the project's ledger shows to be done.
func (d *distribution) due(ctx context.Context) (parts []*part, err error) {
	t := d.sink
	for _, database := range t.databases {
		if !t.Selected(database.Name) {
			continue
		}
		next := d.newPart(database)
		if err := next.recall(ctx); err != nil {
			return nil, err
		}
		switch {
		case next.doneBefore():
			d.served++
			t.leaveOut(database.Name)
		case slices.Contains(t.pass.postponed, database.Name):
			t.leaveOut(database.Name)
			t.postponed = append(t.postponed, database.Name)
		default:
			parts = append(parts, next)
		}
	}
	return parts, nil
}

func (d *distribution) stopped() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.running.Err() != nil || d.failure != nil && !d.Continues
}

func (d *distribution) write(p *part) error {
	t, ctx := d.sink, d.running
	t.SourceProgress(p.name, builtin.SourceState{})
	if earlier := t.failedEarlierOn(p.name); earlier != nil {
		return fmt.Errorf("%q failed on it, and must come first", earlier.node.ID)
	}
	if limit := t.Timeout(); limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, limit, fmt.Errorf("timed out after %s\nset a longer `timeout` on the node if that is too short", units.Duration(limit)))
		defer cancel()
	}
	err := p.write(ctx)
	if err != nil && !p.group.committing {
		return cmp.Or(context.Cause(ctx), err)
	}
	return err
}

// failedEarlierOn finds a sink that was to write to a target before this one, and did not.
// Without it a retry would do that sink's work, such as a DELETE, after this one's.
func (t *task) failedEarlierOn(target string) *task {
	needed := flowfile.Needed(t.node)
	for _, other := range t.pass.all {
		precedes := needed[other.node] || other.group == t.group && other.node.Order < t.node.Order
		if other != t && precedes && other.distributes() && slices.Contains(other.failedSources(), target) {
			return other
		}
	}
	return nil
}

// note records how a target ended.
func (d *distribution) note(p *part, err error) {
	t := d.sink
	if own, ok := errors.AsType[*diag.NodeError](err); ok && own.Node == t.node.ID {
		err = own.Err
	}
	t.SourceProgress(p.name, builtin.SourceState{Rows: p.rows.Load(), Done: true, Err: err})
	d.mu.Lock()
	defer d.mu.Unlock()
	if err != nil {
		d.failure = cmp.Or(d.failure, fmt.Errorf("target %q: %w", p.name, err))
		if d.Continues && d.running.Err() == nil {
			t.Logger().Warn(fmt.Sprintf("target %q failed, and is left out: %v", p.name, err))
		}
		return
	}
	d.served++
	if len(t.in) == 0 {
		t.Count(p.rows.Load())
	}
	for name, value := range p.output.All() {
		before, _ := t.output.Get(name)
		sum, _ := before.(int64)
		count, _ := value.(int64)
		t.Yield(builtin.Object(name, sum+count))
	}
}
