package project

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/delta"
	"github.com/starflow-etl/starflow/internal/data/store"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/file/decode"
	"github.com/starflow-etl/starflow/nodes"
)

// Lake returns the absolute path or the URL of the lake, before any mount. The
// default is the project's folder named lake.
func (p *Project) Lake(lookup template.Lookup) (string, error) {
	if p.lake == nil {
		return filepath.Abs(filepath.Join(p.Dir, "lake"))
	}
	var fields struct {
		Lake nodes.Path `field:"lake"`
	}
	decoder := decode.Decoder{Lookup: lookup}
	decoder.Decode(&tree.Node{Pos: p.lake.Pos, Kind: tree.Map, Entries: []tree.Entry{{Key: "lake", Pos: p.lake.Pos, Value: p.lake}}}, &fields)
	if decoder.Pending["lake"] {
		return "", decode.ErrLater
	}
	return string(fields.Lake), errors.Join(decoder.Errors...)
}

// Table returns the location of a Delta path that names a table in the lake, and
// "" for any other. A name has no slash and, in a project that sets no lake, a dot.
func (p *Project) Table(path string, lookup template.Lookup) (string, error) {
	if path == "" || path[0] == '.' || strings.ContainsAny(path, `/\`) || p.lake == nil && !strings.Contains(path, ".") {
		return "", nil
	}
	if _, err := delta.Folder(path); err != nil {
		return "", fmt.Errorf("%w; for a folder beside the flow, write ./%s", err, path)
	}
	return p.Locate(path, lookup)
}

// Locate returns the location of a table of the lake, after any mount.
func (p *Project) Locate(table string, lookup template.Lookup) (string, error) {
	folder, err := delta.Folder(table)
	if err != nil {
		return "", err
	}
	lake, err := p.Lake(lookup)
	if err != nil || !store.IsURL(lake) {
		return filepath.Join(lake, folder), err
	}
	lake, parameters := store.CutParameters(lake)
	return p.Mount(strings.TrimSuffix(lake, "/") + "/" + folder + parameters), nil
}
