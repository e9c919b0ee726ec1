import io
import os
from concurrent.futures import ThreadPoolExecutor

import connectorx
import psycopg2
import pyarrow
import pyarrow.csv


def load(stores):
    with psycopg2.connect(os.environ["ENV_TARGET"]) as target, target.cursor() as cursor:
        for store in stores:
            table = connectorx.read_sql(store, "SELECT * FROM orders", return_type="arrow2")
            table = table.append_column("store", pyarrow.repeat(store.rsplit("/", 1)[1], len(table)))
            # ConnectorX gives nanoseconds, which are longer to write and to parse.
            table = table.set_column(8, "updated_at", table["updated_at"].cast(pyarrow.timestamp("us")))
            text = io.BytesIO()
            pyarrow.csv.write_csv(table, text)
            text.seek(0)
            cursor.copy_expert("COPY orders FROM STDIN (FORMAT csv, HEADER)", text, size=1 << 16)


every = os.environ["ENV_STORES"].split(",")
with ThreadPoolExecutor(2) as pool:
    list(pool.map(load, [every[::2], every[1::2]]))
