package flows

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/host"
	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/file/decode"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
)

// draft is a node with its fields decoded as far as the variables allow.
type draft struct {
	*flowfile.Node
	impl    nodes.Node
	control control
	// pending holds the fields that wait for a variable.
	pending map[string]bool
	uses    []use
	// assigns are the variables that it, or a node within it, sets as the run goes on.
	assigns []string
	queries []nodes.SQL
	// connections are the `connection` fields, and script is nil but for a node with one.
	connections      []nodes.Connection
	script           *host.Info
	faults, warnings []error
}

// use is one mention of a variable by a node.
type use struct {
	decode.Use
	kind useKind
	// computed means that an expression reads it, and optional that the expression can do without.
	computed, optional bool
}

type useKind int

const (
	inField useKind = iota
	inSQL
	inConnection
	inScript
	inSkip
	inItem // by a field that is worked out for each item
	inBody // by a node within this one
)

// control is a node's retry and timeout.
type control struct {
	Retry   builtin.Retry `field:"retry" doc:"How often to run the node again after it fails: a count, or {count, delay}. The default covers only a connection's transient errors."`
	Timeout time.Duration `field:"timeout" doc:"Fails the node if it takes longer. On an extract it bounds each source."`
}

func defaultControl() control {
	return control{Retry: builtin.Retry{Count: 2, Delay: 500 * time.Millisecond}}
}

// later is the lookup for a time at which no variable is known.
func later(string) (template.Value, error) { return template.Value{}, decode.ErrLater }

func (f *Flow) draft(node *flowfile.Node, lookup template.Lookup) *draft {
	d := &draft{Node: node, impl: node.Type.New(), control: defaultControl()}
	if patient, ok := d.impl.(builtin.Patient); ok {
		d.control.Retry = patient.DefaultRetry()
	}
	fields := decode.Decoder{Lookup: lookup, ReadText: f.library.text, Mount: f.project.Mount, Beside: flowfile.CommonFields()}
	if isDelta(node, lookup) {
		fields.Table = func(path string) (string, error) { return f.project.Table(path, lookup) }
	}
	if node.Type.Inputs.With {
		fields.Beside = append(fields.Beside, "with", "with_transformations")
	}
	fields.Decode(node.Fields, d.impl)
	controls := decode.Decoder{Lookup: lookup}
	controls.Decode(longRetry(node.Control), &d.control)
	d.pending, d.queries, d.connections = fields.Pending, fields.Queries, fields.Connections
	d.fail(slices.Concat(fields.Errors, controls.Errors)...)

	var eachItem []decode.Use
	switch node := d.impl.(type) {
	case *foreach:
		eachItem = decode.ExpressionUses(node.Value)
	case *filterItems:
		eachItem = decode.ExpressionUses(node.Condition)
	}
	for _, mention := range slices.Concat(fields.Uses, controls.Uses) {
		kind := inField
		if slices.Contains(eachItem, mention) {
			kind = inItem
		}
		d.note(kind, mention.Pos, mention.Name)
	}
	if assigns, ok := d.impl.(*assignment); ok {
		if d.assigns = []string{assigns.Name}; assigns.Append {
			d.uses = append(d.uses, use{Use: decode.Use{Name: assigns.Name, Pos: node.Pos}, computed: true, optional: true})
		}
	}
	d.findUses()
	f.noteBodies(d)
	if len(d.faults) == 0 {
		d.check(f)
	}
	return d
}

// longRetry spells `retry: 3` as `retry: {count: 3}`.
func longRetry(control *tree.Node) *tree.Node {
	count := control.Get("retry")
	if count.IsNull() || count.Kind != tree.Scalar {
		return control
	}
	_, long := control.Split("retry")
	retry := &tree.Node{Pos: count.Pos, Kind: tree.Map, Entries: []tree.Entry{{Key: "count", Pos: count.Pos, Value: count}}}
	long.Entries = append(long.Entries, tree.Entry{Key: "retry", Pos: count.Pos, Value: retry})
	return long
}

func (d *draft) fail(errs ...error) {
	for _, err := range errs {
		d.faults = append(d.faults, d.Fault(err))
	}
}

func (d *draft) note(kind useKind, at diag.Pos, names ...string) {
	for _, name := range names {
		source, isExpression := template.Expression(name)
		if !isExpression {
			d.uses = append(d.uses, use{Use: decode.Use{Name: name, Pos: at}, kind: kind})
			continue
		}
		references, err := vars.References(source)
		if err != nil {
			d.fail(at.Wrap(err))
		}
		for _, reference := range references {
			if name := vars.NameOf(reference); name != "" {
				d.uses = append(d.uses, use{decode.Use{Name: name, Pos: at}, kind, true, reference.Optional})
			}
		}
	}
}

// findUses notes the variables of the fields that are resolved only when the node runs.
func (d *draft) findUses() {
	for _, query := range d.queries {
		names := sqlNames(query.Text)
		if speaker, ok := d.impl.(builtin.Speaker); ok {
			names = template.SQLNames(query.Text, speaker.SQLDialect())
		}
		for _, name := range names {
			d.note(inSQL, placeIn(query, strings.Index(query.Text, "{"+strings.TrimPrefix(name, "@")+"}")), name)
		}
	}
	for _, connection := range d.connections {
		d.note(inConnection, diag.Pos{File: connection.File, Line: connection.Line}, connectionNames(connection.Text)...)
	}
	if user, ok := d.impl.(builtin.VariableUser); ok {
		d.note(inConnection, d.At("connection_variable"), user.Variables()...)
	}
	for _, skip := range d.Skips {
		d.note(inSkip, skip.Pos, template.Names(skip.Text)...)
		if skip.Kind != tree.Scalar {
			d.fail(skip.Errorf("skip_if_false takes a lone {Name} or a condition, not %s", skip.Kind))
		}
	}
}

// sqlNames lists the variables of a query whose dialect is not known yet: those
// that stand outside comments in all of them.
func sqlNames(query string) []string {
	names := template.SQLNames(query, nodes.Dialect{Engine: sqltext.Postgres})
	if len(names) == 0 || !strings.Contains(query, "#") {
		return names
	}
	inMySQL := template.SQLNames(query, nodes.Dialect{Engine: sqltext.MySQL})
	return slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(inMySQL, name) })
}

// connectionNames lists the variables of a connection, whose braces may also be ODBC's.
func connectionNames(text string) (names []string) {
	_, _ = template.Connection(text, func(name string) (template.Value, error) {
		names = append(names, name)
		return template.Value{Value: "1"}, nil
	})
	return names
}

// placeIn is the place of a byte of a query.
func placeIn(query nodes.SQL, offset int) diag.Pos {
	return diag.Pos{File: query.File, Line: query.Line + strings.Count(query.Text[:min(max(offset, 0), len(query.Text))], "\n")}
}

func (d *draft) check(flow *Flow) {
	if checker, ok := d.impl.(nodes.Checker); ok {
		checker.Check(d)
	}
	d.warnOfBareExpressions()
	if retry := d.control.Retry.Count; retry < 0 || retry > 100 {
		d.fail(d.Control.Get("retry").Errorf("retry: the count must be from 0 to 100"))
	}
	if scripted, ok := d.impl.(builtin.Scripted); ok && d.Known("script") {
		var err error
		script := scripted.Script(flow.project.Dir)
		script.Helpers = flow.library.helpers
		if d.script, err = host.Inspect(script); err != nil {
			d.fail(err)
			return
		}
		d.note(inScript, d.At("script"), d.script.Reads...)
	}
}

// outputs lists the node's outputs, and reports whether the first is its default.
func (d *draft) outputs() (names []string, isDefault bool) {
	if router, ok := d.impl.(nodes.Router); ok {
		return router.Outputs()
	}
	return []string{""}, true
}

// output resolves the name that an edge gives for one of the node's outputs.
func (d *draft) output(name string) (string, error) {
	names, isDefault := d.outputs()
	switch {
	case name == "" && isDefault:
		return names[0], nil
	case name != "" && slices.Contains(names, name):
		return name, nil
	case names[0] == "":
		return "", fmt.Errorf("node %q has one output, and none named %q\nwrite just %[1]s", d.ID, name)
	}
	hint := "\nname one of " + d.ID + "." + strings.Join(names, ", "+d.ID+".")
	if name == "" {
		return "", errors.New(fmt.Sprintf("node %q has several outputs", d.ID) + hint)
	}
	return "", errors.New(fmt.Sprintf("node %q has no output %q", d.ID, name) + hint)
}

// Has is for nodes.Report.
func (d *draft) Has(field string) bool {
	return !cmp.Or(d.Fields.Get(field), d.Fields.Get(field+"_file")).IsNull()
}

// Known is for nodes.Report.
func (d *draft) Known(field string) bool { return !d.pending[field] && !d.pending[field+"_file"] }

// Inputs is for nodes.Report.
func (d *draft) Inputs() int { return len(d.Node.Inputs) }

// Errorf is for nodes.Report.
func (d *draft) Errorf(field, format string, args ...any) {
	d.fail(d.At(field).Wrap(fmt.Errorf(format, args...)))
}

// Warnf is for nodes.Report.
func (d *draft) Warnf(field, format string, args ...any) {
	d.warnings = append(d.warnings, d.Fault(d.At(field).Errorf(format, args...)))
}
