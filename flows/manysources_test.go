package flows_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

// Nine sources, read one at a time, are a fleet whose small results come on the first connection.
func TestSmallSourcesAreConnectedToOnce(t *testing.T) {
	for name, c := range map[string]struct {
		// large is the source that has 40 MB of rows, and broken the one that fails after its first.
		large, broken, connections int
		want                       string
	}{
		"all small":     {-1, -1, 9, "9|18"},
		"one fails":     {-1, 0, 9, "8|16"},
		"a large first": {0, -1, 18, "9|416"},
		"a large later": {6, -1, 12, "9|416"},
	} {
		t.Run(name, func(t *testing.T) {
			warehouse := testdb.Postgres(t)
			counter := newProxy(t, warehouse, func(int) int64 { return unlimited })
			var stores []string
			for i := range 9 { // the session's name tells the query which source it is
				stores = append(stores, fmt.Sprintf(`s%d: "%s&application_name=%[1]d"`, i, counter.address))
			}
			p := newProject(t, `
nodes:
  - id: rows
    type: extract
    connection_variable: STORES
    source_column: store
    parallel: 1
    retry: 0
    on_source_error: continue
    query: |
      SELECT 1 / (me <> BROKEN OR n = 1)::int AS one, repeat('x', 100000) AS filler
      FROM CAST(current_setting('application_name') AS int) me, generate_series(1, CASE me WHEN LARGE THEN 400 ELSE 2 END) n
  - {id: save, type: load, inputs: [rows], connection: "DW", table: t}
-- starflow.yaml --
variables: {STORES: {LIST}}
`, "DW", warehouse, "LIST", strings.Join(stores, ", "), "BROKEN", fmt.Sprint(c.broken), "LARGE", fmt.Sprint(c.large))
			if c.broken >= 0 {
				p.contains(p.run(flows.Partial).Nodes["rows"].Sources["s0"].Error, "division by zero")
			} else {
				p.equal(p.run().Nodes["rows"].Sources["s8"].Rows, 2)
			}
			p.holds(warehouse, "SELECT count(DISTINCT store), sum(one) FROM t", c.want)
			counter.mu.Lock()
			defer counter.mu.Unlock()
			// One more may cancel the large query, and some may be kept from the first look to the read.
			if extra := counter.opened - c.connections; extra != 0 && (c.large < 0 || extra > 1) {
				t.Errorf("there were %d connections, not %d", counter.opened, c.connections)
			}
		})
	}
}
