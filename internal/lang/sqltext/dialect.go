// Package sqltext knows how each database spells SQL: its tokens, statements,
// names and literals.
package sqltext

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/lang/dbspec"
)

// Engine names a family of databases, as a flow's `driver` field does.
type Engine string

// The engines that other packages name. Package dbspec lists all that a connection can be to.
const (
	Postgres  Engine = "postgres"
	MySQL     Engine = "mysql"
	SQLServer Engine = "sqlserver"
	SQLite    Engine = "sqlite"
	DuckDB    Engine = "duckdb"
	// BigQuery is a dialect of lake scripts, and no driver.
	BigQuery Engine = "bigquery"
	// Spark is a dialect of transforms, whose SQL is then rewritten for DuckDB.
	Spark Engine = "spark"
)

// ParseEngine reads the name of an engine or a usual alias, in any letter case.
func ParseEngine(name string) (Engine, error) {
	engines := map[string]Engine{string(DuckDB): DuckDB}
	for _, engine := range dbspec.All() {
		engines[engine.Name] = Engine(engine.Name)
		for _, alias := range engine.Aliases {
			engines[alias] = Engine(engine.Name)
		}
	}
	plain := strings.NewReplacer(" ", "", "_", "", "-", "").Replace(strings.ToLower(name))
	if engine, ok := engines[plain]; ok {
		return engine, nil
	}
	if nearest := suggest.Nearest(plain, slices.Sorted(maps.Keys(engines))); nearest != "" {
		return "", fmt.Errorf("unknown driver %q: did you mean %s?", name, engines[nearest])
	}
	return "", fmt.Errorf("unknown driver %q: use %s", name, dbspec.Names())
}

// Dialect is an engine with the session settings that change how it reads SQL.
// Dialect{Engine: e} is the engine as it comes.
type Dialect struct {
	Engine Engine
	// NoBackslashEscapes and ANSIQuotes are the MySQL modes of those names.
	NoBackslashEscapes, ANSIQuotes bool
}

var (
	standardSQL dbspec.SQL
	duckDBSQL   = dbspec.SQL{
		NameQuotes: "`", StringPrefixes: "nexb", DollarQuotes: true, NestedComments: true, ReturnEndsLine: true,
		Bytes: "from_hex('%s')", NonFinite: "CAST('%s' AS double precision)",
	}
	sparkSQL = dbspec.SQL{
		NameQuotes: "`", QuoteNames: "`", StringPrefixes: "rx", DoubleQuotedStrings: true, Backslashes: true, NestedComments: true, ReturnEndsLine: true,
		Bytes: duckDBSQL.Bytes, NonFinite: duckDBSQL.NonFinite,
	}
	bigQuerySQL = dbspec.SQL{HashComments: true, Bytes: "from_hex('%s')", NonFinite: "CAST('%s' AS FLOAT64)"}
)

// rules says how the engine's SQL is written.
func (d Dialect) rules() *dbspec.SQL {
	switch d.Engine {
	case DuckDB:
		return &duckDBSQL
	case Spark:
		return &sparkSQL
	case BigQuery:
		return &bigQuerySQL
	}
	if engine := dbspec.Named(string(d.Engine)); engine != nil {
		return &engine.SQL
	}
	return &standardSQL
}

func (d Dialect) backslashEscapes() bool { return d.rules().Backslashes && !d.NoBackslashEscapes }
