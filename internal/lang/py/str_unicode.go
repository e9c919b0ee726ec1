package py

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

const asciiSpace = " \t\n\v\f\r"

// IsSpace is str.isspace for one code point.
func IsSpace(r rune) bool { return unicode.IsSpace(r) || '\x1c' <= r && r <= '\x1f' }

func isLower(r rune) bool {
	return unicode.IsLower(r) || r > unicode.MaxASCII && unicode.Is(unicode.Other_Lowercase, r)
}
func isUpper(r rune) bool {
	return unicode.IsUpper(r) || r > unicode.MaxASCII && unicode.Is(unicode.Other_Uppercase, r)
}
func isCased(r rune) bool { return isLower(r) || isUpper(r) || unicode.IsTitle(r) }
func isAlnum(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// isDigit also accepts superscripts, circled digits and the like.
func isDigit(r rune) bool {
	if r <= unicode.MaxASCII || unicode.IsDigit(r) {
		return unicode.IsDigit(r)
	}
	const firstsAndLasts = "\u00b2\u00b3\u00b9\u00b9\u1369\u1371\u19da\u19da\u2070\u2070\u2074\u2079\u2080\u2089\u2460\u2468\u2474\u247c\u2488\u2490\u24ea\u24ea\u24f5\u24fd\u24ff\u24ff\u2776\u277e\u2780\u2788\u278a\u2792\U00010a40\U00010a43\U00010e60\U00010e68\U00011052\U0001105a\U0001f100\U0001f10a"
	for bounds := []rune(firstsAndLasts); len(bounds) > 0; bounds = bounds[2:] {
		if bounds[0] <= r && r <= bounds[1] {
			return true
		}
	}
	return false
}

func isNumeric(r rune) bool {
	const hanNumerals = "㐅㒃㠪㭍一七万三九二五亖亿什仟仨伍佰億兆兩八六十千卄卅卌叁参參叄四壱壹幺廾廿弌弍弎弐拾捌柒漆玖百肆萬貮貳贰阡陆陌陸零\uf96b\uf973\uf978\uf9b2\uf9d1\uf9d3\uf9fd\U00020001\U00020064\U000200e2\U00020121\U0002092a\U00020983\U0002098c\U0002099c\U00020aea\U00020afd\U00020b19\U00022390\U00022998\U00023b1b\U0002626d\U0002f890"
	return unicode.IsNumber(r) || strings.ContainsRune(hanNumerals, r)
}

// IsNameStart reports whether an identifier may start with r.
func IsNameStart(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || r > unicode.MaxASCII && unicode.In(r, unicode.Nl, unicode.Other_ID_Start)
}

// IsNamePart reports whether an identifier may go on with r.
func IsNamePart(r rune) bool {
	return IsNameStart(r) || unicode.IsDigit(r) ||
		r > unicode.MaxASCII && unicode.In(r, unicode.Mn, unicode.Mc, unicode.Pc, unicode.Other_ID_Continue)
}

func every(text string, test func(rune) bool) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !test(r) })
}

// IsIdentifier is str.isidentifier.
func IsIdentifier(text string) bool {
	valid := func(text string) bool { return every(truncate(text, 1), IsNameStart) && every(text, IsNamePart) }
	return text != "" && valid(text) && valid(norm.NFKC.String(text))
}

// onlyCase reports whether text has cased letters, all of one case.
func onlyCase(text string, inCase func(rune) bool) bool {
	return strings.ContainsFunc(text, inCase) && every(text, func(r rune) bool { return inCase(r) || !isCased(r) })
}

func isTitle(text string) bool {
	inWord := false
	for _, r := range text {
		if isCased(r) && isLower(r) != inWord {
			return false
		}
		inWord = isCased(r)
	}
	return strings.ContainsFunc(text, isCased)
}

// Upper is str.upper.
func Upper(text string) string {
	if isASCII(text) {
		return strings.ToUpper(text)
	}
	return cases.Upper(language.Und).String(text)
}

// Lower is str.lower.
func Lower(text string) string {
	if !strings.ContainsAny(text, "İΣ") {
		return strings.ToLower(text)
	}
	return recase(text, func(int, rune) func(string) string { return nil })
}

func titleCase(letter string) string {
	if isASCII(letter) {
		return strings.ToUpper(letter)
	}
	return cases.Title(language.Und).String(letter)
}

// recase changes each code point by the function chosen for it; nil means to lower case.
func recase(text string, choose func(offset int, r rune) func(string) string) string {
	var out strings.Builder
	for offset, r := range text {
		switch change := choose(offset, r); {
		case change != nil:
			out.WriteString(change(string(r)))
		case r == 'İ':
			out.WriteString("i\u0307")
		case r == 'Σ' && endsWord(text[:offset], text[offset+len("Σ"):]):
			out.WriteRune('ς')
		default:
			out.WriteRune(unicode.ToLower(r))
		}
	}
	return out.String()
}

// endsWord is Unicode's condition for a final sigma between two texts.
func endsWord(before, after string) bool {
	ignorable := func(r rune) bool {
		return strings.ContainsRune("'.:·‘’", r) || unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf, unicode.Lm, unicode.Sk)
	}
	before, after = strings.TrimRightFunc(before, ignorable), strings.TrimLeftFunc(after, ignorable)
	return strings.TrimRightFunc(before[max(0, len(before)-4):], isCased) != before[max(0, len(before)-4):] &&
		!strings.ContainsFunc(truncate(after, 1), isCased)
}

// Title is str.title.
func Title(text string) string {
	inWord := false
	return recase(text, func(_ int, r rune) (change func(string) string) {
		if !inWord {
			change = titleCase
		}
		inWord = isCased(r)
		return change
	})
}

// Capitalize is str.capitalize.
func Capitalize(text string) string {
	return recase(text, func(offset int, _ rune) func(string) string {
		if offset == 0 {
			return titleCase
		}
		return nil
	})
}

func swapCase(text string) string {
	return recase(text, func(_ int, r rune) func(string) string {
		switch {
		case isUpper(r):
			return nil
		case isLower(r):
			return Upper
		}
		return strings.Clone
	})
}

func caseFold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cherokee, r) { // the one script that folds to its capitals
			return unicode.ToUpper(r)
		}
		return r
	}, cases.Fold().String(text))
}
