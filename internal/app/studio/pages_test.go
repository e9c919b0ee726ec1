package studio

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestMarkupStaysText(t *testing.T) {
	const markup = `<img src=x onerror=alert(1)><u>x</u>`
	quote := strings.NewReplacer("MARKUP", markup).Replace
	b := newTab(t, files{
		projectFile: quote("variables: {Note: 'MARKUP'}\ntenants: {'MARKUP': {}}\n"),
		"flows/a.yaml": quote(`name: 'MARKUP'
description: 'MARKUP'
params: {p: {default: ['MARKUP'], description: 'MARKUP'}}
schedule: {cron: '@daily'}
nodes:
  - {id: setup, type: configurator, script: "print(Note); variables = {'DBS': {Note: 'sqlite:none.db'}}"}
  - {id: rows, type: sql, query: 'SELECT {p} AS "MARKUP"', description: 'MARKUP'}
  - {id: fleet, type: extract, connection_variable: DBS, query: 'SELECT * FROM "MARKUP"'}
`),
		"flows/b.yaml": quote("nodes: [{id: 'MARKUP', type: 'MARKUP', 'MARKUP': 1}]\n"), "flows/none.db": "",
	}, "flows")
	shows := func(selectors ...string) {
		t.Helper()
		for _, selector := range selectors {
			b.see(selector + " ~ " + markup)
		}
		b.count("main :is(img, u), dialog :is(img, u)", 0)
	}
	shows("td a", "td p")
	b.visit("flows/flows/b.yaml", ".node")
	b.click("[role=tab] ~ Problems")
	shows(".node strong", ".notice")
	b.visit("flows/flows/a.yaml", ".node")
	shows("h1", ".node", ".chip")
	b.click(node("rows"))
	b.click(".inspector button ~ Preview")
	shows(".data th", ".data td", ".results .log", ".editor .line")
	b.click("button.primary ~ Run")
	shows("dialog h2", "dialog select")
	b.choose("Tenant", markup)
	b.click("dialog button ~ Run")
	b.see(".run-pane .status.failed")
	b.click("a ~ Details")
	shows(".page h1", ".page .notice", ".page .log", ".value")
	for page, selector := range map[string]string{"runs": "td", "fleet": "td", "schedules": "td", "variables": "input"} {
		b.visit(page, ".page")
		shows(selector)
	}
}

func TestWatchingAndCancellingARun(t *testing.T) {
	b := newTab(t, files{"flows/a.yaml": `nodes:
  - {id: few, type: sql, query: FROM range(7)}
  - {id: first, type: write, inputs: [few], path: ../first.csv}
  - {id: endless, type: script, after: [first], limits: {time: 1h}, script: "while True: pass"}
  - {id: second, type: write, inputs: [endless], path: ../second.csv}
`}, "flows/flows/a.yaml")
	b.click("button.primary ~ Run")
	b.click("dialog button ~ Run")
	b.see(".link-label ~ 7", "g.flowing", node("endless")+"[data-status=running]")
	b.photograph("running")
	b.click(".run-pane button ~ Cancel")
	b.see(".run-pane .notice ~ cancelled")
	b.count("g.flowing", 0)
}

func TestSchedulesAndVariablesAreEdited(t *testing.T) {
	const project = "variables:\n  Days: 3  # of lookback\n  Stores: north,south\ntenants:\n  acme: {}\n"
	b := newTab(t, files{projectFile: project, "flows/a.yaml": "# Nightly.\n" + tinyFlow}, "schedules")
	b.choose("Schedule a flow", "0")
	b.fill("schedule cron", "61 2 * * *")
	b.see("dialog .notice ~ 61")
	b.fill("schedule cron", "30 2 * * *")
	b.click("dialog button ~ Save")
	b.see("td ~ 02:30", ".status.active")
	b.holds("flows/a.yaml", "# Nightly.\nschedule: {cron: 30 2 * * *}\n"+tinyFlow)
	b.photograph("schedules")
	b.click("button ~ Pause")
	b.see(".status.paused")
	b.contains(b.call("GET /api/flows", nil, nil), `"paused":true`)

	b.visit("variables", ".variables")
	b.fill("Days of the project", "5")
	b.click(`[data-key="override Stores"]`)
	b.fill("Stores of acme", `["a", "007"]`)
	b.fill("Add a variable to the project", "ENV_PASS")
	b.press(kb.Enter)
	b.see(".toasts ~ belongs to the system")
	b.photograph("variables")
	b.save()
	b.holds(projectFile, "variables:\n  Days: 5  # of lookback\n  Stores: north,south\ntenants:\n  acme:\n    variables: {Stores: [a, \"007\"]}\n")
}

func TestThemesAndSigningIn(t *testing.T) {
	b := newTab(t, nil, "flows")
	isDark := func() bool {
		return eval[bool](b, `return getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128`)
	}
	b.until("a light page", func() bool { return !isDark() })
	b.prefer("dark")
	b.until("a dark page", isDark)
	b.click(labelled("Switch between light and dark"))
	b.until("a light page again", func() bool { return !isDark() })

	if address := eval[string](b, `sessionStorage.clear(); localStorage.clear(); return location.href`); strings.Contains(address, testToken) {
		t.Errorf("the token stays in the address %s", address)
	}
	b.visit("runs", labelled("Token")+":focus")
	b.photograph("sign-in")
	b.press(testToken + kb.Enter)
	b.see("h1 ~ Runs")
}

func TestALateRefusalAsksForTheTokenNoSecondTime(t *testing.T) {
	for _, late := range []string{"before signing in", "after signing in"} {
		t.Run(late, func(t *testing.T) {
			b := newTab(t, nil, "flows")
			eval[bool](b, `
				const ask = window.fetch, held = new Promise((resolve) => { window.release = resolve; });
				window.fetch = (path, options) => ask(path, options).then((answer) => path === "api/language" ? held.then(() => answer) : answer);
				sessionStorage.clear();
				return true`)
			release := func() { eval[bool](b, `window.release(); await frame(); await frame(); return true`) }
			b.visit("runs", labelled("Token")+":focus")
			if late == "before signing in" {
				release()
				b.press("wrong" + kb.Enter)
				b.see(".sign-in ~ not this server's", labelled("Token")+":focus")
			}
			b.press(testToken + kb.Enter)
			release()
			b.see("h1 ~ Runs")
			b.count("dialog", 0)
		})
	}
}

func hundredNodes() string {
	flow := "nodes:\n  - {id: n0, type: sql, query: SELECT 1 AS n}\n"
	for i := 1; i < 100; i++ {
		flow += fmt.Sprintf("  - {id: n%d, type: filter, inputs: [n%d], condition: n > 0}\n", i, max(i-9, 0))
	}
	return flow
}

func BenchmarkEditingAHundredNodes(b *testing.B) {
	s := newSite(b, files{"flows/a.yaml": hundredNodes()})
	for b.Loop() {
		s.call("POST /api/draft", object{"flow": "flows/a.yaml", "edits": []object{
			{"file": "flows/a.yaml", "op": "set", "path": []string{"nodes", "50", "condition"}, "value": "n > 1"},
		}}, nil)
	}
}

func TestAHundredNodes(t *testing.T) {
	b := newTab(t, files{"flows/a.yaml": hundredNodes()}, "flows/flows/a.yaml")
	b.count(".node", 100)
	b.count("g.link", 99)
	b.photograph("canvas")
	before := b.middle(node("n50"))
	mouse := func(event input.DispatchMouseEventType, down int) {
		b.do(chromedp.MouseEvent(event, before.X, before.Y+float64(down), chromedp.ButtonLeft, chromedp.ClickCount(1)))
	}
	mouse(input.DispatchMouseEventTypeMousePressed, 0)
	b.measure("a step of a drag", 10, func(i int) { mouse(input.DispatchMouseEventTypeMouseMoved, 6+4*i) })
	mouse(input.DispatchMouseEventTypeMouseReleased, 42)
	b.click(labelled("Undo"))
	if after := b.middle(node("n50")); after != before {
		t.Errorf("undo left the node at %v, not %v", after, before)
	}
	b.click(labelled("Redo"))
	b.until("the node to move", func() bool {
		return eval[float64](b, `return find($[0]).getBoundingClientRect().y`, node("n50")) > before.Y
	})

	b.click(node("n99"))
	b.measure("removing a node", 1, func(int) {
		eval[bool](b, `find($[0]).click(); while (!idle()) await frame(); return true`, labelled("Remove this node"))
	})
	b.count(".node", 99)
}

func TestAFleetOfTwoHundred(t *testing.T) {
	project := files{"flows/a.yaml": `nodes:
  - {id: setup, type: configurator, script: "variables = {'STORES': {f'store_{n}': f'sqlite:../{n}.db' for n in range(200)}}"}
  - {id: orders, type: extract, connection_variable: STORES, source_column: store, on_source_error: continue, query: SELECT 1 AS id}
  - {id: gate, type: quality_gate, inputs: [orders], rules: [{type: not_null, column: id, name: has_id}]}
  - {id: save, type: write, inputs: [gate], path: ../out, format: csv, mode: append}
`}
	for i := range 200 {
		project[fmt.Sprintf("%d.db", i)] = ""
	}
	b := newTab(t, project, "fleet")
	b.run(object{"flow": "a"})
	b.must(os.Remove(filepath.Join(b.dir, "13.db")))
	b.run(object{"flow": "a"})
	b.visit("runs", ".chart")
	b.photograph("runs")

	b.measure("opening the fleet's page", 1, func(int) {
		eval[bool](b, `location.hash = "#/fleet"; while (!document.querySelector(".fleet")) await frame(); return true`)
	})
	b.count(".fleet tbody tr", 200)
	b.see(".fleet tbody tr:first-child ~ store_13")
	b.photograph("fleet")
	b.click(labelled("Only those not fresh"))
	b.count(".fleet tbody tr", 1)

	b.click("tbody i.failed")
	b.see("h2 ~ 200 sources, 1 failed", "td ~ has_id", ".sql-of ~ SELECT 1 AS id")
	b.photograph("partial")
	b.write("13.db", "")
	b.click("button ~ Retry what failed")
	b.see(".figure .status.succeeded")
	b.visit("fleet", ".fleet")
	b.count("tbody .status.fresh", 200)
}
