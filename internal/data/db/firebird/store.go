package firebird

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nakagami/firebirdsql"

	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// Firebird's temporary tables keep their rows to one connection, but their
// definitions are shared and stay until dropped. Each is named after its connection.
const stagePrefix = "STARFLOW_STAGE_"

// lockTable is always empty: a name is held by inserting it and not committing.
const lockTable = "STARFLOW_LOCKS"

// Begin implements core.Store.
func (e *engine) Begin(ctx context.Context) error {
	if err := e.learnDatabase(ctx); err != nil {
		return err
	}
	if err := e.dropLeftovers(ctx); err != nil {
		return err
	}
	exists := func() (bool, error) {
		rows, err := e.catalog(ctx, "SELECT 1 FROM rdb$relations WHERE rdb$relation_name = '"+lockTable+"'")
		return len(rows) > 0, err
	}
	if found, err := exists(); found || err != nil {
		return err
	}
	err := e.define(ctx, "CREATE TABLE "+lockTable+" (name VARCHAR(200) CHARACTER SET OCTETS NOT NULL PRIMARY KEY)", "GRANT ALL ON "+lockTable+" TO PUBLIC")
	if found, _ := exists(); found { // another load may have made it
		return nil
	}
	return fmt.Errorf("creating table %s: %w", lockTable, err)
}

// dropLeftovers drops the staging tables of this user whose connections have ended.
func (e *engine) dropLeftovers(ctx context.Context) error {
	tables, err := e.catalog(ctx, "SELECT rdb$relation_name FROM rdb$relations WHERE rdb$relation_name STARTING WITH '"+stagePrefix+
		"' AND rdb$owner_name = CURRENT_USER AND rdb$relation_type = 4")
	if err != nil || len(tables) == 0 {
		return err
	}
	connections, err := e.catalog(ctx, "SELECT mon$attachment_id FROM mon$attachments") // afterwards, so that none is newer than the list
	if err != nil {
		return err
	}
	for _, table := range tables {
		if !slices.ContainsFunc(connections, func(id []string) bool { return strings.HasPrefix(table[0], stagePrefix+id[0]+"_") }) {
			e.drop(ctx, e.SQL.QuoteName(table[0]))
		}
	}
	return nil
}

// drop does its best, and waits for no one who uses the table.
func (e *engine) drop(ctx context.Context, table string) {
	own, err := e.begin(ctx, driver.TxOptions{Isolation: driver.IsolationLevel(firebirdsql.LevelReadCommittedNoWait)})
	if err != nil {
		return
	}
	e.transaction = own
	_, err = e.exec(ctx, "DROP TABLE "+table)
	e.transaction = nil
	if err != nil || e.request(ctx, own.Commit) != nil {
		e.undo(own)
	}
}

// Lock implements core.Store. Before the write has started, the names get a transaction of their own, which outlasts its DDL.
func (e *engine) Lock(ctx context.Context, names []string) error {
	if e.transaction == nil && len(names) > 0 {
		holder, err := e.begin(ctx, driver.TxOptions{})
		if err != nil {
			return err
		}
		e.locks, e.transaction = append(e.locks, holder), holder
		defer func() { e.transaction = nil }()
	}
	for _, name := range names {
		if slices.Contains(e.locked, name) {
			continue
		}
		if _, err := e.exec(ctx, fmt.Sprintf("INSERT INTO %s VALUES (x'%.200x')", lockTable, name)); err != nil {
			return err
		}
		e.locked = append(e.locked, name)
	}
	return nil
}

const errKeyTooBig = 336068726

// Temporary implements core.Store.
func (e *engine) Temporary(ctx context.Context, columns, index []core.Column) (string, error) {
	table := fmt.Sprintf("%s%s_%d", stagePrefix, e.id, len(e.temporaries))
	if err := e.define(ctx, "RECREATE GLOBAL TEMPORARY TABLE "+table+" ("+e.Definitions(columns)+") ON COMMIT PRESERVE ROWS"); err != nil {
		return "", err
	}
	e.temporaries = append(e.temporaries, table)
	index = slices.DeleteFunc(slices.Clone(index), func(c core.Column) bool { return strings.HasPrefix(c.Type, "BLOB") })
	if len(index) == 0 {
		return table, nil
	}
	err := e.define(ctx, "CREATE INDEX "+table+" ON "+table+" ("+e.Names("", index[:min(16, len(index))])+")")
	if hasCode(err, firebirdsql.ISCKeytoobig, errKeyTooBig) {
		return table, nil
	}
	return table, err
}

// Run implements core.Store.
func (e *engine) Run(ctx context.Context, sql string) (changed int64, err error) {
	if sql == "START TRANSACTION" {
		e.transaction, err = e.begin(ctx, driver.TxOptions{})
		return 0, err
	}
	if core.StartsWith(e.SQL, sql, "CREATE", "ALTER") {
		return 0, e.define(ctx, sql)
	}
	return e.exec(ctx, sql)
}

// Commit implements core.Store.
func (e *engine) Commit(ctx context.Context) error {
	if e.transaction == nil {
		return errors.New("the transaction has already ended")
	}
	if _, err := e.exec(ctx, "DELETE FROM "+lockTable); err != nil { // it sees only its own
		return err
	}
	if err := e.request(ctx, e.transaction.Commit); err != nil {
		return err
	}
	e.transaction = nil
	e.Rollback(nil)
	return nil
}

// Rollback implements core.Store.
func (e *engine) Rollback(created []core.TableName) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	e.closeInserts()
	e.undo(e.transaction)
	e.transaction = nil
	tidier := e
	if len(created)+len(e.temporaries) > 0 && e.ping(ctx) != nil {
		other, err := e.another(ctx)
		if err != nil {
			return
		}
		defer other.Close()
		tidier = other
	}
	for _, table := range created { // unless another load has filled it since
		if tidier.Lock(ctx, []string{core.LockName(table)}) != nil {
			break
		}
		if rows, err := tidier.catalog(ctx, "SELECT FIRST 1 1 FROM "+table.Quoted(e.SQL)); err == nil && len(rows) == 0 {
			tidier.drop(ctx, table.Quoted(e.SQL))
		}
	}
	for _, holder := range e.locks {
		e.undo(holder)
	}
	for _, table := range e.temporaries {
		tidier.drop(ctx, table)
	}
	e.locks, e.locked, e.temporaries = nil, nil, nil
}
