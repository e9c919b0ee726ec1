package flows_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

const (
	namesakeExtract = `{id: rows, type: extract, connection: "sqlite:north/pos.db", source_column: store, table: t}`
	namesakeLoad    = `{id: save, type: load, inputs: [rows], connection: "{ENV_DW}", table: t, mode: upsert, keys: [store, id]}`
	namesakeFlow    = "nodes:\n  - " + namesakeExtract + "\n  - " + namesakeLoad + "\n"
	namesakeUnion   = `
nodes:
  - {id: a, type: extract, connection: "sqlite:north/pos.db", source_column: store, table: t}
  - {id: b, type: extract, connection: "sqlite:south/pos.db", source_column: store, table: t}
  - {id: rows, type: union, inputs: [a, b]}
  - ` + namesakeLoad + "\n"
	namesakeRows    = "SELECT store, id, v FROM t ORDER BY 1, 2, 3"
	namesakeRefusal = `another source named "pos"`
)

// namesakes has two stores whose databases are both called pos.
func namesakes(t *testing.T, flow string, replacements ...string) (p *project, warehouse string) {
	p, warehouse = newProject(t, flow, replacements...), testdb.SQLite(t)
	p.Environ = []string{"ENV_DW=" + warehouse}
	for _, store := range []string{"north", "south"} {
		p.must(os.Mkdir(filepath.Join(p.dir, store), 0o755))
		p.sqlite(store+"/pos", "CREATE TABLE t (id INTEGER, v TEXT); INSERT INTO t VALUES (1, '"+store+"')")
	}
	return p, warehouse
}

func TestNamesakesInAUnionAreRefusedUntilOneIsNamed(t *testing.T) {
	p, warehouse := namesakes(t, namesakeUnion)
	p.fails(namesakeRefusal)
	p.holds(warehouse, "SELECT count(*) FROM sqlite_master", "0")
	p.edit("south/pos.db", "south/pos.db?name=south")
	p.run()
	p.holds(warehouse, namesakeRows, "pos|1|north south|1|south")
}

func TestOneSideOfAUnionCannotMoveAlone(t *testing.T) {
	p, warehouse := namesakes(t, namesakeUnion, "south/", "./north/")
	p.run()
	p.edit("./north/", "south/")
	p.fails(namesakeRefusal)
	p.holds(warehouse, namesakeRows, "pos|1|north")
}

func TestNamesakesInALoopAreRefusedInEveryRun(t *testing.T) {
	p, warehouse := namesakes(t, `
nodes:
  - id: each
    type: foreach
    items: "@createArray('north', 'south')"
    batch_count: 2
    nodes:
      - `+namesakeExtract+`
      - `+namesakeLoad, "sqlite:north", "sqlite:@{item()}")
	p.fails(namesakeRefusal)
	p.edit("batch_count: 2", "batch_count: 1")
	p.fails(namesakeRefusal)
	p.edit("'north', 'south'", "'south', 'north'")
	p.fails(namesakeRefusal)
	p.holds(warehouse, "SELECT count(*) FROM t", "1")
}

func TestNamesakeChosenByAParameterIsRefused(t *testing.T) {
	script := "params: {shop: {default: north}}\nnodes:\n  - {id: c, type: configurator, script: 'variables = dict(Folder=shop)'}"
	p, warehouse := namesakes(t, namesakeFlow, "nodes:", script, "sqlite:north", "sqlite:{Folder}")
	p.run()
	p.Params = map[string]any{"shop": "south"}
	p.fails(namesakeRefusal)
	p.holds(warehouse, namesakeRows, "pos|1|north")
}

func TestNamesakeInAnotherFlowIsRefused(t *testing.T) {
	for name, mode := range map[string]string{"upsert": "upsert", "scd2": "scd2", "deletes": "upsert, delete_missing: true"} {
		t.Run(name, func(t *testing.T) {
			p, warehouse := namesakes(t, namesakeFlow+"-- other.yaml --\n"+namesakeFlow, "upsert", mode)
			p.edit("north/", "south/")
			p.runOther("other.yaml")
			p.Now = p.Now.Add(time.Hour)
			p.fails(namesakeRefusal)
			p.holds(warehouse, namesakeRows, "pos|1|north")
		})
	}
}

func TestUnnamedStoreMovesWithEachOfItsFlows(t *testing.T) {
	p, warehouse := namesakes(t, namesakeFlow+"-- other.yaml --\n"+namesakeFlow, "sqlite:north", "sqlite:{ENV_AT}")
	p.Environ = append(p.Environ, "ENV_AT=north")
	p.run()
	p.runOther("other.yaml")
	p.Environ[1] = "ENV_AT=south"
	p.runOther("other.yaml")
	p.Environ[1] = "ENV_AT=north"
	p.fails(namesakeRefusal)
	p.Environ[1] = "ENV_AT=south"
	p.run()
	p.holds(warehouse, namesakeRows, "pos|1|south")
}

func TestNamesakesThatReplaceNothingAreLoaded(t *testing.T) {
	for _, mode := range []string{"append", "overwrite"} {
		t.Run(mode, func(t *testing.T) {
			p, warehouse := namesakes(t, namesakeUnion, "upsert, keys: [store, id]", mode)
			p.run()
			p.holds(warehouse, namesakeRows, "pos|1|north pos|1|south")
		})
	}
}

func (p *project) runOther(file string) {
	p.Helper()
	_, err := p.tryFile(file)
	p.must(err)
}
