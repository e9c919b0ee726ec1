nodes:
  - {id: orders, type: extract, connection_variable: ENV_STORES, source_column: store, query: SELECT * FROM orders}
  - {id: save, type: load, inputs: [orders], connection: "{ENV_TARGET}", table: orders}
