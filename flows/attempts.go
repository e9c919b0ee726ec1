package flows

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/pipe"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/values"
)

// attempt runs tasks as one group. When a node that has `retry` fails, the group
// has been rolled back, so all of it runs again and nothing is written twice.
func (p *pass) attempt(ctx context.Context, tasks []*task) error {
	retries := slices.ContainsFunc(tasks, (*task).retries)
	var before map[string]*NodeResult
	var variables map[string]vars.Entry
	if retries {
		before, variables = p.tally.snapshot(), p.vars.All()
	}
	for _, t := range tasks {
		t.prior = p.prior.forNode(t.node)
	}
	for failures := map[*task]int{}; ; {
		g := &group{pass: p, tasks: tasks}
		for _, t := range tasks {
			t.group = g
		}
		if retries {
			if err := g.keepInputs(ctx); err != nil {
				return err
			}
		}
		err := g.run(ctx)
		t := g.toRetry(ctx, err)
		if t == nil || failures[t] == t.Retry().Count {
			for _, t := range tasks {
				t.publishResult()
			}
			return err
		}
		pause := min(t.Retry().Delay<<min(failures[t], 10), max(time.Minute, t.Retry().Delay))
		failures[t]++
		t.Logger().Info(fmt.Sprintf("trying again in %s: %v", units.Duration(pause), err))
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
		for _, t := range tasks {
			t.renew(before[t.node.ID])
			t.unsetVariables(variables)
		}
	}
}

// retries reports whether the flow asks for the node to be run again.
func (t *task) retries() bool {
	_, own := t.draft.impl.(builtin.Retrier)
	_, reads := t.draft.impl.(builtin.Source)
	_, isPatient := t.draft.impl.(builtin.Patient)
	return !isPatient && t.node.Control.Get("retry") != nil && t.Retry().Count > 0 && (!own || reads)
}

// toRetry is the node whose failure is worth another attempt, or nil.
func (g *group) toRetry(ctx context.Context, err error) *task {
	_, exhausted := errors.AsType[builtin.Exhausted](err)
	if err == nil || exhausted || g.committing || ctx.Err() != nil || errors.Is(err, errEnough) {
		return nil
	}
	for _, t := range g.tasks {
		if t.node.ID == blamed(err) && t.retries() {
			return t
		}
	}
	return nil
}

// keepInputs sets aside a copy of the rows that come from earlier groups, which cannot be read again.
func (g *group) keepInputs(ctx context.Context) error {
	for _, t := range g.tasks {
		for _, l := range t.in {
			if l.from.group == g {
				continue
			}
			source := l.pipe
			if l.kept != nil {
				source = l.kept
			}
			l.pipe, l.kept = g.pass.newPipe(), g.pass.newPipe()
			if err := tee(ctx, source, l.pipe, l.kept); err != nil {
				return err
			}
		}
	}
	return nil
}

// tee copies a pipe that has ended, and how it ended, into others.
func tee(ctx context.Context, from *pipe.Pipe, to ...*pipe.Pipe) error {
	rows, err := from.Reader(ctx)
	if err == nil {
		defer rows.Release()
		for _, p := range to {
			p.Open(rows.Schema())
		}
		for rows.Next() {
			for _, p := range to {
				if err := p.Send(ctx, rows.Record()); err != nil {
					return err
				}
			}
		}
		err = rows.Err()
	}
	for _, p := range to {
		p.End(err)
	}
	return nil
}

// renew makes a task as it was before its group ran. A container keeps what it has committed.
func (t *task) renew(before *NodeResult) {
	p := t.pass
	if t.isContainer() {
		t.prior = &prior{nodes: p.tally.snapshot()}
	}
	p.tally.node(t.node.ID, func(node *NodeResult) {
		node.Rows, node.Sources, node.Details = before.Rows, before.copy().Sources, before.copy().Details
	})
	for _, l := range t.out {
		l.pipe.Discard()
		l.pipe, l.plan = p.newPipe(), nil
	}
	if t.session != nil {
		t.session.Close()
	}
	if !t.skipped {
		t.draft.impl = p.flow.draft(t.node, p.vars.Lookup).impl
	}
	t.done, t.status, t.fault, t.partial, t.inputs, t.session = make(chan struct{}), "", nil, false, nil, nil
	t.sources, t.output = map[string]builtin.SourceState{}, values.Dict{}
	t.rows.Store(0)
	t.attempts++
}
