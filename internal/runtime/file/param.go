package file

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/file/decode"
	"github.com/starflow-etl/starflow/values"
)

// Param is a declared parameter or variable.
type Param struct {
	// What is "parameter" or "variable".
	What, Name string
	Pos        diag.Pos
	// Type is one of the options of [ParamFields].Type.
	Type     string
	Default  any
	Required bool
}

// ParamFields declares the fields of a parameter.
type ParamFields struct {
	Type        string     `field:"type" options:"text|number|bool|date|timestamp|list|object|sql" doc:"By default, that of the default, or text."`
	Default     *tree.Node `field:"default" doc:"With no default the parameter must be given. null makes it optional."`
	Description string     `field:"description" doc:"A note for readers."`
}

func (r *reader) params(what string, source *tree.Node) []Param {
	if source.IsNull() {
		return nil
	}
	if source.Kind != tree.Map {
		r.fail(source.Errorf("%ss are a mapping, such as `status: {type: text, default: paid}`", what))
	}
	var params []Param
	for _, entry := range source.Entries {
		params = append(params, r.param(what, entry))
	}
	return params
}

func (r *reader) param(what string, entry tree.Entry) Param {
	var fields ParamFields
	given := entry.Value // `name: value` is short for `name: {default: value}`
	if given.Kind == tree.Map || given.IsNull() {
		r.fail(decode.Literal(given, &fields)...)
		given = given.Get("default")
	}
	param := Param{What: what, Name: entry.Key, Pos: entry.Pos, Type: cmp.Or(fields.Type, "text"), Required: given == nil}
	if given.IsNull() {
		return param
	}
	value := given.Value()
	if fields.Type == "" {
		param.Type = values.Kind(value)
	} else if given.Kind == tree.Scalar && (param.Type == "text" || param.Type == "sql") {
		value = given.Text
	}
	var err error
	if param.Default, err = param.Accept(value); err != nil {
		r.fail(given.Wrap(err))
	}
	return param
}

// Accept checks a value against the parameter's type. Dates and timestamps may
// come as text, which is all that JSON has for them.
func (p Param) Accept(value any) (any, error) {
	if text, ok := value.(string); ok && (p.Type == "date" || p.Type == "timestamp") {
		var err error
		if value, err = values.ParseTime(text); err != nil {
			return nil, fmt.Errorf("%s %s: %w", p.What, p.Name, err)
		}
	}
	if day, ok := value.(values.Date); ok && p.Type == "timestamp" {
		return values.DateTimeOf(day.In(time.UTC)), nil
	}
	kind := values.Kind(value)
	if kind == p.Type || kind == "text" && p.Type == "sql" || value == nil && !p.Required {
		return value, nil
	}
	return nil, fmt.Errorf("%s %s is declared as %s, and was given %s: %s", p.What, p.Name, p.Type, kind, values.JSON(value))
}

// Parse reads a value typed on a command line. A Param with no Type is one that
// was not declared: it takes the type that the text has in JSON, or else is text.
func (p Param) Parse(text string) (any, error) {
	switch p.Type {
	case "text", "sql", "date", "timestamp":
		return p.Accept(text)
	case "bool":
		text = strings.ToLower(text)
	}
	var value any = text
	if number, ok := tree.Number(text); ok && (p.Type == "number" || p.Type == "" && values.Text(number) == text) {
		value = number
	} else if strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{") {
		if root, err := tree.Parse("value.json", text); err == nil {
			value = root.Value()
		}
	} else if p.Type == "list" {
		value = splitList(text)
	} else if strings.EqualFold(text, "true") || strings.EqualFold(text, "false") {
		value = strings.EqualFold(text, "true")
	}
	if p.Type == "" {
		return value, nil
	}
	return p.Accept(value)
}

// splitList reads `A,B` as texts, and `1,2` as numbers.
func splitList(text string) []any {
	texts, numbers := []any{}, []any{}
	for item := range strings.SplitSeq(text, ",") {
		if item = strings.TrimSpace(item); item != "" {
			number, _ := tree.Number(item)
			if values.Text(number) != item {
				number = nil
			}
			texts, numbers = append(texts, item), append(numbers, number)
		}
	}
	if slices.Contains(numbers, nil) {
		return texts
	}
	return numbers
}
