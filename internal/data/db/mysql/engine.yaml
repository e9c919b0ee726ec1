# Package dbspec describes the fields.
rank: 2
aliases: [mariadb, mysqlconnector]

connection:
  port: 3306
  odbc: [mysql, mariadb]
  choices:
    compress: true=true,yes,1 false=false,no,0
  keys:
    host: [server, host, data source, datasource, address, addr, network address]
    socket: [socket, unix_socket]
    port: [port]
    database: [database, initial catalog]
    user: [user id, userid, username, uid, user name, user]
    password: [password, pwd]
    timeout: [connection timeout, connectiontimeout, connect timeout, connect_timeout]
    sslmode: [ssl mode, sslmode, ssl-mode, ssl_mode, tls]
    rootcert: [ssl ca, sslca, ssl-ca, ssl_ca, ca certificate file, cacertificatefile]
    cert: [ssl cert, sslcert, ssl-cert, ssl_cert]
    key: [ssl key, sslkey, ssl-key, ssl_key]
    application_name: [application name, applicationname]
    protocol: [connection protocol, connectionprotocol, protocol]
    encoding: [encoding]
    compress: [compress, use compression, usecompression]
    unsupported: [certificate file, certificatefile, certificate password, certificatepassword, certificate store location,
      certificatestorelocation, certificate thumbprint, certificatethumbprint, certificate thumb print, tls version, tlsversion,
      tls-version, tls cipher suites, tlsciphersuites, server rsa public key file, serverrsapublickeyfile, server spn, serverspn]
    ignored: [minimum pool size, minimumpoolsize, minpoolsize, maximum pool size, maximumpoolsize, maxpoolsize,
      connectionlifetime, connection reset, connectionreset, defer connection reset, deferconnectionreset,
      connection idle timeout, connectionidletimeout, connection idle ping time, connectionidlepingtime, dns check interval,
      dnscheckinterval, load balance, loadbalance, allow load local infile, allowloadlocalinfile, allow public key retrieval,
      allowpublickeyretrieval, allow user variables, allowuservariables, allow zero datetime, allowzerodatetime,
      convert zero datetime, convertzerodatetime, auto enlist, autoenlist, cancellation timeout, cancellationtimeout,
      character set, characterset, charset, datetime kind, datetimekind, default command timeout, defaultcommandtimeout,
      force synchronous, forcesynchronous, guid format, guidformat, ignore command transaction, ignorecommandtransaction,
      ignore prepare, ignoreprepare, interactive session, interactivesession, interactive, keep alive, keepalive,
      no backslash escapes, nobackslashescapes, old guids, oldguids, pipelining, pipe name, pipename, pipe,
      server redirection mode, serverredirectionmode, treat tiny as boolean, treattinyasboolean, use affected rows,
      useaffectedrows, use xa transactions, usexatransactions, allow batch, allowbatch,
      skip certificate revocation check, skipcertificaterevocationcheck, parsetime, multistatements, option]

sql:
  name_quotes: "`"
  quote_names: "`"
  digit_words: true
  string_prefixes: nxb
  backslashes: true
  double_quoted_strings: true
  nul: true
  hash_comments: true
  spaced_comments: true
  code_comments: true
  delimiter: [delimiter]
  flow_control: true
  no_offsets: true

columns: >-
  SELECT CAST(c.table_name AS char) AS owner, CAST(t.table_type AS char) AS form, CAST(column_name AS char) AS name, CAST(column_type AS char) AS kind
  FROM information_schema.columns c JOIN information_schema.tables t ON CAST(t.table_name AS binary) = CAST(c.table_name AS binary)
  WHERE c.table_schema = database() AND t.table_schema = database() ORDER BY CAST(c.table_name AS binary), ordinal_position
