// Package column is the typed vector behind a Series, an Index and each column of a DataFrame.
//
// A column never changes. Its cells are Python values: a number is an Int, Float or Bool, and a
// gap is [DType.Missing]. An input column reads its Arrow array and boxes a cell only when asked.
// A text that was NULL or None is [py.Null], unless the script states its version of pandas.
// Unlike pandas' int64, an input's integer column may have gaps, which read as NaN.
package column

import (
	"math"
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
)

// Column is a sequence of cells of one type.
type Column struct {
	Type DType
	// FalseForGaps marks the result of a test of texts, which before pandas 3 kept their gaps.
	FalseForGaps bool

	n     int
	cells []py.Value
	get   func(i int) py.Value // computes a cell while cells is nil

	single bool // it stands for one value in an operation
	doubt  *doubt

	// A column that was read or taken from another shows some rows of one of these.
	source *source
	base   *Column
	rows   []int // nil for all of source

	// So that a loop of single assignments is not quadratic, With hands cells that nobody else
	// has seen to the new column, and leaves the old one a note of how it differs.
	private bool
	undo    *undo
}

type undo struct {
	newer *Column
	at    int
	was   py.Value
}

// New makes a column that keeps cells, which must already suit the type.
func New(dtype DType, cells []py.Value) *Column {
	return &Column{Type: dtype, n: len(cells), cells: cells}
}

// Lazy makes a column whose cells are computed each time they are read.
func Lazy(dtype DType, n int, get func(i int) py.Value) *Column {
	return &Column{Type: dtype, n: n, get: get}
}

// Build makes a column of n computed cells, which must suit the type.
func Build(dtype DType, n int, get func(i int) py.Value) *Column { return New(dtype, Collect(n, get)) }

// Collect returns get(0) … get(n-1).
func Collect[T any](n int, get func(i int) T) []T {
	py.CheckSize(n, 16)
	items := make([]T, n)
	for i := range items {
		items[i] = get(i)
	}
	return items
}

// Mask makes a bool column.
func Mask(n int, test func(i int) bool) *Column {
	bits := Collect(n, test)
	return Lazy(Bools, n, func(i int) py.Value { return py.Bool(bits[i]) })
}

// Counting makes the integers start, start+step and so on.
func Counting(start, step, n int) *Column {
	return Lazy(Ints, n, func(i int) py.Value { return py.Int(start + i*step) })
}

// FromInts makes an int64 column.
func FromInts(numbers []int) *Column {
	return Build(Ints, len(numbers), func(i int) py.Value { return py.Int(numbers[i]) })
}

// Repeat makes n copies of a value, typed after it.
func Repeat(t *py.Thread, v py.Value, n int) *Column {
	one := Infer(t, []py.Value{v})
	if v = one.At(0); v == pdtime.NaT {
		one.Type.Unit = pdtime.Micro // so that any time can be stored beside it
	}
	return Lazy(one.Type, n, func(int) py.Value { return v })
}

// Len counts the cells.
func (c *Column) Len() int { return c.n }

// At returns a cell as iteration gives it.
func (c *Column) At(i int) py.Value {
	switch {
	case c.cells != nil:
		return c.cells[i]
	case c.get != nil:
		return c.get(i)
	}
	return c.Cells()[i]
}

// Scalar returns a cell as indexing gives it: a number is NumPy's.
func (c *Column) Scalar(i int) py.Value { return c.Type.Box(c.At(i)) }

// Box gives a number of this type its NumPy form.
func (d DType) Box(v py.Value) py.Value {
	if d.IsNumeric() || d.Kind == Category && d.Categories.Type.IsNumeric() {
		return scalar.Box(v, d.Width)
	}
	return v
}

// Cells returns every cell. The caller must not change them.
func (c *Column) Cells() []py.Value {
	c.private = false
	if c.undo != nil {
		c.restore()
	} else if c.doubt != nil {
		return Collect(c.n, c.get)
	} else if c.cells == nil && c.get != nil {
		c.cells = Collect(c.n, c.get)
	}
	return c.cells
}

func (c *Column) restore() {
	var steps []*undo
	newest := c
	for ; newest.undo != nil; newest = newest.undo.newer {
		steps = append(steps, newest.undo)
	}
	c.cells, c.undo = slices.Clone(newest.cells), nil
	for _, step := range slices.Backward(steps) {
		c.cells[step.at] = step.was
	}
}

// With returns the column with one cell replaced by a value that suits the type.
func (c *Column) With(i int, v py.Value) *Column {
	next := &Column{Type: c.Type, n: c.n, private: true}
	if c.private {
		next.cells, c.undo = c.cells, &undo{next, i, c.cells[i]}
		c.cells, c.private = nil, false
	} else {
		next.cells = slices.Clone(c.Cells())
	}
	next.cells[i] = v
	return next
}

// IsNA is pandas.isna for one value.
func IsNA(v py.Value) bool {
	switch v := v.(type) {
	case py.Str, py.Int, py.Bool:
		return false
	case py.Float:
		return math.IsNaN(float64(v))
	case scalar.Float:
		return IsNA(v.V)
	case pdtime.Time64:
		return v.NaT
	}
	return py.IsNone(v) || v == pdtime.NaT || v == scalar.NA || isDecimalNaN(v)
}

// IsNA reports whether a cell is missing.
func (c *Column) IsNA(i int) bool { return IsNA(c.At(i)) }

// HasNA reports whether any cell is missing.
func (c *Column) HasNA() bool { return slices.ContainsFunc(c.Cells(), IsNA) }

// Present returns the cells that are not missing.
func (c *Column) Present() []py.Value { return slices.DeleteFunc(slices.Clone(c.Cells()), IsNA) }

// Where returns the numbers below n that pass a test.
func Where(n int, test func(i int) bool) []int {
	rows := []int{}
	for i := range n {
		if test(i) {
			rows = append(rows, i)
		}
	}
	return rows
}

// Map applies f to each cell. Its results must suit the type.
func (c *Column) Map(dtype DType, f func(v py.Value) py.Value) *Column {
	return Build(dtype, c.n, func(i int) py.Value { return f(c.At(i)) })
}

// MapPresent is Map for the cells that are not missing.
func (c *Column) MapPresent(dtype DType, f func(v py.Value) py.Value) *Column {
	return c.Map(dtype, func(v py.Value) py.Value {
		switch {
		case v == py.Null && dtype == Strs:
			return v
		case IsNA(v):
			return dtype.Missing()
		}
		return f(v)
	})
}

// Plain returns a categorical column as its values, and any other as it is.
func (c *Column) Plain() *Column {
	if c.Type.Kind != Category {
		return c
	}
	return New(c.Type.Categories.Type, c.Cells()).Settled()
}

// Settled gives a computed column of plain integers or bools the type that pandas needs for its gaps.
func (c *Column) Settled() *Column {
	if c.Type.Masked || c.Type.Kind != Int && c.Type.Kind != Bool || !c.HasNA() {
		return c
	}
	if c.Type.Kind == Bool {
		return New(Objects, c.Cells())
	}
	return c.MapPresent(Floats, func(v py.Value) py.Value { return py.Float(v.(py.Int)) })
}
