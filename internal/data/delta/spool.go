package delta

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/engine"
)

// spool is rows in a scratch file, where they can be read again. Its columns are
// named by their places, c0, c1…, so that no name of a user's meets one of SQL's.
type spool struct {
	env     Env
	path    string
	columns []field
}

func (l *Load) newSpool(columns []field) *spool {
	s := &spool{env: l.table.env, path: l.table.env.scratch(), columns: columns}
	l.scratch = append(l.scratch, s.path)
	return s
}

// spoolRows keeps rows with the types of the given columns.
func (l *Load) spoolRows(ctx context.Context, rows array.RecordReader, columns []field) (*spool, error) {
	s := l.newSpool(columns)
	stream, err := conversion{env: s.env, name: logicalName}.stream(rows, columns)
	if err != nil {
		return nil, err
	}
	defer stream.close()
	sql := fmt.Sprintf("FROM input i(%s)", numbered("c", len(columns)))
	return s, s.env.copy(ctx, sql, s.path, "", engine.Input{Names: []string{"input"}, Rows: stream})
}

// numbered lists names that are a prefix and a place.
func numbered(prefix string, count int) string {
	names := make([]string, count)
	for i := range names {
		names[i] = prefix + strconv.Itoa(i)
	}
	return strings.Join(names, ", ")
}

// from is the spool as an item after FROM.
func (s *spool) from() string { return readParquet(s.path) }

// column is the spool's name for a column, or "" if it lacks it.
func (s *spool) column(name string) string {
	if at := find(s.columns, name); at >= 0 {
		return "c" + strconv.Itoa(at)
	}
	return ""
}

// named is a SELECT of some of the columns under their own names.
func (s *spool) named(columns []field) string {
	return "SELECT " + join(columns, ", ", func(f field) string { return s.column(f.Name) + " AS " + engine.Name(f.Name) }) + " FROM " + s.from()
}
