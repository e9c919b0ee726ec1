package dbtest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// Samples are values at the edges of each type that every engine must keep.
func Samples() map[string][]string {
	return map[string][]string{
		"boolean": {"true", "false"}, "int8": {"-128", "127"}, "int16": {"-32768", "32767"}, "int32": {"-2147483648", "2147483647"},
		"int64": {"-9223372036854775808", "9223372036854775807"}, "uint8": {"0", "255"}, "uint16": {"0", "65535"},
		"uint32": {"0", "4294967295"}, "uint64": {"0", "18446744073709551615"},
		"float32":        {"0.1", "16777215", "-3.4028235e38", "1.1754944e-38"},
		"float64":        {"0.30000000000000004", "-1.7976931348623157e308", "2.2250738585072014e-308", "3"},
		"decimal(9,2)":   {"-9999999.99", "0.10", "0", "100"},
		"decimal(15,15)": {"0.999999999999999", "-0.000000000000001"},
		"decimal(30,14)": {"1234567890123456.12345678901234", "-0.00000000000001", "10000"},
		"decimal(38,0)":  {"-99999999999999999999999999999999999999", "18446744073709551616"},
		"decimal(50,10)": {"1234567890123456789012345678901234567890.0123456789", "-1"},
		"decimal":        {"1.5", "0.33333333333333333333333333", "-100000000000000000000"},
		"text":           {"", " padded ", "ação 😀", `'"\ %s \N ?`, "tab\tline\nreturn\r", "007", "NULL", strings.Repeat("long ", 20_000)},
		"varchar(3)":     {"çãé", "a"},
		"binary":         {"", "\x00\xff\\'", "plain"},
		"uuid":           {"00112233-4455-6677-8899-aabbccddeeff"},
		"json":           {`{"a": [1, "é\\"], "b": null}`, "1.5", "null"},
		"date":           {"0001-01-01", "1582-10-10", "1969-12-31", "9999-12-31"},
		"timestamp":      {"0001-01-01 00:00:00", "1969-12-31 23:59:59.999999", "2024-03-31 02:30:00", "9999-12-31 23:59:59.999999"},
		"instant":        {"1970-01-01 00:00:01Z", "2024-10-27 00:30:00.000001Z", "2024-10-27 01:30:00Z", "2038-01-19 03:14:07Z"},
		"time":           {"00:00:00", "23:59:59.999999"},
		"interval":       {"30:15:00", "-02:00:00.5", "-14 mons 3 days 00:00:01"},
		"list of int32":  {"[1,null,3]", "[]"},
		"list of text":   {`["a,b","\"\\","NULL",""]`},
	}
}

// SameValues checks that a column of a query has a record's values, once cast back to its type.
func (d *DB) SameValues(sql string, want arrow.Record, column int) {
	d.Helper()
	conn := d.Connect()
	defer conn.Close()
	rows, err := conn.Query(context.Background(), db.Query{SQL: sql})
	d.Must(err)
	defer rows.Release()
	if !rows.Next() {
		d.Fatalf("%s: no rows: %v", sql, rows.Err())
	}
	field := want.Schema().Field(column)
	caster, err := records.NewCaster(rows.Schema().Field(0), field, records.CastRules{})
	d.Must(err)
	got, err := caster.Cast(d.Session.Memory, rows.Record().Column(0))
	d.Must(err)
	defer got.Release()
	same := array.Equal(got, want.Column(column))
	if texts, ok := got.(*array.String); ok && !same && records.IsNumber(field) && got.Len() == want.Column(column).Len() {
		same = true // a column with a fixed scale adds zeros
		for row := range got.Len() {
			order, _ := records.CompareNumbers([]byte(texts.Value(row)), []byte(want.Column(column).(*array.String).Value(row)))
			same = same && order == 0 && got.IsNull(row) == want.Column(column).IsNull(row)
		}
	}
	if !same {
		d.Errorf("%s as %s\n got %.300v\nwant %.300v", records.TypeName(field), records.TypeName(rows.Schema().Field(0)), got, want.Column(column))
	}
}

func valueCases() []testCase {
	return []testCase{
		{"every type reads back", func(d *DB) {
			d.In("Europe/Berlin")
			tables := 0
			for kind, samples := range Samples() {
				if kind == "decimal" && d.Is(sqltext.SQLServer) { // it has 38 digits in all, and refuses the rest
					samples = []string{"1.5", "0.33333333333333333333", "-100000000000000000"}
				}
				var rows, shifted []string
				samples = append(samples, Null)
				for i, sample := range samples {
					rows, shifted = append(rows, fmt.Sprint(i, "|", sample)), append(shifted, fmt.Sprint(i, "|", samples[(i+1)%len(samples)]))
				}
				tables++
				columns, count := "id int64, v "+kind, int64(len(rows))
				load := db.Load{Table: fmt.Sprint("t", tables), Mode: db.Append, Keys: []string{"id"}, Only: true}
				d.Put(load, d.Rows(columns, shifted...))
				load.Mode = db.Upsert
				d.Counts(d.Put(load, d.Rows(columns, rows...)), 0, count, 0, 0)
				d.Counts(d.Put(load, d.Rows(columns, rows...)), 0, 0, count, 0)
				d.SameValues("SELECT v FROM "+load.Table+" ORDER BY id", d.Rows(columns, rows...), 1)
			}
		}},
		{"a column of only NULLs loads", func(d *DB) {
			d.Put(upsert("id"), d.Rows("id int64, a null, b date", "1|∅|∅"))
			d.Counts(d.Put(upsert("id"), d.Rows("id int64, a null, b null", "1|∅|∅")), 0, 0, 1, 0)
		}},
		{"structs arrive as JSON", func(d *DB) {
			kind := arrow.StructOf(arrow.Field{Name: "n", Type: arrow.PrimitiveTypes.Int64, Nullable: true})
			record, _, err := array.RecordFromJSON(d.Session.Memory, arrow.NewSchema([]arrow.Field{{Name: "v", Type: kind}}, nil), strings.NewReader(`[{"v": {"n": 7}}]`))
			d.Must(err)
			defer record.Release()
			d.Put(db.Load{Mode: db.Append}, record)
			got, _, _, err := d.Read(db.Query{SQL: all})
			d.Must(err)
			d.Equal(strings.ReplaceAll(strings.Join(got, ""), " ", ""), `{"n":7}`)
		}},
		{"values convert exactly into an existing table", func(d *DB) {
			d.In("America/Sao_Paulo")
			d.Exec("CREATE TABLE t (n int, day date, price decimal(9,2), flag {bool}, wall {timestamp}, at {instant}, note varchar(30))")
			const columns = "n text, day text, price float64, flag int8, wall instant, at timestamp, note decimal(5,2)"
			good := strings.Split("42|2024-02-29|0.1|1|2024-01-01 12:00:00Z|2024-01-01 09:00:00|1.5", "|")
			load := db.Load{Mode: db.Append, Only: true}
			for i, bad := range []string{"4x", "2023-02-29", "0.30000000000000004", "2", "2018-02-18 02:30:00+00:00", "2018-11-04 00:30:00"} {
				row := append(append(good[:i:i], bad), good[i+1:]...)
				d.Fails(d.Try(load, d.Rows(columns, strings.Join(good, "|"), strings.Join(row, "|"))), `"`+Schema(columns).Field(i).Name+`"`, "row 2", bad)
			}
			d.Fails(d.Try(load, d.Rows("day int64")), `"day"`, "int64")
			d.Put(load, d.Rows(columns, strings.Join(good, "|")))
			d.Want(all, "42|2024-02-29|0.10|1|2024-01-01 09:00:00|2024-01-01 12:00:00+00:00|1.50")
		}},
		{"excess digits are refused or cut down", func(d *DB) {
			d.Exec("CREATE TABLE t (id int, at {timestamp}, price decimal(9,2))")
			const columns = "id int64, at timestamp(9), price decimal(9,4)"
			load, rows := upsert("id"), d.Rows(columns, "1|2024-01-01 00:00:00.1234567|1.9999", "2|2024-01-01 00:00:00.1|2")
			load.FailOnSchemaChange = true
			d.Fails(d.Try(load, rows), `"at"`, "row 1", ".1234567", "excess_digits")
			load.ExcessDigits = db.Truncate
			notices := d.Put(load, rows).Notices
			d.Equal(len(notices) == 2 && notices[0].Count == 1 && notices[1].Count == 1, true)
			d.Counts(d.Put(load, rows), 0, 0, 2, 0)
			d.Want(all, "1|2024-01-01 00:00:00.123456|1.99", "2|2024-01-01 00:00:00.1|2.00")
		}},
		{"NaN and infinity are kept or fall to a policy", func(d *DB) {
			for i, c := range [][2]string{{"float64", "NaN"}, {"float64", "-Infinity"}, {"decimal(9,2)", "NaN"}, {"decimal", "Infinity"}, {"timestamp", "infinity"}, {"date", "-infinity"}} {
				load, rows := db.Load{Table: fmt.Sprint("t", i), Mode: db.Append}, d.Rows("v "+c[0], Null, c[1])
				if err := d.Try(load, rows); d.Is(sqltext.Postgres) && (c[0] != "decimal" || !d.Before(sqltext.Postgres, 14)) || d.Is(sqltext.SQLite) && c[1] == "-Infinity" {
					d.Must(err)
					d.Want("SELECT v FROM "+load.Table, Null, c[1])
				} else {
					d.Fails(err, `"v"`, "row 2", c[1], "non_finite")
					load.NonFinite = db.Null
					d.Equal(d.Put(load, rows).Notices, []db.Notice{{Column: "v", What: "were NaN or infinite and became NULL", Count: 1}})
					d.Want("SELECT v FROM "+load.Table, Null, Null)
				}
			}
		}},
		{"a NUL character is kept or falls to a policy", func(d *DB) {
			load, rows := db.Load{Mode: db.Overwrite}, d.Rows("a text, j json", `x|"\\u0000"`, "a\x00b|\"a\\u0000b\"")
			if !d.Is(sqltext.Postgres) {
				d.Put(load, rows)
				d.Want("SELECT a FROM t", "x", "a\x00b")
				return
			}
			d.Fails(d.Try(load, rows), `"a"`, "row 2", "nul_characters")
			for policy, want := range map[db.Policy]string{db.Strip: `ab|"ab"`, db.Replace: "a\uFFFDb|\"a\uFFFDb\""} {
				load.NULCharacters = policy
				notices := d.Put(load, rows).Notices
				d.Equal(len(notices) == 2 && notices[0].Count == 1 && notices[1].Count == 1, true)
				d.Want(all, `x|"\\u0000"`, want)
			}
		}},
	}
}

func cursorCases() []testCase {
	cursors := func(d *DB, query db.CursorQuery) string {
		query.Table = "T"
		found, err := d.Connect().Cursors(context.Background(), query)
		d.Must(err)
		var lines []string
		for _, cursor := range found {
			lines = append(lines, fmt.Sprintf("%v: %T %[2]v, %d null", cursor.Group, cursor.Value, cursor.Nulls))
		}
		slices.Sort(lines)
		return strings.Join(lines, "; ")
	}
	return []testCase{
		{"each group has a cursor below the ceiling", func(d *DB) {
			d.In("America/Sao_Paulo")
			_, err := d.Connect().Cursors(context.Background(), db.CursorQuery{Table: "t", Column: "at"})
			d.Equal(errors.Is(err, db.ErrNoTable), true)
			const columns = "tenant int32, store text, at timestamp"
			query := db.CursorQuery{Column: "AT", By: "Store", Ceiling: instant("2024-06-01 15:00Z"), Scope: []db.Match{{Column: "tenant", Values: []string{"1"}}}}
			d.Put(db.Load{Mode: db.Append}, d.Rows(columns))
			d.Equal(cursors(d, db.CursorQuery{Column: "at"}), "")
			d.Put(db.Load{Mode: db.Append}, d.Rows(columns, "1|n|2024-06-01 12:00:00", "1|n|2024-06-01 12:00:00.000001", "1|n|∅",
				"1|N|2024-01-01 08:00:00.0009", "1|s|2099-01-01", "2|s|2024-01-01"))
			d.Equal(cursors(d, query), "N: values.DateTime 2024-01-01 08:00:00.0009, 0 null; "+
				"n: values.DateTime 2024-06-01 12:00:00, 1 null; s: <nil> <nil>, 0 null")
		}},
		{"an index gives the cursors that a scan does", func(d *DB) {
			query := db.CursorQuery{Column: "at", By: "store", Ceiling: instant("2024-06-01 15:00Z")}
			load := db.Load{Mode: db.Append, Cursor: "at", CursorBy: "store"}
			const columns = "store int32, at timestamp"
			d.Put(load, d.Rows(columns))
			d.Equal(cursors(d, query), "")
			d.Put(load, d.Rows(columns, "1|2024-01-01", "1|2024-02-01", "1|2099-01-01", "1|∅", "5|2099-01-01", "∅|2024-03-01", "9|∅", "9|∅"))
			d.Equal(cursors(d, query), "1: values.DateTime 2024-02-01 00:00:00, 1 null; 5: <nil> <nil>, 0 null; "+
				"9: <nil> <nil>, 2 null; <nil>: values.DateTime 2024-03-01 00:00:00, 0 null")
			query.By, query.Scope = "", []db.Match{{Column: "store", Values: []string{"1"}}}
			d.Equal(cursors(d, query), "<nil>: values.DateTime 2024-02-01 00:00:00, 1 null")
		}},
		{"a cursor has its column's type and is finite", func(d *DB) {
			d.In("America/Sao_Paulo")
			d.Put(db.Load{Mode: db.Append, NonFinite: db.Null}, d.Rows("n int32, big decimal(30,2), small decimal(9,2), f float64, day date, at instant, code text",
				"9|9.5|9.5|9.5|2024-01-09|2024-01-01 12:00:00Z|a", "10|10.1|10.1|10.5|2024-01-10|2024-01-01 12:00:00.5Z|b", "∅|NaN|NaN|Infinity|infinity|infinity|∅"))
			for column, want := range map[string]string{"n": "int64 10", "big": "values.Decimal 10.1", "small": "values.Decimal 10.1", "f": "float64 10.5",
				"day": "values.Date 2024-01-10", "at": "time.Time 2024-01-01 09:00:00.5 -0300", "code": "string b"} {
				if got := cursors(d, db.CursorQuery{Column: column}); !strings.HasPrefix(got, "<nil>: "+want) {
					d.Errorf("%s: got %s, want %s", column, got, want)
				}
			}
		}},
	}
}
