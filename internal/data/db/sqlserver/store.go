package sqlserver

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// write is the state between Begin and Commit. Rows are staged before the
// transaction starts, so that it is open only while they are applied.
type write struct {
	transaction driver.Tx
	temporaries []string
	// settingsChanged means that a user's statement has run, and may have said SET or USE.
	settingsChanged bool
}

// Begin implements core.Store.
func (e *engine) Begin(ctx context.Context) error {
	if err := e.restoreSettings(ctx); err != nil {
		return err
	}
	e.write = &write{}
	return nil
}

func (e *engine) restoreSettings(ctx context.Context) error {
	sql := sessionSettings + " SET ROWCOUNT 0; SET TRANSACTION ISOLATION LEVEL READ COMMITTED;"
	if e.config.Database != "" {
		sql += " USE " + e.SQL.QuoteName(e.config.Database) + ";"
	}
	_, err := e.exec(ctx, sql)
	return err
}

// settle undoes what a user's statement did to the session, before Starflow's own run.
func (e *engine) settle(ctx context.Context) error {
	if e.write == nil || !e.write.settingsChanged {
		return nil
	}
	e.write.settingsChanged = false
	return e.restoreSettings(ctx)
}

// Lock implements core.Store, with application locks: they keep no reader or other writer waiting.
func (e *engine) Lock(ctx context.Context, names []string) error {
	if err := e.startTransaction(ctx); err != nil {
		return err
	}
	for _, name := range names {
		status, err := e.value(ctx, "DECLARE @status int;\nEXEC @status = sys.sp_getapplock @Resource = "+e.unicode("starflow "+name)+
			", @LockMode = 'Exclusive', @LockOwner = 'Transaction', @LockTimeout = -1;\nSELECT @status AS status")
		if err != nil {
			return err
		}
		if numberOf(status) < 0 {
			return db.Transient(fmt.Errorf("waiting for another load into %s: sp_getapplock returned %d", name, status))
		}
	}
	return nil
}

func (e *engine) startTransaction(ctx context.Context) (err error) {
	switch {
	case e.driver == nil:
		return errWriteLost
	case e.write.transaction != nil:
		return nil
	}
	defer e.watch(ctx)()
	// The driver would keep ctx for the commit, which comes after ctx has ended.
	e.write.transaction, err = e.driver.BeginTx(context.WithoutCancel(ctx), driver.TxOptions{})
	return e.failed(ctx, err, false)
}

// Temporary implements core.Store. It makes no index, since the server joins by hashing.
func (e *engine) Temporary(ctx context.Context, columns, _ []core.Column) (string, error) {
	staged := make([]core.Column, len(columns))
	for i, column := range columns {
		staged[i] = stagedColumn(column)
	}
	table := fmt.Sprintf("#starflow_stage_%d", len(e.write.temporaries)+1)
	if _, err := e.Run(ctx, "CREATE TABLE "+table+" ("+e.Definitions(staged)+")"); err != nil {
		return "", err
	}
	e.write.temporaries = append(e.write.temporaries, table)
	return table, nil
}

// Run implements core.Store.
func (e *engine) Run(ctx context.Context, sql string) (int64, error) {
	if err := e.settle(ctx); err != nil {
		return 0, err
	}
	if !strings.Contains(sql, countRows) {
		sql += countRows
	}
	count, err := e.value(ctx, sql)
	return numberOf(count), err
}

// Select implements core.Store. It counts with COUNT_BIG, since COUNT overflows at 2³¹ rows.
func (e *engine) Select(ctx context.Context, sql string) (db.Rows, error) {
	if err := e.settle(ctx); err != nil {
		return nil, err
	}
	var big strings.Builder
	for _, token := range e.SQL.Tokens(sql) {
		if big.WriteString(token.Text); token.Is("COUNT") {
			big.WriteString("_BIG")
		}
	}
	return e.rows(ctx, big.String(), false)
}

// Commit implements core.Store.
func (e *engine) Commit(ctx context.Context) error {
	sql := "SELECT @@TRANCOUNT AS depth"
	if len(e.write.temporaries) > 0 {
		sql = "DROP TABLE " + strings.Join(e.write.temporaries, ", ") + ";\n" + sql
	}
	depth, err := e.value(ctx, sql)
	if err != nil {
		return err
	}
	if numberOf(depth) != 1 { // an inner COMMIT would commit nothing, and report success
		return errors.New("a statement has a BEGIN TRANSACTION or a COMMIT with no partner: remove it, since the flow's writes share one transaction")
	}
	defer e.watch(ctx)()
	if err := e.write.transaction.Commit(); err != nil {
		return e.failed(ctx, err, false)
	}
	e.write = nil
	return nil
}

// Rollback implements core.Store. Ending the session would do, but asking first
// frees the locks before this returns.
func (e *engine) Rollback([]core.TableName) {
	if e.driver != nil && e.write != nil && e.write.transaction != nil {
		stop := e.hurry()
		_ = e.write.transaction.Rollback()
		stop()
	}
	e.drop()
	e.write = nil
}
