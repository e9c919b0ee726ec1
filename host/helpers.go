package host

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/starflow-etl/starflow/host/internal/sandbox"
	"github.com/starflow-etl/starflow/internal/lang/py/interp"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// helperFiles reads the files that a script imports, once each, and never from outside its folders.
type helperFiles struct {
	script string
	dirs   []string
	pinned map[string]string
	found  map[string]*interp.Source
}

func newHelperFiles(script Script) *helperFiles {
	return &helperFiles{script: filepath.Clean(script.Path), dirs: script.ImportDirs, pinned: script.Helpers}
}

// shadows reports whether a file of the project comes before the library's module of that name.
func (h *helperFiles) shadows(name string) bool {
	if name != sandbox.SecretsModule {
		return false
	}
	source, err := h.first(filepath.Join(name, "__init__.py"), name+".py", name+".star")
	return err != nil || source != nil && source.Path != h.script // importing it reports the error
}

// find returns the source of a module such as "lib.dates", or nil.
func (h *helperFiles) find(name string) (*interp.Source, error) {
	parts := strings.Split(name, ".")
	if source, ok := h.found[name]; ok || slices.Contains(parts, "") {
		return source, nil
	}
	stem := filepath.Join(parts...)
	source, err := h.first(filepath.Join(stem, "__init__.py"), stem+".py", stem+".star")
	if source == nil && err == nil {
		source, err = h.first(stem + string(filepath.Separator))
	}
	if err != nil {
		return nil, fmt.Errorf("importing %s: %w", name, err)
	}
	if h.found == nil {
		h.found = map[string]*interp.Source{}
	}
	h.found[name] = source
	return source, nil
}

// first reads the first of some files that the nearest folder has.
func (h *helperFiles) first(names ...string) (*interp.Source, error) {
	for _, dir := range h.dirs {
		for _, name := range names {
			if source := h.pinnedAt(dir, name); source != nil {
				return source, nil
			}
			if source, err := readHelper(dir, name); source != nil || err != nil {
				return source, err
			}
		}
	}
	return nil, nil
}

// pinnedAt is readHelper over the pinned files.
func (h *helperFiles) pinnedAt(dir, name string) *interp.Source {
	path := filepath.Join(dir, name)
	if text, ok := h.pinned[path]; ok && !os.IsPathSeparator(name[len(name)-1]) {
		return &interp.Source{Path: path, Text: text, IsPackage: filepath.Base(name) == "__init__.py"}
	}
	for other := range h.pinned {
		if os.IsPathSeparator(name[len(name)-1]) && strings.HasPrefix(other, path+string(filepath.Separator)) {
			return &interp.Source{Path: path, IsPackage: true}
		}
	}
	return nil
}

// texts gives the files that have been found, or nil.
func (h *helperFiles) texts() (texts map[string]string) {
	for _, source := range h.found {
		if source != nil && (!source.IsPackage || filepath.Base(source.Path) == "__init__.py") {
			if texts == nil {
				texts = map[string]string{}
			}
			texts[source.Path] = source.Text
		}
	}
	return texts
}

// readHelper reads a file or, if name ends with a separator, finds a folder. It returns nil if there is none.
func readHelper(dir, name string) (*interp.Source, error) {
	path, wantFolder := filepath.Join(dir, name), os.IsPathSeparator(name[len(name)-1])
	if info, err := os.Stat(path); errors.Is(err, fs.ErrPermission) {
		return nil, err
	} else if err != nil || info.IsDir() != wantFolder || !wantFolder && !info.Mode().IsRegular() {
		return nil, nil // whatever the reason, there is no such module here
	}
	file, err := os.OpenInRoot(dir, filepath.Clean(name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	source := &interp.Source{Path: path, IsPackage: wantFolder || filepath.Base(name) == "__init__.py"}
	if wantFolder {
		return source, nil
	}
	text, err := io.ReadAll(io.LimitReader(file, parser.MaxSource+1)) // the parser refuses one too large
	if err == nil && len(text) <= parser.MaxSource && !utf8.Valid(text) {
		err = fmt.Errorf("%s is not UTF-8 text: save it as UTF-8", path)
	}
	source.Text = string(text)
	return source, err
}

// byPath returns a source that has been found, or an empty one.
func (h *helperFiles) byPath(path string) interp.Source {
	for _, source := range h.found {
		if source != nil && source.Path == path {
			return *source
		}
	}
	return interp.Source{}
}
