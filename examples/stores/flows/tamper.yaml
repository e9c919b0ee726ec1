name: tamper
description: Someone changes an amount in the mirror, by hand.
nodes:
  - id: update
    type: execute
    connection: sqlite:../data/mirror.db
    sql: UPDATE orders SET total = 1 WHERE store = 'north' AND id = 1
