package studio

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/app/studio/layout"
	"github.com/starflow-etl/starflow/internal/base/units"
)

type saveRequest struct {
	Files []struct {
		Path string `json:"path"`
		Text string `json:"text"`
		// Version is that of the file when it was read, or "" for a new one.
		Version string `json:"version"`
	} `json:"files"`
	// Overwrite saves even over what has changed since.
	Overwrite bool `json:"overwrite"`
}

// save writes files, unless any has changed on disk, and returns their new versions.
func (s *studio) save(_ *http.Request, request saveRequest) (any, error) {
	s.project.saving.Lock()
	defer s.project.saving.Unlock()
	files := make([]stored, len(request.Files))
	var changed []string
	disk := s.newOverlay()
	for i, given := range request.Files {
		file, version, err := s.current(given.Path)
		if err != nil {
			return nil, err
		}
		if err := checkEditable(given.Path); err != nil {
			return nil, err
		}
		text, _ := disk.unveil(given.Path, given.Text)
		if err := checkUnveiled(given.Path, text); err != nil {
			return nil, err
		}
		// A file that holds this very text is no conflict: the answer to an earlier save may have been lost.
		if version != given.Version && (text != file.text || given.Version == "") {
			changed = append(changed, given.Path)
		}
		file.text = text
		files[i] = file
	}
	if len(changed) > 0 && !request.Overwrite {
		return nil, refuse(http.StatusConflict, "%s changed on disk, so nothing was saved", units.Names(changed))
	}
	versions := map[string]string{}
	for i, given := range request.Files {
		if err := s.project.write(given.Path, files[i]); err != nil {
			return nil, fmt.Errorf("cannot save %s: %w", given.Path, err)
		}
		versions[given.Path] = s.version(files[i].text)
	}
	return versions, nil
}

func checkEditable(name string) error {
	if isDocument(name) || slices.Contains([]string{".py", ".ipynb", ".star", ".sql"}, strings.ToLower(path.Ext(name))) {
		return nil
	}
	return refuse(http.StatusForbidden, "Studio edits YAML, JSON, Python, notebook, Starlark and SQL files, and %s is none of them", name)
}

// positionsFile is among the project's state, so that dragging a node makes no diff.
func positionsFile(flow string) string {
	return filepath.Join(".starflow", "positions", fmt.Sprintf("%x.json", sha256.Sum256([]byte(flow))))
}

// positions is empty where none can be read, and the layout is then automatic.
func (s *studio) positions(flow string) map[string]layout.Point {
	positions := map[string]layout.Point{}
	if data, err := os.ReadFile(s.project.path(positionsFile(flow))); err == nil {
		_ = json.Unmarshal(data, &positions)
	}
	return positions
}

type positionsRequest struct {
	Flow      string                  `json:"flow"`
	Positions map[string]layout.Point `json:"positions"`
}

func (s *studio) savePositions(_ *http.Request, request positionsRequest) (any, error) {
	name, _, err := s.open(draft{Flow: request.Flow})
	if err != nil {
		return nil, err
	}
	data, _ := json.Marshal(request.Positions) // they were JSON a moment ago
	return done{}, s.project.replace(positionsFile(name), string(data), 0o666)
}
