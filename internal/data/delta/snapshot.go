package delta

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"
)

// Snapshot is one version of a table. It must not be changed.
type Snapshot struct {
	Version int64
	// Files are in the order in which they were added.
	Files []*File

	table *Table
	definition
	// digest is that of the version's commit, or nil if only a checkpoint is left of it.
	digest *[sha256.Size]byte
	// These are kept for checkpoints and for vacuum.
	tombstones map[string]*removal
	apps       map[string]*appVersion
	domains    map[string]*domain
}

// Schema returns the table's columns. One that is NOT NULL is not Nullable.
func (s *Snapshot) Schema() *arrow.Schema {
	fields := arrowFields(s.columns, logicalName)
	for i, column := range s.columns {
		fields[i].Nullable = column.Nullable
	}
	return arrow.NewSchema(fields, nil)
}

// PartitionBy lists the partition columns.
func (s *Snapshot) PartitionBy() []string { return slices.Clone(s.metadata.PartitionColumns) }

// Snapshot returns the newest version. Its error wraps [ErrNoTable] if there is none.
func (t *Table) Snapshot(ctx context.Context) (*Snapshot, error) {
	log, err := t.list(ctx)
	if err != nil {
		return nil, err
	}
	return t.replay(ctx, log, log.newest)
}

// At returns a version of the table.
func (t *Table) At(ctx context.Context, version int64) (*Snapshot, error) {
	log, err := t.list(ctx)
	if err != nil {
		return nil, err
	}
	if log.newest >= 0 && (version < 0 || version > log.newest) {
		return nil, fmt.Errorf("the table %s has no version %d; its newest is %d", t.Location(), version, log.newest)
	}
	return t.replay(ctx, log, version)
}

// replay applies the log from the nearest checkpoint up to a version.
func (t *Table) replay(ctx context.Context, log *listing, version int64) (*Snapshot, error) {
	if log.newest < 0 {
		return nil, t.missing()
	}
	r := replay{files: map[string]int{}, Snapshot: &Snapshot{
		Version: version, table: t, tombstones: map[string]*removal{}, apps: map[string]*appVersion{}, domains: map[string]*domain{},
	}}
	start := log.checkpointFor(version)
	last, text, err := t.readCommit(ctx, version)
	switch {
	case err == nil && infoOf(last).Operation == dropOperation:
		return nil, t.missing()
	case err == nil:
		r.digest = new(sha256.Sum256(text))
	case !errors.Is(err, fs.ErrNotExist):
		return nil, err
	}
	if start >= 0 {
		if err := t.readCheckpoint(ctx, log.checkpoints[start], r.apply); err != nil {
			return nil, err
		}
	}
	for at := start + 1; at <= version; at++ {
		actions := last
		if at < version || last == nil {
			actions, _, err = t.readCommit(ctx, at)
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("version %d of the table %s cannot be read: its log has lost version %d, and no checkpoint stands in for it", version, t.Location(), at)
		} else if err != nil {
			return nil, err
		}
		for _, a := range actions {
			r.apply(a)
		}
	}
	r.Files = slices.DeleteFunc(r.Files, func(f *File) bool { return f == nil })
	if err := r.parse(); err != nil {
		return nil, fmt.Errorf("the table %s cannot be read: %w", t.Location(), err)
	}
	for _, file := range r.Files {
		r.adoptParsed(file)
	}
	return r.Snapshot, nil
}

// replay is a snapshot in the making, whose removed Files are nil.
type replay struct {
	*Snapshot
	// files has the place in Files of each path.
	files map[string]int
}

// identity tells a file apart from the same file with other rows deleted.
func identity(uri string, vector *deletionVector) string { return decoded(uri) + "\x00" + vector.id() }

func (r *replay) apply(a action) {
	if a.Protocol != nil {
		r.protocol = *a.Protocol
	}
	if a.Metadata != nil {
		r.metadata = *a.Metadata
	}
	if a.Txn != nil {
		r.apps[a.Txn.AppID] = a.Txn
	}
	if a.DomainMetadata != nil {
		r.domains[a.DomainMetadata.Domain] = a.DomainMetadata
		maps.DeleteFunc(r.domains, func(_ string, d *domain) bool { return d.Removed })
	}
	if gone := a.Remove; gone != nil {
		if at, ok := r.files[decoded(gone.Path)]; ok && r.Files[at].DeletionVector.id() == gone.DeletionVector.id() {
			r.Files[at] = nil
			delete(r.files, decoded(gone.Path))
		}
		r.tombstones[identity(gone.Path, gone.DeletionVector)] = gone
	}
	if file := a.Add; file != nil {
		if at, ok := r.files[decoded(file.Path)]; ok {
			r.Files[at] = nil
		}
		r.files[decoded(file.Path)], r.Files = len(r.Files), append(r.Files, file)
		delete(r.tombstones, identity(file.Path, file.DeletionVector))
	}
}
