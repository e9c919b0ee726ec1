package ledger

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
	_ "github.com/mattn/go-sqlite3"

	"github.com/starflow-etl/starflow/nodes"
)

// Store is a ledger that is apart from any target. One run at a time changes
// the entries of a flow, so it compares no revisions.
type Store interface {
	Entries(ctx context.Context, subject string) ([]nodes.LedgerEntry, error)
	// Write makes all the changes or none. Durable ones outlast a loss of power.
	Write(ctx context.Context, changes []nodes.LedgerChange, durable bool) error
}

// Project is the ledger in a project's folder, as one job sees it. Its file is
// made by the first write. It is safe for concurrent use.
type Project struct {
	path, job string
	mu        sync.Mutex
	db        *sql.DB
}

// InProject returns the ledger of the project in a folder. Close it.
func InProject(dir, job string) *Project {
	path, _ := filepath.Abs(filepath.Join(dir, ".starflow", "ledger.db"))
	return &Project{path: path, job: job}
}

const schema = `
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS starflow_ledger (
	subject TEXT NOT NULL, id TEXT NOT NULL, kind TEXT NOT NULL, revision TEXT NOT NULL, body TEXT NOT NULL,
	job TEXT NOT NULL, written INTEGER NOT NULL, PRIMARY KEY (subject, id));
CREATE INDEX IF NOT EXISTS by_job ON starflow_ledger (job);
CREATE INDEX IF NOT EXISTS by_age ON starflow_ledger (kind, written);`

// use calls work with the file open. It does nothing if the file is missing and not to be created.
func (p *Project) use(create bool, work func() error) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	var err error
	if p.db == nil {
		if _, missing := os.Stat(p.path); missing != nil && !create {
			return nil
		}
		err = p.open()
	}
	if err == nil {
		err = work()
	}
	if err != nil {
		return fmt.Errorf("%s: %w", p.path, err)
	}
	return nil
}

func (p *Project) open() error {
	if err := os.MkdirAll(filepath.Dir(p.path), 0o755); err != nil {
		return err
	}
	// SQLite does not wait for others when it changes the journal mode.
	lock := flock.New(strings.TrimSuffix(p.path, ".db") + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	address := url.URL{Scheme: "file", Path: filepath.ToSlash(p.path), OmitHost: true, RawQuery: "_busy_timeout=60000&_txlock=immediate&_synchronous=NORMAL"}
	db, err := sql.Open("sqlite3", address.String())
	if err != nil {
		return err
	}
	db.SetMaxOpenConns(1)
	if _, err := db.Exec(schema); err != nil {
		return errors.Join(err, db.Close())
	}
	p.db = db
	return nil
}

// Close closes the file, if it was opened.
func (p *Project) Close() error {
	if p.db == nil {
		return nil
	}
	return p.db.Close()
}

// Entries implements [Store].
func (p *Project) Entries(_ context.Context, subject string) ([]nodes.LedgerEntry, error) {
	return p.query("subject = ?", subject)
}

// Receipts returns the job's own, and the lasting ones of any job since it started.
func (p *Project) Receipts() ([]nodes.LedgerEntry, error) {
	return p.query("kind = ? AND job = ? OR kind = ? AND written >= ?", KindProgress, p.job, nodes.Receipt, ParseJob(p.job).Started.Unix())
}

func (p *Project) query(where string, args ...any) (entries []nodes.LedgerEntry, err error) {
	err = p.use(false, func() error {
		rows, err := p.db.Query("SELECT subject, id, kind, revision, body FROM starflow_ledger WHERE "+where, args...)
		if err != nil {
			return err
		}
		defer rows.Close()
		for rows.Next() {
			var e nodes.LedgerEntry
			if err := rows.Scan(&e.Subject, &e.ID, &e.Kind, &e.Revision, &e.Body); err != nil {
				return err
			}
			entries = append(entries, e)
		}
		return rows.Err()
	})
	return entries, err
}

// Write implements [Store]. It goes on when ctx ends, since it records what has happened.
func (p *Project) Write(_ context.Context, changes []nodes.LedgerChange, durable bool) error {
	if len(changes) == 0 {
		return nil
	}
	return p.use(true, func() error {
		if !durable {
			return p.write(changes)
		}
		if _, err := p.db.Exec("PRAGMA synchronous = FULL"); err != nil {
			return err
		}
		err := p.write(changes)
		_, reset := p.db.Exec("PRAGMA synchronous = NORMAL")
		return errors.Join(err, reset)
	})
}

func (p *Project) write(changes []nodes.LedgerChange) error {
	tx, err := p.db.Begin()
	if err != nil {
		return err
	}
	for _, c := range changes {
		if c.Body == "" {
			_, err = tx.Exec("DELETE FROM starflow_ledger WHERE subject = ? AND id = ?", c.Subject, c.ID)
		} else {
			_, err = tx.Exec("REPLACE INTO starflow_ledger VALUES (?, ?, ?, ?, ?, ?, ?)", c.Subject, c.ID, c.Kind, c.Revision, c.Body, p.job, time.Now().Unix())
		}
		if err != nil {
			return errors.Join(err, tx.Rollback())
		}
	}
	return tx.Commit()
}

// Finish forgets the progress of the job, which has nothing left to do, and the
// receipts of runs that can no longer be retried.
func (p *Project) Finish(keep time.Duration) error {
	return p.use(false, func() error {
		_, err := p.db.Exec("DELETE FROM starflow_ledger WHERE kind = ?1 AND job = ?2 OR kind IN (?1, ?3) AND written < ?4",
			KindProgress, p.job, nodes.Receipt, time.Now().Add(-keep).Unix())
		return err
	})
}
