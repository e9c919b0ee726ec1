package formats

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// file is a file to read, with the partitions that its folders name.
type file struct {
	path       string
	partitions []partition
}

// name is how messages call the file.
func (f file) name() string {
	parts := strings.Split(f.path, string(filepath.Separator))
	return filepath.Join(parts[max(0, len(parts)-1-len(f.partitions)):]...)
}

func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") && !strings.Contains(name, "=")
}

// findFiles expands a path. What exists is taken as it is spelled, so that a
// folder may have brackets in its name; only the rest is a pattern.
func findFiles(env Env, format Format, path string) ([]file, error) {
	root, pattern := filepath.Clean(path), []string{}
	for {
		if _, err := os.Stat(root); err == nil || root == filepath.Dir(root) {
			break
		} else if errors.Is(err, fs.ErrPermission) {
			return nil, err
		}
		root, pattern = filepath.Dir(root), slices.Insert(pattern, 0, filepath.Base(root))
	}
	finder := finder{format: format}
	if err := finder.match(root, pattern); err != nil {
		return nil, err
	}
	if len(finder.others) > 0 {
		env.warnf("files that are not %s were left out: %d, such as %s", format, len(finder.others), finder.others[0])
	}
	switch {
	case len(finder.paths) > 0:
	case len(pattern) > 0 && !strings.ContainsAny(filepath.Join(pattern...), "*?["):
		return nil, fmt.Errorf("%s does not exist\na path is relative to the file that holds it", path)
	default:
		return nil, fmt.Errorf("there is no %s file at %s", format, path)
	}
	slices.Sort(finder.paths)
	var files []file
	for _, path := range slices.Compact(finder.paths) {
		files = append(files, file{path, partitionsOf(strings.TrimPrefix(path, root))})
	}
	return files, nil
}

type finder struct {
	format        Format
	paths, others []string
}

// match adds the files at path that fit the pattern, whose ** is any number of folders.
func (f *finder) match(path string, pattern []string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case !info.IsDir() && len(pattern) > 0 && !slices.Equal(pattern, []string{"**"}):
		return nil
	case !info.IsDir() && !info.Mode().IsRegular():
		return fmt.Errorf("%s is not an ordinary file, and cannot be read twice; save it to one first", path)
	case !info.IsDir():
		f.paths = append(f.paths, path)
		return nil
	case len(pattern) == 0:
		return f.addFolder(path)
	}
	entries, err := os.ReadDir(path)
	if pattern[0] == "**" && err == nil {
		err = f.match(path, pattern[1:])
	}
	for _, entry := range entries {
		if err != nil {
			break
		}
		var fits bool
		switch fits, err = filepath.Match(pattern[0], entry.Name()); {
		case isHidden(entry.Name()) && !isHidden(pattern[0]):
		case pattern[0] == "**" && entry.IsDir():
			err = f.match(filepath.Join(path, entry.Name()), pattern)
		case fits && pattern[0] != "**":
			err = f.match(filepath.Join(path, entry.Name()), pattern[1:])
		}
	}
	return err
}

// addFolder adds the files of the format, at any depth.
func (f *finder) addFolder(folder string) error {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		path, found := filepath.Join(folder, entry.Name()), FormatOf(entry.Name())
		switch {
		case err != nil:
		case entry.Name() == "_delta_log":
			err = fmt.Errorf("%s is a Delta table, whose files include rows that were deleted; it cannot be read as %s", folder, f.format)
		case isHidden(entry.Name()):
		case entry.IsDir():
			err = f.addFolder(path)
		case found == f.format, strings.HasPrefix(string(found), "json") && strings.HasPrefix(string(f.format), "json"):
			err = f.match(path, nil)
		default:
			f.others = append(f.others, path)
		}
	}
	return err
}

func encodingNamed(name string) (encoding.Encoding, error) {
	if name == "" {
		return encoding.Nop, nil
	}
	named, err := htmlindex.Get(strings.Replace(strings.ToLower(name), "latin-", "latin", 1))
	if err != nil {
		return nil, fmt.Errorf("unknown encoding %q; try windows-1252, latin1, utf-16le or utf-8", name)
	}
	if named == unicode.UTF8 { // whose decoder would replace bad bytes
		return encoding.Nop, nil
	}
	return named, nil
}

// openText opens a file as UTF-8 text, with no byte order mark.
func openText(path, encodingName string) (io.ReadCloser, error) {
	named, err := encodingNamed(encodingName)
	if err != nil {
		return nil, err
	}
	handle, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	var raw io.Reader = handle
	if isGzip(path) {
		if raw, err = gzip.NewReader(handle); err != nil {
			return nil, errors.Join(fmt.Errorf("%s: %w", path, err), handle.Close())
		}
	}
	return struct {
		io.Reader
		io.Closer
	}{transform.NewReader(raw, unicode.BOMOverride(named.NewDecoder())), handle}, nil
}

const notUTF8 = "the text is not UTF-8\nset the option encoding, such as windows-1252"
