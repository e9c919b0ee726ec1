// Package frame is pandas' DataFrame, Series and Index, NumPy's array, and the functions over them.
//
// Columns and labels never change, so every result shares what it can with its source and an
// assignment replaces a column. That is pandas 3's copy-on-write; [view] stands in for what came before it.
package frame

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
)

// vector is a Series, an Index or an Array.
type vector interface {
	py.Value
	values() *column.Column
	// with returns one of the same kind and labels, holding other values.
	with(c *column.Column) py.Value
}

// table is a DataFrame, or a Series seen as a frame of one column.
type table interface {
	py.Value
	frame() *Frame
	// from returns one of the same kind, holding a frame made from that of frame().
	from(f *Frame) table
	become(f *Frame)
}

// finish returns a method's result or, with inplace=True, stores it and returns None.
func finish(t *py.Thread, self table, result *Frame, inplace py.Value) py.Value {
	if !t.Truth(inplace) {
		return self.from(result)
	}
	self.become(result)
	return py.None
}

// finishSelf is finish for the methods that return the object even with inplace=True.
func finishSelf(t *py.Thread, self table, result *Frame, inplace py.Value) py.Value {
	if v := finish(t, self, result, inplace); !py.IsNone(v) {
		return v
	}
	return self
}

func isListLike(v py.Value) bool {
	switch py.Unwrap(v).(type) {
	case py.Str, py.Bytes, py.Int, py.Float, *py.Type:
		return false
	}
	return py.IsIterable(v)
}

// isSeveral reports whether v lists labels. A tuple is one label.
func isSeveral(v py.Value) bool {
	_, isTuple := py.As[py.Tuple](v)
	return !isTuple && isListLike(v)
}

// listOf returns the items of a list of labels, or else the one label.
func listOf(t *py.Thread, v py.Value) []py.Value {
	if isSeveral(v) {
		return t.Items(v)
	}
	return []py.Value{v}
}

// itemsOf is listOf, for where a tuple is a list too.
func itemsOf(t *py.Thread, v py.Value) []py.Value {
	if isListLike(v) {
		return t.Items(v)
	}
	return []py.Value{v}
}

// toColumn converts a sequence, inferring its type unless it has one.
func toColumn(t *py.Thread, v py.Value) *column.Column {
	switch v := v.(type) {
	case *Array:
		if v.col.Type.Kind == column.Object {
			return inferObjects(t, v.col, false)
		}
		return v.col
	case vector:
		return v.values()
	case *Frame, *Matrix:
		panic(py.Unsupported("a table as one column"))
	case *py.Set:
		panic(py.TypeError.Errorf("'%s' type is unordered", py.TypeName(v)))
	}
	return column.Infer(t, t.Items(v))
}

// inferObjects gives an object column of texts, times or, if asked, numbers their own type.
func inferObjects(t *py.Thread, c *column.Column, numbers bool) *column.Column {
	if c.Type.Kind != column.Object {
		return c
	}
	if inferred := column.Infer(t, c.Cells()); inferred.Type.Kind != column.Object && (numbers || !inferred.Type.IsNumeric()) {
		return inferred
	}
	return c
}

// texts makes a column of strings.
func texts(words ...string) *column.Column { return column.New(column.Strs, py.StrList(words).Items) }

func upTo(n int) []int { return column.Collect(n, func(i int) int { return i }) }

// each returns f of each item.
func each[T, U any](items []T, f func(T) U) []U {
	return column.Collect(len(items), func(i int) U { return f(items[i]) })
}

func pickAt[T any](items []T, places []int) []T {
	return each(places, func(i int) T { return items[i] })
}

// others returns the numbers below n that are not among some.
func others(n int, places []int) []int {
	taken := make([]bool, n)
	for _, i := range places {
		taken[i] = true
	}
	return column.Where(n, func(i int) bool { return !taken[i] })
}

func iterate(n int, get func(i int) py.Value) py.Iterator {
	i := 0
	return py.NewIterator("generator", func() (py.Value, bool) {
		if i >= n {
			return nil, false
		}
		i++
		return get(i - 1), true
	})
}

func toList(c *column.Column) *py.List { return py.NewList(slices.Clone(c.Cells())...) }

func ambiguous(kind string) *py.Exception {
	return py.ValueError.Errorf("The truth value of a %s is ambiguous. Use a.empty, a.bool(), a.item(), a.any() or a.all().", kind)
}

// isColumnsAxis reads an axis argument.
func isColumnsAxis(t *py.Thread, self py.Value, axis py.Value) bool {
	_, isSeries := self.(*Series)
	switch axis = scalar.Native(axis); {
	case axis == py.Int(0), axis == py.Str("index"), axis == py.Str("rows"), py.IsNone(axis):
		return false
	case !isSeries && (axis == py.Int(1) || axis == py.Str("columns")):
		return true
	}
	panic(py.ValueError.Fatalf("No axis named %s for object type %s", t.Str(axis), py.TypeName(self)))
}

// choice returns a text argument that must be one of some. pandas may know more, so any other stops the script.
func choice(t *py.Thread, v py.Value, name string, allowed ...string) string {
	if text, ok := py.As[py.Str](v); ok && slices.Contains(allowed, string(text)) {
		return string(text)
	}
	panic(py.ValueError.Fatalf("invalid %s: %s (the choices here are %s)", name, t.Repr(v), strings.Join(allowed, ", ")))
}

// resolve calls v with the object if it is a function, as in df.loc[lambda d: …].
func resolve(t *py.Thread, v, object py.Value) py.Value {
	if _, isText := v.(py.Str); !isText && py.IsCallable(v) {
		return t.Call(v, object)
	}
	return v
}

// withArguments binds a function to the arguments that follow its first.
func withArguments(t *py.Thread, f, args, kwargs py.Value) func(py.Value) py.Value {
	if _, named := f.(py.Tuple); named {
		panic(py.Unsupported("a function given with the name of its argument"))
	}
	rest, keywords := t.Items(args), py.Keywords(kwargs.(*py.Dict))
	return func(v py.Value) py.Value { return t.CallKw(f, append([]py.Value{v}, rest...), keywords) }
}

// callMethod calls a method with keyword arguments, given as a name and then its value.
func callMethod(t *py.Thread, v py.Value, name string, pairs ...any) py.Value {
	var keywords []py.Keyword
	for pair := range slices.Chunk(pairs, 2) {
		keywords = append(keywords, py.Keyword{Name: pair[0].(string), Value: pair[1].(py.Value)})
	}
	return t.CallKw(t.GetAttr(v, name), nil, keywords)
}
