package cli

import (
	"crypto/tls"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

// Store 100 is the warehouse's own server, whose query waits at gate 1. The run waits at gate 2 once it has committed.
const chainFlow = `
params: {stores: 200, on_error: fail}
nodes:
  - {id: setup, type: configurator, script_file: setup.py}
  - id: rows
    type: extract
    connection_variable: STORES
    source_column: store
    on_source_error: "{on_error}"
    retry: 0
    query: SELECT * FROM t WHERE '{Phrase}' <> ''
    queries: {postgres: "SELECT 1::bigint AS id, 1::bigint AS v FROM pg_advisory_xact_lock_shared(1)"}
  - {id: twice, type: with_column, inputs: [rows], column: v, expression: "v * {Factor}"}
  - {id: save, type: load, inputs: [twice], connection: "{ENV_DW}", table: t, mode: append}
  - {id: copy, type: write, inputs: [twice], path: out.csv, mode: append}
  - {id: wait, type: execute, after: [save], connection: "{ENV_DW}", sql: SELECT pg_advisory_xact_lock_shared(2)}
-- setup.py --
from lib import FACTOR
named = {f"s{i}": ENV_DW if i == 100 else f"sqlite:s{i}.db" for i in range(stores)}
variables = {"STORES": named, "Factor": FACTOR, "Phrase": "a derived phrase"}
-- lib.py --
FACTOR = 2
`

const tables = "SELECT string_agg(tablename, ' ' ORDER BY tablename) FROM pg_tables WHERE schemaname = 'public'"

func newChain(t *testing.T, server *temporalServer, stores int, replacements ...string) *site {
	s := newSite(t, server, chainFlow, replacements...)
	testdb.Exec(t, "sqlite:"+filepath.Join(s.dir, "s0.db"), "CREATE TABLE t (id INTEGER, v INTEGER); INSERT INTO t VALUES (1, 1)")
	first, _ := os.ReadFile(filepath.Join(s.dir, "s0.db"))
	for i := range stores {
		s.write(fmt.Sprintf("s%d.db", i), string(first))
	}
	s.addWorker()
	s.addWorker()
	return s
}

// holdsOnce requires one row from each of 200 stores, in the table and in the file.
func (s *site) holdsOnce() {
	s.Helper()
	s.holds("SELECT count(*), count(DISTINCT store), sum(v) FROM t", "200|200|400")
	s.holds(tables, "starflow_ledger t")
	if text, _ := os.ReadFile(filepath.Join(s.dir, "out.csv")); strings.Count(string(text), "\n") != 201 {
		s.Errorf("out.csv has %d lines", strings.Count(string(text), "\n"))
	}
}

func TestCluster(t *testing.T) {
	t.Parallel()
	server := startTemporal(t, false)
	for name, test := range map[string]func(*testing.T, *temporalServer){
		"workers killed": killedWorkers, "client killed": killedClient, "server killed": killedServer, "cancelled": cancelledRun,
		"same as local": sameAsLocal, "items": clusterItems, "windows and tenants": windowsAndTenants, "tied source over TLS": tiedSource,
		"many units": manyUnits, "large results": largeResults, "mirror": clusterMirror,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, server)
		})
	}
}

func killedWorkers(t *testing.T, server *temporalServer) {
	s := newChain(t, server, 200)
	openFirst, openSecond := s.gate(1), s.gate(2)
	run := s.start("run", "flow.yaml")
	s.reach(1)
	s.write("lib.py", "FACTOR = 3") // the run keeps the version that it began with
	s.write("setup.py", "raise ValueError")
	for _, worker := range s.workers {
		worker.kill()
	}
	s.workers = nil
	s.addWorker()
	s.addWorker()
	openFirst()
	s.reach(2)
	s.killDriver()
	openSecond()
	result := s.await(run, 0)
	s.holdsOnce()
	if node := result.Nodes["rows"]; node.Rows != 200 || len(node.Sources) != 200 || result.Nodes["save"].Rows != 200 {
		t.Errorf("the result counts %d rows of %d sources", node.Rows, len(node.Sources))
	}

	for _, events := range server.histories(t, s.queue, 2) {
		text := strings.Join(events, "\n")
		for _, encoded := range regexp.MustCompile(`[A-Za-z0-9+/]{16,}={0,2}`).FindAllString(text, -1) {
			decoded, _ := base64.StdEncoding.DecodeString(encoded)
			text += string(decoded)
		}
		for _, hidden := range []string{"throwaway", "derived phrase", "sqlite:s1", "SELECT"} {
			if strings.Contains(text, hidden) {
				t.Errorf("a workflow's history shows %q", hidden)
			}
		}
	}
}

func killedClient(t *testing.T, server *temporalServer) {
	s := newChain(t, server, 200)
	open := s.gate(1)
	run := s.start("run", "flow.yaml")
	s.reach(1)
	run.kill()
	if second := s.run(exitFailed, "--wait", "0"); !strings.Contains(second.Error, "still running") {
		t.Errorf("a second run: %s", second.Error)
	}
	open()
	eventually(t, "the history", func() bool { return strings.Contains(s.local("history"), "succeeded") })
	s.holdsOnce()
}

func killedServer(t *testing.T, _ *temporalServer) {
	server := startTemporal(t, true)
	s := newChain(t, server, 200)
	open := s.gate(1)
	run := s.start("run", "flow.yaml")
	s.reach(1)
	server.kill()
	open()
	server.start(t)
	s.await(run, 0)
	s.holdsOnce()
}

func cancelledRun(t *testing.T, server *temporalServer) {
	s := newChain(t, server, 101)
	s.gate(1)
	run := s.start("run", "flow.yaml", "-p", "stores=101")
	s.reach(1)
	_ = run.Process.Signal(os.Interrupt)
	if result := s.await(run, exitFailed); !strings.Contains(result.Error, "interrupted, and nothing was written") {
		t.Error(result.Error)
	}
	eventually(t, "the source's query to end", func() bool { return !s.waitingAt(1) })
	s.holds(tables, "starflow_ledger")
}

func sameAsLocal(t *testing.T, server *temporalServer) {
	s := newChain(t, server, 6, "table: t, mode: append", `table: "{table}", MODE`, "path: out.csv, mode: append", "path: /dev/null, format: csv, skip_if_false: false",
		"on_error: fail", "on_error: continue, table: t", "stores: 200", "stores: 6")
	flow, _ := os.ReadFile(filepath.Join(s.dir, "flow.yaml"))
	testdb.Exec(t, "sqlite:"+filepath.Join(s.dir, "s2.db"), "ALTER TABLE t ADD note TEXT DEFAULT 'drift'")
	away := func() { _ = os.Rename(filepath.Join(s.dir, "s4.db"), filepath.Join(s.dir, "away")) }
	back := func() { _ = os.Rename(filepath.Join(s.dir, "away"), filepath.Join(s.dir, "s4.db")) }
	for i, mode := range []string{"mode: append", "mode: overwrite", "mode: upsert, keys: [store, id], delete_missing: true", "mode: scd2, keys: [store, id]"} {
		s.write("flow.yaml", strings.Replace(string(flow), "MODE", mode, 1))
		both := func(want exitStatus, now string, args ...string) {
			s.local(append([]string{"run", "flow.yaml", "--now", now, "-p", fmt.Sprint("table=here", i)}, args...)...)
			s.run(want, append([]string{"--now", now, "-p", fmt.Sprint("table=there", i)}, args...)...)
			s.holds(fmt.Sprintf("SELECT x::text FROM there%d x ORDER BY 1", i), s.rows(fmt.Sprintf("SELECT x::text FROM here%d x ORDER BY 1", i)))
		}
		both(0, "2026-03-01")
		testdb.Exec(t, "sqlite:"+filepath.Join(s.dir, "s1.db"), "UPDATE t SET v = v + 1")
		away()
		both(exitFailed, "2026-03-02", "-p", "on_error=fail")
		both(exitPartial, "2026-03-03")
		back()
	}
	if plan := s.local("plan", "flow.yaml", "--cluster", "127.0.0.1:1"); !strings.Contains(plan, `spread over the workers: all between it and "save" works row by row`) {
		t.Error(plan)
	}
	s.write("flow.yaml", strings.NewReplacer("MODE", "mode: append", `with_column, inputs: [rows], column: v, expression: "v * {Factor}"`, "drop_duplicates, inputs: [rows]").Replace(string(flow)))
	if plan := s.local("plan", "flow.yaml", "--cluster", "127.0.0.1:1"); !strings.Contains(plan, `runs whole on one worker: "twice" (drop_duplicates) does not work row by row`) {
		t.Error(plan)
	}
}

func clusterItems(t *testing.T, server *temporalServer) {
	s := newSite(t, server, `
nodes:
  - {id: list, type: lookup, connection: "{ENV_DW}", query: "SELECT generate_series(1, 30) AS n"}
  - id: each
    type: foreach
    items: "@activity('list').output.value"
    value: "@mul(item().n, 2)"
    nodes:
      - {id: rows, type: extract, connection: "{ENV_DW}", query: "SELECT @{item().n} AS n, 1 / (@{item().n} - n) AS x FROM poison"}
      - {id: save, type: load, inputs: [rows], connection: "{ENV_DW}", table: t, mode: append}
      - {id: wait, type: execute, after: [save], connection: "{ENV_DW}", sql: "SELECT pg_advisory_xact_lock_shared(100 + @{item().n})"}
  - {id: sum, type: execute, connection: "{ENV_DW}", sql: "CREATE TABLE results AS SELECT ARRAY[@{activity('each').output.value}] AS v"}`)
	testdb.Exec(t, s.warehouse, "CREATE TABLE poison AS SELECT 3 AS n")
	worker, open := s.addWorker(), s.gate(120)
	run := s.start("run", "flow.yaml")
	s.reach(120)
	worker.kill()
	s.addWorker()
	open()
	first := s.await(run, exitFailed)
	if items := first.Nodes["each"].Items; len(items) != 1 || items[0].Index != 2 || !strings.Contains(items[0].Error, "division by zero") {
		t.Fatalf("%+v: %s", items, first.Error)
	}
	testdb.Exec(t, s.warehouse, "UPDATE poison SET n = 0")
	s.await(s.start("retry", first.RunID), 0)
	s.holds("SELECT count(*), count(DISTINCT n) FROM t", "30|30")
	s.holds("SELECT v[1], v[3], v[30] FROM results", "2|6|60")
}

func windowsAndTenants(t *testing.T, server *temporalServer) {
	s := newSite(t, server, `
window: {last: 3d, step: 1d}
nodes:
  - {id: rows, type: extract, connection: "{ENV_DW}", query: "SELECT '{StartDate}' AS day, '{ENV_WHO}' = '{Tenant}-secret' AS own"}
  - {id: save, type: load, inputs: [rows], connection: "{ENV_DW}", table: "{Tenant}", mode: append}
  - {id: wait, type: execute, after: [save], connection: "{ENV_DW}", sql: "SELECT pg_advisory_xact_lock_shared(extract(day FROM '{StartDate}'::date)::int)"}
-- starflow.yaml --
tenants: {north: {env_file: north.env}, south: {env_file: south.env}, west: {}}
-- north.env --
ENV_WHO=north-secret
-- south.env --
ENV_WHO=south-secret
`)
	worker, open := s.addWorker(), s.gate(2)
	run := s.start("run", "flow.yaml", "--all-tenants", "--now", "2026-03-04")
	s.reach(2)
	worker.kill()
	_ = os.RemoveAll(filepath.Join(s.dir, ".starflow", "backfills")) // as on another machine
	s.addWorker()
	open()
	if result := s.await(run, exitPartial); result.Tenants["west"].Status != flows.Failed || len(result.Tenants["north"].Windows) != 3 {
		t.Errorf("%+v", result.Tenants)
	}
	for _, tenant := range []string{"north", "south"} {
		s.holds("SELECT day FROM "+tenant+" WHERE own ORDER BY 1", "2026-03-01 2026-03-02 2026-03-03")
	}
}

// tiedSource has a store whose file only one worker has, in another namespace, behind a proxy that speaks TLS.
func tiedSource(t *testing.T, server *temporalServer) {
	secure := *server
	secure.address = proxyTLS(t, server.address, func(certificate []byte) {
		secure.dir = filepath.Join(t.TempDir(), "ca.pem")
		_ = os.WriteFile(secure.dir, certificate, 0o600)
	})
	s := newSite(t, &secure, `
incremental: {target: save, column: id}
input: {connection_variable: STORES, source_column: store, table: t}
output: {id: save, connection: "{ENV_DW}", table: t, mode: append}
-- starflow.yaml --
variables: {STORES: ["sqlite:near.db", "sqlite:far.db"]}
queues: {"f*": inside}
`)
	const key = "STARFLOW_CLUSTER_KEY=a key that all three share"
	inside, flags := t.TempDir(), []string{"--namespace", "shops", "--tls-ca", secure.dir}
	s.env = append(s.env, key)
	s.addWorker(flags...)
	s.addWorker(append(flags, "--queue", "inside", inside)...)
	run := func(want exitStatus, env ...string) *flows.Result {
		return s.await(startProcess(t, s.dir, env, append([]string{"starflow", "run", "flow.yaml", "--json", "--cluster", secure.address, "--queue", s.queue}, flags...)...), want)
	}
	testdb.Exec(t, "sqlite:"+filepath.Join(s.dir, "near.db"), "CREATE TABLE t (id INTEGER); INSERT INTO t VALUES (9)")
	testdb.Exec(t, "sqlite:"+filepath.Join(inside, "far.db"), "CREATE TABLE t (id INTEGER); INSERT INTO t VALUES (1)")
	run(0, key)
	testdb.Exec(t, "sqlite:"+filepath.Join(inside, "far.db"), "INSERT INTO t VALUES (2)")
	run(0, key)
	s.holds("SELECT store, id FROM t ORDER BY 1, 2", "far|1 far|2 near|9")
	if result := run(exitFailed); !strings.Contains(result.Error, "does not have the client's key") {
		t.Error(result.Error)
	}
}

func proxyTLS(t *testing.T, to string, trust func(certificate []byte)) (address string) {
	issuer := httptest.NewTLSServer(nil) // for its certificate
	issuer.Close()
	trust(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: issuer.Certificate().Raw}))
	listener, err := tls.Listen("tcp", "127.0.0.1:0", &tls.Config{Certificates: issuer.TLS.Certificates, NextProtos: []string{"h2"}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	go func() {
		for {
			outer, err := listener.Accept()
			if err != nil {
				return
			}
			if inner, err := net.Dial("tcp", to); err == nil {
				go func() { _, _ = io.Copy(inner, outer); inner.Close() }()
				go func() { _, _ = io.Copy(outer, inner); outer.Close() }()
			}
		}
	}()
	return listener.Addr().String()
}

func manyUnits(t *testing.T, server *temporalServer) {
	s := newSite(t, server, `
nodes:
  - {id: each, type: foreach, items: "@range(0, 10000)", batch_count: 50, value: "@variables('N')", nodes: [{id: set, type: set_variable, name: N, value: "@add(item(), 1)"}]}
  - {id: keep, type: execute, connection: "{ENV_DW}", sql: "CREATE TABLE t AS SELECT * FROM unnest(ARRAY[@{activity('each').output.value}]) WITH ORDINALITY u(n, place)"}`)
	s.addWorker()
	s.addWorker()
	t.Logf("%.1f s", s.run(0).Seconds)
	s.holds("SELECT count(*) FROM t WHERE n = place", "10000")
	for _, events := range server.histories(t, s.queue, 41) {
		if len(events) > 5000 { // Temporal warns at 10,240
			t.Errorf("a history has %d events", len(events))
		}
	}
}

// The extract is not spread, or its rows would be parked before they are masked.
const mirrorFlow = `
nodes:
  - {id: setup, type: configurator, script: 'variables = {"STORES": [f"sqlite:s{i}.db" for i in range(6)]}'}
  - {id: stores, type: mirror, connection_variable: STORES, to: "{ENV_DW}", schema: raw, retry: 0}
  - {id: rows, type: extract, connection_variable: STORES, source_column: store, table: t, on_source_error: continue, retry: 0}
  - {id: hide, type: mask, inputs: [rows], key: a long secret, columns: {v: hash}}
  - {id: save, type: load, inputs: [hide], connection: "{ENV_DW}", table: t, mode: upsert, keys: [store, id]}
`

func clusterMirror(t *testing.T, server *temporalServer) {
	s := newSite(t, server, mirrorFlow)
	for i := range 5 {
		testdb.Exec(t, "sqlite:"+filepath.Join(s.dir, fmt.Sprintf("s%d.db", i)), "CREATE TABLE t (id INTEGER PRIMARY KEY, v INTEGER); INSERT INTO t VALUES (1, 1), (2, 2)")
	}
	s.addWorker()
	s.addWorker()
	node := s.run(exitPartial).Nodes["stores"]
	s.holds("SELECT count(*), count(DISTINCT store) FROM raw.t", "10|5")
	if len(node.Tables) != 1 || node.Tables[0].Sources["s4"].Inserted != 2 || node.Sources["s5"].Status != flows.Failed {
		t.Errorf("the result has %+v, and s5 %+v", node.Tables, node.Sources["s5"])
	}
	server.histories(t, s.queue, 7) // the run, and a unit for each store
	if plan := s.local("plan", "flow.yaml", "--cluster", "127.0.0.1:1"); !strings.Contains(plan, "must not be parked") {
		t.Errorf("the plan is\n%s", plan)
	}
}

// largeResults has the items of one batch give more than a history may hold, in text that hardly compresses.
func largeResults(t *testing.T, server *temporalServer) {
	s := newSite(t, server, `
nodes:
  - id: each
    type: foreach
    items: "@range(0, 60)"
    value: "@activity('noise').output.firstRow.text"
    nodes:
      - {id: noise, type: lookup, connection: "{ENV_DW}", query: SELECT text FROM noise, first_row_only: true}
  - {id: keep, type: execute, connection: "{ENV_DW}", sql: "CREATE TABLE t AS SELECT @{length(join(activity('each').output.value, ''))} AS n"}`)
	testdb.Exec(t, s.warehouse, "CREATE TABLE noise AS SELECT string_agg(encode(sha256(n::text::bytea), 'base64'), '') AS text FROM generate_series(1, 22000) n")
	s.addWorker()
	s.run(0)
	s.holds("SELECT n FROM t", fmt.Sprint(60*22000*44))
}
