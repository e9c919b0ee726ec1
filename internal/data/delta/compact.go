package delta

import (
	"context"
	"encoding/json"
	"slices"
)

// Compaction is what [Table.Compact] did.
type Compaction struct {
	Version                  int64
	FilesRemoved, FilesAdded int
}

// Compact joins the small files of each partition, and rewrites those with deleted rows. No row changes.
func (t *Table) Compact(ctx context.Context) (done Compaction, err error) {
	err = untilSettled(ctx, func(context.Context) error { return nil }, func() error {
		tx, err := t.Begin(ctx)
		if err != nil {
			return err
		} else if tx.Base == nil {
			return t.missing()
		}
		defer tx.Abort()
		tx.rearranges = true
		if err := tx.rewrite(ctx, tx.Base.untidy(), "true"); err != nil {
			return err
		}
		done = Compaction{FilesRemoved: len(tx.removed), FilesAdded: len(tx.added)}
		done.Version, err = tx.Commit(ctx, "OPTIMIZE")
		return err
	})
	return done, err
}

// untidy lists the files that are worth compacting.
func (s *Snapshot) untidy() (files []int) {
	small := map[string][]int{}
	for i, f := range s.Files {
		if f.Size < s.fileSize()/2 || f.DeletionVector != nil {
			partition, _ := json.Marshal(cloneOrEmpty(f.PartitionValues)) // of texts, so it cannot fail
			small[string(partition)] = append(small[string(partition)], i)
		}
	}
	for _, together := range small {
		if len(together) > 1 || s.Files[together[0]].DeletionVector != nil {
			files = append(files, together...)
		}
	}
	slices.Sort(files)
	return files
}
