package cli

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

var (
	soakStores = flag.Int("soak.stores", 8, "how many stores TestSoak has")
	soakRounds = flag.Int("soak.rounds", 2, "how many days they trade for")
	soakSeed   = flag.Uint64("soak.seed", 16, "the seed of their rows, their links' troubles and the kills")
)

// soakFlows collect rows that change and rows that must come once, and send each store its own.
var soakFlows = map[string]string{
	"sales": `
incremental: {target: save, column: at, initial: "2026-01-01 00:00:00"}
input: {connection_variable: STORES, source_column: store, on_source_error: continue, table: sales}
output: {id: save, connection: warehouse, table: sales, mode: upsert, keys: [store, id]}`,
	"events": `
incremental: {target: save, column: at, initial: "2026-01-01 00:00:00"}
input: {connection_variable: STORES, source_column: store, on_source_error: continue, table: events}
output: {id: save, connection: warehouse, table: events, mode: append}`,
	"orders": `
input: {connection: warehouse, query: "SELECT store, n, day FROM orders WHERE day = (SELECT max(day) FROM orders)"}
output: {connection_variable: STORES, route_by: store, on_target_error: continue, table: orders, mode: append}`,
}

// linked is a database behind a link. Its address is the direct one.
type linked struct {
	name, address string
	link          *testdb.Link
	sales         int
}

type soak struct {
	*testing.T
	*rand.Rand
	dir       string
	now       time.Time
	warehouse *linked
	stores    []*linked
	// carried is the traffic of each flow's last whole run, and ends counts the runs by exit status, which is -1 for a kill.
	carried map[string]int64
	ends    map[int]int
}

// TestSoak runs the binary against stores whose links delay, stall and cut, and kills it.
// The full form is `scripts/test ./cmd/cli -run TestSoak -v -soak.stores 200 -soak.rounds 2`.
func TestSoak(t *testing.T) {
	t.Parallel()
	s := newSoak(t)
	for day := range *soakRounds {
		s.now = s.now.Add(24 * time.Hour)
		for _, name := range []string{"sales", "events"} {
			s.trade()
			s.run(name, true, "run", name+".yaml")
			s.trade()      // these rows are up to half an hour older than some that were loaded
			for range 10 { // until a run commits what it could read
				if s.run(name, false, "run", name+".yaml") != int(exitFailed) {
					break
				}
			}
		}
		s.order(day)
	}
	var cuts, stalls int64
	for _, r := range append(s.stores, s.warehouse) {
		r.link.Trouble.Store(nil)
		cuts, stalls = cuts+r.link.Cuts.Load(), stalls+r.link.Stalls.Load()
	}
	for _, name := range []string{"sales", "events"} {
		s.finish(name, func() []string { return []string{"run", name + ".yaml"} })
	}
	sales, events, orders := s.compare("sales", "id, total, note"), s.compare("events", "n"), s.compare("orders", "day, n")
	t.Logf("%d sales, %d events and %d orders agree after %d cuts and %d stalls; runs by exit status: %v", sales, events, orders, cuts, stalls, s.ends)
	if cuts == 0 || stalls == 0 || s.ends[-1] == 0 {
		t.Error("the soak lacked cuts, stalls or kills")
	}
}

func newSoak(t *testing.T) *soak {
	s := &soak{
		T: t, Rand: rand.New(rand.NewPCG(*soakSeed, 0)), dir: t.TempDir(), now: time.Date(2026, 2, 1, 12, 0, 0, 0, time.UTC),
		carried: map[string]int64{}, ends: map[int]int{},
	}
	s.warehouse = s.connect("warehouse", testdb.Postgres(t), 6000)
	testdb.Exec(t, s.warehouse.address, "CREATE TABLE orders (store text, n int, day int)")
	addresses := map[string]string{}
	for i := range *soakStores {
		fresh, stamp := testdb.MySQL, "datetime"
		if i%4 == 0 {
			fresh, stamp = testdb.Postgres, "timestamp"
		}
		store := s.connect(fmt.Sprintf("s%03d", i), fresh(t), 3000)
		testdb.Exec(t, store.address, "CREATE TABLE sales (id int PRIMARY KEY, total decimal(12,2), note text, at "+stamp+" NOT NULL);"+
			"CREATE TABLE events (n int, at "+stamp+" NOT NULL)")
		s.stores, addresses[store.name] = append(s.stores, store), store.link.URL
	}
	listed, _ := json.Marshal(addresses)
	s.write("starflow.yaml", fmt.Sprintf("limits: {stall_timeout: 1s, connect_timeout: 2s}\nconnections: {warehouse: '%s'}\nvariables: {STORES: %s}", s.warehouse.link.URL, listed))
	for name, text := range soakFlows {
		s.write(name+".yaml", text)
	}
	return s
}

func (s *soak) write(name, text string) {
	if err := os.WriteFile(filepath.Join(s.dir, name), []byte(text), 0o644); err != nil {
		s.Fatal(err)
	}
}

// connect puts a link before a database. Its troubles mostly strike within some bytes, and now and then much later.
func (s *soak) connect(name, address string, within float64) *linked {
	link, err := testdb.NewLink(address)
	if err != nil {
		s.Fatal(err)
	}
	s.Cleanup(link.Close)
	dice := rand.New(rand.NewPCG(s.Uint64(), 0))
	link.Trouble.Store(new(func() (trouble testdb.Trouble) {
		if dice.IntN(4) == 0 {
			trouble.Delay = time.Duration(dice.IntN(10)) * time.Millisecond
		}
		if dice.IntN(4) == 0 {
			trouble.After, trouble.Stall = 1+int64(dice.ExpFloat64()*within), dice.IntN(4) == 0
		}
		return trouble
	}))
	return &linked{name: name, address: address, link: link}
}

// trade adds and changes sales at every store, and adds events, some of which are alike in every column.
func (s *soak) trade() {
	s.now = s.now.Add(10 * time.Minute)
	stamp := func() string {
		return s.now.Add(-time.Duration(s.IntN(30)) * time.Minute).Format("'2006-01-02 15:04:05'")
	}
	for _, store := range s.stores {
		var sales, events []string
		for range 1 + s.IntN(60) {
			store.sales++
			sales = append(sales, fmt.Sprintf("(%d, %d.25, 'nota nº %d', %s)", store.sales, s.IntN(1e6), s.IntN(1e9), stamp()))
			events = append(events, fmt.Sprintf("(%d, %s)", s.IntN(3), stamp()))
		}
		testdb.Exec(s.T, store.address, fmt.Sprintf("INSERT INTO sales VALUES %s; INSERT INTO events VALUES %s; UPDATE sales SET total = total + 1, at = %s WHERE id %% 7 = %d",
			strings.Join(sales, ", "), strings.Join(events, ", "), s.now.Format("'2006-01-02 15:04:05'"), s.IntN(7)))
	}
}

// order sends each store its orders of a day: one run, and as many retries as that takes. The first two may be killed.
func (s *soak) order(day int) {
	testdb.Exec(s.T, s.warehouse.address, fmt.Sprintf("INSERT INTO orders SELECT 's' || to_char(store, 'FM000'), n, %d "+
		"FROM generate_series(0, %d) store, generate_series(1, 20) n", day, len(s.stores)-1))
	latest := func() (run flows.RunRecord) {
		runs, err := flows.OpenHistory(s.dir).Runs(flows.RunFilter{Flow: "orders", Limit: 1})
		if err != nil {
			s.Fatal(err)
		}
		for _, found := range runs {
			run = *found
		}
		return run
	}
	before := latest().RunID
	next := func() []string {
		switch run := latest(); {
		case run.RunID == before:
			return []string{"run", "orders.yaml"}
		case run.Status != flows.Succeeded:
			return []string{"retry", run.RunID}
		}
		return nil
	}
	for range 2 {
		if args := next(); args != nil {
			s.run("orders", true, args...)
		}
	}
	s.finish("orders", next)
}

// finish runs the commands that next gives, until one succeeds or there is none.
func (s *soak) finish(flow string, next func() []string) {
	for range 30 {
		args := next()
		if args == nil || s.run(flow, false, args...) == 0 {
			return
		}
	}
	s.Fatalf("the flow %s never succeeded", flow)
}

// run returns the exit status. If it may be killed, that is at any point of a usual run's traffic.
func (s *soak) run(flow string, kill bool, args ...string) int {
	if args[0] == "run" {
		args = append(args, "--now", s.now.Format(time.RFC3339))
	}
	started, before, fatal := time.Now(), s.traffic(), int64(math.MaxInt64)
	if kill {
		fatal = s.Int64N(cmp.Or(s.carried[flow], 8000*int64(len(s.stores))))
	}
	p := startProcess(s.T, s.dir, []string{"TMPDIR=" + s.dir}, append([]string{"starflow"}, args...)...)
	for running := true; running; {
		select {
		case <-p.ended:
			running = false
		case <-time.After(2 * time.Millisecond):
			if s.traffic()-before > fatal || time.Since(started) > 10*time.Minute {
				p.kill()
			}
		}
	}
	status, log := p.ProcessState.ExitCode(), p.stderr.String()
	s.ends[status]++
	if (status == 0 || status == int(exitPartial)) && args[0] == "run" {
		s.carried[flow] = s.traffic() - before
	}
	s.Logf("%s %s: exit status %d after %.1f s", args[0], flow, status, time.Since(started).Seconds())
	if status == int(exitFailed) {
		s.Log(log[max(0, len(log)-500):])
	}
	if status == int(exitInvalid) || status < 0 && !kill || strings.Contains(log, "goroutine ") {
		s.Fatal("the run hung, crashed or was refused")
	}
	return status
}

func (s *soak) traffic() int64 {
	total := s.warehouse.link.Bytes.Load()
	for _, store := range s.stores {
		total += store.link.Bytes.Load()
	}
	return total
}

// compare requires that a table has the same rows in the warehouse as in the stores, and counts them.
func (s *soak) compare(table, columns string) int {
	var want []string
	for _, store := range s.stores {
		want = append(want, testdb.Rows(s.T, store.address, fmt.Sprintf("SELECT '%s', %s FROM %s", store.name, columns, table))...)
	}
	got := testdb.Rows(s.T, s.warehouse.address, fmt.Sprintf("SELECT store, %s FROM %s", columns, table))
	slices.Sort(want)
	slices.Sort(got)
	if !slices.Equal(got, want) {
		at := 0
		for at < min(len(got), len(want)) && got[at] == want[at] {
			at++
		}
		s.Errorf("%s: the warehouse has %d rows and the stores %d; they part at %q and %q", table, len(got), len(want), got[at:min(at+1, len(got))], want[at:min(at+1, len(want))])
	}
	return len(want)
}
