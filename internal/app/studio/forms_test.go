package studio

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/starflow-etl/starflow/flows"
)

func TestLinksAndNestedFields(t *testing.T) {
	b := newTab(t, files{"flows/a.json": `{
  // Two sinks.
  "nodes": [
    {"id": "rows", "type": "sql", "query": "SELECT 1 AS n"},
    {"id": "by", "type": "split", "inputs": ["rows"], "split_field": "n", "segments": [{"value": 1, "label": "one"}]},
    {"id": "named", "type": "rename", "inputs": ["by.one"], "mappings": {"n": "m"}},
    {"id": "save", "type": "write", "inputs": ["named"], "path": "a.csv"},
    {"id": "note", "type": "write", "inputs": ["by.rest"], "path": "b.csv"}
  ]
}
`}, "flows/flows/a.json")
	b.click(node("by"))
	b.click(`[data-key$="segments add"]`)
	b.fill("segments 1 value", "two")
	b.see(node("by") + " [data-output=two]")
	b.drag(node("by")+" [data-output=two]", b.middle(node("note")))
	b.drag(node("named")+" .port.out", b.middle(node("by")))
	b.see(".toasts ~ circle")
	b.click(labelled("Dismiss"))

	b.drag(node("save")+" .port.order", b.middle(node("note")))
	b.click(node("note"))
	b.choose("Outcome of save", "completed")
	b.see(".link-label ~ on completed")
	b.click(node("named"))
	b.fill("Add to mappings", "old")
	b.press(kb.Enter)
	b.fill("mappings old", "new")
	b.click(labelled("Remove n"))
	b.click(node("save"))
	b.click("summary ~ More options")
	b.click("details details > summary ~ options")
	b.fill("options delimiter", ";")
	b.photograph("form")
	b.see(".canvas")
	at, from := b.middle(node("by")+" .port.in"), b.middle(node("rows")+" .port.out")
	b.do(chromedp.MouseClickXY((at.X+from.X)/2, (at.Y+from.Y)/2))
	b.click("button ~ Remove link")
	b.save()
	b.holds("flows/a.json", `{
  // Two sinks.
  "nodes": [
    {"id": "rows", "type": "sql", "query": "SELECT 1 AS n"},
    {"id": "by", "type": "split", "split_field": "n", "segments": [{"value": 1, "label": "one"}, {"value": "two"}]},
    {"id": "named", "type": "rename", "inputs": ["by.one"], "mappings": {"old": "new"}},
    {"id": "save", "type": "write", "inputs": ["named"], "path": "a.csv", "options": {"delimiter": ";"}},
    {"id": "note", "type": "write", "inputs": ["by.two"], "after": ["save.completed"], "path": "b.csv"}
  ]
}
`)
}

func TestEveryNodeTypeHasAForm(t *testing.T) {
	b := newTab(t, files{"flows/a.yaml": everyType()}, "flows/flows/a.yaml")
	for _, kind := range flows.Types() {
		eval[bool](b, `
			const options = {bubbles: true};
			find($[0]).dispatchEvent(new PointerEvent("pointerdown", options));
			return dispatchEvent(new PointerEvent("pointerup", options))`, node(kind.Name))
		b.see(".inspector .about ~ " + kind.Name)
		shown := eval[string](b, `return [...document.querySelectorAll(".inspector :is(label, summary)")].map((e) => " " + e.textContent + " ").join()`)
		for _, field := range kind.Fields() {
			b.contains(shown, " "+strings.Replace(field.Name, "connection_variable", "connection variable", 1)+" ")
		}
	}
}

func everyType() string {
	flow := "nodes:\n"
	for _, kind := range flows.Types() {
		flow += "  - {id: " + kind.Name + ", type: " + kind.Name + "}\n"
	}
	return flow
}
