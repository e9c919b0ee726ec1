package exec

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
)

// concealerBelow is the first node that masks some of the task's rows, or nil.
func (t *task) concealerBelow() *task {
	for _, l := range t.out {
		if _, conceals := l.to.draft.Impl.(builtin.Concealer); conceals && !l.to.skipped {
			return l.to
		}
		if below := l.to.concealerBelow(); below != nil {
			return below
		}
	}
	return nil
}

// maskKey is that of a node that masks the task's rows, or "". What is stored of those rows must depend on it.
func (t *task) maskKey() string {
	below := t.concealerBelow()
	if below == nil {
		return ""
	}
	_, key := t.pass.Flow.Draft(below.node, t.pass.vars.Lookup).Impl.(builtin.Concealer).Conceals()
	return key
}

// maskedBelow names the columns that are masked further down from a `node` or `node.output` of the flow.
func (r *Run) maskedBelow(name string) (columns []string) {
	id, _, _ := strings.Cut(name, ".")
	for _, node := range flowfile.Flatten(r.Flow.File.Nodes) {
		concealer, conceals := r.Flow.Draft(node, bind.Later).Impl.(builtin.Concealer)
		feeds := func(above *flowfile.Node) bool { return above.ID == id && above != node }
		if conceals && slices.ContainsFunc(flowfile.Upstream(node).Sorted(), feeds) {
			masked, _ := concealer.Conceals()
			columns = append(columns, masked...)
		}
	}
	return columns
}
