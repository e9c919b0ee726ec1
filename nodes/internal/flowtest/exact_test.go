package flowtest

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

const nestedJSON = `{"id":1,"c":{"meta":{},"addr":{"city":"Recife"},"v":[1,"x"],"n":null,"k":1}}
{"id":2,"c":{"meta":{},"addr":"none","v":["2"],"n":null,"k":"1"}}
`

func (p *project) must(flows ...string) {
	p.t.Helper()
	for _, flow := range flows {
		if err := p.run(flow).err; err != nil {
			p.t.Fatalf("%s\n%v", flow, err)
		}
	}
}

func (p *project) text(name string) string {
	text, _ := os.ReadFile(filepath.Join(p.folder, name))
	return string(text)
}

func TestJSONArrivesAsTheSameJSON(t *testing.T) {
	for _, stop := range []string{"{path: t.parquet}", "{path: ./t, format: delta}", "{connection: 'sqlite:t.db', table: t}"} {
		p := newProject(t, "in.jsonl", nestedJSON)
		p.must("input: {path: in.jsonl}\ntransformations: [{type: filter, condition: id > 0}]\noutput: "+stop, "input: "+stop+"\noutput: {path: out.jsonl}")
		expect(t, stop, p.text("out.jsonl"), nestedJSON)
	}

	p := newProject(t, "in.jsonl", nestedJSON)
	p.must("input: {path: in.jsonl}\ntransformations: [{type: select, columns: [c.*]}, {type: struct, column: s, fields: {a: addr, v: v}}, {type: select, columns: [k, s]}]\noutput: {path: out.jsonl}")
	expect(t, "unpacked and packed", p.text("out.jsonl"), `{"k":1,"s":{"a":{"city":"Recife"},"v":[1,"x"]}}`+"\n"+`{"k":"1","s":{"a":"none","v":["2"]}}`+"\n")

	p.save("plain.jsonl", `{"id":3,"c":{"addr":"1","v":["x"]}}`)
	p.must("input: {path: in.jsonl}\noutput: {path: ./t, format: delta}", "input: {path: plain.jsonl}\noutput: {path: ./t, format: delta, mode: append}",
		"input: {path: ./t, format: delta}\ntransformations: [{type: filter, condition: id = 3}, {type: select, columns: [c.addr, c.v]}]\noutput: {path: out.jsonl}")
	expect(t, "text into a table's JSON", p.text("out.jsonl"), `{"addr":"1","v":["x"]}`+"\n")
}

func TestNestedJSONReachesPostgres(t *testing.T) {
	p, url := newProject(t, "in.jsonl", nestedJSON), testdb.Postgres(t)
	p.must(fmt.Sprintf("input: {path: in.jsonl}\noutput: {connection: %q, table: t}", url))
	got := p.run(fmt.Sprintf(`nodes: [{id: it, type: extract, connection: %q, query: "SELECT c->'addr'->>'city' AS city, jsonb_typeof(c->'v'->0) AS item FROM t ORDER BY id"}]`, url), "it")
	expect(t, "rows", got.show("it"), "city|item: Recife|number; NULL|string")
}

func TestCSVTextReachesATextColumnAsWritten(t *testing.T) {
	p := newProject(t, "in.csv", "code;day;amount\n1.1;31/03/2026;1.234,5\n1.20;01/04/2026;7,25\n")
	p.must("nodes: [{id: make, type: execute, connection: 'sqlite:t.db', sql: 'CREATE TABLE t (code text, day text, amount numeric(9,2))'}]",
		"input: {path: in.csv}\ntransformations: [{type: filter, condition: amount > 0}]\noutput: {connection: 'sqlite:t.db', table: t}")
	got := p.run("nodes: [{id: it, type: extract, connection: 'sqlite:t.db', table: t}]", "it")
	expect(t, "rows", got.show("it"), "code|day|amount: 1.1|31/03/2026|1234.50; 1.20|01/04/2026|7.25")
}

func TestACastToTextGivesWhatTheFileHas(t *testing.T) {
	p := newProject(t, "orders.csv", "code,day\n1.1,31/03/2026\n1.20,01/04/2026\n3,\n")
	const cast = "{type: cast, columns: {code: string, day: varchar(10)}}"
	for _, flow := range []string{straight(cast), straight("{type: filter, condition: code > 0}", cast)} {
		p.must(flow)
		expect(t, flow, p.written(), p.text("orders.csv"))
	}
}
