package formats

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/starflow-etl/starflow/internal/data/store"
)

// Sign is a file whose size shows whether an append was committed. A size of -1 means that there is no such file.
type Sign struct {
	Path          string
	Before, After int64
}

// Signs lists the files that Commit will add or lengthen. It is valid after Prepare.
func (p *Pending) Signs() (signs []Sign) {
	if !p.Append {
		return nil
	}
	// The folder was written just now, and a sign that is missing only leaves a doubt.
	_ = fs.WalkDir(os.DirFS(p.staged()), ".", func(key string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		sign, written := Sign{Path: p.Path + "/" + key, Before: -1}, filepath.Join(p.staged(), key)
		if !p.isFolder {
			sign.Path = p.Path
		}
		if p.base != nil {
			sign.Before, written = p.base.Size(), p.combined()
		}
		info, err := os.Stat(written)
		if err == nil {
			sign.After = info.Size()
			signs = append(signs, sign)
		}
		return err
	})
	return signs
}

// Arrived reports whether an append was committed, and fails if its files show neither.
func Arrived(ctx context.Context, signs []Sign, open func(context.Context, string) (store.Store, error)) (bool, error) {
	before, after := true, true
	for _, sign := range signs {
		file, err := open(ctx, sign.Path)
		if err != nil {
			return false, err
		}
		found, err := file.Stat(ctx, "")
		if errors.Is(err, fs.ErrNotExist) {
			found.Size = -1
		} else if err != nil {
			return false, err
		}
		before, after = before && max(found.Size, 0) == max(sign.Before, 0), after && found.Size == sign.After
	}
	if !before && !after {
		return false, fmt.Errorf("%s is neither as it was nor as that run would have left it", signs[0].Path)
	}
	return !before, nil
}
