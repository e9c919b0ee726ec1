package exec

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/retry"
	"github.com/starflow-etl/starflow/internal/data/pipe"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// attempt runs tasks as one group. A failure rolls the group back, so when a node
// that has `retry` fails, a read breaks halfway, or a sink refuses a row of a source
// that may fail alone, all of it runs again and nothing is written twice.
func (p *pass) attempt(ctx context.Context, tasks []*task) error {
	mayRepeat := slices.ContainsFunc(tasks, func(t *task) bool { return t.retries() || t.draft.Traits().Retries == nodes.RetrySource })
	var before map[string]*model.NodeResult
	var variables map[string]vars.Entry
	if mayRepeat {
		before, variables = p.tally.snapshot(), p.vars.All()
	}
	var g *group
	run := func() error {
		first := g == nil
		g = &group{pass: p, tasks: tasks}
		for _, t := range tasks {
			if !first {
				t.renew(before[t.node.ID])
				t.unsetVariables(variables)
			}
			t.group = g
		}
		return g.run(ctx, mayRepeat)
	}
	failures := map[*task]int{}
	var culprit *task
	judge := func(err error) (time.Duration, bool) {
		culprit = p.taskNamed(fault.Blamed(err))
		_, final := errors.AsType[retry.Final](err)
		if final || g.committing || !slices.Contains(tasks, culprit) || errors.Is(err, errEnough) {
			return 0, false
		}
		if culprit.rejectSource(err) {
			return 0, true
		}
		failures[culprit]++
		pause, again := culprit.Retry().Pause(failures[culprit])
		_, broke := errors.AsType[retry.Again](err)
		return pause, again && (culprit.retries() || broke && !slices.ContainsFunc(tasks, (*task).sendsRequests))
	}
	err := retry.Do(ctx, func(line string) { culprit.Logger().Info(line) }, run, judge)
	for _, t := range tasks {
		t.publishResult()
	}
	return err
}

// retries reports whether the flow asks for the node's group to be run again.
func (t *task) retries() bool {
	return t.draft.Traits().Retries != nodes.RetryRequest && t.node.Control.Get("retry") != nil && t.Retry().Count > 0
}

// sendsRequests reports whether the node may have done what no rollback undoes.
func (t *task) sendsRequests() bool { return t.draft.Traits().Retries == nodes.RetryRequest }

// rejectSource fails the source of a row that this sink has refused, and reports whether it could.
func (t *task) rejectSource(err error) (rejected bool) {
	refused, ok := errors.AsType[*builtin.SourceError](err)
	if !ok {
		return false
	}
	for _, reader := range t.leaves() {
		state, read := reader.sources[refused.Source]
		if read && state.Err == nil && reader.group == t.group && reader.draft.Traits().Reads.Continues {
			reader.reject(refused.Source, fmt.Errorf("%q cannot take its rows: %w", t.node.ID, refused.Err))
			rejected = true
		}
	}
	return rejected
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
func (t *task) renew(before *model.NodeResult) {
	p := t.pass
	if before != nil {
		kept := CopyResult(before)
		p.tally.node(t.node.ID, func(node *model.NodeResult) {
			node.Rows, node.Sources, node.Details, node.Tables = kept.Rows, kept.Sources, kept.Details, kept.Tables
		})
	}
	for _, l := range t.out {
		l.pipe.Discard()
		l.pipe, l.plan = p.newPipe(), nil
	}
	if t.session != nil {
		t.session.Close()
	}
	if !t.skipped {
		t.decode()
	}
	t.done, t.status, t.fault, t.partial = make(chan struct{}), "", nil, false
	t.inputs, t.filters, t.session, t.output = nil, nil, nil, values.Dict{}
	t.sources = map[string]builtin.SourceState{}
	t.rows.Store(0)
	t.attempts++
}
