package flows_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
	"github.com/starflow-etl/starflow/internal/runtime/remote"
	"github.com/starflow-etl/starflow/internal/runtime/spread"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// controlled has a source with the rows 1 to 3 in t, and a warehouse with an empty log.
func controlled(t *testing.T, flow string, replacements ...string) (p *project, source, warehouse string) {
	p = newProject(t, flow+"\n-- starflow.yaml --\nconnections: {src: 'sqlite:src.db', dw: 'sqlite:dw.db'}\n", replacements...)
	return p, p.sqlite("src", "CREATE TABLE t (id INTEGER, name TEXT); INSERT INTO t VALUES (1, 'a'), (2, 'O''Hara'), (3, NULL)"),
		p.sqlite("dw", "CREATE TABLE log (v TEXT)")
}

// logs is a node that adds a text to the log.
func logs(id, text, more string) string {
	return fmt.Sprintf(`{id: %s, type: execute, connection: dw, sql: "INSERT INTO log VALUES ('%s')", %s}`, id, text, more)
}

const theLog = "SELECT v FROM log ORDER BY v"

func variable(result *flows.Result, name string) string {
	value, _ := result.Variables.Get(name)
	return string(values.JSON(value))
}

func TestExpressionsInFields(t *testing.T) {
	p, _, warehouse := controlled(t, `
params: {who: "x'); DROP TABLE log; --", where: {type: sql, default: id > 1}}
nodes:
  - id: write
    type: execute
    connection: dw
    sql: |
      -- @{not evaluated, and never closed
      INSERT INTO log VALUES ('@{concat('<', pipeline().parameters.who, '>')}'), ('@{activity('rows').output.value[0]['name']}'),
        ('@@{kept} a@{Tenant}b @@x @{less(2, 1)}'), (@{add(activity('rows').output.count, 40)})
  - {id: rows, type: lookup, connection: src, query: "SELECT * FROM t WHERE @{pipeline().parameters.where} ORDER BY id"}`)
	p.run()
	p.holds(warehouse, theLog, "42 <x'); DROP TABLE log; --> @{kept} a@b @@x false O'Hara")
	p.edit("@{pipeline().parameters.where}", "@{pipeline().parameters.who}")
	p.refused("must look like a name or a number")
}

func TestLookup(t *testing.T) {
	p, _, _ := controlled(t, `
nodes:
  - {id: first, type: lookup, connection: src, query: SELECT * FROM t ORDER BY id, first_row_only: true}
  - {id: none, type: lookup, connection: src, query: SELECT * FROM t WHERE id > 9, first_row_only: true}
  - {id: rows, type: extract, connection: src, table: t}
  - {id: all, type: lookup, inputs: [rows]}
  - {id: named, type: filter_items, items: "@activity('all').output.value", condition: "@not(equals(item().name, null))"}
  - id: set
    type: set_variable
    name: Got
    value: ["@activity('first').output.firstRow", "@activity('none').output.firstRow?.id", "@activity('named').output.count", "@{activity('all').output.count}", "@@at"]`)
	p.equal(variable(p.run(), "Got"), `[{"id":1,"name":"a"},null,2,"3","@at"]`)
	p.edit("query: SELECT * FROM t ORDER BY id, first_row_only: true", `query: "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 1000001) SELECT i FROM n"`)
	p.fails(`node "first"`, "at most 1,000,000 rows")
}

func TestControlMistakes(t *testing.T) {
	loop := func(body string) string { return "- {id: each, type: foreach, items: [1], nodes: [" + body + "]}" }
	const setX = "{id: set, type: set_variable, name: X, value: 1}"
	for flow, want := range map[string]string{
		"variables: {X: 0}\nnodes:\n" + loop(setX):                                                     "this parallel loop sets X",
		"nodes:\n- {id: outer, type: set_variable, name: X, value: 0}\n" + loop(setX):                  "this parallel loop sets X",
		"params: {X: 1}\nnodes:\n- " + setX:                                                            "X is a parameter",
		"params: {X: 1}\nnodes:\n" + loop(setX):                                                        "X is a parameter",
		"nodes:\n- " + logs("a", "@{item()}", ""):                                                      "only within a foreach",
		"nodes:\n- " + logs("abc", "@{activity('abd').output}", ""):                                    `did you mean "abc"`,
		"nodes:\n- " + logs("a", "@{activity('b').output}", "") + "\n- " + logs("b", "", "after: [a]"): "waits for this one",
		"nodes:\n- " + logs("a", "@{concta('a')}", ""):                                                 "concat",
		"nodes:\n- " + logs("a", "", "") + "\n- " + logs("b", "", "after: [a.fail]"):                   "the outcomes are",
		"nodes:\n- " + logs("a", "", "") + "\n" + loop(logs("a", "", "")):                              "has this id too",
		"nodes:\n" + loop("{id: a, type: execute, conection: dw, sql: x}"):                             `did you mean "connection"`,
		"variables: {Abcd: 0}\nnodes:\n" + loop(logs("a", "{Abce}", "")):                               "did you mean {Abcd}",
		"nodes:\n- {id: a, type: run_flow, flow: flow}":                                                "run each other",
		"nodes:\n- {id: a, type: run_flow, flow: nope}":                                                "there is no file",
		"nodes:\n" + loop("{id: a, type: extract, connection: src, table: t}, {id: b, type: load, inputs: [a], connection: dw, table: t, mode: overwrite}"): "remove the rows of the others",
	} {
		p, _, _ := controlled(t, flow)
		p.contains(p.check(), want)
		p.refused(want)
	}
	for node, want := range map[string]string{
		`{id: a, type: if, condition: "@{equals(1, 1)}", then: [` + setX + `]}`:   "text is never a boolean",
		`{id: a, type: foreach, items: "@'[1]'", nodes: [` + setX + `]}`:          "until json() reads it",
		`{id: a, type: set_variable, name: N, value: "@'1'", value_type: number}`: "declared as number, and was given text",
	} {
		p, _, _ := controlled(t, "nodes:\n- "+node)
		p.fails(want)
	}
}

func TestVariablesFollowTheFlow(t *testing.T) {
	p, _, warehouse := controlled(t, `
variables: {Sum: 0, Seen: {type: list}}
nodes:
  - `+logs("before", "before {Sum}", "")+`
  - {id: start, type: set_variable, name: Sum, value: 10}
  - id: each
    type: foreach
    items: "@range(1, 3)"
    batch_count: 1
    nodes:
      - {id: add, type: set_variable, name: Sum, value: "@add(variables('Sum'), item())"}
      - {id: see, type: set_variable, name: Seen, value: "@item()", append: true}
  - id: large
    type: if
    condition: "@greater(variables('Sum'), 15)"
    then: [{id: yes, type: set_variable, name: Size, value: large}]
    else: [{id: no, type: set_variable, name: Size, value: small}]
  - {id: script, type: configurator, script: "variables = {'Shout': Size.upper()}", after: [large]}
  - `+logs("later", "later {Sum} {Seen} {Shout}", ""))
	p.equal(p.check(), "")
	result := p.run()
	p.holds(warehouse, theLog, "before 0 later 16 1, 2, 3 LARGE")
	p.equal(result.Nodes["no"].Status, flows.Skipped)
}

func TestForeachLimitsConcurrencyAndKeepsOrder(t *testing.T) {
	p, _, _ := controlled(t, `
nodes:
  - id: each
    type: foreach
    items: "@range(0, 40)"
    batch_count: 3
    value: "@activity('inner').output.value[1].Product"
    nodes:
      - {id: own, type: set_variable, name: Own, value: "@item()"}
      - {id: work, type: work}
      - id: inner
        type: foreach
        after: [work]
        items: [1, 2]
        nodes: [{id: times, type: set_variable, name: Product, value: "@add(mul(variables('Own'), item()), items('each'))"}]
  - {id: all, type: set_variable, name: All, value: "@activity('each').output.value"}`)
	var running, started atomic.Int64
	three := make(chan struct{})
	p.define("work", nodes.Sink, func(context.Context, nodes.Task, string) error {
		defer running.Add(-1)
		if running.Add(1) > 3 {
			return errors.New("more than batch_count at once")
		}
		if started.Add(1) == 3 {
			close(three)
		}
		<-three
		return nil
	})
	want := []any{}
	for i := range int64(40) {
		want = append(want, 3*i)
	}
	p.equal(variable(p.run(), "All"), string(values.JSON(want)))
}

func TestParallelItemsCreateOneTable(t *testing.T) {
	eachEngine(t, func(t *testing.T, warehouse string) {
		p, _, _ := controlled(t, `
nodes:
  - id: each
    type: foreach
    items: "@range(0, 30)"
    nodes:
      - {id: rows, type: extract, connection: src, query: "SELECT id + 10 * @{item()} AS id FROM t"}
      - {id: save, type: load, inputs: [rows], connection: "DW", table: t, mode: upsert, keys: [id]}`, "DW", warehouse)
		p.equal(p.run().Nodes["save"].Rows, 90)
		p.holds(warehouse, "SELECT count(*) FROM t", "90")
	})
}

func TestOutcomes(t *testing.T) {
	p, _, warehouse := controlled(t, `
nodes:
  - {id: rows, type: extract, connection: src, table: missing}
  - {id: save, type: load, inputs: [rows], connection: dw, table: t}
  - `+logs("ok", "ok @{activity('save').output.rows}", "after: [save]")+`
  - `+logs("bad", "failed @{activity('save').status} @{contains(activity('save').error.message, 'missing')}", "after: {save: failed}")+`
  - `+logs("next", "next", "after: [bad]")+`
  - `+logs("either", "completed", "after: [{node: save, on: completed}]")+`
  - `+logs("unreached", "skipped", "after: [ok.skipped]"))
	result, _ := p.fails("missing")
	p.holds(warehouse, theLog, "completed failed Failed true next skipped")
	p.equal(fmt.Sprint(result.Nodes["rows"].Status, result.Nodes["ok"].Status, result.Nodes["bad"].Status), "failedskippedsucceeded")

	p.exec(warehouse, "DELETE FROM log")
	p.edit("table: missing", "table: t")
	p.equal(p.run().Nodes["next"].Status, flows.Skipped)
	p.holds(warehouse, theLog, "completed ok 3")
}

func TestFailedLookupCommitsNothing(t *testing.T) {
	p, _, warehouse := controlled(t, "nodes:\n- "+logs("a", "a", "")+"\n- {id: look, type: lookup, connection: src, query: SELECT * FROM missing}\n"+
		"- {id: why, type: extract, connection: src, table: t}\n- {id: keep, type: load, inputs: [why], after: [look.failed], connection: dw, table: t}")
	p.fails("missing")
	p.holds(warehouse, "SELECT (SELECT count(*) FROM log), count(*) FROM t", "0|3")
}

func TestRetryWritesOnce(t *testing.T) {
	p, source, warehouse := controlled(t, `
nodes:
  - {id: rows, type: extract, connection: src, table: t}
  - {id: clear, type: execute, connection: src, sql: DELETE FROM t, after: [rows]}
  - {id: flaky, type: flaky, inputs: [rows], after: [clear], retry: {count: 2, delay: 1ms}}
  - {id: save, type: load, inputs: [flaky], connection: dw, table: t, mode: append}
  - id: each
    type: foreach
    after: [save]
    items: [x, y, x]
    retry: {count: 1, delay: 1ms}
    nodes: [`+logs("first", "@{item()}", "")+`, {id: once, type: once, after: [first]}]`)
	var attempts, calls atomic.Int64
	p.define("flaky", nodes.Rows, func(ctx context.Context, task nodes.Task, _ string) error {
		if err := nodes.Forward(ctx, task, "", task.Inputs()[0]); err != nil || attempts.Add(1) == 3 {
			return err
		}
		return errors.New("not yet")
	})
	p.define("once", nodes.Sink, func(context.Context, nodes.Task, string) error {
		if calls.Add(1) == 2 {
			return errors.New("not yet")
		}
		return nil
	})
	p.equal(p.run().Nodes["save"].Rows, 3)
	p.holds(source, "SELECT count(*) FROM t", "0")
	p.holds(warehouse, "SELECT count(*) FROM t", "3")
	p.holds(warehouse, theLog, "x x y")
	p.equal(calls.Load(), 4)
}

func TestTimeoutEndsALoop(t *testing.T) {
	p, _, _ := controlled(t, "nodes: [{id: each, type: foreach, items: [1, 2], batch_count: 1, timeout: 50ms, nodes: [{id: hang, type: hang}]}]")
	p.define("hang", nodes.Sink, func(ctx context.Context, _ nodes.Task, _ string) error { <-ctx.Done(); return ctx.Err() })
	result, _ := p.fails(`node "each"`, "timeout")
	p.equal(len(result.Nodes["each"].Items), 2)
}

func TestRedoLeavesOutWhatWasCommitted(t *testing.T) {
	p, source, warehouse := controlled(t, `
nodes:
  - `+logs("start", "start", "")+`
  - id: each
    type: foreach
    after: [start]
    items: [t, u, v]
    nodes: [{id: child, type: run_flow, flow: child, params: {name: "@item()"}}]
  - `+logs("end", "end @{activity('each').output.count}", "")+`
-- child.yaml --
params: {name: {type: text}}
nodes:
  - `+logs("mark", "{name}", "")+`
  - {id: rows, type: extract, after: [mark], connection: src, table: "{name}"}
  - {id: save, type: load, inputs: [rows], connection: dw, table: copied, mode: append}`)
	p.Redo, _ = p.fails("2 of 3 items failed", "item 2 (u)")
	p.exec(source, "CREATE TABLE u AS SELECT * FROM t")
	p.Redo, _ = p.fails("1 of 3 items failed", "item 3 (v)")
	p.exec(source, "CREATE TABLE v AS SELECT * FROM t")
	p.run()
	p.holds(warehouse, theLog, "end 3 start t u v")
	p.holds(warehouse, "SELECT count(*) FROM copied", "9")
}

func TestRedoReadsOnlyTheFailedSources(t *testing.T) {
	warehouse := testdb.SQLite(t)
	p, _, b := fleet(t, warehouse, incremental, "", fromCursor, "", "retry: 0", continuing, "mode: upsert, keys: [store, id]", "mode: append")
	back := p.offline(b)
	p.Redo = p.run(flows.Partial)
	p.Redo, _ = p.fails("b.db")
	back()
	p.run()
	p.holds(warehouse, allRows, "a|1 a|2 b|1 b|2")
}

func TestSetVariableFollowsEachCursor(t *testing.T) {
	warehouse := testdb.SQLite(t)
	p, a, b := fleet(t, warehouse, "'{LastDataPoint}'", "'{Since}'", "nodes:\n",
		"nodes:\n  - {id: since, type: set_variable, name: Since, value: \"@addDays(variables('LastDataPoint'), -1, 'yyyy-MM-dd HH:mm:ss')\"}\n")
	p.exec(a, "INSERT INTO t VALUES (3, '2026-03-19 00:00:00', 0)")
	p.run()
	p.exec(b, "INSERT INTO t VALUES (3, '2026-03-05 00:00:00', 0)")
	p.run()
	p.holds(warehouse, allRows, "a|1 a|2 a|3 b|1 b|2 b|3")
}

func TestRedoOfAChangedList(t *testing.T) {
	for change, want := range map[string]struct{ copied, message string }{
		"UPDATE control SET name = 'u' WHERE name = 'typo'":                                    {"6", ""},
		"DELETE FROM control WHERE name = 'typo'":                                              {"3", ""},
		"CREATE TABLE typo AS SELECT * FROM t; INSERT INTO control VALUES ('u')":               {"9", ""},
		"DELETE FROM control; INSERT INTO control VALUES ('u'), ('t')":                         {"6", ""},
		"CREATE TABLE typo AS SELECT * FROM t; UPDATE control SET name = 'u' WHERE name = 't'": {"6", "only those that failed then are run"},
		"DELETE FROM control; INSERT INTO control VALUES ('u')":                                {"3", "cannot be told from those that were committed"},
	} {
		p, source, warehouse := controlled(t, `
nodes:
  - {id: control, type: lookup, connection: src, query: SELECT name FROM control ORDER BY rowid}
  - id: each
    type: foreach
    items: "@activity('control').output.value"
    nodes:
      - {id: rows, type: extract, connection: src, table: "@{item().name}"}
      - {id: save, type: load, inputs: [rows], connection: dw, table: copied, mode: append}`)
		p.exec(source, "CREATE TABLE u AS SELECT * FROM t; CREATE TABLE control (name TEXT); INSERT INTO control VALUES ('t'), ('typo')")
		p.Redo, _ = p.fails("1 of 2 items failed")
		p.exec(source, change)
		result, _ := p.try()
		if said := result.Error + textOf(result.Warnings); want.message == "" {
			p.equal(said, "")
		} else {
			p.contains(said, want.message)
		}
		p.holds(warehouse, "SELECT count(*) FROM copied", want.copied)
	}
}

func TestRetryStartsFromTheSameVariables(t *testing.T) {
	p, _, _ := controlled(t, `
variables: {Sum: 0}
nodes:
  - id: each
    type: foreach
    items: [1, 2, 3]
    batch_count: 1
    retry: {count: 1, delay: 1ms}
    nodes: [{id: add, type: set_variable, name: Sum, value: "@add(variables('Sum'), item())"}, {id: once, type: once}]`)
	var calls atomic.Int64
	p.define("once", nodes.Sink, func(context.Context, nodes.Task, string) error {
		if calls.Add(1) == 2 {
			return errors.New("not yet")
		}
		return nil
	})
	p.equal(variable(p.run(), "Sum"), "6")
}

func TestLateFaultsFailTheNode(t *testing.T) {
	for _, list := range []string{
		"- {id: none, type: lookup, connection: src, query: SELECT * FROM t WHERE id > 9, first_row_only: true}\n- " + logs("use", "@{activity('none').output.firstRow.id}", ""),
		"- {id: first, type: execute, connection: src, sql: DELETE FROM t}\n- {id: set, type: set_variable, name: X, value: 1, after: [first.failed]}\n- " + logs("use", "{X}", ""),
	} {
		p, _, warehouse := controlled(t, "nodes:\n"+list+"\n- "+logs("report", "failed", "after: [use.failed]"))
		_, err := p.fails(`node "use"`)
		p.equal(err.Invalid, false)
		p.holds(warehouse, theLog, "failed")
	}
}

func TestPasswordsInRowsAreMasked(t *testing.T) {
	p, _, _ := controlled(t, `
nodes:
  - {id: stores, type: lookup, connection: src, query: "SELECT 'north' AS name, 'hunter' || '2024' AS password"}
  - {id: set, type: set_variable, name: Stores, value: "@activity('stores').output.value"}`)
	p.equal(variable(p.run(), "Stores"), `[{"name":"north","password":"***"}]`)
}

func TestControlWarnings(t *testing.T) {
	p, _, _ := controlled(t, `
nodes:
  - {id: rows, type: extract, connection: src, table: t}
  - {id: save, type: load, inputs: [rows], connection: dw, table: "@concat('a', 'b')"}
  - {id: call, type: run_flow, flow: child, params: {staus: open}}
-- child.yaml --
params: {status: paid}
nodes: [`+logs("mark", "{status}", "")+`]`)
	p.contains(p.check(), "write @{concat('a', 'b')}")
	p.contains(textOf(p.run().Warnings), "did you mean status?")
}

// oneWorker is a cluster within this process. It drives a run twice, as when a worker dies just before the end.
type oneWorker struct {
	spread.Performer
	marks sync.Map
	// cancels means that every batch is cancelled before it starts.
	cancels bool
}

func newWorker() *oneWorker {
	return &oneWorker{Performer: remote.Performer{Types: flows.Types()}}
}

func (w *oneWorker) Run(ctx context.Context, job model.Order, _ func([]byte)) ([]byte, error) {
	w.Drive(ctx, job.Payload, w)
	return w.Drive(ctx, job.Payload, w), nil
}

func (*oneWorker) Queue() string        { return "" }
func (*oneWorker) Report(func() []byte) {}

func (w *oneWorker) Mark(_ context.Context, key string, note []byte) error {
	w.marks.Store(key, note)
	return nil
}

func (w *oneWorker) Marked(_ context.Context, key string) ([]byte, bool, error) {
	kept, found := w.marks.Load(key)
	note, _ := kept.([]byte)
	return note, found, nil
}

func (w *oneWorker) Dispatch(ctx context.Context, batch spread.Batch, each func(spread.Outcome) error) (err error) {
	for i, unit := range batch.Units {
		outcome := spread.Outcome{Index: i, Err: errors.New("it was cancelled"), Unstarted: w.cancels}
		if !w.cancels {
			outcome.Output, outcome.Err = w.Perform(ctx, batch.Frame, unit.Input, w)
		}
		err = errors.Join(err, each(outcome))
	}
	return err
}

func TestCancelledUnitsFailTheLoop(t *testing.T) {
	p, _, _ := controlled(t, "nodes: [{id: each, type: foreach, items: [1, 2], nodes: ["+logs("a", "a", "")+"]}]")
	worker := newWorker()
	p.Cluster, worker.cancels = worker, true
	p.fails("some of its items were cancelled")
}

func TestNextDriverKeepsItemsAndConditions(t *testing.T) {
	p, _, warehouse := controlled(t, `
nodes:
  - {id: control, type: lookup, connection: src, query: SELECT * FROM t}
  - id: each
    type: foreach
    items: "@activity('control').output.value"
    nodes:
      - `+logs("copy", "@{item().id}", "")+`
      - {id: tick, type: execute, connection: src, sql: "UPDATE t SET name = 'done' WHERE id = @{item().id}"}
  - id: fresh
    type: if
    condition: "@equals(activity('control').output.value[0].name, 'a')"
    then: [`+logs("then", "then", "")+`]
    else: [`+logs("else", "else", "")+`]`)
	p.Cluster = newWorker()
	p.run()
	p.holds(warehouse, theLog, "1 2 3 then")
}
