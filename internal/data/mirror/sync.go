package mirror

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// Sync makes a store's part of the target equal to the store, as of one moment.
// If it fails, the target has at most gained some rows of a first load.
func (m *Mirror) Sync(ctx context.Context, source Source) (*Report, error) {
	return m.syncByLog(ctx, source, &pass{}, false)
}

// sync compares, if thorough, even the tables that have a cursor.
func (m *Mirror) sync(ctx context.Context, source Source, thorough bool) (*Report, error) {
	// Rows that were copied by hand, in a table with no primary key, take one pass to be removed and one to come back.
	const passes = 3
	var report *Report
	for range passes {
		again := false
		err := m.visit(ctx, source, func(s *store) error {
			s.thorough = thorough
			err := s.sync(ctx)
			if report == nil {
				report = s.report()
			}
			again = s.again
			return err
		})
		if err != nil {
			return nil, err
		}
		if !again {
			break
		}
		thorough = true
	}
	return report, nil
}

func (s *store) report() *Report {
	return &Report{Tables: mapEach(s.tables, func(t *table) TableReport { return t.report }), Warnings: s.warnings}
}

// isFirstLoad is also true of a table whose rows are gone from the target.
func (t *table) isFirstLoad() bool {
	return t.old == nil || t.held == 0 && (t.old.Rows > 0 || t.into == nil)
}

// update is the one transaction in which a store's changes show. It begins when it is first needed.
type update struct {
	target session
	tx     transaction
	// checks run once it is prepared.
	checks []func() error
}

func (u *update) begin(ctx context.Context) (transaction, error) {
	if u.tx != nil {
		return u.tx, nil
	}
	tx, err := u.target.begin(ctx)
	if err == nil {
		u.tx = tx
	}
	return tx, err
}

// prepare does the reading that comes before any row is fetched.
func (s *store) prepare(ctx context.Context) error {
	err := s.each(s.tables, func(t *table) (err error) {
		t.recent, err = t.advance(ctx)
		if err != nil {
			return err
		}
		return t.checkReadable(ctx)
	})
	if err != nil {
		return err
	}
	return s.survey(ctx)
}

func (s *store) sync(ctx context.Context) error {
	if s.isIdle() {
		return nil
	}
	if err := s.reserve(ctx, s.target); err != nil {
		return err
	}
	if err := s.prepare(ctx); err != nil {
		return err
	}
	loaded := map[*table]bool{}
	err := s.each(s.tables, func(t *table) error {
		if !t.isFirstLoad() {
			return nil
		}
		loaded[t] = true
		return t.loadInPieces(ctx)
	})
	if err != nil {
		return err
	}
	u := &update{target: s.target}
	defer func() {
		if u.tx != nil {
			u.tx.Abort()
		}
	}()
	if err := s.each(s.tables, func(t *table) error { return t.stage(ctx, u, loaded[t]) }); err != nil {
		return err
	}
	release := func() error {
		s.release()
		return nil
	}
	if err := together(release, func() error { return s.commitUpdate(ctx, u) }); err != nil {
		return err
	}
	return s.recount(ctx)
}

// commitUpdate adds the store's entries to the update, and commits it if anything has changed.
func (s *store) commitUpdate(ctx context.Context, u *update) error {
	old, fresh := s.changedEntries(u.tx != nil)
	if len(fresh) == 0 {
		return u.check()
	}
	tx, err := u.begin(ctx)
	if err != nil {
		return err
	}
	unchanged, err := replaceEntries(ctx, s.target, tx, s.spec.Memory, old, fresh)
	if err != nil {
		return err
	}
	return commit(ctx, tx, unchanged, u.check)
}

func (u *update) check() error {
	for _, check := range u.checks {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

// checkReadable refuses, before any piece of a first load is committed, a table that
// cannot be read or masked, or whose keys under settings do not tell its rows apart.
func (t *table) checkReadable(ctx context.Context) error {
	if t.isFirstLoad() {
		if _, err := t.describe(ctx); err != nil {
			return fmt.Errorf("%w\nmend that, or leave the table out with \"!%s\" under tables", err, t.origin)
		}
	}
	if len(t.settings.Keys) == 0 || t.logged != nil || slices.Equal(t.from.Key, mapEach(t.key, func(c column) string { return c.Name })) {
		return nil
	}
	keys := strings.Join(mapEach(t.key, t.ref), ", ")
	rows, err := t.query(ctx, "COUNT(*) AS n", everyRow+" GROUP BY "+keys+" HAVING COUNT(*) > 1")
	if err != nil {
		return err
	}
	defer rows.Release()
	if rows.Next() {
		return fmt.Errorf("several rows have the same %s, so that is no key\nname other keys under settings, or none with keys: []", strings.Join(t.settings.Keys, ", "))
	}
	return rows.Err()
}

// stage adds a table's changes to the update. If loaded, its new rows have been committed already.
func (t *table) stage(ctx context.Context, u *update, loaded bool) error {
	l := &loader{table: t, begin: u.begin}
	send := t.carrying(l.write)
	var err error
	switch {
	case loaded:
	case t.logged != nil:
		err = t.fetchLogged(ctx, send)
	case t.recent != "":
		err = t.fetchRecent(ctx, send)
	default:
		err = t.transfer(ctx, send)
	}
	if err != nil {
		return err
	}
	if t.report.Compared {
		t.report.Rows = t.held - t.staleRows + t.fetched
	}
	if t.logged == nil {
		t.now.Rows = t.report.Rows
	}
	before := t.fetched
	if len(t.shrunk) > 0 && len(t.key) == 0 {
		if err := t.refetchShrunk(ctx, send); err != nil {
			return err
		}
	}
	t.again = t.again || len(t.shrunk) > 0 && len(t.key) > 0
	resent := t.fetched - before
	if err := l.finish(ctx); err != nil {
		return err
	}
	unfiltered, err := t.countUnfiltered(ctx)
	if err != nil {
		return err
	}
	removed, err := t.stageEdits(ctx, u)
	u.checks = append(u.checks, l.account, func() error {
		t.report.Inserted -= resent
		return t.settle(sum(removed)+t.shrunkRows(), unfiltered)
	})
	return err
}

func (t *table) shrunkRows() (rows int64) {
	for _, count := range t.shrunk {
		rows += int64(count.Left)
	}
	return rows
}

func (t *table) stageEdits(ctx context.Context, u *update) (removed []*int64, err error) {
	e, err := t.planEdits(ctx)
	if err != nil || len(e.removals)+len(e.others) == 0 {
		return nil, err
	}
	tx, err := u.begin(ctx)
	if err != nil {
		return nil, err
	}
	for _, edit := range e.removals {
		removed = append(removed, tx.edit(t.into, edit))
	}
	for _, edit := range e.others {
		tx.edit(t.into, edit)
	}
	return removed, nil
}

// changedEntries returns the entries to replace, and their replacements. Where rows
// change, all are replaced, so that two runs at once cannot both commit.
func (s *store) changedEntries(rowsChange bool) (old, fresh []*entry) {
	replace := func(table string, now facts) {
		current := slices.DeleteFunc(slices.Clone(s.entries), func(e *entry) bool { return e.table != table })
		if rowsChange || len(current) != 1 || current[0].text() != now.text() {
			old = append(old, current...)
			fresh = append(fresh, &entry{source: s.source, table: table, sourceColumn: s.spec.SourceColumn, owner: s.spec.Owner, facts: now})
		}
	}
	for _, t := range s.tables {
		replace(fold(t.name), t.now)
	}
	for _, e := range s.vanished() {
		s.warn(tableDropped, e.From)
		now := e.facts
		now.Dropped = true
		replace(e.table, now)
	}
	return old, fresh
}

const tableDropped = "table %s is gone from the store, or hidden from the login; the target keeps its rows"

// vanished lists the entries of the tables that the store has dropped since the last run.
func (s *store) vanished() []*entry {
	return slices.DeleteFunc(slices.Clone(s.entries), func(e *entry) bool {
		return e.Dropped || !s.spec.selects(e.From) ||
			slices.ContainsFunc(s.tables, func(t *table) bool { return fold(t.name) == e.table || t.origin == e.From })
	})
}
