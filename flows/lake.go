package flows

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/delta"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/lakesql"
	"github.com/starflow-etl/starflow/internal/data/store"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/exec"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
)

// Lake is a project's Delta tables. Its methods take a table's name, such as
// sales.orders, or the path or URL of any table. Their errors are an [*Error].
type Lake struct {
	project *bind.Flow
	options Options
}

// OpenLake returns the lake of the project in or above a folder, as options.Tenant sees it.
func OpenLake(dir string, options Options) (*Lake, error) {
	blank, err := bind.Blank(dir)
	if err != nil {
		return nil, fault.Publish(err, nil)
	}
	return &Lake{blank, options}, nil
}

// use calls work with the lake open.
func (l *Lake) use(ctx context.Context, work func(*exec.Run, delta.Lake) error) error {
	r := exec.New(l.project, l.options, exec.Config{})
	return r.Do(ctx, func() error {
		location, err := r.Flow.Project.Lake(r.Base.Lookup)
		if err != nil {
			return fault.Invalid{err}
		}
		folder, err := r.OpenStore(ctx, location)
		if err != nil {
			return err
		}
		sql := engine.New(engineOptions(r))
		defer sql.Close()
		return work(r, delta.Lake{Store: folder, Env: delta.Env{
			Engine: sql, Memory: r.Info().Memory, TempDir: r.Info().TempDir, Zone: r.Info().Now.Location(), Clock: time.Now, Logger: r.Logger(),
		}})
	})
}

func engineOptions(r *exec.Run) engine.Options {
	return engine.Options{Memory: r.Info().MemoryLimit, TempDir: r.Info().TempDir, Now: r.Info().Now, Allocator: r.Info().Memory}
}

// useTable calls work with a table, given by its name or its location.
func (l *Lake) useTable(ctx context.Context, name string, work func(*delta.Table) error) error {
	return l.use(ctx, func(r *exec.Run, lake delta.Lake) (err error) {
		if !strings.ContainsAny(name, `/\`) && !strings.HasPrefix(name, ".") {
			table, err := lake.Table(name)
			if err != nil {
				return fault.Invalid{err}
			}
			return lake.Suggest(ctx, name, work(table))
		}
		if !store.IsURL(name) {
			if name, err = filepath.Abs(name); err != nil {
				return err
			}
		}
		folder, err := r.OpenStore(ctx, name)
		if err != nil {
			return err
		}
		return work(delta.Open(lake.Env, folder))
	})
}

// LakeTable describes the newest version of a table.
type LakeTable struct {
	Name    string `json:"name"`
	Version int64  `json:"version"`
	// Rows is nil where the log does not count them.
	Rows        *int64   `json:"rows"`
	Files       int      `json:"files"`
	Bytes       int64    `json:"bytes"`
	PartitionBy []string `json:"partition_by,omitempty"`
	// External means that it is a lake_sql script's table over plain files, which has no figures.
	External bool `json:"external,omitempty"`
	// Error says why the table cannot be read, in place of the figures.
	Error string `json:"error,omitempty"`
}

// Tables lists the tables by name.
func (l *Lake) Tables(ctx context.Context) ([]LakeTable, error) {
	tables := []LakeTable{}
	err := l.use(ctx, func(r *exec.Run, lake delta.Lake) error {
		externals, err := lakesql.Externals(ctx, lake.Store)
		if err != nil {
			return err
		}
		for _, name := range externals {
			tables = append(tables, LakeTable{Name: name, External: true})
		}
		names, err := lake.Tables(ctx)
		for _, name := range names {
			table, err := describeTable(ctx, lake, name)
			if errors.Is(err, delta.ErrNoTable) { // it has been dropped since
				continue
			} else if err != nil {
				table.Error = r.Masker.MaskMessage(err.Error())
			}
			tables = append(tables, table)
		}
		return errors.Join(err, context.Cause(ctx))
	})
	slices.SortFunc(tables, func(a, b LakeTable) int { return strings.Compare(a.Name, b.Name) })
	return tables, err
}

// Query passes the rows of one SELECT over the tables to read. The dialect is "duckdb" or "bigquery".
func (l *Lake) Query(ctx context.Context, sql, dialect string, read func(array.RecordReader) error) error {
	return l.use(ctx, func(r *exec.Run, lake delta.Lake) error {
		dir, err := filepath.Abs(r.Info().ProjectDir)
		if err != nil {
			return err
		}
		over := lakesql.Lake{Tables: lake, Engine: engineOptions(r), Stores: r.OpenStore, ProjectDir: dir, ScriptDir: dir}
		rows, err := lakesql.Query(ctx, over, sql, sqltext.Engine(dialect))
		if err != nil {
			return err
		}
		defer rows.Release()
		if err := read(rows); err != nil {
			return err
		}
		return rows.Err()
	})
}

func describeTable(ctx context.Context, lake delta.Lake, name string) (LakeTable, error) {
	described := LakeTable{Name: name}
	table, err := lake.Table(name)
	if err != nil {
		return described, err
	}
	snapshot, err := table.Snapshot(ctx)
	if err != nil {
		return described, err
	}
	described.Version, described.Files, described.PartitionBy = snapshot.Version, len(snapshot.Files), snapshot.PartitionBy()
	if rows, known := snapshot.Rows(); known {
		described.Rows = &rows
	}
	for _, file := range snapshot.Files {
		described.Bytes += file.Size
	}
	return described, nil
}

// LakeCommit describes one version of a table.
type LakeCommit struct {
	Version int64     `json:"version"`
	Time    time.Time `json:"timestamp"`
	// Operation, Engine and Parameters are as the commit's writer named them.
	Operation    string         `json:"operation"`
	Engine       string         `json:"engine,omitempty"`
	Parameters   map[string]any `json:"parameters,omitempty"`
	FilesAdded   int            `json:"files_added"`
	FilesRemoved int            `json:"files_removed"`
}

// History returns a table's newest versions, newest first. A limit of zero means all.
func (l *Lake) History(ctx context.Context, table string, limit int) ([]LakeCommit, error) {
	commits := []LakeCommit{}
	err := l.useTable(ctx, table, func(table *delta.Table) error {
		found, err := table.History(ctx, limit)
		for _, commit := range found {
			commits = append(commits, LakeCommit(commit))
		}
		return err
	})
	return commits, err
}

// LakeCompaction is what [Lake.Compact] did.
type LakeCompaction struct {
	Table        string `json:"table"`
	Version      int64  `json:"version"`
	FilesRemoved int    `json:"files_removed"`
	FilesAdded   int    `json:"files_added"`
}

// Compact joins a table's small files in one commit, which changes no row.
func (l *Lake) Compact(ctx context.Context, table string) (LakeCompaction, error) {
	var done delta.Compaction
	err := l.useTable(ctx, table, func(table *delta.Table) (err error) {
		done, err = table.Compact(ctx)
		return err
	})
	return LakeCompaction{table, done.Version, done.FilesRemoved, done.FilesAdded}, err
}

// VacuumOptions say what [Lake.Vacuum] keeps.
type VacuumOptions struct {
	// Retain is how far back versions stay readable. Nil means the table's own retention, by default 7 days.
	Retain *time.Duration
	// Force allows less than that, which is safe only while nothing else uses the table.
	Force  bool
	DryRun bool
}

// LakeVacuum lists the files that [Lake.Vacuum] deleted, or would.
type LakeVacuum struct {
	Table string   `json:"table"`
	Files []string `json:"files"`
	Bytes int64    `json:"bytes"`
}

// Vacuum deletes the files that no version of a table within the retention needs.
func (l *Lake) Vacuum(ctx context.Context, table string, options VacuumOptions) (LakeVacuum, error) {
	done := LakeVacuum{Table: table, Files: []string{}}
	err := l.useTable(ctx, table, func(table *delta.Table) error {
		if options.Retain != nil && *options.Retain < 0 {
			return fault.Invalid{fmt.Errorf("the retention cannot be %s", options.Retain)}
		}
		files, err := table.Vacuum(ctx, delta.VacuumOptions(options))
		for _, file := range files {
			done.Files, done.Bytes = append(done.Files, file.Key), done.Bytes+file.Size
		}
		return err
	})
	return done, err
}
