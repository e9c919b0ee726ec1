package connstr

import (
	"regexp"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// A keyword table has a line for each setting: its name, then the keys that
// spell it in the engine's .NET and ODBC clients and in its URLs. A name that
// [builder.set] does not know is a key of Config.Options. Two names are special.
const (
	// ignored keys tune a client library, and change nothing that Starflow reads or writes.
	ignored = "ignored"
	// unsupported keys ask for a protection or a login that Starflow cannot give.
	unsupported = "unsupported"
)

const commonKeywords = `
driver: driver
name: name
ignored: pooling, enlist, persist security info, persistsecurityinfo, min pool size, max pool size, connection lifetime,
ignored: command timeout, commandtimeout`

const postgresKeywords = `
host: host, server, servername
port: port
database: database, db, dbname
user: username, user name, userid, user id, uid
password: password, psw, pwd
timeout: timeout, connect_timeout
sslmode: ssl mode, sslmode
trust: trust server certificate, trustservercertificate
rootcert: root certificate, rootcertificate, sslrootcert
cert: ssl certificate, sslcertificate, sslcert
key: ssl key, sslkey
sslpassword: ssl password, sslpassword
sslnegotiation: ssl negotiation, sslnegotiation
channel_binding: channel binding, channelbinding, channel_binding
require_auth: require auth, requireauth, require_auth
passfile: passfile
search_path: search path, searchpath, search_path, currentschema
application_name: application name, applicationname, application_name
options: options
target_session_attrs: target session attributes, targetsessionattributes, target_session_attrs
timezone: timezone
unsupported: check certificate revocation, checkcertificaterevocation, sslcrl, sslcrldir, integrated security, integratedsecurity,
unsupported: gss encryption mode, gssencryptionmode, gssencmode, requirepeer, ssl_min_protocol_version, service
ignored: client encoding, clientencoding, client_encoding, encoding, kerberos service name, kerberosservicename, krbsrvname,
ignored: include realm, includerealm, log parameters, logparameters, include error detail, includeerrordetail,
ignored: include failed batched command, minimum pool size, minpoolsize, maximum pool size, maxpoolsize,
ignored: connection idle lifetime, connectionidlelifetime, connection pruning interval, connectionpruninginterval,
ignored: connectionlifetime, load balance timeout, cancellation timeout, cancellationtimeout, internal command timeout,
ignored: load balance hosts, loadbalancehosts, host recheck seconds, hostrecheckseconds, keepalive, tcp keepalive, tcpkeepalive,
ignored: tcp keepalive time, tcpkeepalivetime, tcp keepalive interval, tcpkeepaliveinterval, keepalives, keepalives_idle,
ignored: keepalives_interval, keepalives_count, read buffer size, readbuffersize, write buffer size, writebuffersize,
ignored: socket receive buffer size, socketreceivebuffersize, socket send buffer size, socketsendbuffersize,
ignored: max auto prepare, maxautoprepare, auto prepare min usages, autoprepareminusages, no reset on close, noresetonclose,
ignored: load table composites, loadtablecomposites, array nullability mode, arraynullabilitymode, multiplexing,
ignored: write coalescing buffer threshold bytes, server compatibility mode, servercompatibilitymode,
ignored: convert infinity datetime, ef template database, ef admin database, fallback_application_name, sslsni`

const mysqlKeywords = `
host: server, host, data source, datasource, address, addr, network address
socket: socket, unix_socket
port: port
database: database, initial catalog
user: user id, userid, username, uid, user name, user
password: password, pwd
timeout: connection timeout, connectiontimeout, connect timeout, connect_timeout
sslmode: ssl mode, sslmode, ssl-mode, ssl_mode, tls
rootcert: ssl ca, sslca, ssl-ca, ssl_ca, ca certificate file, cacertificatefile
cert: ssl cert, sslcert, ssl-cert, ssl_cert
key: ssl key, sslkey, ssl-key, ssl_key
application_name: application name, applicationname
protocol: connection protocol, connectionprotocol, protocol
unsupported: certificate file, certificatefile, certificate password, certificatepassword, certificate store location,
unsupported: certificatestorelocation, certificate thumbprint, certificatethumbprint, certificate thumb print, tls version, tlsversion,
unsupported: tls-version, tls cipher suites, tlsciphersuites, server rsa public key file, serverrsapublickeyfile, server spn, serverspn
ignored: minimum pool size, minimumpoolsize, minpoolsize, maximum pool size, maximumpoolsize, maxpoolsize, connectionlifetime,
ignored: connection reset, connectionreset, defer connection reset, deferconnectionreset, connection idle timeout, connectionidletimeout,
ignored: connection idle ping time, connectionidlepingtime, dns check interval, dnscheckinterval, load balance, loadbalance,
ignored: allow load local infile, allowloadlocalinfile, allow public key retrieval, allowpublickeyretrieval, allow user variables,
ignored: allowuservariables, allow zero datetime, allowzerodatetime, convert zero datetime, convertzerodatetime, auto enlist, autoenlist,
ignored: cancellation timeout, cancellationtimeout, character set, characterset, charset, datetime kind, datetimekind,
ignored: default command timeout, defaultcommandtimeout, force synchronous, forcesynchronous, guid format, guidformat,
ignored: ignore command transaction, ignorecommandtransaction, ignore prepare, ignoreprepare, interactive session, interactivesession,
ignored: interactive, keep alive, keepalive, no backslash escapes, nobackslashescapes, old guids, oldguids, pipelining, pipe name,
ignored: pipename, pipe, server redirection mode, serverredirectionmode, treat tiny as boolean, treattinyasboolean, use affected rows,
ignored: useaffectedrows, use compression, usecompression, compress, use xa transactions, usexatransactions, allow batch, allowbatch,
ignored: skip certificate revocation check, skipcertificaterevocationcheck, parsetime, multistatements, option`

const sqlServerKeywords = `
host: data source, server, address, addr, network address
database: initial catalog, database
user: user id, uid, user
password: password, pwd
timeout: connect timeout, connection timeout, timeout, logintimeout, dial timeout
encrypt: encrypt, encryption
trust: trustservercertificate, trust server certificate
rootcert: server certificate, servercertificate, certificate
host_name_in_certificate: host name in certificate, hostnameincertificate
integrated_security: integrated security, trusted_connection
authentication: authentication
application_name: application name, app, app name
application_intent: applicationintent, application intent
failover_partner: failover partner, failover_partner, failoverpartner
workstation_id: workstation id, wsid
server_spn: server spn, serverspn
packet_size: packet size
unsupported: column encryption setting, columnencryption, enclave attestation url, attestation protocol, attachdbfilename,
unsupported: extended properties, initial file name, user instance, context connection, dsn, filedsn
ignored: multipleactiveresultsets, multiple active result sets, mars_connection, multisubnetfailover, multi subnet failover,
ignored: connectretrycount, connect retry count, connectretryinterval, connect retry interval, load balance timeout,
ignored: poolblockingperiod, pool blocking period, current language, language, replication, transaction binding, type system version,
ignored: transparentnetworkipresolution, transparent network ip resolution, ip address preference, ipaddresspreference,
ignored: failover partner spn, failoverpartnerspn, asynchronous processing, async, connection reset, network library, net, network,
ignored: tds_version, clientcharset, autotranslate, ansinpw, quotedid, regional, keepalive, keepaliveinterval, longasmax, description`

const sqliteKeywords = `
database: data source, datasource, filename, database
timeout: default timeout, defaulttimeout
unsupported: password, pwd
ignored: cache, version`

// engines lists those that a connection can name.
func engines() []sqltext.Engine {
	return []sqltext.Engine{sqltext.Postgres, sqltext.MySQL, sqltext.SQLServer, sqltext.SQLite}
}

// keywords gives, for each engine, the setting that each key spells.
var keywords = sync.OnceValue(func() map[sqltext.Engine]map[string]string {
	tables := map[sqltext.Engine]map[string]string{}
	for i, table := range []string{postgresKeywords, mysqlKeywords, sqlServerKeywords, sqliteKeywords} {
		settings := map[string]string{}
		for line := range strings.SplitSeq(strings.TrimSpace(commonKeywords+table), "\n") {
			setting, keys, _ := strings.Cut(strings.TrimSuffix(line, ","), ": ")
			for key := range strings.SplitSeq(keys, ", ") {
				settings[key] = setting
			}
		}
		tables[engines()[i]] = settings
	}
	return tables
})

// anySetting returns what a key spells for the first engine that has it, or "".
func anySetting(key string) string {
	for _, engine := range engines() {
		if setting := keywords()[engine][key]; setting != "" {
			return setting
		}
	}
	return ""
}

func isPasswordKey(key string) bool {
	return anySetting(key) == "password" || strings.HasSuffix(key, "password")
}

// looksLikeSecurity matches the unknown keys that are too risky to pass over.
var looksLikeSecurity = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`ssl|tls|crypt|certif|trust|secur|auth`)
})
