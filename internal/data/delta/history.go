package delta

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sort"
	"time"
)

// Commit describes one version of a table.
type Commit struct {
	Version int64
	// Time is the one that the writer recorded or, with none, that of the commit's file.
	Time time.Time
	// Operation, its Parameters and the Engine are as the writer named them.
	Operation, Engine        string
	Parameters               map[string]any
	FilesAdded, FilesRemoved int
}

func (t *Table) describeCommit(ctx context.Context, log *listing, version int64) (Commit, error) {
	actions, _, err := t.readCommit(ctx, version)
	info := infoOf(actions)
	commit := Commit{
		Version: version, Operation: info.Operation, Engine: info.EngineInfo, Parameters: info.Parameters,
		Time: time.UnixMilli(cmp.Or(info.InCommitTimestamp, info.Timestamp, log.commits[version].Modified.UnixMilli())).In(t.env.Zone),
	}
	for _, a := range actions {
		if a.Add != nil {
			commit.FilesAdded++
		} else if a.Remove != nil {
			commit.FilesRemoved++
		}
	}
	return commit, err
}

// History returns the commits that the log still has, newest first. A limit of zero means all.
func (t *Table) History(ctx context.Context, limit int) ([]Commit, error) {
	log, err := t.list(ctx)
	if err != nil {
		return nil, err
	} else if log.newest < 0 || t.dropped(ctx, log) {
		return nil, t.missing()
	}
	versions := log.versions()
	if slices.Reverse(versions); limit > 0 {
		versions = versions[:min(limit, len(versions))]
	}
	commits := make([]Commit, len(versions))
	return commits, inParallel(ctx, versions, func(ctx context.Context, i int, version int64) (err error) {
		commits[i], err = t.describeCommit(ctx, log, version)
		return err
	})
}

// AsOf returns the version that was the newest at an instant.
func (t *Table) AsOf(ctx context.Context, instant time.Time) (*Snapshot, error) {
	log, err := t.list(ctx)
	if err != nil {
		return nil, err
	}
	versions := log.versions()
	if len(versions) == 0 {
		return nil, t.missing()
	}
	var commit Commit
	after := sort.Search(len(versions), func(i int) bool {
		if err == nil {
			commit, err = t.describeCommit(ctx, log, versions[i])
		}
		return commit.Time.After(instant)
	})
	if err != nil {
		return nil, err
	} else if after == 0 {
		const layout = "2006-01-02 15:04:05.999 -07:00"
		return nil, fmt.Errorf("the table %s has no version as old as %s; its oldest, %d, is of %s",
			t.Location(), instant.In(t.env.Zone).Format(layout), commit.Version, commit.Time.Format(layout))
	}
	return t.replay(ctx, log, versions[after-1])
}
