package dbtest

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"golang.org/x/sync/errgroup"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// Begin starts a transaction that is aborted at the test's end.
func (d *DB) Begin(conn db.Conn) db.Tx {
	d.Helper()
	tx, err := conn.Begin(context.Background())
	d.Must(err)
	d.Cleanup(tx.Abort)
	return tx
}

// Stage writes and finishes a load.
func Stage(tx db.Tx, load db.Load, rows ...arrow.Record) error {
	ctx := context.Background()
	writer, err := tx.Load(ctx, load, rows[0].Schema())
	for _, record := range rows {
		if err == nil {
			err = writer.Write(ctx, record)
		}
	}
	if err != nil {
		return err
	}
	return writer.Finish(ctx, db.Coverage{})
}

// series is a query for the numbers below a power of ten.
func series(digits int) string {
	const ten = "(SELECT 0 AS n UNION ALL SELECT 1 UNION ALL SELECT 2 UNION ALL SELECT 3 UNION ALL SELECT 4 UNION ALL " +
		"SELECT 5 UNION ALL SELECT 6 UNION ALL SELECT 7 UNION ALL SELECT 8 UNION ALL SELECT 9)"
	sum, from := "d0.n", ten+" AS d0"
	for i := 1; i < digits; i++ {
		sum, from = fmt.Sprintf("(%s) * 10 + d%d.n", sum, i), fmt.Sprintf("%s, %s AS d%d", from, ten, i)
	}
	return "SELECT " + sum + " AS id FROM " + from
}

func transactionCases() []testCase {
	ctx := context.Background()
	return []testCase{
		{"steps run by their order", func(d *DB) {
			d.Exec("CREATE TABLE t (id int, name varchar(9))", "INSERT INTO t VALUES (1, 'old')")
			tx := d.Begin(d.Connect())
			d.Must(Stage(tx, db.Load{Order: 2, Table: "t", Mode: db.Append}, d.Rows(pair, "3|c")))
			changed := tx.Exec("UPDATE t SET name = 'b;' WHERE id = 2;\nUPDATE t SET id = id + 10", 3)
			d.Must(Stage(tx, db.Load{Order: 1, Table: "t", Mode: db.Overwrite}, d.Rows(pair, "2|b")))
			d.Want(all, "1|old")
			d.Must(tx.Prepare(ctx))
			d.Equal(*changed, 3)
			d.Must(tx.Commit(ctx))
			tx.Abort()
			d.Want(all, "12|b;", "13|c")
		}},
		{"a failed step undoes all and leaves no table", func(d *DB) {
			d.Put(upsert("id"), d.Rows(pair, "1|a"))
			conn := d.Connect()
			tx := d.Begin(conn)
			d.Must(Stage(tx, db.Load{Order: 1, Table: "t", Mode: db.Overwrite}, d.Rows(pair, "2|b")))
			d.Must(Stage(tx, db.Load{Order: 2, Table: "fresh", Mode: db.Append}, d.Rows(pair, "2|b")))
			tx.Exec("BEGIN TRANSACTION; DELETE FROM t; COMMIT", 3)
			tx.Exec("DELETE FROM absent", 4)
			err := tx.Prepare(ctx)
			d.Fails(err, "absent")
			step, _ := errors.AsType[*db.StepError](err)
			d.Equal(step != nil && step.Order == 4, true)
			d.Fails(tx.Commit(ctx))
			tx.Abort()
			d.Want(all, "1|a")
			d.Missing("fresh")

			tx = d.Begin(conn)
			d.Must(Stage(tx, db.Load{Table: "t", Mode: db.Append}, d.Rows(pair, "2|b")))
			d.Must(tx.Commit(ctx))
			d.Want(all, "1|a", "2|b")
		}},
		{"a prepared transaction can be aborted or lost", func(d *DB) {
			d.Put(upsert("id"), d.Rows(pair, "1|a"))
			for _, lose := range []bool{false, true} {
				conn := d.Connect()
				tx := d.Begin(conn)
				d.Must(Stage(tx, db.Load{Table: "t", Mode: db.Overwrite, Only: true}, d.Rows(pair, "2|b")))
				d.Must(tx.Prepare(ctx))
				if d.Is(sqltext.Postgres) || d.Is(sqltext.MySQL) { // readers of the others wait
					d.Want(all, "1|a")
				}
				if lose {
					conn.Close()
				} else {
					tx.Abort()
				}
				d.Want(all, "1|a")
			}
		}},
		{"an unfinished load is never committed", func(d *DB) {
			tx := d.Begin(d.Connect())
			writer, err := tx.Load(ctx, db.Load{Table: "t", Mode: db.Append, Only: true}, Schema(pair))
			d.Must(err)
			d.Must(writer.Write(ctx, d.Rows(pair, "1|a")))
			d.Fails(tx.Commit(ctx), "not finished")
			tx.Abort()
			d.Missing("t")
		}},
		{"a table that an earlier step makes decides the types", func(d *DB) {
			tx := d.Begin(d.Connect())
			d.Must(Stage(tx, db.Load{Order: 2, Table: "t", Mode: db.Upsert, Keys: []string{"id"}}, d.Rows("id text, day text", "07|2024/1/2", "7|2024/1/3")))
			tx.Exec(d.spell("CREATE TABLE t (ID int, day date)"), 1)
			d.Must(tx.Commit(ctx))
			d.Want(all, "7|2024-01-03")
		}},
		{"writers of one transaction run at once", func(d *DB) {
			tx := d.Begin(d.Connect())
			var group errgroup.Group
			var want []string
			for writer, kind := range []string{"int16", "int64", "int32"} {
				var rows []arrow.Record
				for i := range 20 {
					want = append(want, fmt.Sprint(writer*40_000+i, "|", kind))
					rows = append(rows, d.Rows("id "+kind+", name text", want[len(want)-1]))
				}
				group.Go(func() error {
					return Stage(tx, db.Load{Order: writer, Table: "t", Mode: db.Upsert, Keys: []string{"id"}}, rows...)
				})
			}
			d.Must(group.Wait())
			d.Must(tx.Commit(ctx))
			d.Want(all, want...)
		}},
		{"runs at once give exactly the union", func(d *DB) {
			d.Exec("CREATE TABLE bare (store varchar(9), id int, name varchar(9))")
			for _, load := range []db.Load{{Table: "fresh", Mode: db.Upsert}, {Table: "bare", Mode: db.Upsert}, {Table: "appended", Mode: db.Append, Only: true}} {
				load.Keys = []string{"store", "id"}
				var group errgroup.Group
				var want []string
				for store := range 4 {
					rows := []string{fmt.Sprint(store, "|1|a"), fmt.Sprint(store, "|2|b")}
					want = append(want, rows...)
					if load.Mode == db.Upsert {
						rows = append(rows, "shared|1|a")
					}
					record := d.Rows(storeRows, rows...)
					group.Go(func() error { return d.Try(load, record) })
				}
				if d.Must(group.Wait()); load.Mode == db.Upsert {
					want = append(want, "shared|1|a")
				}
				d.Want("SELECT * FROM "+load.Table, want...)
			}
		}},
		{"a table can be loaded from itself", func(d *DB) {
			load := db.Load{Table: "t", Mode: db.Overwrite, Only: true}
			for _, sql := range []string{series(5), "SELECT id + 1 AS id FROM t", "SELECT id, id AS more FROM t"} {
				_, err := d.Copy(load, d, sql)
				d.Must(err)
			}
			d.Want("SELECT COUNT(*) AS n, MIN(id) AS a, MAX(more) AS b FROM t", "100000|1|100000")
		}},
		{"a query is one statement that gives distinct columns", func(d *DB) {
			d.Put(upsert("id"), d.Rows(pair, "1|a"))
			d.Want("/* first; */ SELECT id FROM t -- last;", "1")
			d.Want("SELECT id FROM t;\n-- done\n", "1")
			for sql, part := range map[string]string{"SELECT id, name AS id FROM t": `both named "id"`, "SELECT nothing_here FROM t": "nothing_here",
				"SELECT id FROM t; SELECT name FROM t": "", "DELETE FROM t": "", "-- nothing": "empty"} {
				_, _, _, err := d.Read(db.Query{SQL: sql})
				d.Fails(err, part)
				d.Equal(db.IsTransient(err), false)
			}
			d.Want(all, "1|a")
		}},
		{"a connection outlives a result that is dropped", func(d *DB) {
			conn := d.Connect()
			rows, err := conn.Query(ctx, db.Query{SQL: d.spell(series(6))})
			d.Must(err)
			d.Equal(rows.Next() && rows.Record().NumRows() < 100_000, true)
			rows.Release()
			_, err = conn.Exec(ctx, "CREATE TABLE t (id int)")
			d.Must(err)
		}},
		{"cancelling stops a query and a load", func(d *DB) {
			d.Put(upsert("id"), d.Rows(pair, "1|a"))
			endless := "SELECT MAX(id) AS id FROM (" + series(5) + ") AS a WHERE (SELECT COUNT(*) FROM (" + series(5) + ") AS b WHERE b.id + a.id > 7) > 0"
			endless = d.spell(endless)
			short, cancel := context.WithTimeout(ctx, 200*time.Millisecond)
			defer cancel()
			rows, err := d.Connect().Query(short, db.Query{SQL: endless})
			if err == nil {
				rows.Next()
				err = rows.Err()
				rows.Release()
			}
			d.Equal(err, context.DeadlineExceeded)

			tx := d.Begin(d.Connect())
			d.Must(Stage(tx, db.Load{Order: 1, Table: "t", Mode: db.Overwrite}, d.Rows(pair, "2|b")))
			d.Must(Stage(tx, db.Load{Order: 2, Table: "fresh", Mode: db.Append}, d.Rows(pair, "2|b")))
			tx.Exec("INSERT INTO t (id) "+endless, 3)
			time.AfterFunc(500*time.Millisecond, tx.Abort)
			d.Fails(tx.Prepare(ctx))
			tx.Abort()
			d.Counts(d.Put(upsert("id"), d.Rows(pair, "1|a")), 0, 0, 1, 0) // its locks are gone
			d.Want(all, "1|a")
			d.Missing("fresh")
		}},
	}
}
