package formats

import (
	"bytes"
	"encoding/base64"
	"maps"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/records"
)

// textFormat is how a file of rows is spelled.
type textFormat struct {
	// A file is its head, its rows with between in between, and its tail.
	head, between, tail []byte
	rows                func(record arrow.Record, columns []int) records.CellText
	// If set, before is called ahead of each row, and finish once the files are written.
	before func(rowsInFile int) error
	finish func(paths []string) error
}

// plainText is records.TextOf, with bytes in base64.
func plainText(field arrow.Field, column arrow.Array) records.CellText {
	if binary, ok := column.(*array.Binary); ok {
		return func(dst []byte, row int) []byte { return base64.StdEncoding.AppendEncode(dst, binary.Value(row)) }
	}
	return records.TextOf(field, column)
}

func isNull(column arrow.Array, row int) bool {
	return column.DataType().ID() == arrow.NULL || column.IsNull(row)
}

// csvWriter quotes fields, and counts by column the texts that it keeps from being formulas.
type csvWriter struct {
	WriteOptions
	env       Env
	delimiter byte
	escaped   map[string]int
	scratch   []byte
}

func (w *csvWriter) format(fields []arrow.Field) textFormat {
	format := textFormat{rows: w.rows, finish: w.finish}
	if w.BOM {
		format.head = []byte("\uFEFF")
	}
	if !w.NoHeader {
		for _, field := range fields {
			format.head = append(w.field(format.head, []byte(field.Name), field.Name, true), w.delimiter)
		}
		format.head[len(format.head)-1] = '\n'
	}
	return format
}

func (w *csvWriter) finish([]string) error {
	for _, column := range slices.Sorted(maps.Keys(w.escaped)) {
		w.env.warnf("column %q: texts that a spreadsheet would run as formulas were written with a ' before them: %d; "+
			"a read drops it again, and for other programs set the option formulas: keep", column, w.escaped[column])
	}
	return nil
}

func (w *csvWriter) rows(record arrow.Record, columns []int) records.CellText {
	type source struct {
		column            arrow.Array
		hasNulls, isPlain bool
		name              string
		text              records.CellText
		isText, withComma bool
	}
	sources := make([]source, len(columns))
	for i, index := range columns {
		field, column := record.Schema().Field(index), record.Column(index)
		isNumber := records.IsNumber(field)
		// These are spelled with no character that needs quotes, unless it is the delimiter.
		isPlain := (isNumber && w.Decimal != "," || records.IsCalendar(field) || field.Type.ID() == arrow.BOOL) && strings.IndexByte(",;\t|", w.delimiter) >= 0
		sources[i] = source{column, column.NullN() > 0, isPlain, field.Name, plainText(field, column), field.Type.ID() == arrow.STRING && !isNumber, isNumber && w.Decimal == ","}
	}
	return func(dst []byte, row int) []byte {
		for i := range sources {
			switch s := &sources[i]; {
			case s.hasNulls && isNull(s.column, row):
			case s.isPlain:
				dst = s.text(dst, row)
			default:
				w.scratch = s.text(w.scratch[:0], row)
				if point := bytes.IndexByte(w.scratch, '.'); s.withComma && point >= 0 {
					w.scratch[point] = ','
				}
				dst = w.field(dst, w.scratch, s.name, s.isText)
			}
			dst = append(dst, w.delimiter)
		}
		dst[len(dst)-1] = '\n'
		return dst
	}
}

func (w *csvWriter) field(dst, text []byte, column string, isText bool) []byte {
	if isText && !w.KeepFormulas && needsGuard(text) {
		w.escaped[column]++
		text = slices.Insert(text, 0, '\'')
	}
	// Any likely delimiter is quoted, since a spreadsheet may split on another than ours.
	plain := len(text) > 0 && text[0] != ' ' && text[len(text)-1] != ' '
	for _, c := range text {
		if (c <= ';' || c == w.delimiter) && (c == w.delimiter || c == '"' || c < ' ' || isText && (c == ',' || c == ';')) {
			plain = false
			break
		}
	}
	if plain {
		return append(dst, text...)
	} else if bytes.IndexByte(text, '"') >= 0 {
		text = bytes.ReplaceAll(text, []byte(`"`), []byte(`""`))
	}
	return append(append(append(dst, '"'), text...), '"')
}

func jsonFormat(format Format) textFormat {
	rows := func(record arrow.Record, columns []int) records.CellText {
		var fields []arrow.Field
		var arrays []arrow.Array
		for _, index := range columns {
			fields, arrays = append(fields, record.Schema().Field(index)), append(arrays, record.Column(index))
		}
		object := records.JSONObjectOf(fields, arrays)
		if format == JSON {
			return func(dst []byte, row int) []byte { return object(append(dst, '\n'), row) }
		}
		return func(dst []byte, row int) []byte { return append(object(dst, row), '\n') }
	}
	if format == JSON {
		return textFormat{head: []byte("["), between: []byte(","), tail: []byte("\n]\n"), rows: rows}
	}
	return textFormat{rows: rows}
}
