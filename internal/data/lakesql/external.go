package lakesql

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/delta"
	"github.com/starflow-etl/starflow/internal/data/formats"
	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
	"github.com/starflow-etl/starflow/internal/data/store"
)

// recordFile is all that an external table's folder holds. Every later release
// must read recordVersion 1.
const recordFile, recordVersion = "_external.json", 1

// record is the definition of an external table. Its local paths are relative to the project.
type record struct {
	Version int `json:"format_version"`
	script.Files
	Columns     []column `json:"columns,omitempty"`
	Partitioned bool     `json:"partitioned,omitempty"`
	Partitions  []column `json:"partitions,omitempty"`
}

// column has a type in DuckDB's spelling.
type column struct {
	Name string `json:"name"`
	Type string `json:"type"`
}

func columnsOf(fields []arrow.Field) (columns []column) {
	for _, field := range fields {
		columns = append(columns, column{field.Name, typeSQL(field)})
	}
	return columns
}

func hasRecord(ctx context.Context, folder store.Store) (bool, error) {
	_, err := folder.Stat(ctx, recordFile)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}

func readRecord(ctx context.Context, folder store.Store) (found record, err error) {
	text, err := store.ReadAll(ctx, folder, recordFile)
	if err != nil {
		return found, err
	}
	switch err := json.Unmarshal(text, &found); {
	case found.Version > recordVersion:
		return found, fmt.Errorf("%s has format version %d, and was written by a later Starflow", folder.Location(recordFile), found.Version)
	case err != nil || found.Version < 1 || len(found.URIs) == 0:
		return found, fmt.Errorf("%s is damaged\ndefine the table again, with CREATE OR REPLACE EXTERNAL TABLE", folder.Location(recordFile))
	}
	return found, nil
}

// Externals lists the names of a lake's external tables, in order.
func Externals(ctx context.Context, lake store.Store) ([]string, error) {
	names, err := externalsIn(ctx, lake, "")
	slices.Sort(names)
	return names, err
}

func externalsIn(ctx context.Context, lake store.Store, folder string) (names []string, err error) {
	children, err := lake.Children(ctx, folder)
	for _, child := range children {
		var found []string
		switch name := path.Base(child.Key); {
		case err != nil:
		case name == recordFile && folder != "":
			found = []string{strings.ReplaceAll(folder, "/", ".")}
		case child.IsFolder && name[0] != '_' && !strings.ContainsAny(name, ".=") && !strings.Contains(folder, "/"):
			found, err = externalsIn(ctx, lake, child.Key)
		}
		names = append(names, found...)
	}
	return names, err
}

func (s *statement) createExternal(c script.CreateExternal) error {
	at, err := s.placeIn(s.Tables, c.Name)
	if err != nil {
		return err
	}
	s.outcome = Outcome{Operation: "CREATE EXTERNAL TABLE", Table: c.Name.String()}
	old, err := store.ReadAll(s.ctx, at.folder, recordFile)
	isExternal := err == nil
	if errors.Is(err, fs.ErrNotExist) {
		_, err = at.table.Snapshot(s.ctx)
	}
	switch {
	case errors.Is(err, delta.ErrNoTable):
	case err != nil, c.Existing == script.Keep:
		return err
	case !isExternal:
		return fmt.Errorf("%s is a table with rows of its own\ndrop it first, with DROP TABLE", c.Name)
	case c.Existing == script.Refuse:
		return exists(c.Name)
	}
	text, err := s.describe(c)
	if err != nil || bytes.Equal(text, old) {
		return err
	}
	if _, err := s.permit(at); err != nil {
		return err
	}
	if s.outcome.Changed = true; c.Existing == script.Replace {
		return errors.Join(s.forget(at.name), at.folder.Put(s.ctx, recordFile, bytes.NewReader(text)))
	}
	if err = at.folder.PutIfAbsent(s.ctx, recordFile, bytes.NewReader(text)); errors.Is(err, fs.ErrExist) {
		if taken, _ := store.ReadAll(s.ctx, at.folder, recordFile); !bytes.Equal(taken, text) {
			return fmt.Errorf("%w %s", delta.ErrConflict, at.table.Location())
		}
		return nil
	}
	return err
}

// describe returns the text of a table's record. Its files must exist if they are to give its columns.
func (s *statement) describe(c script.CreateExternal) ([]byte, error) {
	described := record{recordVersion, c.Files, columnsOf(c.Columns), c.Partitioned, columnsOf(c.Partitions)}
	described.URIs = slices.Clone(c.Files.URIs)
	for i, uri := range described.URIs {
		if store.IsURL(uri) || filepath.IsAbs(uri) {
			continue
		}
		relative, err := filepath.Rel(s.ProjectDir, filepath.Join(s.ScriptDir, uri))
		if err != nil {
			return nil, err
		}
		described.URIs[i] = filepath.ToSlash(relative)
	}
	if described.Format != "delta" {
		if _, err := s.objects(described); err != nil {
			return nil, err
		}
	}
	text, err := json.MarshalIndent(described, "", "  ")
	return append(text, '\n'), err
}

func (r *runner) locations(table record) []string {
	locations := slices.Clone(table.URIs)
	for i, uri := range locations {
		if !store.IsURL(uri) && !filepath.IsAbs(uri) {
			locations[i] = filepath.Join(r.ProjectDir, uri)
		}
	}
	return locations
}

func (r *runner) objects(table record) (formats.Objects, error) {
	locations := r.locations(table)
	found, err := formats.FindObjects(r.ctx, r.files, locations)
	if err == nil && found.Len() == 0 && len(table.Columns) == 0 {
		err = fmt.Errorf("no file matches %s, so the table's columns are unknown\nif another node writes the files, name that node in this one's after", strings.Join(locations, " or "))
	}
	return found, err
}
