package core

import (
	"context"
	"fmt"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db"
)

// shape makes the table ready for the staged rows. It runs under the table's
// lock, and looks again, since another run or an earlier step may have changed it.
func (w *writer) shape(ctx context.Context) (err error) {
	if w.shaped || w.stage == "" {
		return nil
	}
	w.shaped = true
	if err := w.inspectAgain(ctx); err != nil {
		return err
	}
	if err := w.checkTable(); err != nil {
		return err
	}
	if !w.stageFits() {
		if err := w.restage(ctx); err != nil {
			return err
		}
	}
	if w.stamps, err = w.stampColumns(ctx); err != nil {
		return err
	}
	if err := w.createScratch(ctx); err != nil {
		return err
	}
	if !w.table.exists {
		return w.create(ctx)
	}
	for _, column := range w.lacking() {
		column.NotNull = false
		if _, err := w.Run(ctx, "ALTER TABLE "+w.table.quoted+" ADD "+w.Definitions([]Column{column})); err != nil {
			return fmt.Errorf("adding column %q: %w", column.Name, err)
		}
		w.added = append(w.added, column.Name)
		w.result.Changes = append(w.result.Changes, fmt.Sprintf("added column %q %s", column.Name, column.Type))
	}
	for _, b := range w.bindings {
		if now, err := w.table.column(b.Name); err == nil && now.Type != b.Type {
			change := fmt.Sprintf("column %q from %s to %s", b.Name, now.Type, b.Type)
			if err := w.Retype(ctx, w.table.quoted, now, b.Column); err != nil {
				return fmt.Errorf("widening %s: %w", change, err)
			}
			w.result.Changes = append(w.result.Changes, "widened "+change)
		}
	}
	return nil
}

// allColumns are those that the load writes.
func (w *writer) allColumns() []Column { return append(columnsOf(w.bindings), w.stamps.all()...) }

// lacking returns the columns that the load writes and the table has not.
func (w *writer) lacking() []Column {
	existing := namesOf(w.table.Columns)
	return slices.DeleteFunc(w.allColumns(), func(column Column) bool { return slices.Contains(existing, column.Name) })
}

// stageFits reports whether the table is still as the staged values were checked for.
func (w *writer) stageFits() bool {
	existing := namesOf(w.table.Columns)
	for _, b := range w.bindings {
		i, err := findName(existing, b.Name)
		if i < 0 {
			if err != nil || w.table.exists && w.load.FailOnSchemaChange {
				return false
			}
			continue
		}
		now := w.table.Columns[i]
		if now.Name != b.Name || now.Type != b.Type && now.Type != b.declared || now.Generated || !w.direct && !b.byValue && now.Options != b.Options {
			return false
		}
	}
	return true
}

// restageRows is how many rows are held in memory at a time.
const restageRows = 50_000

// restage passes the staged rows through a new plan, into a new stage.
func (w *writer) restage(ctx context.Context) error {
	old := *w
	fields := mapEach(old.bindings, func(b *binding) arrow.Field {
		field := b.Field
		field.Name = b.from.Name
		return field
	})
	w.schema, w.bindings, w.keys, w.skipped = arrow.NewSchema(fields, nil), nil, nil, nil
	w.read, w.rows, w.staged = nil, old.rows-old.staged, 0
	w.seen = newKeySet()
	if err := w.plan(ctx); err != nil {
		return err
	}
	if err := w.createStage(ctx); err != nil {
		return err
	}
	position := w.ref("s", old.position)
	for first := w.rows; first < old.rows; first += restageRows {
		err := w.rewrite(ctx, fields, fmt.Sprintf("SELECT %s FROM %s AS s WHERE %s > %d AND %[3]s <= %[5]d ORDER BY %[3]s",
			w.sql.Names("s.", columnsOf(old.bindings)), old.stage, position, first, first+restageRows))
		if err != nil {
			return err
		}
	}
	w.read = old.read
	w.collectNotices()
	return nil
}

// rewrite writes the rows of a query, once the connection is free of it.
func (w *writer) rewrite(ctx context.Context, fields []arrow.Field, query string) error {
	rows, err := w.Select(ctx, query)
	if err != nil {
		return err
	}
	defer rows.Release()
	var held []arrow.Record
	defer func() {
		for _, record := range held {
			record.Release()
		}
	}()
	for rows.Next() {
		record, err := w.castTo(rows.Record(), fields)
		if err != nil {
			return err
		}
		held = append(held, record)
	}
	if err := rows.Err(); err != nil {
		return err
	}
	for _, record := range held {
		if err := w.write(ctx, record); err != nil {
			return err
		}
	}
	return w.flush(ctx)
}

// primaryKey is that of a table that the load creates.
func (w *writer) primaryKey() []Column {
	if w.load.Mode == db.SCD2 {
		return append(columnsOf(w.keys), *w.stamps.validFrom)
	}
	return columnsOf(w.keys)
}

func (w *writer) create(ctx context.Context) error {
	columns, key := w.allColumns(), w.primaryKey()
	for i := range columns {
		columns[i].NotNull = slices.Contains(namesOf(key), columns[i].Name)
	}
	body, traits := w.Definitions(columns), w.Traits()
	if len(key) > 0 && !traits.LateKey {
		body += ", PRIMARY KEY (" + w.sql.Names("", key) + ")"
	} else if len(key) == 0 && traits.OwnKey != "" {
		body += ", " + traits.OwnKey
	}
	if err := w.CreateSchema(ctx, w.table.name.Schema); err != nil {
		return fmt.Errorf("creating its schema: %w", err)
	}
	options := traits.TableOptions
	if w.load.Updatable {
		options += traits.TableRoom
	}
	if _, err := w.Run(ctx, "CREATE TABLE "+w.table.quoted+" ("+body+")"+options); err != nil {
		return fmt.Errorf("creating it: %w", err)
	}
	w.created = append(w.created, w.table.name)
	w.result.Created = true
	if traits.DDLCommits { // elsewhere it is quicker after the rows
		return w.indexCursor(ctx)
	}
	return nil
}

func (w *writer) addLateKey(ctx context.Context) error {
	key := w.primaryKey()
	if !w.result.Created || !w.Traits().LateKey || len(key) == 0 {
		return nil
	}
	sql := "ALTER TABLE " + w.table.quoted + " ADD PRIMARY KEY (" + w.sql.Names("", key) + ")"
	if w.load.Updatable {
		sql += w.Traits().KeyRoom
	}
	_, err := w.Run(ctx, sql)
	return err
}
