package bigquery

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/bigquery/scalar"
	"github.com/starflow-etl/starflow/internal/data/bigquery/syntax"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
)

// never is the distance between types where one does not coerce to the other.
const never = 1 << 20

// distance ranks the coercions that BigQuery makes unasked.
func distance(v value, to dataType) int {
	switch from := v.Kind; {
	case sameType(v.dataType, to):
		return 0
	case from == syntax.Null, from == syntax.Int && to.Kind == syntax.Float, from == syntax.Date && to.Kind == syntax.Datetime:
		return 2
	case to.Kind == syntax.Numeric && (from == syntax.Int || from == syntax.Float && v.literal != nil):
		return 3
	case from == syntax.Numeric && to.Kind == syntax.Float, from == syntax.String && v.literal != nil && isTemporal(to.Kind):
		return 5
	case to.Kind == syntax.BigNumeric && to.Size > 0 && (from == to.Kind && v.Scale <= to.Scale || distance(v, typeOf(syntax.Numeric)) < never):
		return 6
	case from == syntax.Array && to.Kind == from:
		return distance(value{dataType: *v.Item, literal: v.literal}, *to.Item)
	case from == syntax.Struct && to.Kind == from && len(v.Fields) == len(to.Fields):
		worst := 1
		for i, field := range v.Fields {
			// A struct does not remember which of its fields were literals.
			worst = max(worst, distance(value{dataType: field.Type, literal: &syntax.Literal{}}, to.Fields[i].Type))
		}
		return worst
	}
	return never
}

// supertype is the nearest type that all the values coerce to.
func supertype(values []value) (common dataType, ok bool) {
	var candidates []dataType
	for _, v := range values {
		if !slices.ContainsFunc(candidates, func(t dataType) bool { return sameType(t, v.dataType) }) {
			candidates = append(candidates, v.dataType)
		}
	}
	if len(candidates) == 0 {
		return typeOf(syntax.Null), true
	}
	if merged, ok := mergeStructs(candidates); ok {
		return merged, true
	}
	best := never
	for _, candidate := range candidates {
		worst := 0
		for _, v := range values {
			worst = max(worst, distance(v, candidate))
		}
		if worst < best {
			common, best = candidate, worst
		}
	}
	return common, best < never
}

// mergeStructs finds the supertype of structs field by field, with the names of the first.
func mergeStructs(types []dataType) (dataType, bool) {
	types = slices.DeleteFunc(slices.Clone(types), func(t dataType) bool { return t.Kind == syntax.Null })
	if len(types) < 2 || slices.ContainsFunc(types, func(t dataType) bool { return t.Kind != syntax.Struct || len(t.Fields) != len(types[0].Fields) }) {
		return dataType{}, false
	}
	merged := dataType{Kind: syntax.Struct, Fields: slices.Clone(types[0].Fields)}
	for i := range merged.Fields {
		var ok bool
		if merged.Fields[i].Type, ok = supertype(mapped(types, func(t dataType) value { return value{dataType: t.Fields[i].Type} })); !ok {
			return dataType{}, false
		}
	}
	return merged, true
}

func typeNames(values []value) string {
	return strings.Join(mapped(values, func(v value) string {
		if v.Kind == keywordKind {
			return strings.Trim(v.sql, "'")
		}
		return v.String()
	}), ", ")
}

// unify gives values their common type. What names them in the error.
func unify(line int, what string, values ...value) []value {
	common, ok := supertype(values)
	if !ok {
		script.Fail(line, "%s needs values of one type, and has %s\nconvert them with CAST", what, typeNames(values[:min(len(values), 12)]))
	}
	return mapped(values, func(v value) value { return convert(line, v, common, false) })
}

// coerce is for a place that takes one type.
func coerce(line int, what string, v value, to dataType) value {
	if distance(v, to) >= never {
		script.Fail(line, "%s takes %s, and is given %s\nconvert it with CAST or SAFE_CAST", what, to, v.dataType)
	}
	return convert(line, v, to, false)
}

// convert is CAST or SAFE_CAST.
func convert(line int, v value, to dataType, safe bool) value {
	switch from := v.Kind; {
	case sameType(v.dataType, to):
		return v
	case from == syntax.Null:
		return typed(v.sql, to)
	case from == syntax.Float && v.literal != nil && v.literal.Text != "" && (to.Kind == syntax.Numeric || to.Kind == syntax.BigNumeric):
		return convert(line, text(v.literal.Text), to, safe) // the digits as written, and not the nearest float's
	case from == syntax.Array && to.Kind == from:
		return eachItem(v, func(item value) value { return convert(line, item, *to.Item, safe) })
	case from == syntax.Struct && to.Kind == from && len(v.Fields) == len(to.Fields):
		return unlessNull(v, func(v value) value {
			members := unpack(v)
			for i, field := range to.Fields {
				members[i] = column{name: field.Name, value: convert(line, members[i].value, field.Type, safe)}
			}
			return pack(members)
		})
	}
	template := conversion(v.Kind, to)
	if template == "" {
		script.Fail(line, "%s cannot be cast to %s", v.dataType, to)
	}
	converted := fill(template, []value{v}, to, safe)
	if v.Kind == syntax.Int && to.Kind == syntax.Float && v.literal != nil {
		converted.literal = &syntax.Literal{Kind: syntax.Float}
	}
	return converted
}

// conversion is written like the SQL of functions.txt.
func conversion(from syntax.Kind, to dataType) string {
	exact := from == syntax.Numeric || from == syntax.BigNumeric
	switch pair := string(from) + " " + string(to.Kind); {
	case pair == "STRING INT64", pair == "STRING FLOAT64", pair == "STRING NUMERIC", pair == "STRING BOOL":
		return "@to_" + strings.ToLower(strings.TrimSuffix(string(to.Kind), "64")) + "($1)"
	case to.Kind == syntax.BigNumeric && (from == syntax.String || from == syntax.BigNumeric):
		return callScalar("fit_decimal", "@decimal(#1)", strconv.Itoa(to.Scale)) // which not even SAFE_CAST forgives
	case pair == "STRING BYTES":
		return "encode($1)"
	case pair == "BYTES STRING":
		return "@bytes_text($1)"
	case pair == "FLOAT64 STRING":
		return "@float_text($1)"
	case pair == "FLOAT64 INT64":
		return "@float_int($1)"
	case pair == "FLOAT64 NUMERIC":
		return "@float_numeric($1)"
	case slices.Contains([]string{"INT64 FLOAT64", "INT64 NUMERIC", "INT64 BIGNUMERIC", "INT64 STRING", "INT64 BOOL", "BOOL INT64", "BOOL STRING"}, pair):
		return "$1"
	case exact && to.Kind == syntax.String:
		return "rtrim(rtrim(CAST($1 AS VARCHAR), '0'), '.')"
	case exact && to.Kind == syntax.Float:
		return "CAST($1 AS VARCHAR)" // DuckDB's own cast is not to the nearest float
	case exact && (to.Kind == syntax.Int || to.Kind == syntax.Numeric || to.Kind == syntax.BigNumeric):
		return "?(CAST($1 AS " + sqlType(to) + "))"
	case from == syntax.String && isTemporal(to.Kind):
		return fmt.Sprintf("@read_time($1, '%s', 'UTC')", to.Kind)
	case isTemporal(from) && to.Kind == syntax.String:
		return fmt.Sprintf("@time_text(#1, '%s', 'UTC')", from)
	case isTemporal(from) && isTemporal(to.Kind) && from != syntax.Time && pair != "DATE TIME":
		return "@moment(#1)"
	}
	return ""
}

// callScalar calls a function of package scalar.
func callScalar(name string, args ...string) string {
	return scalar.SQLName(name, false) + "(" + strings.Join(args, ", ") + ")"
}

// assign fits a value to a column or a variable. A NUMERIC is rounded to the
// column's scale, and one that is too large, like a text that is too long, fails.
func assign(line int, what string, v value, to dataType) value {
	v = coerce(line, what, v, to)
	switch {
	case to.Size == 0:
	case to.Kind == syntax.Numeric || to.Kind == syntax.BigNumeric:
		return typed(fmt.Sprintf("CAST(%s AS DECIMAL(%d,%d))", v.sql, to.Size, to.Scale), to)
	case to.Kind == syntax.String:
		return refusing(v, fmt.Sprintf("length($1) > %d", to.Size), fmt.Sprintf("%s takes at most %d characters", what, to.Size))
	}
	return v
}

// store is assign for a column, which holds no NULL array and no NULL within one.
func store(line int, name string, v value, to dataType) value {
	what := fmt.Sprintf("column %q", name)
	if v = assign(line, what, v, to); to.Kind == syntax.Array {
		v = refusing(v, "len(list_filter($1, lambda item: item IS NULL)) > 0", what+": an array in a table cannot hold NULL\nwrite ARRAY_AGG(… IGNORE NULLS)")
		return typed("coalesce("+v.sql+", [])", to)
	}
	return v
}

// refusing fails the query where a condition on $1 holds.
func refusing(v value, condition, message string) value {
	return reusing([]value{v}, func(args []value) value {
		return typed(fmt.Sprintf("CASE WHEN %s THEN error(%s) ELSE %s END", strings.ReplaceAll(condition, "$1", args[0].sql), engine.Text(message), args[0].sql), v.dataType)
	})
}
