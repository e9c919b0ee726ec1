package formats

import (
	"bytes"
	"slices"
)

// cell is a field of a row. Only a quoted one can be empty text.
type cell struct {
	text   []byte
	quoted bool
	kind   cellKind
}

// cellKind is what a workbook says of a cell. Those after textCell are spelled
// as package records reads them.
type cellKind uint8

const (
	csvCell cellKind = iota
	textCell
	numberCell
	timeCell
	otherCell // a date, a boolean or an error such as #N/A
)

func (c cell) blank() bool { return len(bytes.TrimSpace(c.text)) == 0 }

// row is a line of a CSV file, or a row of a sheet.
type row struct {
	cells []cell
	line  int
	// uncomputed names a cell whose formula was saved with no result.
	uncomputed string
}

func (r row) clone() row {
	r.cells = slices.Clone(r.cells)
	for i := range r.cells {
		r.cells[i].text = bytes.Clone(r.cells[i].text)
	}
	return r
}

// first returns the first cell that is not blank, if there is one.
func (r row) first() cell { return r.cells[r.indent()] }

func (r row) indent() int {
	return max(0, slices.IndexFunc(r.cells, func(c cell) bool { return !c.blank() }))
}

// filled counts the cells that are not blank.
func (r row) filled() (n int) {
	for _, c := range r.cells {
		if !c.blank() {
			n++
		}
	}
	return n
}

// empty tells whether a row has nothing but separators and spaces.
func (r row) empty() bool {
	for _, c := range r.cells {
		if c.quoted || !c.blank() {
			return false
		}
	}
	return true
}
