package frame

import (
	"math"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// interval is pandas.Interval.
type interval struct {
	py.Base
	left, right py.Value
	closed      string
}

var intervalType = py.NewType("pandas.Interval", (*interval)(nil))

func (*interval) Class() *py.Type                { return intervalType }
func (v *interval) parts() py.Tuple              { return py.Tuple{v.left, v.right, py.Str(v.closed)} }
func (v *interval) has(side string) bool         { return v.closed == side || v.closed == "both" }
func (v *interval) HashValue(t *py.Thread) int64 { return t.Hash(v.parts()) }

func (v *interval) Str(t *py.Thread) string {
	return map[bool]string{true: "[", false: "("}[v.has("left")] + t.Str(v.left) + ", " + t.Str(v.right) + map[bool]string{true: "]", false: ")"}[v.has("right")]
}

func (v *interval) Repr(t *py.Thread) string {
	return "Interval(" + t.Str(v.left) + ", " + t.Str(v.right) + ", closed='" + v.closed + "')"
}

func (v *interval) Compare(t *py.Thread, op py.Op, other py.Value) py.Value {
	if other, ok := other.(*interval); ok {
		return py.Bool(t.Truth(t.Compare(op, v.parts(), other.parts())))
	}
	return nil
}

func (*interval) Binary(_ *py.Thread, op py.Op, other py.Value, _ bool) py.Value {
	if _, isNumber := scalar.AsFloat(scalar.Native(other)); isNumber || py.IsInstance(other, pytime.DeltaType) {
		panic(py.Unsupported("%s with an Interval", op))
	}
	return nil
}

func (v *interval) Contains(t *py.Thread, x py.Value) bool {
	if py.IsInstance(x, intervalType) {
		panic(py.Unsupported("looking for an Interval in another"))
	}
	return (t.Less(v.left, x) || v.has("left") && t.Equal(v.left, x)) && (t.Less(x, v.right) || v.has("right") && t.Equal(v.right, x))
}

func (*interval) Define(c *py.Type) {
	d := py.Members[*interval](c)
	d.New("(left, right, closed='right')", func(t *py.Thread, a py.Args) py.Value {
		if t.Less(a[1], a[0]) {
			panic(py.ValueError.Errorf("left side of interval must be <= right side"))
		}
		return &interval{left: a[0], right: a[1], closed: choice(t, a[2], "option for 'closed'", "left", "right", "both", "neither")}
	})
	d.Property("left", func(_ *py.Thread, v *interval) py.Value { return v.left })
	d.Property("right", func(_ *py.Thread, v *interval) py.Value { return v.right })
	d.Property("closed", func(_ *py.Thread, v *interval) py.Value { return py.Str(v.closed) })
	d.Property("length", func(t *py.Thread, v *interval) py.Value { return t.Binary(py.Sub, v.right, v.left) })
}

// intervals gives those between each edge and the next.
func intervals(edges *column.Column, closed string) *column.Column {
	return column.Build(column.Objects, max(edges.Len()-1, 0), func(i int) py.Value {
		return &interval{left: edges.Scalar(i), right: edges.Scalar(i + 1), closed: closed}
	})
}

// binLabels names the bins of cut, with their edges rounded to three places, or to as many as tell them apart.
func binLabels(t *py.Thread, edges *column.Column, right, includeLowest bool) *column.Column {
	if !edges.Type.IsNumeric() {
		panic(py.Unsupported("cut of %s without labels", edges.Type.Name(t)))
	}
	const mostPlaces = 20
	places, shown := 3, edges
	for ; places < mostPlaces; places++ {
		shown = edges.Map(edges.Type, func(v py.Value) py.Value {
			if size := math.Abs(t.ToFloat(v)); size > 0 && size < 1 {
				return scalar.Round(v, places-1-int(math.Floor(math.Log10(size))))
			}
			return scalar.Round(v, places)
		})
		if shown.Locator(t).IsUnique() {
			break
		}
	}
	if !right {
		return intervals(shown, "left")
	} else if includeLowest {
		shown = shown.Cast(t, column.Floats).With(0, py.Float(t.ToFloat(shown.At(0))-math.Pow10(-places)))
	}
	return intervals(shown, "right")
}

// EvenlySpaced is numpy.linspace with both ends.
func EvenlySpaced(first, last float64, n int) *column.Column {
	return column.Build(column.Floats, n, func(i int) py.Value {
		if i == n-1 && i > 0 {
			return py.Float(last)
		}
		return py.Float(float64(float64(i)*((last-first)/float64(max(n-1, 1)))) + first)
	})
}

// evenEdges divides the range of some numbers into bins, and widens it a little at its open end.
func evenEdges(t *py.Thread, c *column.Column, bins int, right bool) *column.Column {
	if !c.Type.IsNumeric() || bins < 1 || len(c.Present()) == 0 {
		panic(py.Unsupported("cut of these values into %d bins", bins))
	}
	low, high := t.ToFloat(c.At(c.Extreme(t, false))), t.ToFloat(c.At(c.Extreme(t, true)))
	margin := float64((high - low) * 0.001)
	if margin == 0 || math.IsInf(margin, 0) {
		panic(py.Unsupported("cut of equal or infinite values into %d bins", bins))
	} else if right {
		return EvenlySpaced(low, high, bins+1).With(0, py.Float(low-margin))
	}
	return EvenlySpaced(low, high, bins+1).With(bins, py.Float(high+margin))
}
