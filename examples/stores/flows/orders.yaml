name: orders
description: Loads the new and changed orders of every store.
incremental: {target: save, column: updated_at, initial: "2020-01-01 00:00:00"}
nodes:
  - {id: stores, type: configurator, script_file: stores.py}
  - {id: lookback, type: configurator, script_file: lookback.py}
  - id: orders
    type: extract
    connection_variable: STORES
    source_column: store
    query: SELECT * FROM orders WHERE updated_at >= '{Cutoff}'
  - id: save
    type: load
    inputs: [orders]
    connection: warehouse
    table: orders
    mode: upsert
    keys: [store, id]
