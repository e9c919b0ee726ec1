package ledger

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/runtime/cursor"
	"github.com/starflow-etl/starflow/values"
)

const (
	// Overlap is how far back a table is read again. It covers the hour that the clocks repeat.
	Overlap = 61 * time.Minute
	// MaxRemembered bounds the rows that an entry keeps of one group.
	MaxRemembered = 100_000
	// overlapRows bounds the overlap of a cursor that is no time.
	overlapRows = 10_000
	// marginRows are kept at least for a user's own query, which may step back by itself.
	marginRows = 1000
)

// collects reports whether the next position depends on more than the greatest value.
func (r *Rules) collects() bool {
	return r.Remember || r.Table && r.Reach.Size == 0 && r.From.Class != cursor.Time
}

// group follows the rows that share one position.
type group struct {
	*Rules
	before Position
	// top and floor are those of before, and at is the greatest value so far.
	top, floor, at cursor.Point
	// known are the rows of before. unseen counts, by hash, those that have not come again.
	known  []row
	unseen map[uint64]int
	labels map[uint64]bool
	// changed counts, by label, the known rows that came again with other values.
	changed map[uint64]int

	// rows may come again. None is kept below oldest, and lost is the greatest that there was no room for.
	rows         []row
	oldest, lost cursor.Point
	crowded      bool

	// atLost and atFloor count the rows that have just those values.
	atLost, atFloor int64
	// repeats counts the known rows that came again, and older the new ones below what the reading asked for.
	repeats, older int
	// stepsBack means that rows at the old position came again, so that the reading is no exact cut.
	stepsBack bool
	nulls     int64
}

func newGroup(rules *Rules, before Position) (*group, error) {
	known, err := decodeRows(rules.Scale, before.Seen)
	g := &group{
		Rules: rules, before: before, known: known, nulls: before.Nulls,
		top: rules.Scale.Point(before.At.Any), floor: rules.Scale.Point(before.Floor.Any),
		unseen: map[uint64]int{}, labels: map[uint64]bool{},
	}
	for _, r := range known {
		g.unseen[r.hash]++
		g.labels[r.label] = true
	}
	g.advance(g.top)
	return g, err
}

// advance takes a value that is not in the future.
func (g *group) advance(point cursor.Point) {
	if point.Class == cursor.None || point.Class == g.at.Class && g.Scale.Compare(point, g.at) <= 0 {
		return
	}
	g.at = point
	if g.Table && (g.Reach.Size > 0 || point.Class == cursor.Time) {
		g.oldest = g.overlapStart()
	}
}

func (g *group) overlapStart() cursor.Point {
	if g.Reach.Size > 0 {
		return g.Scale.Minus(g.at, g.Reach)
	}
	return g.Scale.Minus(g.at, cursor.Gap{Size: Overlap.Seconds(), IsTime: true})
}

// keeps reports whether a row with this value may still be worth remembering.
func (g *group) keeps(point cursor.Point) bool {
	if point.Class == cursor.None {
		return g.Remember
	}
	return g.collects() && g.Scale.Compare(point, g.oldest) >= 0 && g.Scale.Compare(point, g.lost) > 0
}

type verdict int

const (
	isNew verdict = iota
	isKnown
	mayBeKnown
)

// judge remembers a row, and says whether an earlier reading gave it.
func (g *group) judge(r row) verdict {
	if g.lost.Class != cursor.None && g.Scale.Compare(r.point, g.lost) == 0 {
		g.atLost++
	}
	if g.before.AtFloor > 0 && g.Scale.Compare(r.point, g.floor) == 0 {
		g.atFloor++
	}
	if g.keeps(r.point) {
		g.rows = append(g.rows, r)
		if len(g.rows) >= 2*g.room() {
			g.prune()
		}
	}
	verdict := g.recognize(r)
	if verdict == isKnown {
		g.repeats++
		g.stepsBack = g.stepsBack || r.point.Class != cursor.None && g.Scale.Compare(r.point, g.top) == 0
	}
	if !g.Drop {
		return isNew
	}
	return verdict
}

func (g *group) recognize(r row) verdict {
	if g.unseen[r.hash] > 0 {
		g.unseen[r.hash]--
		return isKnown
	}
	if r.point.Class == cursor.None && g.nulls > 0 {
		g.nulls--
		return isKnown
	}
	if r.point.Class != cursor.None && r.point.Class == g.floor.Class {
		order := g.Scale.Compare(r.point, g.floor)
		switch below := order < 0 || order == 0 && g.before.FloorLoaded; {
		case below && g.Scale.Compare(r.point, g.From) >= 0:
			return isKnown
		case below:
			g.older++
			return isNew
		}
	}
	if g.labels[r.label] {
		return mayBeKnown
	}
	return isNew
}

func (g *group) room() int {
	if g.Remember {
		return MaxRemembered
	}
	return overlapRows
}

// prune orders the rows, the newest first after those with no value, and keeps as many as there is room for.
func (g *group) prune() {
	g.rows = slices.DeleteFunc(g.rows, func(r row) bool { return !g.keeps(r.point) })
	slices.SortFunc(g.rows, func(a, b row) int {
		if a.point.Class == cursor.None || b.point.Class == cursor.None {
			return cmp.Or(cmp.Compare(a.point.Class, b.point.Class), cmp.Compare(a.hash, b.hash))
		}
		return cmp.Or(g.Scale.Compare(b.point, a.point), cmp.Compare(a.hash, b.hash))
	})
	if len(g.rows) > g.room() {
		first := g.rows[g.room()].point
		g.crowded = g.crowded || first.Class == cursor.None
		g.lost = g.Scale.Greater(g.lost, first)
		g.atLost = int64(len(lists.Filter(g.rows, func(r row) bool { return g.Scale.Compare(r.point, g.lost) == 0 })))
		g.rows = g.rows[:g.room()]
	}
}

// findChanged decides whether a known row that did not come, and an unknown one
// with its label, are one row. They are where the cursor is an id, where the
// columns have changed, and where a query gives every row a new value each time.
// Otherwise the second is a new version that has the time of the first.
func (g *group) findChanged(reshaped bool) {
	isID := g.top.Class == cursor.Number && (!g.Updates || g.Reach.Size == 0)
	volatile := !g.Table && !g.Updates && g.repeats == 0
	if !reshaped && !isID && !volatile {
		return
	}
	g.changed = map[uint64]int{}
	left := maps.Clone(g.unseen)
	for _, r := range g.known {
		if left[r.hash] > 0 {
			left[r.hash]--
			g.changed[r.label]++
		}
	}
}

// takeChanged reports whether a row that was held back is a known one.
func (g *group) takeChanged(label uint64) bool {
	if g.changed[label] == 0 {
		return false
	}
	g.changed[label]--
	return true
}

// position is the group's after the reading.
func (g *group) position(future func(cursor.Point) bool) (Position, error) {
	if g.Drop && g.stepsBack && g.older > 0 {
		return Position{}, fmt.Errorf("the query gave %s from before %s, which may have been appended already\n"+
			"let incremental.lookback step back in place of the query, or use mode: upsert", units.Count(g.older, "row"), values.Text(g.floor.Value))
	}
	if g.Drop && g.atFloor > g.before.AtFloor {
		return Position{}, fmt.Errorf("more rows have come whose %s is %s, and an append cannot tell them from the %s that it was given\n"+
			"use mode: upsert, or a finer cursor", g.Column, values.Text(g.floor.Value), units.Count(g.before.AtFloor, "row"))
	}
	g.carryOver()
	g.prune()
	next := Position{At: Value{g.at.Value}, Floor: g.before.Floor, FloorLoaded: g.before.FloorLoaded, AtFloor: g.before.AtFloor}
	floor, trail := g.nextFloor(future)
	next.Trail = trail
	if floor.Class != g.floor.Class && floor.Class != cursor.None || g.Scale.Compare(floor, g.floor) > 0 {
		next.Floor, next.FloorLoaded, next.AtFloor = Value{floor.Value}, false, 0
	}
	floor = g.Scale.Point(next.Floor.Any)
	if !g.Remember {
		return next, nil
	}
	if g.crowded || g.lost.Class != cursor.None && g.Scale.Compare(g.lost, floor) >= 0 {
		if g.Drop && (g.crowded || future(g.lost) || g.Reach.Size > 0) {
			return Position{}, fmt.Errorf("more than %s can be read again, too many for an append to remember\n"+
				"they are the newest, and those whose %s is NULL or in the future; use mode: upsert", units.Count(MaxRemembered, "row"), g.Column)
		}
		floor = g.Scale.Lesser(g.lost, g.at)
		next.Floor, next.FloorLoaded, next.AtFloor = Value{floor.Value}, true, g.atLost
	}
	next.Seen = encodeRows(slices.DeleteFunc(g.rows, func(r row) bool {
		return r.point.Class != cursor.None && g.Scale.Compare(r.point, floor) < 0
	}))
	return next, nil
}

// overlaps reports whether the next reading starts at the floor. Text has no overlap.
func (g *group) overlaps() bool { return g.Table && g.at.Class != cursor.Text }

// carryOver keeps the known rows that this reading did not reach, since a later one may.
func (g *group) carryOver() {
	for _, r := range g.known {
		left, paired := g.changed[r.label]
		replaced := paired && left == 0
		// A table's reading reaches them all, so one that did not come is gone.
		if g.unseen[r.hash] > 0 && !replaced && r.point.Class != cursor.None && !g.overlaps() {
			g.unseen[r.hash]--
			g.rows = append(g.rows, r)
		}
	}
}

// nextFloor is where the next overlap starts, or NULL where it stays. The rows are in order.
func (g *group) nextFloor(future func(cursor.Point) bool) (cursor.Point, []Mark) {
	past := lists.Filter(g.rows, func(r row) bool { return r.point.Class != cursor.None && !future(r.point) })
	nth := func(n int) cursor.Point {
		if len(past) <= n {
			return g.lost
		}
		return past[n].point
	}
	switch {
	case !g.overlaps() && !g.Remember:
		return g.at, nil
	case g.at.Class == cursor.Text: // the source may order it otherwise, and give rows that lie far below
		return nth(MaxRemembered / 2), nil
	case !g.Table:
		margin := nth(max(marginRows, 2*g.repeats))
		if margin.Class == cursor.None {
			return margin, nil
		}
		return g.Scale.Lesser(margin, g.Scale.Minus(g.at, g.Reach)), nil
	case g.Reach.Size > 0 || g.at.Class == cursor.Time:
		return g.overlapStart(), nil
	}
	floor, trail := nth(overlapRows-1), slices.Clone(g.before.Trail)
	if g.Scale.Compare(g.at, g.top) != 0 {
		trail = append(trail, Mark{g.Clock.UTC(), Value{g.at.Value}})
	}
	for len(trail) > 0 && g.Clock.Sub(trail[0].Time) >= Overlap {
		floor = g.Scale.Greater(floor, g.Scale.Point(trail[0].At.Any))
		trail = trail[1:]
	}
	return floor, trail
}
