package drivers_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/db/dbtest"
	"github.com/starflow-etl/starflow/internal/data/db/sqlserver/tdstest"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

func eachEngine(t *testing.T, test func(d *dbtest.DB)) {
	for name, fresh := range map[string]fresh{
		"postgres": testdb.Postgres, "mysql": testdb.MySQL,
		"sqlserver": func(t testing.TB) string { return tdstest.Emulated(t).URL() },
		"firebird":  func(t testing.TB) string { return testdb.StartFirebird(t).Database(t, "UTF8", 3, "") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(dbtest.Open(t, fresh(t)))
		})
	}
}

// readInPieces takes one record on each connection, and calls between after the first.
func readInPieces(d *dbtest.DB, mark *core.Bookmark, between func()) (lines []string) {
	defer mark.Release()
	for pieces := 0; ; pieces++ {
		conn := d.Connect()
		rows, err := mark.Query(d.Context(), conn, db.Query{SQL: "SELECT * FROM " + mark.Table})
		d.Must(err)
		more := rows.Next()
		if more {
			lines = append(lines, dbtest.Lines(rows.Record())...)
		}
		d.Must(rows.Err())
		rows.Release()
		conn.Close()
		if !more || !mark.Resumes() {
			d.Equal(pieces > 0, true)
			return slices.Sorted(slices.Values(lines))
		}
		if pieces == 0 {
			between()
		}
	}
}

func TestAReadGoesOnByItsKeyAndStaysBelowWhatChanged(t *testing.T) {
	eachEngine(t, func(d *dbtest.DB) {
		rows := []string{"a|-1|2099-01-01 00:00:00", "z|1|∅", "z|9|2099-02-02 00:00:00"}
		for i := range 9000 {
			rows = append(rows, fmt.Sprintf("%s|%d|2024-01-01 %02d:00:00", []string{"a", "B", "o'c"}[i/3000], i%3000, i/400))
		}
		d.Put(db.Load{Mode: db.Append, Keys: []string{"till", "id"}}, d.Rows("till varchar(9), id int32, changed timestamp(0)", rows...))
		got := readInPieces(d, &core.Bookmark{Table: "t", Cursor: "changed", Clock: time.Now()}, func() {
			d.Exec("UPDATE t SET changed = '2024-02-01 00:00:00' WHERE till = 'a' AND id = 0",
				"INSERT INTO t VALUES ('z', 2, '2024-01-31 00:00:00')", "INSERT INTO t VALUES ('z', 3, '2024-02-02 00:00:00')")
		})
		want := slices.Sorted(slices.Values(append(rows, "z|2|2024-01-31 00:00:00")))
		if !slices.Equal(got, want) {
			d.Errorf("%d rows, which end in %q; want %d", len(got), got[len(got)-3:], len(want))
		}
	})
}

func TestAReadWithNoKeyGoesOnByItsCursor(t *testing.T) {
	eachEngine(t, func(d *dbtest.DB) {
		rows := []string{"0|∅", "0|∅"}
		for i := range 9000 { // the first record ends among equal rows
			rows = append(rows, fmt.Sprint(i%3, "|", i/1000))
		}
		d.Put(db.Load{Mode: db.Append}, d.Rows("n int32, version int64", rows...))
		got := readInPieces(d, &core.Bookmark{Table: "t", Cursor: "version"}, func() {})
		d.Equal(strings.Join(got, " ") == strings.Join(slices.Sorted(slices.Values(rows)), " "), true)
	})
}

func TestKeysThatMarkNoPlaceAreNotGoneBy(t *testing.T) {
	for address, script := range map[string]string{
		testdb.MySQL(t):        "CREATE TABLE t (k enum('b', 'a') PRIMARY KEY); INSERT INTO t VALUES ('a')",
		testdb.ManagedMySQL(t): "CREATE TABLE t (n int, k int INVISIBLE DEFAULT 1 PRIMARY KEY); INSERT INTO t VALUES (1)",
		testdb.Postgres(t):     "CREATE TABLE t (k int PRIMARY KEY); CREATE TABLE heir () INHERITS (t); INSERT INTO heir VALUES (1), (1)",
	} {
		d, mark := dbtest.Open(t, address), &core.Bookmark{Table: "t"}
		d.Exec(script)
		rows, err := mark.Query(t.Context(), d.Connect(), db.Query{SQL: "SELECT * FROM t"})
		d.Must(err)
		d.Equal([]bool{rows.Next(), mark.Resumes()}, "[true false]")
		rows.Release()
	}
}
