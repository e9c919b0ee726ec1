package nodes

import (
	"context"
	"errors"
	"time"
)

// Destination is a sink that can be asked about the place that it writes to.
type Destination interface {
	// Address names that place without connecting. Two tenants may not share one.
	// It is "" for a sink that runs statements, and so has no one table.
	Address(task Task) (string, error)
	// Open connects to it. A target that does not exist yet is no error.
	Open(ctx context.Context, task Task) (Target, error)
}

// Target is an open [Destination]. It shows only the rows of the run's tenant.
type Target interface {
	Describe(ctx context.Context) (TargetInfo, error)
	// Cursors gives the greatest values of a column. It is called only with columns that Describe listed.
	Cursors(ctx context.Context, query CursorQuery) ([]Cursor, error)
	// Entries gives the ledger's entries of one subject, and none if there is no ledger yet.
	Entries(ctx context.Context, subject string) ([]LedgerEntry, error)
	// CreateLedger makes the ledger, if it is missing.
	CreateLedger(ctx context.Context) error
	Close() error
}

// ErrNoLedger, from a [Target], means that this login may not keep a ledger there.
var ErrNoLedger = errors.New("no ledger can be kept")

// TargetInfo describes a target.
type TargetInfo struct {
	// Name tells it from the others that share its ledger, and Place tells that
	// ledger from any other. Both are the same however the flow spells them.
	Name, Place string
	// Columns is nil where the target does not exist, or cannot be read back.
	Columns []string
	Empty   bool
}

// CursorQuery asks for the greatest value of a column.
type CursorQuery struct {
	Column string
	// By gives one cursor for each value of this column; "" gives one in all.
	By string
	// SourceColumn, if set, keeps to the rows in which it holds Source.
	SourceColumn, Source string
	// Ceiling is the latest date or timestamp that counts. A column with no zone
	// is compared with its reading in the run's zone.
	Ceiling time.Time
}

// Cursor is the answer for one group of rows. An empty table has none.
type Cursor struct {
	// Group is the value of By, and Value the cursor in the column's type (see
	// package values). Value is nil where no row can be one: NULL, NaN,
	// infinite and future values never are.
	Group, Value any
	// Nulls counts the rows with no value.
	Nulls int64
}

// LedgerEntry is one fact of the ledger. A sink stores it as it is given. All
// of it is ASCII, and all but Body is at most 64 characters long.
type LedgerEntry struct {
	// Subject and ID are its key.
	Subject, ID string
	// Kind is [Receipt] for an entry that may be deleted after [ReceiptsKept].
	Kind     string
	Revision string
	Body     string
}

// Receipt is the kind of entry that says that one run has committed.
const Receipt = "receipt"

// ReceiptsKept is how long a receipt must be kept.
const ReceiptsKept = 30 * 24 * time.Hour

// LedgerChange writes an entry or, with no Body, deletes it.
type LedgerChange struct {
	LedgerEntry
	// Was is the revision that the run saw, or "" if it saw no such entry.
	Was string
}

// Allows reports whether the change may replace the revision that is stored, which is "" for none.
func (c LedgerChange) Allows(stored string) bool {
	return stored == c.Was || stored == c.Revision
}

// ErrLedgerChanged means that a change is not allowed, because another run has committed since this one looked.
var ErrLedgerChanged = errors.New("another run has written to the same target since this one began")

// Recorder is a [Transaction] that can change the ledger.
type Recorder interface {
	// Record is called before Prepare. The changes show with the sink's rows, or
	// not at all. If one is not allowed, Prepare or Commit gives [ErrLedgerChanged].
	Record(sink string, changes []LedgerChange)
}
