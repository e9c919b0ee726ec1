package decode

import (
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

func (d *Decoder) scalar(source *tree.Node, field nodes.Field, target reflect.Value) error {
	if field.Kind == nodes.KindValue {
		value, err := d.fieldValue(source, target.Type())
		if err == nil && value != nil {
			target.Set(reflect.ValueOf(value))
		}
		return err
	}
	if source.Kind != tree.Scalar {
		return fmt.Errorf("must be a single value, not %s", source.Kind)
	}
	switch field.Kind {
	case nodes.KindSQL, nodes.KindScript, nodes.KindConnection:
		at := source.Pos
		if source.TextLine > 0 {
			at.Line = source.TextLine
		}
		d.code(field, target, source.Text, at)
		return d.vetCode(field.Kind, source.Text)
	case nodes.KindPath:
		path, err := d.path(source)
		if err == nil && !strings.Contains(path, "://") {
			path, err = filepath.Abs(path)
		}
		target.SetString(path)
		return err
	case nodes.KindText:
		place := template.Text
		if target.Type() == reflect.TypeFor[template.URLField]() {
			place = template.URL
		}
		text, err := d.text(source, place)
		if err == nil && field.Options != nil {
			text, err = option(text, field.Options)
		}
		if err == nil {
			target.SetString(text)
		}
		return err
	}
	value, err := d.scalarValue(source)
	if err != nil {
		return err
	}
	return setParsed(target, field.Kind, value)
}

// code sets a field whose text is kept as it is.
func (d *Decoder) code(field nodes.Field, target reflect.Value, text string, at diag.Pos) {
	switch field.Kind {
	case nodes.KindSQL:
		query := nodes.SQL{Text: text, Dialect: d.dialect, File: at.File, Line: at.Line}
		d.Queries = append(d.Queries, query)
		target.Set(reflect.ValueOf(query))
	case nodes.KindConnection:
		connection := nodes.Connection{Text: text, File: at.File, Line: at.Line}
		d.Connections = append(d.Connections, connection)
		target.Set(reflect.ValueOf(connection))
	default:
		target.Set(reflect.ValueOf(nodes.Script{Text: text, File: at.File, Line: at.Line}))
	}
}

// vetCode holds the items of a list parameter to the rule for parameters in SQL.
func (d *Decoder) vetCode(kind nodes.Kind, text string) error {
	switch {
	case d.parameter == "":
		return nil
	case kind != nodes.KindSQL:
		return fmt.Errorf("a %s cannot come from parameter %s", kind, d.parameter)
	}
	_, _, err := template.SQL("{"+d.parameter+"}", sqltext.Dialect{Engine: sqltext.DuckDB}, asParameter(text))
	return err
}

func asParameter(text string) template.Lookup {
	return func(string) (template.Value, error) {
		return template.Value{Value: text, Origin: template.Parameter}, nil
	}
}

func option(text string, options []string) (string, error) {
	if at := slices.IndexFunc(options, func(option string) bool { return strings.EqualFold(option, text) }); at >= 0 {
		return options[at], nil
	}
	hint := ""
	if nearest := suggest.Nearest(text, options); nearest != "" {
		hint = fmt.Sprintf("\ndid you mean %q?", nearest)
	}
	return "", fmt.Errorf("%q is not one of %s%s", text, strings.Join(options, ", "), hint)
}

func setParsed(target reflect.Value, kind nodes.Kind, value any) error {
	text := values.Text(value)
	switch kind {
	case nodes.KindBool:
		truth, ok := map[string]bool{"true": true, "yes": true, "false": false, "no": false}[strings.ToLower(text)]
		if !ok {
			return fmt.Errorf("%q is not true or false", text)
		}
		target.SetBool(truth)
	case nodes.KindInteger:
		whole, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return fmt.Errorf("%q is not a whole number", text)
		}
		target.SetInt(whole)
	case nodes.KindNumber:
		number, err := strconv.ParseFloat(text, 64)
		if _, plain := tree.Number(text); err != nil || !plain {
			return fmt.Errorf("%q is not a number such as 0.25", text)
		}
		target.SetFloat(number)
	case nodes.KindDuration:
		if _, bare := value.(int64); bare {
			text += "s"
		}
		length, err := units.ParseDuration(text)
		target.SetInt(int64(length))
		return err
	default:
		size, err := units.ParseSize(text)
		target.SetInt(size)
		return err
	}
	return nil
}

// text substitutes the variables of a scalar.
func (d *Decoder) text(source *tree.Node, place func(string, template.Lookup) (string, error)) (string, error) {
	if source.Kind != tree.Scalar {
		return "", fmt.Errorf("must be a single value, not %s", source.Kind)
	}
	if d.parameter != "" {
		return place("{"+d.parameter+"}", asParameter(source.Text))
	}
	if d.Lookup == nil {
		return source.Text, nil
	}
	d.note(source)
	return place(source.Text, d.Lookup)
}

func (d *Decoder) note(source *tree.Node) {
	for _, name := range template.Names(source.Text) {
		d.Uses = append(d.Uses, Use{name, source.Pos})
	}
}

// scalarValue is a scalar's value, which keeps its type if it is a lone {Name}.
func (d *Decoder) scalarValue(source *tree.Node) (any, error) {
	if d.Lookup != nil && d.top == "value" && isCall(source.Text) {
		d.Uses = append(d.Uses, ExpressionUses(source)...)
		return evaluate(source, d.Lookup)
	}
	if d.Lookup == nil || !strings.Contains(source.Text, "{") {
		return source.Value(), nil
	}
	if name, ok := template.Lone(source.Text); ok {
		d.note(source)
		found, err := d.Lookup(name)
		return found.Value, err
	}
	return d.text(source, template.Text)
}

// fieldValue is anyValue, but for JSON text, in which a variable is escaped.
func (d *Decoder) fieldValue(source *tree.Node, kind reflect.Type) (any, error) {
	if _, lone := template.Lone(source.Text); source.Kind == tree.Scalar && !lone && kind == reflect.TypeFor[template.JSONField]() {
		return d.text(source, template.JSON)
	}
	return d.anyValue(source)
}

func (d *Decoder) anyValue(source *tree.Node) (any, error) {
	var later error
	value, err := source.ValueWith(func(scalar *tree.Node) (any, error) {
		value, err := d.scalarValue(scalar)
		if errors.Is(err, ErrLater) { // go on, to note every use
			later, err = err, nil
		}
		return value, err
	})
	if err == nil {
		err = later
	}
	return value, err
}

// expand replaces a lone {Name} that holds a list or a dict by its value, and
// returns the decoder for it: one that substitutes nothing a second time.
func (d *Decoder) expand(source *tree.Node) (*tree.Node, *Decoder, error) {
	name, lone := template.Lone(source.Text)
	if !lone || d.Lookup == nil {
		return source, d, nil
	}
	d.note(source)
	found, err := d.Lookup(name)
	if err != nil {
		return source, d, err
	}
	switch found.Value.(type) {
	case nil, []any, *values.Dict:
		inner := &Decoder{ReadText: d.ReadText, Mount: d.Mount, Pending: d.Pending, dialect: d.dialect}
		switch found.Origin {
		case template.Parameter:
			inner.parameter = name
		case template.Computed:
			inner.parameter = "value"
		}
		return treeOf(found.Value, source.Pos), inner, nil
	}
	return source, d, nil
}

func treeOf(value any, at diag.Pos) *tree.Node {
	node := &tree.Node{Pos: at}
	switch value := value.(type) {
	case nil:
	case string:
		return tree.Text(value, at)
	case []any:
		node.Kind = tree.List
		for _, item := range value {
			node.Items = append(node.Items, treeOf(item, at))
		}
	case *values.Dict:
		node.Kind = tree.Map
		for key, item := range value.All() {
			node.Entries = append(node.Entries, tree.Entry{Key: key, Pos: at, Value: treeOf(item, at)})
		}
	default:
		node.Kind, node.Text = tree.Scalar, values.Text(value)
	}
	return node
}
