package control

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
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

func (a *assignment) Assigns() (name string, reads bool) { return a.Name, a.Append }

func (a *assignment) Refuse(table *vars.Table) error {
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
	task := steering(public)
	value, err := task.Assign()
	if err == nil {
		task.Yield(builtin.Object("name", a.Name, "value", value))
	}
	return err
}

func (a *assignment) Entry(table *vars.Table) (vars.Entry, error) {
	if err := a.Refuse(table); err != nil {
		return vars.Entry{}, err
	}
	value, err := decode.Evaluate(a.Value, table.Lookup)
	if err != nil {
		return vars.Entry{}, fmt.Errorf("value: %w", err)
	}
	old, _ := table.Get(a.Name)
	entry := vars.Entry{Value: value, Origin: template.Computed, Type: cmp.Or(a.Type, old.Type)}
	if a.Append {
		list, isList := old.Value.([]any)
		if !isList && old.Value != nil {
			return entry, fmt.Errorf("append needs a list, and %s is of type %s", a.Name, values.Kind(old.Value))
		}
		entry.Value = append(slices.Clip(list), value)
	}
	if entry.Type == "" {
		return entry, nil
	}
	if entry.Type == "sql" {
		entry.Origin = template.Variable
	}
	accepted, err := flowfile.Param{What: "variable", Name: a.Name, Type: entry.Type}.Accept(entry.Value)
	if err != nil {
		return entry, a.Value.Errorf("%w%s", err, conversionHint(entry.Type, entry.Value))
	}
	entry.Value = accepted
	return entry, nil
}
