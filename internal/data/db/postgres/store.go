package postgres

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// Traits implements core.Syntax.
func (e *engine) Traits() core.Traits {
	return core.Traits{
		Direct:       true,
		CursorIndex:  "CREATE INDEX ON %t (%c)",
		NoSkipScan:   true,
		LateKey:      true,
		DistinctFrom: true,
		TableRoom:    " WITH (fillfactor = 90)", // a row's new version then stays on its page, and needs no index entry
		KeyRoom:      " WITH (fillfactor = 70)", // before it splits a full page, the server searches it for versions to remove
		Verify:       "SET CONSTRAINTS ALL IMMEDIATE",
		Identity:     "SELECT extract(epoch FROM pg_postmaster_start_time())::text, current_database()::text",
	}
}

// Literal implements core.Syntax. The server gives a quoted literal the type of its column.
func (e *engine) Literal(column core.Column, text string) string {
	if column.Field.Type.ID() == arrow.BINARY {
		return fmt.Sprintf(`'\x%x'`, text)
	}
	return e.SQL.QuoteText(text)
}

// InsertFrom implements core.Syntax.
func (e *engine) InsertFrom(table string, columns []core.Column, query string) string {
	if slices.ContainsFunc(columns, func(column core.Column) bool { return column.Identity }) {
		query = "OVERRIDING SYSTEM VALUE " + query
	}
	return e.Standard.InsertFrom(table, columns, query)
}

// Analyze implements core.Syntax. A tenth of the usual sample tells enough of keys.
func (e *engine) Analyze(table string, index []core.Column) string {
	sampling := make([]string, len(index))
	for i, column := range index {
		sampling[i] = "ALTER " + e.SQL.QuoteName(column.Name) + " SET STATISTICS 10"
	}
	return "ALTER TABLE " + table + " " + strings.Join(sampling, ", ") + "; ANALYZE " + table + " (" + e.Names("", index) + ")"
}

// Begin implements core.Store. At a stricter isolation level, a load that has
// waited for its lock would not see the rows of the one before.
func (e *engine) Begin(ctx context.Context) error {
	if _, err := e.Run(ctx, "BEGIN ISOLATION LEVEL READ COMMITTED"); err != nil {
		return err
	}
	// The transaction waits for its sources, so the server's time limits are lifted.
	// Keepalives end it in their place if this side dies.
	_, err := e.exec(ctx, `
SELECT set_config(name, wanted, true) FROM pg_catalog.pg_settings JOIN (VALUES
  ('work_mem', '65536'), ('jit', 'off'), ('idle_in_transaction_session_timeout', '0'), ('transaction_timeout', '0'),
  ('tcp_keepalives_idle', '60'), ('tcp_keepalives_interval', '15')) AS v(name, wanted) USING (name)
WHERE CASE WHEN name = 'work_mem' THEN setting::int < 65536 ELSE true END;
SELECT current_setting('statement_timeout'); SET LOCAL statement_timeout = 0`, func(row [][]byte) { e.liftedTimeout = string(row[0]) })
	return err
}

// Lock implements core.Store, with advisory locks: they keep no reader or other writer waiting.
func (e *engine) Lock(ctx context.Context, names []string) error {
	for _, name := range names {
		hash := fnv.New64a()
		hash.Write([]byte("starflow " + name))
		if _, err := e.Run(ctx, fmt.Sprintf("SELECT pg_advisory_xact_lock('%d'::bigint)", int64(hash.Sum64()))); err != nil {
			return err
		}
	}
	return nil
}

// Temporary implements core.Store. It makes no index, since the server joins by hashing.
func (e *engine) Temporary(ctx context.Context, columns, _ []core.Column) (string, error) {
	e.temporaries++
	table := fmt.Sprintf("pg_temp.starflow_stage_%d", e.temporaries)
	_, err := e.Run(ctx, "CREATE TEMPORARY TABLE "+table+" ("+e.Definitions(columns)+") ON COMMIT DROP")
	return table, err
}

// Commit implements core.Store.
func (e *engine) Commit(ctx context.Context) error {
	if e.pg.TxStatus() != 'T' { // COMMIT would then roll back, or do nothing, and report success
		return errors.New("the transaction has already ended")
	}
	sql := "COMMIT"
	if e.mayLeaveState { // deferred triggers may still need a temporary table
		sql = "SET CONSTRAINTS ALL IMMEDIATE; " + tidy + "; COMMIT"
	}
	_, err := e.exec(ctx, sql, nil)
	if err == nil {
		e.mayLeaveState, e.liftedTimeout = false, ""
	}
	return err
}

// Rollback implements core.Store.
func (e *engine) Rollback([]core.TableName) {
	e.abandonCopy()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	sql := e.rollback()
	e.mayLeaveState, e.liftedTimeout = false, ""
	if _, err := e.exec(ctx, sql, nil); err != nil {
		e.pg.Conn().Close() // the server then rolls back
	}
}

func (e *engine) rollback() string {
	if e.mayLeaveState { // locks and prepared statements outlast it
		return "ROLLBACK; " + tidy
	}
	return "ROLLBACK"
}
