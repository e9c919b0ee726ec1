package formats

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// styled is a value with a number format.
type styled struct {
	value  any
	format string
}

type formula string

// saveBook has excelize write a workbook, whose first sheet has the rows.
func (f fixture) saveBook(name string, rows [][]any, more func(*excelize.File) error) {
	f.t.Helper()
	book := excelize.NewFile()
	check := func(err error) {
		if err != nil {
			f.t.Fatal(err)
		}
	}
	for y, row := range rows {
		for x, value := range row {
			at, _ := excelize.CoordinatesToCellName(x+1, y+1)
			switch value := value.(type) {
			case formula:
				check(book.SetCellFormula("Sheet1", at, string(value)))
			case styled:
				style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &value.format})
				check(err)
				check(book.SetCellValue("Sheet1", at, value.value))
				check(book.SetCellStyle("Sheet1", at, at, style))
			default:
				check(book.SetCellValue("Sheet1", at, value))
			}
		}
	}
	if more != nil {
		check(more(book))
	}
	content, err := book.WriteToBuffer()
	check(err)
	f.save(name, content.String())
}

func TestWorkbooksAsPeopleSaveThem(t *testing.T) {
	f := newFixture(t)
	date := []arrow.Field{{Name: "a", Type: arrow.FixedWidthTypes.Date32}}
	for _, c := range []struct {
		rows          [][]any
		options       ReadOptions
		want, warning string
	}{
		{rows: [][]any{{"id", "zip", "code", "n", "ok"}, {1, "01310", "12", 1.234, true}, {2, styled{1310100, `00000\-000`}, "13", 1e-7, false}},
			want: "id int64, zip text, code text, n decimal(18,7), ok boolean: 1|01310|12|1.2340000|true; 2|01310-100|13|0.0000001|false"},
		{rows: [][]any{{"day", "at", "clock", "long", "price"}, {styled{46082, "dd/mm/yyyy"}, time.Date(2026, 3, 1, 8, 15, 42, 0, time.UTC), styled{0.34375, "h:mm AM/PM"}, styled{1.25, "[h]:mm"}, styled{12.5, `[$R$-416] #,##0.00" days"`}}},
			want: "day date, at timestamp, clock time, long text, price decimal(18,1): 2026-03-01|2026-03-01 08:15:42|08:15:00|30:00:00|12.5"},
		{rows: [][]any{{"a"}, {styled{59, "yyyy-mm-dd"}}, {styled{61, "yyyy-mm-dd"}}, {"31/01/2026"}}, want: "a date: 1900-02-28; 1900-03-01; 2026-01-31"},
		{rows: [][]any{{"a"}, {1.125}, {"1.234,5"}, {"123456789012345678"}}, want: "a decimal(38,3): 1.125; 1234.500; 123456789012345678.000"},
		{rows: [][]any{{"Sales by store"}, {}, {nil, "store", "n"}, {nil, "north", 1}, {}, {nil, "Total", 1}, {styled{nil, "0"}}}, options: ReadOptions{SkipFooter: new(1)},
			want: "store text, n int64: north|1", warning: "line 3 is taken as the header"},
		{rows: [][]any{{"a", "b"}, {1}, {2, 3, "note"}}, want: "a int64, b int64, column_3 text: 1|NULL|NULL; 2|3|note"},
		{rows: [][]any{{"a", "b"}, {"x", 0.1}, {"y", 0.2}, {nil, 0.3}}, want: "error: in.xlsx:4: the last row looks like one of totals"},
		{rows: [][]any{{1, "x"}}, options: ReadOptions{NoHeader: true}, want: "column_1 int64, column_2 text: 1|x"},
		{rows: [][]any{{"a", "b"}, {"31/01/2026", "1.10"}}, want: "a date, b text: 2026-01-31|1.10", warning: "its cells are text in the workbook"},
		{rows: [][]any{{"a"}, {"1.234,5"}}, options: ReadOptions{Types: []arrow.Field{records.DecimalField("a", 9, 2)}}, want: "a decimal(9,2): 1234.50"},
		{rows: [][]any{{"a"}, {"soon"}}, options: ReadOptions{Types: date}, want: `error: in.xlsx:2: column "a"`},
		{rows: [][]any{{"a", "b"}, {1, formula("A2+1")}}, want: "error: in.xlsx:2: cell B2 has a formula"},
		{rows: [][]any{{"a", "b"}, {1, formula("A2+1")}}, want: "a int64, b null: 1|NULL", options: ReadOptions{NullUncomputed: true}},
		{rows: [][]any{{"a", "b"}, {1, 2}, {"Total", formula("SUM(B2:B2)")}}, want: "a int64, b int64: 1|2", options: ReadOptions{SkipFooter: new(1)}},
		{rows: nil, want: `error: sheet "Sheet1": the file is empty`},
	} {
		f.saveBook("in.xlsx", c.rows, nil)
		expect(t, fmt.Sprint(c.rows), f.read(XLSX, "in.xlsx", c.options), c.want)
		f.expectWarning(fmt.Sprint(c.rows), c.warning)
	}
}

func TestSheets(t *testing.T) {
	f := newFixture(t)
	f.saveBook("in.xlsx", [][]any{{"a"}, {styled{0, "yyyy-mm-dd"}}}, func(book *excelize.File) error {
		if _, err := book.NewSheet("Março"); err != nil {
			return err
		}
		if err := book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: new(true)}); err != nil {
			return err
		}
		return book.SetSheetCol("Março", "A1", &[]any{"b", 2})
	})
	expect(t, "first", f.read(XLSX, "in.xlsx", ReadOptions{}), "a date: 1904-01-01")
	f.expectWarning("first", "Março")
	expect(t, "by name", f.read(XLSX, "in.xlsx", ReadOptions{Sheet: "março"}), "b int64: 2")
	expect(t, "by place", f.read(XLSX, "in.xlsx", ReadOptions{Sheet: "2"}), "b int64: 2")
	expect(t, "unknown", f.read(XLSX, "in.xlsx", ReadOptions{Sheet: "May"}), `error: the sheets are "Sheet1"`)
	f.expectWarning("named", "")

	f.saveBook("in.xlsx", [][]any{{"a"}, {1}}, func(book *excelize.File) error {
		if _, err := book.NewSheet("More"); err != nil {
			return err
		}
		return book.SetSheetCol("More", "A1", &[]any{"a", 2})
	})
	expect(t, "one table", f.read(XLSX, "in.xlsx", ReadOptions{}), "error: have the same columns")
}

func TestBadWorkbooksAreRefused(t *testing.T) {
	f := newFixture(t)
	f.saveBook("good.xlsx", [][]any{{"a"}}, nil)
	good, err := zip.OpenReader(f.path("good.xlsx"))
	if err != nil {
		t.Fatal(err)
	}
	defer good.Close()
	const start = `<worksheet><sheetData><row><c t="inlineStr"><is><t>a</t></is></c></row>`
	for sheet, want := range map[string]string{
		start + `<row><c t="inlineStr"><v>1.</v><is><t>1.</t></is></c></row><row><c t="inlineStr"><is><t>x</t></is><v>0</v></c></row></sheetData>`: "a text: 1.; x",
		start + `<row><c><v>57.699999999999996</v></c></row><row><c><v>1.1000000000000001E0</v></c></row></sheetData>`:                             "a decimal(18,1): 57.7; 1.1",
		start + strings.Repeat(" ", 20<<20):              "error: more than 200 times its size",
		start + `<row><c><v>1</v></c></row>`:             "error: cut short",
		start + `<row><c t="s"><v>9</v></c></row>`:       "error: cell A2: its text is missing",
		start + `<row><c r="ZZZZ2"><v>1</v></c></row>`:   "error: damaged",
		start + `<row r="2000000"><c><v>1</v></c></row>`: "error: damaged",
		start + strings.Repeat(`<row><c><v>1</v></c></row>`, sampleRows) + `<row><c/><c><v>2</v></c></row></sheetData>`: "error: cell B102 is to the right",
	} {
		var content bytes.Buffer
		archive := zip.NewWriter(&content)
		for _, part := range good.File {
			if !strings.HasSuffix(part.Name, "sheet1.xml") {
				_ = archive.Copy(part)
			} else if out, err := archive.Create(part.Name); err == nil {
				_, _ = io.WriteString(out, sheet)
			}
		}
		_ = archive.Close()
		f.save("bad.xlsx", content.String())
		expect(t, sheet[len(start):], f.read(XLSX, "bad.xlsx", ReadOptions{}), want)
	}
	f.save("empty.xlsx", "")
	expect(t, "empty", f.read(XLSX, "empty.xlsx", ReadOptions{}), "error: the file is empty")
	f.save("text.xlsx", "a,b\n1,2\n")
	expect(t, "text", f.read(XLSX, "text.xlsx", ReadOptions{}), "error: not an xlsx workbook")
}

func TestAWrittenWorkbookIsExact(t *testing.T) {
	f := newFixture(t)
	const sql = `SELECT '007' AS code, '=1+1' AS sum, 12.50 AS amount, 123456789012345678 AS big, 0.1::DOUBLE + 0.2 AS f, true AS ok, NULL AS nothing,
		DATE '2026-03-01' AS day, DATE '1899-01-01' AS old, TIMESTAMP '2026-03-01 08:15:42' AS seen, TIMESTAMP '2026-03-01 08:15:42.123456' AS fine, TIME '08:15:00' AS clock`
	expect(t, "write", f.write(Target{Format: XLSX, Path: "out.xlsx", Options: WriteOptions{Sheet: "A & B"}}, f.query(sql)), "ok")
	f.expectWarning("write", `column \"big\": values that Excel cannot hold exactly were written as text: 1`)
	expect(t, "our reading", f.read(XLSX, "out.xlsx", ReadOptions{}),
		"code text, sum text, amount decimal(18,1), big text, f decimal(18,1), ok boolean, nothing null, day date, old date, seen timestamp, fine timestamp, clock time: "+
			"007|=1+1|12.5|123456789012345678|0.3|true|NULL|2026-03-01|1899-01-01|2026-03-01 08:15:42|2026-03-01 08:15:42.123456|08:15:00")
	book, err := excelize.OpenFile(f.path("out.xlsx"))
	if err != nil {
		t.Fatal(err)
	}
	defer book.Close()
	rows, _ := book.GetRows("A & B")
	expect(t, "excelize's reading", strings.Join(rows[1][:10], "|"),
		"007|=1+1|12.50|123456789012345678|0.3|TRUE||2026-03-01|1899-01-01|2026-03-01 08:15:42")
	text, _ := book.GetCellFormula("A & B", "B2")
	expect(t, "formula", text, "")
}

func TestWhatASheetCannotHoldIsRefused(t *testing.T) {
	f := newFixture(t)
	target := Target{Format: XLSX, Path: "out.xlsx"}
	expect(t, "rows", f.write(target, f.query("SELECT NULL AS a FROM range(1048576)")), "error: a sheet holds 1,048,576 rows")
	expect(t, "text", f.write(target, f.query("SELECT repeat('a', 32768) AS a")), "error: longer than the 32767 characters")
	if _, err := os.Stat(f.path("out.xlsx")); err == nil {
		t.Error("a refused workbook was written")
	}
	expect(t, "partitions", f.write(Target{Format: XLSX, Path: "parts", PartitionBy: []string{"k"}}, f.query("SELECT i, i % 2 AS k FROM range(3) r(i)")), "ok")
	expect(t, "partitions", f.read(XLSX, "parts", ReadOptions{}), "i int64, k int64: 0|0; 2|0; 1|1")
}

func TestAnyTextAndTimeSurviveAWorkbook(t *testing.T) {
	f := newFixture(t)
	piece := rapid.SampledFrom([]string{"_x0041_", "_x0041", "_x005F_", "_", "\r", "\n", "\x01", " ", "<", "&", "=", "1", "é", "😀", "\uffff"})
	rapid.Check(t, func(r *rapid.T) {
		text := "a" + strings.Join(rapid.SliceOfN(piece, 0, 8).Draw(r, "text"), "")
		sql := fmt.Sprintf("SELECT %s AS a, make_timestamp(%d) AS b", engine.Text(text), rapid.Int64Range(-2e15, 3e15).Draw(r, "micros"))
		expect(t, sql, f.write(Target{Format: XLSX, Path: "out.xlsx"}, f.query(sql)), "ok")
		if got, want := f.read(XLSX, "out.xlsx", ReadOptions{}), show(f.query(sql)); got != want {
			r.Fatalf("got %q, want %q", got, want)
		}
	})
}
