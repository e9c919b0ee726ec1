// Package testdb gives tests fresh databases on real servers.
//
// It uses the servers that STARFLOW_TEST_POSTGRES and STARFLOW_TEST_MYSQL name,
// each as an administrator's URL. Where one is unset, the first test that needs
// that server starts a throw-away one. Those check passwords, and run at -03:00
// so that code which assumes UTC fails.
package testdb

import (
	"crypto/rand"
	"database/sql"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-sql-driver/mysql"
	_ "github.com/jackc/pgx/v5/stdlib" // for Open
	_ "github.com/mattn/go-sqlite3"    // for Open
)

// Main runs a package's tests, then stops the servers that they started.
func Main(m *testing.M) {
	code := m.Run()
	Stop()
	os.Exit(code)
}

// Postgres returns the URL of an empty PostgreSQL database, dropped when the test ends.
func Postgres(t testing.TB) string {
	t.Helper()
	return freshPostgres(t, postgresServer, "")
}

// PostgresIn is [Postgres] for a database with an encoding.
func PostgresIn(t testing.TB, encoding string) string {
	t.Helper()
	return freshPostgres(t, postgresServer, " LC_COLLATE 'C' LC_CTYPE 'C' ENCODING '"+encoding+"'")
}

// OldPostgres is [Postgres] on the oldest version that Starflow supports.
func OldPostgres(t testing.TB) string {
	t.Helper()
	return freshPostgres(t, oldPostgresServer, "")
}

func freshPostgres(t testing.TB, s *server, options string) string {
	t.Helper()
	return fresh(t, s, "CREATE DATABASE %s TEMPLATE template0"+options,
		"ALTER DATABASE %s ALLOW_CONNECTIONS false", "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '%s'", "DROP DATABASE %s")
}

// MySQL returns the URL of an empty MySQL or MariaDB database, dropped when the test ends.
func MySQL(t testing.TB) string {
	t.Helper()
	return freshMySQL(t, mysqlServer)
}

// OldMySQL is [MySQL] on the oldest version that Starflow supports, which logs statements under GTID.
func OldMySQL(t testing.TB) string {
	t.Helper()
	return freshMySQL(t, oldMySQLServer)
}

// ManagedMySQL is [MySQL] on a server that refuses a table with no primary key, as many hosted ones do.
func ManagedMySQL(t testing.TB) string {
	t.Helper()
	return freshMySQL(t, managedMySQLServer)
}

func freshMySQL(t testing.TB, s *server) string {
	t.Helper()
	return fresh(t, s, "CREATE DATABASE %s CHARACTER SET utf8mb4", "SET SESSION lock_wait_timeout = 10; DROP DATABASE %s")
}

// SQLite returns the URL of an empty SQLite file, removed when the test ends.
func SQLite(t testing.TB) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "test.db")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	return "sqlite:" + path
}

func fresh(t testing.TB, s *server, create string, drop ...string) string {
	t.Helper()
	admin, err := s.url()
	if err != nil {
		t.Fatal(err)
	}
	name := uniqueName()
	if err := execOnce(admin, fmt.Sprintf(create, name)); err != nil {
		t.Fatalf("creating a database on %s: %v", s.name, err)
	}
	t.Cleanup(func() {
		for _, statement := range drop {
			if err := execOnce(admin, fmt.Sprintf(statement, name)); err != nil {
				t.Errorf("dropping a database on %s: %v", s.name, err)
			}
		}
	})
	address, _ := url.Parse(admin) // execOnce has parsed it
	address.Path = "/" + name
	return address.String()
}

func uniqueName() string { return "sf_" + strings.ToLower(rand.Text()[:12]) }

// Open connects to a URL of this package through database/sql, to set up and
// check data without the code under test. It takes several statements at once.
func Open(t testing.TB, address string) *sql.DB {
	t.Helper()
	pool, err := open(address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { pool.Close() })
	return pool
}

// Exec runs statements on a connection of their own.
func Exec(t testing.TB, address, statements string) {
	t.Helper()
	if err := execOnce(address, statements); err != nil {
		t.Fatalf("%.300s: %v", statements, err)
	}
}

func execOnce(address, statements string) error {
	pool, err := open(address)
	if err != nil {
		return err
	}
	defer pool.Close()
	_, err = pool.Exec(statements)
	return err
}

func open(address string) (*sql.DB, error) {
	if path, ok := strings.CutPrefix(address, "sqlite:"); ok {
		return sql.Open("sqlite3", path)
	}
	parts, err := url.Parse(address)
	if err != nil {
		return nil, err
	}
	if parts.Scheme != "mysql" {
		return sql.Open("pgx", address)
	}
	config := mysql.NewConfig()
	config.Net, config.Addr, config.DBName = "tcp", parts.Host, strings.TrimPrefix(parts.Path, "/")
	config.User = parts.User.Username()
	config.Passwd, _ = parts.User.Password()
	config.MultiStatements = true
	config.Logger = &mysql.NopLogger{}
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return nil, err
	}
	return sql.OpenDB(connector), nil
}
