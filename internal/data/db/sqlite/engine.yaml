# Package dbspec describes the fields.
rank: 4
aliases: [sqlite3]

connection:
  odbc: [sqlite]
  extensions: [.db, .db3, .sqlite, .sqlite3]
  keys:
    database: [data source, datasource, filename, database]
    timeout: [default timeout, defaulttimeout]
    unsupported: [password, pwd]
    ignored: [cache, version]

sql:
  name_quotes: "`["
  plain_brackets: true
  string_prefixes: x
  infinity: "9e999"

columns: >-
  SELECT t.name AS owner, t.type AS form, c.name AS name, lower(c.type) AS kind FROM sqlite_schema t, pragma_table_info(t.name) c
  WHERE t.type IN ('table', 'view') AND substr(t.name, 1, 7) <> 'sqlite_' ORDER BY t.name, c.cid
