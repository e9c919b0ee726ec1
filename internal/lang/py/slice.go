package py

import "math"

// Slice is start:stop:step. A part that is left out is None.
type Slice struct {
	Base
	Start, Stop, Step Value
}

// SliceType is Python's slice.
var SliceType = NewType("slice", (*Slice)(nil))

// Indices applies the slice to a sequence of some length: it selects count items,
// at start, start+step and so on.
func (s *Slice) Indices(t *Thread, length int) (start, step, count int) {
	start, stop, step := s.bounds(t, length)
	return start, step, int(stepCount(int64(start), int64(stop), int64(step)))
}

func (s *Slice) bounds(t *Thread, length int) (start, stop, step int) {
	if step = t.sliceIndex(s.Step, 1); step == 0 {
		panic(ValueError.Errorf("slice step cannot be zero"))
	}
	low, high, from, to := 0, length, 0, math.MaxInt
	if step < 0 {
		low, high, from, to = -1, length-1, math.MaxInt, -math.MaxInt
	}
	clamp := func(i int) int {
		if i < 0 {
			i += length
		}
		return min(max(i, low), high)
	}
	return clamp(t.sliceIndex(s.Start, from)), clamp(t.sliceIndex(s.Stop, to)), step
}

// sliceIndex reads one part of a slice. A huge one is as good as the largest.
func (t *Thread) sliceIndex(v Value, absent int) int {
	if IsNone(v) {
		return absent
	}
	switch n := t.asIndex(v).(type) {
	case Int:
		return max(int(n), -math.MaxInt)
	case *BigInt:
		return n.n.Sign() * math.MaxInt
	}
	panic(TypeError.Errorf("slice indices must be integers or None or have an __index__ method"))
}

// stepCount is the length of range(start, stop, step).
func stepCount(start, stop, step int64) uint64 {
	switch {
	case step > 0 && start < stop:
		return (uint64(stop-start)-1)/uint64(step) + 1
	case step < 0 && start > stop:
		return (uint64(start-stop)-1)/uint64(-step) + 1
	}
	return 0
}

// Select returns a copy of the items that the slice selects.
func Select[T any](t *Thread, s *Slice, items []T) []T {
	start, step, count := s.Indices(t, len(items))
	selected := make([]T, count)
	for i := range selected {
		selected[i] = items[start+i*step]
	}
	return selected
}

// Position turns an index into a place in a sequence of some length, counting a negative one
// from the end. what, such as "list", starts the messages of its TypeError and IndexError.
func (t *Thread) Position(index Value, length int, what string) int {
	i, ok := index.(Int)
	if !ok {
		n := t.asIndex(index)
		if n == nil {
			panic(badIndex(index, what))
		}
		if i, ok = n.(Int); !ok {
			panic(IndexError.Errorf("cannot fit 'int' into an index-sized integer"))
		}
	}
	if i < 0 {
		i += Int(length)
	}
	if i < 0 || int(i) >= length {
		if what == "byte" {
			panic(IndexError.Errorf("index out of range"))
		}
		panic(IndexError.Errorf("%s index out of range", what))
	}
	return int(i)
}

func badIndex(index Value, what string) *Exception {
	switch what {
	case "string":
		return TypeError.Errorf("string indices must be integers, not '%s'", TypeName(index))
	case "list assignment":
		what = "list"
	}
	return TypeError.Errorf("%s indices must be integers or slices, not %s", what, TypeName(index))
}

func (*Slice) Class() *Type                { return SliceType }
func (s *Slice) parts() Tuple              { return Tuple{s.Start, s.Stop, s.Step} }
func (s *Slice) Repr(t *Thread) string     { return "slice" + t.Repr(s.parts()) }
func (s *Slice) HashValue(t *Thread) int64 { return t.Hash(s.parts()) }

func (s *Slice) Compare(t *Thread, op Op, other Value) Value {
	if other, ok := other.(*Slice); ok {
		return t.CompareItems(op, s.parts(), other.parts())
	}
	return nil
}

func (*Slice) Define(c *Type) {
	d := Members[*Slice](c)
	d.New("(start, stop=?, step=None, /)", func(_ *Thread, a Args) Value {
		if a[1] == nil {
			return &Slice{Start: None, Stop: a[0], Step: None}
		}
		return &Slice{Start: a[0], Stop: a[1], Step: a[2]}
	})
	for i, name := range []string{"start", "stop", "step"} {
		d.Property(name, func(_ *Thread, s *Slice) Value { return s.parts()[i] })
	}
	d.Method("indices(length, /)", func(t *Thread, s *Slice, a Args) Value {
		start, stop, step := s.bounds(t, t.ToInt(a[0]))
		return Tuple{Int(start), Int(stop), Int(step)}
	})
	d.Lacks("")
}
