package history

import (
	"database/sql"
	"time"
)

// Schedule is how far a flow's schedule has been followed.
type Schedule struct {
	// Cron is "" once the flow has no schedule.
	Path, Cron, Zone string
	// Settled is the time up to which every run has been started, or recorded as missed or skipped.
	Settled time.Time
	Paused  bool
}

// Schedules lists them by path.
func (s *Store) Schedules() (map[string]Schedule, error) {
	list, err := collect(s.db, func(rows *sql.Rows) (n Schedule, err error) {
		err = rows.Scan(&n.Path, &n.Cron, &n.Zone, instant{&n.Settled}, &n.Paused)
		return n, err
	}, "SELECT * FROM schedules")
	byPath := map[string]Schedule{}
	for _, schedule := range list {
		byPath[schedule.Path] = schedule
	}
	return byPath, err
}

// Follow sets a flow's schedule, which owes no run up to now.
func (s *Store) Follow(path, cron, zone string, now time.Time) error {
	_, err := s.db.Exec(`INSERT INTO schedules (path, cron, zone, settled) VALUES (?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET cron = excluded.cron, zone = excluded.zone, settled = max(settled, excluded.settled)`,
		path, cron, zone, now.UnixMicro())
	return err
}

// Pause pauses or resumes a schedule. The times that passed while it was paused are not owed.
func (s *Store) Pause(path string, paused bool, now time.Time) error {
	_, err := s.db.Exec(`INSERT INTO schedules (path, paused) VALUES (?, ?)
		ON CONFLICT DO UPDATE SET settled = iif(paused AND NOT excluded.paused, max(settled, ?), settled), paused = excluded.paused`,
		path, paused, now.UnixMicro())
	return err
}
