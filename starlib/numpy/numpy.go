// Package numpy is the little of the module numpy that scripts use beside pandas.
package numpy

import (
	"math"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/frame"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
)

// Module is numpy.
func Module(m *py.Module) {
	m.Set("nan", scalar.NaN)
	m.Set("inf", py.Float(math.Inf(1)))
	m.Set("pi", py.Float(math.Pi))
	m.Add(frame.ArrayType, scalar.GenericType, scalar.NumberType, scalar.IntegerType, scalar.FloatingType, scalar.BoolType, scalar.StrType,
		scalar.Int64Type, scalar.Int32Type, scalar.Int16Type, scalar.Int8Type, scalar.UInt32Type, scalar.Float64Type)
	m.Alias("bool_", "bool")
	m.Alias("int_", "int64")
	m.Func("dtype(dtype)", func(t *py.Thread, a py.Args) py.Value { return column.ParseDType(t, a[0]) })
	declareArrays(m)
	m.Func("issubdtype(arg1, arg2)", func(t *py.Thread, a py.Args) py.Value {
		dtype := column.ParseDType(t, a[0])
		if dtype == column.Strs && version.Unstated(t) {
			dtype = column.Objects
		}
		if class, ok := a[1].(*py.Type); dtype.IsExtension() {
			panic(py.TypeError.Errorf("Cannot interpret '%s' as a data type", dtype.Name(t)))
		} else if kind, known := map[*py.Type]column.Kind{pdtime.DateTime64Type: column.DateTime, py.ObjectType: column.Object}[class]; known {
			return py.Bool(dtype.Kind == kind)
		} else if ok && class.Module == "numpy" && class != scalar.GenericType && dtype.Kind != column.TimeDelta {
			return py.Bool(dtype.IsNumeric() && py.IsInstance(column.Repeat(t, py.Int(0), 1).Cast(t, dtype).Scalar(0), class))
		}
		panic(py.Unsupported("issubdtype(%s, %s)", dtype.Name(t), t.Repr(a[1])))
	})
	declareChoices(m)
	declareCombinations(m)
	declareFunctions(m)
	declareStatistics(m)
	pdtime.DeclareNumPyTimes(m)
	declareRemoved(m)
}

// declareRemoved adds the names that NumPy 1 had for what it still has.
func declareRemoved(m *py.Module) {
	for name, today := range map[string]string{
		"NaN": "nan", "NAN": "nan", "Inf": "inf", "Infinity": "inf", "infty": "inf", "PINF": "inf", "float_": "float64", "unicode_": "str_",
		"bool8": "bool", "product": "prod", "round_": "round", "in1d": "isin", "alltrue": "all", "sometrue": "any",
	} {
		m.Alias(name, today)
	}
	m.Set("NINF", py.Float(math.Inf(-1)))
	m.Add(py.IntType, py.FloatType, py.StrType, py.ObjectType)
	m.Alias("object_", "object")
}

// toColumn is numpy.asarray for a sequence, and nil for a single value.
func toColumn(t *py.Thread, v py.Value) *column.Column {
	if c := frame.ColumnOf(v); c != nil {
		if py.IsInstance(v, frame.ArrayType) {
			return c
		}
		return frame.ToNumPy(t, c)
	}
	switch v.(type) {
	case *py.List, py.Tuple, *py.Range:
		return fromItems(t, t.Items(v))
	}
	if py.IsIterable(v) && !py.IsInstance(v, py.StrType) {
		panic(py.Unsupported("an array made from a %s", py.TypeName(v)))
	}
	return nil
}

// fromItems types Python values as NumPy does: numbers and texts have their own types, and the rest are objects.
func fromItems(t *py.Thread, items []py.Value) *column.Column {
	dtype := column.Floats
	for i, v := range items {
		if py.IsIterable(v) && !py.IsInstance(v, py.StrType) {
			panic(py.Unsupported("an array of two dimensions made from lists"))
		}
		own := column.Repeat(t, v, 1).Type
		if _, native := v.(pdtime.Time64); native {
			panic(py.Unsupported("an array made from single NumPy times"))
		} else if own.IsTemporal() {
			own = column.Objects
		}
		if i == 0 {
			dtype = own
		}
		dtype = promote(t, dtype, own)
	}
	return column.New(column.Objects, items).Cast(t, dtype)
}

// promote returns the type of an array that mixes two others.
func promote(t *py.Thread, a, b column.DType) column.DType {
	switch {
	case a.Kind == b.Kind:
		return column.Common(t, a, b)
	case a.IsTemporal() || b.IsTemporal():
		panic(py.Unsupported("an array that mixes numpy.datetime64 with other values"))
	case a.Kind == column.Object || b.Kind == column.Object:
		return column.Objects
	case !a.IsNumeric() || !b.IsNumeric():
		panic(py.Unsupported("an array that mixes %s and %s", a.Name(t), b.Name(t)))
	case a.Kind > b.Kind:
		return a
	}
	return b
}

func sequence(t *py.Thread, v py.Value) *column.Column {
	c := toColumn(t, v)
	if c == nil {
		panic(py.Unsupported("an array of no dimensions"))
	}
	return c
}
