package frame

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// window keeps a statistic of some numbers, as rows enter at its end and leave at its start.
// It is not told of rows that are gaps.
type window interface {
	enter(row int)
	leave(row int)
	// restart is called when no row of the last window is in the next.
	restart()
	result(count int) float64
}

type sumWindow struct {
	numbers []float64
	mean    bool
	sum     runningSum
}

func (w *sumWindow) enter(row int)      { w.sum.move(w.numbers[row], 1) }
func (w *sumWindow) leave(row int)      { w.sum.move(w.numbers[row], -1) }
func (w *sumWindow) restart()           { w.sum = runningSum{} }
func (w *sumWindow) result(int) float64 { return w.sum.result(w.mean) }

// runningSum keeps a sum as pandas does, since the last digits show how: what enters and what leaves
// are compensated apart, and a window of one repeated value is not summed at all.
type runningSum struct {
	sum, last                  float64
	lost                       [2]float64
	count, negatives, repeated int
}

func (s *runningSum) move(x float64, sign int) {
	lost := &s.lost[(sign+1)/2]
	y := float64(float64(sign)*x) - *lost
	next := s.sum + y
	*lost, s.sum, s.count = next-s.sum-y, next, s.count+sign
	if math.Signbit(x) {
		s.negatives += sign
	}
	if sign > 0 {
		if x != s.last {
			s.repeated = 0
		}
		s.last, s.repeated = x, s.repeated+1
	}
}

func (s *runningSum) result(mean bool) float64 {
	switch average := s.sum / float64(s.count); {
	case s.count == 0 && mean:
		return math.NaN()
	case s.count == 0:
		return 0
	case s.repeated >= s.count && mean:
		return s.last
	case s.repeated >= s.count:
		return s.last * float64(s.count)
	case !mean:
		return s.sum
	case s.negatives == 0 && average < 0, s.negatives == s.count && average > 0:
		return 0
	default:
		return average
	}
}

// extremeWindow keeps the greatest number or, with the sign -1, the least.
type extremeWindow struct {
	numbers []float64
	sign    float64
	leaders []int // the rows that no later row beats, so the best is first
}

func (w *extremeWindow) enter(row int) {
	for len(w.leaders) > 0 && w.sign*w.numbers[w.leaders[len(w.leaders)-1]] <= w.sign*w.numbers[row] {
		w.leaders = w.leaders[:len(w.leaders)-1]
	}
	w.leaders = append(w.leaders, row)
}

func (w *extremeWindow) leave(row int) {
	if w.leaders[0] == row {
		w.leaders = w.leaders[1:]
	}
}

func (*extremeWindow) restart() {}

func (w *extremeWindow) result(count int) float64 {
	if count == 0 {
		return math.NaN()
	}
	return w.numbers[w.leaders[0]]
}

// medianWindow counts the rows that it holds by their place among all the numbers, in a Fenwick tree.
type medianWindow struct {
	sorted []float64
	places []int // of each row in sorted, from 1
	counts []int
}

func newMedianWindow(numbers []float64) window {
	rows := upTo(len(numbers))
	slices.SortFunc(rows, func(i, j int) int { return cmp.Compare(numbers[i], numbers[j]) })
	w := &medianWindow{sorted: pickAt(numbers, rows), places: make([]int, len(rows)), counts: make([]int, len(rows)+1)}
	for place, row := range rows {
		w.places[row] = place + 1
	}
	return w
}

func (w *medianWindow) enter(row int) { w.add(row, 1) }
func (w *medianWindow) leave(row int) { w.add(row, -1) }
func (*medianWindow) restart()        {}

func (w *medianWindow) add(row, n int) {
	for place := w.places[row]; place < len(w.counts); place += place & -place {
		w.counts[place] += n
	}
}

// nth returns the number that has n others of the window before it.
func (w *medianWindow) nth(n int) float64 {
	place := 0
	for step := 1 << bits.Len(uint(len(w.counts))); step > 0; step >>= 1 {
		if place+step < len(w.counts) && w.counts[place+step] <= n {
			place += step
			n -= w.counts[place]
		}
	}
	return w.sorted[place]
}

func (w *medianWindow) result(count int) float64 {
	if count == 0 {
		return math.NaN()
	}
	return (w.nth((count-1)/2) + w.nth(count/2)) / 2
}
