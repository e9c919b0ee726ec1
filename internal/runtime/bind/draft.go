package bind

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/host"
	"github.com/starflow-etl/starflow/internal/base/retry"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/file/decode"
	"github.com/starflow-etl/starflow/nodes"
)

// Draft is a node with its fields decoded as far as the variables allow.
type Draft struct {
	*flowfile.Node
	Impl   nodes.Node
	Limits Limits
	// Pending holds the fields that wait for a variable.
	Pending map[string]bool
	Uses    []Use
	// Assigns are the variables that it, or a node within it, sets as the run goes on.
	Assigns []string
	Queries []nodes.SQL
	// Connections are the `connection` fields, and Script is nil but for a node with one.
	Connections      []nodes.Connection
	Script           *host.Info
	Faults, Warnings []error
}

// Limits are a node's retry and timeout.
type Limits struct {
	Retry   retry.Policy  `field:"retry" doc:"How often to run the node again after it fails: a count, or {count, delay}. The default covers only a connection's transient errors."`
	Timeout time.Duration `field:"timeout" doc:"Fails the node if it takes longer. On an extract it bounds each source."`
}

func defaultLimits(scope nodes.RetryScope) Limits {
	policy := retry.Policy{Count: 2, Delay: 500 * time.Millisecond}
	if scope == nodes.RetryRequest { // an API may ration its replies
		policy.Count = 5
	}
	return Limits{Retry: policy}
}

// Later is the lookup for a time at which no variable is known.
func Later(string) (template.Value, error) { return template.Value{}, decode.ErrLater }

// Draft decodes a node.
func (f *Flow) Draft(node *flowfile.Node, lookup template.Lookup) *Draft {
	d := &Draft{Node: node, Impl: node.Type.New()}
	fields := decode.Decoder{Lookup: lookup, ReadText: f.Library.Text, Mount: f.Project.Mount, Beside: flowfile.CommonFields()}
	if namesLakeTable(node, lookup) {
		fields.Table = func(path string) (string, error) { return f.Project.Table(path, lookup) }
	}
	if node.Type.Inputs.With {
		fields.Beside = append(fields.Beside, "with", "with_transformations")
	}
	fields.Decode(node.Fields, d.Impl)
	d.Limits = defaultLimits(d.Traits().Retries)
	limits := decode.Decoder{Lookup: lookup}
	limits.Decode(longRetry(node.Control), &d.Limits)
	d.Pending, d.Queries, d.Connections = fields.Pending, fields.Queries, fields.Connections
	d.Fail(slices.Concat(fields.Errors, limits.Errors)...)
	d.findUses(slices.Concat(fields.Uses, limits.Uses))
	f.noteBodies(d)
	if len(d.Faults) == 0 {
		d.check(f)
	}
	return d
}

// namesLakeTable reports whether a node's path may be the name of a table in the lake.
func namesLakeTable(node *flowfile.Node, lookup template.Lookup) bool {
	format := node.Fields.Get("format")
	if format.IsNull() {
		return false
	}
	text, _ := template.Text(format.Text, lookup) // decoding reports the error
	return strings.EqualFold(text, "delta")
}

// longRetry spells `retry: 3` as `retry: {count: 3}`.
func longRetry(control *tree.Node) *tree.Node {
	count := control.Get("retry")
	if count.IsNull() || count.Kind != tree.Scalar {
		return control
	}
	_, long := control.Split("retry")
	policy := &tree.Node{Pos: count.Pos, Kind: tree.Map, Entries: []tree.Entry{{Key: "count", Pos: count.Pos, Value: count}}}
	long.Entries = append(long.Entries, tree.Entry{Key: "retry", Pos: count.Pos, Value: policy})
	return long
}

func (d *Draft) check(flow *Flow) {
	if checker, ok := d.Impl.(nodes.Checker); ok {
		checker.Check(d)
	}
	d.warnOfBareExpressions()
	if count := d.Limits.Retry.Count; count < 0 || count > 100 {
		d.Fail(d.Node.Control.Get("retry").Errorf("retry: the count must be from 0 to 100"))
	}
	if scripted, ok := d.Impl.(builtin.Scripted); ok && d.Known("script") {
		var err error
		script := scripted.Script(flow.Project.Dir)
		script.Helpers = flow.Library.Helpers
		if d.Script, err = host.Inspect(script); err != nil {
			d.Fail(err)
			return
		}
		d.Note(InScript, d.At("script"), d.Script.Reads...)
	}
}

// Outputs lists the node's outputs, and reports whether the first is its default.
func (d *Draft) Outputs() (names []string, isDefault bool) {
	if router, ok := d.Impl.(nodes.Router); ok {
		return router.Outputs()
	}
	return []string{""}, true
}

// Output resolves the name that an edge gives for one of the node's outputs.
func (d *Draft) Output(name string) (string, error) {
	names, isDefault := d.Outputs()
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

// Traits are the node's own, or else those of its type.
func (d *Draft) Traits() nodes.Traits {
	if declarer, ok := d.Impl.(nodes.Declarer); ok {
		return declarer.Traits()
	}
	return d.Type.Traits
}

// Control is empty but for a node that steers the run.
func (d *Draft) Control() builtin.Control {
	if controller, ok := d.Impl.(builtin.Controller); ok {
		return controller.Control()
	}
	return builtin.Control{}
}

// IsContainer reports whether the node runs other nodes, each of which commits by itself.
func (d *Draft) IsContainer() bool {
	_, steers := d.Impl.(builtin.Controller)
	return steers && d.Type.Role == nodes.Sink
}

// Writes reports whether the node is a sink that does its own writing.
func (d *Draft) Writes() bool { return d.Type.Role == nodes.Sink && !d.IsContainer() }

// Repeatable reports whether running a sink again surely puts no row there twice.
func (d *Draft) Repeatable() bool {
	return d.Traits().Repeatable && d.Known("mode")
}

// Appends reports whether the node adds its input to what its target has.
func (d *Draft) Appends() bool {
	return d.Writes() && len(d.Node.Inputs) > 0 && !d.Traits().Repeatable
}
