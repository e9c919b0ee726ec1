package database

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

func (l *load) Run(ctx context.Context, public nodes.Task) error {
	task, rows := builtin.Of(public), public.Inputs()[0]
	if l.distributes() {
		return l.distribute(ctx, task)
	}
	schema, err := l.withTenant(rows.Schema())
	if err != nil {
		return err
	}
	spec, err := l.spec(task, schema)
	if err != nil {
		return err
	}
	database, err := l.database(task)
	if err != nil {
		return err
	}
	shared, err := join(ctx, task, database)
	if err != nil {
		return err
	}
	writer, err := shared.tx.Load(ctx, spec, schema)
	if err != nil {
		return err
	}
	shared.add(task, l.Table, func() { l.report(task, spec, writer.Result()) })
	if err := l.writeAll(ctx, task, writer, rows, spec, schema); err != nil {
		return err
	}
	return writer.Finish(ctx, task.Coverage())
}

func (l *load) withTenant(schema *arrow.Schema) (*arrow.Schema, error) {
	if l.TenantColumn == "" {
		return schema, nil
	}
	return withLabel(schema, l.TenantColumn, "tenant_column")
}

func (l *load) writeAll(ctx context.Context, task nodes.Task, writer db.Writer, rows array.RecordReader, spec db.Load, schema *arrow.Schema) error {
	for rows.Next() {
		if err := l.write(ctx, task, writer, rows.Record(), schema); err != nil {
			return blameRow(err, rows.Record(), spec)
		}
	}
	return rows.Err()
}

func (l *load) write(ctx context.Context, task nodes.Task, writer db.Writer, record arrow.Record, schema *arrow.Schema) error {
	if l.TenantColumn != "" {
		record = labelled(record, schema, task.Run().Tenant)
		defer record.Release()
	}
	return writer.Write(ctx, record)
}

func (l *load) spec(task builtin.Task, schema *arrow.Schema) (db.Load, error) {
	spec := db.Load{
		Order: task.Order(), Only: task.Alone(), Table: l.Table, Mode: l.Mode, Keys: l.Keys, NewestBy: l.NewestBy,
		Scope: l.scope(task), SourceColumn: builtin.SourceField(schema, task.SourceColumn()),
		History:            db.History{ValidFrom: l.ValidFrom, ValidTo: l.ValidTo, Current: l.Current},
		FailOnSchemaChange: l.SchemaChange == "fail", Now: task.Run().Now,
		NULCharacters: l.NULCharacters, NonFinite: l.NonFinite, ExcessDigits: l.ExcessDigits,
	}
	if len(l.Keys) > 0 && builtin.CheckKeys(l.Keys, l.TenantColumn) != nil {
		spec.Keys = slices.Concat([]string{l.TenantColumn}, l.Keys)
	}
	if incremental := task.Incremental(); incremental != nil && incremental.Followed {
		spec.Cursor, spec.CursorBy = incremental.Column, spec.SourceColumn
	}
	if l.deletes() {
		spec.Missing = &db.Missing{MaxShare: l.MaxDeleteShare}
		if task.AllowsDeletes() {
			spec.Missing.MaxShare = 1
		}
		if l.DeleteMissing == "soft" {
			spec.Missing.SoftColumn = l.DeletedColumn
		}
	}
	if l.Mode == db.ReplaceWindow {
		window := task.Window()
		if window == nil {
			return spec, errors.New("mode: replace_window needs a window")
		}
		spec.Window = &db.Window{Column: l.WindowColumn, Start: window.Start, End: window.End}
	}
	if !l.keyed() {
		return spec, nil
	}
	if cursor := task.Incremental(); cursor != nil && builtin.ColumnIndex(schema, cursor.Column) >= 0 {
		if spec.NewestBy == "" {
			spec.NewestBy = cursor.Column
		}
	}
	spec.Watch = builtin.WatchOf(task, schema)
	return spec, builtin.CheckKeys(l.Keys, spec.SourceColumn)
}

// report tells what a committed load did.
func (l *load) report(task builtin.Task, spec db.Load, result db.Result) {
	builtin.Loaded{
		Table: l.Table, Effect: l.Traits().Writes, Result: result, NewestBy: spec.NewestBy, NewestDeclared: l.NewestBy != "", Watch: spec.Watch,
	}.Report(task)
	warnOfNotices(task, result.Notices)
}

// blameRow names the key and the source of a row that the table cannot take.
func blameRow(err error, record arrow.Record, spec db.Load) error {
	refused, ok := errors.AsType[*db.RowError](err)
	if !ok {
		return err
	}
	cell := func(column string) (any, bool) {
		at := builtin.ColumnIndex(record.Schema(), column)
		if at < 0 {
			return nil, false
		}
		return records.Cell(record.Schema().Field(at), record.Column(at), refused.Row), true
	}
	var key []string
	for _, column := range spec.Keys {
		if value, found := cell(column); found && column != spec.SourceColumn {
			key = append(key, column+" "+units.Clip(values.Text(value), 80))
		}
	}
	if len(key) > 0 {
		err = fmt.Errorf("the row with %s: %w", strings.Join(key, ", "), err)
	}
	if source, found := cell(spec.SourceColumn); found {
		return &builtin.SourceError{Source: strings.Clone(values.Text(source)), Err: err}
	}
	return err
}
