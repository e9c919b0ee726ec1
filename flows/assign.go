package flows

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/starflow-etl/starflow/internal/base/secrets"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/lang/tree"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/file/decode"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

func setVariableType() nodes.Type {
	return nodes.Type{
		Name: "set_variable",
		Doc:  "Sets a variable, for `{Name}`, `variables('Name')` and scripts. The nodes that use it wait for this one.",
		Example: `- {id: pick, type: set_variable, name: Status, value: "@toLower('PAID')", value_type: text}
- {id: paid, type: extract, connection: shop, query: "SELECT * FROM orders WHERE status = '{Status}'"}
`,
		Role: nodes.Control,
		New:  func() nodes.Node { return &assignment{} },
	}
}

type assignment struct {
	Name   string     `field:"name,required" doc:"The variable. It cannot be a parameter."`
	Value  *tree.Node `field:"value,required" kind:"expression" doc:"Its value."`
	Type   string     `field:"value_type" options:"text|number|bool|date|timestamp|list|object|sql" doc:"Its type, unless the flow's variables declare it. Only sql may run as SQL."`
	Append bool       `field:"append" doc:"Adds the value to the end of the list that the variable holds."`
}

func (a *assignment) Check(report nodes.Report) {
	if _, isName := template.Lone("{" + a.Name + "}"); !isName {
		report.Errorf("name", "name takes the name of a variable, in plain text and with no braces")
	} else if vars.IsSystem(a.Name) {
		report.Errorf("name", "%s belongs to the system\ngive the variable another name", a.Name)
	}
}

// refuse says why the variable is not set_variable's to set, or returns nil.
func (a *assignment) refuse(table *vars.Table) error {
	switch old, known := table.Get(a.Name); {
	case known && old.IsParameter():
		return fmt.Errorf("%s is a parameter, and never changes in a run\ngive the variable another name", a.Name)
	case old.Setter != "" && !old.Assigned:
		return fmt.Errorf("configurator %q sets %s too\ngive one of them another name", old.Setter, a.Name)
	case old.Type != "" && a.Type != "" && old.Type != a.Type:
		return fmt.Errorf("variable %s is declared as %s, not %s", a.Name, old.Type, a.Type)
	}
	return nil
}

func (a *assignment) Run(_ context.Context, public nodes.Task) error {
	t := taskOf(public)
	entry, err := a.entry(t, t.pass.vars)
	if err == nil {
		t.adoptVariable(a.Name, entry)
		t.Yield(object("name", a.Name, "value", entry.Value))
	}
	return err
}

// entry works out the variable from a table.
func (a *assignment) entry(t *task, table *vars.Table) (entry vars.Entry, err error) {
	if err := a.refuse(table); err != nil {
		return entry, err
	}
	value, err := decode.Evaluate(a.Value, table.Lookup)
	if err != nil {
		return entry, fmt.Errorf("value: %w", err)
	}
	maskWithin(t.pass.masker, a.Name, value)
	old, _ := table.Get(a.Name)
	if a.Append {
		list, isList := old.Value.([]any)
		if !isList && old.Value != nil {
			return entry, fmt.Errorf("append needs a list, and %s is of type %s", a.Name, values.Kind(old.Value))
		}
		value = append(slices.Clip(list), value)
	}
	entry = vars.Entry{
		Value: value, Origin: template.Computed, Setter: t.node.ID, Assigned: true, Type: cmp.Or(a.Type, old.Type),
		Dir: filepath.Dir(t.pass.flow.file.Path), Lineage: outlook{expected: table}.lineageIn(t.draft),
	}
	if entry.Type == "sql" {
		entry.Origin = template.Variable
	}
	if entry.Type != "" {
		declared := flowfile.Param{What: "variable", Name: a.Name, Type: entry.Type}
		if entry.Value, err = declared.Accept(value); err != nil {
			err = a.Value.Errorf("%w%s", err, conversionHint(entry.Type, value))
		}
	}
	return entry, err
}

// maskWithin masks the passwords of a value, such as those in the rows of a control table.
func maskWithin(masker *secrets.Masker, name string, value any) {
	switch value := value.(type) {
	case string:
		for _, password := range connstr.Passwords(value) {
			masker.AddPassword(password)
		}
		if looksSecret(name) {
			masker.AddPassword(value)
		}
	case []any:
		for _, element := range value {
			maskWithin(masker, name, element)
		}
	case *values.Dict:
		for key, element := range value.All() {
			maskWithin(masker, key, element)
		}
	}
}

// adoptVariable sets a variable that the node, or one within it, has worked out.
func (t *task) adoptVariable(name string, entry vars.Entry) {
	p := t.pass
	p.vars.Put(name, entry)
	p.mu.Lock()
	defer p.mu.Unlock()
	if t.entries == nil {
		t.entries = map[string]vars.Entry{}
	}
	t.entries[name], p.configured = entry, appendNew(p.configured, t)
}

// unsetVariables takes back what the node has set, so that another attempt does not count or append twice.
func (t *task) unsetVariables(before map[string]vars.Entry) {
	for name := range t.entries {
		if entry, known := before[name]; known {
			t.pass.vars.Put(name, entry)
		} else {
			t.pass.vars.Delete(name)
		}
	}
	t.pass.mu.Lock()
	defer t.pass.mu.Unlock()
	clear(t.entries)
}

// replayEntries puts what a control node gave into the table of one source.
// What derives from the cursor is worked out again, or else is not to be had:
// the overall cursor would make that source lose rows.
func (t *task) replayEntries(table *vars.Table) error {
	for name, entry := range t.entries {
		var err error
		if assigns, ok := t.draft.impl.(*assignment); ok && name == assigns.Name && entry.Lineage&vars.FromCursor != 0 {
			entry, err = assigns.entry(t, table)
		} else if entry.Lineage&vars.FromCursor != 0 {
			entry.Fault = fmt.Errorf("%s derives from LastDataPoint, which differs between the sources\nwork it out in a configurator, or in a set_variable outside any loop", name)
		}
		if err != nil {
			return err
		}
		table.Put(name, entry)
	}
	return nil
}

// declareVariables gives the flow's variables their types and first values. The project's value is the stronger.
func (r *run) declareVariables() (faults []error) {
	for _, declared := range r.flow.file.Variables {
		entry, given := r.base.Get(declared.Name)
		_, isParameter := r.flow.param(declared.Name)
		if isParameter || given && entry.Origin != template.Variable || vars.IsSystem(declared.Name) {
			faults = append(faults, declared.Pos.Errorf("%s is a parameter or belongs to the system, so it cannot be a variable too", declared.Name))
			continue
		}
		if !given {
			entry = vars.Entry{Value: declared.Default, Origin: template.Variable, Dir: filepath.Dir(r.flow.file.Path)}
		}
		if entry.Value == nil && declared.Type == "list" {
			entry.Value = []any{}
		}
		entry.Type = declared.Type
		r.base.Put(declared.Name, entry)
	}
	return faults
}
