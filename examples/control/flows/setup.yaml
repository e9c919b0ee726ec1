description: Makes a control table with one row for each branch, and the sales that the rows name.
params:
  branches: {type: number, default: 12}
nodes:
  - id: tables
    type: execute
    connection: erp
    sql: |
      DROP TABLE IF EXISTS control;
      DROP TABLE IF EXISTS sales;
      DROP TABLE IF EXISTS old_sales;
      CREATE TABLE control (branch INTEGER PRIMARY KEY, source_table TEXT, enabled BOOLEAN);
      CREATE TABLE sales (branch INTEGER, id INTEGER, total DECIMAL(9,2), PRIMARY KEY (branch, id));
      WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {branches})
      INSERT INTO control SELECT i, CASE i WHEN 7 THEN 'old_sales' ELSE 'sales' END, i NOT IN (3, 4) FROM n;
      INSERT INTO sales SELECT branch, id, branch + 0.5 FROM control, (SELECT 1 AS id UNION ALL SELECT 2);
