package flows_test

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAMirrorTellsTwoStoresWithOneDatabaseName(t *testing.T) {
	p := newProject(t, `nodes: [{id: all, type: mirror, connection: "sqlite:north/till.db", to: "sqlite:dw.db"}]
-- north/till.db --
-- south/till.db --
-- moved/till.db --
`)
	for store, total := range map[string]string{"north": "1", "south": "2", "moved": "3"} {
		p.sqlite(store+"/till", "CREATE TABLE sales (id int PRIMARY KEY, total int); INSERT INTO sales VALUES (1, "+total+")")
	}
	holds := func(want string) {
		t.Helper()
		p.holds(p.sqlite("dw"), "SELECT store, total FROM sales ORDER BY store", want)
	}
	link := filepath.Join(t.TempDir(), "link")
	p.must(os.Symlink(p.dir, link))
	folder := p.dir
	p.dir = link
	p.run()
	p.dir = filepath.Join(t.TempDir(), "renamed")
	p.must(os.Rename(folder, p.dir))
	p.run()

	p.edit("north/till.db", "south/till.db")
	p.fails(`a store named "till" at another address`)
	holds("till|1")
	p.edit("south/till.db", "south/till.db?name=south")
	p.run()
	holds("south|2 till|1")

	p.write("starflow.yaml", `variables: {STORES: {till: "sqlite:moved/till.db"}}`)
	p.edit(`connection: "sqlite:south/till.db?name=south"`, "connection_variable: STORES")
	p.run()
	holds("south|2 till|3")
}
