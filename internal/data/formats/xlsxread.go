package formats

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/formats/xlsx"
)

// workbooks is the tableFormat of xlsx.
type workbooks struct {
	env     Env
	options ReadOptions
}

func (w workbooks) layout(f file) (layout, error) {
	l := layout{delimiter: ';'} // after which 1.234 in a text cell is not taken for a fraction unasked
	if w.options.SkipRows != nil {
		l.above = *w.options.SkipRows
	}
	sheet, err := w.open(f, l)
	if err != nil {
		return l, err
	}
	defer sheet.Close()
	l, err = w.sheetLayout(sheet, l)
	if err != nil || w.options.Sheet != "" {
		return l, err
	}
	return l, w.checkOtherSheets(f, sheet, l)
}

func (w workbooks) sheetLayout(sheet *sheetRows, l layout) (layout, error) {
	var rows, flush []row // the second with no empty cells on the left
	width := 0
	for len(rows) < sampleRows {
		r, err := sheet.nextRow()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return l, err
		} else if r.filled() > 0 || len(rows) > 0 && rows[len(rows)-1].filled() > 0 {
			r = r.clone()
			rows, flush = append(rows, r), append(flush, row{cells: r.cells[r.indent():], line: r.line})
		}
	}
	if len(rows) == 0 {
		return l, fmt.Errorf("sheet %q: %w", sheet.name, errEmptyFile)
	}
	if at := headerIndex(flush); at > 0 && w.options.SkipRows == nil && !w.options.NoHeader {
		l.title, rows = string(rows[0].first().text), rows[at:]
	}
	for _, r := range rows {
		width = max(width, len(r.cells))
	}
	l.above, l.names = rows[0].line-1, make([]string, width)
	for i, c := range rows[0].cells {
		if !w.options.NoHeader {
			l.names[i] = strings.TrimSpace(string(c.text))
		}
	}
	return l, nil
}

// checkOtherSheets refuses to read only a part of a table that goes on in another sheet.
func (w workbooks) checkOtherSheets(f file, read *sheetRows, table layout) error {
	var others []string
	for _, sheet := range read.book.Sheets {
		if sheet.Name == read.name || sheet.Hidden {
			continue
		}
		rows, err := read.book.Rows(sheet)
		if err != nil { // such as a chart
			continue
		}
		other, err := w.sheetLayout(&sheetRows{book: read.book, name: sheet.Name, rows: rows}, layout{})
		_ = rows.Close()
		if errors.Is(err, errEmptyFile) {
			continue
		}
		if err == nil && !w.options.NoHeader && slices.EqualFunc(other.names, table.names, strings.EqualFold) {
			return fmt.Errorf("the sheets %q and %q have the same columns, and one would be left out\n"+
				"set the option sheet; to have both, read each with a node of its own, and add a union", read.name, sheet.Name)
		}
		others = append(others, strconv.Quote(sheet.Name))
	}
	if len(others) > 0 {
		w.env.warnf("%s: sheet %q is read, and not %s; set the option sheet to say so, or otherwise", f.name(), read.name, units.Names(others))
	}
	return nil
}

func (w workbooks) scan(f file, l layout) (rowScanner, error) { return w.open(f, l) }

func (w workbooks) open(f file, l layout) (*sheetRows, error) {
	if f.isEmpty() {
		return nil, errEmptyFile
	}
	book, err := xlsx.Open(f.path)
	if err != nil {
		return nil, err
	}
	s := &sheetRows{book: book, line: l.above, width: len(l.names)}
	sheet, err := book.Find(w.options.Sheet)
	if s.name = sheet.Name; err == nil {
		s.rows, err = book.Rows(sheet)
	}
	if err != nil {
		return nil, errors.Join(err, book.Close())
	}
	return s, nil
}

// sheetRows gives every row of a sheet down to the last that has a value. Once
// the layout is known, they are all of its width.
type sheetRows struct {
	book        *xlsx.Workbook
	name        string
	rows        *xlsx.Rows
	line, width int
	cells       []cell
	ended       error
}

func (s *sheetRows) Close() error { return errors.Join(s.rows.Close(), s.book.Close()) }

func (s *sheetRows) nextRow() (row, error) {
	for s.line++; s.rows.Number < s.line && s.ended == nil; {
		s.ended = s.rows.Next()
	}
	if s.ended != nil {
		return row{line: s.rows.Number}, s.ended
	}
	s.cells = s.cells[:0]
	if s.rows.Number == s.line {
		kinds := [...]cellKind{xlsx.Text: textCell, xlsx.Number: numberCell, xlsx.Time: timeCell, xlsx.Other: otherCell}
		for _, c := range s.rows.Cells {
			s.cells = append(s.cells, cell{c.Text, c.Kind == xlsx.Text && len(c.Text) == 0, kinds[c.Kind]})
		}
	}
	if s.width > 0 && len(s.cells) > s.width {
		if beyond := (row{cells: s.cells[s.width:]}); beyond.filled() > 0 {
			return row{line: s.line}, fmt.Errorf("cell %s%d is to the right of the table\ngive its column a name in the header, or clear it",
				xlsx.ColumnName(s.width+beyond.indent()+1), s.line)
		}
		s.cells = s.cells[:s.width]
	}
	s.cells = append(s.cells, make([]cell, max(0, s.width-len(s.cells)))...)
	r := row{cells: s.cells, line: s.line}
	if s.rows.Number == s.line {
		r.uncomputed = s.rows.Uncomputed
	}
	return r, nil
}
