name: accidents
nodes:
  - {id: landing, type: read, path: "gs://aviation-landing/accidents/*.json"}
  - {id: named, type: rename, inputs: [landing], normalize: true}
  - {id: raw, type: write, inputs: [named], format: parquet, path: "gs://aviation-raw/accidents"}
  - {id: bronze, type: lake_sql, after: [raw], dialect: bigquery, sql_file: sql/bronze.sql}
  - {id: silver, type: lake_sql, after: [bronze], dialect: bigquery, sql_file: sql/silver.sql}
  - {id: gold, type: lake_sql, after: [silver], dialect: bigquery, sql_file: sql/gold.sql}
