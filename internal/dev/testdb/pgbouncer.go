package testdb

import (
	"fmt"
	"net/url"
	"path/filepath"
	"testing"
)

// PgBouncer returns the URL of a PostgreSQL database by way of a PgBouncer in
// transaction mode, which hands its server connections out in turn.
func PgBouncer(t testing.TB, address string, poolSize int) string {
	t.Helper()
	Needs(t, "pgbouncer")
	parts, err := url.Parse(address)
	if err != nil {
		t.Fatal(err)
	}
	dir := daemonFolder(t)
	password, _ := parts.User.Password()
	users := mustWrite(t, filepath.Join(dir, "users"), fmt.Sprintf("%q %q\n", parts.User.Username(), password))
	parts.Host = daemon(t, dir, "pgbouncer", func(port int) []string {
		return []string{mustWrite(t, filepath.Join(dir, "pgbouncer.ini"), fmt.Sprintf(`[databases]
* = host=%s port=%s
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = scram-sha-256
auth_file = %s
pool_mode = transaction
default_pool_size = %d
server_round_robin = 1
`, parts.Hostname(), parts.Port(), port, users, poolSize))}
	})
	return parts.String()
}
