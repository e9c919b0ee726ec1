package core

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// checkLoad refuses a load that makes no sense for any table.
func checkLoad(load db.Load, schema *arrow.Schema) error {
	keyed := load.Mode == db.Upsert || load.Mode == db.SCD2
	switch {
	case !keyed && load.Mode != db.Append && load.Mode != db.Overwrite && load.Mode != db.ReplaceWindow:
		return fmt.Errorf("unknown mode %q", load.Mode)
	case keyed && len(load.Keys) == 0:
		return fmt.Errorf("mode %s needs keys", load.Mode)
	case !keyed && load.Missing != nil:
		return fmt.Errorf("mode %s cannot delete missing rows", load.Mode)
	case load.Mode == db.ReplaceWindow && load.Window == nil:
		return errors.New("mode replace_window needs a window")
	case load.Mode == db.SCD2 && (load.History.ValidFrom == "" || load.History.ValidTo == ""):
		return errors.New("mode scd2 needs the names of its history columns")
	case schema.NumFields() == 0:
		return errors.New("the rows have no columns")
	}
	_, err := NewSchema(schema.Fields())
	return err
}

func (w *writer) keyed() bool { return w.load.Mode == db.Upsert || w.load.Mode == db.SCD2 }

// plan binds each column of the stream to one of the table, existing or new.
func (w *writer) plan(ctx context.Context) error {
	if err := w.checkTable(); err != nil {
		return err
	}
	fields := w.schema.Fields()
	w.names = mapEach(fields, func(field arrow.Field) string { return field.Name })
	var keys []string
	for _, key := range w.load.Keys {
		i, err := needName(w.names, key, "the rows")
		if err != nil && w.load.SourceColumn == "" && suggest.Nearest(key, w.names) == "" {
			return fmt.Errorf("keys: %w\nif it is to name each row's store, set source_column: %s on the extract", err, key)
		}
		if err != nil {
			return fmt.Errorf("keys: %w", err)
		}
		if !slices.Contains(keys, w.names[i]) {
			keys = append(keys, w.names[i])
		}
	}
	columns, err := w.columnsFor(ctx, fields, keys)
	if err != nil {
		return err
	}
	for i, column := range columns {
		b := &binding{Column: column, source: i, from: fields[i], declared: column.Type}
		b.key = slices.Contains(keys, b.from.Name) && (w.keyed() || !w.table.exists)
		if column.Generated {
			w.skipped = append(w.skipped, column.Name)
			continue
		}
		if column.For != nil {
			b.Field = column.For(b.from)
		}
		if err := w.newCaster(b); err != nil {
			return err
		}
		w.bindings = append(w.bindings, b)
	}
	if len(w.bindings) == 0 {
		return errors.New("the table computes every column of the rows itself")
	}
	for _, key := range keys {
		b, err := w.binding(key)
		if err != nil {
			return err
		}
		w.keys = append(w.keys, b)
		if err := w.findRespelled(ctx, b); err != nil {
			return err
		}
	}
	if w.stamps, err = w.stampColumns(ctx); err != nil {
		return err
	}
	return w.checkNamedColumns()
}

// findRespelled makes a key match by value, which no index of the table serves, if its text would not do.
func (w *writer) findRespelled(ctx context.Context, key *binding) error {
	if key.Respelled == "" || !w.keyed() || !records.IsCalendar(key.from) && !records.IsCalendar(key.Field) || !slices.Contains(namesOf(w.table.Columns), key.Name) {
		return nil
	}
	rows, err := w.fetch(ctx, "SELECT COUNT(*) AS n FROM "+w.table.quoted+" AS t WHERE "+wrap(key.Respelled, w.ref("t", key.Column)))
	mayWiden := key.Field.Type.ID() == arrow.DATE32 && key.from.Type.ID() == arrow.TIMESTAMP
	if err == nil && (countOf(rows[0][0]) > 0 || mayWiden) {
		// The stage's column takes the collation, and rules as the left side of each comparison.
		key.Options, key.Loose, key.byValue = strings.TrimPrefix(key.Order, "%s "), false, true
	}
	return err
}

// checkTable refuses a table on which the mode would do harm, or could not work.
func (w *writer) checkTable() error {
	switch table := w.table; {
	case !table.exists:
		return w.CheckName(table.name.Name)
	case table.Unwritable != nil:
		return table.Unwritable
	}
	if w.load.Mode == db.SCD2 {
		for _, index := range w.table.Indexes {
			if index.Unique && containsAll(w.load.Keys, index.Columns) {
				return fmt.Errorf("it is unique on (%s), so it cannot hold versions of a row: add %s to that key", strings.Join(index.Columns, ", "), w.load.History.ValidFrom)
			}
		}
	}
	return nil
}

func containsAll(names, wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(name string) bool {
		return !lists.ContainsFold(names, name)
	})
}

// columnsFor returns the table's column for each field, defining those that it lacks.
func (w *writer) columnsFor(ctx context.Context, fields []arrow.Field, keys []string) ([]Column, error) {
	columns, existing := make([]Column, len(fields)), namesOf(w.table.Columns)
	claimed := map[int]string{}
	var lacking []arrow.Field
	var places []int
	for i, field := range fields {
		found, err := findName(existing, field.Name)
		if err != nil {
			return nil, err
		}
		if found >= 0 {
			if other, ok := claimed[found]; ok {
				return nil, fmt.Errorf("columns %q and %q would both go into column %q: rename one", other, field.Name, existing[found])
			}
			claimed[found], columns[i] = field.Name, w.table.Columns[found]
			continue
		}
		if w.table.exists && w.load.FailOnSchemaChange {
			return nil, fmt.Errorf("it has no column %q, and schema_change is fail: add the column, drop it from the rows, or set schema_change: evolve", field.Name)
		}
		if field.Name == "" {
			return nil, fmt.Errorf("column %d of the rows has no name: give it one with AS", i+1)
		}
		if err := w.CheckName(field.Name); err != nil {
			return nil, err
		}
		lacking, places = append(lacking, field), append(places, i)
	}
	if len(lacking) == 0 {
		return columns, nil
	}
	defined, err := w.Define(ctx, lacking, keys)
	for i, column := range defined {
		columns[places[i]] = column
	}
	return columns, err
}

// stamps are the columns that a mode fills in itself. One that is not used is nil.
type stamps struct{ deleted, validFrom, validTo, current *Column }

func (s stamps) all() (columns []Column) {
	for _, column := range []*Column{s.deleted, s.validFrom, s.validTo, s.current} {
		if column != nil {
			columns = append(columns, *column)
		}
	}
	return columns
}

func (w *writer) stampColumns(ctx context.Context) (s stamps, err error) {
	add := func(slot **Column, name string, kind arrow.DataType) {
		if err != nil || name == "" {
			return
		}
		if containsAll(w.names, []string{name}) {
			err = fmt.Errorf("the load fills in column %q itself, but the rows have one of that name: rename either", name)
			return
		}
		var keys []string
		if slot == &s.validFrom && !w.table.exists {
			keys = []string{name}
		}
		var columns []Column
		if columns, err = w.columnsFor(ctx, []arrow.Field{{Name: name, Type: kind}}, keys); err == nil {
			*slot = &columns[0]
		}
	}
	if history := w.load.History; w.load.Mode == db.SCD2 {
		add(&s.validFrom, history.ValidFrom, records.Instant)
		add(&s.validTo, history.ValidTo, records.Instant)
		add(&s.current, history.Current, arrow.FixedWidthTypes.Boolean)
	} else if w.load.Missing != nil {
		add(&s.deleted, w.load.Missing.SoftColumn, records.Instant)
	}
	return s, err
}

// checkNamedColumns makes sure that the rows have each column that the load names.
func (w *writer) checkNamedColumns() error {
	names := []string{w.load.SourceColumn}
	if w.keyed() {
		names = append(names, w.load.NewestBy)
		if watch := w.load.Watch; watch != nil {
			names = append(names, watch.Column, watch.By)
		}
	}
	if w.load.Mode == db.Append || w.keyed() && w.load.Missing == nil {
		names[0] = "" // no row is removed, so sources need not be told apart
	}
	for _, name := range names {
		if name != "" {
			if _, err := w.binding(name); err != nil {
				return err
			}
		}
	}
	if w.load.Mode == db.Append {
		return nil
	}
	_, err := w.inReach("s", false)
	return err
}

// binding finds a column of the stream by the name that a user typed.
func (w *writer) binding(name string) (*binding, error) {
	i, err := needName(w.names, name, "the rows")
	if err != nil {
		return nil, err
	}
	for _, b := range w.bindings {
		if b.source == i {
			return b, nil
		}
	}
	return nil, fmt.Errorf("the table computes column %q itself, so the load cannot go by it", name)
}

func (w *writer) column(name string) (Column, error) {
	b, err := w.binding(name)
	if err != nil {
		return Column{}, err
	}
	return b.Column, nil
}

func columnsOf(bindings []*binding) []Column {
	return mapEach(bindings, func(b *binding) Column { return b.Column })
}
