// Package lake has the node that runs SQL scripts over the project's lake.
package lake

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/delta"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/lakesql"
	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
	"github.com/starflow-etl/starflow/internal/data/store"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/nodes/internal/query"
)

// Types lists the package's node types.
func Types() []nodes.Type {
	return []nodes.Type{{
		Name: "lake_sql", Role: nodes.Sink,
		New: func() nodes.Node { return &lakeSQL{Dialect: "duckdb"} },
		Doc: "Runs a [script](lake-sql.md) over the lake's tables. Each statement is one Delta commit. " +
			"Name the nodes that write its tables or files in `after`.",
		Example: `- id: totals
  type: lake_sql
  sql: |
    CREATE TABLE IF NOT EXISTS sales.totals (store VARCHAR, total BIGINT);
    MERGE INTO sales.totals t USING (SELECT 'north' AS store, 12 AS total) s ON t.store = s.store
    WHEN MATCHED THEN UPDATE SET total = s.total
    WHEN NOT MATCHED THEN INSERT *;
`,
	}}
}

type lakeSQL struct {
	SQL        nodes.SQL `field:"sql,required,file" doc:"Statements, each ended by a semicolon."`
	Dialect    string    `field:"dialect" options:"duckdb|bigquery" doc:"With bigquery, a script has the meaning that BigQuery gives it, or is refused."`
	Shared     bool      `field:"shared" doc:"Tenants may change the same tables, because the script keeps their rows apart."`
	Repeatable bool      `field:"repeatable" doc:"Running the script twice does no harm, so a retry may."`
}

func (n *lakeSQL) Traits() nodes.Traits { return nodes.Traits{Repeatable: n.Repeatable} }

// SQLDialect is for builtin.Speaker.
func (n *lakeSQL) SQLDialect() sqltext.Dialect {
	return sqltext.Dialect{Engine: sqltext.Engine(n.Dialect)}
}

// unknown stands for each variable until the node runs.
const unknown = "later_value"

// Check parses the script with a name in each variable's place, and so cannot
// tell whether a line that has one is at fault.
func (n *lakeSQL) Check(report nodes.Report) {
	if !report.Known("sql") || !report.Known("dialect") {
		return
	}
	text, _, err := template.SQL(n.SQL.Text, n.SQLDialect(), func(string) (template.Value, error) {
		return template.Value{Value: unknown, Origin: template.Parameter}, nil
	})
	if fault, ok := errors.AsType[*template.Error](err); ok {
		err = &script.Error{Line: 1 + strings.Count(n.SQL.Text[:fault.Offset], "\n"), Err: err}
	} else if err == nil {
		_, err = lakesql.Parse(context.Background(), text, n.SQLDialect().Engine)
		if fault, ok := errors.AsType[*script.Error](err); ok && mayBeMended(text, fault) {
			return
		}
	}
	if err != nil {
		report.Errorf("sql", "%w", n.place(err))
	}
}

// mayBeMended reports whether the values of variables could make a fault go away.
func mayBeMended(text string, fault *script.Error) bool {
	message := strings.ToLower(fault.Error())
	if strings.Contains(message, unknown) {
		return true
	}
	if !strings.Contains(message, "syntax error") && !strings.Contains(message, " argument") && !strings.Contains(message, "must") {
		return false
	}
	// A variable may hold any part of the statement that the fault is in.
	lines := strings.SplitAfter(text, "\n")
	before, after := strings.Join(lines[:fault.Line-1], ""), strings.Join(lines[fault.Line:], "")
	after, _, _ = strings.Cut(after, ";")
	return strings.Contains(before[strings.LastIndexByte(before, ';')+1:]+lines[fault.Line-1]+after, unknown)
}

func (n *lakeSQL) at(line int) diag.Pos {
	return diag.Pos{File: n.SQL.File, Line: n.SQL.Line + line - 1}
}

// place gives a script's error its line in the file.
func (n *lakeSQL) place(err error) error {
	if fault, ok := errors.AsType[*script.Error](err); ok && n.SQL.File != "" {
		return n.at(fault.Line).Wrap(err)
	}
	return err
}

func (n *lakeSQL) Run(ctx context.Context, public nodes.Task) error {
	task := builtin.Of(public)
	text, err := task.SQL(n.SQL, builtin.Dialect(n.SQLDialect()))
	if err != nil {
		return err
	}
	parsed, err := lakesql.Parse(ctx, text, n.SQLDialect().Engine)
	if err != nil {
		return n.place(err)
	}
	lake, err := n.lake(ctx, task)
	if err != nil {
		return err
	}
	_, err = task.Join(n, func() (nodes.Transaction, error) {
		return &running{node: n, task: task, ctx: ctx, script: parsed, lake: lake}, nil
	})
	return err
}

func (n *lakeSQL) lake(ctx context.Context, task builtin.Task) (lakesql.Lake, error) {
	run := task.Run()
	lake := lakesql.Lake{
		Engine: engine.Options{Memory: run.MemoryLimit, TempDir: run.TempDir, Now: run.Now, Allocator: run.Memory},
		Stores: func(ctx context.Context, location string) (store.Store, error) {
			return task.Store(ctx, nodes.Path(location))
		},
	}
	if !n.Shared {
		lake.Permit = func(table *delta.Table, isExternal bool) ([]nodes.LedgerChange, error) {
			var target nodes.Target = query.DeltaTarget{Table: table}
			if isExternal {
				target = externalTable{target}
			}
			return task.Claim(ctx, table.Location(), target)
		}
	}
	location, err := task.Lake()
	if err != nil {
		return lake, err
	}
	if lake.ProjectDir, err = filepath.Abs(run.ProjectDir); err != nil {
		return lake, err
	}
	if lake.ScriptDir, err = filepath.Abs(filepath.Dir(n.SQL.File)); err != nil {
		return lake, err
	}
	folder, err := task.Store(ctx, location)
	lake.Tables = delta.Lake{Env: query.Delta(&query.Query{}, task), Store: folder}
	return lake, err
}

// running is a script that runs when its group commits, so that a failure
// elsewhere in the group still prevents it.
type running struct {
	node   *lakeSQL
	task   builtin.Task
	script *lakesql.Script
	lake   lakesql.Lake
	// ctx is the group's: a script may be long, so an interrupt must reach it.
	ctx     context.Context
	commits int
}

func (*running) Prepare(context.Context) error { return nil }

func (*running) Abort() {}

func (r *running) Commit(context.Context) error {
	err := r.script.Run(r.ctx, r.lake, r)
	if err != nil && r.commits > 0 {
		err = fmt.Errorf("%w\n%s before this one had already changed the lake", err, units.Count(r.commits, "statement"))
	}
	return r.node.place(err)
}

// Done is for lakesql.Observer.
func (r *running) Done(outcome lakesql.Outcome) {
	var changes []string
	for i, rows := range []int64{outcome.Inserted, outcome.Updated, outcome.Deleted} {
		if rows > 0 {
			r.task.Count(rows)
			changes = append(changes, units.Number(rows)+" "+[]string{"inserted", "updated", "deleted"}[i])
		}
	}
	message := outcome.Operation + " " + outcome.Table
	if !outcome.Changed {
		message += ": no change"
	} else if r.commits++; changes != nil {
		message += ": " + strings.Join(changes, ", ")
	}
	r.task.Logger().Info(message)
}

// Warn is for lakesql.Observer.
func (r *running) Warn(line int, message string) {
	r.task.Logger().Warn(fmt.Sprintf("%s: %s", r.node.at(line), message))
}

// externalTable has no rows in its own folder, and is not empty for that.
type externalTable struct{ nodes.Target }

func (externalTable) Describe(context.Context) (nodes.TargetInfo, error) {
	return nodes.TargetInfo{}, nil
}
