// Package urllib is Python's urllib.parse module.
package urllib

import (
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/urltext"
)

// ParseModule builds urllib.parse.
func ParseModule(m *py.Module) {
	m.Func("quote(string, safe='/', encoding=None, errors=None)", func(t *py.Thread, a py.Args) py.Value {
		return py.Str(urltext.Quote(t, encoded(t, a[0], a[2], a[3]), raw(t, a[1])))
	})
	m.Func("quote_plus(string, safe='', encoding=None, errors=None)", func(t *py.Thread, a py.Args) py.Value {
		return py.Str(urltext.QuotePlus(t, encoded(t, a[0], a[2], a[3]), raw(t, a[1])))
	})
	m.Func("quote_from_bytes(bs, safe='/')", func(t *py.Thread, a py.Args) py.Value {
		return py.Str(urltext.Quote(t, quotable(a[0]), raw(t, a[1])))
	})
	m.Func("unquote(string, encoding='utf-8', errors='replace')", func(t *py.Thread, a py.Args) py.Value { return unquote(t, a[0], a[1], a[2]) })
	m.Func("unquote_plus(string, encoding='utf-8', errors='replace')", func(t *py.Thread, a py.Args) py.Value {
		return unquotePlus(t, a[0], a[1], a[2])
	})
	m.Func("unquote_to_bytes(string)", func(t *py.Thread, a py.Args) py.Value { return py.Bytes(urltext.Unquote(raw(t, a[0]), nil)) })
	quotePlus := m.Globals.GetStr("quote_plus")
	m.Func("urlencode(query, doseq=False, safe='', encoding=None, errors=None, quote_via=?)", func(t *py.Thread, a py.Args) py.Value {
		if a[5] != nil {
			return urlEncode(t, a, a[5])
		}
		return urlEncode(t, a, quotePlus)
	})
	const queryParams = "(qs, keep_blank_values=False, strict_parsing=False, encoding='utf-8', errors='replace', !max_num_fields=None, separator='&')"
	m.Func("parse_qsl"+queryParams, func(t *py.Thread, a py.Args) py.Value { return parseQuery(t, a) })
	m.Func("parse_qs"+queryParams, func(t *py.Thread, a py.Args) py.Value {
		byName := py.NewDict()
		for name, v := range t.Pairs(parseQuery(t, a)) {
			t.CallMethod(t.CallMethod(byName, "setdefault", name, py.NewList()), "append", v)
		}
		return byName
	})
	defineSplitting(m)
}

// raw returns bytes as they are, and text in UTF-8.
func raw(t *py.Thread, v py.Value) string {
	if text, ok := py.As[py.Str](v); ok {
		return string(text)
	}
	return string(t.ToBytes(v))
}

func quotable(v py.Value) string {
	data, ok := py.As[py.Bytes](v)
	if !ok {
		panic(py.TypeError.Errorf("quote_from_bytes() expected bytes"))
	}
	return string(data)
}

func or(v py.Value, absent py.Str) py.Value {
	if py.IsNone(v) {
		return absent
	}
	return v
}

func encoded(t *py.Thread, v, encoding, errors py.Value) string {
	if py.IsInstance(v, py.StrType) {
		return quotable(t.CallMethod(v, "encode", or(encoding, "utf-8"), or(errors, "strict")))
	}
	if !py.IsNone(encoding) {
		panic(py.TypeError.Errorf("quote() doesn't support 'encoding' for bytes"))
	}
	return quotable(v)
}

// unquote decodes each run of ASCII characters, and keeps the other characters of a text as they are.
func unquote(t *py.Thread, v, encoding, errors py.Value) py.Value {
	decode := func(run string) string {
		return t.ToStr(t.CallMethod(py.Bytes(urltext.Unquote(run, nil)), "decode", or(encoding, "utf-8"), or(errors, "replace")))
	}
	if data, ok := py.As[py.Bytes](v); ok {
		return py.Str(decode(string(data)))
	}
	if !t.Contains(v, py.Str("%")) {
		return v
	}
	var out strings.Builder
	text, start := t.ToStr(v), 0
	for i, r := range text {
		if r >= 0x80 {
			out.WriteString(decode(text[start:i]) + string(r))
			start = i + len(string(r))
		}
	}
	return py.Str(urltext.Follow(t, text, out.String()+decode(text[start:])))
}

func unquotePlus(t *py.Thread, text, encoding, errors py.Value) py.Value {
	return unquote(t, t.CallMethod(text, "replace", py.Str("+"), py.Str(" ")), encoding, errors)
}

func urlEncode(t *py.Thread, a py.Args, via py.Value) py.Value {
	query := a[0]
	if t.LookupAttr(query, "items") != nil {
		query = t.CallMethod(query, "items")
	} else if t.Catch(py.TypeError, func() {
		if t.Len(query) > 0 {
			py.Arg[py.Tuple](t.GetItem(query, py.Int(0)), "a tuple")
		}
	}) != nil {
		panic(py.TypeError.Errorf("not a valid non-string sequence or mapping object"))
	}
	quote := func(v py.Value) string {
		if py.IsInstance(v, py.BytesType) {
			return t.ToStr(t.Call(via, v, a[2]))
		}
		return t.ToStr(t.Call(via, py.Str(t.Str(v)), a[2], a[3], a[4]))
	}
	var fields []string
	for item := range t.Each(query) {
		pair := t.Unpack(item, 2)
		values := py.Value(py.Tuple{pair[1]})
		if t.Truth(a[1]) && !py.IsInstance(pair[1], py.StrType) && !py.IsInstance(pair[1], py.BytesType) &&
			t.Catch(py.TypeError, func() { t.Len(pair[1]) }) == nil {
			values = pair[1]
		}
		for v := range t.Each(values) {
			fields = append(fields, quote(pair[0])+"="+quote(v))
		}
	}
	return py.Str(strings.Join(fields, "&"))
}

func parseQuery(t *py.Thread, a py.Args) *py.List {
	pairs := py.NewList()
	if !t.Truth(a[6]) {
		panic(py.ValueError.Errorf("Separator must be of type string or bytes."))
	}
	if !t.Truth(a[0]) {
		return pairs
	}
	for field := range strings.SplitSeq(urlText(a[0]), t.ToStr(a[6])) {
		name, value, assigned := strings.Cut(field, "=")
		if !assigned && t.Truth(a[2]) {
			panic(py.ValueError.Errorf("bad query field: %s", t.Repr(py.Str(field))))
		}
		if value != "" || field != "" && t.Truth(a[1]) {
			pairs.Items = append(pairs.Items, py.Tuple{unquotePlus(t, py.Str(name), a[3], a[4]), unquotePlus(t, py.Str(value), a[3], a[4])})
		}
	}
	return pairs
}
