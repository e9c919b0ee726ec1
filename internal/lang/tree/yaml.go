package tree

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"sort"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/starflow-etl/starflow/internal/base/diag"
)

func parseYAML(path, text string) (*Node, error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var document, second yaml.Node
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return &Node{Pos: diag.Pos{File: path, Line: 1}}, nil
	} else if err != nil {
		return nil, yamlError(path, text, err)
	}
	switch err := decoder.Decode(&second); {
	case errors.Is(err, io.EOF):
	case err != nil:
		return nil, yamlError(path, text, err)
	case second.Content[0].Tag != "!!null":
		return nil, diag.Pos{File: path, Line: second.Line}.Errorf("a second YAML document starts here\nput it in a file of its own")
	}
	return (&builder{file: path}).fromYAML(document.Content[0], 0)
}

var (
	yamlPlace     = regexp.MustCompile(`^yaml: (?:line \d+: )?`)
	unquotedBrace = regexp.MustCompile(`(?m)(?:[:-] +\{\w+\}[^\s,\]}]|^[ -]*\{[^"'\n]*\{\w+\})`)
	tabIndent     = regexp.MustCompile(`(?m)^ *\t`)
)

func yamlError(path, text string, err error) error {
	at, message := diag.Pos{File: path}, err.Error()
	if place := yamlPlace.FindStringSubmatch(message); place != nil {
		at.Line, message = faultyLine(text, err), message[len(place[0]):]
	}
	hint := "check the indentation here, and quote a value that holds \": \" or \" #\""
	if tabIndent.MatchString(text) {
		hint = "indent with spaces, not tabs"
	} else if found := strings.IndexFunc(text, isOddSpace); found >= 0 {
		hint = fmt.Sprintf("line %d holds %s", 1+strings.Count(text[:found], "\n"), oddSpaceAdvice(text[found:]))
	} else if strings.Contains(text, ": @") {
		hint = "quote a value that starts with @"
	} else if unquotedBrace.MatchString(text) {
		hint = "quote a value that starts with {Name}, or that has one and stands inside { } or [ ]"
	}
	return at.Errorf("this is not valid YAML: %s\n%s", message, hint)
}

// faultyLine finds the first line by which a text has its syntax error. The
// library's own number is that of the enclosing block, which may be far above.
func faultyLine(text string, fault error) int {
	lines := strings.SplitAfter(strings.TrimRight(text, "\n"), "\n")
	return 1 + sort.Search(len(lines)-1, func(last int) bool {
		decoder := yaml.NewDecoder(strings.NewReader(strings.Join(lines[:last+1], "")))
		var err error
		for err == nil {
			err = decoder.Decode(&yaml.Node{})
		}
		return err.Error() == fault.Error()
	})
}

func (b *builder) fromYAML(source *yaml.Node, depth int) (*Node, error) {
	node, err := b.node(source.Line, depth)
	if err != nil {
		return nil, err
	}
	if err := b.checkSpaces(source); err != nil {
		return nil, err
	}
	if text, ok := bracedName(source); ok {
		return Text(text, node.Pos), nil
	}
	switch source.Kind {
	case yaml.AliasNode:
		return b.fromYAML(source.Alias, depth+1)
	case yaml.SequenceNode:
		node.Kind = List
		for _, item := range source.Content {
			child, err := b.fromYAML(item, depth+1)
			if err != nil {
				return nil, err
			}
			node.Items = append(node.Items, child)
		}
	case yaml.MappingNode:
		return node, b.fillMap(node, source, depth)
	default:
		if source.Tag != "!!null" {
			node.Kind, node.Text, node.Quoted = Scalar, source.Value, source.Style != 0 && source.ShortTag() == "!!str"
		}
		if source.Style&yaml.LiteralStyle != 0 {
			node.TextLine = source.Line + 1
		}
	}
	return node, nil
}

// notName looks for a fault, since a pattern for the whole name takes milliseconds to compile.
var notName = regexp.MustCompile(`[^\pL\pN_]|^\pN|^$`)

// bracedName recognises an unquoted {Name} or {{Name}}, which YAML reads as a
// mapping with one key and no value.
func bracedName(source *yaml.Node) (string, bool) {
	if source.Kind != yaml.MappingNode || source.Style&yaml.FlowStyle == 0 || len(source.Content) != 2 ||
		source.Content[1].Tag != "!!null" || source.Content[1].Value != "" {
		return "", false
	}
	key := source.Content[0]
	if inner, ok := bracedName(key); ok {
		return "{" + inner + "}", true
	}
	return "{" + key.Value + "}", !notName.MatchString(key.Value)
}

func (b *builder) fillMap(node *Node, source *yaml.Node, depth int) error {
	node.Kind = Map
	var merged []*Node
	for i := 0; i < len(source.Content); i += 2 {
		key := source.Content[i]
		at := diag.Pos{File: b.file, Line: key.Line}
		if err := b.checkSpaces(key); err != nil {
			return err
		}
		value, err := b.fromYAML(source.Content[i+1], depth+1)
		switch {
		case err != nil:
			return err
		case key.Tag == "!!merge":
			merged = append(append(merged, value), value.Items...)
		case key.Kind != yaml.ScalarNode:
			return at.Errorf("a key must be plain text\nquote it if it holds braces or brackets")
		default:
			node.Entries = append(node.Entries, Entry{key.Value, at, value})
		}
	}
	if err := uniqueKeys(node.Entries); err != nil {
		return err
	}
	present := map[string]bool{}
	for _, entry := range node.Entries {
		present[entry.Key] = true
	}
	for _, base := range merged {
		for _, entry := range base.Entries {
			if !present[entry.Key] {
				present[entry.Key] = true
				node.Entries = append(node.Entries, entry)
			}
		}
	}
	return nil
}
