package database

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/apache/arrow/go/v17/arrow"
	"golang.org/x/sync/errgroup"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

// fanOut is one run of an extract.
//
// A stream has one schema, so with several sources it first asks each what its
// columns are, and then reads them. See [earlyReads] for the exception.
type fanOut struct {
	*extract
	task        builtin.Task
	all         []connstr.Source
	sources     []*source
	early       earlyReads
	incremental *builtin.Incremental

	// stacked holds the sources' columns, and schema adds source_column to them.
	stacked, schema *arrow.Schema
	out             nodes.Output

	mu      sync.Mutex
	notices []db.Notice
}

// source is one database of a fan-out.
type source struct {
	connstr.Source
	schema *arrow.Schema
	early  *earlyRows
	rows   int64
	// sawNull means that the query gave a row whose cursor is NULL, and unseen counts those that it did not give.
	sawNull bool
	unseen  int64
	err     error
}

func newFanOut(e *extract, task builtin.Task, all []connstr.Source) *fanOut {
	f := &fanOut{extract: e, task: task, all: all, incremental: task.Incremental()}
	for _, database := range all {
		if task.Selected(database.Name) {
			f.sources = append(f.sources, &source{Source: database})
		}
	}
	return f
}

func (f *fanOut) run(ctx context.Context) error {
	if len(f.sources) == 0 { // the run is for other sources, yet the columns are needed
		first := &source{Source: f.all[0]}
		if err := f.describe(ctx, first); err != nil {
			return err
		}
		return f.open(first.schema)
	}
	defer func() {
		for _, s := range f.sources {
			s.early.release()
		}
	}()
	f.early.sources = len(f.sources)
	f.early.proven = f.followsOn()
	if len(f.sources) > 1 {
		if err := f.each(ctx, f.survey); err != nil {
			return err
		}
		stacked, err := f.stack()
		if err != nil {
			return err
		}
		if err := f.open(stacked); err != nil {
			return err
		}
	}
	if err := f.each(ctx, f.deliver); err != nil {
		return err
	}
	warnOfNotices(f.task, f.notices)
	f.reportNulls()
	return nil
}

func (f *fanOut) open(stacked *arrow.Schema) (err error) {
	if f.stacked, f.schema = stacked, stacked; f.SourceColumn != "" {
		if f.schema, err = withLabel(stacked, f.SourceColumn, "source_column"); err != nil {
			return err
		}
	}
	f.out = f.task.Output("", f.schema)
	return nil
}

// healthy lists the sources that have not failed.
func (f *fanOut) healthy() []*source {
	return slices.DeleteFunc(slices.Clone(f.sources), func(s *source) bool { return s.err != nil })
}

// tolerant reports whether the node goes on after a source has failed.
func (f *fanOut) tolerant() bool { return f.Traits().Reads.Continues && len(f.sources) > 1 }

// each does a step for every healthy source, several at a time.
func (f *fanOut) each(ctx context.Context, step func(context.Context, *source) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(f.Parallel)
	for _, s := range f.healthy() {
		group.Go(func() error {
			err := diag.Guard(func() error { return step(ctx, s) })
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			return f.fail(s, err)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if len(f.healthy()) == 0 {
		return fmt.Errorf("all %d sources failed; the first was %q: %w", len(f.sources), f.sources[0].Name, f.sources[0].err)
	}
	return nil
}

// fail records a source's error, if any, and returns it unless the others go on.
func (f *fanOut) fail(s *source, err error) error {
	if err == nil {
		return nil
	}
	s.err = err
	f.task.SourceProgress(s.Name, builtin.SourceState{Done: true, Err: err})
	if _, final := errors.AsType[sentError](err); f.tolerant() && !final {
		f.task.Logger().Warn(fmt.Sprintf("source %q failed, and is left out: %v", s.Name, err))
		return nil
	}
	if f.Variable == "" {
		return err
	}
	return fmt.Errorf("source %q: %w", s.Name, err)
}
