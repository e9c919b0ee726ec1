package formats

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/starflow-etl/starflow/internal/data/store"
)

// Prepare puts on the disk all that Commit will rename.
func (p *Pending) Prepare(ctx context.Context) error {
	if p.bucket != nil {
		return nil
	}
	if p.Append && !p.isFolder {
		if err := p.combine(ctx); err != nil {
			return err
		}
	}
	return filepath.WalkDir(p.aside, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			store.SyncFolder(path)
		} else if err == nil {
			err = syncFile(path)
		}
		return err
	})
}

func syncFile(path string) error {
	handle, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(handle.Sync(), handle.Close())
}

// Commit makes the rows show. The runs of one user on one machine take turns at it.
func (p *Pending) Commit(ctx context.Context) error {
	if p.bucket != nil {
		return p.upload(ctx)
	}
	lock := flock.New(filepath.Join(os.TempDir(), fmt.Sprintf("starflow-commit-%d.lock", os.Getuid())))
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return fmt.Errorf("locking %s: %w", p.Path, err)
	}
	defer lock.Close()
	if err := os.MkdirAll(filepath.Dir(p.Path), 0o777); err != nil {
		return err
	}
	defer store.SyncFolder(filepath.Dir(p.Path))
	current, err := os.Stat(p.Path)
	switch exists := err == nil; {
	case !p.isFolder:
		return p.commitFile(ctx, current)
	case !exists:
		return os.Rename(p.staged(), p.Path)
	case p.Append:
		return p.addParts()
	}
	return p.replaceFolder()
}

// commitFile replaces the current file, which is nil if there is none.
func (p *Pending) commitFile(ctx context.Context, current fs.FileInfo) error {
	if p.Append && !unchanged(p.base, current) { // another run appended since Prepare
		if err := p.Prepare(ctx); err != nil {
			return err
		}
	}
	whole := filepath.Join(p.staged(), filepath.Base(p.Path))
	if p.base != nil {
		whole = p.combined()
	}
	if current != nil {
		if err := os.Chmod(whole, current.Mode().Perm()); err != nil {
			return err
		}
	}
	return os.Rename(whole, p.Path)
}

func unchanged(before, now fs.FileInfo) bool {
	if before == nil || now == nil {
		return before == nil && now == nil
	}
	return os.SameFile(before, now) && before.Size() == now.Size() && before.ModTime().Equal(now.ModTime())
}

func (p *Pending) replaceFolder() error {
	if err := p.checkFolder(); err != nil {
		return err
	}
	old := filepath.Join(p.aside, "old")
	if err := os.Rename(p.Path, old); err != nil {
		return err
	}
	err := os.Rename(p.staged(), p.Path)
	if err != nil && os.Rename(old, p.Path) != nil {
		p.aside = "" // which keeps Abort from deleting them
		return fmt.Errorf("%w; the earlier files are in %s", err, old)
	}
	return err
}

// addParts moves the new files among the old, and takes them back if one fails.
func (p *Pending) addParts() error {
	var added []string
	err := filepath.WalkDir(p.staged(), func(path string, entry fs.DirEntry, err error) error {
		target := p.Path + path[len(p.staged()):]
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			return os.MkdirAll(target, 0o777)
		}
		added = append(added, target)
		defer store.SyncFolder(filepath.Dir(target))
		return os.Rename(path, target)
	})
	if err != nil {
		for _, path := range added {
			_ = os.Remove(path)
		}
	}
	return err
}
