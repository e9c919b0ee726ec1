package flows_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/starflow-etl/starflow/flows"
)

func TestWhatTheReleaseLeftCarriesOn(t *testing.T) {
	files, err := os.ReadFile("testdata/released.txtar")
	p := newProject(t, string(files))
	p.must(err)
	restore := func(name, dump string) string {
		statements, err := os.ReadFile(filepath.Join(p.dir, dump))
		p.must(err)
		return p.sqlite(name, string(statements))
	}
	p.exec(restore(".starflow/history", "history.sql"), "UPDATE runs SET started = unixepoch() * 1000000 + seq") // or they would expire
	warehouse, north := restore("dw", "dw.sql"), restore("north", "store.sql")
	restore("south", "store.sql")
	load := func(name string) *flows.Flow {
		flow, err := flows.Load(filepath.Join(p.dir, name+".yaml"))
		p.must(err)
		return flow
	}

	runs, err := flows.OpenHistory(p.dir).Runs(flows.RunFilter{})
	p.must(err)
	p.equal(len(runs), 4)
	for _, run := range runs {
		if run.Flow == "once" || run.Flow == "each" {
			_, err := flows.Retry(t.Context(), load(run.Flow), run.RunID, flows.Options{})
			p.must(err)
		}
	}
	_, err = flows.Run(t.Context(), load("win"), flows.Options{Start: "2026-03-01", End: "2026-03-04"})
	p.must(err)
	for _, table := range []string{"once", "looped", "win"} {
		p.holds(warehouse, "SELECT store, id FROM "+table+" ORDER BY 1, 2", "north|1 north|2 north|3 south|1 south|2 south|3")
	}

	p.exec(north, "INSERT INTO t VALUES (4, '2026-03-05 10:00:00')")
	for range 2 {
		_, err = flows.Run(t.Context(), load("inc"), flows.Options{})
		p.must(err)
	}
	p.holds(warehouse, "SELECT store, id FROM inc ORDER BY 1, 2", "north|1 north|2 north|3 north|4 south|1 south|2 south|3")
}
