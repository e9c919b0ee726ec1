package xml

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// element is an Element. A script may set its fields to anything; writing it checks them.
type element struct {
	py.Base
	tag, text, tail py.Value
	attrib          *py.Dict
	children        py.List
}

var elementType = py.NewType("xml.etree.ElementTree.Element", (*element)(nil))

func newElement(tag py.Value) *element {
	return &element{tag: tag, text: py.None, tail: py.None, attrib: py.NewDict()}
}

// construct is Element(tag, attrib, **extra).
func construct(t *py.Thread, tag, attrib, extra py.Value) *element {
	e := newElement(tag)
	if attrib != nil {
		e.attrib.Update(t, py.Arg[*py.Dict](attrib, "a dict"))
	}
	e.attrib.Update(t, extra)
	return e
}

func toElement(v py.Value) *element { return py.Arg[*element](v, "an Element") }

// toElements checks that an iterable has only elements.
func toElements(t *py.Thread, v py.Value) []py.Value {
	items := t.Items(v)
	for _, item := range items {
		toElement(item)
	}
	return items
}

func (*element) Class() *py.Type                               { return elementType }
func (e *element) Len(*py.Thread) int                          { return len(e.children.Items) }
func (e *element) Iter(t *py.Thread) py.Iterator               { return e.children.Iter(t) }
func (e *element) GetItem(t *py.Thread, key py.Value) py.Value { return e.children.GetItem(t, key) }
func (e *element) DelItem(t *py.Thread, key py.Value)          { e.children.DelItem(t, key) }

func (e *element) SetItem(t *py.Thread, key, v py.Value) {
	if _, isSlice := key.(*py.Slice); isSlice {
		e.children.SetItem(t, key, py.Tuple(toElements(t, v)))
	} else {
		e.children.SetItem(t, key, toElement(v))
	}
}

func (e *element) Copy(t *py.Thread, item func(py.Value) py.Value) py.Value {
	return &element{
		tag: e.tag, text: item(e.text), tail: item(e.tail),
		attrib: item(e.attrib).(*py.Dict), children: *e.children.Copy(t, item).(*py.List),
	}
}

// cursor gives elements one at a time, and then nil. It sees changes made to the tree meanwhile.
type cursor func() *element

func (next cursor) iterator() py.Iterator {
	return py.NewIterator("generator", func() (py.Value, bool) {
		e := next()
		return e, e != nil
	})
}

func (next cursor) where(t *py.Thread, keep func(*element) bool) cursor {
	return func() *element {
		for {
			t.Poll()
			if e := next(); e == nil || keep(e) {
				return e
			}
		}
	}
}

// each gives all that expand gives for each element.
func (next cursor) each(expand func(*element) cursor) cursor {
	inner := only(nil)
	return func() *element {
		for {
			if e := inner(); e != nil {
				return e
			}
			outer := next()
			if outer == nil {
				return nil
			}
			inner = expand(outer)
		}
	}
}

func only(e *element) cursor {
	return func() (first *element) {
		first, e = e, nil
		return first
	}
}

func (e *element) below() cursor {
	i := 0
	return func() *element {
		if i >= len(e.children.Items) {
			return nil
		}
		i++
		return e.children.Items[i-1].(*element)
	}
}

// walk gives what start gives, each followed by its descendants.
func walk(start cursor) cursor {
	open := []cursor{start}
	return func() *element {
		for len(open) > 0 {
			if e := open[len(open)-1](); e != nil {
				open = append(open, e.below())
				return e
			}
			open = open[:len(open)-1]
		}
		return nil
	}
}

// texts is list(e.itertext()).
func (e *element) texts(t *py.Thread, found []py.Value) []py.Value {
	defer t.Descend()()
	if t.Truth(e.text) {
		found = append(found, e.text)
	}
	for _, item := range e.children.Items {
		child := item.(*element)
		found = child.texts(t, found)
		if t.Truth(child.tail) {
			found = append(found, child.tail)
		}
	}
	return found
}

func (*element) Define(c *py.Type) {
	d := py.Members[*element](c)
	d.New("(tag, attrib=?, **extra)", func(t *py.Thread, a py.Args) py.Value { return construct(t, a[0], a[1], a[2]) })
	field := func(name string, at func(*element) *py.Value) {
		d.Settable(name, func(_ *py.Thread, e *element) py.Value { return *at(e) }, func(_ *py.Thread, e *element, v py.Value) { *at(e) = v })
	}
	field("tag", func(e *element) *py.Value { return &e.tag })
	field("text", func(e *element) *py.Value { return &e.text })
	field("tail", func(e *element) *py.Value { return &e.tail })
	d.Settable("attrib", func(_ *py.Thread, e *element) py.Value { return e.attrib },
		func(_ *py.Thread, e *element, v py.Value) { e.attrib = py.Arg[*py.Dict](v, "a dict") })
	d.Method("get(key, default=None)", func(t *py.Thread, e *element, a py.Args) py.Value { return t.CallMethod(e.attrib, "get", a...) })
	d.Procedure("set(key, value, /)", func(t *py.Thread, e *element, a py.Args) { e.attrib.Set(t, a[0], a[1]) })
	d.Method("keys()", func(_ *py.Thread, e *element, _ py.Args) py.Value { return py.NewList(e.attrib.Keys()...) })
	d.Method("items()", func(t *py.Thread, e *element, _ py.Args) py.Value {
		return py.NewList(t.Items(t.CallMethod(e.attrib, "items"))...)
	})
	d.Method("itertext()", func(t *py.Thread, e *element, _ py.Args) py.Value { return py.IterItems(e.texts(t, nil)) })
	defineChanges(d)
	defineSearches(d, func(e *element) *element { return e }, "")
	pytime.Seal(c)
	d.Lacks("makeelement")
}

func defineChanges(d py.Table[*element]) {
	d.Procedure("append(subelement, /)", func(_ *py.Thread, e *element, a py.Args) { e.add(toElement(a[0])) })
	d.Procedure("extend(elements, /)", func(t *py.Thread, e *element, a py.Args) {
		e.children.Items = append(e.children.Items, toElements(t, a[0])...)
	})
	d.Procedure("insert(index, subelement, /)", func(t *py.Thread, e *element, a py.Args) {
		t.CallMethod(&e.children, "insert", a[0], toElement(a[1]))
	})
	d.Procedure("remove(subelement, /)", func(t *py.Thread, e *element, a py.Args) {
		i := slices.Index(e.children.Items, py.Value(toElement(a[0])))
		if i < 0 {
			panic(py.ValueError.Errorf("list.remove(x): x not in list"))
		}
		e.DelItem(t, py.Int(i))
	})
	d.Procedure("clear()", func(_ *py.Thread, e *element, _ py.Args) { *e = *newElement(e.tag) })
}

func (e *element) add(child *element) { e.children.Items = append(e.children.Items, child) }

// defineSearches declares the methods that an element and a tree share. start goes before a path that begins with /.
func defineSearches[T any](d py.Table[T], root func(T) *element, start string) {
	search := func(t *py.Thread, self T, path, namespaces py.Value) cursor {
		text := t.ToStr(path)
		if text != "" && text[0] == '/' {
			text = start + text
		}
		return find(t, root(self), text, namespaces)
	}
	d.Method("iter(tag=None)", func(t *py.Thread, self T, a py.Args) py.Value {
		all := py.IsNone(a[0]) || py.Is(a[0], py.Str("*"))
		return walk(only(root(self))).where(t, func(e *element) bool { return all || t.Equal(e.tag, a[0]) }).iterator()
	})
	d.Method("iterfind(path, namespaces=None)", func(t *py.Thread, self T, a py.Args) py.Value { return search(t, self, a[0], a[1]).iterator() })
	d.Method("findall(path, namespaces=None)", func(t *py.Thread, self T, a py.Args) py.Value {
		return py.NewList(t.Items(search(t, self, a[0], a[1]).iterator())...)
	})
	d.Method("find(path, namespaces=None)", func(t *py.Thread, self T, a py.Args) py.Value {
		if e := search(t, self, a[0], a[1])(); e != nil {
			return e
		}
		return py.None
	})
	d.Method("findtext(path, default=None, namespaces=None)", func(t *py.Thread, self T, a py.Args) py.Value {
		switch e := search(t, self, a[0], a[2])(); {
		case e == nil:
			return a[1]
		case py.IsNone(e.text):
			return py.Str("")
		default:
			return e.text
		}
	})
}
