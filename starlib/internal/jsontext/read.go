package jsontext

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// DecodeError is json.JSONDecodeError.
var DecodeError = py.NewType("json.decoder.JSONDecodeError", decodeError{}, py.ValueError)

type decodeError struct{}

func (decodeError) Define(c *py.Type) {
	d := py.Members[*py.Exception](c)
	d.Method("__init__(msg, doc, pos)", func(t *py.Thread, e *py.Exception, a py.Args) py.Value {
		doc := []rune(t.ToStr(a[1]))
		describe(e, t.Str(a[0]), string(doc), len(string(doc[:min(max(t.ToInt(a[2]), 0), len(doc))])))
		return py.None
	})
	d.Lacks("")
}

// describe fills in a DecodeError for a fault at a byte offset.
func describe(e *py.Exception, reason, doc string, offset int) *py.Exception {
	before := doc[:offset]
	pos, line := utf8.RuneCountInString(before), strings.Count(before, "\n")+1
	column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
	e.Args = DecodeError.Errorf("%s: line %d column %d (char %d)", reason, line, column, pos).Args
	return e.With("msg", py.Str(reason)).With("doc", py.Str(doc)).
		With("pos", py.Int(pos)).With("lineno", py.Int(line)).With("colno", py.Int(column))
}

// Hooks holds the options of json.loads. Each value is a callable, None or nil.
type Hooks struct {
	Object, Pairs, Float, Int, Constant py.Value
	// Lenient allows control characters in strings.
	Lenient bool
}

// Loads is json.loads. The standard library's decoder would lose the order of keys, NaN and
// Python's messages.
func (h Hooks) Loads(t *py.Thread, doc string) py.Value {
	r := reader{Hooks: h, t: t, doc: doc}
	if strings.HasPrefix(doc, "\ufeff") {
		panic(r.fail(0, "Unexpected UTF-8 BOM (decode using utf-8-sig)"))
	}
	r.skipSpace()
	v := r.value()
	if r.skipSpace(); r.pos < len(doc) {
		panic(r.fail(r.pos, "Extra data"))
	}
	return v
}

// ReadAt reads the value that starts at a byte offset, and returns the offset after it.
func (h Hooks) ReadAt(t *py.Thread, doc string, offset int) (py.Value, int) {
	r := reader{Hooks: h, t: t, doc: doc, pos: offset}
	v := r.value()
	return v, r.pos
}

type reader struct {
	Hooks
	t   *py.Thread
	doc string
	pos int
}

func (r *reader) fail(at int, reason string) *py.Exception {
	return describe(DecodeError.New(), reason, r.doc, at)
}

func (r *reader) skip(set string) bool {
	start := r.pos
	r.pos = len(r.doc) - len(strings.TrimLeft(r.doc[r.pos:], set))
	return r.pos > start
}

func (r *reader) skipSpace() { r.skip(" \t\n\r") }

func (r *reader) take(word string) bool {
	found := strings.HasPrefix(r.doc[r.pos:], word)
	if found {
		r.pos += len(word)
	}
	return found
}

func (r *reader) value() py.Value {
	start := r.pos
	switch {
	case r.take(`"`):
		return r.text()
	case r.take("{"):
		return r.object()
	case r.take("["):
		list := py.NewList()
		r.items("]", func() { list.Items = append(list.Items, r.value()) })
		return list
	case r.take("null"):
		return py.None
	case r.take("true"):
		return py.True
	case r.take("false"):
		return py.False
	case r.take("NaN"), r.take("Infinity"), r.take("-Infinity"):
		word := r.doc[start:r.pos]
		if !py.IsNone(r.Constant) {
			return r.t.Call(r.Constant, py.Str(word))
		}
		return py.Float(map[string]float64{"NaN": math.NaN(), "Infinity": math.Inf(1), "-Infinity": math.Inf(-1)}[word])
	}
	return r.number()
}

func (r *reader) number() py.Value {
	const digits = "0123456789"
	start := r.pos
	if r.take("-"); !r.take("0") && !r.skip(digits) {
		panic(r.fail(start, "Expecting value"))
	}
	whole := r.pos
	if !r.take(".") || !r.skip(digits) {
		r.pos = whole
	}
	if fraction := r.pos; r.take("e") || r.take("E") {
		if _ = r.take("+") || r.take("-"); !r.skip(digits) {
			r.pos = fraction
		}
	}
	text, hook := r.doc[start:r.pos], r.Int
	if r.pos > whole {
		hook = r.Float
	}
	if !py.IsNone(hook) {
		return r.t.Call(hook, py.Str(text))
	}
	if r.pos > whole {
		f, _ := strconv.ParseFloat(text, 64) // out of range gives infinity, as in Python
		return py.Float(f)
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return py.Int(n)
	}
	return r.t.Call(py.IntType, py.Str(text))
}

// items reads the comma-separated items of an array or object.
func (r *reader) items(closer string, read func()) {
	defer r.t.Descend()()
	if r.skipSpace(); r.take(closer) {
		return
	}
	for {
		read()
		if r.skipSpace(); r.take(closer) {
			return
		}
		if !r.take(",") {
			panic(r.fail(r.pos, "Expecting ',' delimiter"))
		}
		r.skipSpace()
	}
}

func (r *reader) object() py.Value {
	dict := py.NewDict()
	var pairs []py.Value
	r.items("}", func() {
		if !r.take(`"`) {
			panic(r.fail(r.pos, "Expecting property name enclosed in double quotes"))
		}
		key := r.text()
		if r.skipSpace(); !r.take(":") {
			panic(r.fail(r.pos, "Expecting ':' delimiter"))
		}
		if r.skipSpace(); py.IsNone(r.Pairs) {
			dict.SetStr(string(key), r.value())
		} else {
			pairs = append(pairs, py.Tuple{key, r.value()})
		}
	})
	switch {
	case !py.IsNone(r.Pairs):
		return r.t.Call(r.Pairs, py.NewList(pairs...))
	case !py.IsNone(r.Object):
		return r.t.Call(r.Object, dict)
	}
	return dict
}

// text reads what follows an opening quote.
func (r *reader) text() py.Str {
	opening := r.pos - 1
	var out []byte
	for r.pos < len(r.doc) {
		c := r.doc[r.pos]
		switch r.pos++; {
		case c == '"':
			return py.Str(out)
		case c < ' ' && !r.Lenient:
			panic(r.fail(r.pos-1, "Invalid control character at"))
		case c == '\\' && r.pos < len(r.doc):
			out = utf8.AppendRune(out, r.escape())
		default:
			out = append(out, c)
		}
	}
	panic(r.fail(opening, "Unterminated string starting at"))
}

func (r *reader) escape() rune {
	if i := strings.IndexByte(escapeLetters+"/", r.doc[r.pos]); i >= 0 {
		r.pos++
		return rune((escapable + "/")[i])
	}
	if !r.take("u") {
		panic(r.fail(r.pos-1, `Invalid \escape`))
	}
	unit := r.codeUnit()
	if !utf16.IsSurrogate(unit) {
		return unit
	}
	if r.take(`\u`) {
		if pair := utf16.DecodeRune(unit, r.codeUnit()); pair != utf8.RuneError {
			return pair
		}
	}
	panic(py.Unsupported("half a surrogate pair in JSON"))
}

func (r *reader) codeUnit() rune {
	if r.pos+4 < len(r.doc) {
		if n, err := strconv.ParseUint(r.doc[r.pos:r.pos+4], 16, 16); err == nil {
			r.pos += 4
			return rune(n)
		}
	}
	panic(r.fail(r.pos-1, `Invalid \uXXXX escape`))
}

// DecodeBytes returns the text of a JSON document given as bytes.
func DecodeBytes(t *py.Thread, data []byte) string {
	if len(data) >= 2 && (data[0] == 0 || data[1] == 0 || data[0] >= 0xFE) {
		panic(py.Unsupported("JSON in UTF-16 or UTF-32"))
	}
	return strings.TrimPrefix(t.ToStr(t.CallMethod(py.Bytes(data), "decode")), "\ufeff")
}
