package script

import "github.com/apache/arrow/go/v17/arrow"

// Statement is one of the types below.
type Statement interface{ statement() }

// Select reads, and changes nothing.
type Select struct {
	SQL string
	// Text, if set, receives the query's one value, which is text or NULL.
	Text **string
}

// Existing says what CREATE does where the table exists.
type Existing int

// The choices.
const (
	Refuse Existing = iota
	Keep
	Replace
)

// CreateTable has Columns, a Query, or both, which are then matched by position.
type CreateTable struct {
	Name        Name
	Existing    Existing
	Temporary   bool
	Columns     []arrow.Field
	Query       string
	PartitionBy []string
}

// CreateExternal records a table over files.
type CreateExternal struct {
	Name     Name
	Existing Existing
	// Columns is empty where the files are to give them.
	Columns []arrow.Field
	// Partitioned lets folders such as year=2005 give columns: Partitions, or all that there are.
	Partitioned bool
	Partitions  []arrow.Field
	Files       Files
}

// Drop removes a table or, if Name has no Table, a dataset.
type Drop struct {
	Name     Name
	IfExists bool
	// External requires the table to be one. Cascade lets a dataset hold tables.
	External, Cascade bool
}

// Insert appends the rows of a query.
type Insert struct {
	Name  Name
	Query string
	Into
}

// Into says which columns take a list of values: those named, those of the
// values' own names, or else all in order.
type Into struct {
	Columns []string
	ByName  bool
	// Alike is ByName if the names are exactly the table's, in whatever order.
	Alike bool
}

// Truncate removes every row.
type Truncate struct{ Name Name }

// SourceTable holds the rows of a MERGE's source.
const SourceTable = "starflow_source"

// Change is a MERGE, an UPDATE or a DELETE. The last two have one Matched clause.
type Change struct {
	// Operation is the statement's first word.
	Operation string
	Name      Name
	// Target reads the [Catalog.Target], which the expressions call Alias.
	Target, Alias string
	// Source is the SELECT that fills [SourceTable], which is joined to the target
	// under SourceAlias by Join, an ON or a USING.
	Source, SourceAlias, Join string
	// From holds the further tables of an UPDATE or a DELETE.
	From    string
	Clauses []Clause
}

// Clause is one WHEN. A row takes the first of its Match whose Condition holds.
type Clause struct {
	Match Match
	// Condition is "" for every row.
	Condition string
	Action    Action
	// Values is a select list, which sees only the sides that have a row.
	Values string
	Into
}

// Match tells which sides of a MERGE have a row.
type Match int

// The cases.
const (
	Matched Match = iota
	OnlyInSource
	OnlyInTarget
)

// Action is what a clause does.
type Action int

// The actions.
const (
	DoNothing Action = iota
	UpdateRow
	DeleteRow
	InsertRow
)

func (Select) statement()         {}
func (CreateTable) statement()    {}
func (CreateExternal) statement() {}
func (Drop) statement()           {}
func (Insert) statement()         {}
func (Truncate) statement()       {}
func (Change) statement()         {}
