// Package secretuse finds the variables that a project uses as passwords,
// which are secret whatever they are called.
package secretuse

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/internal/base/textfile"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
)

// Names is a set of variables.
type Names map[string]bool

var patterns = sync.OnceValue(func() (p struct{ reference, setting, joined, file, module *regexp.Regexp }) {
	p.reference = regexp.MustCompile(`\{(?:variables\('|pipeline\(\)\.parameters\.)?([\pL_][\pL\pN_]*)`)
	// A setting such as `secret_access_key: "{Key}"`, or a header such as `Authorization: Bearer {Key}`.
	p.setting = regexp.MustCompile(`(?i)(?:passw(?:or)?d|passphrase|secret|token|authorization|(?:api|access|account|private|ssh|mask)[_-]?key)["']?[ \t]*[:=][ \t]*f?["']?(?:\w+ )?@?\{+([\pL_][\pL\pN_]*)\}`)
	// A script's `"Pwd=" + Key` or `password=Key`.
	p.joined = regexp.MustCompile(`(?i)\b(?:password|pwd)=(?:["']\s*\+\s*)?([\pL_][\pL\pN_]*)`)
	p.file = regexp.MustCompile(`(?:\$include|script_file|flow)["']?[ \t]*:[ \t]*["']?([^"',#}\]\n]+)`)
	p.module = regexp.MustCompile(`\b(?:from|import) +([\w.]+)`)
	return p
})

// Add notes the variables that a file's text uses as passwords.
func (n Names) Add(text string) {
	note := func(pattern *regexp.Regexp, text string) {
		for _, match := range pattern.FindAllStringSubmatch(text, -1) {
			n[match[1]] = true
		}
	}
	for _, span := range connstr.PasswordSpans(text) {
		note(patterns().reference, text[span.Start:span.End])
	}
	// The patterns are slow, and few lines can match them.
	for line := range strings.Lines(strings.ReplaceAll(text, ",", "\n")) {
		if containsAny(strings.ToLower(line), "pass", "pwd", "secret", "token", "authorization", "key") {
			note(patterns().setting, line)
			note(patterns().joined, line)
		}
	}
}

// InProject reads the project file, the flows and scripts beside it or under its flows folder,
// and the files that those name. It passes over what cannot be read, as no run can use that.
func InProject(dir string) Names {
	dir, _ = filepath.EvalSymlinks(dir)
	s := &search{names: Names{}, dir: dir, seen: map[string]bool{}}
	flows, _ := filepath.EvalSymlinks(filepath.Join(dir, "flows"))
	for _, root := range []string{dir, flows} {
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil || path == root:
			case entry.IsDir() && (root == dir || strings.HasPrefix(entry.Name(), ".")):
				return fs.SkipDir
			default:
				s.read(path)
			}
			return nil //nolint:nilerr // see above
		})
	}
	return s.names
}

// search reads each of a project's files once.
type search struct {
	names Names
	dir   string
	seen  map[string]bool
}

func (s *search) read(path string) {
	if !isSource(path) {
		return
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil || s.seen[target] {
		return
	}
	s.seen[target] = true
	text, _ := textfile.Read(path)
	s.names.Add(text)
	for line := range strings.Lines(text) {
		if containsAny(line, "$include", "script_file", "flow", "import") {
			s.follow(line, filepath.Dir(path))
		}
	}
}

// follow reads the files that a line names.
func (s *search) follow(line, from string) {
	for _, match := range patterns().file.FindAllStringSubmatch(line, -1) {
		path := strings.TrimSpace(match[1])
		if !filepath.IsAbs(path) {
			path = filepath.Join(from, path)
		}
		s.read(path)
	}
	for _, match := range patterns().module.FindAllStringSubmatch(line, -1) {
		module := strings.ReplaceAll(match[1], ".", "/")
		for _, file := range []string{module + ".py", module + ".star", module + "/__init__.py"} {
			s.read(filepath.Join(from, file))
			s.read(filepath.Join(s.dir, file))
		}
	}
}

func containsAny(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

func isSource(path string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json", ".jsonc", ".py", ".star"}, strings.ToLower(filepath.Ext(path)))
}
