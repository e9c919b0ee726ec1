# Steps for any flow that reads the sales export.
- {type: rename, mappings: {Sale No: id, Sold On: sold_on}}
- {type: drop_duplicates, columns: [id]}
- type: with_column
  columns:
    region: lower(trim(region))
    month: date_format(sold_on, 'yyyy-MM')
