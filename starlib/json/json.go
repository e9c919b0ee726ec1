// Package json is Python's json module.
package json

import (
	"strings"
	"unicode/utf8"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/jsontext"
)

// Module builds json.
func Module(m *py.Module) {
	m.Add(jsontext.DecodeError, encoderType, decoderType)
	m.Func("dumps(obj, *, cls=None, **options)", func(t *py.Thread, a py.Args) py.Value { return dumps(t, a[0], a[1], a[2]) })
	m.Func("dump(obj, fp, *, cls=None, **options)", func(t *py.Thread, a py.Args) py.Value {
		t.CallMethod(a[1], "write", dumps(t, a[0], a[2], a[3]))
		return py.None
	})
	m.Func("loads(s, *, cls=None, **options)", func(t *py.Thread, a py.Args) py.Value { return loads(t, a[0], a[1], a[2]) })
	m.Func("load(fp, *, cls=None, **options)", func(t *py.Thread, a py.Args) py.Value {
		return loads(t, t.CallMethod(a[0], "read"), a[1], a[2])
	})
	m.Lacks("detect_encoding encoder scanner")
}

// DecoderModule builds json.decoder.
func DecoderModule(m *py.Module) { m.Add(jsontext.DecodeError, decoderType) }

func dumps(t *py.Thread, v, class, options py.Value) py.Value {
	given := options.(*py.Dict)
	if py.IsNone(class) {
		class = encoderType
	} else { // a subclass's __init__ sees every option
		all := newEncoder().settings
		all.Update(t, given)
		given = all
	}
	return t.CallMethod(t.CallKw(class, nil, py.Keywords(given)), "encode", v)
}

func loads(t *py.Thread, doc, class, options py.Value) py.Value {
	if _, ok := py.As[py.Bytes](doc); ok {
		doc = py.Str(jsontext.DecodeBytes(t, t.ToBytes(doc)))
	} else if !py.IsInstance(doc, py.StrType) {
		panic(py.TypeError.Errorf("the JSON object must be str, bytes or bytearray, not %s", py.TypeOf(doc).Name))
	}
	if py.IsNone(class) {
		class = decoderType
	}
	return t.CallMethod(t.CallKw(class, nil, py.Keywords(options.(*py.Dict))), "decode", doc)
}

// encoder is a JSONEncoder. Its settings are the arguments that it was made with.
type encoder struct {
	py.Base
	settings *py.Dict
}

var encoderType = py.NewType("json.encoder.JSONEncoder", (*encoder)(nil))

func newEncoder() *encoder {
	e := &encoder{settings: py.NewDict()}
	e.configure(py.Args{py.False, py.True, py.True, py.True, py.False, py.None, py.None, py.None})
	return e
}

func (e *encoder) configure(a py.Args) {
	for i, name := range strings.Fields("skipkeys ensure_ascii check_circular allow_nan sort_keys indent separators default") {
		e.settings.SetStr(name, a[i])
	}
}

func (*encoder) Class() *py.Type                           { return encoderType }
func (e *encoder) Attr(_ *py.Thread, name string) py.Value { return e.settings.GetStr(name) }

// format reads the options through self, since a subclass may set them or define default.
func (e *encoder) format(t *py.Thread, self py.Value) jsontext.Format {
	f := jsontext.Standard()
	on := func(name string) bool { return t.Truth(t.GetAttr(self, name)) }
	f.SkipKeys, f.EnsureASCII, f.AllowNaN, f.SortKeys = on("skipkeys"), on("ensure_ascii"), on("allow_nan"), on("sort_keys")
	if indent := t.GetAttr(self, "indent"); !py.IsNone(indent) {
		if !py.IsInstance(indent, py.StrType) {
			indent = t.Binary(py.Mul, py.Str(" "), indent)
		}
		f.Multiline, f.Indent = true, t.ToStr(indent)
	}
	if separators := e.settings.GetStr("separators"); !py.IsNone(separators) {
		pair := t.Unpack(separators, 2)
		f.ItemSeparator, f.KeySeparator = t.ToStr(pair[0]), t.ToStr(pair[1])
	} else if !py.IsNone(e.settings.GetStr("indent")) {
		f.ItemSeparator = ","
	}
	fallback := e.settings.GetStr("default")
	if py.IsNone(fallback) {
		fallback = t.GetAttr(self, "default")
	}
	f.Default = func(v py.Value) py.Value { return t.Call(fallback, v) }
	return f
}

func (*encoder) Define(c *py.Type) {
	d := py.Members[*encoder](c)
	d.Init(newEncoder,
		"(*, skipkeys=False, ensure_ascii=True, check_circular=True, allow_nan=True, sort_keys=False, indent=None, separators=None, default=None)",
		func(_ *py.Thread, e *encoder, a py.Args) { e.configure(a) })
	d.Method("default(o)", func(_ *py.Thread, _ *encoder, a py.Args) py.Value { panic(jsontext.NotSerializable(a[0])) })
	d.Set("encode", py.NewMethod("encode(o)", func(t *py.Thread, self py.Value, a py.Args) py.Value {
		for _, name := range []string{"iterencode", "item_separator", "key_separator"} {
			if attrs := py.AttrsOf(self); py.TypeOf(self).Lookup(name) != nil || attrs.GetStr(name) != nil {
				panic(py.Unsupported("JSONEncoder.%s", name))
			}
		}
		return py.Str(py.Arg[*encoder](self, "a JSONEncoder").format(t, self).Dumps(t, a[0]))
	}))
	d.Lacks("iterencode item_separator key_separator")
}

// decoder is a JSONDecoder.
type decoder struct {
	py.Base
	hooks jsontext.Hooks
}

var decoderType = py.NewType("json.decoder.JSONDecoder", (*decoder)(nil))

func (*decoder) Class() *py.Type { return decoderType }

func (*decoder) Define(c *py.Type) {
	d := py.Members[*decoder](c)
	d.Init(func() *decoder { return &decoder{} },
		"(*, object_hook=None, object_pairs_hook=None, parse_float=None, parse_int=None, parse_constant=None, strict=True)",
		func(t *py.Thread, self *decoder, a py.Args) {
			self.hooks = jsontext.Hooks{Object: a[0], Pairs: a[1], Float: a[2], Int: a[3], Constant: a[4], Lenient: !t.Truth(a[5])}
		})
	d.Method("decode(s)", func(t *py.Thread, self *decoder, a py.Args) py.Value { return self.hooks.Loads(t, t.ToStr(a[0])) })
	d.Method("raw_decode(s, idx=0)", func(t *py.Thread, self *decoder, a py.Args) py.Value {
		doc := t.ToStr(a[0])
		skipped := t.ToStr(t.GetItem(a[0], &py.Slice{Start: py.None, Stop: a[1], Step: py.None}))
		v, end := self.hooks.ReadAt(t, doc, len(skipped))
		return py.Tuple{v, py.Int(utf8.RuneCountInString(doc[:end]))}
	})
}
