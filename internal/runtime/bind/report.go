package bind

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
)

// Fail adds faults of the node.
func (d *Draft) Fail(errs ...error) {
	for _, err := range errs {
		d.Faults = append(d.Faults, d.Fault(err))
	}
}

// Has is for nodes.Report.
func (d *Draft) Has(field string) bool {
	return !cmp.Or(d.Fields.Get(field), d.Fields.Get(field+"_file")).IsNull()
}

// Known is for nodes.Report.
func (d *Draft) Known(field string) bool { return !d.Pending[field] && !d.Pending[field+"_file"] }

// Inputs is for nodes.Report.
func (d *Draft) Inputs() int { return len(d.Node.Inputs) }

// Errorf is for nodes.Report.
func (d *Draft) Errorf(field, format string, args ...any) {
	d.Fail(d.At(field).Wrap(fmt.Errorf(format, args...)))
}

// Warnf is for nodes.Report.
func (d *Draft) Warnf(field, format string, args ...any) {
	d.Warnings = append(d.Warnings, d.Fault(d.At(field).Errorf(format, args...)))
}

// warnOfBareExpressions warns of an @expression in a field that takes it for plain text, as Data Factory would not.
func (d *Draft) warnOfBareExpressions() {
	fields := slices.Clip(d.Fields.Entries)
	for _, skip := range d.Skips {
		fields = append(fields, tree.Entry{Key: "skip_if_false", Value: skip})
	}
	for _, field := range fields {
		source, bare := strings.CutPrefix(field.Value.Text, "@")
		if !bare || !strings.Contains(source, "(") || d.takesExpression(field.Key) {
			continue
		}
		if _, err := vars.References(source); err == nil {
			d.Warnings = append(d.Warnings, d.Fault(field.Value.Errorf("%s takes this for plain text, not for an expression\nwrite @{%s}", field.Key, source)))
		}
	}
}

func (d *Draft) takesExpression(name string) bool {
	return slices.ContainsFunc(d.Type.Fields(), func(field nodes.Field) bool { return field.Name == name && field.Kind == nodes.KindExpression })
}
