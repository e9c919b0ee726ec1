package py

import (
	"strings"
	"unicode/utf8"
)

// percentFormat is the state of `template % values`.
type percentFormat struct {
	t        *Thread
	template string
	rest     string
	args     []Value
	mapping  Value
	bytes    bool // the template is a widened bytes
}

func (t *Thread) percent(template string, values Value, bytes bool) string {
	p := percentFormat{t: t, template: template, rest: template, args: []Value{values}, bytes: bytes}
	_, indexable := As[ItemGetter](values)
	if tuple, ok := As[Tuple](values); ok {
		p.args = tuple
	} else if _, text := textOrBytes(values); !text && (indexable || override(values, "__getitem__") != nil) {
		p.mapping = values
	}
	var out strings.Builder
	for {
		literal, rest, found := strings.Cut(p.rest, "%")
		out.WriteString(literal)
		if p.rest = rest; !found {
			break
		}
		out.WriteString(p.field())
	}
	if len(p.args) > 0 && p.mapping == nil {
		panic(TypeError.Errorf("not all arguments converted during string formatting"))
	}
	return out.String()
}

func (p *percentFormat) take(set string) (c byte) {
	if p.rest != "" && strings.IndexByte(set, p.rest[0]) >= 0 {
		c, p.rest = p.rest[0], p.rest[1:]
	}
	return c
}

func (p *percentFormat) next() (v Value) {
	if len(p.args) == 0 {
		panic(TypeError.Errorf("not enough arguments for format string"))
	}
	v, p.args = p.args[0], p.args[1:]
	return v
}

func (p *percentFormat) number() int {
	n := 0
	if p.take("*") != 0 {
		v := p.next()
		if AsInteger(v) == nil {
			panic(TypeError.Errorf("* wants int"))
		}
		n = p.t.ToInt(v)
		CheckSize(max(n, -n), 1)
		return n
	}
	for digit := p.take("0123456789"); digit != 0; digit = p.take("0123456789") {
		n = n*10 + int(digit-'0')
		CheckSize(n, 1)
	}
	return n
}

// key reads the rest of %(key) and makes its value the only argument.
func (p *percentFormat) key() {
	if p.mapping == nil {
		panic(TypeError.Errorf("format requires a mapping"))
	}
	end := closing(p.rest, '(', ')')
	if end < 0 {
		panic(ValueError.Errorf("incomplete format key"))
	}
	var key Value = Str(p.rest[:end])
	if p.bytes {
		key = narrow(key)
	}
	p.args, p.rest = []Value{p.t.GetItem(p.mapping, key)}, p.rest[end+1:]
}

// closing finds the bracket that closes one opened before text, or returns -1.
func closing(text string, opener, closer byte) int {
	depth := 1
	for i := range len(text) {
		switch text[i] {
		case opener:
			depth++
		case closer:
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

func (p *percentFormat) field() string {
	if p.take("%") != 0 {
		return "%"
	}
	if p.take("(") != 0 {
		p.key()
	}
	flags := p.rest[:len(p.rest)-len(strings.TrimLeft(p.rest, "-+ #0"))]
	p.rest = p.rest[len(flags):]
	has := func(flag string) bool { return strings.Contains(flags, flag) }
	spec := Spec{Fill: ' ', Align: '>', Alternate: has("#"), Width: p.number(), Precision: -1}
	if spec.Width < 0 || has("-") {
		spec.Align, spec.Width = '<', max(spec.Width, -spec.Width)
	}
	if p.take(".") != 0 {
		spec.Precision = max(p.number(), 0)
	}
	if p.take("hlL"); p.rest == "" {
		panic(ValueError.Errorf("incomplete format"))
	}
	code, size := utf8.DecodeRuneInString(p.rest)
	p.rest, spec.Type = p.rest[size:], code
	v := p.next()
	if strings.ContainsRune("srac", code) || p.bytes && code == 'b' {
		return spec.Pad(p.text(v, spec), '>')
	}
	if has("+") {
		spec.Sign = '+'
	} else if has(" ") {
		spec.Sign = ' '
	}
	if has("0") && spec.Align != '<' {
		spec.Fill, spec.Align = '0', '='
	}
	switch {
	case strings.ContainsRune("diuoxX", code):
		return p.integer(v, spec)
	case strings.ContainsRune("eEfFgG", code):
		return formatFloat(p.t.ToFloat(v), spec)
	}
	shown := code
	if code < ' ' || code > '~' {
		shown = '?'
	}
	panic(ValueError.Errorf("unsupported format character '%c' (%#x) at index %d",
		shown, code, utf8.RuneCountInString(p.template[:len(p.template)-len(p.rest)])-1))
}

func (p *percentFormat) text(v Value, spec Spec) string {
	var text string
	switch {
	case p.bytes && (spec.Type == 's' || spec.Type == 'b'):
		text = string(widen(Bytes(p.t.ToBytes(v))))
	case p.bytes && spec.Type == 'c':
		panic(Unsupported("%%c in bytes"))
	case p.bytes:
		text = p.t.Convert(v, 'a')
	case spec.Type != 'c':
		text = p.t.Convert(v, byte(spec.Type))
	case AsInteger(v) != nil:
		return character(p.t.sliceIndex(v, 0), OverflowError, "%c")
	default:
		s, ok := As[Str](v)
		if !ok || s.Len(p.t) != 1 {
			panic(TypeError.Errorf("%%c requires int or char"))
		}
		return string(s)
	}
	return truncate(text, spec.Precision)
}

func (p *percentFormat) integer(v Value, spec Spec) string {
	n := p.t.asIndex(v)
	if _, number := As[Inter](v); n == nil {
		if strings.ContainsRune("oxX", spec.Type) {
			panic(TypeError.Errorf("%%%c format: an integer is required, not %s", spec.Type, TypeName(v)))
		} else if !number && override(v, "__int__") == nil {
			panic(TypeError.Errorf("%%%c format: a real number is required, not %s", spec.Type, TypeName(v)))
		}
		n = p.t.Int(v)
	}
	negative, prefix, digits := integerDigits(p.t, n, spec.Type)
	if !spec.Alternate {
		prefix = ""
	}
	return spec.Number(negative, prefix, strings.Repeat("0", max(0, spec.Precision-len(digits)))+digits, "")
}
