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

var patterns = sync.OnceValue(func() (p struct{ reference, setting, joined *regexp.Regexp }) {
	p.reference = regexp.MustCompile(`\{(?:variables\('|pipeline\(\)\.parameters\.)?([\pL_][\pL\pN_]*)`)
	// A setting such as `secret_access_key: "{Key}"`, or a header such as `Authorization: Bearer {Key}`.
	p.setting = regexp.MustCompile(`(?i)(?:passw(?:or)?d|passphrase|secret|token|authorization|(?:api|access|account|private|ssh|mask)[_-]?key)["']?[ \t]*[:=][ \t]*f?["']?(?:\w+ )?@?\{+([\pL_][\pL\pN_]*)\}`)
	// A script's `"Pwd=" + Key` or `password=Key`.
	p.joined = regexp.MustCompile(`(?i)\b(?:password|pwd)=(?:["']\s*\+\s*)?([\pL_][\pL\pN_]*)`)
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
		lower := strings.ToLower(line)
		if slices.ContainsFunc(hints, func(hint string) bool { return strings.Contains(lower, hint) }) {
			note(patterns().setting, line)
			note(patterns().joined, line)
		}
	}
}

var hints = []string{"pass", "pwd", "secret", "token", "authorization", "key"}

// InProject reads the project file, and the flows and scripts beside it or under
// its flows folder. It passes over what cannot be read, as no run can use that.
func InProject(dir string) Names {
	names := Names{}
	dir, _ = filepath.EvalSymlinks(dir)
	flows, _ := filepath.EvalSymlinks(filepath.Join(dir, "flows"))
	for _, root := range []string{dir, flows} {
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil || path == root:
			case entry.IsDir() && (root == dir || strings.HasPrefix(entry.Name(), ".")):
				return fs.SkipDir
			case isSource(path):
				text, _ := textfile.Read(path)
				names.Add(text)
			}
			return nil //nolint:nilerr // see above
		})
	}
	return names
}

func isSource(path string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json", ".jsonc", ".py", ".star"}, strings.ToLower(filepath.Ext(path)))
}
