// Package html is Python's html module.
package html

import (
	"html"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// Module builds html.
func Module(m *py.Module) {
	m.Func("escape(s, quote=True)", func(t *py.Thread, a py.Args) py.Value {
		pairs := []string{"&", "&amp;", "<", "&lt;", ">", "&gt;"}
		if t.Truth(a[1]) {
			pairs = append(pairs, `"`, "&quot;", "'", "&#x27;")
		}
		return py.Str(strings.NewReplacer(pairs...).Replace(t.ToStr(t.CallMethod(a[0], "replace", py.Str(""), py.Str("")))))
	})
	reference := regexp.MustCompile(`&(#[0-9]+|#[xX][0-9a-fA-F]+|[0-9A-Za-z]+);?`)
	m.Func("unescape(s)", func(t *py.Thread, a py.Args) py.Value {
		return py.Str(reference.ReplaceAllStringFunc(t.ToStr(a[0]), unescape))
	})
	m.Lacks("entities parser")
}

// unescape reads one character reference. Python drops those to controls and noncharacters.
func unescape(reference string) string {
	digits, numeric := strings.CutPrefix(strings.ToLower(strings.TrimSuffix(reference, ";")), "&#")
	if !numeric {
		return html.UnescapeString(reference)
	}
	base := 10
	if digits[0] == 'x' {
		digits, base = digits[1:], 16
	}
	n, _ := strconv.ParseInt(digits, base, 32) // too many digits give the largest number
	switch r := rune(n); {
	case r > 0 && r < ' ' && !strings.ContainsRune("\t\n\f\r", r), r == 0x7f, unicode.Is(unicode.Noncharacter_Code_Point, r):
		return ""
	}
	return html.UnescapeString("&#" + strconv.FormatInt(n, 10) + ";")
}
