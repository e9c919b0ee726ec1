package mirror

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

const orders = `CREATE TABLE orders (id int PRIMARY KEY, status varchar(10), amount int);
INSERT INTO orders VALUES (1, 'paid', 10), (2, 'paid', 90), (3, 'open', 5)`

func TestSmallestChangesAreSeen(t *testing.T) {
	for i, engine := range engines {
		t.Run(engine, func(t *testing.T) {
			t.Parallel()
			f := newFleet(t, "sqlite", engine)
			a := f.stores[0]
			a.exec("CREATE TABLE t (id int PRIMARY KEY, x %s, y %[1]s, d %s, f %s, big %s)", kinds[2].declared[i], kinds[6].declared[i], kinds[7].declared[i], kinds[5].declared[i])
			a.exec("INSERT INTO t VALUES (1, 'a', NULL, 0.1, 1.0000001, " + large + "a')")
			f.runs("t +1 ~0 -0")
			for _, change := range []string{
				"x = 'A'", "x = 'Á'", "x = 'Á '", "y = ''", "y = 'NULL'", "y = NULL", "y = 'Á ', x = NULL", "x = 'a,', y = 'b'", "x = 'a', y = ',b'",
				"d = 0.10000000000000002", "f = 1.0000002", "big = " + large + "b'",
			} {
				a.exec("UPDATE t SET " + change)
				if got := f.run(); got != "t +0 ~1 -0" {
					t.Errorf("%.30s: %s", change, got)
				}
			}
			f.agrees()
		})
	}
}

// PostgreSQL's own hash of a bigint is the same for 0 and for 2^32 + 1.
func TestEachIntegerCountsInItsPlace(t *testing.T) {
	f := newFleet(t, "sqlite", "postgres")
	a := f.stores[0]
	var many []string
	for i := range 1500 {
		many = append(many, fmt.Sprintf("c%d smallint", i))
	}
	a.exec("CREATE TABLE t (id int PRIMARY KEY, a bigint, b bigint, yes boolean, u uuid, %s); INSERT INTO t VALUES (1, 0, 0)", strings.Join(many, ", "))
	f.runs("t +1 ~0 -0")
	for _, change := range []string{
		"a = 4294967297", "a = 0, b = 4294967297", "a = 5, b = 5", "a = -9223372036854775807", "a = NULL, b = NULL", "a = 0",
		"yes = false", "yes = true", "u = '00000000-0000-0000-0000-000000000000'", "c1499 = 0", "c1499 = NULL, c1498 = 0",
	} {
		a.exec("UPDATE t SET " + change)
		if got := f.run(); got != "t +0 ~1 -0" {
			t.Errorf("%s: %s", change, got)
		}
	}
}

func TestRowsThatSwapAValueAreSeen(t *testing.T) {
	for _, engine := range engines {
		f := newFleet(t, "sqlite", engine)
		f.stores[0].exec(orders)
		f.run()
		f.stores[0].exec("UPDATE orders SET amount = 100 - amount WHERE id < 3")
		f.runs("orders +0 ~2 -0")
	}
}

func TestKeysAreFound(t *testing.T) {
	for _, engine := range engines {
		f := newFleet(t, "sqlite", engine)
		f.stores[0].exec(`CREATE TABLE a (u int NOT NULL UNIQUE, x int NOT NULL, y int NOT NULL, PRIMARY KEY (y, x));
CREATE TABLE b (maybe int UNIQUE, u int NOT NULL); CREATE UNIQUE INDEX b_u ON b (u);
CREATE TABLE c (maybe int UNIQUE); CREATE VIEW v AS SELECT u FROM a; CREATE TABLE starflow_x (n int)`)
		must(t, f.open().visit(t.Context(), f.sources[0], func(s *store) error {
			if got := fmt.Sprint(mapEach(s.tables, func(t *table) string { return fmt.Sprint(t.name, t.now.Keys) })); got != "[a[y x] b[u] c[]]" {
				t.Errorf("%s: %s", engine, got)
			}
			return nil
		}))
	}
}

func TestDeletes(t *testing.T) {
	for deletes, want := range map[Deletes][3]string{
		Remove: {"log +0 ~0 -2; orders +0 ~0 -1", "1 2", "7 7"},
		Mark:   {"log +0 ~0 -2; orders +0 ~0 -1", "1 2 3", "7 7 7 8"},
		Keep:   {"", "1 2 3", "7 7 7 8"},
	} {
		t.Run(string(deletes), func(t *testing.T) {
			eachPair(t, func(_ *testing.T, f *fleet, a *place) {
				f.Deletes = deletes
				a.exec(orders + "; CREATE TABLE log (n int); INSERT INTO log VALUES (7), (7), (7), (8)")
				f.runs("log +4 ~0 -0; orders +3 ~0 -0")
				a.exec("DELETE FROM orders WHERE id = 3; DELETE FROM log; INSERT INTO log VALUES (7), (7)")
				f.runs(want[0])
				f.to.holds("id", "orders", want[1])
				f.to.holds("n", "log", want[2])
				if deletes == Mark {
					f.to.holds("id, deleted_at", "orders WHERE deleted_at IS NOT NULL", "3|2026-03-01 12:00:00+00:00")
					f.to.holds("n", "log WHERE deleted_at IS NOT NULL", "7 8")
				}
				f.runs("")
				f.agrees()

				a.exec("INSERT INTO orders VALUES (3, 'open', 5)")
				_, err := f.open().Sync(t.Context(), f.sources[0])
				must(f.t, err)
				f.to.holds("id", "orders", "1 2 3")
				f.agrees()
			})
		})
	}
}

func TestAnEmptiedStoreWipesNothing(t *testing.T) {
	eachPair(t, func(t *testing.T, f *fleet, a *place) {
		a.exec(orders+"; CREATE TABLE sales (id int PRIMARY KEY, n int); INSERT INTO sales SELECT n, n FROM %s; CREATE TABLE log AS SELECT * FROM sales", a.series(300))
		f.run()
		a.exec("UPDATE sales SET n = 0; UPDATE log SET n = 0")
		f.runs("log +300 ~0 -300; sales +0 ~300 -0")
		a.exec("DELETE FROM orders; DELETE FROM sales")
		if err := f.failure("table sales: 300 of its 300 rows", "--allow-deletes"); !errors.Is(err, ErrTooManyDeletes) {
			t.Error(err)
		}
		f.to.holds("count(*)", "sales", "300")
		f.to.holds("count(*)", "orders", "3")
		f.MaxDeleteShare = 1
		f.runs("orders +0 ~0 -3; sales +0 ~0 -300")
	})
}

func TestDrift(t *testing.T) {
	eachPair(t, func(_ *testing.T, f *fleet, a *place) {
		a.exec(orders + "; CREATE TABLE log (n int, note varchar(9)); INSERT INTO log VALUES (1, 'x'), (2, 'y'), (2, 'y'), (3, NULL); CREATE TABLE old (n int); INSERT INTO old VALUES (1)")
		f.run()
		a.exec("ALTER TABLE orders DROP COLUMN amount; ALTER TABLE orders ADD tax int; ALTER TABLE log DROP COLUMN note; DROP TABLE old; CREATE TABLE fresh (n int)")
		f.runs(`log +0 ~4 -0; orders +0 ~3 -0; table log has no column "note" any more; the target keeps its values; ` +
			`table orders has no column "amount" any more; the target keeps its values; ` +
			"table old is gone from the store, or hidden from the login; the target keeps its rows")
		f.runs("")
		f.to.holds("id, amount, tax", "orders", "1|10|NULL 2|90|NULL 3|5|NULL")
		f.to.holds("n, note", "log", "1|x 2|y 2|y 3|NULL")
		f.to.holds("n", "old", "1")
		f.to.holds("n", "fresh", "")
		a.exec("DELETE FROM log WHERE n = 2; INSERT INTO log VALUES (2), (1)")
		f.runs("log +1 ~0 -1")
		f.to.holds("n, note", "log", "1|NULL 1|x 2|y 3|NULL")
		f.agrees()
	})
}

func TestStoresDiffer(t *testing.T) {
	for _, target := range targets {
		t.Run(target, func(t *testing.T) {
			t.Parallel()
			f := newFleet(t, target, engines...)
			f.stores[0].exec(orders)
			f.stores[1].exec("CREATE TABLE Orders (ID bigint PRIMARY KEY, status varchar(40), extra date); INSERT INTO Orders VALUES (5000000000, 'longer than ten', '2026-01-02'); CREATE TABLE own (n int)")
			f.stores[2].exec("CREATE TABLE orders (id int, amount int); INSERT INTO orders VALUES (1, 1), (1, 1), (1, 2)")
			f.runs("orders +3 ~0 -0; Orders +1 ~0 -0; orders +3 ~0 -0")
			f.to.holds("store, id, status, amount, extra", "orders WHERE id <> 2 AND id <> 3",
				"a|1|paid|10|NULL b|5000000000|longer than ten|NULL|2026-01-02 c|1|NULL|1|NULL c|1|NULL|1|NULL c|1|NULL|2|NULL")
			f.stores[0].exec("UPDATE orders SET amount = 0")
			f.runs("orders +0 ~3 -0")
			f.agrees()

			removed, err := Forget(t.Context(), f.to.target(), f.Spec, "c")
			must(t, err)
			f.to.holds("DISTINCT store", "orders", "a b")
			if _, err := Forget(t.Context(), f.to.target(), f.Spec, "c"); removed != 3 || err == nil || !strings.Contains(err.Error(), "it has a") {
				t.Errorf("%d rows were removed, and then: %v", removed, err)
			}
		})
	}
}

func TestStoresRunAtOnce(t *testing.T) {
	for _, target := range targets {
		t.Run(target, func(t *testing.T) {
			t.Parallel()
			f := newFleet(t, target, "sqlite", "sqlite", "sqlite", "sqlite")
			for _, sql := range []string{orders + "; CREATE TABLE log AS SELECT * FROM orders", "ALTER TABLE orders ADD tax int; DELETE FROM log WHERE id = 1"} {
				m := f.open()
				var group sync.WaitGroup
				for i, store := range f.stores {
					store.exec(sql)
					group.Go(func() {
						if _, err := m.Sync(t.Context(), f.sources[i]); err != nil {
							t.Error(err)
						}
					})
				}
				group.Wait()
				f.agrees()
			}
		})
	}
}

func TestOfTwoRunsAtOnceOneCommits(t *testing.T) {
	for _, target := range engines {
		f := newFleet(t, target, "postgres")
		f.stores[0].exec("CREATE TABLE log (n int); INSERT INTO log VALUES (1)")
		f.run()
		f.stores[0].exec("INSERT INTO log VALUES (2)")
		other := f.open()
		f.Progress = func(string, string, int64) {
			_, err := other.Sync(t.Context(), f.sources[0])
			must(t, err)
		}
		if err := f.failure("another run"); !db.IsTransient(err) {
			t.Error("it would not be tried again")
		}
		f.to.holds("n", "log", "1 2")
	}
}

// cutFirstLoad gives the first store 20,000 sales, and kills their load before its last piece commits.
func (f *fleet) cutFirstLoad() {
	f.t.Helper()
	a := f.stores[0]
	a.exec("CREATE TABLE sales (id int PRIMARY KEY, n int); INSERT INTO sales SELECT n, n FROM %s", a.series(20_000))
	ctx, kill := context.WithCancel(f.t.Context())
	defer kill()
	var fetched int64
	f.Progress = func(_, _ string, rows int64) {
		fetched += rows
		if fetched == 20_000 {
			kill()
		}
	}
	m := f.open()
	m.pieceTime = -time.Hour
	if _, err := m.Sync(ctx, f.sources[0]); !errors.Is(err, context.Canceled) {
		f.t.Fatal(err)
	}
}

func TestAFirstLoadResumes(t *testing.T) {
	eachPair(t, func(t *testing.T, f *fleet, a *place) {
		f.cutFirstLoad()
		f.to.holds("count(*)", "sales", "16384")
		f.to.holds("count(*)", stateTable+" WHERE table_name = 'sales'", "0")
		f.to.holds("count(*)", stateTable, "1") // the reservation

		a.exec("UPDATE sales SET n = 0 WHERE id = 1; DELETE FROM sales WHERE id = 2")
		f.runs("sales +3616 ~1 -1")
		f.agrees()

		f.to.change("sales", "", "", "id > 0")
		f.runs("sales +19999 ~0 -0")
	})
}

func TestProofAndRepair(t *testing.T) {
	eachPair(t, func(_ *testing.T, f *fleet, a *place) {
		a.exec(orders + "; CREATE TABLE log (n int); INSERT INTO log VALUES (7), (7), (8)")
		f.run()
		f.to.change("orders", "status", "'PAID'", "id = 1")
		f.to.change("orders", "amount", "100 - amount", "id < 3")
		f.to.change("orders", "id", "4", "id = 3")
		f.to.change("log", "n", "7", "n = 8")
		f.runs("")
		want := `a log {"n":7} extra; a log {"n":8} missing; a orders {"id":1} changed status,amount; a orders {"id":2} changed amount; a orders {"id":3} missing; a orders {"id":4} extra`
		f.finds((*Mirror).Prove, want)
		f.finds((*Mirror).Repair, want)
		f.to.holds("id, status, amount", "orders", "1|paid|10 2|paid|90 3|open|5")
		f.to.holds("n", "log", "7 7 8")
		f.agrees()
		f.runs("")

		if f.to.kind != "lake" {
			f.to.exec("INSERT INTO orders (store, id) VALUES ('a', 9)")
			f.finds((*Mirror).Repair, `a orders {"id":9} extra`)
			f.agrees()
		}
	})
}

// linked puts a link before a store.
func (f *fleet) linked(i int) *testdb.Link {
	link, err := testdb.NewLink(f.stores[i].address)
	must(f.t, err)
	f.t.Cleanup(link.Close)
	f.sources[i] = (&place{address: link.URL}).source(f.sources[i].Name)
	return link
}

func TestAProofWithinOneEngineReadsOnlySuspectRows(t *testing.T) {
	for _, engine := range engines[:2] {
		t.Run(engine, func(t *testing.T) {
			t.Parallel()
			f := newFleet(t, engine, engine)
			a, link := f.stores[0], f.linked(0)
			a.exec("CREATE TABLE t (id int PRIMARY KEY, note varchar(40)); INSERT INTO t SELECT n, concat('the note of row ', n) FROM %s", a.series(20_000))
			f.run()
			link.Bytes.Store(0)
			f.agrees()
			f.to.change("t", "note", "'The note of row 7'", "id = 7")
			f.to.change("t", "id", "0", "id = 9")
			f.finds((*Mirror).Prove, `a t {"id":0} extra; a t {"id":7} changed note; a t {"id":9} missing`)
			proofs, err := f.open().Prove(t.Context(), f.sources[0])
			must(t, err)
			if p := proofs[0]; p.SourceRows != 20_000 || p.TargetRows != 20_000 || link.Bytes.Load() > 150_000 {
				t.Errorf("%d and %d rows, in %d bytes", p.SourceRows, p.TargetRows, link.Bytes.Load())
			}
		})
	}
}

func TestRoundTripsDoNotGrowWithTables(t *testing.T) {
	for _, engine := range engines[:2] {
		t.Run(engine, func(t *testing.T) {
			t.Parallel()
			f := newFleet(t, "sqlite", engine)
			link := f.linked(0)
			var changes []string
			for i := range 30 {
				f.stores[0].exec("CREATE TABLE t%d (id int PRIMARY KEY); INSERT INTO t%[1]d VALUES (1)", i)
				changes = append(changes, fmt.Sprintf("UPDATE t%d SET id = id + 1", i))
			}
			f.run()
			for _, most := range []int64{15, 20} {
				link.Connections.Store(0)
				link.RoundTrips.Store(0)
				_, err := f.open().Sync(t.Context(), f.sources[0])
				must(t, err)
				if link.Connections.Load() > 2 || link.RoundTrips.Load() > most { // one connection may only ask for TLS
					t.Errorf("%d connections, and %d round trips", link.Connections.Load(), link.RoundTrips.Load())
				}
				f.agrees()
				f.stores[0].exec(strings.Join(changes, "; "))
			}
		})
	}
}

// A change reaches several tables at once, so that their rows are fetched in one join.
func TestJoinedRowsKeepTheirValues(t *testing.T) {
	columns := map[string][2]string{
		"postgres": {"j jsonb, c char(5), i interval, m money, a inet, r real, n numeric(5,2), z timestamptz", `'{"x": 1}', 'ab', '1 month', 12.5, '10.0.0.1', 0.1, 1.5, '2026-03-01 10:00+03'`},
		"mysql": {
			"j json, u bigint unsigned, b tinyint(1), k time(3), e enum('x'), s set('p','q'), f float, z timestamp(6) NULL, l char(3) CHARACTER SET latin1, m blob, d date",
			`'{"x": 1}', 18446744073709551615, 2, '-30:00:00.5', 'x', 'p,q', 1.0000001, '2026-03-01 10:00:00.5', 'é', x'ff00', '0000-00-00'`,
		},
	}
	for engine, column := range columns {
		f := newFleet(t, "postgres", engine)
		f.ZeroDates = db.Null
		change := func(sql string) {
			relaxed := map[string]string{"mysql": "SET sql_mode = ''; "}[engine]
			f.stores[0].exec(relaxed + strings.ReplaceAll(sql, "TABLE_", "a") + "; " + strings.ReplaceAll(sql, "TABLE_", "b"))
		}
		change("CREATE TABLE TABLE_ (id int PRIMARY KEY, " + column[0] + "); INSERT INTO TABLE_ (id) VALUES (1), (2)")
		f.run()
		change("INSERT INTO TABLE_ VALUES (3, " + column[1] + ")")
		report, err := f.open().Sync(t.Context(), f.sources[0])
		must(t, err)
		for _, table := range report.Tables {
			if table.Inserted != 1 || len(table.Changes) > 0 || engine == "mysql" && (len(table.Notices) != 1 || table.Notices[0].Column != "d") {
				t.Errorf("%s: %+v", engine, table)
			}
		}
		f.agrees()
	}
}

func TestAFewRowsNeedNoStaging(t *testing.T) {
	f := newFleet(t, "postgres", "postgres", "postgres")
	for _, store := range f.stores {
		store.exec(`CREATE TABLE t (id int PRIMARY KEY, x text, b bytea, d date, f float8, n numeric(9,2), z timestamptz, j jsonb);
INSERT INTO t VALUES (1, 'a', NULL, NULL, NULL, NULL, NULL, NULL)`)
	}
	f.run()
	f.to.exec(`CREATE TABLE seen (query text);
CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO seen VALUES (current_query()); RETURN NULL; END';
CREATE TRIGGER note AFTER UPDATE ON t FOR EACH ROW EXECUTE PROCEDURE note()`)
	f.stores[0].exec(`UPDATE t SET x = E'it''s; \\ é', b = '\x0027', d = '2026-03-01', f = 0.1, n = -1.5, z = '2026-03-01 10:00+03', j = '{"a": "''"}'; INSERT INTO t (id) VALUES (2)`)
	f.stores[1].exec("UPDATE t SET d = '0044-03-15 BC', f = 'NaN'")
	f.runs("t +1 ~1 -0; t +0 ~1 -0")
	f.agrees()
	f.to.holds("query LIKE '%ON CONFLICT%'", "seen", "0 1")
}

func TestTheSameBytesInAnotherCharacterSet(t *testing.T) {
	f := newFleet(t, "sqlite", "mysql")
	f.stores[0].exec("CREATE TABLE t (id int PRIMARY KEY, name varchar(9) CHARACTER SET latin1); INSERT INTO t VALUES (1, 'Ã©')")
	f.run()
	f.stores[0].exec("ALTER TABLE t MODIFY name varbinary(9); ALTER TABLE t MODIFY name varchar(9) CHARACTER SET utf8mb4")
	f.runs("t +0 ~1 -0")
	f.to.holds("name", "t", "é")
}

func TestRepairOfARowCopiedByHand(t *testing.T) {
	f := newFleet(t, "postgres", "sqlite")
	f.stores[0].exec(orders)
	f.run()
	f.to.exec("ALTER TABLE orders DROP CONSTRAINT orders_pkey; INSERT INTO orders SELECT * FROM orders WHERE id = 1")
	f.finds((*Mirror).Repair, `a orders {"id":1} extra`)
	f.to.holds("id", "orders", "1 2 3")
}

func TestCursor(t *testing.T) {
	eachPair(t, func(_ *testing.T, f *fleet, a *place) {
		f.Settings = []Settings{{Pattern: "*", Cursor: "at"}}
		a.exec(`CREATE TABLE t (id int PRIMARY KEY, n int, at timestamp NULL);
INSERT INTO t VALUES (1, 0, '2026-01-01 00:00:00'), (2, 0, '2026-03-01 11:00:00'), (3, 0, '2026-01-01 00:00:00')`)
		f.run()
		a.exec("UPDATE t SET n = 1, at = at WHERE id = 1; UPDATE t SET n = 1, at = '2026-03-01 11:30:00' WHERE id = 2; DELETE FROM t WHERE id = 3; INSERT INTO t VALUES (4, 0, '2026-03-01 10:30:00')")
		f.finds((*Mirror).Prove, `a t {"id":1} changed n; a t {"id":3} extra; a t {"id":4} missing; 1 newer`)
		f.runs("t +1 ~1 -0")
		f.runs("")
		f.Now = f.Now.Add(24 * time.Hour)
		f.runs("t +0 ~1 -1")
		f.agrees()
	})
}

func TestMarkingCatchesUpOnRowsThatWereKept(t *testing.T) {
	eachPair(t, func(_ *testing.T, f *fleet, a *place) {
		change := func(deletes Deletes, sql string) {
			f.Deletes = deletes
			a.exec(sql)
			_, err := f.open().Sync(f.t.Context(), f.sources[0])
			must(f.t, err)
		}
		change(Keep, orders)
		change(Keep, "DELETE FROM orders WHERE id = 1")
		change(Mark, "DELETE FROM orders WHERE id = 2")
		f.to.holds("id", "orders WHERE deleted_at IS NOT NULL", "1 2")
		change(Keep, "DELETE FROM orders WHERE id = 3; INSERT INTO orders VALUES (1, 'back', 5)")
		change(Mark, "DELETE FROM orders WHERE id = 9")
		f.to.holds("id", "orders WHERE deleted_at IS NOT NULL", "2 3")
		f.agrees()
	})
}

// A row that is marked or kept is updated when its store has it again, and must count as one more.
func TestARowThatComesBackByTheCursorIsCounted(t *testing.T) {
	eachPair(t, func(t *testing.T, f *fleet, a *place) {
		f.Deletes, f.Settings = Keep, []Settings{{Pattern: "*", Cursor: "version"}}
		a.exec("CREATE TABLE t (id int PRIMARY KEY, version int); INSERT INTO t VALUES (1, 1), (2, 2)")
		f.run()
		a.exec("DELETE FROM t WHERE id = 1")
		f.Now = f.Now.Add(24 * time.Hour)
		f.run()
		a.exec("INSERT INTO t VALUES (1, 3)")
		report, err := f.open().Sync(t.Context(), f.sources[0])
		must(t, err)
		if got := report.Tables[0]; got.Compared || got.Rows != 2 {
			t.Errorf("the report is %+v, and should have 2 rows and no comparison", got)
		}
	})
}

func TestWhere(t *testing.T) {
	eachPair(t, func(_ *testing.T, f *fleet, a *place) {
		where := func(condition string) {
			f.Settings = []Settings{{Pattern: "sales", As: "sold", Where: func(sqltext.Dialect) (string, error) { return condition, nil }}}
		}
		a.exec("CREATE TABLE sales (id int PRIMARY KEY); INSERT INTO sales SELECT n FROM %s", a.series(400))
		where("id > 100 OR id = 1 -- recent")
		f.runs("sold +301 ~0 -0")
		where("id <= 10")
		f.runs("sold +9 ~0 -300")
		f.agrees()
	})
}

func TestNames(t *testing.T) {
	f := newFleet(t, "postgres", "postgres")
	a := f.stores[0]
	a.exec(`CREATE TABLE "OrderLines" ("LineID" int PRIMARY KEY, "Preço Unit." int); INSERT INTO "OrderLines" VALUES (1, 2);
CREATE TABLE tmp_1 (n int); CREATE TABLE "a.b""c" (n int); CREATE VIEW v AS SELECT 1 AS n; CREATE SCHEMA hr; CREATE TABLE hr.staff AS SELECT 1 AS n;
CREATE TABLE parted (n int PRIMARY KEY) PARTITION BY RANGE (n); CREATE TABLE part1 PARTITION OF parted DEFAULT; INSERT INTO parted VALUES (1)`)
	f.runs("OrderLines +1 ~0 -0; parted +1 ~0 -0; the tables of other schemas are left out; to mirror them, list * and hr.* under tables")
	f.to.holds("n", `"a.b""c"`, "")

	f.Schema, f.SnakeCase, f.Tables = "raw", true, []string{"*", "!TMP_*", "v", "hr.*"}
	f.runs("staff +1 ~0 -0; order_lines +1 ~0 -0; parted +1 ~0 -0; v +1 ~0 -0")
	f.to.holds("line_id, preco_unit", "raw.order_lines", "1|2")
	f.to.holds("table_name", "information_schema.tables WHERE table_schema = 'raw'", "a_b_c order_lines parted staff starflow_mirror v")

	a.exec("CREATE TABLE order_lines (n int)")
	f.fails("OrderLines and order_lines would both become order_lines", "`as`")
}

func TestBadInput(t *testing.T) {
	f := newFleet(t, "sqlite", "postgres")
	f.stores[0].exec(orders + "; CREATE TABLE people (store int, email text)")
	good := f.Spec
	good.Tables = []string{"orders"}
	for want, spoil := range map[string]func(*Spec){
		"no table matches x*; it has orders":          func(s *Spec) { s.Tables = []string{"x*"} },
		`no store has a table "order"` + "\ndid you":  func(s *Spec) { s.Tables = []string{"order"} },
		`"store", which is also the source_column`:    func(s *Spec) { s.Tables = nil },
		`settings: no store has a table "ordres"`:     func(s *Spec) { s.Settings = []Settings{{Pattern: "ordres"}} },
		`did you mean "amount"?`:                      func(s *Spec) { s.Settings = []Settings{{Pattern: "orders", Drop: []string{"amuont"}}} },
		`its key has the column "id"`:                 func(s *Spec) { s.Settings = []Settings{{Pattern: "orders", Drop: []string{"id"}}} },
		"several rows have the same status":           func(s *Spec) { s.Settings = []Settings{{Pattern: "orders", Keys: []string{"status"}}} },
		`"status" holds neither numbers nor dates`:    func(s *Spec) { s.Settings = []Settings{{Pattern: "orders", Cursor: "status"}} },
		"such names are for Starflow's own tables":    func(s *Spec) { s.Settings = []Settings{{Pattern: "orders", As: stateTable}} },
		"the target has no schemas\nleave schema out": func(s *Spec) { s.Schema = "raw" },
	} {
		f.Spec = good
		spoil(&f.Spec)
		f.fails(want)
	}
	f.Spec = good
	f.to.exec("CREATE TABLE orders (id int)")
	f.fails("a table orders that no mirror made")
	f.to.exec("DROP TABLE orders")
	f.runs("orders +3 ~0 -0")

	f.Owner = "acme"
	f.fails("give each tenant its own schema")
	f.sources[0].Name = "another"
	f.fails("holds the mirror of runs with no tenant")
	f.Owner, f.SourceColumn = "", "shop"
	f.fails(`was mirrored with source_column "store"`)
	f.to.exec("UPDATE starflow_mirror SET format = 2")
	f.fails("has format 2", "upgrade Starflow")
	f.to.holds("count(*)", "orders", "3")
}

func TestALoginNeedsOnlySelect(t *testing.T) {
	for _, engine := range engines[:2] {
		f := newFleet(t, "sqlite", engine)
		a := f.stores[0]
		a.exec(orders + "; CREATE TABLE wages (n int)")
		login := &place{t: t, kind: engine, address: testdb.User(t, a.address, "secret")}
		address, _ := url.Parse(login.address)
		user := address.User.Username()
		if engine == "postgres" {
			a.exec("REVOKE pg_read_all_data, pg_write_all_data FROM %s; REVOKE CREATE ON SCHEMA public FROM %[1]s", user)
		} else {
			a.exec("REVOKE ALL ON %s.* FROM %s", address.Path[1:], user)
		}
		a.exec("GRANT SELECT ON orders TO %s; GRANT INSERT ON wages TO %[1]s", user)
		f.sources[0] = login.source("a")
		f.fails("table wages", "denied", `"!wages"`)
		f.Tables = []string{"!wages"}
		f.runs("orders +3 ~0 -0")
	}
}

func TestZeroDates(t *testing.T) {
	f := newFleet(t, "postgres", "mysql")
	f.stores[0].exec("SET sql_mode = ''; CREATE TABLE t (id int PRIMARY KEY, day date); INSERT INTO t VALUES (1, '0000-00-00')")
	f.fails("table t", "zero_dates")
	f.ZeroDates = db.Null
	f.runs("t +1 ~0 -0")
	f.agrees()
}

func TestEveryTypeIsProved(t *testing.T) {
	stores := map[string]string{
		"postgres": `CREATE TYPE mood AS ENUM ('ok'); CREATE TABLE t (id uuid PRIMARY KEY, j json, b jsonb, l int[], w text[], n numeric, c char(5), i interval, k time, m money, e mood, p point, a inet, r real);
INSERT INTO t VALUES (md5('a')::uuid, '{"b": 1.50,  "a": [1e2]}', '{"x": "é"}', '{1,NULL}', '{"a b"}', 1.500, 'ab', '1 month 2 hours', '10:11:12.5', 12.5, 'ok', '(1,2)', '10.0.0.1', 0.1)`,
		"mysql": `CREATE TABLE t (id binary(2) PRIMARY KEY, j json, u bigint unsigned, b bit(9), o bit(1), y year, k time(3), e enum('x'), s set('p','q'), d decimal(50,10), g point, m mediumblob, f float(7,2));
INSERT INTO t VALUES (x'00ff', '{"b": 1,  "a": 2}', 18446744073709551615, 300, 1, 2024, '-30:00:00.5', 'x', 'p,q', 1.5, POINT(1, 2), x'ff00', 1.25)`,
		"sqlite": `CREATE TABLE t (id TEXT PRIMARY KEY, loose, mixed INT, j JSON, at DATETIME, n NUMERIC, nothing_yet);
INSERT INTO t VALUES ('a', 1, 1, '{"b":1, "a":2}', '2024-01-01T10:00:00', 1.5, NULL), ('b', 2.5, 'two', NULL, '2024-01-01', 2, NULL)`,
	}
	for engine, sql := range stores {
		for _, target := range targets {
			t.Run(engine+" to "+target, func(t *testing.T) {
				t.Parallel()
				f := newFleet(t, target, engine)
				f.stores[0].exec(sql)
				f.run()
				f.runs("")
				f.agrees()
			})
		}
	}
}

func TestChinook(t *testing.T) {
	stores := map[string]*place{}
	for engine, file := range map[string][2]string{"postgres": {"PostgreSql", `\c chinook;`}, "mysql": {"MySql", "USE `Chinook`;"}} {
		script, err := os.ReadFile("../../../../shared/public/chinook/Chinook_" + file[0] + ".sql")
		if err != nil {
			t.Skip("../shared/public is absent")
		}
		_, tables, _ := strings.Cut(string(script), file[1])
		stores[engine] = newPlace(t, engine)
		testdb.Exec(t, stores[engine].address, tables)
	}
	for engine, from := range map[string]string{"sqlite": "mysql", "firebird": "postgres"} {
		first := newFleet(t, engine)
		first.SourceColumn, first.sources = "", []Source{stores[from].source("a")}
		first.run()
		stores[engine] = first.to
	}

	for engine := range stores {
		for _, target := range append([]string{"firebird"}, targets...) {
			t.Run(engine+" to "+target, func(t *testing.T) {
				t.Parallel()
				f := newFleet(t, target)
				f.SnakeCase, f.sources = true, []Source{stores[engine].source("a")}
				report, err := f.open().Sync(t.Context(), f.sources[0])
				must(t, err)
				var rows int64
				for _, table := range report.Tables {
					rows += table.Inserted
				}
				if len(report.Tables) != 11 || rows != 15_607 {
					t.Errorf("%d rows in %d tables", rows, len(report.Tables))
				}
				f.to.holds("billing_city, total", "invoice WHERE invoice_id = 98", "São José dos Campos|3.98")
				f.agrees()
			})
		}
	}
}

// The server is an emulated one: see package tdstest.
func TestSQLServer(t *testing.T) {
	t.Parallel()
	f := newFleet(t, "sqlserver", "sqlserver")
	a := f.stores[0]
	a.exec(orders + "; CREATE TABLE log (n int); INSERT INTO log VALUES (7), (7);")
	f.runs("log +2 ~0 -0; orders +3 ~0 -0")
	a.exec("UPDATE orders SET status = 'PAID' WHERE id = 1; DELETE FROM orders WHERE id = 2; DELETE FROM log; INSERT INTO log VALUES (7);")
	f.runs("log +0 ~0 -1; orders +0 ~1 -1")
	f.to.holds("id, status", "orders", "1|PAID 3|open")
	f.agrees()
}

func TestADoubleNeverGoesIntoAFloat(t *testing.T) {
	f := newFleet(t, "postgres", "postgres", "sqlite")
	for _, store := range f.stores {
		store.exec("CREATE TABLE t (id int PRIMARY KEY, x real); INSERT INTO t VALUES (1, 0.1)")
	}
	f.run()
	f.stores[1].exec("INSERT INTO t VALUES (2, 0.123456789012)")
	f.run()
	f.to.holds("x", "t WHERE store = 'b'", "0.1 0.123456789012")
	f.agrees()
}

// A table that one store fills is made with its rows, and one that several fill is made before them.
func TestUpdatesStayOnTheirPage(t *testing.T) {
	for _, stores := range [][]string{{"sqlite"}, {"sqlite", "sqlite"}} {
		f := newFleet(t, "postgres", stores...)
		for _, store := range f.stores {
			store.orders(3000)
		}
		f.run()
		const pages = "SELECT sum((ctid::text::point)[0]) FROM orders"
		before := f.to.value(pages)
		f.stores[0].exec("UPDATE orders SET note = 'old' WHERE id % 20 = 0")
		f.runs("orders +0 ~150 -0")
		if after := f.to.value(pages); after != before {
			t.Errorf("with %d stores, the sum of the rows' pages went from %s to %s", len(stores), before, after)
		}
	}
}
