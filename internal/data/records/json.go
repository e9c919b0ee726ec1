package records

import (
	"encoding/base64"
	"encoding/json"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/values"
)

// JSONOf writes a column's cells, NULLs too, as JSON on one line. Numbers keep
// every digit, JSON stays as it is, bytes are in base64, and the rest is text.
func JSONOf(field arrow.Field, column arrow.Array) CellText {
	var text CellText
	switch column := column.(type) {
	case *array.Null:
		return func(dst []byte, _ int) []byte { return append(dst, "null"...) }
	case *array.Struct:
		members := make([]arrow.Array, column.NumField())
		for i := range members {
			members[i] = column.Field(i)
		}
		text = JSONObjectOf(column.DataType().(*arrow.StructType).Fields(), members)
	case *array.Map:
		key := TextOf(arrow.Field{Type: column.Keys().DataType()}, column.Keys())
		item := JSONOf(arrow.Field{Type: column.Items().DataType(), Metadata: field.Metadata}, column.Items())
		text = jsonItems(column, "{}", func(dst []byte, i int) []byte {
			dst = append(dst, values.JSON(string(key(nil, i)))...)
			return item(append(dst, ':'), i)
		})
	case array.ListLike:
		field.Type = column.ListValues().DataType()
		text = jsonItems(column, "[]", JSONOf(field, column.ListValues()))
	case *array.Binary:
		text = func(dst []byte, row int) []byte {
			return append(base64.StdEncoding.AppendEncode(append(dst, '"'), column.Value(row)), '"')
		}
	default:
		text = jsonScalar(field, column)
	}
	return func(dst []byte, row int) []byte {
		if column.IsNull(row) {
			return append(dst, "null"...)
		}
		return text(dst, row)
	}
}

// JSONObjectOf writes each row of the columns as an object.
func JSONObjectOf(fields []arrow.Field, columns []arrow.Array) CellText {
	keys, cells := make([][]byte, len(fields)), make([]CellText, len(fields))
	for i, field := range fields {
		keys[i], cells[i] = append(values.JSON(field.Name), ':'), JSONOf(field, columns[i])
	}
	return func(dst []byte, row int) []byte {
		dst = append(dst, '{')
		for i, cell := range cells {
			if i > 0 {
				dst = append(dst, ',')
			}
			dst = cell(append(dst, keys[i]...), row)
		}
		return append(dst, '}')
	}
}

func jsonItems(column array.ListLike, brackets string, item CellText) CellText {
	return func(dst []byte, row int) []byte {
		dst = append(dst, brackets[0])
		start, end := column.ValueOffsets(row)
		for i := start; i < end; i++ {
			if i > start {
				dst = append(dst, ',')
			}
			dst = item(dst, int(i))
		}
		return append(dst, brackets[1])
	}
}

func jsonScalar(field arrow.Field, column arrow.Array) CellText {
	text, kind := TextOf(field, column), kindOf(field)
	return func(dst []byte, row int) []byte {
		start := len(dst)
		dst = text(dst, row)
		switch written := dst[start:]; {
		case kind == jsonKind: // in valid JSON, a line break is only space
			for i, c := range written {
				written[i] = max(c, ' ')
			}
		case kind.isNumber() && !IsNonFinite(written):
		case slices.ContainsFunc(written, func(c byte) bool { return c < ' ' || c == '"' || c == '\\' }):
			return append(dst[:start], values.JSON(string(written))...)
		default:
			return append(slices.Insert(dst, start, '"'), '"')
		}
		return dst
	}
}

// unquoted gives the text of a JSON string, and any other JSON as it is.
func unquoted(cell CellText) CellText {
	return func(dst []byte, row int) []byte {
		start := len(dst)
		dst = cell(dst, row)
		var text *string
		if json.Unmarshal(dst[start:], &text) == nil && text != nil {
			return append(dst[:start], *text...)
		}
		return dst
	}
}
