package database

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

type execute struct {
	endpoint
	SQL         nodes.SQL `field:"sql,required,file" doc:"One or more statements."`
	Transaction bool      `field:"transaction" doc:"Set it to false for a statement that cannot run in a transaction, such as VACUUM."`
	Repeatable  bool      `field:"repeatable" doc:"Running the statements twice does no harm, so a retry may."`

	// many is set once the node is known to have several databases.
	many bool
}

var outsideTransaction = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?im)(?:^|;)\s*(VACUUM|(?:CREATE|DROP)\s+DATABASE|(?:CREATE(?:\s+UNIQUE)?|DROP)\s+INDEX\s+CONCURRENTLY)\b`)
})

func (e *execute) Check(report nodes.Report) {
	e.check(report)
	if found := outsideTransaction().FindStringSubmatch(e.SQL.Text); found != nil && e.Transaction && report.Known("transaction") {
		report.Warnf("sql", "%s cannot run within a transaction\nadd `transaction: false`", strings.ToUpper(found[1]))
	}
}

func (e *execute) Traits() nodes.Traits {
	return nodes.Traits{Repeatable: e.Repeatable, Writes: nodes.Effect{KeepsLedger: e.Transaction && !e.many}}
}

func (e *execute) Databases(task builtin.Task) ([]connstr.Source, error) {
	databases, err := e.endpoint.Databases(task)
	if len(databases) > 1 && !e.many {
		e.many = true
	}
	return databases, err
}

func (*execute) Address(nodes.Task) (string, error) { return "", nil }

func (e *execute) Open(ctx context.Context, public nodes.Task) (nodes.Target, error) {
	task := builtin.Of(public)
	databases, err := e.Databases(task)
	if err != nil {
		return nil, err
	}
	return openTarget(ctx, task, databases[0], "", nil)
}

func (e *execute) Statement(task builtin.Task, database connstr.Source) (string, error) {
	return task.SQL(e.SQL, builtin.Dialect(dialectOf(database)))
}

func (e *execute) Run(ctx context.Context, public nodes.Task) error {
	task := builtin.Of(public)
	databases, err := e.Databases(task)
	if err != nil {
		return err
	}
	if len(databases) > 1 || !e.Transaction {
		_, err := task.Join(e, func() (nodes.Transaction, error) { return &inTurn{e, task, databases, ctx}, nil })
		return err
	}
	shared, err := join(ctx, task, databases[0])
	if err != nil {
		return err
	}
	return e.enlist(task, shared)
}

func (e *execute) enlist(task builtin.Task, t *transaction) error {
	sql, err := task.SQL(e.SQL, builtin.Dialect(t.conn.Dialect()))
	if err != nil {
		return err
	}
	changed := t.tx.Exec(sql, task.Order())
	t.add(task, "", func() { task.Count(*changed) })
	return nil
}

// inTurn stands for statements that cannot be held in one open transaction. They
// run when the group commits, so that a failure elsewhere in it still prevents them.
type inTurn struct {
	*execute
	task      builtin.Task
	databases []connstr.Source
	// running is the group's context: this work may be long, so an interrupt must reach it.
	running context.Context
}

func (*inTurn) Prepare(context.Context) error { return nil }

func (*inTurn) Abort() {}

func (t *inTurn) Commit(context.Context) error {
	done := 0
	for _, database := range t.databases {
		if !t.task.Selected(database.Name) {
			continue
		}
		if err := t.runOn(t.running, database); err != nil && len(t.databases) == 1 {
			return err
		} else if err != nil {
			return fmt.Errorf("on %q: %w\nthe statements had already been committed on the %s before it", database.Name, err, units.Count(done, "database"))
		}
		done++
	}
	return nil
}

func (t *inTurn) runOn(ctx context.Context, database connstr.Source) error {
	if !t.Transaction {
		conn, err := connect(ctx, t.task, database, true)
		if err != nil {
			return err
		}
		defer conn.Close()
		sql, err := t.task.SQL(t.SQL, builtin.Dialect(conn.Dialect()))
		if err != nil {
			return err
		}
		changed, err := conn.Exec(ctx, sql)
		t.task.Count(changed)
		return err
	}
	own, err := begin(ctx, t.task, database)
	if err != nil {
		return err
	}
	defer own.Abort()
	if err := t.enlist(t.task, own); err != nil {
		return err
	}
	if err := own.Prepare(ctx); err != nil {
		return err
	}
	return own.Commit(ctx)
}
