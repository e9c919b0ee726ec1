package py

import (
	"fmt"
	"math"
)

// Ambiguous makes the exception for something whose result depends on the version of pandas.
// fix is the spelling that is right in all of them. No script can catch it.
func Ambiguous(what, fix string) *Exception {
	e := UnsupportedError.Fatalf("%s depends on the version of pandas", what)
	e.Hint = fmt.Sprintf("%s; or set `pandas: 3` on the node, if the script was written for pandas 3", fix)
	return e
}

// Null is a missing text of a frame, in a script that does not say which pandas it was written for.
// It was None before pandas 3, and is NaN since. So it passes the tests for either, and stops the
// script wherever its use would tell them apart.
var Null Value = &null{}

type null struct{ Base }

var nullIntError = NewException("ValueError", ValueError, TypeError)

// NullAsNaN returns v, or NaN for [Null]. It is for a test such as isnan, whose author plainly expects NaN.
func NullAsNaN(v Value) Value {
	if v == Null {
		return Float(math.NaN())
	}
	return v
}

// isNull reports whether one of a and b is [Null], and the other is None or NaN.
func isNull(a, b Value) bool {
	if b == Null {
		a, b = b, a
	}
	if a != Null {
		return false
	}
	f, isFloat := b.(Float)
	return IsNone(b) || isFloat && math.IsNaN(float64(f))
}

func (*null) stop(use string) *Exception {
	return Ambiguous(use+" a missing text, which is None or nan,", `test for it with pd.isna(value), or fill the column first with fillna("")`)
}

func (*null) Class() *Type              { return FloatType }
func (*null) Bool(*Thread) bool         { return false }
func (*null) Plain(*Thread) any         { return nil }
func (*null) HashValue(t *Thread) int64 { return t.Hash(None) }
func (n *null) ToFloat(*Thread) float64 { panic(n.stop("making a number of")) }

func (*null) ToInt(*Thread) Value {
	panic(nullIntError.Errorf("cannot convert a missing text to integer"))
}

func (n *null) Repr(t *Thread) string {
	if !t.Logging() {
		panic(n.stop("writing out"))
	}
	return "nan"
}

func (n *null) Str(t *Thread) string              { return n.Repr(t) }
func (n *null) Format(t *Thread, _ string) string { return n.Repr(t) }

func (n *null) Compare(_ *Thread, op Op, other Value) Value {
	switch {
	case op != Eq && op != Ne:
		return nil
	case other == Null:
		panic(n.stop("comparing a missing text with"))
	case IsIterable(other):
		return nil
	}
	return Bool(IsNone(other) == (op == Eq))
}
