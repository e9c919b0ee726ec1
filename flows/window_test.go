package flows_test

import (
	"fmt"
	"testing"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

const windowFlow = `
timezone: America/New_York
window: {last: 3d, step: 1d}
input: {connection: "SOURCE", query: "SELECT * FROM t WHERE at >= '{StartDate}' AND at < '{EndDate}'"}
output: {connection: "DW", table: copy, mode: replace_window, window_column: at}
`

func TestWindowsAdjoin(t *testing.T) {
	eachEngine(t, func(t *testing.T, database string) {
		kind := map[byte]string{'p': "timestamp", 'm': "datetime(6)", 's': "TIMESTAMP"}[database[0]]
		p := newProject(t, windowFlow, "SOURCE", database, "DW", database)
		p.exec(database, "CREATE TABLE t (id int, at "+kind+")")
		for day := 16; day <= 20; day++ {
			p.exec(database, fmt.Sprintf("INSERT INTO t VALUES (%[1]d0, '2026-03-%[1]d 00:00:00'), (%[1]d9, '2026-03-%[1]d 23:59:59.999999')", day))
		}
		result := p.run()
		p.equal(result.Windows, "[{2026-03-17 2026-03-18 succeeded} {2026-03-18 2026-03-19 succeeded} {2026-03-19 2026-03-20 succeeded}]")
		p.equal(result.Nodes["input"].Rows, 6)

		p.exec(database, "DELETE FROM t WHERE id IN (170, 180)")
		p.Start, p.End = "2026-03-18", "2026-03-19"
		p.run()
		p.holds(database, "SELECT id FROM copy ORDER BY 1", "170 179 189 190 199")
	})
}

func TestWindowFollowsTheZoneAcrossAClockChange(t *testing.T) {
	database := testdb.Postgres(t)
	p := newProject(t, windowFlow, "SOURCE", database, "DW", database)
	p.exec(database, "CREATE TABLE t AS SELECT at FROM generate_series(timestamptz '2026-03-07 00:00Z', '2026-03-11 00:00Z', '1 hour') at")
	p.Start, p.End = "2026-03-08", "2026-03-09"
	p.run()
	p.holds(database, "SELECT count(*), extract(hour FROM min(at) AT TIME ZONE 'UTC') FROM copy", "23|5")
}

func windowedFleet(t *testing.T, warehouse string, replacements ...string) (p *project, a, b string) {
	p, a, b = fleet(t, warehouse, append(replacements, incremental, "window: {step: 1d}\n", "mode: upsert, keys: [store, id]", "mode: append",
		"*", "id, at, abs(v) AS v", fromCursor, " WHERE at >= '{StartDate}' AND at < '{EndDate}'")...)
	p.Start, p.End = "2026-03-01", "2026-03-04"
	p.exec(a, "INSERT INTO t VALUES (3, '2026-03-03 00:00:00', 0)")
	p.exec(b, "INSERT INTO t VALUES (3, '2026-03-03 00:00:00', 0); UPDATE t SET v = -9223372036854775808 WHERE id = 2") // abs overflows
	return p, a, b
}

func TestBackfillResumes(t *testing.T) {
	warehouse := testdb.SQLite(t)
	p, _, b := windowedFleet(t, warehouse)
	result, _ := p.fails("overflow")
	p.equal(result.Windows, "[{2026-03-01 2026-03-02 succeeded} {2026-03-02 2026-03-03 failed}]")
	p.exec(b, "UPDATE t SET v = 0")
	p.equal(len(p.run().Windows), 2)
	p.holds(warehouse, allRows, "a|1 a|2 a|3 b|1 b|2 b|3")
	p.equal(len(p.run().Windows), 3) // a finished backfill starts afresh
}

func TestSourceThatFailsAWindowWaitsThere(t *testing.T) {
	warehouse := testdb.SQLite(t)
	p, _, b := windowedFleet(t, warehouse, "retry: 0", continuing)
	p.run(flows.Partial)
	p.holds(warehouse, allRows, "a|1 a|2 a|3 b|1")
	p.exec(b, "UPDATE t SET v = 0")
	p.run()
	p.holds(warehouse, allRows, "a|1 a|2 a|3 b|1 b|2 b|3")
}

func TestSourceThatIsStillDownHoldsUpNoOther(t *testing.T) {
	warehouse := testdb.SQLite(t)
	p, a, _ := windowedFleet(t, warehouse, "retry: 0", continuing, "nodes:\n", `nodes:
  - {id: day, type: extract, connection: "sqlite:a.db", query: "SELECT '{StartDate}' AS day"}
  - {id: log, type: load, inputs: [day], connection: "{ENV_DW}", table: days, mode: append}
`)
	p.exec(a, "UPDATE t SET v = -9223372036854775808 WHERE id = 3")
	p.fails("overflow")
	p.exec(a, "UPDATE t SET v = 0")
	p.run(flows.Partial)
	p.holds(warehouse, allRows, "a|1 a|2 a|3 b|1")
	p.exec(p.sqlite("b"), "UPDATE t SET v = 0")
	p.run()
	p.holds(warehouse, "SELECT count(*), count(DISTINCT day) FROM days", "3|3")
}

func TestWindowAboveACursorIsRefused(t *testing.T) {
	warehouse := testdb.SQLite(t)
	p, a, _ := fleet(t, warehouse)
	p.exec(a, "INSERT INTO t VALUES (3, '2026-03-10 00:00:00', 0)")
	p.run()
	p.Start, p.End = "2026-03-05", "2026-03-12"
	p.refused("nothing in", "uses it")
	p.edit("'{LastDataPoint}'", "'{StartDate}' AND at < '{EndDate}'")
	p.refused("above the cursor of b (2026-03-02 00:00:00)", "--start 2026-03-02")
	p.Start = "2026-03-02"
	p.run()
}

func TestRollingWindowRereadsTheOthersWhileOneIsDown(t *testing.T) {
	warehouse := testdb.SQLite(t)
	p, a, b := fleet(t, warehouse, incremental, "window: {last: 2d, step: 1d}\n", "retry: 0", continuing,
		fromCursor, " WHERE at >= '{StartDate}' AND at < '{EndDate}'")
	p.offline(b)
	p.run(flows.Partial)
	p.exec(a, "INSERT INTO t VALUES (3, '2026-03-18 12:00:00', 0)")
	p.run(flows.Partial)
	p.holds(warehouse, allRows, "a|3")
}
