package flowtest

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestFilesAreNamedAfterAColumn(t *testing.T) {
	const sales = "id,store\n1,north\n2,São Paulo\n3,north\n4,../x\n"
	for _, format := range []string{"csv", "xlsx", "parquet", "jsonl"} {
		p := newProject(t, "in.csv", sales)
		p.must("input: {path: in.csv}\noutput: {path: 'out/sales-{partition.store}." + format + "', partition_by: [store]}")
		paths, _ := filepath.Glob(filepath.Join(p.folder, "out", "*"))
		got := strings.NewReplacer(filepath.Join(p.folder, "out", "sales-"), "", "."+format, "").Replace(strings.Join(paths, " "))
		expect(t, format, got, "%2E.%2Fx São Paulo north")
		expect(t, format, p.run("nodes: [{id: it, type: read, path: out/sales-north."+format+"}]", "it").show("it"), "id|store: 1|north; 3|north")
	}

	p := newProject(t, "in.csv", sales)
	const flow = "input: {path: in.csv}\noutput: {path: '{partition.store}/sales.csv', mode: append}"
	p.must(flow, flow)
	const twice = "id,store\n1,north\n3,north\n1,north\n3,north\n"
	expect(t, "appended", p.text("north/sales.csv"), twice)
	for last, want := range map[string]string{"5,": "error: NULL or empty", "5,North": "error: letter case"} {
		p.save("in.csv", sales+last)
		expect(t, last, p.run(flow).show("")+p.text("north/sales.csv"), want)
		expect(t, "after a failure", p.text("north/sales.csv"), twice)
	}

	p.must("input: {type: sql, query: 'SELECT i, i % 3 AS store FROM range(100000) t(i)'}\noutput: {path: 'n-{partition.store}.parquet'}")
	counts := p.run("nodes: [{id: a, type: read, path: n-1.parquet}, {id: it, type: group_by, inputs: [a], by: [store], agg: ['count(*) AS n']}]", "it")
	expect(t, "many records", counts.show("it"), "store|n: 1|33333")
}

func TestAStoreThatIsDownKeepsItsFile(t *testing.T) {
	p := twoStores(t)
	p.save("south.db", "not a database")
	p.save("south.csv", "earlier")
	const input = "input: {connection_variable: STORES, source_column: store, table: t, on_source_error: continue}\n"
	p.run(input + "output: {path: '{partition.store}.csv'}")
	expect(t, "its neighbour's", p.text("north.csv"), "id,store\n1,north\n")
	expect(t, "its own", p.text("south.csv"), "earlier")
	expect(t, "files that they share", p.run(input+"output: {path: '{partition.id}.csv'}").show("")+p.text("1.csv"), "error: only some sources were read")
	expect(t, "left unwritten", p.text("1.csv"), "")
}
