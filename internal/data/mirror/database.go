package mirror

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// Database is a target. Connect opens a connection to it, where create allows a missing SQLite file to be made.
func Database(connect func(ctx context.Context, create bool) (db.Conn, error)) Target {
	return &databaseTarget{connect: connect, tables: map[string]*core.Relation{}}
}

// databaseTarget keeps what one store leaves for the next: connections, and the tables' definitions.
type databaseTarget struct {
	connect func(ctx context.Context, create bool) (db.Conn, error)

	pool sync.Mutex
	idle []db.Conn

	catalog sync.Mutex
	// tables loses one whenever this process changes its definition.
	tables map[string]*core.Relation
}

func (d *databaseTarget) take(ctx context.Context, create bool) (db.Conn, error) {
	d.pool.Lock()
	last := len(d.idle) - 1
	if last < 0 {
		d.pool.Unlock()
		return d.connect(ctx, create)
	}
	defer d.pool.Unlock()
	conn := d.idle[last]
	d.idle = d.idle[:last]
	return conn, nil
}

func (d *databaseTarget) Close() {
	d.pool.Lock()
	defer d.pool.Unlock()
	for _, conn := range d.idle {
		conn.Close()
	}
	d.idle = nil
}

// forgetTables has the definitions looked up again.
func (d *databaseTarget) forgetTables(typed ...string) {
	d.catalog.Lock()
	defer d.catalog.Unlock()
	for _, name := range typed {
		delete(d.tables, fold(name))
	}
}

// database reads on one connection, and writes on another. So a transaction
// holds no lock on a table before it applies its rows.
type database struct {
	*databaseTarget
	schema string
	// reader is nil while there is no SQLite file, and writer until it is needed.
	reader, writer db.Conn
	// used names the tables that the session has looked up.
	used []string
}

var errNoSchemas = errors.New("the target has no schemas\nleave schema out")

func (d *databaseTarget) open(ctx context.Context, schema string) (session, error) {
	session := &database{databaseTarget: d, schema: schema}
	reader, err := d.take(ctx, false)
	switch {
	case errors.Is(err, fs.ErrNotExist) && schema != "":
		return nil, errNoSchemas
	case errors.Is(err, fs.ErrNotExist):
		return session, nil
	case err != nil:
		return nil, err
	}
	session.reader = reader
	if schema != "" {
		_, fresh, err := core.EngineOf(reader).Tables(ctx, []sqltext.NamePart{{Text: stateTable}})
		if err == nil && fresh.Schema == "" {
			session.close(nil)
			return nil, errNoSchemas
		}
	}
	return session, nil
}

// close keeps nothing of a session that has failed, so that another attempt starts afresh.
func (d *database) close(failure error) {
	d.pool.Lock()
	for _, conn := range []db.Conn{d.reader, d.writer} {
		if conn != nil {
			d.idle = append(d.idle, conn)
		}
	}
	idle := d.idle
	if failure != nil {
		d.idle = nil
	}
	d.pool.Unlock()
	if failure != nil {
		d.forgetTables(d.used...)
		for _, conn := range idle {
			conn.Close()
		}
	}
}

// typed writes a table's name as a user would. Unquoted, it matches in any letter case.
func (d *database) typed(name string) string {
	part := func(text string) string {
		if strings.ContainsAny(text, ".\"`[") || text != strings.TrimSpace(text) {
			return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
		}
		return text
	}
	if d.schema == "" {
		return part(name)
	}
	return part(d.schema) + "." + part(name)
}

func (d *database) table(ctx context.Context, name string) (targetTable, error) {
	table, err := d.find(ctx, name)
	if table == nil {
		return nil, err
	}
	return table, nil
}

func (d *database) find(ctx context.Context, name string) (*databaseTable, error) {
	if d.reader == nil {
		reader, err := d.take(ctx, false)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		d.reader = reader
	}
	typed := d.typed(name)
	d.used = append(d.used, typed)
	d.catalog.Lock()
	defer d.catalog.Unlock()
	relation := d.tables[fold(typed)]
	if relation == nil {
		found, err := core.FindRelation(ctx, d.reader, typed)
		if errors.Is(err, db.ErrNoTable) {
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		relation, d.tables[fold(typed)] = found, found
	}
	return &databaseTable{Relation: relation.On(d.reader), conn: d.reader}, nil
}

func (d *database) union(ctx context.Context, selections []selection, visit partVisitor) error {
	queries := mapEach(selections, func(s selection) string { return s.table.(*databaseTable).selection(s.items, s.rest) })
	return readUnion(queries, func(sql string) (array.RecordReader, error) { return core.EngineOf(d.reader).Select(ctx, sql) }, visit)
}

func (d *database) begin(ctx context.Context) (transaction, error) {
	if d.writer == nil {
		writer, err := d.take(ctx, true)
		if err != nil {
			return nil, err
		}
		d.writer = writer
	}
	return d.beginOn(ctx, d.writer)
}

func (d *database) beginOn(ctx context.Context, conn db.Conn) (transaction, error) {
	tx, err := conn.Begin(ctx)
	return &databaseTx{Tx: tx, session: d, onReader: conn == d.reader, writers: map[string]db.Writer{}}, err
}

type databaseTx struct {
	db.Tx
	session *database
	steps   int
	// onReader means that the session cannot look a table up meanwhile.
	onReader bool
	// writers are by the typed names of their tables.
	writers map[string]db.Writer
}

func (t *databaseTx) load(ctx context.Context, name string, load db.Load, schema *arrow.Schema) (db.Writer, error) {
	t.steps++
	load.Table, load.Order = t.session.typed(name), t.steps
	writer, err := t.startLoad(ctx, name, load, schema)
	if err == nil {
		t.writers[load.Table] = writer
	}
	return writer, err
}

func (t *databaseTx) startLoad(ctx context.Context, name string, load db.Load, schema *arrow.Schema) (db.Writer, error) {
	if load.Only || t.onReader {
		return t.Load(ctx, load, schema)
	}
	table, err := t.session.find(ctx, name)
	if err != nil {
		return nil, err
	}
	if table != nil {
		if literal := table.Inline(schema, load.Keys); literal != nil {
			return &inlineLoad{tx: t, load: load, schema: schema, literal: literal}, nil
		}
	}
	return t.Load(ctx, load, schema)
}

func (t *databaseTx) claim(source string) { core.Claim(t.Tx, stateTable+" of "+source) }

func (t *databaseTx) Abort() {
	for _, writer := range t.writers {
		if inline, ok := writer.(*inlineLoad); ok {
			inline.release()
		}
	}
	t.Tx.Abort()
}

func (t *databaseTx) Commit(ctx context.Context) error {
	err := t.Tx.Commit(ctx)
	for table, writer := range t.writers {
		if len(writer.Result().Changes) > 0 {
			t.session.forgetTables(table)
		}
	}
	return err
}

func (t *databaseTx) edit(target targetTable, edit edit) *int64 {
	t.steps++
	table := target.(*databaseTable)
	engine := core.EngineOf(table.conn)
	if len(edit.set) == 0 {
		return core.ExecOwn(t.Tx, engine.Delete(table.quoted(), edit.where), t.steps)
	}
	set := mapEach(edit.set, func(pair [2]string) [2]string { return [2]string{table.quote(pair[0]), pair[1]} })
	return core.ExecOwn(t.Tx, engine.Update(table.quoted(), "", set, edit.where), t.steps)
}

type databaseTable struct {
	*core.Relation
	conn db.Conn
}

func (t *databaseTable) quoted() string { return t.Name.Quoted(t.conn.Dialect()) }

func (t *databaseTable) quote(column string) string {
	return t.conn.Dialect().QuoteName(spelling(t.columns(), column))
}

func (t *databaseTable) columns() []string {
	return mapEach(t.Columns, func(column core.Column) string { return column.Name })
}

func (t *databaseTable) column(name string) string { return "t." + t.quote(name) }

func (t *databaseTable) takesText(name string) bool {
	return !slices.ContainsFunc(t.Columns, func(column core.Column) bool {
		return strings.EqualFold(column.Name, name) && column.Elastic && !records.IsPlainText(column.Field)
	})
}

func (t *databaseTable) is(column string, texts ...string) (string, error) {
	return t.Is(column, texts...)
}

func (t *databaseTable) stamp(ctx context.Context, column string, at time.Time) (string, error) {
	return t.Stamp(ctx, column, at)
}

func (t *databaseTable) among(expression string, numbers []int64) (conditions []string) {
	engine := core.EngineOf(t.conn)
	for part := range slices.Chunk(numbers, core.ListLimit(engine)) {
		conditions = append(conditions, core.Among(engine, expression, part))
	}
	return conditions
}

func (t *databaseTable) remainder(expression string, divisor int64) string {
	return core.EngineOf(t.conn).Remainder(expression, divisor)
}

func (t *databaseTable) selection(items, rest string) string {
	return items + " FROM " + t.quoted() + " AS t WHERE " + rest
}

func (t *databaseTable) query(ctx context.Context, items, rest string) (array.RecordReader, error) {
	return core.EngineOf(t.conn).Select(ctx, "SELECT "+t.selection(items, rest))
}
