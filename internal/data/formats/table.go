package formats

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
)

// table gives the data rows of one file.
type table struct {
	layout
	options ReadOptions
	name    string
	rows    rowScanner
	// required is how many cells a row must have: unnamed ones at the end may be absent.
	required int
	held     []row // those that may turn out to be the footer
	// emptyRows counts the rows left out that could have been rows of NULLs.
	emptyRows, pendingEmpty int
	// afterGap means that an empty row came just before the current one.
	afterGap bool
}

func (s *tableSource) openTable(f file, l layout) (_ *table, err error) {
	t := &table{layout: l, options: s.options, name: f.name(), required: len(l.names)}
	for t.required > 1 && l.names[t.required-1] == "" {
		t.required--
	}
	if t.rows, err = s.format.scan(f, l); err != nil {
		return nil, fmt.Errorf("%s: %w", t.name, err)
	}
	if !s.options.NoHeader {
		if header, err := t.rows.nextRow(); err != nil {
			t.close()
			return nil, t.at(header.line).errorf("%w", err)
		}
	}
	return t, nil
}

func (t *table) close() { _ = t.rows.Close() }

func (t *table) at(line int) place { return place{file: t.name, line: line} }

// next returns a row with at most as many cells as the header, or io.EOF.
func (t *table) next() (row, error) {
	t.afterGap = false
	for {
		r, err := t.rows.nextRow()
		if errors.Is(err, io.EOF) {
			return row{}, err
		} else if err != nil {
			return row{}, t.at(r.line).errorf("%w", err)
		}
		if len(t.names) > 1 && len(r.cells) == 1 && len(bytes.Trim(r.cells[0].text, "\x00\x1a")) == 0 { // padding on a line of its own
			r.cells[0].text = nil
		}
		if fits := len(r.cells) == len(t.names); r.empty() && (r.uncomputed == "" || t.options.NullUncomputed) && (!fits || !t.options.KeepEmptyRows) {
			if fits && len(r.cells) > 1 {
				t.emptyRows++
			} else if fits { // blank lines at the end of a file are not worth a word
				t.pendingEmpty++
			}
			t.afterGap = true
			continue
		}
		t.emptyRows, t.pendingEmpty = t.emptyRows+t.pendingEmpty, 0
		if footer := t.options.SkipFooter; footer != nil && *footer > 0 {
			t.held = append(t.held, r.clone())
			if len(t.held) <= *footer {
				continue
			}
			r, t.held = t.held[0], t.held[1:]
		}
		if r.uncomputed != "" && !t.options.NullUncomputed {
			return r, t.at(r.line).errorf("cell %s has a formula that was saved with no result\n"+
				"open the workbook in a spreadsheet and save it, or set the option uncomputed: null", r.uncomputed)
		}
		if width := len(t.names); len(r.cells) < t.required || len(r.cells) > width && !t.endsInDelimiter(r) {
			return r, t.at(r.line).errorf("the row has %d fields, and the header has %d\n"+
				"quote a value that holds %q, or set the option delimiter, skip_rows or skip_footer", len(r.cells), width, t.delimiter)
		}
		r.cells = r.cells[:min(len(r.cells), len(t.names))]
		return r, nil
	}
}

// endsInDelimiter tells whether a row is too wide only by a delimiter at its end.
func (t *table) endsInDelimiter(r row) bool {
	return t.trailing && len(r.cells) == len(t.names)+1 && row{cells: r.cells[len(t.names):]}.empty()
}

// value returns a cell's text, or nil for NULL. Only text keeps its spaces.
func (t *table) value(c cell, isText bool) []byte {
	text := bytes.TrimSpace(c.text)
	if slices.ContainsFunc(t.options.NullValues, func(null string) bool { return null == string(text) }) {
		return nil
	}
	if isText && !t.options.Trim && (c.quoted || !t.padded) {
		text = c.text
	}
	switch {
	case len(text) > 0:
		return text
	case isText && c.quoted:
		return []byte{}
	}
	return nil
}
