package mirror

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/ipc"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/delta"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/values"
)

// Lake is a target of Delta tables, partitioned by store. Each commits on its own, once all of a store's are prepared.
func Lake(lake delta.Lake) Target { return &lakeTarget{lake: lake} }

type lakeTarget struct {
	lake delta.Lake
	// turn is held from Prepare on, since any two changes of a table conflict.
	turn sync.Mutex
}

type lakeSession struct {
	*lakeTarget
	schema string
}

func (l *lakeTarget) open(_ context.Context, schema string) (session, error) {
	return &lakeSession{l, schema}, nil
}

func (*lakeTarget) Close() {}

func (*lakeSession) close(error) {}

func (*lakeSession) union(ctx context.Context, selections []selection, visit partVisitor) error {
	for i, s := range selections {
		rows, err := s.table.query(ctx, s.items, s.rest)
		if err != nil {
			return err
		}
		if err := eachRecord(rows, func(record arrow.Record) error { return visit(i, record) }); err != nil {
			return err
		}
	}
	return nil
}

// define has nothing to do: a load creates its table, which has no key.
func (*lakeSession) define(context.Context, definition) ([]string, error) {
	return nil, nil
}

// locate gives the spellings of a name one folder.
func (l *lakeSession) locate(name string) (*delta.Table, error) {
	if strings.Contains(name, ".") {
		return nil, fmt.Errorf("a table of the lake cannot be named %q\ngive it a name with no dot, with `as` under settings", name)
	}
	return l.lake.Table(strings.TrimPrefix(l.schema+"."+fold(name), "."))
}

func (l *lakeSession) table(ctx context.Context, name string) (targetTable, error) {
	table, err := l.locate(name)
	if err != nil {
		return nil, err
	}
	snapshot, err := table.Snapshot(ctx)
	if errors.Is(err, delta.ErrNoTable) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return &lakeTable{Snapshot: snapshot, table: table, env: l.lake.Env}, nil
}

func (l *lakeSession) begin(context.Context) (transaction, error) {
	return &lakeTx{lakeSession: l}, nil
}

type lakeTable struct {
	*delta.Snapshot
	table *delta.Table
	env   delta.Env
}

func (t *lakeTable) columns() []string {
	return mapEach(t.Schema().Fields(), func(field arrow.Field) string { return field.Name })
}

func (t *lakeTable) column(name string) string {
	return "t." + engine.Name(spelling(t.columns(), name))
}

func (t *lakeTable) takesText(column string) bool {
	at := engine.Index(t.Schema(), column)
	return at < 0 || records.IsPlainText(t.Schema().Field(at))
}

func (t *lakeTable) is(column string, texts ...string) (string, error) {
	literal := engine.Text
	if at := engine.Index(t.Schema(), column); at >= 0 && t.Schema().Field(at).Type.ID() == arrow.BINARY {
		literal = func(text string) string { return fmt.Sprintf("from_hex('%x')", text) }
	}
	return t.column(column) + " IN (" + strings.Join(mapEach(texts, literal), ", ") + ")", nil
}

func (t *lakeTable) stamp(_ context.Context, _ string, at time.Time) (string, error) {
	return "TIMESTAMPTZ " + engine.Text(values.Text(at.Truncate(time.Microsecond))), nil
}

func (t *lakeTable) remainder(expression string, divisor int64) string {
	return core.Standard{}.Remainder(expression, divisor)
}

func (t *lakeTable) among(expression string, numbers []int64) []string {
	if len(numbers) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s IN (SELECT unnest(CAST('[%s]' AS BIGINT[])))", expression, core.NumberList(numbers))}
}

func (t *lakeTable) query(ctx context.Context, items, rest string) (array.RecordReader, error) {
	rows, err := t.Read(ctx, delta.Scan{})
	if err != nil {
		return nil, err
	}
	defer rows.Release()
	step := engine.Step{Node: t.env.Node, Trusted: true, SQL: "SELECT " + items + " FROM input AS t WHERE " + rest}
	return t.env.Engine.Select(ctx, step, engine.Input{Names: []string{"input"}, Rows: rows})
}

// lakeTx keeps each table's rows in a file until Prepare, so that a slow store holds up no other.
type lakeTx struct {
	*lakeSession
	changes []*lakeChange
	hasTurn bool
}

// lakeChange is one new version of a table.
type lakeChange struct {
	table *delta.Table
	// file is nil if there are only edits.
	file   *os.File
	buffer *bufio.Writer
	stream *ipc.Writer
	spec   delta.Spec
	edits  []delta.Edit
	counts []*int64

	// These are set by prepare. Without rows, load is nil.
	load   *delta.Load
	tx     *delta.Tx
	result db.Result
}

func (t *lakeTx) changeOf(table *delta.Table) *lakeChange {
	i := slices.IndexFunc(t.changes, func(c *lakeChange) bool { return c.table.Location() == table.Location() })
	if i >= 0 {
		return t.changes[i]
	}
	t.changes = append(t.changes, &lakeChange{table: table})
	return t.changes[len(t.changes)-1]
}

func (t *lakeTx) load(_ context.Context, name string, load db.Load, schema *arrow.Schema) (db.Writer, error) {
	table, err := t.locate(name)
	if err != nil {
		return nil, err
	}
	c := t.changeOf(table)
	c.spec.Mode = delta.Append
	if load.Mode == db.Upsert {
		c.spec.Mode, c.spec.Keys = delta.Merge, load.Keys
	}
	if load.SourceColumn != "" {
		c.spec.PartitionBy = []string{load.SourceColumn}
	}
	c.file, err = os.CreateTemp(t.lake.Env.TempDir, "mirror-")
	if err != nil {
		return nil, err
	}
	c.buffer = bufio.NewWriter(c.file)
	c.stream = ipc.NewWriter(c.buffer, ipc.WithSchema(schema), ipc.WithAllocator(t.lake.Env.Memory))
	return c, nil
}

func (c *lakeChange) Write(_ context.Context, record arrow.Record) error {
	return c.stream.Write(record)
}

func (c *lakeChange) Finish(context.Context, db.Coverage) error {
	return errors.Join(c.stream.Close(), c.buffer.Flush())
}

func (c *lakeChange) Result() db.Result { return c.result }

func (t *lakeTx) edit(table targetTable, edit edit) *int64 {
	c, count := t.changeOf(table.(*lakeTable).table), new(int64)
	c.edits = append(c.edits, delta.Edit{Set: edit.set, Where: edit.where})
	c.counts = append(c.counts, count)
	return count
}

// claim has nothing to do, since Prepare waits for its turn.
func (t *lakeTx) claim(string) {}

func (t *lakeTx) Prepare(ctx context.Context) error {
	t.turn.Lock()
	t.hasTurn = true
	for _, c := range t.changes {
		if err := c.prepare(ctx, t.lake.Env); err != nil {
			return err
		}
	}
	return nil
}

func (c *lakeChange) prepare(ctx context.Context, env delta.Env) (err error) {
	c.abort()
	if c.file == nil {
		c.tx, err = c.table.Begin(ctx)
	} else {
		err = c.loadRows(ctx, env)
	}
	if err != nil {
		return err
	}
	for i, edit := range c.edits {
		*c.counts[i], err = c.tx.Edit(ctx, edit)
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *lakeChange) loadRows(ctx context.Context, env delta.Env) error {
	if _, err := c.file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	rows, err := ipc.NewReader(bufio.NewReader(c.file), ipc.WithAllocator(env.Memory))
	if err != nil {
		return err
	}
	defer rows.Release()
	c.load, err = c.table.Load(ctx, c.spec, rows)
	if err == nil {
		c.tx, c.result = c.load.Tx(), c.load.Result
	}
	return err
}

// Commit works a change out again if another process was in its way.
func (t *lakeTx) Commit(ctx context.Context) error {
	const attempts = 50
	for _, c := range t.changes {
		_, err := c.tx.Commit(ctx, "MERGE")
		for n := 1; n < attempts && errors.Is(err, delta.ErrConflict); n++ {
			err = c.prepare(ctx, t.lake.Env)
			if err == nil {
				_, err = c.tx.Commit(ctx, "MERGE")
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *lakeChange) abort() {
	if c.load != nil {
		c.load.Abort()
	}
	c.tx.Abort()
	c.load, c.tx = nil, nil
}

func (t *lakeTx) Abort() {
	for _, c := range t.changes {
		c.abort()
		if c.file != nil {
			c.file.Close()
			os.Remove(c.file.Name())
		}
	}
	t.changes = nil
	if t.hasTurn {
		t.hasTurn = false
		t.turn.Unlock()
	}
}
