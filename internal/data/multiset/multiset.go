// Package multiset matches one stream of hashes against another, in nine bytes for each that it holds.
package multiset

import (
	"iter"
	"slices"
	"sort"
)

// Set holds numbers, each of which can be taken once. A number may be there several times.
type Set struct {
	numbers []int64
	// Of equal numbers, those that are taken come first.
	taken []bool
	left  int
}

// Of makes a set, which owns the slice.
func Of(numbers []int64) *Set {
	slices.Sort(numbers)
	return &Set{numbers: numbers, taken: make([]bool, len(numbers)), left: len(numbers)}
}

// Take reports whether a copy of the number was left, and takes it.
func (s *Set) Take(number int64) bool {
	i, found := slices.BinarySearch(s.numbers, number)
	if found && s.taken[i] {
		i += sort.Search(len(s.numbers)-i, func(n int) bool { return s.numbers[i+n] != number || !s.taken[i+n] })
		found = i < len(s.numbers) && s.numbers[i] == number
	}
	if found {
		s.taken[i] = true
		s.left--
	}
	return found
}

// Left counts the copies that were not taken.
func (s *Set) Left() int { return s.left }

// Count says how many copies of a number were taken, and how many are left.
type Count struct{ Taken, Left int }

// Rest visits each number of which a copy is left, in rising order.
func (s *Set) Rest() iter.Seq2[int64, Count] {
	return func(yield func(int64, Count) bool) {
		var count Count
		for i, number := range s.numbers {
			if s.taken[i] {
				count.Taken++
			} else {
				count.Left++
			}
			if i+1 < len(s.numbers) && s.numbers[i+1] == number {
				continue
			}
			if count.Left > 0 && !yield(number, count) {
				return
			}
			count = Count{}
		}
	}
}

// Invert makes the taken copies the ones that are left, and the others taken.
func (s *Set) Invert() {
	for start := 0; start < len(s.numbers); {
		end, left := start, 0
		for ; end < len(s.numbers) && s.numbers[end] == s.numbers[start]; end++ {
			if !s.taken[end] {
				left++
			}
		}
		for i := start; i < end; i++ {
			s.taken[i] = i-start < left
		}
		start = end
	}
	s.left = len(s.numbers) - s.left
}
