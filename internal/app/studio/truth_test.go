package studio

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
	"github.com/starflow-etl/starflow/internal/runtime/history"
)

func TestAFailedRunLeavesNoStoreFresh(t *testing.T) {
	b := newTab(t, files{"north.db": "", "south.db": "", projectFile: "variables: {STORES: ['sqlite:north.db', 'sqlite:south.db']}\n", "flows/a.yaml": `nodes:
  - {id: orders, type: extract, connection_variable: STORES, source_column: store, table: orders}
  - {id: save, type: load, inputs: [orders], connection: "sqlite:../dw.db", table: orders, schema_change: fail}
`}, "fleet")
	exec := func(name, sql string) { testdb.Exec(t, "sqlite:"+filepath.Join(b.dir, name+".db"), sql) }
	exec("north", "CREATE TABLE orders (id INTEGER); INSERT INTO orders VALUES (1)")
	exec("south", "CREATE TABLE orders (id INTEGER); INSERT INTO orders VALUES (2)")
	b.run(object{"flow": "a"})
	exec("south", "ALTER TABLE orders ADD coupon TEXT DEFAULT 'none'")
	failed, _ := b.run(object{"flow": "a"})
	b.visit("fleet?again", ".fleet")
	b.count("tbody .status.not-loaded", 2)
	b.see(`.notice ~ "coupon" is missing (so NULL) in north; text in south`)
	b.photograph("fleet")

	exec("dw", "ALTER TABLE orders ADD coupon TEXT")
	b.visit("runs/"+failed, ".figures")
	b.click("button ~ Retry what failed")
	b.see(".figure .status.succeeded")
	b.visit("runs/"+failed, "a ~ Mended by a retry")
	b.count("button ~ Retry", 0)
	b.photograph("mended")

	exec("south", "DROP TABLE orders")
	b.run(object{"flow": "a"})
	b.visit("fleet", "tbody p.error ~ orders")
	b.count("tbody .status.fresh", 0)
	b.do(chromedp.EmulateViewport(375, 700))
	b.until("every tab to be in sight", func() bool {
		return eval[bool](b, `return all(".top nav a").every((tab) => tab.getBoundingClientRect().right <= innerWidth)`)
	})
	b.photograph("phone")
}

func TestTenantsAndSecretParameters(t *testing.T) {
	b := newTab(t, files{projectFile: "tenants: {a: {}, b: {}}\n", "b.csv": "n\n1\n", "flows/a.yaml": `params: {api_token: {type: text}}
nodes:
  - {id: rows, type: read, path: "../{Tenant}.csv"}
  - {id: save, type: write, inputs: [rows], path: "../{Tenant}-{api_token}.jsonl"}
`}, "runs")
	id, _ := b.run(object{"flow": "a", "all_tenants": true, "params": object{"api_token": "hush-hush"}})
	b.see("td .status.partial") // with no reload
	b.visit("flows", "td .status.partial")
	b.write("a.csv", "n\n2\n")
	b.visit("runs/"+id, ".figures")
	b.click("button ~ Retry what failed")
	b.fill("api_token", "hush-hush")
	b.press(kb.Enter)
	b.see(".figure .status.succeeded")
	b.holds("a-hush-hush.jsonl", `{"n":2}`+"\n")
	b.visit("runs/"+id, "a ~ Mended by a retry")
}

func TestABrokenScheduleStaysInSight(t *testing.T) {
	b := newTab(t, files{"flows/a.yaml": "schedule: {cron: '@daily'}\n" + tinyFlow}, "schedules")
	skipped := &history.Run{ID: "skipped", Origin: "skipped", Flow: "a", Path: "flows/a.yaml", Trigger: "schedule", Status: "skipped", Now: time.Now(), Started: time.Now()}
	b.must(history.With(b.dir, func(store *history.Store) error { return store.Follow("flows/a.yaml", "@daily", "UTC", time.Now()) }))
	b.must(history.With(b.dir, func(store *history.Store) error { return store.Save(skipped) }))
	b.visit("runs/skipped", ".figures")
	b.click("button ~ Retry what failed")
	b.see(".figure .status.succeeded")

	b.visit("schedules", ".status.active")
	b.write("flows/a.yaml", "nodes: [")
	b.see(".status.broken", "td ~ not valid YAML", "td ~ @daily")
	b.photograph("broken")
	b.click("button ~ Pause")
	b.see(".status.paused")
}

// TestWatchingAStoreThatHangs has a run of another process, which waits for a lock in PostgreSQL.
func TestWatchingAStoreThatHangs(t *testing.T) {
	address := testdb.Postgres(t)
	holder, err := testdb.Open(t, address).Begin()
	b := newTab(t, files{projectFile: "tenants: {a: {}, b: {}}\n", "flows/a.yaml": fmt.Sprintf(`nodes:
  - {id: setup, type: configurator, script: "for n in range(100): print('line', n)\nvariables = {'A': 1}"}
  - {id: rows, type: extract, connection: %q, query: "SELECT CAST(pg_advisory_xact_lock(1) AS text) AS n"}
  - {id: save, type: write, inputs: [rows], path: "../out{Tenant}.csv"}
`, address)}, "runs")
	b.must(err)
	defer holder.Rollback() //nolint:errcheck // the test may have ended it
	_, err = holder.Exec("SELECT pg_advisory_xact_lock(1)")
	b.must(err)

	var run started
	var within []flows.RunRecord
	b.call("POST /api/runs", object{"flow": "a", "all_tenants": true}, &run)
	b.until("a tenant's run", func() bool {
		b.call("GET /api/runs?parent="+run.RunID, nil, &within)
		return len(within) > 0
	})
	b.refuses("POST /api/runs/"+within[0].RunID+"/cancel", nil, 409, run.RunID)
	b.visit("runs/"+within[0].RunID, ".log ~ line 99")
	b.click("button ~ Cancel")
	b.click("dialog button ~ Stop them all")
	b.see(".page .notice ~ cancelled")

	// The server that runs this one is replaced, so that to Studio it is another process's.
	b.call("POST /api/runs", object{"flow": "a"}, &run)
	b.restart(testToken)
	b.visit("runs/"+run.RunID, ".log ~ line 99")
	place := func() float64 { return eval[float64](b, `return find(".log").scrollTop`) }
	if place() == 0 {
		t.Error("the log does not follow the run")
	}
	eval[bool](b, `find(".log").scrollTop = 200; return true`)
	b.link.down.Store(true)
	b.see(".notice ~ does not answer")
	b.link.down.Store(false)
	b.must(holder.Rollback())
	b.see(".figure .status.succeeded")
	if at := place(); at != 200 {
		t.Errorf("the log has scrolled to %v", at)
	}
}

func TestANewTabIsSignedIn(t *testing.T) {
	b := newTab(t, nil, "flows")
	ctx, closeTab := chromedp.NewContext(b.ctx)
	defer closeTab()
	second := &tab{b.site, ctx}
	second.do(chromedp.Navigate(b.url + "/#/runs"))
	second.see("h1 ~ Runs")
}
