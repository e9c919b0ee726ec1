package decode

import (
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/lang/tree"
)

// Evaluate gives the value of a field of nodes.KindExpression. A text that starts
// with @ is an expression, and that and a lone {Name} keep their types.
func Evaluate(source *tree.Node, lookup template.Lookup) (any, error) {
	return source.ValueWith(func(scalar *tree.Node) (any, error) {
		value, err := evaluate(scalar, lookup)
		return value, scalar.Wrap(err)
	})
}

func evaluate(scalar *tree.Node, lookup template.Lookup) (any, error) {
	text := scalar.Text
	name, lone := template.Lone(text)
	_, interpolated := template.Expression(name)
	switch {
	case isWhole(text):
		name = strings.TrimSpace(text) // which is how a lookup is asked for an expression
	case strings.HasPrefix(text, "@@") && !strings.HasPrefix(text, "@@{"):
		rest, err := template.Text(text[2:], lookup)
		return "@" + rest, err
	case !strings.Contains(text, "{"):
		return scalar.Value(), nil
	case !lone || interpolated:
		return template.Text(text, lookup)
	}
	found, err := lookup(name)
	return found.Value, err
}

func isWhole(text string) bool {
	return len(text) > 1 && text[0] == '@' && text[1] != '@' && text[1] != '{'
}

// isCall tells an expression from a text such as @handle, in a `value` that is compared with rows.
func isCall(text string) bool {
	name, _, found := strings.Cut(text, "(")
	return found && isWhole(text) && !strings.ContainsAny(name, " .")
}

// ExpressionUses lists what [Evaluate] would look up.
func ExpressionUses(source *tree.Node) (uses []Use) {
	_, _ = source.ValueWith(func(scalar *tree.Node) (any, error) { // the function has no error
		names := template.Names(scalar.Text)
		if isWhole(scalar.Text) {
			names = []string{strings.TrimSpace(scalar.Text)}
		}
		for _, name := range names {
			uses = append(uses, Use{name, scalar.Pos})
		}
		return nil, nil
	})
	return uses
}
