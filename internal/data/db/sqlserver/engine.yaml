# Package dbspec describes the fields.
rank: 3
aliases: [mssql, sqlclient, azuresql]

connection:
  port: 1433
  odbc: [sql server, freetds, tdsodbc, msodbcsql, sqlncli, sql native client]
  instances: true
  any_case: true
  choices:
    integrated_security: true=true,yes,sspi,1 =false,no,0
    authentication: =sqlpassword,notspecified
    application_intent: ReadOnly=readonly ReadWrite=readwrite
  keys:
    host: [data source, server, address, addr, network address]
    database: [initial catalog, database]
    user: [user id, uid, user]
    password: [password, pwd]
    timeout: [connect timeout, connection timeout, timeout, logintimeout, dial timeout]
    encrypt: [encrypt, encryption]
    trust: [trustservercertificate, trust server certificate]
    rootcert: [server certificate, servercertificate, certificate]
    host_name_in_certificate: [host name in certificate, hostnameincertificate]
    integrated_security: [integrated security, trusted_connection]
    authentication: [authentication]
    application_name: [application name, app, app name]
    application_intent: [applicationintent, application intent]
    failover_partner: [failover partner, failover_partner, failoverpartner]
    workstation_id: [workstation id, wsid]
    server_spn: [server spn, serverspn]
    packet_size: [packet size]
    unsupported: [column encryption setting, columnencryption, enclave attestation url, attestation protocol, attachdbfilename,
      extended properties, initial file name, user instance, context connection, dsn, filedsn]
    ignored: [multipleactiveresultsets, multiple active result sets, mars_connection, multisubnetfailover, multi subnet failover,
      connectretrycount, connect retry count, connectretryinterval, connect retry interval, load balance timeout,
      poolblockingperiod, pool blocking period, current language, language, replication, transaction binding, type system version,
      transparentnetworkipresolution, transparent network ip resolution, ip address preference, ipaddresspreference,
      failover partner spn, failoverpartnerspn, asynchronous processing, async, connection reset, network library, net, network,
      tds_version, clientcharset, autotranslate, ansinpw, quotedid, regional, keepalive, keepaliveinterval, longasmax,
      description]

sql:
  name_quotes: "["
  quote_names: "["
  default_schema: true
  word_marks: "@#"
  string_prefixes: "n"
  line_continuations: true
  national_text: true
  nul: true
  nested_comments: true
  return_ends_line: true
  batches: true
  digit_booleans: true
  bytes: 0x%s
  # Compared with a datetime column, text with more digits is an error, and so is an offset. No offset means UTC.
  fine_times: CAST('%s' AS datetime2)
  no_zero_offset: true

columns: >-
  SELECT CASE WHEN c.TABLE_SCHEMA = SCHEMA_NAME() THEN '' ELSE c.TABLE_SCHEMA + '.' END + c.TABLE_NAME AS owner,
  TABLE_TYPE AS form, COLUMN_NAME AS name, DATA_TYPE AS kind FROM INFORMATION_SCHEMA.COLUMNS c
  JOIN INFORMATION_SCHEMA.TABLES t ON t.TABLE_SCHEMA = c.TABLE_SCHEMA AND t.TABLE_NAME = c.TABLE_NAME ORDER BY 1, ORDINAL_POSITION
