package mirror

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
)

func (d *database) define(ctx context.Context, rows definition) (changes []string, err error) {
	defer func() {
		if len(changes) > 0 {
			d.forgetTables(d.typed(rows.table))
		}
	}()
	table, err := d.find(ctx, rows.table)
	if err != nil {
		return nil, err
	}
	if table == nil {
		return d.createTable(ctx, rows)
	}
	changes, err = d.dropUnfitKey(ctx, table, rows.keys)
	if err != nil {
		return nil, err
	}
	retyped, err := d.retype(ctx, table, rows)
	return append(changes, retyped...), err
}

// createTable gives a table with no key an index, by which each store finds its rows.
func (d *database) createTable(ctx context.Context, rows definition) ([]string, error) {
	tx, err := d.beginOn(ctx, d.reader)
	if err != nil {
		return nil, err
	}
	defer tx.Abort()
	writer, err := tx.load(ctx, rows.table, db.Load{Mode: db.Append, Keys: rows.keys, Updatable: len(rows.keys) > 0}, rows.schema)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(writer.Finish(ctx, db.Coverage{}), tx.Commit(ctx)); err != nil || !writer.Result().Created {
		return nil, err
	}
	if len(rows.keys) > 0 || rows.sourceColumn == "" {
		return []string{created}, nil
	}
	table, err := d.find(ctx, rows.table)
	if err != nil || table == nil {
		return nil, err
	}
	_, err = d.reader.Exec(ctx, table.index([]string{rows.sourceColumn}))
	return []string{created}, err
}

const created = "created"

// dropUnfitKey leaves an index in place of a primary key that rows with other keys could break.
func (d *database) dropUnfitKey(ctx context.Context, table *databaseTable, keys []string) ([]string, error) {
	dropper, ok := core.EngineOf(d.reader).(core.KeyDropper)
	primary := table.primaryKey()
	fits := len(keys) > 0 && !slices.ContainsFunc(keys, func(key string) bool { return !lists.ContainsFold(primary, key) })
	if !ok || primary == nil || fits {
		return nil, nil
	}
	sql, err := dropper.DropKey(ctx, table.Name)
	if err != nil || sql == "" {
		return nil, err
	}
	tx, err := d.reader.Begin(ctx)
	if err != nil {
		return nil, err
	}
	defer tx.Abort()
	tx.Exec(sql, 0)
	tx.Exec(table.index(primary), 1)
	change := fmt.Sprintf("made an index of the primary key (%s), which is not every store's key", strings.Join(primary, ", "))
	return []string{change}, tx.Commit(ctx)
}

// retype makes text of a column that a mask has made text. It also widens a float of
// 32 bits before it gets a finer number: 0.1 would fit, and change once it is widened.
func (d *database) retype(ctx context.Context, table *databaseTable, rows definition) (changes []string, err error) {
	engine := core.EngineOf(d.reader)
	for _, field := range rows.schema.Fields() {
		i := slices.IndexFunc(table.Columns, func(column core.Column) bool { return strings.EqualFold(column.Name, field.Name) })
		if i < 0 {
			continue
		}
		from := table.Columns[i]
		becomesText := lists.ContainsFold(rows.masked, field.Name) && records.IsPlainText(field) && !records.IsPlainText(from.Field)
		if !becomesText && (from.Field.Type.ID() != arrow.FLOAT32 || field.Type.ID() != arrow.FLOAT64) {
			continue
		}
		field.Name = from.Name
		to, err := engine.Define(ctx, []arrow.Field{field}, nil)
		if err != nil {
			return nil, err
		}
		if err := retypeColumn(ctx, engine, table, from, to[0]); err != nil {
			return nil, fmt.Errorf("changing column %q from %s to %s: %w", from.Name, from.Type, to[0].Type, err)
		}
		changes = append(changes, fmt.Sprintf("changed column %q from %s to %s", from.Name, from.Type, to[0].Type))
	}
	return changes, nil
}

func retypeColumn(ctx context.Context, engine core.Engine, table *databaseTable, from, to core.Column) error {
	if err := engine.Begin(ctx); err != nil {
		return err
	}
	to.NotNull = from.NotNull
	err := engine.Lock(ctx, []string{core.LockName(table.Name)})
	if err == nil {
		err = engine.Retype(ctx, table.quoted(), from, to)
	}
	if err != nil {
		engine.Rollback(nil)
		return err
	}
	return engine.Commit(ctx)
}

// primaryKey is the unique index that allows no NULL: a mirror makes no other column NOT NULL.
func (t *databaseTable) primaryKey() []string {
	var required []string
	for _, column := range t.Columns {
		if isRowID := column.Elastic && column.Fixed; column.NotNull || isRowID {
			required = append(required, column.Name)
		}
	}
	for _, index := range t.Indexes {
		if index.Unique && !slices.ContainsFunc(index.Columns, func(name string) bool { return !lists.ContainsFold(required, name) }) {
			return index.Columns
		}
	}
	return nil
}

func (t *databaseTable) index(columns []string) string {
	return fmt.Sprintf("CREATE INDEX starflow_%.8x ON %s (%s)", sha256.Sum256([]byte(t.Name.Name)), t.quoted(), strings.Join(mapEach(columns, t.quote), ", "))
}
