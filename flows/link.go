package flows

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/pipe"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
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
}

func (p *pass) link(from *task, edge flowfile.Edge, to *task) {
	l := &link{edge: edge, from: from, to: to, pipe: p.newPipe()}
	from.out, to.in = append(from.out, l), append(to.in, l)
}

func (p *pass) newPipe() *pipe.Pipe { return pipe.New(p.info.Memory, p.info.TempDir) }

// reads reports whether the link takes its rows from an output.
func (l *link) reads(output string) bool {
	names, isDefault := l.from.draft.outputs()
	return l.edge.Output == output || l.edge.Output == "" && isDefault && output == names[0]
}

func (t *task) IsRead(output string) bool {
	return slices.ContainsFunc(t.out, func(l *link) bool { return l.reads(output) })
}

// output sends to every link that reads one output.
type output struct {
	task   *task
	schema *arrow.Schema
	pipes  []*pipe.Pipe
}

func (t *task) Output(name string, schema *arrow.Schema) nodes.Output {
	out := &output{task: t, schema: schema}
	for _, l := range t.out {
		if l.reads(name) {
			l.pipe.Open(schema)
			out.pipes = append(out.pipes, l.pipe)
		}
	}
	return out
}

func (o *output) Send(ctx context.Context, record arrow.Record) error {
	if record.NumRows() == 0 {
		return context.Cause(ctx)
	}
	if !sameTypes(record.Schema(), o.schema) {
		return fmt.Errorf("a record's columns differ from those with which the output was opened\n%s\nand %s", record.Schema(), o.schema)
	}
	for _, p := range o.pipes {
		if err := p.Send(ctx, record); err != nil {
			return err
		}
	}
	if !o.task.counts.Load() {
		o.task.addRows(record.NumRows())
	}
	return context.Cause(ctx)
}

func sameTypes(a, b *arrow.Schema) bool {
	return a == b || slices.EqualFunc(a.Fields(), b.Fields(), func(x, y arrow.Field) bool { return arrow.TypeEqual(x.Type, y.Type) })
}

// openInputs waits until each input has a schema, a plan, or has turned out to be absent.
func (t *task) openInputs(ctx context.Context) error {
	for _, l := range t.in {
		reader, err := l.pipe.Reader(ctx)
		switch {
		case errors.Is(err, errSkipped):
			continue // only a node that stacks its inputs is still here
		case errors.Is(err, errHanded):
			t.inputs = append(t.inputs, nodes.Input{Name: l.edge.Name})
			continue
		case err != nil:
			return err
		}
		var rows array.RecordReader = reader
		if t.node.Type.Role == nodes.Sink {
			rows = &observed{RecordReader: rows, observe: func(record arrow.Record) error {
				t.addRows(record.NumRows())
				return nil
			}}
		}
		t.inputs = append(t.inputs, nodes.Input{Name: l.edge.Name, RecordReader: rows})
	}
	if t.pass.isTarget(t.node) && t.pass.graph.instead[t.node] == nil {
		return t.watchCursor()
	}
	return nil
}

// observed shows each record to a function, whose error ends the rows. It calls
// atEnd, if that is set, after the last one.
type observed struct {
	array.RecordReader
	observe func(arrow.Record) error
	atEnd   func()
	err     error
}

func (o *observed) Next() bool {
	if o.err != nil {
		return false
	}
	if o.RecordReader.Next() {
		o.err = o.observe(o.Record())
		return o.err == nil
	}
	if o.atEnd != nil && o.Err() == nil {
		o.atEnd()
		o.atEnd = nil
	}
	return false
}

func (o *observed) Err() error { return errors.Join(o.err, o.RecordReader.Err()) }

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
		return errSkipped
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
	names, _ := t.draft.outputs()
	return nodes.Forward(ctx, t, names[0], rows)
}

func (t *task) closeLinks(err error) {
	for _, l := range t.out {
		l.pipe.End(err)
	}
	for _, input := range t.inputs {
		if input.RecordReader != nil {
			input.Release()
		}
	}
	for _, l := range t.in {
		l.pipe.Discard()
	}
}

func (t *task) HandOver(_ context.Context, plan any) bool {
	if len(t.out) != 1 {
		return false
	}
	l := t.out[0]
	if l.to.group != t.group || l.to.skipped || l.to.doneBefore || t.pass.graph.instead[l.to.node] != nil || t.awaited() {
		return false
	}
	if _, fuses := l.to.draft.impl.(builtin.Fuser); !fuses {
		return false
	}
	l.plan = plan
	l.pipe.End(errHanded)
	<-l.to.done // even in a cancelled run, the reader may be using this node's inputs
	return true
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
