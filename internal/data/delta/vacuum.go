package delta

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/store"
)

// VacuumOptions say what [Table.Vacuum] keeps.
type VacuumOptions struct {
	// Retain is how far back versions stay readable. Nil means the table's own retention.
	Retain *time.Duration
	// Force allows less than that.
	Force  bool
	DryRun bool
}

// Vacuum deletes the data files that no version within the retention has, and
// the expired part of the log. It returns those files.
func (t *Table) Vacuum(ctx context.Context, options VacuumOptions) ([]store.Object, error) {
	// The files are listed first, so that the log accounts for all that were committed by then.
	files, err := t.dataFiles(ctx)
	if err != nil {
		return nil, err
	}
	log, err := t.list(ctx)
	if err != nil {
		return nil, err
	}
	s, err := t.replay(ctx, log, log.newest)
	if err != nil {
		return nil, err
	} else if err := s.protocol.checkWritable(); err != nil {
		return nil, t.unwritable(err)
	}
	retention, err := s.retention()
	if err != nil {
		return nil, err
	}
	if options.Retain != nil {
		if *options.Retain < retention && !options.Force {
			return nil, fmt.Errorf("the retention of %s is %s, and keeping less could delete files that a run is reading or writing\nif none is, add --force",
				t.Location(), units.Duration(retention))
		}
		retention = *options.Retain
	}
	cutoff := t.env.Clock().Add(-retention)
	needed, err := s.neededSince(ctx, log, cutoff)
	if err != nil {
		return nil, err
	}
	files = slices.DeleteFunc(files, func(file store.Object) bool {
		need, logged := needed[file.Key]
		return need || !logged && file.Modified.After(cutoff)
	})
	expired, err := s.expiredLog(log, retention)
	if files = append(files, expired...); err != nil || options.DryRun {
		return files, err
	}
	return files, t.delete(ctx, files)
}

// neededSince tells, of each key that the log knows, whether a version since an instant has it.
func (s *Snapshot) neededSince(ctx context.Context, log *listing, cutoff time.Time) (map[string]bool, error) {
	t, needed := s.table, map[string]bool{}
	note := func(uri string, vector *deletionVector, need bool) error {
		key, err := t.keyOf(uri)
		if err != nil {
			return err
		}
		needed[key] = needed[key] || need
		key, err = t.vectorKey(vector)
		needed[key] = needed[key] || need
		return err
	}
	for _, f := range s.Files {
		if err := note(f.Path, f.DeletionVector, true); err != nil {
			return nil, err
		}
	}
	var removals []*removal
	for _, gone := range s.tombstones {
		removals = append(removals, gone)
	}
	// A checkpoint forgets removals after the table's own retention, which may be the shorter.
	checkpoint := log.checkpointFor(s.Version)
	for version, commit := range log.commits {
		if version > checkpoint || commit.Modified.Before(cutoff) {
			continue
		}
		actions, _, err := t.readCommit(ctx, version)
		if err != nil {
			return nil, err
		}
		for _, a := range actions {
			if a.Remove != nil {
				removals = append(removals, a.Remove)
			}
		}
	}
	for _, gone := range removals {
		if err := note(gone.Path, gone.DeletionVector, gone.DeletionTimestamp > cutoff.UnixMilli()); err != nil {
			return nil, err
		}
	}
	return needed, nil
}

// expiredLog returns the log's files from before the newest checkpoint that is past the log's retention.
func (s *Snapshot) expiredLog(log *listing, atLeast time.Duration) ([]store.Object, error) {
	retention, err := s.duration("delta.logRetentionDuration", 30*24*time.Hour)
	if err != nil || strings.EqualFold(s.metadata.Configuration["delta.enableExpiredLogCleanup"], "false") {
		return nil, err
	}
	cutoff, kept := s.table.env.Clock().Add(-max(retention, atLeast)), int64(0)
	for version := range log.checkpoints {
		if commit, ok := log.commits[version]; ok && commit.Modified.Before(cutoff) {
			kept = max(kept, version)
		}
	}
	return slices.DeleteFunc(slices.Clone(log.all), func(file store.Object) bool {
		version, _, ok := splitLogName(file.Key)
		return !ok || version >= kept
	}), nil
}
