# Reads back what payments.yaml wrote for cards.
input: {format: parquet, path: ../out/cards}
transformations:
  - {type: group_by, by: [method], agg: [sum(amount) AS amount]}
  - {type: sort, columns: [method]}
output: {format: csv, path: ../out/card_totals.csv}
