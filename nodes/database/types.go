// Package database declares the nodes that reach databases: extract, load, execute and mirror.
package database

import (
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/nodes"
)

// Types lists the family's node types.
func Types() []nodes.Type {
	return []nodes.Type{{
		Name: "extract",
		Doc:  "Reads rows from a database, or runs one query on many at once and stacks their rows by column name.",
		Example: `- id: orders
  type: extract
  connection_variable: STORES
  source_column: store
  query: SELECT id, status, total FROM orders WHERE status = 'paid'
`,
		New: func() nodes.Node { return &extract{Parallel: 8, OnSourceError: "fail", ZeroDates: db.Fail} },
	}, {
		Name: "load",
		Doc:  "Writes rows to a table, in one transaction. A missing table is created, with its key. Of several databases, each commits alone.",
		Example: `- {id: orders, type: extract, connection_variable: STORES, source_column: store, table: orders}
- id: save
  type: load
  inputs: [orders]
  connection: warehouse
  table: orders
  mode: upsert
  keys: [store, id]
`,
		Role:   nodes.Sink,
		Inputs: nodes.Inputs{Min: 1, Max: 1},
		New:    func() nodes.Node { return newLoad() },
	}, {
		Name: "execute",
		Doc: "Runs SQL statements. On one database they join the transaction of the sinks beside them, in the order of the flow. " +
			"On several, each database commits alone.",
		Example: `- id: mark
  type: execute
  connection: warehouse
  sql: |
    CREATE TABLE IF NOT EXISTS runs (id text);
    INSERT INTO runs VALUES ('{RunId}');
`,
		Role: nodes.Sink,
		New:  func() nodes.Node { return &execute{targets: defaultTargets(), Transaction: true} },
	}, mirrorType()}
}
