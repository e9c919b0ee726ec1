package interp

import (
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// clause is one `for` of a comprehension, with its conditions.
type clause struct {
	line       int
	iterator   expr
	bind       binder
	conditions []test
}

// nest is the loops of a running comprehension.
type nest struct {
	t         *py.Thread
	clauses   []clause
	frame     *frame
	iterators []py.Iterator // of the clauses that have started
}

// next binds the targets to the next items that pass the conditions, and reports whether there were any.
func (n *nest) next() bool {
	for len(n.iterators) > 0 {
		i := len(n.iterators) - 1
		c := &n.clauses[i]
		n.t.At(c.line)
		item, ok := n.iterators[i].Next(n.t)
		if !ok {
			n.iterators = n.iterators[:i]
			continue
		}
		c.bind(n.frame, item)
		if !c.passes(n.frame) {
			continue
		}
		if i == len(n.clauses)-1 {
			return true
		}
		n.iterators = append(n.iterators, n.clauses[i+1].iterator(n.frame).(py.Iterator))
	}
	return false
}

func (c *clause) passes(f *frame) bool {
	for _, holds := range c.conditions {
		if !holds(f) {
			return false
		}
	}
	return true
}

func (l *lowerer) comprehension(n *parser.Comprehension) expr {
	t, s := l.t, newScope(comprehensionScope, l.scope)
	for _, target := range parser.Targets(n) {
		s.bind(target.ID)
	}
	first := l.iterable(n.Clauses[0].Iterable) // this alone is evaluated outside, and at once
	clauses := make([]clause, len(n.Clauses))
	var key, item expr
	l.within(s, func() {
		for i, written := range n.Clauses {
			c := &clauses[i]
			if i > 0 {
				c.iterator = l.iterable(written.Iterable)
			}
			c.line, c.bind = written.Target.Line(), l.binder(written.Target)
			for _, condition := range written.Conditions {
				c.conditions = append(c.conditions, l.test(condition))
			}
		}
		key, item = l.expr(n.Key), l.expr(n.Item)
	})
	collect := l.collector(n, key, item)
	return func(f *frame) py.Value {
		iterators := []py.Iterator{first(f).(py.Iterator)}
		return collect(&nest{t: t, clauses: clauses, frame: newFrame(s, f), iterators: iterators})
	}
}

// collector returns the function that makes a comprehension's result.
func (l *lowerer) collector(n *parser.Comprehension, key, item expr) func(*nest) py.Value {
	t := l.t
	switch n.Kind {
	case parser.ListKind:
		return func(loops *nest) py.Value {
			list := py.NewList()
			for loops.next() {
				list.Items = append(list.Items, item(loops.frame))
			}
			return list
		}
	case parser.SetKind:
		return func(loops *nest) py.Value {
			set := py.NewSet(t)
			for loops.next() {
				set.Add(t, item(loops.frame))
			}
			return set
		}
	case parser.DictKind:
		return func(loops *nest) py.Value {
			dict := py.NewDict()
			for loops.next() {
				dict.Set(t, key(loops.frame), item(loops.frame))
			}
			return dict
		}
	}
	l.scope.statementScope().hasClosures = true
	start := py.Frame{Path: l.source.Path, Line: n.Line(), Function: "<genexpr>"}
	return func(loops *nest) py.Value {
		advance := func(py.Args) py.Value {
			if loops.next() {
				return item(loops.frame)
			}
			return nil
		}
		return py.NewGenerator(func() (py.Value, bool) {
			v := t.InFrame(start, advance, nil)
			return v, v != nil
		})
	}
}
