# Package dbspec describes the fields.
rank: 5
aliases: [firebirdsql, firebirdclient]

connection:
  port: 3050
  odbc: [firebird, interbase]
  extensions: [.fdb, .gdb]
  host_in_database: true
  choices:
    wire_crypt: required=required enabled=enabled,true disabled=disabled,false
    server_type: =0,default
  keys:
    host: [data source, datasource, server, host]
    port: [port, port number, portnumber]
    database: [database, initial catalog, dbname]
    user: [user, user id, userid, uid, user name, username]
    password: [password, user password, userpassword, pwd]
    timeout: [connection timeout, connectiontimeout, timeout, connect_timeout]
    role: [role, role name, rolename]
    encoding: [encoding, charset, character set, characterset]
    wire_crypt: [wire_crypt, wire crypt, wirecrypt]
    server_type: [server type, servertype]
    unsupported: [crypt key, cryptkey]
    ignored: [dialect, packet size, packetsize, fetch size, fetchsize, minpoolsize, maxpoolsize, connectionlifetime, isolation level,
      isolationlevel, records affected, returnrecordsaffected, client library, clientlibrary, client, cache pages, cachepages,
      compression, wire compression, application name, applicationname, parallel workers, parallelworkers]

sql:
  string_prefixes: x
  q_quotes: true
  nul: true
  delimiter: [set, term]
  declarations: true
  no_offsets: true
  time_digits: 4

columns: >-
  SELECT TRIM(r.rdb$relation_name) AS "owner", TRIM(IIF(r.rdb$view_blr IS NULL, 'table', 'view')) AS "form",
  TRIM(c.rdb$field_name) AS "name", LOWER(TRIM(t.rdb$type_name)) AS "kind"
  FROM rdb$relations r JOIN rdb$relation_fields c ON c.rdb$relation_name = r.rdb$relation_name JOIN rdb$fields f ON f.rdb$field_name = c.rdb$field_source
  LEFT JOIN rdb$types t ON t.rdb$field_name = 'RDB$FIELD_TYPE' AND t.rdb$type = f.rdb$field_type
  WHERE COALESCE(r.rdb$system_flag, 0) = 0 ORDER BY 1, c.rdb$field_position
