package delta

import (
	"fmt"
	"strings"
	"testing"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"pgregory.net/rapid"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/records"
)

func TestEveryTypeComesBack(t *testing.T) {
	f := newFixture(t)
	want := f.show(everyType)
	for _, spec := range []Spec{appending, merging("id"), overwriting.by("flag", "tiny", "single", "exact", "C/n / msn: (a, b)", "day", "zoneless", "instant")} {
		f := f.fresh()
		f.write(spec, everyType)
		f.expect(fmt.Sprint(spec), f.rows(), want)
		f.expect("a merge of the same rows", f.try(merging("id"), everyType), "v0 +0 ~0 =2 -0")
	}
	f.write(appending, `SELECT 255::UTINYINT AS a, 18446744073709551615::UBIGINT AS b, TIME '08:00:00.5' AS c, INTERVAL 30 HOUR AS d,
		'00112233-4455-6677-8899-aabbccddeeff'::UUID AS e, '{"a": 1}'::JSON AS f, 1 AS file_index, 2 AS file_row_number, 3 AS filename`)
	f.expect("stand-ins", f.columns(), "a short, b decimal(20,0), c string, d string, e string, f string, file_index integer, file_row_number integer, filename integer")
	f.expect("their values", f.rows(), `255|18446744073709551615|08:00:00.5|30:00:00|00112233-4455-6677-8899-aabbccddeeff|{"a": 1}|1|2|3`)
	f.expect("their marks", records.LogicalOf(f.snapshot().Schema().Field(4)), "uuid")
	f.expect("names of DuckDB's own", f.try(merging("file_index"), "SELECT 1 AS file_index, 5 AS file_row_number"), "v1 +0 ~1 =0 -0")
}

// A number of more than 38 digits is kept as text, and still orders as a number.
func TestWideNumbers(t *testing.T) {
	f := newFixture(t)
	wide := strings.Repeat("1", 45) + ".5"
	schema := arrow.NewSchema([]arrow.Field{records.DecimalField("n", 50, 1)}, nil)
	record, _, err := array.RecordFromJSON(f.env.Memory, schema, strings.NewReader(`[{"n": "9.0"}, {"n": "`+wide+`"}]`))
	if err != nil {
		t.Fatal(err)
	}
	defer record.Release()
	rows := must(array.NewRecordReader(schema, []arrow.Record{record}))
	defer rows.Release()
	f.finish(f.table().Load(t.Context(), appending, rows))
	f.expect("column", f.columns(), "n string")
	f.expect("rows", f.rows(), wide+"; 9.0")
	f.expect("cursor", f.cursors(db.CursorQuery{Column: "n"}), "<nil>="+wide)
	f.expect("an equal key", f.try(merging("n"), "SELECT 9 AS n"), "v0 +0 ~0 =1 -0")
}

func TestRefusedValues(t *testing.T) {
	f := newFixture(t)
	for sql, want := range map[string]string{
		"SELECT 'infinity'::TIMESTAMP AS p, 1 AS n":       `column "p" holds an infinite timestamp`,
		"SELECT 'a' AS p, ['-infinity'::DATE] AS n":       `column "n.element" holds an infinite date`,
		"SELECT '' AS p, 1 AS n":                          "empty text, which a Delta table would turn into NULL",
		"SELECT [1] AS p, 1 AS n":                         "nested or binary",
		"SELECT 1 AS p":                                   "names every column",
		"SELECT 1 AS pp, 2 AS n":                          `unknown column "p"`,
		`SELECT 1 AS p, 2 AS "é", 3 AS "É"`:               "cannot tell the columns",
		"SELECT 1 AS p, error('late') AS n FROM range(9)": "late",
	} {
		f.expect(sql, f.try(appending.by("p"), sql), "error: "+want)
	}
	f.expect("the table", f.rows(), "error: there is no Delta table")
	f.expect("files left", f.onDisk(), "0")
}

func TestOverwrite(t *testing.T) {
	f := newFixture(t)
	f.expect("no rows", f.try(overwriting.by("day"), "SELECT DATE '2026-01-01' AS day, 1.5::DECIMAL(9,2) AS amount WHERE false"), "v0 +0 ~0 =0 -0")
	f.expect("their types", f.columns(), "day date, amount decimal(9,2)")
	f.write(appending, "SELECT DATE '2026-01-01' + range::INT AS day, 1 AS amount FROM range(3)")
	f.expect("other columns", f.try(overwriting, "SELECT 'x' AS amount, DATE '2026-02-01' AS day"), "v2 +1 ~0 =0 -3")
	f.expect("keep the partitioning", fmt.Sprint(f.columns(), f.snapshot().PartitionBy()), "amount string, day date[day]")
	f.expect("fixed columns", f.try(Spec{Mode: Overwrite, FixedColumns: true}, "SELECT 1 AS other"), `error: added column "other"`)
	f.expect("other partitions", f.try(appending.by("amount"), "SELECT 'x' AS amount"), "error: is partitioned by [day]")
	f.expect("nothing", f.try(overwriting, "SELECT 'x' AS amount, DATE '2026-02-01' AS day WHERE false"), "v3 +0 ~0 =0 -1")
	f.expect("leaves nothing", f.rows(), "")
	f.expect("an old version", f.over(f.table().At(t.Context(), 1))("SELECT count(*), sum(amount) FROM t"), "3|3.00")

	f = f.fresh()
	f.write(appending, "SELECT range AS id FROM range(3)")
	f.edit(0, `\"nullable\":true`, `\"nullable\":false`)
	f.expect("NOT NULL", f.try(overwriting, "FROM (VALUES (7), (NULL)) t(id)"), `error: column "id" is NOT NULL`)
	f.expect("keeps the old rows", f.rows(), "0; 1; 2")
}

func TestOverwriteOfSomeSources(t *testing.T) {
	f := newFixture(t)
	for _, partitionBy := range [][]string{nil, {"store"}} {
		f := f.fresh()
		f.write(appending.by(partitionBy...), "FROM (VALUES ('a', 'north', 1), ('a', 'south', 2), ('a', 'east', 3), ('b', 'north', 4), ('a', NULL, 5)) t(tenant, store, n)")
		spec := Spec{Mode: Overwrite, Scope: []db.Match{{Column: "tenant", Values: []string{"a"}}}, SourceColumn: "store",
			Coverage: func() db.Coverage { return db.Coverage{Partial: true, Sources: []string{"north", "east"}} }}
		f.expect("partial", f.try(spec, "SELECT 'a' AS tenant, 'north' AS store, 1e10::BIGINT AS n"), "v1 +1 ~0 =0 -2")
		f.expect("rows", f.rows(), "a|NULL|5; a|north|10000000000; a|south|2; b|north|4")
		spec.Scope = nil
		f.expect("a source renamed", f.try(spec, "SELECT 'NORTH' AS store"), `error: a row's store is "NORTH"`)
		f.expect("fewer columns", f.try(spec, "SELECT 'north' AS store"), "v2 +1 ~0 =0 -2")
		f.expect("rows", f.rows(), "NULL|north|NULL; a|NULL|5; a|south|2")
	}
}

func TestMerge(t *testing.T) {
	f := newFixture(t)
	for start := 0; start < 30; start += 10 {
		f.write(appending, fmt.Sprintf("SELECT range AS id, 'old' AS name, 1 AS kept FROM range(%d, %d)", start, start+10))
	}
	before := f.snapshot().Files
	f.expect("merge", f.try(merging("ID"), "FROM (VALUES (5, 'old'), (15, 'new'), (25, 'old'), (99, 'new')) t(id, NAME)"), "v3 +1 ~1 =2 -0")
	f.expect("rows", f.query("FROM t WHERE name = 'new'"), "15|new|1; 99|new|NULL")
	after := f.snapshot().Files
	f.expect("files left alone", fmt.Sprint(len(after), after[0].Path == before[0].Path, after[1].Path == before[2].Path), "3 true true")
	f.expect("count", f.query("SELECT count(*), count(DISTINCT id) FROM t"), "31|31")

	twice := "FROM (VALUES (1, 'b', 2), (1, 'a', 3), (1, 'c', NULL), (2, 'x', 1), (2, 'y', 1)) t(id, name, kept)"
	f.write(merging("id"), twice)
	f.expect("the last wins", f.query("FROM t WHERE id IN (1, 2)"), "1|c|NULL; 2|y|1")
	l := must(f.start(Spec{Mode: Merge, Keys: []string{"id"}, NewestBy: "kept", Watch: &db.Watch{Column: "kept"}}, twice))
	f.expect("newest", fmt.Sprint(f.finish(l, nil), l.Result.Superseded, l.Result.Oldest), "v5 +0 ~1 =1 -03 map[:3]")
	f.expect("wins", f.query("FROM t WHERE id IN (1, 2)"), "1|a|3; 2|y|1")

	f.expect("NULL key", f.try(merging("id", "name"), "FROM (VALUES (1, NULL), (1, NULL), (2, 'x')) t(id, name)"), `error: the key "name" is NULL in 2 rows`)
	f.expect("no such key", f.try(merging("nam"), "SELECT 1 AS id, 'a' AS name"), `error: did you mean "name"`)
	f.expect("no rows", f.try(merging("id"), "SELECT 1 AS id WHERE false"), "v5 +0 ~0 =0 -0")
}

// Random loads must leave the table as they leave a map.
func TestLoadsAgainstAModel(t *testing.T) {
	f := newFixture(t)
	type row struct{ id, part, value int }
	rows := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) row {
		return row{rapid.IntRange(0, 12).Draw(t, "id"), rapid.IntRange(0, 2).Draw(t, "part"), rapid.IntRange(0, 2).Draw(t, "value")}
	}), 1, 6)
	for _, partitionBy := range [][]string{nil, {"part"}} {
		f, model := f.fresh(), map[int]row{}
		for step := range 8 {
			spec, batch := merging("id").by(partitionBy...), rows.Example(step)
			if step == 3 {
				clear(model)
				spec, batch = overwriting, batch[:1]
			}
			for _, r := range batch {
				model[r.id] = r
			}
			literal := func(r row) string { return fmt.Sprintf("(%d, nullif(%d, 0), nullif(%d, 0))", r.id, r.part, r.value) }
			f.write(spec, "FROM (VALUES "+join(batch, ", ", literal)+") t(id, part, value)")
			var all []row
			for _, r := range model {
				all = append(all, r)
			}
			f.expect(fmt.Sprint("step ", step), f.rows(), f.show("VALUES "+join(all, ", ", literal)))
		}
	}
}

func TestEvolution(t *testing.T) {
	f := newFixture(t)
	f.write(appending, "SELECT 1 AS id, 1.5 AS amount, {a: 1} AS record, NULL AS later, [] AS items, DATE '2026-01-01' AS day")
	f.write(appending, "SELECT 2::BIGINT AS ID, 2.500 AS amount, {b: 'x', a: 2} AS record, 'n' AS note")
	f.expect("values that fit widen nothing", f.columns(),
		"id integer, amount decimal(2,1), record struct<a: integer, b: string>, later string, items array<string>, day date, note string")
	f.expect("and rewrite nothing", f.onDisk(), "2")
	f.write(merging("id"), "SELECT 5000000000 AS id, 10.25 AS amount, 7 AS later, [{n: 1}] AS items, TIMESTAMP '2026-01-02 03:04:05' AS day")
	f.expect("others do", f.columns(),
		"id long, amount decimal(4,2), record struct<a: integer, b: string>, later integer, items array<struct<n: integer>>, day timestamp_ntz, note string")
	f.expect("rows", f.query("SELECT id, amount, record.b, later, len(items), day, note FROM t"),
		"1|1.50|NULL|NULL|0|2026-01-01 00:00:00|NULL; 2|2.50|x|NULL|NULL|NULL|n; 5000000000|10.25|NULL|7|1|2026-01-02 03:04:05|NULL")
	f.expect("protocol", f.snapshot().protocol, "{3 7 [timestampNtz] [appendOnly invariants timestampNtz]}")
	f.write(appending, "SELECT {a: 1.5} AS record")
	f.expect("within a struct", f.query("SELECT record.a FROM t WHERE record IS NOT NULL"), "1.0; 1.5; 2.0")

	f.expect("text", f.try(appending, "SELECT 'abc' AS id"), `error: column "id" is long in the table, and the value "abc"`)
	f.expect("a struct", f.try(appending, "SELECT {a: 1} AS note"), `error: column "note" is string in the table, and the rows bring`)
	f.expect("a float", f.try(appending, "SELECT 0.125::DOUBLE AS amount"), `error: column "amount" is decimal(4,2)`)
	f.expect("fixed", f.try(Spec{Mode: Append, FixedColumns: true}, "SELECT 1000.5 AS amount"), `error: column "amount" is decimal(4,2)`)
	f.expect("versions", f.snapshot().Version, "3")
}

func TestOddPartitionValues(t *testing.T) {
	f := newFixture(t)
	odd := []string{"a/b", "..", "a b", "100%", "%2F", "a=b", "ação", "NULL", "__HIVE_DEFAULT_PARTITION__", "*", "[a]", "?#", "it's", "a\nb", `\`, "A", "a", "a+b", strings.Repeat("é", 400)}
	sql := "SELECT unnest([NULL, 'a' || chr(0), " + join(odd, ", ", engine.Text) + `]) AS "_a b", 1 AS partition`
	f.write(appending.by("_a b"), sql)
	f.expect("rows", f.rows(), f.show(sql))
	f.expect("files", fmt.Sprint(len(f.snapshot().Files), f.onDisk()), "21 21")
}

func TestLargeFilesAreSplit(t *testing.T) {
	f := newFixture(t)
	f.write(appending, "SELECT -1::BIGINT AS id, 'x' AS text")
	f.configure(`"delta.targetFileSize":"100000"`)
	f.write(appending, "SELECT range AS id, range::VARCHAR AS text FROM range(300000)")
	if files := len(f.snapshot().Files); files < 3 {
		t.Errorf("%d files", files)
	}
	f.expect("merge", f.try(merging("id"), "SELECT 200000 AS id, 'new' AS text"), "v2 +0 ~1 =0 -0")
	f.expect("rows", f.query("SELECT count(*), sum(id), max(text) FILTER (id = 200000) FROM t"), "300001|44999849999|new")
	f.expect("rewritten", must(f.table().History(t.Context(), 1))[0].FilesRemoved, "1")
}

func BenchmarkLoad(b *testing.B) {
	const rows = "SELECT range AS id, range % 200 AS store, md5(range::VARCHAR) AS text, TIMESTAMP '2026-01-01' + to_seconds(range) AS changed FROM range(1000000)"
	for name, spec := range map[string]Spec{"append": appending, "partitioned": appending.by("store"), "merge": merging("store", "id")} {
		b.Run(name, func(b *testing.B) {
			f := newFixture(b)
			for b.Loop() {
				f.fresh().write(spec, rows)
			}
		})
	}
}
