package sqlserver

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/sqlserver/tdstest"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/values"
)

// destination is an empty database after some statements.
func destination(t *testing.T, setup string) db.Conn {
	t.Helper()
	conn := connect(t, testDatabase(t))
	if _, err := conn.Exec(t.Context(), setup); err != nil {
		t.Fatal(err)
	}
	return conn
}

// copyRows loads what a source gives.
func copyRows(t *testing.T, conn db.Conn, load db.Load, source tdstest.Result) (db.Result, error) {
	t.Helper()
	rows, err := connect(t, answering(t, source).URL()).Query(t.Context(), db.Query{SQL: "SELECT * FROM source"})
	if err != nil {
		t.Fatal(err)
	}
	defer rows.Release()
	return loadRows(t, conn, load, rows)
}

func loadRows(t *testing.T, conn db.Conn, load db.Load, rows array.RecordReader) (db.Result, error) {
	tx, err := conn.Begin(t.Context())
	if err != nil {
		return db.Result{}, err
	}
	defer tx.Abort()
	writer, err := tx.Load(t.Context(), load, rows.Schema())
	for err == nil && rows.Next() {
		err = writer.Write(t.Context(), rows.Record())
	}
	if err == nil {
		err = writer.Finish(t.Context(), db.Coverage{})
	}
	if err == nil {
		err = tx.Commit(t.Context())
	}
	if err != nil {
		return db.Result{}, err
	}
	return writer.Result(), rows.Err()
}

func expectRows(t *testing.T, conn db.Conn, sql string, want ...string) {
	t.Helper()
	got, _, err := read(t.Context(), conn, sql)
	slices.Sort(got)
	slices.Sort(want)
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("%s:\n got %.200q, %v\nwant %.200q", sql, got, err, want)
	}
}

func keyed(kind string, cells ...any) tdstest.Result {
	result := tdstest.Result{Columns: []tdstest.Column{{Name: "id", Type: "int"}, {Name: "v", Type: kind}}}
	for i, cell := range cells {
		result.Rows = append(result.Rows, []any{fmt.Sprint(i + 1), cell})
	}
	return result
}

func upsert(table string) db.Load {
	return db.Load{Table: table, Mode: db.Upsert, Keys: []string{"id"}}
}

func TestEveryTypeIsWrittenExactly(t *testing.T) {
	conn := destination(t, "")
	tests := map[string][]any{
		"bit": {"0", "1"}, "tinyint": {"255"}, "smallint": {"-32768"}, "int": {"-2147483648"}, "bigint": {"-9223372036854775808"},
		"real": {"0.1"}, "float": {"-1.7976931348623157e+308"},
		"decimal(30,14)": {"1234567890123456.12345678901234", "-0.00000000000001"}, "numeric(38,0)": {"-" + strings.Repeat("9", 38), "0"},
		"money": {"-922337203685477.5808", "922337203685477.5807"}, "smallmoney": {"-214748.3648"},
		"date": {"0001-01-01", "9999-12-31"}, "smalldatetime": {"1900-01-01 00:00:00", "2079-06-06 23:59:00"},
		"datetime":         {"1753-01-01 00:00:00.003", "9999-12-31 23:59:59.997"},
		"uniqueidentifier": {"00112233-4455-6677-8899-aabbccddeeff"},
		"char(3)":          {"é  "}, "varchar(4)": {"", "ação"}, "varchar(8000)": {strings.Repeat("ç", 8000)}, "text": {"€"},
		"nvarchar(3)": {"", "a😀", "a\x00"}, "nvarchar(max)": {"", strings.Repeat("😀", 9000)}, "xml": {"<a>é</a>"},
		"binary(2)": {[]byte{1, 0}}, "varbinary(2)": {[]byte{}, []byte{0}}, "varbinary(max)": {[]byte{}, make([]byte, 9000)}, "sql_variant": {tdstest.Variant{Type: "int", Value: "1"}},
	}
	for digits := range 8 {
		clock := strings.TrimSuffix("23:59:59."+strings.Repeat("9", min(digits, 6)), ".")
		tests[fmt.Sprintf("time(%d)", digits)] = []any{"00:00:00", clock}
		tests[fmt.Sprintf("datetime2(%d)", digits)] = []any{"0001-01-01 00:00:00", "9999-12-31 " + clock}
		tests[fmt.Sprintf("datetimeoffset(%d)", digits)] = []any{"2026-03-01 " + clock + "-03:00"}
	}
	source, definitions := keyed("int", nil, nil, nil, nil), "id int PRIMARY KEY, v int"
	for kind, cells := range tests {
		source.Columns = append(source.Columns, tdstest.Column{Name: kind, Type: kind})
		definitions += ", [" + kind + "] " + kind
		for i := range source.Rows {
			source.Rows[i] = append(source.Rows[i], append(cells, nil, nil, nil)[i])
		}
	}
	if _, err := conn.Exec(t.Context(), "CREATE TABLE existing ("+definitions+")"); err != nil {
		t.Fatal(err)
	}
	want, _, err := read(t.Context(), connect(t, answering(t, source).URL()), "SELECT * FROM source")
	if err != nil {
		t.Fatal(err)
	}
	for _, table := range []string{"existing", "created"} {
		for _, unchanged := range []int64{0, 4} {
			if result, err := copyRows(t, conn, upsert(table), source); err != nil || result.Unchanged != unchanged || len(result.Changes)+len(result.Notices) > 0 {
				t.Fatalf("%s: %+v, %v", table, result, err)
			}
		}
		expectRows(t, conn, "SELECT * FROM "+table, want...)
	}
}

func TestValuesThatWouldBeChangedAreRefused(t *testing.T) {
	conn := destination(t, "")
	for i, test := range []struct{ column, from, value, want string }{
		{"varchar(9) COLLATE SQL_Latin1_General_CP1_CI_AS", "nvarchar(9)", "éłx", "character 'ł'"},
		{"varchar(1) COLLATE SQL_Latin1_General_CP1_CI_AS", "nvarchar(9)", "éłx", "character 'ł'"},
		{"datetime", "datetime2(3)", "2026-03-01 08:00:00.005", "excess_digits"},
		{"datetime", "date", "1752-12-31", "out of range"},
		{"smalldatetime", "datetime2(0)", "2026-03-01 08:00:59", "excess_digits"},
		{"smalldatetime", "date", "2079-06-07", "out of range"},
		{"money", "decimal(19,4)", "922337203685477.5808", "out of range"},
		{"smallmoney", "decimal(10,4)", "-214748.3649", "out of range"},
		{"binary(2)", "varbinary(2)", "a", "padded"},
	} {
		table := fmt.Sprint("t", i)
		if _, err := conn.Exec(t.Context(), "CREATE TABLE "+table+" (id int, v "+test.column+")"); err != nil {
			t.Fatal(err)
		}
		_, err := copyRows(t, conn, upsert(table), keyed(test.from, nil, test.value))
		if err == nil || !strings.Contains(err.Error(), test.want) || !strings.Contains(err.Error(), "row 2") {
			t.Errorf("%s into %s: %v", test.value, test.column, err)
		}
		expectRows(t, conn, "SELECT * FROM "+table)
	}
}

func TestDateTimeIsCutDownOnRequest(t *testing.T) {
	conn := destination(t, "CREATE TABLE t (id int, v datetime)")
	load := upsert("t")
	load.ExcessDigits = db.Truncate
	result, err := copyRows(t, conn, load, keyed("datetime2(6)", "2026-03-01 23:59:59.999999", "1960-03-01 08:00:00.006", "2026-03-01 08:00:00.003"))
	if err != nil || len(result.Notices) != 1 || result.Notices[0].Count != 2 {
		t.Fatal(result, err)
	}
	expectRows(t, conn, "SELECT v FROM t", "2026-03-01 23:59:59.997", "1960-03-01 08:00:00.003", "2026-03-01 08:00:00.003")
}

func TestIdentityValuesAreKeptAndRowVersionsLeftOut(t *testing.T) {
	conn := destination(t, "CREATE TABLE a (id int IDENTITY(1,1) PRIMARY KEY, v rowversion); CREATE TABLE b (n int IDENTITY, v int)")
	source := keyed("rowversion", make([]byte, 8))
	source.Rows[0][0] = "70"
	if result, err := copyRows(t, conn, upsert("a"), source); err != nil || result.Inserted != 1 || len(result.Notices) != 1 {
		t.Fatal(result, err)
	}
	if _, err := copyRows(t, conn, db.Load{Table: "b", Mode: db.Append}, oneColumn("int", "5")); err != nil {
		t.Fatal(err)
	}
	expectRows(t, conn, "SELECT a.id, b.n, b.v FROM a CROSS JOIN b", "70|1|5")
}

func TestCollationHidesNoChangeAndMergesNoKeys(t *testing.T) {
	conn := destination(t, "CREATE TABLE t (id int, v varchar(9) COLLATE SQL_Latin1_General_CP1_CI_AS); INSERT INTO t (id, v) VALUES (1, 'a'), (2, 'a'), (3, 'a')")
	if result, err := copyRows(t, conn, upsert("t"), keyed("nvarchar(9)", "A", "a ", "a")); err != nil || result.Updated != 2 {
		t.Fatal(result, err)
	}
	for range 2 {
		if _, err := copyRows(t, conn, db.Load{Table: "keys", Mode: db.Upsert, Keys: []string{"v"}}, oneColumn("nvarchar(max)", "a", "A", "á")); err != nil {
			t.Fatal(err)
		}
	}
	expectRows(t, conn, "SELECT v FROM keys", "a", "A", "á")
}

func TestCursorKeepsItsColumnsSpelling(t *testing.T) {
	conn := destination(t, `CREATE TABLE [Notas Fiscais] ([ALTERADO_EM] datetime, [LOJA] char(6) COLLATE Latin1_General_BIN);
INSERT INTO [Notas Fiscais] ([ALTERADO_EM], [LOJA]) VALUES ('2026-03-04T10:00:00.007', 'sul'), ('2099-01-01T00:00:00', 'sul'), ('2026-04-01T00:00:00', 'SUL')`)
	cursors, err := conn.Cursors(t.Context(), db.CursorQuery{
		Table: "notas fiscais", Column: "alterado_em", Scope: []db.Match{{Column: "loja", Values: []string{"sul"}}}, Ceiling: time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC),
	})
	if err != nil || len(cursors) != 1 || values.Text(cursors[0].Value) != "2026-03-04 10:00:00.007" {
		t.Error(cursors, err)
	}
}

func TestAnUnbalancedBeginIsNotACommit(t *testing.T) {
	conn := destination(t, "CREATE TABLE t (v int)")
	tx, err := conn.Begin(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	tx.Exec("INSERT INTO t (v) VALUES (1); BEGIN TRANSACTION", 0)
	if err := tx.Commit(t.Context()); err == nil || !strings.Contains(err.Error(), "no partner") {
		t.Error(err)
	}
	tx.Abort()
	expectRows(t, conn, "SELECT v FROM t")
}

func TestCharactersOfTwoUnitsWidenTheirColumn(t *testing.T) {
	field := records.WithLength(arrow.Field{Name: "v", Type: arrow.BinaryTypes.String}, 2)
	record, _, err := array.RecordFromJSON(memory.DefaultAllocator, arrow.NewSchema([]arrow.Field{field}, nil), strings.NewReader(`[{"v": "😀😀"}]`))
	if err != nil {
		t.Fatal(err)
	}
	rows, _ := array.NewRecordReader(record.Schema(), []arrow.Record{record})
	conn := destination(t, "")
	if _, err := loadRows(t, conn, db.Load{Table: "t", Mode: db.Append}, rows); err != nil {
		t.Fatal(err)
	}
	expectRows(t, conn, "SELECT v FROM t", "😀😀")
}

func TestANamedKeyIsNotDroppedToWidenIt(t *testing.T) {
	conn := destination(t, "CREATE TABLE t (v int, CONSTRAINT mine PRIMARY KEY (v))")
	if _, err := copyRows(t, conn, db.Load{Table: "t", Mode: db.Append}, oneColumn("bigint", "5000000000")); err == nil || !strings.Contains(err.Error(), "widen the column yourself") {
		t.Error(err)
	}
	expectRows(t, conn, "SELECT v FROM t")
}

func TestWideningADatetimeKeepsWhatItsValuesReadAs(t *testing.T) {
	conn := destination(t, "CREATE TABLE t (v datetime); INSERT INTO t VALUES ('2024-01-01 00:00:00.003'), ('2024-01-01 00:00:00.007')")
	if _, err := copyRows(t, conn, db.Load{Table: "t", Mode: db.Append}, oneColumn("datetime2(6)", "2024-01-02 00:00:00.123456")); err != nil {
		t.Fatal(err)
	}
	expectRows(t, conn, "SELECT v FROM t ORDER BY v", "2024-01-01 00:00:00.003", "2024-01-01 00:00:00.007", "2024-01-02 00:00:00.123456")
}

func TestARowVersionIsReadOnlyBelowOpenTransactions(t *testing.T) {
	sql, err := destination(t, "CREATE TABLE t (id int, v rowversion)").Since(t.Context(), "t", "v", db.Bound{Value: []byte{0, 0, 0, 0, 0, 0, 0, 9}}, true)
	if err != nil || !strings.Contains(sql, "[v] < MIN_ACTIVE_ROWVERSION()") || !strings.Contains(sql, ">= 0x0000000000000009") {
		t.Error(sql, err)
	}
}
