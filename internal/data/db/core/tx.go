package core

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

var errEnded = errors.New("the transaction has ended")

type tx struct {
	*conn
	// aborted ends whatever is running when Abort is called.
	aborted context.Context
	abort   context.CancelFunc

	// mutex guards the connection and all below.
	mutex    sync.Mutex
	steps    []*step
	recorded []recorded
	// claimed are the names to lock besides those of the loads' tables.
	claimed []string
	// sending is the writer whose rows the engine may not have flushed.
	sending *writer
	created []TableName
	// failed is the first error. After one, nothing can be committed.
	failed          error
	prepared, ended bool
}

// step is a load, or else statements.
type step struct {
	order   int
	writer  *writer
	sql     string
	changed int64
	// own means that sql is one INSERT, UPDATE or DELETE of Starflow's, which need not be looked through.
	own bool
}

func (c *conn) Begin(ctx context.Context) (db.Tx, error) {
	if err := c.Engine.Begin(ctx); err != nil {
		return nil, err
	}
	t := &tx{conn: c}
	t.aborted, t.abort = context.WithCancel(context.Background())
	return t, nil
}

// use runs work with the connection to itself. Unless that work is more rows
// of the same writer, it first waits for the rows under way.
func (t *tx) use(ctx context.Context, sender *writer, work func(context.Context) error) error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.ended {
		return errEnded
	}
	if t.failed != nil {
		return t.failed
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(t.aborted, cancel)()
	if t.failed = context.Cause(ctx); t.failed == nil && t.sending != sender {
		t.failed = t.flush(ctx)
	}
	if t.failed == nil {
		t.failed = work(ctx)
	}
	return t.failed
}

func (t *tx) flush(ctx context.Context) error {
	sender := t.sending
	if sender == nil {
		return nil
	}
	t.sending = nil
	if err := t.Flush(ctx); err != nil {
		return &db.StepError{Order: sender.load.Order, Err: sender.failure(err)}
	}
	return nil
}

func (t *tx) Exec(sql string, order int) *int64 { return t.add(&step{order: order, sql: sql}) }

// ExecOwn is [db.Tx.Exec] for one INSERT, UPDATE or DELETE that Starflow has written.
func ExecOwn(transaction db.Tx, sql string, order int) (changed *int64) {
	return transaction.(*tx).add(&step{order: order, sql: sql, own: true})
}

func (t *tx) add(s *step) (changed *int64) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.steps = append(t.steps, s)
	return &s.changed
}

func (t *tx) Prepare(ctx context.Context) error {
	return t.use(ctx, nil, t.prepare)
}

func (t *tx) prepare(ctx context.Context) error {
	if t.prepared {
		return nil
	}
	slices.SortStableFunc(t.steps, func(a, b *step) int { return cmp.Compare(a.order, b.order) })
	names := t.claimed
	for _, s := range t.steps {
		switch w := s.writer; {
		case w == nil:
		case w.load.Only && len(t.steps) > 1:
			return errors.New("a load that was to be the only step of its transaction is not")
		case w.read == nil:
			return &db.StepError{Order: s.order, Err: fmt.Errorf("the load into %s was not finished", w.table.name)}
		case !w.direct:
			names = append(names, LockName(w.table.name))
		}
	}
	slices.Sort(names) // one order for all, so that no two transactions wait for each other
	if err := t.Lock(ctx, slices.Compact(names)); err != nil {
		return err
	}
	if err := t.lockSubjects(ctx); err != nil {
		return err
	}
	steps, traits := t.steps, t.Traits()
	if traits.DDLCommits {
		var err error
		if steps, err = t.defineFirst(ctx); err != nil {
			return err
		}
	}
	if err := t.applySteps(ctx, steps); err != nil {
		return err
	}
	for _, each := range t.recorded {
		if err := t.applyLedger(ctx, each); err != nil {
			return err
		}
	}
	if traits.Verify != "" {
		if _, err := t.Run(ctx, traits.Verify); err != nil {
			return err
		}
	}
	t.prepared = true
	return nil
}

// Claim has a transaction wait, before it applies anything, for the others that have claimed a name.
func Claim(transaction db.Tx, name string) {
	t := transaction.(*tx)
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.claimed = append(t.claimed, name)
}

// LockName is what loads into a table lock. It is the same in any letter case,
// so that two spellings cannot both be created.
func LockName(table TableName) string { return strings.ToLower(table.String()) }

// apply runs the statements of a step.
func (t *tx) apply(ctx context.Context, s *step) (err error) {
	if s.own {
		s.changed, err = t.Run(ctx, s.sql)
		return err
	}
	script, err := insideTransaction(t.Dialect(), s.sql)
	if err == nil {
		s.changed, err = t.execute(ctx, script)
	}
	return err
}

// defineFirst does all that would end a transaction, starts one, and returns the steps that remain.
func (t *tx) defineFirst(ctx context.Context) ([]*step, error) {
	early := 0
	for i, s := range t.steps {
		if !s.own && slices.ContainsFunc(t.Dialect().Statements(s.sql), func(sql string) bool { return commits(t.Dialect(), sql) }) {
			early = i + 1
		}
	}
	for _, s := range t.steps[:early] {
		if s.writer != nil {
			return nil, &db.StepError{Order: t.steps[early-1].order, Err: fmt.Errorf(
				"a statement such as CREATE, ALTER or TRUNCATE would commit the load into %s too early: put this node after the load, with `after`", s.writer.table.name)}
		}
	}
	for i, s := range t.steps {
		var err error
		if i < early {
			err = t.apply(ctx, s)
		} else if s.writer != nil {
			err = s.writer.failure(s.writer.shape(ctx))
		}
		if err != nil {
			return nil, &db.StepError{Order: s.order, Err: err}
		}
	}
	_, err := t.Run(ctx, "START TRANSACTION")
	return t.steps[early:], err
}

func codeOf(dialect sqltext.Dialect, sql string) []sqltext.Token {
	return slices.DeleteFunc(dialect.Tokens(sql), sqltext.Token.Blank)
}

// commits reports whether a statement ends a transaction where DDL does.
func commits(dialect sqltext.Dialect, sql string) bool {
	code := codeOf(dialect, sql)
	return len(code) > 1 && !code[1].Is("TEMPORARY") &&
		isAny(code[0], "CREATE", "RECREATE", "ALTER", "DROP", "RENAME", "TRUNCATE", "GRANT", "REVOKE", "LOCK", "ANALYZE", "OPTIMIZE", "REPAIR", "CHECK", "FLUSH")
}

// insideTransaction splits a script, and drops its own BEGIN and COMMIT, which
// would end the transaction that it runs in.
func insideTransaction(dialect sqltext.Dialect, script string) ([]string, error) {
	var kept []string
	for _, sql := range dialect.Statements(script) {
		code := slices.DeleteFunc(codeOf(dialect, sql), func(token sqltext.Token) bool {
			return isAny(token, "TRANSACTION", "WORK", "DEFERRED", "IMMEDIATE", "EXCLUSIVE")
		})
		switch {
		case len(code) == 1 && isAny(code[0], "BEGIN", "START", "COMMIT", "END"):
		case len(code) > 0 && isAny(code[0], "START", "COMMIT", "ROLLBACK", "ABORT") && (len(code) == 1 || !code[1].Is("TO")):
			return nil, fmt.Errorf("%s would end the transaction that the flow's writes share: remove it", strings.ToUpper(code[0].Text))
		default:
			kept = append(kept, sql)
		}
	}
	return kept, nil
}

func (t *tx) Commit(ctx context.Context) error {
	return t.use(ctx, nil, func(ctx context.Context) error {
		if err := t.prepare(ctx); err != nil {
			return err
		}
		if err := t.Engine.Commit(ctx); err != nil {
			// The server may have committed before the connection broke: neither retry nor drop anything.
			t.created = nil
			return errors.New("committing: " + err.Error())
		}
		t.ended = true
		return nil
	})
}

func (t *tx) Abort() {
	t.abort()
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if !t.ended {
		t.ended = true
		t.Rollback(t.created)
	}
}
