package studio

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/starflow-etl/starflow/internal/app/studio/edit"
	"github.com/starflow-etl/starflow/internal/base/textfile"
)

const projectFile = "starflow.yaml"

// project reads and writes the files that Studio may touch. It names them by
// their paths within the project, with slashes.
type project struct {
	// dir is absolute, and real is dir with its links followed.
	dir, real string
	// saving makes one step of comparing a file and replacing it.
	saving sync.Mutex
}

func newProject(dir string) *project {
	p := &project{}
	p.dir, _ = filepath.Abs(dir)
	p.real = followLinks(p.dir)
	return p
}

// followLinks resolves as much of a path as exists.
func followLinks(file string) string {
	if resolved, err := filepath.EvalSymlinks(file); err == nil {
		return resolved
	} else if parent := filepath.Dir(file); parent != file {
		return filepath.Join(followLinks(parent), filepath.Base(file))
	}
	return file
}

func (p *project) hasFile() bool {
	_, err := os.Stat(p.path(projectFile))
	return err == nil
}

// flowsFolder starts the names of flows. With no project file, their own folder is the project.
func (p *project) flowsFolder() string {
	if filepath.Base(p.dir) == "flows" && !p.hasFile() {
		return ""
	}
	return "flows/"
}

func (p *project) path(name string) string { return filepath.Join(p.dir, filepath.FromSlash(name)) }

// name is the inverse of path.
func (p *project) name(file string) string {
	if within, err := filepath.Rel(p.dir, file); err == nil {
		return filepath.ToSlash(within)
	}
	return file
}

// locate returns where a file really is within the project, or refuses it.
func (p *project) locate(name string) (string, error) {
	within, err := filepath.Rel(p.real, followLinks(p.path(name)))
	if err != nil || !filepath.IsLocal(name) || !filepath.IsLocal(within) {
		return "", refuse(http.StatusForbidden, "%s is outside the project, where Studio does not reach", name)
	}
	if within == projectFile && p.flowsFolder() == "" {
		return "", refuse(http.StatusNotFound, "the project has no %s\nmake one beside the flows folder, even if empty, and start serve again", projectFile)
	}
	if isPrivateName(name) || p.privacy()(p.path(name)) {
		return "", refuse(http.StatusForbidden, "Studio does not open %s: hidden files and env files may hold secrets", name)
	}
	return within, nil
}

func isPrivateName(name string) bool {
	name = "/" + strings.ToLower(path.Clean(name))
	return strings.Contains(name, "/.") || strings.Contains(name+".", ".env.")
}

// privacy returns a test for the files that may hold secrets: the project's hidden
// files and, by any name and in any place, .env and each tenant's env_file.
func (p *project) privacy() func(file string) bool {
	envFiles := p.envFiles()
	var present []fs.FileInfo
	for _, file := range envFiles {
		if info, err := os.Stat(file); err == nil {
			present = append(present, info)
		}
	}
	return func(file string) bool {
		file, _ = filepath.Abs(file)
		if within, _ := filepath.Rel(p.real, followLinks(file)); filepath.IsLocal(within) && isPrivateName(filepath.ToSlash(within)) {
			return true
		}
		info, err := os.Stat(file)
		if err != nil {
			return slices.Contains(envFiles, file)
		}
		return slices.ContainsFunc(present, func(envFile fs.FileInfo) bool { return os.SameFile(info, envFile) })
	}
}

func (p *project) envFiles() []string {
	files := []string{p.path(".env")}
	if tenants := p.settings().Get("tenants"); tenants != nil {
		for _, tenant := range tenants.Items {
			if file := tenant.Get("env_file"); file != nil && filepath.IsAbs(file.Text) {
				files = append(files, file.Text)
			} else if file != nil {
				files = append(files, p.path(file.Text))
			}
		}
	}
	return files
}

// settings is the project file, or nil where it is absent or broken.
func (p *project) settings() *edit.Value {
	text, _ := textfile.Read(p.path(projectFile))
	root, _ := edit.Parse(projectFile, strings.ReplaceAll(text, "\r\n", "\n"))
	return root
}

// stored is a text file, and what its text leaves out of the way it was saved.
type stored struct {
	// text has lines that end in \n, as a browser's have.
	text      string
	bom, crlf bool
}

const byteOrderMark = "\ufeff"

func (p *project) read(name string) (stored, error) {
	within, err := p.locate(name)
	if err != nil {
		return stored{}, err
	}
	if info, err := os.Stat(p.path(name)); errors.Is(err, fs.ErrNotExist) {
		return stored{}, errMissing{name}
	} else if err == nil && (!info.Mode().IsRegular() || info.Size() > textfile.MaxSize) {
		return stored{}, refuse(http.StatusUnprocessableEntity, "%s is not a file of up to %d MiB", name, textfile.MaxSize>>20)
	}
	file, err := os.OpenInRoot(p.real, within)
	if err != nil {
		return stored{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, textfile.MaxSize))
	if err == nil && !utf8.Valid(data) {
		err = refuse(http.StatusUnprocessableEntity, "%s is not in UTF-8, so Studio would garble it\nsave it as UTF-8", name)
	}
	text, bom := strings.CutPrefix(string(data), byteOrderMark)
	crlf := 2*strings.Count(text, "\r\n") > strings.Count(text, "\n")
	return stored{strings.ReplaceAll(text, "\r\n", "\n"), bom, crlf}, err
}

type errMissing struct{ name string }

func (e errMissing) Error() string { return "there is no file " + e.name }
func (errMissing) Unwrap() error   { return fs.ErrNotExist }

// write replaces a file in one step, keeping its permissions and any link to it.
func (p *project) write(name string, file stored) error {
	within, err := p.locate(name)
	if err != nil {
		return err
	}
	if file.crlf {
		file.text = strings.ReplaceAll(file.text, "\n", "\r\n")
	}
	if file.bom {
		file.text = byteOrderMark + file.text
	}
	return p.replace(within, file.text, 0o666)
}

// key is the project's own random key. Where it cannot be kept, it lasts until the server stops.
func (p *project) key() []byte {
	within := filepath.Join(".starflow", "studio.key")
	if key, err := os.ReadFile(p.path(within)); err == nil && len(key) > 0 {
		return key
	}
	key := rand.Text()
	_ = p.replace(within, key, 0o600)
	return []byte(key)
}

// replace writes a file whole or not at all. Mode is for one that is new.
func (p *project) replace(within, text string, mode fs.FileMode) error {
	root, err := os.OpenRoot(p.real)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.MkdirAll(filepath.Dir(within), 0o777); err != nil {
		return err
	}
	temporary := filepath.Join(filepath.Dir(within), ".saving-"+rand.Text())
	file, err := root.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer func() { _ = root.Remove(temporary) }() // it is there only after a failure
	if old, statErr := root.Stat(within); statErr == nil {
		err = file.Chmod(old.Mode().Perm())
	}
	if err == nil {
		_, err = file.WriteString(text)
	}
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return root.Rename(temporary, within)
}

func (s *studio) describeProject(*http.Request) (any, error) {
	settings := s.project.settings()
	tenants, connections := []string{}, keysOf(settings.Get("connections"))
	for _, name := range keysOf(settings.Get("tenants")) {
		tenants = append(tenants, name)
		connections = append(connections, keysOf(settings.Get("tenants").Get(name).Get("connections"))...)
	}
	slices.Sort(connections)
	return map[string]any{
		"name": filepath.Base(s.project.dir), "has_file": s.project.hasFile(), "flows_folder": s.project.flowsFolder(), "tenants": tenants,
		"connections": slices.Compact(connections), "variables": keysOf(settings.Get("variables")),
	}, nil
}

func keysOf(v *edit.Value) []string {
	keys := []string{}
	if v != nil {
		for _, key := range v.Keys {
			keys = append(keys, key.Text)
		}
	}
	return keys
}
