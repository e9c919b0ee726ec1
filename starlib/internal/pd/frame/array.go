package frame

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// Array is a NumPy array of one dimension, or the array of pandas' own that holds its other types.
type Array struct {
	py.Base
	col       *column.Column
	extension bool
	lent      bool // in pandas it shares its cells with a Series or an Index
}

// ArrayType is numpy.ndarray.
var (
	ArrayType     = py.NewType("numpy.ndarray", (*Array)(nil))
	extensionType = py.NewType("pandas.ExtensionArray", (*Array)(nil))
	matrixType    = py.NewType("numpy.ndarray", (*Matrix)(nil), ArrayType)
)

// NewArray makes a NumPy array.
func NewArray(c *column.Column) *Array { return &Array{col: c} }

// ColumnOf returns the values of a Series, an Index or an array, and nil for anything else.
func ColumnOf(v py.Value) *column.Column {
	if v, ok := v.(vector); ok {
		return v.values()
	}
	return nil
}

// Like returns one of the same kind and labels as a Series, an Index or an array, holding c.
func Like(v py.Value, c *column.Column) py.Value { return v.(vector).with(c) }

// ToNumPy returns a column with the type that to_numpy() gives it.
func ToNumPy(t *py.Thread, c *column.Column) *column.Column { return castArray(t, c, py.None).col }

func extensionArray(c *column.Column) *Array {
	return &Array{col: c, extension: c.Type.IsExtension() || c.Type.IsTemporal()}
}

// plainArray is the array that Series.values gives: NumPy's own, if that has the type.
func plainArray(c *column.Column) *Array { return &Array{col: c, extension: c.Type.IsExtension()} }

// valuesOf returns the values of a Series, an Index or an array, or of a list as before pandas 3.
func valuesOf(t *py.Thread, v py.Value) *column.Column {
	if c := ColumnOf(v); c != nil {
		return c
	}
	return column.Infer(t, arg.Items(t, v))
}

// nullableArray is pandas.array with no dtype, which chooses the types whose gap is NA.
func nullableArray(t *py.Thread, data py.Value) *Array {
	c := valuesOf(t, data)
	dtype := c.Type
	if ColumnOf(data) == nil {
		dtype = column.Infer(t, slices.DeleteFunc(t.Items(data), column.IsNA)).Type
		c = column.New(column.Objects, t.Items(data))
	}
	if dtype.Kind == column.Object {
		panic(py.Unsupported("pandas.array of objects, without a dtype,"))
	} else if !dtype.IsExtension() || ColumnOf(data) == nil {
		dtype = dtype.WithMask(true)
	}
	return &Array{col: column.Conform(t, dtype, c.Cells()), extension: true}
}

// castArray is to_numpy(dtype).
func castArray(t *py.Thread, c *column.Column, dtype py.Value) *Array {
	switch {
	case !py.IsNone(dtype):
		to := column.ParseDType(t, dtype)
		if to.Kind == column.Str && c.Type.IsTemporal() {
			panic(py.Unsupported("numpy.datetime64 as text"))
		} else if to.Kind == column.Str {
			return &Array{col: c.Map(to, func(v py.Value) py.Value { return py.Str(t.Str(v)) })}
		}
		if c.Type.IsTemporal() && to.Kind == column.Float {
			return castArray(t, c.Cast(t, column.Ints), dtype)
		}
		if c.Type.Zone != nil && to.Kind == column.DateTime {
			panic(py.Unsupported("an array of NumPy's times made from times in a zone"))
		}
		c = c.Cast(t, to)
	case c.Type.Masked && c.Type.IsNumeric() && (!c.HasNA() || c.Type.Kind != column.Bool):
		c = c.MapPresent(c.Type.WithMask(false), scalar.Native).Settled()
	case c.Type.Kind == column.Category:
		return castArray(t, c.Plain(), dtype)
	case c.Type.IsExtension():
		c = c.Cast(t, column.Objects)
	}
	return &Array{col: c}
}

func (a *Array) values() *column.Column { return a.col }

func (a *Array) with(c *column.Column) py.Value {
	if a.extension {
		return extensionArray(c)
	}
	return &Array{col: c}
}

func (a *Array) item(i int) py.Value {
	switch {
	case a.extension:
	case a.col.Type.IsTemporal():
		x := pdtime.ToTime64(a.col.At(i), a.col.Type.Unit, a.col.Type.Kind == column.TimeDelta)
		x.UnitVaries = a.col.Type.UnitVaries()
		return x
	case a.col.Type.Kind == column.Str:
		return scalar.Text{V: a.col.At(i).(py.Str)}
	}
	return a.col.Scalar(i)
}

func (a *Array) Class() *py.Type {
	if a.extension {
		return extensionType
	}
	return ArrayType
}

func (a *Array) Len(*py.Thread) int          { return a.col.Len() }
func (a *Array) Iter(*py.Thread) py.Iterator { return iterate(a.col.Len(), a.item) }

func (a *Array) Reversed(*py.Thread) py.Iterator {
	return iterate(a.col.Len(), func(i int) py.Value { return a.item(a.col.Len() - 1 - i) })
}

func (a *Array) Bool(t *py.Thread) bool {
	switch {
	case a.extension:
		return a.col.Len() > 0
	case a.col.Len() == 0:
		panic(py.ValueError.Errorf("The truth value of an empty array is ambiguous. Use `array.size > 0` to check that an array is not empty."))
	case a.col.Len() > 1:
		panic(py.ValueError.Errorf("The truth value of an array with more than one element is ambiguous. Use a.any() or a.all()"))
	}
	return t.Truth(a.item(0))
}

func (a *Array) Contains(t *py.Thread, v py.Value) bool {
	if column.IsNA(v) && a.col.Type.Kind != column.Float {
		return slices.ContainsFunc(a.col.Cells(), func(cell py.Value) bool { return py.Is(cell, v) && (a.extension || py.IsNone(v)) })
	}
	if a.holdsTime64() && !py.IsInstance(v, pytime.DateTimeType) {
		requireTimeOperand(v)
	}
	return len(rowsWhere(column.Apply(t, py.Eq, a.col, a.col.Operand(t, v)), true)) > 0
}

func (a *Array) GetItem(t *py.Thread, key py.Value) py.Value {
	if n, ok := scalar.Native(key).(py.Int); ok && (int(n) >= a.col.Len() || int(n) < -a.col.Len()) {
		panic(py.IndexError.Errorf("index %d is out of bounds for axis 0 with size %d", n, a.col.Len()))
	}
	if _, ok := key.(py.Tuple); ok {
		panic(py.Unsupported("indexing an array with a tuple"))
	}
	p := byPosition(t, a.col.Len(), key)
	if p.single {
		return a.item(p.rows[0])
	}
	return a.with(p.from(a.col))
}

func (a *Array) SetItem(*py.Thread, py.Value, py.Value) {
	panic(py.Unsupported("assigning to an array"))
}

func (a *Array) ToFloat(t *py.Thread) float64 { return t.Float(onlyCell(t, a)) }
func (a *Array) ToInt(t *py.Thread) py.Value  { return t.Call(py.IntType, onlyCell(t, a)) }

func (a *Array) toList(t *py.Thread) *py.List {
	if a.extension && a.col.Type.IsNumeric() && !a.col.Type.Masked {
		return py.NewList(t.Items(a)...)
	} else if !a.holdsTime64() {
		return toList(a.col)
	}
	return toList(a.col.Map(column.Objects, func(v py.Value) py.Value {
		switch {
		case v == pdtime.NaT:
			return py.None
		case a.col.Type.Unit == pdtime.Nano:
			return pdtime.Nano.Ticks(t, pdtime.MicrosOf(v))
		}
		return py.Unwrap(v)
	}))
}

func (*Array) Define(c *py.Type) {
	defineVector(c)
	d := py.Members[*Array](c)
	d.Lacks(arrayLacks)
	d.Method("tolist()", func(t *py.Thread, a *Array, _ py.Args) py.Value {
		if a.holdsTime64() && a.col.Type.UnitVaries() {
			version.Stop(t, "whether tolist() of an array gives times or nanoseconds", "call tolist() on the Series itself")
		}
		return a.toList(t)
	})
	d.Method("astype(dtype)", func(t *py.Thread, a *Array, args py.Args) py.Value {
		if a.holdsTime64() {
			if cast := a.castTimes(t, args[0]); cast != nil {
				return cast
			}
		}
		if to := column.ParseDType(t, args[0]); a.extension && to.IsExtension() {
			return extensionArray(a.col.Cast(t, to))
		}
		return castArray(t, a.col, args[0])
	})
	for _, name := range []string{"copy", "flatten", "ravel"} {
		d.Method(name+"()", func(_ *py.Thread, a *Array, _ py.Args) py.Value { return a.with(a.col) })
	}
	d.Method("repeat(repeats)", func(t *py.Thread, a *Array, args py.Args) py.Value {
		return a.with(a.col.Take(repeatedRows(t, a.col.Len(), args[0])))
	})
	d.Method("sort()", func(t *py.Thread, a *Array, _ py.Args) py.Value {
		if a.lent {
			panic(py.Unsupported("sorting the values of a Series or an Index in place"))
		}
		if a.extension && !holdsObjects(t, a.col) {
			panic(py.AttributeError.Errorf("an array of type %s has no attribute 'sort'", a.col.Type.Name(t)))
		}
		a.col = a.col.Take(column.Order(t, column.SortKey{Column: a.col}))
		return py.None
	})
	d.Method("cumsum()", func(t *py.Thread, a *Array, _ py.Args) py.Value {
		if a.col.HasNA() {
			panic(py.Unsupported("cumsum of an array with missing values"))
		}
		return a.with(a.col.Accumulate(t, "cumsum", false))
	})
	for _, name := range []string{"sum", "prod", "min", "max", "mean", "std", "var", "any", "all"} {
		d.Method(name+"()", func(t *py.Thread, a *Array, _ py.Args) py.Value {
			if a.holdsTime64() && (name == "min" || name == "max") && a.col.Len() > 0 && !a.col.HasNA() {
				return a.item(a.col.Extreme(t, name == "max"))
			}
			if !a.extension && (a.col.Type.IsTemporal() || a.col.Len() == 0 && name[0] == 'm' || a.col.Type.Kind == column.Object && a.col.HasNA()) {
				panic(py.Unsupported("%s() of this array", name))
			}
			return a.col.Reduce(t, column.Reduction{Name: name, KeepGaps: !a.extension})
		})
	}
}

// Matrix is a NumPy array of two dimensions, as DataFrame.values gives.
type Matrix struct {
	py.Base
	frame *Frame // its columns have one type
}

func (f *Frame) matrix(t *py.Thread) *Matrix {
	f.columns.requireNoGroupKeys(t)
	dtype := f.rowType(t)
	if dtype.IsExtension() {
		dtype = column.Objects
	}
	same := f.mapped(func(c *column.Column) *column.Column { return column.Conform(t, dtype, c.Cells()) })
	return &Matrix{frame: &Frame{index: rangeIndex(f.index.len()), columns: rangeIndex(len(f.cols)), cols: same.cols}}
}

func (*Matrix) Class() *py.Type          { return matrixType }
func (m *Matrix) Len(*py.Thread) int     { return m.frame.index.len() }
func (m *Matrix) Bool(t *py.Thread) bool { return m.flat(t).Bool(t) }

func (m *Matrix) Contains(t *py.Thread, v py.Value) bool {
	if isListLike(v) {
		panic(py.Unsupported("looking for a sequence in an array"))
	}
	return m.flat(t).Contains(t, v)
}

func (m *Matrix) Iter(t *py.Thread) py.Iterator {
	dtype := m.frame.rowType(t)
	return iterate(m.Len(t), func(i int) py.Value { return &Array{col: m.frame.row(t, i, dtype)} })
}

func (m *Matrix) flat(t *py.Thread) *Array {
	cols := m.frame.cols
	return &Array{col: column.Lazy(m.frame.rowType(t), m.Len(t)*len(cols), func(i int) py.Value { return cols[i%len(cols)].At(i / len(cols)) })}
}

func (m *Matrix) GetItem(t *py.Thread, key py.Value) py.Value {
	switch v := (&indexer{of: m.frame, positional: true}).GetItem(t, key).(type) {
	case *Frame:
		return v.matrix(t)
	case *Series:
		return &Array{col: v.col}
	default:
		return v
	}
}

func (m *Matrix) Compare(_ *py.Thread, op py.Op, _ py.Value) py.Value {
	panic(py.Unsupported("%s on an array of two dimensions", op))
}

func (m *Matrix) Binary(t *py.Thread, op py.Op, v py.Value, _ bool) py.Value {
	return m.Compare(t, op, v)
}

func (*Matrix) Define(c *py.Type) {
	d := py.Members[*Matrix](c)
	for _, name := range ArrayType.Own().StrKeys() {
		d.Property(name, func(*py.Thread, *Matrix) py.Value { panic(py.Unsupported("%s of an array of two dimensions", name)) })
	}
	for _, name := range []string{"sum", "min", "max", "mean", "any", "all", "flatten", "ravel", "item"} {
		d.Method(name+"()", func(t *py.Thread, m *Matrix, _ py.Args) py.Value { return t.CallMethod(m.flat(t), name) })
	}
	d.Property("shape", func(t *py.Thread, m *Matrix) py.Value { return t.GetAttr(m.frame, "shape") })
	d.Property("size", func(t *py.Thread, m *Matrix) py.Value { return t.GetAttr(m.frame, "size") })
	d.Property("T", func(t *py.Thread, m *Matrix) py.Value { return &Matrix{frame: m.frame.transposed(t)} })
	d.Method("tolist()", func(t *py.Thread, m *Matrix, _ py.Args) py.Value {
		return py.NewList(each(t.Items(m), func(row py.Value) py.Value { return row.(*Array).toList(t) })...)
	})
}
