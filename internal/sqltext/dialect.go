// Package sqltext knows how each database spells SQL: its tokens, names and
// literals, and how a variable's value is placed in a query.
package sqltext

// Engine names a family of databases, as a flow's `driver` field does.
type Engine string

// The engines.
const (
	Postgres  Engine = "postgres"
	MySQL     Engine = "mysql"
	SQLServer Engine = "sqlserver"
	SQLite    Engine = "sqlite"
	DuckDB    Engine = "duckdb"
)

// Dialect is an engine with the session settings that change how it reads SQL.
// Dialect{Engine: e} is the engine as it comes.
type Dialect struct {
	Engine Engine
	// NoBackslashEscapes and ANSIQuotes are the MySQL modes of those names.
	NoBackslashEscapes, ANSIQuotes bool
}
