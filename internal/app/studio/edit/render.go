package edit

import (
	"encoding/json"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
)

// maxInline is the length up to which a new collection is written on one line.
const maxInline = 100

// renderer writes new values as a person would.
type renderer struct {
	json bool
	// cautious writes everything on one line, where no neighbour can change its meaning.
	cautious bool
}

// inline writes a value on one line. inFlow means that it stands within brackets or braces.
func (r renderer) inline(v *Value, inFlow bool) string {
	switch {
	case v.Kind == Null:
		return "null"
	case v.Kind == alias:
		return "*" + v.Text
	case v.Kind == Plain:
		return v.Text
	case !v.isCollection():
		return r.scalar(v, inFlow)
	}
	parts := make([]string, len(v.Items))
	for i, item := range v.Items {
		parts[i] = r.key(v, i, true) + r.inline(item, true)
	}
	opening, closing := brackets(v)
	return opening + strings.Join(parts, ", ") + closing
}

func brackets(v *Value) (opening, closing string) {
	if v.Kind == Map {
		return "{", "}"
	}
	return "[", "]"
}

// key is what introduces an item of a mapping, and nothing for an item of a list.
func (r renderer) key(v *Value, i int, inFlow bool) string {
	if v.Kind == List {
		return ""
	}
	return r.inline(v.Keys[i], inFlow) + ": "
}

func (r renderer) scalar(v *Value, inFlow bool) string {
	switch {
	case r.json:
		var text strings.Builder
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(v.Text) // a string cannot fail
		return strings.TrimSuffix(text.String(), "\n")
	case r.cautious || v.style == doubleQuoted || strings.ContainsFunc(v.Text, func(c rune) bool { return !unicode.IsPrint(c) }):
		return strconv.Quote(v.Text)
	case v.style != singleQuoted && needsNoQuotes(v.Text, inFlow):
		return v.Text
	case v.style == singleQuoted || strings.ContainsAny(v.Text, `"\`) && !strings.Contains(v.Text, "'"):
		return "'" + strings.ReplaceAll(v.Text, "'", "''") + "'"
	}
	return strconv.Quote(v.Text)
}

var (
	unsafeBare = pattern(`^[^\pL\pN_/.($]|^\.\.\.|: |:$| #| $`)
	// A flow reads more spellings as times than YAML does.
	likeTime = pattern(`^\d{4}-\d\d-\d\d`)
)

func needsNoQuotes(text string, inFlow bool) bool {
	if text == "" || unsafeBare().MatchString(text) || likeTime().MatchString(text) || inFlow && strings.ContainsAny(text, ",[]{}?") {
		return false
	}
	return readsAsText(text)
}

func readsAsText(text string) bool {
	return (&yaml.Node{Kind: yaml.ScalarNode, Value: text}).ShortTag() == "!!str"
}

// indented writes a value within brackets. With a unit, a mapping takes a line for each entry.
func (r renderer) indented(v *Value, indent, unit string) string {
	if unit == "" || r.cautious || !v.any(func(part *Value) bool { return part.Kind == Map && len(part.Items) > 0 }) {
		return r.inline(v, true)
	}
	parts := make([]string, len(v.Items))
	for i, item := range v.Items {
		parts[i] = "\n" + indent + unit + r.key(v, i, true) + r.indented(item, indent+unit, unit)
	}
	opening, closing := brackets(v)
	return opening + strings.Join(parts, ",") + "\n" + indent + closing
}

// block writes what follows the colon or dash of an entry that starts at some
// column: head goes on the same line, and body holds any further lines.
func (r renderer) block(v *Value, column int, isItem bool) (head, body string) {
	margin := "\n" + strings.Repeat(" ", column+2)
	switch {
	case r.cautious:
	case v.Kind == Text && (isMultiline(v) || v.style == blockScalar) && fitsLiteral(v.Text):
		text, endsLine := strings.CutSuffix(v.Text, "\n")
		for line := range strings.SplitSeq(text, "\n") {
			if line == "" {
				body += "\n"
			} else {
				body += margin + line
			}
		}
		if endsLine {
			return " |", body
		}
		return " |-", body
	case len(v.Items) > 0 && r.prefersBlock(v):
		for i := range v.Items {
			body += margin + r.entry(v, i, column+2)
		}
		if isItem {
			return "", " " + body[len(margin):]
		}
		return "", body
	}
	return " " + r.inline(v, false), ""
}

// entry writes an entry of a block collection, from its key or dash on.
func (r renderer) entry(v *Value, i, column int) string {
	head, body := r.block(v.Items[i], column, v.Kind == List)
	if v.Kind == List {
		return "-" + head + body
	}
	return r.inline(v.Keys[i], false) + ":" + head + body
}

func (r renderer) prefersBlock(v *Value) bool {
	if v.any(isMultiline) || v.style != flow && len(r.inline(v, true)) > maxInline {
		return true
	}
	return v.style == block || v.style != flow && v.any(func(part *Value) bool { return part != v && part.Kind == Map })
}

func fitsLiteral(text string) bool {
	content := strings.TrimLeft(text, "\n")
	return content != "" && content[0] != ' ' && content[0] != '\t' && !strings.HasSuffix(text, "\n\n") &&
		!strings.ContainsFunc(text, func(c rune) bool { return !unicode.IsPrint(c) && c != '\n' && c != '\t' })
}
