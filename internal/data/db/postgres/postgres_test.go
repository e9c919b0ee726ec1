package postgres_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"pgregory.net/rapid"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/dbtest"
	"github.com/starflow-etl/starflow/internal/data/db/drivers"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

func open(t *testing.T) *dbtest.DB { return dbtest.Open(t, testdb.Postgres(t)) }

const columnTypes = "SELECT format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = '%s'::regclass AND attnum > 0"

func TestEveryTypeIsKept(t *testing.T) {
	d := open(t).In("Asia/Kolkata")
	d.Exec(`CREATE TYPE mood AS ENUM ('sad', 'ok'); CREATE TYPE "Point 2" AS (x int, label text)`)
	// With only the first group, both ways are binary. Any of the second makes them text.
	groups := [][][2]string{{
		{"character(5)", "ab"}, {"character varying(7)", "ação"}, {"json", `{"b":1,  "b":2}`}, {"jsonb", `{"a": 1.50}`}, {"money", "-92233720368547758.08"},
		{"mood", "ok"}, {"mood[]", "{sad,NULL}"}, {"numeric", "1.500"}, {"numeric", "1e-40"}, {"numeric", "-Infinity"}, {"numeric(5,2)", "NaN"},
		{"numeric(60,30)", "-1e29"}, {"double precision", "-0"}, {"double precision", "5e-324"}, {"real", "NaN"}, {"bytea", `\x005c0a`},
		{"date", "4713-01-01 BC"}, {"date", "5874897-12-31"}, {"timestamp without time zone", "-infinity"}, {"timestamp(3) with time zone", "1800-01-01 00:00:00.123Z BC"},
		{"timestamp with time zone", "infinity"}, {"time without time zone", "24:00:00"}, {"interval", "-1 year 2 days -00:00:00.000001"},
		{"integer[]", "{}"}, {"text[]", `{"a\\b","c\"d",NULL,"NULL",",",""}`}, {"numeric(5,2)[]", "{1.5,NaN}"}, {"character(2)[]", "{a}"},
		{"uuid[]", "{00112233-4455-6677-8899-aabbccddeeff}"}, {"timestamp with time zone[]", `{"2024-01-01 00:00Z",infinity}`}, {"bytea[]", `{"\\x00"}`}, {"jsonb[]", `{"{\"a\": 1}"}`},
	}, {
		{"integer[]", "{{1,2},{3,4}}"}, {"integer[]", "[0:1]={1,2}"}, {"inet", "10.0.0.1/8"}, {"cidr[]", "{10.0.0.0/8}"}, {"macaddr", "08:00:2b:01:02:03"},
		{"tstzrange", "[2024-01-01 00:00Z,)"}, {"int4range", "empty"}, {"bit(3)", "010"}, {"bit varying(9)", "1"}, {"time with time zone", "10:00:00.5-03"},
		{"point", "(0.1,0.30000000000000004)"}, {"tsvector", "a:1 b"}, {`"Point 2"`, `(1,"a, b")`}, {"oid", "4294967295"},
	}}
	definitions, row, types := "id int", "1", []string{"integer"}
	for n, group := range groups {
		for _, c := range group {
			definitions, row = definitions+fmt.Sprintf(", c%d %s", len(types), c[0]), row+", $$"+c[1]+"$$"
			types = append(types, c[0])
		}
		source, target := fmt.Sprint("source", n), fmt.Sprint("target", n)
		d.Exec(fmt.Sprintf("CREATE TABLE %s (%s); INSERT INTO %[1]s VALUES (%[3]s); INSERT INTO %[1]s VALUES (2)", source, definitions, row))
		for _, mode := range []db.Mode{db.Append, db.Upsert} {
			result, err := d.Copy(db.Load{Table: target, Mode: mode, Keys: []string{"id"}, Only: true}, d, "TABLE "+source)
			d.Must(err)
			d.Equal(result.Updated, 0)
		}
		want, _, _, err := d.Read(db.Query{SQL: "SELECT s::text FROM " + source + " s"})
		d.Must(err)
		d.Want("SELECT t::text FROM "+target+" t", want...)
		d.Want(fmt.Sprintf(columnTypes, target), types...)
	}
	d.Equal(d.Types("SELECT c5, c7, c8, c24 FROM source0"), "c5 decimal(19,2), c7 list of text, c8 decimal, c24 list of int32")

	elsewhere := open(t)
	_, err := elsewhere.Copy(db.Load{Mode: db.Append}, d, `SELECT 'ok'::mood AS m, '{ok}'::mood[] AS a, (1, 'a')::"Point 2" AS p, (1, 2) AS r, '::1'::inet AS i`)
	d.Must(err)
	elsewhere.Want(fmt.Sprintf(columnTypes, "t"), "text", "text[]", "text", "text", "inet")
	elsewhere.Want("TABLE t", `ok|["ok"]|(1,a)|(1,2)|::1`)
}

func TestTheServerReadsTextForItsOwnTypes(t *testing.T) {
	d := open(t)
	d.Exec("CREATE DOMAIN code AS varchar(3) CHECK (VALUE <> 'bad'); CREATE TABLE t (c code, ip inet, tags int[], span interval, u uuid)")
	const columns, good = "c text, ip text, tags text, span text, u text", "abc|::1|{1,2}|1 week|00112233445566778899AABBCCDDEEFF"
	for _, c := range [][3]string{{"abc", "abcd", `"abcd"`}, {"abc", "bad", "code_check"}, {"::1", "nowhere", `"nowhere"`}, {"0011", "z", "UUID"}} {
		d.Fails(d.Try(db.Load{Mode: db.Append}, d.Rows(columns, good), d.Rows(columns, good, strings.Replace(good, c[0], c[1], 1))), "row 3", c[2])
	}
	d.Put(db.Load{Mode: db.Append}, d.Rows(columns, good))
	d.Want("TABLE t", "abc|::1|[1,2]|0 mons 7 days 00:00:00|00112233-4455-6677-8899-aabbccddeeff")
	d.Equal(d.Types("SELECT c FROM t"), "c varchar(3)")
}

func TestANativeTypeIsOnlyEverATypeName(t *testing.T) {
	d := open(t)
	plain := d.Rows("v text", "a")
	field := records.WithNative(plain.Schema().Field(0), "postgres", "text AS v FROM absent --")
	record := array.NewRecord(arrow.NewSchema([]arrow.Field{field}, nil), plain.Columns(), 1)
	defer record.Release()
	d.Put(db.Load{Mode: db.Append}, record)
	d.Want("TABLE t", "a")
}

// The server's own text is the second opinion on both directions of the binary form.
func TestNumericsAgreeWithTheServer(t *testing.T) {
	d := open(t)
	for seed := range 8 {
		precision := rapid.IntRange(1, 45).Example(seed)
		scale := rapid.IntRange(0, precision).Example(seed + 100)
		number := rapid.StringMatching(fmt.Sprintf(`-?0(0|[0-9]){0,%d}\.(0|[0-9]){0,%d}`, precision-scale, scale))
		var rows []string
		for i := range 500 {
			text := number.Example(1000*seed + i)
			rows = append(rows, text+"|"+text+"|"+text)
		}
		table, kind := fmt.Sprint("t", seed), fmt.Sprintf("decimal(%d,%d)", precision, scale)
		d.Put(db.Load{Table: table, Mode: db.Append}, d.Rows("fixed "+kind+", free decimal, spelled text", rows...))
		d.Want(fmt.Sprintf("SELECT spelled FROM %s WHERE fixed::text <> spelled::%s::text OR free::text <> spelled::numeric::text", table, kind))
		got, _, _, err := d.Read(db.Query{SQL: "SELECT fixed, free FROM " + table})
		d.Must(err)
		d.Want("SELECT fixed::text AS a, free::text AS b FROM "+table, got...)
	}
}

func TestQueries(t *testing.T) {
	d := open(t).In("America/Sao_Paulo")
	d.Want("SHOW timezone", "America/Sao_Paulo")
	d.Want("SET work_mem = '5MB'; SHOW work_mem;", "5MB")
	d.Want("SELECT '2024-01-01 09:00'::timestamptz AS a, '2024-01-01 09:00'::timestamp AS b", "2024-01-01 12:00:00+00:00|2024-01-01 09:00:00")
	d.Exec("CREATE TABLE t AS SELECT 1 AS name")
	for sql, parts := range map[string][]string{
		"SELECT 'ç',\n  nam FROM t":                               {"42703", "line 2, column 3", "hint: Perhaps"},
		"SELECT 1 / (20000 - n) FROM generate_series(1, 20000) n": {"division by zero"},
		"WITH d AS (DELETE FROM t RETURNING *) SELECT * FROM d":   {"read-only"},
		"SELECT '3000000 hours'::interval AS span":                {`"span"`, "row 1", "292 years"},
	} {
		_, _, _, err := d.Read(db.Query{SQL: sql})
		d.Fails(err, parts...)
	}
	_, err := d.Connect().Exec(context.Background(), "COPY t FROM STDIN")
	d.Fails(err, "load node")
}

func TestTablesOfOtherKinds(t *testing.T) {
	d := open(t)
	d.Exec(`CREATE SCHEMA "Sales"; CREATE TABLE parts (id int PRIMARY KEY) PARTITION BY RANGE (id); CREATE TABLE part PARTITION OF parts DEFAULT;
CREATE VIEW v AS TABLE parts; CREATE TABLE "Twin" (id int); CREATE TABLE "TWIN" (id int);
CREATE TABLE child (id int REFERENCES parts ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED)`)
	for i, table := range []string{"parts", "v", "sales.Orders", `"Sales".ORDERS`, "Twin"} {
		d.Put(db.Load{Table: table, Mode: db.Append, Only: true}, d.Rows("id int64", fmt.Sprint(i)))
	}
	d.Want(`TABLE parts UNION ALL TABLE "Sales"."Orders" UNION ALL TABLE "Twin"`, "0", "1", "2", "3", "4")
	d.Fails(d.Try(db.Load{Table: "twin", Mode: db.Append}, d.Rows("id int64")), "public.Twin", "public.TWIN")
	d.Exec("INSERT INTO child VALUES (0)")
	d.Fails(d.Try(db.Load{Table: "parts", Mode: db.Overwrite}, d.Rows("id int64")), "child")

	tx := d.Begin(d.Connect())
	d.Must(dbtest.Stage(tx, db.Load{Table: "child", Mode: db.Append}, d.Rows("id int64", "99")))
	d.Fails(tx.Prepare(context.Background()), "foreign key", "detail: Key (id)=(99)")
}

func TestAnOlderSnapshotNeverSeesAnOverwrittenTableEmpty(t *testing.T) {
	url := testdb.Postgres(t)
	d := dbtest.Open(t, url)
	d.Exec("CREATE TABLE t AS SELECT 1 AS id; GRANT SELECT ON t TO PUBLIC")
	reader, err := testdb.Open(t, url).Begin()
	d.Must(err)
	_, err = reader.Exec("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT 1")
	d.Must(err)
	d.Put(db.Load{Mode: db.Overwrite, Only: true}, d.Rows("id int64", "2"))
	var id int
	d.Must(reader.QueryRow("SELECT id FROM t").Scan(&id))
	d.Must(reader.Rollback())
	d.Equal(id, 1)
	d.Want("SELECT has_table_privilege('public', 't', 'SELECT')", "1")
}

func TestTheMachineHasNoSay(t *testing.T) {
	d := open(t)
	passwords := filepath.Join(t.TempDir(), ".pgpass")
	d.Must(os.WriteFile(passwords, []byte("*:*:*:*:"+d.Config.Password), 0o600))
	t.Run("with its variables set", func(t *testing.T) {
		for name, value := range map[string]string{"PGOPTIONS": "-c work_mem=7MB", "PGSSLMODE": "verify-full", "PGSERVICE": "absent", "PGTZ": "Asia/Tokyo",
			"PGTARGETSESSIONATTRS": "standby", "PGPASSWORD": d.Config.Password, "PGPASSFILE": passwords, "HOME": filepath.Dir(passwords)} {
			t.Setenv(name, value)
		}
		d.Want("SELECT current_setting('work_mem') = '7MB' AS a, extract(timezone FROM now())::int AS b", "0|0")
		config := d.Config
		config.Password = ""
		_, err := drivers.Connect(context.Background(), config, db.Session{})
		d.Fails(err, "password")
	})
}

func TestIntervalsWithFewerFieldsAreNotCutSilently(t *testing.T) {
	d := open(t)
	d.Exec("CREATE DOMAIN days AS interval day")
	const value = "interval '-14 months 3 days -04:05:06.5'"
	for _, kind := range []string{"interval year", "interval year to month", "interval day", "days", "interval day to hour", "interval hour to minute", "interval minute[]"} {
		cell := value
		if strings.HasSuffix(kind, "[]") {
			cell = "ARRAY[" + value + "]"
		}
		d.Exec("DROP TABLE IF EXISTS t; CREATE TABLE t (v " + kind + ")")
		_, err := d.Copy(db.Load{Mode: db.Append}, d, "SELECT "+cell+" AS v")
		d.Fails(err, `"v"`, "row 1", "smaller parts")
		result, err := d.Copy(db.Load{Mode: db.Append, ExcessDigits: db.Truncate}, d, "SELECT "+cell+" AS v")
		d.Must(err)
		d.Equal(result.Notices[0].Count, 1)
		_, err = d.Copy(db.Load{Mode: db.Append}, d, "SELECT v FROM t")
		d.Must(err)
		d.Want("SELECT v::text = CAST("+cell+" AS "+kind+")::text AS same FROM t", "1", "1")
	}
}

func TestACopyOutlastsNoticesAndStopsAtARefusal(t *testing.T) {
	d := open(t)
	d.Exec(`CREATE FUNCTION chatter(id int, filler text) RETURNS bool LANGUAGE plpgsql AS $$BEGIN
  RAISE NOTICE '%', filler;
  IF id = 30000 THEN PERFORM pg_terminate_backend(pg_backend_pid()); END IF;
  RETURN id <> 20000;
END$$;
CREATE TABLE t (id int, filler text, CHECK (chatter(id, filler)))`)
	load := func(first, last int) error {
		_, err := d.Copy(db.Load{Mode: db.Append, Only: true}, d, fmt.Sprintf("SELECT id, repeat('x', 1000) AS filler FROM generate_series(%d, %d) id", first, last))
		return err
	}
	d.Must(load(1, 19_000))
	d.Fails(load(19_991, 50_000), "check constraint", "row 10")
	err := load(29_991, 60_000)
	d.Equal(db.IsTransient(err), true)
	d.Want("SELECT count(*) FROM t", "19000")
}

func TestRowsThatATriggerSkipsAreNotCountedAsInserted(t *testing.T) {
	d := open(t)
	d.Exec(`CREATE TABLE t (id int);
CREATE FUNCTION odd() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RETURN CASE WHEN NEW.id % 2 = 1 THEN NEW END; END$$;
CREATE TRIGGER odd BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION odd()`)
	result, err := d.Copy(db.Load{Mode: db.Append, Only: true}, d, "SELECT generate_series(1, 3) AS id")
	d.Must(err)
	d.Counts(result, 2, 0, 0, 0)
}

func TestSequencesMovePastTheLoadedValues(t *testing.T) {
	d := open(t)
	d.Exec(`CREATE SEQUENCE "Tens" START 5 INCREMENT 10; CREATE SEQUENCE down INCREMENT -1; CREATE SEQUENCE ahead START 100`)
	for _, c := range [][3]string{
		{"serial", "1", "2"}, {"bigserial", "70", "71"}, {`int DEFAULT nextval('"Tens"')`, "27", "35"},
		{"int DEFAULT nextval('down')", "-4", "-5"}, {"int DEFAULT nextval('ahead')", "7", "100"}, {"smallserial", "-3", "1"},
	} {
		for _, load := range []db.Load{{Mode: db.Append, Only: true}, {Mode: db.Upsert, Keys: []string{"id"}}} {
			d.Exec(`DROP TABLE IF EXISTS t; ALTER SEQUENCE "Tens" RESTART; ALTER SEQUENCE down RESTART; ALTER SEQUENCE ahead RESTART`,
				`CREATE TABLE t ("Id" `+c[0]+" PRIMARY KEY)")
			d.Put(load, d.Rows("id int64", c[1]))
			d.Exec("INSERT INTO t DEFAULT VALUES")
			d.Want("TABLE t", c[1], c[2])
		}
	}
}

func TestTextOfADatabaseWithNoEncoding(t *testing.T) {
	url := testdb.PostgresIn(t, "SQL_ASCII")
	bare, d := dbtest.Open(t, url), dbtest.Open(t, url+"?encoding=WIN1252")
	d.Exec("CREATE TABLE ações (nação text, tags text[], j jsonb); INSERT INTO ações VALUES ('João €', '{é}', '\"ç\"'); CREATE VIEW v AS SELECT nação AS s FROM ações")
	d.Want("SELECT *, encode(nação::bytea, 'hex') AS stored FROM ações", `João €|["é"]|"ç"|4a6fe36f2080`)
	result, err := d.Copy(db.Load{Table: "AÇÕES", Mode: db.Upsert, Keys: []string{"nação"}}, d, "TABLE ações")
	d.Must(err)
	d.Counts(result, 0, 0, 1, 0)
	d.Fails(d.Try(db.Load{Table: "ações", Mode: db.Append}, d.Rows("nação text", "😀")), `"nação"`, "row 1", "WIN1252 lacks")

	bare.Want("SET client_encoding = 'WIN1252'; TABLE v", "João €")
	for _, sql := range []string{"TABLE v", "SET client_encoding = SQL_ASCII; TABLE v", "SELECT set_config('client_encoding', 'LATIN1', true), s FROM v"} {
		_, _, _, err := bare.Read(db.Query{SQL: sql})
		d.Fails(err, "encoding=WIN1252")
	}
	declared := dbtest.Open(t, testdb.PostgresIn(t, "LATIN1")+"?client_encoding=WIN1251")
	declared.Want("SELECT chr(227) AS a", "ã")
}

func TestASlowSourceTripsNoTimeLimitOfTheServer(t *testing.T) {
	d := open(t)
	d.Exec("CREATE TABLE t (id int)")
	for _, limit := range []string{"statement_timeout", "idle_in_transaction_session_timeout"} {
		d.Exec("ALTER DATABASE " + d.Config.Database + " SET " + limit + " = '1s'")
	}
	ctx, rows := context.Background(), d.Rows("id int64", "1")
	idle, copying := d.Begin(d.Connect()), d.Begin(d.Connect())
	writer, err := copying.Load(ctx, db.Load{Table: "t", Mode: db.Append}, rows.Schema())
	d.Must(err)
	d.Must(writer.Write(ctx, rows))
	time.Sleep(1200 * time.Millisecond)
	d.Must(writer.Finish(ctx, db.Coverage{}))
	d.Must(copying.Commit(ctx))
	idle.Exec("SELECT pg_sleep(60)", 0)
	d.Fails(idle.Prepare(ctx), "statement timeout")
}

// Servers that only speak PostgreSQL's protocol may lack COPY, and the functions that name a session.
func TestAServerThatTellsLittleIsReadWithoutCopy(t *testing.T) {
	address := testdb.Postgres(t)
	testdb.Exec(t, address, "REVOKE EXECUTE ON FUNCTION pg_postmaster_start_time() FROM PUBLIC")
	d := dbtest.Open(t, testdb.User(t, address, "secret"))
	d.Put(db.Load{Mode: db.Append}, d.Rows("id int64", "1"))
	d.Want("SELECT id, current_query() LIKE 'SELECT%' AS plain FROM t", "1|1")
}
