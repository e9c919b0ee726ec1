package bind

import (
	"slices"
	"strings"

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

// Use is one mention of a variable by a node.
type Use struct {
	decode.Use
	Kind UseKind
	// Computed means that an expression reads it, and Optional that the expression can do without.
	Computed, Optional bool
}

// UseKind is where a variable is mentioned.
type UseKind int

// The kinds.
const (
	InField UseKind = iota
	InSQL
	InConnection
	InScript
	InSkip
	InItem // by a field that is worked out for each item
	InBody // by a node within this one
)

// Note adds the variables that some names or expressions mention.
func (d *Draft) Note(kind UseKind, at diag.Pos, names ...string) {
	for _, name := range names {
		source, isExpression := template.Expression(name)
		if !isExpression {
			d.Uses = append(d.Uses, Use{Use: decode.Use{Name: name, Pos: at}, Kind: kind})
			continue
		}
		references, err := vars.References(source)
		if err != nil {
			d.Fail(at.Wrap(err))
		}
		for _, reference := range references {
			if name := vars.NameOf(reference); name != "" {
				d.Uses = append(d.Uses, Use{decode.Use{Name: name, Pos: at}, kind, true, reference.Optional})
			}
		}
	}
}

// findUses notes the variables that decoding has met, and those of the fields that are resolved only when the node runs.
func (d *Draft) findUses(decoded []decode.Use) {
	perItem := decode.ExpressionUses(d.Control().PerItem)
	for _, mention := range decoded {
		kind := InField
		if slices.Contains(perItem, mention) {
			kind = InItem
		}
		d.Note(kind, mention.Pos, mention.Name)
	}
	if assigner, ok := d.Impl.(builtin.Assigner); ok {
		name, reads := assigner.Assigns()
		d.Assigns = []string{name}
		if reads {
			d.Uses = append(d.Uses, Use{Use: decode.Use{Name: name, Pos: d.Pos}, Computed: true, Optional: true})
		}
	}
	for _, query := range d.Queries {
		names := sqlNames(query.Text)
		if speaker, ok := d.Impl.(builtin.Speaker); ok {
			names = template.SQLNames(query.Text, speaker.SQLDialect())
		}
		for _, name := range names {
			d.Note(InSQL, PlaceIn(query, strings.Index(query.Text, "{"+strings.TrimPrefix(name, "@")+"}")), name)
		}
	}
	for _, connection := range d.Connections {
		d.Note(InConnection, diag.Pos{File: connection.File, Line: connection.Line}, connectionNames(connection.Text)...)
	}
	if user, ok := d.Impl.(builtin.VariableUser); ok {
		d.Note(InConnection, d.At("connection_variable"), user.Variables()...)
	}
	for _, skip := range d.Skips {
		d.Note(InSkip, skip.Pos, template.Names(skip.Text)...)
		if skip.Kind != tree.Scalar {
			d.Fail(skip.Errorf("skip_if_false takes a lone {Name} or a condition, not %s", skip.Kind))
		}
	}
}

// sqlNames lists the variables of a query whose dialect is not known yet: those
// that stand outside comments in all of them.
func sqlNames(query string) []string {
	names := template.SQLNames(query, sqltext.Dialect{Engine: sqltext.Postgres})
	if len(names) == 0 || !strings.Contains(query, "#") {
		return names
	}
	inMySQL := template.SQLNames(query, sqltext.Dialect{Engine: sqltext.MySQL})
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

// PlaceIn is the place of a byte of a query.
func PlaceIn(query nodes.SQL, offset int) diag.Pos {
	return diag.Pos{File: query.File, Line: query.Line + strings.Count(query.Text[:min(max(offset, 0), len(query.Text))], "\n")}
}

// noteBodies adds what the nodes within a node use and set.
func (f *Flow) noteBodies(d *Draft) {
	within := d.Within()
	loops := d.Control().Loop
	for _, field := range d.BodyFields() {
		for _, node := range d.Bodies[field] {
			if node.Type.New == nil {
				continue
			}
			inner := f.Draft(node, Later)
			for _, mention := range inner.Uses {
				id, _ := vars.ActivityOf(mention.Name)
				if !slices.ContainsFunc(within, func(n *flowfile.Node) bool { return n.ID == id && id != mention.Name }) {
					mention.Kind = InBody
					d.Uses = append(d.Uses, mention)
				}
			}
			if d.Assigns = append(d.Assigns, inner.Assigns...); inner.Script != nil && !loops {
				d.Assigns = append(d.Assigns, inner.Script.Sets...)
			}
		}
	}
}
