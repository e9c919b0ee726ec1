package bigquery

import (
	"fmt"
	"regexp"
	"sync"

	"github.com/starflow-etl/starflow/internal/data/bigquery/syntax"
)

// Scripts keep a value from a function that would fail on it with an earlier test,
// as in `n != 0 AND total / n > 1`. DuckDB is free to compute the function first.
// This file takes that freedom away, where a function may fail.

var failingCall = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`starflow_(?:divi\w+|position|to_\w+|float_int|read_time|make_date)\([^']|starflow_parse_time\(|\b(?:error|ln|log10|sqrt)\(`)
})

func mayFail(v value) bool { return v.literal == nil && failingCall().MatchString(v.sql) }

// maxGuard bounds the SQL that is repeated to guard one operand.
const maxGuard = 4000

// guarded makes each operand of an AND, an OR or a COALESCE that may fail wait for
// those before it. Undecided is the test, on their result, that it still matters.
func guarded(call *syntax.Call, operands []value, combine func([]value) string, undecided string) []value {
	result := make([]value, len(operands))
	for i, size := 0, 0; i < len(operands); i++ {
		if result[i] = operands[i]; i > 0 && size < maxGuard && mayFail(operands[i]) && !isJoinKey(call.Args[i]) {
			if before := combine(operands[:i]); !isVolatile(before) {
				result[i].sql = fmt.Sprintf("(CASE WHEN %s %s THEN %s END)", before, undecided, operands[i].sql)
			}
		}
		size += len(operands[i].sql)
	}
	return result
}

// isJoinKey spots an equality that a join may need to see plainly, or be slow.
func isJoinKey(node syntax.Node) bool {
	test, ok := node.(*syntax.Call)
	if !ok || test.Name != "=" {
		return false
	}
	_, leftKnown := test.Args[0].(*syntax.Literal)
	_, rightKnown := test.Args[1].(*syntax.Literal)
	return !leftKnown && !rightKnown
}

// fenced keeps an outer WHERE from computing a query's columns for rows that the query leaves out.
func fenced(rows relation) relation {
	if rows.fragile {
		rows.sql = rows.project("*") + " OFFSET 0"
	}
	return rows
}
