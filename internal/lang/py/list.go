package py

import (
	"math/bits"
	"slices"
)

func (t *Thread) repeatItems(items []Value, times Value) ([]Value, bool) {
	count, ok := t.repeatCount(times, len(items)*valueSize)
	if len(items) == 0 {
		return nil, ok
	}
	return slices.Repeat(items, count), ok
}

func (t *Thread) indexOf(items []Value, item Value) int {
	return slices.IndexFunc(items, func(candidate Value) bool { return t.Equal(candidate, item) })
}

// defineFinders declares count and index. missing words the error of index.
func defineFinders[T any](d Table[T], items func(T) []Value, missing func(t *Thread, item Value) string) {
	d.Method("count(value, /)", func(t *Thread, self T, a Args) Value {
		count := Int(0)
		for _, item := range items(self) {
			count += boolInt(Bool(t.Equal(item, a[0])))
		}
		return count
	})
	d.Method("index(value, start=None, stop=None, /)", func(t *Thread, self T, a Args) Value {
		start, _, count := (&Slice{Start: a[1], Stop: a[2]}).Indices(t, len(items(self)))
		i := t.indexOf(items(self)[start:start+count], a[0])
		if i < 0 {
			panic(ValueError.Errorf("%s", missing(t, a[0])))
		}
		return Int(start + i)
	})
}

func (u Tuple) Len(*Thread) int                     { return len(u) }
func (u Tuple) Iter(*Thread) Iterator               { return iterSlice("tuple_iterator", (*[]Value)(&u)) }
func (u Tuple) Contains(t *Thread, item Value) bool { return t.indexOf(u, item) >= 0 }

func (u Tuple) Copy(_ *Thread, item func(Value) Value) Value { return Tuple(mapItems(u, item)) }

func (u Tuple) Repr(t *Thread) string {
	if len(u) == 1 {
		return "(" + t.Repr(u[0]) + ",)"
	}
	return "(" + t.joinReprs(u) + ")"
}

func (u Tuple) GetItem(t *Thread, key Value) Value {
	if slice, ok := key.(*Slice); ok {
		return Tuple(Select(t, slice, u))
	}
	return u[t.Position(key, len(u), "tuple")]
}

func (u Tuple) Binary(t *Thread, op Op, other Value, reflected bool) Value {
	if more, ok := As[Tuple](other); ok && op == Add && !reflected {
		return slices.Concat(u, more)
	}
	if op == Mul {
		if items, ok := t.repeatItems(u, other); ok {
			return Tuple(items)
		}
	}
	return nil
}

func (u Tuple) Compare(t *Thread, op Op, other Value) Value {
	if other, ok := As[Tuple](other); ok {
		return t.CompareItems(op, u, other)
	}
	return nil
}

// HashValue runs one lane of xxHash over the items' hashes, as CPython does.
func (u Tuple) HashValue(t *Thread) int64 {
	const prime1, prime2, prime5 = 11400714785074694791, 14029467366897019727, 2870177450012600261
	t.enter()
	hash := uint64(prime5)
	for _, item := range u {
		hash = bits.RotateLeft64(hash+uint64(t.Hash(item))*prime2, 31) * prime1
	}
	t.leave()
	return validHash(int64(hash + (uint64(len(u)) ^ prime5 ^ 3527539)))
}

func (Tuple) Define(c *Type) {
	d := Members[Tuple](c)
	d.New("(iterable=(), /)", func(t *Thread, a Args) Value { return Tuple(t.Items(a[0])) })
	defineFinders(d, func(u Tuple) []Value { return u }, func(*Thread, Value) string { return "tuple.index(x): x not in tuple" })
	d.Lacks("")
}

func (l *List) Len(*Thread) int                     { return len(l.Items) }
func (l *List) Iter(*Thread) Iterator               { return iterSlice("list_iterator", &l.Items) }
func (l *List) Contains(t *Thread, item Value) bool { return t.indexOf(l.Items, item) >= 0 }

func (l *List) Copy(_ *Thread, item func(Value) Value) Value {
	return NewList(mapItems(l.Items, item)...)
}

func (l *List) Repr(t *Thread) string {
	return t.ReprOnce(l, "[...]", func() string { return "[" + t.joinReprs(l.Items) + "]" })
}

func (l *List) GetItem(t *Thread, key Value) Value {
	if slice, ok := key.(*Slice); ok {
		return NewList(Select(t, slice, l.Items)...)
	}
	return l.Items[t.Position(key, len(l.Items), "list")]
}

func (l *List) SetItem(t *Thread, key, v Value) {
	slice, ok := key.(*Slice)
	if !ok {
		l.Items[t.Position(key, len(l.Items), "list assignment")] = v
		return
	}
	if !IsIterable(v) {
		panic(TypeError.Errorf("can only assign an iterable"))
	}
	items := t.Items(v)
	start, step, count := slice.Indices(t, len(l.Items))
	if step == 1 {
		l.Items = slices.Concat(l.Items[:start], items, l.Items[start+count:])
		return
	}
	if len(items) != count {
		panic(ValueError.Errorf("attempt to assign sequence of size %d to extended slice of size %d", len(items), count))
	}
	for i, item := range items {
		l.Items[start+i*step] = item
	}
}

func (l *List) DelItem(t *Thread, key Value) {
	slice, ok := key.(*Slice)
	if !ok {
		l.remove(t.Position(key, len(l.Items), "list assignment"))
		return
	}
	start, step, count := slice.Indices(t, len(l.Items))
	for i := range count {
		l.Items[start+i*step] = nil
	}
	l.Items = slices.DeleteFunc(l.Items, func(item Value) bool { return item == nil })
}

func (l *List) remove(i int) Value {
	item := l.Items[i]
	if i == 0 { // keeps a list used as a queue fast
		l.Items[0], l.Items = None, l.Items[1:]
	} else {
		l.Items = append(l.Items[:i], l.Items[i+1:]...)
	}
	return item
}

func (l *List) extend(t *Thread, iterable Value) {
	if _, lazy := iterable.(Iterator); !lazy {
		l.Items = append(l.Items, t.Items(iterable)...)
		return
	}
	for item := range t.Each(iterable) { // a generator may look at the list as it grows
		l.Items = append(l.Items, item)
	}
}

func (l *List) Binary(t *Thread, op Op, other Value, reflected bool) Value {
	if more, ok := As[*List](other); ok && op == Add && !reflected {
		return NewList(slices.Concat(l.Items, more.Items)...)
	}
	if op == Mul {
		if items, ok := t.repeatItems(l.Items, other); ok {
			return NewList(items...)
		}
	}
	return nil
}

func (l *List) InPlace(t *Thread, op Op, other Value) Value {
	if op == Add {
		if TypeOf(other).Module != "builtins" {
			if v := t.binarySide(Add, other, l, true); v != nil { // an array takes the operation over
				return v
			}
		}
		l.extend(t, other)
		return l
	}
	if repeated, ok := l.Binary(t, op, other, false).(*List); ok {
		l.Items = repeated.Items
		return l
	}
	return nil
}

func (l *List) Compare(t *Thread, op Op, other Value) Value {
	if other, ok := As[*List](other); ok {
		return t.CompareItems(op, l.Items, other.Items)
	}
	return nil
}

func (*List) Define(c *Type) {
	d := Members[*List](c)
	d.Init(func() *List { return NewList() }, "(iterable=(), /)", func(t *Thread, l *List, a Args) { l.Items = t.Items(a[0]) })
	d.Procedure("append(object, /)", func(_ *Thread, l *List, a Args) { l.Items = append(l.Items, a[0]) })
	d.Procedure("extend(iterable, /)", func(t *Thread, l *List, a Args) { l.extend(t, a[0]) })
	d.Procedure("insert(index, object, /)", func(t *Thread, l *List, a Args) {
		i, _, _ := (&Slice{Start: t.ToIndex(a[0])}).bounds(t, len(l.Items))
		l.Items = slices.Insert(l.Items, i, a[1])
	})
	d.Procedure("remove(value, /)", func(t *Thread, l *List, a Args) {
		i := t.indexOf(l.Items, a[0])
		if i < 0 {
			panic(ValueError.Errorf("list.remove(x): x not in list"))
		}
		l.remove(i)
	})
	d.Method("pop(index=-1, /)", func(t *Thread, l *List, a Args) Value {
		i := t.ToIndex(a[0])
		if len(l.Items) == 0 {
			panic(IndexError.Errorf("pop from empty list"))
		}
		return l.remove(t.Position(i, len(l.Items), "pop"))
	})
	d.Procedure("clear()", func(_ *Thread, l *List, _ Args) { l.Items = nil })
	d.Method("copy()", func(_ *Thread, l *List, _ Args) Value { return NewList(slices.Clone(l.Items)...) })
	d.Procedure("reverse()", func(_ *Thread, l *List, _ Args) { slices.Reverse(l.Items) })
	d.Procedure("sort(*, key=None, reverse=False)", func(t *Thread, l *List, a Args) {
		items := l.Items
		l.Items = nil // as in CPython, the list is empty while it is sorted
		defer func() { l.Items = items }()
		if t.Sort(items, a[0], t.Truth(a[1])); len(l.Items) > 0 {
			panic(ValueError.Errorf("list modified during sort"))
		}
	})
	defineFinders(d, func(l *List) []Value { return l.Items }, func(t *Thread, item Value) string { return t.Repr(item) + " is not in list" })
	d.Lacks("")
}
