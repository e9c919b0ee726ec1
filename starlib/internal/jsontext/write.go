// Package jsontext reads and writes JSON exactly as Python's json module does.
package jsontext

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf16"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// Format holds the options of json.dumps. Start from [Standard].
type Format struct {
	ItemSeparator, KeySeparator string
	// Multiline puts each item on a line of its own, after Indent for each level.
	Multiline bool
	Indent    string

	EnsureASCII, AllowNaN, SortKeys, SkipKeys bool
	// Default, if not nil, turns an object that JSON lacks into one that it has.
	Default func(v py.Value) py.Value
}

// Standard is the format of json.dumps with no options.
func Standard() Format {
	return Format{ItemSeparator: ", ", KeySeparator: ": ", EnsureASCII: true, AllowNaN: true}
}

// Dumps is json.dumps.
func (f Format) Dumps(t *py.Thread, v py.Value) string {
	w := writer{Format: f, t: t, open: map[py.Value]bool{}}
	w.value(v, 0)
	return string(w.out)
}

// NotSerializable is the error for an object that JSON lacks.
func NotSerializable(v py.Value) *py.Exception {
	return py.TypeError.Errorf("Object of type %s is not JSON serializable", py.TypeOf(v).Name)
}

// AppendQuoted appends a JSON string. With ascii it escapes every other character.
func AppendQuoted(out []byte, text string, ascii bool) []byte {
	out = append(out, '"')
	for _, r := range text {
		switch i := strings.IndexRune(escapable, r); {
		case i >= 0:
			out = append(out, '\\', escapeLetters[i])
		case r < ' ' || ascii && r > '~':
			for _, unit := range utf16.AppendRune(nil, r) {
				out = fmt.Appendf(out, `\u%04x`, unit)
			}
		default:
			out = append(out, string(r)...)
		}
	}
	return append(out, '"')
}

const (
	escapable     = "\"\\\b\f\n\r\t"
	escapeLetters = `"\bfnrt`
)

type writer struct {
	Format
	t    *py.Thread
	out  []byte
	open map[py.Value]bool // the containers being written
}

// scalar spells None, a bool or a number. It goes by class, since NumPy's integers are not ints.
func (w *writer) scalar(v py.Value) (string, bool) {
	switch inner := py.Unwrap(v); {
	case py.IsNone(v):
		return "null", true
	case py.IsInstance(v, py.BoolType):
		return fmt.Sprint(w.t.Truth(v)), true
	case py.IsInstance(v, py.IntType):
		return w.t.Repr(inner), true
	case py.IsInstance(v, py.FloatType):
		f := w.t.ToFloat(inner)
		text := w.t.Repr(py.Float(f))
		if !math.IsNaN(f) && !math.IsInf(f, 0) {
			return text, true
		}
		if !w.AllowNaN {
			panic(py.ValueError.Errorf("Out of range float values are not JSON compliant: %s", text))
		}
		return strings.NewReplacer("nan", "NaN", "inf", "Infinity").Replace(text), true
	}
	return "", false
}

func (w *writer) value(v py.Value, depth int) {
	if text, ok := py.As[py.Str](v); ok && py.IsInstance(v, py.StrType) {
		w.out = AppendQuoted(w.out, string(text), w.EnsureASCII)
		return
	}
	if text, ok := w.scalar(v); ok {
		w.out = append(w.out, text...)
		return
	}
	defer w.t.Descend()()
	switch v.(type) {
	case *py.List, *py.Dict, *py.Instance:
		if w.open[v] {
			panic(py.ValueError.Errorf("Circular reference detected"))
		}
		w.open[v] = true
		defer delete(w.open, v)
	}
	switch {
	case py.IsInstance(v, py.ListType), py.TypeOf(py.Unwrap(v)) == py.TupleType:
		w.container("[]", w.t.Items(v), depth, func(item py.Value) { w.value(item, depth+1) })
	case py.IsInstance(v, py.DictType):
		w.container("{}", w.members(v), depth, func(member py.Value) {
			pair := member.(py.Tuple)
			w.out = append(AppendQuoted(w.out, w.t.ToStr(pair[0]), w.EnsureASCII), w.KeySeparator...)
			w.value(pair[1], depth+1)
		})
	case w.Default != nil:
		w.value(w.Default(v), depth)
	default:
		panic(NotSerializable(v))
	}
}

// members returns a dict's pairs in the order to write them, with their keys as text.
func (w *writer) members(dict py.Value) []py.Value {
	var pairs, members []py.Value
	for key, item := range w.t.Pairs(dict) {
		pairs = append(pairs, py.Tuple{key, item})
	}
	if w.SortKeys {
		w.t.Sort(pairs, nil, false)
	}
	for _, member := range pairs {
		pair := member.(py.Tuple)
		if text, ok := w.scalar(pair[0]); ok {
			pair[0] = py.Str(text)
		}
		if py.IsInstance(pair[0], py.StrType) {
			members = append(members, pair)
		} else if !w.SkipKeys {
			name := py.TypeName(pair[0])
			if w.Multiline { // Python then uses its other encoder
				name = py.TypeOf(pair[0]).Name
			}
			panic(py.TypeError.Errorf("keys must be str, int, float, bool or None, not %s", name))
		}
	}
	if len(members) == 0 && len(pairs) > 0 && w.Multiline {
		panic(py.Unsupported("skipping every key of an indented object"))
	}
	return members
}

func (w *writer) container(brackets string, items []py.Value, depth int, write func(py.Value)) {
	w.out = append(w.out, brackets[0])
	for i, item := range items {
		if i > 0 {
			w.out = append(w.out, w.ItemSeparator...)
		}
		w.newline(depth + 1)
		write(item)
	}
	if len(items) > 0 {
		w.newline(depth)
	}
	w.out = append(w.out, brackets[1])
}

func (w *writer) newline(depth int) {
	if w.Multiline {
		w.out = append(append(w.out, '\n'), strings.Repeat(w.Indent, depth)...)
	}
}
