package flows_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/flows"
)

// Each mode is dry-run, reconciled and repaired, after store a has changed a row and store b has lost one.
func TestDryRunAndRepairOfEachMode(t *testing.T) {
	const incremental = `incremental: {target: save, column: at, initial: "2026-01-01 00:00:00", lookback: 1d}`
	for mode, want := range map[string]struct{ dryRun, current, kept string }{
		"mode: upsert, keys: [store, id]":                       {"{0 1 0}", "t", "3"},
		"mode: upsert, keys: [store, id], delete_missing: soft": {"{0 1 1}", "t WHERE deleted_at IS NULL", "4"},
		"mode: scd2, keys: [store, id]":                         {"{0 1 0}", "t WHERE valid_to IS NULL", "5"},
		"mode: overwrite":                                       {"{3 0 4}", "t", "3"},
	} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			eachEngine(t, func(t *testing.T, warehouse string) {
				p, a, b := fleet(t, warehouse, incremental, "", " WHERE at >= '{LastDataPoint}'", "", "mode: upsert, keys: [store, id]", mode)
				p.run()
				p.Now = time.Now().Add(time.Minute)
				p.exec(a, "UPDATE t SET v = 7 WHERE id = 1")
				p.exec(b, "DELETE FROM t WHERE id = 2")
				p.DryRun = true
				p.equal(fmt.Sprint(p.run().Nodes["save"].Tables[0].RowChanges), want.dryRun)
				p.holds(warehouse, "SELECT count(*), sum(v) FROM t", "4|0")

				p.DryRun, p.Repair = false, true
				for _, repaired := range []bool{true, false} {
					found, err := flows.Reconcile(t.Context(), p.load(), "", p.Options)
					p.must(err)
					p.equal(found[0].Repaired, repaired)
					p.equal(found[0].Wrong() > 0, repaired)
				}
				p.holds(warehouse, "SELECT count(*), sum(v) FROM "+want.current, "3|7")
				p.holds(warehouse, "SELECT count(*) FROM t", want.kept)
			})
		})
	}
}
