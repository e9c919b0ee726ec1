package dateutil

import (
	"math"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

var ruleSetType = py.NewType("dateutil.rrule.rruleset", (*ruleSet)(nil))

// ruleSet is an rruleset.
type ruleSet struct {
	py.Base
	included, excluded sources
}

type sources struct{ rules, dates []py.Value }

// merged returns a function that gives the earliest date left in any source, or nil, and takes it if asked to.
func (s sources) merged(t *py.Thread) func(take bool) py.Value {
	dates := t.Items(py.Tuple(s.dates))
	t.Sort(dates, nil, false)
	iterators := []py.Iterator{py.IterItems(dates)}
	for _, rule := range s.rules {
		iterators = append(iterators, t.Iter(rule))
	}
	heads := make([]py.Value, len(iterators))
	advance := func(i int) {
		var ok bool
		if heads[i], ok = iterators[i].Next(t); !ok {
			heads[i] = nil
		}
	}
	for i := range heads {
		advance(i)
	}
	return func(take bool) py.Value {
		first := 0
		for i, head := range heads {
			if head != nil && (heads[first] == nil || t.Less(head, heads[first])) {
				first = i
			}
		}
		head := heads[first]
		if take {
			advance(first)
		}
		return head
	}
}

func (*ruleSet) Class() *py.Type                               { return ruleSetType }
func (s *ruleSet) Contains(t *py.Thread, item py.Value) bool   { return contains(t, s, item) }
func (s *ruleSet) GetItem(t *py.Thread, key py.Value) py.Value { return pick(t, s, key) }

func (s *ruleSet) Iter(t *py.Thread) py.Iterator {
	included, excluded := s.included.merged(t), s.excluded.merged(t)
	last := py.Value(py.None)
	return py.NewIterator("generator", func() (py.Value, bool) {
		for next := included(true); next != nil; next = included(true) {
			for excluded(false) != nil && t.Less(excluded(false), next) {
				excluded(true)
			}
			repeated := t.Equal(next, last)
			if last = next; !repeated && (excluded(false) == nil || !t.Equal(next, excluded(false))) {
				return next, true
			}
		}
		return nil, false
	})
}

func (*ruleSet) Define(c *py.Type) {
	d := py.Members[*ruleSet](c)
	d.New("(cache=False)", func(*py.Thread, py.Args) py.Value { return &ruleSet{} })
	for signature, list := range map[string]func(*ruleSet) *[]py.Value{
		"rrule(rrule)":   func(s *ruleSet) *[]py.Value { return &s.included.rules },
		"rdate(rdate)":   func(s *ruleSet) *[]py.Value { return &s.included.dates },
		"exrule(exrule)": func(s *ruleSet) *[]py.Value { return &s.excluded.rules },
		"exdate(exdate)": func(s *ruleSet) *[]py.Value { return &s.excluded.dates },
	} {
		d.Method(signature, func(_ *py.Thread, s *ruleSet, a py.Args) py.Value {
			*list(s) = append(*list(s), a[0])
			return py.None
		})
	}
	defineSearches(c)
}

func contains(t *py.Thread, rule, item py.Value) bool {
	for d := range t.Each(rule) {
		if equal := t.Equal(d, item); equal || t.Truth(t.Compare(py.Gt, d, item)) {
			return equal
		}
	}
	return false
}

// pick is rule[key]. It goes no further into a rule, which may have no end, than it must.
func pick(t *py.Thread, rule, key py.Value) py.Value {
	needed := math.MaxInt
	if s, ok := key.(*py.Slice); !ok {
		if i := t.ToInt(key); i >= 0 {
			needed = i + 1
		}
	} else if py.IsNone(s.Step) || t.ToInt(s.Step) > 0 {
		if t.Truth(s.Stop) {
			needed = t.ToInt(s.Stop)
		}
		if key = (&py.Slice{Start: s.Start, Stop: py.None, Step: s.Step}); needed < 0 || t.Truth(s.Start) && t.ToInt(s.Start) < 0 {
			panic(py.ValueError.Errorf("Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize."))
		}
	}
	list := py.NewList()
	for d := range t.Each(rule) {
		if list.Items = append(list.Items, d); len(list.Items) == needed {
			break
		}
	}
	return t.GetItem(list, key)
}

// past reports whether d comes after a bound or, if that counts too, is at it.
func past(t *py.Thread, d, bound py.Value, atCounts bool) bool {
	if atCounts {
		return t.Truth(t.Compare(py.Ge, d, bound))
	}
	return t.Truth(t.Compare(py.Gt, d, bound))
}

// defineSearches declares what a rule and a set of rules share.
func defineSearches(c *py.Type) {
	d := py.Members[py.Value](c)
	d.Method("count()", func(t *py.Thread, rule py.Value, _ py.Args) py.Value { return py.Int(len(t.Items(rule))) })
	d.Method("before(dt, inc=False)", func(t *py.Thread, rule py.Value, a py.Args) py.Value {
		last := py.Value(py.None)
		for next := range t.Each(rule) {
			if past(t, next, a[0], !t.Truth(a[1])) {
				break
			}
			last = next
		}
		return last
	})
	d.Method("after(dt, inc=False)", func(t *py.Thread, rule py.Value, a py.Args) py.Value {
		for next := range t.Each(rule) {
			if past(t, next, a[0], t.Truth(a[1])) {
				return next
			}
		}
		return py.None
	})
	d.Method("between(after, before, inc=False, count=1)", func(t *py.Thread, rule py.Value, a py.Args) py.Value {
		list := py.NewList()
		for next := range t.Each(rule) {
			if past(t, next, a[1], !t.Truth(a[2])) {
				break
			}
			if past(t, next, a[0], t.Truth(a[2])) {
				list.Items = append(list.Items, next)
			}
		}
		return list
	})
	d.Method("xafter(dt, count=None, inc=False)", func(t *py.Thread, rule py.Value, a py.Args) py.Value {
		dates, given, bound, count, inclusive := t.Iter(rule), py.Int(0), a[0], a[1], t.Truth(a[2])
		return py.NewIterator("generator", func() (py.Value, bool) {
			for given++; py.IsNone(count) || !t.Less(count, given); {
				if next, ok := dates.Next(t); !ok || past(t, next, bound, inclusive) {
					return next, ok
				}
			}
			return nil, false
		})
	})
	pytime.Seal(c)
}
