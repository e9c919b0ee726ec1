// Package arg reads the arguments of pandas' and NumPy's functions. Those take many more kinds of value
// than ours do, so an argument of another kind stops the script: were it an exception that the script
// can catch, a fallback would run where pandas gives a result.
package arg

import "github.com/starflow-etl/starflow/internal/lang/py"

func refuse(v py.Value, want string) *py.Exception {
	return py.TypeError.Fatalf("expected %s, not %s (or pandas takes it, and it is not supported here)", want, py.TypeName(v))
}

// As returns an argument as a T. want describes that to the script's author.
func As[T any](v py.Value, want string) T {
	x, ok := py.As[T](v)
	if !ok {
		panic(refuse(v, want))
	}
	return x
}

// Int returns an integer argument.
func Int(t *py.Thread, v py.Value) int {
	if py.AsInteger(v) == nil {
		As[py.Indexer](v, "an integer")
	}
	return t.ToInt(v)
}

// Float returns a numeric argument.
func Float(t *py.Thread, v py.Value) float64 {
	if py.IsIterable(v) || py.IsNone(v) {
		panic(refuse(v, "a number"))
	}
	if py.AsInteger(v) == nil {
		As[py.Floater](v, "a number")
	}
	return t.ToFloat(v)
}

// Str returns a text argument.
func Str(v py.Value) string { return string(As[py.Str](v, "a text")) }

// Items returns the items of an argument.
func Items(t *py.Thread, v py.Value) []py.Value {
	if !py.IsIterable(v) {
		panic(refuse(v, "a sequence"))
	}
	return t.Items(v)
}
