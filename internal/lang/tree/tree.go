// Package tree reads YAML and JSON files into one kind of tree, in which every
// node knows its file and line.
package tree

import (
	"math/big"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/base/textfile"
	"github.com/starflow-etl/starflow/values"
)

// Limits on one file.
const (
	maxDepth = 100
	maxNodes = 1_000_000
)

// Kind is the shape of a node.
type Kind int

// The kinds.
const (
	Null Kind = iota
	Scalar
	List
	Map
)

func (k Kind) String() string {
	return [...]string{"nothing", "a single value", "a list", "a mapping"}[k]
}

// Node is a part of a file. The methods of a nil *Node read as of a Null one.
type Node struct {
	diag.Pos
	Kind Kind
	// Text is a scalar as it was written. Quoted means that it can only be text.
	Text   string
	Quoted bool
	// TextLine is the line on which Text starts, if its line breaks are the file's own.
	TextLine int
	Items    []*Node
	Entries  []Entry
	// Dialect, on the mapping of a node's fields, is that of the flow.
	Dialect string
}

// Entry is one key of a mapping.
type Entry struct {
	Key   string
	Pos   diag.Pos
	Value *Node
}

// Read parses a file: JSON, with comments, if its name says so, and otherwise YAML.
func Read(path string) (*Node, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

// Parse is [Read] for text that is at hand.
func Parse(path, text string) (*Node, error) {
	if strings.HasPrefix(strings.ToLower(filepath.Ext(path)), ".json") {
		return parseJSON(path, text)
	}
	return parseYAML(path, text)
}

// Text returns a scalar that can only be text.
func Text(text string, at diag.Pos) *Node {
	return &Node{Pos: at, Kind: Scalar, Text: text, Quoted: true}
}

// IsNull reports whether the node is absent or null.
func (n *Node) IsNull() bool { return n == nil || n.Kind == Null }

// Get returns the value of a key, or nil.
func (n *Node) Get(key string) *Node {
	if n != nil {
		for _, entry := range n.Entries {
			if entry.Key == key {
				return entry.Value
			}
		}
	}
	return nil
}

// Split returns two mappings: the entries with one of the keys, and the others.
func (n *Node) Split(keys ...string) (with, without *Node) {
	with, without = &Node{Pos: n.Pos, Kind: Map, Dialect: n.Dialect}, &Node{Pos: n.Pos, Kind: Map, Dialect: n.Dialect}
	for _, entry := range n.Entries {
		side := without
		for _, key := range keys {
			if key == entry.Key {
				side = with
			}
		}
		side.Entries = append(side.Entries, entry)
	}
	return with, without
}

// Dir is the folder that the node's paths are relative to.
func (n *Node) Dir() string { return filepath.Dir(n.File) }

// Value converts the node to a value (see package values).
func (n *Node) Value() any {
	value, _ := n.ValueWith(func(scalar *Node) (any, error) { return scalar.scalarValue(), nil })
	return value
}

// ValueWith is Value with a function that converts each scalar.
func (n *Node) ValueWith(scalar func(*Node) (any, error)) (any, error) {
	switch {
	case n.IsNull():
		return nil, nil
	case n.Kind == List:
		list := make([]any, len(n.Items))
		for i, item := range n.Items {
			var err error
			if list[i], err = item.ValueWith(scalar); err != nil {
				return nil, err
			}
		}
		return list, nil
	case n.Kind == Map:
		dict := &values.Dict{}
		for _, entry := range n.Entries {
			value, err := entry.Value.ValueWith(scalar)
			if err != nil {
				return nil, err
			}
			dict.Set(entry.Key, value)
		}
		return dict, nil
	}
	return scalar(n)
}

func (n *Node) scalarValue() any {
	if n.Quoted {
		return n.Text
	}
	switch n.Text {
	case "true", "True", "TRUE":
		return true
	case "false", "False", "FALSE":
		return false
	}
	if number, ok := Number(n.Text); ok {
		return number
	}
	if instant, err := values.ParseTime(n.Text); err == nil {
		return instant
	}
	return n.Text
}

const maxWholeDigits = 1000

var number = regexp.MustCompile(`^-?(?:0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$`)

// Number reads a number as JSON writes it, so a code such as 007 is not one. A
// fraction is a float64 unless that would lose digits.
func Number(text string) (any, bool) {
	parts := number.FindStringSubmatch(text)
	if parts == nil || len(strings.TrimPrefix(text, "-"))-len(parts[1])-len(parts[2]) > maxWholeDigits {
		return nil, false
	}
	if parts[1] == "" && parts[2] == "" {
		whole, ok := new(big.Int).SetString(text, 10)
		return values.Int(whole), ok
	}
	float, err := strconv.ParseFloat(text, 64)
	shortest := strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	if parts[2] == "" && strconv.FormatFloat(float, 'f', -1, 64) != shortest {
		return values.Decimal(text), true
	}
	return float, err == nil
}

// builder enforces the limits, and unique keys, on either syntax.
type builder struct {
	file  string
	nodes int
}

func (b *builder) node(line, depth int) (*Node, error) {
	node := &Node{Pos: diag.Pos{File: b.file, Line: line}}
	if b.nodes++; b.nodes > maxNodes {
		return nil, node.Errorf("the file holds more than %d values, counting each use of an alias", maxNodes)
	}
	if depth > maxDepth {
		return nil, node.Errorf("the file nests more than %d deep", maxDepth)
	}
	return node, nil
}

func uniqueKeys(entries []Entry) error {
	lines := make(map[string]int, len(entries))
	for _, entry := range entries {
		if first, ok := lines[entry.Key]; ok {
			return entry.Pos.Errorf("%q is given twice, here and on line %d\nremove one of them", entry.Key, first)
		}
		lines[entry.Key] = entry.Pos.Line
	}
	return nil
}
