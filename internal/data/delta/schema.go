package delta

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The kinds of type that need telling apart. Any other kind is a primitive's name.
const (
	structKind, arrayKind, mapKind      = "struct", "array", "map"
	textKind, binaryKind, voidKind      = "string", "binary", "void"
	dateKind, instantKind, zonelessKind = "date", "timestamp", "timestamp_ntz"
)

// Keys of a field's metadata.
const (
	idKey           = "delta.columnMapping.id"
	physicalNameKey = "delta.columnMapping.physicalName"
	// logicalKey holds a records.Logical.
	logicalKey = "starflow.logical"
	// untypedKey marks a string that stands in for a type, as only NULLs have come so far.
	untypedKey = "starflow.untyped"
)

// declared returns what SQL has declared of a column that Delta has no place for.
// Those keys of its metadata are kept for the caller.
func (f field) declared() map[string]string {
	declared := map[string]string{}
	for key := range f.Metadata {
		if strings.HasPrefix(key, declaredPrefix) {
			declared[key] = f.text(key)
		}
	}
	return declared
}

const declaredPrefix = "starflow.sql."

// field is a column, a member of a struct, the element of an array, or the key or value of a map.
type field struct {
	Name     string                     `json:"name"`
	Type     dataType                   `json:"type"`
	Nullable bool                       `json:"nullable"`
	Metadata map[string]json.RawMessage `json:"metadata"`
}

type dataType struct {
	kind     string
	children []field
}

func logicalName(f field) string { return f.Name }

func (f field) text(key string) (text string) {
	_ = json.Unmarshal(f.Metadata[key], &text) // anything else is no text
	return text
}

func (f field) id() int { id, _ := strconv.Atoi(string(f.Metadata[idKey])); return id }

// with returns the field with one key of its metadata set or, for nil, removed.
func (f field) with(key string, value any) field {
	f.Metadata = cloneOrEmpty(f.Metadata)
	if delete(f.Metadata, key); value != nil {
		f.Metadata[key], _ = json.Marshal(value) // a text, a number or a boolean
	}
	return f
}

// find returns the place of a name in any letter case, or -1.
func find(fields []field, name string) int {
	return slices.IndexFunc(fields, func(f field) bool { return strings.EqualFold(f.Name, name) })
}

// visitFields visits fields at every depth.
func visitFields(fields []field, visit func(field)) {
	for _, f := range fields {
		visit(f)
		visitFields(f.Type.children, visit)
	}
}

func (t dataType) nested() bool {
	return t.kind == structKind || t.kind == arrayKind || t.kind == mapKind
}

// decimal returns the digits of a decimal type.
func (t dataType) decimal() (precision, scale int32, ok bool) {
	if !strings.HasPrefix(t.kind, "decimal") {
		return 0, 0, false
	}
	_, err := fmt.Sscanf(strings.ReplaceAll(t.kind, " ", ""), "decimal(%d,%d)", &precision, &scale)
	return precision, scale, err == nil && precision >= max(scale, 1) && precision <= 38 && scale >= 0
}

// String names the type for a message.
func (t dataType) String() string {
	if !t.nested() {
		return t.kind
	}
	parts := make([]string, len(t.children))
	for i, child := range t.children {
		if parts[i] = child.Type.String(); t.kind == structKind {
			parts[i] = child.Name + ": " + parts[i]
		}
	}
	return t.kind + "<" + strings.Join(parts, ", ") + ">"
}

// nestedJSON is how the log spells a struct, an array or a map.
type nestedJSON struct {
	Type              string    `json:"type"`
	Fields            []field   `json:"fields,omitzero"`
	ElementType       *dataType `json:"elementType,omitempty"`
	ContainsNull      *bool     `json:"containsNull,omitempty"`
	KeyType           *dataType `json:"keyType,omitempty"`
	ValueType         *dataType `json:"valueType,omitempty"`
	ValueContainsNull *bool     `json:"valueContainsNull,omitempty"`
}

func (t dataType) MarshalJSON() ([]byte, error) {
	spelled := nestedJSON{Type: t.kind}
	switch t.kind {
	case structKind:
		for _, child := range t.children {
			child.Metadata = cloneOrEmpty(child.Metadata)
			spelled.Fields = append(spelled.Fields, child)
		}
	case arrayKind:
		spelled.ElementType, spelled.ContainsNull = &t.children[0].Type, &t.children[0].Nullable
	case mapKind:
		spelled.KeyType, spelled.ValueType, spelled.ValueContainsNull = &t.children[0].Type, &t.children[1].Type, &t.children[1].Nullable
	default:
		return json.Marshal(t.kind)
	}
	return json.Marshal(spelled)
}

func (t *dataType) UnmarshalJSON(text []byte) error {
	if json.Unmarshal(text, &t.kind) == nil {
		if _, _, ok := t.decimal(); !ok && primitives()[t.kind].sql == "" {
			return fmt.Errorf("the type %s is not supported", t.kind)
		}
		return nil
	}
	var spelled nestedJSON
	if err := json.Unmarshal(text, &spelled); err != nil {
		return err
	}
	nullable := func(said *bool) bool { return said == nil || *said }
	switch t.kind = spelled.Type; {
	case t.kind == structKind && len(spelled.Fields) > 0:
		t.children = spelled.Fields
		if at := slices.IndexFunc(t.children, func(f field) bool { return f.Type.kind == "" }); at >= 0 {
			return fmt.Errorf("column %q has no type", t.children[at].Name)
		}
	case t.kind == arrayKind && spelled.ElementType != nil:
		t.children = []field{{Name: "element", Type: *spelled.ElementType, Nullable: nullable(spelled.ContainsNull)}}
	case t.kind == mapKind && spelled.KeyType != nil && spelled.ValueType != nil:
		t.children = []field{{Name: "key", Type: *spelled.KeyType}, {Name: "value", Type: *spelled.ValueType, Nullable: nullable(spelled.ValueContainsNull)}}
	default:
		return fmt.Errorf("the type %.80s is not supported", text)
	}
	return nil
}
