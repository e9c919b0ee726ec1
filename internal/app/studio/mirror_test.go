package studio

import (
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

func TestMirroringWithNoFile(t *testing.T) {
	north, south, warehouse := testdb.Postgres(t), testdb.MySQL(t), testdb.Postgres(t)
	for _, store := range []string{north, south} {
		testdb.Exec(t, store, `CREATE TABLE customers (id integer PRIMARY KEY, email text, card text, note text);
			CREATE TABLE orders (id integer PRIMARY KEY, total integer);
			CREATE TABLE scratch (id integer);
			CREATE VIEW totals AS SELECT total FROM orders;
			INSERT INTO customers VALUES (1, 'ana@shop.example', '1234567890', 'private');
			INSERT INTO orders VALUES (1, 10), (2, 20), (3, 30)`)
	}
	b := newTab(t, nil, "connections")
	for _, connection := range [][2]string{{"north", north}, {"south", south}, {"dw", warehouse}} {
		address, err := url.Parse(connection[1])
		b.must(err)
		password, _ := address.User.Password()
		b.click("button ~ New connection")
		b.choose("Kind", address.Scheme)
		b.click(labelled("Name"))
		for _, text := range []string{connection[0], "", address.Hostname(), address.Port(), address.Path[1:], address.User.Username(), password} {
			b.paste(text)
			b.press(kb.Tab)
		}
		b.click("dialog button ~ Save")
		b.see("td .name ~ " + connection[0])
	}
	b.visit("mirror", ".empty")
	holds := func(query, want string) {
		t.Helper()
		if got := strings.Join(testdb.Rows(t, warehouse, query), " "); got != want {
			t.Errorf("%s gives %s, not %s", query, got, want)
		}
	}
	b.click("button ~ New mirror")
	b.press("stores" + kb.Enter)
	b.choose("Target", "dw")
	b.click("button ~ Tick all")
	b.see(".card ~ 3 of 4 tables")
	b.click(labelled("Mirror scratch"))
	b.click("summary ~ customers")
	b.choose("Mask of customers.email", "Hash")
	b.see("summary ~ 1 masked")
	b.choose("Mask of customers.card", "Keep the last 4")
	b.choose("Mask of customers.note", "Leave out")
	b.see("summary ~ 3 masked")
	b.see(labelled("Mask of customers.card") + " ~ Leave outKeep the last 4")
	b.photograph("choosing")
	b.click("button ~ Dry run")
	b.click(".changes tr:last-child summary ~ in 2 stores")
	b.see(".changes tr ~ orderscreated", ".changes details tr ~ south300")
	b.middle("button ~ Dry run")
	b.photograph("dry-run")
	holds("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'", "0")

	b.click("button.primary ~ Run")
	b.see(".figure .status.succeeded", ".changes ~ customers")
	b.photograph("run")
	b.contains(b.read("flows/stores.yaml"), "connections: [north, south]", `tables: ["*", "!scratch"]`, `mask_key: "{ENV_MASK_KEY}"`)
	holds("SELECT DISTINCT length(email), card, to_jsonb(c) ? 'note', to_regclass('scratch') IS NULL FROM customers c", "64|******7890|false|true")

	testdb.Exec(t, north, "ALTER TABLE orders ADD coupon text; UPDATE orders SET total = 11 WHERE id = 1")
	testdb.Exec(t, south, "ALTER TABLE customers DROP card")
	b.run(object{"flow": "stores"})
	testdb.Exec(t, warehouse, "UPDATE orders SET total = 0 WHERE store = 'south' AND id = 2; DELETE FROM orders WHERE store = 'south' AND id = 3")
	b.visit("fleet", ".names .warning ~ orders")
	b.see(`.notice ~ added column "coupon"`, `.notice ~ south: table customers has no column "card"`)
	b.see("tr:has(i.shade-3) ~ north")
	b.click("button ~ Prove")
	b.see("tr:has(.differs) ~ orders", "tr:has(.agrees) ~ customers")
	b.count("button ~ Retry", 0)
	b.photograph("proof")
	b.visit("flows", "td .status.succeeded") // a proof is no load
	b.visit("fleet", "tr:has(.agrees) ~ north")
	b.count("tbody .status.fresh", 2)
	b.photograph("fleet")
	b.click("tbody i.failed")
	b.see("dialog tr ~ id=2changedtotal", "dialog tr ~ id=3missing")
	b.photograph("differences")
	b.click("dialog button ~ Repair south")
	b.see("tr:has(.repaired) ~ orders")
	holds("SELECT total FROM orders WHERE store = 'south' ORDER BY id", "10 20 30")
	b.visit("fleet", "tr:has(.repaired) ~ south")
	b.see("tr:has(.agrees) ~ north")
}

func TestAMirrorOfAVariablesStores(t *testing.T) {
	const flow = "nodes:\n  - id: stores\n    type: mirror\n    connection_variable: STORES\n    to: \"sqlite:../dw.db\"\n"
	project := withStores(files{"flows/a.yaml": flow}, "north", "south")
	b := newTab(t, project, "mirror")
	for _, store := range []string{"north", "south"} {
		b.exec(store, `CREATE TABLE orders (id INTEGER PRIMARY KEY); CREATE TABLE `+store+`_log (id INTEGER);
			WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < 200) INSERT INTO orders SELECT id FROM n`)
	}
	b.click("td a.name")
	b.see("summary ~ north_log")
	b.choose("Store whose tables are listed", "south")
	b.see("summary ~ south_log")
	b.click(labelled("Any other table too"))
	b.click(labelled("Mirror south_log"))
	b.click(labelled("Mirror orders"))
	b.see(".toasts ~ at least one table", labelled("Mirror orders")+":checked")
	b.save()
	b.holds("flows/a.yaml", flow+"    tables: [orders]\n")

	b.run(object{"flow": "a", "now": "2024-02-01"})
	b.exec("south", "INSERT INTO orders VALUES (0)")
	b.run(object{"flow": "a", "now": "2024-02-02"})
	if sources := b.fleet("a").Sources; sources[0].LastRows.Day() != 1 || sources[1].LastRows.Day() != 2 {
		t.Errorf("the last new rows are of %v and %v", sources[0].LastRows, sources[1].LastRows)
	}
	b.exec("south", "DELETE FROM orders")
	b.click("button.primary ~ Run")
	b.click("button ~ Allow these deletes")
	b.click("dialog button ~ Delete them")
	b.see(".figure .status.succeeded", ".changes tr ~ 201")
}
