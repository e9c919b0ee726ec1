// Package describe turns the declarations of fields into a JSON Schema and a reference page.
package describe

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/nodes"
)

// Language is everything that a flow file may hold.
type Language struct {
	// Flow are the top-level fields, Param those of a parameter, and Common those of every node.
	Flow, Param, Common []nodes.Field
	Types               []nodes.Type
}

type object = map[string]any

// Schema returns a JSON Schema, draft 7.
func (l Language) Schema() []byte {
	ref := func(name string) object { return object{"$ref": "#/definitions/" + name} }
	list := func(item object) object { return object{"type": "array", "items": item} }
	include := object{"type": "object", "properties": object{"$include": object{"type": "string"}}, "required": []string{"$include"}, "additionalProperties": false}
	steps := list(object{"if": object{"required": []string{"$include"}}, "then": include, "else": object{"allOf": []any{ref("node"), object{"required": []string{"type"}}}}})

	root := objectSchema(l.Flow)
	refine := func(owner object, name string, schema object) {
		properties := owner["properties"].(object)
		properties[name] = object{"description": properties[name].(object)["description"], "allOf": []any{schema}}
	}
	refine(root, "nodes", steps)
	refine(root, "transformations", steps)
	refine(root, "input", ref("source"))
	refine(root, "output", ref("sink"))
	refine(root, "outputs", list(ref("sink")))
	for _, name := range []string{"params", "variables"} {
		refine(root, name, object{"type": "object", "additionalProperties": object{"if": object{"type": "object"}, "then": objectSchema(l.Param)}})
	}

	definitions := object{}
	var names []string
	var cases []any
	for _, kind := range l.Types {
		schema := objectSchema(slices.Concat(l.Common, kind.Fields()))
		schema["description"] = kind.Doc
		properties := schema["properties"].(object)
		properties["retry"] = object{"anyOf": []any{object{"type": []string{"integer", "string"}}, properties["retry"]}}
		if kind.Inputs.With {
			properties["with"], properties["with_transformations"] = ref("source"), steps
		}
		definitions["type-"+kind.Name], names = schema, append(names, kind.Name)
		cases = append(cases, object{
			"if": object{"properties": object{"type": object{"const": kind.Name}}, "required": []string{"type"}}, "then": ref("type-" + kind.Name),
		})
	}
	definitions["node"] = object{"type": "object", "properties": object{"type": object{"enum": names}}, "allOf": cases}
	implied := func(database, file string) object {
		connects := object{"anyOf": []any{object{"required": []string{"connection"}}, object{"required": []string{"connection_variable"}}}}
		return object{"if": object{"required": []string{"type"}}, "then": ref("node"),
			"else": object{"if": connects, "then": ref("type-" + database), "else": ref("type-" + file)}}
	}
	definitions["source"], definitions["sink"] = implied("extract", "read"), implied("load", "write")
	root["$schema"], root["title"], root["definitions"] = "http://json-schema.org/draft-07/schema#", "Starflow flow", definitions
	text, _ := json.MarshalIndent(root, "", "  ") // it holds only what JSON can
	return append(text, '\n')
}

func objectSchema(fields []nodes.Field) object {
	properties := object{}
	var demands []any
	for _, field := range fields {
		schema := fieldSchema(field)
		if schema["description"] = field.Doc; field.Default != nil {
			schema["default"] = defaultOf(field)
		}
		properties[field.Name] = schema
		demand := object{"required": []string{field.Name}}
		if field.InFile {
			properties[field.Name+"_file"] = object{"type": "string", "description": "A file that holds " + field.Name + "."}
			demand = object{"oneOf": []any{demand, object{"required": []string{field.Name + "_file"}}}}
		}
		if field.Required {
			demands = append(demands, demand)
		}
	}
	schema := object{"type": "object", "properties": properties, "additionalProperties": false}
	if demands != nil {
		schema["allOf"] = demands
	}
	return schema
}

func fieldSchema(field nodes.Field) object {
	or := func(schemas ...any) object {
		return object{"anyOf": append(schemas, object{"type": "string", "pattern": `\{\w+\}|@\{`})}
	}
	switch field.Kind {
	case nodes.KindBool:
		return or(object{"type": "boolean"})
	case nodes.KindInteger, nodes.KindNumber:
		return or(object{"type": string(field.Kind)})
	case nodes.KindList:
		return or(object{"type": "array", "items": fieldSchema(*field.Item)}, fieldSchema(*field.Item))
	case nodes.KindMap:
		if field.Dotted {
			return or(object{"type": "object"})
		}
		return or(object{"type": "object", "additionalProperties": fieldSchema(*field.Item)})
	case nodes.KindNodes:
		return object{"type": "array", "items": object{"$ref": "#/definitions/node", "required": []string{"type"}}}
	case nodes.KindValue, nodes.KindExpression:
		return object{}
	case nodes.KindObject:
		if len(field.Fields) == 0 { // read by its owner, not declared
			return object{}
		}
		return or(objectSchema(field.Fields))
	}
	if field.Options == nil {
		return object{"type": []string{"string", "number", "boolean"}}
	}
	var options []any
	for _, option := range field.Options {
		options = append(options, option)
		if bare, ok := map[string]any{"true": true, "false": false, "null": nil}[option]; ok {
			options = append(options, bare)
		}
	}
	return or(object{"enum": options})
}

// defaultOf is a field's default as a flow would write it.
func defaultOf(field nodes.Field) any {
	switch value := field.Default.(type) {
	case time.Duration:
		return units.Duration(value)
	case nodes.Size:
		return fmt.Sprintf("%dMiB", value>>20)
	case nodes.SQL:
		return value.Text
	}
	return field.Default
}
