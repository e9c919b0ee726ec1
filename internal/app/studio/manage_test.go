package studio

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestRenamingDuplicatingAndDeletingFlows(t *testing.T) {
	const schedule = "schedule: {cron: '@daily'}\n"
	b := newTab(t, files{
		"flows/a.yaml": "name: sales  # daily\n" + schedule + tinyFlow, "flows/sales.yaml": tinyFlow, "flows/inner.yaml": tinyFlow,
		"flows/outer.yaml": "nodes: [{id: call, type: run_flow, flow: inner.yaml}]\n",
	}, "flows")
	b.see("td ~ is also that of flows/a.yaml")
	b.photograph("flows")
	b.refuses("POST /api/runs", object{"flow": "sales"}, 409, "several flows")
	b.refuses("DELETE /api/flows/inner", nil, 409, "used by flows/outer.yaml")
	b.refuses("POST /api/rename", object{"flow": "inner", "name": "x"}, 409, "used by flows/outer.yaml")
	b.refuses("POST /api/duplicate", object{"flow": "inner", "name": "../x"}, 422, "made of letters")
	b.call("PUT /api/pause", object{"flow": "flows/a.yaml", "paused": true}, nil)

	b.click(labelled("Rename flows/a.yaml"))
	b.press("outer" + kb.Enter)
	b.see("dialog .notice ~ exists already")
	b.fill("Name", "orders")
	b.press(kb.Enter)
	b.see("tr:has(.paused) ~ orders")
	b.holds("flows/orders.yaml", "name: orders  # daily\n"+schedule+tinyFlow)
	b.click(labelled("Duplicate flows/orders.yaml"))
	b.press(kb.Enter)
	b.click(labelled("Delete flows/orders_copy.yaml"))
	b.click("dialog button ~ Delete")
	b.count("tbody tr", 4)
	kept, _ := filepath.Glob(filepath.Join(b.dir, ".starflow/deleted/*/flows/orders_copy.yaml"))
	if len(kept) != 1 {
		t.Fatalf("the deleted flow is kept as %v", kept)
	}
	if text, _ := os.ReadFile(kept[0]); string(text) != "name: orders_copy  # daily\n"+tinyFlow {
		t.Errorf("the copy held\n%s", text)
	}
}
