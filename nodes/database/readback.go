package database

import (
	"context"
	"errors"
	"strings"

	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/proof"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
)

// inspect calls look with a connection to the target. A target that does not exist yet is no error.
func (l *load) inspect(ctx context.Context, task builtin.Task, look func(db.Conn) error) error {
	opened, err := l.Open(ctx, task)
	if err != nil {
		return err
	}
	defer opened.Close()
	conn := opened.(*target).conn
	if conn == nil {
		return nil
	}
	if err := look(conn); !errors.Is(err, db.ErrNoTable) {
		return err
	}
	return nil
}

func (l *load) Matching() builtin.Matching {
	return builtin.Matching{
		Table: l.Table, Keys: l.Keys, NewestBy: l.NewestBy, MaxDeleteShare: l.MaxDeleteShare,
		Policies: proof.Policies{NULCharacters: l.NULCharacters, NonFinite: l.NonFinite, ExcessDigits: l.ExcessDigits},
	}
}

func (l *load) ReadBack(ctx context.Context, task builtin.Task, window *db.Window, read func(array.RecordReader) error) error {
	return l.inspect(ctx, task, func(conn db.Conn) error {
		table, err := core.FindRelation(ctx, conn, l.Table)
		if err != nil {
			return err
		}
		conditions := []string{"1 = 1"}
		if table.Has(l.TenantColumn) {
			own, err := table.Is(l.TenantColumn, task.Run().Tenant)
			if err != nil {
				return err
			}
			conditions = append(conditions, own)
		}
		if l.Mode == db.SCD2 && table.Has(l.ValidTo) {
			conditions = append(conditions, table.IsNull(l.ValidTo))
		} else if l.DeleteMissing == "soft" && table.Has(l.DeletedColumn) {
			conditions = append(conditions, table.IsNull(l.DeletedColumn))
		}
		if within, ok := table.Within(window); ok {
			conditions = append(conditions, within)
		}
		rows, err := conn.Query(ctx, db.Query{SQL: "SELECT * FROM " + table.Name.Quoted(conn.Dialect()) + " AS t WHERE " + strings.Join(conditions, " AND ")})
		if err != nil {
			return err
		}
		defer rows.Release()
		return read(rows)
	})
}

// Rehearse stages the rows, which checks each value, and then rolls back.
func (l *load) Rehearse(ctx context.Context, task builtin.Task, rows array.RecordReader) (ddl []string, err error) {
	ddl = []string{"created"}
	err = l.inspect(ctx, task, func(conn db.Conn) error {
		tx, err := conn.Begin(ctx)
		if err != nil {
			return err
		}
		defer tx.Abort()
		writer, err := l.stage(ctx, task, tx, rows, func(*db.Load) {}, task.Coverage)
		if err == nil {
			ddl = core.Planned(writer)
		}
		return err
	})
	for err == nil && rows.Next() { // where there is no database yet
	}
	return ddl, errors.Join(err, rows.Err())
}

// Repair upserts where there are keys, which leaves the rows that are right alone.
func (l *load) Repair(ctx context.Context, task builtin.Task, rows array.RecordReader, reach builtin.Repair) (db.Result, error) {
	database, err := l.database(task)
	if err != nil {
		return db.Result{}, err
	}
	own, err := begin(ctx, task, database)
	if err != nil {
		return db.Result{}, err
	}
	defer own.Abort()
	narrow := func(spec *db.Load) {
		spec.Window, spec.Missing = reach.Window, nil
		switch {
		case len(spec.Keys) > 0 && !l.keyed():
			spec.Mode = db.Upsert
		case len(spec.Keys) == 0 && reach.Window != nil:
			spec.Mode = db.ReplaceWindow
		}
		if len(spec.Keys) > 0 && reach.Removes {
			spec.Missing = &db.Missing{MaxShare: 1}
		}
		if spec.Missing != nil && l.DeleteMissing == "soft" {
			spec.Missing.SoftColumn = l.DeletedColumn
		}
	}
	writer, err := l.stage(ctx, task, own.tx, rows, narrow, func() db.Coverage { return reach.Coverage })
	if err != nil {
		return db.Result{}, err
	}
	err = own.tx.Commit(ctx)
	return writer.Result(), err
}

// stage is the load's work within a transaction that is not its group's.
func (l *load) stage(ctx context.Context, task builtin.Task, tx db.Tx, rows array.RecordReader, adjust func(*db.Load), read func() db.Coverage) (db.Writer, error) {
	schema, err := l.withTenant(rows.Schema())
	if err != nil {
		return nil, err
	}
	spec, err := l.spec(task, schema)
	if err != nil {
		return nil, err
	}
	spec.Only, spec.Watch = false, nil
	adjust(&spec)
	writer, err := tx.Load(ctx, spec, schema)
	if err != nil {
		return nil, err
	}
	if err := l.writeAll(ctx, task, writer, rows, spec, schema); err != nil {
		return nil, err
	}
	return writer, writer.Finish(ctx, read())
}
