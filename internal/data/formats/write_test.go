package formats

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/records"
)

func TestTextKeepsEveryDigit(t *testing.T) {
	f := newFixture(t)
	const row = `SELECT 1234567890123456.12345678901234 d, 'nan'::DOUBLE f, '' e, NULL n, 'a"b' || chr(10) q, '\x00\xff'::BLOB b,
		TIMESTAMPTZ '2024-01-02 03:04:05.000001+00' t, {l: [1.50, NULL]} s, ('{"x":' || chr(10) || '1.10}')::JSON j`
	for name, want := range map[string]string{
		"out.csv": "d,f,e,n,q,b,t,s,j\n" + `1234567890123456.12345678901234,NaN,"",,"a""b` + "\n" +
			`",AP8=,2024-01-02 03:04:05.000001+00:00,"{""l"":[1.50,null]}","{""x"":` + "\n1.10}\"\n",
		"out.jsonl": `{"d":1234567890123456.12345678901234,"f":"NaN","e":"","n":null,"q":"a\"b\n","b":"AP8=",` +
			`"t":"2024-01-02 03:04:05.000001+00:00","s":{"l":[1.50,null]},"j":{"x": 1.10}}` + "\n",
	} {
		expect(t, name, f.write(Target{Format: FormatOf(name), Path: name}, f.query(row))+f.text(name), "ok"+want)
	}
}

func TestParquetKeepsTypes(t *testing.T) {
	f := newFixture(t)
	const row = `SELECT 1234567890123456.12345678901234 d, '00112233-4455-6677-8899-aabbccddeeff'::UUID u, repeat('9', 50)::BIGNUM n,
		18446744073709551615::UBIGINT big, 'infinity'::TIMESTAMP t, now() z, TIME '01:02:03.000004' c, [{a: 1}] l, MAP {'k': 1} m, NULL nothing`
	expect(t, "write", f.write(Target{Format: Parquet, Path: "out.parquet"}, f.query(row)), "ok")
	expect(t, "read", f.read(Parquet, "out.parquet", ReadOptions{}), show(f.query(row)))
	expect(t, "write", f.write(Target{Format: Parquet, Path: "out.parquet"}, f.query("SELECT -to_hours(30) - to_microseconds(1) i")), "ok")
	expect(t, "interval", f.read(Parquet, "out.parquet", ReadOptions{}), "i text: -30:00:00.000001")
}

func TestParquetFilesAreStackedExactly(t *testing.T) {
	f := newFixture(t)
	for name, sql := range map[string]string{"a1": "SELECT 9007199254740993 x", "a2": "SELECT 'n' y, 0.5 x", "b1": "SELECT 1 x", "b2": "SELECT 'x' x"} {
		expect(t, name, f.write(Target{Format: Parquet, Path: name + ".parquet"}, f.query(sql)), "ok")
	}
	expect(t, "widened", f.read(Parquet, "a?.parquet", ReadOptions{}), "x decimal(20,1), y text: 9007199254740993.0|NULL; 0.5|n")
	expect(t, "clash", f.read(Parquet, "b?.parquet", ReadOptions{}), `error: column "x" is int32 in b1.parquet and text in b2.parquet`)
}

func TestAnyTextSurvivesARoundTrip(t *testing.T) {
	f, random := newFixture(t), rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "é", "😀", ",", ";", "\t", "|", `"`, "\n", "\r", "\r\n", " ", `\`, "=", "'", "+", "@", "1", "#", "{", "]"}
	for round := range 30 {
		rows := []string{"(0, 'x', 'y')"}
		for id := range 1 + random.IntN(20) {
			cells := [2]string{"NULL", "NULL"}
			for i := range cells {
				text := ""
				for range random.IntN(6) {
					text += pieces[random.IntN(len(pieces))]
				}
				if random.IntN(8) > 0 {
					cells[i] = engine.Text(text)
				}
			}
			rows = append(rows, fmt.Sprintf("(%d, %s, %s)", id, cells[0], cells[1]))
		}
		sql := fmt.Sprintf("SELECT id::BIGINT id, a, b FROM (VALUES %s) t(id, a, b), range(%d) r(copy) ORDER BY copy, id, a", strings.Join(rows, ", "), 1+round/26*2000)
		name := []string{"out.csv", "out.csv.gz", "out.json", "out.jsonl"}[round%4]
		options := WriteOptions{KeepFormulas: round%8 == 0, Delimiter: []string{",", ";", "tab"}[round%3], BOM: round%5 == 0}
		expect(t, sql, f.write(Target{Format: FormatOf(name), Path: name, Options: options}, f.query(sql)), "ok")
		expect(t, sql, f.read(FormatOf(name), name, ReadOptions{KeepFormulas: options.KeepFormulas}), show(f.query(sql)))
	}
}

func TestTextNeverBecomesAFormula(t *testing.T) {
	f := newFixture(t)
	const rows = `SELECT unnest(['=1+1', '@x', ' +A1', '-5', '-', 'a;=1', '+55 (11) 99999-0000', '''=1']) AS "=h", -1.5 n`
	f.write(Target{Format: CSV, Path: "out.csv"}, f.query(rows))
	expect(t, "escaped", f.text("out.csv"), "'=h,n\n'=1+1,-1.5\n'@x,-1.5\n' +A1,-1.5\n-5,-1.5\n-,-1.5\n\"a;=1\",-1.5\n+55 (11) 99999-0000,-1.5\n''=1,-1.5\n")
	f.expectWarning("escaped", "before them: 5")
	expect(t, "read back", f.read(CSV, "out.csv", ReadOptions{Types: []arrow.Field{records.DecimalField("n", 2, 1)}}), show(f.query(rows)))
	f.write(Target{Format: CSV, Path: "out.csv", Options: WriteOptions{KeepFormulas: true, Delimiter: ";", Decimal: ","}}, f.query(rows+" LIMIT 1"))
	expect(t, "kept", f.text("out.csv"), "=h;n\n=1+1;-1,5\n")
}

func TestModesAndPartitions(t *testing.T) {
	f := newFixture(t)
	rows := func(from, to int) string { return fmt.Sprintf("SELECT i, 'a/b c' s FROM range(%d, %d) r(i)", from, to) }
	for _, format := range []Format{CSV, JSON, JSONLines, Parquet} {
		for _, target := range []Target{{Path: "new/one." + string(format)}, {Path: "parts-" + string(format)}, {Path: "by-" + string(format), PartitionBy: []string{"S"}}} {
			target.Format = format
			for _, step := range []struct {
				append    bool
				sql, want string
			}{
				{true, rows(0, 0), ""}, {true, rows(0, 1), rows(0, 1)}, {true, rows(0, 0), rows(0, 1)},
				{true, rows(1, 3), rows(0, 3)}, {false, rows(5, 6), rows(5, 6)},
			} {
				target.Append = step.append
				expect(t, target.Path, f.write(target, f.query(step.sql)), "ok")
				if step.want != "" {
					expect(t, target.Path, f.read(format, target.Path, ReadOptions{}), show(f.query(step.want)))
				}
			}
		}
		const odd = "SELECT row_number() OVER () i, k FROM unnest(['../x', '007', 'NULL', NULL]) t(k)"
		expect(t, "odd", f.write(Target{Format: format, Path: "odd", PartitionBy: []string{"k"}}, f.query(odd)), "ok")
		expect(t, "odd "+string(format), f.read(format, "odd", ReadOptions{}), show(f.query(odd)))
	}
	expect(t, "empty", f.write(Target{Format: Parquet, Path: "odd", PartitionBy: []string{"d"}}, f.query("SELECT 1.5 n, current_date d WHERE false")), "ok")
	expect(t, "empty", f.read(Parquet, "odd", ReadOptions{}), "n decimal(2,1), d date: ")
}

func TestAFileAppearsWholeOrNotAtAll(t *testing.T) {
	f := newFixture(t)
	const failing = "SELECT CASE WHEN i < 300000 THEN i ELSE error('late') END a FROM range(300001) r(i)"
	for _, name := range []string{"out.csv", "out.parquet"} {
		f.save(name, "old")
		expect(t, name, f.write(Target{Format: FormatOf(name), Path: name}, f.query(failing)), "error: late")
		pending, err := f.prepare(Target{Format: FormatOf(name), Path: name}, f.query("SELECT 1 a"))
		if err != nil {
			t.Fatal(err)
		}
		pending.Abort()
		expect(t, name, f.text(name), "old")
		if _, err := os.Stat(pending.aside); err == nil {
			t.Error("Abort left its folder")
		}
	}
}

func TestAppendsThatOverlapLoseNothing(t *testing.T) {
	f := newFixture(t)
	f.save("out.csv", "\uFEFF\"a\"\r\n0")
	target := Target{Format: CSV, Path: "out.csv", Append: true}
	first, err := f.prepare(target, f.query("SELECT 2 a"))
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "second", f.write(target, f.query("SELECT 1 a")), "ok")
	expect(t, "first", fmt.Sprint(first.Commit(t.Context()))+f.read(CSV, "out.csv", ReadOptions{}), "<nil>a int64: 0; 1; 2")
	expect(t, "other columns", f.write(target, f.query("SELECT 1 b")), `error: its header is "a"`)
}

func TestAFolderOfOtherFilesIsNotOverwritten(t *testing.T) {
	f := newFixture(t)
	f.save(filepath.Join("data", "notes.txt"), "mine")
	expect(t, "overwrite", f.write(Target{Format: CSV, Path: "data"}, f.query("SELECT 1 a")), "error: would delete")
	f.save(filepath.Join("table", "_delta_log", "0.json"), "{}")
	expect(t, "delta", f.write(Target{Format: Parquet, Path: "table", Append: true}, f.query("SELECT 1 a")), "error: is a Delta table")
	expect(t, "delta", f.read(Parquet, "table", ReadOptions{}), "error: is a Delta table")
}

func TestAFolderAboveThePathIsNoPartition(t *testing.T) {
	f := newFixture(t)
	target := Target{Format: Parquet, Path: "env=prod/t", PartitionBy: []string{"k"}}
	expect(t, "write", f.write(target, f.query("FROM (VALUES ('test', 1), ('dev', NULL)) t(env, k)")), "ok")
	expect(t, "read", f.read(Parquet, target.Path, ReadOptions{}), "env text, k int64: test|1; dev|NULL")
}
