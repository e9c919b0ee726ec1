package delta

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/engine"
)

// bounds are SQL for what the log knows of one column of a file. Each is NULL where it knows nothing.
type bounds struct {
	// least and stated are the least and greatest values as the log has them.
	least, stated string
	// greatest allows for writers that cut the stated value short.
	greatest string
	// noNulls and allNull are conditions.
	noNulls, allNull string
}

// hasBounds reports whether a column's bounds can be trusted, whoever wrote them.
// Statistics leave out NaN, and some writers give decimals as floats.
func (d *definition) hasBounds(f field) bool {
	precision, _, isDecimal := f.Type.decimal()
	switch {
	case f.Type.nested(), f.Type.kind == binaryKind, f.Type.kind == voidKind, f.text(logicalKey) != "":
		return false
	case d.isPartition(f):
		return true
	}
	return f.Type.kind != "float" && f.Type.kind != "double" && (!isDecimal || precision <= 15)
}

// boundsOf names the bounds of a column in the query of [Snapshot.selectFiles].
func (s *Snapshot) boundsOf(f field) bounds {
	at := find(s.columns, f.Name)
	typed := func(name string) string { return fmt.Sprintf("TRY_CAST(%s%d AS %s)", name, at, f.Type.sql()) }
	b := bounds{
		least: typed("least"), stated: typed("stated"), greatest: typed("stated"),
		noNulls: fmt.Sprintf("(nulls%d = 'none')", at), allNull: fmt.Sprintf("(nulls%d = 'all')", at),
	}
	switch kind := f.Type.kind; {
	case s.isPartition(f):
	case kind == textKind:
		b.greatest = "(" + b.stated + " || chr(1114111))"
	case kind == instantKind || kind == zonelessKind:
		b.greatest = "(" + b.stated + " + INTERVAL 1 MILLISECOND)"
	}
	return b
}

// selectFiles returns those of the files that a clause over the bounds of some
// columns keeps. Skipping files only saves work, so if that fails it keeps all.
func (s *Snapshot) selectFiles(ctx context.Context, files []int, columns []field, clause string) []int {
	if len(files) == 0 {
		return files
	}
	fields := []arrow.Field{{Name: "file", Type: arrow.PrimitiveTypes.Int64}}
	var distinct []field
	for _, f := range columns {
		if find(distinct, f.Name) < 0 {
			distinct = append(distinct, f)
			for _, name := range []string{"least", "stated", "nulls"} {
				fields = append(fields, arrow.Field{Name: name + strconv.Itoa(find(s.columns, f.Name)), Type: arrow.BinaryTypes.String, Nullable: true})
			}
		}
	}
	builder := array.NewRecordBuilder(s.table.env.Memory, arrow.NewSchema(fields, nil))
	defer builder.Release()
	for _, i := range files {
		builder.Field(0).(*array.Int64Builder).Append(int64(i))
		stats := s.Files[i].statistics()
		for place, f := range distinct {
			for part, text := range s.known(s.Files[i], stats, f) {
				builder.Field(1+3*place+part).(*array.StringBuilder).AppendValues([]string{text}, []bool{text != ""})
			}
		}
	}
	record := builder.NewRecord()
	defer record.Release()
	rows, _ := array.NewRecordReader(record.Schema(), []arrow.Record{record}) // the schemas are one
	defer rows.Release()
	kept, err := s.table.env.integers(ctx, "SELECT file FROM files "+clause, engine.Input{Names: []string{"files"}, Rows: rows})
	if err != nil {
		s.table.env.Logger.Debug("no file is skipped: " + err.Error())
		return files
	}
	slices.Sort(kept)
	return kept
}

// known returns a column's least and greatest values in a file, and whether
// "none", "some" or "all" are NULL. What is not known is "".
func (s *Snapshot) known(file *File, stats statistics, f field) (texts [3]string) {
	if s.isPartition(f) {
		switch text, ok, err := s.partitionValue(file, f); {
		case err != nil: // which reading the file reports
			return texts
		case ok:
			return [3]string{text, text, "none"}
		}
		return [3]string{2: "all"}
	}
	name := s.physicalName(f)
	texts[0], texts[1] = boundText(stats.MinValues[name], f), boundText(stats.MaxValues[name], f)
	if nulls, err := strconv.ParseInt(string(stats.NullCount[name]), 10, 64); err == nil && stats.NumRecords != nil {
		if texts[2] = "some"; nulls == 0 {
			texts[2] = "none"
		} else if nulls == *stats.NumRecords {
			texts[2] = "all"
		}
	}
	return texts
}

// matching returns those of the files that may have a row which meets every condition.
func (s *Snapshot) matching(ctx context.Context, files []int, where []engine.Condition) []int {
	var columns []field
	var tests []string
	for _, condition := range where {
		if at := find(s.columns, condition.Column); at >= 0 && s.hasBounds(s.columns[at]) {
			columns, tests = append(columns, s.columns[at]), append(tests, mayMeet(s.columns[at], s.boundsOf(s.columns[at]), condition))
		}
	}
	if tests == nil {
		return files
	}
	return s.selectFiles(ctx, files, columns, "WHERE ("+strings.Join(tests, " AND ")+") IS NOT FALSE")
}

// mayMeet is false for a file of which no row meets a condition.
func mayMeet(f field, b bounds, condition engine.Condition) string {
	switch condition.Operator {
	case "IS NULL":
		return "NOT " + b.noNulls
	case "IS NOT NULL":
		return "NOT " + b.allNull
	}
	return "NOT " + b.allNull + " AND (" + join(condition.Values, " OR ", func(value string) string {
		test := fmt.Sprintf("%s <= %s AND %s >= %[2]s", b.least, value, b.greatest)
		switch condition.Operator {
		case "<", "<=":
			test = b.least + condition.Operator + value
		case ">", ">=":
			test = b.greatest + condition.Operator + value
		}
		// Where it is the column that would be cast, the order of its values may change.
		switch f.Type.kind {
		case textKind:
			return fmt.Sprintf("CASE WHEN typeof(%s) = 'VARCHAR' THEN %s END", value, test)
		case zonelessKind:
			return fmt.Sprintf("CASE WHEN typeof(%s) NOT LIKE '%%ZONE' THEN %s END", value, test)
		}
		return test
	}) + ")"
}
