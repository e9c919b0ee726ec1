package xml

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

const (
	xmlNamespace = "http://www.w3.org/XML/1998/namespace"
	spaces       = " \t\r\n"
	invalid      = "not well-formed (invalid token)"
)

var (
	parseErrorType = py.NewException("xml.etree.ElementTree.ParseError", py.SyntaxError)
	declaration    = pytime.Pattern(`^<\?xml\s+version\s*=\s*(?:"1\.\d+"|'1\.\d+')(?:\s+encoding\s*=\s*["']([\w.-]+)["'])?(?:\s+standalone\s*=\s*["'](?:yes|no)["'])?\s*\?>`)
	valueSpaces    = strings.NewReplacer("\r\n", " ", "\r", " ", "\n", " ", "\t", " ")
)

// reader builds a tree from the tokens of encoding/xml.
type reader struct {
	t      *py.Thread
	source string
	at     int // where the current token starts
	// observe, if set, is told of each start-ns, start and end.
	observe func(event string, subject py.Value)

	root       *element
	open       []openElement
	namespaces map[string][]string // by prefix, the innermost last
	text       []byte
	textGoesTo *py.Value
}

type openElement struct {
	*element
	name     xml.Name
	prefixes []string // those that it declares
}

// read parses a document given as text or as bytes.
func read(t *py.Thread, document py.Value, observe func(event string, subject py.Value)) *element {
	r := &reader{t: t, observe: observe, namespaces: map[string][]string{"xml": {xmlNamespace}}}
	r.source = strings.TrimPrefix(r.decode(document), "\ufeff")
	skipped := len(declaration().FindString(r.source))
	for decoder := xml.NewDecoder(strings.NewReader(r.source[skipped:])); ; t.Poll() {
		r.at = skipped + int(decoder.InputOffset())
		token, err := decoder.RawToken()
		end := skipped + int(decoder.InputOffset())
		switch {
		case errors.Is(err, io.EOF) && r.root != nil && len(r.open) == 0:
			return r.root
		case errors.Is(err, io.EOF):
			panic(r.fault("no element found", end))
		case err != nil:
			e := r.fault(invalid, end)
			e.Hint = err.Error()
			panic(e)
		}
		r.take(token, r.source[r.at:end])
	}
}

// decode gives the text of a document. Bytes are in the encoding that they declare.
func (r *reader) decode(document py.Value) string {
	if text, ok := py.As[py.Str](document); ok {
		return string(text)
	}
	data, encoding := r.t.ToBytes(document), "utf-8"
	switch start := string(data[:min(len(data), 2)]); start {
	case "\xff\xfe", "<\x00":
		encoding = "utf-16le"
	case "\xfe\xff", "\x00<":
		encoding = "utf-16be"
	default:
		if parts := declaration().FindSubmatch(data); parts != nil && parts[1] != nil {
			encoding = string(parts[1])
		}
		if strings.HasPrefix(strings.ToLower(encoding), "utf-16") {
			panic(r.fault("encoding specified in XML declaration is incorrect", 0))
		}
	}
	var text string
	if failure := r.t.Catch(py.UnicodeError, func() { text = py.Decode(data, encoding, "strict") }); failure != nil {
		e := r.fault(invalid, 0)
		e.Hint = r.t.Str(failure)
		panic(e)
	}
	return text
}

func (r *reader) fault(problem string, offset int) *py.Exception {
	before := r.source[:offset]
	line, column := strings.Count(before, "\n")+1, utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	return parseErrorType.Errorf("%s: line %d, column %d", problem, line, column).With("position", py.Tuple{py.Int(line), py.Int(column)})
}

// misplaced reports what stands outside the root element.
func (r *reader) misplaced(offset int) *py.Exception {
	if r.root == nil {
		return r.fault("syntax error", offset)
	}
	return r.fault("junk after document element", offset)
}

func (r *reader) take(token xml.Token, written string) {
	if !isWellFormed(token, written) {
		panic(r.fault(invalid, r.at))
	}
	switch token := token.(type) {
	case xml.StartElement:
		if r.root != nil && len(r.open) == 0 {
			panic(r.misplaced(r.at))
		}
		r.start(token.Name, r.attributes(token, written))
	case xml.EndElement:
		r.end(token.Name)
	case xml.CharData:
		if len(r.open) > 0 {
			r.text = append(r.text, token...)
		} else if junk := strings.TrimLeft(written, spaces); junk != "" {
			panic(r.misplaced(r.at + len(written) - len(junk)))
		}
	case xml.ProcInst:
		if strings.EqualFold(token.Target, "xml") {
			panic(r.fault("XML or text declaration not at start of entity", r.at))
		}
	case xml.Directive:
		if r.root != nil || !strings.HasPrefix(written, "<!DOCTYPE") {
			panic(r.fault(invalid, r.at))
		}
		if strings.Contains(written, "[") {
			panic(py.Unsupported("a DOCTYPE that declares entities or elements"))
		}
	}
}

// attributes gives those of a tag. In XML a line end or a tab that is written in a value stands for a space.
func (r *reader) attributes(token xml.StartElement, written string) []xml.Attr {
	if len(token.Attr) == 0 || !strings.ContainsAny(written, "\t\r\n") {
		return token.Attr
	}
	again, _ := xml.NewDecoder(strings.NewReader(valueSpaces.Replace(written))).RawToken() // it has been read once
	return again.(xml.StartElement).Attr
}

func (r *reader) start(name xml.Name, attributes []xml.Attr) {
	r.endText()
	var prefixes []string
	var others []xml.Attr
	for _, attribute := range attributes {
		prefix, declares := attribute.Name.Local, attribute.Name.Space == "xmlns"
		if attribute.Name == (xml.Name{Local: "xmlns"}) {
			prefix, declares = "", true
		}
		if !declares {
			others = append(others, attribute)
			continue
		}
		if slices.Contains(prefixes, prefix) {
			panic(r.fault("duplicate attribute", r.at))
		}
		prefixes, r.namespaces[prefix] = append(prefixes, prefix), append(r.namespaces[prefix], attribute.Value)
		r.report("start-ns", py.Tuple{py.Str(prefix), py.Str(attribute.Value)})
	}
	e := newElement(py.Str(r.qualify(name)))
	for _, attribute := range others {
		key := attribute.Name.Local
		if attribute.Name.Space != "" {
			key = r.qualify(attribute.Name)
		}
		if e.attrib.GetStr(key) != nil {
			panic(r.fault("duplicate attribute", r.at))
		}
		e.attrib.SetStr(key, py.Str(attribute.Value))
	}
	if r.root == nil {
		r.root = e
	} else {
		r.open[len(r.open)-1].add(e)
	}
	r.open, r.textGoesTo = append(r.open, openElement{e, name, prefixes}), &e.text
	r.report("start", e)
}

func (r *reader) qualify(name xml.Name) string {
	uris := r.namespaces[name.Space]
	switch {
	case len(uris) > 0 && uris[len(uris)-1] != "":
		return "{" + uris[len(uris)-1] + "}" + name.Local
	case name.Space != "":
		panic(r.fault("unbound prefix", r.at))
	}
	return name.Local
}

func (r *reader) end(name xml.Name) {
	if len(r.open) == 0 {
		panic(r.fault(invalid, r.at+len("<")))
	}
	last := r.open[len(r.open)-1]
	if last.name != name {
		panic(r.fault("mismatched tag", r.at+len("</")))
	}
	r.endText()
	for _, prefix := range last.prefixes {
		r.namespaces[prefix] = r.namespaces[prefix][:len(r.namespaces[prefix])-1]
	}
	r.open, r.textGoesTo = r.open[:len(r.open)-1], &last.tail
	r.report("end", last.element)
}

func (r *reader) endText() {
	if len(r.text) > 0 {
		*r.textGoesTo, r.text = py.Str(r.text), r.text[:0]
	}
}

func (r *reader) report(event string, subject py.Value) {
	if r.observe != nil {
		r.observe(event, subject)
	}
}
