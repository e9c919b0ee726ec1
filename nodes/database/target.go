package database

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

// target implements nodes.Target. Its table is "" for a node that runs statements.
type target struct {
	task     builtin.Task
	database connstr.Source
	table    string
	scope    []db.Match
	// conn is nil for a database file that does not exist yet.
	conn db.Conn
}

func openTarget(ctx context.Context, task builtin.Task, database connstr.Source, table string, scope []db.Match) (_ *target, err error) {
	t := &target{task: task, database: database, table: table, scope: scope}
	if isMissingFile(database) {
		return t, nil
	}
	t.conn, err = connect(ctx, task, database, false)
	return t, err
}

func isMissingFile(database connstr.Source) bool {
	_, err := os.Stat(database.Config.Database)
	return database.Config.IsFile() && errors.Is(err, fs.ErrNotExist)
}

func (l *load) Open(ctx context.Context, public nodes.Task) (nodes.Target, error) {
	task := builtin.Of(public)
	database, err := l.database(task)
	if err != nil {
		return nil, err
	}
	return openTarget(ctx, task, database, l.Table, l.scope(task))
}

func (t *target) Describe(ctx context.Context) (info nodes.TargetInfo, err error) {
	if t.conn != nil {
		info, err = t.conn.Survey(ctx, t.table, t.scope)
	} else {
		var parts []sqltext.NamePart
		parts, err = dialectOf(t.database).ParseName(t.table)
		for _, part := range parts {
			info = nodes.TargetInfo{Name: strings.ToLower(part.Text), Empty: true}
		}
	}
	if t.database.Config.IsFile() {
		info.Place = t.database.Config.Place()
	}
	return info, err
}

func (t *target) Cursors(ctx context.Context, query nodes.CursorQuery) ([]nodes.Cursor, error) {
	return t.conn.Cursors(ctx, db.CursorsOf(query, t.table, t.scope))
}

func (t *target) Entries(ctx context.Context, subject string) ([]nodes.LedgerEntry, error) {
	if t.conn == nil {
		return nil, nil
	}
	return t.conn.Entries(ctx, t.table, subject)
}

func (t *target) CreateLedger(ctx context.Context) (err error) {
	if t.conn == nil {
		t.conn, err = connect(ctx, t.task, t.database, true)
	}
	if err != nil {
		return err
	}
	return t.conn.CreateLedger(ctx, t.table)
}

func (t *target) Close() error {
	if t.conn == nil {
		return nil
	}
	return t.conn.Close()
}
