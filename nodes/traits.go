package nodes

// Traits are all that the runtime knows of a node, beside its role and its
// inputs. The zero value promises nothing, and is always safe.
type Traits struct {
	// RowByRow means that each row that the node gives stems from one row that it took.
	RowByRow bool
	// KeepsRows means that it gives one row for each that it takes.
	KeepsRows bool
	// DrivenBy lists the inputs of a join. Given a part of one of them and the
	// whole of the others, the node gives the matching part of its result.
	DrivenBy []int
	// Repeatable means that a sink which is run twice leaves what it left once.
	Repeatable bool
	// Retries says what the node's `retry` and `timeout` apply to.
	Retries RetryScope
	Reads   Reading
	Writes  Effect
}

// Declarer is a node whose traits depend on its fields.
type Declarer interface {
	// Traits takes the place of those of the node's type. A field that waits for
	// a variable still has its default.
	Traits() Traits
}

// RetryScope is what is tried again.
type RetryScope int

// The scopes.
const (
	// RetryGroup has the runtime run the node's whole group again.
	RetryGroup RetryScope = iota
	// RetrySource means that the node first tries each source again, and times each itself.
	RetrySource
	// RetryRequest means that only the node tries again, five times by default.
	RetryRequest
)

// Reading describes a node that reads from outside the run.
type Reading struct {
	// Source means that the history follows how fresh the node's rows are.
	Source bool
	// SourceColumn is the column that it adds for the name of each row's database.
	SourceColumn string
	// Many means that it may read several databases.
	Many bool
	// Continues means that the run goes on when one of them fails.
	Continues bool
	// WholeTable means that it names a table, and writes the query itself.
	WholeTable bool
}

// Effect describes what a sink does to its target, so that the runtime can
// refuse what would destroy rows.
type Effect struct {
	// Table is the name by which a statement would know the target, or "".
	Table string
	// Removes names the setting by which rows that the input lacks are removed,
	// such as "mode: overwrite". It is "" where none are.
	Removes string
	// Overwrites means that the removal is that of a plain overwrite.
	Overwrites bool
	// NeedsWindow means that it replaces the rows of the run's window.
	NeedsWindow bool
	// Keys are those by which it matches rows that are already there.
	Keys []string
	// ChoosesNewest means that the flow says which of two rows with one key wins.
	ChoosesNewest bool
	// KeyedMode is, for advice, the setting by which it would match rows by their keys.
	KeyedMode string
	// TenantColumn scopes its keys, cursors and deletes.
	TenantColumn string
	// BySource means that it removes only the rows of the sources that were read.
	// Any other sink that Removes is refused when some sources were not.
	BySource bool
	// DayColumn is the column of its window, or "".
	DayColumn string
	// Many means that it writes to several databases, each of which commits alone. Only built-in types can.
	Many bool
	// KeepsLedger means that its [Target] keeps the ledger, and that its transaction is a [Recorder].
	KeepsLedger bool
	// HoldsCursor means that it may be a flow's incremental target.
	HoldsCursor bool
	// Consumed means that another program removes the rows that it has used.
	Consumed bool
}
