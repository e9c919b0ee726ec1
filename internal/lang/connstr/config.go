// Package connstr reads connections: URLs, key=value strings and lists of them.
// No error of this package quotes a password.
package connstr

import (
	"strings"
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
	SSH            SSH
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
	// Legacy allows the ciphers and versions that old servers need.
	Legacy bool
}

// SSH is the bastion through which a server is reached. With no Host there is none.
type SSH struct {
	Host Host
	User string
	// Key is the text of a private key, and KeyFile the path of one.
	Key, KeyFile         string
	Passphrase, Password string
	// KnownHosts is the path of a file of trusted keys; "" means the user's own.
	KnownHosts string
}

// String gives user@host:port, or "" for no bastion.
func (s SSH) String() string {
	if s.Host.Name == "" {
		return ""
	}
	return s.User + "@" + s.Host.String()
}

// GoString keeps the secrets out of %#v.
func (s SSH) GoString() string { return s.String() }

// IsFile reports whether the database is a local file.
func (c Config) IsFile() bool { return spec(c.Engine).IsFile() }

// Files points to the paths of the local files that the connection names. Any may be empty.
func (c *Config) Files() []*string {
	files := []*string{&c.TLS.RootCert, &c.TLS.Cert, &c.TLS.Key}
	for _, path := range []*string{&c.SSH.KeyFile, &c.SSH.KnownHosts} {
		if !strings.HasPrefix(*path, "~/") {
			files = append(files, path)
		}
	}
	if c.IsFile() {
		files = append(files, &c.Database)
	}
	return files
}

// Secrets returns what must never be shown. Any may be empty.
func (c Config) Secrets() []string {
	return []string{c.Password, c.Options["sslpassword"], c.SSH.Key, c.SSH.Passphrase, c.SSH.Password}
}
