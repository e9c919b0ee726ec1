package engine

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// A Type is what a column can be cast to.
type Type struct {
	name   string // as the user wrote it
	sql    string
	field  arrow.Field
	length int // of a varchar(n)
}

// Field returns a column of the type.
func (t Type) Field(name string) arrow.Field {
	t.field.Name = name
	return records.WithLength(t.field, t.length)
}

// ParseType reads the name of a type in DuckDB's or Spark's spelling.
func (e *Engine) ParseType(ctx context.Context, name string) (Type, error) {
	t := Type{name: name, sql: typeSQL(name)}
	switch plain := strings.ToLower(strings.Join(strings.Fields(name), "")); plain {
	case "decimal", "numeric":
		return t, fmt.Errorf("%s needs its digits and decimal places, such as %[1]s(12,2)", name)
	case "byte":
		t.sql = "TINYINT"
	case "timestamp_ntz":
		t.sql = "TIMESTAMP"
	case "timestamp_ltz":
		t.sql = "TIMESTAMPTZ"
	default:
		if match := regexp.MustCompile(`^(?:n?varchar|n?char|character|charactervarying|string|text)\((\d{1,9})\)$`).FindStringSubmatch(plain); match != nil {
			t.sql = "VARCHAR"
			t.length, _ = strconv.Atoi(match[1])
		}
	}
	// Both forms must hold, so that the name is a type and nothing else.
	rows, err := e.Select(ctx, Step{SQL: fmt.Sprintf("SELECT CAST(NULL AS %s) AS a, NULL::%[1]s AS b", t.sql)})
	if err == nil {
		defer rows.Release()
	}
	if err != nil || rows.Schema().NumFields() != 2 {
		return t, fmt.Errorf("unknown type %q\nuse string, int, bigint, double, decimal(12,2), boolean, date, timestamp, timestamptz, or another of DuckDB's types", name)
	}
	t.field = rows.Schema().Field(0)
	return t, nil
}

// typeSQL turns Spark's array<t>, map<k,v> and struct<a:t> into DuckDB's spelling.
func typeSQL(name string) string {
	var sql strings.Builder
	var closers []string
	for _, token := range dialect().Tokens(name) {
		before := strings.TrimSpace(sql.String())
		switch {
		case token.Is("<") && strings.HasSuffix(strings.ToLower(before), "array"):
			sql.Reset()
			sql.WriteString(before[:len(before)-len("array")] + " ")
			closers = append(closers, "[]")
		case token.Is("<"):
			sql.WriteString("(")
			closers = append(closers, ")")
		case token.Is(">") && len(closers) > 0:
			sql.WriteString(closers[len(closers)-1])
			closers = closers[:len(closers)-1]
		case token.Is(":"), token.Kind == sqltext.Comment:
			sql.WriteString(" ")
		default:
			sql.WriteString(token.Text)
		}
	}
	return sql.String()
}

// ExactCast returns an expression for a trusted step, which gives a column the
// type. It fails on a value that would be rounded, cut or made NULL; only a
// fraction that becomes a float is rounded, to the nearest.
func ExactCast(node string, from arrow.Field, to Type) string {
	column := Name(from.Name)
	value, target := column, to.field.Type
	if arrow.IsFloating(from.Type.ID()) && isExact(target) {
		value = "CAST(" + column + " AS VARCHAR)" // its shortest digits, so that 0.1 is 0.1
	}
	cast := fmt.Sprintf("TRY_CAST(%s AS %s)", value, to.sql)
	if _, nested := target.(arrow.NestedType); nested {
		cast = strings.TrimPrefix(cast, "TRY_") // which would make NULL of a bad member
	}
	sql := fmt.Sprintf("CASE WHEN %s IS NULL THEN NULL WHEN %s IS NULL THEN %s", column, cast,
		Refusal(node, from.Name, column, "is not a valid "+to.name+"; try_cast in a with_column node gives NULL for such a value"))
	if changes, fix := changedBy(from, value, cast, to); changes != "" {
		sql += fmt.Sprintf(" WHEN %s THEN %s", changes, Refusal(node, from.Name, column,
			fmt.Sprintf("would change as %s; if that is meant, use %s in a with_column node", to.name, fix)))
	}
	return sql + " ELSE " + cast + " END"
}

func isExact(t arrow.DataType) bool { return arrow.IsInteger(t.ID()) || t.ID() == arrow.DECIMAL128 }

// changedBy returns the condition that cast has another value than it was given,
// or "" if it never has, and the function that changes it on purpose.
func changedBy(from arrow.Field, value, cast string, to Type) (condition, fix string) {
	target := to.field.Type
	isText := from.Type.ID() == arrow.STRING || value != Name(from.Name)
	switch {
	case to.length > 0:
		return fmt.Sprintf("length(%s) > %d", cast, to.length), "left"
	case target.ID() == arrow.STRING || from.Type.ID() == arrow.NULL:
		return "", ""
	case arrow.IsFloating(target.ID()):
		text := "CAST(" + value + " AS VARCHAR)"
		whole := fmt.Sprintf(`TRY_CAST(regexp_extract(%s, '^\s*([+-]?\d+)(\.0*)?\s*$', 1) AS HUGEINT)`, text)
		if arrow.IsFloating(from.Type.ID()) {
			whole = "NULL"
		}
		return fmt.Sprintf("CASE WHEN abs(%s) >= 16777216 THEN isinf(%[1]s) AND %s NOT ILIKE '%%inf%%' OR %s <> TRY_CAST(%[1]s AS HUGEINT) END", cast, text, whole), "cast"
	case isText && isExact(target):
		places := 0
		if decimal, ok := target.(*arrow.Decimal128Type); ok {
			places = int(decimal.Scale)
		}
		return fmt.Sprintf("CASE WHEN regexp_matches(%s, '^[^xX]*[eE]') THEN CAST(CAST(%s AS VARCHAR) AS DOUBLE) <> TRY_CAST(%[1]s AS DOUBLE) ELSE %[3]s END",
			value, cast, hasDigitsBeyond(value, places)), "round"
	case isText && target.ID() == arrow.DATE32:
		return fmt.Sprintf("CASE WHEN length(%s) > 10 THEN TRY_CAST(%[1]s AS TIMESTAMP) IS DISTINCT FROM %s END", value, cast), "to_date"
	case isText && (target.ID() == arrow.TIMESTAMP || target.ID() == arrow.TIME64):
		condition = hasDigitsBeyond(value, 6)
		if !arrow.TypeEqual(target, records.Instant) { // DuckDB would drop an offset
			condition += fmt.Sprintf(` OR regexp_matches(%s, ':\d\d(\.\d*)? ?[+-](\d*[1-9]|00:?\d?[1-9])')`, value)
		}
		return condition, "cast"
	case isText:
		return "", ""
	case target.ID() == arrow.DATE32:
		fix = "to_date"
	case isExact(target):
		fix = "round"
	default:
		fix = "cast"
	}
	return fmt.Sprintf("TRY(cast_to_type(%s, %s)) IS DISTINCT FROM %[2]s", cast, value), fix
}
