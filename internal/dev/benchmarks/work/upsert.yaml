input: {connection: "{ENV_SOURCE}", table: orders}
output: {connection: "{ENV_TARGET}", table: orders, mode: upsert, keys: [id]}
