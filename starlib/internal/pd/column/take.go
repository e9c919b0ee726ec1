package column

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// Take returns the cells at some positions. At -1 it gives a gap, widening the type as pandas does.
// The column may keep rows.
func (c *Column) Take(rows []int) *Column { return Select(rows).From(c) }

// Selection takes the same rows from several columns, and does only once the work that they share.
type Selection struct {
	rows    []int
	hasGaps bool
	// inner and composed are the last result of through.
	inner, composed []int
}

// Select makes the selection of some positions, among which -1 stands for a gap.
func Select(rows []int) *Selection { return &Selection{rows: rows, hasGaps: slices.Contains(rows, -1)} }

// through gives the selected items of inner, which are rows of something else. nil stands for all rows.
func (s *Selection) through(inner []int) []int {
	if inner == nil && s.rows != nil {
		return s.rows
	}
	if len(inner) == 0 || len(s.inner) != len(inner) || &s.inner[0] != &inner[0] {
		s.inner, s.composed = inner, make([]int, len(s.rows))
		for i, row := range s.rows {
			s.composed[i] = -1
			if row >= 0 {
				s.composed[i] = inner[row]
			}
		}
	}
	return s.composed
}

// From is [Column.Take].
func (s *Selection) From(c *Column) *Column {
	const worthSharing = 1000 // fewer cells are copied, so that they do not keep a long column in memory
	if c.doubt != nil {
		return c.doubt.taken(s)
	}
	dtype := c.Type
	if s.hasGaps {
		dtype = c.typeWithGaps()
	}
	switch {
	case c.source != nil:
		return c.source.view(dtype, s.through(c.rows))
	case len(s.rows) < max(worthSharing, c.n/8):
		return Build(dtype, len(s.rows), reading(c.At, dtype, s.rows))
	case c.base != nil:
		return c.base.view(dtype, s.through(c.rows))
	}
	return c.view(dtype, s.rows)
}

func (c *Column) view(dtype DType, rows []int) *Column {
	c.private = false // so that a later With leaves its cells to it
	return &Column{Type: dtype, n: len(rows), get: reading(c.At, dtype, rows), base: c, rows: rows}
}

// reading returns the reader of some rows, for a type that may have been widened to hold gaps.
func reading(at func(row int) py.Value, dtype DType, rows []int) func(i int) py.Value {
	gap := dtype.Missing()
	return func(i int) py.Value {
		if rows[i] < 0 {
			return gap
		}
		v := at(rows[i])
		if n, ok := v.(py.Int); ok && dtype.Kind == Float {
			return py.Float(n)
		}
		return v
	}
}

func (c *Column) typeWithGaps() DType {
	switch {
	case c.Type.Masked:
	case c.Type.Kind == Bool:
		return Objects
	case c.Type.Kind == Int && !c.staysInteger():
		return Floats
	}
	return c.Type
}

// staysInteger reports whether an integer column already has gaps, or would lose digits as floats.
func (c *Column) staysInteger() bool {
	keys := c.numbered()
	return keys.hasGaps() || slices.ContainsFunc(keys.values, func(n int64) bool { return n > 1<<53 || n < -1<<53 })
}
