package formats

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/pipe"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// maxNamedFiles bounds the files of a path that names columns.
const maxNamedFiles = 10_000

var namedColumn = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{partition\.([^{}/]+)\}`) })

// NamedColumns lists the columns of a path such as sales-{partition.store}.xlsx.
func NamedColumns(path string) (columns []string) {
	if !strings.Contains(path, "{partition.") {
		return nil
	}
	for _, found := range namedColumn().FindAllStringSubmatch(path, -1) {
		columns = append(columns, found[1])
	}
	return columns
}

// EachNamed calls write once for each path that the rows' values make of a path
// that names columns. It gets that path's rows, in their order, and reads them all.
func EachNamed(ctx context.Context, env Env, path string, rows array.RecordReader, write func(path string, rows array.RecordReader) error) error {
	n := &namedFiles{pattern: path, memory: env.Memory, shelf: pipe.NewShelf(env.Memory, env.TempDir), paths: map[string]string{}, keys: map[string]string{}}
	defer n.shelf.Close()
	schema := rows.Schema()
	for _, name := range NamedColumns(path) {
		index, err := engine.Find(schema, name)
		if err != nil {
			return fmt.Errorf("path: %w", err)
		}
		if arrow.IsNested(schema.Field(index).Type.ID()) {
			return fmt.Errorf("path: column %q is nested, and cannot name a file", name)
		}
		n.columns = append(n.columns, index)
	}
	for rows.Next() {
		if err := cmp.Or(context.Cause(ctx), n.add(rows.Record())); err != nil {
			return err
		}
	}
	if err := rows.Err(); err != nil {
		return err
	}
	for _, path := range slices.Sorted(maps.Values(n.paths)) {
		group := &stream{schema: schema, parts: 1, open: func(int) (part, error) { return shelved{n.shelf, path}, nil }}
		err := write(path, group)
		group.Release()
		if err != nil {
			return err
		}
	}
	return nil
}

// namedFiles sorts rows by the path that they go to.
type namedFiles struct {
	pattern string
	columns []int
	memory  memory.Allocator
	shelf   *pipe.Shelf
	// A key is a row's parts of the path, each ended by a slash. The keys are by their paths in lower case.
	paths, keys map[string]string
}

func (n *namedFiles) add(record arrow.Record) error {
	texts := make([]records.CellText, len(n.columns))
	for i, column := range n.columns {
		texts[i] = plainText(record.Schema().Field(column), record.Column(column))
	}
	picks := map[string][]int32{}
	for row := range int(record.NumRows()) {
		key := ""
		for i, column := range n.columns {
			if isNull(record.Column(column), row) || len(texts[i](nil, row)) == 0 {
				return fmt.Errorf("path: column %q is NULL or empty in some rows, which can name no file\n"+
					"give them a value with coalesce, in a with_column node", record.ColumnName(column))
			}
			key += fileName(string(texts[i](nil, row))) + "/"
		}
		picks[key] = append(picks[key], int32(row))
	}
	for _, key := range slices.Sorted(maps.Keys(picks)) {
		if err := n.name(key); err != nil {
			return err
		}
		picked, err := records.Pick(n.memory, record, picks[key])
		if err != nil {
			return err
		}
		err = n.shelf.Put(n.paths[key], picked)
		picked.Release()
		if err != nil {
			return err
		}
	}
	return nil
}

// name gives a key its path, if it has none yet.
func (n *namedFiles) name(key string) error {
	if n.paths[key] != "" {
		return nil
	}
	rest := key
	path := namedColumn().ReplaceAllStringFunc(n.pattern, func(string) (part string) {
		part, rest, _ = strings.Cut(rest, "/")
		return part
	})
	if other, taken := n.keys[strings.ToLower(path)]; taken {
		return fmt.Errorf("the rows of two values would go to %s and %s, which many systems take for one file\n"+
			"make the names differ in more than letter case", n.paths[other], path)
	}
	if len(n.paths) == maxNamedFiles {
		return fmt.Errorf("the path names more than %s files\nname them after a column with fewer values", units.Number(maxNamedFiles))
	}
	n.paths[key], n.keys[strings.ToLower(path)] = path, key
	return nil
}

// shelved is the rows of one path, as a part.
type shelved struct {
	shelf *pipe.Shelf
	path  string
}

func (s shelved) next() (arrow.Record, error) { return s.shelf.Take(s.path) }
func (shelved) close()                        {}

// fileName escapes what could lead to another folder, hide the file, or be refused by some system.
func fileName(value string) string {
	var name strings.Builder
	for i, c := range []byte(value) {
		if c < ' ' || strings.IndexByte(`/\:*?"<>|%`, c) >= 0 || i == 0 && (c == '.' || c == '_') || i == len(value)-1 && (c == '.' || c == ' ') {
			fmt.Fprintf(&name, "%%%02X", c)
		} else {
			name.WriteByte(c)
		}
	}
	return name.String()
}
