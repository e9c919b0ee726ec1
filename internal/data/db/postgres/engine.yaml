# Package dbspec describes the fields.
rank: 1
aliases: [postgresql, pg, pgsql, pgx, npgsql]

connection:
  port: 5432
  odbc: [postgres, psqlodbc]
  telltales: [host, dbname]
  user_is_database: true
  choices:
    channel_binding: disable=disable prefer=prefer require=require
    sslnegotiation: postgres=postgres direct=direct
    target_session_attrs: any=any primary=primary standby=standby prefer-standby=preferstandby any=preferprimary
      read-write=readwrite read-only=readonly
  keys:
    host: [host, server, servername]
    port: [port]
    database: [database, db, dbname]
    user: [username, user name, userid, user id, uid]
    password: [password, psw, pwd]
    timeout: [timeout, connect_timeout]
    sslmode: [ssl mode, sslmode]
    trust: [trust server certificate, trustservercertificate]
    rootcert: [root certificate, rootcertificate, sslrootcert]
    cert: [ssl certificate, sslcertificate, sslcert]
    key: [ssl key, sslkey]
    sslpassword: [ssl password, sslpassword]
    sslnegotiation: [ssl negotiation, sslnegotiation]
    channel_binding: [channel binding, channelbinding, channel_binding]
    require_auth: [require auth, requireauth, require_auth]
    passfile: [passfile]
    search_path: [search path, searchpath, search_path, currentschema]
    application_name: [application name, applicationname, application_name]
    options: [options]
    target_session_attrs: [target session attributes, targetsessionattributes, target_session_attrs]
    timezone: [timezone]
    encoding: [client encoding, clientencoding, client_encoding, encoding]
    unsupported: [check certificate revocation, checkcertificaterevocation, sslcrl, sslcrldir, integrated security,
      integratedsecurity, gss encryption mode, gssencryptionmode, gssencmode, requirepeer, ssl_min_protocol_version, service]
    ignored: [kerberos service name, kerberosservicename, krbsrvname, include realm, includerealm, log parameters, logparameters,
      include error detail, includeerrordetail, include failed batched command, minimum pool size, minpoolsize, maximum pool size,
      maxpoolsize, connection idle lifetime, connectionidlelifetime, connection pruning interval, connectionpruninginterval,
      connectionlifetime, load balance timeout, cancellation timeout, cancellationtimeout, internal command timeout,
      load balance hosts, loadbalancehosts, host recheck seconds, hostrecheckseconds, keepalive, tcp keepalive, tcpkeepalive,
      tcp keepalive time, tcpkeepalivetime, tcp keepalive interval, tcpkeepaliveinterval, keepalives, keepalives_idle,
      keepalives_interval, keepalives_count, read buffer size, readbuffersize, write buffer size, writebuffersize,
      socket receive buffer size, socketreceivebuffersize, socket send buffer size, socketsendbuffersize, max auto prepare,
      maxautoprepare, auto prepare min usages, autoprepareminusages, no reset on close, noresetonclose, load table composites,
      loadtablecomposites, array nullability mode, arraynullabilitymode, multiplexing, write coalescing buffer threshold bytes,
      server compatibility mode, servercompatibilitymode, convert infinity datetime, ef template database, ef admin database,
      fallback_application_name, sslsni]

sql:
  string_prefixes: nexb
  dollar_quotes: true
  unicode_quotes: true
  nested_comments: true
  return_ends_line: true
  bytes: decode('%s', 'hex')
  non_finite: CAST('%s' AS double precision)

columns: >-
  SELECT CAST(CASE WHEN table_schema = current_schema() THEN '' ELSE table_schema || '.' END || table_name AS text) AS owner,
  CAST(table_type AS text) AS form, CAST(column_name AS text) AS name, CAST(data_type AS text) AS kind
  FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
  WHERE table_schema NOT IN ('pg_catalog', 'information_schema') ORDER BY 1, ordinal_position
