// Package edit changes YAML and JSON files in place. It splices the text, so
// that whatever an edit does not name stays as it was, byte for byte.
package edit

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Kind is the shape of a value.
type Kind int

// The kinds. Plain is a scalar that is not text: a number, a truth value or a date.
const (
	Null Kind = iota
	Text
	Plain
	List
	Map
	alias
)

// Value is a part of a document. A nil *Value reads as an absent one.
type Value struct {
	Kind Kind
	Text string
	// Keys has a key for each of a Map's Items.
	Keys, Items []*Value
	// Start and End are offsets in the text that the value was parsed from.
	Start, End int

	style style
	// lead is where the value's entry starts: at its key, at its dash, or at the value.
	lead int
	// after is the offset just past the colon or dash that introduces the value.
	after int
	// target is what an alias stands for.
	target *Value
}

type style int

const (
	bare style = iota
	singleQuoted
	doubleQuoted
	blockScalar
	block
	flow
)

const mergeKey = "<<"

// NewText returns a scalar that can only be text.
func NewText(text string) *Value { return &Value{Kind: Text, Text: text} }

// NewMap returns a mapping of one entry.
func NewMap(key string, item *Value) *Value { return (&Value{Kind: Map}).With(key, item) }

// With adds an entry to a mapping, and returns the mapping.
func (v *Value) With(key string, item *Value) *Value {
	v.Keys, v.Items = append(v.Keys, NewText(key)), append(v.Items, item)
	return v
}

// IsJSON reports whether a file's name makes it JSON, as opposed to YAML.
func IsJSON(name string) bool { return strings.HasPrefix(strings.ToLower(filepath.Ext(name)), ".json") }

// Parse reads a document, with its aliases and merges resolved.
func Parse(name, text string) (*Value, error) {
	doc, err := parse(text, IsJSON(name))
	if err != nil {
		return nil, err
	}
	return doc.root.resolved(), nil
}

// Get returns the value of a key, or nil.
func (v *Value) Get(key string) *Value {
	if at := v.index(key); at >= 0 {
		return v.Items[at]
	}
	return nil
}

// At follows keys and indexes to a value, or to nil.
func (v *Value) At(path []string) *Value {
	for _, step := range path {
		if i, err := strconv.Atoi(step); err == nil && v != nil && v.Kind == List && i >= 0 && i < len(v.Items) {
			v = v.Items[i]
		} else {
			v = v.Get(step)
		}
	}
	return v
}

func (v *Value) index(key string) int {
	if v == nil {
		return -1
	}
	return slices.IndexFunc(v.Keys, func(k *Value) bool { return k.Text == key })
}

func (v *Value) isCollection() bool { return v.Kind == List || v.Kind == Map }

// resolved copies a value, putting what they stand for in the place of aliases and merges.
func (v *Value) resolved() *Value {
	if v.Kind == alias {
		return v.target.resolved()
	}
	out := *v
	out.Keys, out.Items = nil, nil
	var merged []*Value
	for i, item := range v.Items {
		item = item.resolved()
		switch {
		case v.Kind == List:
			out.Items = append(out.Items, item)
		case v.Keys[i].Text != mergeKey || v.Keys[i].Kind != Plain:
			out.Keys, out.Items = append(out.Keys, v.Keys[i]), append(out.Items, item)
		case item.Kind == List:
			merged = append(merged, item.Items...)
		default:
			merged = append(merged, item)
		}
	}
	for _, base := range merged {
		for i, key := range base.Keys {
			if out.index(key.Text) < 0 {
				out.Keys, out.Items = append(out.Keys, key), append(out.Items, base.Items[i])
			}
		}
	}
	return &out
}

// equal compares what two values say, however they are written.
func equal(a, b *Value) bool {
	return a.Kind == b.Kind && a.Text == b.Text && slices.EqualFunc(a.Items, b.Items, equal) &&
		slices.EqualFunc(a.Keys, b.Keys, func(x, y *Value) bool { return x.Text == y.Text })
}

func (v *Value) any(test func(*Value) bool) bool {
	return test(v) || slices.ContainsFunc(v.Items, func(item *Value) bool { return item.any(test) })
}

func isMultiline(v *Value) bool { return strings.Contains(v.Text, "\n") }

// wire is how a Plain or a Map travels as JSON, which by itself would lose the
// digits of one and the order of the other.
type wire struct {
	Plain *string   `json:"plain,omitempty"`
	Keys  *[]string `json:"keys,omitempty"`
	Items []*Value  `json:"items,omitempty"`
}

// MarshalJSON gives null, a string, an array, {"plain": "12"} or {"keys": […], "items": […]}.
func (v *Value) MarshalJSON() ([]byte, error) { return json.Marshal(v.plainJSON()) }

func (v *Value) plainJSON() any {
	keys, items := make([]string, len(v.Keys)), make([]any, len(v.Items))
	for i, key := range v.Keys {
		keys[i] = key.Text
	}
	for i, item := range v.Items {
		items[i] = item.plainJSON()
	}
	switch v.Kind {
	case Text:
		return v.Text
	case Plain:
		return map[string]any{"plain": v.Text}
	case List:
		return items
	case Map:
		return map[string]any{"keys": keys, "items": items}
	}
	return nil
}

var plainScalar = pattern(`^(?:true|false|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)$`)

// UnmarshalJSON reads what MarshalJSON writes, and JSON's own numbers and truth values.
func (v *Value) UnmarshalJSON(data []byte) (err error) {
	switch data[0] {
	case 'n':
	case '"':
		v.Kind, err = Text, json.Unmarshal(data, &v.Text)
	case '[':
		v.Kind, err = List, json.Unmarshal(data, &v.Items)
	case '{':
		err = v.fromWire(data)
	default:
		v.Kind, v.Text = Plain, string(data)
	}
	for i, item := range v.Items {
		if item == nil {
			v.Items[i] = &Value{}
		}
	}
	return err
}

func (v *Value) fromWire(data []byte) error {
	var w wire
	switch err := json.Unmarshal(data, &w); {
	case err != nil:
		return err
	case w.Plain != nil:
		v.Kind, v.Text = Plain, *w.Plain
	case w.Keys == nil || len(*w.Keys) != len(w.Items):
		return errors.New(`an object is {"plain": …}, or has as many "keys" as "items"`)
	default:
		v.Kind, v.Items = Map, w.Items
		for _, key := range *w.Keys {
			v.Keys = append(v.Keys, NewText(key))
		}
	}
	return nil
}
