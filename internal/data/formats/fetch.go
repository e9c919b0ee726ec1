package formats

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/starflow-etl/starflow/internal/data/store"
)

// transfers is how many files travel to or from a bucket at once.
const transfers = 8

// fetchFiles copies the files that a bucket's URL matches to this machine,
// where they can be read twice and by DuckDB.
func fetchFiles(ctx context.Context, env Env, format Format, location string) ([]file, error) {
	bare, parameters := store.CutParameters(location)
	names := strings.Split(strings.TrimRight(bare, "/"), "/")
	const bucketNames = 3 // the scheme, nothing, and the bucket
	fixed := slices.IndexFunc(names, func(name string) bool { return strings.ContainsAny(name, wildcards) })
	if fixed < bucketNames {
		fixed = len(names)
	}
	root, err := env.Stores(ctx, strings.Join(names[:fixed], "/")+parameters)
	if err != nil {
		return nil, err
	}
	pattern := names[fixed:]
	if len(pattern) == 0 && FormatOf(bare) != "" { // which needs no right to list the bucket
		local, err := root.Local(ctx, "")
		if only := (file{path: local}); !errors.Is(err, fs.ErrNotExist) && !only.isEmpty() { // an empty one may stand for a folder
			return []file{only}, err
		}
	}
	listed := &listing{ctx: ctx, store: root, folders: map[string]map[string]bool{}, deep: len(pattern) == 0 || slices.Contains(pattern, "**")}
	keys, err := (&finder{tree: listed, format: format}).find(env, ".", pattern)
	if err != nil {
		return nil, err
	} else if len(keys) == 0 {
		if _, err := root.Stat(ctx, ""); len(pattern) > 0 || errors.Is(err, fs.ErrNotExist) {
			return nil, noFilesAt(format, bare)
		}
		keys = []string{""}
	}
	files := make([]file, len(keys))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(transfers)
	for i, key := range keys {
		group.Go(func() (err error) {
			files[i].partitions = partitionsOf(key)
			files[i].path, err = root.Local(ctx, filepath.ToSlash(key))
			return err
		})
	}
	return files, group.Wait()
}

// listing is a store as a tree, whose root is ".". It asks once for all that
// is below a folder, but for the root only if it must.
type listing struct {
	ctx     context.Context
	store   store.Store
	deep    bool
	folders map[string]map[string]bool
}

func (l *listing) shown(key string) string { return l.store.Location(keyOf(key)) }

func keyOf(path string) string {
	if path == "." {
		return ""
	}
	return filepath.ToSlash(path)
}

func (l *listing) isFolder(at string) (bool, error) {
	return at == "." || l.folders[filepath.ToSlash(filepath.Dir(at))][filepath.Base(at)], nil
}

func (l *listing) entries(at string) (map[string]bool, error) {
	folder := filepath.ToSlash(at)
	if l.folders[folder] != nil {
		return l.folders[folder], nil
	}
	list := l.store.List
	if folder == "." && !l.deep {
		list = l.store.Children
	}
	objects, err := list(l.ctx, keyOf(at))
	if err := checkSettled(l.store, objects); err != nil {
		return nil, err
	}
	for _, object := range objects {
		if !fs.ValidPath(object.Key) {
			return nil, errors.New("the name of " + l.store.Location(object.Key) + " is not a path; rename it")
		}
		for key, isFolder := object.Key, object.IsFolder; key != folder && key != "."; key, isFolder = path.Dir(key), true {
			if l.folders[path.Dir(key)] == nil {
				l.folders[path.Dir(key)] = map[string]bool{}
			}
			l.folders[path.Dir(key)][path.Base(key)] = isFolder
		}
	}
	return l.folders[folder], err
}
