package parser_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

func TestFaults(t *testing.T) {
	for source, want := range map[string]string{
		"x = 'a\ny = 1":                     "line 1: SyntaxError: unterminated string literal",
		"\nx = '''a\n\n":                    "line 2: SyntaxError: unterminated triple-quoted",
		"x = [1,\n 2)":                      "line 2: SyntaxError: closing parenthesis ')' does not match",
		"x = {'a': 1\n 'b': 2}":             "line 2: SyntaxError: invalid syntax: expected ',' or '}'",
		"if x = 1: pass":                    "expected ':', but found '='",
		"if x:\n    a\n  b":                 "line 3: IndentationError: unindent does not match",
		"a\n  b":                            "line 2: IndentationError: unexpected indent",
		"if x:\n\ta\n        b":             "line 3: TabError",
		"x = “a”":                           "invalid character '“' (U+201C)",
		"x =\u00a01":                        "invalid non-printable character U+00A0",
		"x = '\xe7'":                        "not UTF-8",
		`x = "C:\Users"`:                    `truncated \U escape`,
		"x = 08":                            "leading zeros",
		"x = 1abc":                          "invalid decimal literal",
		"print 'a'":                         "Missing parentheses",
		"f(a=1, 2)":                         "positional argument follows keyword argument",
		"f(a=1, a=2)":                       "keyword argument repeated: a",
		"def f(a=1, b): pass":               "parameter without a default",
		"f() = 1":                           "cannot assign to",
		"f'{}'":                             "valid expression required",
		"f'a}'":                             "single '}' is not allowed",
		"f'{a!x}'":                          "invalid conversion character",
		"try: a\nexcept A, B: b":            "must be parenthesized",
		"try: a\nb":                         "expected 'except' or 'finally'",
		"x = 1 + \\":                        "unexpected EOF",
		"match x:\n case y: a\n case 1: b":  "unreachable",
		"x = 2j":                            "Unsupported: a complex number",
		"try: a\nexcept* A: b":              "Unsupported: except*",
		strings.Repeat("(", 100_000):        "too many nested parentheses",
		strings.Repeat("-", 100_000) + "x":  "more than 3000 deep",
		strings.Repeat("x+", 100_000) + "x": "more than 3000 deep",
		strings.Repeat("f'{", 100_000):      "too many nested parentheses",
		strings.Repeat("lambda:", 100_000):  "more than 3000 deep",
		strings.Repeat("#", 5<<20):          "larger than the limit of 4 MiB",
	} {
		if _, fault := parser.Parse(source, parser.Options{}); !strings.Contains(fmt.Sprint(fault), want) {
			t.Errorf("%.40q gave %v, want %s", source, fault, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, source := range []string{
		"\ufeffif a:\r\n\tb = 1\r\n\r\nc = 2",
		"if a:\r  b = 1\r\rc = 2\r",
		"if a:  # comment\n  b = 1;\n      # indented comment\nc = \\\n 2\n   ",
	} {
		file, fault := parser.Parse(source, parser.Options{FirstLine: 11})
		if fault != nil || len(file.Body) != 2 || file.Body[1].Line() != 14 {
			t.Errorf("%q gave %v, %v", source, file, fault)
		}
	}
}
