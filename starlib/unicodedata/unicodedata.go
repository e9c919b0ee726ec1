// Package unicodedata is Python's unicodedata module.
package unicodedata

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/unicode/runenames"
	"golang.org/x/text/width"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// Module builds unicodedata.
func Module(m *py.Module) {
	m.Set("unidata_version", py.Str(unicode.Version))
	m.Func("normalize(form, unistr, /)", func(t *py.Thread, a py.Args) py.Value { return py.Str(normalize(t, "normalize", a)) })
	m.Func("is_normalized(form, unistr, /)", func(t *py.Thread, a py.Args) py.Value {
		return py.Bool(normalize(t, "is_normalized", a) == t.ToStr(a[1]))
	})
	property := func(name string, get func(r rune) py.Value) {
		m.Func(name+"(chr, /)", func(_ *py.Thread, a py.Args) py.Value { return get(character(name+"() argument", a[0])) })
	}
	property("category", category)
	property("combining", func(r rune) py.Value {
		if p := norm.NFD.PropertiesString(string(r)); !p.BoundaryBefore() || p.Decomposition() == nil {
			return py.Int(p.CCC())
		}
		return py.Int(0)
	})
	property("east_asian_width", func(r rune) py.Value {
		return map[width.Kind]py.Str{
			width.Neutral: "N", width.EastAsianAmbiguous: "A", width.EastAsianWide: "W",
			width.EastAsianNarrow: "Na", width.EastAsianFullwidth: "F", width.EastAsianHalfwidth: "H",
		}[width.LookupRune(r).Kind()]
	})
	optional := func(name, complaint string, get func(r rune) py.Value) {
		m.Func(name+"(chr, default=?, /)", func(_ *py.Thread, a py.Args) py.Value {
			if v := get(character(name+"() argument 1", a[0])); v != nil {
				return v
			}
			if a[1] == nil {
				panic(py.ValueError.Errorf("%s", complaint))
			}
			return a[1]
		})
	}
	optional("name", "no such name", name)
	optional("decimal", "not a decimal", decimal)
	optional("digit", "not a digit", func(r rune) py.Value {
		if unicode.Is(unicode.No, r) {
			panic(py.Unsupported("the digit value of %c", r))
		}
		return decimal(r)
	})
	m.Func("lookup(name, /)", func(t *py.Thread, a py.Args) py.Value { return lookup(strings.ToUpper(t.ToStr(a[0]))) })
	m.Lacks("UCD bidirectional decomposition mirrored numeric ucd_3_2_0")
}

func character(argument string, v py.Value) rune {
	text, _ := py.As[py.Str](v)
	runes := []rune(text)
	if len(runes) != 1 {
		panic(py.TypeError.Errorf("%s must be a unicode character, not %s", argument, typeName(v)))
	}
	return runes[0]
}

func typeName(v py.Value) string {
	if py.IsNone(v) {
		return "None"
	}
	return py.TypeName(v)
}

func normalize(t *py.Thread, function string, a py.Args) string {
	for i, v := range a {
		if !py.IsInstance(v, py.StrType) {
			panic(py.TypeError.Errorf("%s() argument %d must be str, not %s", function, i+1, typeName(v)))
		}
	}
	form, ok := map[string]norm.Form{"NFC": norm.NFC, "NFD": norm.NFD, "NFKC": norm.NFKC, "NFKD": norm.NFKD}[t.ToStr(a[0])]
	text := t.ToStr(a[1])
	if !ok && text != "" {
		panic(py.ValueError.Errorf("invalid normalization form"))
	}
	result := form.String(text)
	if strings.Count(result, norm.GraphemeJoiner) != strings.Count(text, norm.GraphemeJoiner) { // the library breaks such runs up
		panic(py.Unsupported("normalizing more than 30 combining marks in a row"))
	}
	return result
}

func category(r rune) py.Value {
	const categories = "Ll Lu Nd Zs Po Mn Lo Lm Lt Mc Me Nl No Pc Pd Ps Pe Pi Pf Sm Sc Sk So Zl Zp Cc Cf Co Cs"
	for name := range strings.FieldsSeq(categories) {
		if unicode.Is(unicode.Categories[name], r) {
			return py.Str(name)
		}
	}
	return py.Str("Cn")
}

func name(r rune) py.Value {
	switch text := runenames.Name(r); {
	case strings.HasPrefix(text, "<CJK"):
		return py.Str(fmt.Sprintf("CJK UNIFIED IDEOGRAPH-%X", r))
	case strings.HasPrefix(text, "<Hangul"):
		panic(py.Unsupported("the name of a Hangul syllable"))
	case text == "" || text[0] == '<':
		return nil
	default:
		return py.Str(text)
	}
}

func lookup(wanted string) py.Value {
	for r := rune(0); r < 0x20000 && wanted != "" && wanted[0] != '<'; r++ {
		if runenames.Name(r) == wanted {
			return py.Str(string(r))
		}
	}
	panic(py.Unsupported("the character name %q", wanted)) // Python also knows aliases
}

// decimal relies on each script's digits being a run of ten, from zero.
func decimal(r rune) py.Value {
	n := rune(0)
	for unicode.IsDigit(r - n) {
		n++
	}
	if n == 0 {
		return nil
	}
	return py.Int((n - 1) % 10)
}
