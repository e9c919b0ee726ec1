package py

import (
	"fmt"
	"math/big"
	"unicode/utf8"

	"github.com/starflow-etl/starflow/values"
)

// AsInteger returns an int, a bool or a subclass of int as an Int or a *BigInt, and else nil.
func AsInteger(v Value) Value {
	switch n := Unwrap(v).(type) {
	case Int, *BigInt:
		return n
	case Bool:
		return boolInt(n)
	}
	return nil
}

// asIndex is ToIndex, returning nil for what is not an integer.
func (t *Thread) asIndex(v Value) Value {
	if n := AsInteger(v); n != nil {
		return n
	}
	if n, ok := t.special(v, "__index__"); ok {
		return t.ToIndex(n)
	}
	if indexer, ok := As[Indexer](v); ok {
		return indexer.ToIndex(t)
	}
	return nil
}

// ToIndex is operator.index(v): an Int or a *BigInt. A float is a TypeError.
func (t *Thread) ToIndex(v Value) Value {
	n := t.asIndex(v)
	if n == nil {
		panic(TypeError.Errorf("'%s' object cannot be interpreted as an integer", TypeName(v)))
	}
	return n
}

// ToInt returns an integer argument. A float is a TypeError, and one past 64 bits an OverflowError.
func (t *Thread) ToInt(v Value) int {
	n, ok := v.(Int)
	if !ok {
		if n, ok = t.ToIndex(v).(Int); !ok {
			panic(OverflowError.Errorf("Python int too large to convert to C long"))
		}
	}
	return int(n)
}

// ToBig returns an integer argument of any size. The caller must not change it.
func (t *Thread) ToBig(v Value) *big.Int { return bigOf(t.ToIndex(v)) }

// ToFloat returns a numeric argument as a float. Text is a TypeError.
func (t *Thread) ToFloat(v Value) float64 {
	f, ok := t.asFloat(v)
	if !ok {
		panic(TypeError.Errorf("must be real number, not %s", TypeName(v)))
	}
	return f
}

func (t *Thread) asFloat(v Value) (float64, bool) {
	if f, ok := t.special(v, "__float__"); ok {
		return float64(Arg[Float](f, "a float from __float__")), true
	}
	if floater, ok := As[Floater](v); ok {
		return floater.ToFloat(t), true
	}
	if n := t.asIndex(v); n != nil {
		return n.(Floater).ToFloat(t), true
	}
	return 0, false
}

// ToStr returns a text argument. Anything else is a TypeError; compare [Thread.Str].
func (t *Thread) ToStr(v Value) string {
	s, ok := As[Str](v)
	if !ok {
		panic(TypeError.Errorf("must be str, not %s", TypeName(v)))
	}
	return string(s)
}

// ToStrs returns the texts of an iterable.
func (t *Thread) ToStrs(v Value) []string {
	var texts []string
	for item := range t.Each(v) {
		texts = append(texts, t.ToStr(item))
	}
	return texts
}

// ToBytes returns a bytes or bytearray argument.
func (t *Thread) ToBytes(v Value) []byte {
	b, ok := As[Bytes](v)
	if !ok {
		panic(TypeError.Errorf("a bytes-like object is required, not '%s'", TypeName(v)))
	}
	return []byte(b)
}

// StrList makes a list of texts.
func StrList(texts []string) *List {
	items := make([]Value, len(texts))
	for i, text := range texts {
		items[i] = Str(text)
	}
	return NewList(items...)
}

// FromPlain converts a value of package values to an object.
func (t *Thread) FromPlain(v any) Value {
	switch v := v.(type) {
	case nil:
		return None
	case bool:
		return Bool(v)
	case int64:
		return Int(v)
	case *big.Int:
		return NewBig(v)
	case float64:
		return Float(v)
	case string:
		if !utf8.ValidString(v) {
			panic(Unsupported("text that is not valid UTF-8"))
		}
		return Str(v)
	case []byte:
		return Bytes(v)
	case []any:
		items := make([]Value, len(v))
		for i, item := range v {
			items[i] = t.FromPlain(item)
		}
		return NewList(items...)
	case *values.Dict:
		dict := NewDict()
		for key, item := range v.All() {
			dict.SetStr(key, t.FromPlain(item))
		}
		return dict
	}
	for _, convert := range t.Library.Converters {
		if object := convert(t, v); object != nil {
			return object
		}
	}
	panic(Unsupported("a %s value", values.Kind(v)))
}

// maxPlainDepth is the nesting that package values allows.
const maxPlainDepth = 200

// ToPlain converts an object to a value of package values. Tuples, sets, ranges and the views
// of a dict become lists. Errors call the object name.
func (t *Thread) ToPlain(v Value, name string) any {
	return t.toPlain(v, func() string { return name }, 0)
}

func (t *Thread) toPlain(v Value, name func() string, depth int) any {
	if depth > maxPlainDepth {
		panic(ValueError.Errorf("a value nests more than %d deep, or contains itself", maxPlainDepth))
	}
	if plainer, ok := As[Plainer](v); ok {
		return plainer.Plain(t)
	}
	switch inner := Unwrap(v).(type) {
	case Bool:
		return bool(inner)
	case *List, Tuple, *Set, *Range, *dictView:
		list := []any{}
		for i, item := range t.Items(v) {
			list = append(list, t.toPlain(item, func() string { return fmt.Sprintf("%s[%d]", name(), i) }, depth+1))
		}
		return list
	case *Dict:
		dict := &values.Dict{}
		for key, item := range inner.All() {
			text, ok := As[Str](key)
			if !ok {
				panic(TypeError.Errorf("%s has a key of type %s: keys must be text, so write str(key)", name(), TypeName(key)))
			}
			dict.Set(string(text), t.toPlain(item, func() string { return name() + "[" + text.Repr(t) + "]" }, depth+1))
		}
		return dict
	}
	if IsNone(v) {
		return nil
	}
	fix := "convert it, with str() for instance"
	if IsIterable(v) {
		fix = "convert it, with list() for instance"
	}
	panic(TypeError.Errorf("%s is a %s object, but must be text, a number, a bool, None, a date, a list or a dict: %s",
		name(), TypeName(v), fix))
}
