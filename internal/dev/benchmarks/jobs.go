package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// job is a race. Its first contender is measured against the fastest of the others.
type job struct {
	name, title string
	// goal is the most that the ratio of their times should be.
	goal float64
	// memoryGoal, if set, is the same for their peak memory.
	memoryGoal float64
	// streams means that the first contender should stay within streamingMemory.
	streams bool
	setUp   func(*bench) []contender
	// measure, if set, takes the place of the race.
	measure func(*bench)
}

// contender is one way to do a job.
type contender struct {
	name    string
	command []string
	env     []string
	// reset, if set, undoes the last run.
	reset func()
	// digest sums up what a run gave. Contenders of one size must agree.
	digest func(stdout []byte) string
	size   int
	// want, if set, is how the digest must start.
	want string
}

var peerJobs = []job{
	{name: "copy", title: "1M rows, PostgreSQL to PostgreSQL", goal: 1, streams: true, setUp: func(b *bench) []contender {
		ours := b.copying(b.rows(1e6))
		return []contender{ours, ours.by("psql pipe", "bash", "-ec", copyOut+`psql -X "$ENV_TARGET" -c "COPY orders FROM STDIN (FORMAT binary)"`)}
	}},
	{name: "parquet", title: "1M rows, PostgreSQL to Parquet", goal: 0.55, streams: true, setUp: func(b *bench) []contender {
		ours := b.exporting(b.rows(1e6))
		return []contender{ours, ours.by("ConnectorX", b.peer("connectorx", "python"), "parquet_connectorx.py")}
	}},
	{name: "stores", title: "40 MariaDB stores of 25,000 rows to PostgreSQL", goal: 0.45, streams: true, setUp: func(b *bench) []contender {
		ours := b.gathering(40, b.rows(25_000))
		return []contender{ours, ours.by("ConnectorX", b.peer("connectorx", "python"), "stores_connectorx.py")}
	}},
	{name: "upsert", title: "Upsert of 300,000 rows, 5% changed", goal: 0.45, streams: true, setUp: func(b *bench) []contender {
		ours := b.upserting(b.rows(300_000))
		return []contender{ours, ours.by("ON CONFLICT", "bash", "-ec", copyOut+`psql -X -v ON_ERROR_STOP=1 "$ENV_TARGET" -f upsert.sql`)}
	}},
	{name: "script", title: "Mapping script on 50,000 rows", goal: 0.2, setUp: func(b *bench) []contender {
		ours := b.mapping(b.rows(50_000))
		return []contender{ours, ours.by("pandas", b.peer("frames", "python"), "mapping_pandas.py")}
	}},
	{name: "loops", title: "Plain loops over ints, f-strings and dicts", goal: 2, setUp: func(b *bench) []contender {
		steps := b.rows(4e6)
		check(os.WriteFile(b.path("loops.json"), fmt.Appendf(nil, `{"variables": {"STEPS": %d}}`, steps), 0o644))
		ours := contender{name: "Starflow", command: []string{b.starflow, "script", "loops.py", "--case", "loops.json"}, digest: func(stdout []byte) string {
			var variables struct{ Answer string }
			check(json.Unmarshal(stdout, &variables))
			return variables.Answer
		}}
		peer := fmt.Sprintf(`import json, runpy; print(json.dumps(runpy.run_path("loops.py", {"STEPS": %d})["variables"]))`, steps)
		return []contender{ours, ours.by("CPython", b.peer("frames", "python"), "-c", peer)}
	}},
	{name: "merge", title: "20 merges and sorts of 200,000 rows in a script", goal: 2, setUp: func(b *bench) []contender {
		ours := b.summing("merge.py", b.rows(200_000))
		peer := fmt.Sprintf(`import json, runpy; print(json.dumps(runpy.run_path("merge.py", {"ROWS": %d})["variables"]))`, ours.size)
		return []contender{ours, ours.by("pandas", b.peer("frames", "python"), "-c", peer)}
	}},
	{name: "query", title: "10M rows, Parquet through filter, join and grouping", goal: 1.1, setUp: func(b *bench) []contender {
		ours := b.querying(b.rows(10e6))
		return []contender{ours, ours.by("DuckDB", b.peer("frames", "duckdb"), "-f", "query.sql"), ours.by("Polars", b.peer("frames", "python"), "query_polars.py")}
	}},
	{name: "start", title: "One trivial configurator", goal: 0.25, setUp: func(b *bench) []contender {
		ours := contender{name: "Starflow", command: append(b.flow("start"), "--json"), want: "42", digest: func(stdout []byte) string {
			var result struct{ Variables struct{ Answer int } }
			check(json.Unmarshal(stdout, &result))
			return fmt.Sprint(result.Variables.Answer)
		}}
		return []contender{ours, ours.by("import pandas", b.peer("frames", "python"), "-c", `import pandas; print('{"variables": {"Answer": %d}}' % (6 * 7))`)}
	}},
}

var scalingJobs = []job{
	tenfold("copy", func(b *bench, times int) contender { return b.copying(b.rows(times * 1e6)) }),
	tenfold("parquet", func(b *bench, times int) contender { return b.exporting(b.rows(times * 1e6)) }),
	tenfold("stores", func(b *bench, times int) contender { return b.gathering(40, b.rows(times*25_000)) }),
	{name: "windows", title: "Windows in a script, at ten times the rows and the width", goal: 11, setUp: func(b *bench) []contender {
		large, small := b.summing("windows.py", b.rows(400_000)), b.summing("windows.py", b.rows(40_000))
		large.name, small.name = "ten times", "once"
		return []contender{large, small}
	}},
	{name: "sources", title: "1,000 sources of 10 rows against 100", goal: 10, streams: true, setUp: func(b *bench) []contender {
		many, few := b.gathering(1000, 10), b.gathering(100, 10)
		many.name, few.name = "1,000 sources", "100 sources"
		return []contender{many, few}
	}},
}

func tenfold(name string, at func(b *bench, times int) contender) job {
	return job{name: name + "-x10", title: "`" + name + "` at ten times the rows", goal: 11, memoryGoal: 1.5, streams: true, setUp: func(b *bench) []contender {
		large, small := at(b, 10), at(b, 1)
		large.name, small.name = "ten times", "once"
		return []contender{large, small}
	}}
}

const copyOut = `set -o pipefail; psql -X "$ENV_SOURCE" -c "COPY orders TO STDOUT (FORMAT binary)" | `

// by is the same work, done by another program.
func (c contender) by(name string, command ...string) contender {
	c.name, c.command = name, command
	return c
}

func (b *bench) peer(environment, program string) string {
	return filepath.Join(b.peers, environment, "bin", program)
}

func (b *bench) flow(name string) []string {
	return []string{b.starflow, "run", "--quiet", name + ".yaml"}
}

// loading runs a flow that fills the target's table of orders, which reset makes anew.
func (b *bench) loading(flow string, rows int, reset []string, env string) contender {
	target := b.target()
	return contender{
		name: "Starflow", command: b.flow(flow), env: []string{env, "ENV_TARGET=" + target}, size: rows, want: fmt.Sprint(rows, " "),
		reset:  func() { execute(target, append(reset, "CHECKPOINT")...) },
		digest: func([]byte) string { return tableDigest(target) },
	}
}

const dropKey = "ALTER TABLE orders DROP CONSTRAINT orders_pkey"

func (b *bench) copying(rows int) contender {
	from := b.orders(rows)
	c := b.loading("copy", rows, append(postgresOrders(0), dropKey), "ENV_SOURCE="+from)
	c.want = tableDigest(from)
	return c
}

func (b *bench) upserting(rows int) contender {
	from := b.orders(rows)
	c := b.loading("upsert", rows, slices.Insert(postgresOrders(rows), 1, "UPDATE orders SET quantity = 0 WHERE id % 20 = 0", "CLUSTER orders USING orders_pkey"), "ENV_SOURCE="+from)
	c.want = tableDigest(from)
	return c
}

func (b *bench) gathering(stores, rows int) contender {
	return b.loading("stores", stores*rows, append(postgresOrders(0), dropKey, "ALTER TABLE orders ALTER gift TYPE smallint USING 0, ADD store text"),
		"ENV_STORES="+strings.Join(b.stores(stores, rows), ","))
}

// writing runs a flow that writes result.parquet. Columns gives its values the same types, whoever wrote them.
func (b *bench) writing(flow, columns string) contender {
	return contender{
		name: "Starflow", command: b.flow(flow),
		reset: func() { check(os.RemoveAll(b.path("result.parquet"))) },
		digest: func([]byte) string {
			return b.duckDB("SELECT count(*) || ' ' || sum(hash(" + columns + ")) FROM 'result.parquet'")
		},
	}
}

func (b *bench) exporting(rows int) contender {
	c := b.writing("parquet", "id, customer_id::int, status, quantity::int, unit_price::decimal(12, 2), weight, gift, ordered_on::date, updated_at::timestamp, note")
	c.env, c.size, c.want = []string{"ENV_SOURCE=" + b.orders(rows)}, rows, fmt.Sprint(rows, " ")
	return c
}

func (b *bench) querying(rows int) contender {
	b.once(fmt.Sprint("parquet_", b.scale), func() { b.duckDB(fmt.Sprintf("SET VARIABLE rows = %d;\n%s", rows, source("orders.duckdb.sql"))) })
	return b.writing("query", "region, ordered_on, orders::bigint, revenue::decimal(18, 2)")
}

func (b *bench) mapping(rows int) contender {
	var table [][]string
	for unit := range (rows + 1) / 2 {
		name := fmt.Sprint("UNIDADE ", unit)
		table = append(table, []string{name, "NOTA", fmt.Sprint("SF2", unit)}, []string{name, "CLIENTE", fmt.Sprint("SA1", unit)})
	}
	check(os.WriteFile(b.path("mapping.json"), fmt.Appendf(nil, `{"inputs": [{"columns": [{"name": "UNIDADE", "type": "text"}, `+
		`{"name": "APELIDO", "type": "text"}, {"name": "TABELA", "type": "text"}], "rows": %s}]}`, must(json.Marshal(table))), 0o644))
	return contender{name: "Starflow", command: []string{b.starflow, "script", "mapping.py", "--case", "mapping.json", "--reveal"}, digest: func(stdout []byte) string {
		var variables map[string]string
		check(json.Unmarshal(stdout, &variables))
		return fmt.Sprintf("%x", sha256.Sum256(must(json.Marshal(variables))))
	}}
}

// summing runs a script that is given ROWS and sets Sums.
func (b *bench) summing(script string, rows int) contender {
	given := fmt.Sprint(script, rows, ".json")
	check(os.WriteFile(b.path(given), fmt.Appendf(nil, `{"variables": {"ROWS": %d}}`, rows), 0o644))
	return contender{name: "Starflow", command: []string{b.starflow, "script", script, "--case", given}, size: rows, digest: func(stdout []byte) string {
		var variables struct{ Sums []int }
		check(json.Unmarshal(stdout, &variables))
		return fmt.Sprint(variables.Sums)
	}}
}
