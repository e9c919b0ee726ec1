// Package lakesql runs SQL scripts over the tables of a lake.
//
// A dialect parses a whole script, and hands over one statement at a time as DuckDB's
// SQL: see package script. Each statement reads its tables at one version, and is
// one Delta commit, or none if it changes nothing.
package lakesql

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/bigquery"
	"github.com/starflow-etl/starflow/internal/data/bigquery/scalar"
	"github.com/starflow-etl/starflow/internal/data/delta"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/formats"
	"github.com/starflow-etl/starflow/internal/data/lakesql/duck"
	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
	"github.com/starflow-etl/starflow/internal/data/store"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/nodes"
)

// Lake is where a script runs.
type Lake struct {
	// Tables needs no engine: a script has its own, for its views and its time zone.
	Tables delta.Lake
	Engine engine.Options
	// Stores opens the absolute path or the URL of an external table's files.
	Stores func(ctx context.Context, location string) (store.Store, error)
	// ProjectDir is what the lake's records of local files are relative to, and
	// ScriptDir what a script's paths are.
	ProjectDir, ScriptDir string
	// Permit, if set, is asked before a statement changes a table that is not temporary.
	// It returns changes to the table's ledger.
	Permit func(table *delta.Table, isExternal bool) ([]nodes.LedgerChange, error)
}

// Script is a script that has been parsed whole. Its errors with a line are a [*script.Error].
type Script struct {
	parsed  script.Script
	dialect sqltext.Engine
}

// Parse refuses all that can be refused without the lake. The dialect is DuckDB or BigQuery.
func Parse(ctx context.Context, text string, dialect sqltext.Engine) (_ *Script, err error) {
	s := &Script{dialect: dialect}
	switch dialect {
	case sqltext.BigQuery:
		s.parsed, err = bigquery.Parse(text)
	case sqltext.DuckDB:
		s.parsed, err = duck.Parse(ctx, text)
	default:
		err = fmt.Errorf("unknown dialect %q\nuse duckdb or bigquery", dialect)
	}
	return s, err
}

// Outcome is what one statement did to a table.
type Outcome struct {
	Line int
	// Operation is as in the table's history, such as MERGE.
	Operation, Table           string
	Inserted, Updated, Deleted int64
	// Changed is false where the statement wrote nothing.
	Changed bool
}

// Observer hears of a script's progress.
type Observer interface {
	Done(Outcome)
	Warn(line int, message string)
}

// Run carries out the statements in turn. Those before one that fails stay committed.
func (s *Script) Run(ctx context.Context, lake Lake, observer Observer) error {
	r, err := s.open(ctx, lake)
	if err != nil {
		return err
	}
	r.Observer = observer
	return errors.Join(s.parsed.Run(r), r.close())
}

// Query returns the rows of a script that is one SELECT. The caller releases them.
func Query(ctx context.Context, lake Lake, sql string, dialect sqltext.Engine) (_ array.RecordReader, err error) {
	s, err := Parse(ctx, sql, dialect)
	if err != nil {
		return nil, err
	}
	plan, ok := s.parsed.Query()
	if !ok {
		return nil, errors.New("the SQL must be one SELECT\nchange tables with a lake_sql node")
	}
	r, err := s.open(ctx, lake)
	if err != nil {
		return nil, err
	}
	statement, err := r.begin().plan(plan)
	var rows *engine.Relation
	if err == nil {
		rows, err = r.query(statement.(script.Select).SQL)
	}
	if err != nil {
		return nil, errors.Join(err, r.close())
	}
	return &result{rows, r, 1}, nil
}

// result closes its runner with its last reference.
type result struct {
	array.RecordReader
	runner *runner
	refs   int
}

func (r *result) Retain() { r.refs++ }

func (r *result) Release() {
	if r.refs--; r.refs == 0 {
		r.RecordReader.Release()
		_ = r.runner.close() // all that can fail is the removal of temporary files
	}
}

func (s *Script) open(ctx context.Context, lake Lake) (*runner, error) {
	folder, err := os.MkdirTemp(lake.Engine.TempDir, "lake-sql-")
	if err != nil {
		return nil, err
	}
	if s.dialect == sqltext.BigQuery {
		lake.Engine.Now = lake.Engine.Now.UTC()
	}
	env := &lake.Tables.Env
	env.Engine, env.Zone, env.TempDir = engine.New(lake.Engine), lake.Engine.Now.Location(), folder
	r := &runner{
		ctx: ctx, Lake: lake, engine: env.Engine, anyCase: s.dialect == sqltext.DuckDB, externals: map[script.Name]script.Table{},
		temporary: delta.Lake{Env: *env, Store: store.Folder(folder).Sub("tables")},
		files:     formats.Env{Engine: env.Engine, Memory: env.Memory, Logger: env.Logger, Node: env.Node, Zone: env.Zone, Stores: lake.Stores, TempDir: folder},
	}
	if s.dialect == sqltext.BigQuery {
		if err := r.engine.Define(scalar.Functions()...); err != nil {
			return nil, errors.Join(err, r.close())
		}
	}
	return r, nil
}
