description: Copies the sales of each branch that the control table enables, and records those that fail.
nodes:
  - {id: control, type: lookup, connection: erp, query: SELECT * FROM control ORDER BY branch}

  - id: enabled
    type: filter_items
    items: "@activity('control').output.value"
    condition: "@item().enabled"

  - id: each_branch
    type: foreach
    items: "@activity('enabled').output.value"
    batch_count: 4
    nodes:
      - id: sales
        type: extract
        connection: erp
        query: SELECT * FROM @{item().source_table} WHERE branch = @{item().branch}
      - {id: save, type: load, inputs: [sales], connection: warehouse, table: sales, mode: append}

  - id: each_failure
    type: foreach
    after: [each_branch.failed]
    items: "@activity('each_branch').output.failed"
    nodes:
      - id: record
        type: execute
        connection: warehouse
        sql: |
          CREATE TABLE IF NOT EXISTS failures (run TEXT, branch INTEGER, error TEXT);
          INSERT INTO failures VALUES ('@{pipeline().RunId}', @{item().item.branch}, '@{item().error}');
