package tdstest

import (
	"strconv"
	"strings"
)

// describedBatch returns the batch that a query asks sys.dm_exec_describe_first_result_set about, or "".
func describedBatch(sql string) string {
	_, arguments, found := strings.Cut(sql, "sys.dm_exec_describe_first_result_set(")
	if !found {
		return ""
	}
	return tsql.Tokens(arguments)[0].Name()
}

// description answers such a query by the batch's first result. A failure is a row of NULLs.
func description(results []Result) Result {
	answer := Result{Columns: []Column{{"name", "nvarchar(128)"}, {"type_name", "nvarchar(128)"}, {"max_length", "smallint"}, {"precision", "tinyint"}, {"scale", "tinyint"}}}
	if len(results) == 0 || results[0].Columns == nil {
		answer.Rows = [][]any{make([]any, len(answer.Columns))}
		return answer
	}
	for _, column := range results[0].Columns {
		t := parseType(column.Type)
		if t.size == unlimited {
			t.size = -1
		}
		name := strings.Replace(t.name, "rowversion", "timestamp", 1)
		answer.Rows = append(answer.Rows, []any{column.Name, name, strconv.Itoa(t.size), strconv.Itoa(t.precision), strconv.Itoa(t.scale)})
	}
	return answer
}
