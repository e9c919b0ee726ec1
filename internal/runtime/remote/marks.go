package remote

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/spread"
	"github.com/starflow-etl/starflow/nodes"
)

// marks is the ledger.Store of a job's receipts on a worker. What must outlast the
// worker is kept in the cluster, as a series of marks for each subject.
type marks struct {
	crew spread.Crew

	mu       sync.Mutex
	subjects map[string]*subject
	// written has all that this worker wrote, and lasting the part that was durable.
	written, lasting []nodes.LedgerChange
}

type subject struct {
	mu      sync.Mutex
	entries []nodes.LedgerEntry
	// marks counts those that have been read or made, once read is set.
	marks int
	read  bool
}

func newMarks(crew spread.Crew, known []nodes.LedgerEntry) *marks {
	m := &marks{crew: crew, subjects: map[string]*subject{}}
	for _, entry := range known {
		s := m.subject(entry.Subject)
		s.entries = append(s.entries, entry)
	}
	return m
}

func (m *marks) subject(name string) *subject {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.subjects[name] == nil {
		m.subjects[name] = &subject{}
	}
	return m.subjects[name]
}

func (m *marks) Entries(ctx context.Context, name string) ([]nodes.LedgerEntry, error) {
	s := m.subject(name)
	s.mu.Lock()
	defer s.mu.Unlock()
	err := m.catchUp(ctx, name, s)
	return slices.Clone(s.entries), err
}

func (m *marks) catchUp(ctx context.Context, name string, s *subject) error {
	for !s.read {
		note, found, err := m.crew.Marked(ctx, fmt.Sprint(name, "/", s.marks))
		if err != nil || !found {
			s.read = err == nil
			return err
		}
		var changes []nodes.LedgerChange
		if err := json.Unmarshal(note, &changes); err != nil {
			return err
		}
		s.marks++
		s.entries = ledger.Overwrite(s.entries, changes)
	}
	return nil
}

func (m *marks) Write(ctx context.Context, changes []nodes.LedgerChange, durable bool) error {
	for i, change := range changes {
		// The others of a commit are for other jobs, which do not read these marks.
		if err := m.write(ctx, change, durable && (i == 0 || change.Kind == ledger.KindProgress)); err != nil {
			return err
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.written = append(m.written, changes...)
	if durable {
		m.lasting = append(m.lasting, lists.Filter(changes, func(change nodes.LedgerChange) bool { return change.Kind == nodes.Receipt })...)
	}
	return nil
}

func (m *marks) write(ctx context.Context, change nodes.LedgerChange, durable bool) error {
	s, changes := m.subject(change.Subject), []nodes.LedgerChange{change}
	s.mu.Lock()
	defer s.mu.Unlock()
	if durable {
		if err := m.catchUp(ctx, change.Subject, s); err != nil {
			return err
		}
		if err := m.crew.Mark(ctx, fmt.Sprint(change.Subject, "/", s.marks), marshal(changes)); err != nil {
			return err
		}
		s.marks++
	}
	s.entries = ledger.Overwrite(s.entries, changes)
	return nil
}

// since gives the receipts that the client had, with this worker's changes.
func (m *marks) since(known []nodes.LedgerEntry) []nodes.LedgerEntry {
	m.mu.Lock()
	defer m.mu.Unlock()
	return ledger.Overwrite(known, m.written)
}
