package formats

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"pgregory.net/rapid"

	"github.com/starflow-etl/starflow/internal/data/records"
)

// asText saves texts as a column, and returns what a text column gets of them.
func (f fixture) asText(texts []string, options ReadOptions) string {
	f.save("in.csv", "v;other\n\""+strings.Join(texts, "\";x\n\"")+"\";x\n")
	rows, err := Read(f.t.Context(), f.Env, CSV, f.path("in.csv"), options)
	if err != nil {
		return "error: " + err.Error()
	}
	defer rows.Release()
	caster, err := records.NewCaster(rows.Schema().Field(0), textField("v"), records.CastRules{})
	var got []string
	for err == nil && rows.Next() {
		var column arrow.Array
		if column, err = caster.Cast(f.Memory, rows.Record().Column(0)); err == nil {
			for row := range column.Len() {
				got = append(got, column.ValueStr(row))
			}
			got = strings.Split(strings.Join(got, "|"), "|")
			column.Release()
		}
	}
	if err != nil {
		return "error: " + err.Error()
	}
	return strings.Join(got, "|")
}

func TestATextColumnGetsWhatTheFileHas(t *testing.T) {
	f := newFixture(t)
	for _, column := range []string{
		"192.168.100.200|10.100.200.101", "1|1.100|1.100.200", "101,102|101,102,103", "1.1|1.10|3", "1,1|1,10", "1.1|1.20|3", "12.5|7.25|3",
		"1.234,50|7,00", "(4.75)|4.50-|−1.25", ".5|-0|1", " 12|13 ", "1.5e-7|1E-3|NaN", "TRUE|False", "31/03/2026|1/4/2026", "Jan 1 2000",
		"2024-01-02T03:04:05Z|2024-01-02 00:00-03", "2024-01-02|2024-01-02 10:00", "2024/01/02",
	} {
		expect(t, column, f.asText(strings.Split(column, "|"), ReadOptions{}), column)
	}
	expect(t, "one value in two ways", f.asText([]string{"3", "3.0"}, ReadOptions{}), "error: declare the column as string")
	expect(t, "declared", f.asText([]string{"1,5", "2"}, ReadOptions{Types: []arrow.Field{records.DecimalField("v", 9, 2)}}), "1.50|2.00")

	start := time.Date(2026, 1, 13, 0, 0, 0, 0, time.FixedZone("", -3*3600))
	for _, spell := range []func(i int) string{
		func(i int) string { return fmt.Sprint(float64(i) / 4) },
		func(i int) string { return fmt.Sprintf("%d.%03d,%02d", 1+i/1000, i%1000, i%100) },
		func(i int) string { return start.Add(time.Duration(i) * time.Hour).Format("02/01/2006 15:04") },
		func(i int) string {
			return start.Add(time.Duration(i) * time.Hour).Format("2006-01-02T15:04:05.000Z07:00")
		},
	} {
		texts := make([]string, 2*keptTexts)
		for i := range texts {
			texts[i] = spell(i)
		}
		expect(t, texts[1], f.asText(texts, ReadOptions{}), strings.Join(texts, "|"))
	}
}

func TestInferenceNeverRespellsText(t *testing.T) {
	f := newFixture(t)
	shapes := []string{`-?[0-9]{1,5}`, `-?[0-3]{1,2}\.[0-2]{1,3}`, `[1-9]([.,'][01]{3}){0,2}([.,][01]{1,2})?`, `[0-2]?[1-9][/.-]0?[1-9][/.-]2026( 0?[1-9]:30)?`, `2026-0?[1-9]-1[0-9]([T ]10:00(:00(\.[01]{1,3})?)?(Z|-03:00|\+01:00)?)?`}
	rapid.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOfN(rapid.StringMatching(rapid.SampledFrom(shapes).Draw(t, "shape")), 1, 4).Draw(t, "texts")
		got := f.asText(texts, ReadOptions{})
		if got != strings.Join(texts, "|") && !strings.Contains(got, "can be read in two ways") && !strings.Contains(got, "declare the column as string") {
			t.Fatalf("got %s", got)
		}
	})
}

func TestSeparatorsAreDroppedOnlyFromThousands(t *testing.T) {
	newFixture(t).check(CSV, []readCase{
		{text: "a;b\n1.100.200;1,5\n", want: "a text, b decimal(18,1): 1.100.200|1.5", warning: "separators of thousands"},
		{text: "a;b\n1.100.200;1.000,5\n", want: "a int64, b decimal(18,1): 1100200|1000.5"},
		{text: "a;b\n192.168.100.200;1.000,5\n", want: "a text, b decimal(18,1): 192.168.100.200|1000.5", warning: "separators of thousands"},
		{text: "a;b\n1.100.200;1.234\n", want: "error: can be read in two ways", warning: "separators of thousands"},
		{text: "a;b\n1.100.200;x\n", want: "a int64, b text: 1100200|x", options: ReadOptions{Decimal: ","}},
		{text: "a,b\n1.100.200,x\n", want: "a int64, b text: 1100200|x", options: ReadOptions{Types: []arrow.Field{{Name: "a", Type: arrow.PrimitiveTypes.Int64}}}},
		{text: "a,b\n\"18.300,00\",\"1,5\"\n", want: "a decimal(18,2), b decimal(18,1): 18300.00|1.5"},
		{text: "a\n1.1\n1.10\n3\n", want: "a decimal: 1.1; 1.10; 3", warning: "both 1.1 and 1.10"},
		{text: "a\n0\n0.00\n1.5\n", want: "a decimal(18,2): 0.00; 0.00; 1.50"},
	})
}

func TestALastRowOfTotalsIsRefused(t *testing.T) {
	const rows, refused = "store,amount\nnorth,10\nsouth,20\n", "error: in.csv:4: the last row looks like one of totals"
	const two = "store text, amount int64: north|10; south|20"
	cases := []readCase{
		{text: rows + "east,30\n", want: two + "; east|30"},
		{text: rows + ",31\n", want: two + "; NULL|31"},
		{text: rows + "Total,31\n", want: two + "; Total|31", warning: "does not add up"},
		{text: rows + "Total,30\n", want: two, options: ReadOptions{SkipFooter: new(1)}},
		{text: rows + "Total,30\n", want: two + "; Total|30", options: ReadOptions{SkipFooter: new(0)}},
		{text: rows + "\nChain,30\n", want: "error: in.csv:5: the last row"},
		{text: "id;qty;price;value\n7;1;2,5;1.000,10\n9;2;3,5;0,20\nChain;3;;1.000,30\n", want: refused},
		{text: "store,price,amount\nnorth,1,10\nsouth,2,20\nTotal,1.5,30\n", want: refused},
		{text: "id,name\n1,a\n2,b\n3,\n", want: "id int64, name text: 1|a; 2|b; 3|NULL"},
		{text: "a,b\nx,5\ny,-5\n,0\n", want: "a text, b int64: x|5; y|-5; NULL|0"},
	}
	for _, label := range []string{"Total", "Grand Total", "TOTAL:", "Soma", "Gesamt", "合計", ""} {
		cases = append(cases, readCase{text: rows + label + ",30\n", want: refused})
	}
	newFixture(t).check(CSV, cases)
}

func TestCSVEscapes(t *testing.T) {
	backslash := ReadOptions{Escape: `\`, NullValues: []string{`\N`}}
	newFixture(t).check(CSV, []readCase{
		{text: `a,b` + "\n" + `1,"12\" pizza, large"`, want: `error: set the option escape`},
		{text: `a,b` + "\n" + `1,"12\" pizza, large"`, want: `a int64, b text: 1|12" pizza, large`, options: backslash},
		{text: "a,b,c\n" + `"C:\\",x\,y,"a""b\d"` + "\n" + `\N,"",z`, want: `a text, b text, c text: C:\|x,y|a"b\d; NULL||z`, options: backslash},
	})
}

func TestDatesThatNameTheirMonth(t *testing.T) {
	f := newFixture(t)
	date := ReadOptions{Types: []arrow.Field{{Name: "d", Type: arrow.FixedWidthTypes.Date32}}}
	f.check(CSV, []readCase{
		{text: "d;n\nJan 1 2000;1\nSept. 30, 2000;1\nmay-02-2000;1\n", want: "d date, n int64: 2000-01-01|1; 2000-09-30|1; 2000-05-02|1", options: date},
		{text: "d;n\nJan  1 2000 12:00AM;1\n3/31/2026 1:05:09 pm;1\n", want: "d timestamp, n int64: 2000-01-01 00:00:00|1; 2026-03-31 13:05:09|1"},
		{text: "d\nFeb 30 2000\n", want: "error: is not a date", options: date},
		{text: "d\nMarket 1 2000\n", want: "d text: Market 1 2000"},
	})
	f.check(JSON, []readCase{
		{text: `{"d":"Jan 1 2000"}`, want: "d date: 2000-01-01", options: date},
		{text: `{"d":"01/02/2000"}`, want: "error: is not a date", options: date},
	})
}

func TestAFolderOfDriftingObjectsIsReadBack(t *testing.T) {
	for _, c := range [][3]string{
		{`{"x":1}`, `{"y":"b","x":2.5}`, `{"x":1.0,"y":null}; {"x":2.5,"y":"b"}`},
		{`null`, `{"x":1}`, `NULL; {"x":1}`},
		{`{"x":1}`, `null`, `{"x":1}; NULL`},
		{`{}`, `{"x":"1"}`, `{}; {"x":"1"}`},
		{`{"x":null,"l":[]}`, `{"x":{"z":1},"l":[{"k":1}]}`, `{"x":null,"l":[]}; {"x":{"z":1},"l":[{"k":1}]}`},
		{`[{"x":1},null]`, `[{"y":2}]`, `[{"x":1,"y":null},null]; [{"x":null,"y":2}]`},
		{`{"x":1}`, `{"x":"1"}`, `{"x":1}; {"x":"1"}`},
		{`{"x":[1,"a"]}`, `{"x":["1"]}`, `{"x":[1,"a"]}; {"x":["1"]}`},
		{`[1,"a"]`, `["1"]`, `[1,"a"]; ["1"]`},
	} {
		f := newFixture(t)
		for i, value := range c[:2] {
			f.save("in.jsonl", fmt.Sprintf(`{"a":%s}`, value))
			rows, err := Read(t.Context(), f.Env, JSONLines, f.path("in.jsonl"), ReadOptions{})
			if err != nil {
				t.Fatal(err)
			}
			expect(t, value, f.write(Target{Format: Parquet, Path: fmt.Sprintf("pq/%d.parquet", i)}, rows), "ok")
		}
		rows, err := Read(t.Context(), f.Env, Parquet, f.path("pq"), ReadOptions{})
		if err != nil {
			t.Fatal(c, err)
		}
		expect(t, c[0], f.write(Target{Format: JSONLines, Path: "out.jsonl"}, rows), "ok")
		want := `{"a":` + strings.NewReplacer("; ", "}\n{\"a\":", "NULL", "null").Replace(c[2]) + "}\n"
		expect(t, c[0], f.text("out.jsonl"), want)
	}
}
