package formats

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/store"
)

// wildcards are the characters that make a name a pattern.
const wildcards = "*?["

func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || strings.HasPrefix(name, "_") && !strings.Contains(name, "=")
}

// findFiles expands a path. What exists is taken as it is spelled, so that a
// folder may have brackets in its name; only the rest is a pattern.
func findFiles(ctx context.Context, env Env, format Format, path string) ([]file, error) {
	if store.IsURL(path) {
		return fetchFiles(ctx, env, format, path)
	}
	root, pattern := filepath.Clean(path), []string{}
	for {
		if _, err := os.Stat(root); err == nil || root == filepath.Dir(root) {
			break
		} else if errors.Is(err, fs.ErrPermission) {
			return nil, err
		}
		root, pattern = filepath.Dir(root), slices.Insert(pattern, 0, filepath.Base(root))
	}
	paths, err := (&finder{tree: disk{}, format: format}).find(env, root, pattern)
	switch {
	case err != nil:
		return nil, err
	case len(paths) > 0:
	case len(pattern) > 0 && !strings.ContainsAny(filepath.Join(pattern...), wildcards):
		return nil, &noFiles{path + " does not exist\na path is relative to the file that holds it"}
	default:
		return nil, noFilesAt(format, path)
	}
	files := make([]file, len(paths))
	for i, path := range paths {
		if err := store.CheckRead(ctx, path); err != nil {
			return nil, err
		}
		files[i] = file{path, partitionsOf(strings.TrimPrefix(path, root))}
	}
	return files, nil
}

// noFiles is the error of a path that matches nothing. It is an [fs.ErrNotExist].
type noFiles struct{ message string }

func (e *noFiles) Error() string { return e.message }
func (e *noFiles) Unwrap() error { return fs.ErrNotExist }

func noFilesAt(format Format, path string) error {
	return &noFiles{fmt.Sprintf("there is no %s file at %s", format, path)}
}

// A tree is the folders that a finder looks through.
type tree interface {
	// isFolder fails for what is neither a folder nor a file that can be read.
	isFolder(path string) (bool, error)
	// entries says of each name in a folder whether it is a folder, and not a link to one.
	entries(folder string) (map[string]bool, error)
	// shown is how messages call a path.
	shown(path string) string
}

type disk struct{}

func (disk) shown(path string) string { return path }

func (disk) isFolder(path string) (bool, error) {
	info, err := os.Stat(path)
	if err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		err = fmt.Errorf("%s is not an ordinary file, and cannot be read twice; save it to one first", path)
	}
	return err == nil && info.IsDir(), err
}

func (disk) entries(folder string) (map[string]bool, error) {
	found, err := os.ReadDir(folder)
	entries := make(map[string]bool, len(found))
	for _, entry := range found {
		entries[entry.Name()] = entry.IsDir()
	}
	return entries, err
}

type finder struct {
	tree
	format        Format
	paths, others []string
}

// find returns the files that fit, in order.
func (f *finder) find(env Env, root string, pattern []string) ([]string, error) {
	if err := f.match(root, pattern); err != nil {
		return nil, err
	}
	if len(f.others) > 0 {
		env.warnf("files that are not %s were left out: %d, such as %s", f.format, len(f.others), f.shown(slices.Min(f.others)))
	}
	slices.Sort(f.paths)
	return slices.Compact(f.paths), nil
}

// match adds the files at path that fit the pattern, whose ** is any number of folders.
func (f *finder) match(path string, pattern []string) error {
	switch isFolder, err := f.isFolder(path); {
	case err != nil:
		return err
	case !isFolder && len(pattern) > 0 && !slices.Equal(pattern, []string{"**"}):
		return nil
	case !isFolder:
		f.paths = append(f.paths, path)
		return nil
	case len(pattern) == 0:
		return f.addFolder(path)
	}
	entries, err := f.entries(path)
	if pattern[0] == "**" && err == nil {
		err = f.match(path, pattern[1:])
	}
	for name, isFolder := range entries {
		if err != nil {
			break
		}
		fits := name == pattern[0]
		if !fits {
			fits, err = filepath.Match(pattern[0], name)
		}
		switch {
		case isHidden(name) && !isHidden(pattern[0]):
		case pattern[0] == "**" && isFolder:
			err = f.match(filepath.Join(path, name), pattern)
		case fits && pattern[0] != "**":
			err = f.match(filepath.Join(path, name), pattern[1:])
		}
	}
	return err
}

// addFolder adds the files of the format, at any depth.
func (f *finder) addFolder(folder string) error {
	entries, err := f.entries(folder)
	if entries["_delta_log"] {
		return fmt.Errorf("%s is a Delta table, whose files include rows that were deleted\nread it with format: delta", f.shown(folder))
	}
	for name, isFolder := range entries {
		switch path, found := filepath.Join(folder, name), FormatOf(name); {
		case err != nil, isHidden(name):
		case isFolder:
			err = f.addFolder(path)
		case found == f.format, strings.HasPrefix(string(found), "json") && strings.HasPrefix(string(f.format), "json"):
			err = f.match(path, nil)
		default:
			f.others = append(f.others, path)
		}
	}
	return err
}
