package py

import (
	"iter"
	"slices"
)

// Len is len(v).
func (t *Thread) Len(v Value) int {
	switch v := v.(type) {
	case Str:
		return v.Len(t)
	case *List:
		return len(v.Items)
	}
	if n, ok := t.special(v, "__len__"); ok {
		if t.ToInt(n) < 0 {
			panic(ValueError.Errorf("__len__() should return >= 0"))
		}
		return t.ToInt(n)
	}
	if sized, ok := As[Sized](v); ok {
		return sized.Len(t)
	}
	panic(TypeError.Errorf("object of type '%s' has no len()", TypeName(v)))
}

// GetItem is v[key].
func (t *Thread) GetItem(v, key Value) Value {
	switch v := v.(type) {
	case *Dict:
		return v.GetItem(t, key)
	case *List:
		return v.GetItem(t, key)
	}
	if item, ok := t.special(v, "__getitem__", key); ok {
		return item
	}
	return t.nativeGetItem(v, key)
}

func (t *Thread) nativeGetItem(v, key Value) Value {
	if missing := override(v, "__missing__"); missing != nil {
		if dict, ok := As[*Dict](v); ok && dict.Get(t, key) == nil {
			return t.callMember(missing, v, []Value{key}, nil)
		}
	}
	if getter, ok := As[ItemGetter](v); ok {
		return getter.GetItem(t, key)
	}
	panic(TypeError.Errorf("'%s' object is not subscriptable", TypeName(v)))
}

// SetItem is v[key] = item.
func (t *Thread) SetItem(v, key, item Value) {
	if dict, ok := v.(*Dict); ok {
		dict.Set(t, key, item)
		return
	}
	if _, ok := t.special(v, "__setitem__", key, item); ok {
		return
	}
	setter, ok := As[ItemSetter](v)
	if !ok {
		panic(TypeError.Errorf("'%s' object does not support item assignment", TypeName(v)))
	}
	setter.SetItem(t, key, item)
}

// DelItem is del v[key].
func (t *Thread) DelItem(v, key Value) {
	if _, ok := t.special(v, "__delitem__", key); ok {
		return
	}
	deleter, ok := As[ItemDeleter](v)
	if !ok {
		panic(TypeError.Errorf("'%s' object doesn't support item deletion", TypeName(v)))
	}
	deleter.DelItem(t, key)
}

// Contains is `item in v`.
func (t *Thread) Contains(v, item Value) bool {
	if found, ok := t.special(v, "__contains__", item); ok {
		return t.Truth(found)
	}
	if container, ok := As[Container](v); ok {
		return container.Contains(t, item)
	}
	if !IsIterable(v) {
		panic(TypeError.Errorf("argument of type '%s' is not iterable", TypeName(v)))
	}
	for candidate := range t.Each(v) {
		if t.Equal(candidate, item) {
			return true
		}
	}
	return false
}

// IsIterable reports whether iter(v) works.
func IsIterable(v Value) bool {
	_, iterable := As[Iterable](v)
	_, iterator := As[Iterator](v)
	return iterable || iterator || override(v, "__iter__") != nil || override(v, "__getitem__") != nil
}

// Iter is iter(v).
func (t *Thread) Iter(v Value) Iterator {
	if iterator, ok := t.special(v, "__iter__"); ok {
		return t.asIterator(iterator, "iter() returned non-iterator of type '%s'")
	}
	if iterable, ok := As[Iterable](v); ok {
		return iterable.Iter(t)
	}
	if iterator, ok := As[Iterator](v); ok {
		return iterator
	}
	if override(v, "__getitem__") == nil {
		panic(TypeError.Errorf("'%s' object is not iterable", TypeName(v)))
	}
	i := Int(-1)
	return NewIterator("iterator", func() (item Value, ok bool) {
		i++
		t.Catch(IndexError, func() { item, ok = t.GetItem(v, i), true })
		return item, ok
	})
}

func (t *Thread) asIterator(v Value, complaint string) Iterator {
	if override(v, "__next__") != nil {
		return &userIterator{object: v}
	}
	if iterator, ok := As[Iterator](v); ok {
		return iterator
	}
	panic(TypeError.Errorf(complaint, TypeName(v)))
}

// userIterator drives an object that has __next__. Scripts see the object, never this.
type userIterator struct {
	Base
	object Value
}

func (it *userIterator) Next(t *Thread) (item Value, ok bool) {
	t.Catch(StopIteration, func() { item, ok = t.special(it.object, "__next__") })
	return item, ok
}

// Each iterates over v: `for item := range t.Each(v)`.
func (t *Thread) Each(v Value) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for it := t.Iter(v); ; {
			if item, ok := it.Next(t); !ok || !yield(item) {
				return
			}
		}
	}
}

// Items is list(v), as a slice that the caller owns.
func (t *Thread) Items(v Value) []Value {
	switch v := v.(type) {
	case *List:
		return slices.Clone(v.Items)
	case Tuple:
		return slices.Clone(v)
	case *Range:
		t.Reserve(v.Len(t), valueSize)
	}
	return slices.Collect(t.Each(v))
}

// valueSize is the size of a Value in bytes.
const valueSize = 16

// Unpack returns exactly n items of v, as `a, b = v` does. The caller must not change them.
func (t *Thread) Unpack(v Value, n int) []Value {
	if tuple, ok := v.(Tuple); ok && len(tuple) == n {
		return tuple
	}
	if !IsIterable(v) {
		panic(TypeError.Errorf("cannot unpack non-iterable %s object", TypeName(v)))
	}
	items := make([]Value, 0, n)
	for item := range t.Each(v) {
		if len(items) == n {
			panic(ValueError.Errorf("too many values to unpack (expected %d)", n))
		}
		items = append(items, item)
	}
	if len(items) < n {
		panic(ValueError.Errorf("not enough values to unpack (expected %d, got %d)", n, len(items)))
	}
	return items
}

// IsMapping reports whether dict(v) and **v treat v as a mapping: whether it has keys().
func IsMapping(v Value) bool { return TypeOf(v).Lookup("keys") != nil }

// Pairs iterates over the keys and values of a mapping, or else over an iterable of pairs, as dict(v) does.
func (t *Thread) Pairs(v Value) iter.Seq2[Value, Value] {
	return func(yield func(key, item Value) bool) {
		if dict, ok := As[*Dict](v); ok && override(v, "__iter__") == nil {
			dict.All()(yield)
			return
		}
		if IsMapping(v) {
			for _, key := range t.Items(t.CallMethod(v, "keys")) {
				if !yield(key, t.GetItem(v, key)) {
					return
				}
			}
			return
		}
		i := 0
		for element := range t.Each(v) {
			if !IsIterable(element) {
				panic(TypeError.Errorf("cannot convert dictionary update sequence element #%d to a sequence", i))
			}
			pair, ok := element.(Tuple)
			if !ok {
				pair = t.Items(element)
			}
			if len(pair) != 2 {
				panic(ValueError.Errorf("dictionary update sequence element #%d has length %d; 2 is required", i, len(pair)))
			}
			if i++; !yield(pair[0], pair[1]) {
				return
			}
		}
	}
}

// funcIterator is an iterator written as a closure.
type funcIterator struct {
	Base
	name  string
	class *Type
	next  func() (Value, bool)
}

// NewIterator makes an iterator whose type is called name, such as "itertools.chain".
// next is not called again once it has returned false.
func NewIterator(name string, next func() (Value, bool)) Iterator {
	return &funcIterator{name: name, next: next}
}

// IterItems makes an iterator over a slice.
func IterItems(items []Value) Iterator { return iterSlice("list_iterator", &items) }

// iterSlice follows a slice that may change meanwhile.
func iterSlice(name string, items *[]Value) Iterator {
	i := 0
	return NewIterator(name, func() (Value, bool) {
		if i >= len(*items) {
			return nil, false
		}
		i++
		return (*items)[i-1], true
	})
}

func (it *funcIterator) Class() *Type {
	if it.class == nil {
		it.class = NewType(it.name, bare{})
	}
	return it.class
}

func (it *funcIterator) Next(t *Thread) (Value, bool) {
	if it.next == nil {
		return nil, false
	}
	t.enter()
	item, ok := it.next()
	t.leave()
	if !ok {
		it.next = nil
	}
	return item, ok
}
