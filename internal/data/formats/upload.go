package formats

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/starflow-etl/starflow/internal/data/store"
)

// beginUpload checks a target in a bucket, and makes the local folder to write in.
func (p *Pending) beginUpload(ctx context.Context) (err error) {
	if p.bucket, err = p.env.Stores(ctx, p.Path); err != nil {
		return err
	}
	bare, _ := store.CutParameters(p.Path)
	p.Path = strings.TrimRight(bare, "/")
	p.isFolder = len(p.PartitionBy) > 0 || path.Ext(bare) == "" || strings.Count(p.Path, "/") == len("//")
	if p.isFolder {
		var old []string
		old, err = p.oldParts(ctx)
		p.existed = len(old) > 0
	} else if p.Append {
		err = errors.New("a file in a bucket cannot be appended to\nappend to a folder, which is a path with no extension")
	}
	if err == nil {
		p.aside, err = os.MkdirTemp(p.env.TempDir, "upload-")
	}
	return err
}

// oldParts lists what the folder holds: for an append, only its first level.
func (p *Pending) oldParts(ctx context.Context) (keys []string, err error) {
	list := p.bucket.List
	if p.Append {
		list = p.bucket.Children
	}
	objects, err := list(ctx, "")
	for _, object := range objects {
		names := strings.Split(object.Key, "/")
		for i, name := range names {
			if err := p.checkEntry(name, object.IsFolder || i+1 < len(names), p.bucket.Location(object.Key)); err != nil {
				return nil, err
			}
		}
		keys = append(keys, object.Key)
	}
	return keys, err
}

// overwriteMark is a file that a folder holds while it may have both old rows and new.
const overwriteMark = "_starflow_overwriting"

// checkSettled refuses a listing that has the mark.
func checkSettled(folder store.Store, objects []store.Object) error {
	for _, object := range objects {
		if path.Base(object.Key) == overwriteMark {
			return fmt.Errorf("%s is being overwritten, or a run was stopped at that, and it may hold both old rows and new\n"+
				"wait for that run, or run it again", strings.TrimSuffix(folder.Location(object.Key), "/"+overwriteMark))
		}
	}
	return nil
}

// upload shows the new files, and takes them back if one fails. Only then does
// it delete those that they replace, so that a failure loses no row.
func (p *Pending) upload(ctx context.Context) (err error) {
	if !p.isFolder {
		return p.bucket.Move(ctx, "", filepath.Join(p.staged(), filepath.Base(p.Path)))
	}
	var old, added []string
	if !p.Append {
		if old, err = p.oldParts(ctx); err != nil {
			return err
		}
	}
	err = fs.WalkDir(os.DirFS(p.staged()), ".", func(key string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			added = append(added, key)
		}
		return err
	})
	if err != nil {
		return err
	}
	wasMarked := slices.Contains(old, overwriteMark)
	old = slices.DeleteFunc(old, func(key string) bool { return key == overwriteMark })
	marks := wasMarked || len(old) > 0
	if marks {
		if err := p.bucket.Put(ctx, overwriteMark, strings.NewReader("Starflow is replacing the files of this folder.\n")); err != nil {
			return err
		}
	}
	err = eachKey(ctx, added, func(ctx context.Context, key string) error {
		return p.bucket.Move(ctx, key, filepath.Join(p.staged(), key))
	})
	// An interruption must not leave both the old rows and the new.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Minute)
	defer cancel()
	if err != nil {
		if undo := eachKey(ctx, added, p.bucket.Delete); undo != nil {
			return fmt.Errorf("%w\nsome of the new files, such as %s, may be left in the folder", err, slices.Min(added))
		}
		if marks && !wasMarked {
			return errors.Join(err, p.bucket.Delete(ctx, overwriteMark))
		}
		return err
	}
	if err := eachKey(ctx, old, p.bucket.Delete); err != nil {
		return fmt.Errorf("%w\nthe folder holds the new files and some of the old; run again", err)
	}
	if marks {
		return p.bucket.Delete(ctx, overwriteMark)
	}
	return nil
}

func eachKey(ctx context.Context, keys []string, work func(context.Context, string) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(transfers)
	for _, key := range keys {
		group.Go(func() error { return work(ctx, key) })
	}
	return group.Wait()
}
