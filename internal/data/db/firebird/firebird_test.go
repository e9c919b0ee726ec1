package firebird_test

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/dbtest"
	"github.com/starflow-etl/starflow/internal/data/db/drivers"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/dbspec"
)

func upsert() db.Load { return db.Load{Mode: db.Upsert, Keys: []string{"id"}} }

func readError(d *dbtest.DB, sql string) error {
	_, _, _, err := d.Read(db.Query{SQL: sql})
	return err
}

func TestOnAServer(t *testing.T) {
	server := testdb.StartFirebird(t)
	for name, test := range map[string]func(*testing.T, *testdb.Firebird){
		"every type is read": everyTypeIsRead, "every type is written": everyTypeIsWritten, "old text": oldText, "dialect 1": dialect1,
		"history": history, "a bad link": badLink, "a bastion": bastion, "what a killed load leaves": leftovers,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, server)
		})
	}
}

func everyTypeIsRead(t *testing.T, server *testdb.Firebird) {
	d := dbtest.Open(t, server.Database(t, "WIN1252", 3, `
CREATE TABLE t (a smallint, b bigint, c numeric(18,4), d decimal(9,2), e numeric(4,1), f float, g double precision, h boolean, i date, j time, k timestamp,
  l char(5), m varchar(7) CHARACTER SET ISO8859_1, n blob sub_type text, o blob, p varchar(3) CHARACTER SET OCTETS);
INSERT INTO t VALUES (-1, 9223372036854775807, -922337203685477.5807, 0.05, 3276.7, 0.5, 0.1, true, '0001-01-01', '23:59:59.9999', '2018-11-04 00:30:00.0001',
  '€ã', 'ação ', 'São João', x'00ff', x'0020');
INSERT INTO t (a) VALUES (NULL);`)).In("America/Sao_Paulo")
	d.Equal(d.Types("SELECT * FROM t ORDER BY a"), "A int16, B int64, C decimal(19,4), D decimal(10,2), E decimal(5,1), F float32, G float64, H boolean, I date, "+
		"J time(4), K timestamp(4), L varchar(5), M varchar(7), N text, O binary, P varbinary(3)")
	d.Want("SELECT * FROM t", strings.Repeat("∅|", 15)+"∅",
		"-1|9223372036854775807|-922337203685477.5807|0.05|3276.7|0.5|0.1|1|0001-01-01|23:59:59.9999|2018-11-04 00:30:00.0001|€ã|ação |São João|\x00\xff|\x00 ")
	d.Want(strings.Replace(dbspec.Named("firebird").Columns, "SELECT", "SELECT FIRST 1", 1), "T|table|A|short")
	d.Want("WITH x AS (SELECT a, p FROM t WHERE a < 0) SELECT a + 1, p FROM x -- last", "0|\x00 ")
	d.Want("EXECUTE BLOCK RETURNS (v varchar(9)) AS DECLARE n int; BEGIN DELETE FROM t; v = 'é'; SUSPEND; END", "é")
	moment, err := d.Connect().Dialect().Literal(time.Date(2018, 11, 4, 0, 30, 0, 199_999, time.UTC))
	d.Must(err)
	d.Want("SELECT COUNT(*) FROM t WHERE k = "+moment, "1")
}

func everyTypeIsWritten(t *testing.T, server *testdb.Firebird) {
	d := dbtest.Open(t, server.Database(t, "NONE", 3, "")).In("Asia/Tokyo")
	samples := dbtest.Samples()
	for kind, own := range map[string][]string{ // it keeps 18 digits, and four of a second
		"uint64": {"0", "9223372036854775807"}, "decimal": {"1.5", "-100000000000.000001"}, "decimal(30,14)": {"0.000001"}, "decimal(38,0)": {"-999999999999999999"},
		"decimal(50,10)": {"-1"}, "timestamp": {"0001-01-01 00:00:00", "9999-12-31 23:59:59.9999"}, "time": {"00:00:00", "23:59:59.9999"},
		"float32": {"0.1", "16777215", "1.1754944e-38"},
	} {
		samples[kind] = own
	}
	delete(samples, "instant")
	samples["binary"] = append(samples["binary"], strings.Repeat("\x00\xff", 40_000))
	for kind, values := range samples {
		var rows, shifted []string
		values = append(values, dbtest.Null)
		for i, value := range values {
			rows, shifted = append(rows, fmt.Sprint(i, "|", value)), append(shifted, fmt.Sprint(i, "|", values[(i+1)%len(values)]))
		}
		load, columns, count := upsert(), "id int64, v "+kind, int64(len(rows))
		load.Table = kind
		d.Put(load, d.Rows(columns, shifted...))
		d.Counts(d.Put(load, d.Rows(columns, rows...)), 0, count, 0, 0)
		d.Counts(d.Put(load, d.Rows(columns, rows...)), 0, 0, count, 0)
		table, err := d.Connect().Resolve(t.Context(), kind)
		d.Must(err)
		d.SameValues("SELECT v FROM "+table+" ORDER BY id", d.Rows(columns, rows...), 1)
	}
	d.Fails(d.Try(upsert(), d.Rows("id int64, v timestamp", "1|2024-01-01 00:00:00.12345")), `"V"`, "excess_digits")
	d.Fails(d.Try(upsert(), d.Rows("id int64, v decimal(38,0)", "1|18446744073709551616")), `"V"`, "row 1")
	d.Put(upsert(), d.Rows("id int64, v instant", "1|2024-01-01 00:00:00Z"))
	d.Want("SELECT v FROM t", "2024-01-01 09:00:00")
}

func oldText(t *testing.T, server *testdb.Firebird) {
	address := server.Database(t, "NONE", 3, `
CREATE TABLE t (id int, bare varchar(4), note blob sub_type text, western varchar(4) CHARACTER SET WIN1252, latin char(4) CHARACTER SET ISO8859_1,
  story blob sub_type text CHARACTER SET WIN1252);
INSERT INTO t VALUES (1, x'4a6fe36f', x'80', '€', 'ã', 'ã');`)
	plain, told := dbtest.Open(t, address), dbtest.Open(t, address+"?encoding=windows-1252")
	plain.Want("SELECT western, latin, story FROM t", "€|ã|ã")
	plain.Equal(plain.Types("SELECT bare FROM t"), "BARE varchar(4)")
	plain.Fails(readError(plain, "SELECT bare FROM t"), `"BARE"`, "encoding=WIN1252")
	plain.Fails(readError(plain, "SELECT note FROM t"), "encoding=WIN1252")
	told.Want("SELECT * FROM t WHERE bare = 'João'", "1|João|€|€|ã|ã")
	told.Fails(readError(told, "SELECT * FROM t WHERE bare = '😀'"), "WIN1252 lacks")

	plain.Fails(plain.Try(upsert(), plain.Rows("id int64, bare text", "1|é")), `"BARE"`, "row 1", "encoding=")
	plain.Fails(plain.Try(upsert(), plain.Rows("id int64, latin text", "1|€")), `"LATIN"`, "ISO8859_1 lacks")
	long := strings.Repeat("é€", 20_000)
	plain.Counts(plain.Put(upsert(), plain.Rows("id int64, western text, latin text, story text", "1|€|ã|ã", "2|€€€€|é|"+long)), 1, 0, 1, 0)
	told.Counts(told.Put(upsert(), told.Rows("id int64, bare text, story text", "1|João|ã", "2|ação|"+long)), 0, 1, 1, 0)
	plain.Want("SELECT CAST(bare AS varchar(4) CHARACTER SET OCTETS), western, OCTET_LENGTH(story) FROM t WHERE id = 2", "a\xe7\xe3o|€€€€|40000")
	load := db.Load{Mode: db.Overwrite, Scope: []db.Match{{Column: "western", Values: []string{"€"}}}}
	plain.Counts(plain.Put(load, plain.Rows("id int64, western text")), 0, 0, 0, 1)
}

func dialect1(t *testing.T, server *testdb.Firebird) {
	d := dbtest.Open(t, server.Database(t, "WIN1252", 1, `
CREATE TABLE t (id int NOT NULL PRIMARY KEY, total numeric(15,2), price numeric(9,2), sold date);
INSERT INTO t VALUES (1, 0.1e0 + 0.2e0, 1.5, '2024-03-01 08:15');`))
	d.Equal(d.Types("SELECT * FROM t"), "ID int32, TOTAL decimal(18,2), PRICE decimal(10,2), SOLD timestamp(4)")
	d.Want("SELECT * FROM t", "1|0.30|1.50|2024-03-01 08:15:00")
	const columns = "id int64, total decimal(15,2), price decimal(9,2), sold date"
	for inserted := range int64(2) {
		d.Counts(d.Put(upsert(), d.Rows(columns, "2|1234567890123.45|2|2024-03-02")), 1-inserted, 0, inserted, 0)
	}
	d.Want("SELECT * FROM t WHERE id = 2", "2|1234567890123.45|2.00|2024-03-02 00:00:00")
	load := upsert()
	load.Table = "fresh"
	for range 2 {
		d.Put(load, d.Rows(columns+", flag boolean, opens time", "1|0.1|2|2024-03-02|true|08:00:00", "1|0.2|2|2024-03-02|true|08:00:00"))
	}
	d.Want("SELECT * FROM fresh", "1|0.2|2.00|2024-03-02 00:00:00|1|08:00:00")
}

func history(t *testing.T, server *testdb.Firebird) {
	d := dbtest.Open(t, server.Database(t, "UTF8", 3, "")).In("America/Sao_Paulo")
	load := upsert()
	load.Mode, load.History = db.SCD2, db.History{ValidFrom: "since", ValidTo: "upto", Current: "live"}
	for day, name := range []string{"a", "b"} {
		load.Now = time.Date(2024, 5, day+1, 3, 0, 0, 123456, time.UTC)
		d.Put(load, d.Rows("id int64, name varchar(5)", "1|"+name))
	}
	d.Want("SELECT * FROM t", "1|a|2024-05-01 00:00:00.0001|2024-05-02 00:00:00.0001|0", "1|b|2024-05-02 00:00:00.0001|∅|1")
	window := db.Load{Table: "w", Mode: db.ReplaceWindow, Window: &db.Window{Column: "sold", Start: load.Now.Truncate(time.Hour), End: load.Now.Add(time.Hour)}}
	d.Put(db.Load{Table: "w", Mode: db.Append}, d.Rows("sold timestamp", "2024-05-01 23:59:59.9999", "2024-05-02 00:00:00"))
	d.Put(window, d.Rows("sold timestamp", "2024-05-02 00:30:00"))
	d.Want("SELECT * FROM w", "2024-05-01 23:59:59.9999", "2024-05-02 00:30:00")
	cursors, err := d.Connect().Cursors(t.Context(), db.CursorQuery{Table: "t", Column: "since", By: "name", Ceiling: load.Now.Add(-time.Hour)})
	d.Equal([]any{cursors, err}, "[[{Group:a Value:2024-05-01 00:00:00.0001 Nulls:0} {Group:b Value:<nil> Nulls:0}] <nil>]")
}

const numbers = `CREATE TABLE t (id int, name varchar(40)); COMMIT; SET TERM ^;
EXECUTE BLOCK AS DECLARE n int = 0; BEGIN WHILE (n < 2000) DO BEGIN n = n + 1; INSERT INTO t VALUES (:n, 'some text'); END END^ SET TERM ;^`

func badLink(t *testing.T, server *testdb.Firebird) {
	address := server.Database(t, "UTF8", 3, numbers)
	link, err := testdb.NewLink(address)
	if err != nil {
		t.Fatal(err)
	}
	defer link.Close()
	cut := dbtest.Open(t, link.URL)
	for limit := int64(20_000); limit < 80_000; limit += 9001 {
		link.Bytes.Store(0)
		link.Limit.Store(limit)
		cut.Equal(db.IsTransient(readError(cut, "SELECT * FROM t")), true)
	}

	parts, _ := url.Parse(address) // testdb made it
	relay := testdb.NewRelay(t, parts.Host)
	d := dbtest.Open(t, strings.Replace(address, parts.Host, relay.Address, 1))
	d.Session.StallTimeout = 400 * time.Millisecond
	d.Want("EXECUTE BLOCK RETURNS (n int) AS DECLARE t timestamp; BEGIN t = 'now'; WHILE (CAST('now' AS timestamp) < t + 2e0 / 86400) DO n = 1; SUSPEND; END", "1")
	conn := d.Connect()
	relay.Stall()
	_, err = conn.Exec(t.Context(), "DELETE FROM t")
	d.Fails(err, "went silent")
}

func bastion(t *testing.T, server *testdb.Firebird) {
	ssh := testdb.OpenSSH(t)
	d := dbtest.Open(t, server.Database(t, "UTF8", 3, numbers)+"?ssh="+ssh.Login+"&ssh_key_file="+ssh.KeyFile+"&ssh_known_hosts="+ssh.KnownHosts)
	d.Want("SELECT COUNT(*) FROM t", "2000")
}

func leftovers(t *testing.T, server *testdb.Firebird) {
	d := dbtest.Open(t, server.Database(t, "UTF8", 3, "CREATE GLOBAL TEMPORARY TABLE starflow_stage_99999_0 (id int) ON COMMIT PRESERVE ROWS;"))
	running := d.Begin(d.Connect())
	d.Must(dbtest.Stage(running, db.Load{Table: "t", Mode: db.Append}, d.Rows("id int64", "1")))
	d.Put(upsert(), d.Rows("id int64", "2"))
	d.Must(running.Commit(context.Background()))
	d.Want("SELECT * FROM t", "1", "2")
	d.Want("SELECT rdb$relation_name FROM rdb$relations WHERE rdb$system_flag = 0", "T", "STARFLOW_LOCKS")
}

func TestAServerThatDoesNotEncryptMustBeAllowed(t *testing.T) {
	address := testdb.StartFirebird(t, "WireCrypt = Disabled").Database(t, "UTF8", 3, "")
	for text, want := range map[string]string{address: "wire_crypt=enabled", strings.Replace(address, "throwaway", "wrong", 1) + "?wire_crypt=enabled": "user name and password"} {
		d := dbtest.Open(t, text)
		_, err := drivers.Connect(t.Context(), d.Config, d.Session)
		d.Fails(err, want)
		d.Equal(db.IsTransient(err), false)
	}
	dbtest.Open(t, address+"?wire_crypt=enabled").Want("SELECT 1 FROM rdb$database", "1")
}

func TestConnectionsAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		"firebird://u:p@h:3051/pos":         "h:3051 pos pos map[]",
		"firebird://u:p@h//data/north.fdb":  "h:3050 /data/north.fdb north map[]",
		"firebird://u:p@h/C:/pdv/NORTH.FDB": "h:3050 C:/pdv/NORTH.FDB NORTH map[]",
		`User=u;Password=p;Database=C:\pdv\LOJA.FDB;DataSource=h;Port=3050;Dialect=3;Charset=WIN1252;Role=;Connection lifetime=15;Pooling=true;` +
			`MinPoolSize=0;MaxPoolSize=50;Packet Size=8192;ServerType=0`: `h:3050 C:\pdv\LOJA.FDB LOJA map[encoding:WIN1252]`,
		`User=u;Password=p;Database=till/3052:C:\pdv\LOJA.GDB`: `till:3052 C:\pdv\LOJA.GDB LOJA map[]`,
	} {
		config, warnings, err := connstr.Parse(text, "")
		if err != nil || len(warnings) > 0 || config.Engine != "firebird" {
			t.Errorf("%s: %v %v", text, warnings, err)
		} else if got := fmt.Sprint(config.Hosts[0], " ", config.Database, " ", config.SourceName(), " ", config.Options); got != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
}
