package py

import (
	"cmp"
	"slices"
)

// Set is a set or a frozenset.
//
// Scripts can see the order of a set, as in list(set(ids)), and for numbers CPython's is always
// the same. So the table has CPython's sizes and probes its slots in CPython's order. Where
// CPython's order varies between runs, as for text, we give the order of insertion.
type Set struct {
	Base
	frozen bool
	table  []setEntry // its length is a power of two
	used   int        // live entries
	filled int        // live and deleted entries
	finger int        // where pop goes on
	added  int        // counts insertions
	varies bool       // some key has a hash that CPython varies
}

type setEntry struct {
	key     Value // nil if the slot is free or deleted
	hash    int64
	order   int
	deleted bool
}

const smallestSet = 8

// NewSet makes a set of items.
func NewSet(t *Thread, items ...Value) *Set {
	s := emptySet(false)
	for _, item := range items {
		s.Add(t, item)
	}
	return s
}

func emptySet(frozen bool) *Set { return &Set{frozen: frozen, table: make([]setEntry, smallestSet)} }

// setOf is set(iterable) or frozenset(iterable).
func setOf(t *Thread, iterable Value, frozen bool) *Set {
	s := emptySet(frozen)
	s.Update(t, iterable)
	return s
}

// probe returns the first slot in hash's sequence for which stop is true.
func (s *Set) probe(hash int64, stop func(e *setEntry) bool) *setEntry {
	const neighbours = 9
	table := s.table
	mask := uint64(len(table) - 1)
	for perturb, i := uint64(hash), uint64(hash)&mask; ; i = (i*5 + 1 + perturb) & mask {
		last := i
		if i+neighbours <= mask {
			last += neighbours
		}
		for j := i; j <= last; j++ {
			if stop(&table[j]) {
				return &table[j]
			}
		}
		perturb >>= 5
	}
}

// find returns the slot that holds the key of e, or else the one where it would go.
func (s *Set) find(t *Thread, e setEntry) *setEntry {
	var reusable *setEntry
	slot := s.probe(e.hash, func(slot *setEntry) bool {
		if slot.deleted {
			reusable = slot
			return false
		}
		return slot.key == nil || slot.hash == e.hash && t.Equal(slot.key, e.key)
	})
	if slot.key == nil && reusable != nil {
		return reusable
	}
	return slot
}

func (s *Set) has(t *Thread, e setEntry) bool { return s.find(t, e).key != nil }

// Add adds an item.
func (s *Set) Add(t *Thread, item Value) {
	t.unstable = false
	e := setEntry{key: item, hash: t.Hash(item)}
	s.varies = s.varies || t.unstable
	s.insert(t, e)
}

func (s *Set) insert(t *Thread, e setEntry) {
	slot := s.find(t, e)
	if slot.key != nil {
		return
	}
	reused := slot.deleted
	s.added++
	s.used++
	*slot = setEntry{key: e.key, hash: e.hash, order: s.added}
	if !reused {
		if s.filled++; s.filled*5 >= (len(s.table)-1)*3 {
			s.grow()
		}
	}
}

func (s *Set) grow() {
	const large = 50000
	if s.used > large {
		s.resize(s.used*2, s.table)
	} else {
		s.resize(s.used*4, s.table)
	}
}

// resize moves the live ones of entries to a table of more than least slots.
func (s *Set) resize(least int, entries []setEntry) {
	size := smallestSet
	for size <= least {
		size *= 2
	}
	s.table, s.used = make([]setEntry, size), 0
	for _, e := range entries {
		if e.key != nil {
			*s.probe(e.hash, func(slot *setEntry) bool { return slot.key == nil }) = e
			s.used++
		}
	}
	s.filled = s.used
}

func (s *Set) reserve(more int) {
	if (s.filled+more)*5 >= (len(s.table)-1)*3 {
		s.resize((s.used+more)*2, s.table)
	}
}

func (s *Set) discard(t *Thread, e setEntry) bool {
	slot := s.find(t, e)
	if slot.key == nil {
		return false
	}
	*slot = setEntry{deleted: true}
	s.used--
	return true
}

// entries returns the live entries in the order of iteration.
func (s *Set) entries() []setEntry {
	live := slices.DeleteFunc(slices.Clone(s.table), func(e setEntry) bool { return e.key == nil })
	if s.varies {
		slices.SortFunc(live, func(a, b setEntry) int { return cmp.Compare(a.order, b.order) })
	}
	return live
}

// Update adds the items of an iterable.
func (s *Set) Update(t *Thread, iterable Value) {
	if other, ok := As[*Set](iterable); ok {
		s.merge(t, other)
		return
	}
	if dict, ok := iterable.(*Dict); ok {
		s.reserve(dict.size)
	}
	for item := range t.Each(iterable) {
		s.Add(t, item)
	}
}

func (s *Set) merge(t *Thread, other *Set) {
	if other == s || other.used == 0 {
		return
	}
	s.reserve(other.used)
	s.varies = s.varies || other.varies
	switch {
	case s.filled > 0:
		for _, e := range other.entries() {
			s.insert(t, e)
		}
		return
	case len(s.table) == len(other.table) && other.filled == other.used:
		s.table, s.used, s.filled = slices.Clone(other.table), other.used, other.used
	default:
		s.resize(len(s.table)-1, other.table)
	}
	s.added = other.added
}

func (s *Set) pop() Value {
	if s.used == 0 {
		panic(KeyError.Errorf("pop from an empty set"))
	}
	i := s.finger & (len(s.table) - 1)
	for s.table[i].key == nil {
		i = (i + 1) & (len(s.table) - 1)
	}
	key := s.table[i].key
	s.table[i], s.finger = setEntry{deleted: true}, i+1
	s.used--
	return key
}
