package formats

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/engine"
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
	schema := rows.Schema()
	g := &namedGroups{pattern: path, schema: schema}
	var keys []string
	for _, name := range NamedColumns(path) {
		index, err := engine.Find(schema, name)
		if err != nil {
			return fmt.Errorf("path: %w", err)
		}
		if arrow.IsNested(schema.Field(index).Type.ID()) {
			return fmt.Errorf("path: column %q is nested, and cannot name a file", name)
		}
		g.columns, keys = append(g.columns, index), append(keys, engine.Name(schema.Field(index).Name))
	}
	number := engine.Name(engine.Unused(schema, "row_number"))
	sql := fmt.Sprintf("SELECT * EXCLUDE (%s) FROM (SELECT *, row_number() OVER () AS %[1]s FROM input) ORDER BY %s, %[1]s", number, strings.Join(keys, ", "))
	sorted, err := env.Engine.Select(ctx, engine.Step{Node: env.Node, Trusted: true, KeepsRows: true, SQL: sql}, engine.Input{Names: []string{"input"}, Rows: rows})
	if err != nil {
		return err
	}
	defer sorted.Release()
	g.rows, g.schema = sorted, sorted.Schema()
	taken := map[string]string{}
	for g.advance() {
		if g.path, err = g.pathAt(g.row); err != nil {
			return err
		}
		if other, ok := taken[strings.ToLower(g.path)]; ok {
			return fmt.Errorf("the rows of two values would go to %s and %s, which many systems take for one file\nmake the values differ in more than letter case", other, g.path)
		} else if len(taken) == maxNamedFiles {
			return fmt.Errorf("the path names more than %s files\nname them after a column with fewer values", units.Number(maxNamedFiles))
		}
		taken[strings.ToLower(g.path)] = g.path
		group := &stream{schema: g.schema, parts: 1, open: func(int) (part, error) { return g.begin(), nil }}
		err := write(g.path, group)
		group.Release()
		if err != nil {
			return err
		}
	}
	return sorted.Err()
}

// namedGroups is sorted rows, of which those for one path are a part.
type namedGroups struct {
	pattern string
	columns []int
	schema  *arrow.Schema
	rows    array.RecordReader

	record arrow.Record
	texts  []records.CellText
	row    int // the first that has not been given
	path   string
	key    []string // the values that make path
}

// advance tells whether a row is left.
func (g *namedGroups) advance() bool {
	for g.record == nil || g.row == int(g.record.NumRows()) {
		g.record, g.row, g.texts = nil, 0, nil
		if !g.rows.Next() {
			return false
		}
		g.record = g.rows.Record()
		for _, column := range g.columns {
			g.texts = append(g.texts, plainText(g.schema.Field(column), g.record.Column(column)))
		}
	}
	return true
}

// keyAt gives a row's values, with NULL as empty text.
func (g *namedGroups) keyAt(row int) []string {
	key := make([]string, len(g.columns))
	for i, column := range g.columns {
		if !isNull(g.record.Column(column), row) {
			key[i] = string(g.texts[i](nil, row))
		}
	}
	return key
}

func (g *namedGroups) pathAt(row int) (string, error) {
	key := g.keyAt(row)
	if at := slices.Index(key, ""); at >= 0 {
		return "", errors.New("path: column " + engine.Name(g.schema.Field(g.columns[at]).Name) + " is NULL or empty in some rows, which can name no file\ngive them a value with coalesce, in a with_column node")
	}
	return namedColumn().ReplaceAllStringFunc(g.pattern, func(string) string {
		name := fileName(key[0])
		key = key[1:]
		return name
	}), nil
}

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

func (g *namedGroups) begin() part {
	g.key = g.keyAt(g.row)
	return g
}

func (g *namedGroups) next() (arrow.Record, error) {
	if !g.advance() {
		return nil, g.rows.Err()
	}
	start := g.row
	for g.row < int(g.record.NumRows()) && slices.Equal(g.keyAt(g.row), g.key) {
		g.row++
	}
	if g.row == start {
		return nil, nil
	}
	return g.record.NewSlice(int64(start), int64(g.row)), nil
}

func (*namedGroups) close() {}
