package layout

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/starflow-etl/starflow/internal/app/blueprint"
)

func TestNodesNeverOverlap(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		nodes := make([]*blueprint.Node, 1+random.IntN(60))
		for i := range nodes {
			nodes[i] = &blueprint.Node{ID: strconv.Itoa(i), Early: i < 4, Outputs: make([]string, random.IntN(4))}
			for range random.IntN(3) {
				from := random.IntN(i + 1)
				if seed%4 == 0 { // circles, and nodes that do not exist
					from = random.IntN(len(nodes) + 2)
				}
				nodes[i].Inputs = append(nodes[i].Inputs, blueprint.Link{From: strconv.Itoa(from)})
			}
		}
		points := Place(nodes)
		for i, a := range nodes {
			for _, b := range nodes[:i] {
				p, q := points[a.ID], points[b.ID]
				if apart := math.Abs(p.X-q.X) >= nodeWidth || p.Y >= q.Y+height(b) || q.Y >= p.Y+height(a); !apart {
					t.Fatalf("seed %d: %s at %v overlaps %s at %v", seed, a.ID, p, b.ID, q)
				}
				if b.Early && !a.Early && q.Y >= p.Y {
					t.Fatalf("seed %d: %s runs first, and is not above %s", seed, b.ID, a.ID)
				}
			}
		}
	}
}

func TestBranchesFollowTheirPorts(t *testing.T) {
	points := Place([]*blueprint.Node{
		{ID: "split", Outputs: []string{"a", "b"}},
		{ID: "second", Inputs: []blueprint.Link{{From: "split", Output: "b"}}},
		{ID: "first", Inputs: []blueprint.Link{{From: "split", Output: "a"}}},
	})
	if first, second := points["first"], points["second"]; first.X <= points["split"].X || first.X != second.X || first.Y >= second.Y {
		t.Errorf("got %v", points)
	}
}
