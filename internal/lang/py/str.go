package py

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"
)

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// textIndex finds the code points of a text by number.
type textIndex struct {
	text   string
	length int
	marks  []int // for a long text that is not ASCII, the offset of every markStep-th code point
}

const markStep = 32

// index measures a text. The last few long ones are remembered, so that a loop over
// the positions of a text, or one that adds to a text and measures it, takes linear time.
func (t *Thread) index(s Str) textIndex {
	text := string(s)
	if len(text) <= markStep {
		return textIndex{text: text, length: utf8.RuneCountInString(text)}
	}
	i := slices.IndexFunc(t.texts[:], func(known textIndex) bool {
		return unsafe.StringData(known.text) == unsafe.StringData(text) && len(known.text) <= len(text)
	})
	if i < 0 {
		copy(t.texts[1:], t.texts[:])
		i, t.texts[0] = 0, textIndex{}
	}
	t.texts[i].extend(text)
	return t.texts[i]
}

// extend makes x the index of a text that starts with its own.
func (x *textIndex) extend(text string) {
	start := len(x.text)
	if x.text = text; x.marks == nil && isASCII(text[start:]) {
		x.length = len(text)
		return
	}
	if x.marks == nil {
		start, x.length = 0, 0
	}
	for offset := range text[start:] {
		if x.length%markStep == 0 {
			x.marks = append(x.marks, start+offset)
		}
		x.length++
	}
}

// offset returns the byte offset of code point i, which is at most the length.
func (x textIndex) offset(i int) int {
	if x.length == len(x.text) || i == x.length {
		return i + len(x.text) - x.length
	}
	offset := 0
	if x.marks != nil {
		offset, i = x.marks[i/markStep], i%markStep
	}
	for ; i > 0; i-- {
		_, size := utf8.DecodeRuneInString(x.text[offset:])
		offset += size
	}
	return offset
}

func (x textIndex) slice(start, stop int) Str { return Str(x.text[x.offset(start):x.offset(stop)]) }

// truncate keeps the first n code points, or all if n is negative.
func truncate(text string, n int) string {
	for offset := range text {
		if n--; n == -1 {
			return text[:offset]
		}
	}
	return text
}

// character returns the text of a code point. Errors are of the given class and name the caller.
func character(code int, class *Type, caller string) string {
	if code < 0 || code > unicode.MaxRune {
		panic(class.Errorf("%s arg not in range(0x110000)", caller))
	}
	if !utf8.ValidRune(rune(code)) {
		panic(Unsupported("a lone surrogate (U+%04X)", code))
	}
	return string(rune(code))
}

// repeatCount reads the other operand of a sequence's *, whose items take size bytes in all.
func (t *Thread) repeatCount(v Value, size int) (count int, ok bool) {
	if t.asIndex(v) == nil {
		return 0, false
	}
	count = max(t.ToInt(v), 0)
	t.Reserve(count, size)
	return count, true
}

func (s Str) Binary(t *Thread, op Op, other Value, reflected bool) Value {
	switch {
	case op == Add && !reflected:
		if other, ok := As[Str](other); ok {
			return t.concat(s, other)
		}
	case op == Mul:
		if count, ok := t.repeatCount(other, len(s)); ok {
			return Str(strings.Repeat(string(s), count))
		}
	case op == Mod && !reflected:
		return Str(t.percent(string(s), other, false))
	}
	return nil
}

// concat joins two texts. A long result gets spare room, and the next text added to it goes there,
// so that `sql += line` in a loop takes linear time. No byte that a Str shows is ever changed.
func (t *Thread) concat(a, b Str) Str {
	const long = 512
	if len(a) < long {
		return a + b
	}
	i := 0
	for i < len(t.growing)-1 && unsafe.SliceData(t.growing[i]) != unsafe.StringData(string(a)) {
		i++
	}
	buffer := t.growing[i]
	if unsafe.SliceData(buffer) != unsafe.StringData(string(a)) || len(buffer) != len(a) {
		buffer = append(make([]byte, 0, len(a)+len(b)), a...)
	}
	buffer = append(buffer, b...)
	copy(t.growing[1:], t.growing[:i])
	t.growing[0] = buffer
	return Str(unsafe.String(unsafe.SliceData(buffer), len(buffer)))
}

func (s Str) Compare(_ *Thread, op Op, other Value) Value {
	if other, ok := As[Str](other); ok {
		return op.Holds(strings.Compare(string(s), string(other)))
	}
	return nil
}

func (s Str) HashValue(t *Thread) int64 {
	t.unstable = true
	return hashString(string(s))
}

func (s Str) Len(t *Thread) int  { return t.index(s).length }
func (s Str) Str(*Thread) string { return string(s) }
func (s Str) Plain(*Thread) any  { return string(s) }

func (s Str) Contains(_ *Thread, item Value) bool {
	part, ok := As[Str](item)
	if !ok {
		panic(TypeError.Errorf("'in <string>' requires string as left operand, not %s", TypeName(item)))
	}
	return strings.Contains(string(s), string(part))
}

func (s Str) Iter(*Thread) Iterator {
	return NewIterator("str_iterator", func() (Value, bool) {
		_, size := utf8.DecodeRuneInString(string(s))
		first := s[:size]
		s = s[size:]
		return first, size > 0
	})
}

func (s Str) GetItem(t *Thread, key Value) Value {
	x := t.index(s)
	slice, ok := key.(*Slice)
	if !ok {
		i := t.Position(key, x.length, "string")
		return x.slice(i, i+1)
	}
	if start, step, count := slice.Indices(t, x.length); step == 1 {
		return x.slice(start, start+count)
	}
	return Str(Select(t, slice, []rune(s)))
}

func (s Str) Format(_ *Thread, text string) string {
	if text == "" {
		return string(s)
	}
	spec := ParseSpec(text, s)
	switch {
	case spec.Grouping != 0 && spec.Type == 0:
		panic(ValueError.Errorf("Cannot specify '%c' with 's'.", spec.Grouping))
	case spec.Type != 0 && spec.Type != 's':
		panic(unknownCode(spec.Type, "str"))
	case spec.Sign == ' ':
		panic(ValueError.Errorf("Space not allowed in string format specifier"))
	case spec.Sign != 0:
		panic(ValueError.Errorf("Sign not allowed in string format specifier"))
	case spec.PositiveZero:
		panic(ValueError.Errorf("Negative zero coercion (z) not allowed in string format specifier"))
	case spec.Alternate:
		panic(ValueError.Errorf("Alternate form (#) not allowed in string format specifier"))
	case spec.Align == '=':
		panic(ValueError.Errorf("'=' alignment not allowed in string format specifier"))
	}
	return spec.Pad(truncate(string(s), spec.Precision), '<')
}

func (s Str) Repr(*Thread) string { return quote(string(s), unicode.IsPrint) }

// quote writes a string literal, escaping what is not printable.
func quote(text string, printable func(rune) bool) string {
	mark := '\''
	if strings.Contains(text, "'") && !strings.Contains(text, `"`) {
		mark = '"'
	}
	var out strings.Builder
	out.WriteRune(mark)
	for _, r := range text {
		switch {
		case r == mark || r == '\\':
			out.WriteByte('\\')
			out.WriteRune(r)
		case printable(r):
			out.WriteRune(r)
		default:
			out.WriteString(escape(r))
		}
	}
	out.WriteRune(mark)
	return out.String()
}

func escape(r rune) string {
	switch {
	case r == '\n':
		return `\n`
	case r == '\r':
		return `\r`
	case r == '\t':
		return `\t`
	case r <= 0xff:
		return fmt.Sprintf(`\x%02x`, r)
	case r <= 0xffff:
		return fmt.Sprintf(`\u%04x`, r)
	}
	return fmt.Sprintf(`\U%08x`, r)
}

func escapeNonASCII(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r > unicode.MaxASCII {
			out.WriteString(escape(r))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
