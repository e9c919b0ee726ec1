package mysql_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/dbtest"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

func open(t *testing.T) *dbtest.DB { return dbtest.Open(t, testdb.MySQL(t)) }

func TestEveryTypeIsRead(t *testing.T) {
	url := testdb.MySQL(t)
	d := dbtest.Open(t, url)
	cases := [][4]string{ // declared, written, read as, read
		{"tinyint(1)", "2", "int8", "2"}, {"mediumint unsigned", "16777215", "uint32", "16777215"}, {"int(5) zerofill", "7", "uint32", "7"},
		{"bigint unsigned", "18446744073709551615", "uint64", "18446744073709551615"}, {"year", "2155", "int16", "2155"},
		{"bit(1)", "1", "boolean", "1"}, {"bit(64)", "x'ff00000000000001'", "uint64", "18374686479671623681"},
		{"float", "1.2345678", "float32", "1.2345678"}, {"decimal(5,2) unsigned", "999.99", "decimal(5,2)", "999.99"}, {"decimal(65,30)", "-1", "decimal(65,30)", "-1.000000000000000000000000000000"},
		{"time", "'30:15:00'", "interval(0)", "30:15:00"}, {"time(3)", "'-02:00:00.5'", "interval(3)", "-02:00:00.5"},
		{"datetime", "'2024-01-01 09:00'", "timestamp(0)", "2024-01-01 09:00:00"},
		{"timestamp NULL", "'2024-01-01 09:00'", "timestamp(0) with time zone", "2024-01-01 12:00:00+00:00"},
		{"varchar(5) CHARACTER SET latin1", "'ação'", "varchar(5)", "ação"}, {"varchar(5) COLLATE utf8mb4_bin", "'😀'", "varchar(5)", "😀"},
		{"binary(2)", "x'ff00'", "varbinary(2)", "\xff\x00"}, {"tinyblob", "''", "binary", ""}, {"text", "''", "text", ""},
		{"enum('a', 'it''s')", "'it''s'", "text", "it's"}, {"set('a', 'b')", "'b,a'", "text", "a,b"},
	}
	definitions, row := "id int", "1"
	for i, c := range cases {
		definitions, row = definitions+fmt.Sprintf(", c%d %s", i, c[0]), row+", "+c[1]
	}
	testdb.Exec(t, url, "SET time_zone = '-03:00'; CREATE TABLE source ("+definitions+"); INSERT INTO source VALUES ("+row+"); CREATE TABLE existing LIKE source")
	for _, table := range []string{"existing", "created", "existing", "created"} {
		result, err := d.Copy(db.Load{Table: table, Mode: db.Upsert, Keys: []string{"id"}}, d, "SELECT * FROM source")
		d.Must(err)
		d.Equal(result.Updated, 0)
	}
	for i, c := range cases {
		sql := fmt.Sprintf("SELECT c%d AS v FROM ", i)
		d.Equal(d.Types(sql+"source"), "v "+c[2])
		for _, table := range []string{"source", "existing", "created"} {
			d.Want(sql+table, c[3])
		}
	}
}

func TestZeroDates(t *testing.T) {
	d := open(t)
	d.Exec("SET sql_mode = 'ALLOW_INVALID_DATES'; CREATE TABLE source (day date NOT NULL, at datetime NOT NULL);" +
		"INSERT INTO source VALUES ('2024-03-01', '2024-03-01'), ('0000-00-00', '2024-02-31'), ('2024-03-00', '2024-03-02')")
	query := db.Query{SQL: "SELECT * FROM source"}
	_, _, _, err := d.Read(query)
	d.Fails(err, `"day"`, "row 2", "0000-00-00", "zero_dates")
	query.ZeroDates = db.Null
	rows, _, notices, err := d.Read(query)
	d.Must(err)
	d.Equal(rows, []string{"2024-03-01|2024-03-01 00:00:00", "∅|∅", "∅|2024-03-02 00:00:00"})
	d.Equal(notices, []db.Notice{{Column: "day", What: "were zero dates and became NULL", Count: 2}, {Column: "at", What: "were zero dates and became NULL", Count: 1}})
	query.ZeroDates = db.Text
	rows, _, notices, err = d.Read(query)
	d.Must(err)
	d.Equal(rows[1:], []string{"0000-00-00|2024-02-31 00:00:00", "2024-03-00|2024-03-02 00:00:00"})
	d.Equal(len(notices), 2)
}

func TestAMillionZeroDatesGiveOneNotice(t *testing.T) {
	d := open(t)
	d.Exec("SET sql_mode = ''; CREATE TABLE t (day date); INSERT INTO t VALUES (0), (0), (0), (0), (0), (0), (0), (0), (0), (0)")
	rows, err := d.Connect().Query(context.Background(), db.Query{SQL: "SELECT t.day FROM t, t a, t b, t c, t d, t e", ZeroDates: db.Null})
	d.Must(err)
	defer rows.Release()
	for rows.Next() {
		d.Equal(rows.Record().Column(0).NullN(), rows.Record().NumRows())
	}
	d.Must(rows.Err())
	d.Equal(rows.Notices(), []db.Notice{{Column: "day", What: "were zero dates and became NULL", Count: 1_000_000}})
}

// berlin returns that zone under a name of the test's own, which the server knows if asked to.
func berlin(d *dbtest.DB, known bool) *time.Location {
	// A zone file with no transitions, only the rule for all time.
	header := "TZif2" + string(make([]byte, 15+4*4)) + "\x00\x00\x00\x01\x00\x00\x00\x04" + "\x00\x00\x0e\x10\x00\x00" + "CET\x00"
	name := fmt.Sprint(d.Config.Database, known)
	zone, err := time.LoadLocationFromTZData(name, []byte(header+header+"\nCET-1CEST,M3.5.0,M10.5.0/3\n"))
	d.Must(err)
	if known {
		find := "SET @id = (SELECT Time_zone_id FROM mysql.time_zone_name WHERE Name = '" + name + "')"
		d.Exec("INSERT INTO mysql.time_zone (Use_leap_seconds) VALUES ('N')", "INSERT INTO mysql.time_zone_name VALUES ('"+name+"', LAST_INSERT_ID())", find,
			"INSERT INTO mysql.time_zone_transition_type VALUES (@id, 0, 3600, 0, 'CET'), (@id, 1, 7200, 1, 'CEST')",
			"INSERT INTO mysql.time_zone_transition VALUES (@id, 1711846800, 1), (@id, 1729990800, 0)")
		d.Cleanup(func() {
			script := []string{find}
			for _, table := range []string{"time_zone", "time_zone_name", "time_zone_transition_type", "time_zone_transition"} {
				script = append(script, "DELETE FROM mysql."+table+" WHERE Time_zone_id = @id")
			}
			d.Exec(script...)
		})
	}
	return zone
}

func TestTimestampsAreExactInAnyZone(t *testing.T) {
	d := open(t)
	at := []string{"2024-01-15 11:00:00+00:00", "2024-07-15 10:00:00+00:00", "2024-10-27 00:30:00.5+00:00", "2024-10-27 01:30:00.5+00:00"}
	d.Put(db.Load{Mode: db.Append}, d.Rows("at instant", append(at, dbtest.Null)...))
	for _, known := range []bool{false, true} {
		d.Session.Zone = berlin(d, known)
		got, _, _, err := d.Read(db.Query{SQL: "SELECT at FROM t WHERE at IS NOT NULL ORDER BY at DESC"})
		d.Must(err)
		slices.Reverse(got)
		d.Equal(got, at)
		d.Want("WITH c AS (SELECT * FROM t) SELECT * FROM c", append(at, dbtest.Null)...)
		d.Want("SELECT at FROM t UNION SELECT MAX(at) FROM t", append(at, dbtest.Null)...)
		d.Want("SELECT at FROM t WHERE at = '2024-01-15 12:00:00'", at[0])
		d.Want("SELECT at FROM t WHERE at = '2024-07-15 12:00:00'", at[1])
		got, _, _, err = d.Read(db.Query{SQL: "SELECT at FROM t WHERE at IN ('2024-01-15 12:00:00', '2024-07-15 12:00:00')"})
		if known {
			d.Equal(got, at[:2])
		} else {
			d.Fails(err, "time zone tables")
		}
		if got, _, _, err = d.Read(db.Query{SQL: "SELECT at FROM t WHERE at BETWEEN '2024-07-01' AND '2024-12-01' ORDER BY at"}); err == nil {
			d.Equal(got, at[1:])
		} else if known {
			d.Fails(err, "show twice")
		}
	}
	_, _, _, err := d.Read(db.Query{SQL: "SET @@time_zone = '+05:00'; SELECT at FROM t"})
	d.Fails(err, "timezone")
}

func TestAStalledReaderIsNotCutOff(t *testing.T) {
	d := open(t)
	d.Want("SELECT @@net_write_timeout > 3600 AS a", "1")
	d.Exec("CREATE TABLE t (n int); INSERT INTO t VALUES (0), (0), (0), (0), (0), (0), (0), (0), (0), (0)")
	rows, err := d.Connect().Query(context.Background(), db.Query{SQL: "SET net_write_timeout = 1; SELECT REPEAT('x', 500) AS x FROM t, t a, t b, t c, t d"})
	d.Must(err)
	defer rows.Release()
	count := int64(0)
	for time.Sleep(2500 * time.Millisecond); rows.Next(); {
		count += rows.Record().NumRows()
	}
	if (count == 100_000) != (rows.Err() == nil) {
		t.Errorf("%d rows and error %v", count, rows.Err())
	}
}

func TestNoValueIsChangedInSilence(t *testing.T) {
	d := open(t)
	for i, c := range [][3]string{
		{"varchar(9) CHARACTER SET latin1", "text", "😀"}, {"tinytext", "text", string(make([]byte, 256))}, {"enum('paid')", "text", "PAID"}, {"enum('paid')", "int64", "1"},
		{"set('a')", "text", "A"}, {"year", "int64", "24"}, {"binary(4)", "binary", "ab"}, {"float(7,2)", "float64", "1.125"}, {"mediumint", "int64", "9000000"},
		{"bit(3)", "int64", "8"}, {"time", "interval", "900:00:00"}, {"time", "interval", "1 mons 0 days 00:00:00"}, {"decimal(5,2) unsigned", "int64", "-1"},
		{"timestamp NULL", "instant", "1969-01-01 00:00Z"}, {"date", "date", "0044-03-15 BC"}, {"datetime", "timestamp", "12024-01-01"},
	} {
		load := db.Load{Table: fmt.Sprint("t", i), Mode: db.Append}
		d.Exec("CREATE TABLE " + load.Table + " (value " + c[0] + ")")
		d.Fails(d.Try(load, d.Rows("value "+c[1], dbtest.Null), d.Rows("value "+c[1], dbtest.Null, c[2])), "value", "row 3")
	}
}

func TestUnsafeTargetsAreRefused(t *testing.T) {
	d := open(t)
	d.Exec("CREATE TABLE plain (id int) ENGINE=MyISAM; CREATE VIEW v AS SELECT * FROM plain;" +
		"CREATE TABLE t (code varchar(9) COLLATE utf8mb4_general_ci PRIMARY KEY); INSERT INTO t VALUES ('a')")
	d.Fails(d.Try(db.Load{Table: "plain", Mode: db.Append}, d.Rows("id int64")), "MyISAM")
	d.Fails(d.Try(db.Load{Table: "v", Mode: db.Append}, d.Rows("id int64")), "view")
	for _, code := range []string{"A", "á", "a "} {
		d.Fails(d.Try(db.Load{Mode: db.Upsert, Keys: []string{"code"}}, d.Rows("code text", code)), "collation")
	}
	tx := d.Begin(d.Connect())
	d.Must(dbtest.Stage(tx, db.Load{Table: "t", Mode: db.Overwrite}, d.Rows("code text", "b")))
	tx.Exec("TRUNCATE plain", 1)
	d.Fails(tx.Prepare(context.Background()), "after")
	d.Want("SELECT * FROM t", "a")
}

func TestWideningKeepsTheRestOfAColumn(t *testing.T) {
	d := open(t)
	d.Exec("CREATE TABLE t (id int unsigned AUTO_INCREMENT PRIMARY KEY, code varchar(2) CHARACTER SET latin1 NOT NULL DEFAULT 'x,' COMMENT 'mine')")
	d.Put(db.Load{Mode: db.Append}, d.Rows("id uint64, code varchar(9)", "5000000000|long"))
	d.Exec("INSERT INTO t () VALUES ()")
	d.Want("SELECT * FROM t", "5000000000|long", "5000000001|x,")
	d.Want("SELECT CONCAT(character_set_name, is_nullable, column_comment) AS a FROM information_schema.columns WHERE table_schema = DATABASE() AND column_name = 'code'", "latin1NOmine")
}

func TestTheServerGetsNoLocalFile(t *testing.T) {
	d := open(t)
	path := filepath.Join(t.TempDir(), "private")
	d.Must(os.WriteFile(path, []byte("1\n"), 0o600))
	d.Exec("CREATE TABLE t (n int)")
	_, err := d.Connect().Exec(context.Background(), "LOAD DATA LOCAL INFILE '"+path+"' INTO TABLE t")
	d.Fails(err)
	d.Want("SELECT * FROM t")
}

func TestProcedures(t *testing.T) {
	d := open(t)
	d.Exec("CREATE PROCEDURE one() SELECT 1 AS n", "CREATE PROCEDURE two() BEGIN SELECT 1 AS n; SELECT 2 AS n; END",
		"CREATE PROCEDURE broken() BEGIN SELECT 1 AS n; SELECT * FROM absent; END")
	d.Want("CALL one()", "1")
	for sql, part := range map[string]string{"CALL two()": "several results", "CALL broken()": "absent", "CREATE TABLE made (n int)": "READ ONLY"} {
		_, _, _, err := d.Read(db.Query{SQL: sql})
		d.Fails(err, part)
	}
}

func TestRowsOfAnyLengthAndSign(t *testing.T) {
	d := open(t)
	d.Exec("CREATE TABLE t (n int, a tinyint, b smallint, c mediumint, d bigint, e time(6));" +
		"INSERT INTO t VALUES (250, -128, -32768, -8388608, -9223372036854775808, '-838:59:58.999999'), (251, -1, -1, -1, -1, 0), (65536, 127, 1, 1, 1, 1), (9000000, 0, 0, 0, 0, NULL)")
	d.Want("SELECT a, b, c, d, e FROM t", "-128|-32768|-8388608|-9223372036854775808|-838:59:58.999999", "-1|-1|-1|-1|00:00:00", "127|1|1|1|00:00:01", "0|0|0|0|∅")
	rows, _, _, err := d.Read(db.Query{SQL: "SELECT REPEAT('x', n) AS x, REPEAT('y', n) AS y FROM t ORDER BY n DESC"})
	d.Must(err)
	for i, n := range []int{9000000, 65536, 251, 250} { // the first takes two packets
		d.Equal(rows[i] == strings.Repeat("x", n)+"|"+strings.Repeat("y", n), true)
	}
}

func needsLaxServer(d *dbtest.DB) {
	if d.Before(sqltext.MySQL, 10) { // MariaDB's versions start there
		d.Skip("MySQL 8 stores no bytes that are no text")
	}
}

func TestTextThatIsNotUTF8IsRefused(t *testing.T) {
	d := open(t)
	needsLaxServer(d)
	d.Exec("CREATE TABLE t (s varchar(5)); INSERT INTO t VALUES ('한'), (x'eda080')")
	_, _, _, err := d.Read(db.Query{SQL: "SELECT s FROM t"})
	d.Fails(err, `"s"`, "row 2", "no text in UTF-8")
	d.Want("SELECT CAST(s AS BINARY) AS s FROM t", "한", "\xed\xa0\x80")
}

func TestAValueThatTheServerCutsFailsTheQuery(t *testing.T) {
	d := open(t)
	for sql, want := range map[string]string{
		"SELECT REPEAT('x', @@max_allowed_packet + 1) AS v":                                         "warning 1301",
		"SET group_concat_max_len = 5; SELECT GROUP_CONCAT(s) AS v FROM (SELECT 'abcdefgh' AS s) q": "warning 1260",
	} {
		_, _, _, err := d.Read(db.Query{SQL: sql})
		d.Fails(err, "the server changed a value", want)
	}
	d.Want("SELECT 1 / 0 AS v", dbtest.Null)
}

func TestMarkingARowLeavesItsOwnStamp(t *testing.T) {
	d := open(t)
	d.Exec("CREATE TABLE t (id int PRIMARY KEY, at datetime DEFAULT CURRENT_TIMESTAMP ON UPDATE CURRENT_TIMESTAMP, name text)")
	const columns, old = "id int64, at timestamp(0), name text", "2024-01-01 00:00:00"
	load := db.Load{Mode: db.Upsert, Keys: []string{"id"}, Missing: &db.Missing{SoftColumn: "gone", MaxShare: 1}, Now: time.Now()}
	d.Put(load, d.Rows(columns, "1|"+old+"|a", "2|"+old+"|b"))
	d.Counts(d.Put(load, d.Rows(columns, "1|"+old+"|a")), 0, 0, 1, 1)
	d.Counts(d.Put(load, d.Rows("id int64", "2")), 0, 1, 0, 1)
	d.Want("SELECT at FROM t", old, old)
}

func TestTextIsReadInItsOwnCharacterSet(t *testing.T) {
	url := testdb.MySQL(t)
	d := dbtest.Open(t, url)
	testdb.Exec(t, url, `SET sql_mode = ''; CREATE TABLE t (a varchar(9) CHARACTER SET ascii, w varchar(9) CHARACTER SET cp1250, l varchar(9) CHARACTER SET latin1,
		r varchar(9) CHARACTER SET koi8r, j varchar(9) CHARACTER SET sjis, u varchar(9) CHARACTER SET utf16, m varchar(9) CHARACTER SET utf8);
		INSERT INTO t VALUES (x'4A6F73E9', x'81', 'é?€', 'да', '日本', '😀', 'ç'); CREATE PROCEDURE p() SELECT l FROM t`)
	for _, sql := range []string{"SELECT l, r, m FROM t", "SELECT l, r, m FROM t WHERE j <> ''"} {
		d.Want(sql, "é?€|да|ç")
		d.Equal(d.Types(sql), "l varchar(9), r varchar(9), m varchar(9)")
	}
	d.Want("SELECT l, j, u FROM t", "é?€|日本|😀")
	d.Equal(d.Types("SELECT l, j FROM t"), "l varchar(9), j varchar(9)")
	d.Want("CALL p()", "é?€")
	needsLaxServer(d)
	for _, column := range []string{"a", "w"} {
		_, _, _, err := d.Read(db.Query{SQL: "SELECT l, " + column + " FROM t"})
		d.Fails(err, `column "`+column+`"`, "row 1", "no text")
	}
	dbtest.Open(t, url+"?encoding=WIN1252").Want("SELECT a FROM t", "José")
}

func TestTheOldestVersionUpdatesTheRightRowsByALongKey(t *testing.T) {
	d := dbtest.Open(t, testdb.OldMySQL(t))
	d.Exec("CREATE TABLE t (code varchar(300) PRIMARY KEY, note text)", "CREATE TABLE child (code varchar(300), FOREIGN KEY (code) REFERENCES t (code))",
		"INSERT INTO t VALUES ('a', '1'), ('b', '2'), ('c', '3')", "INSERT INTO child VALUES ('b')")
	for _, mode := range []db.Mode{db.Upsert, db.Overwrite} {
		rows := []string{"a|1", "b|" + string(mode), "c|é" + string(mode)}
		d.Put(db.Load{Mode: mode, Keys: []string{"code"}}, d.Rows("code text, note text", rows...))
		d.Want("SELECT * FROM t", rows...)
	}
}

func TestEveryModeWhereKeysAreRequired(t *testing.T) {
	d := dbtest.Open(t, testdb.ManagedMySQL(t))
	for _, mode := range []db.Mode{db.Append, db.Overwrite, db.Upsert, db.SCD2} {
		load := db.Load{Table: "by_" + string(mode), Mode: mode, History: db.History{ValidFrom: "since", ValidTo: "until"}, Now: time.Now()}
		want := []string{"1|a", "1|a"}
		if mode == db.Upsert || mode == db.SCD2 {
			load.Keys, want = []string{"id"}, want[1:]
		}
		d.Put(load, d.Rows("id int64, name text"))
		d.Put(load, d.Rows("id int64, name text", "1|a", "1|a"))
		d.Want("SELECT id, name FROM "+load.Table, want...)
	}
	d.Equal(d.Types("SELECT * FROM by_append"), "id int64, name text")
}
