name: cancel_order
description: The south store deletes an order.
nodes:
  - {id: delete, type: execute, connection: "sqlite:../data/south.db", sql: DELETE FROM orders WHERE id = 3}
