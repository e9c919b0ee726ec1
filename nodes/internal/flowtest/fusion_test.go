package flowtest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// randomSteps returns steps over the columns id, k, s and n, which each of them keeps.
func randomSteps(random *rand.Rand) (steps []string) {
	const other = "with: {format: parquet, path: other.parquet}"
	for range 2 + random.IntN(5) {
		n := random.IntN(6) + 2
		choices := [][]string{
			{fmt.Sprintf("{type: filter, condition: id %% %d > 0}", n)},
			{fmt.Sprintf("{type: filter, condition: k < %d OR s IS NULL}", n*3)},
			// The first filter guards the cast, and no later one may overtake it.
			{"{type: filter, condition: \"s NOT LIKE 'x%'\"}", "{type: cast, columns: {s: int}}", "{type: filter, condition: s > 3}", "{type: cast, columns: {s: string}}"},
			{fmt.Sprintf("{type: with_column, columns: {k: (k + id) %% %d, n: n + k}}", n*4)},
			{"{type: with_column, column: n, expression: 'sum(k) OVER (ORDER BY id, k ROWS 2 PRECEDING)'}"},
			{"{type: struct, column: p, fields: {a: k, b: {c: s}}}", "{type: select, columns: [id, p.a AS k, p.b.c AS s, n]}"},
			{"{type: rename, mappings: {id: k, k: id}}", "{type: rename, mappings: {k: id, id: k}}"},
			{"{type: sort, columns: [k desc]}"},
			{"{type: drop_duplicates, columns: [k, s]}"},
			{"{type: sql, query: 'SELECT * FROM input_0 WHERE n >= (SELECT median(n) FROM input_0) ORDER BY ALL'}"},
			// These give rows in no set order.
			{"{type: group_by, by: [k, s], agg: [min(id) AS id, sum(n) AS n]}", "{type: sort, columns: id}"},
			{"{type: join, on: k, how: left, " + other + "}", "{type: select, columns: [id, k, s, 'nvl(r.n, l.n) AS n']}", "{type: sort, columns: id}"},
			{"{type: join, on: k, how: " + []string{"leftsemi", "leftanti"}[n%2] + ", " + other + "}", "{type: sort, columns: id}"},
		}
		steps = append(steps, choices[random.IntN(len(choices))]...)
	}
	return steps
}

func TestFusedAndUnfusedGraphsAgree(t *testing.T) {
	p := newProject(t)
	made := p.run(`nodes:
- {id: a, type: sql, query: "SELECT i AS id, (hash(i) % 20)::BIGINT AS k, CASE i % 7 WHEN 0 THEN NULL WHEN 1 THEN 'x' ELSE (i % 31)::VARCHAR END AS s, (i % 97 * 0.25)::DECIMAL(18,2) AS n FROM range(5000) r(i)"}
- {id: b, type: sql, query: "SELECT i * 2 AS k, i * 1.5 AS n FROM range(6) r(i)"}
- {id: text, type: write, inputs: [a], path: rows.csv}
- {id: columns, type: write, inputs: [a], path: rows.parquet}
- {id: other, type: write, inputs: [b], path: other.parquet}`)
	if made.err != nil {
		t.Fatal(made.err)
	}
	for seed := range uint64(24) {
		steps, format := randomSteps(rand.New(rand.NewPCG(seed, 5))), []string{"csv", "parquet"}[seed%2]
		run := func(between string) (outcome, []int64) {
			flow := fmt.Sprintf("input: {format: %s, path: rows.%[1]s}\noutput: {format: csv, path: out.csv}\ntransformations:\n", format)
			for i, step := range steps {
				flow += fmt.Sprintf("%s- {id: s%d, %s\n", between, i, strings.TrimPrefix(step, "{"))
			}
			o := p.run(flow, "output")
			if o.err != nil {
				t.Fatalf("%s%v", flow, o.err)
			}
			var counts []int64
			for i := range steps {
				counts = append(counts, o.Nodes[fmt.Sprint("s", i)].Rows)
			}
			return o, counts
		}
		fused, fusedCounts := run("")
		unfused, unfusedCounts := run("- {type: barrier}\n")
		a, b := fused.tables["output"], unfused.tables["output"]
		if !slices.Equal(a.names, b.names) || !slices.Equal(a.types, b.types) || !slices.Equal(a.rows, b.rows) || !slices.Equal(fusedCounts, unfusedCounts) {
			t.Errorf("seed %d: %s\n  fused %v %.200s\nunfused %v %.200s", seed, strings.Join(steps, "\n"),
				fusedCounts, fused.show("output"), unfusedCounts, unfused.show("output"))
		}
	}
}

// A value that nothing uses is computed only if its node runs as a query of its own.
func TestNeighboursRunAsOneQuery(t *testing.T) {
	p := newProject(t, "orders.csv", orders)
	const compute, drop = "{type: with_column, column: unused, expression: 'store::INT'}", "{type: select, columns: id}"
	expect(t, "fused", p.run(straight(compute, drop), "output").show("output"), "id: 1; 2; 3; 4")
	expect(t, "apart", p.run(straight(compute, "{type: barrier}", drop), "output").show("output"), "error: Could not convert")
}

func TestAGraphMaySplitAndJoinAgain(t *testing.T) {
	o := newProject(t).run(`nodes:
- {id: rows, type: sql, query: "SELECT i, i // 2 AS pair, i % 2 AS side, repeat('x', 40) AS pad FROM range(600000) r(i)"}
- {id: sides, type: split, inputs: [rows], split_field: side, segments: [{value: 0, label: even}, {value: 1, label: odd}]}
- {id: pairs, type: join, inputs: [sides.even, sides.odd], on: pair}
- {id: both, type: union, inputs: [pairs, rows], allow_missing_columns: true}
- {id: out, type: group_by, inputs: [both], agg: [count(*) AS n, sum(i_r - i) AS gaps]}`, "out")
	expect(t, "diamond", o.show("out"), "n|gaps: 900000|300000")
}
