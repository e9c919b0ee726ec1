package flows_test

import (
	"testing"

	"github.com/starflow-etl/starflow/internal/data/db/sqlserver/tdstest"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

func TestAppendsByAwkwardCursors(t *testing.T) {
	for name, c := range map[string]struct {
		fresh               func(testing.TB) string
		column, input       string
		initial             string
		first, second, want string
	}{
		"text in another collation": {
			testdb.MySQL, "varchar(9) COLLATE utf8mb4_general_ci", "table: t", "'0'", "(1, 'a1'), (2, 'B1')", "(3, 'c1'), (4, 'D1')", "1 2 3 4",
		},
		"text, with a query": {
			testdb.MySQL, "varchar(9) COLLATE utf8mb4_general_ci", `query: "SELECT * FROM t WHERE c > '{LastDataPoint}'"`, "'0'", "(1, 'a1'), (2, 'B1')", "(3, 'c1'), (4, 'D1')", "1 2 3 4",
		},
		"finer than it is read, as datetime2(7) is": {
			testdb.Postgres, "timestamp", `query: "SELECT id, date_trunc('second', c) AS c FROM t WHERE t.c > '{LastDataPoint}'"`, "'2026-01-01 00:00:00'",
			"(1, '2026-03-01 10:00:00.7')", "(2, '2026-03-01 10:00:00.9')", "1 2",
		},
	} {
		t.Run(name, func(t *testing.T) {
			source, warehouse := c.fresh(t), testdb.Postgres(t)
			p := newProject(t, "incremental: {column: c, initial: "+c.initial+"}\ninput: {connection: '"+source+"', "+c.input+"}\noutput: {connection: '"+warehouse+"', table: t}")
			p.exec(source, "CREATE TABLE t (id int, c "+c.column+")")
			for _, rows := range []string{c.first, c.second} {
				p.exec(source, "INSERT INTO t VALUES "+rows)
				p.run()
				p.run()
			}
			p.holds(warehouse, "SELECT id FROM t ORDER BY 1", c.want)
		})
	}
}

func TestARowVersionIsACursor(t *testing.T) {
	source, warehouse := tdstest.Emulated(t).URL(), testdb.Postgres(t)
	execute := func(sql string) {
		newProject(t, "nodes: [{id: change, type: execute, connection: '"+source+"', sql: '"+sql+"'}]").run()
	}
	p := newProject(t, "incremental: {column: v}\ninput: {connection: '"+source+"', table: t}\noutput: {connection: '"+warehouse+"', table: t}")
	execute("CREATE TABLE t (id int, v rowversion)")
	for _, id := range []string{"1", "2"} {
		execute("INSERT INTO t (id) VALUES (" + id + ")")
		p.run()
		p.run()
	}
	p.holds(warehouse, "SELECT id FROM t ORDER BY 1", "1 2")
}

func TestAnAppendOfVeryManyRowsWithOneTime(t *testing.T) {
	p := newProject(t, "incremental: {column: at}\ninput: {connection: 'sqlite:shop.db', table: t}\noutput: {connection: 'sqlite:dw.db', table: t}")
	shop := p.sqlite("shop", "CREATE TABLE t (id INTEGER, at TIMESTAMP); "+
		"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 210000) INSERT INTO t SELECT i, '2026-03-01 10:00:00' FROM n")
	p.run()
	p.exec(shop, "INSERT INTO t VALUES (-1, '2026-03-01 10:00:01')")
	p.run()
	p.holds(p.sqlite("dw"), "SELECT count(*) FROM t", "210001")
	p.exec(shop, "INSERT INTO t VALUES (-2, '2026-03-01 10:00:00')")
	p.fails("an append cannot tell them", "use mode: upsert")
}
