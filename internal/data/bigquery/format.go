package bigquery

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/internal/data/bigquery/syntax"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
)

const computedFormat = "FORMAT is supported only with a format that is written out, or in a variable"

var elementPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[^%]+|%%|%[-+ 0#']*\d{0,4}(?:\.\d{1,4})?[dixXofFeEgGst])`)
})

// formatElements splits the format of a FORMAT into texts and elements.
func formatElements(line int, format string) (elements []string) {
	for format != "" {
		element := elementPattern().FindString(format)
		if element == "" {
			script.Fail(line, "the element of FORMAT at %.6q is not supported\nuse %%d, %%x, %%o, %%f, %%e, %%g, %%s or %%t", format)
		}
		elements, format = append(elements, element), format[len(element):]
	}
	return elements
}

func format(call *syntax.Call, args []value) value {
	line := call.At()
	if args[0].Kind != syntax.String || args[0].literal == nil {
		script.Fail(line, computedFormat)
	}
	pieces, rest := []value{text("")}, args[1:]
	for _, element := range formatElements(line, args[0].literal.Text) {
		switch {
		case element[0] != '%' || element == "%%":
			pieces = append(pieces, text(strings.Replace(element, "%%", "%", 1)))
		case len(rest) == 0:
			script.Fail(line, "FORMAT has no value for %s", element)
		default:
			pieces, rest = append(pieces, value{sql: formatOne(line, element, rest[0])}), rest[1:]
		}
	}
	if len(rest) > 0 {
		script.Fail(line, "FORMAT has more values than elements")
	}
	return typed(joined(pieces, " || "), typeOf(syntax.String))
}

func formatOne(line int, element string, v value) string {
	what, flags := "FORMAT's "+element, element[:len(element)-1]
	switch verb := element[len(flags):]; {
	case verb == "s":
		return callScalar("format_text", engine.Text(element), coerce(line, what, v, typeOf(syntax.String)).sql)
	case verb == "t":
		shown := convert(line, v, typeOf(syntax.String), false).sql
		if v.Kind == syntax.Float || v.Kind == syntax.Numeric {
			shown = fmt.Sprintf(`regexp_replace(%s, '^-?\d+$', '\0.0')`, shown)
		}
		return callScalar("format_text", engine.Text(flags+"s"), "coalesce("+shown+", 'NULL')")
	case strings.ContainsAny(verb, "dixXo"):
		return callScalar("format_int", engine.Text(strings.Replace(element, "i", "d", 1)), coerce(line, what, v, typeOf(syntax.Int)).sql)
	case !strings.Contains(flags, "."):
		element = flags + ".6" + verb
	}
	if v.Kind == syntax.Numeric {
		return callScalar("format_numeric", engine.Text(element), "CAST("+v.sql+" AS VARCHAR)")
	}
	return callScalar("format_float", engine.Text(element), coerce(line, what, v, typeOf(syntax.Float)).sql)
}

func toJSON(call *syntax.Call, args []value) value {
	encoded := jsonText(call.At(), args[0])
	if call.Name == "TO_JSON" {
		return typed(callScalar("parse_json", encoded.sql), typeOf(syntax.JSON))
	}
	return encoded
}

// jsonOf is JSON_ARRAY, and JSON_OBJECT of keys and values in turn.
func jsonOf(call *syntax.Call, args []value) value {
	line, brackets := call.At(), "[]"
	items := mapped(args, func(v value) string { return jsonText(line, v).sql })
	if call.Name == "JSON_OBJECT" {
		if brackets, items = "{}", nil; len(args)%2 == 1 {
			script.Fail(line, "JSON_OBJECT takes a value after each key")
		}
		for pair := range slices.Chunk(args, 2) {
			key := refusing(coerce(line, "a key of JSON_OBJECT", pair[0], typeOf(syntax.String)), "$1 IS NULL", "a key of JSON_OBJECT is NULL")
			items = append(items, callScalar("json_quote", key.sql)+" || ':' || "+jsonText(line, pair[1]).sql)
		}
	}
	sql := fmt.Sprintf("'%c' || %s || '%c'", brackets[0], cmp.Or(strings.Join(items, " || ',' || "), "''"), brackets[1])
	return typed(callScalar("parse_json", sql), typeOf(syntax.JSON))
}

// jsonText is never NULL. Numbers that a float cannot hold are quoted.
func jsonText(line int, v value) value {
	str := typeOf(syntax.String)
	quotedUnless := func(condition string) string {
		return reusing([]value{v}, func(args []value) value {
			digits := convert(line, args[0], str, false).sql
			return typed(fmt.Sprintf(`CASE WHEN %s THEN %s ELSE '"' || replace(replace(%[2]s, 'nan', 'NaN'), 'inf', 'Infinity') || '"' END`,
				strings.ReplaceAll(condition, "$1", args[0].sql), digits), str)
		}).sql
	}
	var sql string
	switch v.Kind {
	case syntax.Null, syntax.Bool, syntax.JSON:
		sql = "CAST(" + v.sql + " AS VARCHAR)"
	case syntax.Int, syntax.Numeric, syntax.BigNumeric:
		sql = quotedUnless("$1 BETWEEN -9007199254740992 AND 9007199254740992 AND $1 = trunc($1)")
	case syntax.Float:
		sql = quotedUnless("isfinite($1)")
	case syntax.Bytes:
		sql = callScalar("json_quote", "to_base64("+v.sql+")")
	case syntax.Datetime, syntax.Timestamp:
		sql = callScalar("json_quote", "replace(replace("+convert(line, v, str, false).sql+", ' ', 'T'), '+00', 'Z')")
	case syntax.Array:
		sql = "'[' || array_to_string(" + eachItem(v, func(item value) value { return jsonText(line, item) }).sql + ", ',') || ']'"
	case syntax.Struct:
		sql = unlessNull(v, func(v value) value {
			members := mapped(unpack(v), func(c column) string {
				return callScalar("json_quote", engine.Text(c.name)) + " || ':' || " + jsonText(line, c.value).sql
			})
			return typed("'{' || "+strings.Join(members, " || ',' || ")+" || '}'", str)
		}).sql
	default:
		sql = callScalar("json_quote", convert(line, v, str, false).sql)
	}
	return typed("coalesce("+sql+", 'null')", str)
}
