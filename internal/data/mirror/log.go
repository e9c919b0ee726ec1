package mirror

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// Log says how the stores' change logs are used. A log only tells which keys
// have changed. Their rows are read by a query, under the store's one snapshot.
type Log struct {
	Follow bool
	// Target tells this target from others that follow the same stores.
	Target string
	// MaxHeld, if set, is the most bytes of log that a slot which does not move may hold back.
	MaxHeld int64
	// OnHeld, if set, hears how many bytes of log a store holds back, also when it has failed.
	OnHeld  func(source string, bytes int64)
	TempDir string
}

// trail is how far a table has followed its store's log.
type trail struct {
	// Name is set if the store holds its log back for the mirror.
	Name     string `json:"name,omitempty"`
	Position string `json:"position,omitempty"`
	// Mark is empty if the log leaves the table out.
	Mark string `json:"mark,omitempty"`
}

// maxKeyBytes bounds the memory of one store's changed keys: it holds about a million.
const maxKeyBytes = 40 << 20

// openLog comes before the snapshot.
func (s *store) openLog(ctx context.Context, tables []*core.SourceTable) (err error) {
	p := s.pass
	if p == nil {
		return nil
	}
	p.read, p.position, p.idle = nil, "", false
	engine, ok := s.engine.(core.Followable)
	if !ok || !s.spec.Log.Follow || p.without {
		return nil
	}
	last := s.lastTrail()
	if p.afresh { // the name goes too, since another mirror may have the same from a flow that was split or copied
		last = trail{}
	}
	p.since = last.Position
	if _, holds := engine.(core.LogHolder); holds {
		p.name = cmp.Or(last.Name, s.spec.logName(s.source))
	}
	p.read, err = engine.OpenLog(ctx, core.LogRequest{Name: p.name, Since: p.since, Tables: tables, Shared: &s.logs})
	return err
}

// lastTrail is the one that most of the tables have. A table that was left out for a time has another.
func (s *store) lastTrail() (last trail) {
	counts := map[trail]int{}
	for _, e := range s.entries {
		own := trail{Name: e.Log.Name, Position: e.Log.Position}
		if own.Position == "" || e.Dropped || !s.spec.selects(e.From) {
			continue
		}
		counts[own]++
		if counts[own] > counts[last] {
			last = own
		}
	}
	return last
}

// readLog decides which tables need only the rows that the log names.
func (s *store) readLog(ctx context.Context) (err error) {
	p := s.pass
	if p == nil || p.read == nil {
		return nil
	}
	changes := &core.Changes{Limit: cmp.Or(s.keyBytes, maxKeyBytes), Tables: mapEach(s.tables, func(t *table) *core.TableChanges {
		return &core.TableChanges{Table: t.from, Key: mapEach(t.key, func(c column) string { return c.Name })}
	})}
	p.position, err = p.read(ctx, changes)
	if err != nil {
		return err
	}
	p.idle, p.coversAll, p.mayIdle = p.mayIdle, true, false
	for i, t := range s.tables {
		logged := changes.Tables[i]
		t.now.Log, t.now.LoggedAt = trail{Name: p.name, Position: p.position}, s.spec.Now.UTC().Truncate(time.Hour)
		if logged.Mark == "" || !t.choosesByRowAlone() {
			p.coversAll = false
			continue
		}
		t.now.Log.Mark = t.fingerprint(false, logged.Mark)
		if t.trusts(logged) {
			t.logged = logged
		}
		p.idle = p.idle && t.logged != nil && len(logged.Keys()) == 0
	}
	return nil
}

func (s *store) isIdle() bool { return s.pass != nil && s.pass.idle }

// trusts reports whether the table's rows are right but for those that the log names.
func (t *table) trusts(logged *core.TableChanges) bool {
	if t.old == nil || t.into == nil || t.old.Dropped || t.pass.since == "" || logged.Unknown || slices.Contains(t.pass.unsure, t.name) {
		return false
	}
	if !slices.Equal(logged.Key, t.from.Key) && len(logged.Keys()) > core.ShortList { // each list of keys may cost a scan
		return false
	}
	isCalendar := func(c column) bool {
		return strings.HasPrefix(c.Type, "date") || strings.HasPrefix(c.Type, "timestamp")
	}
	if t.spec.ZeroDates == db.Text && slices.ContainsFunc(t.key, isCalendar) && len(logged.Keys()) > 0 { // as text, it has no one spelling
		return false
	}
	since := t.spec.Now.Sub(t.old.ComparedAt)
	return t.old.Log == trail{t.pass.name, t.pass.since, t.now.Log.Mark} && !t.rehashed() && t.old.Where == t.now.Where &&
		t.old.Deletes == t.now.Deletes && since >= 0 && since < cmp.Or(t.settings.CompareEvery, 7*units.Day)
}

// recallHeld takes the table's count from the last pass, if that spares a scan of the target.
func (t *table) recallHeld() bool {
	if t.logged == nil || t.pass.rows[t.name] == 0 {
		return false
	}
	t.held = t.pass.rows[t.name]
	t.stored = t.held
	return true
}

// advanceByLog stands in for advance where the log covers the table.
func (t *table) advanceByLog() (recent string) {
	if t.logged == nil || t.thorough || t.held < t.old.Rows || t.isFirstLoad() {
		t.logged, t.now.ComparedAt = nil, t.spec.Now.UTC()
		return ""
	}
	t.now.ComparedAt = t.old.ComparedAt
	return noRow
}
