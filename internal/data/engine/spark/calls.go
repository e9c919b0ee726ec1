package spark

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// template returns the form of a simple function for a number of arguments, or
// "" if DuckDB's function of that name is meant.
func template(name string, arguments int) string {
	switch fmt.Sprint(name, "/", arguments) {
	case "current_timestamp/0":
		return "now()"
	case "localtimestamp/0":
		return "current_localtimestamp()"
	case "nvl/2":
		return "coalesce(%s, %s)"
	case "nvl2/3":
		return "(CASE WHEN (%s) IS NOT NULL THEN %s ELSE %s END)"
	case "isnull/1":
		return "((%s) IS NULL)"
	case "isnotnull/1":
		return "((%s) IS NOT NULL)"
	case "to_date/1":
		return "CAST(%s AS DATE)"
	case "try_to_date/1":
		return "TRY_CAST(%s AS DATE)"
	case "try_to_timestamp/1":
		return "TRY_CAST(%s AS TIMESTAMP)"
	case "date_add/2":
		return "(CAST(%s AS DATE) + CAST(%s AS INTEGER))"
	case "date_sub/2":
		return "(CAST(%s AS DATE) - CAST(%s AS INTEGER))"
	case "datediff/2":
		return "(CAST(%s AS DATE) - CAST(%s AS DATE))"
	case "add_months/2":
		return "CAST(CAST(%s AS DATE) + to_months(CAST(%s AS INTEGER)) AS DATE)"
	case "unix_timestamp/1":
		return "CAST(floor(epoch(CAST(%s AS TIMESTAMPTZ))) AS BIGINT)"
	case "from_unixtime/1":
		return "strftime(to_timestamp(CAST(%s AS DOUBLE)), '%%Y-%%m-%%d %%H:%%M:%%S')"
	case "try_divide/2":
		return "((%s) / nullif(%s, 0))"
	case "initcap/1":
		return "array_to_string(list_transform(string_split(lower(%s), ' '), lambda word: upper(left(word, 1)) || substr(word, 2)), ' ')"
	case "sha2/2":
		return "(CASE WHEN (%[2]s) IN (0, 256) THEN sha256(%[1]s) ELSE error('sha2 takes only 256 bits') END)"
	case "startswith/2":
		return "starts_with(%s, %s)"
	case "endswith/2":
		return "ends_with(%s, %s)"
	case "regexp_like/2":
		return "regexp_matches(%s, %s)"
	case "get_json_object/2":
		return "json_extract_string(%s, %s)"
	case "size/1":
		return "len(%s)"
	case "explode/1":
		return "unnest(%s)"
	case "collect_list/1":
		return "list(%s) FILTER (WHERE (%[1]s) IS NOT NULL)"
	case "collect_set/1":
		return "list(DISTINCT %s) FILTER (WHERE (%[1]s) IS NOT NULL)"
	}
	return ""
}

func isRewritten(name string) bool {
	name = strings.ToLower(name)
	return slices.Contains([]string{"date_format", "to_timestamp", "named_struct", "struct", "array"}, name) ||
		slices.ContainsFunc([]int{0, 1, 2, 3}, func(arguments int) bool { return template(name, arguments) != "" })
}

// isIntervalStep is for date_add(d, INTERVAL 1 DAY), which is not Spark's function of that name.
func isIntervalStep(name string, arguments []item) bool {
	return (name == "date_add" || name == "date_sub") && len(arguments) == 2 && len(arguments[1].tokens) > 0 && arguments[1].tokens[0].Is("interval")
}

// call rewrites a call whose arguments are rewritten already.
func call(written string, arguments []item) (string, error) {
	name, unchanged := strings.ToLower(written), written+"("+join(arguments)+")"
	if len(arguments) == 1 && len(arguments[0].tokens) == 0 {
		arguments = nil
	}
	starts := func(i int, words ...string) bool {
		return i < len(arguments) && len(arguments[i].tokens) > 0 && slices.ContainsFunc(words, arguments[i].tokens[0].Is)
	}
	switch {
	case name == "named_struct":
		return namedStruct(arguments)
	case name == "struct":
		return positionalStruct(arguments, unchanged), nil
	case name == "array" && !starts(0, "select", "with", "from"):
		return "list_value(" + join(arguments) + ")", nil
	case isIntervalStep(name, arguments):
		return fmt.Sprintf("((%s) %s (%s))", arguments[0].sql, map[string]string{"date_add": "+", "date_sub": "-"}[name], arguments[1].sql), nil
	case len(arguments) == 2 && (name == "date_format" || strings.Contains(name, "to_date") || strings.Contains(name, "to_timestamp")):
		sql, err := withPattern(name, arguments[0].sql, arguments[1])
		if err != nil {
			return "", fmt.Errorf("%s: %w", name, err)
		}
		return sql, nil
	}
	form := template(name, len(arguments))
	if form == "" {
		return unchanged, nil
	}
	texts := make([]any, len(arguments))
	for i, argument := range arguments {
		texts[i] = strings.TrimSpace(argument.sql)
	}
	return fmt.Sprintf(form, texts...), nil
}

// literal returns the text of an argument that is only a quoted text. As in
// Spark, either kind of quote will do.
func (argument item) literal() (string, bool) {
	if len(argument.tokens) != 1 || argument.tokens[0].Open != "'" && argument.tokens[0].Open != `"` {
		return "", false
	}
	token := argument.tokens[0]
	return strings.ReplaceAll(token.Body(), token.Open+token.Open, token.Open), true
}

func namedStruct(arguments []item) (string, error) {
	usage := errors.New("named_struct takes names in quotes and values by turns: named_struct('a', x, 'b', y)")
	if len(arguments) == 0 || len(arguments)%2 != 0 {
		return "", usage
	}
	var fields []string
	for pair := range slices.Chunk(arguments, 2) {
		name, ok := pair[0].literal()
		if !ok {
			return "", usage
		}
		fields = append(fields, dialect().QuoteName(name)+" := "+strings.TrimSpace(pair[1].sql))
	}
	return "struct_pack(" + strings.Join(fields, ", ") + ")", nil
}

// positionalStruct rewrites struct(a, t.b, x + 1 AS c), and leaves alone the
// type STRUCT(a INTEGER).
func positionalStruct(arguments []item, unchanged string) string {
	var fields []string
	for _, argument := range arguments {
		tokens, value := argument.tokens, strings.TrimSpace(argument.sql)
		last := len(tokens) - 1
		if last < 0 || tokens[last].Kind != sqltext.Word && tokens[last].Kind != sqltext.QuotedName {
			return unchanged
		}
		name := dialect().QuoteName(tokens[last].Name())
		switch {
		case last == 0 || tokens[last-1].Is("."):
		case last >= 2 && tokens[last-1].Is("as"):
			alias := tokens[last].Text
			if tokens[last].Open == "`" {
				alias = name
			}
			value = strings.TrimSpace(strings.TrimSuffix(value, alias))
			value = value[:len(value)-len("as")]
		default:
			return unchanged
		}
		fields = append(fields, name+" := "+value)
	}
	return "struct_pack(" + strings.Join(fields, ", ") + ")"
}
