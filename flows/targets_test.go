package flows_test

import (
	"context"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

const sendFlow = `
nodes:
  - {id: prices, type: extract, connection: "sqlite:office.db", query: "SELECT * FROM prices ORDER BY sku"}
  - {id: send, type: load, inputs: [prices], connection_variable: STORES, table: prices, SETTINGS}
`

// shops is a head office, and three stores whose links can be taken down.
type shops struct {
	*project
	office string
	direct map[string]string
	links  map[string]*testdb.Link
}

func newShops(t *testing.T, files string, replacements ...string) *shops {
	s := &shops{project: newProject(t, files, replacements...), links: map[string]*testdb.Link{}}
	s.Trigger = flows.FromCommand // so that runs are in the history
	s.direct = map[string]string{"east": testdb.Postgres(t), "north": testdb.MySQL(t), "south": testdb.Postgres(t)}
	s.office = s.sqlite("office", "CREATE TABLE prices (store text, sku int, price int); INSERT INTO prices VALUES ('east', 1, 10), ('north', 2, 20), ('east', 3, 30)")
	addresses := map[string]string{}
	for name, address := range s.direct {
		link, err := testdb.NewLink(address)
		s.must(err)
		t.Cleanup(link.Close)
		s.links[name], addresses[name] = link, link.URL
	}
	s.list(addresses)
	return s
}

func (s *shops) list(addresses map[string]string) {
	s.write("starflow.yaml", "variables: {STORES: "+asJSON(addresses)+"}")
}

// down takes some links down, and brings the others up.
func (s *shops) down(names ...string) {
	for name, link := range s.links {
		link.Limit.Store(0)
		link.Connections.Store(0)
		if slices.Contains(names, name) {
			link.Limit.Store(1)
		}
	}
}

func (s *shops) retry(of *flows.Result) (*flows.Result, error) {
	options, checked := s.Options, memory.NewCheckedAllocator(memory.DefaultAllocator)
	options.Allocator = checked
	defer checked.AssertSize(s.T, 0)
	return flows.Retry(context.Background(), s.load(), of.RunID, options)
}

func (s *shops) retried(of *flows.Result, status flows.Status) *flows.Result {
	s.Helper()
	result, err := s.retry(of)
	s.must(err)
	s.equal(result.Status, status)
	return result
}

func (s *shops) eachHolds(query, want string) {
	s.Helper()
	for _, address := range s.direct {
		s.holds(address, query, want)
	}
}

func (s *shops) untouched(names ...string) {
	s.Helper()
	for _, name := range names {
		s.equal(fmt.Sprint(name, " ", s.links[name].Connections.Load()), name+" 0")
	}
}

func TestARetryReachesOnlyTheTargetsThatLack(t *testing.T) {
	for _, mode := range []string{"mode: append", "mode: overwrite", "mode: upsert, keys: sku"} {
		t.Run(mode, func(t *testing.T) {
			s := newShops(t, sendFlow, "SETTINGS", mode+", on_target_error: continue, retry: 0")
			s.down("north", "south")
			first := s.run(flows.Partial)
			send := first.Nodes["send"]
			s.equal([]any{send.Status, send.Rows, send.Sources["east"].Rows, send.Sources["north"].Status}, "[partial 3 3 failed]")
			s.down("east", "south")
			s.retried(first, flows.Partial)
			s.untouched("east")
			s.down("south")
			s.retried(first, flows.Partial)
			s.down()
			last := s.retried(first, flows.Succeeded)
			s.untouched("east", "north")
			s.equal(slices.Collect(maps.Keys(last.Nodes["send"].Sources)), "[south]")
			s.eachHolds("SELECT sku FROM prices ORDER BY sku", "1 2 3")
		})
	}
}

func TestAMissingFileIsAStoreThatIsOffline(t *testing.T) {
	s := newShops(t, sendFlow, "SETTINGS", "on_target_error: continue")
	s.list(map[string]string{"east": s.direct["east"], "west": "sqlite:west.db"})
	first := s.run(flows.Partial)
	s.contains(fmt.Sprint(first.Nodes["send"].Sources["west"].Error), "there is no file")
	west := s.sqlite("west", "CREATE TABLE prices (store text, sku int, price int)")
	s.retried(first, flows.Succeeded)
	s.holds(west, "SELECT sku FROM prices ORDER BY sku", "1 2 3")
}

func TestAFailedTargetStopsTheRestByDefault(t *testing.T) {
	s := newShops(t, sendFlow+`  - {id: sent, type: execute, after: [send], connection: "sqlite:office.db", sql: DELETE FROM prices}`, "SETTINGS", "parallel: 1, retry: 0")
	s.down("north")
	first, _ := s.fails(`node "send": target "north"`, "1 target had committed")
	s.untouched("south")
	s.holds(s.office, "SELECT count(*) FROM prices", "3")
	s.down("east")
	s.retried(first, flows.Succeeded)
	s.eachHolds("SELECT sku FROM prices ORDER BY sku", "1 2 3")
	s.holds(s.office, "SELECT count(*) FROM prices", "0")
}

func TestARunFailsWhenEveryTargetDoes(t *testing.T) {
	s := newShops(t, sendFlow, "SETTINGS", "on_target_error: continue, retry: 0")
	s.down("east", "north", "south")
	s.fails("every target failed")
}

func TestATargetsOwnReceiptOutlastsTheProjects(t *testing.T) {
	s := newShops(t, sendFlow, "SETTINGS", "on_target_error: continue, retry: 0")
	s.down("south")
	first := s.run(flows.Partial)
	s.must(os.Remove(filepath.Join(s.dir, ".starflow", "ledger.db")))
	s.down()
	s.retried(first, flows.Succeeded)
	s.eachHolds("SELECT sku FROM prices ORDER BY sku", "1 2 3")
}

func TestATargetWhoseCommitWasNotAnsweredIsAsked(t *testing.T) {
	s := newShops(t, sendFlow, "SETTINGS", "on_target_error: continue")
	address, _ := url.Parse(s.direct["east"])
	relay := testdb.NewRelay(t, address.Host)
	address.Host = relay.Address
	s.write("starflow.yaml", "limits: {stall_timeout: 2s}\nvariables: {STORES: "+asJSON([]string{address.String(), s.direct["north"], s.direct["south"]})+"}")
	s.run() // which makes the ledger
	relay.StallAfter("COMMIT\x00")
	s.run()
	s.eachHolds("SELECT sku FROM prices ORDER BY sku", "1 1 2 2 3 3")
}

func TestARetryLeavesATargetThatALaterRunServed(t *testing.T) {
	s := newShops(t, sendFlow, "SETTINGS", "on_target_error: continue, retry: 0")
	s.down("north", "south")
	first := s.run(flows.Partial)
	s.down()
	s.Sources = []string{"north"}
	s.run()
	s.untouched("east", "south")
	s.retried(first, flows.Succeeded)
	s.eachHolds("SELECT sku FROM prices ORDER BY sku", "1 2 3")
	s.Sources = []string{"nort"}
	s.refused(`did you mean "north"?`)
}

func TestRouteBy(t *testing.T) {
	s := newShops(t, sendFlow, "SETTINGS", "route_by: Store, mode: upsert, keys: [store, sku], delete_missing: true, max_delete_share: 1")
	result := s.run()
	s.contains(asJSON(result.Nodes["send"].Details), `"inserted":3`)
	s.holds(s.direct["east"], "SELECT * FROM prices ORDER BY sku", "1|10 3|30")
	s.holds(s.direct["north"], "SELECT * FROM prices", "2|20")
	s.holds(s.direct["south"], "SELECT count(*) FROM prices", "0")

	s.down()
	s.exec(s.office, "UPDATE prices SET price = price + 1; INSERT INTO prices VALUES ('suoth', 4, 40)")
	s.fails(`a row's store is "suoth", and no target has that name`, `did you mean "south"?`)
	s.exec(s.office, "UPDATE prices SET store = NULL WHERE sku = 4")
	s.fails("a row's store is NULL")
	s.untouched("east", "north", "south")

	s.exec(s.office, "UPDATE prices SET store = 'south' WHERE sku = 4; DELETE FROM prices WHERE sku = 3")
	s.Sources = []string{"east"}
	s.run()
	s.untouched("north", "south")
	s.holds(s.direct["east"], "SELECT * FROM prices", "1|11")

	s.Sources = nil
	s.list(map[string]string{"east": s.direct["east"]})
	s.fails(`a row's store is "north"`)
	s.list(map[string]string{"east": s.direct["east"], "north": s.direct["east"]})
	s.refused(`"east" and "north" are one database`)
}

func TestStatementsOnManyTargets(t *testing.T) {
	for _, transaction := range []string{"true", "false"} {
		t.Run("transaction "+transaction, func(t *testing.T) {
			s := newShops(t, `nodes: [{id: raise, type: execute, connection_variable: STORES, on_target_error: continue, retry: 0, transaction: `+transaction+`, sql: UPDATE t SET n = n + 1}]`)
			for _, address := range s.direct {
				s.exec(address, "CREATE TABLE t (n int); INSERT INTO t VALUES (0)")
			}
			s.down("east")
			first := s.run(flows.Partial)
			s.equal(first.Nodes["raise"].Rows, 2)
			s.down("north", "south")
			s.retried(first, flows.Succeeded)
			s.eachHolds("SELECT n FROM t", "1")
		})
	}
}

func TestHalfRunStatementsAreNotRepeated(t *testing.T) {
	s := newShops(t, `nodes: [{id: raise, type: execute, connection_variable: STORES, on_target_error: continue, transaction: false, sql: "UPDATE t SET n = n + 1; DELETE FROM u"}]`)
	for _, address := range s.direct {
		s.exec(address, "CREATE TABLE t (n int); INSERT INTO t VALUES (0); CREATE TABLE u (n int)")
	}
	s.exec(s.direct["north"], "DROP TABLE u")
	again := s.retried(s.run(flows.Partial), flows.Partial)
	s.contains(again.Nodes["raise"].Sources["north"].Error, "a retry could write rows twice")
	s.eachHolds("SELECT n FROM t", "1")
}

func TestATargetKeepsTheOrderOfItsSinks(t *testing.T) {
	s := newShops(t, `
nodes:
  - {id: clear, type: execute, connection_variable: STORES, on_target_error: continue, sql: "DELETE FROM guard; DELETE FROM prices"}
  - {id: prices, type: extract, connection: "sqlite:office.db", query: SELECT sku FROM prices}
  - {id: send, type: load, inputs: [prices], connection_variable: STORES, on_target_error: continue, table: prices}
`)
	for _, address := range s.direct {
		s.exec(address, "CREATE TABLE prices (sku int); INSERT INTO prices VALUES (9); CREATE TABLE guard (n int)")
	}
	s.exec(s.direct["south"], "DROP TABLE guard")
	first := s.run(flows.Partial)
	s.contains(first.Nodes["send"].Sources["south"].Error, `"clear" failed on it`)
	s.exec(s.direct["south"], "CREATE TABLE guard (n int)")
	s.retried(first, flows.Succeeded)
	s.eachHolds("SELECT sku FROM prices ORDER BY sku", "1 2 3")
}

func TestWindowsToManyTargets(t *testing.T) {
	s := newShops(t, `
window: {last: 2d, step: 1d}
input: {connection: "sqlite:office.db", query: "SELECT * FROM sales WHERE day >= '{StartDate}' AND day < '{EndDate}'"}
output: {connection_variable: STORES, table: sales, mode: replace_window, window_column: day, on_target_error: continue, retry: 0}
`)
	s.exec(s.office, "CREATE TABLE sales (day date, n int); INSERT INTO sales VALUES ('2026-03-18', 1), ('2026-03-19', 2)")
	s.down("north")
	first := s.run(flows.Partial)
	s.down("east", "south")
	s.retried(first, flows.Succeeded)
	s.eachHolds("SELECT n FROM sales ORDER BY n", "1 2")
	s.edit("mode: replace_window, window_column: day", "mode: append")
	s.refused("cannot tell which windows each has been given")
}

func TestFromManyToMany(t *testing.T) {
	s := newShops(t, `
nodes:
  - {id: stock, type: extract, connection_variable: STORES, source_column: store, on_source_error: continue, retry: 0, table: own}
  - {id: send, type: load, inputs: [stock], connection_variable: STORES, on_target_error: continue, retry: 0, table: stock, mode: append}
`)
	for _, address := range s.direct {
		s.exec(address, "CREATE TABLE own (n int); INSERT INTO own VALUES (1)")
	}
	s.down("north")
	s.fails("cannot be given their rows later")
	s.edit("mode: append", "mode: upsert, keys: [store, n]")
	first := s.run(flows.Partial)
	s.holds(s.direct["east"], "SELECT store FROM stock ORDER BY 1", "east south")
	s.down()
	s.retried(first, flows.Succeeded)
	s.eachHolds("SELECT store FROM stock ORDER BY 1", "east north south")
}

func TestManyTargetsCannotFollowACursor(t *testing.T) {
	flow := strings.NewReplacer("ORDER BY sku", "WHERE sku >= {LastDataPoint}", "SETTINGS", "mode: upsert, keys: sku").Replace(sendFlow) +
		`  - {id: keep, type: load, inputs: [prices], connection: "sqlite:kept.db", table: prices, mode: upsert, keys: sku}` + "\n"
	for _, target := range []string{"send", "keep"} {
		s := newShops(t, flow+"incremental: {target: "+target+", column: sku, initial: 0}")
		s.refused("cannot follow the cursor")
		s.untouched("east", "north", "south")
	}
}

func TestADryRunWritesToNoTarget(t *testing.T) {
	s := newShops(t, sendFlow, "SETTINGS", "route_by: store")
	s.DryRun = true
	s.contains(textOf(s.run().Warnings), "is not compared")
	s.untouched("east", "north", "south")
}
