package dbtest

import (
	"context"
	"strings"

	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

func schemaCases() []testCase {
	return []testCase{
		{"no rows still give a table with their types", func(d *DB) {
			const columns = "Day date, Preço decimal(9,2), code varchar(5), at timestamp, n int64"
			d.Equal(d.Put(upsert("n"), d.Rows(columns)).Created, true)
			d.Equal(d.Types(all), columns)
		}},
		{"new columns are added, or refused", func(d *DB) {
			eitherWay(d, func(only bool) {
				load := db.Load{Mode: db.Append, Only: only, FailOnSchemaChange: true}
				d.Put(load, d.Rows(pair, "1|a"))
				more := d.Rows("ID int64, Note text", "2|new")
				d.Fails(d.Try(load, more), `"Note"`, "schema_change")
				load.FailOnSchemaChange = false
				if changes := d.Put(load, more).Changes; len(changes) != 1 || !strings.HasPrefix(d.folded(changes[0]), d.folded(`added column "Note"`)) {
					d.Errorf("changes: %q", changes)
				}
				d.Want(all, "1|a|∅", "2|∅|new")
			})
		}},
		{"columns widen when a value needs it", func(d *DB) {
			const wide = "id int64, code varchar(40), price decimal(14,4), day timestamp"
			eitherWay(d, func(only bool) {
				d.Exec("CREATE TABLE t (id int PRIMARY KEY, code varchar(5) DEFAULT 'x' NOT NULL, price decimal(5,2), day date)")
				narrow, load := d.Types(all), db.Load{Mode: db.Append, Only: only, FailOnSchemaChange: true}
				d.Equal(d.Put(db.Load{Mode: db.Append, Only: only}, d.Rows(wide, "1|abcde|1.5|2024-01-01")).Changes, []string{})
				d.Equal(d.Types(all), narrow)
				fits, needs := d.Rows(wide, "2|a|2|2024-01-02"), d.Rows(wide, "5000000000|abcdefghij|12345.6789|2024-01-01 10:00:00.5")
				d.Fails(d.Try(load, fits, d.Rows(wide, "3|abcdefghij|1|2024-01-01")), `"code"`, "row 2", "abcdefghij", "varchar(40)")
				load.FailOnSchemaChange = false
				result := d.Put(load, fits, needs, d.Rows(wide, "3|c|3|∅"))
				d.Counts(result, 3, 0, 0, 0)
				d.Put(load, d.Rows("id int64", "4"))
				d.Want("SELECT id, code, day FROM t", "1|abcde|2024-01-01 00:00:00", "2|a|2024-01-02 00:00:00", "3|c|∅", "4|x|∅", "5000000000|abcdefghij|2024-01-01 10:00:00.5")
				d.Want("SELECT price FROM t WHERE id > 4", "12345.6789")
				if !d.Is(sqltext.SQLite) { // its columns hold wider values as they are
					d.Equal(len(result.Changes), 4)
				}
				if !d.Is(sqltext.SQLite) && !d.Is("firebird") { // whose results do not tell their declared digits
					d.Equal(d.Types(all), wide)
				}
			})
		}},
		{"a date key that becomes a timestamp still matches", func(d *DB) {
			d.Put(upsert("at"), d.Rows("at date", "2024-01-01"))
			d.Counts(d.Put(upsert("at"), d.Rows("at timestamp", "2024-01-01", "2024-01-01 10:00")), 1, 0, 1, 0)
			cursors, err := d.Connect().Cursors(context.Background(), db.CursorQuery{Table: "t", Column: "at"})
			d.Must(err)
			d.Equal(cursors[0].Value, "2024-01-01 10:00:00")
		}},
		{"what a stream declares is not taken on trust", func(d *DB) {
			for _, c := range [][3]string{{"timestamp(0)", "timestamp", "2024-01-01 00:00:00.9"}, {"varchar(2)", "text", "long"}} {
				actual := d.Rows("v "+c[1], c[2])
				stale := array.NewRecord(Schema("v "+c[0]), actual.Columns(), 1)
				defer stale.Release()
				d.Exec("DROP TABLE IF EXISTS t")
				d.Put(db.Load{Mode: db.Append}, stale)
				d.Want(all, c[2])
			}
		}},
		{"a key widens too", func(d *DB) {
			d.Put(upsert("id", "code"), d.Rows("id int32, code varchar(2)", "1|a"))
			d.Counts(d.Put(upsert("id", "code"), d.Rows("id int64, code text", "1|a", "1|A", "5000000000|long")), 2, 0, 1, 0)
			d.Want(all, "1|a", "1|A", "5000000000|long")
		}},
		{"names keep their spelling and match in any case", func(d *DB) {
			const table, columns = "Pedidos Ação", "ALTERADO_EM int64, order text, a\"b`c]'%s text, starflow_row int64"
			for _, typed := range []string{table, strings.ToUpper(table)} {
				d.Put(db.Load{Table: typed, Mode: db.Upsert, Keys: []string{"alterado_em"}}, d.Rows(columns, "1|a|"+typed+"|7"))
			}
			quoted, err := d.Connect().Resolve(context.Background(), strings.ToLower(table))
			d.Must(err)
			d.Equal(strings.Contains(quoted, table), true)
			d.Equal(d.Types("SELECT * FROM "+quoted), columns)
			d.Want("SELECT * FROM "+quoted, "1|a|PEDIDOS AÇÃO|7")
			d.Missing(`"pedidos"`)
			d.Fails(d.Try(db.Load{Table: table, Mode: db.Append}, d.Rows("Order text, ORDER text")), "would both go into")
			d.Fails(d.Try(upsert("nmae"), d.Rows(pair)), `did you mean "name"`)
		}},
		{"names that differ late are distinct or refused", func(d *DB) {
			long := strings.Repeat("ção", 50)
			for _, load := range []struct{ table, columns string }{{"t", long + "1 int64, " + long + "2 int64"}, {long + "1", "a int64, b int64"}} {
				if err := d.Try(db.Load{Table: load.table, Mode: db.Append}, d.Rows(load.columns, "1|2")); d.Is(sqltext.SQLite) {
					d.Must(err)
					d.Equal(d.Types("SELECT * FROM "+load.table), load.columns)
				} else {
					d.Fails(err, long, "shorter")
					d.Missing(load.table)
				}
			}
		}},
		{"a computed column is left to the table", func(d *DB) {
			if d.Before(sqltext.Postgres, 12) {
				d.Skip("it has none")
			}
			d.Exec("CREATE TABLE t (id int, twice {computed})")
			result := d.Put(upsert("id"), d.Rows("id int64, twice int64", "1|2", "2|4"))
			d.Equal(result.Notices, []db.Notice{{Column: "twice", What: "were left out, because the table computes this column", Count: 2}})
			d.Want(all, "1|2", "2|4")
		}},
		{"an identity column takes given values or its own", func(d *DB) {
			kind := "{identity}"
			if d.Before(sqltext.Postgres, 10) {
				kind = "serial"
			}
			d.Exec("CREATE TABLE t (id " + kind + " PRIMARY KEY, name varchar(9))")
			d.Put(upsert("name"), d.Rows("name text", "own"))
			d.Put(upsert("id"), d.Rows(pair, "0|zero", "70|a"))
			d.Put(db.Load{Mode: db.Append, Only: true}, d.Rows(pair, "80|b"))
			d.Counts(d.Put(upsert("id"), d.Rows(pair, "70|A", "80|b")), 0, 1, 1, 0)
			d.Want(all, "1|own", "0|zero", "70|A", "80|b")
			if !d.Is(sqltext.SQLServer) { // its emulator has PostgreSQL's sequences
				d.Put(upsert("name"), d.Rows("name text", "next"))
				d.Want("SELECT name FROM t WHERE id > 80", "next")
			}
		}},
		{"a missing schema is created", func(d *DB) {
			if d.Is(sqltext.SQLite) {
				d.Skip("it has no schemas")
			}
			schema := "Raw_" + d.Config.Database // in MySQL it is a database of the shared server
			d.Missing(schema + ".t")
			for _, table := range []string{"t", "u"} {
				d.Put(db.Load{Table: schema + "." + table, Mode: db.Append, Only: true}, d.Rows(pair, "1|a"))
				d.Want("SELECT * FROM "+d.Connect().Dialect().QuoteName(schema)+"."+table, "1|a")
			}
			if d.Is(sqltext.MySQL) {
				d.Exec("DROP DATABASE " + schema)
			}
		}},
		{"a wide table loads", func(d *DB) {
			columns, row := "id int64", "1"
			for i := range 300 {
				columns += ", c" + strings.Repeat("x", i/26) + string(rune('a'+i%26)) + []string{" int32", " varchar(60)", " int16", " varchar(900)"}[i%4]
				row += "|7"
			}
			d.Put(upsert("id"), d.Rows(columns, row))
			d.Counts(d.Put(upsert("id"), d.Rows(columns, row+"0")), 0, 1, 0, 0)
			d.Want(all, row+"0")
		}},
	}
}
