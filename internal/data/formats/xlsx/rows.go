package xlsx

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/starflow-etl/starflow/internal/data/records"
)

// Kind is what a cell holds.
type Kind uint8

// The kinds. Their text is as package records reads it.
const (
	Empty Kind = iota
	Text
	Number
	Time
	// Other is a date, a timestamp, a duration, a boolean, or an error such as #N/A.
	Other
)

// Cell is one value.
type Cell struct {
	Kind Kind
	Text []byte
}

// Rows reads a sheet from the top.
type Rows struct {
	// Number is that of the current row, from 1.
	Number int
	// Cells start at column A, end at the last that is not empty, and are valid until the next row.
	Cells []Cell
	// Uncomputed names a cell of the row whose formula was saved with no result, and so is empty.
	Uncomputed string

	book    *Workbook
	content io.Closer
	in      *xml.Decoder
	column  int
	text    []byte // holds those of Cells
	value   []byte
}

// Rows opens a sheet. The caller closes it.
func (w *Workbook) Rows(sheet Sheet) (*Rows, error) {
	content, err := w.open(sheet.part, math.MaxUint64)
	if err != nil {
		return nil, err
	}
	return &Rows{book: w, content: content, in: xml.NewDecoder(content)}, nil
}

// Close ends the reading.
func (r *Rows) Close() error { return r.content.Close() }

// Next moves to the next row that has a value, and returns io.EOF after the last.
func (r *Rows) Next() error {
	r.Cells, r.text, r.Uncomputed = r.Cells[:0], r.text[:0], ""
	for {
		token, err := r.in.RawToken()
		switch token := token.(type) {
		case xml.StartElement:
			switch token.Name.Local {
			case "row":
				err = r.startRow(attribute(token, "r"))
			case "c":
				err = r.readCell(token)
			}
		case xml.EndElement:
			if token.Name.Local == "row" && (len(r.Cells) > 0 || r.Uncomputed != "") {
				return nil
			} else if token.Name.Local == "sheetData" { // reading on to the end checks the part's checksum
				for err == nil {
					_, err = r.in.RawToken()
				}
				return err
			}
		}
		if errors.Is(err, io.EOF) {
			return errors.New("the sheet is cut short")
		} else if err != nil {
			return err
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

func (r *Rows) startRow(given string) error {
	number := r.Number + 1
	if given != "" {
		number, _ = strconv.Atoi(given)
	}
	if number <= r.Number || number > MaxRows {
		return fmt.Errorf("the sheet is damaged: row %d follows row %d", number, r.Number)
	}
	r.Number, r.column = number, 0
	return nil
}

// ColumnName gives A for 1, and AA for 27.
func ColumnName(column int) string {
	if column == 0 {
		return ""
	}
	return ColumnName((column-1)/26) + string(rune('A'+(column-1)%26))
}

func columnOf(reference string) (column int) {
	for i := 0; i < len(reference) && reference[i] >= 'A' && column <= MaxColumns; i++ {
		column = column*26 + int(reference[i]&^0x20-'A') + 1
	}
	return column
}

func (r *Rows) readCell(start xml.StartElement) error {
	column, kind := r.column+1, attribute(start, "t")
	if reference := attribute(start, "r"); reference != "" {
		column = columnOf(reference)
	}
	if column <= r.column || column > MaxColumns {
		return errors.New("the sheet is damaged: its cells are out of order")
	}
	r.column = column
	var look style
	if index, _ := strconv.Atoi(attribute(start, "s")); index >= 0 && index < len(r.book.styles) {
		look = r.book.styles[index]
	}
	value, has, err := readText(r.in, r.value[:0], "c")
	if r.value = value; err != nil {
		return err
	} else if len(value) == 0 && kind != "inlineStr" {
		if has.formula && (kind != "str" || !has.value) {
			r.Uncomputed = ColumnName(column) + strconv.Itoa(r.Number)
		}
		return nil
	}
	from := len(r.text)
	cell := Cell{}
	if r.text, cell.Kind, err = r.book.spell(r.text, value, kind, look); err != nil {
		return fmt.Errorf("cell %s%d: %w", ColumnName(column), r.Number, err)
	} else if len(r.text) > maxRowBytes {
		return fmt.Errorf("a row is longer than %d MiB", maxRowBytes>>20)
	}
	cell.Text = r.text[from:len(r.text):len(r.text)]
	r.Cells = append(append(r.Cells, make([]Cell, column-1-len(r.Cells))...), cell)
	return nil
}

const maxRowBytes = 64 << 20

// spell appends a cell's value, given its stored text, type and style.
func (w *Workbook) spell(dst, value []byte, kind string, look style) ([]byte, Kind, error) {
	switch kind {
	case "s":
		index, err := strconv.Atoi(string(bytes.TrimSpace(value)))
		if err != nil || index < 0 || index >= len(w.texts) {
			return dst, Empty, errors.New("its text is missing from the workbook")
		}
		return append(dst, w.texts[index]...), Text, nil
	case "inlineStr", "str":
		return append(dst, unescape(value)...), Text, nil
	case "b":
		return strconv.AppendBool(dst, value[0] == '1' || value[0] == 't'), Other, nil
	case "d":
		return append(dst, bytes.TrimSuffix(bytes.TrimSuffix(value, []byte("Z")), []byte("T00:00:00"))...), Other, nil
	case "e":
		return append(dst, value...), Other, nil
	}
	value = bytes.TrimSpace(value)
	number, err := strconv.ParseFloat(string(value), 64)
	if err != nil {
		return dst, Empty, fmt.Errorf("%.40q is not a number", value)
	}
	if text, kind := look.show(dst, number, len(value), w.from1904); kind != Empty {
		return text, kind, nil
	}
	if math.Abs(number) >= 1e15 && len(bytes.Trim(value, "-0123456789")) == 0 { // some programs store more digits than Excel shows
		return append(dst, value...), Number, nil
	}
	if len(value) > exactDigits { // the digits beyond are those of the binary form, and Excel shows none of them
		number, _ = strconv.ParseFloat(strconv.FormatFloat(number, 'e', exactDigits-1, 64), 64)
	}
	if size := math.Abs(number); size >= 1e-9 && size < 1e30 {
		return strconv.AppendFloat(dst, number, 'f', -1, 64), Number, nil
	}
	return records.AppendFloat(dst, number, 64), Number, nil
}
