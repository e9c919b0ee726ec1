package interp

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// Literal is a string constant, and the name, key or keyword that it is given to.
type Literal struct {
	Text       string
	Line       int
	AssignedTo string
}

func isVariables(n parser.Node) bool { return is[*parser.Name](n) && lastName(n) == "variables" }

// findKeys looks at every use of the name variables. One that it does not understand may set any key.
func (o *outliner) findKeys(nodes []parser.Node) {
	parser.Walk(nodes, func(node parser.Node) bool {
		var rest []parser.Node
		switch n := node.(type) {
		case *parser.Name:
			o.SetsOthers = o.SetsOthers || isVariables(n)
		case *parser.Assign:
			rest = o.assignKeys(n.Targets, n.Value)
		case *parser.AnnAssign:
			rest = o.assignKeys([]parser.Node{n.Target}, n.Value)
		case *parser.AugAssign:
			rest = o.assignKeys([]parser.Node{n.Target}, n.Value)
		case *parser.Index, *parser.Compare, *parser.Field:
			rest = slices.DeleteFunc(parser.Children(n), isVariables)
		case *parser.Call:
			rest = o.callKeys(n)
		case *parser.Import:
			o.SetsOthers = o.SetsOthers || n.Member == "*" && !slices.Contains(o.Assigns, "variables")
			return true
		default:
			return true
		}
		o.findKeys(slices.DeleteFunc(rest, func(n parser.Node) bool { return n == nil }))
		return false
	})
}

// assignKeys notes the keys of an assignment, and returns the nodes left to look at.
func (o *outliner) assignKeys(targets []parser.Node, value parser.Node) []parser.Node {
	rest := []parser.Node{value}
	for _, target := range targets {
		switch index, _ := target.(*parser.Index); {
		case isVariables(target):
			o.dictKeys(value)
			o.SetsOthers = o.SetsOthers || len(targets) > 1
		case index != nil && isVariables(index.X):
			o.key(index.Key)
		default:
			rest = append(rest, target)
		}
	}
	return rest
}

func (o *outliner) callKeys(n *parser.Call) []parser.Node {
	if name := lastName(n.Func); name == "print" || name == "len" {
		return slices.DeleteFunc(parser.Children(n), isVariables)
	}
	method, ok := n.Func.(*parser.Attr)
	if !ok || !isVariables(method.X) {
		return parser.Children(n)
	}
	switch method.Name {
	case "update":
		o.argumentKeys(n.Args)
	case "setdefault":
		o.key(append(parser.ArgValues(n.Args), nil)[0])
	case "get", "keys", "values", "items", "pop", "copy":
	default:
		o.SetsOthers = true
	}
	return parser.ArgValues(n.Args)
}

func (o *outliner) dictKeys(node parser.Node) {
	switch n := node.(type) {
	case nil:
	case *parser.Dict:
		for i, key := range n.Keys {
			if key == nil {
				o.dictKeys(n.Values[i])
			} else {
				o.key(key)
			}
		}
	case *parser.Conditional:
		o.dictKeys(n.Then)
		o.dictKeys(n.Else)
	case *parser.Call:
		if o.SetsOthers = o.SetsOthers || lastName(n.Func) != "dict"; lastName(n.Func) == "dict" {
			o.argumentKeys(n.Args)
		}
	default:
		o.SetsOthers = true
	}
}

func (o *outliner) argumentKeys(args []parser.Arg) {
	for _, arg := range args {
		if arg.Name == "" || arg.Name == "**" {
			o.dictKeys(arg.Value)
		} else {
			o.addKey(arg.Name)
		}
	}
}

func (o *outliner) key(n parser.Node) {
	if key, ok := textOf(n); ok {
		o.addKey(key)
	} else {
		o.SetsOthers = true
	}
}

func (o *outliner) addKey(key string) {
	if !o.keys[key] {
		o.keys[key], o.Sets = true, append(o.Sets, key)
	}
}

// findLiterals lists the string constants in nodes. Those that are one of nodes go to name.
func (o *outliner) findLiterals(nodes []parser.Node, name string) {
	given := func(value parser.Node, name string) { o.findLiterals([]parser.Node{value}, name) }
	for _, node := range nodes {
		switch n := node.(type) {
		case *parser.Const:
			if text, ok := textOf(n); ok {
				o.Literals = append(o.Literals, Literal{text, n.Line(), name})
			}
		case *parser.FString:
			o.formatted(n, name)
		case *parser.Assign:
			given(n.Value, targetName(n.Targets[0]))
		case *parser.AnnAssign:
			given(n.Value, targetName(n.Target))
		case *parser.Dict:
			for i, key := range n.Keys {
				text, _ := textOf(key)
				given(key, "")
				given(n.Values[i], text)
			}
		case *parser.Call:
			given(n.Func, "")
			for _, arg := range n.Args {
				given(arg.Value, strings.TrimPrefix(arg.Name, "**"))
			}
		default:
			o.findLiterals(parser.Children(n), "")
		}
	}
}

func (o *outliner) formatted(n *parser.FString, name string) {
	var template strings.Builder
	var fields []parser.Node
	for _, part := range n.Parts {
		text, _ := textOf(part)
		if field, ok := part.(*parser.Field); ok {
			text, fields = "{}", append(fields, field.X)
		}
		template.WriteString(text)
	}
	o.Literals = append(o.Literals, Literal{template.String(), n.Line(), name})
	o.findLiterals(fields, "")
}

func targetName(target parser.Node) string {
	if index, ok := target.(*parser.Index); ok {
		key, _ := textOf(index.Key)
		return key
	}
	return lastName(target)
}
