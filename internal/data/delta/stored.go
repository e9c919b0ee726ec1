package delta

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"golang.org/x/sync/errgroup"

	"github.com/starflow-etl/starflow/internal/data/engine"
)

// transfers is how many files are fetched, stored or deleted at a time.
const transfers = 8

// inParallel does the work for each item, and returns the first error.
func inParallel[T any](ctx context.Context, items []T, work func(ctx context.Context, i int, item T) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(transfers)
	for i, item := range items {
		group.Go(func() error { return work(ctx, i, item) })
	}
	return group.Wait()
}

// localFile is a data file that DuckDB can open.
type localFile struct {
	path string
	// shape is equal for files with the same columns.
	shape string
}

// localFiles fetches the files that have not been read before, and reads their footers.
func (s *Snapshot) localFiles(ctx context.Context, files []int) ([]localFile, error) {
	t, locals := s.table, make([]localFile, len(files))
	err := inParallel(ctx, files, func(ctx context.Context, place, i int) error {
		if known, ok := t.copies.Load(s.Files[i].Path); ok {
			locals[place] = known.(localFile)
			return nil
		}
		key, err := t.keyOf(s.Files[i].Path)
		if err == nil {
			locals[place].path, err = t.store.Local(ctx, key)
		}
		if errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("version %d of the table needs the file %s, which is gone; vacuum removes the files of old versions", s.Version, t.store.Location(key))
		}
		return err
	})
	var unread []string
	for _, local := range locals {
		if local.shape == "" {
			unread = append(unread, local.path)
		}
	}
	if err != nil || unread == nil {
		return locals, err
	}
	shapes := map[string]string{}
	err = t.env.each(ctx, fmt.Sprintf(`SELECT file_name, md5(string_agg(CAST((name, field_id, duckdb_type, num_children, repetition_type = 'REPEATED') AS VARCHAR) ORDER BY column_id))
		FROM parquet_schema(%s) WHERE column_id > 0 GROUP BY file_name`, pathList(unread...)), func(row []any) error {
		shapes[filepath.Clean(row[0].(string))] = row[1].(string)
		return nil
	})
	if err != nil {
		return nil, err
	}
	for place, local := range locals {
		if local.shape == "" {
			if locals[place].shape = shapes[filepath.Clean(local.path)]; locals[place].shape == "" {
				return nil, fmt.Errorf("%s cannot be read as Parquet", local.path)
			}
			t.copies.Store(s.Files[files[place]].Path, locals[place])
		}
	}
	return locals, nil
}

// fileGroup is files that one read_parquet can read: they have the same columns,
// and all or none of them have deleted rows.
type fileGroup struct {
	files []int
	paths []string
}

func (s *Snapshot) alike(ctx context.Context, files []int) (groups []*fileGroup, err error) {
	locals, err := s.localFiles(ctx, files)
	if err != nil {
		return nil, err
	}
	found := map[string]*fileGroup{}
	for place, i := range files {
		key := fmt.Sprint(locals[place].shape, s.Files[i].DeletionVector == nil)
		if found[key] == nil {
			found[key] = &fileGroup{}
			groups = append(groups, found[key])
		}
		found[key].files, found[key].paths = append(found[key].files, i), append(found[key].paths, locals[place].path)
	}
	return groups, nil
}

// storedColumns are those of a data file.
type storedColumns struct {
	*definition
	fields []arrow.Field
	// names has the name of each field id, where the table maps columns by id.
	names map[int]string
}

func (s *Snapshot) describe(ctx context.Context, path string) (*storedColumns, error) {
	env := s.table.env
	rows, err := env.query(ctx, "FROM "+readParquet(path))
	if err != nil {
		return nil, err
	}
	defer rows.Release()
	stored := &storedColumns{definition: &s.definition, fields: rows.Schema().Fields(), names: map[int]string{}}
	if s.mapping() != "id" {
		return stored, nil
	}
	err = env.each(ctx, "SELECT field_id, name FROM parquet_schema("+pathList(path)+") WHERE field_id IS NOT NULL", func(row []any) error {
		stored.names[int(row[0].(int64))] = row[1].(string)
		return nil
	})
	if err == nil && len(stored.names) == 0 {
		err = fmt.Errorf("the table maps columns by id, and %s has no ids", path)
	}
	return stored, err
}

// find returns the place among a file's fields of one of the table's, or -1.
func (c *storedColumns) find(fields []arrow.Field, f field) int {
	name := c.physicalName(f)
	if c.mapping() == "id" {
		name = c.names[f.id()]
	}
	return slices.IndexFunc(fields, func(stored arrow.Field) bool { return strings.EqualFold(stored.Name, name) })
}

// project returns an expression that gives a stored value the table's names, and
// makes it fit to be cast to the table's type.
func (c *storedColumns) project(value string, stored arrow.DataType, want dataType, depth int) string {
	members, kind := membersOf(stored), kindOf(stored)
	item := fmt.Sprintf("x%d", depth)
	member := func(of string, at int, f field) string {
		return c.project(fmt.Sprintf("struct_extract(%s, %s)", of, engine.Text(members[at].Name)), members[at].Type, f.Type, depth+1)
	}
	switch {
	case kind == zonelessKind && want.kind == instantKind: // Spark's INT96 is in UTC, without saying so
		return "make_timestamptz(epoch_us(" + value + "))"
	case kind == instantKind && want.kind == zonelessKind:
		return "make_timestamp(epoch_us(" + value + "))"
	case kind == binaryKind && want.kind == textKind:
		return "decode(" + value + ")"
	case kind != want.kind || !want.nested():
		return value
	case c.mapping() == "" && arrow.TypeEqual(stored, field{Type: want}.arrow(logicalName).Type):
		return value
	case kind == arrayKind:
		return fmt.Sprintf("list_transform(%s, lambda %s: %s)", value, item, c.project(item, members[0].Type, want.children[0].Type, depth+1))
	case kind == mapKind:
		return fmt.Sprintf("map_from_entries(list_transform(map_entries(%s), lambda %s: {'key': %s, 'value': %s}))",
			value, item, member(item, 0, want.children[0]), member(item, 1, want.children[1]))
	}
	return fmt.Sprintf("CASE WHEN %s IS NOT NULL THEN {%s} END", value, join(want.children, ", ", func(f field) string {
		if at := c.find(members, f); at >= 0 {
			return engine.Text(f.Name) + ": " + member(value, at, f)
		}
		return fmt.Sprintf("%s: CAST(NULL AS %s)", engine.Text(f.Name), f.Type.sql())
	}))
}
