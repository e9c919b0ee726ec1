package database

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

// probeLimit is where counting stops: that there are such rows is what matters.
const probeLimit = 1000

// probeNulls counts the rows that a comparison with the cursor can never match,
// by running the query again with IS NULL in the comparison's place.
func (f *fanOut) probeNulls(ctx context.Context, s *source, conn db.Conn, query nodes.SQL) {
	incremental := f.task.Incremental()
	if incremental == nil || !incremental.ReportNulls {
		return
	}
	follows := func(sql string) bool {
		return slices.ContainsFunc(template.Names(sql), func(name string) bool { return slices.Contains(incremental.Variables, name) })
	}
	at := builtin.ColumnIndex(s.schema, incremental.Column)
	if !follows(query.Text) || at >= 0 && !s.schema.Field(at).Nullable {
		return
	}
	// Once by the variable, and once by the column for SQL that a script has generated.
	var byVariable, byColumn bool
	query.Text, byVariable = askForNulls(conn.Dialect(), query.Text, func(_, operand string) bool { return follows(operand) })
	sql, err := render(f.task, s.Source, query, conn.Dialect())
	sql, byColumn = askForNulls(conn.Dialect(), sql, func(left, _ string) bool { return strings.EqualFold(left, incremental.Column) })
	if err == nil && (byVariable || byColumn) {
		s.unseen, err = countNulls(ctx, conn, db.Query{SQL: sql, ZeroDates: db.Text}, incremental.Column)
	}
	if err != nil && ctx.Err() == nil {
		f.task.Logger().Warn(fmt.Sprintf("cannot look for rows whose %s is NULL: %v\nset incremental.nulls: ignore if there can be none", incremental.Column, err))
	}
}

func countNulls(ctx context.Context, conn db.Conn, query db.Query, column string) (count int64, err error) {
	rows, err := conn.Query(ctx, query)
	if err != nil {
		return 0, err
	}
	defer rows.Release()
	at := builtin.ColumnIndex(rows.Schema(), column)
	for count < probeLimit && rows.Next() {
		if at < 0 {
			count += rows.Record().NumRows()
		} else {
			count += int64(rows.Record().Column(at).NullN())
		}
	}
	return count, rows.Err()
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
		column := f.task.Incremental().Column
		f.task.Logger().Warn(fmt.Sprintf("%s is NULL in %s%s of %s, which the query does not read\n"+
			"fill the column in the source, or add `OR %[1]s IS NULL` to the query and load with mode: upsert", column, atLeast, units.Count(total, "row"), units.Names(names)))
		f.task.Detail("null_cursors", total)
	}
}

// askForNulls replaces `> x`, `<= x`, `BETWEEN x AND y` and the like with IS
// NULL, where chosen accepts the name on their left and the text on their right.
// It reports false if there is none, or if the query tests that name for NULL itself.
func askForNulls(dialect nodes.Dialect, sql string, chosen func(left, operand string) bool) (string, bool) {
	tokens := slices.DeleteFunc(dialect.Tokens(sql), sqltext.Token.Blank)
	var out strings.Builder
	copied := 0
	for i := 1; i < len(tokens); i++ {
		start := afterOperator(tokens, i)
		if start == i {
			continue
		}
		end := operandEnd(tokens, start)
		if tokens[i].Is("BETWEEN") && end < len(tokens) {
			end = operandEnd(tokens, end+1)
		}
		left := tokens[i-1].Name()
		if end == start || !chosen(left, sql[tokens[start].Offset:tokens[end-1].End()]) {
			i = start - 1
			continue
		}
		if testsForNull(tokens, left) {
			return sql, false
		}
		out.WriteString(sql[copied:tokens[i].Offset] + " IS NULL ")
		copied, i = tokens[end-1].End(), end-1
	}
	return out.String() + sql[copied:], copied > 0
}

// afterOperator returns the index after an ordering operator at i, or i if there is none.
func afterOperator(tokens []sqltext.Token, i int) int {
	operator, end := "", i
	for ; end < len(tokens) && tokens[end].Kind == sqltext.Symbol && strings.Trim(tokens[end].Text, "<>=") == ""; end++ {
		operator += tokens[end].Text
	}
	switch previous := tokens[i-1]; {
	case tokens[i].Is("BETWEEN") && !previous.Is("NOT"):
		return i + 1
	case previous.Kind == sqltext.Symbol && !previous.Is(")") && !previous.Is("}"): // as in ->> and <>
	case operator == ">" || operator == ">=" || operator == "<" || operator == "<=":
		return end
	}
	return i
}

// operandEnd returns the index after the operand that starts at i.
func operandEnd(tokens []sqltext.Token, i int) int {
	enders := strings.Fields("AND OR , ; ORDER GROUP HAVING UNION EXCEPT INTERSECT LIMIT OFFSET FETCH FOR OPTION WINDOW " +
		"WHERE JOIN INNER LEFT RIGHT FULL CROSS THEN AS FROM")
	for depth := 0; i < len(tokens); i++ {
		switch token := tokens[i]; {
		case token.Is("(") || token.Is("{"):
			depth++
		case depth > 0 && (token.Is(")") || token.Is("}")):
			depth--
		case depth == 0 && (token.Is(")") || slices.ContainsFunc(enders, token.Is)):
			return i
		}
	}
	return i
}

func testsForNull(tokens []sqltext.Token, name string) bool {
	for i := 2; i < len(tokens) && name != ""; i++ {
		if tokens[i].Is("NULL") && tokens[i-1].Is("IS") && strings.EqualFold(tokens[i-2].Name(), name) {
			return true
		}
	}
	return false
}
