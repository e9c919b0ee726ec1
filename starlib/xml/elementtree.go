// Package xml is Python's xml.etree.ElementTree and xml.sax.saxutils, without files or declared entities.
package xml

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// commentMaker is the function Comment, which is also the tag of what it makes.
type commentMaker struct{ py.Base }

func (c commentMaker) Call(t *py.Thread, args []py.Value, keywords []py.Keyword) py.Value {
	return py.NewFunc("Comment(text=None)", func(_ *py.Thread, a py.Args) py.Value {
		e := newElement(c)
		e.text = a[0]
		return e
	}).Call(t, args, keywords)
}

func isComment(e *element) bool { return py.Is(e.tag, commentMaker{}) }

// ElementTreeModule builds xml.etree.ElementTree.
func ElementTreeModule(m *py.Module) {
	m.Add(elementType, treeType, parseErrorType)
	m.Set("Comment", commentMaker{})
	m.Func("SubElement(parent, tag, /, attrib=?, **extra)", func(t *py.Thread, a py.Args) py.Value {
		child := construct(t, a[1], a[2], a[3])
		toElement(a[0]).add(child)
		return child
	})
	m.Func("iselement(element)", func(_ *py.Thread, a py.Args) py.Value { return py.Bool(py.IsInstance(a[0], elementType)) })
	m.Func("fromstring(text, !parser=None)", func(t *py.Thread, a py.Args) py.Value { return read(t, a[0], nil) })
	m.Alias("XML", "fromstring")
	m.Func("parse(source, !parser=None)", func(t *py.Thread, a py.Args) py.Value { return &tree{root: read(t, contents(t, a[0]), nil)} })
	m.Func("iterparse(source, events=None, !parser=None)", iterparse)
	m.Func("tostring(element, encoding=None, method=None, *, xml_declaration=None, default_namespace=None, short_empty_elements=True)",
		func(t *py.Thread, a py.Args) py.Value {
			return serialize(t, toElement(a[0]), writeOptions{a[1], a[2], a[3], a[4], a[5]})
		})
	m.Func("dump(elem)", func(t *py.Thread, a py.Args) py.Value {
		t.Write(strings.TrimSuffix(markup(t, rootOf(a[0]), "", true), "\n") + "\n")
		return py.None
	})
	m.Func("indent(tree, space='  ', level=0)", func(t *py.Thread, a py.Args) py.Value {
		if t.ToInt(a[2]) < 0 {
			panic(py.ValueError.Errorf("Initial indentation level must be >= 0, got %d", t.ToInt(a[2])))
		}
		indent(t, rootOf(a[0]), "\n"+t.ToStr(t.Binary(py.Mul, a[1], a[2])), t.ToStr(a[1]))
		return py.None
	})
	m.Func("register_namespace(prefix, uri)", func(t *py.Thread, a py.Args) py.Value {
		register(t, t.ToStr(a[0]), t.ToStr(a[1]))
		return py.None
	})
	m.Lacks("C14NWriterTarget PI ProcessingInstruction QName TreeBuilder VERSION XMLID XMLParser XMLPullParser canonicalize fromstringlist tostringlist")
}

// stream returns a method of a StringIO or the like. In CPython anything else names a file.
func stream(t *py.Thread, v py.Value, method string) py.Value {
	f := t.LookupAttr(v, method)
	if f == nil {
		e := py.Unsupported("XML in a file")
		e.Hint = "a script has no files: use fromstring and tostring, with text from an input, a variable or requests"
		panic(e)
	}
	return f
}

func contents(t *py.Thread, source py.Value) py.Value { return t.Call(stream(t, source, "read")) }

// iterparse reads the whole document at once. A fault is raised after the events that came before it.
func iterparse(t *py.Thread, a py.Args) py.Value {
	wanted := []string{"end"}
	if !py.IsNone(a[1]) {
		wanted = t.ToStrs(a[1])
	}
	for _, event := range wanted {
		if event != "start" && event != "end" && event != "start-ns" {
			panic(py.Unsupported("the event %q", event))
		}
	}
	var events []py.Value
	fault := t.Catch(parseErrorType, func() {
		read(t, contents(t, a[0]), func(event string, subject py.Value) {
			if slices.Contains(wanted, event) {
				events = append(events, py.Tuple{py.Str(event), subject})
			}
		})
	})
	pending := py.IterItems(events)
	return py.NewIterator("IterParseIterator", func() (py.Value, bool) {
		event, ok := pending.Next(t)
		if !ok && fault != nil {
			panic(fault)
		}
		return event, ok
	})
}

// tree is an ElementTree.
type tree struct {
	py.Base
	root *element
}

var treeType = py.NewType("xml.etree.ElementTree.ElementTree", (*tree)(nil))

// rootOf takes a tree or an element.
func rootOf(v py.Value) *element {
	if whole, ok := v.(*tree); ok {
		return whole.root
	}
	return toElement(v)
}

func (*tree) Class() *py.Type { return treeType }

func (*tree) Define(c *py.Type) {
	d := py.Members[*tree](c)
	d.New("(element=None, file=None)", func(t *py.Thread, a py.Args) py.Value {
		switch {
		case !py.IsNone(a[1]):
			return &tree{root: read(t, contents(t, a[1]), nil)}
		case py.IsNone(a[0]):
			panic(py.Unsupported("an ElementTree with no root"))
		}
		return &tree{root: toElement(a[0])}
	})
	d.Method("getroot()", func(_ *py.Thread, whole *tree, _ py.Args) py.Value { return whole.root })
	d.Procedure("write(file_or_filename, encoding=None, xml_declaration=None, default_namespace=None, method=None, *, short_empty_elements=True)",
		func(t *py.Thread, whole *tree, a py.Args) {
			t.Call(stream(t, a[0], "write"), serialize(t, whole.root, writeOptions{a[1], a[4], a[2], a[3], a[5]}))
		})
	defineSearches(d, func(whole *tree) *element { return whole.root }, ".")
	pytime.Seal(c)
	d.Lacks("parse write_c14n")
}
