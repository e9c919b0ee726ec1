package flows

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
)

// Find lists the flow files in a folder and below it, in order. It leaves out
// hidden folders, and YAML and JSON files that plainly hold something else.
func Find(dir string) ([]string, error) {
	var paths []string
	err := filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		hidden := err == nil && strings.HasPrefix(entry.Name(), ".") && filepath.Clean(path) != filepath.Clean(dir)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return filepath.SkipDir
		case !hidden && !entry.IsDir() && mayBeFlow(path):
			paths = append(paths, filepath.Clean(path))
		}
		return nil
	})
	return paths, fault.Publish(err, nil)
}

func mayBeFlow(path string) bool {
	if !slices.Contains([]string{".yaml", ".yml", ".json", ".jsonc"}, strings.ToLower(filepath.Ext(path))) || filepath.Base(path) == project.FileName {
		return false
	}
	root, err := tree.Read(path)
	return err != nil || root.Kind == tree.Map && slices.ContainsFunc(root.Entries, func(entry tree.Entry) bool {
		return slices.Contains([]string{"nodes", "input", "transformations", "schedule"}, entry.Key)
	})
}
