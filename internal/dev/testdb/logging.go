package testdb

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Logging is a server that keeps a change log. It is the test's own, so the test may harm it.
type Logging struct {
	t      testing.TB
	server *server
	// Engine is postgres or mysql.
	Engine string
}

// LoggingKinds are PostgreSQL, the usual MariaDB or MySQL, and the oldest MySQL.
var LoggingKinds = []string{"postgres", "mariadb", "mysql"}

// withLog makes a kind of server keep its change log.
func withLog(kind *server, options ...string) *server {
	options = append(map[string][]string{
		postgresServer.urlFormat: {"--wal_level=logical", "--max_replication_slots=100"},
		mysqlServer.urlFormat:    {"--log-bin=binlog", "--server-id=1", "--binlog-format=ROW"},
	}[kind.urlFormat], options...)
	prepare := func(bin, dir string, durable bool) ([]string, error) {
		line, err := kind.prepare(bin, dir, durable)
		return append(line, options...), err
	}
	return &server{name: kind.name, binSetting: kind.binSetting, urlFormat: kind.urlFormat, stopSignal: kind.stopSignal, prepare: prepare}
}

// NewLogging starts a server of one of the [LoggingKinds], with further options, until the test ends.
func NewLogging(t testing.TB, kind string, options ...string) *Logging {
	t.Helper()
	l := &Logging{t: t, Engine: "mysql"}
	switch kind {
	case "postgres":
		l.Engine, l.server = kind, withLog(postgresServer, options...)
		l.server.stopSignal = "INT"
	case "mariadb":
		l.server = withLog(mysqlServer, options...)
		l.server.stopSignal = "TERM"
	default:
		l.server = withLog(oldMySQLServer, append(options, "--plugin-dir="+filepath.Join(os.Getenv(oldMySQLServer.binSetting), "../lib/plugin"))...)
		l.server.stopSignal = "TERM"
	}
	home, err := os.MkdirTemp("", "starflow-db-")
	l.check(err)
	t.Cleanup(func() {
		if l.server.stop != nil {
			l.server.stop()
		}
		l.check(os.RemoveAll(home))
	})
	prepare := l.server.prepare
	l.server.home = home
	l.server.prepare = func(bin, dir string, _ bool) ([]string, error) { return prepare(bin, dir, false) }
	_, err = l.server.url()
	l.check(err)
	return l
}

func (l *Logging) check(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
}

// URL is the administrator's. Its port changes when the server is started again.
func (l *Logging) URL() string { return l.server.address }

// Database returns the URL of an empty database, which lasts as long as the server.
func (l *Logging) Database(t testing.TB) string {
	t.Helper()
	if l.Engine == "postgres" {
		return fresh(t, l.server, "CREATE DATABASE %s TEMPLATE template0")
	}
	return fresh(t, l.server, "CREATE DATABASE %s CHARACTER SET utf8mb4")
}

// Backup copies the server's files while it is stopped. Restore puts them back in the same way.
func (l *Logging) Backup() { l.copyFiles("data", "backup") }

// Restore follows Backup.
func (l *Logging) Restore() { l.copyFiles("backup", "data") }

func (l *Logging) copyFiles(from, to string) {
	l.t.Helper()
	l.server.stop()
	from, to = filepath.Join(l.server.home, from), filepath.Join(l.server.home, to)
	l.check(os.RemoveAll(to))
	l.check(exec.Command("cp", "-a", from, to).Run())
	l.check(l.server.start())
}

// DurableLogging starts a server for benchmarks that keeps a change log, below a folder. The engine is postgres or mysql.
func DurableLogging(engine, dir string) (*Durable, error) {
	home := filepath.Join(dir, engine+"-logging")
	if engine == "postgres" {
		return durable(withLog(postgresServer), home, "INT")
	}
	return durable(withLog(mysqlServer, "--server-id=2"), home, "TERM")
}
