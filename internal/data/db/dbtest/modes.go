package dbtest

import (
	"fmt"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

const (
	pair      = "id int64, name text"
	storeRows = "store text, id int64, name text"
	all       = "SELECT * FROM t"
)

func upsert(keys ...string) db.Load { return db.Load{Mode: db.Upsert, Keys: keys} }

func modeCases() []testCase {
	return []testCase{
		{"append creates the table with its key", func(d *DB) {
			eitherWay(d, func(only bool) {
				load := db.Load{Mode: db.Append, Keys: []string{"ID"}, Only: only}
				d.Fails(d.Try(load, d.Rows(pair, "1|a", "1|b")))
				d.Missing("t")
				result := d.Put(load, d.Rows(pair, "1|a"), d.Rows(pair), d.Rows(pair, "2|∅"))
				d.Counts(result, 2, 0, 0, 0)
				d.Equal(result.Created, true)
				d.Equal(d.Put(load, d.Rows(pair, "3|")).Created, false)
				d.Fails(d.Try(load, d.Rows(pair, "4|d", "1|again")))
				d.Want(all, "1|a", "2|∅", "3|")
			})
		}},
		{"upsert changes only what differs", func(d *DB) {
			d.Counts(d.Put(upsert("id"), d.Rows(pair, "1|a", "2|∅", "3|c", "4|d", "5|e", "6|∅", "7|é")), 7, 0, 0, 0)
			d.Counts(d.Put(upsert("id"), d.Rows(pair, "1|a", "2|∅", "3|C", "4|d ", "5|∅", "6|", "7|e", "8|new")), 1, 5, 2, 0)
			d.Want(all, "1|a", "2|∅", "3|C", "4|d ", "5|∅", "6|", "7|e", "8|new")
			d.Counts(d.Put(upsert("id"), d.Rows("id int64", "1", "9")), 1, 0, 1, 0)
			d.Counts(d.Put(upsert("id"), d.Rows(pair)), 0, 0, 0, 0)
		}},
		{"upsert needs no index and keeps other columns", func(d *DB) {
			d.Exec("CREATE TABLE t (ID int, Name varchar(9), kept varchar(9) DEFAULT 'default')", "INSERT INTO t VALUES (1, 'a', 'mine'), (2, 'b', 'mine')")
			d.Counts(d.Put(upsert("id"), d.Rows(pair, "1|A", "2|b", "3|c")), 1, 1, 1, 0)
			d.Want(all, "1|A|mine", "2|b|mine", "3|c|default")
		}},
		{"upsert of many rows needs no index", func(d *DB) {
			d.Exec("CREATE TABLE t (id varchar(4000), name varchar(9))")
			var rows []string
			for i := range 30_000 {
				rows = append(rows, fmt.Sprint(i, "|a"))
			}
			load, columns := upsert("id"), "id text, name text"
			d.Put(load, d.Rows(columns, rows[:20_000]...))
			load.Missing = &db.Missing{MaxShare: 0.5}
			d.Counts(d.Put(load, d.Rows(columns, rows[10_000:]...), d.Rows(columns, "10000|b")), 10_000, 1, 9999, 10_000)
		}},
		{"upsert refuses a NULL key", func(d *DB) {
			d.Fails(d.Try(upsert("id", "name"), d.Rows(pair, "1|a"), d.Rows(pair, "2|b", "1|∅", "1|∅")), `key column "name"`, "row 3")
			d.Missing("t")
		}},
		{"the newest of one key wins", func(d *DB) {
			const columns = "id int64, n decimal(30,2), name text"
			load := upsert("id")
			d.Equal(d.Put(load, d.Rows(columns, "1|9|first", "2|1|only"), d.Rows(columns, "1|1|last")).Superseded, 1)
			d.Want(all, "1|1.00|last", "2|1.00|only")
			load.NewestBy = "N"
			result := d.Put(load, d.Rows(columns, "1|10|early", "1|10|greatest", "1|9|less", "1|∅|none", "2|1|only"))
			d.Equal(result.Superseded, 3)
			d.Counts(result, 0, 1, 1, 0)
			d.Want(all, "1|10.00|greatest", "2|1.00|only")
		}},
		{"keys that differ stay apart", func(d *DB) {
			const columns = "code text, n int64"
			rows := []string{"a|1", "A|2", "á|3"}
			if !d.Is(sqltext.SQLServer) && !d.Is("firebird") && !d.Before(sqltext.MySQL, 8) { // none of their collations counts trailing spaces
				rows = append(rows, "a |4")
			}
			d.Exec("CREATE TABLE loose (code {loose text}, n int)")
			for _, table := range []string{"t", "loose"} {
				load := db.Load{Table: table, Mode: db.Upsert, Keys: []string{"code"}}
				d.Put(load, d.Rows(columns, rows[0]))
				d.Counts(d.Put(load, d.Rows(columns, rows...)), int64(len(rows)-1), 0, 1, 0)
				d.Want("SELECT * FROM "+table, rows...)
			}
		}},
		{"overwrite is atomic and keeps what depends on the table", func(d *DB) {
			eitherWay(d, func(only bool) {
				d.Exec("CREATE TABLE t (id int PRIMARY KEY, name varchar(9) NOT NULL, CHECK (id < 100))",
					"INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, 'c')", "CREATE VIEW v AS SELECT name FROM t")
				load := db.Load{Mode: db.Overwrite, Only: only}
				d.Fails(d.Try(load, d.Rows(pair, "4|d", "5|∅")), `"name"`, "NOT NULL", "row 2")
				d.Fails(d.Try(load, d.Rows(pair, "4|d", "4|e")))
				if !d.Before(sqltext.MySQL, 8) { // it ignores CHECK
					d.Fails(d.Try(load, d.Rows(pair, "400|d")))
				}
				d.Want("SELECT * FROM v", "a", "b", "c")
				d.Counts(d.Put(load, d.Rows(pair, "1|x", "4|y")), 2, 0, 0, 3)
				d.Want("SELECT * FROM v", "x", "y")
				d.Counts(d.Put(load, d.Rows(pair)), 0, 0, 0, 2)
				d.Want(all)
			})
		}},
		{"overwrite keeps to its scope and the sources read", func(d *DB) {
			const columns = "tenant int32, store text, id int64"
			load := db.Load{Mode: db.Overwrite, SourceColumn: "store", Only: true}
			d.Put(load, d.Rows(columns, "1|n|1", "1|N|1", "1|o'k|1", "1|s|1", "2|n|1"))
			load.Scope = []db.Match{{Column: "tenant", Values: []string{"1"}}}
			partial := db.Coverage{Partial: true, Sources: []string{"n", "o'k"}}
			_, err := d.Load(load, partial, d.Rows(columns, "1|n|2", "1|s|2"))
			d.Fails(err, "row 2", `store is "s"`)
			_, err = d.Load(load, partial, d.Rows(columns, "1|n|2"))
			d.Must(err)
			d.Want(all, "1|n|2", "1|N|1", "1|s|1", "2|n|1")
			d.Put(load, d.Rows(columns, "1|w|3"))
			d.Want(all, "1|w|3", "2|n|1")
			_, err = d.Load(db.Load{Mode: db.Overwrite, Only: true}, partial, d.Rows(columns))
			d.Fails(err, "source_column")
			d.Want(all, "1|w|3", "2|n|1")
		}},
		{"windows are half-open in the flow's zone", func(d *DB) {
			d.In("America/Sao_Paulo")
			for kind, at := range map[string][4]string{
				"timestamp": {"2024-03-01 23:59:59.999999", "2024-03-02 00:00:00", "2024-03-02 23:59:59.999999", "2024-03-03 00:00:00"},
				"instant":   {"2024-03-02 02:59:59.999999Z", "2024-03-02 03:00:00Z", "2024-03-03 02:59:59.999999Z", "2024-03-03 03:00:00Z"},
				"date":      {"2024-03-01", "2024-03-02", "2024-03-02", "2024-03-03"},
			} {
				columns, table := "id int64, at "+kind, "by_"+kind
				d.Put(db.Load{Table: table, Mode: db.Append}, d.Rows(columns, "1|"+at[0], "2|"+at[1], "3|"+at[2], "4|"+at[3], "5|∅"))
				load := db.Load{Table: table, Mode: db.ReplaceWindow, Window: &db.Window{Column: "AT", Start: instant("2024-03-02 03:00Z"), End: instant("2024-03-03 03:00Z")}}
				for _, outside := range []string{at[0], at[3], Null} {
					d.Fails(d.Try(load, d.Rows(columns, "6|"+at[1], "7|"+outside)), "row 2", "the window from 2024-03-02 00:00:00-03:00")
				}
				d.Counts(d.Put(load, d.Rows(columns, "6|"+at[1], "7|"+at[2])), 2, 0, 0, 2)
				d.Want("SELECT id FROM "+table, "1", "4", "5", "6", "7")
			}
			noon := &db.Window{Column: "at", Start: instant("2024-03-01 15:00Z"), End: instant("2024-03-02 15:00Z")}
			d.Put(db.Load{Table: "by_date", Mode: db.ReplaceWindow, Window: noon}, d.Rows("id int64, at date"))
			d.Want("SELECT id FROM by_date", "1", "4", "5")
		}},
		{"missing rows are deleted by source up to a share", func(d *DB) {
			load := db.Load{Mode: db.Upsert, Keys: []string{"store", "id"}, SourceColumn: "store", Missing: &db.Missing{MaxShare: 0.5}}
			d.Put(load, d.Rows(storeRows, "n|1|a", "n|2|b", "n|3|c", "s|1|a", "w|1|a"))
			_, err := d.Load(load, db.Coverage{Sources: []string{"n", "s"}}, d.Rows(storeRows, "n|1|a", "n|2|b", "n|3|c"))
			d.Fails(err, "1 of the 1 rows of s", "50%")
			result, err := d.Load(load, db.Coverage{Sources: []string{"n"}}, d.Rows(storeRows, "n|1|a", "n|2|B"))
			d.Must(err)
			d.Counts(result, 0, 1, 1, 1)
			d.Want(all, "n|1|a", "n|2|B", "s|1|a", "w|1|a")
		}},
		{"a soft delete is stamped once and undone", func(d *DB) {
			d.Put(upsert("id"), d.Rows(pair, "1|a", "2|b"))
			load := db.Load{Mode: db.Upsert, Keys: []string{"id"}, Missing: &db.Missing{SoftColumn: "gone", MaxShare: 1}, Now: instant("2024-05-01 10:00Z")}
			d.Counts(d.Put(load, d.Rows(pair, "1|a")), 0, 0, 1, 1)
			load.Now = instant("2024-05-02 10:00Z")
			d.Counts(d.Put(load, d.Rows(pair, "1|a")), 0, 0, 1, 0)
			d.Want(all, "1|a|∅", "2|b|2024-05-01 10:00:00+00:00")
			d.Counts(d.Put(load, d.Rows(pair, "1|a", "2|b")), 0, 1, 1, 0)
			d.Want(all, "1|a|∅", "2|b|∅")

			d.Exec("CREATE TABLE flagged (id int, name varchar(9), gone {bool})")
			load.Table = "flagged"
			d.Put(load, d.Rows(pair, "1|a", "2|b"))
			d.Put(load, d.Rows(pair, "1|a"))
			d.Want("SELECT * FROM flagged", "1|a|0", "2|b|1")
		}},
		{"keys alone find deleted rows, and insert no empty ones", func(d *DB) {
			load := db.Load{Mode: db.Upsert, Keys: []string{"id"}, Missing: &db.Missing{MaxShare: 1}}
			d.Put(load, d.Rows(pair, "1|a", "2|b"))
			result := d.Put(load, d.Rows("id int64", "2", "9"))
			d.Counts(result, 0, 0, 1, 1)
			d.Equal(result.NotInserted, 1)
			d.Want(all, "2|b")

			d.Exec("CREATE TABLE links (id int, since int DEFAULT 7)")
			load.Table = "links"
			d.Put(load, d.Rows("id int64", "2", "9"))
			d.Want("SELECT * FROM links", "2|7", "9|7")
		}},
		{"a watch finds the oldest change of each group", func(d *DB) {
			const columns = "store text, id int64, at timestamp"
			load := db.Load{Mode: db.Upsert, Keys: []string{"store", "id"}, Watch: &db.Watch{Column: "at", By: "store"}}
			d.Equal(d.Put(load, d.Rows(columns, "n|1|2024-01-01", "s|1|2024-01-02", "w|1|∅")).Oldest, "map[n:2024-01-01 00:00:00 s:2024-01-02 00:00:00]")
			d.Equal(d.Put(load, d.Rows(columns, "n|1|2024-01-01", "n|2|2024-01-04", "n|3|2024-01-03 00:00:00.5", "s|1|2024-01-02")).Oldest, "map[n:2024-01-03 00:00:00.5]")
			load.Watch.By = ""
			d.Equal(d.Put(load, d.Rows(columns, "s|1|2024-01-09")).Oldest, "map[:2024-01-09 00:00:00]")

			// A row that only gains a new column did not arrive late.
			widened := d.Put(load, d.Rows(columns+", note text", "n|1|2024-01-01|a", "n|2|2024-01-05|b"))
			d.Equal(widened.Oldest, "map[:2024-01-05 00:00:00]")
			d.Equal(widened.Updated, "2")
		}},
	}
}

func historyCases() []testCase {
	scd2 := func(day int) db.Load {
		return db.Load{Mode: db.SCD2, Keys: []string{"id"}, Now: instant(fmt.Sprintf("2024-05-%02d", day)), Missing: &db.Missing{MaxShare: 1},
			History: db.History{ValidFrom: "valid_from", ValidTo: "valid_to", Current: "is_current"}}
	}
	day := func(day int) string { return fmt.Sprintf("2024-05-%02d 00:00:00+00:00", day) }
	return []testCase{
		{"scd2 keeps versions", func(d *DB) {
			d.Counts(d.Put(scd2(1), d.Rows(pair, "1|a", "2|b", "3|c")), 3, 0, 0, 0)
			d.Counts(d.Put(scd2(2), d.Rows(pair, "1|a", "2|B")), 0, 1, 1, 1)
			d.Counts(d.Put(scd2(3), d.Rows(pair, "1|a", "2|B", "3|c")), 1, 0, 2, 0)
			d.Fails(d.Try(scd2(3), d.Rows(pair, "1|a", "2|B", "3|changed")), "later")
			d.Want(all, "1|a|"+day(1)+"|∅|1", "2|b|"+day(1)+"|"+day(2)+"|0", "2|B|"+day(2)+"|∅|1", "3|c|"+day(1)+"|"+day(2)+"|0", "3|c|"+day(3)+"|∅|1")
		}},
		{"scd2 takes over a table only if it can hold versions", func(d *DB) {
			d.Put(upsert("id"), d.Rows(pair, "1|a"))
			d.Fails(d.Try(scd2(1), d.Rows(pair, "1|b")), "unique on (id)")
			d.Exec("DROP TABLE t", "CREATE TABLE t (id int, name varchar(9))", "INSERT INTO t VALUES (1, 'a'), (2, 'b')")
			d.Fails(d.Try(scd2(1), d.Rows("id int64, Valid_From date")), `"valid_from"`, "rename")
			d.Counts(d.Put(scd2(1), d.Rows(pair, "1|a", "2|B")), 0, 1, 1, 0)
			d.Want("SELECT id, name FROM t WHERE valid_to IS NULL", "1|a", "2|B")
		}},
	}
}
