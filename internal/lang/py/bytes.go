package py

import (
	"encoding/hex"
	"strings"
	"unicode"
)

// The methods of bytes are those of str, run on a text with one code point for each byte.
// Bytes that Unicode, unlike ASCII, takes for letters or spaces are moved to a private range.
const privateUse = 0xE000

func widen(b Bytes) Str {
	runes := make([]rune, len(b))
	for i := range len(b) {
		if runes[i] = rune(b[i]); b[i] > unicode.MaxASCII || '\x1c' <= b[i] && b[i] <= '\x1f' {
			runes[i] += privateUse
		}
	}
	return Str(runes)
}

// narrow undoes widen, in a text or in a list or tuple of texts.
func narrow(v Value) Value {
	switch v := v.(type) {
	case Str:
		data := make([]byte, 0, len(v))
		for _, r := range v {
			data = append(data, byte(r))
		}
		return Bytes(data)
	case Tuple:
		return Tuple(mapItems(v, narrow))
	case *List:
		return NewList(mapItems(v.Items, narrow)...)
	}
	return v
}

func mapItems(items []Value, change func(Value) Value) []Value {
	changed := make([]Value, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}

func (t *Thread) byteOf(v Value, what string) byte {
	n := t.sliceIndex(t.ToIndex(v), 0)
	if n < 0 || n > 0xff {
		panic(ValueError.Errorf("%s must be in range(0, 256)", what))
	}
	return byte(n)
}

// bytesFrom reads bytes, or an iterable of their values.
func (t *Thread) bytesFrom(v Value) Bytes {
	if b, ok := As[Bytes](v); ok {
		return b
	}
	if !IsIterable(v) || IsInstance(v, StrType) {
		panic(TypeError.Errorf("cannot convert '%s' object to bytes", TypeName(v)))
	}
	var data []byte
	for item := range t.Each(v) {
		data = append(data, t.byteOf(item, "bytes"))
	}
	return Bytes(data)
}

func (b Bytes) Binary(t *Thread, op Op, other Value, reflected bool) Value {
	switch {
	case op == Add && !reflected:
		if other, ok := As[Bytes](other); ok {
			return Bytes(t.concat(Str(b), Str(other)))
		}
	case op == Mul:
		if count, ok := t.repeatCount(other, len(b)); ok {
			return Bytes(strings.Repeat(string(b), count))
		}
	case op == Mod && !reflected:
		return narrow(Str(t.percent(string(widen(b)), other, true)))
	}
	return nil
}

func (b Bytes) Compare(_ *Thread, op Op, other Value) Value {
	if other, ok := As[Bytes](other); ok {
		return op.Holds(strings.Compare(string(b), string(other)))
	}
	return nil
}

func (b Bytes) HashValue(t *Thread) int64 { return Str(b).HashValue(t) }
func (b Bytes) Len(*Thread) int           { return len(b) }
func (b Bytes) Plain(*Thread) any         { return []byte(b) }

func (b Bytes) Repr(*Thread) string {
	return "b" + quote(Decode([]byte(b), "latin-1", "strict"), func(r rune) bool { return ' ' <= r && r <= '~' })
}

func (b Bytes) Contains(t *Thread, item Value) bool {
	if AsInteger(item) != nil {
		return strings.IndexByte(string(b), t.byteOf(item, "byte")) >= 0
	}
	return strings.Contains(string(b), string(t.ToBytes(item)))
}

func (b Bytes) Iter(*Thread) Iterator {
	i := -1
	return NewIterator("bytes_iterator", func() (Value, bool) {
		if i++; i == len(b) {
			return nil, false
		}
		return Int(b[i]), true
	})
}

func (b Bytes) GetItem(t *Thread, key Value) Value {
	slice, ok := key.(*Slice)
	if !ok {
		return Int(b[t.Position(key, len(b), "byte")])
	}
	if start, step, count := slice.Indices(t, len(b)); step == 1 {
		return b[start : start+count]
	}
	return Bytes(Select(t, slice, []byte(b)))
}

const bytesSignature = "(source=b'', encoding=?, errors=?)"

func newBytes(t *Thread, a Args) Bytes {
	switch text, isText := As[Str](a[0]); {
	case isText && a[1] == nil:
		panic(TypeError.Errorf("string argument without an encoding"))
	case isText:
		return Bytes(Encode(string(text), t.ToStr(a[1]), t.strOr(a[2], "strict")))
	case a[1] != nil:
		panic(TypeError.Errorf("encoding without a string argument"))
	case AsInteger(a[0]) != nil:
		if t.ToInt(a[0]) < 0 {
			panic(ValueError.Errorf("negative count"))
		}
		CheckSize(t.ToInt(a[0]), 1)
		return Bytes(make([]byte, t.ToInt(a[0])))
	}
	if b, ok := t.special(a[0], "__bytes__"); ok {
		return Arg[Bytes](b, "bytes from __bytes__")
	}
	return t.bytesFrom(a[0])
}

func (Bytes) Define(c *Type) {
	d := Members[Bytes](c)
	d.New(bytesSignature, func(t *Thread, a Args) Value { return newBytes(t, a) })
	d.ClassMethod("fromhex(string, /)", func(t *Thread, _ *Type, a Args) Value { return fromHex(t.ToStr(a[0])) })
	defineBytesReaders(d)
	d.Method("join(iterable, /)", func(t *Thread, b Bytes, a Args) Value {
		var parts []string
		for i, item := range t.Items(a[0]) {
			part, ok := As[Bytes](item)
			if !ok {
				panic(TypeError.Errorf("sequence item %d: expected a bytes-like object, %s found", i, TypeName(item)))
			}
			parts = append(parts, string(part))
		}
		return Bytes(strings.Join(parts, string(b)))
	})
	d.Method("splitlines(keepends=False)", func(t *Thread, b Bytes, a Args) Value {
		return narrow(StrList(splitLines(string(widen(b)), "\r\n", t.Truth(a[0]))))
	})
	d.StaticMethod("maketrans(frm, to, /)", func(t *Thread, a Args) Value {
		from, to, table := t.ToBytes(a[0]), t.ToBytes(a[1]), make([]byte, 256)
		if len(from) != len(to) {
			panic(ValueError.Errorf("maketrans arguments must have same length"))
		}
		for i := range table {
			table[i] = byte(i)
		}
		for i, c := range from {
			table[c] = to[i]
		}
		return Bytes(table)
	})
	d.Method("translate(table, /, delete=b'')", translateBytes)
	borrowStrMethods(d, bytesEditors)
	d.Lacks("")
}

// The methods that bytes borrows from str: those that give a number or a bool, and the others.
const (
	bytesTests   = "count endswith find index isalnum isalpha isdigit islower isspace istitle isupper rfind rindex startswith"
	bytesEditors = "capitalize center expandtabs ljust lower lstrip partition removeprefix removesuffix replace rjust " +
		"rpartition rsplit rstrip split strip swapcase title upper zfill"
)

// defineBytesReaders declares the methods that are the same for a bytearray.
func defineBytesReaders(d Table[Bytes]) {
	d.Method("decode(encoding='utf-8', errors='strict')", func(t *Thread, b Bytes, a Args) Value {
		return Str(Decode([]byte(b), t.ToStr(a[0]), t.ToStr(a[1])))
	})
	d.Method("hex(sep='', !bytes_per_sep=1)", func(t *Thread, b Bytes, a Args) Value {
		pairs := make([]string, len(b))
		for i := range pairs {
			pairs[i] = hex.EncodeToString([]byte{b[i]})
		}
		return Str(strings.Join(pairs, t.ToStr(a[0])))
	})
	d.Method("isascii()", func(_ *Thread, b Bytes, _ Args) Value { return Bool(isASCII(string(b))) })
	borrowStrMethods(d, bytesTests)
}

func borrowStrMethods(d Table[Bytes], names string) {
	for name := range strings.FieldsSeq(names) {
		original := StrType.Lookup(name).(*Builtin)
		d.Method(strings.Replace(original.text, "' '", "?", 1), func(t *Thread, b Bytes, a Args) Value {
			a = mapItems(a, t.widenArgument)
			if AsInteger(append(a, None)[0]) != nil && strings.HasPrefix(original.text, name+"(sub") {
				a[0] = widen(Bytes([]byte{t.byteOf(a[0], "byte")}))
			}
			return narrow(original.body(t, widen(b), a))
		})
	}
}

func (t *Thread) widenArgument(v Value) Value {
	switch v := Unwrap(v).(type) {
	case nil: // the default fill
		return Str(" ")
	case Str, Bytes:
		return widen(Bytes(t.ToBytes(v)))
	case Tuple:
		return Tuple(mapItems(v, t.widenArgument))
	}
	return v
}

func translateBytes(t *Thread, b Bytes, a Args) Value {
	var table, out []byte
	if !IsNone(a[0]) {
		if table = t.ToBytes(a[0]); len(table) != 256 {
			panic(ValueError.Errorf("translation table must be 256 characters long"))
		}
	}
	deleted := string(t.ToBytes(a[1]))
	for _, c := range []byte(b) {
		if strings.IndexByte(deleted, c) >= 0 {
			continue
		}
		if table != nil {
			c = table[c]
		}
		out = append(out, c)
	}
	return Bytes(out)
}

func fromHex(text string) Bytes {
	var data []byte
	for rest := strings.TrimLeft(text, asciiSpace); rest != ""; rest = strings.TrimLeft(rest[2:], asciiSpace) {
		var err error
		if data, err = hex.AppendDecode(data, []byte((rest + " ")[:2])); err != nil {
			position := len(text) - len(strings.TrimLeft(rest, "0123456789abcdefABCDEF"))
			panic(ValueError.Errorf("non-hexadecimal number found in fromhex() arg at position %d", position))
		}
	}
	return Bytes(data)
}
