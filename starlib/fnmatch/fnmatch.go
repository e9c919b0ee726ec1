// Package fnmatch is Python's fnmatch module, as on POSIX: letter case counts.
package fnmatch

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// Module builds fnmatch.
func Module(m *py.Module) {
	known := map[string]*regexp.Regexp{}
	matches := func(t *py.Thread, name, pattern py.Value) bool {
		text := t.ToStr(pattern)
		if known[text] == nil {
			compiled, err := regexp.Compile(translate([]rune(text)))
			if err != nil {
				panic(py.Unsupported("a file name pattern of %d bytes", len(text)))
			}
			known[text] = compiled
		}
		return known[text].MatchString(t.ToStr(name))
	}
	m.Func("fnmatch(name, pat)", func(t *py.Thread, a py.Args) py.Value { return py.Bool(matches(t, a[0], a[1])) })
	m.Alias("fnmatchcase", "fnmatch")
	m.Func("filter(names, pat)", func(t *py.Thread, a py.Args) py.Value {
		return py.NewList(slices.DeleteFunc(t.Items(a[0]), func(name py.Value) bool { return !matches(t, name, a[1]) })...)
	})
	m.Lacks("translate")
}

// translate writes a pattern as a Go regular expression. path.Match would stop a star at a slash.
func translate(pattern []rune) string {
	var out strings.Builder
	for i := 0; i < len(pattern); i++ {
		switch set, size := bracketed(pattern[i:]); {
		case size > 0:
			out.WriteString(set)
			i += size - 1
		case pattern[i] == '*':
			out.WriteString(".*")
		case pattern[i] == '?':
			out.WriteString(".")
		default:
			out.WriteString(regexp.QuoteMeta(string(pattern[i])))
		}
	}
	return `(?s)\A` + out.String() + `\z`
}

// bracketed translates the set that pattern starts with, if any, and gives its size there.
func bracketed(pattern []rune) (set string, size int) {
	if len(pattern) < 3 || pattern[0] != '[' {
		return "", 0
	}
	start, set := 1, "["
	if pattern[1] == '!' {
		start, set = 2, "[^"
	}
	end := start + 1 + slices.Index(pattern[start+1:], ']')
	if end == start {
		return "", 0
	}
	set += `\x{d800}` // in no text, so that a set of only backward ranges is still valid
	for i := start; i < end; i++ {
		low, high := pattern[i], pattern[i]
		if i+2 < end && pattern[i+1] == '-' {
			high, i = pattern[i+2], i+2
		}
		if low <= high {
			set += fmt.Sprintf(`\x{%x}-\x{%x}`, low, high)
		}
	}
	return set + "]", end + 1
}
