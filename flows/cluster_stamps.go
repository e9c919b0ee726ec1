package flows

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/spread"
	"github.com/starflow-etl/starflow/internal/runtime/stored"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
)

// Temporal runs work again when its worker dies, which may be just after a
// commit. So on a cluster each commit leaves a stamp: within the transaction
// where the sink can keep one, and otherwise as marks in Temporal before and after it.

// stamp is how a sink's commit is recorded. Its key is "" where it is not.
type stamp struct {
	key string
	// marked means that the sink keeps none itself.
	marked bool
}

// stampNote is what a group had done when it committed, by node.
type stampNote map[string]stampedNode

type stampedNode struct {
	Rows    int64                    `json:"rows"`
	Sources map[string]*SourceResult `json:"sources,omitempty"`
}

// recall finds the sinks of the group that a worker which has died had committed.
func (g *group) recall(ctx context.Context) error {
	p := g.pass
	var sinks, committed []*task
	var note stampNote
	for _, t := range g.tasks {
		if t.node.Type.Role != nodes.Sink || t.isContainer() || t.skipped || t.doneBefore || p.graph.instead[t.node] != nil {
			continue
		}
		text, err := t.findStamp(ctx)
		if sinks = append(sinks, t); err == nil && text != "" {
			committed, t.stamp = append(committed, t), stamp{}
			err = json.Unmarshal([]byte(text), &note)
		}
		if err != nil {
			return t.blame(err)
		}
	}
	if len(committed) == 0 {
		return nil
	}
	p.wrote.Store(true)
	// The cursor commits last.
	if len(committed) == len(sinks) || slices.ContainsFunc(committed, func(t *task) bool { return p.isTarget(t.node) }) {
		committed = sinks
	} else {
		// One that can be repeated gets the same rows as the others now will.
		committed = slices.DeleteFunc(committed, func(t *task) bool { return p.repeatable(t.draft) })
		for _, t := range committed {
			if p.lineageOfTask(t)&vars.FromCursor != 0 {
				t.Logger().Warn("a worker died after this sink had committed and before the cursor had, so it lacks any rows that arrived in between")
			}
		}
	}
	for _, t := range slices.Backward(g.tasks) {
		feedsOnly := t.node.Type.Role == nodes.Rows && len(t.out) > 0 && !slices.ContainsFunc(t.out, func(l *link) bool { return !l.to.doneBefore })
		if !t.doneBefore && !t.skipped && (slices.Contains(committed, t) || feedsOnly) {
			t.restore(note[t.node.ID])
		}
	}
	return nil
}

func (t *task) findStamp(ctx context.Context) (note string, err error) {
	p := t.pass
	t.stamp = stamp{key: p.digest(p.place, t.node.ID)}
	if sink, ok := t.draft.impl.(builtin.Stamped); ok {
		if note, err = sink.FindStamp(ctx, t, t.stamp.key); !errors.Is(err, builtin.ErrNoStamps) {
			return note, err
		}
	}
	t.stamp.marked = true
	done, found, err := p.remote.crew.Marked(ctx, t.stamp.key+"/done")
	if found || err != nil || p.repeatable(t.draft) {
		return string(done), err
	}
	if _, found, err = p.remote.crew.Marked(ctx, t.stamp.key+"/begun"); found {
		p.tally.node(t.node.ID, func(node *NodeResult) { node.InDoubt = true })
		err = errors.New("a worker died while this node was committing, so its changes may or may not be there\nlook at the target, and run the flow again if they are not")
	}
	return "", err
}

// evaluateOnce is [evaluateAs] for the field that decides what a container runs. On a cluster its first value is kept in
// Temporal: the nodes within may change the table that it came from, and to the next worker their work would look new.
func evaluateOnce[T any](ctx context.Context, t *task, field string, source *tree.Node) (value T, err error) {
	p := t.pass
	if p.remote == nil || !t.readsResults() {
		return evaluateAs[T](field, source, p.vars)
	}
	key := p.digest(p.place, t.node.ID) + "/" + field
	note, found, err := p.remote.crew.Marked(ctx, key)
	if err != nil {
		return value, err
	} else if !found {
		if value, err = evaluateAs[T](field, source, p.vars); err == nil {
			err = p.remote.crew.Mark(ctx, key, marshal(stored.Of(value)))
		}
		if errors.Is(err, spread.ErrTooLarge) {
			p.warn(t.node.Fault(errors.New("the items are too large to keep in Temporal, so one that changes before a worker dies would run twice")))
			err = nil
		}
		return value, err
	}
	var kept stored.Value
	if err := json.Unmarshal(note, &kept); err != nil {
		return value, err
	}
	first, err := kept.Get()
	value, _ = first.(T)
	return value, err
}

// readsResults reports whether the node's own fields use what another node has given or set.
func (t *task) readsResults() bool {
	return slices.ContainsFunc(t.draft.uses, func(mention use) bool {
		entry, _ := t.pass.vars.Get(mention.Name)
		_, isResult := vars.ActivityOf(mention.Name)
		return mention.kind == inField && (isResult || entry.Setter != "")
	})
}

// restore gives a node the counts that it had, in place of running it.
func (t *task) restore(was stampedNode) {
	t.doneBefore, t.recalled = true, true
	t.addRows(was.Rows)
	for name, source := range was.Sources {
		state := builtin.SourceState{Rows: source.Rows, Done: true}
		if source.Status == Failed {
			state.Err = errors.New(source.Error)
		}
		t.SourceProgress(name, state)
	}
	if _, ok := t.draft.impl.(builtin.Spreader); ok { // its depot may have been left
		if plan := t.fanOut(); plan.load != nil {
			t.parking = &parking{depot: t.depotIn(plan.load)}
		}
	}
}

func (g *group) stampNote() []byte {
	note := stampNote{}
	for _, t := range g.tasks {
		node := stampedNode{Rows: t.rows.Load(), Sources: map[string]*SourceResult{}}
		for name, state := range t.sources {
			if node.Sources[name] = (&SourceResult{Status: Succeeded, Rows: state.Rows}); state.Err != nil {
				node.Sources[name] = &SourceResult{Status: Failed, Error: clip(g.pass.masker.MaskMessage(state.Err.Error()), 200)}
			}
		}
		note[t.node.ID] = node
	}
	return marshal(note)
}

// stamp adds the stamps of a transaction's sinks to it, before it is prepared.
func (g *group) stamp(tx *transaction) {
	for _, sink := range tx.sinks {
		if stamper, ok := tx.Transaction.(builtin.Stamper); ok && sink.stamp.key != "" && !sink.stamp.marked {
			stamper.Stamp(sink, sink.stamp.key, string(g.stampNote()))
		}
	}
}

// commitMarked commits a transaction between the marks of the sinks that need them.
func (g *group) commitMarked(ctx context.Context, tx *transaction) error {
	marked := slices.DeleteFunc(slices.Clone(tx.sinks), func(t *task) bool { return !t.stamp.marked })
	for _, sink := range marked {
		if !g.pass.repeatable(sink.draft) {
			if err := g.pass.remote.crew.Mark(ctx, sink.stamp.key+"/begun", nil); err != nil {
				return err
			}
		}
	}
	if err := tx.Commit(ctx); err != nil {
		return err
	}
	for _, sink := range marked {
		if err := g.pass.remote.crew.Mark(ctx, sink.stamp.key+"/done", g.stampNote()); err != nil {
			sink.Logger().Warn("cannot record the commit in Temporal: " + err.Error())
		}
	}
	return nil
}
