package delta

import (
	"bufio"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/engine"
)

// Scan says how to read a snapshot. The zero value reads all of it.
type Scan struct {
	// FileColumn and RowColumn, if set, name further BIGINT columns: the place in
	// Files of the row's file, and of the row in that file.
	FileColumn, RowColumn string
	// Only holds the places in Files to read. Nil means all.
	Only []int
	// Where lets files be left out that have no row which meets it. It filters no row.
	Where []engine.Condition
}

func (s *Snapshot) chosen(scan Scan) []int {
	if scan.Only != nil {
		return scan.Only
	}
	all := make([]int, len(s.Files))
	for i := range all {
		all[i] = i
	}
	return all
}

// Read returns the rows. No file is opened before they are read, and none that
// the WHERE of a query over them rules out.
func (s *Snapshot) Read(ctx context.Context, scan Scan) (*engine.Relation, error) {
	schema := s.Schema()
	step := engine.Step{
		Node: s.table.env.Node, Trusted: true, SQL: s.noRows(scan),
		Annotate: func(f arrow.Field) arrow.Field {
			if at := engine.Index(schema, f.Name); at >= 0 {
				f.Metadata = schema.Field(at).Metadata
				if arrow.TypeEqual(f.Type, schema.Field(at).Type) { // whose members have marks of their own
					f.Type = schema.Field(at).Type
				}
			}
			return f
		},
		Plan: func(ctx context.Context, where []engine.Condition) (string, error) {
			scan.Where = slices.Concat(scan.Where, where)
			return s.SQL(ctx, scan)
		},
	}
	if rows, known := s.countRows(s.chosen(scan)); known {
		step.Rows = &rows
	}
	return s.table.env.Engine.Select(ctx, step)
}

// Rows counts the rows, unless a file has no statistics.
func (s *Snapshot) Rows() (rows int64, known bool) { return s.countRows(s.chosen(Scan{})) }

func (s *Snapshot) countRows(files []int) (total int64, known bool) {
	for _, i := range files {
		rows, known := s.Files[i].rows()
		if !known {
			return 0, false
		}
		total += rows
	}
	return total, true
}

// selectList names the expressions for the columns, the file and the row.
func (s *Snapshot) selectList(scan Scan, value func(field) string, file, row string) string {
	list := join(s.columns, ", ", func(f field) string {
		return fmt.Sprintf("CAST(%s AS %s) AS %s", value(f), f.Type.sql(), engine.Name(f.Name))
	})
	for _, extra := range [][2]string{{file, scan.FileColumn}, {row, scan.RowColumn}} {
		if extra[1] != "" {
			list += fmt.Sprintf(", CAST(%s AS BIGINT) AS %s", extra[0], engine.Name(extra[1]))
		}
	}
	return list
}

func (s *Snapshot) noRows(scan Scan) string {
	return "SELECT " + s.selectList(scan, func(field) string { return "NULL" }, "NULL", "NULL") + " WHERE false"
}

// SQL returns a SELECT of the rows for a trusted step. It holds for as long as
// the store and the temporary folder do.
func (s *Snapshot) SQL(ctx context.Context, scan Scan) (string, error) {
	groups, err := s.alike(ctx, s.matching(ctx, s.chosen(scan), scan.Where))
	if err != nil {
		return "", err
	} else if len(groups) == 0 {
		return s.noRows(scan), nil
	}
	selects := make([]string, len(groups))
	for i, group := range groups {
		if selects[i], err = s.groupSQL(ctx, scan, group); err != nil {
			return "", err
		}
	}
	return strings.Join(selects, "\nUNION ALL "), nil
}

func (s *Snapshot) groupSQL(ctx context.Context, scan Scan, group *fileGroup) (string, error) {
	stored, err := s.describe(ctx, group.paths[0])
	if err != nil {
		return "", err
	}
	// The files' columns get plain names, so that none hides file_index or file_row_number.
	aliases := make([]string, len(stored.fields))
	for i := range aliases {
		aliases[i] = "c" + strconv.Itoa(i)
	}
	partitions := map[string]string{}
	for _, f := range s.columns {
		if !s.isPartition(f) {
			continue
		}
		if partitions[f.Name], err = s.partitionSQL(f, group.files); err != nil {
			return "", err
		}
	}
	value := func(f field) string {
		if s.isPartition(f) {
			return partitions[f.Name]
		} else if at := stored.find(stored.fields, f); at >= 0 {
			return stored.project(aliases[at], stored.fields[at].Type, f.Type, 0)
		}
		return "NULL"
	}
	file := fmt.Sprintf("CAST('[%s]' AS BIGINT[])[CAST(file_index AS BIGINT) + 1]", join(group.files, ",", strconv.Itoa))
	sql := fmt.Sprintf("SELECT %s FROM %s t(%s)", s.selectList(scan, value, file, "file_row_number"), readParquet(group.paths...), strings.Join(aliases, ", "))
	if s.Files[group.files[0]].DeletionVector == nil {
		return sql, nil
	}
	deleted, err := s.listDeleted(ctx, group.files)
	// Unlike an anti join, this keeps the order of the rows.
	return fmt.Sprintf(`%s WHERE CAST(file_index AS BIGINT) * %d + file_row_number NOT IN
		(FROM read_csv(%s, header = false, auto_detect = false, hive_partitioning = false, columns = {row: 'BIGINT'}))`, sql, maxFileRows, pathList(deleted)), err
}

// maxFileRows lets one number name a file and a row in it.
const maxFileRows = 1 << 40

// listDeleted writes a file with a line for each deleted row, whose file is counted by its place in the list.
func (s *Snapshot) listDeleted(ctx context.Context, files []int) (string, error) {
	path := s.table.env.scratch()
	return path, writeFile(path, func(w *bufio.Writer) error {
		for place, i := range files {
			err := s.table.deletedRows(ctx, s.Files[i].DeletionVector, func(row uint64) { fmt.Fprintln(w, uint64(place)*maxFileRows+row) })
			if err != nil {
				return fmt.Errorf("reading the deletion vector of %s: %w", s.table.store.Location(decoded(s.Files[i].Path)), err)
			}
		}
		return nil
	})
}

// partitionSQL gives each row the value that the log has for its file.
func (s *Snapshot) partitionSQL(f field, files []int) (string, error) {
	literals := make([]string, len(files))
	for place, i := range files {
		text, ok, err := s.partitionValue(s.Files[i], f)
		switch {
		case err != nil:
			return "", err
		case !ok:
			literals[place] = "NULL"
		case f.Type.kind == binaryKind:
			literals[place] = fmt.Sprintf("unhex('%x')", text)
		case strings.Contains(text, "\x00"):
			literals[place] = fmt.Sprintf("decode(unhex('%x'))", text)
		default:
			literals[place] = engine.Text(text)
		}
	}
	if !slices.ContainsFunc(literals, func(literal string) bool { return literal != literals[0] }) {
		return literals[0], nil
	}
	return fmt.Sprintf("CAST([%s] AS %s[])[CAST(file_index AS BIGINT) + 1]", strings.Join(literals, ", "), f.Type.sql()), nil
}

// pathList writes paths so that DuckDB does not take them for patterns.
func pathList(paths ...string) string {
	escaper := strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")
	return "[" + join(paths, ", ", func(path string) string { return engine.Text(escaper.Replace(path)) }) + "]"
}

func readParquet(paths ...string) string {
	return "read_parquet(" + pathList(paths...) + ", hive_partitioning = false)"
}
