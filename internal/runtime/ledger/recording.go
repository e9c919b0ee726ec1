package ledger

import (
	"context"
	"slices"
	"sync"

	"github.com/starflow-etl/starflow/nodes"
)

// Recording is a store that remembers what was written to it, for another process.
type Recording struct {
	Store
	mu      sync.Mutex
	changes []nodes.LedgerChange
}

// Write implements [Store].
func (r *Recording) Write(ctx context.Context, changes []nodes.LedgerChange, durable bool) error {
	r.mu.Lock()
	r.changes = append(r.changes, changes...)
	r.mu.Unlock()
	return r.Store.Write(ctx, changes, durable)
}

// Changes lists them in order.
func (r *Recording) Changes() []nodes.LedgerChange {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.changes)
}

// Nowhere is the store of a run that writes nothing.
type Nowhere struct{}

// Entries implements [Store].
func (Nowhere) Entries(context.Context, string) ([]nodes.LedgerEntry, error) { return nil, nil }

// Write implements [Store].
func (Nowhere) Write(context.Context, []nodes.LedgerChange, bool) error { return nil }

// ReadOnly is a store that drops what is written to it.
type ReadOnly struct{ Store }

// Write implements [Store].
func (ReadOnly) Write(context.Context, []nodes.LedgerChange, bool) error { return nil }
