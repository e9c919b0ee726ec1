// Package decode fills a struct from a file's tree, as its nodes.Field
// declarations say, and substitutes variables on the way.
package decode

import (
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/nodes"
)

// ErrLater is what a Lookup returns for a variable that has no value yet. The
// field then keeps its default.
var ErrLater = errors.New("the value is not known yet")

// Decoder decodes one mapping.
type Decoder struct {
	// Lookup finds variables. If it is nil, braces are plain text.
	Lookup template.Lookup
	// ReadText reads the file of a field such as query_file.
	ReadText func(path string) (string, error)
	// Mount, if set, may put a local path in the place of a URL.
	Mount func(url string) string
	// Table, if set, may give the location of a path that is a table's name, or else "".
	Table func(path string) (string, error)
	// Beside names fields that someone else decodes, as candidates for a misspelt one.
	Beside []string

	// Uses are the variables that the fields name, whether or not they resolved.
	Uses []Use
	// Pending holds the top-level fields that wait for a variable.
	Pending map[string]bool
	// Queries and Connections are the fields that keep their {Name}s.
	Queries     []nodes.SQL
	Connections []nodes.Connection
	// Errors each have their place.
	Errors []error

	top       string // the top-level field being decoded
	dialect   string
	parameter string // the parameter that the tree came from, if any
}

// Use is one mention of a variable.
type Use struct {
	Name string
	Pos  diag.Pos
}

// Literal decodes a mapping in which braces are plain text.
func Literal(source *tree.Node, target any) []error {
	var decoder Decoder
	decoder.Decode(source, target)
	return decoder.Errors
}

// Decode fills the struct that target points to. It goes on after an error.
func (d *Decoder) Decode(source *tree.Node, target any) {
	d.Pending, d.dialect = map[string]bool{}, source.Dialect
	d.object(source, nodes.FieldsOf(target), reflect.ValueOf(target).Elem(), "")
}

func (d *Decoder) object(source *tree.Node, fields []nodes.Field, target reflect.Value, path string) {
	if source.Kind != tree.Map && source.Kind != tree.Null {
		d.fail(source.Pos, path, fmt.Errorf("must be a mapping with %s, not %s", strings.Join(namesOf(fields), ", "), source.Kind))
		return
	}
	given := map[string]bool{}
	for _, entry := range source.Entries {
		if path == "" {
			d.top = entry.Key
		}
		at := slices.IndexFunc(fields, func(f nodes.Field) bool {
			return f.Name == entry.Key || f.InFile && f.Name+"_file" == entry.Key
		})
		if at < 0 {
			given[d.unknown(entry, fields, path)] = true
			continue
		}
		field, inner := fields[at], strings.TrimPrefix(path+"."+entry.Key, ".")
		if entry.Value.IsNull() && slices.Contains(field.Options, "null") { // as in `zero_dates: null`
			entry.Value = tree.Text("null", entry.Pos)
		}
		switch {
		case entry.Value.IsNull() && field.Kind != nodes.KindValue && field.Kind != nodes.KindExpression:
			continue
		case given[field.Name] && field.InFile:
			d.fail(entry.Pos, "", fmt.Errorf("give %s or %[1]s_file, not both", field.Name))
		case entry.Key != field.Name:
			d.fail(entry.Pos, inner, d.fromFile(entry.Value, field, target.FieldByIndex(field.Index)))
		default:
			d.value(entry.Value, field, target.FieldByIndex(field.Index), inner)
		}
		given[field.Name] = true
	}
	for _, field := range fields {
		if field.Required && !given[field.Name] && !given[field.Name+"_file"] {
			d.fail(source.Pos, path, missing(field))
		}
	}
}

func missing(field nodes.Field) error {
	name := field.Name
	if field.InFile {
		name += " or " + name + "_file"
	}
	return fmt.Errorf("needs %s\n%s: %s", name, field.Name, field.Doc)
}

// unknown reports a key that no field has, and returns the field that was likely meant.
func (d *Decoder) unknown(entry tree.Entry, fields []nodes.Field, path string) string {
	names := namesOf(fields)
	within := " in " + path
	if path == "" {
		names, within = append(names, d.Beside...), ""
	}
	nearest := suggest.Nearest(entry.Key, names)
	hint := fmt.Sprintf("did you mean %q?", nearest)
	if nearest == "" {
		hint = "the fields are " + strings.Join(names, ", ")
	}
	d.Errors = append(d.Errors, entry.Pos.Errorf("unknown field %q%s\n%s", entry.Key, within, hint))
	return nearest
}

func namesOf(fields []nodes.Field) []string {
	var names []string
	for _, field := range fields {
		if names = append(names, field.Name); field.InFile {
			names = append(names, field.Name+"_file")
		}
	}
	return names
}

func (d *Decoder) fail(at diag.Pos, path string, err error) {
	switch {
	case err == nil:
		return
	case errors.Is(err, ErrLater):
		d.Pending[d.top] = true
		return
	case path != "":
		err = fmt.Errorf("%s: %w", path, err)
	}
	d.Errors = append(d.Errors, at.Wrap(err))
}

func (d *Decoder) value(source *tree.Node, field nodes.Field, target reflect.Value, path string) {
	if target.Type() == reflect.TypeFor[*tree.Node]() {
		if target.Set(reflect.ValueOf(source)); field.Kind == nodes.KindExpression {
			d.Uses = append(d.Uses, ExpressionUses(source)...)
		}
		return
	}
	switch field.Kind {
	case nodes.KindList, nodes.KindMap, nodes.KindObject:
		source, decoder, err := d.expand(source)
		if err != nil {
			d.fail(source.Pos, path, err)
			return
		}
		decoder.container(source, field, target, path)
		if decoder != d {
			d.Errors, d.Queries = append(d.Errors, decoder.Errors...), append(d.Queries, decoder.Queries...)
		}
	default:
		d.fail(source.Pos, path, d.scalar(source, field, target))
	}
}

func (d *Decoder) container(source *tree.Node, field nodes.Field, target reflect.Value, path string) {
	switch field.Kind {
	case nodes.KindObject:
		if target.Kind() == reflect.Pointer {
			if target.IsNil() {
				target.Set(reflect.New(target.Type().Elem()))
			}
			target = target.Elem()
		}
		d.object(source, field.Fields, target, path)
	case nodes.KindMap:
		if source.Kind != tree.Map && source.Kind != tree.Null {
			d.fail(source.Pos, path, fmt.Errorf("must be a mapping, not %s", source.Kind))
			return
		}
		entries := source.Entries
		if field.Dotted {
			entries = dotted("", entries)
		}
		target.Set(reflect.MakeSlice(target.Type(), len(entries), len(entries)))
		for i, entry := range entries {
			if entry.Value.IsNull() && strings.Contains(entry.Key, ")") {
				d.fail(entry.Pos, path, fmt.Errorf("%q has no value\nwithin YAML's {…}, put quotes around an entry that has a comma", entry.Key))
				continue
			}
			key, err := d.text(tree.Text(entry.Key, entry.Pos), template.Text)
			d.fail(entry.Pos, path, err)
			target.Index(i).FieldByName("Key").SetString(key)
			d.value(entry.Value, *field.Item, target.Index(i).FieldByName("Value"), path+"."+entry.Key)
		}
	default:
		items := source.Items
		if source.Kind == tree.Scalar || source.Kind == tree.Map {
			items = []*tree.Node{source}
		}
		target.Set(reflect.MakeSlice(target.Type(), len(items), len(items)))
		for i, item := range items {
			d.value(item, *field.Item, target.Index(i), fmt.Sprintf("%s[%d]", path, i))
		}
	}
}

// dotted flattens the mappings within a mapping.
func dotted(prefix string, entries []tree.Entry) (flat []tree.Entry) {
	for _, entry := range entries {
		if entry.Key = prefix + entry.Key; len(entry.Value.Entries) > 0 {
			flat = append(flat, dotted(entry.Key+".", entry.Value.Entries)...)
		} else {
			flat = append(flat, entry)
		}
	}
	return flat
}

func (d *Decoder) fromFile(source *tree.Node, field nodes.Field, target reflect.Value) error {
	path, err := d.path(source)
	if err != nil {
		return err
	}
	text, err := d.ReadText(path)
	if err == nil {
		d.code(field, target, text, diag.Pos{File: path, Line: 1})
	}
	return err
}

// path resolves a path against the folder of its file.
func (d *Decoder) path(source *tree.Node) (string, error) {
	path, err := d.text(source, template.Path)
	if err == nil && d.Table != nil {
		if location, err := d.Table(path); location != "" || err != nil {
			return location, err
		}
	}
	switch {
	case err == nil && d.Mount != nil && strings.Contains(path, "://"):
		return d.Mount(path), nil
	case err != nil || filepath.IsAbs(path) || strings.Contains(path, "://"):
		return path, err
	case path == "":
		return "", errors.New("the path is empty")
	}
	return filepath.Join(source.Dir(), path), nil
}
