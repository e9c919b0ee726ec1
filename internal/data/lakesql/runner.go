package lakesql

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/data/delta"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/formats"
	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
)

// maxAttempts bounds how often a statement is run while other writers get in before it.
const maxAttempts = 50

// runner is one run of a script. It implements script.Runner.
type runner struct {
	Lake
	Observer
	ctx    context.Context
	engine *engine.Engine
	files  formats.Env
	// temporary holds the script's own tables.
	temporary delta.Lake
	// anyCase means that the names of tables match in any letter case.
	anyCase bool
	// externals are those that have been read, once for the whole script.
	externals map[script.Name]script.Table
	relations int
}

func (r *runner) close() error { return errors.Join(r.engine.Close(), os.RemoveAll(r.files.TempDir)) }

// Run is for script.Runner.
func (r *runner) Run(line int, plan script.Plan) error {
	for attempt := 1; ; attempt++ {
		s := r.begin()
		err := s.withSuggestion(s.run(plan))
		s.end()
		if err == nil && s.outcome.Operation != "" {
			s.outcome.Line = line
			r.Done(s.outcome)
		}
		if !errors.Is(err, delta.ErrConflict) || attempt == maxAttempts {
			return err
		}
		select {
		case <-time.After(rand.N(time.Duration(attempt) * 40 * time.Millisecond)):
		case <-r.ctx.Done():
			return context.Cause(r.ctx)
		}
	}
}

func (r *runner) query(sql string) (*engine.Relation, error) {
	return r.engine.Select(r.ctx, engine.Step{SQL: sql, Trusted: true})
}

func (r *runner) schemaOf(sql string) (*arrow.Schema, error) {
	rows, err := r.query(sql)
	if err != nil {
		return nil, err
	}
	defer rows.Release()
	return rows.Schema(), nil
}

// each visits the records of a query.
func (r *runner) each(sql string, visit func(arrow.Record)) error {
	rows, err := r.query(sql)
	if err != nil {
		return err
	}
	defer rows.Release()
	for rows.Next() {
		visit(rows.Record())
	}
	return rows.Err()
}

// text returns the last value of a query's one column, or nil.
func (r *runner) text(sql string) (text *string, err error) {
	err = r.each(sql, func(record arrow.Record) {
		if column, ok := record.Column(0).(*array.String); ok && column.IsValid(column.Len()-1) {
			text = new(strings.Clone(column.Value(column.Len() - 1)))
		}
	})
	return text, err
}

func (r *runner) freshName() string {
	r.relations++
	return fmt.Sprint("starflow_", r.relations)
}

// statement is one attempt at a statement. It implements script.Catalog.
type statement struct {
	*runner
	// read holds the Delta tables that it reads, by their locations.
	read map[string]reading
	// tx is open once the statement has named the table that it writes.
	tx *delta.Tx
	// target is where that table is.
	target place
	// columns are those of the tables that it names.
	columns []string
	made    []string
	outcome Outcome
}

func (r *runner) begin() *statement { return &statement{runner: r, read: map[string]reading{}} }

func (s *statement) end() {
	s.tx.Abort()
	for _, relation := range slices.Backward(s.made) {
		_, _ = s.engine.Exec(s.ctx, "DROP "+relation) // or else it goes with the engine
	}
}

// make creates a VIEW or a TABLE that lasts for the statement, and counts a table's rows.
func (s *statement) make(kind, name, sql string) (int64, error) {
	rows, err := s.engine.Exec(s.ctx, fmt.Sprintf("CREATE %s %s AS SELECT * FROM (%s\n)", kind, name, sql))
	if err == nil {
		s.made = append(s.made, kind+" "+name)
	}
	return rows, err
}

func (s *statement) run(plan script.Plan) error {
	planned, err := s.plan(plan)
	if err != nil {
		return err
	}
	switch planned := planned.(type) {
	case script.CreateTable:
		return s.create(planned)
	case script.CreateExternal:
		return s.createExternal(planned)
	case script.Drop:
		return s.drop(planned)
	case script.Insert:
		return s.insert(planned)
	case script.Truncate:
		return s.truncate(planned.Name)
	case script.Change:
		return s.change(planned)
	}
	query := planned.(script.Select)
	if query.Text != nil {
		*query.Text, err = s.text(query.SQL)
		return err
	}
	return s.each(query.SQL, func(arrow.Record) {})
}

// withSuggestion adds the nearest name to DuckDB's error for an unknown column.
func (s *statement) withSuggestion(err error) error {
	var name string
	if failure, ok := errors.AsType[*engine.Error](err); ok {
		if _, mismatch := fmt.Sscanf(failure.Message, "unknown column %q", &name); mismatch == nil && suggest.Nearest(name, s.columns) != "" {
			return fmt.Errorf("%w\ndid you mean %q?", err, suggest.Nearest(name, s.columns))
		}
	}
	return err
}

// commit ends the statement's transaction. One that read its own table holds
// only if that has not changed since.
func (s *statement) commit(operation string, name script.Name) error {
	claim, err := s.permit(s.target)
	if err != nil {
		return err
	}
	s.tx.Record(claim)
	location := s.target.table.Location()
	if read, ok := s.read[location]; ok {
		if s.tx.Base == nil || s.tx.Base.Version != read.snapshot.Version {
			return fmt.Errorf("%w %s", delta.ErrConflict, location)
		}
		s.tx.Depend()
	}
	version, err := s.tx.Commit(s.ctx, operation)
	s.outcome.Operation, s.outcome.Table, s.outcome.Changed = operation, name.String(), s.tx.Base == nil || version != s.tx.Base.Version
	return err
}
