package studio

import (
	"strings"
	"testing"
)

func TestAPreviewNeedsOnlyItsOwnNodes(t *testing.T) {
	s := newSite(t, files{"flows/a.csv": "n\n1\n2\n", "flows/graph.yaml": `nodes:
  - {id: last, type: write, inputs: [half], path: b.csv}
  - {id: rows, type: read, path: a.csv}
  - {id: half, type: filter, inputs: [rows]}
  - {id: by, type: split, inputs: [rows], split_field: n, segments: [{value: 1, label: one}]}
  - {id: others, type: write, inputs: [by.rest], path: c.csv}
`, "flows/line.yaml": "input: {path: a.csv}\ntransformations: [{type: filter, condition: n = 1}, {type: sort}]\noutput: {}\n"})
	for flow, node := range map[string]string{"graph": "by.one", "line": "filter_1"} {
		s.contains(s.call("POST /api/preview", object{"flow": flow, "node": node}, nil), `"problems":null`, `"rows":[["1"]]`)
	}
	s.refuses("POST /api/preview", object{"flow": "graph", "node": "last"}, 422, "condition")
}

func TestAPreviewKeepsTheCursorOfATargetBehindAnUnfinishedNode(t *testing.T) {
	const flow = `incremental: {target: save, column: n, initial: 1}
nodes:
  - {id: rows, type: extract, connection: "sqlite:shop.db", query: "SELECT {LastDataPoint} + 1 AS n"}
  - {id: half, type: filter, inputs: [rows]}
  - {id: save, type: load, inputs: [half], connection: "sqlite:dw.db", table: t, mode: upsert, keys: [n]}
`
	s := newSite(t, files{
		"flows/shop.db": "", "flows/a.yaml": flow,
		"flows/b.yaml": strings.NewReplacer("{LastDataPoint}", "1", "table: t, ", "").Replace(flow),
	})
	for _, flow := range []string{"a", "b"} {
		s.contains(s.call("POST /api/preview", object{"flow": flow, "node": "rows"}, nil), `"rows":[["2"]]`)
	}
}

func TestAProfileSuggestsSteps(t *testing.T) {
	const flow = `nodes:
  - {id: rows, type: read, path: ../in.csv, options: {infer_types: false}}
  - {id: save, type: write, inputs: [rows], path: ../out.jsonl}
`
	b := newTab(t, files{"flows/a.yaml": flow, "in.csv": `name,day,amount,zip
" Ana ",31/01/2026,12.50,01310
Bo,01/02/2026,n/a,20000
Bo,01/02/2026,n/a,20000
Cy,15/03/2026,7.25,
`}, "flows/flows/a.yaml")
	b.click(node("rows"))
	b.click(".inspector button ~ Preview")
	b.click("[role=tab] ~ Profile")
	b.see(".profile td ~ 1 (25%)", ".profile td ~ 99/99/9999")
	b.count(".profile button", 4)
	b.photograph("profile")
	for _, step := range [][2]string{
		{"Trim name", "Ana"}, {"Parse day as day/month/year", "2026-01-31"}, {"Make the blanks of amount NULL", "NULL"},
		{"Cast amount to decimal(18,2)", "decimal(18,2)"}, {"Drop duplicate rows", "3"},
	} {
		b.click(".profile button ~ " + step[0])
		b.see("dialog td:last-child ~ " + step[1])
		b.photograph(strings.Fields(step[0])[0])
		b.click("dialog button ~ Add this step")
		b.count(".profile button ~ "+step[0], 0)
	}
	b.see(".profile")
	b.count(".profile button", 0)
	b.fill("id", "unique")
	b.save()
	b.see(".outdated .notice ~ out of date")
	b.run(object{"flow": "a"})
	b.holds("out.jsonl", `{"name":"Ana","day":"2026-01-31","amount":12.50,"zip":"01310"}
{"name":"Bo","day":"2026-02-01","amount":null,"zip":"20000"}
{"name":"Cy","day":"2026-03-15","amount":7.25,"zip":null}
`)
}

func TestABranchThatLeadsNowhereIsAProblem(t *testing.T) {
	const flow = `nodes:
  - {id: rows, type: read, path: a.csv}
  - {id: gate, type: quality_gate, inputs: [rows], rules: [{type: unique, column: n}]}
  - {id: enough, type: stop_if_empty, inputs: [rows]}
  - {id: half, type: filter, inputs: [rows], condition: n > 1}
  - {id: save, type: write, inputs: [rows], path: b.csv}
`
	s := newSite(t, files{"flows/a.yaml": flow})
	var opened struct {
		Problems []struct{ Node, Message string }
	}
	s.call("GET /api/flows/a", nil, &opened)
	if p := opened.Problems; len(p) != 1 || p[0].Node != "half" || !strings.HasPrefix(p[0].Message, "nothing reads its rows") {
		t.Errorf("the problems are %v", p)
	}
}
