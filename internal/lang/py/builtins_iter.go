package py

import (
	"math"
	"slices"
)

// next is next(v, fallback), where fallback may be nil.
func (t *Thread) next(v, fallback Value) Value {
	if next := t.Override(v, "__next__"); next != nil && fallback == nil {
		return t.Call(next)
	}
	item, ok := t.asIterator(v, "'%s' object is not an iterator").Next(t)
	if !ok && fallback != nil {
		return fallback
	}
	if _, generator := v.(*Generator); !ok && !generator {
		item = nil
	}
	return yielded(item, ok)
}

// Reversed is reversed(v).
func (t *Thread) Reversed(v Value) Value {
	if iterator, ok := t.special(v, "__reversed__"); ok {
		return iterator
	}
	if reversible, ok := As[Reversible](v); ok {
		return reversible.Reversed(t)
	}
	if !implements[ItemGetter](v) && override(v, "__getitem__") == nil {
		panic(TypeError.Errorf("'%s' object is not reversible", TypeName(v)))
	}
	i := t.Len(v)
	return NewIterator("reversed", func() (Value, bool) {
		if i--; i < 0 || i >= t.Len(v) {
			return nil, false
		}
		return t.GetItem(v, Int(i)), true
	})
}

func (t *Thread) iterators(iterables []Value) []Iterator {
	iterators := make([]Iterator, len(iterables))
	for i, iterable := range iterables {
		iterators[i] = t.Iter(iterable)
	}
	return iterators
}

// nextOfEach takes one item from each iterator, up to the first that has ended.
func (t *Thread) nextOfEach(iterators []Iterator) (items Tuple, complete bool) {
	items = make(Tuple, 0, len(iterators))
	for _, iterator := range iterators {
		item, ok := iterator.Next(t)
		if !ok {
			return items, false
		}
		items = append(items, item)
	}
	return items, len(items) > 0
}

func iterationBuiltins(m *Module) {
	m.Func("iter(object, sentinel=?, /)", func(t *Thread, a Args) Value {
		if a[1] != nil {
			return NewIterator("callable_iterator", func() (item Value, ok bool) {
				t.Catch(StopIteration, func() { item = t.Call(a[0]) })
				return item, item != nil && !t.Equal(item, a[1])
			})
		}
		iterator := t.Iter(a[0])
		if user, ok := iterator.(*userIterator); ok {
			return user.object
		}
		return iterator
	})
	m.Func("next(iterator, default=?, /)", func(t *Thread, a Args) Value { return t.next(a[0], a[1]) })
	m.Func("reversed(sequence, /)", func(t *Thread, a Args) Value { return t.Reversed(a[0]) })
	m.Func("enumerate(iterable, start=0)", func(t *Thread, a Args) Value {
		iterator, count := t.Iter(a[0]), t.ToIndex(a[1])
		return NewIterator("enumerate", func() (Value, bool) {
			item, ok := iterator.Next(t)
			pair := Tuple{count, item}
			count = t.Binary(Add, count, Int(1))
			return pair, ok
		})
	})
	m.Func("zip(*iterables, strict=False)", func(t *Thread, a Args) Value {
		iterators := t.iterators(a[0].(Tuple))
		return NewIterator("zip", func() (Value, bool) {
			items, ok := t.nextOfEach(iterators)
			if !ok && t.Truth(a[1]) {
				t.checkZipEnd(iterators, len(items))
			}
			return items, ok
		})
	})
	m.Func("map(function, iterable, /, *iterables)", func(t *Thread, a Args) Value {
		iterators := t.iterators(slices.Concat(Tuple{a[1]}, a[2].(Tuple)))
		return NewIterator("map", func() (item Value, ok bool) {
			if items, complete := t.nextOfEach(iterators); complete {
				t.Catch(StopIteration, func() { item, ok = t.Call(a[0], items...), true })
			}
			return item, ok
		})
	})
	m.Func("filter(function, iterable, /)", func(t *Thread, a Args) Value {
		iterator := t.Iter(a[1])
		return NewIterator("filter", func() (Value, bool) {
			for {
				item, ok := iterator.Next(t)
				if !ok || IsNone(a[0]) && t.Truth(item) || !IsNone(a[0]) && t.Truth(t.Call(a[0], item)) {
					return item, ok
				}
			}
		})
	})
}

// checkZipEnd raises ValueError unless all the iterators end where one has.
func (t *Thread) checkZipEnd(iterators []Iterator, ended int) {
	uneven := func(i int, how string) *Exception {
		if i == 1 {
			return ValueError.Errorf("zip() argument 2 is %s than argument 1", how)
		}
		return ValueError.Errorf("zip() argument %d is %s than arguments 1-%d", i+1, how, i)
	}
	if ended > 0 {
		panic(uneven(ended, "shorter"))
	}
	for i := 1; i < len(iterators); i++ {
		if _, ok := iterators[i].Next(t); ok {
			panic(uneven(i, "longer"))
		}
	}
}

func reducingBuiltins(m *Module) {
	m.Func("sorted(iterable, /, *, key=None, reverse=False)", func(t *Thread, a Args) Value {
		items := t.Items(a[0])
		t.Sort(items, a[1], t.Truth(a[2]))
		return NewList(items...)
	})
	for name, decisive := range map[string]bool{"any": true, "all": false} {
		m.Func(name+"(iterable, /)", func(t *Thread, a Args) Value {
			for item := range t.Each(a[0]) {
				if t.Truth(item) == decisive {
					return Bool(decisive)
				}
			}
			return Bool(!decisive)
		})
	}
	for name, beats := range map[string]Op{"min": Lt, "max": Gt} {
		m.Func(name+"(iterable, /, *others, key=None, default=?)", func(t *Thread, a Args) Value {
			items := a[0]
			if others := a[1].(Tuple); len(others) > 0 {
				if items = slices.Concat(Tuple{a[0]}, others); a[3] != nil {
					panic(TypeError.Errorf("Cannot specify a default for %s() with multiple positional arguments", name))
				}
			}
			best := orElse(t.extreme(items, a[2], beats), a[3])
			if best == nil {
				panic(ValueError.Errorf("%s() iterable argument is empty", name))
			}
			return best
		})
	}
	m.Func("sum(iterable, /, start=0)", func(t *Thread, a Args) Value {
		if IsInstance(a[1], StrType) {
			panic(TypeError.Errorf("sum() can't sum strings [use ''.join(seq) instead]"))
		} else if IsInstance(a[1], BytesType) {
			panic(TypeError.Errorf("sum() can't sum bytes [use b''.join(seq) instead]"))
		}
		return t.sum(t.Iter(a[0]), a[1])
	})
}

func (t *Thread) extreme(items, key Value, beats Op) (best Value) {
	var bestRank Value
	for item := range t.Each(items) {
		rank := item
		if !IsNone(key) {
			rank = t.Call(key, item)
		}
		if best == nil || t.Truth(t.Compare(beats, rank, bestRank)) {
			best, bestRank = item, rank
		}
	}
	return best
}

// sum adds ints, then floats with compensation, then anything. As in CPython, it never goes back a stage.
func (t *Thread) sum(items Iterator, total Value) Value {
	item, ok := items.Next(t)
	for ; ok && is[Int](total); item, ok = items.Next(t) {
		total = t.Binary(Add, total, item)
	}
	if start, isFloat := total.(Float); isFloat {
		sum, lost := float64(start), 0.0
		for ; ok; item, ok = items.Next(t) {
			if x, isFloat := item.(Float); isFloat {
				sum, lost = compensatedAdd(sum, lost, float64(x))
			} else if n, isInt := AsInteger(item).(Int); isInt {
				sum += float64(n)
			} else {
				break
			}
		}
		if lost != 0 && Float(lost).finite() {
			sum += lost
		}
		total = Float(sum)
	}
	for ; ok; item, ok = items.Next(t) {
		total = t.Binary(Add, total, item)
	}
	return total
}

func is[T any](v Value) bool {
	_, ok := v.(T)
	return ok
}

// compensatedAdd is one step of Neumaier's summation.
func compensatedAdd(sum, lost, x float64) (newSum, newLost float64) {
	if math.Abs(sum) < math.Abs(x) {
		sum, x = x, sum
	}
	return sum + x, lost + (sum - (sum + x) + x)
}
