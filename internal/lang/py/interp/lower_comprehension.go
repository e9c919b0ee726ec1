package interp

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

func (l *lowerer) comprehension(n *parser.Comprehension) expr {
	s := newScope(comprehensionScope, l.scope)
	for _, target := range parser.Targets(n) {
		s.bind(target.ID, false)
	}
	first := l.iterable(n.Clauses[0].Iterable) // this alone is evaluated outside, and at once
	if n.Kind == parser.GeneratorKind {
		return l.generator(n, s, first)
	}
	t, iterator := l.t, l.fresh()
	body := l.def(&unit{}, []string{iterator}, func() {
		l.within(s, func() {
			result := l.temporary(l.op(n, none(), func(py.Value) py.Value { return newCollector(t, n) }))
			l.collect(n, 0, ident(iterator), result)
			l.emit(&syntax.ReturnStmt{Result: &syntax.DotExpr{X: ident(result), Name: ident("result")}})
		})
	})
	return &syntax.CallExpr{Fn: body, Args: []expr{first}}
}

// collect emits the loop of the i-th clause, with the later ones inside it.
func (l *lowerer) collect(n *parser.Comprehension, i int, iterator expr, result string) {
	l.forEach(n.Clauses[i].Target, iterator, func() {
		for _, condition := range n.Clauses[i].Conditions {
			l.when(not(l.test(condition)), func() { l.emit(&syntax.BranchStmt{Token: syntax.CONTINUE}) })
		}
		if i+1 < len(n.Clauses) {
			l.collect(n, i+1, l.iterable(n.Clauses[i+1].Iterable), result)
			return
		}
		if n.Key != nil {
			l.set(&syntax.DotExpr{X: ident(result), Name: ident("key")}, l.expr(n.Key))
		}
		l.set(&syntax.DotExpr{X: ident(result), Name: ident("item")}, l.expr(n.Item))
	})
}

// collector builds the result of a comprehension from what Starlark assigns to its fields.
type collector struct {
	py.Base
	t           *py.Thread
	result, key py.Value
}

func newCollector(t *py.Thread, n *parser.Comprehension) *collector {
	switch n.Kind {
	case parser.SetKind:
		return &collector{t: t, result: py.NewSet(t)}
	case parser.DictKind:
		return &collector{t: t, result: py.NewDict()}
	}
	return &collector{t: t, result: py.NewList()}
}

func (c *collector) AttrNames() []string           { return nil }
func (c *collector) Attr(string) (py.Value, error) { return c.result, nil }

func (c *collector) SetField(field string, v py.Value) error {
	switch result := c.result.(type) {
	case *py.List:
		result.Items = append(result.Items, v)
	case *py.Set:
		result.Add(c.t, v)
	case *py.Dict:
		if field == "key" {
			c.key = v
		} else {
			result.Set(c.t, c.key, v)
		}
	}
	return nil
}

// generator lowers a generator expression to one function for each clause. Each takes an item
// and returns skip, or the iterator of the next clause, or from the last clause the result.
func (l *lowerer) generator(n *parser.Comprehension, s *scope, first expr) expr {
	if len(n.Clauses) > 1 || contains(parser.Children(n)[1:], outlivesItem) {
		s.boxAll()
	}
	skip := &signal{}
	steps := l.def(&unit{}, nil, func() {
		l.within(s, func() {
			l.makeCells(n, nil)
			all := &syntax.TupleExpr{}
			for i := range n.Clauses {
				all.List = append(all.List, l.generatorStep(n, i, skip))
			}
			l.emit(&syntax.ReturnStmt{Result: all})
		})
	})
	t, r, start := l.t, l.Run, py.Frame{Path: l.source.Path, Line: n.Line(), Function: "<genexpr>"}
	return l.opN(n, []expr{first, &syntax.CallExpr{Fn: steps}}, func(v []py.Value) py.Value {
		iterators, steps := []py.Iterator{v[0].(py.Iterator)}, v[1].(starlark.Tuple)
		args := make([]py.Value, 1)
		advance := func(py.Args) py.Value {
			for len(iterators) > 0 {
				i, ok := len(iterators)-1, false
				if args[0], ok = iterators[i].Next(t); !ok {
					iterators = iterators[:i]
				} else if result := r.call(steps[i], args...); result != py.Value(skip) && i == len(steps)-1 {
					return result
				} else if result != py.Value(skip) {
					iterators = append(iterators, result.(py.Iterator))
				}
			}
			return nil
		}
		return py.NewGenerator(func() (py.Value, bool) {
			item := t.InFrame(start, advance, nil)
			return item, item != nil
		})
	})
}

// outlivesItem reports whether n may read a generator's variable after it has moved on.
func outlivesItem(n parser.Node) bool {
	inner, ok := n.(*parser.Comprehension)
	return ok && inner.Kind == parser.GeneratorKind || is[*parser.Func](n)
}

func (l *lowerer) generatorStep(n *parser.Comprehension, i int, skip py.Value) expr {
	item := l.fresh()
	return l.def(&unit{}, []string{item}, func() {
		l.store(n.Clauses[i].Target, ident(item))
		for _, condition := range n.Clauses[i].Conditions {
			l.when(not(l.test(condition)), func() { l.emit(&syntax.ReturnStmt{Result: l.constant(skip)}) })
		}
		if i+1 < len(n.Clauses) {
			l.emit(&syntax.ReturnStmt{Result: l.iterable(n.Clauses[i+1].Iterable)})
		} else {
			l.emit(&syntax.ReturnStmt{Result: l.expr(n.Item)})
		}
	})
}
