package flowtest

import (
	"fmt"
	"testing"
)

func (p *project) evaluate(top, expression string) string {
	return p.run(fmt.Sprintf("%s\nnodes: [{id: it, type: sql, query: %q}]", top, "SELECT "+expression+" AS x"), "it").show("it")
}

func TestTheDialectGivesSharedSpellingsTheirMeaning(t *testing.T) {
	p := newProject(t)
	for _, c := range [][3]string{ // in Spark, and in DuckDB
		{"concat('a', NULL)", "NULL", "a"},
		{"concat('a', 1, 'b')", "a1b", "a1b"},
		{"regexp_replace('1.2-3', '[.-]', '')", "123", "12-3"},
		{"regexp_replace('ab', '(a)(b)', '$2$1')", "ba", "$2$1"},
		{"regexp_extract('k=7', 'k=(.)')", "7", "k=7"},
		{"dayofweek(DATE '2026-03-01')", "1", "0"},
		{"weekday(DATE '2026-03-01')", "6", "0"},
		{"extract(dow FROM DATE '2026-03-01') + date_part('dow', DATE '2026-03-02')", "3", "1"},
		{"size(split('a1b2c', '[0-9]'))", "3", "1"},
		{"split('a,b', ',')[1]", "b", "a"},
		{"(SELECT t.l[1][0] FROM (SELECT array(array(1), array(2)) AS l) t)", "2", "NULL"},
		{"(MAP {1: 'a', 2: 'b'})[1]", "a", "a"},
		{"array(CAST(1.5 AS INT), CAST(-1.7e0 AS BIGINT), CAST(0.9 AS int), CAST(true AS INT), 1 + 2.7::int, try_cast('x' AS INT))", "[1,-1,0,1,3,null]", "[2,-2,1,1,4,null]"},
		{"CAST(9007199254740993 AS LONG)", "9007199254740993", "9007199254740993"},
		{`'12' RLIKE '\\d+'`, "true", "false"},
		{`'a_' LIKE 'a\_' AND NOT 'ab' LIKE 'a\_'`, "true", "false"},
		{`length('\u00e9\t')`, "2", "8"},
		{`(SELECT "paid" FROM (SELECT 'no' AS paid))`, "paid", "no"},
		{"log(100) > 4", "true", "false"},
		{"substr('abc', 0, 2) || ltrim('x', 'xa')", "aba", "a"},
		{"array_position(array(1), 2)", "0", "NULL"},
		{"size(array_distinct(array(1, NULL, 1, NULL)))", "2", "1"},
		{"(SELECT v FROM (VALUES (1), (NULL)) t(v) ORDER BY v LIMIT 1)", "NULL", "1"},
		{"(SELECT max(n) FILTER (v = 1) FROM (SELECT v, count(*) OVER (ORDER BY v ASC, 1 DESC ROWS UNBOUNDED PRECEDING) AS n FROM (VALUES (1), (NULL)) t(v)))", "2", "1"},
	} {
		expect(t, c[0], p.evaluate("dialect: spark", c[0]), "x: "+c[1])
		expect(t, c[0], p.evaluate("dialect: duckdb", c[0]), "x: "+c[2])
	}
	expect(t, "no equal", p.evaluate("dialect: spark", "hash(1)"), "error: not supported")
	expect(t, "quotes", p.evaluate("dialect: spark", `'it\'s' || "a\"" || r'\d'`), `x: it'sa"\d`)

	const odd = `a\' "\n` + "\n"
	p.Params = map[string]any{"odd": odd}
	expect(t, "a value stays itself", p.evaluate("dialect: spark", `'{odd}' || "{odd}" || {{odd}}`), "x: "+odd+odd+odd)
}

func TestAFlowThatMixesDialectsMustNameOne(t *testing.T) {
	p := newProject(t, "orders.csv", orders, "q.sql", "SELECT concat(store, 'x') AS c FROM input_0")
	const month = "{type: with_column, column: m, expression: \"date_format(`sold on`, 'yyyy')\"}"
	for _, step := range []string{
		"{type: sql, query_file: q.sql}", `{type: filter, condition: 'store = "north"'}`, "{type: select, columns: [CAST(amount AS INT) AS n]}",
		"{type: quality_gate, rules: [{type: sql, condition: \"dayofweek(DATE '2026-03-01') < 9\"}]}",
	} {
		expect(t, step, p.run(straight(month, step)).show(""), "error: dialect: spark, or dialect: duckdb")
	}
	p.must(straight("{type: sql, query_file: q.sql}"), straight(month, `{type: sql, query: 'SELECT "sold on" FROM input_0 ORDER BY 1'}`),
		"dialect: duckdb\n"+straight(month, "{type: sql, query_file: q.sql}"))
}
