description: Adds the table that branch 7 lacks.
nodes:
  - {id: mend, type: execute, connection: erp, sql: CREATE TABLE old_sales AS SELECT * FROM sales WHERE branch = 7}
