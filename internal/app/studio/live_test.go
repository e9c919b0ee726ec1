package studio

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

// flowSetting makes the test program run a flow in place of the tests.
const flowSetting = "STARFLOW_TEST_STUDIO_FLOW"

func runAsCommand(path string) int {
	flow, err := flows.Load(path)
	if err == nil {
		_, err = flows.Run(context.Background(), flow, flows.Options{Trigger: flows.FromCommand})
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return 0
}

// hold takes a lock in a database until the test ends or release is called.
func hold(t *testing.T, address, lock, unlock string) (release func()) {
	t.Helper()
	session, err := testdb.Open(t, address).Conn(t.Context())
	if err == nil {
		_, err = session.ExecContext(t.Context(), lock)
	}
	if err != nil {
		t.Fatal(err)
	}
	release = func() {
		_, _ = session.ExecContext(context.Background(), unlock) // the second call finds the session closed
		_ = session.Close()
	}
	t.Cleanup(release)
	return release
}

func TestARunWhoseProcessIsKilledHasDied(t *testing.T) {
	address := testdb.MySQL(t)
	release := hold(t, address, "SELECT get_lock(database(), 0)", "SELECT release_lock(database())")
	b := newTab(t, files{"flows/a.yaml": fmt.Sprintf(`nodes:
  - {id: setup, type: configurator, script: "print('under way')\nvariables = {'A': 1}"}
  - {id: rows, type: extract, connection: %q, query: "SELECT get_lock(database(), 600) AS n"}
  - {id: save, type: write, inputs: [rows], path: ../out.csv}
`, address)}, "runs")
	command := exec.CommandContext(t.Context(), os.Args[0])
	command.Env, command.Stderr = append(os.Environ(), flowSetting+"="+filepath.Join(b.dir, "flows/a.yaml")), os.Stderr
	b.must(command.Start())
	b.click("tr:has(.running) a")
	b.see(".log ~ under way", ".figure .status.running")
	b.must(command.Process.Kill())
	_ = command.Wait() // it was killed
	b.see(".figure .status.died", ".log ~ under way")
	b.photograph("died")
	release()
	b.click("button ~ Retry what failed")
	b.see(".figure .status.succeeded")
	b.holds("out.csv", "n\n1\n")
}

func TestCancellingAStoreThatHangsInMidRead(t *testing.T) {
	north, south, warehouse := testdb.Postgres(t), testdb.MySQL(t), testdb.Postgres(t)
	testdb.Exec(t, north, "CREATE VIEW orders AS SELECT 1 AS id, CAST('a' AS text) AS note")
	testdb.Exec(t, south, `CREATE TABLE digits (n integer); INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
		CREATE VIEW orders AS SELECT a.n AS id, repeat('a', 100 * if(a.n + b.n + c.n + d.n + e.n = 45, get_lock(database(), 600), 1)) AS note
		FROM digits a, digits b, digits c, digits d, digits e`)
	release := hold(t, south, "SELECT get_lock(database(), 0)", "SELECT release_lock(database())")
	b := newTab(t, files{
		projectFile: fmt.Sprintf("variables: {STORES: {north: %q, south: %q}}\nconnections: {dw: %q}\n", north, south, warehouse),
		"flows/a.yaml": `nodes:
  - {id: orders, type: extract, connection_variable: STORES, source_column: store, table: orders}
  - {id: save, type: load, inputs: [orders], connection: dw, table: orders, mode: overwrite}
`}, "runs")
	var run started
	b.call("POST /api/runs", object{"flow": "a"}, &run)
	b.visit("runs/"+run.RunID, "tr:has(.succeeded) ~ north")
	b.until("some of the rows of south", func() bool {
		return eval[bool](b, `return /[1-9]/.test(find("tr:has(.running) ~ south")?.cells[4].textContent ?? "")`)
	})
	b.photograph("hanging")
	b.click("button ~ Cancel")
	b.see(".figure .status.cancelled")
	b.visit("fleet", ".fleet")
	b.count("tbody .status.not-loaded", 2)
	b.contains(fmt.Sprint(testdb.Rows(t, warehouse, "SELECT to_regclass('orders') IS NULL")), "true")

	release()
	b.visit("runs/"+run.RunID, ".figures")
	b.click("button ~ Retry what failed")
	b.see(".figure .status.succeeded", ".figure ~ 100,001")
}

// TestCancellingDuringACommit makes COMMIT wait for a lock. A load checks its deferred
// constraints before that, so the first trigger defers a second.
func TestCancellingDuringACommit(t *testing.T) {
	address := testdb.Postgres(t)
	testdb.Exec(t, address, `CREATE TABLE orders (id bigint);
		CREATE TABLE audit (id bigint);
		CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN SET CONSTRAINTS wait DEFERRED; INSERT INTO audit VALUES (1); RETURN NULL; END';
		CREATE CONSTRAINT TRIGGER note AFTER INSERT ON orders INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note();
		CREATE FUNCTION wait() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END';
		CREATE CONSTRAINT TRIGGER wait AFTER INSERT ON audit INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION wait()`)
	release := hold(t, address, "SELECT pg_advisory_lock(1)", "SELECT pg_advisory_unlock(1)")
	b := newTab(t, files{"flows/a.yaml": fmt.Sprintf(`nodes:
  - {id: rows, type: sql, query: SELECT range AS id FROM range(7)}
  - {id: save, type: load, inputs: [rows], connection: %q, table: orders}
`, address)}, "runs")
	var run started
	b.call("POST /api/runs", object{"flow": "a"}, &run)
	b.visit("runs/"+run.RunID, ".figure .status.running")
	b.until("the commit", func() bool {
		return len(testdb.Rows(t, address, "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory' AND query ILIKE 'commit%'")) > 0
	})
	b.click("button ~ Cancel")
	b.see(".notice ~ Cancelling")
	b.photograph("cancelling")
	release()
	// A commit that has begun is seen through, and the page says what the table holds.
	b.see("tr:has(.succeeded) ~ save", ".figure ~ Rows written7")
	b.contains(fmt.Sprint(testdb.Rows(t, address, "SELECT count(*) FROM orders")), "[7]")
}
