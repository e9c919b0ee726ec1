package database

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/mirror"
)

// A followed store is looked at this often. After each failure it waits twice as long, up to longestPause.
const (
	followEvery  = 2 * time.Second
	longestPause = 2 * time.Minute
)

// follow mirrors each store at least once, and then until a channel is closed. A store has failed if it failed the last time.
func (r *mirrorRun) follow(until <-chan struct{}) storeMethod {
	turns := make(chan struct{}, r.Parallel)
	return func(ctx context.Context, s *mirroredStore) (total *mirror.Report, err error) {
		follower := r.mirror.Follow(s.source)
		next := r.within(func(ctx context.Context, _ mirror.Source) (*mirror.Report, error) { return follower.Next(ctx) })
		for pause := followEvery; ; {
			turns <- struct{}{}
			due := time.Now().Add(followEvery)
			report, err := next(ctx, s)
			<-turns
			switch {
			case err == nil:
				pause, total = followEvery, r.noteCommit(s, total, report)
			case r.OnSourceError == "fail" || ctx.Err() != nil:
				return total, err
			default:
				pause = min(2*pause, longestPause)
				due = time.Now().Add(pause)
				r.task.Logger().Warn(fmt.Sprintf("store %q failed, and is tried again in %s: %v", s.Name, units.Duration(pause), err))
			}
			select {
			case <-until:
				return total, err
			default:
			}
			select {
			case <-until:
				return total, err
			case <-ctx.Done():
				return total, context.Cause(ctx)
			case <-time.After(time.Until(due)):
			}
		}
	}
}

// noteCommit tells at once what a followed store has brought, and adds that to its total.
func (r *mirrorRun) noteCommit(s *mirroredStore, total, report *mirror.Report) *mirror.Report {
	if report == nil {
		return total
	}
	for _, warning := range report.Warnings {
		r.task.Logger().Warn(s.Name + ": " + warning)
	}
	if total == nil {
		total = &mirror.Report{}
	}
	var changes []string
	for _, table := range report.Tables {
		if table.Inserted+table.Updated+table.Deleted > 0 {
			changes = append(changes, fmt.Sprintf("%s (%s inserted, %s updated, %s deleted)",
				table.Name, units.Number(table.Inserted), units.Number(table.Updated), units.Number(table.Deleted)))
		}
		at := slices.IndexFunc(total.Tables, func(other mirror.TableReport) bool { return other.Name == table.Name })
		if at < 0 {
			total.Tables = append(total.Tables, table)
			continue
		}
		sum := &total.Tables[at]
		sum.Rows, sum.Compared = table.Rows, sum.Compared || table.Compared
		sum.Inserted, sum.Updated, sum.Deleted = sum.Inserted+table.Inserted, sum.Updated+table.Updated, sum.Deleted+table.Deleted
		sum.Changes, sum.Notices = append(sum.Changes, table.Changes...), append(sum.Notices, table.Notices...)
	}
	if len(changes) > 0 {
		r.task.Logger().Info(s.Name + ": " + strings.Join(changes, ", "))
	}
	return total
}
