package firebird

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/nakagami/firebirdsql"

	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// The driver runs each statement in the transaction that began last. Its calls
// get no context: request closes the socket instead.

// begin starts a transaction, which waits for locks.
func (e *engine) begin(ctx context.Context, options driver.TxOptions) (transaction driver.Tx, err error) {
	err = e.request(ctx, func() error {
		transaction, err = e.conn.BeginTx(context.Background(), options)
		return err
	})
	return transaction, err
}

// beginSnapshot starts the engine's transaction, in which all is seen as of one
// moment. The driver has no such kind that is read-only, so it must be rolled back.
func (e *engine) beginSnapshot(ctx context.Context) (err error) {
	e.transaction, err = e.begin(ctx, driver.TxOptions{Isolation: driver.IsolationLevel(sql.LevelRepeatableRead)})
	if hasCode(err, firebirdsql.ISCReadOnlyDatabase) {
		e.transaction, err = e.begin(ctx, driver.TxOptions{ReadOnly: true})
	}
	return err
}

// undo rolls a transaction back, or else ends the session, which does the same.
func (e *engine) undo(transaction driver.Tx) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	if transaction != nil && e.request(ctx, transaction.Rollback) != nil {
		e.socket.Close()
	}
}

// transact runs work in the engine's transaction, or else in one of its own.
func (e *engine) transact(ctx context.Context, work func() error) (err error) {
	if e.transaction != nil {
		return work()
	}
	own, err := e.begin(ctx, driver.TxOptions{})
	if err != nil {
		return err
	}
	e.transaction = own
	err = work()
	e.transaction = nil
	if err == nil {
		err = e.request(ctx, own.Commit) // where Firebird carries out DDL
	}
	if err != nil {
		e.undo(own)
	}
	return err
}

// checkText refuses a statement that the driver would cut at a character which the connection's encoding lacks.
func (e *engine) checkText(sql string) error {
	if _, err := e.charset.Encode([]byte(sql)); err != nil {
		return fmt.Errorf("the statement %w", err)
	}
	return nil
}

// exec runs a statement, and counts the rows changed.
func (e *engine) exec(ctx context.Context, sql string) (changed int64, err error) {
	if err := e.checkText(sql); err != nil {
		return 0, err
	}
	if e.dialect1 && core.StartsWith(e.SQL, sql, "CREATE", "RECREATE", "ALTER", "DROP") {
		sql = e.unquoted(sql)
	}
	err = e.transact(ctx, func() error {
		return e.request(ctx, func() error {
			result, err := e.conn.ExecContext(context.Background(), sql, nil)
			if err == nil {
				changed, _ = result.RowsAffected() // DDL has no count
			}
			return err
		})
	})
	return changed, err
}

// unquoted drops the quotes that change no name, since a database of dialect 1 takes no DDL with any.
func (e *engine) unquoted(sql string) string {
	var plain strings.Builder
	for _, token := range e.SQL.Tokens(sql) {
		if token.Kind == sqltext.QuotedName && plainName.MatchString(token.Name()) && folded(token.Name()) == token.Name() {
			token.Text = token.Name()
		}
		plain.WriteString(token.Text)
	}
	return plain.String()
}

// define runs DDL as one transaction. Any two that run at once conflict in the
// system tables, and the one that waited fails, so it is tried again.
func (e *engine) define(ctx context.Context, statements ...string) (err error) {
	const tries = 50
	for range tries {
		err = e.transact(ctx, func() error {
			for _, sql := range statements {
				if _, err := e.exec(ctx, sql); err != nil {
					return err
				}
			}
			return nil
		})
		if e.transaction != nil || !hasCode(err, firebirdsql.ISCDeadlock) {
			break
		}
	}
	return err
}

// Statement implements core.Source.
func (e *engine) Statement(ctx context.Context, sql string) (int64, error) {
	if core.StartsWith(e.SQL, sql, "COMMIT") { // each statement outside a write has committed
		return 0, nil
	}
	return e.exec(ctx, sql)
}

// cursor is a query that is open in the engine's transaction.
type cursor struct {
	driver.Rows
	engine *engine
	cells  []driver.Value
}

func (e *engine) open(ctx context.Context, sql string) (*cursor, error) {
	if err := e.checkText(sql); err != nil {
		return nil, err
	}
	c := &cursor{engine: e}
	err := e.request(ctx, func() (err error) {
		c.Rows, err = e.conn.QueryContext(context.Background(), sql, nil)
		return err
	})
	if err != nil {
		return nil, err
	}
	c.cells = make([]driver.Value, len(c.Columns()))
	return c, nil
}

// next reads a row into cells, or returns core.ErrEnd.
func (c *cursor) next(ctx context.Context) error {
	err := c.engine.request(ctx, func() error {
		err := c.Next(c.cells)
		if err == io.EOF { //nolint:errorlint // the driver's own end
			return errMayHaveEnded
		}
		return err
	})
	if !errors.Is(err, errMayHaveEnded) {
		return err
	}
	// The driver also gives io.EOF for a connection that was cut within a row.
	return cmp.Or(c.engine.ping(ctx), core.ErrEnd)
}

func (e *engine) ping(ctx context.Context) error {
	return e.request(ctx, func() error { return e.conn.Ping(context.Background()) })
}

var errMayHaveEnded = errors.New("no more rows came")

func (c *cursor) close() {
	_ = c.Close() // the next request meets a broken connection too
}

// catalog returns a small result as text, without the padding of names.
func (e *engine) catalog(ctx context.Context, sql string) (result [][]string, err error) {
	err = e.transact(ctx, func() error {
		rows, err := e.open(ctx, sql)
		if err != nil {
			return err
		}
		defer rows.close()
		for {
			if err := rows.next(ctx); errors.Is(err, core.ErrEnd) {
				return nil
			} else if err != nil {
				return err
			}
			texts := make([]string, len(rows.cells))
			for i, cell := range rows.cells {
				if cell != nil {
					texts[i] = strings.TrimRight(fmt.Sprint(cell), " ")
				}
			}
			result = append(result, texts)
		}
	})
	return result, err
}
