connections:
  erp: sqlite:erp.db
  warehouse: sqlite:warehouse.db
