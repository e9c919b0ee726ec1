"""Copies each store's changed rows, by a cursor for each table."""

import os
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import unquote, urlparse

import psycopg2
import pymysql
from psycopg2.extras import execute_values

TABLES = ["orders"] + [f"orders{i}" for i in range(1, 20)]
COLUMNS = "id customer_id status quantity unit_price weight gift ordered_on updated_at note".split()
NAMES = ", ".join(COLUMNS)
UPDATES = ", ".join(f"{name} = excluded.{name}" for name in COLUMNS[1:])


def copy(address):
    url = urlparse(address)
    store = url.path[1:]
    source = pymysql.connect(host=url.hostname, port=url.port, user=url.username, password=unquote(url.password or ""), database=store)
    target = psycopg2.connect(os.environ["ENV_TARGET"])
    with source, source.cursor() as read, target, target.cursor() as write:
        for table in TABLES:
            write.execute(f"SELECT max(updated_at) FROM {table} WHERE store = %s", [store])
            read.execute(f"SELECT {NAMES} FROM {table} WHERE updated_at > %s", write.fetchone())
            rows = [(store, *row) for row in read.fetchall()]
            execute_values(write, f"INSERT INTO {table} (store, {NAMES}) VALUES %s ON CONFLICT (store, id) DO UPDATE SET {UPDATES}", rows)
    target.close()


with ThreadPoolExecutor(8) as pool:
    list(pool.map(copy, os.environ["ENV_STORES"].split(",")))
