// Package ast is literal_eval, of Python's ast module.
package ast

import (
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// Module builds ast.
func Module(m *py.Module) {
	m.Func("literal_eval(node_or_string)", func(t *py.Thread, a py.Args) py.Value {
		text, ok := py.As[py.Str](a[0])
		if !ok {
			panic(py.ValueError.Errorf("malformed node or string: %s", t.Repr(a[0])))
		}
		file, err := parser.Parse(strings.TrimLeft(string(text), " \t"), parser.Options{})
		switch {
		case err != nil && err.Type == py.UnsupportedError.Name:
			panic(py.UnsupportedError.Fatalf("%s", err.Message))
		case err != nil || len(file.Body) != 1 || !parser.IsExpression(file.Body[0]):
			panic(py.SyntaxError.Errorf("invalid syntax (<unknown>, line 1)"))
		}
		return literal(t, file.Body[0])
	})
}

func literal(t *py.Thread, node parser.Node) py.Value {
	switch n := node.(type) {
	case *parser.Const:
		return n.Value
	case *parser.Unary:
		if number, ok := n.X.(*parser.Const); ok && n.Op == "+" {
			return t.Unary(py.Pos, number.Value)
		}
	case *parser.Call:
		if name, ok := n.Func.(*parser.Name); ok && name.ID == "set" && n.Args == nil {
			return py.NewSet(t)
		}
	case *parser.Sequence:
		items := make(py.Tuple, len(n.Items))
		for i, item := range n.Items {
			items[i] = literal(t, item)
		}
		return t.Call([]*py.Type{parser.TupleKind: py.TupleType, parser.ListKind: py.ListType, parser.SetKind: py.SetType}[n.Kind], items)
	case *parser.Dict:
		dict := py.NewDict()
		for i, key := range n.Keys {
			dict.Set(t, literal(t, key), literal(t, n.Values[i]))
		}
		return dict
	}
	panic(py.ValueError.Errorf("malformed node or string"))
}
