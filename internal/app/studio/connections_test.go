package studio

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

func TestConnectingWithNoFile(t *testing.T) {
	const password = `hush "$1\ #@/`
	b := newTab(t, files{projectFile: "tenants:\n  acme: {env_file: acme.env}\n", "acme.env": "ENV_OTHER=1", "flows/a.yaml": "nodes: [{id: rows, type: extract, connection: dw}]\n"}, "connections")
	for tenant, database := range map[string]string{"": testdb.Postgres(t), "acme": testdb.MySQL(t)} {
		testdb.Exec(t, database, "CREATE TABLE orders (id integer, amount integer)")
		address, err := url.Parse(testdb.User(t, database, password))
		b.must(err)
		if tenant == "" {
			testdb.Exec(t, database, "GRANT SELECT ON orders TO PUBLIC")
		}
		b.choose("Tenant", tenant)
		b.click("button ~ New connection")
		b.choose("Kind", address.Scheme)
		for label, text := range map[string]string{
			"Name": "dw", "Host": address.Hostname(), "Port": address.Port(), "Database": address.Path[1:], "User": address.User.Username(), "Password": "wrong",
		} {
			b.fill(label, text)
		}
		b.click("dialog button ~ Test")
		b.see("dialog .notice ~ " + map[string]string{"": "password authentication failed", "acme": "Access denied"}[tenant])
		b.photograph("form" + tenant)
		b.fill("Password", password)
		b.click("dialog button ~ Test")
		b.see("dialog .status ~ Connected: 1 table")
		b.click("dialog button ~ Save")
		b.click(labelled("Edit dw"))
		b.click("dialog button ~ Save") // which keeps the password
		b.count("dialog", 0)
		b.click("button ~ Tables")
		b.click("summary ~ orders")
		b.see("dialog td ~ amount")
		b.photograph("tables" + tenant)
		b.click("dialog button ~ Close")
	}
	b.click("td button ~ Test")
	b.see("td .status.succeeded")
	b.photograph("list")
	b.holds(".env", `ENV_DW_PASSWORD="hush \"$1\\ #@/"`+"\n")
	b.contains(b.read("acme.env"), "ENV_OTHER=1\nENV_ACME_DW_PASSWORD=")
	if shown := b.read(projectFile) + b.call("GET /api/connections", nil, nil); strings.Contains(shown, "hush") {
		t.Errorf("the password is in %s", shown)
	}

	b.visit("flows/flows/a.yaml", ".node")
	b.click(node("rows"))
	b.click(labelled("table"))
	b.until("the tables", func() bool { return eval[bool](b, `return document.activeElement.list.options[0]?.value === "orders"`) })
	b.fill("query", "SELECT * FROM ord")
	b.see(".completions ~ orders")
	b.press(kb.Tab + " WHERE ")
	b.see(".save-state")
	b.press("am")
	b.see(".completions ~ amount")
	b.photograph("completion")
	b.press(kb.Tab)
	b.see(labelled("query") + " ~ SELECT * FROM orders WHERE amount")
}

func TestAFleetsTablesAreOffered(t *testing.T) {
	b := newTab(t, files{"flows/a.yaml": `incremental: {target: save, column: id, initial: 0}
nodes:
  - {id: setup, type: configurator, script: "variables = {'STORES': ['sqlite:north.db', 'sqlite:gone.db'], 'From': LastDataPoint}"}
  - {id: rows, type: extract, connection_variable: STORES, source_column: store}
  - {id: save, type: load, inputs: [rows], connection: "sqlite:dw.db", table: orders, mode: upsert, keys: [store, id]}
`, "flows/north.db": ""}, "flows/flows/a.yaml")
	testdb.Exec(t, "sqlite:"+filepath.Join(b.dir, "flows/north.db"), "CREATE TABLE orders (id INTEGER)")
	b.click(node("rows"))
	b.click(labelled("table"))
	b.until("the tables", func() bool { return eval[bool](b, `return document.activeElement.list.options[0]?.value === "orders"`) })
	b.see(".save-state:not(.dirty)")
}

func TestConnectingThroughABastion(t *testing.T) {
	bastion := testdb.OpenSSH(t)
	address, err := url.Parse(testdb.User(t, testdb.Postgres(t), "hush-db"))
	b := newTab(t, nil, "connections")
	b.must(err)
	b.click("button ~ New connection")
	b.click("summary ~ Through SSH")
	for label, text := range map[string]string{
		"Name": "north", "Host": address.Hostname(), "Port": address.Port(), "Database": address.Path[1:], "User": address.User.Username(), "Password": "hush-db",
		"Bastion": bastion.Login, "Key file": bastion.LockedKeyFile, "Known hosts": bastion.KnownHosts, "Passphrase": "wrong",
	} {
		b.fill(label, text)
	}
	b.click("dialog button ~ Test")
	b.see("dialog .notice ~ cannot be read as a private key")
	b.photograph("form")
	b.fill("Passphrase", bastion.Passphrase)
	b.click("dialog button ~ Save")
	b.click(labelled("Edit north"))
	b.see(labelled("Bastion") + " ~ " + bastion.Login)
	b.click("dialog button ~ Save")
	b.count("dialog", 0)
	b.click("td button ~ Test")
	b.see("td .status.succeeded")
	b.holds(".env", "ENV_NORTH_PASSWORD=\"hush-db\"\nENV_NORTH_SSH_PASSPHRASE=\""+bastion.Passphrase+"\"\n")
	b.contains(b.read(projectFile), "ssh="+bastion.Login, "ssh_passphrase={ENV_NORTH_SSH_PASSPHRASE}")

	// Each secret of a pasted string goes to a name of its own.
	b.call("PUT /api/connections", object{"name": "south", "string": "Host=127.0.0.1;SSH Password='a;b';SSH=me@127.0.0.1:1;Password=c"}, nil)
	b.contains(b.read(".env"), `ENV_SOUTH_PASSWORD="c"`, `ENV_SOUTH_SSH_PASSWORD="a;b"`)
}

func TestAPasswordGoesToANameOfItsOwn(t *testing.T) {
	const shared = "postgres://etl:{ENV_A_PASSWORD}@127.0.0.1:1/"
	s := newSite(t, files{projectFile: "connections:\n  a: " + shared + "a\n  b: " + shared + "b  # the same login\n", "shop.db": ""})
	put := func(name, old, text string) object {
		return object{"name": name, "old": old, "string": text, "secrets": object{"PASSWORD": "typed"}}
	}
	s.call("PUT /api/connections", put("a", shared+"a", "Host=127.0.0.1;Port=1;Password='pas;ted'"), nil)
	s.holds(".env", "ENV_A_PASSWORD_2=\"pas;ted\"\n")
	const saved = "Host=127.0.0.1;Port=1;Password={ENV_A_PASSWORD_2}"
	s.call("PUT /api/connections", put("a", saved, "Host=127.0.0.1;Port=1;Password={PASSWORD}"), nil)
	s.holds(".env", "ENV_A_PASSWORD_2=\"typed\"\n")
	s.holds(projectFile, "connections:\n  a: "+saved+"\n  b: "+shared+"b  # the same login\n")
	if info, _ := os.Stat(filepath.Join(s.dir, ".env")); info.Mode().Perm() != 0o600 {
		t.Errorf("the env file's mode is %s", info.Mode())
	}
	s.refuses("PUT /api/connections", put("b", "", "sqlite:shop.db"), 409, "already")
	s.refuses("PUT /api/connections", put("b", "other", "sqlite:shop.db"), 409, "changed on disk")
	s.call("DELETE /api/connections?name=b", nil, nil)
	s.holds(projectFile, "connections:\n  a: "+saved+"\n")

	testdb.Exec(t, "sqlite:"+filepath.Join(s.dir, "shop.db"), "CREATE TABLE t (n INTEGER)")
	s.contains(s.call("POST /api/tables", object{"string": "sqlite:shop.db"}, nil), `[{"name":"t","columns":[{"name":"n","type":"integer"}]}]`)
	s.refuses("POST /api/tables", object{"name": "none"}, 422, "none")
}

func TestViewsAreToldFromTables(t *testing.T) {
	s := newSite(t, nil)
	for _, address := range []string{testdb.Postgres(t), testdb.MySQL(t), testdb.SQLite(t)} {
		testdb.Exec(t, address, "CREATE TABLE t (n smallint); CREATE VIEW v AS SELECT n FROM t")
		s.contains(s.call("POST /api/tables", object{"string": address}, nil), `{"name":"t","columns":[{"name":"n","type":"smallint`, `{"name":"v","view":true,`)
	}
}
