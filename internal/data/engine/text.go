package engine

import "github.com/starflow-etl/starflow/internal/lang/sqltext"

func dialect() sqltext.Dialect { return sqltext.Dialect{Engine: sqltext.DuckDB} }

// Name quotes the name of a column or a table.
func Name(name string) string { return dialect().QuoteName(name) }

// Text quotes text as a literal.
func Text(text string) string { return dialect().QuoteText(text) }
