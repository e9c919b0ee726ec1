package flows_test

import (
	"fmt"
	"io"
	"net"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

// proxy stands before a test's own database, to count and to break connections.
type proxy struct {
	address string

	mu     sync.Mutex
	opened int
	// allow says how many bytes the nth connection may receive. Below zero, it hangs.
	allow func(n int) int64
}

const unlimited = 1 << 40

func newProxy(t *testing.T, database string, allow func(n int) int64) *proxy {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	parts, _ := url.Parse(database)
	server := parts.Host
	if parts.Host = listener.Addr().String(); parts.Scheme == "postgres" {
		parts.RawQuery = "sslmode=disable"
	}
	p := &proxy{address: parts.String(), allow: allow}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go p.serve(client, server)
		}
	}()
	return p
}

func (p *proxy) serve(client net.Conn, address string) {
	defer client.Close()
	p.mu.Lock()
	p.opened++
	allowed := p.allow(p.opened)
	p.mu.Unlock()
	if allowed < 0 {
		_, _ = io.Copy(io.Discard, client)
		return
	}
	server, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(server, client)
		server.Close()
	}()
	_, _ = io.CopyN(client, server, allowed)
}

const copyFlow = `
input: {connection: "SOURCE", table: t, retry: {count: 2, delay: 10ms}}
output: {connection: "sqlite:dw.db", table: t, mode: overwrite}
`

func manyRows(t *testing.T) map[string]string {
	postgres, mysql := testdb.Postgres(t), testdb.MySQL(t)
	testdb.Exec(t, postgres, "CREATE TABLE t AS SELECT id, repeat('x', 200) AS filler FROM generate_series(1, 30000) id")
	testdb.Exec(t, mysql, "CREATE TABLE d (n int); INSERT INTO d VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);"+
		"CREATE TABLE t AS SELECT a.n AS id, repeat('x', 200) AS filler FROM d a, d b, d c, d e, d f WHERE f.n < 3")
	return map[string]string{"postgres": postgres, "mysql": mysql}
}

func TestBrokenConnections(t *testing.T) {
	for engine, source := range manyRows(t) {
		t.Run(engine+"/cut halfway", func(t *testing.T) {
			cut := newProxy(t, source, func(int) int64 { return 5_000_000 })
			p := newProject(t, copyFlow, "SOURCE", cut.address)
			warehouse := p.sqlite("dw", "CREATE TABLE t (id INTEGER); INSERT INTO t VALUES (7)")
			p.fails(`node "input"`)
			p.holds(warehouse, "SELECT * FROM t", "7")
		})
		t.Run(engine+"/refused twice", func(t *testing.T) {
			flaky := newProxy(t, source, func(n int) int64 { return int64(min(max(n-2, 0), 1)) * unlimited })
			p := newProject(t, copyFlow, "SOURCE", flaky.address)
			p.equal(p.run().Nodes["output"].Rows, 30000)
			p.contains(p.log.String(), "trying again in 10ms", "trying again in 20ms")
		})
		t.Run(engine+"/cut once, where the others go on", func(t *testing.T) {
			flaky := newProxy(t, source, func(n int) int64 { return map[bool]int64{true: 5_000_000, false: unlimited}[n <= 2] })
			p := newProject(t, copyFlow+"-- starflow.yaml --\nvariables: {S: {a: '"+flaky.address+"', b: '"+source+"'}}",
				`connection: "SOURCE"`, "connection_variable: S, source_column: s, on_source_error: continue")
			p.run()
			p.contains(p.log.String(), "trying again")
			p.holds(p.sqlite("dw"), "SELECT s, count(*) FROM t GROUP BY 1", "a|30000 b|30000")
		})
		t.Run(engine+"/never answers", func(t *testing.T) {
			silent := newProxy(t, source, func(int) int64 { return -1 })
			p := newProject(t, copyFlow+"-- starflow.yaml --\nlimits: {connect_timeout: 100ms}", "SOURCE", silent.address)
			p.fails("127.0.0.1")
		})
	}
}

func TestSlowSourceTimesOut(t *testing.T) {
	slow, quick := testdb.Postgres(t), testdb.Postgres(t)
	testdb.Exec(t, slow, "CREATE VIEW t AS SELECT 1 AS id FROM pg_sleep(600)")
	testdb.Exec(t, quick, "CREATE VIEW t AS SELECT 1 AS id")
	p := newProject(t, copyFlow+"-- starflow.yaml --\nvariables: {S: {slow: '"+slow+"', quick: '"+quick+"'}}",
		`connection: "SOURCE"`, "connection_variable: S, source_column: s, on_source_error: continue, timeout: 3s")
	p.contains(p.run(flows.Partial).Nodes["input"].Sources["slow"].Error, "timed out after 3s")
	p.holds(p.sqlite("dw"), "SELECT * FROM t", "1|quick")
}

func TestConnectionsAreLimited(t *testing.T) {
	database := testdb.Postgres(t)
	var sources []string
	for i := range 8 {
		sources = append(sources, fmt.Sprintf("s%d: '%s'", i, database))
	}
	for limits, most := range map[string]string{"{connections_per_host: 2}": "2", "{connections: 3}": "3"} {
		p := newProject(t, `
input:
  connection_variable: S
  query: |
    SELECT (SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep' AND nap IS NOT NULL) + 1 AS busy
    FROM (SELECT pg_sleep(0.1)::text AS nap) n
output: {connection: "sqlite:dw.db", table: t}
-- starflow.yaml --
limits: `+limits+`
variables: {S: {`+strings.Join(sources, ", ")+`}}
`)
		running, peak := map[string]bool{}, 0
		p.Progress = func(event flows.Event) {
			if delete(running, event.Source); event.Source != "" && event.Status == flows.Running && event.Rows == 0 {
				running[event.Source] = true
			}
			peak = max(peak, len(running))
		}
		p.run()
		p.holds(p.sqlite("dw"), "SELECT count(*), max(busy) <= "+most+" FROM t", "8|1")
		p.equal(peak > 1, true)
	}
}

func TestZeroDatesWarnOnce(t *testing.T) {
	source, warehouse := testdb.MySQL(t), testdb.Postgres(t)
	p := newProject(t, "input: {connection_variable: S, table: t}\noutput: {connection: 'DW', table: t}\n-- starflow.yaml --\nvariables: {S: ['SOURCE', 'SOURCE']}",
		"SOURCE", source, "DW", warehouse)
	p.exec(source, "SET sql_mode = ''; CREATE TABLE t (d date NOT NULL); INSERT INTO t VALUES ('0000-00-00'), ('2024-03-00'), ('2024-03-01')")
	p.fails("0000-00-00", "zero_dates")
	p.edit("table: t}", "table: t, zero_dates: null}")
	warnings := p.run().Warnings
	p.equal(len(warnings), 1)
	p.contains(textOf(warnings), `column "d": 4 values`)
	p.holds(warehouse, "SELECT count(*), count(d) FROM t", "6|2")
}

func TestTwoRunsUpsertIntoOneTable(t *testing.T) {
	eachEngine(t, func(t *testing.T, warehouse string) {
		var runs sync.WaitGroup
		errs := make([]error, 2)
		for i, store := range []string{"a", "b"} {
			p, _, _ := fleet(t, warehouse)
			p.Sources = []string{store}
			runs.Go(func() { _, errs[i] = p.try() })
		}
		runs.Wait()
		p := &project{T: t}
		p.equal(errs, "[<nil> <nil>]")
		p.holds(warehouse, allRows, "a|1 a|2 b|1 b|2")
	})
}
