package flowtest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/values"
)

// routed is a flow in which the node "it" reads orders.csv.
func routed(node string, more ...string) string {
	return "nodes:\n- {id: orders, type: read, path: orders.csv}\n- {id: it, inputs: [orders], " + node + "}\n" + strings.Join(more, "\n")
}

// ids lists the first cell of each row of an output, or gives the run's error.
func (o outcome) ids(output string) string {
	if o.err != nil {
		return o.show(output)
	}
	var ids []string
	for _, row := range o.tables[output].rows {
		id, _, _ := strings.Cut(row, "|")
		ids = append(ids, id)
	}
	return strings.Join(ids, " ")
}

func TestSplit(t *testing.T) {
	p := newProject(t, "orders.csv", orders)
	const byStore = "type: split, split_field: store, segments: [{value: north}, {value: South, label: other}, {value: east, label: other}]"
	o := p.run(routed(byStore), "it.north", "it.other", "it.rest")
	expect(t, "rows", o.ids("it.north")+"/"+o.ids("it.other")+"/"+o.ids("it.rest")+o.warnings(), "1 3//2 4")
	expect(t, "rest unread", p.run(routed(byStore), "it.north").warnings(),
		`rows that match no segment were left out: 2 (the first has "south" in store); read it.rest to keep them`)
	for segments, want := range map[string]string{
		"[{value: 12.5, label: a}, {value: -4, label: a}]":    "1 4",
		"[{value: 12.5, label: a}, {value: 12.50, label: b}]": "error: in two segments",
		"[{value: many, label: a}]":                           `error: the value "many" is not a number`,
	} {
		expect(t, segments, p.run(routed("type: split, split_field: amount, segments: "+segments), "it.a").ids("it.a"), want)
	}
}

func TestRoutingKeepsEveryType(t *testing.T) {
	const rows = `SELECT i, i % 3 AS k, CASE WHEN i % 5 > 0 THEN i % 2 = 0 END b, NULL n, encode(i::VARCHAR) bytes, i * 0.5 d, to_hours(i) span,
		CASE WHEN i % 7 > 0 THEN [{a: i, l: [i::VARCHAR, NULL]}][1:i % 2] END list, MAP {'k': i} m FROM range(20000) r(i)`
	o := newProject(t, "rows.sql", rows).run(`nodes:
- {id: rows, type: sql, query_file: rows.sql}
- {id: it, type: split, inputs: [rows], split_field: k, segments: [{value: 1, label: one}]}
- {id: want, type: filter, inputs: [rows], condition: k = 1}`, "it.one", "want")
	expect(t, "rows", fmt.Sprint(len(o.tables["it.one"].rows), o.show("it.one")), fmt.Sprint(6667, o.show("want")))
}

func TestBranch(t *testing.T) {
	p := newProject(t, "orders.csv", orders)
	for fields, want := range map[string]string{
		"field: store, value: north":                        "1 3/2 4",
		`field: store, operator: "!=", value: north`:        "2/1 3 4",
		`field: amount, operator: "<", value: 12.5`:         "4/1 2 3",
		`field: amount, operator: "<=", value: 12.5`:        "1 4/2 3",
		`field: id, operator: ">", value: 2.5`:              "3 4/1 2",
		`field: sold on, operator: ">=", value: 2026-03-01`: "1 3/2 4",
		"field: store, operator: contains, value: ou":       "2/1 3 4",
		"field: amount, operator: in, value: [80, -4]":      "2 4/1 3",
		"field: store, operator: not_in, value: [north]":    "2/1 3 4",
		"field: store, operator: is_null":                   "4/1 2 3",
		"field: store, operator: is_not_null":               "1 2 3/4",
		"condition: store = 'north' AND amount > 20":        "3/1 2 4",
		"field: store": "error: needs a value",
		"field: store, value: a, condition: true":         "error: give either",
		`field: sold on, operator: ">", value: yesterday`: "error: is not a date",
		"field: amount, operator: contains, value: 1":     "error: contains needs text",
	} {
		o := p.run(routed("type: branch, "+fields), "it.true", "it.false")
		expect(t, fields, o.ids("it.true")+"/"+o.ids("it.false"), want)
		if names := o.tables["it.true"].names; o.err == nil && (len(names) != 4 || o.Nodes["it"].Rows != 4) {
			t.Errorf("%s: columns %v, rows %d", fields, names, o.Nodes["it"].Rows)
		}
	}
}

func TestGateRules(t *testing.T) {
	p := newProject(t, "orders.csv", orders)
	for rule, want := range map[string]string{
		"type: not_null, columns: [id, store]":                  "4",
		"type: unique, column: store":                           "3",
		"type: accepted_values, column: store, values: [north]": "2",
		"type: range, column: amount, min: 0, max: 41.2":        "2 4",
		"type: range, column: sold on, min: 2026-03-01":         "2",
		"type: regex, column: store, pattern: ^n":               "2",
		"type: sql, condition: store <> 'south'":                "2",
		"type: row_count, min: 4, max: 4":                       "",
		"type: row_count, min: 5":                               "error: the number of rows is 4, and must be at least 5",
		"type: freshness, column: sold on, max_age: 1h":         "",
		"type: freshness, column: store, max_age: 1h":           "error: cast it to a date",
		"type: range, column: amount":                           "error: rule 1, range, needs min or max",
		"type: regex, column: store, pattern: '('":              "error: has a bad pattern",
		"type: not_null, column: stor":                          `error: did you mean "store"`,
	} {
		expect(t, rule, p.run(routed("type: quality_gate, on_failure: quarantine, rules: [{"+rule+"}]"), "it.invalid").ids("it.invalid"), want)
	}
	p.Now = p.Now.AddDate(0, 0, 2)
	expect(t, "stale", p.run(routed("type: quality_gate, rules: [{type: freshness, column: sold on, max_age: 1d}]"), "it").ids("it"), "error: no value of sold on is from the last")
}

func TestGatePolicies(t *testing.T) {
	p := newProject(t, "orders.csv", orders, "out.csv", "old")
	gate := func(policy string) string {
		return routed("type: quality_gate, on_failure: "+policy+", rules: [{type: not_null, column: store}, {type: unique, column: store}, {type: range, column: amount, min: 0, name: positive}]",
			"- {id: ids, type: select, inputs: [it], columns: id}", "- {id: save, type: write, inputs: [ids], path: out.csv}")
	}
	const counts = `{"not_null_store":{"passed":false,"checked":4,"failed":1},"unique_store":{"passed":false,"checked":4,"failed":1},"positive":{"passed":false,"checked":4,"failed":1}}`
	for _, c := range [][2]string{{"fail", "old"}, {"quarantine", "id\n1\n2\n"}, {"warn", "id\n1\n2\n3\n4\n"}} {
		o := p.run(gate(c[0]), "it.invalid")
		rules, _ := o.Nodes["it"].Details.Get("rules")
		expect(t, c[0], p.written()+string(values.JSON(rules)), c[1]+counts)
		if c[0] == "fail" {
			expect(t, c[0], o.show(""), `error: positive: 1 of 4 rows fail (the first is row 4, amount "-4.00")`)
			continue
		}
		expect(t, c[0], o.show("it.invalid"), "id|store|amount|sold on|failed_rules: 3|north|41.20|2026-03-02|unique_store; 4|NULL|-4.00|NULL|not_null_store,positive")
	}
}

func TestStopIfEmptyWritesNothing(t *testing.T) {
	p := newProject(t, "orders.csv", orders, "out.csv", "old")
	flow := straight(`{type: filter, condition: "store = '{store}'"}`, `{type: stop_if_empty, message: "nothing in {store}"}`, "{type: select, columns: id}")
	p.Params = map[string]any{"store": "west"}
	o := p.run(flow)
	expect(t, "empty", fmt.Sprint(o.err, " ", o.Status, " ", o.Nodes["stop_if_empty_2"].Message, " ", p.written()), "<nil> stopped nothing in west old")
	p.Params["store"] = "south"
	expect(t, "not empty", string(p.run(flow).Status)+p.written(), string(flows.Succeeded)+"id\n2\n")
}

func TestAGateJudgesEachStoreApart(t *testing.T) {
	p := newProject(t, "orders.csv", "store,day\nnorth,2026-03-02\nnorth,2026-01-01\nsouth,2026-01-16\n")
	const stale = "error: for store south, no value of day is from the last 48h"
	for rule, want := range map[string]string{
		"type: freshness, column: day, max_age: 2d":                 ": ",
		"type: freshness, column: day, max_age: 2d, by: store":      stale,
		"type: freshness, column: day, max_age: 50d, by: store":     ": ",
		"type: row_count, min: 2, by: store":                        "error: row_count: for store south, the number of rows is 1",
		"type: row_count, max: 1, by: store":                        "error: row_count: for store north, the number of rows is 2",
		"type: row_count, min: 1, by: store, values: [north, east]": "error: row_count: for store east, the number of rows is 0",
		"type: row_count, min: 1, by: shop":                         "error: by: ",
		"type: not_null, column: day, by: store":                    "error: takes no by",
	} {
		expect(t, rule, p.run(straight("{type: quality_gate, rules: [{"+rule+"}]}")).show(""), want)
	}
}

// twoStores has the databases north, with a sale, and south, with none.
func twoStores(t *testing.T) *project {
	p := newProject(t, "starflow.yaml", "variables: {STORES: {north: 'sqlite:north.db', south: 'sqlite:south.db'}}")
	p.must("nodes: [{id: a, type: execute, connection: 'sqlite:north.db', sql: 'CREATE TABLE t (id int); INSERT INTO t VALUES (1)'}, " +
		"{id: b, type: execute, connection: 'sqlite:south.db', sql: 'CREATE TABLE t (id int)'}]")
	return p
}

const fromStores = "input: {connection_variable: STORES, source_column: store, table: t}\n"

func TestAGateSeesAStoreThatGaveNoRows(t *testing.T) {
	p := twoStores(t)
	for values, want := range map[string]string{"": "error: for store south, the number of rows is 0", ", values: [north]": ": "} {
		flow := fromStores + "transformations: [{type: quality_gate, rules: [{type: row_count, min: 1, by: store" + values + "}]}]\noutput: {path: out.csv}"
		expect(t, values, p.run(flow).show(""), want)
	}
}
