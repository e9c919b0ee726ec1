package builtin

import (
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/nodes"
)

// Dialect is a dialect as the node contract has it.
func Dialect(d sqltext.Dialect) nodes.Dialect {
	return nodes.Dialect{Engine: string(d.Engine), NoBackslashEscapes: d.NoBackslashEscapes, ANSIQuotes: d.ANSIQuotes}
}

// Syntax undoes [Dialect].
func Syntax(d nodes.Dialect) sqltext.Dialect {
	return sqltext.Dialect{Engine: sqltext.Engine(d.Engine), NoBackslashEscapes: d.NoBackslashEscapes, ANSIQuotes: d.ANSIQuotes}
}
