package core

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/db"
)

// Overwrite and ReplaceWindow delete the rows in their reach, and insert the
// staged ones. Where another table refers to some of those rows, deleting them
// would fail or cascade, so the rows that come again are updated in place.

func (w *writer) replaces() bool {
	return w.load.Mode == db.Overwrite || w.load.Mode == db.ReplaceWindow
}

// findReferrers notes the foreign keys that point to a table which the load replaces.
func (w *writer) findReferrers(ctx context.Context) (err error) {
	w.referrers = nil
	if w.replaces() && w.table.exists {
		w.referrers, err = w.ForeignKeys(ctx, nil, []TableName{w.table.name})
		w.referrers = slices.DeleteFunc(w.referrers, func(key ForeignKey) bool { return key.Parent != w.table.name })
	}
	return err
}

// referredColumns are those of the rows that the first foreign key points to, or nil if the rows lack one.
func (w *writer) referredColumns() []Column {
	if len(w.referrers) == 0 {
		return nil
	}
	var columns []Column
	for _, name := range w.referrers[0].ParentColumns {
		i := slices.IndexFunc(w.bindings, func(b *binding) bool { return b.Name == name })
		if i < 0 {
			return nil
		}
		columns = append(columns, w.bindings[i].Column)
	}
	return columns
}

// referredBy selects the rows of t to which a row refers by a key.
func (w *writer) referredBy(key ForeignKey) string {
	return fmt.Sprintf("EXISTS (SELECT 1 FROM %s AS c WHERE %s)", key.Child.Quoted(w.Dialect()), w.refers(key, "c", "t"))
}

// firstReferrer names another table that refers to some of the selected rows, or gives "".
func (w *writer) firstReferrer(ctx context.Context, selected string) (table string, rows int64, err error) {
	for _, key := range w.referrers {
		if key.Child == key.Parent {
			continue
		}
		rows, err := w.count(ctx, w.table.quoted, allOf(selected, w.referredBy(key)))
		if err != nil || rows > 0 {
			return key.Child.String(), rows, err
		}
	}
	return "", 0, nil
}

// clear deletes the rows that the load replaces, unless other tables refer to them.
func (w *writer) clear(ctx context.Context) error {
	if !w.replaces() || w.direct {
		return nil
	}
	if err := w.checkReach(ctx); err != nil {
		return err
	}
	reach, err := w.inReach("t", w.read.Partial)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(w.steps, func(s *step) bool { return s.writer == nil }) { // a statement may have added a key
		if err := w.findReferrers(ctx); err != nil {
			return err
		}
	}
	referrer, _, err := w.firstReferrer(ctx, reach)
	switch {
	case err != nil:
		return err
	case referrer == "" && (reach == always || !w.refersToItself() || w.referredColumns() == nil):
		return w.delete(ctx, reach)
	case w.referredColumns() == nil:
		return fmt.Errorf("table %s refers to its rows by %s, which the new rows lack: load that too, or use mode upsert",
			referrer, strings.Join(w.referrers[0].ParentColumns, ", "))
	}
	w.inPlace = true
	return nil
}

// delete removes rows, and fails if the table's key to itself passed that on to others.
func (w *writer) delete(ctx context.Context, where string) error {
	var staying int64
	mayCascade := w.refersToItself() && where != always
	if mayCascade {
		var err error
		staying, err = w.count(ctx, w.table.quoted, "CASE WHEN "+where+" THEN 1 ELSE 0 END = 0 AND "+w.ownReferences())
		if err != nil {
			return err
		}
	}
	err := w.unchecked(ctx, func() error {
		deleted, err := w.Run(ctx, w.Delete(w.table.quoted, where))
		w.result.Deleted += deleted
		return err
	})
	if err != nil || !mayCascade {
		return err
	}
	left, err := w.count(ctx, w.table.quoted, w.ownReferences())
	if err == nil && left < staying {
		return fmt.Errorf("%d of its rows refer to rows that the load lacks", staying-left)
	}
	return err
}

// ownReferences selects the rows of t that refer to another row of the table.
func (w *writer) ownReferences() string {
	var conditions []string
	for _, key := range w.referrers {
		if key.Child == key.Parent {
			conditions = append(conditions, w.isSet(key))
		}
	}
	return anyOf(conditions...)
}

// isSet selects the rows of t that have a value in each column of a key.
func (w *writer) isSet(key ForeignKey) string {
	return allOf(mapEach(key.Columns, func(name string) string { return w.ref("t", Column{Name: name}) + " IS NOT NULL" })...)
}

// replace adds the staged rows, after clear.
func (w *writer) replace(ctx context.Context) error {
	if w.inPlace {
		return w.replaceInPlace(ctx)
	}
	w.late = w.checkReferences
	return w.unchecked(ctx, func() error { return w.insert(ctx, w.stage, always) })
}

func (w *writer) replaceInPlace(ctx context.Context) error {
	reach, _ := w.inReach("t", w.read.Partial) // clear has made it
	key := w.referredColumns()
	sameKey := allOf(mapEach(key, func(c Column) string { return wrap(c.Unstaged, w.ref("s", c)) + " = " + w.ref("t", c) })...)
	gone := allOf(reach, fmt.Sprintf("NOT EXISTS (SELECT 1 FROM %s AS s WHERE %s)", w.stage, sameKey))
	if !w.refersToItself() { // what can go now frees its unique values for the new rows
		free := mapEach(w.referrers, func(key ForeignKey) string { return "NOT " + w.referredBy(key) })
		if err := w.delete(ctx, allOf(gone, allOf(free...))); err != nil {
			return err
		}
	}
	kept, err := w.count(ctx, w.table.quoted, allOf(reach, fmt.Sprintf("EXISTS (SELECT 1 FROM %s AS s WHERE %s)", w.stage, sameKey)))
	if err != nil {
		return err
	}
	var set []assignment
	for _, b := range w.bindings {
		if !b.Identity && (b.Loose || !slices.Contains(namesOf(key), b.Name)) {
			set = append(set, assignment{b.Column, w.ref("s", b.Column)})
		}
	}
	err = w.unchecked(ctx, func() error {
		err := w.insert(ctx, w.stage, fmt.Sprintf("NOT EXISTS (SELECT 1 FROM %s AS t WHERE %s)", w.table.quoted, allOf(sameKey, reach)))
		if err == nil && len(set) > 0 {
			_, err = w.update(ctx, w.stage, set, allOf(sameKey, reach))
		}
		return err
	})
	if err != nil {
		return err
	}
	if w.result.Inserted+kept < w.staged {
		return fmt.Errorf("several of the rows have the same %s, by which other tables refer to them", strings.Join(namesOf(key), ", "))
	}
	w.result.Inserted += kept
	w.result.Deleted += kept
	w.late = func(ctx context.Context) error { return w.deleteGone(ctx, gone) }
	return nil
}

// deleteGone never lets a delete pass on to another table.
func (w *writer) deleteGone(ctx context.Context, gone string) error {
	referrer, rows, err := w.firstReferrer(ctx, gone)
	if err != nil {
		return err
	}
	if referrer != "" {
		return fmt.Errorf("table %s refers to %d of its rows that the load lacks: load both tables in one flow, or use mode upsert", referrer, rows)
	}
	if err := w.delete(ctx, gone); err != nil {
		return err
	}
	return w.checkReferences(ctx)
}

func (w *writer) refersToItself() bool {
	return slices.ContainsFunc(w.referrers, func(key ForeignKey) bool { return key.Child == key.Parent })
}

// unchecked runs work with foreign keys off, where they would be checked after
// each row of a table that refers to itself. checkReferences makes up for it.
func (w *writer) unchecked(ctx context.Context, work func() error) error {
	traits := w.Traits()
	if traits.Unchecked == "" || !w.refersToItself() {
		return work()
	}
	if _, err := w.Run(ctx, traits.Unchecked); err != nil {
		return err
	}
	err := work()
	_, restoreErr := w.Run(ctx, traits.Checked)
	return errors.Join(err, restoreErr)
}

func (w *writer) checkReferences(ctx context.Context) error {
	if w.Traits().Unchecked == "" || !w.refersToItself() {
		return nil
	}
	keys, err := w.ForeignKeys(ctx, []TableName{w.table.name}, nil)
	if err != nil {
		return err
	}
	for _, key := range keys {
		if key.Child != w.table.name {
			continue
		}
		unmatched := fmt.Sprintf("NOT EXISTS (SELECT 1 FROM %s AS p WHERE %s)", key.Parent.Quoted(w.Dialect()), w.refers(key, "t", "p"))
		orphans, err := w.count(ctx, w.table.quoted, allOf(w.isSet(key), unmatched))
		if err != nil {
			return err
		}
		if orphans > 0 {
			return fmt.Errorf("%d rows break the foreign key on %s: table %s has no such row", orphans, strings.Join(key.Columns, ", "), key.Parent)
		}
	}
	return nil
}
