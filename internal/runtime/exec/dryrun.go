package exec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/nodes"
)

// tryOut takes the place of a sink's work in a dry run. Its readers give it just what a run would.
func (t *task) tryOut(ctx context.Context) error {
	if mirror, ok := t.draft.Impl.(builtin.Mirror); ok {
		return mirror.Preview(ctx, t)
	}
	sink, ok, err := t.comparable()
	if err != nil {
		return err
	}
	if ok {
		return t.pass.dryRun.Take(ctx, sink)
	}
	if len(t.inputs) == 0 || t.distributes() {
		t.pass.tally.node(t.node.ID, func(node *model.NodeResult) { node.Message = "not run" })
		return nil
	}
	var table model.TableResult
	for _, input := range t.inputs {
		for input.Next() {
			table.Rows += input.Record().NumRows()
		}
	}
	address, err := t.address()
	table.Table, table.Inserted = cmp.Or(t.pass.portable(address), t.node.ID), table.Rows
	if t.draft.Traits().Writes.Overwrites {
		table.DDL = []string{"written anew"}
	}
	t.Tables(table)
	return cmp.Or(err, t.inputFault())
}

// finishDryRun adds what the loads would change, which only their last rows have settled.
func (r *Run) finishDryRun(ctx context.Context) error {
	return r.dryRun.Finish(ctx, func(label string, table model.TableResult) {
		r.tally.mu.Lock()
		defer r.tally.mu.Unlock()
		node := &model.NodeResult{Nodes: r.tally.result.Nodes}
		for id := range strings.SplitSeq(label, "/") {
			node = cmp.Or(node.Nodes[id], node)
		}
		r.tally.addTable(node, table)
	})
}

// excuse lets a dry run go on after the failure of a node that comes after a sink, and so may need what that would have written.
func (p *pass) excuse(ctx context.Context, err error) error {
	t := p.taskNamed(fault.Blamed(err))
	if _, refused := errors.AsType[fault.Invalid](err); !p.options.DryRun || t == nil || refused || ctx.Err() != nil {
		return err
	}
	for _, before := range flowfile.Needed(t.node).Sorted() {
		if before != t.node && before.Type.Role == nodes.Sink && p.tasks[before].status == model.Succeeded {
			p.Warn(fmt.Errorf("%w\nit may need what %q would have written, so the dry run shows nothing of it, nor of the nodes beside and after it", err, before.ID))
			p.tally.end(t.node.ID, model.Skipped, 0)
			return nil
		}
	}
	return err
}

// Tables is for builtin.Task.
func (t *task) Tables(tables ...model.TableResult) {
	t.pass.tally.node(t.node.ID, func(node *model.NodeResult) {
		for _, table := range tables {
			t.pass.tally.addTable(node, table)
		}
	})
}

func (t *tally) addTable(node *model.NodeResult, table model.TableResult) {
	masked := table
	masked.Table, masked.Sources, masked.Uncompared = t.masker.MaskMessage(table.Table), map[string]model.RowChanges{}, nil
	for name, changes := range table.Sources {
		masked.Sources[t.masker.MaskMessage(name)] = changes
	}
	for _, name := range table.Uncompared {
		masked.Uncompared = append(masked.Uncompared, t.masker.MaskMessage(name))
	}
	node.Tables = model.AddTables(node.Tables, masked)
	addDetail(node, "inserted", table.Inserted)
	addDetail(node, "updated", table.Updated)
	addDetail(node, "deleted", table.Deleted)
}
