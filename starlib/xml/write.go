package xml

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

var (
	textEscaper  = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	valueEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\r", "&#13;", "\n", "&#10;", "\t", "&#09;")
)

// registry is the run's prefixes for writing, by namespace.
type registry struct{ prefixes map[string]string }

func registered(t *py.Thread) map[string]string {
	r := py.State[registry](t)
	if r.prefixes == nil {
		r.prefixes = map[string]string{
			xmlNamespace:                                  "xml",
			"http://www.w3.org/1999/xhtml":                "html",
			"http://www.w3.org/1999/02/22-rdf-syntax-ns#": "rdf",
			"http://schemas.xmlsoap.org/wsdl/":            "wsdl",
			"http://www.w3.org/2001/XMLSchema":            "xs",
			"http://www.w3.org/2001/XMLSchema-instance":   "xsi",
			"http://purl.org/dc/elements/1.1/":            "dc",
		}
	}
	return r.prefixes
}

func register(t *py.Thread, prefix, uri string) {
	if digits, ok := strings.CutPrefix(prefix, "ns"); ok && digits != "" && strings.Trim(digits, "0123456789") == "" {
		panic(py.ValueError.Errorf("Prefix format reserved for internal use"))
	}
	maps.DeleteFunc(registered(t), func(_, old string) bool { return old == prefix })
	registered(t)[uri] = prefix
}

// writeOptions are the arguments of tostring and write.
type writeOptions struct{ encoding, method, declaration, defaultNamespace, shortEmpty py.Value }

func optionalText(t *py.Thread, v py.Value) string {
	if py.IsNone(v) {
		return ""
	}
	return t.ToStr(v)
}

// serialize is tostring: text if the encoding is "unicode", and else bytes.
func serialize(t *py.Thread, root *element, options writeOptions) py.Value {
	encoding := cmp.Or(optionalText(t, options.encoding), "us-ascii")
	asText := strings.EqualFold(encoding, "unicode")
	if asText {
		encoding = "utf-8"
	}
	var text string
	switch method := optionalText(t, options.method); method {
	case "", "xml":
		usual := strings.EqualFold(encoding, "utf-8") || strings.EqualFold(encoding, "us-ascii")
		if t.Truth(options.declaration) || py.IsNone(options.declaration) && !usual {
			text = "<?xml version='1.0' encoding='" + encoding + "'?>\n"
		}
		text += markup(t, root, optionalText(t, options.defaultNamespace), t.Truth(options.shortEmpty))
	case "text":
		text = strings.Join(t.ToStrs(py.Tuple(root.texts(t, nil))), "") + optionalText(t, root.tail)
	default:
		panic(py.Unsupported("writing with the method %q", method))
	}
	if asText {
		return py.Str(text)
	}
	return py.Bytes(py.Encode(text, encoding, "xmlcharrefreplace"))
}

type writer struct {
	t                *py.Thread
	out              []byte
	prefixes         map[string]string // of the namespaces in use
	defaultNamespace string
	shortEmpty       bool
}

func markup(t *py.Thread, root *element, defaultNamespace string, shortEmpty bool) string {
	w := &writer{t: t, prefixes: map[string]string{}, defaultNamespace: defaultNamespace, shortEmpty: shortEmpty}
	if defaultNamespace != "" {
		w.prefixes[defaultNamespace] = ""
	}
	w.element(root)
	// The root declares every namespace, and those are known only now.
	var declarations string
	byPrefix := func(a, b string) int { return cmp.Compare(w.prefixes[a], w.prefixes[b]) }
	for _, uri := range slices.SortedFunc(maps.Keys(w.prefixes), byPrefix) {
		declarations += strings.TrimSuffix(" xmlns:"+w.prefixes[uri], ":") + `="` + valueEscaper.Replace(uri) + `"`
	}
	if declarations == "" || isComment(root) {
		return string(w.out)
	}
	afterName := len("<" + w.name(root.tag))
	return string(w.out[:afterName]) + declarations + string(w.out[afterName:])
}

func (w *writer) write(texts ...string) {
	for _, text := range texts {
		w.out = append(w.out, text...)
	}
}

func (w *writer) text(v py.Value) string {
	text, ok := py.As[py.Str](v)
	if !ok {
		panic(py.TypeError.Errorf("cannot serialize %s (type %s)", w.t.Repr(v), py.TypeOf(v).Name))
	}
	return string(text)
}

// name writes {uri}local with a prefix.
func (w *writer) name(v py.Value) string {
	name := w.text(v)
	uri, local := splitName(name)
	if local == name && w.defaultNamespace != "" {
		panic(py.ValueError.Errorf("cannot use non-qualified names with default_namespace option"))
	}
	if local == name {
		return name
	}
	prefix, known := w.prefixes[uri]
	if !known {
		prefix, known = registered(w.t)[uri]
	}
	if !known {
		prefix = "ns" + strconv.Itoa(len(w.prefixes))
	}
	if prefix != "xml" {
		w.prefixes[uri] = prefix
	}
	return strings.TrimPrefix(prefix+":"+local, ":")
}

func (w *writer) element(e *element) {
	defer w.t.Descend()()
	switch {
	case py.IsNone(e.tag):
		panic(py.Unsupported("writing an element whose tag is None"))
	case isComment(e):
		w.write("<!--", w.t.Str(e.text), "-->")
	default:
		w.tags(e)
	}
	w.content(e.tail)
}

func (w *writer) tags(e *element) {
	name := w.name(e.tag)
	w.write("<", name)
	for key, value := range e.attrib.All() {
		w.write(" ", w.name(key), `="`, valueEscaper.Replace(w.text(value)), `"`)
	}
	if w.shortEmpty && !w.t.Truth(e.text) && len(e.children.Items) == 0 {
		w.write(" />")
		return
	}
	w.write(">")
	w.content(e.text)
	for _, child := range e.children.Items {
		w.element(child.(*element))
	}
	w.write("</", name, ">")
}

func (w *writer) content(v py.Value) {
	if w.t.Truth(v) {
		w.write(textEscaper.Replace(w.text(v)))
	}
}

// indent puts each child of e on a line of its own, where there is no text in the way. margin starts e's line.
func indent(t *py.Thread, e *element, margin, space string) {
	defer t.Descend()()
	gap := &e.text
	pad := func(with string) {
		if !t.Truth(*gap) || !t.Truth(t.CallMethod(*gap, "strip")) {
			*gap = py.Str(with)
		}
	}
	for _, item := range e.children.Items {
		child := item.(*element)
		pad(margin + space)
		indent(t, child, margin+space, space)
		gap = &child.tail
	}
	if len(e.children.Items) > 0 {
		pad(margin)
	}
}
