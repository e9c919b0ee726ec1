// Package connstr reads connections: URLs, key=value strings and lists of them.
// No error of this package quotes a password.
package connstr

import (
	"time"

	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// Config is a parsed connection.
type Config struct {
	Engine sqltext.Engine
	// Name is the value of a Name= key, or "".
	Name string
	// Hosts are tried in order. SQLite has none.
	Hosts []Host
	// Database is the database's name; for SQLite, the path of its file.
	Database       string
	User, Password string
	// ConnectTimeout is zero where the connection sets none.
	ConnectTimeout time.Duration
	TLS            TLS
	// Options holds the remaining settings under lower-case names with
	// underscores, such as search_path and application_name. For PostgreSQL
	// they are libpq's names.
	Options map[string]string
}

// Host is one server. A Name that starts with a slash is a Unix socket (for
// PostgreSQL, its folder). Port is zero only beside a SQL Server Instance.
type Host struct {
	Name     string
	Port     int
	Instance string
}

// TLS says how a connection is encrypted, in libpq's terms for every engine.
type TLS struct {
	// Mode is "" (the engine's default), disable, allow, prefer, require,
	// verify-ca or verify-full.
	Mode string
	// RootCert, Cert and Key are paths of PEM files.
	RootCert, Cert, Key string
}
