package syntax

import (
	"slices"
	"strconv"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// Kind is a type's name in BigQuery.
type Kind string

// The kinds. Null is that of a bare NULL, and BigNumeric that of a column whose
// decimals are finer than a NUMERIC's.
const (
	Null       Kind = "NULL"
	Bool       Kind = "BOOL"
	Int        Kind = "INT64"
	Float      Kind = "FLOAT64"
	Numeric    Kind = "NUMERIC"
	BigNumeric Kind = "BIGNUMERIC"
	String     Kind = "STRING"
	Bytes      Kind = "BYTES"
	Date       Kind = "DATE"
	Datetime   Kind = "DATETIME"
	Time       Kind = "TIME"
	Timestamp  Kind = "TIMESTAMP"
	JSON       Kind = "JSON"
	Array      Kind = "ARRAY"
	Struct     Kind = "STRUCT"
)

// Type is a type. Size and Scale are the numbers of STRING(n) and NUMERIC(p, s).
type Type struct {
	Kind        Kind
	Size, Scale int
	Item        *Type
	Fields      []Field
}

// Field is a struct's, or a table's column. Its Name may be "".
type Field struct {
	Name    string
	Type    Type
	NotNull bool
	// Default is the text of an expression, or "".
	Default string
}

func (t Type) String() string {
	switch t.Kind {
	case Array:
		return "ARRAY<" + t.Item.String() + ">"
	case Struct:
		fields := make([]string, len(t.Fields))
		for i, field := range t.Fields {
			fields[i] = strings.TrimSpace(field.Name + " " + field.Type.String())
		}
		return "STRUCT<" + strings.Join(fields, ", ") + ">"
	}
	return string(t.Kind)
}

func kindNamed(name string) Kind {
	switch name {
	case "INT", "INTEGER", "BIGINT", "SMALLINT", "TINYINT", "BYTEINT":
		return Int
	case "FLOAT":
		return Float
	case "BOOLEAN":
		return Bool
	case "DECIMAL":
		return Numeric
	case "BIGDECIMAL":
		return BigNumeric
	}
	if slices.Contains([]Kind{Bool, Int, Float, Numeric, BigNumeric, String, Bytes, Date, Datetime, Time, Timestamp, JSON, Array, Struct}, Kind(name)) {
		return Kind(name)
	}
	return ""
}

func (p *parser) dataType() Type {
	defer p.descend()()
	if p.Peek(0).Kind != sqltext.Word {
		p.Expected("a type")
	}
	token := p.Next()
	t := Type{Kind: kindNamed(strings.ToUpper(token.Text))}
	switch t.Kind {
	case "":
		script.Fail(token.Line, "the type %s is not supported\nuse STRING, INT64, FLOAT64, NUMERIC, BOOL, BYTES, DATE, DATETIME, TIME, TIMESTAMP, JSON, ARRAY or STRUCT", token.Text)
	case Array:
		p.Expect("<")
		if t.Item = new(p.dataType()); t.Item.Kind == Array {
			script.Fail(token.Line, "an ARRAY cannot hold arrays")
		}
		p.Expect(">")
	case Struct:
		p.Expect("<")
		t.Fields = script.List(p.Cursor, func() Field {
			if p.Peek(1).Kind == sqltext.Word {
				field := p.column()
				if field.Default != "" {
					script.Fail(p.Line(), "DEFAULT is not supported within a STRUCT")
				}
				return field
			}
			return Field{Type: p.dataType()}
		})
		p.Expect(">")
	case String, Bytes, Numeric, BigNumeric:
		if p.Accept("(") {
			if t.Size = p.size(); t.Kind != String && t.Kind != Bytes && p.Accept(",") {
				t.Scale = p.size()
			}
			p.Expect(")")
			if t.Size == 0 || t.Scale > t.Size || t.Kind == Numeric && (t.Scale > 9 || t.Size > t.Scale+29) {
				script.Fail(token.Line, "%s cannot have that size", t.Kind)
			}
		}
		if t.Kind == BigNumeric && t.Size == 0 {
			t.Size, t.Scale = 38, 18 // a value with more digits is an error
		} else if t.Kind == BigNumeric && t.Size > 38 {
			script.Fail(token.Line, "BIGNUMERIC is not supported beyond 38 digits, which is all that a Delta table holds")
		}
	}
	p.Refuse("COLLATE")
	return t
}

func (p *parser) size() int {
	n, err := strconv.Atoi(p.Peek(0).Text)
	if err != nil {
		p.Expected("a whole number")
	}
	p.Next()
	return n
}

// column reads the definition of a column. BigQuery does not enforce keys either.
func (p *parser) column() Field {
	field := Field{Name: p.name(), Type: p.dataType()}
	for {
		switch p.Refuse("GENERATED", "REFERENCES"); {
		case p.Accept("DEFAULT"):
			start := p.Peek(0).Offset
			p.expression()
			field.Default = p.source[start:p.Tokens[p.At-1].End()]
		case p.Accept("NOT NULL"):
			field.NotNull = true
		case p.Sees("OPTIONS"):
			for _, option := range p.options() {
				if option.Name != "description" {
					script.Fail(option.Value.At(), "the column option %s is not supported", option.Name)
				}
			}
		case !p.Accept("PRIMARY KEY NOT ENFORCED"):
			return field
		}
	}
}
