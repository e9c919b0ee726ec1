package py

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strings"
)

// Compare is `a op b` for a comparison. The result need not be a Bool.
func (t *Thread) Compare(op Op, a, b Value) Value {
	switch a := a.(type) {
	case Int:
		if b, ok := b.(Int); ok {
			return op.Holds(cmp.Compare(a, b))
		}
	case Str:
		if b, ok := b.(Str); ok {
			return op.Holds(strings.Compare(string(a), string(b)))
		}
	case Float:
		if is[Float](b) || is[Int](b) {
			return a.Compare(t, op, b)
		}
	}
	t.enter()
	v := t.tryCompare(op, a, b)
	t.leave()
	switch {
	case v != nil:
		return v
	case op == Eq || op == Ne:
		return Bool(Is(a, b) == (op == Eq))
	}
	panic(TypeError.Errorf("'%s' not supported between instances of '%s' and '%s'", op, TypeName(a), TypeName(b)))
}

func (t *Thread) tryCompare(op Op, a, b Value) Value {
	if left, right := TypeOf(a), TypeOf(b); left != right && right.IsSubclass(left) {
		op, a, b = op.Swapped(), b, a
	}
	if v := t.compareSide(op, a, b); v != nil {
		return v
	}
	return t.compareSide(op.Swapped(), b, a)
}

func (t *Thread) compareSide(op Op, self, other Value) Value {
	if mayOverride(self) {
		if v, ok := t.special(self, "__"+op.Name()+"__", other); ok {
			return implemented(v)
		}
		if _, native := As[Comparer](self); op == Ne && !native {
			if v, ok := t.special(self, "__eq__", other); ok && v != NotImplemented {
				return Bool(!t.Truth(v))
			}
		}
	}
	return t.nativeCompare(op, self, other)
}

func (t *Thread) nativeCompare(op Op, self, other Value) Value {
	if b, ok := self.(Bool); ok {
		self = boolInt(b)
	}
	if comparer, ok := As[Comparer](self); ok {
		return comparer.Compare(t, op, other)
	}
	return nil
}

// Equal is the test that containers use: `a is b or a == b`.
func (t *Thread) Equal(a, b Value) bool {
	switch x := a.(type) {
	case Str:
		if y, ok := b.(Str); ok {
			return x == y
		}
	case Int:
		if y, ok := b.(Int); ok {
			return x == y
		}
	}
	return Is(a, b) || t.Truth(t.Compare(Eq, a, b))
}

// Less is bool(a < b).
func (t *Thread) Less(a, b Value) bool { return t.Truth(t.Compare(Lt, a, b)) }

// CompareItems compares two sequences as tuples are compared.
func (t *Thread) CompareItems(op Op, a, b []Value) Value {
	for i := range min(len(a), len(b)) {
		if !t.Equal(a[i], b[i]) {
			if op == Eq || op == Ne {
				return Bool(op == Ne)
			}
			return t.Compare(op, a[i], b[i])
		}
	}
	return op.Holds(cmp.Compare(len(a), len(b)))
}

// Hash is hash(v). Numbers, and tuples of them, hash as in CPython, which fixes the order of a set.
func (t *Thread) Hash(v Value) int64 {
	if n, ok := v.(Int); ok {
		return n.HashValue(t)
	}
	if member := override(v, "__hash__"); member != nil {
		if IsNone(member) {
			panic(unhashable(v))
		}
		n := t.ToIndex(t.callMember(member, v, nil, nil))
		if small, ok := n.(Int); ok && small != -1 {
			return int64(small)
		}
		return t.Hash(n)
	}
	return t.nativeHash(v)
}

func unhashable(v Value) *Exception { return TypeError.Errorf("unhashable type: '%s'", TypeName(v)) }

func (t *Thread) nativeHash(v Value) int64 {
	const noneHash = 0xFCA86420
	if hasher, ok := As[Hasher](v); ok {
		return hasher.HashValue(t)
	}
	if b, ok := v.(Bool); ok {
		return int64(boolInt(b))
	}
	if IsNone(v) {
		return noneHash
	}
	if _, ok := As[Comparer](v); ok {
		panic(unhashable(v))
	}
	t.unstable = true
	return t.identity(v)
}

// identity numbers the objects of a run, in the order in which they are asked about.
func (t *Thread) identity(v Value) int64 {
	if t.ids == nil {
		t.ids = map[Value]int64{}
	}
	if t.ids[v] == 0 {
		t.ids[v] = int64(len(t.ids) + 1)
	}
	return t.ids[v]
}

// hashModulus is the prime modulo which Python hashes every number.
const hashModulus = 1<<61 - 1

const infinityHash = 314159

// HashRat is the hash of any number that equals r.
func HashRat(r *big.Rat) int64 {
	modulus := big.NewInt(hashModulus)
	hash := int64(infinityHash)
	if inverse := new(big.Int).ModInverse(r.Denom(), modulus); inverse != nil {
		n := new(big.Int).Abs(r.Num())
		hash = n.Mod(n.Mul(n, inverse), modulus).Int64()
	}
	return validHash(hash * int64(r.Sign()))
}

func validHash(hash int64) int64 {
	if hash == -1 {
		return -2
	}
	return hash
}

// hashString is FNV-1a.
func hashString(s string) int64 {
	hash := uint64(14695981039346656037)
	for i := range len(s) {
		hash = (hash ^ uint64(s[i])) * 1099511628211
	}
	return int64(hash ^ hash>>32)
}

// Sort sorts items in place as list.sort does. key may be nil or None.
func (t *Thread) Sort(items []Value, key Value, reverse bool) {
	entries := make([]sortEntry, len(items))
	for i, item := range items {
		entries[i] = sortEntry{key: item, item: item}
		if !IsNone(key) {
			entries[i].key = t.Call(key, item)
		}
	}
	if reverse {
		slices.Reverse(entries)
	}
	if len(entries) < shortSort {
		t.insertionSort(entries)
	} else {
		for _, entry := range entries {
			refuseUnordered(entry.key)
		}
		t.mergeSort(entries, make([]sortEntry, len(entries)/2))
	}
	if reverse {
		slices.Reverse(entries)
	}
	for i, entry := range entries {
		items[i] = entry.item
	}
}

type sortEntry struct{ key, item Value }

// shortSort is the length below which we make the very comparisons that CPython makes,
// so that even keys with no total order end up in the same places.
const shortSort = 64

func refuseUnordered(key Value) {
	switch key := Unwrap(key).(type) {
	case Float:
		if math.IsNaN(float64(key)) {
			panic(Unsupported("sorting %d or more values with NaN among them", shortSort))
		}
	case *Set:
		panic(Unsupported("sorting %d or more sets", shortSort))
	case Tuple:
		if len(key) > 0 {
			refuseUnordered(key[0])
		}
	}
}

// insertionSort takes the run that entries starts with, then inserts the rest by bisection.
func (t *Thread) insertionSort(entries []sortEntry) {
	if len(entries) < 2 {
		return
	}
	descending := t.Less(entries[1].key, entries[0].key)
	sorted := 2
	for sorted < len(entries) && t.Less(entries[sorted].key, entries[sorted-1].key) == descending {
		sorted++
	}
	if descending {
		slices.Reverse(entries[:sorted])
	}
	for ; sorted < len(entries); sorted++ {
		next, low, high := entries[sorted], 0, sorted
		for low < high {
			if middle := (low + high) / 2; t.Less(next.key, entries[middle].key) {
				high = middle
			} else {
				low = middle + 1
			}
		}
		copy(entries[low+1:], entries[low:sorted])
		entries[low] = next
	}
}

func (t *Thread) mergeSort(entries, spare []sortEntry) {
	if len(entries) < shortSort {
		t.insertionSort(entries)
		return
	}
	middle := len(entries) / 2
	t.mergeSort(entries[:middle], spare)
	t.mergeSort(entries[middle:], spare)
	if !t.Less(entries[middle].key, entries[middle-1].key) {
		return
	}
	left, right := spare[:copy(spare, entries[:middle])], entries[middle:]
	for i := 0; len(left) > 0; i++ {
		if len(right) > 0 && t.Less(right[0].key, left[0].key) {
			entries[i], right = right[0], right[1:]
		} else {
			entries[i], left = left[0], left[1:]
		}
	}
}
