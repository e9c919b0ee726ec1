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
