package py

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func (Str) Define(c *Type) {
	d := Members[Str](c)
	d.New("(object='', encoding=?, errors=?)", func(t *Thread, a Args) Value {
		if a[1] == nil && a[2] == nil {
			return Str(t.Str(a[0]))
		}
		if IsInstance(a[0], StrType) {
			panic(TypeError.Errorf("decoding str is not supported"))
		}
		return Str(Decode(t.ToBytes(a[0]), t.strOr(a[1], "utf-8"), t.strOr(a[2], "strict")))
	})
	d.Method("encode(encoding='utf-8', errors='strict')", func(t *Thread, s Str, a Args) Value {
		return Bytes(Encode(string(s), t.ToStr(a[0]), t.ToStr(a[1])))
	})
	d.Method("format(*args, **kwargs)", func(t *Thread, s Str, a Args) Value {
		return Str((&fieldFormat{t: t, args: a[0].(Tuple), named: a[1]}).expand(string(s), 0))
	})
	d.Method("format_map(mapping, /)", func(t *Thread, s Str, a Args) Value {
		return Str((&fieldFormat{t: t, named: a[0]}).expand(string(s), 0))
	})
	d.Method("join(iterable, /)", strJoin)
	d.StaticMethod("maketrans(x, y=?, z='', /)", makeTrans)
	d.Method("translate(table, /)", translate)
	defineCases(d)
	defineSearches(d)
	defineSplits(d)
	definePadding(d)
	d.Lacks("")
}

func (t *Thread) strOr(v Value, absent string) string {
	if v == nil {
		return absent
	}
	return t.ToStr(v)
}

func defineCases(d Table[Str]) {
	for name, change := range map[string]func(string) string{
		"upper": Upper, "lower": Lower, "title": Title, "capitalize": Capitalize, "swapcase": swapCase, "casefold": caseFold,
	} {
		d.Method(name+"()", func(_ *Thread, s Str, _ Args) Value { return Str(change(string(s))) })
	}
	all := func(test func(rune) bool) func(string) bool {
		return func(text string) bool { return text != "" && every(text, test) }
	}
	for name, test := range map[string]func(string) bool{
		"isalnum": all(isAlnum), "isalpha": all(unicode.IsLetter), "isdecimal": all(unicode.IsDigit),
		"isdigit": all(isDigit), "isnumeric": all(isNumeric), "isspace": all(IsSpace),
		"isascii": isASCII, "isidentifier": IsIdentifier, "istitle": isTitle,
		"islower":     func(text string) bool { return onlyCase(text, isLower) },
		"isupper":     func(text string) bool { return onlyCase(text, isUpper) },
		"isprintable": func(text string) bool { return every(text, unicode.IsPrint) },
	} {
		d.Method(name+"()", func(_ *Thread, s Str, _ Args) Value { return Bool(test(string(s))) })
	}
}

// window applies the start and end arguments of a search. ok is false if start is past end.
func (t *Thread) window(s Str, from, to Value) (text string, start int, ok bool) {
	if IsNone(from) && IsNone(to) {
		return string(s), 0, true
	}
	x := t.index(s)
	start, stop, _ := (&Slice{Start: from, Stop: to}).bounds(t, x.length)
	if start > stop || t.sliceIndex(from, 0) > x.length {
		return "", 0, false
	}
	return string(x.slice(start, stop)), start, true
}

func defineSearches(d Table[Str]) {
	const bounds = ", start=None, end=None, /)"
	for name, search := range map[string]func(text, part string) int{
		"find": strings.Index, "index": strings.Index, "rfind": strings.LastIndex, "rindex": strings.LastIndex,
	} {
		d.Method(name+"(sub"+bounds, func(t *Thread, s Str, a Args) Value {
			text, start, ok := t.window(s, a[1], a[2])
			if offset := search(text, t.ToStr(a[0])); ok && offset >= 0 {
				return Int(start + utf8.RuneCountInString(text[:offset]))
			}
			if strings.HasSuffix(name, "index") {
				panic(ValueError.Errorf("substring not found"))
			}
			return Int(-1)
		})
	}
	d.Method("count(sub"+bounds, func(t *Thread, s Str, a Args) Value {
		if text, _, ok := t.window(s, a[1], a[2]); ok {
			return Int(strings.Count(text, t.ToStr(a[0])))
		}
		return Int(0)
	})
	for name, has := range map[string]func(text, part string) bool{"startswith": strings.HasPrefix, "endswith": strings.HasSuffix} {
		d.Method(name+"(affix"+bounds, func(t *Thread, s Str, a Args) Value {
			text, _, ok := t.window(s, a[1], a[2])
			affixes, several := As[Tuple](a[0])
			if !several {
				if affixes = Tuple(a[:1]); !IsInstance(a[0], StrType) {
					panic(TypeError.Errorf("%s first arg must be str or a tuple of str, not %s", name, TypeName(a[0])))
				}
			}
			return Bool(ok && slices.ContainsFunc(affixes, func(affix Value) bool { return has(text, t.ToStr(affix)) }))
		})
	}
	d.Method("replace(old, new, count=-1, /)", func(t *Thread, s Str, a Args) Value {
		for i, arg := range a[:2] {
			if _, ok := As[Str](arg); !ok {
				panic(TypeError.Errorf("replace() argument %d must be str, not %s", i+1, argumentType(arg)))
			}
		}
		return Str(strings.Replace(string(s), t.ToStr(a[0]), t.ToStr(a[1]), t.ToInt(a[2])))
	})
	d.Method("removeprefix(prefix, /)", func(t *Thread, s Str, a Args) Value { return Str(strings.TrimPrefix(string(s), t.ToStr(a[0]))) })
	d.Method("removesuffix(suffix, /)", func(t *Thread, s Str, a Args) Value { return Str(strings.TrimSuffix(string(s), t.ToStr(a[0]))) })
	for name, trim := range map[string]func(string, func(rune) bool) string{
		"strip": strings.TrimFunc, "lstrip": strings.TrimLeftFunc, "rstrip": strings.TrimRightFunc,
	} {
		d.Method(name+"(chars=None, /)", func(_ *Thread, s Str, a Args) Value {
			if IsNone(a[0]) {
				return Str(trim(string(s), IsSpace))
			}
			chars, ok := As[Str](a[0])
			if !ok {
				panic(TypeError.Errorf("%s arg must be None or str", name))
			}
			return Str(trim(string(s), func(r rune) bool { return strings.ContainsRune(string(chars), r) }))
		})
	}
}

func argumentType(v Value) string {
	if IsNone(v) {
		return "None"
	}
	return TypeName(v)
}

func (t *Thread) separator(v Value) string {
	if t.ToStr(v) == "" {
		panic(ValueError.Errorf("empty separator"))
	}
	return t.ToStr(v)
}

func defineSplits(d Table[Str]) {
	d.Method("split(sep=None, maxsplit=-1)", func(t *Thread, s Str, a Args) Value {
		return StrList(t.split(string(s), a[0], t.ToInt(a[1])))
	})
	d.Method("rsplit(sep=None, maxsplit=-1)", func(t *Thread, s Str, a Args) Value {
		sep := a[0]
		if text, ok := As[Str](sep); ok {
			sep = Str(backwards(string(text)))
		}
		parts := t.split(backwards(string(s)), sep, t.ToInt(a[1]))
		for i, part := range parts {
			parts[i] = backwards(part)
		}
		slices.Reverse(parts)
		return StrList(parts)
	})
	d.Method("splitlines(keepends=False)", func(t *Thread, s Str, a Args) Value {
		return StrList(splitLines(string(s), lineBreaks, t.Truth(a[0])))
	})
	d.Method("partition(sep, /)", func(t *Thread, s Str, a Args) Value {
		if before, after, found := strings.Cut(string(s), t.separator(a[0])); found {
			return Tuple{Str(before), a[0], Str(after)}
		}
		return Tuple{s, Str(""), Str("")}
	})
	d.Method("rpartition(sep, /)", func(t *Thread, s Str, a Args) Value {
		sep := t.separator(a[0])
		if i := strings.LastIndex(string(s), sep); i >= 0 {
			return Tuple{s[:i], a[0], s[i+len(sep):]}
		}
		return Tuple{Str(""), Str(""), s}
	})
}

func backwards(text string) string {
	runes := []rune(text)
	slices.Reverse(runes)
	return string(runes)
}

func (t *Thread) split(text string, sep Value, limit int) []string {
	if limit < 0 || limit > len(text) {
		limit = -2
	}
	if !IsNone(sep) {
		if _, ok := As[Str](sep); !ok {
			panic(TypeError.Errorf("must be str or None, not %s", TypeName(sep)))
		}
		return strings.SplitN(text, t.separator(sep), limit+1)
	}
	var parts []string
	for text = strings.TrimLeftFunc(text, IsSpace); text != ""; text = strings.TrimLeftFunc(text, IsSpace) {
		end := strings.IndexFunc(text, IsSpace)
		if end < 0 || len(parts) == limit {
			end = len(text)
		}
		parts, text = append(parts, text[:end]), text[end:]
	}
	return parts
}

const lineBreaks = "\n\r\v\f\x1c\x1d\x1e\u0085\u2028\u2029"

func splitLines(text, breaks string, keepEnds bool) []string {
	var lines []string
	for text != "" {
		end := strings.IndexAny(text, breaks)
		if end < 0 {
			return append(lines, text)
		}
		_, size := utf8.DecodeRuneInString(text[end:])
		if strings.HasPrefix(text[end:], "\r\n") {
			size++
		}
		next := end + size
		if keepEnds {
			end = next
		}
		lines, text = append(lines, text[:end]), text[next:]
	}
	return lines
}

func definePadding(d Table[Str]) {
	for name, share := range map[string]func(missing, width int) int{ // how much of the fill goes first
		"ljust":  func(int, int) int { return 0 },
		"rjust":  func(missing, _ int) int { return missing },
		"center": func(missing, width int) int { return missing/2 + missing&width&1 },
	} {
		d.Method(name+"(width, fillchar=' ', /)", func(t *Thread, s Str, a Args) Value {
			width, fill := max(t.ToInt(a[0]), 0), t.ToStr(a[1])
			if utf8.RuneCountInString(fill) != 1 {
				panic(TypeError.Errorf("The fill character must be exactly one character long"))
			}
			CheckSize(width, 1)
			missing := max(width-s.Len(t), 0)
			before := share(missing, width)
			return Str(strings.Repeat(fill, before) + string(s) + strings.Repeat(fill, missing-before))
		})
	}
	d.Method("zfill(width, /)", func(t *Thread, s Str, a Args) Value {
		width, sign := max(t.ToInt(a[0]), 0), 0
		CheckSize(width, 1)
		if s != "" && (s[0] == '+' || s[0] == '-') {
			sign = 1
		}
		return s[:sign] + Str(strings.Repeat("0", max(width-s.Len(t), 0))) + s[sign:]
	})
	d.Method("expandtabs(tabsize=8)", func(t *Thread, s Str, a Args) Value {
		var out strings.Builder
		size, column := t.ToInt(a[0]), 0
		CheckSize(size, 1)
		for _, r := range s {
			if r != '\t' {
				out.WriteRune(r)
				if column++; r == '\n' || r == '\r' {
					column = 0
				}
			} else if size > 0 {
				out.WriteString(strings.Repeat(" ", size-column%size))
				column = 0
			}
		}
		return Str(out.String())
	})
}

func strJoin(t *Thread, s Str, a Args) Value {
	if !IsIterable(a[0]) {
		panic(TypeError.Errorf("can only join an iterable"))
	}
	items := t.Items(a[0])
	texts := make([]string, len(items))
	for i, item := range items {
		text, ok := As[Str](item)
		if !ok {
			panic(TypeError.Errorf("sequence item %d: expected str instance, %s found", i, TypeName(item)))
		}
		texts[i] = string(text)
	}
	return Str(strings.Join(texts, string(s)))
}

func makeTrans(t *Thread, a Args) Value {
	table := NewDict()
	if a[1] == nil {
		source, ok := As[*Dict](a[0])
		if !ok {
			panic(TypeError.Errorf("if you give only one argument to maketrans it must be a dict"))
		}
		for key, v := range source.All() {
			if text, ok := As[Str](key); ok {
				if text.Len(t) != 1 {
					panic(ValueError.Errorf("string keys in translate table must be of length 1"))
				}
				key = Int([]rune(text)[0])
			}
			table.Set(t, t.ToIndex(key), v)
		}
		return table
	}
	from, to := []rune(t.ToStr(a[0])), []rune(t.ToStr(a[1]))
	if len(from) != len(to) {
		panic(ValueError.Errorf("the first two maketrans arguments must have equal length"))
	}
	for i := range from {
		table.Set(t, Int(from[i]), Int(to[i]))
	}
	for _, r := range t.ToStr(a[2]) {
		table.Set(t, Int(r), None)
	}
	return table
}

func translate(t *Thread, s Str, a Args) Value {
	var out strings.Builder
	for _, r := range s {
		var v Value
		if table, ok := a[0].(*Dict); ok {
			v = table.Get(t, Int(r))
		} else {
			t.Catch(LookupError, func() { v = t.GetItem(a[0], Int(r)) })
		}
		switch text, isText := As[Str](v); {
		case v == nil:
			out.WriteRune(r)
		case isText:
			out.WriteString(string(text))
		case AsInteger(v) != nil:
			out.WriteString(character(t.ToInt(v), ValueError, "character mapping"))
		case !IsNone(v):
			panic(TypeError.Errorf("character mapping must return integer, None or str"))
		}
	}
	return Str(out.String())
}
