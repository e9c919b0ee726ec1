package database

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/starflow-etl/starflow/internal/base/retry"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/drivers"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

// endpoint holds the fields by which every node of the family names its databases.
type endpoint struct {
	Connection nodes.Connection `field:"connection" doc:"The name of one of the project's connections, a URL, or a key=value string."`
	Variable   string           `field:"connection_variable" doc:"The name of a variable that holds the connections."`
	Driver     string           `field:"driver" doc:"The kind of database, such as postgres or mysql, for a connection that does not show which."`
}

func (e *endpoint) check(report nodes.Report) {
	switch direct, byVariable := report.Has("connection"), report.Has("connection_variable"); {
	case direct && byVariable:
		report.Errorf("connection_variable", "give connection or connection_variable, not both")
	case !direct && !byVariable:
		report.Errorf("", "needs connection or connection_variable")
	}
	if e.Variable != "" && e.Variables() == nil {
		report.Errorf("connection_variable", "connection_variable takes the name of a variable, with no braces, and not its value")
	}
	if _, err := e.engine(); err != nil {
		report.Errorf("driver", "%v", err)
	}
}

func (e *endpoint) engine() (sqltext.Engine, error) {
	if e.Driver == "" {
		return "", nil
	}
	return sqltext.ParseEngine(e.Driver)
}

func (e *endpoint) Variables() []string {
	if _, isName := template.Lone("{" + e.Variable + "}"); !isName {
		return nil
	}
	return []string{e.Variable}
}

func (e *endpoint) Databases(task builtin.Task) ([]connstr.Source, error) {
	engine, err := e.engine()
	if err != nil {
		return nil, err
	}
	if e.Variable != "" {
		return task.Connections(e.Variable, engine)
	}
	source, err := task.Connection(e.Connection, engine)
	if err != nil {
		return nil, err
	}
	return []connstr.Source{source}, nil
}

func dialectOf(database connstr.Source) sqltext.Dialect {
	return sqltext.Dialect{Engine: database.Config.Engine}
}

// session puts up with no silence for longer than it would with work.
func session(task nodes.Task, create bool) db.Session {
	limits := builtin.Of(task).Limits()
	stall := cmp.Or(limits.StallTimeout, time.Minute)
	for _, limit := range []time.Duration{limits.QueryTimeout, builtin.Of(task).Timeout()} {
		stall = min(stall, cmp.Or(limit, stall))
	}
	return db.Session{Zone: task.Run().Now.Location(), Memory: task.Run().Memory, Create: create, StallTimeout: stall}
}

// sourceSession is the session for reading a source.
func sourceSession(task builtin.Task) db.Session {
	reading := session(task, false)
	reading.Bandwidth, _ = task.Limits().BytesPerSecond() // the project was refused otherwise
	return reading
}

// connect tries again after a transient error.
func connect(ctx context.Context, task builtin.Task, database connstr.Source, create bool) (conn db.Conn, err error) {
	err = persist(ctx, task, database.Name, func() error {
		conn, err = drivers.Connect(ctx, database.Config, session(task, create))
		return err
	})
	return conn, err
}

// persist repeats attempt while its error is transient. One that outlasts the node's retries is final.
func persist(ctx context.Context, task builtin.Task, name string, attempt func() error) error {
	failures := 0
	transient := func(err error) bool {
		_, final := errors.AsType[sentError](err)
		return !final && db.IsTransient(err)
	}
	err := retry.Do(ctx, func(line string) { task.Logger().Info(name + ": " + line) }, attempt, func(err error) (time.Duration, bool) {
		if _, advanced := errors.AsType[advancedError](err); advanced {
			failures = 0
		}
		failures++
		pause, again := task.Retry().Pause(failures)
		return pause, again && transient(err)
	})
	if transient(err) {
		return retry.Final{Err: err}
	}
	return err
}

// advancedError is the failure of a read that got further than the last, and can go on from there.
type advancedError struct{ error }

func (e advancedError) Unwrap() error { return e.error }

// sentError is the failure of a source some of whose rows have gone on, so that it can neither be read again nor be left out.
type sentError struct{ error }

func (e sentError) Unwrap() error { return e.error }
