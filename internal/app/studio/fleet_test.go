package studio

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

// withStores adds empty SQLite files, and the variable STORES that lists them.
func withStores(project files, names ...string) files {
	var connections []string
	for _, name := range names {
		project[name+".db"] = ""
		connections = append(connections, "'sqlite:"+name+".db'")
	}
	project[projectFile] += "variables: {STORES: [" + strings.Join(connections, ", ") + "]}\n"
	return project
}

func (s *site) exec(database, sql string) {
	s.Helper()
	testdb.Exec(s, "sqlite:"+filepath.Join(s.dir, database+".db"), sql)
}

func (s *site) fleet(flow string) (view fleetView) {
	s.Helper()
	s.call("GET /api/fleet?flow="+flow, nil, &view)
	return view
}

func TestStoresThatWereNotLoadedAreAllListedSo(t *testing.T) {
	var names []string
	for i := range 60 {
		names = append(names, fmt.Sprint("store_", i))
	}
	const flow = `nodes:
  - {id: orders, type: extract, connection_variable: STORES, source_column: store, parallel: 2, query: SELECT 1 AS id}
  - {id: step, inputs: [orders], STEP}
  - {id: save, type: load, inputs: [step], connection: "sqlite:../dw.db", table: orders}
`
	steps := map[string]string{
		"fails": "type: filter, condition: nothing = 1",
		"gated": "type: quality_gate, rules: [{type: unique, column: id}]",
	}
	project := files{}
	for name, step := range steps {
		project["flows/"+name+".yaml"] = strings.Replace(flow, "STEP", step, 1)
	}
	s := newSite(t, withStores(project, names...))
	for name := range steps {
		s.run(object{"flow": name})
		states := map[string]int{}
		for _, source := range s.fleet(name).Sources {
			states[fmt.Sprint(source.State, " ", source.Loaded.IsZero())]++
		}
		if got := fmt.Sprint(states); got != "map[not loaded true:60]" {
			t.Errorf("%s: the stores are %s", name, got)
		}
	}
}

const upsertedOrders = `incremental: {target: save, column: at, initial: "2020-01-01 00:00:00", lookback: 3d}
nodes:
  - {id: orders, type: extract, connection_variable: STORES, source_column: store, table: orders}
  - {id: save, type: load, inputs: [orders], connection: "sqlite:../dw.db", table: orders, mode: upsert, keys: [store, id]}
`

func TestOnlyRowsThatChangeCountAsNew(t *testing.T) {
	b := newTab(t, withStores(files{"flows/a.yaml": upsertedOrders}, "north", "south"), "fleet")
	for _, store := range []string{"north", "south"} {
		b.exec(store, "CREATE TABLE orders (id INTEGER, at TIMESTAMP); INSERT INTO orders VALUES (1, '2024-01-07 12:00:00'), (2, '2024-01-10 12:00:00')")
	}
	run := func(day int, wrote int64, lastRows string) {
		t.Helper()
		id, _ := b.run(object{"flow": "a", "now": fmt.Sprintf("2024-02-%02d", day)})
		var record struct {
			Status flows.Status
			Rows   int64
		}
		b.call("GET /api/runs/"+id, nil, &record)
		var days []int
		for _, source := range b.fleet("a").Sources {
			days = append(days, source.LastRows.Day())
		}
		if record.Status != flows.Succeeded || record.Rows != wrote || fmt.Sprint(days) != lastRows {
			t.Errorf("day %d: %s, wrote %d rows, and the last new ones are of days %v", day, record.Status, record.Rows, days)
		}
	}
	run(1, 4, "[1 1]")
	run(2, 0, "[1 1]")

	// One store adds a column, and the other writes 30 hours late.
	b.exec("north", "ALTER TABLE orders ADD coupon TEXT DEFAULT 'none'")
	b.exec("south", "INSERT INTO orders VALUES (3, '2024-01-09 06:00:00')")
	run(3, 3, "[1 3]")
	b.see(".card ~ Rows of south arrived up to 1d6h") // with no reload
	b.exec("north", "INSERT INTO orders VALUES (3, '2024-01-10 11:00:00', 'a')")
	run(4, 1, "[4 3]")
	b.count("th .cells a", 4)
	b.see(".card ~ Rows of south arrived up to 1d6h")
	b.photograph("late")
}

func TestAFullUpsertKnowsWhoseRowsChanged(t *testing.T) {
	for name, sink := range map[string]string{
		"sqlite":   `type: load, connection: "sqlite:../dw.db", table: orders, mode: upsert`,
		"postgres": fmt.Sprintf("type: load, connection: %q, table: orders, mode: scd2", testdb.Postgres(t)),
		"mariadb":  fmt.Sprintf("type: load, connection: %q, table: orders, mode: upsert", testdb.MySQL(t)),
		"delta":    "type: write, path: ../orders, format: delta, mode: merge",
	} {
		s := newSite(t, withStores(files{"flows/a.yaml": `nodes:
  - {id: orders, type: extract, connection_variable: STORES, source_column: store, table: orders}
  - {id: save, inputs: [orders], keys: [store, id], ` + sink + "}\n"}, "north", "south"))
		for _, store := range []string{"north", "south"} {
			s.exec(store, "CREATE TABLE orders (id INTEGER, total INTEGER); INSERT INTO orders VALUES (1, 10)")
		}
		s.run(object{"flow": "a", "now": "2024-02-01"})
		s.exec("south", "UPDATE orders SET total = 11")
		s.run(object{"flow": "a", "now": "2024-02-02"})
		s.run(object{"flow": "a", "now": "2024-02-03"})
		view := s.fleet("a")
		got := fmt.Sprint(view.Sources[0].LastRows.Day(), view.Sources[1].LastRows.Day(), view.Runs[1].Rows, view.Runs[2].Rows)
		if got != "1 2 1 0" {
			t.Errorf("%s: the days of the last new rows, and the rows of the last two runs, are %s", name, got)
		}
	}
}

func TestStoresWithinALoop(t *testing.T) {
	b := newTab(t, withStores(files{"flows/a.yaml": `nodes:
  - id: each
    type: foreach
    items: [orders, lines]
    nodes:
      - {id: rows, type: extract, connection_variable: STORES, source_column: store, table: "@{item()}"}
      - {id: half, type: filter, inputs: [rows]}
      - {id: save, type: load, inputs: [half], connection: "sqlite:../dw.db", table: "@{item()}"}
`}, "north", "south"), "flows/flows/a.yaml")
	for _, store := range []string{"north", "south"} {
		b.exec(store, "CREATE TABLE orders (id INTEGER); CREATE TABLE lines (id INTEGER); INSERT INTO orders VALUES (71); INSERT INTO lines VALUES (82)")
	}
	b.click(node("each"))
	b.press("o")
	b.click(node("rows"))
	b.click(".inspector button ~ Preview")
	b.see(".data td ~ 71", ".data td ~ south", ".results ~ the first item of each")
	b.count(".data td ~ 82", 0)
	b.photograph("preview")
	b.click(node("half"))
	b.fill("condition", "id > 0")
	b.save()
	b.run(object{"flow": "a"})
	b.visit("fleet", ".fleet")
	b.count("tbody .status.fresh", 2)
}

func TestAProofBlamesOnlyTheStoreThatItCanName(t *testing.T) {
	for column, want := range map[string]string{", source_column: store": "agrees differs", "": "unsure unsure"} {
		keys := map[bool]string{true: "id", false: "store, id"}[column == ""]
		s := newSite(t, withStores(files{"flows/a.yaml": `nodes:
  - {id: orders, type: extract, connection_variable: STORES, table: orders` + column + `}
  - {id: save, type: load, inputs: [orders], connection: "sqlite:../dw.db", table: orders, mode: upsert, keys: [` + keys + "]}\n"}, "north", "south"))
		s.exec("north", "CREATE TABLE orders (id INTEGER); INSERT INTO orders VALUES (1)")
		s.exec("south", "CREATE TABLE orders (id INTEGER); INSERT INTO orders VALUES (2)")
		s.run(object{"flow": "a"})
		s.exec("dw", "DELETE FROM orders WHERE id = 2")
		var proving started
		s.call("POST /api/reconcile", object{"flow": "a"}, &proving)
		s.call("GET /api/runs/"+proving.RunID+"/events", nil, nil)
		var verdicts []string
		for _, source := range s.fleet("a").Sources {
			if source.Proof != nil {
				verdicts = append(verdicts, source.Proof.Verdict)
			}
		}
		if got := strings.Join(verdicts, " "); got != want {
			t.Errorf("with keys %s the verdicts are %q", keys, got)
		}
	}
}
