package tree

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/starflow-etl/starflow/internal/base/diag"
)

// isOddSpace is for what looks like a space, or like nothing, and is a letter to YAML.
func isOddSpace(r rune) bool {
	return r > unicode.MaxASCII && (unicode.Is(unicode.Zs, r) || r == '\u200b')
}

// oddSpaceAdvice is about the first character of a text.
func oddSpaceAdvice(text string) string {
	r, _ := utf8.DecodeRuneInString(text)
	name := "a special space"
	if r == '\u00a0' || r == '\u202f' {
		name = "a no-break space"
	}
	return fmt.Sprintf("%s (%U), as text copied from a web page may: replace it with a plain one", name, r)
}

// checkSpaces refuses unquoted text with an odd space where a plain one would
// have been syntax: at either end, or after a dash or a key's colon.
func (b *builder) checkSpaces(source *yaml.Node) error {
	text := source.Value
	at := strings.IndexFunc(text, isOddSpace)
	if at < 0 || source.Kind != yaml.ScalarNode || source.Style != 0 {
		return nil
	}
	before := text[:at]
	afterKey := strings.HasSuffix(before, ":") && !strings.Contains(before, " ")
	if before != "" && before != "-" && !afterKey && strings.TrimRightFunc(text, isOddSpace) == text {
		return nil
	}
	return diag.Pos{File: b.file, Line: source.Line}.Errorf("this line holds %s\nif it is meant, put the text in quotes", oddSpaceAdvice(text[at:]))
}
