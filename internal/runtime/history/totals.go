package history

import (
	"database/sql"
	"time"
)

// Total sums the runs of one flow and tenant that ended in one way. It outlives them.
type Total struct {
	Flow, Path, Tenant, Status string
	Runs, Rows                 int64
	Seconds                    float64
	// Latest is when the last of them started.
	Latest time.Time
}

// count adds a run that has ended to the totals, unless its tenants' runs stand for it, or it only compared.
func count(tx *sql.Tx, id string) error {
	_, err := tx.Exec(`INSERT INTO totals SELECT path, tenant, status, flow, 1, row_count, seconds, started FROM runs WHERE id = ? AND tenants = 'null' AND cause <> 'reconcile'
		ON CONFLICT DO UPDATE SET flow = excluded.flow, runs = runs + 1, row_count = row_count + excluded.row_count,
			seconds = seconds + excluded.seconds, latest = max(latest, excluded.latest)`, id)
	return err
}

// Totals lists them all.
func (s *Store) Totals() ([]Total, error) {
	return collect(s.db, func(rows *sql.Rows) (t Total, err error) {
		err = rows.Scan(&t.Path, &t.Tenant, &t.Status, &t.Flow, &t.Runs, &t.Rows, &t.Seconds, instant{&t.Latest})
		return t, err
	}, "SELECT * FROM totals")
}
