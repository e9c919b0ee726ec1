// Package core is the database logic that all engines share: finding tables
// and columns, checking values, changing schemas, the write modes and cursors.
// An engine implements [Engine], and [NewConn] makes a db.Conn of it.
//
// A load is staged in a temporary table whose columns have the types of the
// destination, so every value has been checked before the destination is
// touched, and is then applied with a few set-based statements.
package core

import (
	"context"
	"time"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// Engine is one connection. Its methods are never called at the same time.
type Engine interface {
	Source
	Catalog
	Store
	Syntax
}

// Source runs the user's own SQL. But for Statement, its methods are those of db.Conn.
type Source interface {
	Dialect() sqltext.Dialect
	Describe(ctx context.Context, query db.Query) (*arrow.Schema, error)
	Query(ctx context.Context, query db.Query) (db.Rows, error)
	// Statement runs one piece of a script, in the transaction if there is one, and counts the rows changed.
	Statement(ctx context.Context, sql string) (int64, error)
	Close() error
}

// Catalog knows the tables and the types.
type Catalog interface {
	// Tables lists the tables and views that a name could mean in some letter
	// case; it may list more. Fresh is where a table of that name would be created.
	Tables(ctx context.Context, name []sqltext.NamePart) (found []TableName, fresh TableName, err error)
	Inspect(ctx context.Context, name TableName) (*Table, error)
	// Define picks the columns that would hold fields. Those named in keys will be the primary key.
	Define(ctx context.Context, fields []arrow.Field, keys []string) ([]Column, error)
	// Retype changes the type of a column, of a temporary table too, and keeps all else about it.
	Retype(ctx context.Context, table string, from, to Column) error
	// ForeignKeys lists the keys in force from some tables to others. Nil stands for every table. It may list more.
	ForeignKeys(ctx context.Context, children, parents []TableName) ([]ForeignKey, error)
	// CreateSchema makes the schema of a new table, if it is missing.
	CreateSchema(ctx context.Context, name string) error
	// CheckName refuses the name of a new table or column that the engine would cut or alter.
	CheckName(name string) error
}

// Store runs the statements of a write. Tables are given quoted.
type Store interface {
	// Begin readies the connection for staging. The transaction may start here or in Lock.
	Begin(ctx context.Context) error
	// Lock waits until no other Starflow transaction holds one of these names,
	// and holds them until Commit or Rollback. Later statements must see what
	// the last holder committed. It may be called again, and with no names.
	Lock(ctx context.Context, names []string) error
	// Temporary creates a table that only this connection sees and that Commit
	// and Rollback drop. It will be joined on the index columns.
	Temporary(ctx context.Context, columns, index []Column) (table string, err error)
	// Insert adds a record whose columns have the types of the Fields. Before
	// counts the load's earlier rows, for messages. It may return before the
	// server has the rows: Flush is called before any other method but Rollback.
	Insert(ctx context.Context, table string, columns []Column, record arrow.Record, before int64) error
	Flush(ctx context.Context) error
	// Run executes one statement and counts the rows that it matched.
	Run(ctx context.Context, sql string) (int64, error)
	// Select runs one query inside the transaction, if there is one.
	Select(ctx context.Context, sql string) (db.Rows, error)
	Commit(ctx context.Context) error
	// Rollback undoes what it can, also on a broken connection. Created lists
	// the tables made since Begin, for an engine that must drop them itself.
	Rollback(created []TableName)
}

// Syntax spells what differs between engines. [Standard] has the usual forms.
// In every statement the table being changed is t, and the staged rows are s.
type Syntax interface {
	Traits() Traits
	// Literal writes a value of a column, given as records.TextOf writes it.
	Literal(column Column, text string) string
	// Definitions lists columns as a CREATE TABLE does.
	Definitions(columns []Column) string
	// InsertFrom inserts the rows of a query, keeping the values given for identity columns.
	InsertFrom(table string, columns []Column, query string) string
	// Update sets pairs of a quoted column and an expression. Source may be "".
	Update(table, source string, set [][2]string, where string) string
	Delete(table, where string) string
	// Remainder writes an integer expression modulo a number.
	Remainder(expression string, divisor int64) string
	// Analyze tells the planner of a filled temporary table. It may be "".
	Analyze(table string, index []Column) string
}

// Traits are the ways in which engines differ beyond spelling.
type Traits struct {
	// Direct lets a lone append or overwrite go straight into its table.
	Direct bool
	// CursorIndex, if set, adds an index of the columns %c to the new table %t, and has cursors read by such an index.
	CursorIndex string
	// NoSkipScan is for PostgreSQL, which uses an index only from its first column on.
	NoSkipScan bool
	// LateKey adds the primary key of a new table after its rows.
	LateKey bool
	// DDLCommits means that creating or altering a table ends a transaction. All
	// that is then done first, and START TRANSACTION follows.
	DDLCommits bool
	// NestedLoops means that a join needs an index on its inner side.
	NestedLoops bool
	// DistinctFrom means that the engine has IS DISTINCT FROM.
	DistinctFrom bool
	// TableOptions ends a CREATE TABLE.
	TableOptions string
	// TableRoom and KeyRoom end the definitions of a table and of its late key, where free space makes updates quicker.
	TableRoom, KeyRoom string
	// Verify is a statement that runs the checks that would wait for the commit.
	Verify string
	// Unchecked and Checked turn foreign keys off and on, where they are checked after each row.
	Unchecked, Checked string
	// OneRow, unless it is "SELECT %s LIMIT 1", selects the first row of %s, which is a query without its SELECT.
	OneRow string
	// Identity, if set, is a query whose row tells this database from any other, by whatever address it is reached.
	Identity string
	// NoWindows means that the engine has no window functions.
	NoWindows bool
	// OwnKey, if set, defines a hidden primary key for a table that has none, where the server requires one.
	OwnKey string
}

// TableName is a table's real name. Schema is "" where the engine has none.
type TableName struct{ Schema, Name string }

func (n TableName) String() string {
	if n.Schema == "" {
		return n.Name
	}
	return n.Schema + "." + n.Name
}

// Quoted writes the name for a statement.
func (n TableName) Quoted(dialect sqltext.Dialect) string {
	if n.Schema == "" {
		return dialect.QuoteName(n.Name)
	}
	return dialect.QuoteName(n.Schema) + "." + dialect.QuoteName(n.Name)
}

// Table is an existing table.
type Table struct {
	Columns []Column
	Indexes []Index
	// Unwritable, if set, says why the table cannot be loaded safely.
	Unwritable error
	// Indirect means that Insert cannot write to it, would skip its rules, or could miscount its rows.
	Indirect bool
}

// ForeignKey makes Columns of Child refer to ParentColumns of Parent.
type ForeignKey struct {
	Child, Parent          TableName
	Columns, ParentColumns []string
}

// Index is an index over whole columns and all rows.
type Index struct {
	Columns []string
	// Primary, where an engine sets it, means that the columns hold no NULL.
	Unique, Primary bool
}

// Column is a column of a destination.
type Column struct {
	Name string
	// Type and Options spell it in a CREATE TABLE. Options, such as a collation, outlast a change of Type.
	Type, Options string
	// Field is the type, with its limits, that values are cast to for Insert.
	Field arrow.Field
	// For, if set, gives the Field to use for values that come as another.
	For func(stream arrow.Field) arrow.Field
	// Floor, if set, cuts a timestamp down to a column whose steps are not powers of ten.
	Floor func(time.Time) time.Time
	// Coarsen, if set, drops the parts of an interval that the column would.
	Coarsen func(arrow.MonthDayNanoInterval) arrow.MonthDayNanoInterval
	// Kin, if set, turns a wider column from Define into one of this column's own family of types.
	Kin func(wider Column) Column
	// UTF16 means that the length of a text is counted in UTF-16 units.
	UTF16 bool
	// Bits is the length of a bit string, or AnyBits. It is zero for other types.
	Bits int
	// Advance, if set, is a statement that moves the column's sequence past its values.
	Advance string
	// Codec is the engine's own.
	Codec any

	// NotNull refuses NULL. It is false where the engine would fill a value in.
	NotNull bool
	// Generated columns take no values. Identity columns take them only in new rows.
	Generated, Identity bool
	// Default columns get a value in a new row that gives none, and OnUpdate ones in an updated row.
	Default, OnUpdate bool
	// Fixed columns are never widened. Elastic ones hold wider values as they are.
	Fixed, Elastic bool
	// What the column can hold besides ordinary values.
	NUL, NaN, Infinity bool

	// These turn an expression, written %s, into another. Empty means itself.
	// Under Exact only identical values are equal, and Order sorts them by value.
	Exact, Order string
	// Unstaged, if set, gives a staged value %s the type of the table's column, whose index then serves a join.
	Unstaged string
	// Unordered means that a value, as it is read, does not show just where it stands in an ORDER BY.
	Unordered bool
	// Settled, if set, is a condition on %s that leaves out the values which an open transaction may yet precede.
	Settled string
	// Extreme, if set, is MIN or MAX, written %f, of %s, for a type that those functions do not take.
	Extreme string
	// Loose means that = takes some different texts for equal.
	Loose bool
	// Respelled, if set, is a condition on %s that selects the values which other
	// programs wrote otherwise than Starflow would. Such keys are matched under Order.
	Respelled string
}
