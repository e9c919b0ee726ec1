package mirror

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// Database is a target. It connects to it, and create allows a missing SQLite file to be made.
type Database func(ctx context.Context, create bool) (db.Conn, error)

// database reads on one connection, and writes on another. So a transaction
// holds no lock on a table before it applies its rows.
type database struct {
	connect Database
	schema  string
	// reader is nil while there is no SQLite file, and writer until it is needed.
	reader, writer db.Conn
}

var errNoSchemas = errors.New("the target has no schemas\nleave schema out")

func (d Database) open(ctx context.Context, schema string) (session, error) {
	session := &database{connect: d, schema: schema}
	reader, err := d(ctx, false)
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
			session.close()
			return nil, errNoSchemas
		}
	}
	return session, nil
}

func (d *database) close() {
	for _, conn := range []db.Conn{d.reader, d.writer} {
		if conn != nil {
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
		reader, err := d.connect(ctx, false)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		d.reader = reader
	}
	relation, err := core.FindRelation(ctx, d.reader, d.typed(name))
	if errors.Is(err, db.ErrNoTable) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return &databaseTable{Relation: relation, conn: d.reader}, nil
}

func (d *database) begin(ctx context.Context) (transaction, error) {
	if d.writer == nil {
		writer, err := d.connect(ctx, true)
		if err != nil {
			return nil, err
		}
		d.writer = writer
	}
	return d.beginOn(ctx, d.writer)
}

func (d *database) beginOn(ctx context.Context, conn db.Conn) (transaction, error) {
	tx, err := conn.Begin(ctx)
	return &databaseTx{Tx: tx, session: d}, err
}

type databaseTx struct {
	db.Tx
	session *database
	steps   int
}

func (t *databaseTx) load(ctx context.Context, name string, load db.Load, schema *arrow.Schema) (db.Writer, error) {
	t.steps++
	load.Table, load.Order = t.session.typed(name), t.steps
	return t.Load(ctx, load, schema)
}

func (t *databaseTx) edit(target targetTable, edit edit) *int64 {
	t.steps++
	table := target.(*databaseTable)
	engine := core.EngineOf(table.conn)
	if len(edit.set) == 0 {
		return t.Exec(engine.Delete(table.quoted(), edit.where), t.steps)
	}
	set := mapEach(edit.set, func(pair [2]string) [2]string { return [2]string{table.quote(pair[0]), pair[1]} })
	return t.Exec(engine.Update(table.quoted(), "", set, edit.where), t.steps)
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

func (t *databaseTable) query(ctx context.Context, items, rest string) (array.RecordReader, error) {
	return core.EngineOf(t.conn).Select(ctx, "SELECT "+items+" FROM "+t.quoted()+" AS t WHERE "+rest)
}
