package flows_test

import (
	"context"
	"maps"
	"slices"
	"testing"

	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/nodes"
)

// shelf is a destination that is written with the public packages alone.
type shelf struct {
	ids     []int64
	entries map[[2]string]nodes.LedgerEntry
	address string
}

type shelve struct {
	Connection nodes.Connection `field:"connection,required" doc:"Where the shelf is."`
	shelf      *shelf
}

type shelving struct {
	*shelf
	added   []int64
	changes []nodes.LedgerChange
}

func (n *shelve) Address(task nodes.Task) (string, error) { return task.Resolve(n.Connection) }

func (n *shelve) Open(_ context.Context, task nodes.Task) (target nodes.Target, err error) {
	n.shelf.address, err = n.Address(task)
	return n.shelf, err
}

func (n *shelve) Run(_ context.Context, task nodes.Task) error {
	tx, err := task.Join(n.shelf, func() (nodes.Transaction, error) { return &shelving{shelf: n.shelf}, nil })
	if err != nil {
		return err
	}
	own, input := tx.(*shelving), task.Inputs()[0]
	for input.Next() {
		own.added = append(own.added, input.Record().Column(0).(*array.Int64).Int64Values()...)
	}
	return input.Err()
}

func (s *shelf) Describe(context.Context) (nodes.TargetInfo, error) {
	return nodes.TargetInfo{Name: "shelf", Empty: len(s.ids) == 0}, nil
}

func (s *shelf) Entries(_ context.Context, subject string) ([]nodes.LedgerEntry, error) {
	return slices.DeleteFunc(slices.Collect(maps.Values(s.entries)), func(entry nodes.LedgerEntry) bool { return entry.Subject != subject }), nil
}

func (*shelf) Cursors(context.Context, nodes.CursorQuery) ([]nodes.Cursor, error) { return nil, nil }
func (*shelf) CreateLedger(context.Context) error                                 { return nil }
func (*shelf) Close() error                                                       { return nil }

func (s *shelving) Record(_ string, changes []nodes.LedgerChange) { s.changes = changes }
func (s *shelving) Prepare(context.Context) error                 { return nil }
func (s *shelving) Abort()                                        {}

func (s *shelving) Commit(context.Context) error {
	s.ids = append(s.ids, s.added...)
	for _, change := range s.changes {
		s.entries[[2]string{change.Subject, change.ID}] = change.LedgerEntry
	}
	return nil
}

func TestAnOutsideSinkHoldsTheCursor(t *testing.T) {
	p := newProject(t, `
incremental: {target: save, column: at, initial: "2026-01-01 00:00:00"}
nodes:
  - {id: rows, type: extract, connection: "sqlite:shop.db", table: t}
  - {id: save, type: shelve, inputs: [rows], connection: attic}
-- starflow.yaml --
connections: {attic: "shelf://attic/{ENV_FLOOR}"}
`)
	attic := &shelf{entries: map[[2]string]nodes.LedgerEntry{}}
	p.Environ = []string{"ENV_FLOOR=third"}
	p.types = []nodes.Type{{
		Name: "shelve", Role: nodes.Sink, Inputs: nodes.Inputs{Min: 1, Max: 1}, New: func() nodes.Node { return &shelve{shelf: attic} },
		Traits: nodes.Traits{Writes: nodes.Effect{KeepsLedger: true, HoldsCursor: true}},
	}}
	shop := p.sqlite("shop", "CREATE TABLE t (id INTEGER, at TIMESTAMP); INSERT INTO t VALUES (1, '2026-03-01 10:00:00')")
	p.run()
	p.exec(shop, "INSERT INTO t VALUES (2, '2026-03-01 09:59:00'), (3, '2026-03-02 00:00:00')")
	p.run()
	p.run()
	p.equal(attic.ids, "[1 2 3]")
	p.equal(attic.address, "shelf://attic/third")
}
