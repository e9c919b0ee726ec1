package spark

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// This file has Spark's meaning for the spellings that DuckDB reads otherwise.

// isShared lists the functions that [sharedCall] may rewrite.
func isShared(name string) bool {
	return slices.Contains(strings.Fields(`concat regexp_replace regexp_extract regexp_extract_all split dayofweek weekday extract date_part datepart
		log substr substring ltrim rtrim trim array_position array_distinct cast try_cast hash kurtosis skewness`), strings.ToLower(name))
}

// sharedCall returns a call with Spark's meaning, or "" if DuckDB's is the same.
func sharedCall(name string, arguments []item) (string, error) {
	texts := make([]any, len(arguments))
	for i, argument := range arguments {
		texts[i] = strings.TrimSpace(argument.sql)
	}
	form := ""
	switch fmt.Sprint(name, "/", len(arguments)) {
	case "regexp_replace/3":
		form, texts[2] = "regexp_replace(%s, %s, %s, 'g')", replacement(arguments[2])
	case "regexp_extract/2", "regexp_extract_all/2":
		form = name + "(%s, %s, 1)"
	case "split/2":
		if pattern, ok := arguments[1].literal(); !ok || regexp.QuoteMeta(pattern) != pattern {
			form = "regexp_split_to_array(%s, %s)"
		}
	case "dayofweek/1":
		form = "(dayofweek(CAST(%s AS DATE)) + 1)"
	case "weekday/1":
		form = "(isodow(CAST(%s AS DATE)) - 1)"
	case "date_part/2", "datepart/2":
		if part, _ := arguments[0].literal(); isDayOfWeek(part) {
			form = "(date_part(%s, %s) + 1)"
		}
	case "extract/1":
		if tokens := arguments[0].tokens; len(tokens) > 0 && isDayOfWeek(tokens[0].Name()) {
			form = "(extract(%s) + 1)"
		}
	case "log/1":
		form = "ln(%s)"
	case "substr/3", "substring/3":
		if start, err := strconv.Atoi(texts[1].(string)); err != nil || start == 0 {
			form = "substring(%s, CASE WHEN (%s) = 0 THEN 1 ELSE %[2]s END, %[3]s)"
		}
	case "ltrim/2", "rtrim/2", "trim/2":
		form = name + "(%[2]s, %[1]s)"
	case "array_position/2":
		form = "(CASE WHEN (%s) IS NOT NULL AND (%s) IS NOT NULL THEN coalesce(list_position(%[1]s, %[2]s), 0) END)"
	case "array_distinct/1":
		form = "list_filter(%s, lambda spark_item, spark_place: list_position(%[1]s, spark_item) = spark_place)"
	case "cast/1", "try_cast/1":
		return arguments[0].cast(name), nil
	default:
		if name == "concat" && len(arguments) > 1 {
			form = "(" + strings.Repeat("(%s) || ", len(arguments)-1) + "(%s))"
		} else if name == "hash" || name == "kurtosis" || name == "skewness" {
			return "", errors.New("the " + name + " of Spark is not supported, and DuckDB's gives other numbers")
		}
	}
	if form == "" {
		return "", nil
	}
	return fmt.Sprintf(form, texts...), nil
}

func isDayOfWeek(part string) bool {
	return strings.EqualFold(part, "dow") || strings.EqualFold(part, "dayofweek")
}

// replacement turns Java's $1, \$ and \\ into what RE2 writes for them.
func replacement(argument item) string {
	text, ok := argument.literal()
	if !ok {
		return fmt.Sprintf(`regexp_replace(%s, '\$(\d)', '\\\1', 'g')`, argument.sql)
	}
	return dialect().QuoteText(regexp.MustCompile(`(?s)\\.|\$\d`).ReplaceAllStringFunc(text, func(pair string) string {
		if pair[0] == '$' || pair == `\\` {
			return `\` + pair[1:]
		}
		return pair[1:]
	}))
}

func isWholeType(token sqltext.Token) bool {
	return slices.ContainsFunc([]string{"int", "integer", "bigint", "long", "smallint", "short", "tinyint"}, token.Is)
}

// cast rewrites the "x AS type" of a cast to a whole number, and is "" for any other.
func (argument item) cast(name string) string {
	tokens := argument.tokens
	last := len(tokens) - 1
	if last < 2 || !tokens[last-1].Is("as") || !isWholeType(tokens[last]) {
		return ""
	}
	value := strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(argument.sql), tokens[last].Text))
	return truncating(name, value[:len(value)-len("as")], tokens[last].Text)
}

// truncating casts to a whole number towards zero, where DuckDB would round.
func truncating(cast, value, kind string) string {
	return fmt.Sprintf(`(CASE WHEN typeof(%[2]s) IN ('DOUBLE', 'FLOAT') THEN %[1]s(trunc(CAST(%[2]s AS DOUBLE)) AS %[3]s)`+
		` WHEN typeof(%[2]s) = 'VARCHAR' OR starts_with(typeof(%[2]s), 'DECIMAL') THEN %[1]s(regexp_replace(CAST(%[2]s AS VARCHAR), '\.\d+\s*$', '.0') AS %[3]s)`+
		` ELSE %[1]s(%[2]s AS %[3]s) END)`, cast, value, kind)
}

// subscript counts a list's items from 0, and leaves the keys of a map alone.
func subscript(operand, index string) string {
	return fmt.Sprintf("[CASE WHEN starts_with(typeof(%s), 'MAP') THEN (%s) WHEN (%[2]s) >= 0 THEN (%[2]s) + 1 END]", operand, index)
}

// plainText returns what one of Spark's string literals stands for.
func plainText(token sqltext.Token) string {
	if token.Raw() || !strings.ContainsAny(token.Body(), `\`+token.Close) {
		return token.Body()
	}
	escapes := regexp.MustCompile(`(?s)\\(u[0-9a-fA-F]{4}|[01][0-7]{2}|.)|` + token.Close + token.Close)
	return escapes.ReplaceAllStringFunc(token.Body(), func(escape string) string {
		if text, err := strconv.Unquote(`"` + escape + `"`); err == nil && escape[0] == '\\' && !strings.ContainsAny(escape[1:2], "afv") {
			return text
		}
		switch escape {
		case `\%`, `\_`: // which LIKE reads
			return escape
		case `\0`:
			return "\x00"
		case `\Z`:
			return "\x1a"
		}
		return escape[1:]
	})
}

// withNullsFirst gives an item of ORDER BY Spark's place for NULLs, which are the least of all values.
func withNullsFirst(last sqltext.Token) string {
	if last.Is("desc") || last.Is("first") || last.Is("last") {
		return ""
	}
	return " NULLS FIRST "
}
