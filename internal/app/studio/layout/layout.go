// Package layout places a flow's nodes in columns, so that rows move from left to right.
package layout

import (
	"cmp"
	"math"
	"slices"

	"github.com/starflow-etl/starflow/internal/app/blueprint"
)

// Sizes in pixels. Those of a node are the ones that web/canvas/geometry.js draws.
const (
	nodeWidth  = 196
	headHeight = 60
	portHeight = 22

	columnWidth = nodeWidth + 76
	rowGap      = 28
	bandGap     = 72
	// A graph that is longer and thinner than this may be folded, like a line of text.
	minFold         = 4
	maxFoldedHeight = 3 * (headHeight + rowGap)
)

// Point is the top left corner of a node.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

type box struct {
	*blueprint.Node
	before, behind []*box
	column         int
	y, height      float64
	ranked         bool
}

// Place gives each node a point. The configuration phase lies above the rest,
// and each list of nodes within a node has a plane of its own.
func Place(nodes []*blueprint.Node) map[string]Point {
	planes := map[[2]string][]*blueprint.Node{}
	for _, node := range nodes {
		plane := [2]string{node.Parent, node.Body}
		planes[plane] = append(planes[plane], node)
	}
	points := map[string]Point{}
	for _, plane := range planes {
		top := 0.0
		for _, early := range []bool{true, false} {
			if band := slices.DeleteFunc(slices.Clone(plane), func(node *blueprint.Node) bool { return node.Early != early }); len(band) > 0 {
				top = fold(stack(rank(link(band), early)), top, points)
			}
		}
	}
	return points
}

func height(node *blueprint.Node) float64 {
	ports := 0
	if len(node.Outputs) > 1 {
		ports = len(node.Outputs)
	}
	if len(node.Inputs) > 1 || len(node.Inputs) == 1 && (node.Type == "configurator" || node.Type == "script") {
		ports = max(ports, len(node.Inputs))
	}
	return float64(headHeight + ports*portHeight)
}

func link(nodes []*blueprint.Node) []*box {
	boxes, byID := make([]*box, len(nodes)), map[string]*box{}
	for i, node := range nodes {
		boxes[i] = &box{Node: node, height: height(node)}
		byID[node.ID] = boxes[i]
	}
	for _, b := range boxes {
		for _, l := range slices.Concat(b.Inputs, b.After) {
			if from := byID[l.From]; from != nil && l.From != "" {
				b.before, from.behind = append(b.before, from), append(from.behind, b)
			}
		}
	}
	return boxes
}

// rank sorts boxes into columns. With spread, those that have no links stand side by side.
func rank(boxes []*box, spread bool) (columns [][]*box) {
	var visit func(b *box)
	visit = func(b *box) {
		if b.ranked { // or under way, in a flow that has a circle
			return
		}
		b.ranked = true
		for _, from := range b.before {
			visit(from)
			b.column = max(b.column, from.column+1)
		}
	}
	last := -1
	for _, b := range boxes {
		if visit(b); len(b.before) > 0 {
			last = max(last, b.column)
		}
	}
	for _, b := range boxes {
		if len(b.before) == 0 && len(b.behind) > 0 { // a source stands next to its first reader
			b.column = slices.MinFunc(b.behind, func(x, y *box) int { return x.column - y.column }).column - 1
		} else if spread && len(b.before) == 0 {
			last++
			b.column = last
		}
		for len(columns) <= b.column {
			columns = append(columns, nil)
		}
		columns[b.column] = append(columns[b.column], b)
	}
	return columns
}

// stack gives each box its height in its column, as near as can be to those that feed it.
func stack(columns [][]*box) [][]*box {
	for _, column := range columns {
		fed := slices.DeleteFunc(slices.Clone(column), func(b *box) bool { return len(b.before) == 0 })
		for _, b := range fed {
			for _, from := range b.before {
				b.y += from.y / float64(len(b.before))
			}
			if len(b.Inputs) > 0 { // links leave in the order of their ports
				b.y += float64(max(slices.Index(b.before[0].Outputs, b.Inputs[0].Output), 0)) / 100
			}
		}
		slices.SortStableFunc(fed, func(a, b *box) int { return cmp.Compare(a.y, b.y) })
		bottom := separate(fed)
		for _, b := range column {
			if len(b.before) == 0 {
				b.y, bottom = bottom, bottom+b.height+rowGap
			}
		}
	}
	return columns
}

// separate moves boxes apart, keeping each crowd of them centred on where it wanted to be.
// It returns the height at which a further box could stand.
func separate(boxes []*box) (bottom float64) {
	type crowd struct {
		boxes       []*box
		top, height float64
	}
	var crowds []crowd
	for i, b := range boxes {
		c := crowd{boxes[i : i+1], b.y, b.height + rowGap}
		for len(crowds) > 0 && crowds[len(crowds)-1].top+crowds[len(crowds)-1].height > c.top {
			above := crowds[len(crowds)-1]
			count := len(above.boxes) + len(c.boxes)
			top := (above.top*float64(len(above.boxes)) + (c.top-above.height)*float64(len(c.boxes))) / float64(count)
			c, crowds = crowd{boxes[i+1-count : i+1], top, above.height + c.height}, crowds[:len(crowds)-1]
		}
		crowds = append(crowds, c)
	}
	for _, c := range crowds {
		bottom = c.top
		for _, b := range c.boxes {
			b.y, bottom = bottom, bottom+b.height+rowGap
		}
	}
	return bottom
}

// fold sets the points, breaking a long thin graph into rows that suit a screen.
// It returns the height at which the next band may start.
func fold(columns [][]*box, top float64, points map[string]Point) float64 {
	high, low := extent(columns)
	const aspect = 1.6
	width := max(minFold, int(math.Ceil(math.Sqrt(aspect*float64(len(columns))*(low-high+bandGap)/columnWidth))))
	if len(columns) <= width+1 || low-high > maxFoldedHeight {
		width = len(columns)
	}
	for row := range slices.Chunk(columns, width) {
		high, low = extent(row)
		for i, column := range row {
			for _, b := range column {
				points[b.ID] = Point{float64(i * columnWidth), math.Round(top + b.y - high)}
			}
		}
		top += max(low-high, 0) + bandGap
	}
	return top
}

func extent(columns [][]*box) (high, low float64) {
	high, low = math.Inf(1), math.Inf(-1)
	for _, b := range slices.Concat(columns...) {
		high, low = min(high, b.y), max(low, b.y+b.height)
	}
	return high, low
}
