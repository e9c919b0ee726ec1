package py

import (
	"strconv"
	"strings"
)

// Convert applies a conversion such as the r of {x!r}.
func (t *Thread) Convert(v Value, conversion byte) string {
	switch conversion {
	case 's':
		return t.Str(v)
	case 'r':
		return t.Repr(v)
	case 'a':
		return escapeNonASCII(t.Repr(v))
	}
	panic(ValueError.Errorf("Unknown conversion specifier %c", conversion))
}

// fieldFormat is the state of str.format.
type fieldFormat struct {
	t         *Thread
	args      Tuple
	named     Value
	automatic int
	numbered  bool
}

func (f *fieldFormat) expand(template string, depth int) string {
	var out strings.Builder
	for {
		i := strings.IndexAny(template, "{}")
		if i < 0 {
			return out.String() + template
		}
		out.WriteString(template[:i])
		brace, rest := template[i], template[i+1:]
		switch {
		case rest != "" && rest[0] == brace:
			out.WriteByte(brace)
			template = rest[1:]
		case brace == '}' || rest == "":
			panic(ValueError.Errorf("Single '%c' encountered in format string", brace))
		case depth > 1:
			panic(ValueError.Errorf("Max string recursion exceeded"))
		default:
			template = f.field(&out, rest, depth)
		}
	}
}

// field writes the field that text starts with, and returns what follows it.
func (f *fieldFormat) field(out *strings.Builder, text string, depth int) string {
	end := fieldNameEnd(text)
	name, rest := text[:end], text[end:]
	var conversion byte
	if rest[0] == '!' {
		switch {
		case len(rest) == 1:
			panic(ValueError.Errorf("end of string while looking for conversion specifier"))
		case len(rest) == 2:
			panic(ValueError.Errorf("unmatched '{' in format spec"))
		case rest[2] != ':' && rest[2] != '}':
			panic(ValueError.Errorf("expected ':' after conversion specifier"))
		}
		conversion, rest = rest[1], rest[2:]
	}
	rest = strings.TrimPrefix(rest, ":")
	if end = closing(rest, '{', '}'); end < 0 {
		panic(ValueError.Errorf("unmatched '{' in format spec"))
	}
	v := f.lookup(name)
	if conversion != 0 {
		v = Str(f.t.Convert(v, conversion))
	}
	out.WriteString(f.t.Format(v, f.expand(rest[:end], depth+1)))
	return rest[end+1:]
}

func fieldNameEnd(text string) int {
	for i, inIndex := 0, false; i < len(text); i++ {
		switch c := text[i]; {
		case inIndex || c == '[':
			inIndex = c != ']'
		case c == '{':
			panic(ValueError.Errorf("unexpected '{' in field name"))
		case c == '}' || c == ':' || c == '!':
			return i
		}
	}
	panic(ValueError.Errorf("expected '}' before end of string"))
}

func (f *fieldFormat) lookup(name string) Value {
	cut := func(text string) (string, string) {
		end := strings.IndexAny(text+".", ".[")
		return text[:end], text[end:]
	}
	first, rest := cut(name)
	v := f.argument(first)
	for rest != "" {
		var part string
		attribute := rest[0] == '.'
		switch {
		case attribute:
			part, rest = cut(rest[1:])
		case rest[0] == '[':
			part, rest, _ = strings.Cut(rest[1:], "]")
		default:
			panic(ValueError.Errorf("Only '.' or '[' may follow ']' in format field specifier"))
		}
		switch {
		case part == "":
			panic(ValueError.Errorf("Empty attribute in format string"))
		case attribute:
			v = f.t.GetAttr(v, part)
		default:
			v = f.t.GetItem(v, fieldKey(part))
		}
	}
	return v
}

func fieldKey(text string) Value {
	if n, err := strconv.ParseUint(text, 10, 63); err == nil {
		return Int(n)
	}
	return Str(text)
}

func (f *fieldFormat) argument(name string) Value {
	i, numbered := fieldKey(name).(Int)
	switch {
	case numbered && f.automatic > 0:
		panic(ValueError.Errorf("cannot switch from automatic field numbering to manual field specification"))
	case numbered:
		f.numbered = true
	case name != "":
		return f.t.GetItem(f.named, Str(name))
	case f.numbered:
		panic(ValueError.Errorf("cannot switch from manual field specification to automatic field numbering"))
	default:
		i = Int(f.automatic)
		f.automatic++
	}
	if int(i) >= len(f.args) {
		panic(IndexError.Errorf("Replacement index %d out of range for positional args tuple", i))
	}
	return f.args[i]
}
