package py

import (
	"slices"
	"strings"
)

// Repr is repr(v).
func (t *Thread) Repr(v Value) string {
	if text, ok := t.special(v, "__repr__"); ok {
		return returnedText(text, "__repr__")
	}
	return t.nativeRepr(v)
}

func (t *Thread) nativeRepr(v Value) string {
	switch v := v.(type) {
	case Bool:
		return v.String()
	case *Instance:
		if set, ok := v.native.(*Set); ok {
			return set.reprAs(t, v.class.Name)
		}
	}
	if IsNone(v) && v != Null {
		return "None"
	}
	reprer, ok := As[Reprer](v)
	if !ok && t.logging {
		return "<" + TypeOf(v).FullName() + " object>"
	}
	if !ok { // CPython would give its address, or a form that we lack
		e := Unsupported("the text of a %s object", TypeName(v))
		if _, ok := As[Iterator](v); ok {
			e.Hint = "pass it to list() or join() first"
		}
		panic(e)
	}
	t.enter()
	text := reprer.Repr(t)
	t.leave()
	return text
}

func returnedText(v Value, method string) string {
	text, ok := As[Str](v)
	if !ok {
		panic(TypeError.Errorf("%s returned non-string (type %s)", method, TypeName(v)))
	}
	return string(text)
}

// Str is str(v).
func (t *Thread) Str(v Value) string {
	switch v := v.(type) {
	case Str:
		return string(v)
	case Int:
		return v.Repr(t)
	}
	if text, ok := t.special(v, "__str__"); ok {
		return returnedText(text, "__str__")
	}
	return t.nativeStr(v)
}

func (t *Thread) nativeStr(v Value) string {
	if strer, ok := As[Strer](v); ok {
		return strer.Str(t)
	}
	return t.Repr(v)
}

// ForLog runs body, whose texts go only to the log. They may then be approximate: see [Thread.Logging].
func (t *Thread) ForLog(body func()) {
	defer func(was bool) { t.logging = was }(t.logging)
	t.logging = true
	body()
}

// Logging reports whether the text being made goes only to the log, as for print. An object whose
// exact text we cannot give may then give an approximate one, instead of raising Unsupported.
func (t *Thread) Logging() bool { return t.logging }

// Format is format(v, spec).
func (t *Thread) Format(v Value, spec string) string {
	if text, ok := t.special(v, "__format__", Str(spec)); ok {
		return returnedText(text, "__format__")
	}
	return t.nativeFormat(v, spec)
}

func (t *Thread) nativeFormat(v Value, spec string) string {
	if b, ok := v.(Bool); ok && spec != "" {
		return formatInt(t, b, ParseSpec(spec, b))
	}
	formatter, ok := As[Formatter](v)
	if _, direct := v.(Formatter); ok && (direct || spec != "") {
		return formatter.Format(t, spec)
	}
	if spec != "" {
		panic(TypeError.Errorf("unsupported format string passed to %s.__format__", TypeName(v)))
	}
	return t.Str(v)
}

// ReprOnce returns show(), or placeholder if v is already being shown: it contains itself.
func (t *Thread) ReprOnce(v Value, placeholder string, show func() string) string {
	if slices.Contains(t.showing, v) {
		return placeholder
	}
	t.showing = append(t.showing, v)
	text := show()
	t.showing = t.showing[:len(t.showing)-1] // after a panic, Recover does this
	return text
}

func (t *Thread) joinReprs(items []Value) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = t.Repr(item)
	}
	return strings.Join(texts, ", ")
}
