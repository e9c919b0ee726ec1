package strmod

import (
	"strconv"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

func formatterClass(t *py.Thread) *py.Type {
	return newClass(t, "Formatter",
		py.NewMethod("format(format_string, /, *args, **kwargs)", func(t *py.Thread, self py.Value, a py.Args) py.Value {
			return t.CallMethod(self, "vformat", a...)
		}),
		py.NewMethod("vformat(format_string, args, kwargs)", func(t *py.Thread, self py.Value, a py.Args) py.Value {
			f := formatting{self: self, args: a[1], kwargs: a[2], used: py.NewSet(t)}
			text := f.expand(t, a[0], 2)
			t.CallMethod(self, "check_unused_args", f.used, a[1], a[2])
			return text
		}),
		py.NewMethod("parse(format_string)", func(t *py.Thread, _ py.Value, a py.Args) py.Value {
			rest := t.ToStr(a[0])
			return py.NewIterator("formatteriterator", func() (part py.Value, ok bool) {
				if ok = rest != ""; ok {
					part, rest = nextPart(rest)
				}
				return part, ok
			})
		}),
		py.NewMethod("get_field(field_name, args, kwargs)", getField),
		py.NewMethod("get_value(key, args, kwargs)", func(t *py.Thread, _ py.Value, a py.Args) py.Value {
			if py.AsInteger(a[0]) != nil {
				return t.GetItem(a[1], a[0])
			}
			return t.GetItem(a[2], a[0])
		}),
		py.NewMethod("convert_field(value, conversion)", func(t *py.Thread, _ py.Value, a py.Args) py.Value {
			if py.IsNone(a[1]) {
				return a[0]
			}
			if letter := t.Str(a[1]); letter != "s" && letter != "r" && letter != "a" {
				panic(py.ValueError.Errorf("Unknown conversion specifier %s", letter))
			}
			return t.CallMethod(py.Str("{!"+t.Str(a[1])+"}"), "format", a[0])
		}),
		py.NewMethod("format_field(value, format_spec)", func(t *py.Thread, _ py.Value, a py.Args) py.Value {
			return py.Str(t.Format(a[0], t.ToStr(a[1])))
		}),
		py.NewMethod("check_unused_args(used_args, args, kwargs)", func(*py.Thread, py.Value, py.Args) py.Value { return py.None }))
}

// nextPart cuts one (literal, name, spec, conversion) from a format string.
func nextPart(text string) (part py.Tuple, rest string) {
	i := strings.IndexAny(text, "{}")
	switch {
	case i < 0:
		return py.Tuple{py.Str(text), py.None, py.None, py.None}, ""
	case strings.HasPrefix(text[i+1:], text[i:i+1]):
		return py.Tuple{py.Str(text[:i+1]), py.None, py.None, py.None}, text[i+2:]
	case text[i] == '}' || i+1 == len(text):
		panic(py.ValueError.Errorf("Single '%c' encountered in format string", text[i]))
	}
	name, rest := cutFieldName(text[i+1:])
	var conversion py.Value = py.None
	if len(rest) > 2 && rest[0] == '!' && rest[1] < 0x80 && (rest[2] == ':' || rest[2] == '}') {
		conversion, rest = py.Str(rest[1:2]), rest[2:]
	} else if rest[0] == '!' {
		panic(py.Unsupported("a malformed conversion in Formatter"))
	}
	rest = strings.TrimPrefix(rest, ":")
	depth := 1
	end := strings.IndexFunc(rest, func(r rune) bool {
		depth += map[rune]int{'{': 1, '}': -1}[r]
		return depth == 0
	})
	if end < 0 {
		panic(py.ValueError.Errorf("unmatched '{' in format spec"))
	}
	return py.Tuple{py.Str(text[:i]), py.Str(name), py.Str(rest[:end]), conversion}, rest[end+1:]
}

func cutFieldName(text string) (name, rest string) {
	indexing := false
	for i, r := range text {
		switch {
		case indexing || r == '[':
			indexing = r != ']'
		case r == '{':
			panic(py.ValueError.Errorf("unexpected '{' in field name"))
		case r == '}' || r == ':' || r == '!':
			return text[:i], text[i:]
		}
	}
	panic(py.ValueError.Errorf("expected '}' before end of string"))
}

func keyOf(text string) py.Value {
	if n, err := strconv.ParseUint(text, 10, 63); err == nil {
		return py.Int(n)
	}
	return py.Str(text)
}

func cutKey(path string) (key, rest string) {
	if i := strings.IndexAny(path, ".["); i >= 0 {
		return path[:i], path[i:]
	}
	return path, ""
}

func getField(t *py.Thread, self py.Value, a py.Args) py.Value {
	first, path := cutKey(t.ToStr(a[0]))
	v := t.CallMethod(self, "get_value", keyOf(first), a[1], a[2])
	for path != "" {
		var key string
		switch path[0] {
		case '.':
			key, path = cutKey(path[1:])
			v = t.GetAttr(v, key)
		case '[':
			key, path, _ = strings.Cut(path[1:], "]")
			v = t.GetItem(v, keyOf(key))
		default:
			panic(py.ValueError.Errorf("Only '.' or '[' may follow ']' in format field specifier"))
		}
	}
	return py.Tuple{v, keyOf(first)}
}

// formatting is one call of vformat.
type formatting struct {
	self, args, kwargs py.Value
	used               *py.Set
	automatic          int
	manual             bool
}

func (f *formatting) expand(t *py.Thread, template py.Value, depth int) py.Str {
	if depth < 0 {
		panic(py.ValueError.Errorf("Max string recursion exceeded"))
	}
	var out strings.Builder
	for item := range t.Each(t.CallMethod(f.self, "parse", template)) {
		part := t.Unpack(item, 4)
		if out.WriteString(t.ToStr(part[0])); py.IsNone(part[1]) {
			continue
		}
		found := t.Unpack(t.CallMethod(f.self, "get_field", f.numbered(t.ToStr(part[1])), f.args, f.kwargs), 2)
		f.used.Add(t, found[1])
		v := t.CallMethod(f.self, "convert_field", found[0], part[3])
		out.WriteString(t.ToStr(t.CallMethod(f.self, "format_field", v, f.expand(t, part[2], depth-1))))
	}
	return py.Str(out.String())
}

// numbered gives an empty field its number.
func (f *formatting) numbered(name string) py.Str {
	if name == "" {
		name = strconv.Itoa(f.automatic)
		f.automatic++
	} else if strings.Trim(name, digits) == "" {
		f.manual = true
	}
	if f.manual && f.automatic > 0 {
		panic(py.ValueError.Errorf("cannot switch from manual field specification to automatic field numbering"))
	}
	return py.Str(name)
}
