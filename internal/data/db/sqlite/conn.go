// Package sqlite reads and writes SQLite files.
package sqlite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/mattn/go-sqlite3"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// defaultWait is how long another program may keep the file locked.
const defaultWait = 5 * time.Minute

type engine struct {
	core.Standard
	lite        *sqlite3.SQLiteConn
	path        string
	wait        time.Duration
	session     db.Session
	temporaries []string
}

// Connect opens a file. The error for a missing one wraps fs.ErrNotExist.
func Connect(ctx context.Context, config connstr.Config, session db.Session) (db.Conn, error) {
	e := &engine{path: config.Database, wait: cmp.Or(config.ConnectTimeout, defaultWait), session: core.Defaults(session)}
	e.SQL = sqltext.Dialect{Engine: sqltext.SQLite}
	if err := e.open(ctx); err != nil {
		return nil, fmt.Errorf("opening %s: %w", config, err)
	}
	return core.NewConn(e, session), nil
}

func (e *engine) open(ctx context.Context) error {
	path, err := filepath.Abs(e.path)
	if err != nil {
		return err
	}
	mode := "rw"
	if e.session.Create {
		mode, err = "rwc", os.MkdirAll(filepath.Dir(path), 0o777)
	} else if _, err = os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		err = fs.ErrNotExist
	}
	if err != nil {
		return err
	}
	// SQLite's own wait cannot be interrupted, so it is kept short and patiently repeats it.
	address := url.URL{Scheme: "file", Path: filepath.ToSlash(path), RawQuery: "_busy_timeout=100&_synchronous=FULL&mode=" + mode}
	driver := sqlite3.SQLiteDriver{ConnectHook: func(lite *sqlite3.SQLiteConn) error {
		return errors.Join(lite.RegisterCollation(timeCollation, compareTimes), lite.RegisterCollation(numberCollation, compareNumbers))
	}}
	return e.patiently(ctx, func() error {
		conn, err := driver.Open(address.String())
		if err == nil {
			e.lite = conn.(*sqlite3.SQLiteConn)
		}
		return err
	})
}

// patiently repeats work for as long as the file is locked.
func (e *engine) patiently(ctx context.Context, work func() error) error {
	for deadline := time.Now().Add(e.wait); ; time.Sleep(5 * time.Millisecond) {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		err := work()
		if cause, ok := errors.AsType[sqlite3.Error](err); !ok || cause.Code != sqlite3.ErrBusy {
			if err != nil && ctx.Err() != nil {
				return context.Cause(ctx)
			}
			return err
		}
		if time.Now().After(deadline) {
			return db.Transient(fmt.Errorf("another connection has kept %s locked for %s", e.path, e.wait))
		}
	}
}

// Run implements core.Store.
func (e *engine) Run(ctx context.Context, sql string) (changed int64, err error) {
	err = e.patiently(ctx, func() error {
		result, err := e.lite.ExecContext(ctx, sql, nil)
		// After any other statement, SQLite repeats its last count.
		if err == nil && core.StartsWith(e.SQL, sql, "INSERT", "UPDATE", "DELETE", "REPLACE", "WITH") {
			changed, err = result.RowsAffected()
		}
		return err
	})
	return changed, err
}

// Statement implements core.Source.
func (e *engine) Statement(ctx context.Context, sql string) (int64, error) { return e.Run(ctx, sql) }

// Close implements core.Source.
func (e *engine) Close() error { return e.lite.Close() }
