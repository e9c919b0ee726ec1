package studio

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/flows"
)

func TestSavingKeepsAFileAsItWasStored(t *testing.T) {
	const stored = "\ufeff# Note\r\nnodes:\r\n  - {id: one, type: sql, query: SELECT 1}\r\n"
	s := newSite(t, files{"shared/real.yaml": stored, "flows/latin.yaml": "# a\xe7\xe3o\n" + tinyFlow})
	s.must(os.Symlink("../shared/real.yaml", filepath.Join(s.dir, "flows/a.yaml")))
	s.must(os.Chmod(filepath.Join(s.dir, "shared/real.yaml"), 0o600))
	var v view
	s.call("POST /api/draft", object{"flow": "flows/a.yaml", "edits": []object{
		{"file": "flows/a.yaml", "op": "set", "path": []string{"nodes", "0", "query"}, "value": "SELECT 2"},
	}}, &v)
	s.holds("flows/a.yaml", stored)
	save := object{"files": []object{{"path": "flows/a.yaml", "text": v.Files[0].Text, "version": v.Files[0].Version}}}
	s.call("PUT /api/files", save, nil)
	s.holds("shared/real.yaml", strings.Replace(stored, "1", "2", 1))
	if info, _ := os.Stat(filepath.Join(s.dir, "shared/real.yaml")); info.Mode().Perm() != 0o600 {
		t.Errorf("the file's mode is now %s", info.Mode())
	}

	s.write("shared/real.yaml", "# theirs\n")
	save["files"] = append(save["files"].([]object), object{"path": "flows/new.py", "text": ""})
	s.refuses("PUT /api/files", save, 409, "flows/a.yaml changed on disk")
	s.holds("flows/a.yaml", "# theirs\n")
	if _, err := os.Stat(filepath.Join(s.dir, "flows/new.py")); err == nil {
		t.Error("part of a refused save was written")
	}
	s.refuses("GET /api/flows/flows/latin.yaml", nil, 422, "not in UTF-8")
	s.refuses("GET /api/flows/flows/none.yaml", nil, 404, "there is no file")
}

func TestAFlowIsDrawnAsItIsWritten(t *testing.T) {
	s := newSite(t, files{
		projectFile: "variables: {Days: 3}\n", "flows/shared/step.yaml": "{type: filter, condition: n > 1}\n",
		"flows/straight.json": `{"input": {"path": "a.csv"}, "transformations": [{"$include": "shared/step.yaml"}, {"type": "sort", "columns": "n"},` +
			` {"type": "sort", "columns": "n"}, {"type": "union", "with": {"path": "b.csv"}}], "output": {"path": "c.csv"}}`,
		"flows/graph.yaml": `params: {spare: 1}
nodes:
  - {id: map, type: sql, query: SELECT 1}
  - {id: setup, type: configurator, inputs: [map], script: "variables = {'Least': Days}"}
  - {id: rows, type: sql, query: "SELECT {Least} AS n, '{region}' AS r"}
  - {id: gate, type: quality_gate, inputs: [rows], rules: [{type: not_null, column: n}]}
  - {id: save, type: write, inputs: [gate], path: a.csv}
  - id: each
    type: foreach
    after: [save.failed]
    items: [1]
    nodes: [{id: inner, type: sql, query: SELECT 1}]
`,
	})
	describe := func(flow string) string {
		var v view
		s.call("GET /api/flows/"+flow, nil, &v)
		var text strings.Builder
		for _, n := range v.Nodes {
			fmt.Fprintln(&text, n.ID, n.File, n.Path, n.Parent, n.Early, n.Outputs, n.Inputs, n.After)
		}
		for _, variable := range v.Variables {
			fmt.Fprintln(&text, *variable)
		}
		for _, problem := range v.Problems {
			fmt.Fprintf(&text, "declare %q, remove %q\n", problem.Undeclared, problem.Unused)
		}
		return text.String()
	}
	s.contains(describe("straight"), "filter_1 flows/shared/step.yaml []", "sort_2 flows/straight.json [transformations 1]",
		"sort_3 flows/straight.json [transformations 2]", "union_4_with flows/straight.json [transformations 3 with]", "output flows/straight.json [output]")
	s.contains(describe("graph"), "map flows/graph.yaml [nodes 0]  true", "rows flows/graph.yaml [nodes 2]  false", "[valid invalid]",
		"[{gate gate valid [] false}]", "[{save save  [failed] false}]", "inner flows/graph.yaml [nodes 5 nodes 0] each",
		"{Days project [] [setup]}", "{Least node [setup] [rows]}", "{region unknown [] [rows]}", `declare "region"`, `remove "spare"`)
}

func TestTrialsUseUnsavedTextAndWriteNothing(t *testing.T) {
	s := newSite(t, files{
		"flows/a.py": "variables = {}\n",
		"flows/a.yaml": `incremental: {column: at, initial: 2020-01-01}
nodes:
  - {id: setup, type: configurator, script_file: a.py}
  - {id: rows, type: sql, query: "SELECT 9007199254740993 AS n, NULL AS none, DATE '{Since}' AS at"}
  - {id: save, type: load, inputs: [rows], connection: "sqlite:../dw.db", table: t}
`,
	})
	request := object{"flow": "a", "now": "2026-03-04 10:00:00", "last_data_point": "2026-02-10", "files": object{
		"flows/a.py": "import datetime\nprint(datetime.date.today())\nvariables = {'Since': LastDataPoint - datetime.timedelta(days=1)}\n",
	}}
	s.contains(s.call("POST /api/plan", request, nil), `"log":["2026-03-04"]`, `{"name":"Since","kind":"date","text":"2026-02-09"}`, "DATE '2026-02-09'")
	request["node"] = "save"
	s.contains(s.call("POST /api/preview", request, nil), `"rows":[["9007199254740993",null,"2026-02-09"]]`)
	request["files"] = object{"flows/a.py": "variables = {'Since': 1}\n1 / 0\n"}
	s.contains(s.call("POST /api/plan", request, nil), `{"file":"flows/a.py","line":2,"node":"setup","message":"ZeroDivisionError: division by zero"`)
	if _, err := os.Stat(filepath.Join(s.dir, "dw.db")); err == nil {
		t.Error("a trial made the target")
	}
	s.contains(s.call("GET /api/runs", nil, nil), "[]")
}

func TestRunsTakeTypedParametersAndTenants(t *testing.T) {
	s := newSite(t, files{projectFile: "tenants: {a: {}, b: {}}\n", "flows/a.yaml": `params: {n: {type: number}, ids: {type: list}, note: {default: null}}
nodes:
  - {id: rows, type: sql, query: "SELECT {n} AS n, [{ids}] AS ids, {{note}} AS note"}
  - {id: save, type: write, inputs: [rows], path: "../{Tenant}.jsonl"}
`})
	id, _ := s.run(object{"flow": "a", "all_tenants": true, "params": object{"n": "9007199254740993", "ids": []string{"007"}, "note": nil}})
	s.holds("b.jsonl", `{"n":9007199254740993,"ids":["007"],"note":null}`+"\n")
	var runs []flows.RunRecord
	if s.call("GET /api/runs?parent="+id, nil, &runs); len(runs) != 2 {
		t.Errorf("the run has %d within it", len(runs))
	}
	if s.call("GET /api/runs?tenant=b", nil, &runs); len(runs) == 0 {
		t.Error("the tenant has no run")
	}
	s.refuses("POST /api/runs", object{"flow": "a", "params": object{"n": "many"}}, 422, "declared as number")
	s.refuses("POST /api/runs", object{"flow": "b"}, 404, "no flow")
	s.refuses("POST /api/runs/"+id+"/retry", nil, 422, "retry")
	s.refuses("POST /api/runs/"+id+"/cancel", nil, 409, "has ended")
	s.refuses("GET /api/runs/none", nil, 404, "none")
}

func TestFlowsWithNoProjectFile(t *testing.T) {
	s := &site{TB: t, dir: t.TempDir()}
	s.write("flows/tiny.yaml", tinyFlow)
	s.serve()
	for _, flow := range []string{"tiny", "tiny.yaml", "flows/tiny.yaml"} {
		s.contains(s.call("GET /api/flows/"+flow, nil, nil), "SELECT 1")
	}
	id, _ := s.run(object{"flow": "tiny"})
	s.contains(s.call("GET /api/flows", nil, nil), id)
	s.refuses("PUT /api/files", object{"files": []object{{"path": projectFile}}}, 404, "beside the flows folder")
}
