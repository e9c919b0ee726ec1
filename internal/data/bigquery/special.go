package bigquery

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/bigquery/syntax"
	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
)

// A special is a function or an operator that functions.txt cannot describe.
type special struct {
	least, most int
	build       func(call *syntax.Call, args []value) value
}

func specials() map[string]special {
	const many = math.MaxInt
	return map[string]special{
		"AND": {1, many, logical}, "OR": {1, many, logical},
		"=": {2, 2, comparison}, "<": {2, 2, comparison}, "<=": {2, 2, comparison}, ">": {2, 2, comparison}, ">=": {2, 2, comparison},
		"BETWEEN": {3, 3, between}, "IN": {2, many, in},
		"COALESCE": {1, many, coalesce}, "IFNULL": {2, 2, coalesce}, "GREATEST": {1, many, extreme}, "LEAST": {1, many, extreme},
		"||": {2, 2, concat}, "CONCAT": {1, many, concat}, "ARRAY_CONCAT": {1, many, concat},
		"FORMAT": {1, many, format}, "TO_JSON_STRING": {1, 1, toJSON}, "TO_JSON": {1, 1, toJSON},
		"JSON_ARRAY": {0, many, jsonOf}, "JSON_OBJECT": {0, many, jsonOf},
	}
}

func logical(call *syntax.Call, args []value) value {
	args = mapped(args, func(v value) value { return coerce(call.At(), call.Name, v, typeOf(syntax.Bool)) })
	combine := func(args []value) string { return "(" + joined(args, " "+call.Name+" ") + ")" }
	return boolean("%s", combine(guarded(call, args, combine, map[string]string{"AND": "IS NOT FALSE", "OR": "IS NOT TRUE"}[call.Name])))
}

func comparison(call *syntax.Call, args []value) value {
	args = unify(call.At(), "the comparison "+call.Name, args...)
	return compare(call.At(), call.Name, args[0], args[1])
}

// compare takes values of one type. NaN compares as false, and a struct's NULL fields as NULL.
func compare(line int, operator string, a, b value) value {
	switch {
	case a.Kind == syntax.Array, a.Kind == syntax.JSON, a.Kind == syntax.Struct && operator != "=":
		script.Fail(line, "%s values cannot be compared with %s", a.Kind, operator)
	case a.Kind == syntax.Struct:
		return reusing([]value{a, b}, func(args []value) value {
			tests := make([]value, len(a.Fields))
			for i := range tests {
				tests[i] = compare(line, "=", member(args[0], i), member(args[1], i))
			}
			return boolean("%s", joined(tests, " AND "))
		})
	case a.Kind == syntax.Float && operator[0] == '<':
		return compare(line, ">"+operator[1:], b, a)
	case a.Kind == syntax.Float && a.literal == nil && (operator != "=" || b.literal == nil):
		return reusing([]value{a, b}, func(args []value) value {
			return boolean("%s %s %s AND (NOT isnan(%[1]s) OR %[3]s IS NULL)", args[0].sql, operator, args[1].sql)
		})
	}
	return boolean("%s %s %s", a.sql, operator, b.sql)
}

func between(call *syntax.Call, args []value) value {
	return reusing(unify(call.At(), "BETWEEN", args...), func(args []value) value {
		return boolean("%s AND %s", compare(call.At(), ">=", args[0], args[1]).sql, compare(call.At(), "<=", args[0], args[2]).sql)
	})
}

func in(call *syntax.Call, args []value) value {
	if args = unify(call.At(), "IN", args...); args[0].Kind != syntax.Struct {
		return boolean("%s IN (%s)", args[0].sql, joined(args[1:], ", "))
	}
	return boolean("%s", joined(mapped(args[1:], func(item value) value { return compare(call.At(), "=", args[0], item) }), " OR "))
}

func coalesce(call *syntax.Call, args []value) value {
	args = unify(call.At(), call.Name, args...)
	combine := func(args []value) string { return "coalesce(" + joined(args, ", ") + ")" }
	return typed(combine(guarded(call, args, combine, "IS NULL")), args[0].dataType)
}

// extreme is GREATEST or LEAST, which give NULL, or else NaN, if any value is.
func extreme(call *syntax.Call, args []value) value {
	return reusing(unify(call.At(), call.Name, args...), func(args []value) value {
		sql := strings.ToLower(call.Name) + "(" + joined(args, ", ") + ")"
		if args[0].Kind == syntax.Float && call.Name == "LEAST" {
			sql = "- greatest(- " + joined(args, ", - ") + ")"
		}
		return typed(fmt.Sprintf("CASE WHEN %s IS NOT NULL THEN %s END", joined(args, " IS NOT NULL AND "), sql), args[0].dataType)
	})
}

// concat gives NULL if any part is. Parts that are not arrays or bytes become text.
func concat(call *syntax.Call, args []value) value {
	if call.Name == "ARRAY_CONCAT" || slices.ContainsFunc(args, func(v value) bool { return v.Kind == syntax.Array || v.Kind == syntax.Bytes }) {
		if args = unify(call.At(), call.Name, args...); call.Name == "ARRAY_CONCAT" && args[0].Kind != syntax.Array {
			script.Fail(call.At(), "ARRAY_CONCAT takes arrays, and is given %s", typeNames(args))
		}
	} else {
		args = mapped(args, func(v value) value { return convert(call.At(), v, typeOf(syntax.String), call.Safe) })
	}
	return typed(joined(args, " || "), args[0].dataType)
}
