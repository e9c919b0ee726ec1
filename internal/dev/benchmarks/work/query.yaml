nodes:
  - {id: orders, type: read, path: orders.parquet}
  - {id: customers, type: read, path: customers.parquet}
  - {id: kept, type: filter, inputs: [orders], condition: "status <> 'returned' AND quantity > 1"}
  - {id: joined, type: join, inputs: [kept, customers], on: customer_id}
  - id: totals
    type: group_by
    inputs: [joined]
    by: [region, ordered_on]
    agg: [count(*) AS orders, sum(quantity * unit_price) AS revenue]
  - {id: save, type: write, inputs: [totals], path: result.parquet}
