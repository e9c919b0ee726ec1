package dbtest

import (
	"context"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

const link = "id int64, up int64"

// together runs loads in one transaction, in the order given.
func (d *DB) together(loads []db.Load, rows []arrow.Record) error {
	conn := d.Connect()
	defer conn.Close()
	tx := d.Begin(conn)
	defer tx.Abort()
	for i, load := range loads {
		load.Order = i
		if err := Stage(tx, load, rows[i]); err != nil {
			return err
		}
	}
	return tx.Commit(context.Background())
}

func referenceCases() []testCase {
	overwrite := func(table string) db.Load { return db.Load{Table: table, Mode: db.Overwrite} }
	family := func(d *DB, action string) {
		if d.Is(sqltext.SQLite) {
			d.Skip("its foreign keys are off")
		}
		d.Exec("DROP TABLE IF EXISTS child", "DROP TABLE IF EXISTS parent", "CREATE TABLE parent (id int PRIMARY KEY, name varchar(9) UNIQUE)",
			"CREATE TABLE child (id int PRIMARY KEY, up int, FOREIGN KEY (up) REFERENCES parent (id)"+action+")",
			"INSERT INTO parent VALUES (1, 'a'), (2, 'b')", "INSERT INTO child VALUES (1, 1)")
	}
	return []testCase{
		{"a parent and its child load in either order", func(d *DB) {
			sync := func(table string) db.Load {
				return db.Load{Table: table, Mode: db.Upsert, Keys: []string{"id"}, Missing: &db.Missing{MaxShare: 1}}
			}
			for _, loads := range [][]db.Load{{overwrite("parent"), overwrite("child")}, {overwrite("parent"), sync("child")}, {sync("parent"), sync("child")}} {
				rows := []arrow.Record{d.Rows(pair, "2|B", "3|c"), d.Rows(link, "1|3", "2|2")}
				for range 2 {
					family(d, "")
					d.Must(d.together(loads, rows))
					d.Want("SELECT * FROM parent", "2|B", "3|c")
					d.Want("SELECT * FROM child", "1|3", "2|2")
					slices.Reverse(loads)
					slices.Reverse(rows)
				}
			}
		}},
		{"overwriting a parent never touches its child", func(d *DB) {
			for _, action := range []string{"", " ON DELETE CASCADE", " ON DELETE SET NULL"} {
				family(d, action)
				load := overwrite("parent")
				load.Only = true
				d.Fails(d.Try(load, d.Rows(pair, "2|b")), "child refers to 1 of its rows")
				d.Fails(d.Try(load, d.Rows(pair, "1|x", "1|y")), "same id")
				d.Fails(d.Try(load, d.Rows("name text", "a")), "child", "lack")
				d.Counts(d.Put(load, d.Rows(pair, "1|A", "3|b")), 2, 0, 0, 2)
				d.Want("SELECT * FROM parent", "1|A", "3|b")
				d.Want("SELECT * FROM child", "1|1")
			}
		}},
		{"a table that refers to itself is overwritten", func(d *DB) {
			if d.Is(sqltext.SQLite) {
				d.Skip("its foreign keys are off")
			}
			for _, action := range []string{"", " ON DELETE CASCADE"} {
				d.Exec("DROP TABLE IF EXISTS child", "DROP TABLE IF EXISTS t",
					"CREATE TABLE t (id int PRIMARY KEY, up int, FOREIGN KEY (up) REFERENCES t (id)"+action+")")
				for range 2 {
					d.Put(overwrite("t"), d.Rows(link, "2|3", "3|1", "1|∅"))
				}
				d.Fails(d.Try(overwrite("t"), d.Rows(link, "2|3")))
				d.Exec("CREATE TABLE child (up int, FOREIGN KEY (up) REFERENCES t (id))", "INSERT INTO child VALUES (1)")
				d.Fails(d.Try(overwrite("t"), d.Rows(link, "1|∅", "2|3")))
				d.Want(all, "1|∅", "2|3", "3|1")
				d.Put(overwrite("t"), d.Rows(link, "1|4", "4|5", "5|∅"))
				d.Want(all, "1|4", "4|5", "5|∅")
			}
		}},
	}
}
