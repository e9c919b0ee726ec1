package exec

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/pipe"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/plan"
	"github.com/starflow-etl/starflow/nodes"
)

// errHanded ends a link that carries a plan in place of rows.
var errHanded = errors.New("the node handed its plan over")

// link is one edge at run time.
type link struct {
	edge     flowfile.Edge
	from, to *task
	// kept, if set, is a copy of the rows, for another attempt.
	pipe, kept *pipe.Pipe
	plan       any
	// carried means that a row has been sent.
	carried atomic.Bool
}

func (p *pass) link(from *task, edge flowfile.Edge, to *task) {
	l := &link{edge: edge, from: from, to: to, pipe: p.newPipe()}
	from.out, to.in = append(from.out, l), append(to.in, l)
}

func (p *pass) newPipe() *pipe.Pipe { return pipe.New(p.info.Memory, p.info.TempDir) }

// reads reports whether the link takes its rows from an output.
func (l *link) reads(output string) bool {
	names, isDefault := l.from.draft.Outputs()
	return l.edge.Output == output || l.edge.Output == "" && isDefault && output == names[0]
}

func (t *task) IsRead(output string) bool {
	return slices.ContainsFunc(t.out, func(l *link) bool { return l.reads(output) })
}

// output sends to every link that reads one output.
type output struct {
	task   *task
	schema *arrow.Schema
	links  []*link
}

func (t *task) Output(name string, schema *arrow.Schema) nodes.Output {
	out := &output{task: t, schema: schema}
	for _, l := range t.out {
		if l.reads(name) {
			l.pipe.Open(schema)
			out.links = append(out.links, l)
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.opened = out
	return out
}

func sameTypes(a, b *arrow.Schema) bool {
	return a == b || slices.EqualFunc(a.Fields(), b.Fields(), func(x, y arrow.Field) bool { return arrow.TypeEqual(x.Type, y.Type) })
}

// inputFault is the error, if any, that a node which ended well failed to notice.
func (t *task) inputFault() error {
	for _, input := range t.inputs {
		if input.RecordReader != nil && input.Err() != nil {
			return input.Err()
		}
	}
	return nil
}

func (t *task) inputSchema() *arrow.Schema {
	if len(t.inputs) == 0 || t.inputs[0].RecordReader == nil {
		return nil
	}
	return t.inputs[0].Schema()
}

// passOn is the work of a skipped node: its first input goes to its first
// output, and any other output is empty.
func (t *task) passOn(ctx context.Context) error {
	if t.absent() || t.node.Type.Role != nodes.Rows {
		return plan.ErrSkipped
	}
	for _, l := range t.in[1:] {
		l.pipe.Discard()
	}
	rows, err := t.in[0].pipe.Reader(ctx)
	if err != nil {
		return err
	}
	defer rows.Release()
	for _, l := range t.out {
		l.pipe.Open(rows.Schema())
	}
	names, _ := t.draft.Outputs()
	return nodes.Forward(ctx, t, names[0], rows)
}

// awaited reports whether some node comes after this one.
func (t *task) awaited() bool {
	for node := range t.pass.tasks {
		if slices.ContainsFunc(node.After, func(edge flowfile.Edge) bool { return edge.From == t.node }) {
			return true
		}
	}
	return false
}

func (t *task) Handed(input int) any {
	present := slices.DeleteFunc(slices.Clone(t.in), func(l *link) bool { return l.from.absent() })
	return present[input].plan
}

func (o *output) Send(ctx context.Context, record arrow.Record) error {
	if record.NumRows() == 0 || o.task.muted {
		return context.Cause(ctx)
	}
	if !sameTypes(record.Schema(), o.schema) {
		return fmt.Errorf("a record's columns differ from those with which the output was opened\n%s\nand %s", record.Schema(), o.schema)
	}
	if o.task.followsOutput() {
		return o.task.followOutput(record, func(record arrow.Record) error { return o.deliver(ctx, record) })
	}
	return o.deliver(ctx, record)
}

func (o *output) deliver(ctx context.Context, record arrow.Record) error {
	for _, l := range o.links {
		l.carried.Store(true)
		if err := l.pipe.Send(ctx, record); err != nil {
			return err
		}
	}
	if !o.task.counts.Load() {
		o.task.addRows(record.NumRows())
	}
	return context.Cause(ctx)
}

// openInputs waits until each input has a schema, a plan, or has turned out to be absent.
func (t *task) openInputs(ctx context.Context) error {
	for _, l := range t.in {
		reader, err := l.pipe.Reader(ctx)
		switch {
		case errors.Is(err, plan.ErrSkipped):
			continue // only a node that stacks its inputs is still here
		case errors.Is(err, errHanded):
			t.inputs = append(t.inputs, nodes.Input{Name: l.edge.Name})
			continue
		case err != nil:
			return err
		}
		t.inputs = append(t.inputs, nodes.Input{Name: l.edge.Name, RecordReader: reader})
		if t.node.Type.Role != nodes.Sink {
			continue
		}
		input := &t.inputs[len(t.inputs)-1]
		if err := t.watchInput(input); err != nil {
			return err
		}
		t.filter(input, watcher(func(record arrow.Record) error {
			t.addRows(record.NumRows())
			return nil
		}))
	}
	return nil
}

func (t *task) closeLinks(err error) {
	for _, l := range t.out {
		l.pipe.End(err)
	}
	t.closeInputs()
	for _, l := range t.in {
		l.pipe.Discard()
	}
}

func (t *task) HandOver(_ context.Context, plan any) bool {
	if len(t.out) != 1 || t.muted || t.followsOutput() || t.awaited() {
		return false
	}
	l := t.out[0]
	_, fuses := l.to.draft.Impl.(builtin.Fuser)
	if !fuses || l.to.group != t.group || l.to.skipped || l.to.spared || l.to.standIn() != nil || t.pass.options.DryRun && l.to.draft.Writes() || l.to.watchesInput() {
		return false
	}
	l.plan = plan
	l.carried.Store(true)
	l.pipe.End(errHanded)
	<-l.to.done // even in a cancelled run, the reader may be using this node's inputs
	return true
}

func (t *task) closeInputs() {
	for _, rows := range t.filters {
		rows.discard()
	}
	for _, input := range t.inputs {
		if input.RecordReader != nil {
			input.Release()
		}
	}
}
