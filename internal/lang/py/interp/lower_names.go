package interp

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

func (l *lowerer) load(n *parser.Name) expr {
	switch owner, class := l.scope.owner(n.ID), l.scope.nearest(classScope); {
	case owner.kind == moduleScope && n.ID == "__class__" && class != nil:
		return l.local(n, l.place(class, class.itself))
	case owner.kind == moduleScope:
		return l.global(n)
	case owner.kind == classScope:
		body, name, global := l.classBody(), l.scope.mangle(n.ID), l.global(n)
		return func(f *frame) py.Value {
			if v := body(f).members.GetStr(name); v != nil {
				return v
			}
			return global(f)
		}
	default:
		return l.local(n, l.place(owner, owner.slots[n.ID]))
	}
}

func (l *lowerer) local(n *parser.Name, at place) expr {
	t := l.t
	return func(f *frame) py.Value {
		v := at.get(f)
		if v == nil {
			t.At(n.Line())
			panic(py.UnboundLocalError.Errorf("cannot access local variable '%s' where it is not associated with a value", n.ID))
		}
		return v
	}
}

func (l *lowerer) global(n *parser.Name) expr {
	ns, global := l.namespace, l.module.Globals.Slot(n.ID)
	var builtin *py.Slot
	return func(*frame) py.Value {
		if v := global.Get(); v != nil {
			return v
		}
		if builtin != nil {
			if v := builtin.Get(); v != nil {
				return v
			}
		}
		ns.Thread.At(n.Line())
		if v := ns.takeGiven(n.ID); v != nil {
			return v
		}
		builtin = ns.builtin(n.ID)
		return builtin.Get()
	}
}

// store emits the assignment of value, which is evaluated first, to a target.
func (l *lowerer) store(target parser.Node, value expr) {
	bind := l.binder(target)
	l.do(func(f *frame) { bind(f, value(f)) })
}

func (l *lowerer) binder(target parser.Node) binder {
	t, line := l.t, target.Line()
	switch n := target.(type) {
	case *parser.Name:
		return l.nameBinder(n)
	case *parser.Attr:
		x, name := l.changed(n.X), l.scope.mangle(n.Name)
		return func(f *frame, v py.Value) {
			object := x(f)
			t.At(line)
			t.SetAttr(object, name, v)
		}
	case *parser.Index:
		x, k := l.changed(n.X), l.expr(n.Key)
		return func(f *frame, v py.Value) {
			object, key := x(f), k(f)
			t.At(line)
			t.SetItem(object, key, v)
		}
	case *parser.Starred:
		return l.binder(n.X)
	}
	items := target.(*parser.Sequence).Items
	star, bindEach := slices.IndexFunc(items, is[*parser.Starred]), l.binders(items)
	return func(f *frame, v py.Value) {
		t.At(line)
		if star < 0 {
			bindEach(f, t.Unpack(v, len(items)))
		} else {
			bindEach(f, unpackAround(t, v, star, len(items)-star-1))
		}
	}
}

func (l *lowerer) nameBinder(n *parser.Name) binder {
	switch owner := l.scope.owner(n.ID); owner.kind {
	case moduleScope:
		global := l.module.Globals.Slot(n.ID)
		return func(_ *frame, v py.Value) { global.Set(v) }
	case classScope:
		t, body, name := l.t, l.classBody(), l.scope.mangle(n.ID)
		return func(f *frame, v py.Value) {
			t.At(n.Line())
			body(f).set(t, name, v)
		}
	default:
		at := l.place(owner, owner.slots[n.ID])
		return func(f *frame, v py.Value) { at.set(f, v) }
	}
}

// binders assigns values to as many targets.
func (l *lowerer) binders(targets []parser.Node) func(*frame, []py.Value) {
	binders := make([]binder, len(targets))
	for i, target := range targets {
		binders[i] = l.binder(target)
	}
	return func(f *frame, values []py.Value) {
		for i, bind := range binders {
			bind(f, values[i])
		}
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
		l.effect(n, []expr{l.expr(n.X)}, func(v []py.Value) { t.DelAttr(v[0], name) })
	case *parser.Index:
		l.effect(n, []expr{l.expr(n.X), l.expr(n.Key)}, func(v []py.Value) { t.DelItem(v[0], v[1]) })
	case *parser.Sequence:
		for _, item := range n.Items {
			l.unbind(item)
		}
	case *parser.Name:
		switch owner := l.scope.owner(n.ID); owner.kind {
		case moduleScope:
			l.effect(n, nil, func([]py.Value) { ns.delete(n.ID) })
		case classScope:
			body, name := l.classBody(), py.Str(l.scope.mangle(n.ID))
			l.do(func(f *frame) {
				t.At(n.Line())
				if body(f).members.Delete(t, name) == nil {
					panic(nameError(n.ID))
				}
			})
		default:
			l.discard(l.load(n))
			l.store(n, constant(nil))
		}
	}
}

// locals is locals(): a new dict inside a function or a comprehension.
func (l *lowerer) locals(n parser.Node) expr {
	ns := l.namespace
	var around []*scope // outermost first
	s := l.scope
	for ; s.kind == comprehensionScope; s = s.parent {
		around = slices.Insert(around, 0, s)
	}
	base := l.op0(n, func() py.Value { return ns.globals() })
	switch s.kind {
	case classScope:
		body := l.classBody()
		base = func(f *frame) py.Value { return body(f).members }
	case functionScope:
		around, base = slices.Insert(around, 0, s), constant(py.NewDict())
	}
	if around == nil {
		return base
	}
	var names []string
	var places []place
	for _, s := range around {
		for _, name := range s.names {
			names, places = append(names, name), append(places, l.place(s, s.slots[name]))
		}
	}
	return func(f *frame) py.Value {
		dict := base(f).(*py.Dict).Clone()
		for i, name := range names {
			if v := places[i].get(f); v != nil {
				dict.SetStr(name, v)
			}
		}
		return dict
	}
}

func is[T parser.Node](n parser.Node) bool {
	_, ok := n.(T)
	return ok
}
