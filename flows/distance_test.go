package flows_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

func TestExtractsShareTheirStoresConnections(t *testing.T) {
	for name, fresh := range map[string]func(testing.TB) string{"postgres": testdb.Postgres, "mysql": testdb.MySQL} {
		t.Run(name, func(t *testing.T) {
			flow := "incremental: {target: save0, column: at, initial: '2026-01-01 00:00:00'}\nnodes:\n"
			for i := range 10 {
				flow += strings.ReplaceAll(`
- {id: rows#, type: extract, connection_variable: STORES, source_column: store, query: "SELECT * FROM t WHERE at >= '{LastDataPoint}'"}
- {id: save#, type: load, inputs: [rows#], connection: "sqlite:dw.db", table: t#}`, "#", fmt.Sprint(i))
			}
			p, store := newProject(t, flow), fresh(t)
			p.exec(store, "CREATE TABLE t (id int, at date); INSERT INTO t VALUES (1, '2026-03-01')")
			links, stores := map[string]*testdb.Link{}, map[string]string{}
			for _, name := range []string{"a", "b", "c"} {
				link, err := testdb.NewLink(store)
				p.must(err)
				defer link.Close()
				links[name], stores[name] = link, link.URL
			}
			p.write("starflow.yaml", "variables: {STORES: "+asJSON(stores)+"}")
			p.run()
			links["a"].Connections.Store(0)
			links["a"].RoundTrips.Store(0)
			p.run()
			p.holds(p.sqlite("dw"), "SELECT count(*) FROM t9", "3")
			// A slow machine makes a few more, but never one for each extract.
			t.Log(links["a"].Connections.Load(), "connections,", links["a"].RoundTrips.Load(), "round trips")
			if made := links["a"].Connections.Load(); made >= 10 {
				t.Errorf("ten extracts made %d connections to one store", made)
			}
		})
	}
}

func TestANewTargetIsIndexedForItsCursors(t *testing.T) {
	warehouse := testdb.Postgres(t)
	p, _, _ := fleet(t, warehouse)
	p.run()
	p.holds(warehouse, "SELECT count(*) FROM pg_indexes WHERE tablename = 't' AND indexdef LIKE '%(store, at)'", "1")
}
