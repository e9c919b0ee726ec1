package py

import "cmp"

func (s *Set) Class() *Type {
	if s.frozen {
		return FrozenSetType
	}
	return SetType
}

// ConstantSet is the set that CPython compiles a display of constants to.
// It builds it twice, which can change the order.
func ConstantSet(t *Thread, items []Value) *Set {
	return NewSet(t, t.Items(NewSet(t, items...))...)
}

// With adds the items of an iterable, and returns s.
func (s *Set) With(t *Thread, iterable Value) *Set {
	s.Update(t, iterable)
	return s
}

// sought prepares an item to be looked for. A set stands for the equal frozenset.
func sought(t *Thread, item Value) setEntry {
	if set, ok := item.(*Set); ok && !set.frozen {
		item = setOf(t, set, true)
	}
	return setEntry{key: item, hash: t.Hash(item)}
}

func (s *Set) Contains(t *Thread, item Value) bool { return s.has(t, sought(t, item)) }
func (s *Set) Len(*Thread) int                     { return s.used }
func (s *Set) Repr(t *Thread) string               { return s.reprAs(t, s.Class().Name) }

func (s *Set) reprAs(t *Thread, name string) string {
	switch items := t.joinReprs(t.Items(s)); {
	case s.used == 0:
		return name + "()"
	case name == "set":
		return "{" + items + "}"
	default:
		return name + "({" + items + "})"
	}
}

func (s *Set) Iter(*Thread) Iterator {
	entries, size := s.entries(), s.used
	return NewIterator("set_iterator", func() (Value, bool) {
		if s.used != size {
			panic(RuntimeError.Errorf("Set changed size during iteration"))
		}
		if len(entries) == 0 {
			return nil, false
		}
		key := entries[0].key
		entries = entries[1:]
		return key, true
	})
}

func (s *Set) Copy(t *Thread, item func(Value) Value) Value {
	return setOf(t, Tuple(mapItems(t.Items(s), item)), s.frozen)
}

// HashValue gives CPython's result, which ignores the order of the items.
func (s *Set) HashValue(t *Thread) int64 {
	if !s.frozen {
		panic(unhashable(s))
	}
	t.unstable = t.unstable || s.varies
	hash := uint64(s.used+1) * 1927868237
	for _, e := range s.entries() {
		h := uint64(e.hash)
		hash ^= (h ^ 89869747 ^ h<<16) * 3644798167
	}
	hash ^= hash>>11 ^ hash>>25
	return validHash(int64(hash*69069 + 907133923))
}

func (t *Thread) anyIn(items, container Value) bool {
	for item := range t.Each(items) {
		if t.Contains(container, item) {
			return true
		}
	}
	return false
}

func (t *Thread) compareSets(op Op, a, b Value) Bool {
	switch op {
	case Ne:
		return !t.compareSets(Eq, a, b)
	case Gt, Ge:
		return t.compareSets(op.Swapped(), b, a)
	}
	if !op.Holds(cmp.Compare(t.Len(a), t.Len(b))) {
		return false
	}
	for item := range t.Each(a) {
		if !t.Contains(b, item) {
			return false
		}
	}
	return true
}

func (s *Set) Compare(t *Thread, op Op, other Value) Value {
	if other, ok := As[*Set](other); ok {
		return t.compareSets(op, s, other)
	}
	return nil
}

// filter makes a set like s of those entries of source that are, or are not, in other.
func (s *Set) filter(t *Thread, source *Set, other Value, in bool) *Set {
	result := emptySet(s.frozen)
	result.varies = source.varies
	for _, e := range source.entries() {
		if t.Contains(other, e.key) == in {
			result.insert(t, e)
		}
	}
	return result
}

func (s *Set) intersection(t *Thread, iterable Value) *Set {
	switch other, ok := As[*Set](iterable); {
	case other == s:
		return setOf(t, s, s.frozen)
	case ok && other.used > s.used:
		return s.filter(t, s, other, true)
	case ok:
		return s.filter(t, other, s, true)
	}
	result := emptySet(s.frozen)
	for item := range t.Each(iterable) {
		if s.has(t, setEntry{key: item, hash: t.Hash(item)}) {
			result.Add(t, item)
		}
	}
	return result
}

// apply changes s by one of the operators | & - ^, and returns it.
func (s *Set) apply(t *Thread, op Op, iterable Value) *Set {
	other, isSet := As[*Set](iterable)
	switch {
	case op == Or:
		s.Update(t, iterable)
	case op == And:
		*s = *s.intersection(t, iterable)
	case other == s:
		*s = *emptySet(s.frozen)
	case op == Sub:
		if isSet && other.used>>3 > s.used {
			iterable = s.intersection(t, other)
		}
		for item := range t.Each(iterable) {
			s.discard(t, setEntry{key: item, hash: t.Hash(item)})
		}
		if s.filled-s.used > (len(s.table)-1)/4 {
			s.grow()
		}
	default:
		if _, isDict := iterable.(*Dict); !isSet && !isDict {
			iterable = setOf(t, iterable, false)
		}
		for item := range t.Each(iterable) {
			if !s.discard(t, sought(t, item)) {
				s.Add(t, item)
			}
		}
	}
	return s
}

// combine is apply with a new set for a result.
func (s *Set) combine(t *Thread, op Op, iterable Value) *Set {
	_, isSet := As[*Set](iterable)
	_, isDict := iterable.(*Dict)
	switch {
	case op == And:
		return s.intersection(t, iterable)
	case op == Xor:
		return setOf(t, iterable, s.frozen).apply(t, Xor, s)
	case op == Sub && (isSet || isDict) && s.used>>2 <= t.Len(iterable):
		return s.filter(t, s, Unwrap(iterable), false)
	case op == Or && iterable == Value(s):
		return setOf(t, s, s.frozen)
	}
	return setOf(t, s, s.frozen).apply(t, op, iterable)
}

func setOperand(op Op, v Value) (*Set, bool) {
	other, ok := As[*Set](v)
	return other, ok && (op == Or || op == And || op == Sub || op == Xor)
}

func (s *Set) Binary(t *Thread, op Op, v Value, reflected bool) Value {
	if other, ok := setOperand(op, v); ok && !reflected {
		return s.combine(t, op, other)
	}
	return nil
}

func (s *Set) InPlace(t *Thread, op Op, v Value) Value {
	if other, ok := setOperand(op, v); ok && !s.frozen {
		return s.apply(t, op, other)
	}
	return nil
}

func (*Set) Define(c *Type) {
	d := Members[*Set](c)
	d.Lacks("")
	for name, op := range map[string]Op{"union": Or, "intersection": And, "difference": Sub} {
		d.Method(name+"(*others)", func(t *Thread, s *Set, a Args) Value {
			others := a[0].(Tuple)
			if len(others) == 0 {
				return setOf(t, s, s.frozen)
			}
			result := s.combine(t, op, others[0])
			for _, other := range others[1:] {
				result.apply(t, op, other)
			}
			return result
		})
	}
	d.Method("symmetric_difference(other, /)", func(t *Thread, s *Set, a Args) Value { return s.combine(t, Xor, a[0]) })
	d.Method("isdisjoint(other, /)", func(t *Thread, s *Set, a Args) Value { return Bool(!t.anyIn(a[0], s)) })
	d.Method("issubset(other, /)", func(t *Thread, s *Set, a Args) Value { return Bool(s.intersection(t, a[0]).used == s.used) })
	d.Method("issuperset(other, /)", func(t *Thread, s *Set, a Args) Value { return t.compareSets(Ge, s, setOf(t, a[0], false)) })
	d.Method("copy()", func(t *Thread, s *Set, _ Args) Value {
		if s.frozen {
			return s
		}
		return setOf(t, s, false)
	})
	if c == SetType {
		defineSetChanges(d)
		return
	}
	d.New("(iterable=(), /)", func(t *Thread, a Args) Value {
		if s, ok := a[0].(*Set); ok && s.frozen {
			return s
		}
		return setOf(t, a[0], true)
	})
}

func defineSetChanges(d Table[*Set]) {
	d.Init(func() *Set { return emptySet(false) }, "(iterable=(), /)", func(t *Thread, s *Set, a Args) { *s = *setOf(t, a[0], false) })
	for name, op := range map[string]Op{"update": Or, "intersection_update": And, "difference_update": Sub} {
		d.Procedure(name+"(*others)", func(t *Thread, s *Set, a Args) {
			for _, other := range a[0].(Tuple) {
				s.apply(t, op, other)
			}
		})
	}
	d.Procedure("symmetric_difference_update(other, /)", func(t *Thread, s *Set, a Args) { s.apply(t, Xor, a[0]) })
	d.Procedure("add(item, /)", func(t *Thread, s *Set, a Args) { s.Add(t, a[0]) })
	d.Procedure("discard(item, /)", func(t *Thread, s *Set, a Args) { s.discard(t, sought(t, a[0])) })
	d.Procedure("remove(item, /)", func(t *Thread, s *Set, a Args) {
		if !s.discard(t, sought(t, a[0])) {
			panic(KeyError.New(a[0]))
		}
	})
	d.Method("pop()", func(_ *Thread, s *Set, _ Args) Value { return s.pop() })
	d.Procedure("clear()", func(_ *Thread, s *Set, _ Args) { *s = *emptySet(false) })
}
