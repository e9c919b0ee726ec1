name: late_order
description: An order reaches the north store, dated before the newest one already loaded.
nodes:
  - id: insert
    type: execute
    connection: sqlite:../data/north.db
    sql: INSERT OR REPLACE INTO orders VALUES (4, 'paid', 77.70, '2025-03-09 11:00:00')
