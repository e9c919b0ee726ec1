// Package mirror keeps the tables of many databases, the stores, in one target.
//
// Each row of the target keeps the hash that its store computed for it. A run
// compares the hashes that a store has now with those: it fetches the rows whose
// hash the target lacks, and removes those whose hash the store has no more. So
// the rows themselves say what is left to do, after any failure, and no value
// needs a spelling that two engines share.
package mirror

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/mask"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// Deletes is what becomes of a row that its store has no more.
type Deletes string

// The choices.
const (
	Remove Deletes = "remove"
	Mark   Deletes = "mark"
	Keep   Deletes = "keep"
)

// Spec describes a mirror.
type Spec struct {
	// SourceColumn holds the name of each row's store. Without one there can be only one store.
	SourceColumn string
	// Schema is that of the target's tables. Empty means the target's own.
	Schema string
	// Tables are names or patterns, where one that starts with ! leaves tables out.
	Tables    []string
	SnakeCase bool
	Settings  []Settings

	Deletes Deletes
	// DeletedColumn is what Mark stamps.
	DeletedColumn string
	// MaxDeleteShare fails a store that would lose more than this share of a table, and more than 100 rows.
	MaxDeleteShare float64
	MaskKey        string
	Log            Log

	ZeroDates, NULCharacters, NonFinite, ExcessDigits db.Policy

	// Owner is the tenant, if there is one.
	Owner string
	// Now is the run's clock, in the flow's zone.
	Now    time.Time
	Memory memory.Allocator
	// Progress, if set, hears of the rows that are fetched.
	Progress func(source, table string, rows int64)
}

// Settings are those of the tables that match a name or a pattern. Of several
// that match, a later one wins, and all their drops and masks apply.
type Settings struct {
	Pattern string
	// As is the table's name in the target.
	As string
	// Keys replace the table's own, if not nil.
	Keys []string
	// Where writes the condition that rows must meet, if it is set.
	Where func(sqltext.Dialect) (string, error)
	// Cursor is a column that rises when a row changes. Rows are then compared only every CompareEvery.
	Cursor       string
	CompareEvery time.Duration
	Drop         []string
	Masks        []Mask
}

// Mask is the rule for one column.
type Mask struct {
	Column string
	Rule   mask.Rule
}

// Mirror is ready to work on its stores. Its methods may run for several stores at once.
type Mirror struct {
	spec    Spec
	target  Target
	sources []Source
	// known has what the target's bookkeeping said when the mirror was opened.
	known   []*entry
	byTable map[string][]*entry
	// defining is held while a table of the target is created, or loses its key.
	defining sync.Mutex
	// reserved is set once the schema is known to be the tenant's.
	reserved bool
	// pieceTime is the least time between two commits of a first load.
	pieceTime time.Duration
	// keyBytes, if set, replaces maxKeyBytes.
	keyBytes int
	logs     core.SharedLogs
	opened   time.Time
}

// Close frees what has been read of the stores' logs.
func (m *Mirror) Close() error { return m.logs.Close() }

// Open refuses what is wrong with the spec, as far as the target and the stores show it. It writes nothing.
func Open(ctx context.Context, spec Spec, target Target, sources []Source) (*Mirror, error) {
	m := &Mirror{spec: spec, target: target, sources: sources, byTable: map[string][]*entry{}, pieceTime: 2 * time.Second}
	m.logs.TempDir, m.opened = spec.Log.TempDir, time.Now()
	if err := m.checkSpec(); err != nil {
		return nil, err
	}
	session, err := target.open(ctx, spec.Schema)
	if err != nil {
		return nil, err
	}
	m.known, err = readEntries(ctx, session, "")
	session.close(err)
	if err != nil {
		return nil, err
	}
	if err := spec.checkTenant(m.known); err != nil {
		return nil, err
	}
	m.known = slices.DeleteFunc(m.known, (*entry).isReservation)
	m.reserved = len(m.known) > 0 // a reservation alone may yet be withdrawn
	for _, entry := range m.known {
		m.byTable[entry.table] = append(m.byTable[entry.table], entry)
	}
	return m, m.checkNames(ctx)
}

// maxSourceName lets the source column be part of a key in any engine.
const maxSourceName = 128

func (m *Mirror) checkSpec() error {
	if m.spec.SourceColumn == "" && len(m.sources) > 1 {
		return errors.New("several stores need a source_column, which tells their rows apart")
	}
	seen := map[string]bool{}
	for _, source := range m.sources {
		if seen[source.Name] {
			return fmt.Errorf("two stores are named %q, so their rows could not be told apart\ngive each its own name", source.Name)
		}
		if length := len([]rune(source.Name)); length == 0 || length > maxSourceName {
			return fmt.Errorf("the name of a store must have 1 to %d characters, and %q has %d", maxSourceName, source.Name, length)
		}
		seen[source.Name] = true
	}
	if m.spec.MaskKey == "" && slices.ContainsFunc(m.spec.Settings, func(s Settings) bool { return len(s.Masks) > 0 }) {
		return errors.New("a mask needs mask_key, without which the masked values could be guessed")
	}
	return nil
}

// Report is what a run did for one store, or would do.
type Report struct {
	Tables []TableReport
	// Warnings tell of drift, each in the first run that meets it.
	Warnings []string
	// HeldLog is the bytes of log that the store keeps for the mirror, if it keeps any.
	HeldLog *int64
}

// TableReport is the part of a report that is about one table.
type TableReport struct {
	// Name is the target's.
	Name string
	// Rows counts the store's rows.
	Rows, Inserted, Updated, Deleted int64
	// Compared is false where only the rows past the cursor, or those that the log names, were read.
	Compared bool
	// Changes describes what became of the table's definition.
	Changes []string
	Notices []db.Notice
}

// ErrUnknownStore is the error of [Forget] for a store that the target does not hold.
var ErrUnknownStore = errors.New("the target has no store")

// Forget removes a store's rows from every table of a mirror, and counts them.
func Forget(ctx context.Context, target Target, spec Spec, source string) (removed int64, err error) {
	session, err := target.open(ctx, spec.Schema)
	if err != nil {
		return 0, err
	}
	defer func() { session.close(err) }()
	entries, err := readEntries(ctx, session, "")
	if err != nil {
		return 0, err
	}
	if err := spec.checkTenant(entries); err != nil {
		return 0, err
	}
	var names []string
	var own []*entry
	for _, entry := range slices.DeleteFunc(entries, (*entry).isReservation) {
		if entry.source == source {
			own = append(own, entry)
		} else {
			names = append(names, entry.source)
		}
	}
	if len(own) == 0 {
		slices.Sort(names)
		return 0, fmt.Errorf("%w named %q%s", ErrUnknownStore, source, having(slices.Compact(names)))
	}
	tx, err := session.begin(ctx)
	if err != nil {
		return 0, err
	}
	defer tx.Abort()
	var counts []*int64
	for _, entry := range own {
		table, err := session.table(ctx, entry.table)
		if err != nil {
			return 0, err
		}
		if table == nil {
			continue
		}
		mine, err := rowsOf(table, entry.sourceColumn, source)
		if err != nil {
			return 0, err
		}
		counts = append(counts, tx.edit(table, edit{where: mine}))
	}
	check, err := replaceEntries(ctx, session, tx, spec.Memory, own, nil)
	if err != nil {
		return 0, err
	}
	if err := commit(ctx, tx, check); err != nil {
		return 0, err
	}
	return sum(counts), nil
}

func having(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return "; it has " + units.Names(names)
}

func sum(counts []*int64) (total int64) {
	for _, count := range counts {
		total += *count
	}
	return total
}

// fold gives the spellings of one name the same text.
func fold(name string) string { return strings.ToLower(name) }

func mapEach[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
