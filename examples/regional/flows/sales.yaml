# One flow for every region.
name: regional_sales
params:
  region: {type: text}
  categories: {type: list, default: [], description: Only these categories. Empty means all.}
  with_stores: {type: bool, default: false, description: "Adds each store's city."}

input: {format: csv, path: ../input/sales.csv}

transformations:
  - $include: shared/clean.yaml
  - {type: filter, condition: "region = '{region}'"}
  - {type: filter, condition: "category IN ({categories})", skip_if_false: "{categories}"}
  - {type: stop_if_empty, message: "no sales in {region}"}
  - type: with_column
    column: amount
    expression: round(amount * 0.9, 2)
    skip_if_false: "'{region}' in ('north', 'northeast')" # these keep 10% as a regional levy
  - {type: group_by, by: [store, month], agg: [count(*) AS sales, sum(amount) AS revenue]}
  - {type: join, with: {format: csv, path: ../input/stores.csv}, on: store, how: left, skip_if_false: "{with_stores}"}
  - {type: sort, columns: [store, month]}

output: {format: csv, path: "../out/{region}.csv"}
