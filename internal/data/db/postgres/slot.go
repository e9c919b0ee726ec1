package postgres

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// A follower has a publication of its name, and a slot. Both are used through SQL
// functions, so they need no other connection than the one that queries use.

// slotName writes the name of a follower's slot. Slots belong to the whole server.
func (e *engine) slotName(name string) string {
	return "(SELECT " + e.SQL.QuoteText(name+"_") + " || oid FROM pg_catalog.pg_database WHERE datname = current_database())::name"
}

func (e *engine) fromSlot(name string) string {
	return " FROM pg_catalog.pg_replication_slots AS s WHERE slot_name = " + e.slotName(name)
}

// hasCode reports whether the server refused with one of some codes, or with any if there are none.
func hasCode(err error, codes ...string) bool {
	refusal, ok := errors.AsType[*serverError](err)
	for _, code := range codes {
		if ok && refusal.Code == code {
			return true
		}
	}
	return ok && len(codes) == 0
}

const (
	slotInUse   = "55006"
	lockTimeout = "55P03"
	timedOut    = "57014"
)

// serverLacks lists what the server and the login lack.
func (e *engine) serverLacks(ctx context.Context) (lacks []core.Lack, err error) {
	rows, err := e.catalog(ctx, `
SELECT current_setting('server_version_num')::int >= 110000, pg_is_in_recovery(), current_setting('wal_level'), quote_ident(rolname),
  rolsuper OR rolreplication OR EXISTS (SELECT FROM pg_catalog.pg_roles r WHERE r.rolname = 'rds_replication' AND pg_has_role(r.oid, 'USAGE')),
  has_database_privilege(current_database(), 'CREATE'), quote_ident(current_database()), current_setting('max_slot_wal_keep_size', true)
FROM pg_catalog.pg_roles WHERE rolname = current_user`)
	if err != nil {
		return nil, err
	}
	row := rows[0]
	switch {
	case row[0] != "t":
		return []core.Lack{{What: "the server is older than PostgreSQL 11"}}, nil
	case row[1] == "t":
		return []core.Lack{{What: "the server is a standby", Fix: "connect to the primary"}}, nil
	case row[2] != "logical":
		lacks = append(lacks, core.Lack{What: "wal_level is " + row[2], Fix: "ALTER SYSTEM SET wal_level = logical; then restart the server"})
	}
	if row[4] != "t" {
		lacks = append(lacks, core.Lack{What: "the login may not replicate", Fix: "ALTER ROLE " + row[3] + " REPLICATION;"})
	}
	if row[5] != "t" {
		lacks = append(lacks, core.Lack{What: "the login may not create a publication", Fix: "GRANT CREATE ON DATABASE " + row[6] + " TO " + row[3] + ";"})
	}
	if row[7] == "-1" {
		lacks = append(lacks, core.Lack{What: "nothing limits the log that a forgotten slot holds back", Minor: true,
			Fix: "ALTER SYSTEM SET max_slot_wal_keep_size = '10GB'; SELECT pg_reload_conf();"})
	}
	return lacks, nil
}

// lackOfSlots is nil if the server has room for one more.
func (e *engine) lackOfSlots(ctx context.Context) (*core.Lack, error) {
	rows, err := e.catalog(ctx, "SELECT count(*) + 10 FROM pg_catalog.pg_replication_slots HAVING count(*) >= current_setting('max_replication_slots')::int")
	if len(rows) == 0 {
		return nil, err
	}
	return &core.Lack{What: "the server has no free replication slot", Fix: "ALTER SYSTEM SET max_replication_slots = " + rows[0][0] + "; then restart the server"}, nil
}

// CheckLog implements core.Followable.
func (e *engine) CheckLog(ctx context.Context) ([]core.Lack, error) {
	lacks, err := e.serverLacks(ctx)
	if err != nil || len(lacks) == 1 && lacks[0].Fix == "" {
		return lacks, err
	}
	full, err := e.lackOfSlots(ctx)
	if err != nil {
		return nil, err
	}
	if full != nil {
		own, err := e.catalog(ctx, "SELECT 1 FROM pg_catalog.pg_replication_slots WHERE database = current_database() AND slot_name ~ '^starflow_'")
		if err != nil {
			return nil, err
		}
		full.Minor = len(own) > 0
		lacks = append(lacks, *full)
	}
	ofTables, err := e.tableLacks(ctx)
	return append(lacks, ofTables...), err
}

// slotPatience is how long a new slot waits for the transactions that are open.
const slotPatience = 10 * time.Second

// createSlot comes after the publication, without which no change before it could be decoded.
func (e *engine) createSlot(ctx context.Context, name string) error {
	busy := &core.Lack{What: "a transaction on the server stayed open for over " + units.Duration(slotPatience) + ", and a new slot must wait for it"}
	_, err := e.Run(ctx, fmt.Sprintf("SET LOCAL statement_timeout = %d; SELECT pg_catalog.pg_create_logical_replication_slot(%s, 'pgoutput')",
		slotPatience.Milliseconds(), e.slotName(name)))
	if hasCode(err, timedOut, lockTimeout) {
		return busy
	}
	if err != nil {
		return err
	}
	// A commit that is in the log before the slot's start may not be visible yet.
	last, err := e.catalog(ctx, "SELECT txid_current()")
	if err != nil {
		return err
	}
	ended, err := e.await(ctx, slotPatience, "txid_snapshot_xmin(txid_current_snapshot()) > "+last[0][0])
	if err == nil && !ended {
		return busy
	}
	return err
}

// await reports whether a condition came to hold in time.
func (e *engine) await(ctx context.Context, patience time.Duration, condition string) (bool, error) {
	deadline := time.Now().Add(patience)
	for pause := time.Millisecond; ; pause = min(2*pause, 200*time.Millisecond) {
		rows, err := e.catalog(ctx, "SELECT "+condition)
		if err != nil || rows[0][0] == "t" {
			return err == nil, err
		}
		if time.Now().After(deadline) {
			return false, nil
		}
		time.Sleep(pause)
	}
}

// onSlot runs a function of a follower's slot, once no other session is using it, and reports whether there was one.
func (e *engine) onSlot(ctx context.Context, name, call, condition string) (bool, error) {
	if _, err := e.await(ctx, patience, "NOT EXISTS (SELECT"+e.fromSlot(name)+" AND active)"); err != nil {
		return false, err
	}
	rows, err := e.catalog(ctx, "SELECT pg_catalog."+call+e.fromSlot(name)+" AND "+condition)
	if hasCode(err, slotInUse) {
		err = db.Transient(err)
	}
	return len(rows) > 0, err
}

func (e *engine) dropSlot(ctx context.Context, name string) (bool, error) {
	return e.onSlot(ctx, name, "pg_drop_replication_slot(slot_name)", "true")
}

// DropLog implements core.LogHolder.
func (e *engine) DropLog(ctx context.Context, name string) (bool, error) {
	hadSlot, err := e.dropSlot(ctx, name)
	if err != nil {
		return false, err
	}
	published, err := e.hasPublication(ctx, name)
	if published {
		_, err = e.Run(ctx, "DROP PUBLICATION IF EXISTS "+e.SQL.QuoteName(name))
	}
	return hadSlot || published, err
}

// ConfirmLog implements core.LogHolder. Moving a slot frees the log only up to
// about where it stood before, so one that still holds much is moved again.
func (e *engine) ConfirmLog(ctx context.Context, name, position string) error {
	at, err := parsePosition(position)
	if err != nil {
		return err
	}
	to := at.lsn.literal()
	for _, condition := range []string{"confirmed_flush_lsn < " + to, "confirmed_flush_lsn = " + to + " AND " + to + " - restart_lsn > 16777216"} {
		if _, err := e.onSlot(ctx, name, "pg_replication_slot_advance(slot_name, "+to+")", condition); err != nil {
			return err
		}
	}
	return nil
}

// HeldLogs implements core.LogHolder.
func (e *engine) HeldLogs(ctx context.Context) (map[string]int64, error) {
	rows, err := e.catalog(ctx, `
SELECT substring(slot_name FROM '^(.*)_'), coalesce(greatest(pg_current_wal_lsn() - restart_lsn, 0), 0) FROM pg_catalog.pg_replication_slots
WHERE database = current_database() AND slot_name ~ '^starflow_[0-9a-f]{16}_[0-9]+$'`)
	held := map[string]int64{}
	for _, row := range rows {
		held[row[0]], _ = strconv.ParseInt(row[1], 10, 64) // the server's own number
	}
	return held, err
}
