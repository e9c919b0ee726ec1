package history

import (
	"database/sql"
	"time"
)

// Source is the latest that is known of one source of one node.
type Source struct {
	Flow, Path, Tenant, Node, Name string
	// Run, Status, Error and Rows are of the last run that tried it.
	Run, Status, Error string
	Rows               int64
	// FirstSeen, Loaded and LastRows are the clocks of the first run that tried
	// it, the last that loaded it, and the last to which it gave rows.
	FirstSeen, Loaded, LastRows time.Time
	// StaleAfter is zero for a source that is never stale.
	StaleAfter time.Duration
	Reported   bool
}

// Stale reports whether the source has gone unloaded for longer than it may.
func (s Source) Stale(now time.Time) bool {
	since := s.Loaded
	if since.IsZero() {
		since = s.FirstSeen
	}
	return s.StaleAfter > 0 && now.Sub(since) > s.StaleAfter
}

// Note records what a run did with its sources. If they are all that the flow
// has, it forgets the others.
func (s *Store) Note(sources []Source, all bool) error {
	if len(sources) == 0 {
		return nil
	}
	micros := func(t time.Time) sql.NullInt64 { return sql.NullInt64{Int64: t.UnixMicro(), Valid: !t.IsZero()} }
	return s.write(func(tx *sql.Tx) error {
		note, err := tx.Prepare(`INSERT INTO sources VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)
			ON CONFLICT DO UPDATE SET flow = excluded.flow, run = excluded.run, status = excluded.status, error = excluded.error,
				row_count = excluded.row_count, stale_after = excluded.stale_after,
				reported = reported AND NOT coalesce(excluded.loaded > loaded, excluded.loaded IS NOT NULL),
				loaded = coalesce(max(loaded, excluded.loaded), loaded, excluded.loaded),
				last_rows = coalesce(max(last_rows, excluded.last_rows), last_rows, excluded.last_rows)`)
		if err != nil {
			return err
		}
		defer note.Close()
		for _, n := range sources {
			if _, err := note.Exec(n.Path, n.Tenant, n.Node, n.Name, n.Flow, n.Run, n.Status, n.Error, n.Rows,
				micros(n.FirstSeen), micros(n.Loaded), micros(n.LastRows), n.StaleAfter.Microseconds()); err != nil {
				return err
			}
		}
		if first := sources[0]; all {
			_, err = tx.Exec("DELETE FROM sources WHERE path = ? AND tenant = ? AND run <> ?", first.Path, first.Tenant, first.Run)
		}
		return err
	})
}

// Sources lists them all, in the order of flow, tenant, node and name.
func (s *Store) Sources() ([]Source, error) { return s.sources("") }

func (s *Store) sources(where string, args ...any) ([]Source, error) {
	return collect(s.db, func(rows *sql.Rows) (n Source, err error) {
		err = rows.Scan(&n.Path, &n.Tenant, &n.Node, &n.Name, &n.Flow, &n.Run, &n.Status, &n.Error, &n.Rows,
			instant{&n.FirstSeen}, instant{&n.Loaded}, instant{&n.LastRows}, &n.StaleAfter, &n.Reported)
		n.StaleAfter *= time.Microsecond
		return n, err
	}, "SELECT * FROM sources "+where+" ORDER BY path, tenant, node, source", args...)
}

// TakeStale returns the sources that have become stale since they were last
// loaded or reported, and keeps other processes from reporting them too.
func (s *Store) TakeStale(now time.Time) (taken []Source, err error) {
	stale, err := s.sources("WHERE NOT reported AND stale_after > 0 AND ? - coalesce(loaded, first_seen) > stale_after", now.UnixMicro())
	for i := 0; i < len(stale) && err == nil; i++ {
		var mine bool
		if mine, err = s.SetReported(stale[i], true); mine {
			taken = append(taken, stale[i])
		}
	}
	return taken, err
}

// SetReported notes whether the webhook knows that a source is stale, and reports whether that is a change.
func (s *Store) SetReported(n Source, reported bool) (bool, error) {
	return changed(s.db.Exec("UPDATE sources SET reported = ?1 WHERE (path, tenant, node, source) = (?2, ?3, ?4, ?5) AND reported <> ?1",
		reported, n.Path, n.Tenant, n.Node, n.Name))
}
