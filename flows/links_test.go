package flows_test

import (
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

func TestATableGoesOnFromWhereItBroke(t *testing.T) {
	for _, key := range []string{"ALTER TABLE t ADD PRIMARY KEY (id)", "SELECT 1"} {
		source := testdb.Postgres(t)
		testdb.Exec(t, source, `CREATE TABLE t AS SELECT id, repeat('x', 100) AS filler, timestamp '2026-01-01' + id * interval '1 min' AS changed
			FROM generate_series(1, 60000) id;`+key)
		// No connection lasts for a third of the table, and they are more than the retries.
		cut := newProxy(t, source, func(n int) int64 {
			if n == 2 {
				testdb.Exec(t, source, "UPDATE t SET filler = 'early', changed = '2026-03-01' WHERE id = 1; UPDATE t SET filler = 'late', changed = '2026-03-10' WHERE id = 59000")
			}
			return 2_000_000
		})
		p := newProject(t, `
incremental: {column: changed, initial: "2020-01-01 00:00:00"}
input: {connection: "SOURCE", table: t, retry: {count: 1, delay: 1ms}}
output: {connection: "sqlite:dw.db", table: t, mode: upsert, keys: [id]}
`, "SOURCE", cut.address)
		p.run()
		p.run()
		p.holds(p.sqlite("dw"), "SELECT count(*), group_concat(filler) FILTER (WHERE filler NOT LIKE 'x%') FROM (SELECT * FROM t ORDER BY id)", "60000|early,late")
	}
}

func TestAQueryThatBreaksIsReadAgain(t *testing.T) {
	cut := newProxy(t, manyRows(t)["postgres"], func(n int) int64 { return map[bool]int64{true: 5_000_000, false: unlimited}[n == 1] })
	p := newProject(t, `
input: {connection: "SOURCE", query: SELECT * FROM t}
output: {connection: "sqlite:dw.db", table: t}
`, "SOURCE", cut.address)
	p.equal(p.run().Nodes["input"].Rows, 30000)
	p.holds(p.sqlite("dw"), "SELECT count(*), count(DISTINCT id) FROM t", "30000|30000")
}

func TestTheLedgerTellsOfACommitWhoseAnswerWasLost(t *testing.T) {
	warehouse := testdb.Postgres(t)
	parts, _ := url.Parse(warehouse) // testdb made it
	relay := testdb.NewRelay(t, parts.Host)
	p := newProject(t, `
input: {connection: "sqlite:shop.db", table: t}
output: {connection: "TARGET?sslmode=disable", table: t}
-- starflow.yaml --
limits: {stall_timeout: 500ms}
`, "TARGET", strings.Replace(warehouse, parts.Host, relay.Address, 1))
	p.sqlite("shop", "CREATE TABLE t (id INTEGER); INSERT INTO t VALUES (1)")
	p.run()
	relay.StallAfter("COMMIT\x00")
	p.run()
	p.holds(warehouse, "SELECT id FROM t", "1 1")
}

func TestBandwidth(t *testing.T) {
	p := newProject(t, `
input: {connection: "SOURCE", query: "SELECT repeat('x', 1000) AS x FROM generate_series(1, 500)"}
output: {path: out.csv}
-- starflow.yaml --
limits: {bandwidth: 500kB/s}
`, "SOURCE", testdb.Postgres(t))
	started := time.Now()
	p.run()
	p.equal(time.Since(started) > 700*time.Millisecond, true)
	for _, unclear := range []string{"2MB", "2Mb/s", "2Mbps"} {
		p.write("starflow.yaml", "limits: {bandwidth: "+unclear+"}")
		p.contains(p.check(), "starflow.yaml:1", "such as 2MB/s")
	}
}

func TestAScriptReachesFirebirdThroughABastion(t *testing.T) {
	bastion := testdb.OpenSSH(t)
	store := testdb.StartFirebird(t).Database(t, "WIN1252", 3, `CREATE TABLE sales (id int PRIMARY KEY, item varchar(9), changed timestamp);
INSERT INTO sales VALUES (1, 'pão', '2026-03-01 08:00:00.1234');`)
	key, err := os.ReadFile(bastion.LockedKeyFile)
	if err != nil {
		t.Fatal(err)
	}
	p := newProject(t, `
incremental: {target: save, column: changed, initial: "2020-01-01 00:00:00"}
nodes:
  - id: setup
    type: configurator
    script: |
      variables = {"STORES": {"north": "STORE?ssh=LOGIN&ssh_key_file=key&ssh_known_hosts=KNOWN&ssh_passphrase=open,%20sesame"}}
  - {id: sales, type: extract, connection_variable: STORES, source_column: store, table: sales}
  - {id: save, type: load, inputs: [sales], connection: "STORE", table: copied}
-- key --
`+string(key), "STORES", "STORES", "STORE", store, "LOGIN", bastion.Login, "KNOWN", bastion.KnownHosts)
	for _, rows := range []int{1, 0} {
		result := p.run()
		p.equal(result.Nodes["save"].Rows, rows)
		p.lacks(asJSON(result)+p.log.String(), "sesame")
	}
}

func TestTheCursorIsReadAgainAfterABreak(t *testing.T) {
	warehouse := testdb.Postgres(t)
	link, err := testdb.NewLink(warehouse)
	if err != nil {
		t.Fatal(err)
	}
	defer link.Close()
	p := newProject(t, `
incremental: {target: save, column: id, initial: 0}
input: {connection: "sqlite:shop.db", table: t}
output: {id: save, connection: "WAREHOUSE", table: t, mode: append}`, "WAREHOUSE", link.URL)
	shop := p.sqlite("shop", "CREATE TABLE t (id INTEGER PRIMARY KEY); INSERT INTO t VALUES (1)")
	p.run()
	p.exec(shop, "INSERT INTO t VALUES (2)")
	link.Trouble.Store(new(func() testdb.Trouble {
		if link.Cuts.Load() > 0 {
			return testdb.Trouble{}
		}
		return testdb.Trouble{After: 2000} // past the login
	}))
	p.run()
	p.contains(p.log.String(), "trying again")
	p.equal(link.Cuts.Load(), 1)
	p.holds(warehouse, "SELECT id FROM t ORDER BY id", "1 2")
}
