package interp

import (
	"slices"

	"go.starlark.net/syntax"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// variable is the Starlark form of a function's variable, to read or to assign.
func (l *lowerer) variable(n *parser.Name, owner *scope) expr {
	position := syntax.MakePosition(&l.source.Path, int32(n.Line()), 1)
	local := &syntax.Ident{NamePos: position, Name: n.ID}
	if owner.boxed[n.ID] {
		return &syntax.DotExpr{X: local, Dot: position, Name: ident("value")}
	}
	return local
}

// makeCells gives the scope's boxed names their cells. Those in filled already have a value.
func (l *lowerer) makeCells(n parser.Node, filled []string) {
	for _, name := range l.scope.names {
		switch {
		case !l.scope.boxed[name]:
		case slices.Contains(filled, name):
			l.set(ident(name), l.op(n, ident(name), func(v py.Value) py.Value { return &cell{name: name, value: v} }))
		default:
			l.set(ident(name), l.op(n, none(), func(py.Value) py.Value { return &cell{name: name} }))
		}
	}
}

func (l *lowerer) load(n *parser.Name) expr {
	ns, owner := l.namespace, l.scope.owner(n.ID)
	global := ns.module.Globals.Slot(n.ID)
	lookup := func(py.Value) py.Value {
		if v := global.Get(); v != nil {
			return v
		}
		return ns.outer(n.ID)
	}
	switch class := l.scope.nearest(classScope); {
	case owner.kind == moduleScope && n.ID == "__class__" && class != nil:
		return &syntax.DotExpr{X: ident(class.cell), Name: ident("value")}
	case owner.kind == moduleScope:
		return l.op(n, none(), lookup)
	case owner.kind == classScope:
		name := l.scope.mangle(n.ID)
		return l.op(n, ident(owner.members), func(members py.Value) py.Value {
			if v := members.(*py.Dict).GetStr(name); v != nil {
				return v
			}
			return lookup(nil)
		})
	}
	return l.variable(n, owner)
}

// assignment is an expression that gives a name, which must not be a plain local, a value.
func (l *lowerer) assignment(n *parser.Name, value expr) expr {
	switch owner := l.scope.owner(n.ID); owner.kind {
	case moduleScope:
		global := l.module.Globals.Slot(n.ID)
		return l.op(n, value, func(v py.Value) py.Value {
			global.Set(v)
			return v
		})
	case classScope:
		name := l.scope.mangle(n.ID)
		return l.opN(n, []expr{value, ident(owner.members)}, func(v []py.Value) py.Value {
			v[1].(*py.Dict).SetStr(name, v[0])
			return v[0]
		})
	}
	return l.opN(n, []expr{value, ident(n.ID)}, func(v []py.Value) py.Value {
		v[1].(*cell).value = v[0]
		return v[0]
	})
}

// store assigns value, which is evaluated first, to a target.
func (l *lowerer) store(target parser.Node, value expr) {
	t := l.t
	switch n := target.(type) {
	case *parser.Name:
		if owner := l.scope.owner(n.ID); owner.kind >= functionScope {
			l.set(l.variable(n, owner), value)
		} else {
			l.emit(&syntax.ExprStmt{X: l.assignment(n, value)})
		}
	case *parser.Attr:
		name := l.scope.mangle(n.Name)
		l.do(n, []expr{value, l.changed(n.X)}, func(v []py.Value) { t.SetAttr(v[1], name, v[0]) })
	case *parser.Index:
		l.do(n, []expr{value, l.changed(n.X), l.expr(n.Key)}, func(v []py.Value) { t.SetItem(v[1], v[2], v[0]) })
	case *parser.Starred:
		l.store(n.X, value)
	case *parser.Sequence:
		star := slices.IndexFunc(n.Items, is[*parser.Starred])
		l.storeEach(n.Items, l.op(n, value, func(v py.Value) py.Value {
			if star < 0 {
				if tuple, ok := v.(py.Tuple); ok && len(tuple) == len(n.Items) {
					return v
				}
				return py.Tuple(t.Unpack(v, len(n.Items)))
			}
			return unpackAround(t, v, star, len(n.Items)-star-1)
		}))
	}
}

// storeEach assigns the items of a py.Tuple to as many targets.
func (l *lowerer) storeEach(targets []parser.Node, tuple expr) {
	held := l.temporary(tuple)
	for i, target := range targets {
		l.store(target, l.op(target, ident(held), func(v py.Value) py.Value { return v.(py.Tuple)[i] }))
	}
}

// unpackAround splits v for `a, *rest, z = v`.
func unpackAround(t *py.Thread, v py.Value, before, after int) py.Tuple {
	if !py.IsIterable(v) {
		t.Unpack(v, before)
	}
	items := t.Items(v)
	if len(items) < before+after {
		panic(py.ValueError.Errorf("not enough values to unpack (expected at least %d, got %d)", before+after, len(items)))
	}
	end := len(items) - after
	return slices.Concat(items[:before], []py.Value{py.NewList(slices.Clone(items[before:end])...)}, items[end:])
}

func (l *lowerer) unbind(target parser.Node) {
	t, ns := l.t, l.namespace
	switch n := target.(type) {
	case *parser.Attr:
		name := l.scope.mangle(n.Name)
		l.do(n, []expr{l.expr(n.X)}, func(v []py.Value) { t.DelAttr(v[0], name) })
	case *parser.Index:
		l.do(n, []expr{l.expr(n.X), l.expr(n.Key)}, func(v []py.Value) { t.DelItem(v[0], v[1]) })
	case *parser.Sequence:
		for _, item := range n.Items {
			l.unbind(item)
		}
	case *parser.Name:
		switch owner := l.scope.owner(n.ID); owner.kind {
		case moduleScope:
			l.do(n, nil, func([]py.Value) { ns.delete(n.ID) })
		case classScope:
			name := py.Str(l.scope.mangle(n.ID))
			l.do(n, []expr{ident(owner.members)}, func(v []py.Value) {
				if v[0].(*py.Dict).Delete(t, name) == nil {
					panic(nameError(n.ID))
				}
			})
		default:
			l.do(n, []expr{l.variable(n, owner), ident(n.ID)}, func(v []py.Value) { v[1].(*cell).value = nil })
		}
	}
}

// locals is locals(), as a new dict inside a function.
func (l *lowerer) locals(n parser.Node) expr {
	s, ns := l.scope, l.namespace
	var hidden []expr // the variables of comprehensions around the call
	var names []string
	for ; s.kind == comprehensionScope; s = s.parent {
		for _, name := range s.names {
			names, hidden = append(names, name), append(hidden, l.load(&parser.Name{Pos: parser.Pos(n.Line()), ID: name}))
		}
	}
	var outer expr
	switch s.kind {
	case moduleScope:
		outer = l.op(n, none(), func(py.Value) py.Value { return ns.globals() })
	case classScope:
		outer = ident(s.members)
	default:
		var cells []expr
		for _, name := range s.names {
			if !slices.Contains(names, name) {
				cells = append(cells, ident(name))
			}
		}
		outer = l.opN(n, cells, cellsDict)
	}
	if names == nil {
		return outer
	}
	return l.opN(n, append(hidden, outer), func(v []py.Value) py.Value {
		dict := v[len(names)].(*py.Dict).Clone()
		for i, name := range names {
			dict.SetStr(name, v[i])
		}
		return dict
	})
}

func cellsDict(cells []py.Value) py.Value {
	dict := py.NewDict()
	for _, c := range cells {
		if c := c.(*cell); c.value != nil {
			dict.SetStr(c.name, c.value)
		}
	}
	return dict
}

func is[T parser.Node](n parser.Node) bool {
	_, ok := n.(T)
	return ok
}
