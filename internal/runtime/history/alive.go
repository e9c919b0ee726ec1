package history

import (
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// Hold shows that a run is alive, by a lock that the system frees if the
// process dies. Take it before the run is first saved, and release it after the last time.
func (s *Store) Hold(id string) (release func(), err error) {
	lock := flock.New(s.lockOf(id))
	if err := lock.Lock(); err != nil {
		return nil, err
	}
	return func() {
		_ = lock.Close()
		_ = os.Remove(lock.Path())
	}, nil
}

func (s *Store) lockOf(id string) string { return filepath.Join(s.dir, "running", id) }

func (s *Store) alive(id string) (bool, error) {
	lock := flock.New(s.lockOf(id), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryRLock()
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return !free, err
}

// MarkDead marks the runs whose process has died.
func (s *Store) MarkDead() error {
	ids, err := collect(s.db, scanText,
		"SELECT id FROM runs WHERE status = 'running'")
	if err != nil {
		return err
	}
	for _, id := range ids {
		if alive, err := s.alive(id); alive || err != nil { // one that cannot be told is left alone
			continue
		}
		err := s.write(func(tx *sql.Tx) error {
			// It may have ended well since it was listed.
			marked, err := changed(tx.Exec("UPDATE runs SET status = ?, error = ?, unreported = parent = '' WHERE id = ? AND status = 'running'",
				died, "the process died before the run ended, and what it had not committed was rolled back", id))
			if !marked {
				return err
			}
			return count(tx, id)
		})
		if err != nil {
			return err
		}
		_ = os.Remove(s.lockOf(id))
	}
	return nil
}

func scanText(rows *sql.Rows) (text string, err error) {
	err = rows.Scan(&text)
	return text, err
}
