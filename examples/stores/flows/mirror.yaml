name: mirror
description: Keeps every table of every store equal in one database.
nodes:
  - {id: list, type: configurator, script_file: stores.py}
  - {id: stores, type: mirror, connection_variable: STORES, to: "sqlite:../data/mirror.db"}
