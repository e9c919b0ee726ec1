package flows_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/data/db/sqlserver/tdstest"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

const fleetFlow = `
incremental: {target: save, column: at, initial: "2026-01-01 00:00:00", lookback: 1d}
nodes:
  - id: rows
    type: extract
    connection_variable: STORES
    source_column: store
    retry: 0
    query: SELECT * FROM t WHERE at >= '{LastDataPoint}'
  - {id: save, type: load, inputs: [rows], connection: "{ENV_DW}", table: t, mode: upsert, keys: [store, id]}
-- starflow.yaml --
variables: {STORES: ["sqlite:a.db", "sqlite:b.db"]}
`

// fleet has two stores, a and b, each with the rows 1 and 2.
func fleet(t *testing.T, warehouse string, replacements ...string) (p *project, a, b string) {
	p = newProject(t, fleetFlow, replacements...)
	p.Environ = []string{"ENV_DW=" + warehouse}
	const table = "CREATE TABLE t (id INTEGER, at TIMESTAMP, v INTEGER); INSERT INTO t VALUES (1, '2026-03-01 00:00:00', 0), (2, '2026-03-02 00:00:00', 0)"
	return p, p.sqlite("a", table), p.sqlite("b", table)
}

// offline takes a SQLite store away, until the function that it returns is called.
func (p *project) offline(store string) (back func()) {
	path := strings.TrimPrefix(store, "sqlite:")
	p.must(os.Rename(path, path+".away"))
	return func() { p.must(os.Rename(path+".away", path)) }
}

const (
	allRows     = "SELECT store, id FROM t ORDER BY 1, 2"
	incremental = "incremental: {target: save, column: at, initial: \"2026-01-01 00:00:00\", lookback: 1d}\n"
	fromCursor  = " WHERE at >= '{LastDataPoint}'"
	continuing  = "retry: 0\n    on_source_error: continue"
)

func TestStoreThatWasOfflineCatchesUp(t *testing.T) {
	eachEngine(t, func(t *testing.T, warehouse string) {
		for name, replacements := range map[string][]string{
			"lookback": nil,
			"script": {", lookback: 1d", "", "{LastDataPoint}'", "{Text}'", "  - {id: save", strings.ReplaceAll("\n"+
				script("second", `variables = {"Text": str(Cutoff)}`)+
				script("first", "import datetime\nvariables = {'Cutoff': LastDataPoint - datetime.timedelta(days=1)}"), "\n", "\n  ") + "- {id: save"},
			"table": {"query: SELECT * FROM t" + fromCursor, "table: T"},
		} {
			t.Run(name, func(t *testing.T) {
				p, a, b := fleet(t, warehouse, append(replacements, "retry: 0", continuing)...)
				p.exec(warehouse, "DROP TABLE IF EXISTS t")
				p.run()
				p.exec(a, "INSERT INTO t VALUES (3, '2026-03-19 00:00:00', 0)")
				p.exec(b, "INSERT INTO t VALUES (3, '2026-03-05 00:00:00', 0)")
				back := p.offline(b)
				result := p.run(flows.Partial)
				p.equal(result.Nodes["rows"].Sources["b"].Status, flows.Failed)
				p.holds(warehouse, allRows, "a|1 a|2 a|3 b|1 b|2")

				back()
				p.sqlite("c", "CREATE TABLE t (id INTEGER, at TIMESTAMP, v INTEGER); INSERT INTO t VALUES (1, '2026-01-02 00:00:00', 0)")
				p.write("starflow.yaml", `variables: {STORES: "sqlite:a.db,sqlite:b.db,sqlite:c.db"}`)
				result = p.run()
				p.equal(result.Nodes["rows"].Sources["a"].Rows, 1)
				p.holds(warehouse, allRows, "a|1 a|2 a|3 b|1 b|2 b|3 c|1")
			})
		}
	})
}

func TestOneFailedSourceCommitsNothing(t *testing.T) {
	warehouse := testdb.Postgres(t)
	p, a, b := fleet(t, warehouse)
	p.run()
	p.exec(a, "INSERT INTO t VALUES (3, '2026-03-03 00:00:00', 0)")
	p.offline(b)
	result, _ := p.fails(`source "b"`)
	p.equal(result.Nodes["rows"].Status, flows.Failed)
	p.holds(warehouse, allRows, "a|1 a|2 b|1 b|2")

	p.Sources = []string{"a"}
	p.run()
	p.holds(warehouse, allRows, "a|1 a|2 a|3 b|1 b|2")

	p.Sources = nil
	p.edit("retry: 0", continuing)
	p.offline(a)
	p.fails("all 2 sources failed")
}

func TestSourceThatBreaksHalfwayKeepsItsOldRows(t *testing.T) {
	good, bad := testdb.Postgres(t), testdb.Postgres(t)
	for mode, want := range map[string]string{
		"append":                              "bad|2|0 good|40002|40000",
		"overwrite":                           "bad|2|0 good|40000|40000",
		"upsert, keys: [store, id]":           "bad|2|0 good|40001|40000",
		"replace_window, window_column: at":   "bad|2|0 good|40000|40000",
		"upsert, keys: [store, id], DELETING": "bad|2|0 good|40000|40000",
		"scd2, keys: [store, id], DELETING":   "bad|2|0 good|40002|40000",
	} {
		t.Run(mode, func(t *testing.T) {
			warehouse := testdb.Postgres(t)
			p := newProject(t, `
nodes:
  - id: rows
    type: extract
    connection_variable: STORES
    source_column: store
    on_source_error: continue
    query: SELECT id, v / divisor AS v, date '{StartDate}' AS at, repeat('x', 300) AS filler FROM t
  - {id: save, type: load, inputs: [rows], connection: "DW", table: t, mode: `+strings.Replace(mode, "DELETING", "delete_missing: true", 1)+`}
-- starflow.yaml --
variables: {STORES: {good: "GOOD", bad: "BAD"}}
`, "DW", warehouse, "GOOD", good, "BAD", bad)
			if strings.HasPrefix(mode, "replace_window") {
				p.Start, p.End = "2026-03-01", "2026-03-02"
			} else {
				p.edit("{StartDate}", "2026-03-01")
			}
			for _, store := range []string{good, bad} {
				p.exec(store, "DROP TABLE IF EXISTS t; CREATE TABLE t AS SELECT id, 0 AS v, 1 AS divisor FROM generate_series(0, 1) id")
			}
			p.run()
			p.Now = p.Now.Add(time.Hour)
			for store, broken := range map[string]int{good: 0, bad: 39_000} {
				p.exec(store, fmt.Sprintf("TRUNCATE t; INSERT INTO t SELECT id, 1, (id <> %d)::int FROM generate_series(1, 40000) id", broken))
			}
			p.contains(p.run(flows.Partial).Nodes["rows"].Sources["bad"].Error, "division by zero")
			p.holds(warehouse, "SELECT store, count(*), sum(v) FROM t GROUP BY 1 ORDER BY 1", want)
		})
	}
}

func TestRefusedBecauseTheyDestroyRows(t *testing.T) {
	const upsert = "mode: upsert, keys: [store, id]"
	for name, c := range map[string]struct {
		replacements []string
		want         string
	}{
		"keys":           {[]string{"[store, id]", "[id]"}, "leave out the source_column"},
		"overwrite":      {[]string{upsert, "mode: overwrite"}, "mode: overwrite removes the rows that its input lacks"},
		"table":          {[]string{upsert, "mode: overwrite", "query: SELECT * FROM t" + fromCursor, "table: t"}, "read from LastDataPoint on"},
		"delete_missing": {[]string{upsert, upsert + ", delete_missing: soft"}, "delete_missing removes"},
		"scd2":           {[]string{"upsert", "scd2, delete_missing: true"}, "delete_missing removes"},
		"by a script": {[]string{upsert, "mode: overwrite", "'{LastDataPoint}'", "'{C}'\n  - {id: c, type: configurator, script: 'variables = dict(C=LastDataPoint)'}"},
			`configurator "c" reads LastDataPoint`},
		"steps":   {[]string{incremental, "window: {last: 2d, step: 1d}\n", "LastDataPoint", "StartDate", upsert, "mode: overwrite"}, "one window at a time"},
		"tenants": {[]string{"variables:", "tenants: {x: {}, y: {}}\nvariables:"}, `tenants "x" and "y" write to the same target`},
	} {
		t.Run(name, func(t *testing.T) {
			warehouse := testdb.SQLite(t)
			p, _, _ := fleet(t, warehouse, c.replacements...)
			if p.contains(p.check(), c.want); name == "tenants" {
				p.Tenant = "y"
			}
			p.refused(c.want)
			p.holds(warehouse, "SELECT count(*) FROM sqlite_master", "0")
		})
	}
}

func TestSourcesThatGiveOneKeyOtherValuesCommitNothing(t *testing.T) {
	warehouse := testdb.SQLite(t)
	p, _, b := fleet(t, warehouse, "[store, id]", "[id]", incremental, "", fromCursor, "", "    source_column: store\n", "")
	p.run()
	p.exec(b, "UPDATE t SET v = 7 WHERE id = 2")
	p.fails(`the sources "a" and "b" give different rows with the same id`)
	p.holds(warehouse, "SELECT id, v FROM t ORDER BY 1", "1|0 2|0")
}

func TestModeFromAVariableIsRefusedToo(t *testing.T) {
	p, _, _ := fleet(t, testdb.SQLite(t), "mode: upsert", `mode: "{M}"`, "nodes:", "nodes:\n  - {id: m, type: configurator, script: 'variables = dict(M=\"overwrite\")'}")
	p.refused("mode: overwrite removes")
}

func TestPartialOverwriteNeedsTheSourceColumn(t *testing.T) {
	warehouse := testdb.SQLite(t)
	p, _, b := fleet(t, warehouse, "upsert, keys: [store, id]", "overwrite", incremental, "", fromCursor, "", "source_column: store", "on_source_error: continue")
	p.offline(b)
	p.fails("only some sources were read", "would remove the rows of")
	p.holds(warehouse, "SELECT count(*) FROM sqlite_master", "0")
}

func TestVariableThatDiffersStaysInItsExtract(t *testing.T) {
	p, a, _ := fleet(t, testdb.SQLite(t), "-- starflow.yaml", `  - {id: note, type: execute, connection: "{ENV_DW}", sql: "SELECT '{LastDataPoint}'"}`+"\n-- starflow.yaml")
	p.exec(a, "INSERT INTO t VALUES (3, '2026-03-09 00:00:00', 0)")
	p.run()
	p.fails(`node "note"`, "{LastDataPoint} differs between the sources")
}

func TestCompaniesStackedByOneQuery(t *testing.T) {
	eachEngine(t, func(t *testing.T, warehouse string) {
		p := newProject(t, `
incremental: {column: n, by: company, initial: 0, lookback: 1}
nodes:
  - id: setup
    type: configurator
    script: |
      variables = {"Q": " UNION ALL ".join(f"SELECT * FROM t WHERE company = '{c}' AND n > {LastDataPoints.get(c, 0)}" for c in "xyz")}
  - {id: rows, type: extract, connection: "sqlite:erp.db", query: "{Q}"}
  - {id: save, type: load, inputs: [rows], connection: "DW", table: t, mode: upsert, keys: [company, n]}
`, "DW", warehouse)
		erp := p.sqlite("erp", "CREATE TABLE t (company VARCHAR(5), n INTEGER); INSERT INTO t VALUES ('x', 5), ('y', 100)")
		p.run()
		p.exec(erp, "INSERT INTO t VALUES ('x', 6), ('z', 1)")
		result := p.run()
		p.contains(asJSON(result.Variables), `"LastDataPoint":4,`, `"x":4`, `"y":99`)
		p.holds(warehouse, "SELECT company, n FROM t ORDER BY 1, 2", "x|5 x|6 y|100 z|1")
	})
}

func TestFutureValueNeverBecomesTheCursor(t *testing.T) {
	eachEngine(t, func(t *testing.T, warehouse string) {
		for _, kind := range []string{"TIMESTAMP", "TEXT"} {
			p, a, b := fleet(t, warehouse, "lookback:", "type: timestamp, lookback:")
			p.exec(warehouse, "DROP TABLE IF EXISTS t")
			for _, store := range []string{a, b} {
				p.exec(store, "ALTER TABLE t RENAME TO old; CREATE TABLE t (id INTEGER, at "+kind+", v INTEGER); INSERT INTO t SELECT * FROM old")
			}
			p.exec(a, "INSERT INTO t VALUES (9, '2099-01-01 00:00:00', 0)")
			p.contains(textOf(p.run().Warnings), "at is more than a day in the future in 1 row of a")
			p.exec(a, "INSERT INTO t VALUES (3, '2026-03-03 00:00:00', 0)")
			p.run()
			p.holds(warehouse, allRows, "a|1 a|2 a|3 a|9 b|1 b|2")

			p.edit("mode: upsert, keys: [store, id]", "mode: append")
			p.fails("2099-01-01", "append")
			p.holds(warehouse, "SELECT count(*) FROM t", "6")
		}
	})
}

func TestNullCursorsAreLoaded(t *testing.T) {
	for name, condition := range map[string]string{
		"plain":    "at >= '{LastDataPoint}'",
		"function": "date(t.at) >= date({{LastDataPoint}}) AND at < '2030-01-01' ORDER BY id",
		"between":  "(at BETWEEN '{LastDataPoint}' AND '2030-01-01')",
		"loaded":   "at >= '{LastDataPoint}' OR at IS NULL",
	} {
		t.Run(name, func(t *testing.T) {
			warehouse := testdb.SQLite(t)
			p, _, b := fleet(t, warehouse, "at >= '{LastDataPoint}'", condition)
			p.equal(textOf(p.run().Warnings), "")
			p.exec(b, "INSERT INTO t VALUES (3, NULL, 0)")
			p.equal(textOf(p.run().Warnings), "")
			p.holds(warehouse, allRows, "a|1 a|2 b|1 b|2 b|3")
		})
	}
}

func TestTiesAndLateCommits(t *testing.T) {
	source, warehouse := testdb.Postgres(t), testdb.Postgres(t)
	p := newProject(t, `
incremental: {column: at, initial: "2026-01-01", lookback: 10m}
input: {connection: "SOURCE", table: t}
output: {connection: "DW", table: t, mode: upsert, keys: id}
`, "SOURCE", source, "DW", warehouse)
	p.exec(source, "CREATE TABLE t (id int, at timestamp)")
	slow, err := testdb.Open(t, source).Begin()
	p.must(err)
	_, err = slow.Exec("INSERT INTO t VALUES (1, '2026-03-01 09:56')")
	p.must(err)
	p.exec(source, "INSERT INTO t VALUES (2, '2026-03-01 10:05')")
	p.run()
	p.must(slow.Commit())
	p.exec(source, "INSERT INTO t VALUES (3, '2026-03-01 10:05')")
	result := p.run()
	p.holds(warehouse, "SELECT id FROM t ORDER BY 1", "1 2 3")
	p.equal(*result.Lookback, flows.Lookback{Needed: "9m", InUse: "10m", Recent: "9m"})
	p.contains(textOf(result.Warnings), "near the edge")

	p.exec(source, "INSERT INTO t VALUES (4, '2026-03-01 10:04')")
	result = p.run()
	p.equal(*result.Lookback, flows.Lookback{Needed: "1m", InUse: "10m", Recent: "9m"})
	p.equal(textOf(result.Warnings), "")
}

func TestDriftIsReportedBySource(t *testing.T) {
	warehouse := testdb.Postgres(t)
	p, a, b := fleet(t, warehouse, "keys:", "schema_change: fail, keys:")
	p.run()
	p.exec(b, "ALTER TABLE t ADD Note TEXT; UPDATE t SET Note = 'new'")
	result, _ := p.fails("Note")
	p.contains(textOf(result.Warnings), `column "Note" is missing (so NULL) in a; text in b`)

	p.edit("schema_change: fail, ", "")
	p.run()
	p.holds(warehouse, `SELECT DISTINCT store, "Note" FROM t ORDER BY 1`, "a|NULL b|new")

	p.exec(a, "ALTER TABLE t ADD note BLOB; UPDATE t SET note = x'ff00'")
	p.fails(`its column`, "no type holds both")
}

func TestFleetOfSeveralEngines(t *testing.T) {
	postgres, mysql, warehouse := testdb.Postgres(t), testdb.MySQL(t), testdb.Postgres(t)
	p := newProject(t, `
input:
  connection_variable: STORES
  source_column: store
  queries:
    postgres: SELECT 1::smallint AS id, 1.5::numeric(4,1) AS "Price", '{text}' AS t
    mariadb: SELECT CAST(18446744073709551615 AS UNSIGNED) AS ID, 22.25 AS price, '{text}' AS t
    mssql: SELECT CAST(3 AS bigint) AS [id], CAST(0.5 AS decimal(3,1)) AS [PRICE], '{text}' AS [t]
output: {connection: "DW", table: t}
-- starflow.yaml --
variables: {STORES: {p: "PG", m: "MY", s: "MS"}}
`, "MS", tdstest.Emulated(t).URL(), "PG", postgres, "MY", mysql, "DW", warehouse)
	p.Params = map[string]any{"text": `it's a \ {trap}`}
	p.run()
	p.holds(warehouse, "SELECT * FROM t ORDER BY store", `18446744073709551615|22.25|it's a \ {trap}|m 1|1.50|it's a \ {trap}|p 3|0.50|it's a \ {trap}|s`)
}

func TestTenantsShareATableByTenantColumn(t *testing.T) {
	eachEngine(t, func(t *testing.T, warehouse string) {
		p, a, _ := fleet(t, warehouse, "keys:", "tenant_column: tenant, keys:", "variables:", "tenants: {x: {}, y: {}}\nvariables:")
		p.fails("needs a tenant")
		p.exec(a, "INSERT INTO t VALUES (3, '2026-03-19 00:00:00', 0)")
		for _, p.Tenant = range []string{"x", "y"} {
			p.equal(p.run().Nodes["save"].Rows, 5) // y does not start from x's cursor
		}
		p.edit(incremental, "")
		p.edit(fromCursor, " WHERE id = 1")
		p.edit("mode: upsert", "mode: overwrite")
		p.run()
		p.holds(warehouse, "SELECT tenant, count(*) FROM t GROUP BY 1 ORDER BY 1", "x|5 y|2")
	})
}

func TestTargetNamedByAScriptBelongsToItsFirstTenant(t *testing.T) {
	p, _, _ := fleet(t, "", `connection: "{ENV_DW}"`, "connection_variable: DW", "variables:", "tenants: {x: {}, y: {}}\nvariables:",
		"nodes:", "nodes:\n  - {id: dw, type: configurator, script: 'variables = dict(DW=\"sqlite:dw.db\")'}")
	p.Tenant = "x"
	p.run()
	p.run()
	p.Tenant = "y"
	p.refused(`tenants "x" and "y" write to the same target`)
}

func TestReconcile(t *testing.T) {
	eachEngine(t, func(t *testing.T, warehouse string) {
		p, a, b := fleet(t, warehouse)
		p.run()
		compare := func() string {
			comparisons, err := flows.Reconcile(t.Context(), p.load(), "", p.Options)
			p.must(err)
			return fmt.Sprint(comparisons[0].Differences)
		}
		p.equal(compare(), "[]")
		p.exec(a, "UPDATE t SET v = 7 WHERE id = 1")
		p.exec(b, "DELETE FROM t WHERE id = 2")
		p.equal(compare(), "[{a 2026-03-01 sum(v) 7 0} {b 2026-03-02 rows 0 1}]")
		p.Start = "2026-03-02"
		p.equal(compare(), "[{b 2026-03-02 rows 0 1}]")
		p.Start, p.Sources = "", []string{"a"}
		p.equal(compare(), "[{a 2026-03-01 sum(v) 7 0}]")
	})
}

// SQL Server here is the in-process server of package tdstest, behind the real driver.
func TestSQLServerAsSourceAndTarget(t *testing.T) {
	middle, warehouse := tdstest.Emulated(t).URL(), testdb.Postgres(t)
	p, a, _ := fleet(t, middle)
	onward := newProject(t, `
incremental: {column: at, initial: "2026-01-01"}
input: {connection: "MIDDLE", table: t}
output: {connection: "DW", table: t, mode: upsert, keys: [store, id]}
`, "MIDDLE", middle, "DW", warehouse)
	p.run()
	onward.run()
	p.exec(a, "INSERT INTO t VALUES (3, '2026-03-02 00:00:00.123456', 0)")
	p.run()
	p.equal(onward.run().Nodes["input"].Rows, 3)
	p.holds(warehouse, "SELECT count(*), max(at)::text FROM t", "5|2026-03-02 00:00:00.123456")
}
