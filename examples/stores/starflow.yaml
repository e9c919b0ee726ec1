connections:
  # On a server: postgres://etl:{ENV_DW_PASS}@dw.example/dw, with ENV_DW_PASS in .env
  warehouse: sqlite:data/warehouse.db
  erp: sqlite:data/erp.db

variables:
  DB_LIST: north,south

tenants:
  acme:                                  # starflow run flows/orders.yaml --tenant acme
    variables:
      DB_LIST: acme_1,acme_2,acme_3
    connections:
      warehouse: sqlite:data/acme_warehouse.db
