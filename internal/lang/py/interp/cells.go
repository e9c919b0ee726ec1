package interp

import (
	"sort"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// Cell is a code cell of a notebook, whose Source has the text of them all.
type Cell struct {
	Number int
	// Line is the line of that text at which the cell starts.
	Line int
}

// Locate gives the number of the cell that has a line, or 0, and the line's number within it.
func (s Source) Locate(line int) (cell, within int) {
	after := sort.Search(len(s.Cells), func(i int) bool { return s.Cells[i].Line > line })
	if after == 0 {
		return 0, line
	}
	return s.Cells[after-1].Number, line - s.Cells[after-1].Line + 1
}

// Split gives each cell as a source of its own.
func (s Source) Split() []Source {
	lines := strings.Split(s.Text, "\n")
	cells := make([]Source, len(s.Cells))
	for i := len(cells) - 1; i >= 0; i-- {
		start := s.Cells[i].Line
		cells[i] = Source{Path: s.Path, Text: strings.Join(lines[start-1:], "\n"), FirstLine: start}
		lines = lines[:start-1]
	}
	return cells
}

// parseCells reads each cell apart, so that no bracket or block runs on into the next.
func (s Source) parseCells() (*parser.File, *parser.Error) {
	whole := &parser.File{}
	for _, cell := range s.Split() {
		file, err := cell.Parse()
		if err != nil {
			return nil, err
		}
		whole.Body = append(whole.Body, file.Body...)
	}
	return whole, nil
}

// moduleStatements lowers the top-level statements, and announces each cell before the first of its own.
func (l *lowerer) moduleStatements(body []parser.Node) {
	run, current := l.Run, 0
	for _, n := range body {
		if cell, _ := l.source.Locate(n.Line()); cell != current && run.EnterCell != nil {
			current = cell
			l.do(func(*frame) { run.EnterCell(cell) })
		}
		l.statement(n)
	}
}
