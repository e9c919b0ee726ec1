package flows_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
	"github.com/starflow-etl/starflow/nodes"
)

// numbers gives the same record of 0, 1, 2… several times.
func numbers(rows, times int) array.RecordReader {
	builder := array.NewRecordBuilder(memory.DefaultAllocator, arrow.NewSchema([]arrow.Field{{Name: "n", Type: arrow.PrimitiveTypes.Int64}}, nil))
	for n := range rows {
		builder.Field(0).(*array.Int64Builder).Append(int64(n))
	}
	record, list := builder.NewRecord(), make([]arrow.Record, times)
	for i := range list {
		list[i] = record
	}
	reader, _ := array.NewRecordReader(record.Schema(), list)
	return reader
}

type funcNode struct {
	Name string `field:"name"`
	run  func(ctx context.Context, task nodes.Task, name string) error
}

func (n *funcNode) Run(ctx context.Context, task nodes.Task) error { return n.run(ctx, task, n.Name) }

// define adds a node type that is one function.
func (p *project) define(name string, role nodes.Role, run func(ctx context.Context, task nodes.Task, name string) error) {
	p.types = append(p.types, nodes.Type{Name: name, Role: role, Inputs: nodes.Inputs{Max: nodes.Many}, New: func() nodes.Node { return &funcNode{run: run} }})
}

func TestDiamondDoesNotDeadlock(t *testing.T) {
	p := newProject(t, "nodes: [{id: in, type: records}, {id: out, type: last_first, inputs: [in, in]}]")
	var rows int64
	p.define("last_first", nodes.Sink, func(_ context.Context, task nodes.Task, _ string) error {
		for _, input := range []nodes.Input{task.Inputs()[1], task.Inputs()[0]} {
			for input.Next() {
				rows += input.Record().NumRows()
			}
		}
		return nil
	})
	p.Inputs = map[string]array.RecordReader{"in": numbers(100_000, 40)} // well over what an edge holds in memory
	p.run()
	p.equal(rows, 8_000_000)
}

// journal records the steps of transactions, and fails the one that it is told to.
type journal struct {
	mu    sync.Mutex
	steps []string
	fail  string
}

type journalled struct {
	*journal
	name string
}

func (j journalled) note(step string) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.steps = append(j.steps, step+" "+j.name); j.fail == step+" "+j.name {
		return errors.New("refused")
	}
	return nil
}

func (j journalled) Prepare(context.Context) error { return j.note("prepare") }
func (j journalled) Commit(context.Context) error  { return j.note("commit") }
func (journalled) Abort()                          {}

func TestSinksCommitInGroups(t *testing.T) {
	for fail, want := range map[string]string{
		"":          "prepare x, prepare y, commit x, commit y, prepare z, commit z; saved 1",
		"prepare y": "prepare x, prepare y; saved 0",
		"commit y":  "prepare x, prepare y, commit x, commit y; saved 0", // the cursor commits last
		"prepare z": "prepare x, prepare y, commit x, commit y, prepare z; saved 1",
	} {
		p := newProject(t, `
incremental: {column: id, initial: 0}
nodes:
  - {id: rows, type: extract, connection: "sqlite:shop.db", table: t}
  - `+saveRows+`
  - {id: late, type: sink, name: z, after: [a], inputs: [rows]}
  - {id: a, type: sink, name: x}
  - {id: b, type: sink, name: y}
  - {id: c, type: sink, name: x}
`)
		j := &journal{fail: fail}
		p.define("sink", nodes.Sink, func(_ context.Context, task nodes.Task, name string) error {
			_, err := task.Join(name, func() (nodes.Transaction, error) { return journalled{j, name}, nil })
			return err
		})
		p.sqlite("shop", shopTable)
		warehouse := p.sqlite("dw", "CREATE TABLE t (id INTEGER, at TIMESTAMP)")
		_, err := p.try()
		p.equal(err != nil, fail != "")
		p.equal(strings.Join(j.steps, ", ")+"; saved "+testdb.Rows(t, warehouse, "SELECT count(*) FROM t")[0], want)
	}
}

func TestSinksOfOneDatabaseShareATransaction(t *testing.T) {
	eachEngine(t, func(t *testing.T, warehouse string) {
		p := newProject(t, `
nodes:
  - `+readShop+`
  - {id: clear, type: execute, connection: "DW", sql: DELETE FROM a}
  - {id: a, type: load, inputs: [rows], connection: "DW", table: a}
  - {id: b, type: load, inputs: [rows], connection: "DW", table: b}
`, "DW", warehouse)
		p.sqlite("shop", shopTable)
		p.exec(warehouse, "CREATE TABLE a (id bigint); INSERT INTO a VALUES (7); CREATE TABLE b (id bigint CHECK (id > 1))")
		result, _ := p.fails(`node "b"`)
		p.equal([]flows.Status{result.Nodes["a"].Status, result.Nodes["b"].Status}, "[cancelled failed]")
		p.holds(warehouse, "SELECT id FROM a", "7")
		p.exec(warehouse, "DROP TABLE b")
		p.equal(p.run().Nodes["clear"].Rows, 1)
		p.holds(warehouse, "SELECT a.id, b.id FROM a, b", "1|1")
	})
}

func TestNodeOfBothPhasesRunsOnce(t *testing.T) {
	p := newProject(t, "nodes:\n- {id: rows, type: counted}\n- "+strings.Replace(saveRows, "table: t", `table: "t{Count}"`, 1)+
		"\n- {id: count, type: configurator, inputs: [rows], script: 'variables = dict(Count=len(input_0))'}")
	runs := 0
	p.define("counted", nodes.Rows, func(ctx context.Context, task nodes.Task, _ string) error {
		runs++
		return nodes.Forward(ctx, task, "", numbers(4, 3))
	})
	p.run()
	p.equal(runs, 1)
	p.holds(p.sqlite("dw"), "SELECT count(*) FROM t12", "12")
}

func TestConfiguratorsRunInTheOrderOfTheirVariables(t *testing.T) {
	p := newProject(t, "nodes:\n"+
		"- {id: last, type: configurator, inputs: [rows], script: 'variables = dict(C=B + [int(input_0.id[0])])'}\n"+
		strings.Replace(query("SELECT * FROM t"), `connection: "sqlite:shop.db"`, "connection_variable: SHOP", 1)+
		script("second", "variables = {name: A + [2] for name in 'B'}")+
		script("first", "variables = {'A': [Base], 'SHOP': 'sqlite:shop.db'}")+
		"-- starflow.yaml --\nvariables: {Base: 5, A: overridden}\ntenants: {acme: {variables: {Base: 6}}}")
	p.sqlite("shop", shopTable)
	p.Tenant = "acme"
	p.contains(asJSON(p.run().Variables), `"C":[6,2,1]`)
}

func TestPlanStopsAtANodeThatWouldWrite(t *testing.T) {
	p := newProject(t, "nodes:\n- {id: clear, type: execute, connection: 'sqlite:shop.db', sql: DELETE FROM t}\n"+
		"- {id: setup, type: configurator, after: clear, script: 'variables = dict(A=1)'}")
	shop := p.sqlite("shop", shopTable)
	outline, err := flows.Plan(t.Context(), p.load(), p.Options)
	p.must(err)
	p.equal(outline.StoppedAt, "clear")
	p.holds(shop, "SELECT count(*) FROM t", "1")
}

func TestSkipIfFalse(t *testing.T) {
	for _, c := range []struct {
		condition string
		value     any
		runs      bool
	}{
		{"{x}", true, true}, {"{x}", false, false},
		{"{x}", "south", true}, {"{x}", "", false}, {"{x}", nil, false}, {"{x}", []string{}, false}, {"{x}", []int{0}, true},
		{"{x}", "1 == 2", true}, // a value never becomes a condition
		{"'{x}' in ('A', 'B')", "B", true}, {"'{x}' in ('A', 'B')", "C", false}, {"'{x}' == 'A'", "' or 'a' = 'a", false},
		{"{x} > 5 and 'A' in ({list})", 6, true},
	} {
		p := newProject(t, fmt.Sprintf("input: {type: records}\ntransformations: [{id: h, type: head, rows: '{n}', skip_if_false: %q}]\noutput: {connection: 'sqlite:dw.db', table: t}", c.condition))
		p.types = []nodes.Type{{Name: "head", Inputs: nodes.Inputs{Min: 1, Max: 1}, New: func() nodes.Node { return &head{} }}}
		p.Inputs, p.Params = map[string]array.RecordReader{"input": numbers(5, 1)}, map[string]any{"x": c.value, "list": []string{"A"}}
		status, rows := flows.Skipped, 5 // {n} is not resolved
		if c.runs {
			p.Params["n"], status, rows = 2, flows.Succeeded, 2
		}
		result := p.run()
		p.equal(fmt.Sprint(c, result.Nodes["h"].Status, result.Nodes["output"].Rows), fmt.Sprint(c, status, rows))
	}
}

func TestSkippedSourceSkipsItsBranch(t *testing.T) {
	p := newProject(t, "input: {connection: '{unset}', table: t, skip_if_false: false}\noutput: {connection: 'sqlite:dw.db', table: t, mode: overwrite}")
	warehouse := p.sqlite("dw", shopTable)
	p.equal(p.run().Nodes["output"].Status, flows.Skipped)
	p.holds(warehouse, "SELECT count(*) FROM t", "1")
}

func TestStoppedBranchWritesNothing(t *testing.T) {
	p := newProject(t, "nodes:\n- {id: rows, type: stop}\n- "+saveRows+"\n- {id: then, type: execute, after: save, connection: 'sqlite:dw.db', sql: DELETE FROM t}")
	p.define("stop", nodes.Rows, func(context.Context, nodes.Task, string) error { return nodes.Stop("nothing today") })
	warehouse := p.sqlite("dw", shopTable)
	p.equal(p.run(flows.Stopped).Nodes["rows"].Message, "nothing today")
	p.holds(warehouse, "SELECT count(*) FROM t", "1")
}

func TestFaultyNodesAreContained(t *testing.T) {
	for want, run := range map[string]func(context.Context, nodes.Task, string) error{
		"internal error: boom":       func(context.Context, nodes.Task, string) error { panic("boom") },
		"without opening its output": func(context.Context, nodes.Task, string) error { return nil },
		"longer than its timeout":    func(ctx context.Context, _ nodes.Task, _ string) error { <-ctx.Done(); return ctx.Err() },
	} {
		p := newProject(t, "nodes:\n- {id: rows, type: faulty, timeout: 200ms}\n- "+saveRows)
		p.define("faulty", nodes.Rows, run)
		p.fails(want)
	}
}

func TestCancellingRollsBack(t *testing.T) {
	eachEngine(t, func(t *testing.T, warehouse string) {
		p := newProject(t, "input: {type: endless}\noutput: {connection: 'DW', table: t, mode: overwrite}", "DW", warehouse)
		p.exec(warehouse, "CREATE TABLE t (n bigint); INSERT INTO t VALUES (7)")
		p.define("endless", nodes.Rows, func(ctx context.Context, task nodes.Task, _ string) error {
			return nodes.Forward(ctx, task, "", numbers(1000, 1_000_000))
		})
		ctx, cancel := context.WithCancel(t.Context())
		p.Progress = func(event flows.Event) {
			if event.Node == "output" && event.Rows > 20_000 {
				cancel()
			}
		}
		_, err := flows.Run(ctx, p.load(), p.Options)
		p.equal(errors.Is(err, context.Canceled), true)
		p.holds(warehouse, "SELECT n FROM t", "7")
	})
}

func TestRunsOfOneFlowDoNotOverlap(t *testing.T) {
	p := newProject(t, "nodes: [{id: a, type: held}]\n-- starflow.yaml --\ntenants: {other: {}}")
	entered, release := make(chan bool), make(chan bool)
	p.define("held", nodes.Sink, func(_ context.Context, task nodes.Task, _ string) error {
		if task.Run().Tenant == "" {
			entered <- true
			<-release
		}
		return nil
	})
	flow := p.load()
	var first sync.WaitGroup
	first.Go(func() { _, _ = flows.Run(t.Context(), flow, flows.Options{}) })
	<-entered
	p.Wait = 100 * time.Millisecond
	p.fails("another run", "still running")
	p.Tenant = "other"
	p.run()
	close(release)
	first.Wait()
}

func TestParameters(t *testing.T) {
	p := newProject(t, `
params:
  n: {type: number, default: 1}
  code: {type: text, default: 007}
  day: {type: date}
  kinds: [a, b]
  extra: {type: sql, default: "1 + 1"}
input: {connection: "sqlite:shop.db", query: "SELECT {n} AS n, '{code}' AS code, {{day}} AS day, 'b' IN ({kinds}) AS found, {extra} AS extra, {column} AS id FROM t"}
output: {connection: "sqlite:dw.db", table: t, mode: overwrite}
`)
	p.sqlite("shop", shopTable)
	p.refused("parameter day has no default")
	p.Params = map[string]any{"day": "2026-03-01", "column": "id"}
	p.run()
	p.holds(p.sqlite("dw"), "SELECT * FROM t", "1|007|2026-03-01|1|2|1")

	p.Params["n"] = "2"
	p.refused("parameter n is declared as number, and was given text")
	p.Params["n"], p.Params["column"] = 2, "id; DROP TABLE t"
	p.refused("column", "type: sql")

	flow := p.load()
	for setting, want := range map[string]string{
		"n=2.50": "2.5", "code=true": `"true"`, "kinds=1, 2": "[1,2]", "kinds=01,02": `["01","02"]`, `kinds=["a,b"]`: `["a,b"]`,
		"free=12": "12", "free=012": `"012"`, "free=1.50": `"1.50"`, "free=false": "false", "free=[1": `"[1"`,
	} {
		name, text, _ := strings.Cut(setting, "=")
		value, err := flow.ParseParam(name, text)
		p.must(err)
		p.equal(setting+" "+asJSON(value), setting+" "+want)
	}
	_, err := flow.ParseParam("n", "many")
	p.contains(fmt.Sprint(err), "declared as number")
}

func TestSecretsFromWeakestToStrongest(t *testing.T) {
	p := newProject(t, "nodes:\n"+script("a", "import os\nvariables = {'Seen': [len(v) for v in (ENV_A, ENV_B, ENV_C)], 'Names': sorted(os.environ)}")+`
-- starflow.yaml --
tenants: {acme: {env_file: acme.env}, other: {env_file: other.env}}
-- .env --
# three of one character
export ENV_A=$
ENV_B = 'b' # a note
ENV_C="c"
-- acme.env --
ENV_C=ccc
-- other.env --
ENV_OTHER=x
`)
	p.Tenant, p.Environ = "acme", []string{"ENV_B=bb", "ENV_C=cc", "HOME=/home"}
	p.contains(asJSON(p.run().Variables), `"Seen":[1,2,3]`, `"Names":["ENV_A","ENV_B","ENV_C"]`)
}

func TestFlowFilesAsPeopleSaveThem(t *testing.T) {
	const yaml = "input: {connection: 'sqlite:shop.db', table: t}\noutput:\n  connection: sqlite:dw.db\n  table: {name}\n  mode: OVERWRITE\n"
	for name, text := range map[string]string{
		"flow.yaml": "\ufeff---\n" + strings.ReplaceAll(yaml, "\n", "\r\n"),
		"flow.json": "// a note\n{\n\t\"input\": {\"connection\": \"sqlite:shop.db\", \"table\": \"t\"}, /* more */\n" +
			"\t\"output\": {\"connection\": \"sqlite:dw.db\", \"table\": \"{name}\", \"mode\": \"overwrite\",},\n} // end",
	} {
		p := newProject(t, "")
		p.write(name, text)
		p.sqlite("shop", shopTable)
		flow, err := flows.Load(p.dir + "/" + name)
		p.must(err)
		_, err = flows.Run(t.Context(), flow, flows.Options{Params: map[string]any{"name": "copy"}})
		p.must(err)
		p.holds(p.sqlite("dw"), "SELECT id FROM copy", "1")
	}
}

func TestMountStandsInForABucket(t *testing.T) {
	p := newProject(t, `
input: {path: "gs://landing/{day}/in.csv"}
output: {connection: "sqlite:dw.db", table: t}
-- starflow.yaml --
lake: lake
mounts: {"gs://land": wrong, "gs://landing": bucket}
-- bucket/monday/in.csv --
id,name
7,x
`)
	p.Params = map[string]any{"day": "monday"}
	p.run()
	p.holds(p.sqlite("dw"), "SELECT * FROM t", "7|x")
	p.Params["day"] = "../bucket/monday"
	p.refused("..")
}
