package sqlite_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/dbtest"
	"github.com/starflow-etl/starflow/internal/data/db/drivers"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

func open(t *testing.T) *dbtest.DB { return dbtest.Open(t, testdb.SQLite(t)) }

func TestAColumnGetsTheTypeThatHoldsAllItsValues(t *testing.T) {
	d := open(t)
	for i, c := range []struct {
		declared, first, second, kind string
		want                          []string
		noticed                       int64
	}{
		{"INTEGER", "1", "2.5", "float64", []string{"1", "2.5"}, 0},
		{"INTEGER", "9007199254740993", "2.5", "decimal", []string{"9007199254740993", "2.5"}, 0},
		{"INTEGER", "1", "''", "text", []string{"1", ""}, 1},
		{"", "NULL", "NULL", "null", []string{"∅", "∅"}, 0},
		{"", "'a'", "x'ff'", "binary", []string{"a", "\xff"}, 1},
		{"TEXT", "'a'", "CAST(x'ff' AS TEXT)", "binary", []string{"a", "\xff"}, 1},
		{"NVARCHAR(2)", "'çã'", "'a'", "varchar(2)", []string{"çã", "a"}, 0},
		{"VARCHAR(2)", "'long'", "'a'", "text", []string{"long", "a"}, 0},
		{"NUMERIC(10, 2)", "0.99", "3", "decimal(10,2)", []string{"0.99", "3.00"}, 0},
		{"DECIMAL(10,2)", "0.1 + 0.2", "3", "decimal", []string{"0.30000000000000004", "3"}, 0},
		{"BOOLEAN", "1", "'false'", "boolean", []string{"1", "0"}, 0},
		{"BOOLEAN", "1", "-1", "int64", []string{"1", "-1"}, 0},
		{"DATE", "'2024-01-02'", "'2024-01-02T10:00'", "timestamp", []string{"2024-01-02 00:00:00", "2024-01-02 10:00:00"}, 0},
		{"DATETIME", "'2024-01-02T10:00:00Z'", "'2024-01-02 10:00:00.5-03:00'", "timestamp with time zone", []string{"2024-01-02 10:00:00+00:00", "2024-01-02 13:00:00.5+00:00"}, 0},
		{"DATETIME", "'2024-01-02T10:00:00Z'", "'2024-01-02 10:00'", "text", []string{"2024-01-02T10:00:00Z", "2024-01-02 10:00"}, 2},
		{"DATE", "'2024-01-02'", "'02/01/2024'", "text", []string{"2024-01-02", "02/01/2024"}, 2},
		{"TIMESTAMP", "1700000000", "1700000000000", "int64", []string{"1700000000", "1700000000000"}, 0},
	} {
		d.Exec(fmt.Sprintf("CREATE TABLE t%d (v %s); INSERT INTO t%[1]d VALUES (%[3]s), (%[4]s)", i, c.declared, c.first, c.second))
		sql := fmt.Sprint("SELECT v FROM t", i)
		rows, _, notices, err := d.Read(db.Query{SQL: sql})
		d.Must(err)
		d.Equal(rows, c.want)
		d.Equal(d.Types(sql), "v "+c.kind)
		d.Equal(append(notices, db.Notice{})[0].Count, c.noticed)
	}
	d.Equal(d.Types("SELECT 1 + 1 AS a, 0.5 AS b, 'x' AS c"), "a int64, b float64, c text")
}

func TestAffinityNeverChangesAValue(t *testing.T) {
	d := open(t)
	d.Exec("CREATE TABLE t (price DECIMAL(30,10), code STRING, free); CREATE TABLE s (id INT UNIQUE ON CONFLICT IGNORE, v ANY) STRICT")
	load := db.Load{Mode: db.Append}
	d.Fails(d.Try(load, d.Rows("price decimal(30,10)", "1", "12345678901234567.89")), `"price"`, "row 2", "DECIMAL_TEXT")
	d.Fails(d.Try(load, d.Rows("code text", "a", "007")), `"code"`, "row 2", "007")
	d.Put(load, d.Rows("price decimal(30,10), code text, free text", "9007199254740993|7|007"))
	d.Want("SELECT price, code, free FROM t", "9007199254740993.0000000000|7|007")
	load.Table = "s"
	d.Put(load, d.Rows("id int64, v text", "1|007"))
	d.Fails(d.Try(load, d.Rows("id int64, v text", "1|again")), "UNIQUE")
	d.Want("SELECT v FROM s", "007")
}

func TestDatesInOtherSpellingsCompareByValue(t *testing.T) {
	d := open(t)
	for _, kind := range []string{"DATETIME", "TEXT"} {
		d.Exec("DROP TABLE IF EXISTS t; CREATE TABLE t (at " + kind + ", n INT); INSERT INTO t VALUES ('2024-01-02T08:00', 1), ('2024-01-02 09:00:00.000', 2)")
		cursors, err := d.Connect().Cursors(context.Background(), db.CursorQuery{Table: "t", Column: "at"})
		d.Must(err)
		d.Equal(fmt.Sprint(cursors[0].Value)[:19], "2024-01-02 09:00:00")
		d.Counts(d.Put(db.Load{Mode: db.Upsert, Keys: []string{"at"}}, d.Rows("at timestamp, n int64", "2024-01-02 08:00|1", "2024-01-02 09:00|3")), 0, 1, 1, 0)
		start := time.Date(2024, 1, 2, 8, 0, 0, 0, time.UTC)
		d.Put(db.Load{Mode: db.ReplaceWindow, Window: &db.Window{Column: "at", Start: start, End: start.Add(time.Hour)}}, d.Rows("at timestamp"))
		d.Want("SELECT n FROM t", "3")
	}
}

func TestAnOpenResultDoesNotLockTheFile(t *testing.T) {
	d := open(t)
	d.Exec("CREATE TABLE t AS WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 50000) SELECT n, printf('%100d', n) AS padded FROM c")
	rows, err := d.Connect().Query(context.Background(), db.Query{SQL: "SELECT * FROM t"})
	d.Must(err)
	defer rows.Release()
	d.Config.ConnectTimeout = time.Second
	d.Put(db.Load{Mode: db.Overwrite}, d.Rows("n int64"))
	var lines []string
	for rows.Next() {
		lines = append(lines, dbtest.Lines(rows.Record())...)
	}
	d.Equal(lines[len(lines)-1], fmt.Sprintf("%d|%100[1]d", len(lines)))
	d.Equal(len(lines), 50_000)
}

func TestALockedFileIsATransientError(t *testing.T) {
	d := open(t)
	d.Config.ConnectTimeout = 50 * time.Millisecond
	tx := d.Begin(d.Connect())
	d.Must(tx.Prepare(context.Background()))
	err := d.Try(db.Load{Mode: db.Append}, d.Rows("n int64"))
	d.Fails(err, "locked")
	d.Equal(db.IsTransient(err), true)
}

func TestOnlyADestinationCreatesItsFile(t *testing.T) {
	d := open(t)
	d.Config.Database = filepath.Join(t.TempDir(), "new folder", "a?b#c%20.db")
	_, err := drivers.Connect(context.Background(), d.Config, d.Session)
	d.Fails(err, d.Config.Database)
	d.Equal(errors.Is(err, fs.ErrNotExist), true)
	d.Session.Create = true
	d.Put(db.Load{Mode: db.Append}, d.Rows("n int64", "1"))
	_, err = os.Stat(d.Config.Database)
	d.Must(err)
}
