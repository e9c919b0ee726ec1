input: {connection: "{ENV_SOURCE}", table: orders}
output: {format: parquet, path: result.parquet}
