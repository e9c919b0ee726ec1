package bigquery

import (
	"maps"
	"slices"
	"strings"
)

// FunctionNames leaves out the operators.
func FunctionNames() []string {
	names := slices.Concat(slices.Collect(maps.Keys(signatures())), slices.Collect(maps.Keys(specials())))
	slices.Sort(names)
	return slices.DeleteFunc(names, func(name string) bool {
		return name[0] < 'A' || name[0] > 'Z' || strings.Contains(name, " ") || slices.Contains([]string{"AND", "OR", "NOT", "IN", "LIKE", "BETWEEN"}, name)
	})
}

// SampleQueries has a query for each SQL of functions.txt, in its longest form.
func SampleQueries() (queries []string) {
	samples := map[string]string{
		"INT64": "1", "FLOAT64": "0.5", "NUMERIC": "NUMERIC '1'", "BIGNUMERIC": "BIGNUMERIC '1'", "STRING": "'$'", "BYTES": "b'a'", "BOOL": "TRUE",
		"DATE": "CURRENT_DATE()", "DATETIME": "CURRENT_DATETIME()", "TIME": "CURRENT_TIME()", "TIMESTAMP": "CURRENT_TIMESTAMP()",
		"JSON": "JSON '1'", "T": "1", "ANY": "1", "ARRAY<T>": "[1]", "ARRAY<STRING>": "['a']",
	}
	seen := map[string]bool{}
	for _, name := range FunctionNames() {
		for _, form := range signatures()[name] {
			key := form.sql + strings.Join(form.params, "")
			if seen[key] || form.defaults != nil || slices.Contains([]string{"ERROR", "GROUPING", "EXTRACT"}, name) {
				continue
			}
			seen[key] = true
			var args, nulls []string
			for i, param := range form.params {
				arg := samples[param]
				if words := keywords(param); words != nil {
					arg = words[0]
				}
				if args, nulls = append(args, arg), append(nulls, arg); i == 0 {
					nulls[0] = "IF(FALSE, " + arg + ", NULL)"
				}
			}
			call := func(args []string) string {
				if form.class == "window" {
					return name + "(" + strings.Join(args, ", ") + ") OVER ()"
				}
				return name + "(" + strings.Join(args, ", ") + ")"
			}
			if len(args) == 0 {
				queries = append(queries, "SELECT "+call(nil))
				continue
			}
			queries = append(queries, "SELECT "+call(nulls)+", "+call(append([]string{"x[0].v"}, args[1:]...))+" FROM (SELECT [STRUCT("+args[0]+" AS v)] AS x)")
		}
	}
	return slices.DeleteFunc(queries, func(query string) bool { return strings.HasPrefix(query, "SELECT COUNT()") })
}
