package engine

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/records"
)

func TestNothingOpensUntilNeeded(t *testing.T) {
	folder := t.TempDir()
	e := New(Options{TempDir: folder})
	if entries, _ := os.ReadDir(folder); len(entries) > 0 || e.db.Ptr != nil {
		t.Error("New opened the database")
	}
	if err := e.Close(); err != nil {
		t.Error(err)
	}
}

func TestEveryTypeSurvivesARoundTrip(t *testing.T) {
	f := newFixture(t, Options{})
	const rows = `SELECT i, CASE WHEN i % 3 > 0 THEN i % 2 = 0 END b, (i % 100)::TINYINT i8, i::UBIGINT + 18446744073709000000 u64, i::FLOAT / 4 f,
		CASE WHEN i % 5 > 0 THEN repeat('ç', i % 20) END s, encode(i::VARCHAR) bytes, NULL nothing,
		(i * 0.25)::DECIMAL(9,2) d9, 1234567890123456.12345678901234 + i d30,
		CASE WHEN i = 7 THEN DATE 'infinity' ELSE DATE '2020-01-01' + i::INT END d,
		CASE WHEN i = 8 THEN TIMESTAMP '-infinity' ELSE make_timestamp(i * 1000001) END ts, make_timestamptz(i) instant,
		TIME '10:00:00.000001' tod, to_hours(i) + to_months(1) span,
		CASE WHEN i % 7 > 0 THEN [i, NULL, i + 1][1:i % 4] END list,
		CASE WHEN i % 11 > 0 THEN {a: i, n: NULL, b: {c: CASE WHEN i % 2 = 0 THEN i::VARCHAR END, l: [{z: i}]}} END nested,
		MAP {'k': i, 'j': NULL} m, [NULL] nothings
		FROM range(17000) r(i)`
	direct, through := f.query(rows), f.query("SELECT * FROM t", f.stream(rows))
	if !direct.Schema().Equal(through.Schema()) {
		t.Errorf("the schema changed:\n%v\n%v", direct.Schema(), through.Schema())
	}
	if want := show(direct); want != show(through) || len(want) < 17000 {
		t.Errorf("the rows changed: %.300s, %v", want, through.Err())
	}
	expect(t, "late row", show(f.query("SELECT nested.b.l[1].z, list, m['k'] FROM t WHERE i = 16999", f.stream(rows))), "16999|[16999,null,17000]|16999")
}

func TestResultsHaveTheTypesOfRecords(t *testing.T) {
	f := newFixture(t, Options{})
	for expression, want := range map[string]string{
		"sum(1::BIGINT)": "decimal(38, 0) 1",
		"'00112233-4455-6677-8899-AABBCCDDEEFF'::UUID": "utf8uuid 00112233-4455-6677-8899-aabbccddeeff",
		"to_json([1])":                         "utf8json [1]",
		"'a'::ENUM('a')":                       "utf8 a",
		"TIMESTAMP_NS '2020-01-01 01:02:03.5'": "timestamp[us] 2020-01-01 01:02:03.5",
		"[1, 2]::HUGEINT[2]":                   "list<item: decimal(38, 0), nullable> [1,2]",
	} {
		r := f.query("SELECT " + expression + " AS x")
		field := r.Schema().Field(0)
		expect(t, expression, fmt.Sprint(field.Type)+string(records.LogicalOf(field))+" "+show(r), want)
	}
	for expression, want := range map[string]string{
		"170141183460469231731687303715884105727":      "error: DECIMAL(38,0)",
		"TIMESTAMP_NS '2020-01-01 01:02:03.000000001'": `error: column "x": the value "2020-01-01 01:02:03.000000001" has nanoseconds`,
		"row(1, 2)": `error: column "x"`,
		"1 AS x, 2": `error: two columns are named "x"`,
	} {
		expect(t, expression, f.evaluate("SELECT "+expression+" AS x"), want)
	}
}

func TestMetadataFollowsColumnsThatPassThrough(t *testing.T) {
	f := newFixture(t, Options{})
	code := records.WithMetadata(arrow.Field{Name: "code", Type: arrow.BinaryTypes.String}, "length", "5")
	other := arrow.Field{Name: "other", Type: arrow.BinaryTypes.String}
	for sql, want := range map[string]bool{
		"SELECT * FROM t WHERE code > 'a'":                         true,
		"SELECT code AS c FROM t":                                  true,
		"SELECT c FROM (SELECT t.code AS c FROM t) GROUP BY ALL":   true,
		"SELECT code AS other, other AS code FROM t":               true,
		"SELECT other AS code, code AS other FROM t":               false,
		"SELECT code || 'x' AS code FROM t":                        false,
		"SELECT * REPLACE (code || 'x' AS code) FROM t":            false,
		"SELECT code AS c FROM (SELECT other AS code FROM t)":      false,
		"SELECT code FROM (SELECT repeat(code, 9) AS code FROM t)": false,
		"SELECT code FROM t UNION ALL SELECT other FROM t":         false,
	} {
		if got := f.query(sql, f.fromJSON("[]", code, other)).Schema().Field(0).HasMetadata(); got != want {
			t.Errorf("%s: has metadata = %v", sql, got)
		}
	}
}

func TestNumbersOfAnySizeAreNeverComparedAsText(t *testing.T) {
	f := newFixture(t, Options{})
	amount := records.WithLogical(arrow.Field{Name: "n", Type: arrow.BinaryTypes.String}, records.Numeric)
	const plain, long = `[{"n":"10"},{"n":"9.5"}]`, `[{"n":"0.33333333333333333333333333"}]`
	for _, c := range [][3]string{
		{"SELECT max(n) FROM t", plain, "10.000000000"},
		{"SELECT n AS m FROM t ORDER BY m", plain, "9.500000000; 10.000000000"},
		{"SELECT n FROM t ORDER BY 1", plain, "9.500000000; 10.000000000"},
		{"SELECT n FROM t WHERE n IS NOT NULL", long, "0.33333333333333333333333333"},
		{"SELECT CAST(n AS DOUBLE) > 0.3 FROM t", long, "true"},
		{"SELECT n + 1 FROM t", long, `error: column "n": the value "0.33333333333333333333333333" does not fit`},
		{"SELECT n + 1 FROM t", `[{"n":"NaN"}]`, `error: "NaN" does not fit`},
	} {
		expect(t, c[0], f.evaluate(c[0], f.fromJSON(c[1], amount)), c[2])
	}
}

func TestDecimalNaNIsRefusedWhereItIsUsed(t *testing.T) {
	f := newFixture(t, Options{})
	input := func() array.RecordReader {
		rows := f.fromJSON(`[{"id":1,"d":"1.5"}]`, arrow.Field{Name: "id", Type: arrow.PrimitiveTypes.Int64},
			arrow.Field{Name: "d", Type: &arrow.Decimal128Type{Precision: 9, Scale: 2}})
		rows.Next()
		rows.Record().Column(1).(*array.Decimal128).Values()[0] = records.DecimalNaN
		reader, _ := array.NewRecordReader(rows.Schema(), []arrow.Record{rows.Record()})
		return reader
	}
	expect(t, "used", f.evaluate("SELECT d FROM t", input()), `error: column "d": a decimal is NaN`)
	expect(t, "not used", f.evaluate("SELECT id FROM t", input()), "1")
}

func TestAnInputMayBeScannedTwice(t *testing.T) {
	f := newFixture(t, Options{})
	for sql, want := range map[string]string{
		"SELECT count(*) FROM t":                                                                                          "5000",
		"SELECT count(*) FROM t a JOIN input_0 b ON a.i = b.i + 1":                                                        "4999",
		"SELECT count(*) FROM t WHERE i > (SELECT avg(i) FROM t)":                                                         "2500",
		"SELECT count(*) FROM t WHERE i IN (SELECT i + 4990 FROM t)":                                                      "10",
		"SELECT count(*) FROM (FROM t QUALIFY count(*) OVER (PARTITION BY i % 3000) > 1)":                                 "4000",
		"SELECT count(DISTINCT i % 7), count(DISTINCT i % 9), sum(i % 2) FROM t":                                          "7|9|2500",
		"SELECT count(*) FROM (SELECT sum(i) FROM t GROUP BY CUBE (i % 2, i % 3))":                                        "12",
		"SELECT i FROM t ORDER BY i DESC LIMIT 1":                                                                         "4999",
		"WITH c AS NOT MATERIALIZED (FROM t) SELECT (SELECT max(i) FROM c), (SELECT count(*) FROM c)":                     "4999|5000",
		"WITH RECURSIVE c(n) AS (SELECT 0::BIGINT UNION ALL SELECT i FROM c JOIN t ON i = n + 1000) SELECT max(n) FROM c": "4000",
	} {
		expect(t, sql, f.evaluate(sql, f.stream("SELECT i FROM range(5000) r(i)")), want)
	}
}

func TestAnInputsErrorIsPassedOn(t *testing.T) {
	f := newFixture(t, Options{})
	broken := errors.New("the connection was cut")
	for _, sql := range []string{"SELECT * FROM t", "SELECT count(*) FROM t", "SELECT * FROM t LIMIT 1", "SELECT * FROM t WHERE false", "SELECT 1 AS one"} {
		r := f.query(sql, &scripted{RecordReader: f.stream("FROM range(50000)"), atEnd: func() error { return broken }})
		if show(r); !errors.Is(r.Err(), broken) {
			t.Errorf("%s: %v", sql, r.Err())
		}
	}
	panics := &scripted{RecordReader: f.stream("FROM range(5)"), atEnd: func() error { panic("oops") }}
	expect(t, "panic", f.evaluate("FROM t", panics), "error: oops")
}

func TestCancellingStopsAQuery(t *testing.T) {
	f := newFixture(t, Options{})
	for _, delay := range []time.Duration{0, 50 * time.Millisecond} {
		ctx, cancel := context.WithTimeout(t.Context(), delay)
		r, err := f.Select(ctx, Step{SQL: "SELECT sum(hash(i)) FROM range(1000000000000) r(i)"})
		if err != nil {
			t.Fatal(err)
		}
		if r.Next() || !errors.Is(r.Err(), context.DeadlineExceeded) {
			t.Errorf("after %v: %v", delay, r.Err())
		}
		r.Release()
		cancel()
	}
	if r := f.query("FROM t", f.stream("FROM range(1000000000000)")); !r.Next() { // and is released unfinished
		t.Error(r.Err())
	}
}

// piped reads a stream in a goroutine of its own, as a flow's edge does.
type piped struct {
	array.RecordReader
	records chan arrow.Record
	current arrow.Record
}

func pipe(group *sync.WaitGroup, rows array.RecordReader) *piped {
	p := &piped{RecordReader: rows, records: make(chan arrow.Record)}
	group.Go(func() {
		defer close(p.records)
		for rows.Next() {
			rows.Record().Retain()
			p.records <- rows.Record()
		}
	})
	return p
}

func (p *piped) Record() arrow.Record { return p.current }

func (p *piped) Next() bool {
	if p.current != nil {
		p.current.Release()
	}
	p.current = <-p.records
	return p.current != nil
}

func TestMoreQueriesThanThreadsMayFeedEachOther(t *testing.T) {
	f := newFixture(t, Options{Memory: 2 * memoryPerThread})
	var group sync.WaitGroup
	rows := f.stream("SELECT i FROM range(100000) r(i)")
	for i := range 12 {
		rows = pipe(&group, f.query([]string{"SELECT i + 1 AS i FROM t", "SELECT i FROM t GROUP BY i", "FROM t ORDER BY i"}[i%3], rows))
	}
	expect(t, "chain", f.evaluate("SELECT count(*), min(i) FROM t", rows), "100000|4")
	group.Wait()
}

func TestTheClockIsFrozen(t *testing.T) {
	f := newFixture(t, Options{})
	expect(t, "clock", f.evaluate(`SELECT current_timestamp()::VARCHAR a, current_timestamp::VARCHAR b, now() = transaction_timestamp() c,
		current_date d, current_date() e, localtimestamp f, ago(INTERVAL 1 DAY)::DATE g, age(TIMESTAMP '2026-02-28')::VARCHAR h`),
		"2026-03-01 23:30:00-03|2026-03-01 23:30:00-03|true|2026-03-01|2026-03-01|2026-03-01 23:30:00|2026-02-28|1 day")
}

func TestAFlowsSQLReachesNoFile(t *testing.T) {
	f := newFixture(t, Options{})
	folder := t.TempDir()
	path := filepath.Join(folder, "private.csv")
	if err := os.WriteFile(path, []byte("a\n1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	file := Text(path)
	expect(t, "trusted", show(f.step(Step{SQL: "FROM read_csv(" + file + ")", Trusted: true})), "1")
	for _, sql := range []string{
		"FROM read_csv(" + file + ")", "FROM " + file, "FROM private.csv", `FROM "private.csv"`, "FROM read_text(" + file + ")", "FROM glob('*')",
		"SELECT (SELECT max(a) FROM " + file + ") AS a", "FROM range(1) JOIN " + file + " ON true", "FROM range((SELECT a FROM " + file + "))",
		"SELECT 1 UNION FROM " + file, "FROM " + file + " PIVOT (count(*) FOR a IN (1))", "SELECT 1 ORDER BY (FROM " + file + ")",
		`FROM (WITH "private.csv" AS (SELECT 1) SELECT 2), "private.csv"`, "FROM query('FROM private.csv')", "FROM query_table('private.csv')",
		"SELECT json_serialize_plan('FROM private.csv')", "SELECT ('FROM private.csv').json_serialize_plan()", "FROM starflow_scan(1)",
		"FROM duckdb_settings()", "FROM pg_catalog.pg_settings", "SELECT current_setting('temp_directory')",
	} {
		if got := f.evaluate(sql); got != "error: "+noFiles {
			expect(t, sql, got, "error: "+noFiles)
		}
	}
	for _, sql := range []string{
		"COPY (SELECT 1) TO 'out.csv'", "SELECT 1; SELECT 2", "ATTACH 'x.db'", "SET threads = 1", "CREATE TABLE x (a INT)", "DESCRIBE " + file, "",
		"WITH x AS (INSERT INTO t VALUES (1) RETURNING *) FROM x", "WITH x AS (COPY (SELECT 1) TO 'out.csv') FROM x",
	} {
		expect(t, sql, f.evaluate(sql), "error: "+oneSelect)
	}
	if entries, _ := os.ReadDir(folder); len(entries) != 1 {
		t.Errorf("files were written: %v", entries)
	}
	expect(t, "typo", f.evaluate("FROM input0", f.stream("SELECT 1 AS a")), `error: unknown table "input0"; did you mean "input_0"?`)
}
