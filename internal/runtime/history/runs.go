package history

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"database/sql"
	"encoding/json"
	"errors"
	"io"
	"time"
)

// The statuses and the trigger that the store acts on.
const (
	running   = "running"
	died      = "died"
	scheduled = "schedule"
)

// Run is one stored run.
type Run struct {
	// Seq orders the runs by when they were first saved.
	Seq                    int64
	ID, Flow, Path, Tenant string
	// Tenants are those of a run that only starts one for each, and is their Parent.
	Tenants []string
	Parent  string
	// Origin is shared by a run, its tenants' runs and all of their retries.
	Origin, RetryOf, Trigger string
	Status, Error            string
	Now, Started             time.Time
	Seconds                  float64
	Rows                     int64
	// Unreported means that the webhook has yet to hear of it.
	Unreported bool
	// Ledger, Result and Detail are JSON, or nil.
	Ledger, Result, Detail []byte
}

// Save adds runs or replaces them, all or none. A run that has ended is saved
// once. Saving a scheduled run settles its schedule up to its clock, so that no
// time is ever settled with no record, nor recorded and left to run again.
func (s *Store) Save(runs ...*Run) error {
	return s.write(func(tx *sql.Tx) error {
		for _, run := range runs {
			if err := save(tx, run); err != nil {
				return err
			}
		}
		return nil
	})
}

func save(tx *sql.Tx, r *Run) error {
	tenants, _ := json.Marshal(r.Tenants) // texts always encode
	var packer packer
	_, err := tx.Exec(`INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT (id) DO UPDATE SET status = excluded.status, error = excluded.error, seconds = excluded.seconds,
			row_count = excluded.row_count, unreported = excluded.unreported,
			ledger = excluded.ledger, result = excluded.result, detail = excluded.detail`,
		r.ID, r.Flow, r.Path, r.Tenant, string(tenants), r.Parent, r.Origin, r.RetryOf, r.Trigger, r.Status, r.Error,
		r.Now.UTC().Format(time.RFC3339Nano), r.Started.UnixMicro(), r.Seconds, r.Rows, r.Unreported,
		r.Ledger, packer.pack(r.Result), packer.pack(r.Detail))
	if err == nil && r.Trigger == scheduled && r.Parent == "" {
		_, err = tx.Exec("UPDATE schedules SET settled = max(settled, ?) WHERE path = ?", r.Now.UnixMicro(), r.Path)
	}
	if err == nil && r.Status != running {
		err = count(tx, r.ID)
	}
	return err
}

// packer gzips what is long: a fleet's SQL is the same text hundreds of times.
type packer struct{ writer *gzip.Writer }

func (p *packer) pack(text []byte) []byte {
	if len(text) < 4096 {
		return text
	}
	var packed bytes.Buffer
	if p.writer == nil {
		p.writer = gzip.NewWriter(nil)
	}
	p.writer.Reset(&packed)
	_, _ = p.writer.Write(text) // a buffer takes everything
	_ = p.writer.Close()
	return packed.Bytes()
}

func unpack(stored *[]byte) error {
	if len(*stored) == 0 || (*stored)[0] == '{' {
		return nil
	}
	reader, err := gzip.NewReader(bytes.NewReader(*stored))
	if err == nil {
		*stored, err = io.ReadAll(reader)
	}
	return err
}

// Depth is how much of each run to read.
type Depth int

// The depths. Each includes those before it.
const (
	Summaries Depth = iota
	Ledgers
	Results
	Whole
)

// Filter chooses runs. A field that is not set chooses all.
type Filter struct {
	ID, Path, Status, Parent, Origin, Trigger string
	// Flow is a flow's name or its path.
	Flow string
	// Tenant, if not nil, chooses the runs of one tenant or of none, and so no run with Tenants.
	Tenant *string
	// Before is a run's id, and After its Seq.
	Before string
	After  int64
	// EndedAfter chooses those not known to have ended by then.
	EndedAfter time.Time
	Limit      int
	Depth      Depth

	unreported bool
}

// Runs lists runs, the newest first.
func (s *Store) Runs(f Filter) ([]*Run, error) {
	query := `SELECT seq, id, flow, path, tenant, tenants, parent, origin, retry_of, cause, status, error, clock, started, seconds, row_count, ` +
		[]string{"NULL, NULL, NULL", "ledger, NULL, NULL", "ledger, result, NULL", "ledger, result, detail"}[f.Depth] + " FROM runs WHERE seq > ?"
	args := []any{f.After}
	for condition, value := range map[string]string{
		"id = ?": f.ID, "path = ?": f.Path, "status = ?": f.Status, "parent = ?": f.Parent, "origin = ?": f.Origin, "cause = ?": f.Trigger,
		"? IN (flow, path)": f.Flow, "seq < (SELECT seq FROM runs WHERE id = ?)": f.Before,
	} {
		if value != "" {
			query, args = query+" AND "+condition, append(args, value)
		}
	}
	if f.Tenant != nil {
		query, args = query+" AND tenant = ? AND tenants = 'null'", append(args, *f.Tenant)
	}
	if !f.EndedAfter.IsZero() {
		query, args = query+" AND (started + seconds * 1e6 > ? OR status = 'running')", append(args, f.EndedAfter.UnixMicro())
	}
	if f.unreported {
		query += " AND unreported"
	}
	return collect(s.db, scanRun, query+" ORDER BY seq DESC LIMIT ?", append(args, cmp.Or(f.Limit, -1))...)
}

func scanRun(rows *sql.Rows) (*Run, error) {
	r := &Run{}
	var tenants, clock []byte
	if err := rows.Scan(&r.Seq, &r.ID, &r.Flow, &r.Path, &r.Tenant, &tenants, &r.Parent, &r.Origin, &r.RetryOf, &r.Trigger,
		&r.Status, &r.Error, &clock, instant{&r.Started}, &r.Seconds, &r.Rows, &r.Ledger, &r.Result, &r.Detail); err != nil {
		return nil, err
	}
	return r, errors.Join(json.Unmarshal(tenants, &r.Tenants), r.Now.UnmarshalText(clock), unpack(&r.Result), unpack(&r.Detail))
}

// Prune deletes runs that started before a time and have ended. It takes a few
// hundred at a call, so that no run pays for years of others.
func (s *Store) Prune(before time.Time) error {
	_, err := s.db.Exec(`DELETE FROM runs WHERE seq IN
		(SELECT seq FROM runs WHERE started < ? AND status <> 'running' ORDER BY started LIMIT 500)`, before.UnixMicro())
	return err
}

// TakeUnreported returns the runs that the webhook has yet to hear of, oldest
// first, and keeps other processes from reporting them too.
func (s *Store) TakeUnreported() (taken []*Run, err error) {
	runs, err := s.Runs(Filter{unreported: true, Depth: Results})
	for i := len(runs) - 1; i >= 0 && err == nil; i-- {
		var mine bool
		if mine, err = changed(s.db.Exec("UPDATE runs SET unreported = 0 WHERE id = ? AND unreported", runs[i].ID)); mine {
			taken = append(taken, runs[i])
		}
	}
	return taken, err
}

// Unreport gives back a run whose report did not arrive.
func (s *Store) Unreport(id string) error {
	_, err := s.db.Exec("UPDATE runs SET unreported = 1 WHERE id = ?", id)
	return err
}

func changed(result sql.Result, err error) (bool, error) {
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	return rows > 0, err
}
