package delta

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/store"
	"github.com/starflow-etl/starflow/nodes"
)

// The ledger of a table is a file in ledgerFolder, which other programs leave alone.
// The log names the current one, as the version of the application ledgerApp, so it changes with the rows.
const (
	ledgerApp    = "starflow-ledger"
	ledgerFolder = "_starflow"
)

type ledgerFile struct {
	// Previous is the file that this one replaced, which a reader may still be about to open.
	Previous int64         `json:"previous,omitempty"`
	Entries  []ledgerEntry `json:"entries"`
}

type ledgerEntry struct {
	nodes.LedgerEntry
	Written time.Time
}

func ledgerKey(number int64) string { return fmt.Sprintf("%s/ledger-%d.json", ledgerFolder, number) }

func (s *Snapshot) ledgerNumber() int64 {
	if s == nil || s.apps[ledgerApp] == nil {
		return 0
	}
	return s.apps[ledgerApp].Version
}

func (t *Table) readLedger(ctx context.Context, number int64) (file ledgerFile, err error) {
	if number == 0 {
		return file, nil
	}
	text, err := store.ReadAll(ctx, t.store, ledgerKey(number))
	if err == nil {
		err = json.Unmarshal(text, &file)
	}
	if err != nil {
		return file, fmt.Errorf("reading the ledger of %s: %w\nif the table was copied, copy its folder %s too", t.Location(), err, ledgerFolder)
	}
	return file, nil
}

// Entries returns the ledger's entries of one subject.
func (t *Table) Entries(ctx context.Context, subject string) (entries []nodes.LedgerEntry, err error) {
	for tried := int64(-1); ; {
		s, err := t.Snapshot(ctx)
		if errors.Is(err, ErrNoTable) {
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		file, err := t.readLedger(ctx, s.ledgerNumber())
		if errors.Is(err, fs.ErrNotExist) && s.ledgerNumber() != tried { // other writers may have replaced it since
			tried = s.ledgerNumber()
			continue
		}
		for _, entry := range file.Entries {
			if entry.Subject == subject {
				entries = append(entries, entry.LedgerEntry)
			}
		}
		return entries, err
	}
}

// Record adds changes to the ledger. If one is not allowed, Commit gives nodes.ErrLedgerChanged.
func (tx *Tx) Record(changes []nodes.LedgerChange) { tx.recorded = changes }

// recordsNothing takes a receipt for nothing, so that an append of no rows makes no version.
func (tx *Tx) recordsNothing() bool {
	return !slices.ContainsFunc(tx.recorded, func(change nodes.LedgerChange) bool { return change.Kind != nodes.Receipt })
}

// nextLedger is the newest ledger that the transaction knows of, with its changes.
func (tx *Tx) nextLedger(ctx context.Context) (next ledgerFile, expired int64, err error) {
	current := cmp.Or(tx.ledger, tx.Base.ledgerNumber())
	old, err := tx.table.readLedger(ctx, current)
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.Join(err, tx.catchUp(ctx))
		if tx.ledger != 0 && tx.ledger != current {
			return tx.nextLedger(ctx)
		}
	}
	if err != nil {
		return next, 0, err
	}
	now := tx.table.env.Clock()
	byKey := map[[2]string]ledgerEntry{}
	for _, entry := range old.Entries {
		if entry.Kind != nodes.Receipt || now.Sub(entry.Written) < nodes.ReceiptsKept {
			byKey[[2]string{entry.Subject, entry.ID}] = entry
		}
	}
	for _, change := range tx.recorded {
		key := [2]string{change.Subject, change.ID}
		if !change.Allows(byKey[key].Revision) {
			return next, 0, nodes.ErrLedgerChanged
		}
		byKey[key] = ledgerEntry{change.LedgerEntry, now}
		if change.Body == "" {
			delete(byKey, key)
		}
	}
	return ledgerFile{Previous: current, Entries: slices.Collect(maps.Values(byKey))}, old.Previous, nil
}

// writeLedger writes the file that the next version will name, in place of any that an earlier try wrote.
func (tx *Tx) writeLedger(ctx context.Context) error {
	if len(tx.recorded) == 0 {
		return nil
	}
	next, expired, err := tx.nextLedger(ctx)
	if err != nil {
		return err
	}
	text, _ := json.Marshal(next) // of texts and times, so it cannot fail
	tx.written, tx.expired = cmp.Or(tx.written, 1+rand.Int64N(1<<53)), expired
	return tx.table.store.Put(ctx, ledgerKey(tx.written), bytes.NewReader(text))
}

func (t *Table) deleteLedger(ctx context.Context, number int64) {
	if number != 0 {
		_ = t.store.Delete(ctx, ledgerKey(number)) // one that is left only takes room
	}
}

// Survey describes the table, and the rows of a scope.
func (t *Table) Survey(ctx context.Context, scope []db.Match) (nodes.TargetInfo, error) {
	info := nodes.TargetInfo{Empty: true}
	s, err := t.Snapshot(ctx)
	if errors.Is(err, ErrNoTable) {
		return info, nil
	}
	if err != nil {
		return info, err
	}
	info.Columns = engine.Names(s.Schema())
	if rows, known := s.Rows(); known && (rows == 0 || len(scope) == 0) {
		info.Empty = rows == 0
		return info, nil
	}
	condition, files := s.within(ctx, scope)
	sql, err := s.SQL(ctx, Scan{Only: files})
	if err != nil {
		return info, err
	}
	row, err := t.env.one(ctx, fmt.Sprintf("SELECT 1 AS n FROM (%s) WHERE %s LIMIT 1", sql, condition))
	info.Empty = row == nil
	return info, err
}
