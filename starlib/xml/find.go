package xml

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

const namePattern = `\{[^}]*\}[^\s/\[\]()@!=]+|[^\s/\[\]()@!=.*:'"{][^\s/\[\]()@!=]*`

var (
	stepPattern = pytime.Pattern(`^(/{0,2})(\.\.?|\*|` + namePattern + `)`)
	// A predicate is last() with an offset, or else a subject with a comparison.
	predicatePattern = pytime.Pattern(`^\[\s*(?:(last)\(\)\s*(-\d+)?|(@?)(\.|` + namePattern + `)\s*(?:(!?=)\s*('[^']*'|"[^"]*"))?)\s*\]`)
)

// search is one use of ElementTree's subset of XPath.
type search struct {
	t          *py.Thread
	root       *element
	path       string
	namespaces py.Value
	parents    map[*element]*element // made at first need
}

func find(t *py.Thread, root *element, path string, namespaces py.Value) cursor {
	s := &search{t: t, root: root, path: path, namespaces: namespaces}
	if py.IsNone(namespaces) && !strings.ContainsAny(path, "/*[@.{") {
		return root.below().where(t, func(e *element) bool { return t.Equal(e.tag, py.Str(path)) })
	}
	if strings.HasSuffix(path, "/") {
		path += "*"
	}
	if strings.HasPrefix(path, "/") {
		panic(py.SyntaxError.Errorf("cannot use absolute path on element"))
	}
	found := only(root)
	for rest := path; ; {
		if parts := predicatePattern().FindStringSubmatch(rest); parts != nil {
			found, rest = found.where(t, s.predicate(parts)), rest[len(parts[0]):]
		} else if parts := stepPattern().FindStringSubmatch(rest); parts != nil {
			found, rest = s.step(found, parts[1] == "//", parts[2]), rest[len(parts[0]):]
		} else {
			panic(s.unsupported())
		}
		if rest == "" {
			return found
		}
	}
}

func (s *search) unsupported() *py.Exception {
	return py.Unsupported("the path %s", s.t.Repr(py.Str(s.path)))
}

func (s *search) step(from cursor, deep bool, name string) cursor {
	switch {
	case deep && name[0] == '.':
		panic(py.SyntaxError.Errorf("invalid descendant"))
	case deep:
		return from.each(func(e *element) cursor { return walk(e.below()) }).where(s.t, s.named(name))
	case name == ".":
		return from
	case name == "..":
		seen := map[*element]bool{}
		return from.each(func(e *element) cursor { return only(s.parent(e)) }).where(s.t, func(e *element) bool {
			first := !seen[e]
			seen[e] = true
			return first
		})
	}
	return from.each((*element).below).where(s.t, s.named(name))
}

func (s *search) parent(e *element) *element {
	if s.parents == nil {
		s.parents = map[*element]*element{}
		all := walk(only(s.root))
		for parent := all(); parent != nil; parent = all() {
			for _, child := range parent.children.Items {
				s.parents[child.(*element)] = parent
			}
		}
	}
	return s.parents[e]
}

// namespace returns what a prefix stands for, or "".
func (s *search) namespace(prefix string) string {
	if !s.t.Truth(s.namespaces) || !s.t.Contains(s.namespaces, py.Str(prefix)) {
		return ""
	}
	return s.t.Str(s.t.GetItem(s.namespaces, py.Str(prefix)))
}

// qualify writes a name as {uri}local. Without a prefix it is in the namespace fallback.
func (s *search) qualify(name, fallback string) string {
	prefix, local, prefixed := strings.Cut(name, ":")
	switch {
	case name[0] == '{', !prefixed && fallback == "":
		return name
	case !prefixed:
		return "{" + fallback + "}" + name
	case !s.t.Truth(s.namespaces) || !s.t.Contains(s.namespaces, py.Str(prefix)):
		panic(py.SyntaxError.Errorf("prefix %s not found in prefix map", s.t.Repr(py.Str(prefix))))
	}
	return "{" + s.namespace(prefix) + "}" + local
}

func splitName(name string) (uri, local string) {
	if end := strings.LastIndexByte(name, '}'); end > 0 && name[0] == '{' {
		return name[1:end], name[end+1:]
	}
	return "", name
}

// named tests for a tag, in which * may stand for the namespace or the local name.
func (s *search) named(name string) func(*element) bool {
	if name == "*" {
		return func(*element) bool { return true }
	}
	wantURI, wantLocal := splitName(s.qualify(name, s.namespace("")))
	return func(e *element) bool {
		tag, isText := py.As[py.Str](e.tag)
		uri, local := splitName(string(tag))
		return isText && (wantURI == "*" || wantURI == uri) && (wantLocal == "*" || wantLocal == local)
	}
}

func (s *search) predicate(parts []string) func(*element) bool {
	last, offset, isAttribute, subject, operator := parts[1] != "", parts[2], parts[3] != "", parts[4], parts[5]
	holds := func(v py.Value) bool {
		return operator == "" || s.t.Equal(v, py.Str(parts[6][1:len(parts[6])-1])) == (operator == "=")
	}
	textHolds := func(e *element) bool {
		return operator == "" || holds(py.Str(strings.Join(s.t.ToStrs(py.Tuple(e.texts(s.t, nil))), "")))
	}
	position, err := strconv.Atoi(cmp.Or(subject, offset, "0"))
	switch isPosition := err == nil && !isAttribute; {
	case isPosition && (operator != "" || s.namespace("") != ""), subject == "." && (isAttribute || operator == ""):
		panic(s.unsupported())
	case last && (err != nil || offset != "" && position == 0):
		panic(s.unsupported())
	case last:
		return s.at(position - 1)
	case isPosition && position < 1:
		panic(py.SyntaxError.Errorf("XPath position >= 1 expected"))
	case isPosition:
		return s.at(position - 1)
	case isAttribute:
		name := s.qualify(subject, "")
		return func(e *element) bool { return !py.IsNone(e.attrib.GetStr(name)) && holds(e.attrib.GetStr(name)) }
	case subject == ".":
		return textHolds
	}
	named := s.named(subject)
	return func(e *element) bool { return e.below().where(s.t, named).where(s.t, textHolds)() != nil }
}

// at tests for a place among the siblings of one tag. A negative one counts from the end.
func (s *search) at(index int) func(*element) bool {
	type family struct {
		parent *element
		tag    string
	}
	chosen := map[family]py.Value{}
	return func(e *element) bool {
		key := family{s.parent(e), s.t.ToStr(e.tag)}
		if _, known := chosen[key]; !known && key.parent != nil {
			siblings := slices.DeleteFunc(slices.Clone(key.parent.children.Items), func(v py.Value) bool { return !s.t.Equal(v.(*element).tag, e.tag) })
			chosen[key] = nil
			if -len(siblings) <= index && index < len(siblings) {
				chosen[key] = siblings[(index+len(siblings))%len(siblings)]
			}
		}
		return chosen[key] == py.Value(e)
	}
}
