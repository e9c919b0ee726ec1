package mirror

import (
	"net/url"
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// These tests change what a store gives without a change to the table in its log.

func testWhereBeyondTheRow(t *testing.T, s logServer) {
	f, a := s.fleet(t, "sqlite", 1)
	a.exec("CREATE TABLE t (id int PRIMARY KEY, due date, now int); CREATE TABLE ok (id int)")
	f.Tables = []string{"t"}
	for where, compared := range map[string]bool{
		"t.id IN (1, 2) AND NOT (due < DATE '2020-01-01') -- select":     false,
		"COALESCE(now, 0) = 0 OR " + s.pick(`"id"`, "`id`") + " IS NULL": false,
		"due <= now()":                               true,
		"due <= CURRENT_DATE":                        true,
		"id IN (SELECT id FROM ok)":                  true,
		s.pick("id IN (TABLE ok)", "id > @least"):    true,
		s.pick("due <= 'today'", "due <= curdate()"): true,
	} {
		f.Settings = []Settings{{Pattern: "t", Where: func(sqltext.Dialect) (string, error) { return where, nil }}}
		f.follow()
		if got := f.follow(); strings.Contains(got, "compared") != compared {
			t.Errorf("with %s, the run said %q", where, got)
		}
	}
}

func testPolicyAndType(t *testing.T, s logServer) {
	f, a := s.fleet(t, "sqlite", 1)
	a.exec(`CREATE ROLE clerk LOGIN REPLICATION PASSWORD 'pw'; CREATE TYPE pair AS (a int);
CREATE TABLE t (id int PRIMARY KEY, p pair); INSERT INTO t VALUES (1, ROW(1)), (2, ROW(2)); ALTER TABLE t OWNER TO clerk;
ALTER TABLE t ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY; CREATE POLICY few ON t USING (id = 1)`)
	address, _ := url.Parse(a.address)
	a.exec(`GRANT CREATE ON DATABASE "%s" TO clerk`, address.Path[1:])
	address.User = url.UserPassword("clerk", "pw")
	f.sources[0] = (&place{t: t, kind: a.kind, address: address.String()}).source("a")
	f.follows("t +1 ~0 -0; compared t")
	a.exec("ALTER POLICY few ON t USING (id = 2)")
	f.follows("t +1 ~0 -1; compared t")
	a.exec("ALTER TABLE t DISABLE ROW LEVEL SECURITY")
	f.follows("t +1 ~0 -0; compared t")
	f.follows("")
	a.exec("ALTER TYPE pair ADD ATTRIBUTE b int")
	f.follows("t +0 ~2 -0; compared t")
}

func testDistantCascades(t *testing.T, s logServer) {
	f, a := s.fleet(t, "sqlite", 2)
	f.sources, f.Tables = f.sources[:1], []string{"child"}
	other, _ := url.Parse(f.stores[1].address)
	cases := [][3]string{
		{other.Path[1:] + ".far", "", ""},
		{"renamed", "", "; RENAME TABLE renamed TO renamed2"},
		{"unhooked", "", "; ALTER TABLE middle DROP FOREIGN KEY up"},
	}
	if s.kind == "mariadb" {
		cases = append(cases, [3]string{"versioned", "WITH SYSTEM VERSIONING", ""})
	}
	for _, c := range cases {
		a.exec(`DROP TABLE IF EXISTS child, middle; CREATE TABLE %s (id int PRIMARY KEY) %s; INSERT INTO %[1]s VALUES (1), (2);
CREATE TABLE middle (id int PRIMARY KEY, CONSTRAINT up FOREIGN KEY (id) REFERENCES %[1]s (id) ON DELETE CASCADE); INSERT INTO middle VALUES (1), (2);
CREATE TABLE child (id int PRIMARY KEY, FOREIGN KEY (id) REFERENCES middle (id) ON DELETE CASCADE); INSERT INTO child VALUES (1), (2)`, c[0], c[1])
		f.follow()
		a.exec("DELETE FROM %s WHERE id = 1%s", c[0], c[2])
		f.follows("child +0 ~0 -1; compared child")
	}
	if s.kind == "mariadb" {
		a.exec("ALTER TABLE child ADD today date AS (CURRENT_DATE) VIRTUAL")
		f.follow()
		if got := f.follow(); !strings.HasSuffix(got, "compared child") {
			t.Errorf("with a virtual column, the run said %q", got)
		}
	}
}

func testRepointed(t *testing.T, s logServer) {
	f, a := s.fleet(t, "sqlite", 2)
	b := f.stores[1]
	const made = "SELECT create_time FROM information_schema.tables WHERE table_schema = DATABASE()"
	for alike := false; !alike; alike = a.value(made) == b.value(made) {
		for _, p := range f.stores {
			p.exec("DROP TABLE IF EXISTS t; CREATE TABLE t (id int PRIMARY KEY)")
		}
	}
	b.exec("INSERT INTO t VALUES (1)")
	f.sources = f.sources[:1]
	f.follow()
	f.sources[0] = b.source("a")
	f.follows("t +1 ~0 -0; compared t")
}
