package frame

import (
	"fmt"
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
)

// view ties a Series to the row or the column of a frame that it was taken from. Before pandas 3,
// changing the Series changed the frame; now it does not.
//
// If the script changes it as it takes it, as in df["a"][0] = 1, it plainly means the frame to change.
// If it gave the Series a name first, the frame's cells are put in doubt.
type view struct {
	t       *py.Thread
	of      *Frame
	index   *Index           // of the frame, and
	cols    []*column.Column // its columns, when they last agreed with the Series
	rows    pick
	column  int // -1 for a row
	chained bool
}

// lent returns what was selected from the frame, tied to it if that is a Series and older versions shared its cells.
func (f *Frame) lent(t *py.Thread, v py.Value, rows, columns pick) py.Value {
	s, ok := v.(*Series)
	if !ok || !version.Unstated(t) || py.State[settings](t).copyOnWrite {
		return v
	}
	switch {
	case columns.single && (rows.all || rows.sliced):
		s.view = &view{t: t, of: f, index: f.index, cols: f.cols, rows: rows, column: columns.rows[0]}
	case rows.single && columns.all:
		s.view = &view{t: t, of: f, index: f.index, cols: f.cols, rows: rows, column: -1}
	}
	return s
}

func (s *Series) Chain(from py.Value) {
	if x, ok := from.(*indexer); ok {
		from = x.of
	}
	if s.view != nil && from == py.Value(s.view.of) {
		s.view.chained = true
	}
}

// isOneArray reports whether older versions kept all the columns together, so that a row was not a copy.
func (f *Frame) isOneArray() bool {
	stored := func(c *column.Column) column.DType {
		if c.Type == column.Strs {
			return column.Objects
		}
		return c.Type
	}
	return !slices.ContainsFunc(f.cols, func(c *column.Column) bool { return stored(c) != stored(f.cols[0]) })
}

// change tells the frame that the cells of the Series go from before to after.
func (v *view) change(before, after *column.Column) {
	t, f := v.t, v.of
	if f.index.labels != v.index.labels || v.column < 0 && !f.isOneArray() {
		return
	}
	stop := py.Ambiguous(fmt.Sprintf("whether line %d, which changes a row or a column that was taken from this frame, changes the frame", t.Here().Line),
		"to change the frame, write df.loc[rows, column] = value; to leave it, take a .copy()")
	cols := slices.Clone(f.cols)
	switch j := v.column; {
	case !v.rows.all:
		v.changeCells(cols, before, after, stop)
	case j >= len(cols) || cols[j] != v.cols[j]:
		return
	case v.chained:
		cols[j] = after
	default:
		kept := cols[j].Certain()
		cols[j] = kept.Doubted(func(i int) *py.Exception {
			if t.Logging() || sameCell(t, kept.At(i), after.At(i)) {
				return nil
			}
			return stop
		})
	}
	f.cols, v.cols = cols, cols
}

// changeCells is change for a row, or for some rows of a column.
func (v *view) changeCells(cols []*column.Column, before, after *column.Column, stop *py.Exception) {
	for k, cell := range slices.Clone(after.Cells()) {
		i, j := v.rows.rows[0], k
		if v.column >= 0 {
			i, j = v.rows.rows[k], v.column
		}
		switch {
		case j >= len(cols) || cols[j].Certain() != v.cols[j].Certain() || py.Is(before.At(k), cell):
		case v.chained:
			cols[j] = cols[j].Put(v.t, []int{i}, func(int) py.Value { return cell }, false)
		default:
			cols[j] = cols[j].DoubtedAt(i, stop)
		}
	}
}
