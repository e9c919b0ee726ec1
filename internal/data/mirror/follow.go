package mirror

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// Follower mirrors one store again and again, at little cost while nothing changes. It keeps no connection between two times.
type Follower struct {
	mirror *Mirror
	source Source
	// last is the last pass that was not idle, or nil if that failed.
	last *pass
	// seen is the position up to which the log is known to hold nothing more.
	seen string
	// rows has the count of each table, so that the target need not be scanned for it.
	rows map[string]int64
	// The store is left alone until rested, and from due on it is mirrored whatever its log says.
	rested, due time.Time
	warned      map[string]bool
}

// Follow returns a store's follower.
func (m *Mirror) Follow(source Source) *Follower {
	return &Follower{mirror: m, source: source, warned: map[string]bool{}}
}

// idleTime is how long a store whose log shows no change is left alone. Its slot then moves on, and a new column is found.
const idleTime = 30 * time.Second

// Next is [Mirror.Sync], but its report is nil if there was nothing to do, and repeats no warning.
func (f *Follower) Next(ctx context.Context) (*Report, error) {
	started := time.Now()
	if started.Before(f.rested) {
		return nil, nil
	}
	p := &pass{rows: f.rows, mayIdle: f.last != nil && started.Before(f.due)}
	if p.mayIdle && f.seen == "" {
		return nil, nil
	}
	defer p.hangUp()
	if p.mayIdle && !f.moved(ctx, p) {
		return nil, nil
	}
	report, err := f.mirror.syncByLog(ctx, f.source, p, false)
	if err != nil {
		f.last, f.rows = nil, nil
		return nil, err
	}
	f.seen = p.position
	if p.idle {
		return nil, nil
	}
	f.plan(p, report, time.Since(started))
	report.Warnings = slices.DeleteFunc(report.Warnings, func(warning string) bool { return f.warned[warning] })
	for _, warning := range report.Warnings {
		f.warned[warning] = true
	}
	return report, nil
}

// moved leaves a failure to the pass that follows.
func (f *Follower) moved(ctx context.Context, p *pass) bool {
	conn, err := p.connect(ctx, f.source)
	if err != nil {
		return true
	}
	engine, ok := core.EngineOf(conn).(core.Followable)
	if !ok {
		return true
	}
	moved, err := engine.LogMoved(ctx, core.LogRequest{Name: f.last.name, Since: f.seen, Shared: &f.mirror.logs})
	return moved || err != nil
}

// plan sets the next times, so that a store spends little of its own on being compared.
func (f *Follower) plan(p *pass, report *Report, took time.Duration) {
	now := time.Now()
	f.rested, f.due = now, now.Add(idleTime)
	if f.last != nil && slices.ContainsFunc(report.Tables, func(t TableReport) bool { return t.Compared }) {
		f.rested = now.Add(min(took, idleTime))
	}
	if !p.coversAll {
		f.due = now.Add(10 * took)
	}
	f.last, f.rows = p, map[string]int64{}
	for _, table := range report.Tables {
		f.rows[table.Name] = table.Rows
	}
}

// pass is what one Sync knows of the store's log.
type pass struct {
	// rows, if set, has counts that can be trusted. With mayIdle, nothing is done unless the log shows a change.
	rows    map[string]int64
	mayIdle bool
	// afresh starts the log anew, and without leaves it alone.
	afresh, without bool
	// unsure names the tables whose keys in the log were of no use.
	unsure []string
	// conn outlasts the snapshot, since the server is told only after the commit.
	conn db.Conn
	// holds is set once the store is known to be of an engine that holds its log back.
	holds bool

	// name is set once the store may hold a log under it. since is where the target stands.
	name, since string
	read        core.LogReader
	// position is empty unless the log was read.
	position        string
	idle, coversAll bool
	held            *int64
	warnings        []string
}

func (p *pass) connect(ctx context.Context, source Source) (conn db.Conn, err error) {
	if p.conn == nil {
		conn, err = source.Connect(ctx)
		if err != nil {
			return nil, err
		}
		p.conn = conn
		_, p.holds = core.EngineOf(conn).(core.LogHolder)
	}
	return p.conn, nil
}

func (p *pass) hangUp() {
	if p.conn != nil {
		p.conn.Close()
		p.conn = nil
	}
}

func (p *pass) warn(format string, args ...any) {
	p.warnings = append(p.warnings, fmt.Sprintf(format, args...))
}

// unsureKey names a table that must be compared after all. The log stays as it is.
type unsureKey string

func (unsureKey) Error() string { return "a key in the log could not be matched" }

// syncByLog falls back on comparing whenever the log fails it.
func (m *Mirror) syncByLog(ctx context.Context, source Source, p *pass, thorough bool) (*Report, error) {
	defer p.hangUp()
	if !m.spec.Log.Follow && len(logNames(m.known, m.spec, source.Name)) == 0 {
		return m.sync(ctx, source, thorough)
	}
	kept := Source{Name: source.Name, pass: p, Connect: func(ctx context.Context) (db.Conn, error) { return p.connect(ctx, source) }}
	for {
		report, err := m.sync(ctx, kept, thorough)
		if err == nil {
			m.confirm(ctx, source, p)
			report.HeldLog, report.Warnings = p.held, append(p.warnings, report.Warnings...)
			return report, nil
		}
		p.hangUp()
		p.mayIdle = false
		table, isUnsure := errors.AsType[unsureKey](err)
		lost, isLost := errors.AsType[*core.LostLog](err)
		lack, isLack := errors.AsType[*core.Lack](err)
		switch {
		case isUnsure:
			p.unsure = append(p.unsure, string(table))
		case isLost && p.since != "" && !p.afresh:
			p.afresh = true
			p.warn("its change log was lost (%s), so its tables were compared", lost)
		case isLost && !p.without:
			p.without = true
			p.warn(notFollowed, lost)
		case isLack && !p.without:
			p.without = true
			p.warn(notFollowed, lack)
		default:
			return nil, m.afterFailure(ctx, source, p, err)
		}
	}
}

const notFollowed = "its change log cannot be followed, so its tables are compared: %v"
