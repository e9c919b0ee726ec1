package studio

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestTypingOutlastsAnOutageAndARestart(t *testing.T) {
	const flow = "nodes:\n  - {id: rows, type: extract, connection: 'postgres://etl:hush@127.0.0.1:1/dw', table: old}\n"
	b := newTab(t, files{"flows/a.yaml": flow}, "flows/flows/a.yaml")
	b.click(node("rows"))
	b.link.down.Store(true)
	b.fill("table", "typed")
	b.fill("source_column", "store")
	b.press("s", chromedp.ModifierCtrl)
	b.see(".alerts ~ kept in this tab", ".save-state ~ Unsaved")
	b.photograph("outage")
	b.holds("flows/a.yaml", flow)

	b.restart("another")
	b.link.down.Store(false)
	b.until("the question", func() bool { return eval[bool](b, `return !!find("dialog ~ Sign in again")`) })
	b.press("another" + kb.Enter)
	b.see(".save-state:not(.dirty)", labelled("table")+" ~ typed")
	b.count(".alerts .notice", 0)
	b.holds("flows/a.yaml", strings.Replace(flow, "old", "typed, source_column: store", 1))

	// One character of the dots takes them all.
	b.click(labelled("connection"))
	eval[bool](b, `const box = document.activeElement, at = box.value.indexOf("@"); box.setSelectionRange(at, at); return true`)
	b.press(kb.Backspace + "new")
	b.save()
	b.contains(b.read("flows/a.yaml"), "etl:new@")
}

func TestEditsOverASlowLinkReachWhatTheyWereMeantFor(t *testing.T) {
	b := newTab(t, files{"flows/a.yaml": `input: {path: a.csv}
transformations:
  - {type: filter, condition: first}
  - {type: filter, condition: second}
  - {type: filter, condition: third}
  - {id: by, type: split, split_field: n, segments: [{value: a}, {value: b}, {value: c}]}
`}, "flows/flows/a.yaml")
	b.click(node("filter_1"))
	b.slowly(func() {
		b.press(kb.Delete)
		b.click(node("by"))
		b.click(labelled("Remove segments 1"))
		b.fill("segments 1 value", "bee")
		b.fill("split_field", "m")
		b.click(node("filter_2"))
		b.fill("condition", "changed")
	})
	b.see(labelled("id")+" ~ filter_1", labelled("condition")+":focus ~ changed")
	b.fill("id", "kept") // and not left
	b.save()
	b.holds("flows/a.yaml", `input: {path: a.csv}
transformations:
  - {id: kept, type: filter, condition: changed}
  - {type: filter, condition: third}
  - {id: by, type: split, split_field: m, segments: [{value: bee}, {value: c}]}
`)
}

func TestSharedFilesAreChangedOnlyWhenAsked(t *testing.T) {
	const flow = "input: {id: src, path: a.csv}\ntransformations:\n  - $include: ../shared/clean.yaml\noutput: {path: b.csv}\n"
	const shared = "- {type: drop, inputs: [src], columns: [note]}\n"
	b := newTab(t, files{"flows/a.yaml": flow, "flows/other.yaml": flow, "shared/clean.yaml": shared}, "flows/flows/a.yaml")
	decline := func() {
		b.until("the question", func() bool { return eval[bool](b, `return !!find("dialog ~ flows/other.yaml")`) })
		b.press(kb.Enter)
		b.see(".save-state:not(.dirty)", node("src"), node("drop_1"))
	}
	b.click(node("src"))
	b.fill("id", "source")
	b.press(kb.Enter)
	decline()
	b.see(labelled("id") + " ~ src")
	b.click(node("drop_1"))
	b.press(kb.Delete)
	decline()

	b.click("button ~ Add node")
	b.click("[data-type=filter]")
	b.save()
	b.holds("flows/a.yaml", strings.Replace(flow, "output", "  - id: filter\n    type: filter\noutput", 1))
	b.holds("shared/clean.yaml", shared)
}

func TestAConflictIsSettledFileByFile(t *testing.T) {
	const flow = "nodes:\n  - {id: one, type: sql, query_file: a.sql}\n  - {id: save, type: write, inputs: [one], path: ../out.csv}\n"
	b := newTab(t, files{"flows/a.yaml": flow, "flows/a.sql": "SELECT 1 AS n\n"}, "flows/flows/a.yaml")
	b.fill("description", "mine")
	b.click(node("one"))
	b.fill("query", "SELECT 2 AS n\n")
	b.see(".save-state ~ Unsaved")
	b.write("flows/a.sql", "SELECT 3 AS n\n")
	b.click("button ~ Save")
	b.see(".diff .theirs ~ SELECT 3", ".diff .mine ~ SELECT 2")
	b.photograph("conflict")
	b.click("dialog button ~ Load theirs")
	b.see(labelled("query") + " ~ SELECT 3")
	b.click(labelled("Undo"))
	b.see(labelled("query") + " ~ SELECT 2")
	b.save()
	b.holds("flows/a.yaml", "description: mine\n"+flow)

	b.click("button.primary ~ Run")
	b.write("flows/a.sql", "SELECT 4 AS n\n")
	b.click("dialog button ~ Run")
	b.see("dialog .notice ~ flows/a.sql changed on disk", labelled("query")+" ~ SELECT 4")
	b.contains(b.call("GET /api/runs", nil, nil), "[]")
	b.click("dialog button ~ Run")
	b.see(".run-pane .status.succeeded")
	b.holds("out.csv", "n\n4\n")
}

func TestValuesStayAsTyped(t *testing.T) {
	const flow = `params:
  cities: {type: list, default: [Lima]}
  day: {type: date, default: 2026-01-02}
nodes:
  - {id: rows, type: extract, connection: dw, query: "SELECT {cities}, {day}, {min_id}"}
`
	const project = "connections: {dw: 'sqlite:dw.db'}\nvariables: {Ids: '101,102'}\n"
	b := newTab(t, files{projectFile: project, "flows/a.yaml": flow}, "flows/flows/a.yaml")
	b.see("button ~ Declare min_id")
	b.click(`[data-key="params/day/required"]`)
	b.count(labelled("default of day"), 0)
	b.click(`[data-key="params/day/required"]`)
	b.see(labelled("default of day") + " ~ 2026-01-02")
	b.click(node("rows"))
	b.click(labelled("Use a connection variable"))
	b.see(labelled("connection_variable"))
	b.click(labelled("Use a connection variable"))
	b.see(labelled("connection") + " ~ dw")
	b.press(kb.Escape + kb.Escape)
	b.click(labelled("default of cities"))
	b.press("Paris, TX")
	b.save()
	b.contains(b.read("flows/a.yaml"), `[Lima, "Paris, TX"]`, "default: 2026-01-02", "connection: dw")

	b.click("button.primary ~ Run")
	eval[bool](b, `find("dialog [type=date]").focus(); return true`)
	b.press(kb.Backspace + kb.Tab + kb.Backspace + kb.Tab + kb.Backspace)
	b.click("dialog button ~ Run")
	b.see("dialog .notice ~ day is empty")
	b.click("dialog button ~ Cancel")

	b.visit("variables", ".variables")
	b.fill("Ids of the project", "101")
	b.save()
	b.holds(projectFile, strings.Replace(project, ",102", "", 1))
}

func TestRenamingFollowsTheUses(t *testing.T) {
	const flow = `params: {least: 1}
schedule: {cron: "@daily", params: {least: 2}}
nodes:
  - {id: setup, type: configurator, script: "variables = dict(least_2=least, text='least', shown=f'{least + 1}')  # least"}
  - {id: sales, type: sql, query: "SELECT {least} AS sales, 'a' AS kind"}
  - {id: by, type: split, inputs: [sales], split_field: kind, segments: [{value: a, label: ours}]}
  - {id: sum, type: sql, inputs: [by.ours, sales], query_file: sum.sql}
  - {id: note, type: set_variable, name: Note, value: "@concat(activity('sales').status, pipeline().parameters.least)"}
`
	b := newTab(t, files{"flows/a.yaml": flow, "flows/sum.sql": "SELECT sales.sales, 'sales' FROM by_ours, sales WHERE kind IS DISTINCT FROM sales"}, "flows/flows/a.yaml")
	b.fill("Name of least", "floor")
	b.click(node("sales"))
	b.fill("id", "order")
	b.click(node("by"))
	b.fill("segments 0 label", "mine")
	b.save()
	b.holds("flows/a.yaml", strings.NewReplacer(
		"{least", "{floor", "=least", "=floor", ".least", ".floor", "id: sales", "id: order", "sales]", "order]", "'sales'", "'order'", "ours", "mine",
	).Replace(flow))
	b.holds("flows/sum.sql", `SELECT "order".sales, 'sales' FROM by_mine, "order" WHERE kind IS DISTINCT FROM sales`)
	b.count(".node.error", 0)
}

func TestAnAnchorsAliasesKeepTheirValues(t *testing.T) {
	const project = "tenants:\n  acme:\n    variables: &usual\n      Store: north\n  beta:\n    variables: *usual\n"
	b := newTab(t, files{projectFile: project, "flows/a.yaml": tinyFlow}, "variables")
	b.fill("Store of acme", "south")
	b.save()
	b.choose("Tenant", "beta")
	b.see(labelled("Store of beta") + " ~ north")
	b.contains(b.call("POST /api/plan", object{"flow": "a", "tenant": "acme"}, nil), `"south"`)
	b.contains(b.call("POST /api/plan", object{"flow": "a", "tenant": "beta"}, nil), `"north"`)
}

func TestBadIndentationIsMarkedOnItsLine(t *testing.T) {
	s := newSite(t, files{"flows/a.yaml": "name: a\nnodes:\n  - id: a\n    type: sql\n  - id: b\n   type: sql\n"})
	s.contains(s.call("GET /api/flows/flows/a.yaml", nil, nil), `"line":6`)
}
