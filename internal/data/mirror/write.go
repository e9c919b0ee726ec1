package mirror

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/data/db"
)

// loader writes a table's rows into a transaction, which it asks for with the first.
type loader struct {
	*table
	begin func(context.Context) (transaction, error)
	// only promises that the transaction has no other step.
	only   bool
	writer db.Writer
	rows   int64
}

func (l *loader) open(ctx context.Context, schema *arrow.Schema) error {
	load := db.Load{
		Mode: db.Append, Keys: l.targetKey(), Updatable: len(l.key) > 0, Only: l.only, SourceColumn: l.spec.SourceColumn,
		NULCharacters: l.spec.NULCharacters, NonFinite: l.spec.NonFinite, ExcessDigits: l.spec.ExcessDigits,
	}
	if len(l.key) > 0 && l.stored > 0 {
		load.Mode, load.Changed = db.Upsert, true
	}
	// A lone load creates its table itself, which lets it add the key after the rows.
	if createsTable := l.only && l.into == nil && len(l.key) > 0; !createsTable {
		if err := l.define(ctx, schema); err != nil {
			return err
		}
	}
	tx, err := l.begin(ctx)
	if err != nil {
		return err
	}
	l.writer, err = tx.load(ctx, l.name, load, schema)
	return err
}

func (t *table) define(ctx context.Context, schema *arrow.Schema) error {
	t.defining.Lock()
	defer t.defining.Unlock()
	rows := definition{table: t.name, sourceColumn: t.spec.SourceColumn, schema: schema, keys: t.targetKey(), masked: targetNames(t.masked())}
	changes, err := t.target.define(ctx, rows)
	t.report.Changes = append(t.report.Changes, changes...)
	return err
}

func (l *loader) write(ctx context.Context, record arrow.Record) error {
	if l.writer == nil {
		if err := l.open(ctx, record.Schema()); err != nil {
			return err
		}
	}
	l.rows += record.NumRows()
	return l.writer.Write(ctx, record)
}

// finish ends the rows. If there were none, it still gives the target the table and the columns that it lacks.
func (l *loader) finish(ctx context.Context) error {
	if l.writer == nil && len(l.lacking()) > 0 && l.fetched == 0 {
		schema, err := l.describe(ctx)
		if err != nil {
			return err
		}
		if err := l.open(ctx, schema); err != nil {
			return err
		}
	}
	if l.writer == nil {
		return nil
	}
	return l.writer.Finish(ctx, db.Coverage{})
}

// lacking lists the columns that the target's table has not.
func (t *table) lacking() []string {
	names := targetNames(t.columns)
	if t.spec.Deletes == Mark {
		names = append(names, t.spec.DeletedColumn)
	}
	return slices.DeleteFunc(names, func(name string) bool { return t.into != nil && lists.ContainsFold(t.into.columns(), name) })
}

// account adds what the load did to the report, once it is prepared.
func (l *loader) account() error {
	if l.writer == nil {
		return nil
	}
	result, report := l.writer.Result(), &l.report
	if result.Superseded > 0 {
		return l.failure(errors.New("rows with different keys at the store have one key in the target's types\nmirror it with keys: [] under settings"))
	}
	if result.Created {
		report.Changes = append(report.Changes, created)
	}
	report.Inserted += result.Inserted
	report.Updated += result.Updated
	report.Changes = append(report.Changes, result.Changes...)
	report.Notices = append(report.Notices, result.Notices...)
	// One row has replaced several with its key, which only a table with no primary key can have.
	l.again = l.again || result.Inserted+result.Updated > l.rows
	return nil
}

// pieces commits a first load as it goes.
type pieces struct {
	table *table
	// tx and loader are nil between two pieces.
	tx             transaction
	loader         *loader
	started, until time.Time
	// failed is set by an error of the target's.
	failed bool
}

// loadInPieces commits the rows that have arrived even if the store then fails.
func (t *table) loadInPieces(ctx context.Context) error {
	p := &pieces{table: t, started: time.Now()}
	defer p.abort()
	err := t.transfer(ctx, p.write)
	if p.failed || err != nil && p.loader == nil {
		return err
	}
	if p.loader == nil {
		p.start()
	}
	commitErr := p.commit(ctx)
	if err != nil {
		return err
	}
	if commitErr != nil {
		return commitErr
	}
	return t.findTarget(ctx)
}

// start begins a piece. Pieces grow, so that a long load has few, and a kill loses little of it.
func (p *pieces) start() {
	// Beside other stores, a load straight into the table would hold its lock for as long as its own link takes.
	p.loader = &loader{table: p.table, only: len(p.table.sources) == 1}
	p.loader.begin = func(ctx context.Context) (transaction, error) {
		tx, err := p.table.target.begin(ctx)
		if err == nil {
			p.tx = tx
		}
		return tx, err
	}
	p.until = time.Now().Add(p.table.pieceTime + time.Since(p.started)/10)
}

func (p *pieces) write(ctx context.Context, record arrow.Record) error {
	if p.loader == nil {
		p.start()
	}
	err := p.loader.write(ctx, record)
	if err == nil && !time.Now().Before(p.until) {
		err = p.commit(ctx)
	}
	p.failed = err != nil
	return err
}

func (p *pieces) commit(ctx context.Context) error {
	defer p.abort()
	if err := p.loader.finish(ctx); err != nil || p.tx == nil {
		return err
	}
	return commit(ctx, p.tx, p.loader.account)
}

func (p *pieces) abort() {
	if p.tx != nil {
		p.tx.Abort()
	}
	p.tx, p.loader = nil, nil
}
