package database

import (
	"context"
	"regexp"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

type execute struct {
	targets
	SQL         nodes.SQL `field:"sql,required,file" doc:"One or more statements."`
	Transaction bool      `field:"transaction" doc:"Set it to false for a statement that cannot run in a transaction, such as VACUUM."`
	Repeatable  bool      `field:"repeatable" doc:"Running the statements twice does no harm, so a retry may."`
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
	traits := nodes.Traits{Repeatable: e.Repeatable, Writes: nodes.Effect{KeepsLedger: e.Transaction}}
	if e.many {
		return spread(traits)
	}
	return traits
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
	if e.many {
		return task.Distribute(ctx, e.distribution(e.on))
	}
	if !e.Transaction {
		_, err := task.Join(e, func() (nodes.Transaction, error) {
			return &unwrapped{execute: e, task: task, database: databases[0], running: ctx}, nil
		})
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

// on is the node that runs the statements on one of the databases.
func (e *execute) on(database connstr.Source) nodes.Node {
	one := *e
	one.narrow(database)
	return &one
}

// unwrapped stands for statements that run in no transaction. They run when the
// group commits, so that a failure elsewhere in it still prevents them.
type unwrapped struct {
	*execute
	task     builtin.Task
	database connstr.Source
	// running is the group's context: this work may be long, so an interrupt must reach it.
	running context.Context
	conn    db.Conn
}

// Prepare connects, so that a database which is down leaves no doubt of what has run.
func (u *unwrapped) Prepare(ctx context.Context) error {
	conn, err := connect(ctx, u.task, u.database, true)
	if err == nil {
		u.conn = conn
	}
	return err
}

func (u *unwrapped) Commit(context.Context) error {
	sql, err := u.task.SQL(u.SQL, builtin.Dialect(u.conn.Dialect()))
	if err != nil {
		return err
	}
	changed, err := u.conn.Exec(u.running, sql)
	u.task.Count(changed)
	return err
}

func (u *unwrapped) Abort() {
	if u.conn != nil {
		_ = u.conn.Close()
		u.conn = nil
	}
}
