// Package sqltext knows how each database spells SQL: its tokens, statements,
// names and literals.
package sqltext

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/suggest"
)

// Engine names a family of databases, as a flow's `driver` field does.
type Engine string

// The engines.
const (
	Postgres  Engine = "postgres"
	MySQL     Engine = "mysql"
	SQLServer Engine = "sqlserver"
	SQLite    Engine = "sqlite"
	DuckDB    Engine = "duckdb"
	// BigQuery is a dialect of lake scripts, and no driver.
	BigQuery Engine = "bigquery"
)

// ParseEngine reads the name of an engine or a usual alias, in any letter case.
func ParseEngine(name string) (Engine, error) {
	engines := map[string]Engine{
		"postgres": Postgres, "postgresql": Postgres, "pg": Postgres, "pgsql": Postgres, "pgx": Postgres, "npgsql": Postgres,
		"mysql": MySQL, "mariadb": MySQL, "mysqlconnector": MySQL,
		"sqlserver": SQLServer, "mssql": SQLServer, "sqlclient": SQLServer, "azuresql": SQLServer,
		"sqlite": SQLite, "sqlite3": SQLite,
		"duckdb": DuckDB,
	}
	plain := strings.NewReplacer(" ", "", "_", "", "-", "").Replace(strings.ToLower(name))
	if engine, ok := engines[plain]; ok {
		return engine, nil
	}
	if nearest := suggest.Nearest(plain, slices.Sorted(maps.Keys(engines))); nearest != "" {
		return "", fmt.Errorf("unknown driver %q: did you mean %s?", name, engines[nearest])
	}
	return "", fmt.Errorf("unknown driver %q: use postgres, mysql, sqlserver or sqlite", name)
}

// Dialect is an engine with the session settings that change how it reads SQL.
// Dialect{Engine: e} is the engine as it comes.
type Dialect struct {
	Engine Engine
	// NoBackslashEscapes and ANSIQuotes are the MySQL modes of those names.
	NoBackslashEscapes, ANSIQuotes bool
}

// postgresLike engines have dollar quotes and escape strings.
func (d Dialect) postgresLike() bool { return d.Engine == Postgres || d.Engine == DuckDB }

func (d Dialect) backslashEscapes() bool { return d.Engine == MySQL && !d.NoBackslashEscapes }
