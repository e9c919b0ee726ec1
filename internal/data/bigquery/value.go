package bigquery

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/bigquery/syntax"
	"github.com/starflow-etl/starflow/internal/data/engine"
)

// A value is a translated expression. Its SQL needs no parentheses round it.
type value struct {
	sql string
	dataType
	// literal is set where the value is known now, and may be read as another type.
	literal *syntax.Literal
}

func sqlOf(v value) string { return v.sql }

func joined(values []value, separator string) string {
	return strings.Join(mapped(values, sqlOf), separator)
}

// typed holds SQL to a type. DuckDB would narrow some results, and forgets the
// type of a constant NULL.
func typed(sql string, t dataType) value {
	if name := sqlType(t); name != "" && t.Kind != syntax.Null {
		return value{sql: "CAST(" + sql + " AS " + name + ")", dataType: t}
	}
	return value{sql: "(" + sql + ")", dataType: t}
}

func boolean(format string, args ...any) value {
	return value{sql: "(" + fmt.Sprintf(format, args...) + ")", dataType: typeOf(syntax.Bool)}
}

func textSQL(text string) string {
	if strings.ContainsRune(text, 0) {
		return "decode(" + bytesSQL(text) + ")"
	}
	return engine.Text(text)
}

func bytesSQL(bytes string) string { return "from_hex('" + hex.EncodeToString([]byte(bytes)) + "')" }

func text(s string) value {
	return value{textSQL(s), typeOf(syntax.String), &syntax.Literal{Kind: syntax.String, Text: s}}
}

// member reads a struct's field by its place.
func member(v value, i int) value {
	return typed(fmt.Sprintf("struct_extract(%s, %s)", v.sql, engine.Text(memberName(v.dataType, i))), v.Fields[i].Type)
}

// pack makes a struct, whose fields have the names of the columns.
func pack(columns []column) value {
	t := dataType{Kind: syntax.Struct, Fields: mapped(columns, func(c column) syntax.Field { return syntax.Field{Name: c.name, Type: c.dataType} })}
	members := make([]string, len(columns))
	for i, c := range columns {
		members[i] = engine.Name(memberName(t, i)) + " := " + c.sql
	}
	return value{sql: "struct_pack(" + strings.Join(members, ", ") + ")", dataType: t}
}

// unpack lists a struct's fields as columns.
func unpack(v value) []column {
	columns := make([]column, len(v.Fields))
	for i, field := range v.Fields {
		columns[i] = column{name: field.Name, value: member(v, i)}
	}
	return columns
}

// costly reports whether a value must not be written twice: it would give two
// results, or nested calls would double the query's size at each level.
func costly(v value) bool {
	return v.literal == nil && (len(v.sql) > 240 || isVolatile(v.sql))
}

func isVolatile(sql string) bool {
	return strings.Contains(sql, "random()") || strings.Contains(sql, "uuid()")
}

// reusing builds an expression that may name its arguments several times.
func reusing(args []value, build func(args []value) value) value {
	if !slices.ContainsFunc(args, costly) {
		return build(args)
	}
	return binding(args, build)
}

// binding computes the arguments first, and builds an expression over their
// results. DuckDB has no other form of let than a lambda.
func binding(args []value, build func(args []value) value) value {
	var bound []string
	args = slices.Clone(args)
	for i, arg := range args {
		if arg.literal == nil && arg.Kind != keywordKind {
			name := "a" + strconv.Itoa(i)
			bound, args[i].sql = append(bound, name+" := "+arg.sql), "struct_extract(bound, '"+name+"')"
		}
	}
	result := build(args)
	if len(bound) > 0 {
		result.sql = fmt.Sprintf("list_extract(list_transform([struct_pack(%s)], lambda bound: %s), 1)", strings.Join(bound, ", "), result.sql)
	}
	return result
}

// eachItem maps the items of an array.
func eachItem(array value, f func(item value) value) value {
	item := f(value{sql: "item", dataType: *array.Item})
	return typed(fmt.Sprintf("list_transform(%s, lambda item: %s)", array.sql, item.sql), arrayOf(item.dataType))
}

// unlessNull builds from a value, and gives NULL where that is NULL.
func unlessNull(v value, build func(value) value) value {
	return reusing([]value{v}, func(args []value) value {
		built := build(args[0])
		return typed(fmt.Sprintf("CASE WHEN %s IS NOT NULL THEN %s END", args[0].sql, built.sql), built.dataType)
	})
}
