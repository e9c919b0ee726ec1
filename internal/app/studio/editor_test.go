package studio

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestBuildRunFailAndRetry(t *testing.T) {
	b := newTab(t, nil, "flows")
	b.must(os.Remove(filepath.Join(b.dir, projectFile)))
	b.visit("flows?again", ".empty")
	b.photograph("no-flows")
	b.click("button ~ New flow")
	b.see("dialog input")
	b.press("sales" + kb.Enter)
	b.see(".blank ~ No nodes yet")
	b.photograph("blank")

	b.drag("[data-type=read]", point{350, 300})
	b.fill("path", "../sales.csv")
	b.click("[data-type=branch]") // fed by the node that is chosen
	b.see(node("branch") + ".error")
	b.fill("condition", "region IN ({regions}) AND amount >= {least} AND day < '{before}' AND {enabled}")
	b.drag("[data-type=write]", point{800, 520})
	b.fill("path", "../out.csv")
	b.see(node("write") + ".error")
	b.drag(node("branch")+" [data-output=true]", b.middle(node("write")))
	b.count(".node.error", 0)

	b.press(kb.Escape + kb.Escape)
	for _, param := range [][2]string{{"regions", "list"}, {"least", "number"}, {"before", "date"}, {"enabled", "bool"}} {
		b.click(".inspector button ~ Declare " + param[0])
		b.choose("Type of "+param[0], param[1])
	}
	b.count(".node.warning", 0)

	b.click("button.primary ~ Run")
	b.click("dialog " + labelled("regions"))
	b.press("north" + kb.Enter + "south" + kb.Enter)
	b.fill("least", "10")
	b.click(labelled("enabled"))
	eval[bool](b, `find("dialog [type=date]").focus(); return true`)
	b.press("03052026")
	b.photograph("parameters")
	b.click("dialog button ~ Save and run")
	b.see(node("read")+"[data-status=failed]", ".run-pane .notice ~ sales.csv")
	b.photograph("failed")
	b.holds("flows/sales.yaml", `params:
  regions: {type: list}
  least: {type: number}
  before: {type: date}
  enabled: {type: bool}
nodes:
  - {id: read, type: read, path: ../sales.csv}
  - {id: branch, type: branch, inputs: [read], condition: "region IN ({regions}) AND amount >= {least} AND day < '{before}' AND {enabled}"}
  - {id: write, type: write, inputs: [branch.true], path: ../out.csv}
`)

	b.click("a ~ Details")
	b.see(".page .notice ~ sales.csv", "td ~ 2026-03-05")
	b.photograph("run")
	b.write("sales.csv", "region,amount,day\nnorth,10,2026-03-01\nnorth,9,2026-03-01\nwest,50,2026-03-01\nsouth,20,2026-03-04\nsouth,20,2026-03-05\n")
	b.click("button ~ Retry what failed")
	b.see(".figure .status.succeeded")
	b.holds("out.csv", "region,amount,day\nnorth,10,2026-03-01\nsouth,20,2026-03-04\n")
	b.click("a ~ Show on the canvas")
	b.see(".link-label ~ 5", ".link-label ~ 2", node("write")+" .state ~ 2 rows")
	if at := b.middle(node("write")); at.Y < b.middle(node("read")).Y+100 {
		t.Errorf("the node is no longer where it was dropped: %v", at)
	}
}

func TestAStraightPipelineKeepsItsForm(t *testing.T) {
	const flow = `# Totals by store.
input: {path: ../sales.csv}

transformations:
  - $include: shared/clean.yaml
  - {type: filter, condition: amount > 1}   # no samples
  - type: sort
    columns: [store]

output: {path: ../out.csv}  # for finance
`
	const shared = "# Shared.\n- {type: drop, columns: [note]}\n"
	b := newTab(t, files{"flows/a.yaml": flow, "flows/shared/clean.yaml": shared}, "flows/flows/a.yaml")
	b.click(node("filter_2"))
	b.fill("condition", "amount > 5")
	b.click("button ~ Add node")
	b.click("[data-type=stop_if_empty]")
	b.click(node("drop_1"))
	b.fill("columns", "remark")
	b.click(node("sort_4"))
	b.press(kb.Delete)
	b.count(".node", 5)
	b.press("z", chromedp.ModifierCtrl)
	b.count(".node", 6)
	b.save()
	b.holds("flows/shared/clean.yaml", strings.Replace(shared, "note", "note, remark", 1))
	edited := strings.Replace(flow, "1}   # no samples\n", "5}   # no samples\n  - {id: stop_if_empty, type: stop_if_empty}\n", 1)
	b.holds("flows/a.yaml", edited)

	b.click(node("filter_2"))
	b.click("[data-type=write]")
	b.save()
	b.holds("flows/a.yaml", strings.NewReplacer("{type: filter", "{id: filter_2, type: filter", "output: {path: ../out.csv}  # for finance\n",
		"outputs:  # for finance\n  - {path: ../out.csv}\n  - {id: write, type: write, inputs: [filter_2]}\n").Replace(edited))
}

func TestAFileThatChangedOnDiskIsNotOverwrittenUnasked(t *testing.T) {
	b := newTab(t, files{"flows/a.yaml": tinyFlow}, "flows/flows/a.yaml")
	b.fill("description", "mine")
	b.see(".save-state ~ Unsaved")
	b.write("flows/a.yaml", tinyFlow+"# theirs\n")
	b.click("button ~ Save")
	b.click("dialog button ~ Cancel")
	b.holds("flows/a.yaml", tinyFlow+"# theirs\n")

	b.click("nav a ~ Runs")
	b.see("dialog ~ Leave without saving?")
	b.click("dialog button ~ Cancel")
	b.click("button ~ Save")
	b.see("dialog ~ Changed on disk")
	b.photograph("conflict")
	b.click("dialog button ~ Overwrite with mine")
	b.see(".save-state:not(.dirty)")
	b.holds("flows/a.yaml", "description: mine\n"+tinyFlow)

	b.write("flows/a.yaml", strings.Replace(tinyFlow, "one", "renamed", 1))
	eval[bool](b, `return dispatchEvent(new Event("focus"))`)
	b.see(node("renamed"))
}

func TestScriptsShowErrorsOnTheirLinesAndCanBeTried(t *testing.T) {
	b := newTab(t, files{projectFile: "connections: {dw: 'sqlite:dw.db'}\n", "flows/a.yaml": `incremental: {column: at, initial: 2020-01-01}
nodes:
  - {id: stores, type: sql, query: "FROM (VALUES ('north'), ('south')) t(name)"}
  - {id: setup, type: configurator, inputs: [stores], script: "variables = {}"}
  - {id: orders, type: extract, connection: dw, query: "SELECT * FROM orders WHERE at > '{Since}'"}
  - {id: save, type: load, inputs: [orders], connection: dw, table: orders}
`}, "flows/flows/a.yaml")
	b.see(".phase", node("setup")+" .port ~ input_0")
	b.click(node("orders"))
	b.click(labelled("Use a connection variable"))
	b.fill("connection_variable", "STORES")

	const script = "from datetime import date, timedelta\nprint(date.today())\nsince = LastDataPoint - timedelta(days=DAYS)\n" +
		"variables = {'Since': since, 'STORES': {n: f'sqlite:{n}.db' for n in input_0['name']}}\n"
	b.click(node("setup"))
	b.fill("script", strings.Replace(script, "today())", "today()))", 1))
	b.see(".line.error ~ today", ".messages ~ Line 2", ".line .keyword ~ import", node("setup")+".error")
	b.photograph("syntax-error")
	b.fill("script", strings.Replace(script, "DAYS", "1 // 0", 1))
	b.count(".line.error", 0)
	b.click(".inspector button ~ Try")
	b.see(".line.error ~ 1 // 0", ".messages ~ ZeroDivisionError")

	b.fill("script", strings.Replace(script, "DAYS", "3", 1))
	b.fill("LastDataPoint", "2026-03-10")
	eval[bool](b, `const clock = find($[0]); clock.value = "2026-04-01T08:00"; return clock.dispatchEvent(new Event("input"))`, labelled("Clock"))
	b.click("button ~ Try the configurators")
	b.see(".results .log ~ 2026-04-01", ".results td ~ 2026-03-07", ".sql-of ~ at > '2026-03-07'", ".results h3 ~ input_0 of setup", ".data td ~ south")
	b.choose("Source of orders", "1")
	b.see(".sql-of p ~ south.db")
	b.click(".inspector .chip ~ Since")
	b.see(node("setup")+".sets", node("orders")+".uses", ".link-label ~ {Since}")
	b.photograph("trial")

	b.click(labelled("Keep in a file"))
	b.save()
	b.holds("flows/a_setup.py", strings.Replace(script, "DAYS", "3", 1))
	b.contains(b.read("flows/a.yaml"), "script_file: a_setup.py", "connection_variable: STORES")
	b.click("[role=tab] ~ Source")
	b.fill("flows/a.yaml", "nodes:\n  - {id: x, type: sqll}\n")
	b.see(".source .line.error ~ sqll", ".source .messages ~ did you mean")
	b.photograph("source")
}

func TestEditingByKeyboard(t *testing.T) {
	b := newTab(t, files{"flows/a.yaml": `nodes:
  - {id: one, type: sql, query: SELECT 1 AS n}
  - id: each
    type: foreach
    after: [one.failed]
    items: [1]
    nodes:
      - {id: inner, type: sql, query: SELECT 2}
`}, "flows/flows/a.yaml")
	b.see(".canvas:focus", ".link-label.failed ~ on failed")
	b.press(kb.ArrowRight)
	b.see(node("one") + ":focus")
	b.press("p")
	b.see(".data td ~ 1")
	b.press("awrite" + kb.Enter)
	b.see(node("write") + ":focus")
	b.press(kb.Enter)
	b.see(labelled("id") + ":focus")
	b.press(kb.End + "r" + kb.Enter)
	b.see(node("writer"))
	b.until("Tab to reach the path", func() bool {
		b.press(kb.Tab)
		return eval[bool](b, `return !!find($[0])`, labelled("path")+":focus")
	})
	b.press("../out.csv" + kb.Escape)
	b.see(node("writer") + ":focus")
	before := b.middle(node("writer"))
	b.press(kb.ArrowDown, chromedp.ModifierShift)
	b.until("the node to move", func() bool { return b.middle(node("writer")).Y > before.Y })

	b.press(kb.ArrowUp)
	b.see(node("each") + ":focus")
	b.press("o")
	b.see(".trail ~ each", node("inner"))
	b.press(kb.ArrowRight + "asort" + kb.Enter)
	b.see(node("sort") + ":focus")
	b.photograph("within")
	b.press(kb.Delete)
	b.count(".node", 1)
	b.press(kb.Escape + kb.ArrowLeft + kb.Enter)
	b.see(labelled("id") + ":focus ~ one")
	b.press(kb.End + "s" + kb.Enter)
	b.see(node("ones"))

	b.press(kb.Enter, chromedp.ModifierCtrl)
	b.see("dialog button:focus ~ Save and run")
	b.press(kb.Enter)
	b.see(".run-pane .status.succeeded")
	b.holds("out.csv", "n\n1\n")
	b.holds("flows/a.yaml", `nodes:
  - {id: ones, type: sql, query: SELECT 1 AS n}
  - id: each
    type: foreach
    after: [ones.failed]
    items: [1]
    nodes:
      - {id: inner, type: sql, query: SELECT 2}
  - id: writer
    type: write
    inputs: [ones]
    path: ../out.csv
`)
}
