// Package transform has the nodes that compute rows from rows.
package transform

import "github.com/starflow-etl/starflow/nodes"

// Types lists the package's node types.
func Types() []nodes.Type {
	return []nodes.Type{
		filterType(), withColumnType(), selectType(), dropType(), dropDuplicatesType(), sortType(), renameType(),
		castType(), maskType(), structType(), joinType(), unionType(), groupByType(), sqlType(),
	}
}

func oneInput() nodes.Inputs { return nodes.Inputs{Min: 1, Max: 1} }

// exampleOrders starts the examples.
const exampleOrders = `- id: orders
  type: sql
  query: |
    FROM (VALUES (1, 'north', 12.50, '2026-03-01'), (2, 'south', 80.00, '2026-03-02'), (3, 'north', 41.20, '2026-03-02'))
      t(id, store, amount, day)
`
