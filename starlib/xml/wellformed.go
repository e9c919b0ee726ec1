package xml

import (
	"encoding/xml"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

var characterReference = pytime.Pattern(`&#(?:x([[:xdigit:]]+)|(\d+));`)

// isWellFormed makes the checks of one token that encoding/xml leaves out.
func isWellFormed(token xml.Token, written string) bool {
	switch token := token.(type) {
	case xml.StartElement:
		return isName(token.Name) && !slices.ContainsFunc(token.Attr, isBadAttribute) && valuesAreApart(written) && !hasSurrogate(written)
	case xml.CharData:
		return strings.HasPrefix(written, "<![CDATA[") || !hasSurrogate(written)
	case xml.ProcInst:
		rest := written[len("<?"+token.Target):]
		return !strings.Contains(token.Target, ":") && (rest == "?>" || strings.ContainsAny(rest[:1], spaces)) && !hasControl(written)
	case xml.Comment:
		return !hasControl(written)
	}
	return true
}

// isName rules out a colon at either end, and a bad start after a prefix.
func isName(name xml.Name) bool {
	return !strings.Contains(name.Local, ":") && !strings.ContainsAny(name.Local[:1], "-.0123456789")
}

// isBadAttribute also finds a prefix that is bound to nothing, or a reserved one that is bound anew.
func isBadAttribute(a xml.Attr) bool {
	return !isName(a.Name) || a.Name.Space == "xmlns" && (a.Value == "" || a.Name.Local == "xmlns" || (a.Name.Local == "xml") != (a.Value == xmlNamespace))
}

func valuesAreApart(tag string) bool {
	for {
		open := strings.IndexAny(tag, `"'`)
		if open < 0 {
			return true
		}
		_, tag, _ = strings.Cut(tag[open+1:], tag[open:open+1])
		if !strings.ContainsAny(tag[:1], spaces+"/>") {
			return false
		}
	}
}

// hasSurrogate finds a reference to half of a character, which encoding/xml would turn into U+FFFD.
func hasSurrogate(written string) bool {
	return strings.Contains(written, "&#") && slices.ContainsFunc(characterReference().FindAllStringSubmatch(written, -1), func(digits []string) bool {
		hexadecimal, _ := strconv.ParseInt(digits[1], 16, 32) // one of the two is empty, and gives 0
		decimal, _ := strconv.ParseInt(digits[2], 10, 32)
		return utf16.IsSurrogate(rune(hexadecimal + decimal))
	})
}

func hasControl(written string) bool {
	return strings.ContainsFunc(written, func(r rune) bool { return r < ' ' && !strings.ContainsRune(spaces, r) || r == 0xfffe || r == 0xffff })
}
