// Package compare sets the rows that sinks are given against their tables, in
// place of writing them: for reconcile, and for a dry run.
//
// The items of a loop may each give a part of one table's rows. So a table is
// read when its first rows come, and judged only once the run has ended.
package compare

import (
	"context"
	"slices"
	"sync"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/proof"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

// Sink is one turn of one sink.
type Sink struct {
	builtin.Comparable
	Task   builtin.Task
	Effect nodes.Effect
	// Label is the node's id, after those of the nodes that called its flow.
	Label string
	// Address tells its table from any other.
	Address string
	// Partial means that the run leaves out sources that this turn knows nothing of.
	Partial bool
	// IsNewer, if set, tells which rows have changed since the table was last loaded.
	IsNewer func(arrow.Record) func(row int) bool
	// Unread names the sources that failed. It is called once the rows have ended.
	Unread func() []string
}

func (s Sink) rows() array.RecordReader { return s.Task.Inputs()[0] }

// table is a comparison that one or more turns add to. Sink is the first of them.
type table struct {
	Sink
	Matching     builtin.Matching
	schema       *arrow.Schema
	sourceColumn string

	mu         sync.Mutex
	comparison *proof.Comparison
	coverage   db.Coverage
	unread     []string
}

// tables holds one thing for each table of a run.
type tables[T any] struct {
	mu    sync.Mutex
	order []string
	byKey map[string]func() (T, error)
}

// get calls begin for the first turn that has a key. The others wait for it.
func (t *tables[T]) get(key string, begin func() (T, error)) (T, error) {
	t.mu.Lock()
	if t.byKey == nil {
		t.byKey = map[string]func() (T, error){}
	}
	if t.byKey[key] == nil {
		t.order, t.byKey[key] = append(t.order, key), sync.OnceValues(begin)
	}
	found := t.byKey[key]
	t.mu.Unlock()
	return found()
}

// all lists those that could begin.
func (t *tables[T]) all() (begun []T) {
	for _, key := range t.order {
		if item, err := t.byKey[key](); err == nil {
			begun = append(begun, item)
		}
	}
	return begun
}

func (t *table) init(sink Sink) {
	t.Sink, t.Matching, t.schema = sink, sink.Matching(), sink.rows().Schema()
	t.sourceColumn = builtin.SourceField(t.schema, sink.Task.SourceColumn())
	if cursor := sink.Task.Incremental(); cursor != nil && t.Matching.NewestBy == "" {
		t.Matching.NewestBy = cursor.Column
	}
}

// spec reads the table's rows in a window, which may be nil.
func (t *table) spec(window *db.Window) proof.Spec {
	schema, run := t.schema, t.Task.Run()
	keys := lists.Filter(t.Matching.Keys, func(key string) bool { return builtin.ColumnIndex(schema, key) >= 0 })
	if len(keys) > 0 && builtin.CheckKeys(keys, t.sourceColumn) != nil {
		keys = append(keys, t.sourceColumn)
	}
	newestBy := ""
	if len(t.Effect.Keys) > 0 {
		newestBy = t.Matching.NewestBy
	}
	return proof.Spec{
		Schema: schema, Keys: keys, SourceColumn: t.sourceColumn, Superseded: len(t.Effect.Keys) > 0, NewestBy: newestBy,
		Policies: t.Matching.Policies, Zone: run.Now.Location(), Memory: run.Memory,
		Read: func(ctx context.Context, visit func(array.RecordReader) error) error {
			return t.ReadBack(ctx, t.Task, window, visit)
		},
	}
}

// cover notes the sources of a turn whose rows have ended.
func (t *table) cover(sink Sink) {
	read := sink.Task.Coverage()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.coverage.Partial = t.coverage.Partial || read.Partial || sink.Partial
	t.coverage.Sources = append(t.coverage.Sources, read.Sources...)
	for _, name := range sink.Unread() {
		t.unread = lists.AppendNew(t.unread, name)
	}
}

// ofSourcesRead is a reach. Without a source column it has every row, or none if some source was not read.
func (t *table) ofSourcesRead(record arrow.Record) func(row int) bool {
	at := builtin.ColumnIndex(record.Schema(), t.sourceColumn)
	if t.sourceColumn == "" || at < 0 {
		return func(int) bool { return !t.coverage.Partial }
	}
	slices.Sort(t.coverage.Sources)
	return func(row int) bool {
		_, found := slices.BinarySearch(t.coverage.Sources, record.Column(at).ValueStr(row))
		return found
	}
}

// watched shows each record to see as it is read.
type watched struct {
	array.RecordReader
	see func(arrow.Record)
}

func (w watched) Next() bool {
	more := w.RecordReader.Next()
	if more {
		w.see(w.Record())
	}
	return more
}
