package database

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
)

// probeLimit is where counting stops: that there are such rows is what matters.
const probeLimit = 1000

// cursorColumn is the place of the cursor among a source's columns, or -1.
func (f *fanOut) cursorColumn(s *source) int {
	if f.incremental == nil {
		return -1
	}
	return builtin.ColumnIndex(s.schema, f.incremental.SourceCursor)
}

// nullQuery is the user's query with IS NULL in the place of its comparison with the cursor, or "" if it has none.
func (f *fanOut) nullQuery(s *source, dialect sqltext.Dialect) (string, error) {
	follows := func(sql string) bool {
		return slices.ContainsFunc(template.Names(sql), func(name string) bool { return slices.Contains(f.incremental.Variables, name) })
	}
	query, err := f.queryFor(s.Config.Engine)
	if err != nil || !follows(query.Text) {
		return "", err
	}
	// Once by the variable, and once by the column for SQL that a script has generated.
	var byVariable, byColumn bool
	query.Text, byVariable = askForNulls(dialect, query.Text, func(_, operand string) bool { return follows(operand) })
	sql, err := render(f.task, s.Source, query, dialect)
	sql, byColumn = askForNulls(dialect, sql, func(left, _ string) bool { return strings.EqualFold(left, f.incremental.SourceCursor) })
	if !byVariable && !byColumn {
		return "", err
	}
	return sql, err
}

// givesPlainRows reports whether each row of a query stands for the same rows whatever its condition.
func givesPlainRows(dialect sqltext.Dialect, sql string) bool {
	return !slices.ContainsFunc(dialect.Tokens(sql), func(token sqltext.Token) bool {
		return slices.ContainsFunc([]string{"GROUP", "OVER", "LIMIT", "TOP", "FETCH", "FIRST", "MAX", "MIN", "EXCEPT", "INTERSECT"}, token.Is)
	})
}

// readNulls reads the rows that a comparison with the cursor can never match. Where they
// would not be the query's own rows, or would be appended on every run, it only counts them.
func (f *fanOut) readNulls(ctx context.Context, s *source, conn db.Conn, take func(arrow.Record) error) error {
	if f.incremental == nil || f.incremental.Nulls == "ignore" || f.Table != "" || s.sawNull {
		return nil
	}
	at := f.cursorColumn(s)
	sql, err := f.nullQuery(s, conn.Dialect())
	if err != nil || sql == "" {
		return err
	}
	s.unseen = 0
	loads := f.incremental.Nulls == "load" && at >= 0 && givesPlainRows(conn.Dialect(), sql)
	rows, err := conn.Query(ctx, db.Query{SQL: sql, ZeroDates: f.ZeroDates})
	if err != nil && !db.IsTransient(err) && ctx.Err() == nil {
		f.task.Logger().Warn(fmt.Sprintf("cannot look for rows whose %s is NULL: %v\nadd `OR %[1]s IS NULL` to the query, or set incremental.nulls: ignore if there can be none", f.incremental.SourceCursor, err))
		return nil
	}
	if err != nil {
		return err
	}
	defer rows.Release()
	for err == nil && s.unseen < probeLimit && rows.Next() {
		record := rows.Record()
		switch {
		case at < 0:
			s.unseen += record.NumRows()
		case !loads:
			s.unseen += int64(record.Column(at).NullN())
		default:
			err = f.takeNulls(s, record, at, take)
		}
	}
	return cmp.Or(err, rows.Err())
}

func (f *fanOut) takeNulls(s *source, record arrow.Record, at int, take func(arrow.Record) error) error {
	var nulls []int32
	for row := range int(record.NumRows()) {
		if record.Column(at).IsNull(row) {
			nulls = append(nulls, int32(row))
		}
	}
	if len(nulls) == 0 {
		return nil
	}
	picked, err := records.Pick(f.task.Run().Memory, record, nulls)
	if err != nil {
		return err
	}
	defer picked.Release()
	// An engine that types a column by its values may have had none to go by.
	conformed, err := records.Conform(f.task.Run().Memory, picked, s.schema)
	if err != nil {
		return fmt.Errorf("a row whose %s is NULL: %w\nadd `OR %[1]s IS NULL` to the query", f.incremental.SourceCursor, err)
	}
	defer conformed.Release()
	return take(conformed)
}

func (f *fanOut) reportNulls() {
	var names []string
	var total int64
	atLeast := ""
	for _, s := range f.healthy() {
		if s.unseen > 0 {
			names, total = append(names, s.Name), total+s.unseen
		}
		if s.unseen >= probeLimit {
			atLeast = "at least "
		}
	}
	if total > 0 {
		column := f.incremental.SourceCursor
		f.task.Logger().Warn(fmt.Sprintf("%s is NULL in %s%s of %s, which the query does not read\n"+
			"fill the column in the source, or add `OR %[1]s IS NULL` to the query", column, atLeast, units.Count(total, "row"), units.Names(names)))
		f.task.Detail("null_cursors", total)
	}
}
