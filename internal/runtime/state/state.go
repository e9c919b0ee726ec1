// Package state keeps the small files under a project's .starflow folder. No
// cursor is among them: deleting the folder loses no row.
package state

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// Version is written into every file.
const Version = 1

// Store is the state folder of one project.
type Store struct{ dir string }

// In returns the store of the project in a folder.
func In(projectDir string) Store { return Store{filepath.Join(projectDir, ".starflow")} }

// File returns the file of one kind that the parts of a key identify.
func (s Store) File(kind string, key ...string) File {
	digest := sha256.Sum256([]byte(strings.Join(key, "\x00")))
	return File(filepath.Join(s.dir, kind, fmt.Sprintf("%x", digest[:12])))
}

// File is the path of one piece of state.
type File string

type envelope struct {
	Version int `json:"version"`
	Data    any `json:"data"`
}

// Load reads the file into data, which it leaves alone if there is none.
func (f File) Load(data any) error {
	text, err := os.ReadFile(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	stored := envelope{Data: data}
	err = json.Unmarshal(text, &stored)
	if stored.Version > Version {
		return fmt.Errorf("%s was written by a later release of Starflow", f)
	} else if err != nil {
		return fmt.Errorf("%s is damaged: %w\ndelete it", f, err)
	}
	return nil
}

// Save replaces the file, whole or not at all.
func (f File) Save(data any) error {
	if err := f.makeDir(); err != nil {
		return err
	}
	aside, err := os.CreateTemp(filepath.Dir(string(f)), "new-")
	if err != nil {
		return err
	}
	defer os.Remove(aside.Name())
	if err := cmp.Or(json.NewEncoder(aside).Encode(envelope{Version, data}), aside.Sync(), aside.Close()); err != nil {
		return err
	}
	return os.Rename(aside.Name(), string(f))
}

// Remove deletes the file, if it is there.
func (f File) Remove() error {
	if err := os.Remove(string(f)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// ErrLocked means that another run held a lock for as long as this one could wait.
var ErrLocked = errors.New("locked")

// Lock takes the file as a lock, which the system frees if the process dies. It
// calls waiting first if the lock is held.
func (f File) Lock(ctx context.Context, patience time.Duration, waiting func()) (unlock func(), err error) {
	if err := f.makeDir(); err != nil {
		return nil, err
	}
	lock := flock.New(string(f))
	locked, err := lock.TryLock()
	if err == nil && !locked && patience > 0 {
		waiting()
		limited, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		if locked, err = lock.TryLockContext(limited, 50*time.Millisecond); limited.Err() != nil {
			err = context.Cause(ctx)
		}
	}
	if !locked {
		return nil, cmp.Or(err, ErrLocked)
	}
	return func() { _ = lock.Close() }, nil
}

func (f File) makeDir() error {
	if err := os.MkdirAll(filepath.Dir(string(f)), 0o755); err != nil {
		return fmt.Errorf("cannot keep the project's state: %w\nthe .starflow folder must be writable", err)
	}
	return nil
}
