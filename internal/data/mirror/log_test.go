package mirror

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/mask"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// logServer keeps a change log. Its tests take turns, since some change its settings.
type logServer struct {
	*testdb.Logging
	kind string
}

type logTest struct {
	name string
	// engine, if set, is the only one that it is for.
	engine string
	run    func(*testing.T, logServer)
}

func TestLog(t *testing.T) {
	tests := []logTest{
		{"only the changed rows are read", "", testOnlyChangedRows},
		{"most of a table changes", "", testDenseKeys},
		{"keys of each type", "", testKeysOfEachType},
		{"settings apply", "", testSettingsApply},
		{"definitions change", "", testDefinitionsChange},
		{"a commit is logged before it is visible", "", testLateVisibility},
		{"a lost log heals", "", testLostLog},
		{"a follower", "", func(t *testing.T, s logServer) { testFollower(t, s, Remove) }},
		{"a follower that marks", "", func(t *testing.T, s logServer) { testFollower(t, s, Mark) }},
		{"through a bastion", "", testThroughBastion},
		{"a login lacks rights", "", testLacks},
		{"the store comes to no harm", "postgres", testNoHarm},
		{"partitions and large values", "postgres", testPartitions},
		{"an open transaction", "postgres", testOpenTransaction},
		{"slots are freed", "postgres", testSlotsAreFreed},
		{"slots that were left behind", "postgres", testSlotsLeftBehind},
		{"a flow is split", "postgres", testSplitFlow},
		{"a policy or a type changes", "postgres", testPolicyAndType},
		{"cascades from afar", "mysql", testDistantCascades},
		{"a name is given to another database", "mysql", testRepointed},
		{"a where depends on more than the row", "", testWhereBeyondTheRow},
		{"every form of row event", "mysql", testRowEvents},
		{"what the log leaves out", "mysql", testLeftOut},
		{"stores share a reading", "mysql", testSharedReading},
		{"a busy store", "", testBusyStore},
		{"any change ends equal", "", testAnyLoggedChange},
		{"a restored server", "", testRestored},
	}
	for _, kind := range testdb.LoggingKinds {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			server := logServer{testdb.NewLogging(t, kind), kind}
			for _, test := range tests {
				if test.engine == "" || test.engine == server.Engine {
					t.Run(test.name, func(t *testing.T) { test.run(t, server) })
				}
			}
		})
	}
}

// fleet has some stores on the server, and follows their logs.
func (s logServer) fleet(t *testing.T, target string, stores int) (*fleet, *place) {
	f := newFleet(t, target)
	f.Log = Log{Follow: true, Target: f.to.address, TempDir: t.TempDir()}
	for i := range stores {
		f.stores = append(f.stores, &place{t: t, kind: s.Engine, address: s.Database(t)})
		f.sources = append(f.sources, f.stores[i].source(string(rune('a'+i))))
	}
	return f, f.stores[0]
}

// pick returns the text for the server's engine.
func (s logServer) pick(postgres, mysql string) string {
	if s.Engine == "postgres" {
		return postgres
	}
	return mysql
}

func (p *place) value(sql string) string {
	p.t.Helper()
	return strings.Join(testdb.Rows(p.t, p.address, sql), " ")
}

// session is a connection that stays open.
func (p *place) session() func(sql string) {
	conn, err := p.connect(p.t.Context(), false)
	must(p.t, err)
	p.t.Cleanup(func() { conn.Close() })
	return func(sql string) {
		p.t.Helper()
		_, err := core.EngineOf(conn).Run(p.t.Context(), sql)
		must(p.t, err)
	}
}

// describeLogged adds to describe the tables that were compared.
func describeLogged(report *Report) []string {
	parts := describe(report)
	for _, table := range report.Tables {
		if table.Compared {
			parts = append(parts, "compared "+table.Name)
		}
	}
	return parts
}

func (f *fleet) follow() string {
	f.t.Helper()
	m := f.open()
	defer m.Close()
	var parts []string
	for _, source := range f.sources {
		report, err := m.Sync(f.t.Context(), source)
		must(f.t, err)
		parts = append(parts, describeLogged(report)...)
	}
	return strings.Join(parts, "; ")
}

// follows checks what a run did, and that the target is then right.
func (f *fleet) follows(want string) {
	f.t.Helper()
	if got := f.follow(); got != want {
		f.t.Fatalf("the run:\n got %s\nwant %s", got, want)
	}
	f.agrees()
}

func (p *place) orders(count int) {
	p.exec("CREATE TABLE orders (id integer PRIMARY KEY, note varchar(20)); INSERT INTO orders SELECT n, 'new' FROM %s", p.series(count))
}

func lost(reason string) string {
	return "its change log was lost (" + reason + "), so its tables were compared"
}

func testOnlyChangedRows(t *testing.T, s logServer) {
	f, a := s.fleet(t, "postgres", 1)
	a.orders(1000)
	a.exec("CREATE TABLE items (id integer, n integer, price integer, PRIMARY KEY (id, n)); INSERT INTO items SELECT id, id % 3, 1 FROM orders")
	f.follows("items +1000 ~0 -0; orders +1000 ~0 -0; compared items; compared orders")
	f.follows("")
	a.exec(`UPDATE orders SET note = 'paid' WHERE id <= 3; DELETE FROM orders WHERE id = 4; UPDATE orders SET id = 2000 WHERE id = 5;
INSERT INTO orders VALUES (3000, 'brief'); DELETE FROM orders WHERE id = 3000; DELETE FROM items WHERE id <= 10; INSERT INTO items VALUES (11, 7, 2)`)
	var fetched int64
	f.Progress = func(_, _ string, rows int64) { fetched += rows }
	f.follows("items +1 ~0 -10; orders +1 ~3 -2")
	if fetched != 5 {
		t.Errorf("%d rows were fetched", fetched)
	}

	a.exec("DELETE FROM orders WHERE id > 100")
	f.fails("901 of its 999 rows are gone")
	f.MaxDeleteShare = 1
	f.follows("orders +0 ~0 -901")

	f.to.change("orders", "", "", "1 = 1")
	f.follows("orders +98 ~0 -0; compared orders")
	f.Now = f.Now.Add(7 * units.Day)
	f.follows("compared items; compared orders")

	a.exec("UPDATE items SET price = 5; UPDATE orders SET note = 'few' WHERE id = 1")
	m := f.open()
	m.keyBytes = 10_000
	report, err := m.Sync(t.Context(), f.sources[0])
	must(t, err)
	if got := strings.Join(describeLogged(report), "; "); got != "items +0 ~991 -0; orders +0 ~1 -0; compared items" {
		t.Errorf("with more keys than fit in memory: %s", got)
	}
}

// testDenseKeys changes two rows in three, which PostgreSQL finds by scanning their range.
func testDenseKeys(t *testing.T, s logServer) {
	f, a := s.fleet(t, "postgres", 1)
	a.exec(`CREATE TABLE signed (id smallint PRIMARY KEY, price integer); INSERT INTO signed SELECT n - 450, 1 FROM %s;
CREATE TABLE paired (shop integer, id bigint, price integer, PRIMARY KEY (shop, id));
INSERT INTO paired SELECT 1, id, 1 FROM signed UNION ALL SELECT 2, id, 1 FROM signed;
CREATE TABLE wide (id bigint PRIMARY KEY, price integer);
INSERT INTO wide SELECT id, 1 FROM signed UNION ALL SELECT 9223372036854775807, 1 UNION ALL SELECT -9223372036854775807, 1`, a.series(900))
	f.follow()
	a.exec(`UPDATE signed SET price = 2 WHERE id % 3 <> 0; DELETE FROM signed WHERE id IN (-449, 0, 450);
UPDATE paired SET price = 2 WHERE shop = 2 AND id % 3 <> 0; UPDATE wide SET price = 2 WHERE id % 3 <> 0`)
	var fetched int64
	f.Progress = func(_, _ string, rows int64) { fetched += rows }
	f.follows("paired +0 ~600 -0; signed +0 ~599 -3; wide +0 ~602 -0")
	if fetched != 600+599+602 {
		t.Errorf("%d rows were fetched", fetched)
	}
}

// testKeysOfEachType updates one row and deletes another, in a table for each type of key.
func testKeysOfEachType(t *testing.T, s logServer) {
	type key struct {
		declared, first, second string
		compared                bool
	}
	keys := []key{
		{"smallint", "-32768", "32767", false}, {"bigint", "-9223372036854775807", "9007199254740993", false},
		{"varchar(300)", `'it''s "é😀\\ '`, "''", false}, {"char(5)", "'a'", "'é b'", false}, {"date", "'2024-02-29'", "'1900-01-01'", false},
		{"decimal(20,0)", "-12345678901234567890", "0", false}, {"decimal(50,0)", "7", "-1234567890123456789012345678901234567890", false},
		{"double precision", "0.1", "1e300", true},
	}
	if s.Engine == "postgres" {
		keys = append(keys, key{"uuid", "'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'", "'00000000-0000-0000-0000-000000000000'", false},
			key{"bytea", `'\x00ff27'`, `'\x5c00'`, false}, key{"boolean", "true", "false", false}, key{"numeric", "1.0", "2.50", true}, key{"numeric", "10", "2000", false},
			key{"timestamp", "'2024-03-01 00:00:00.000001'", "'1999-12-31 23:59:59'", false}, key{"timestamptz", "'2018-02-17 23:30:00.5-02'", "'2018-02-17 23:30:00-03'", false})
	} else {
		keys = append(keys, key{"bigint unsigned", "18446744073709551615", "9223372036854775808", false}, key{"mediumint", "-8388608", "-1", false},
			key{"tinyint unsigned", "255", "128", false}, key{"year", "2155", "1901", false}, key{"decimal(25,11)", "-12345678901234.00000000001", "0.5", false},
			key{"decimal(50,3)", "0.5", "-20.1", false}, key{"binary(4)", "x'00ff'", "x'5c27'", false}, key{"varbinary(4)", "x'ff00'", "x''", false}, key{"char(100)", "'long é'", "'b'", false},
			key{"varchar(9) CHARACTER SET latin1", "'é€'", "'ÿ'", false}, key{"varchar(9) CHARACTER SET cp1251", "'ж'", "'Я'", false},
			key{"varchar(9) CHARACTER SET sjis", "'表'", "'あ'", true}, key{"varchar(9) CHARACTER SET utf16", "'a'", "'é'", true}, key{"enum('x','y')", "'x'", "'y'", true},
			key{"datetime(3)", "'2024-03-01 00:00:00.001'", "'1999-12-31 23:59:59'", false}, key{"timestamp(6) DEFAULT '2000-01-01'", "'2018-02-17 23:30:00.000005'", "'1971-01-01'", false})
	}
	for _, target := range targets {
		if target != "postgres" && s.kind == "mysql" { // the other two have tried them
			continue
		}
		f, a := s.fleet(t, target, 1)
		var create, change, want, compared []string
		for i, k := range keys {
			if target == "lake" && !strings.Contains(k.declared, "time") && !strings.Contains(k.declared, "b") { // each of its queries takes long to plan
				continue
			}
			name := fmt.Sprintf("t%02d", i)
			create = append(create, fmt.Sprintf("CREATE TABLE %s (n integer, k %s PRIMARY KEY); INSERT INTO %[1]s VALUES (1, %[3]s), (2, %s)", name, k.declared, k.first, k.second))
			change = append(change, fmt.Sprintf("UPDATE %s SET n = 3 WHERE n = 1; DELETE FROM %[1]s WHERE n = 2", name))
			want = append(want, name+" +0 ~1 -1")
			if k.compared || k.declared == "boolean" && target == "mysql" { // which has it as a number
				compared = append(compared, "compared "+name)
			}
		}
		a.exec(strings.Join(create, ";"))
		f.follow()
		a.exec(strings.Join(change, ";"))
		f.follows(strings.Join(append(want, compared...), "; "))
	}
}

func testSettingsApply(t *testing.T, s logServer) {
	f, a := s.fleet(t, "sqlite", 1)
	a.exec("CREATE TABLE people (email varchar(20) PRIMARY KEY, age integer, photo varchar(9)); INSERT INTO people VALUES ('a@x', 20, 'p'), ('b@x', 30, 'p'), ('c@x', 10, 'p'), ('d@x', 40, 'p')")
	adults := func(sqltext.Dialect) (string, error) { return "age >= 18", nil }
	f.Settings = []Settings{{Pattern: "people", Where: adults, Drop: []string{"photo"}, Masks: []Mask{{"email", mask.Rule{Kind: mask.Hash}}}}}
	f.MaskKey, f.Deletes = "k", Mark
	f.follows("people +3 ~0 -0; compared people")
	a.exec("UPDATE people SET age = 17 WHERE age = 20; UPDATE people SET age = 19 WHERE age = 10; DELETE FROM people WHERE age = 30; UPDATE people SET email = 'D@x' WHERE age = 40")
	f.follows("people +2 ~0 -3")
	f.to.holds("age, length(email), deleted_at IS NULL", "people", "19|64|1 20|64|0 30|64|0 40|64|0 40|64|1")
	a.exec("UPDATE people SET age = 21 WHERE age = 17")
	f.follows("people +0 ~1 -0")
	f.Deletes = Remove
	f.follows("people +0 ~0 -2; compared people")
}

func testDefinitionsChange(t *testing.T, s logServer) {
	f, a := s.fleet(t, "postgres", 1)
	a.orders(3)
	a.exec("CREATE TABLE orders2 (id integer PRIMARY KEY)")
	f.follow()
	a.exec("UPDATE orders SET note = 'before' WHERE id = 1; ALTER TABLE orders ADD price integer DEFAULT 7; INSERT INTO orders VALUES (4, 'after', 8)")
	f.follows("orders +1 ~3 -0; compared orders")
	f.to.holds("id, price", "orders", "1|7 2|7 3|7 4|8")
	a.exec("ALTER TABLE orders DROP price; ALTER TABLE orders ADD price integer DEFAULT 9")
	f.follows("orders +0 ~4 -0; compared orders")
	a.exec(s.pick("ALTER TABLE orders ALTER id TYPE bigint", "ALTER TABLE orders MODIFY id bigint") + "; INSERT INTO orders VALUES (9000000000, 'wide', 1)")
	f.follows(s.pick("orders +1 ~4 -0", "orders +1 ~0 -0") + "; compared orders")
	a.exec("TRUNCATE orders; INSERT INTO orders VALUES (1, 'again', 1)")
	f.follows("orders +0 ~1 -4; compared orders")
	a.exec("CREATE TABLE later (id integer PRIMARY KEY); INSERT INTO later VALUES (1); INSERT INTO orders2 VALUES (1)")
	f.follows("later +1 ~0 -0; orders2 +1 ~0 -0; compared later")
	a.exec("INSERT INTO later VALUES (2)")
	f.follows("later +1 ~0 -0")
	a.exec("ALTER TABLE later RENAME TO swap; ALTER TABLE orders2 RENAME TO later; ALTER TABLE swap RENAME TO orders2")
	f.follows("later +0 ~0 -1; orders2 +1 ~0 -0; compared later; compared orders2")

	f.Tables = []string{"*", "!later"}
	a.exec("INSERT INTO later VALUES (3)")
	f.follows("")
	f.Tables = nil
	f.follows("later +1 ~0 -0; compared later")
}

// testLateVisibility holds a commit between the log and the tables, as a replica that does not answer does.
func testLateVisibility(t *testing.T, s logServer) {
	f, a := s.fleet(t, "sqlite", 1)
	a.orders(3)
	if s.kind == "mysql" {
		a.exec("SET GLOBAL gtid_mode = IF(@@gtid_mode = 'ON', 'ON_PERMISSIVE', 'OFF'); SET GLOBAL gtid_mode = OFF_PERMISSIVE; SET GLOBAL gtid_mode = OFF")
	}
	f.follow()
	hold, free, held := "SET GLOBAL rpl_semi_sync_master_timeout = 600000, rpl_semi_sync_master_wait_point = AFTER_SYNC, rpl_semi_sync_master_enabled = ON",
		"SET GLOBAL rpl_semi_sync_master_enabled = OFF", "SELECT COUNT(*) FROM information_schema.processlist WHERE state LIKE '%semi-sync ACK%'"
	switch {
	case s.kind == "postgres":
		hold, free = "ALTER SYSTEM SET synchronous_standby_names = 'absent'; SELECT pg_reload_conf()", "ALTER SYSTEM RESET synchronous_standby_names; SELECT pg_reload_conf()"
		held = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'"
	case !strings.Contains(a.value("SELECT VERSION()"), "MariaDB"):
		name := "master"
		if !strings.HasPrefix(a.value("SELECT VERSION()"), "5.") {
			name = "source"
		}
		a.exec("INSTALL PLUGIN rpl_semi_sync_%s SONAME 'semisync_%[1]s.so'", name)
		hold, free = strings.ReplaceAll(hold, "master", name), strings.ReplaceAll(free, "master", name)
	}
	holdCommit(f, s, hold, free, held)
	if s.kind != "mysql" {
		return
	}
	// With GTIDs, the server has another way to show a commit that is under way.
	a.exec("SET GLOBAL gtid_mode = OFF_PERMISSIVE; SET GLOBAL gtid_mode = ON_PERMISSIVE; UPDATE orders SET note = 'new'")
	defer a.exec("SET GLOBAL gtid_mode = OFF_PERMISSIVE; SET GLOBAL gtid_mode = OFF")
	f.follow()
	holdCommit(f, s, hold, free, held)
}

// holdCommit takes the statements that hold commits and free them, and the query that counts those held.
func holdCommit(f *fleet, s logServer, hold, free, held string) {
	t, a := f.t, f.stores[0]
	a.exec("UPDATE orders SET note = 'early' WHERE id = 1")
	a.exec(hold)
	defer a.exec(free)
	time.Sleep(300 * time.Millisecond) // PostgreSQL takes up its settings a moment later
	committed := make(chan struct{})
	go func() {
		defer close(committed)
		a.exec(s.pick("SET synchronous_commit = on; ", "") + "UPDATE orders SET note = 'late' WHERE id = 2")
	}()
	for a.value(held) != "1" {
		select {
		case <-committed:
			t.Fatal("the commit was not held")
		case <-time.After(10 * time.Millisecond):
		}
	}
	f.follows("orders +0 ~1 -0")
	f.follows("")
	a.exec(free)
	<-committed
	f.follows("orders +0 ~1 -0")
}

func (p *place) dropSlots() {
	p.exec("SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots WHERE database = current_database()")
}

// purge removes all of the binary log that has been written. MariaDB keeps a file until it needs it no more.
func (p *place) purge() {
	p.exec("FLUSH BINARY LOGS")
	for {
		files := testdb.Rows(p.t, p.address, "SHOW BINARY LOGS")
		if len(files) == 1 {
			return
		}
		last, _, _ := strings.Cut(files[len(files)-1], "|")
		p.exec("PURGE BINARY LOGS TO '%s'", last)
		time.Sleep(20 * time.Millisecond)
	}
}

func testLostLog(t *testing.T, s logServer) {
	f, a := s.fleet(t, "sqlite", 1)
	a.orders(500)
	f.follow()
	type loss struct {
		reason string
		cause  func()
	}
	losses := []loss{{"the binary log was purged", a.purge}}
	if s.Engine == "postgres" {
		losses = []loss{
			{"the replication slot is gone", a.dropSlots},
			{"the publication is gone", func() { a.exec("DROP PUBLICATION " + a.value("SELECT pubname FROM pg_publication")) }},
			{"the server has discarded the log of the replication slot", func() {
				a.exec("ALTER SYSTEM SET max_slot_wal_keep_size = 0; SELECT pg_reload_conf()")
				for a.value("SELECT wal_status FROM pg_replication_slots WHERE database = current_database()") != "lost" {
					a.exec("SELECT pg_logical_emit_message(false, '', ''); SELECT pg_switch_wal(); CHECKPOINT")
				}
				a.exec("ALTER SYSTEM RESET max_slot_wal_keep_size; SELECT pg_reload_conf()")
			}},
			{"the replication slot is ahead of the target", func() {
				a.exec("SET synchronous_commit = on; CREATE TYPE flushes AS (); SELECT pg_replication_slot_advance(slot_name, 'FF/0') FROM pg_replication_slots WHERE database = current_database()")
			}},
		}
	}
	for i, loss := range losses {
		a.exec("UPDATE orders SET note = 'missed %d' WHERE id = 7", i)
		loss.cause()
		f.follows("orders +0 ~1 -0; " + lost(loss.reason) + "; compared orders")
		a.exec("DELETE FROM orders WHERE id = %d", 100+i)
		f.follows("orders +0 ~0 -1")
	}
}

// testRestored writes more after the restore than was lost, so that the log passes the position again.
func testRestored(t *testing.T, s logServer) {
	f, a := s.fleet(t, "sqlite", 1)
	a.orders(3)
	restarted := func() {
		address, _ := url.Parse(a.address)
		server, _ := url.Parse(s.URL())
		address.Host = server.Host
		a.address = address.String()
	}
	f.follow()
	s.Backup()
	restarted()
	a.exec("UPDATE orders SET note = 'undone' WHERE id = 1")
	f.follows("orders +0 ~1 -0")
	time.Sleep(time.Second) // a binary log is told from another by the second in which it was made
	s.Restore()
	restarted()
	a.exec("INSERT INTO orders SELECT n + 3, 'since' FROM %s", a.series(2000))
	f.follows("orders +2000 ~1 -0; " + lost(s.pick("the server was restored, failed over or crashed", "the binary log was reset, or the server restored or failed over")) + "; compared orders")
	a.exec("DELETE FROM orders WHERE id = 2")
	f.follows("orders +0 ~0 -1")
}

func testFollower(t *testing.T, s logServer, deletes Deletes) {
	f, a := s.fleet(t, "postgres", 2)
	f.Deletes = deletes
	a.orders(3)
	f.stores[1].orders(1)
	m := f.open()
	defer m.Close()
	follower := m.Follow(f.sources[0])
	next := func(want string) {
		t.Helper()
		report, err := follower.Next(t.Context())
		must(t, err)
		got := "nothing"
		if report != nil {
			got = fmt.Sprint(describeLogged(report), report.Tables[0].Rows)
		}
		if got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
	next("[orders +3 ~0 -0 compared orders] 3")
	state := f.to.rows("id", stateTable, "")
	next("nothing")
	f.stores[1].exec("DELETE FROM orders")
	next("nothing")
	if !slices.Equal(state, f.to.rows("id", stateTable, "")) {
		t.Error("the target was written though nothing had changed")
	}
	a.exec("INSERT INTO orders VALUES (4, 'x'), (5, 'x')")
	next("[orders +2 ~0 -0] 5")
	a.exec("DELETE FROM orders WHERE id = 1")
	next("[orders +0 ~0 -1] 4")
	follower.due = time.Now()
	next("[] 4")
	a.exec("INSERT INTO orders VALUES (1, 'back')")
	next(map[Deletes]string{Remove: "[orders +1 ~0 -0] 5", Mark: "[orders +0 ~1 -0] 5"}[deletes])
	a.exec("DELETE FROM orders")
	next("[orders +0 ~0 -5] 0")
	f.sources = f.sources[:1]
	f.agrees()
}

func (p *place) lacks() string {
	conn, err := p.connect(p.t.Context(), false)
	must(p.t, err)
	defer conn.Close()
	lacks, err := core.EngineOf(conn).(core.Followable).CheckLog(p.t.Context())
	must(p.t, err)
	return strings.Join(mapEach(lacks, func(lack core.Lack) string { return lack.Fix }), "\n")
}

// testLacks runs the statements that the check prints.
func testLacks(t *testing.T, s logServer) {
	f, a := s.fleet(t, "sqlite", 1)
	a.orders(3)
	address, _ := url.Parse(a.address)
	address.User = url.UserPassword("till", "pw")
	a.exec(s.pick("CREATE ROLE till LOGIN PASSWORD 'pw'; CREATE ROLE vendor; ALTER TABLE orders OWNER TO vendor; GRANT SELECT ON orders TO till",
		"CREATE USER till IDENTIFIED BY 'pw'; GRANT SELECT ON "+address.Path[1:]+".* TO till"))
	till := &place{t: t, kind: a.kind, address: address.String()}
	f.sources[0] = till.source("a")
	f.follows("orders +3 ~0 -0; " + fmt.Sprintf(notFollowed, s.pick("the login may not replicate; to mend that: ALTER ROLE till REPLICATION;",
		"the login may not read the binary log; to mend that: GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO 'till'@'%';")) + "; compared orders")
	a.exec(till.lacks())
	for till.lacks() != "" { // PostgreSQL takes up its settings a moment later
		if fixes := till.lacks(); fixes != "" && !strings.HasPrefix(fixes, "ALTER SYSTEM") {
			t.Fatal("still lacking:", fixes)
		}
	}
	f.follows("compared orders")
	a.exec("DELETE FROM orders WHERE id = 1")
	f.follows("orders +0 ~0 -1")
	if s.Engine != "postgres" {
		return
	}
	a.exec("CREATE TABLE made_by_a_superuser (id int PRIMARY KEY)")
	a.exec(till.lacks())
	if left, roles := till.lacks(), a.value("SELECT count(*) FROM pg_roles WHERE rolsuper AND pg_has_role('till', oid, 'MEMBER')"); left != "" || roles != "0" {
		t.Errorf("the login lacks %q, and is a member of %s superusers", left, roles)
	}
}

func TestStoresWithNoLogAreCompared(t *testing.T) {
	t.Parallel()
	f := newFleet(t, "sqlite", engines...)
	f.Log.Follow = true
	for _, p := range f.stores {
		p.orders(1)
	}
	got := f.follow()
	for _, want := range []string{"ALTER SYSTEM SET wal_level = logical", "log_bin is off"} {
		if !strings.Contains(got, want) || strings.Count(got, "cannot be followed") != 2 || strings.Count(got, "orders +1") != 3 {
			t.Errorf("the run said %s", got)
		}
	}
}

func testThroughBastion(t *testing.T, s logServer) {
	f, a := s.fleet(t, "sqlite", 1)
	a.orders(3)
	bastion := testdb.OpenSSH(t)
	keys := url.Values{"ssh": {bastion.Login}, "ssh_key_file": {bastion.KeyFile}, "ssh_known_hosts": {bastion.KnownHosts}}
	f.sources[0] = (&place{t: t, address: a.address + "?" + keys.Encode()}).source("a")
	f.follow()
	a.exec("DELETE FROM orders WHERE id = 1")
	f.follows("orders +0 ~0 -1")
}
