package core

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// writer is one load. All of it is guarded by the transaction's mutex.
type writer struct {
	*tx
	load   db.Load
	schema *arrow.Schema
	table  *target

	// The plan. Names are those of the stream, and skipped those of generated columns.
	names, skipped []string
	bindings, keys []*binding
	stamps         stamps
	// added are the columns that this load gave the table.
	added []string

	// direct means that rows go straight into the table. They stop doing so when there is a stage.
	direct bool
	// stage is the temporary table, and position its column that numbers the rows.
	stage    string
	position Column
	// rows counts all that were written, and staged those now in the stage.
	rows, staged int64
	// seen follows the keys of a keyed load.
	seen *keySet

	// scratch holds the temporary tables of a keyed load.
	scratch scratch
	// referrers are the foreign keys that point to a table which is replaced. inPlace is set by clear.
	referrers []ForeignKey
	inPlace   bool
	// childLoaded means that the transaction also loads a table that refers to this one.
	childLoaded bool
	// late, if set, removes rows once such tables are loaded.
	late func(context.Context) error

	read   *db.Coverage
	shaped bool
	result db.Result
}

func (t *tx) Load(ctx context.Context, load db.Load, schema *arrow.Schema) (db.Writer, error) {
	if err := checkLoad(load, schema); err != nil {
		return nil, err
	}
	w := &writer{tx: t, load: load, schema: schema, seen: newKeySet()}
	err := t.use(ctx, nil, func(ctx context.Context) (err error) {
		if w.table, err = t.inspect(ctx, load.Table); err != nil {
			return err
		}
		t.ledgerBeside(load.Table, w.table.name)
		t.steps = append(t.steps, &step{order: load.Order, writer: w})
		return w.failure(w.start(ctx))
	})
	if err != nil {
		return nil, err
	}
	return w, nil
}

// failure names the table in an error.
func (w *writer) failure(err error) error {
	if _, named := errors.AsType[*db.StepError](err); named || err == nil {
		return err
	}
	return fmt.Errorf("table %s: %w", w.table.name, err)
}

func (w *writer) start(ctx context.Context) (err error) {
	if err := w.findReferrers(ctx); err != nil {
		return err
	}
	if w.mayGoDirect() && (w.load.Mode == db.Overwrite || !w.table.exists) {
		if err := w.Lock(ctx, []string{LockName(w.table.name)}); err != nil {
			return err
		}
		if err := w.inspectAgain(ctx); err != nil {
			return err
		}
	}
	if err := w.plan(ctx); err != nil {
		return err
	}
	// Altering a table now would keep its readers out for the whole load.
	if !w.mayGoDirect() || w.table.exists && len(w.lacking()) > 0 {
		return w.createStage(ctx)
	}
	w.direct = true
	if !w.table.exists {
		return w.create(ctx)
	}
	if w.load.Mode == db.Overwrite {
		w.result.Deleted, err = w.Run(ctx, w.Delete(w.table.quoted, always))
	}
	return err
}

func (w *writer) inspectAgain(ctx context.Context) error {
	table, err := w.inspect(ctx, w.load.Table)
	if err == nil {
		w.table = table
	}
	return err
}

// mayGoDirect reports whether what the load deletes is known before its rows are.
func (w *writer) mayGoDirect() bool {
	whole := len(w.load.Scope) == 0 && len(w.referrers) == 0 && (w.load.SourceColumn == "" || !w.table.exists)
	return w.load.Only && w.Traits().Direct && !w.table.Indirect && (w.load.Mode == db.Append || w.load.Mode == db.Overwrite && whole)
}

func (w *writer) createStage(ctx context.Context) error {
	name := "starflow_row"
	for containsAll(w.names, []string{name}) {
		name += "_"
	}
	position, err := w.Define(ctx, []arrow.Field{{Name: name, Type: arrow.PrimitiveTypes.Int64}}, nil)
	if err != nil {
		return err
	}
	w.position = position[0]
	w.stage, err = w.temporary(ctx, w.stageColumns())
	return err
}

func (w *writer) stageColumns() []Column { return append(columnsOf(w.bindings), w.position) }

// temporary creates a table that is joined on the keys, or else on the columns that other tables refer to.
func (w *writer) temporary(ctx context.Context, columns []Column) (string, error) {
	columns = slices.Clone(columns)
	for i := range columns {
		columns[i].NotNull = false
	}
	if !w.keyed() {
		return w.Temporary(ctx, columns, w.referredColumns())
	}
	return w.Temporary(ctx, columns, columnsOf(w.keys))
}

func (w *writer) Write(ctx context.Context, record arrow.Record) error {
	return w.use(ctx, w, func(ctx context.Context) error { return w.failure(w.write(ctx, record)) })
}

func (w *writer) write(ctx context.Context, record arrow.Record) error {
	if w.read != nil || int(record.NumCols()) != w.schema.NumFields() {
		return errors.New("a record came after the load's end, or with other columns than its first")
	}
	count := record.NumRows()
	if count == 0 {
		return nil
	}
	cast, err := build(make([]arrow.Field, len(w.bindings)+1), count, func(i int) (arrow.Array, error) {
		if i < len(w.bindings) {
			return w.cast(ctx, w.bindings[i], record.Column(w.bindings[i].source))
		}
		return w.positions(count), nil
	})
	if err != nil {
		return err
	}
	defer cast.Release()
	table, columns, before := w.table.quoted, columnsOf(w.bindings), w.rows
	if w.stage != "" {
		table, columns = w.stage, w.stageColumns()
		w.staged += count
	}
	if w.keyed() {
		w.seen.add(columnsOf(w.keys), mapEach(w.keys, func(key *binding) arrow.Array { return cast.Column(slices.Index(w.bindings, key)) }))
	}
	w.rows += count
	w.sending = w
	return w.Insert(ctx, table, columns, cast, before)
}

// positions numbers the next rows, if they are staged.
func (w *writer) positions(count int64) arrow.Array {
	if w.stage == "" {
		return records.Nulls(w.session.Memory, arrow.Null, int(count))
	}
	column := records.NewAppender(w.position.Field)
	for row := range count {
		column.Bits64(uint64(w.rows + row + 1))
	}
	return column.Take(w.session.Memory)
}

// cast gives a column its destination's type, and widens that if a value needs it.
func (w *writer) cast(ctx context.Context, b *binding, column arrow.Array) (arrow.Array, error) {
	if !arrow.TypeEqual(column.DataType(), b.from.Type) {
		return nil, fmt.Errorf("column %q of the rows changed from %s to %s", b.from.Name, b.from.Type, column.DataType())
	}
	counts := *b
	cast, err := b.caster.Cast(w.session.Memory, column)
	if misfit, ok := errors.AsType[*records.CastError](err); ok {
		b.nonFinite, b.withNUL = counts.nonFinite, counts.withNUL
		failure := &db.RowError{Row: misfit.Row, Err: Misfit(b.Column, w.rows+int64(misfit.Row)+1, misfit)}
		wide, ok := b.wider()
		if !ok || errors.Is(err, errNUL) || errors.Is(err, errNonFinite) {
			return nil, failure
		}
		if w.load.FailOnSchemaChange && w.table.exists {
			return nil, fmt.Errorf("%w; with schema_change: evolve the column would become %s", failure, records.TypeName(wide))
		}
		if widened, err := w.widen(ctx, b, wide); err != nil || !widened {
			return nil, errors.Join(failure, err)
		}
		return w.cast(ctx, b, column)
	}
	if (b.key || b.NotNull) && cast.NullN() > 0 {
		defer cast.Release()
		row := 0
		for !cast.IsNull(row) {
			row++
		}
		if b.key {
			return nil, &db.RowError{Row: row, Err: fmt.Errorf("key column %q is NULL in row %d, so the row cannot be told from others: filter it out, or give it a value", b.Name, w.rows+int64(row)+1)}
		}
		return nil, &db.RowError{Row: row, Err: fmt.Errorf("column %q is NOT NULL, but it is NULL in row %d", b.Name, w.rows+int64(row)+1)}
	}
	return cast, nil
}

// widen changes a column of the stage. The table's own follows when the load is applied.
func (w *writer) widen(ctx context.Context, b *binding, wide arrow.Field) (widened bool, err error) {
	if b.Elastic {
		b.Field = wide
		return true, w.newCaster(b)
	}
	if err := w.flush(ctx); err != nil {
		return false, err
	}
	var keys []string
	if slices.Contains(w.keys, b) {
		keys = namesOf(columnsOf(w.keys))
		w.seen.doubt() // a wider key has other bytes
	}
	defined, err := w.Define(ctx, []arrow.Field{wide}, keys)
	if err != nil {
		return false, err
	}
	// The engine's choice may be less than was asked for. It must be more than the column has.
	column := defined[0]
	if b.Kin != nil {
		column = b.Kin(column)
	}
	union, ok := records.Widen(column.Field, b.Field)
	if !ok || records.TypeName(union) != records.TypeName(column.Field) || records.TypeName(union) == records.TypeName(b.Field) {
		return false, nil
	}
	column.Name = b.Name
	column.Options, column.NotNull, column.Identity, column.Loose = b.Options, b.NotNull, b.Identity, b.Loose
	narrow := b.Column
	b.Column = column
	if w.stage == "" {
		err = w.createStage(ctx)
	} else {
		err = w.Retype(ctx, w.stage, narrow, column)
	}
	if err != nil {
		return false, err
	}
	return true, w.newCaster(b)
}

func (w *writer) Finish(ctx context.Context, read db.Coverage) error {
	return w.use(ctx, nil, func(context.Context) error {
		removes := w.load.Mode == db.Overwrite || w.load.Mode == db.ReplaceWindow || w.load.Missing != nil
		if read.Partial && removes && w.load.SourceColumn == "" {
			return w.failure(errors.New("only some sources were read, and the load would remove the rows of the others: set source_column"))
		}
		w.read = &read
		w.collectNotices()
		return nil
	})
}

func (w *writer) collectNotices() {
	for _, b := range w.bindings {
		w.result.Notices = append(w.result.Notices, b.notices(w.load)...)
	}
	for _, name := range w.skipped {
		if w.rows > 0 {
			w.result.Notices = append(w.result.Notices, db.Notice{Column: name, What: "were left out, because the table computes this column", Count: w.rows})
		}
	}
}

func (w *writer) Result() db.Result {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.result
}
