import os

import connectorx
import pyarrow.parquet

table = connectorx.read_sql(
    os.environ["ENV_SOURCE"], "SELECT * FROM orders", return_type="arrow2", partition_on="id", partition_num=2
)
pyarrow.parquet.write_table(table, "result.parquet")
