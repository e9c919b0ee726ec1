package journal

import (
	"slices"
	"sync"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/secrets"
	"github.com/starflow-etl/starflow/internal/runtime/exec"
)

// maxInnerSQL bounds the statements kept of nodes within other nodes.
const maxInnerSQL = 200

// Notes is an exec.Observer that sums up a run's events, but for its log. It can be sent as JSON.
type Notes struct {
	mu sync.Mutex
	// SQL is that of the last pass, and InnerSQL that of nodes within other nodes.
	SQL, InnerSQL []model.PlannedNode
	// Sources are by node and name.
	Sources map[string]exec.SourceEvent
	// Unread means that some source was left out.
	Unread bool
	Rows   int64
}

// Observe implements exec.Observer.
func (n *Notes) Observe(event exec.Event) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.Rows += event.Rows
	n.Unread = n.Unread || event.Unread
	if event.SQL != nil {
		n.SQL = event.SQL
	}
	if event.InnerSQL != nil && len(n.InnerSQL) < maxInnerSQL {
		n.InnerSQL = append(n.InnerSQL, *event.InnerSQL)
	}
	if n.Sources == nil {
		n.Sources = map[string]exec.SourceEvent{}
	}
	for _, source := range event.Sources {
		key := source.Node + "\x00" + source.Name
		before := n.Sources[key]
		source.Rows += before.Rows
		source.New = source.New || before.New
		if before.Status == model.Failed || before.Status == model.Cancelled && source.Status == model.Succeeded {
			source.Status, source.Error = before.Status, before.Error
		}
		n.Sources[key] = source
	}
}

// Kept returns a bounded copy, masked with all that the run has come to know.
func (n *Notes) Kept(masker *secrets.Masker) *Notes {
	n.mu.Lock()
	defer n.mu.Unlock()
	k := keeper{masker}
	kept := &Notes{Unread: n.Unread, Rows: n.Rows, Sources: map[string]exec.SourceEvent{}}
	for _, node := range slices.Concat(n.SQL, n.InnerSQL) {
		kept.SQL = append(kept.SQL, k.sql(node))
	}
	for key, source := range n.Sources {
		source.Error = k.line(source.Error)
		kept.Sources[key] = source
	}
	return kept
}
