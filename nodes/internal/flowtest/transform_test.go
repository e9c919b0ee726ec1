package flowtest

import (
	"fmt"
	"testing"
)

func TestTransforms(t *testing.T) {
	p := newProject(t, "orders.csv", orders, "stores.csv", stores)
	p.Params = map[string]any{"wanted": []string{"south", "o'hare"}, "word": "x' OR '1'='1"}
	const ids, byID = "{type: select, columns: id}", "{type: sort, columns: id}"
	const first = "{type: filter, condition: id = 1}"
	join := func(fields string) string {
		return "{type: join, with: {format: csv, path: stores.csv}, " + fields + "}"
	}
	for _, c := range []struct {
		want  string
		steps []string
	}{
		{"id: 2", []string{`{type: filter, condition: "store IN ({wanted}) OR store = '{word}'"}`, ids}},
		{"id: 3", []string{"{type: filter, condition: '`sold on` = current_date()'}", ids}},
		{"id|store|amount|sold on|twice|more: 2|north|12.50|2026-03-01|4|5", []string{first, "{type: with_column, columns: {id: id + 1, twice: id * 2, more: twice + 1}}"}},
		{"m: 03/2026", []string{first, "{type: with_column, column: m, expression: \"date_format(`sold on`, 'MM/yyyy')\"}", "{type: select, columns: m}"}},
		{"sold on|n|upper(store): 2026-03-01|2|NORTH", []string{first, "{type: select, columns: [sold on, id + 1 AS n, upper(store)]}"}},
		{"store|id: 1|north; 2|south; 3|north; 4|NULL", []string{"{type: drop, columns: [AMOUNT, sold on]}", "{type: rename, mappings: {id: store, store: id}}"}},
		{"id: 2; 3; 4", []string{"{type: sort, columns: sold on desc}", "{type: drop_duplicates, columns: store}", ids, byID}},
		{"id: 1; 2; 4", []string{"{type: drop_duplicates, columns: store}", ids}},
		{"id: 4; 1; 3; 2", []string{"{type: sort, columns: [store nulls first]}", ids}},
		{"id: 2; 3; 1; 4", []string{"{type: sort, columns: [abs(amount)], ascending: false}", ids}},
		{"id|amount: 1|12.5", []string{first, `{type: cast, columns: {id: string, amount: "decimal(5,1)"}}`, "{type: select, columns: [id, amount]}"}},
		{`p: {"id":1,"sale":{"at":"north","tax":{"due":2.5},"note":"x' OR '1'='1"}}`, []string{first,
			`{type: struct, column: p, fields: {id: id, sale: {at: store, tax.due: amount / 5}, sale.note: "'{word}'"}}`, "{type: select, columns: p}"}},
		{"a|b: 1|north", []string{first, "{type: struct, column: p, fields: {a: id, b: store}}", "{type: select, columns: p.*}"}},
		{"store|count(*)|total: north|2|53.70; south|1|80.00; NULL|1|-4.00", []string{"{type: group_by, by: store, agg: [count(*), sum(amount) AS total]}", "{type: sort, columns: store}"}},
		{"n: 4", []string{"{type: group_by, agg: count(*) AS n}"}},
		{"id: 2; 3", []string{"{type: sql, query: 'SELECT id FROM input WHERE amount > (SELECT avg(amount) FROM input_0) ORDER BY id;'}"}},
		{"store|id|amount|sold on|id_r|city: north|1|12.50|2026-03-01|10|Recife", []string{first, join("on: store")}},
		{"store|id: east|NULL; north|1", []string{first, join("on: [store], how: right"), "{type: select, columns: [store, l.id]}", "{type: sort, columns: store}"}},
		{"store: east; north; south", []string{"{type: filter, condition: id < 3}", join("on: store, how: outer"), "{type: select, columns: store}", "{type: sort, columns: store}"}},
		{"id|store: 2|east", []string{join("on: l.id * 10 = r.id, how: left"), "{type: filter, condition: r.id > 10}", "{type: select, columns: [l.id, r.store]}"}},
		{"id: 1; 3", []string{join("on: store, how: leftsemi"), ids, byID}},
		{"id: 1; 2; 3; 4", []string{join("on: store, how: leftanti, with_transformations: [{type: filter, condition: id = 20}]"), ids, byID}},
		{"id|city: 1|NULL; 10|Recife; 20|Natal", []string{first, "{type: union, with: {format: csv, path: stores.csv}}", "{type: select, columns: [id, city]}"}},

		{`error: node "drop_1": unknown column "amonut"; did you mean "amount"?`, []string{"{type: drop, columns: amonut}"}},
		{"a: 2", []string{"{type: rename, mappings: {id: order}}", "{type: with_column, column: a, expression: order}", "{type: filter, condition: '`order` = 2'}", "{type: select, columns: a}"}},
		{"error: write the column as `order`", []string{"{type: rename, mappings: {id: order}}", "{type: filter, condition: order = 2}"}},
		{"error: put quotes around an entry that has a comma", []string{"{type: cast, columns: {amount: decimal(12,2)}}"}},
		{"error: put quotes around an entry that has a comma", []string{"{type: select, columns: [round(amount, 1)]}"}},
		{`error: two columns are named "store"`, []string{"{type: rename, mappings: {id: store}}"}},
		{`error: node "cast_1": column "amount": the value "12.50" would change as int`, []string{"{type: cast, columns: {amount: int}}", byID}},
		{`error: node "with_column_2": column "b": Overflow`, []string{first, "{type: with_column, columns: {a: id + 1, b: id + 9223372036854775807}}", byID, "{type: select, columns: b}"}},
		{`error: node "group_by_1": column "bad": Could not convert`, []string{"{type: group_by, agg: [sum(id) AS ok, sum(store::INT) AS bad]}", "{type: filter, condition: ok > 0}"}},
		{`error: column "p.b": unknown column "nope"`, []string{"{type: struct, column: p, fields: {a: id, b: nope}}"}},
		{`error: on: in the second input: unknown column "amount"`, []string{join("on: amount")}},
		{"error: needs on", []string{join("how: left")}},
		{`error: "YYYY" in the pattern`, []string{`{type: with_column, column: y, expression: "date_format(now(), 'YYYY')"}`}},
		{"error: SQL reads only the node's inputs", []string{fmt.Sprintf(`{type: filter, condition: "id IN (SELECT id FROM '%s/stores.csv')"}`, p.folder)}},
	} {
		expect(t, fmt.Sprint(c.steps), p.run(straight(c.steps...), "output").show("output"), c.want)
	}
}

func TestNumbersOfAnySizeSortAndMatchByValue(t *testing.T) {
	const big = "1234567890123456789012345678901234567890"
	p := newProject(t, "orders.csv", "n\n10\n9.50\n"+big+".5\n9.5\n-1\n")
	o := p.run(straight("{type: drop_duplicates}", "{type: sort, columns: n}"), "output")
	expect(t, "rows", o.show("output")+fmt.Sprint(o.tables["output"].types), "n: -1; 9.50; 10; "+big+".5[decimal]")
}

func TestDeclaredTypesSurviveAFusedQuery(t *testing.T) {
	o := newProject(t, "orders.csv", orders, "stores.csv", stores).run(straight(
		"{type: cast, columns: {store: varchar(9)}}", "{type: filter, condition: id > 0}", "{type: rename, mappings: {store: shop}}",
		"{type: join, with: {format: csv, path: stores.csv, options: {types: {city: varchar(7)}}}, on: l.shop = r.store}",
		"{type: drop_duplicates}", "{type: select, columns: [shop, city, upper(city)]}"), "output")
	expect(t, "types", fmt.Sprint(o.err, o.tables["output"].types), "<nil> [varchar(9) varchar(7) text]")
}
