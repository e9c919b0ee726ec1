package formats

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/records"
)

type readCase struct {
	text, want, warning string
	options             ReadOptions
}

func (f fixture) check(format Format, cases []readCase) {
	f.t.Helper()
	name := "in." + string(format)
	for _, c := range cases {
		f.save(name, c.text)
		expect(f.t, c.text, f.read(format, name, c.options), c.want)
		f.expectWarning(c.text, c.warning)
	}
}

func TestCSVAsPeopleSaveIt(t *testing.T) {
	const want = "loja text, dia date, valor decimal(18,2): São|2024-03-15|1234.50; sul|2024-01-02|-7.25"
	const clean = "loja,dia,valor\nSão,2024-03-15,1234.50\nsul,2024-01-02,-7.25\n"
	newFixture(t).check(CSV, []readCase{
		{text: clean, want: want},
		{text: "\uFEFFloja;dia;valor\r\nSão;15/03/2024;1.234,50\r\nsul;02/01/2024;-7,25", want: want},
		{text: "loja\tdia\tvalor\rSão\t3/15/2024\t1,234.5\r\r  \rsul\t1/2/2024\t−7.25\r\r", want: want},
		{text: "sep=|\n loja |dia|valor|\nSão|15 Mar 2024|1\u00a0234,50|\nsul|2-Jan-2024|-7,25|\n", want: want},
		{text: "loja, dia, valor\nSão, 15.03.2024, 1234.50\nsul, \"02.01.2024\", -7.25\n", want: want},
		{text: "loja,dia,valor\nSão,2024-03-15,1234.50,\nsul,2024-01-02,-7.25,\n", want: want},
		{text: clean + ",,\n,,\n", want: want, warning: "empty rows were left out: 2"},
		{text: "Vendas,,\n,,\n" + clean, want: want, warning: "line 3 is taken as the header"},
		{text: "Exported,2024-03-16\nBy,Ana\n\n" + clean, want: want, warning: "line 4 is taken as the header"},
		{text: "a \"title\nand,more,than,one\n" + clean + "2 rows\n", want: want, options: ReadOptions{SkipRows: new(2), SkipFooter: new(1)}},
		{text: strings.Replace(clean, "ã", "\xe3", 1), want: want, options: ReadOptions{Encoding: "latin-1"}},
		{text: strings.Replace(clean, "ã", "\xe3", 1), want: "error: in.csv:2: the text is not UTF-8"},
		{text: "\xff\xfea\x00\n\x001\x00", want: "a int64: 1"},
		{text: clean + "\x00", want: want},
		{text: strings.TrimSpace(clean) + strings.Repeat("\x00", 100_000), want: want},
		{text: clean + "\x00\r\n", want: want},
		{text: clean + "\x1a", want: want},
		{text: "loja,dia,valor\nSão,\"March 15, 2024\",\"1.234,50\"\nsul,JAN  2 2024,\"-7,25\"\n", want: want},
		{text: "a,A,,a_2\n1,2,3,4\n", want: "a int64, A_3 int64, column_3 int64, a_2 int64: 1|2|3|4", warning: "repeats names"},
		{text: "1;x\n", want: "column_1 int64, column_2 text: 1|x", options: ReadOptions{NoHeader: true}},
		{text: "a,b\n", want: "a null, b null: "},
		{text: "a,b,c\n1,,\"\"\n", want: "a int64, b null, c text: 1|NULL|"},
		{text: "a\n1\n\n2\n", want: "a int64: 1; NULL; 2", options: ReadOptions{KeepEmptyRows: true}},
		{text: "", want: "error: the file is empty"},
	})
}

func TestCSVNamesTheLineOfABadRow(t *testing.T) {
	newFixture(t).check(CSV, []readCase{
		{text: "a,b,c\n1,2,3,4\n", want: "error: in.csv:2: the row has 4 fields, and the header has 3"},
		{text: "a,b,c\nw,x,y,z\nw,x,y,z\n", want: "error: in.csv:2: the row has 4 fields"},
		{text: "a,b\n\"x\ny\",2\n3\n", want: "error: in.csv:4: the row has 1 fields"},
		{text: "a,b\n1,2\n3,4,\n", want: "error: in.csv:3: the row has 3 fields"},
		{text: "valor\n1,5\n2,5\n", want: "valor decimal(18,1): 1.5; 2.5", options: ReadOptions{Delimiter: ";"}},
		{text: "a,b\n1,\"x\n2,y\n", want: "error: in.csv:2: a quote is never closed"},
		{text: "a,b\n1,\"x\"y\n", want: "error: in.csv:2: field 2 goes on"},
		{text: "a,b\n1,\"x\"y\n", want: `a int64, b text: 1|"x"y`, options: ReadOptions{Quote: "none"}},
		{text: "a\n1.25\n", want: `error: in.csv:2: column "a": the value "1.25" has more digits`, options: ReadOptions{Types: []arrow.Field{records.DecimalField("A", 9, 1)}}},
		{text: "a\n1\n", want: `error: unknown column "zip"`, options: ReadOptions{Types: []arrow.Field{textField("zip")}}},
	})
}

func TestCSVTypesHoldEveryValue(t *testing.T) {
	key := strings.Repeat("1234", 11)
	newFixture(t).check(CSV, []readCase{
		{text: "zip,phone,code,key\n08123,+5511,12E3," + key + "\n99999,+1,1E5,1\n", want: "zip text, phone text, code text, key text: 08123|+5511|12E3|" + key + "; 99999|+1|1E5|1", warning: ""},
		{text: "a,b\n9223372036854775807,9223372036854775808\n", want: "a int64, b decimal(38,0): 9223372036854775807|9223372036854775808"},
		{text: "a,b,c\n1234567890123456.12345678901234,0.30000000000000004,1.5e-7\n", want: "a decimal(38,14), b float64, c float64: 1234567890123456.12345678901234|0.30000000000000004|1.5e-07"},
		{text: "a;b;c\n(1.234,50);4,75-;(11)\n2;3;(21)\n", want: "a decimal(18,2), b decimal(18,2), c text: -1234.50|-4.75|(11); 2.00|3.00|(21)"},
		{text: "a,b\nNaN,TRUE\n1,false\n", want: "a float64, b boolean: NaN|true; 1.0|false"},
		{text: "a,b,c\n\"\",,\"\"\nx, y ,1\n", want: "a text, b text, c int64: |NULL|NULL; x| y |1"},
		{text: "a,b\n2024-01-02T03:04:05Z,2024-01-02\n2024-01-02 00:00-03,2024-01-02 10:00\n",
			want: "a timestamp with time zone, b timestamp: 2024-01-02 03:04:05+00:00|2024-01-02 00:00:00; 2024-01-02 03:00:00+00:00|2024-01-02 10:00:00"},
		{text: "a\n2024-01-02 03:04:05.1234567\n", want: "a text: 2024-01-02 03:04:05.1234567"},
		{text: "a\n1\nn/a\n", want: "a text: 1; n/a", warning: "in.csv:3 holds"},
		{text: "a\n1\nn/a\n", want: "a int64: 1; NULL", options: ReadOptions{NullValues: []string{"n/a"}}},
		{text: "a;b\nR$ 1,50;x\n", want: "a text, b text: R$ 1,50|x", warning: "in.csv:2 holds"},
		{text: "d\n01/02/2024\n", want: `error: column "d": "01/02/2024" at in.csv:2 can be read in two ways` + "\nset the option date_order"},
		{text: "d\n01/02/2024\n", want: "d date: 2024-01-02", options: ReadOptions{DateOrder: MonthFirst}},
		{text: "d,e\n01/02/2024,13/02/2024\n", want: "d date, e date: 2024-02-01|2024-02-13"},
		{text: "d\n13/02/2024\n02/13/2024\n", want: "d text: 13/02/2024; 02/13/2024", warning: "not all written in one way"},
		{text: "a;b\n1.234;x\n", want: "error: set the option decimal"},
		{text: "a;b\n1.234;1,5\n", want: "a int64, b decimal(18,1): 1234|1.5"},
		{text: "a;b\n1.234;x\n", want: "a decimal(18,3), b text: 1.234|x", options: ReadOptions{Decimal: "."}},
		{text: "a,b\n1.234,x\n", want: "a decimal(18,3), b text: 1.234|x"},
		{text: "a,b\n\"1,234\",x\n", want: "error: set the option decimal"},
		{text: "a,b\n\"1,5\",x\n", want: "error: set the option decimal"},
	})
}

func TestALateRowOfAnotherTypeIsKept(t *testing.T) {
	f := newFixture(t)
	f.save("in.csv", "a,b\n"+strings.Repeat("1,1\n", 100_000)+"0.5,x\n")
	f.save("in.jsonl", strings.Repeat(`{"a":1,"b":1}`+"\n", 100_000)+`{"a":0.5,"b":"x"}`)
	for _, format := range []Format{CSV, JSONLines} {
		expect(t, string(format), f.read(format, "in."+string(format), ReadOptions{}), "a decimal(18,1), b text: "+strings.Repeat("1.0|1; ", 100_000)+"0.5|x")
		f.expectWarning(string(format), `is read as text`)
	}
}

func TestJSON(t *testing.T) {
	const want = "a int64, b text: 1|NULL; NULL|é\n"
	newFixture(t).check(JSON, []readCase{
		{text: `{"a":1}` + "\r\n\n" + `{"b":"\u00e9\n"}`, want: want},
		{text: "\uFEFF [\n {\"a\" : 1 },\n {\"b\": \"é\\n\", \"a\": null} ]\n", want: want},
		{text: `{"n":12345678901234567890.123456789,"f":1e-7,"z":"007"}`, want: "n decimal(38,9), f float64, z text: 12345678901234567890.123456789|1e-07|007"},
		{text: `{"s":{"l":[{"x":"]\""},null]}} {"s":null} {"s":{"l":[]}}`, want: `s struct<l: list<item: struct<x: utf8>, nullable>>: {"l":[{"x":"]\""},null]}; NULL; {"l":[]}`},
		{text: `{"m":[1],"e":{}} {"m":"x"}`, want: `m json, e json: [1]|{}; "x"|NULL`, warning: "several kinds"},
		{text: `{"n":null,"l":[],"s":{"n":null}} {"l":[null]}`, want: `n null, l list of null, s struct<n: null>: NULL|[]|{"n":null}; NULL|[null]|NULL`},
		{text: "", want: "error: in.json: the file is empty"},
		{text: "[]", want: ": ", warning: "no columns"},
		{text: `{"ID":1} {"id":2.5}`, want: "ID decimal(18,1): 1.0; 2.5"},
		{text: `{"ID":1} {"id":2,"ID":3}`, want: "ID int64, id int64: 1|NULL; 3|2"},
		{text: `{"a":NaN}`, want: "error: JSON has no NaN"},
		{text: "[]", want: "d date: ", options: ReadOptions{Types: []arrow.Field{{Name: "d", Type: arrow.FixedWidthTypes.Date32}}}},
		{text: "{\"a\":1}\n{\"a\":1,\"a\":2}", want: `error: in.json:2: key "a": one object has it twice`},
		{text: "{\"a\":1}\n\n{\"a\":}", want: "error: in.json:3: the row that starts here is not valid JSON"},
		{text: "[{\"a\":1},\n{\"a\":2}", want: "error: ends in the middle"},
		{text: "[{\"a\":1},\n2]", want: "error: in.json:2: a row must be an object"},
		{text: `{"a":"\ud800"}`, want: "error: surrogate"},
	})
}

func TestPatternsAndFolders(t *testing.T) {
	f := newFixture(t)
	f.save("in/b.csv", "B;a\nx;2,5\n")
	f.save("in/a.csv", "a\n1\n")
	f.save("in/.hidden.csv", "a\n9\n")
	f.save("in/y=2024/s=a%2Fb/c.CSV", "a\n3\n")
	f.save("in/notes.txt", "")
	options := ReadOptions{Decimal: ","}
	expect(t, "pattern", f.read(CSV, "in/*.csv", options), "a decimal(18,1), B text: 1.0|NULL; 2.5|x")
	expect(t, "deep", f.read(CSV, "**/c.*", options), "a int64, y int64, s text: 3|2024|a/b")
	f.expectWarning("patterns", "")
	expect(t, "folder", f.read(CSV, "in", options), "a decimal(18,1), B text, y int64, s text: 1.0|NULL|NULL|NULL; 2.5|x|NULL|NULL; 3.0|NULL|2024|a/b")
	f.expectWarning("folder", "notes.txt")
	expect(t, "no match", f.read(CSV, "in/z*.csv", options), "error: there is no csv file")
	expect(t, "missing", f.read(CSV, "z.csv", options), "error: does not exist")
	f.save("bad.parquet", "not Parquet at all")
	expect(t, "corrupt", f.read(Parquet, "bad.parquet", options), "error: bad.parquet")
}

// sharedFiles lists the public test data of one kind.
func sharedFiles(t *testing.T, pattern string) []string {
	paths, _ := filepath.Glob(filepath.Join("..", "..", "..", "..", "shared", "public", pattern))
	if len(paths) == 0 {
		t.Skip("../shared/public is absent")
	}
	return paths
}

// asJSON reads a file, and returns its rows as written to JSON and decoded.
func (f fixture) asJSON(format Format, path string, options ReadOptions) []any {
	path, _ = filepath.Abs(path)
	rows, err := Read(f.t.Context(), f.Env, format, path, options)
	if err != nil {
		f.t.Fatal(err)
	}
	expect(f.t, path, f.write(Target{Format: JSON, Path: "out.json"}, rows), "ok")
	return decode(f.t, f.text("out.json"))
}

func decode(t testing.TB, text string) (rows []any) {
	if err := json.Unmarshal([]byte(text), &rows); err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestPublicCSV(t *testing.T) {
	f := newFixture(t)
	for _, path := range sharedFiles(t, "csv/*.csv") {
		want, _ := os.ReadFile(strings.TrimSuffix(path, "csv") + "json")
		if got := f.asJSON(CSV, path, ReadOptions{AllText: true}); !reflect.DeepEqual(got, decode(t, string(want))) {
			t.Errorf("%s: %v", path, got)
		}
	}
}

func TestPublicParquet(t *testing.T) {
	f := newFixture(t)
	for _, path := range sharedFiles(t, "parquet/*.parquet") {
		lines, _ := os.ReadFile(strings.TrimSuffix(path, "parquet") + "jsonl")
		got, want := f.asJSON(Parquet, path, ReadOptions{}), decode(t, "["+strings.ReplaceAll(strings.TrimSpace(string(lines)), "\n", ",")+"]")
		if !agree(got, want) {
			t.Errorf("%s:\n got %.300s\nwant %.300s", path, fmt.Sprint(got), fmt.Sprint(want))
		}
	}
}

// agree allows for the other reading's spelling of bytes as text, and of
// single-precision floats with the digits of doubles.
func agree(got, want any) bool {
	switch want := want.(type) {
	case []any:
		got, ok := got.([]any)
		return ok && slices.EqualFunc(got, want, agree)
	case map[string]any:
		got, ok := got.(map[string]any)
		for key, value := range want {
			ok = ok && agree(got[key], value)
		}
		return ok && len(got) == len(want)
	case float64:
		got, ok := got.(float64)
		return ok && (got == want || float64(float32(got)) == want)
	case string:
		encoded, _ := json.Marshal([]byte(want))
		return got == want || got == strings.Trim(string(encoded), `"`)
	}
	return got == want
}

func TestJSONRecordsPath(t *testing.T) {
	f := newFixture(t)
	for _, c := range [][3]string{
		{`{"meta":{"items":[1e999,{"a":9}]},"data":{"items":[{"a":1},{"a":2}],"n":2}}`, "data.items", "a int64: 1; 2"},
		{`{"d":[{"a":1}]} {"d":null} {"d":[]} {"d":{"a":2.5}}`, "$.d[*]", "a decimal(18,1): 1.0; 2.5"},
		{`[{"o":[{"l":[{"a":1}]},{"x":0},{"l":[{"a":2}]}]}]`, "o.l", "a int64: 1; 2"},
		{`{"a.b":[[{"a":1}],[{"a":2}]]}`, "a.b[1]", "a int64: 2"},
		{`{"data":{"itens":[{"a":1}],"n":1}}`, "data.items", `error: there is no "items" where the keys are itens`},
		{`{"d":"soon"}`, "d", `error: d leads to "soon"`},
		{`{"d":[1]}`, "d", "error: a row must be an object"},
		{`{"d":[{"a":1}]`, "d", "error: ends in the middle"},
		{`{"d":[{"a":1}],"e":[1,`, "d", "error: ends in the middle"},
		{strings.Repeat("[", 100), "d", "error: levels deep"},
	} {
		f.save("in.json", c[0])
		expect(t, c[0], f.read(JSON, "in.json", ReadOptions{Records: ParseJSONPath(c[1])}), c[2])
	}
	f.expectWarning("with a path", "")
	f.save("in.json", `{"data":{"items":[{"a":1}]}}`)
	f.read(JSON, "in.json", ReadOptions{})
	f.expectWarning("with none", "set records: data.items")
}
