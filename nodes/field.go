package nodes

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"
)

// Field describes one field of a node type. It is declared by struct tags:
//
//	field:"name"           its name in a flow; add ",required" if it must be given,
//	                       and ",file" to allow name_file instead (SQL and Script),
//	                       or ",dotted" to read {a: {b: x}} as {a.b: x} (Map)
//	doc:"…"                what it means
//	options:"a|b|c"        the texts that it may hold
//
// Its Go type gives its [Kind]. An embedded struct adds its own fields.
type Field struct {
	Name, Doc string
	Kind      Kind
	Required  bool
	// InFile means that Name+"_file" may name a file that holds the text.
	InFile  bool
	Options []string
	// Dotted means that mappings within a KindMap are read as keys with dots.
	Dotted bool
	// Default is nil where it is the zero value.
	Default any
	// Item describes the items of a KindList, or the values of a KindMap.
	Item *Field
	// Fields are those of a KindObject.
	Fields []Field
	// Index locates the field in its struct, for [reflect.Value.FieldByIndex].
	Index []int
}

// Kind is the type of a field, as a flow's author sees it.
type Kind string

// The kinds, each with its Go type. {Name} is substituted in all of them but
// KindScript; KindSQL and KindConnection keep it for the node to resolve.
const (
	KindText       Kind = "text"       // string
	KindBool       Kind = "bool"       // bool
	KindInteger    Kind = "integer"    // int, int64
	KindNumber     Kind = "number"     // float64
	KindDuration   Kind = "duration"   // time.Duration, written 90s, 1h30m or 3d
	KindSize       Kind = "size"       // Size
	KindPath       Kind = "path"       // Path
	KindSQL        Kind = "sql"        // SQL
	KindScript     Kind = "script"     // Script
	KindConnection Kind = "connection" // Connection
	KindValue      Kind = "value"      // any: a value of package values
	KindList       Kind = "list"       // a slice; one item may be written without brackets
	KindMap        Kind = "map"        // Map
	KindObject     Kind = "object"     // a struct with tagged fields, or a pointer to one
)

// The kinds that only built-in types have.
const (
	// KindExpression is a value in which a text that starts with @ is an expression.
	KindExpression Kind = "expression"
	// KindNodes is a list of nodes within a node.
	KindNodes Kind = "nodes"
)

// Size is a number of bytes, written 512MiB or 2GB.
type Size int64

// Path is a URL, or the absolute form of a path that was given relative to the
// file that holds it.
type Path string

// SQL is a query or an expression, before [Scope.SQL] has placed its variables.
type SQL struct {
	Text string
	// Dialect is the flow's `dialect`, or "".
	Dialect string
	// File and Line say where Text starts.
	File string
	Line int
}

// Script is source code, which is never substituted.
type Script struct {
	Text string
	// File and Line say where Text starts.
	File string
	Line int
}

// Connection is the name of a project's connection, a URL or a key=value
// string, before its variables are placed.
type Connection struct {
	Text string
	// File and Line say where Text stands.
	File string
	Line int
}

// Map is a mapping that keeps the order in which it was written.
type Map[V any] []Entry[V]

// Entry is one key of a [Map], and its value.
type Entry[V any] struct {
	Key   string
	Value V
}

// Get returns the value of a key, and whether it is present.
func (m Map[V]) Get(key string) (value V, ok bool) {
	for _, entry := range m {
		if entry.Key == key {
			return entry.Value, true
		}
	}
	return value, false
}

func (Map[V]) valueType() reflect.Type { return reflect.TypeFor[V]() }

type mapping interface{ valueType() reflect.Type }

// Fields returns the fields that the type declares. It panics on a declaration
// that is not valid, which is a fault of the program and not of a flow.
func (t Type) Fields() []Field { return FieldsOf(t.New()) }

// FieldsOf returns the fields declared by the struct that defaults points to.
func FieldsOf(defaults any) []Field { return structFields(reflect.ValueOf(defaults).Elem()) }

func structFields(defaults reflect.Value) []Field {
	var fields []Field
	for _, member := range reflect.VisibleFields(defaults.Type()) {
		tag, ok := member.Tag.Lookup("field")
		if !ok {
			continue
		}
		words := strings.Split(tag, ",")
		field := describe(defaults.FieldByIndex(member.Index))
		field.Name, field.Doc, field.Index = words[0], member.Tag.Get("doc"), member.Index
		field.Required, field.InFile = slices.Contains(words[1:], "required"), slices.Contains(words[1:], "file")
		field.Kind = cmp.Or(Kind(member.Tag.Get("kind")), field.Kind)
		field.Dotted = slices.Contains(words[1:], "dotted")
		if options := member.Tag.Get("options"); options != "" {
			field.Options = strings.Split(options, "|")
		}
		fields = append(fields, field)
	}
	return fields
}

func describe(value reflect.Value) Field {
	field := Field{Kind: kindOf(value.Type())}
	switch field.Kind {
	case KindObject:
		if value.Kind() == reflect.Pointer && value.IsNil() {
			value = reflect.New(value.Type().Elem())
		}
		field.Fields = structFields(reflect.Indirect(value))
		return field
	case KindList:
		field.Item = new(describe(reflect.Zero(value.Type().Elem())))
	case KindMap:
		field.Item = new(describe(reflect.Zero(value.Interface().(mapping).valueType())))
	}
	if !value.IsZero() {
		field.Default = value.Interface()
	}
	return field
}

func kindOf(t reflect.Type) Kind {
	switch reflect.Zero(t).Interface().(type) {
	case time.Duration:
		return KindDuration
	case Size:
		return KindSize
	case Path:
		return KindPath
	case SQL:
		return KindSQL
	case Script:
		return KindScript
	case Connection:
		return KindConnection
	case mapping:
		return KindMap
	}
	switch t.Kind() {
	case reflect.String:
		return KindText
	case reflect.Bool:
		return KindBool
	case reflect.Int, reflect.Int64:
		return KindInteger
	case reflect.Float64:
		return KindNumber
	case reflect.Interface:
		return KindValue
	case reflect.Slice:
		return KindList
	case reflect.Struct:
		return KindObject
	case reflect.Pointer:
		if t.Elem().Kind() == reflect.Struct {
			return KindObject
		}
	}
	panic(fmt.Sprintf("nodes: a field cannot have the Go type %s", t))
}
