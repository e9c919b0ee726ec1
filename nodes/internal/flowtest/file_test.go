package flowtest

import (
	"fmt"
	"os"
	"testing"
)

func TestFileNodesRefuseByName(t *testing.T) {
	p := newProject(t, "orders.csv", orders)
	for fields, want := range map[string]string{
		"path: out.parquet, mode: merge, keys: id":      "error: mode merge is not supported",
		"path: out.xlsx, options: {sheet: a/b}":         "error: cannot name a sheet",
		"path: 'ftp://bucket/out.csv'":                  "error: not a kind of bucket",
		"path: out":                                     "error: needs format",
		"path: out.json, options: {delimiter: ';'}":     "error: the option delimiter does not apply to json",
		"path: out, format: csv, partition_by: [stroe]": `error: did you mean "store"`,
		"path: out.csv, options: {compression: zstd}":   "error: only with gzip",
	} {
		expect(t, fields, p.run(routed("type: write, "+fields)).show(""), want)
	}
	twice := routed("type: write, path: out.csv", "- {id: again, type: write, inputs: [orders], path: out.csv}")
	expect(t, "twice", p.run(twice).show(""), "error: one would overwrite the other")
	if entries, _ := os.ReadDir(p.folder); len(entries) > 3 || p.written() != "absent" {
		t.Errorf("failed runs left files: %v", entries)
	}
}

func TestSinksCountTheirRows(t *testing.T) {
	o := newProject(t, "orders.csv", orders).run(routed("type: write, path: plain.parquet",
		"- {id: a, type: filter, inputs: [orders], condition: id > 1}", "- {id: fused, type: write, inputs: [a], path: fused.parquet}",
		"- {id: b, type: filter, inputs: [orders], condition: id > 2}", "- {id: text, type: write, inputs: [b], path: text.jsonl}"))
	if o.err != nil {
		t.Fatal(o.err)
	}
	expect(t, "rows", fmt.Sprint(o.Nodes["it"].Rows, o.Nodes["a"].Rows, o.Nodes["fused"].Rows, o.Nodes["b"].Rows, o.Nodes["text"].Rows), "4 3 3 2 2")
}

func TestAFileWithOnlyAHeaderSuitsAnyStep(t *testing.T) {
	p := newProject(t, "orders.csv", "id,store,amount,day\n", "more.csv", "store,total\nnorth,1.5\n")
	o := p.run(straight("{type: filter, condition: amount > 0 AND upper(store) LIKE 'N%'}", "{type: cast, columns: {id: int}}",
		`{type: with_column, column: month, expression: "date_format(day, 'MM')"}`, "{type: drop_duplicates}", "{type: sort, columns: day}",
		"{type: quality_gate, rules: [{type: range, column: amount, min: 0}, {type: unique, column: store}]}",
		"{type: join, with: {path: more.csv}, on: store}", "{type: group_by, by: store, agg: sum(amount) AS total}", "{type: union, with: {path: more.csv}}"))
	expect(t, "rows", fmt.Sprint(o.err)+p.written(), "<nil>store,total\nnorth,1.5\n")
}

func TestOddAndNestedNames(t *testing.T) {
	p := newProject(t, "in.json", `[{"C/n / msn:": 1, "Preço Unit.": 2, "orderID": 3, "2nd HTTPStatus": 4, "c_n_msn": 5, "%": 6, "名前": 7,
		"Flight info": {"Date:": "x", "crew": {"on board": 8}}}]`)
	for step, want := range map[string]string{
		"{type: rename, normalize: true, mappings: {Flight info: Flight}}, {type: drop, columns: Flight}": "c_n_msn_2,preco_unit,order_id,_2nd_http_status,c_n_msn,column_6,名前\n1,2,3,4,5,6,7\n",
		"{type: select, columns: ['C/n / msn:', Flight info.*]}, {type: drop, columns: crew}":             "C/n / msn:,Date:\n1,x\n",
		"{type: select, columns: [orderID, Flight info.crew.*]}":                                          "orderID,on board\n3,8\n",
	} {
		o := p.run("input: {path: in.json}\ntransformations: [" + step + "]\noutput: {path: out.csv}")
		expect(t, step, fmt.Sprint(o.err)+p.written(), "<nil>"+want)
	}
}
