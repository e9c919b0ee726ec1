name: seed
description: Makes the sample databases, or puts them back as they were.
nodes:
  - {id: stores, type: configurator, script_file: stores.py}
  - id: orders
    type: execute
    connection_variable: STORES
    sql: |
      DROP TABLE IF EXISTS orders;
      CREATE TABLE orders (
        id         INTEGER PRIMARY KEY,
        status     VARCHAR(16) NOT NULL,
        total      DECIMAL(10, 2) NOT NULL,
        updated_at TIMESTAMP NOT NULL
      );
      INSERT INTO orders VALUES
        (1, 'paid', 120.50, '2025-03-01 09:15:00'),
        (2, 'paid',  35.00, '2025-03-04 14:02:10'),
        (3, 'open', 410.90, '2025-03-10 18:30:45');
      DROP TABLE IF EXISTS customers;
      CREATE TABLE customers (id INTEGER PRIMARY KEY, name VARCHAR(40) NOT NULL);
      INSERT INTO customers VALUES (1, 'Corner Café'), (2, 'Harbour Books');
  - id: erp
    type: execute
    connection: erp
    sql: |
      DROP TABLE IF EXISTS company_tables;
      DROP TABLE IF EXISTS inv010;
      DROP TABLE IF EXISTS inv020;
      CREATE TABLE company_tables (company TEXT, invoice_table TEXT);
      CREATE TABLE inv010 (number INTEGER, amount DECIMAL(10, 2));
      CREATE TABLE inv020 (number INTEGER, amount DECIMAL(10, 2));
      INSERT INTO company_tables VALUES ('retail', 'inv010'), ('wholesale', 'inv020');
      INSERT INTO inv010 VALUES (1, 99.90), (2, 15.00);
      INSERT INTO inv020 VALUES (1, 2500.00);
