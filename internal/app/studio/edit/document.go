package edit

import (
	"errors"
	"regexp"
	"strings"
	"sync"
)

// Limits on a document, which match those of a flow file.
const (
	maxDepth  = 100
	maxValues = 1_000_000
)

var errTooLarge = errors.New("the file nests too deep, or holds too many values")

// pattern compiles on first use, since every script's sandbox starts this program anew.
func pattern(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}

// document is a text whose lines end in \n, with the place of each of its values.
type document struct {
	text string
	json bool
	root *Value
}

func parse(text string, isJSON bool) (doc *document, err error) {
	doc = &document{text: text, json: isJSON}
	if isJSON {
		doc.root, err = parseJSON(text)
	} else {
		doc.root, err = doc.parseYAML()
	}
	return doc, err
}

func (d *document) lineStart(at int) int { return strings.LastIndexByte(d.text[:at], '\n') + 1 }

func (d *document) lineEnd(at int) int {
	if length := strings.IndexByte(d.text[at:], '\n'); length >= 0 {
		return at + length
	}
	return len(d.text)
}

func (d *document) column(at int) int { return at - d.lineStart(at) }

// indent is the white space that starts the line of an offset.
func (d *document) indent(at int) string {
	line := d.text[d.lineStart(at):d.lineEnd(at)]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func (d *document) startsLine(at int) bool { return d.column(at) == len(d.indent(at)) }

// skip returns the first offset, from at on, that is neither white space, a comment nor one of also.
func (d *document) skip(at int, also string) int {
	for at < len(d.text) {
		rest := d.text[at:]
		switch {
		case strings.IndexByte(" \t\r\n"+also, rest[0]) >= 0:
			at++
		case !d.json && rest[0] == '#', d.json && strings.HasPrefix(rest, "//"):
			at = d.lineEnd(at)
		case d.json && strings.HasPrefix(rest, "/*"):
			at += strings.Index(rest[2:], "*/") + 4
		default:
			return at
		}
	}
	return at
}

func (d *document) has(at int, c byte) bool { return at < len(d.text) && d.text[at] == c }

// restOfLine returns what follows an offset on its line, if that is only space and comments.
func (d *document) restOfLine(at int) (rest string, ok bool) {
	end := d.lineEnd(at)
	rest = d.text[at:end]
	unclosed := d.json && strings.Count(rest, "/*") > strings.Count(rest, "*/")
	return rest, d.skip(at, "") >= end && !unclosed
}

// splice is a change to the text.
type splice struct {
	start, end int
	text       string
}

// with applies splices, which are in order and do not overlap.
func (d *document) with(splices ...splice) string {
	var out strings.Builder
	done := 0
	for _, s := range splices {
		out.WriteString(d.text[done:s.start] + s.text)
		done = s.end
	}
	return out.String() + d.text[done:]
}
