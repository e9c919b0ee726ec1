package urllib

import (
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/namedtuple"
)

// shape is the fields of a ParseResult, or of a SplitResult, which has no params.
type shape []string

func (s shape) fields(p *parts) []*string {
	if len(s) == 5 {
		return []*string{&p.scheme, &p.netloc, &p.path, &p.query, &p.fragment}
	}
	return []*string{&p.scheme, &p.netloc, &p.path, &p.params, &p.query, &p.fragment}
}

func (s shape) unsplit(t *py.Thread, components py.Value) py.Value {
	var p parts
	for i, v := range t.Unpack(components, len(s)) {
		if !py.IsNone(v) || i == 0 {
			*s.fields(&p)[i] = urlText(v)
		}
	}
	return py.Str(p.String())
}

func defineSplitting(m *py.Module) {
	for _, form := range []struct{ verb, class, fields string }{
		{"parse", "ParseResult", "scheme netloc path params query fragment"},
		{"split", "SplitResult", "scheme netloc path query fragment"},
	} {
		s := shape(strings.Fields(form.fields))
		class := resultClass(m, form.class, s, s.unsplit)
		defineNetloc(class)
		m.Func("url"+form.verb+"(url, scheme='', allow_fragments=True)", func(t *py.Thread, a py.Args) py.Value {
			p := split(t, urlText(a[0]), urlText(a[1]), t.Truth(a[2]))
			if form.verb == "parse" {
				p = p.withParams()
			}
			var items []py.Value
			for _, field := range s.fields(&p) {
				items = append(items, py.Str(*field))
			}
			return namedtuple.New(class, items...)
		})
		m.Func("urlun"+form.verb+"(components)", func(t *py.Thread, a py.Args) py.Value { return s.unsplit(t, a[0]) })
	}
	m.Func("urljoin(base, url, allow_fragments=True)", func(t *py.Thread, a py.Args) py.Value {
		return py.Str(join(t, urlText(a[0]), urlText(a[1]), t.Truth(a[2])))
	})
	defragged := resultClass(m, "DefragResult", shape{"url", "fragment"}, func(t *py.Thread, self py.Value) py.Value {
		pair := t.ToStrs(self)
		return py.Str(pair[0] + marked("#", pair[1]))
	})
	m.Func("urldefrag(url)", func(t *py.Thread, a py.Args) py.Value {
		url, fragment := urlText(a[0]), ""
		if strings.Contains(url, "#") {
			p := split(t, url, "", true).withParams()
			fragment, p.fragment = p.fragment, ""
			url = p.String()
		}
		return namedtuple.New(defragged, py.Str(url), py.Str(fragment))
	})
}

func resultClass(m *py.Module, name string, fields shape, url func(t *py.Thread, self py.Value) py.Value) *py.Type {
	class := namedtuple.NewClass(m.Thread, name, fields)
	class.Module = m.Name
	class.Own().SetStr("geturl", py.NewMethod("geturl()", func(t *py.Thread, self py.Value, _ py.Args) py.Value { return url(t, self) }))
	class.Own().SetStr("encode", py.NewProperty("encode", func(*py.Thread, py.Value) py.Value { panic(py.Unsupported("%s.encode", name)) }))
	m.Add(class)
	return class
}

func textIf(text string, present bool) py.Value {
	if present {
		return py.Str(text)
	}
	return py.None
}

// defineNetloc adds the properties that read the netloc.
func defineNetloc(class *py.Type) {
	property := func(name string, get func(t *py.Thread, netloc string) py.Value) {
		class.Own().SetStr(name, py.NewProperty(name, func(t *py.Thread, self py.Value) py.Value {
			return get(t, urlText(t.GetItem(self, py.Int(1))))
		}))
	}
	login := func(netloc string) (user, password string, hasPassword bool) {
		return strings.Cut(netloc[:max(strings.LastIndexByte(netloc, '@'), 0)], ":")
	}
	property("username", func(_ *py.Thread, netloc string) py.Value {
		user, _, _ := login(netloc)
		return textIf(user, strings.Contains(netloc, "@"))
	})
	property("password", func(_ *py.Thread, netloc string) py.Value {
		_, password, present := login(netloc)
		return textIf(password, present)
	})
	property("hostname", func(t *py.Thread, netloc string) py.Value {
		host, _ := hostAndPort(netloc)
		name, _, _ := strings.Cut(host, "%") // a zone keeps its case
		return textIf(t.ToStr(t.CallMethod(py.Str(name), "lower"))+host[len(name):], host != "")
	})
	property("port", func(t *py.Thread, netloc string) py.Value {
		_, port := hostAndPort(netloc)
		return portNumber(t, port)
	})
}
