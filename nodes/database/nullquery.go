package database

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// askForNulls replaces `> x`, `<= x`, `BETWEEN x AND y` and the like with IS
// NULL, where chosen accepts the name on their left and the text on their right.
// It reports false if there is none, or if the query tests that name for NULL itself.
func askForNulls(dialect sqltext.Dialect, sql string, chosen func(left, operand string) bool) (string, bool) {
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
