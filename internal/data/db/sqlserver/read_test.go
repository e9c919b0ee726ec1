package sqlserver

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/sqlserver/tdstest"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/values"
)

func TestMain(m *testing.M) { testdb.Main(m) }

func configOf(t testing.TB, text string) connstr.Config {
	t.Helper()
	config, _, err := connstr.Parse(text, "sqlserver")
	if err != nil {
		t.Fatal(err)
	}
	return config
}

func connect(t testing.TB, address string) db.Conn {
	t.Helper()
	mem := memory.NewCheckedAllocator(memory.DefaultAllocator)
	conn, err := Connect(t.Context(), configOf(t, address), db.Session{Memory: mem})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		conn.Close()
		mem.AssertSize(t, 0)
	})
	return conn
}

func answering(t testing.TB, results ...tdstest.Result) *tdstest.Server {
	return tdstest.Start(t, tdstest.Options{Open: tdstest.Answering(func(context.Context, string) []tdstest.Result { return results })})
}

func oneColumn(kind string, cells ...any) tdstest.Result {
	result := tdstest.Result{Columns: []tdstest.Column{{Name: "v", Type: kind}}}
	for _, cell := range cells {
		result.Rows = append(result.Rows, []any{cell})
	}
	return result
}

// read returns each row as its cells between bars.
func read(ctx context.Context, conn db.Conn, sql string) (lines []string, notices []db.Notice, err error) {
	rows, err := conn.Query(ctx, db.Query{SQL: sql})
	if err != nil {
		return nil, nil, err
	}
	defer rows.Release()
	for rows.Next() {
		for row := range int(rows.Record().NumRows()) {
			var cells []string
			for i, column := range rows.Record().Columns() {
				switch cell := records.Cell(rows.Schema().Field(i), column, row).(type) {
				case nil:
					cells = append(cells, "NULL")
				case []byte:
					cells = append(cells, fmt.Sprintf("0x%x", cell))
				default:
					cells = append(cells, values.Text(cell))
				}
			}
			lines = append(lines, strings.Join(cells, "|"))
		}
	}
	return lines, rows.Notices(), rows.Err()
}

func TestEveryTypeIsReadExactly(t *testing.T) {
	long := strings.Repeat("ação😀", 5000)
	for _, test := range []struct {
		kind, becomes string
		cells         []any
		want          []string // where they differ from the cells
		notices       int64
	}{
		{kind: "bit", becomes: "boolean", cells: []any{"0", "1"}, want: []string{"false", "true"}},
		{kind: "tinyint", becomes: "uint8", cells: []any{"0", "255"}},
		{kind: "smallint", becomes: "int16", cells: []any{"-32768", "32767"}},
		{kind: "int", becomes: "int32", cells: []any{"-2147483648", "2147483647"}},
		{kind: "bigint", becomes: "int64", cells: []any{"-9223372036854775808", "9223372036854775807"}},
		{kind: "real", becomes: "float32", cells: []any{"-1.5", "16777216.0"}},
		{kind: "float", becomes: "float64", cells: []any{"0.1", "-1.7976931348623157e+308"}},
		{kind: "decimal(30,14)", becomes: "decimal(30,14)", cells: []any{"1234567890123456.12345678901234", "-0.00000000000001"}},
		{kind: "numeric(38,0)", becomes: "decimal(38,0)", cells: []any{strings.Repeat("9", 38), "-" + strings.Repeat("9", 38), "0"}},
		{kind: "decimal(38,38)", becomes: "decimal(38,38)", cells: []any{"0." + strings.Repeat("9", 38)}},
		{kind: "money", becomes: "decimal(19,4)", cells: []any{"-922337203685477.5808", "922337203685477.5807", "-0.0001"}},
		{kind: "smallmoney", becomes: "decimal(10,4)", cells: []any{"-214748.3648", "214748.3647"}},
		{kind: "date", becomes: "date", cells: []any{"0001-01-01", "1969-12-31", "9999-12-31"}},
		{kind: "time(0)", becomes: "time(0)", cells: []any{"00:00:00", "23:59:59"}},
		{kind: "time", becomes: "time", cells: []any{"23:59:59.9999999"}, want: []string{"23:59:59.999999"}, notices: 1},
		{kind: "smalldatetime", becomes: "timestamp(0)", cells: []any{"1900-01-01 00:00:00", "2079-06-06 23:59:00"}},
		{kind: "datetime", becomes: "timestamp(3)", cells: []any{"1753-01-01 00:00:00.003", "2026-03-04 10:00:00.007", "9999-12-31 23:59:59.997"}},
		{kind: "datetime2(3)", becomes: "timestamp(3)", cells: []any{"0001-01-01 00:00:00.001"}},
		{kind: "datetime2(7)", becomes: "timestamp", notices: 3,
			cells: []any{"2026-03-01 08:00:00.1234567", "1960-01-01 00:00:00.0000009", "9999-12-31 23:59:59.9999999", "2026-03-01 08:00:00.1234560"},
			want:  []string{"2026-03-01 08:00:00.123456", "1960-01-01 00:00:00", "9999-12-31 23:59:59.999999", "2026-03-01 08:00:00.123456"}},
		{kind: "datetimeoffset(6)", becomes: "timestamp with time zone",
			cells: []any{"2026-03-01 22:30:00.5-03:00", "2026-03-01 01:00:00+05:45"}, want: []string{"2026-03-02 01:30:00.5+00:00", "2026-02-28 19:15:00+00:00"}},
		{kind: "uniqueidentifier", becomes: "uuid", // the bytes are as MS-DTYP lays a GUID out
			cells: []any{[]byte("\x33\x22\x11\x00\x55\x44\x77\x66\x88\x99\xaa\xbb\xcc\xdd\xee\xff")}, want: []string{"00112233-4455-6677-8899-aabbccddeeff"}},
		{kind: "char(5)", becomes: "varchar(5)", cells: []any{"é    "}},
		{kind: "varchar(8000)", becomes: "varchar(8000)", cells: []any{"", "São João €"}},
		{kind: "varchar(max)", becomes: "text", cells: []any{"", strings.Repeat("ç", 9000)}},
		{kind: "text", becomes: "text", cells: []any{"", "ç"}},
		{kind: "nchar(2)", becomes: "varchar(2)", cells: []any{"😀"}},
		{kind: "nvarchar(4000)", becomes: "varchar(4000)", cells: []any{"", "a\x00b"}},
		{kind: "nvarchar(max)", becomes: "text", cells: []any{"", long}},
		{kind: "ntext", becomes: "text", cells: []any{long}},
		{kind: "xml", becomes: "text", cells: []any{"<a>é</a>"}},
		{kind: "binary(2)", becomes: "varbinary(2)", cells: []any{[]byte{1, 0}}, want: []string{"0x0100"}},
		{kind: "varbinary(max)", becomes: "binary", cells: []any{[]byte{}, []byte{255}}, want: []string{"0x", "0xff"}},
		{kind: "image", becomes: "binary", cells: []any{[]byte{1}}, want: []string{"0x01"}},
		{kind: "rowversion", becomes: "varbinary(8)", cells: []any{[]byte{0, 0, 0, 0, 0, 0, 7, 209}}, want: []string{"0x00000000000007d1"}},
		{kind: "hierarchyid", becomes: "binary", cells: []any{[]byte{0x58}}, want: []string{"0x58"}},
		{kind: "sql_variant", becomes: "text", notices: 1, cells: []any{
			tdstest.Variant{Type: "int", Value: "-1"}, tdstest.Variant{Type: "decimal(5,2)", Value: "1.50"}, tdstest.Variant{Type: "varchar(5)", Value: "é"},
			tdstest.Variant{Type: "datetime2(7)", Value: "2026-03-01 08:00:00.1234567"}, tdstest.Variant{Type: "time(1)", Value: "08:00:00.5"},
			tdstest.Variant{Type: "datetimeoffset(0)", Value: "2026-03-01 08:00:00+00:00"}, tdstest.Variant{Type: "varbinary(2)", Value: []byte{1, 2}},
		}, want: []string{"-1", "1.50", "é", "2026-03-01 08:00:00.1234567", "08:00:00.5", "2026-03-01 08:00:00+00:00", "0x0102"}},
	} {
		t.Run(test.kind, func(t *testing.T) {
			conn := connect(t, answering(t, oneColumn(test.kind, append(test.cells, nil)...)).URL())
			schema, err := conn.Describe(t.Context(), db.Query{SQL: "SELECT v FROM t"})
			if err != nil || records.TypeName(schema.Field(0)) != test.becomes {
				t.Fatalf("described as %v, %v", schema, err)
			}
			rows, err := conn.Query(t.Context(), db.Query{SQL: "SELECT v FROM t"})
			if err != nil || !rows.Schema().Equal(schema) {
				t.Fatalf("described as %v, but not read so: %v", schema, err)
			}
			rows.Release()
			want := test.want
			for i := 0; test.want == nil && i < len(test.cells); i++ {
				want = append(want, test.cells[i].(string))
			}
			got, notices, err := read(t.Context(), conn, "SELECT v FROM t")
			if err != nil || !slices.Equal(got, append(want, "NULL")) {
				t.Errorf("got %.80q, %v", got, err)
			}
			if len(notices) != int(min(test.notices, 1)) || len(notices) > 0 && notices[0].Count != test.notices {
				t.Errorf("notices: %v", notices)
			}
		})
	}
}

func TestACutConnectionIsNeverAShortSuccess(t *testing.T) {
	for _, kind := range []string{"nvarchar(40)", "nvarchar(max)"} {
		server := answering(t, oneColumn(kind, slices.Repeat([]any{"twenty characters ok"}, 300)...))
		conn := connect(t, server.URL())
		for _, bytes := range []int{1, 8, 100, 4095, 4096, 4100, 8192, 12288} {
			server.CutAfter(bytes)
			if rows, _, err := read(t.Context(), conn, "SELECT v FROM t"); !db.IsTransient(err) {
				t.Errorf("%s cut after %d bytes: %d rows, %v", kind, bytes, len(rows), err)
			}
		}
		if rows, _, err := read(t.Context(), conn, "SELECT v FROM t"); len(rows) != 300 {
			t.Errorf("afterwards: %d rows, %v", len(rows), err)
		}
	}
}

func TestFailedQueries(t *testing.T) {
	rows := oneColumn("int", "1")
	failing := func(number int32) tdstest.Result {
		return tdstest.Result{Err: &tdstest.Error{Number: number, Message: "boom"}}
	}
	broken := rows
	broken.Err = failing(8134).Err
	for _, test := range []struct {
		results   []tdstest.Result
		want      string
		transient bool
	}{
		{[]tdstest.Result{broken}, "boom (SQL Server error 8134)", false},
		{[]tdstest.Result{rows, {}, failing(1205)}, "1205", true},
		{append([]tdstest.Result{failing(50000)}, slices.Repeat([]tdstest.Result{rows}, 9)...), "boom", false},
		{[]tdstest.Result{failing(241)}, "AS datetime2", false},
		{[]tdstest.Result{rows, rows}, "more than one result", false},
		{[]tdstest.Result{{Changed: 3}}, "gives no rows", false},
	} {
		conn := connect(t, answering(t, test.results...).URL())
		for range 2 { // the connection stays usable
			if _, _, err := read(t.Context(), conn, "EXEC p"); err == nil || !strings.Contains(err.Error(), test.want) || db.IsTransient(err) != test.transient {
				t.Errorf("got %v, want %s", err, test.want)
			}
		}
	}
}

func TestBatchThatFillsATemporaryTable(t *testing.T) {
	server := tdstest.Emulated(t)
	conn := connect(t, server.URL())
	const sql = "CREATE TABLE #t (a money); INSERT INTO #t (a) VALUES (1.5); SELECT a, a + 1 FROM #t"
	schema, err := conn.Describe(t.Context(), db.Query{SQL: sql})
	if err != nil || records.TypeName(schema.Field(0)) != "decimal(19,4)" || schema.Field(1).Name != "column2" {
		t.Fatal(schema, err)
	}
	if rows, _, err := read(t.Context(), conn, sql); !slices.Equal(rows, []string{"1.5000|2.5000"}) {
		t.Error(rows, err)
	}
}

func TestCancelStopsTheQueryOnTheServer(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stopped := make(chan struct{})
	server := tdstest.Start(t, tdstest.Options{Open: tdstest.Answering(func(request context.Context, _ string) []tdstest.Result {
		cancel()
		<-request.Done()
		close(stopped)
		return nil
	})})
	if _, _, err := read(ctx, connect(t, server.URL()), "WAITFOR DELAY '01:00'"); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	<-stopped
}

func TestReleasingRowsEarlyFreesTheConnection(t *testing.T) {
	conn := connect(t, answering(t, oneColumn("int", slices.Repeat([]any{"1"}, 50_000)...)).URL())
	rows, err := conn.Query(t.Context(), db.Query{SQL: "SELECT v FROM t"})
	if err != nil || !rows.Next() {
		t.Fatal(err)
	}
	rows.Release()
	if all, _, err := read(t.Context(), conn, "SELECT v FROM t"); len(all) != 50_000 {
		t.Error(len(all), err)
	}
}
