package mirror

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

func testNoHarm(t *testing.T, s logServer) {
	f, a := s.fleet(t, "sqlite", 1)
	tables := map[string]string{
		"bare": "(id int, n int)", "deferred": "(id int PRIMARY KEY DEFERRABLE, n int)", "uniquely": "(id int NOT NULL UNIQUE, n int)",
		"nothing": "(id int PRIMARY KEY, n int); ALTER TABLE nothing REPLICA IDENTITY NOTHING", "whole": "(id int, n int); ALTER TABLE whole REPLICA IDENTITY FULL",
		"other": "(id int PRIMARY KEY, n int NOT NULL UNIQUE); ALTER TABLE other REPLICA IDENTITY USING INDEX other_n_key", "keyed": "(id int PRIMARY KEY, n int)",
	}
	for name, body := range tables {
		a.exec("CREATE TABLE %s %s; INSERT INTO %[1]s VALUES (1, 1), (2, 2)", name, body)
	}
	f.follow()
	f.follows("compared bare; compared deferred; compared nothing; compared uniquely")
	for name := range tables {
		a.exec("UPDATE %s SET id = 3 WHERE id = 1; DELETE FROM %[1]s WHERE id = 2", name)
	}
	if got := f.follow(); strings.Count(got, "+1 ~0 -2") != len(tables) || strings.Count(got, "compared") != len(tables)-1 {
		t.Errorf("the run said %s", got)
	}
	f.agrees()

	a.exec("ALTER TABLE keyed REPLICA IDENTITY NOTHING")
	f.follow()
	a.exec("UPDATE keyed SET n = 5")
}

func testPartitions(t *testing.T, s logServer) {
	f, a := s.fleet(t, "postgres", 1)
	a.exec(`CREATE TYPE mood AS ENUM ('ok'); CREATE TABLE sales (id int PRIMARY KEY, n int, mood mood DEFAULT 'ok', body text) PARTITION BY RANGE (id);
CREATE TABLE low PARTITION OF sales FOR VALUES FROM (0) TO (10); CREATE TABLE high (body text, mood mood, n int, id int PRIMARY KEY);
ALTER TABLE sales ATTACH PARTITION high FOR VALUES FROM (10) TO (20);
INSERT INTO sales (id, body) SELECT n, (SELECT string_agg(md5(i::text), '') FROM generate_series(1, 3000) i) FROM generate_series(8, 11) n`)
	f.follow()
	a.exec("UPDATE sales SET n = 1 WHERE id = 11; UPDATE sales SET id = 15 WHERE id = 8")
	f.follows("sales +1 ~1 -1")
	f.to.holds("min(length(body))", "sales", "96000")
	a.exec("CREATE TABLE more (LIKE sales); INSERT INTO more VALUES (25); ALTER TABLE sales ATTACH PARTITION more FOR VALUES FROM (20) TO (30)")
	f.follows("sales +1 ~0 -0; compared sales")
	a.exec("DROP TABLE low")
	f.follows("sales +0 ~0 -1; compared sales")
	a.exec("ALTER TYPE mood RENAME VALUE 'ok' TO 'fine'")
	f.follows("sales +0 ~3 -0; compared sales")
	a.exec("DELETE FROM more")
	f.follows("sales +0 ~0 -1")
}

// testOpenTransaction changes a table before it is published, and commits after the run.
func testOpenTransaction(t *testing.T, s logServer) {
	f, a := s.fleet(t, "sqlite", 1)
	a.orders(3)
	f.follow()
	a.exec("CREATE TABLE later (id integer PRIMARY KEY)")
	till := a.session()
	till("BEGIN; INSERT INTO later VALUES (1); UPDATE orders SET note = 'slow' WHERE id = 1")
	a.exec("UPDATE orders SET note = 'quick' WHERE id = 2")
	f.follows("orders +0 ~1 -0; compared later")
	till("COMMIT")
	f.follows("later +1 ~0 -0; orders +0 ~1 -0; compared later")
	f.follows("")
}

func testSlotsAreFreed(t *testing.T, s logServer) {
	f, a := s.fleet(t, "sqlite", 2)
	busy := f.stores[1]
	f.sources = f.sources[:1]
	a.orders(300)
	made := func(want string) {
		t.Helper()
		if got := a.value("SELECT count(*), (SELECT count(*) FROM pg_publication) FROM pg_replication_slots WHERE database = current_database()"); got != want {
			t.Fatalf("the store has %s slots and publications, want %s", got, want)
		}
	}
	f.Settings = []Settings{{Pattern: "orders", Keys: []string{"note"}}}
	f.fails("that is no key")
	made("0|0")
	f.Settings = nil
	f.follow()
	made("1|1")

	var held int64
	f.Log.OnHeld = func(_ string, bytes int64) { held = bytes }
	busy.exec("CHECKPOINT; CREATE TABLE filler (body text); ALTER TABLE filler ALTER body SET STORAGE EXTERNAL; INSERT INTO filler VALUES (repeat('x', 20000000)); CHECKPOINT")
	f.follows("")
	if held > 1<<20 {
		t.Errorf("the slot of an idle store holds back %d bytes", held)
	}

	a.exec("DELETE FROM orders")
	busy.exec("INSERT INTO filler VALUES (repeat('x', 2000000)); CHECKPOINT")
	f.fails("max_delete_share")
	made("1|1")
	if held < 2_000_000 {
		t.Errorf("the slot of a store that failed holds back %d bytes", held)
	}
	f.Log.MaxHeld = 1 << 20
	f.fails("max_delete_share", "was dropped")
	made("0|0")
	f.MaxDeleteShare = 1
	f.follows("orders +0 ~0 -300; " + lost("the replication slot is gone") + "; compared orders")

	f.Log.Follow = false
	f.follows("compared orders")
	made("0|0")
	f.Log.Follow = true
	f.follows("compared orders")
	listed := f.sources
	f.sources, f.Now = nil, f.Now.Add(25*time.Hour)
	if left := f.open().Abandoned(); len(left) != 1 {
		t.Errorf("the abandoned stores are %q", left)
	}
	f.sources, f.Log.Target = listed, "renamed"
	_, err := ForgetLog(t.Context(), f.to.target(), f.Spec, f.sources[0])
	must(t, err)
	made("0|0")
}

const countSlots = "SELECT count(*) FROM pg_replication_slots WHERE database = current_database()"

func testSlotsLeftBehind(t *testing.T, s logServer) {
	f, a := s.fleet(t, "sqlite", 1)
	a.exec("CREATE TABLE a (id int PRIMARY KEY); INSERT INTO a VALUES (1); CREATE TABLE b (id int PRIMARY KEY); CREATE TABLE filler (body text)")
	fill := func() {
		a.exec("INSERT INTO filler SELECT repeat(md5(n::text), 30) FROM generate_series(1, 3000) n; CHECKPOINT")
	}
	slots := func(want string) {
		t.Helper()
		if got := a.value(countSlots); got != want {
			t.Fatalf("the store has %s slots, want %s", got, want)
		}
	}
	a.exec("SELECT pg_create_logical_replication_slot('not_ours', 'pgoutput')")
	defer a.exec("SELECT pg_drop_replication_slot('not_ours')")
	f.Tables = []string{"a"}
	f.follow()
	f.Tables = []string{"b"}
	a.exec("ALTER TABLE a DROP CONSTRAINT a_pkey")
	f.follow()
	a.exec("UPDATE a SET id = 2")
	slots("3")

	f.Log.MaxHeld = 1 << 20
	fill()
	if got := f.follow(); !strings.Contains(got, "was dropped") {
		t.Errorf("the run said %q", got)
	}
	slots("2")

	fill()
	a.exec("ALTER TABLE b RENAME TO c")
	f.Tables = []string{"b*"}
	f.fails("no table matches", "was dropped")
	slots("1")
}

func testSplitFlow(t *testing.T, s logServer) {
	f, a := s.fleet(t, "sqlite", 1)
	a.exec("CREATE TABLE a (id int PRIMARY KEY); CREATE TABLE b (id int PRIMARY KEY)")
	f.follow()
	for round := range 4 {
		for _, table := range []string{"a", "b"} {
			f.Tables = []string{table}
			a.exec("INSERT INTO %s VALUES (%d)", table, round)
			if got := f.follow(); round > 1 && got != table+" +1 ~0 -0" {
				t.Errorf("the run said %q", got)
			}
			f.agrees()
		}
	}
	if got := a.value(countSlots); got != "2" {
		t.Errorf("the store has %s slots", got)
	}
}

// testRowEvents puts the key after a column of every type, so that it is found only if each is measured right.
func testRowEvents(t *testing.T, s logServer) {
	columns := [][2]string{
		{"tinyint", "-1"}, {"smallint", "2"}, {"mediumint", "3"}, {"bigint unsigned", "18446744073709551615"}, {"float", "0.5"}, {"double", "0.1"}, {"decimal(30,12)", "-1.5"},
		{"bit(1)", "1"}, {"bit(17)", "5"}, {"year", "2020"}, {"date", "'2020-01-02'"}, {"time", "'-100:00:00'"}, {"time(5)", "'01:02:03.4'"}, {"datetime(1)", "'2020-01-02'"},
		{"timestamp(4) NULL", "'2020-01-02'"}, {"char(3)", "'é'"}, {"char(255)", "'é'"}, {"varchar(9)", "''"}, {"varchar(999)", "'x'"}, {"binary(3)", "'a'"}, {"tinytext", "'a'"},
		{"text CHARACTER SET ucs2", "'é'"}, {"mediumblob", "'a'"}, {"longtext", "REPEAT('x', 20000)"}, {"enum('a','b')", "'b'"}, {"set('a','b','c','d','e','f','g','h','i')", "'a,i'"},
		{"json", `'{"a": [1, "a long enough text"]}'`}, {"geometry", "POINT(1, 2)"}, {"int", "NULL"},
	}
	var body, values string
	for i, column := range columns {
		body, values = body+fmt.Sprintf("c%d %s, ", i, column[0]), values+column[1]+", "
	}
	f, a := s.fleet(t, "postgres", 1)
	a.exec("CREATE TABLE wide (%s id int PRIMARY KEY)", body)
	f.follow()
	// A server runs those that it has a setting for.
	forms := []string{"SET binlog_row_image = FULL", "SET binlog_row_image = MINIMAL", "SET binlog_row_image = NOBLOB", "SET GLOBAL binlog_checksum = NONE", "SET GLOBAL binlog_checksum = CRC32",
		"SET GLOBAL log_bin_compress = ON", "SET binlog_transaction_compression = ON", "SET binlog_row_value_options = PARTIAL_JSON", "SET binlog_rows_query_log_events = ON"}
	for _, form := range forms {
		words := strings.Fields(form)
		if a.value("SHOW VARIABLES LIKE '"+words[len(words)-3]+"'") == "" {
			continue
		}
		t.Log(form)
		if strings.Contains(form, "log_bin_compress") {
			defer a.exec("SET GLOBAL log_bin_compress = OFF")
		}
		a.exec("%s; INSERT INTO wide VALUES (%s 1), (%[2]s 2), (%[2]s 3)", form, values)
		f.follows("wide +3 ~0 -0")
		a.exec("%s; UPDATE wide SET c26 = JSON_SET(c26, '$.a[0]', 2), c17 = 'new' WHERE id < 3; UPDATE wide SET id = 4, c0 = NULL WHERE id = 3", form)
		f.follows("wide +1 ~2 -1")
		a.exec("%s; DELETE FROM wide", form)
		f.follows("wide +0 ~0 -3")
	}
}

func testLeftOut(t *testing.T, s logServer) {
	f, a := s.fleet(t, "sqlite", 1)
	a.orders(4)
	a.exec(`CREATE TABLE items (id int PRIMARY KEY, FOREIGN KEY (id) REFERENCES orders (id) ON DELETE CASCADE ON UPDATE CASCADE); INSERT INTO items SELECT id FROM orders;
CREATE TABLE extras (id int PRIMARY KEY, item int, FOREIGN KEY (item) REFERENCES items (id) ON DELETE SET NULL); INSERT INTO extras VALUES (1, 1);
CREATE TABLE strict (id int PRIMARY KEY, FOREIGN KEY (id) REFERENCES orders (id)); CREATE TABLE bare (n int)`)
	f.follow()
	a.exec("UPDATE orders SET note = 'paid'")
	f.follows("orders +0 ~4 -0")
	a.exec("DELETE FROM orders WHERE id = 1")
	f.follows("extras +0 ~1 -0; items +0 ~0 -1; orders +0 ~0 -1; compared extras; compared items")
	a.exec("UPDATE orders SET id = 9 WHERE id = 2; INSERT INTO bare VALUES (1), (1)")
	f.follows("bare +2 ~0 -0; items +1 ~0 -1; orders +1 ~0 -1; compared bare; compared extras; compared items")

	const all = "compared bare; compared extras; compared items; compared orders; compared strict"
	a.exec("SET binlog_format = STATEMENT; UPDATE orders SET note = 'said' WHERE id = 3")
	f.follows("orders +0 ~1 -0; " + all)
	till := a.session()
	for _, sql := range []string{"XA START 'x'", "UPDATE orders SET note = 'prepared' WHERE id = 3", "XA END 'x'", "XA PREPARE 'x'"} {
		till(sql)
	}
	f.follows("")
	till("XA COMMIT 'x'")
	f.follows("orders +0 ~1 -0; " + all)

	a.exec("SET sql_log_bin = 0; UPDATE orders SET note = 'unseen' WHERE id = 3")
	f.Settings = []Settings{{Pattern: "orders", CompareEvery: 1}}
	f.Now = f.Now.Add(1)
	f.follows("orders +0 ~1 -0; compared orders")
}

func testSharedReading(t *testing.T, s logServer) {
	f, a := s.fleet(t, "sqlite", 4)
	for _, p := range f.stores {
		p.orders(1)
	}
	f.follow()
	const filler = 3_000_000
	for _, p := range f.stores {
		p.exec("INSERT INTO orders SELECT n + 1, 'more' FROM %s", p.series(6000))
	}
	(&place{t: t, kind: a.kind, address: s.Database(t)}).exec("CREATE TABLE filler (body longtext); INSERT INTO filler SELECT REPEAT('x', %d)", filler)
	sent := func() int64 {
		_, bytes, _ := strings.Cut(testdb.Rows(t, a.address, "SHOW GLOBAL STATUS LIKE 'Bytes_sent'")[0], "|")
		return number(bytes)
	}
	before := sent()
	if got := f.follow(); got != strings.Repeat("; orders +6000 ~0 -0", 4)[2:] {
		t.Fatal(got)
	}
	if bytes := sent() - before; bytes < filler || bytes > 2*filler {
		t.Errorf("the server sent %d bytes for a log of about %d", bytes, filler)
	}
}
