package flowtest

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/data/store/buckettest"
)

// twoMerges is a flow whose sinks both start from one version, so that the second meets a conflict.
const twoMerges = `nodes:
- {id: a, type: sql, query: "SELECT 1 AS id, 'a b/%' AS store, 'x' AS note"}
- {id: b, type: sql, query: "SELECT unnest([1, 2]) AS id, unnest(['a b/%', NULL]) AS store, 'y' AS note"}
- {id: first, type: write, inputs: [a], format: delta, path: sales.orders, mode: merge, keys: [id], partition_by: [store]}
- {id: second, type: write, inputs: [b], format: delta, path: sales.orders, mode: merge, keys: [id], partition_by: [store]}
`

func readOrders(condition string) string {
	return `nodes: [{id: all, type: read, format: delta, path: sales.orders}, {id: some, type: filter, inputs: [all], condition: "` + condition + `"},
  {id: rows, type: sort, inputs: [some], columns: [id]}]`
}

func TestLakeInABucket(t *testing.T) {
	for name, start := range buckettest.Kinds() {
		t.Run(name, func(t *testing.T) {
			var fetched atomic.Int64
			server := start(t, func(_ http.ResponseWriter, r *http.Request) bool {
				if r.Method == http.MethodGet && strings.HasSuffix(r.URL.Path, ".snappy.parquet") {
					fetched.Add(1)
				}
				return false
			})
			p := newProject(t, "starflow.yaml", fmt.Sprintf("lake: %s/lake", server.URL))
			p.Environ = server.Environ
			expect(t, "merges", p.run(twoMerges).show(""), ": ")
			expect(t, "rows", p.run(readOrders("true"), "rows").show("rows"), "id|store|note: 1|a b/%|y; 2|NULL|y")
			fetched.Store(0)
			expect(t, "no rows", p.run(readOrders("id > 2"), "rows").show("rows"), "id|store|note: ")
			expect(t, "files fetched for them", fmt.Sprint(fetched.Load()), "0")

			lake, err := flows.OpenLake(p.folder, flows.Options{Environ: server.Environ})
			if err != nil {
				t.Fatal(err)
			}
			vacuum, err := lake.Vacuum(t.Context(), "sales.orders", flows.VacuumOptions{Retain: new(time.Duration(0)), Force: true})
			expect(t, "vacuum", fmt.Sprint(len(vacuum.Files), err), "1 <nil>")
			tables, err := lake.Tables(t.Context())
			if err != nil || len(tables) != 1 || tables[0].Name != "sales.orders" || *tables[0].Rows != 2 {
				t.Errorf("%+v, %v", tables, err)
			}
		})
	}
}

func TestWhereATableIs(t *testing.T) {
	for _, c := range []struct{ project, path, folder string }{
		{"", "sales.orders", "lake/sales/orders"},
		{"", "orders", "orders"},
		{"lake: data", "orders", "data/orders"},
		{"lake: data", "./sales.orders", "sales.orders"},
		{"{lake: 'gs://acme/{Zone}', mounts: {'gs://acme': bucket}, variables: {Zone: gold}}", "{Zone}.orders", "bucket/gold/gold/orders"},
	} {
		p := newProject(t, "starflow.yaml", c.project+"\n", "orders.csv", orders)
		expect(t, c.path, p.run("input: {path: orders.csv}\noutput: {format: delta, path: '"+c.path+"'}").show(""), ": ")
		if _, err := os.Stat(filepath.Join(p.folder, c.folder, "_delta_log")); err != nil {
			t.Errorf("%s with %q: %v", c.path, c.project, err)
		}
	}
}

func TestFailedRunLeavesTheTable(t *testing.T) {
	p := newProject(t)
	p.run(twoMerges)
	expect(t, "a sink beside it fails", p.run(strings.NewReplacer("'x'", "'z'", "unnest([1, 2])", "NULL").Replace(twoMerges)).show(""), `error: node "second": the key "id" is NULL`)
	expect(t, "an overwrite beside it", p.run(strings.Replace(twoMerges, "merge, keys: [id]", "overwrite", 1)).show(""), "error: one would overwrite the other")
	expect(t, "rows", p.run(readOrders("true"), "rows").show("rows"), "id|store|note: 1|a b/%|y; 2|NULL|y")
	expect(t, "before it", p.run("nodes: [{id: rows, type: read, format: delta, path: sales.orders, options: {timestamp: 2020-01-01}}]", "rows").show("rows"), "error: has no version as old as 2020-01-01")
}
