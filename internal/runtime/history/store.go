// Package history keeps a project's runs, the freshness of its sources and the
// place of its schedules in one SQLite file, which many processes may share.
//
// It knows nothing of flows: what a run did is JSON that its caller supplies,
// already masked.
package history

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	_ "github.com/mattn/go-sqlite3" // the driver
)

// Version is the format, kept in SQLite's user_version.
const Version = 1

// Instants are microseconds since 1970, but for a run's clock, which keeps every digit.
const schema = `
CREATE TABLE runs (
	seq INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE,
	flow TEXT NOT NULL, path TEXT NOT NULL, tenant TEXT NOT NULL, tenants TEXT NOT NULL,
	parent TEXT NOT NULL, origin TEXT NOT NULL, retry_of TEXT NOT NULL, cause TEXT NOT NULL,
	status TEXT NOT NULL, error TEXT NOT NULL, clock TEXT NOT NULL, started INTEGER NOT NULL,
	seconds REAL NOT NULL, row_count INTEGER NOT NULL, unreported INTEGER NOT NULL,
	ledger BLOB, result BLOB, detail BLOB);
CREATE INDEX runs_by_flow ON runs (path, tenant, seq);
CREATE INDEX runs_by_start ON runs (started);
CREATE INDEX runs_running ON runs (seq) WHERE status = 'running';
CREATE INDEX runs_unreported ON runs (seq) WHERE unreported;
CREATE TABLE sources (
	path TEXT NOT NULL, tenant TEXT NOT NULL, node TEXT NOT NULL, source TEXT NOT NULL, flow TEXT NOT NULL,
	run TEXT NOT NULL, status TEXT NOT NULL, error TEXT NOT NULL, row_count INTEGER NOT NULL,
	first_seen INTEGER NOT NULL, loaded INTEGER, last_rows INTEGER, stale_after INTEGER NOT NULL,
	reported INTEGER NOT NULL DEFAULT 0,
	PRIMARY KEY (path, tenant, node, source)) WITHOUT ROWID;
CREATE TABLE schedules (
	path TEXT PRIMARY KEY, cron TEXT NOT NULL DEFAULT '', zone TEXT NOT NULL DEFAULT '',
	settled INTEGER NOT NULL DEFAULT 0, paused INTEGER NOT NULL DEFAULT 0) WITHOUT ROWID;
CREATE TABLE totals (
	path TEXT NOT NULL, tenant TEXT NOT NULL, status TEXT NOT NULL, flow TEXT NOT NULL,
	runs INTEGER NOT NULL, row_count INTEGER NOT NULL, seconds REAL NOT NULL, latest INTEGER NOT NULL,
	PRIMARY KEY (path, tenant, status)) WITHOUT ROWID;`

// Store is an open history. It is safe for concurrent use.
type Store struct {
	db *sql.DB
	// dir is the project's .starflow folder.
	dir string
}

func fileIn(projectDir string) string { return filepath.Join(projectDir, ".starflow", "history.db") }

// Open opens the history of the project in a folder, and creates it if need be.
func Open(projectDir string) (*Store, error) {
	path, err := filepath.Abs(fileIn(projectDir))
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Join(filepath.Dir(path), "running"), 0o755); err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: filepath.ToSlash(path), OmitHost: true,
		RawQuery: "_busy_timeout=10000&_txlock=immediate&_synchronous=NORMAL&_secure_delete=on"}
	db, err := sql.Open("sqlite3", address.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	store := &Store{db: db, dir: filepath.Dir(path)}
	if err := store.prepare(); err != nil {
		store.Close()
		return nil, fmt.Errorf("%s: %w", fileIn(projectDir), err)
	}
	return store, nil
}

// With calls use with the history open.
func With(projectDir string, use func(*Store) error) error {
	store, err := Open(projectDir)
	if err != nil {
		return err
	}
	defer store.Close()
	return use(store)
}

// Read is With for a reader: it does nothing where there is no history, and
// first marks the runs whose process has died.
func Read(projectDir string, use func(*Store) error) error {
	if _, err := os.Stat(fileIn(projectDir)); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return With(projectDir, func(s *Store) error {
		if err := s.MarkDead(); err != nil {
			return err
		}
		return use(s)
	})
}

// Close closes the store.
func (s *Store) Close() { _ = s.db.Close() }

func (s *Store) prepare() error {
	if ready, err := s.ready(); ready || err != nil {
		return err
	}
	// SQLite does not wait for others when it changes the journal mode.
	lock := flock.New(filepath.Join(s.dir, "history.lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	if ready, err := s.ready(); ready || err != nil {
		return err
	}
	if _, err := s.db.Exec("PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	return s.write(func(tx *sql.Tx) error {
		_, err := tx.Exec(schema + fmt.Sprintf("PRAGMA user_version = %d", Version))
		return err
	})
}

func (s *Store) ready() (bool, error) {
	var version int
	if err := s.db.QueryRow("PRAGMA user_version").Scan(&version); err != nil {
		return false, fmt.Errorf("%w\nif the file is damaged, move it away: a new history is begun, and no load depends on it", err)
	} else if version > Version {
		return false, fmt.Errorf("the history is in format %d, and this release of Starflow knows only up to %d\nuse the later release that wrote it", version, Version)
	}
	return version == Version, nil
}

func (s *Store) write(change func(*sql.Tx) error) error {
	tx, err := s.db.Begin()
	if err != nil {
		return err
	}
	if err := change(tx); err != nil {
		return errors.Join(err, tx.Rollback())
	}
	return tx.Commit()
}

// Durably calls save, whose changes then outlast a loss of power, not only the process.
func (s *Store) Durably(save func()) error {
	_, before := s.db.Exec("PRAGMA synchronous = FULL")
	save()
	_, after := s.db.Exec("PRAGMA synchronous = NORMAL")
	return errors.Join(before, after)
}

// Scrub erases the earlier forms of rows that were saved again.
func (s *Store) Scrub() error {
	_, err := s.db.Exec("PRAGMA wal_checkpoint(TRUNCATE)")
	return err
}

// collect runs a query, and reads each row with scan.
func collect[T any](db *sql.DB, scan func(*sql.Rows) (T, error), query string, args ...any) (list []T, err error) {
	rows, err := db.Query(query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		item, err := scan(rows)
		if err != nil {
			return nil, err
		}
		list = append(list, item)
	}
	return list, rows.Err()
}

// instant scans a column of microseconds. NULL is the zero time.
type instant struct{ into *time.Time }

func (i instant) Scan(value any) error {
	if micros, ok := value.(int64); ok {
		*i.into = time.UnixMicro(micros).UTC()
	}
	return nil
}
