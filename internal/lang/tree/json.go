package tree

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/starflow-etl/starflow/internal/base/diag"
)

var jsonPlace = regexp.MustCompile(`^hujson: line (\d+), column \d+: (?:invalid literal: (?s:.*))?`)

func parseJSON(path, text string) (*Node, error) {
	if line := tooDeep(text); line > 0 {
		return nil, diag.Pos{File: path, Line: line}.Errorf("the file nests more than %d deep", maxDepth)
	}
	document, err := hujson.Parse([]byte(text + "\n")) // a comment must end in a line break
	if err != nil {
		at, message := diag.Pos{File: path}, err.Error()
		if place := jsonPlace.FindStringSubmatch(message); place != nil {
			at.Line, _ = strconv.Atoi(place[1])
			message = message[len(place[0]):]
		}
		if message == "" { // the parser would quote the value, which may be a password
			message = "a value is malformed\ntext needs double quotes, \\\\ for a backslash and \\n for a line break"
		}
		return nil, at.Errorf("this is not valid JSON: %s", message)
	}
	reader := jsonReader{builder: builder{file: path}, text: text, line: 1}
	return reader.convert(document, 0)
}

var jsonToken = regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|//.*|/\*(?s:.*?)\*/|[\[\]{}]`)

// tooDeep returns the line at which the text nests too deep for the recursive parser, or 0.
func tooDeep(text string) int {
	for at, depth := 0, 0; ; {
		token := jsonToken.FindStringIndex(text[at:])
		if token == nil {
			return 0
		}
		switch text[at+token[0]] {
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		}
		if at += token[1]; depth > maxDepth {
			return 1 + strings.Count(text[:at], "\n")
		}
	}
}

// jsonReader counts lines as it goes, so values must be visited in order.
type jsonReader struct {
	builder
	text         string
	offset, line int
}

func (r *jsonReader) lineOf(value hujson.Value) int {
	r.line += strings.Count(r.text[r.offset:value.StartOffset], "\n")
	r.offset = value.StartOffset
	return r.line
}

func (r *jsonReader) convert(source hujson.Value, depth int) (*Node, error) {
	node, err := r.node(r.lineOf(source), depth)
	if err != nil {
		return nil, err
	}
	switch source := source.Value.(type) {
	case *hujson.Array:
		node.Kind = List
		for _, element := range source.Elements {
			item, err := r.convert(element, depth+1)
			if err != nil {
				return nil, err
			}
			node.Items = append(node.Items, item)
		}
	case *hujson.Object:
		node.Kind = Map
		for _, member := range source.Members {
			at := diag.Pos{File: r.file, Line: r.lineOf(member.Name)}
			value, err := r.convert(member.Value, depth+1)
			if err != nil {
				return nil, err
			}
			node.Entries = append(node.Entries, Entry{member.Name.Value.(hujson.Literal).String(), at, value})
		}
		return node, uniqueKeys(node.Entries)
	case hujson.Literal:
		if source.Kind() != 'n' {
			node.Kind, node.Text, node.Quoted = Scalar, source.String(), source.Kind() == '"'
		}
	}
	return node, nil
}
