package flows

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/nodes"
)

// prior is what an earlier attempt did of a list of nodes, so that no sink
// commits twice. It is nil where there was none.
type prior struct {
	// whole means that every sink was committed.
	whole bool
	nodes map[string]*NodeResult
}

func (r *prior) isWhole() bool { return r != nil && r.whole }

// of is how a node ended, or nil.
func (r *prior) of(id string) *NodeResult {
	switch {
	case r == nil:
		return nil
	case r.whole:
		return &NodeResult{Status: Succeeded}
	}
	return r.nodes[id]
}

func (r *prior) results() map[string]*NodeResult {
	if r == nil {
		return nil
	}
	return r.nodes
}

// forNode is nil for a node that waits for a failure: it is about this attempt, not the earlier one.
func (r *prior) forNode(node *flowfile.Node) *prior {
	if slices.ContainsFunc(node.After, func(edge flowfile.Edge) bool { return edge.On == flowfile.Failed }) {
		return nil
	}
	return r
}

// within is what was done of the flow that a run_flow node runs.
func (r *prior) within(id string) *prior {
	earlier := r.of(id)
	if earlier == nil {
		return nil
	}
	return &prior{whole: earlier.Status == Succeeded, nodes: earlier.Nodes}
}

// itemsOf tells what was done of each item of a foreach. Of the items that
// succeeded only a digest is kept, so any that did not fail is taken for one of
// them; doubtful means that the digest does not bear this out.
func (r *prior) itemsOf(id string, keys []string) (each []*prior, doubtful bool, err error) {
	earlier, each := r.of(id), make([]*prior, len(keys))
	if earlier == nil || earlier.Status != Succeeded && earlier.ItemsSucceeded+len(earlier.Items) == 0 {
		return each, false, nil
	}
	missing, whole := map[string]ItemResult{}, &prior{whole: true}
	for _, item := range earlier.Items {
		missing[item.Key] = item
	}
	var digest uint64
	for i, key := range keys {
		if item, unsettled := missing[key]; unsettled {
			each[i] = &prior{nodes: item.Nodes}
			delete(missing, key)
		} else {
			each[i], digest = whole, digest+digestOf(key)
		}
	}
	if len(earlier.Items) == 0 || digest == 0 || digest == earlier.ItemsDigest {
		return each, false, nil
	} else if len(missing) == 0 {
		return each, true, nil
	}
	for _, item := range missing { // it may have been mended where it stood
		if item.Index < len(keys) && each[item.Index] == whole {
			each[item.Index], digest = &prior{nodes: item.Nodes}, digest-digestOf(keys[item.Index])
		}
	}
	if digest != earlier.ItemsDigest {
		return nil, false, errors.New("the items have changed since the earlier attempt, so those that failed cannot be told from those that were committed\n" +
			"give the list its earlier items and order, or run the flow again in place of retrying it")
	}
	return each, false, nil
}

// digestOf is an item's share of [NodeResult.ItemsDigest], which is their sum.
func digestOf(key string) uint64 {
	sum := sha256.Sum256([]byte(key))
	return binary.BigEndian.Uint64(sum[:])
}

// earlierPass is the prior of one pass. Of several windows, only one that failed is done in part.
func (r *run) earlierPass(p *pass) *prior {
	if len(r.steps) <= 1 || r.earlier.isWhole() {
		return r.earlier
	}
	if before := r.options.Redo; before != nil && len(r.callers) == 0 && len(before.Windows) > 0 {
		if last := before.Windows[len(before.Windows)-1]; last == windowOf(*p.step, Failed) {
			return r.earlier
		}
	}
	return nil
}

// givesValues reports whether other nodes may need what a container works out.
// Its nodes then run even where they have committed, but for the sinks.
func (t *task) givesValues() bool {
	return t.node.Named || slices.ContainsFunc(t.draft.assigns, func(name string) bool {
		_, loops := t.draft.impl.(*foreach)
		_, outer := t.pass.vars.Get(name)
		return outer || !loops
	})
}

// planRedo marks the sinks that have been committed, and the nodes that feed only them.
func (p *pass) planRedo() {
	list := p.graph.active.Sorted()
	for _, node := range list {
		t := p.tasks[node]
		earlier := p.prior.forNode(node).of(node.ID)
		t.doneBefore = t.hadStep()
		if earlier == nil || earlier.Status != Succeeded || node.Type.Role != nodes.Sink || t.isContainer() && t.givesValues() {
			continue
		}
		_, writes := t.draft.impl.(builtin.Writer)
		t.doneBefore = !slices.ContainsFunc(t.upstream(), (*task).lackedSources) &&
			(writes || t.isContainer() || !t.followsRedone())
	}
	for _, node := range slices.Backward(list) {
		if t := p.tasks[node]; node.Type.Role == nodes.Rows && len(t.out) > 0 && !t.awaited() {
			t.doneBefore = !slices.ContainsFunc(t.out, func(l *link) bool { return !l.to.doneBefore })
		}
	}
}

// followsRedone reports whether a statement comes after a sink that is to write again, and so is due again itself.
func (t *task) followsRedone() bool {
	return slices.ContainsFunc(t.node.After, func(edge flowfile.Edge) bool {
		earlier := t.pass.prior.of(edge.From.ID)
		from := t.pass.tasks[edge.From]
		return !edge.Implied && edge.From.Type.Role == nodes.Sink && !from.doneBefore && (!from.isContainer() || earlier == nil || earlier.Status != Succeeded)
	})
}

// lackedSources reports whether an extract went on without some sources, and all of its sinks committed the rest.
func (t *task) lackedSources() bool {
	if earlier := t.pass.prior.of(t.node.ID); earlier == nil || earlier.Status != Partial || t.node.Type.Role != nodes.Rows {
		return false
	}
	for node := range t.pass.tasks {
		if earlier := t.pass.prior.of(node.ID); node.Type.Role == nodes.Sink && flowfile.Upstream(node)[t.node] && (earlier == nil || earlier.Status != Succeeded) {
			return false
		}
	}
	return true
}

// leaveOutCommitted leaves out the sources whose rows an earlier attempt
// committed. The result lists them as skipped, for the attempt after this one.
func (t *task) leaveOutCommitted() {
	earlier := t.pass.prior.of(t.node.ID)
	if earlier == nil || t.doneBefore {
		return
	}
	committed := t.lackedSources()
	for name, source := range earlier.Sources {
		if source.Status == Skipped || source.Status == Succeeded && committed {
			t.leaveOut(name)
			t.pass.tally.node(t.node.ID, func(node *NodeResult) {
				if node.Sources == nil {
					node.Sources = map[string]*SourceResult{}
				}
				node.Sources[name] = &SourceResult{Status: Skipped}
			})
		}
	}
}

// refuseRepeat refuses to run a sink again where that might write rows twice.
func (t *task) refuseRepeat() error {
	earlier := t.prior.of(t.node.ID)
	if _, writes := t.draft.impl.(builtin.Writer); earlier == nil || writes && !effectOf(t.draft).Appends {
		return nil
	}
	if earlier.InDoubt {
		return errors.New("an earlier attempt failed while committing, so this node's changes may be there already\nlook at the target, and run the flow again if they are not")
	}
	stacks := slices.ContainsFunc(t.upstream(), func(other *task) bool { return other.node.Type.Inputs.Stacked && len(other.in) > 1 })
	whole := slices.ContainsFunc(t.upstream(), func(other *task) bool { return len(other.in) == 0 && other.leftOut == nil })
	if earlier.Status == Succeeded && stacks && whole {
		return errors.New("this node appends rows that were committed before together with those of the sources that failed\nload those sources with a flow of their own")
	}
	return nil
}
