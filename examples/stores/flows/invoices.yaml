name: invoices
description: Stacks each company's invoices, with a query generated from a mapping table.
nodes:
  - {id: mapping, type: extract, connection: erp, table: company_tables}
  - {id: generate, type: configurator, inputs: [mapping], script_file: invoices.py}
  - {id: invoices, type: extract, connection: erp, query: "{InvoicesQuery}"}
  - {id: save, type: load, inputs: [invoices], connection: warehouse, table: invoices, mode: overwrite}
