package delta

import (
	"fmt"
	"testing"

	"github.com/starflow-etl/starflow/internal/data/db"
)

func TestARowThatOnlyGainsAColumnIsNotLate(t *testing.T) {
	f := newFixture(t)
	spec := Spec{Mode: Merge, Keys: []string{"id"}, Watch: &db.Watch{Column: "n"}}
	f.write(spec, "FROM (VALUES (1, 10), (2, 20)) t(id, n)")
	load := must(f.start(spec, "FROM (VALUES (1, 10, 'a'), (2, 25, 'b')) t(id, n, note)"))
	f.expect("the oldest, and the updates", fmt.Sprint(load.Result.Oldest, load.Result.Updated), "map[:25] 2")
}
