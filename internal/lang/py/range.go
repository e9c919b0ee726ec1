package py

import (
	"fmt"
	"math"
)

// Range is a range whose bounds fit 64 bits.
type Range struct {
	Base
	start, stop, step int64
}

// NewRange is range(start, stop, step).
func NewRange(start, stop, step int64) *Range {
	if step == 0 {
		panic(ValueError.Errorf("range() arg 3 must not be zero"))
	}
	if stepCount(start, stop, step) > math.MaxInt64 {
		panic(Unsupported("a range of more than 2**63 numbers"))
	}
	return &Range{start: start, stop: stop, step: step}
}

func (*Range) Class() *Type      { return RangeType }
func (r *Range) Len(*Thread) int { return int(stepCount(r.start, r.stop, r.step)) }
func (r *Range) at(i int) int64  { return r.start + int64(i)*r.step }

type rangeIterator struct {
	Base
	next, step int64
	left       int
}

var rangeIteratorType = NewType("range_iterator", bare{})

func (*rangeIterator) Class() *Type { return rangeIteratorType }

func (it *rangeIterator) Next(t *Thread) (Value, bool) {
	if t.Poll(); it.left == 0 {
		return nil, false
	}
	it.left--
	it.next += it.step
	return Int(it.next - it.step), true
}

func (r *Range) Iter(t *Thread) Iterator {
	return &rangeIterator{next: r.start, step: r.step, left: r.Len(t)}
}

func (r *Range) Reversed(t *Thread) Iterator {
	return &rangeIterator{next: r.at(r.Len(t) - 1), step: -r.step, left: r.Len(t)}
}

func (r *Range) GetItem(t *Thread, key Value) Value {
	if slice, ok := key.(*Slice); ok {
		start, stop, step := slice.bounds(t, r.Len(t))
		if math.Abs(float64(step)*float64(r.step)) >= math.MaxInt64 {
			panic(Unsupported("a range beyond 64 bits"))
		}
		return NewRange(r.at(start), r.at(stop), r.step*int64(step))
	}
	return Int(r.at(t.Position(key, r.Len(t), "range object")))
}

// find returns the place of item, or -1.
func (r *Range) find(t *Thread, item Value) int {
	switch n := AsInteger(item).(type) {
	case Int:
		if i := stepCount(r.start, int64(n), r.step); i < uint64(r.Len(t)) && r.at(int(i)) == int64(n) {
			return int(i)
		}
	case nil:
		for i := range r.Len(t) {
			if t.Equal(Int(r.at(i)), item) {
				return i
			}
		}
	}
	return -1
}

func (r *Range) Contains(t *Thread, item Value) bool { return r.find(t, item) >= 0 }

// essence is the same for ranges that give the same numbers.
func (r *Range) essence(t *Thread) Tuple {
	essence := Tuple{Int(r.Len(t)), None, None}
	copy(essence[1:], Tuple{Int(r.start), Int(r.step)}[:min(r.Len(t), 2)])
	return essence
}

func (r *Range) HashValue(t *Thread) int64 { return t.Hash(r.essence(t)) }

func (r *Range) Compare(t *Thread, op Op, other Value) Value {
	if other, ok := other.(*Range); ok && (op == Eq || op == Ne) {
		return t.CompareItems(op, r.essence(t), other.essence(t))
	}
	return nil
}

func (r *Range) Repr(*Thread) string {
	if r.step == 1 {
		return fmt.Sprintf("range(%d, %d)", r.start, r.stop)
	}
	return fmt.Sprintf("range(%d, %d, %d)", r.start, r.stop, r.step)
}

func (*Range) Define(c *Type) {
	d := Members[*Range](c)
	d.New("(start, stop=?, step=1, /)", func(t *Thread, a Args) Value {
		bound := func(v Value) int64 {
			n, ok := t.ToIndex(v).(Int)
			if !ok {
				panic(Unsupported("a range beyond 64 bits"))
			}
			return int64(n)
		}
		if a[1] == nil {
			return NewRange(0, bound(a[0]), 1)
		}
		return NewRange(bound(a[0]), bound(a[1]), bound(a[2]))
	})
	d.Property("start", func(_ *Thread, r *Range) Value { return Int(r.start) })
	d.Property("stop", func(_ *Thread, r *Range) Value { return Int(r.stop) })
	d.Property("step", func(_ *Thread, r *Range) Value { return Int(r.step) })
	d.Method("count(value, /)", func(t *Thread, r *Range, a Args) Value { return boolInt(Bool(r.Contains(t, a[0]))) })
	d.Method("index(value, /)", func(t *Thread, r *Range, a Args) Value {
		i := r.find(t, a[0])
		if i < 0 {
			panic(ValueError.Errorf("%s is not in range", t.Repr(a[0])))
		}
		return Int(i)
	})
	d.Lacks("")
}
