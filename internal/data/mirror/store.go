package mirror

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/mask"
)

// store is one source under a snapshot, with its part of the target.
type store struct {
	*Mirror
	// spec is the mirror's, with the time at which a follower has come back.
	spec Spec
	// pass is nil unless the log matters.
	pass   *pass
	source string
	place  string
	conn   db.Conn
	engine core.Mirrorable
	target session
	// entries were read before the snapshot began.
	entries  []*entry
	tables   []*table
	warnings []string
	// prefetchedBytes counts those of all its tables.
	prefetchedBytes int64
	// thorough compares even the tables that have a cursor, and again asks for another pass.
	thorough, again bool
}

// visit opens a store for the time of some work.
func (m *Mirror) visit(ctx context.Context, source Source, work func(*store) error) (err error) {
	conn, err := source.Connect(ctx)
	if err != nil {
		return err
	}
	s := &store{Mirror: m, spec: m.spec, pass: source.pass, source: source.Name, place: source.fingerprint(), conn: conn}
	if s.pass != nil && s.pass.rows != nil {
		s.spec.Now = m.spec.Now.Add(time.Since(m.opened))
	}
	defer s.release()
	s.engine, err = core.MirrorableOf(conn)
	if err != nil {
		return err
	}
	s.target, err = m.target.open(ctx, m.spec.Schema)
	if err != nil {
		return err
	}
	defer func() { s.target.close(err) }()
	s.entries, err = readEntries(ctx, s.target, s.source)
	if err != nil {
		return err
	}
	if err := source.checkPlace(s.entries); err != nil {
		return err
	}
	if err := s.discover(ctx); err != nil {
		return err
	}
	return work(s)
}

// release ends the snapshot, as soon as all has been read.
func (s *store) release() {
	if s.conn == nil {
		return
	}
	for _, t := range s.tables {
		t.dropPrefetched()
	}
	if s.engine != nil {
		s.engine.Rollback(nil)
	}
	if s.pass == nil {
		s.conn.Close()
	}
	s.conn = nil
}

func (s *store) warn(format string, args ...any) {
	s.warnings = append(s.warnings, fmt.Sprintf(format, args...))
}

// discover starts the snapshot, and plans each table.
func (s *store) discover(ctx context.Context) error {
	listed, err := s.engine.ListTables(ctx)
	if err != nil {
		return err
	}
	var chosen []*core.SourceTable
	var others, away []string
	for _, table := range listed {
		from := originOf(table)
		switch {
		case s.spec.selects(from):
			chosen = append(chosen, table)
		case from.Away && !from.View && len(s.spec.Tables) == 0 && !strings.HasPrefix(fold(from.Name), "starflow_"):
			away = append(away, from.Schema+".*")
			fallthrough
		default:
			others = append(others, from.String())
		}
	}
	if len(chosen) == 0 && len(others) == 0 {
		return errors.New("the store has no table, or none that the login may see")
	}
	if len(chosen) == 0 {
		return fmt.Errorf("no table matches %s%s", cmp.Or(strings.Join(s.spec.Tables, ", "), "*"), having(others))
	}
	if err := s.openLog(ctx, chosen); err != nil {
		return err
	}
	consistent, err := s.engine.BeginSnapshot(ctx, chosen)
	if err != nil {
		return err
	}
	if len(s.entries) == 0 && !consistent {
		s.warn("the store cannot show all its tables as of one moment, so they may disagree until a run meets no writes")
	}
	if len(s.entries) == 0 && len(away) > 0 {
		s.warn("the tables of other schemas are left out; to mirror them, list * and %s under tables", units.Names(slices.Compact(away)))
	}
	if err := s.engine.Survey(ctx, chosen); err != nil {
		return err
	}
	claimed := map[string]origin{}
	for _, from := range chosen {
		t := newTable(s, from)
		if other, taken := claimed[fold(t.name)]; taken {
			return fmt.Errorf("the tables %s and %s would both become %s\nleave one out under tables, or give it another name with `as` under settings", other, t.origin, t.name)
		}
		claimed[fold(t.name)] = t.origin
		s.tables = append(s.tables, t)
	}
	if err := s.each(s.tables, func(t *table) error { return t.plan(ctx) }); err != nil {
		return err
	}
	readLog := func() error { return s.readLog(ctx) }
	if s.pass == nil || s.pass.rows == nil {
		return together(readLog, func() error { return s.countHeld(ctx, s.tables) })
	}
	if err := readLog(); err != nil || s.isIdle() {
		return err
	}
	return s.countHeld(ctx, slices.DeleteFunc(slices.Clone(s.tables), (*table).recallHeld))
}

// each works on tables in turn, and names the one that fails.
func (s *store) each(tables []*table, work func(*table) error) error {
	for _, t := range tables {
		if err := work(t); err != nil {
			return t.failure(err)
		}
	}
	return nil
}

func (t *table) failure(err error) error {
	err = mask.Hide(err, mapEach(t.masked(), func(c column) string { return c.Name }))
	if strings.HasPrefix(err.Error(), "table ") { // the target has named it
		return err
	}
	return fmt.Errorf("table %s: %w", t.origin, err)
}
