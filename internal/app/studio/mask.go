package studio

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/internal/app/blueprint"
	"github.com/starflow-etl/starflow/internal/base/secrets"
)

// masker knows the secrets that a run's own masking may lack: those of other
// tenants, and those written in the project file or in a flow's files.
type masker struct {
	secrets.Masker
	// dir starts the paths in messages, which read better without it.
	dir string
}

func (s *studio) masker(files *overlay) *masker {
	m := &masker{dir: s.project.dir + string(filepath.Separator)}
	found := blueprint.Passwords(s.project.dir, s.environ())
	if settings, err := s.project.read(projectFile); err == nil {
		found = append(found, files.veil(projectFile, settings.text).secrets...)
	}
	for _, name := range files.names() {
		text, _ := files.text(name)
		found = append(found, files.veil(name, text).secrets...)
	}
	for _, secret := range found {
		if isSecret(secret) {
			m.AddPassword(secret)
		}
	}
	return m
}

func (m *masker) message(text string) string { return m.Mask(strings.ReplaceAll(text, m.dir, "")) }

var scriptPlace = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([^:\n]+\.\w+):(\d+): `) })

// problem masks a problem. A script's error moves from the line of its node to its own.
func (m *masker) problem(p blueprint.Problem) blueprint.Problem {
	p.File, p.Message = filepath.ToSlash(strings.TrimPrefix(p.File, m.dir)), m.message(p.Message)
	if place := scriptPlace().FindStringSubmatch(p.Message); place != nil {
		p.File, p.Message = filepath.ToSlash(place[1]), p.Message[len(place[0]):]
		p.Line, _ = strconv.Atoi(place[2])
		if what, traceback, _ := strings.Cut(p.Message, "\nTraceback"); strings.Count(traceback, "\n  File ") == 1 {
			p.Message = what
		}
	}
	return p
}

var jsonText = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\]|\\.)*"(?::"(?:[^"\\]|\\.)*"|:)?`) })

// identifiers are the keys whose values the browser navigates by. A password that
// happens to spell part of one would be given away by masking it.
var identifiers = []string{"run_id", "parent", "retry_of", "flow", "path", "file", "tenant", "node", "id", "type", "status", "trigger", "time", "started", "now"}

// json writes a value with its texts masked.
func (m *masker) json(value any) (json.RawMessage, error) {
	data, err := json.Marshal(value)
	return jsonText().ReplaceAllFunc(data, func(match []byte) []byte {
		var text string
		decoder := json.NewDecoder(strings.NewReader(string(match)))
		_ = decoder.Decode(&text) // Marshal wrote it
		var key []byte
		mask := m.Mask
		if end := int(decoder.InputOffset()); end < len(match) {
			if end+1 == len(match) || slices.Contains(identifiers, text) {
				return match
			}
			if key = match[: end+1 : end+1]; text == "error" || text == "message" {
				mask = m.message
			}
			_ = json.Unmarshal(match[end+1:], &text)
		}
		masked, _ := json.Marshal(mask(text))
		return append(key, masked...)
	}), err
}
