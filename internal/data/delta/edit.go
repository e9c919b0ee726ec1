package delta

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/engine"
)

// Edit changes the rows that meet a condition. Its SQL is trusted, and calls the table t.
type Edit struct {
	// Set has pairs of a column's name and an expression. With none, the rows are deleted.
	Set   [][2]string
	Where string
}

// Tx is the load's transaction, for edits that are to show with its rows. The caller
// then commits the transaction itself, and starts again if that meets a conflict.
func (l *Load) Tx() *Tx { return l.tx }

// RemoveMissing deletes, after a merge, the rows of a scope whose keys it was not given, and counts them.
func (l *Load) RemoveMissing(ctx context.Context, scope []db.Match) (int64, error) {
	rows, err := l.replay(ctx)
	if err != nil {
		return 0, err
	}
	inScope, _ := l.tx.view(nil).within(ctx, scope)
	equal := join(l.spec.Keys, " AND ", func(key string) string { return fmt.Sprintf("s.%s = t.%[1]s", engine.Name(key)) })
	return l.tx.Edit(ctx, Edit{Where: fmt.Sprintf("%s AND NOT EXISTS (SELECT 1 FROM (%s) AS s WHERE %s)", inScope, rows, equal)})
}

// Edit changes rows as the transaction has them so far, and counts them. It writes anew only the files that have such rows.
func (tx *Tx) Edit(ctx context.Context, edit Edit) (changed int64, err error) {
	tx.Depend()
	var files []*File
	if tx.Base != nil {
		files = tx.Base.Files
	}
	current, inBase := tx.view(slices.Concat(files, tx.added)), len(files)
	live := slices.DeleteFunc(current.chosen(Scan{}), func(i int) bool { return i < inBase && tx.removed[i] })
	file := engine.Unused(current.Schema(), "file")
	rows, err := current.SQL(ctx, Scan{FileColumn: file, Only: live})
	if err != nil {
		return 0, err
	}
	var touched []int
	err = tx.table.env.each(ctx, fmt.Sprintf("SELECT %s, count(*) AS n FROM (%s) AS t WHERE %s GROUP BY 1", engine.Name(file), rows, edit.Where), func(row []any) error {
		touched, changed = append(touched, int(row[0].(int64))), changed+row[1].(int64)
		return nil
	})
	if err != nil || changed == 0 {
		return 0, err
	}
	slices.Sort(touched)
	rows, err = current.SQL(ctx, Scan{Only: touched})
	if err != nil {
		return 0, err
	}
	if err := tx.addQuery(ctx, edit.over(rows)); err != nil {
		return 0, err
	}
	for _, i := range touched {
		if i < inBase {
			err = tx.Remove(i)
		} else {
			tx.added = slices.DeleteFunc(tx.added, func(f *File) bool { return f == current.Files[i] })
			err = tx.table.store.Delete(ctx, decoded(current.Files[i].Path))
		}
		if err != nil {
			return 0, err
		}
	}
	return changed, nil
}

// over is a query of some rows as they are after the edit.
func (e Edit) over(rows string) string {
	if len(e.Set) == 0 {
		return fmt.Sprintf("SELECT * FROM (%s) AS t WHERE (%s) IS NOT TRUE", rows, e.Where)
	}
	items := make([]string, len(e.Set))
	for i, pair := range e.Set {
		items[i] = fmt.Sprintf("CASE WHEN %s THEN %s ELSE t.%s END AS %[3]s", e.Where, pair[1], engine.Name(pair[0]))
	}
	return fmt.Sprintf("SELECT * REPLACE (%s) FROM (%s) AS t", strings.Join(items, ", "), rows)
}
