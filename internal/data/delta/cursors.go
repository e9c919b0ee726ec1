package delta

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/values"
)

// Cursors reads how far the table has been loaded. The values come from the
// rows, since statistics may be cut short.
func (s *Snapshot) Cursors(ctx context.Context, query db.CursorQuery) (cursors []db.Cursor, err error) {
	env := s.table.env
	names := []string{query.Column}
	for _, match := range query.Scope {
		names = append(names, match.Column)
	}
	if query.By != "" {
		names = append(names, query.By)
	}
	columns := make([]field, len(names))
	for i, name := range names {
		at, err := findColumn(s.columns, name)
		if err != nil {
			return nil, fmt.Errorf("the table %s: %w", s.table.Location(), err)
		}
		columns[i] = s.columns[at]
	}
	f, group := columns[0], "NULL"
	if query.By != "" {
		group = engine.Name(columns[len(columns)-1].Name)
	}
	if typed := f.arrow(logicalName); !records.IsNumber(typed) && !records.IsCalendar(typed) && !records.IsPlainText(typed) && f.Type.kind != binaryKind {
		return nil, fmt.Errorf("column %q of the table %s is %s, but a cursor must be a date, a timestamp, a number or text", f.Name, s.table.Location(), f.Type)
	}
	scope, files := s.within(ctx, query.Scope)
	rows, err := s.SQL(ctx, Scan{Only: s.newestFiles(ctx, files, f, columns[1:], query.Ceiling)})
	if err != nil {
		return nil, err
	}
	column := engine.Name(f.Name)
	future := env.future(f, column, query.Ceiling)
	sql := fmt.Sprintf(`SELECT %s AS g, arg_max(%s, %s) FILTER (%s AND NOT %s) AS v, count(*) - count(%[2]s) AS n
		FROM (%[6]s) WHERE %[7]s GROUP BY 1`, group, column, ordered(f, column), finite(f, column), future, rows, scope)
	err = env.each(ctx, sql, func(row []any) error {
		cursors = append(cursors, db.Cursor{Group: row[0], Value: env.cursorValue(f, row[1]), Nulls: row[2].(int64)})
		return nil
	})
	return cursors, err
}

// newestFiles leaves out the files whose statistics show that they have nothing
// but ordinary values of one group, which has a greater one in another file.
func (s *Snapshot) newestFiles(ctx context.Context, files []int, f field, groups []field, ceiling time.Time) []int {
	if f.Type.kind == textKind || !s.hasBounds(f) || slices.ContainsFunc(groups, func(g field) bool { return !s.hasBounds(g) }) {
		return files
	}
	// The bounds of a file with deleted rows may be those of rows that are gone.
	tight, loose := []int{}, []int{}
	for _, i := range files {
		if said := s.Files[i].statistics().TightBounds; s.Files[i].DeletionVector == nil && (said == nil || *said) {
			tight = append(tight, i)
		} else {
			loose = append(loose, i)
		}
	}
	b := s.boundsOf(f)
	plain, by := fmt.Sprintf("%s AND %s AND NOT %s", b.noNulls, finite(f, b.stated), s.table.env.future(f, b.greatest, ceiling)), "0"
	for _, g := range groups {
		group := s.boundsOf(g)
		plain += fmt.Sprintf(" AND %s AND %s = %s", group.noNulls, group.least, group.stated)
		if by += ", " + group.least; !s.isPartition(g) {
			plain += fmt.Sprintf(" AND length(CAST(%s AS VARCHAR)) < %d AND %t", group.least, textPrefix, g.Type.kind != instantKind && g.Type.kind != zonelessKind)
		}
	}
	clause := fmt.Sprintf("QUALIFY (%s AND %s < max(CASE WHEN %[1]s THEN %[3]s END) OVER (PARTITION BY %[4]s)) IS NOT TRUE", plain, b.greatest, b.stated, by)
	return append(loose, s.selectFiles(ctx, tight, append([]field{f}, groups...), clause)...)
}

func (f field) isNumericText() bool {
	return f.Type.kind == textKind && f.text(logicalKey) == string(records.Numeric)
}

// ordered is an expression by which a column's values sort.
func ordered(f field, column string) string {
	if f.isNumericText() { // the text decides between numbers that a float cannot tell apart
		return fmt.Sprintf("(TRY_CAST(%s AS DOUBLE), %[1]s)", column)
	}
	return column
}

// finite is the condition that a value may be a cursor.
func finite(f field, column string) string {
	if f.isNumericText() {
		return fmt.Sprintf("isfinite(TRY_CAST(%s AS DOUBLE))", column)
	} else if slices.Contains([]string{"float", "double", dateKind, instantKind, zonelessKind}, f.Type.kind) {
		return "isfinite(" + column + ")"
	}
	return column + " IS NOT NULL"
}

// future is the condition that a value is a time above a ceiling.
func (env Env) future(f field, column string, ceiling time.Time) string {
	reading := ceiling.In(env.Zone).Format("2006-01-02 15:04:05.999999")
	switch {
	case ceiling.IsZero():
	case f.Type.kind == instantKind:
		return fmt.Sprintf("(%s > TIMESTAMPTZ '%s')", column, ceiling.UTC().Format(instantLayout))
	case f.Type.kind == zonelessKind || f.Type.kind == dateKind:
		return fmt.Sprintf("(%s > TIMESTAMP '%s')", column, reading)
	case records.IsPlainText(f.arrow(logicalName)): // which may hold timestamps
		return fmt.Sprintf("(replace(%[1]s, 'T', ' ') > '%[2]s' AND (%[1]s LIKE '____-__-__' OR %[1]s LIKE '____-__-_____:__%%'))", column, reading)
	}
	return "false"
}

// cursorValue gives a value its column's type, and an instant the run's zone.
func (env Env) cursorValue(f field, value any) any {
	switch value := value.(type) {
	case time.Time:
		return value.In(env.Zone)
	case string:
		if number, err := values.ParseDecimal(value); err == nil && f.isNumericText() {
			return number
		}
	}
	return value
}
