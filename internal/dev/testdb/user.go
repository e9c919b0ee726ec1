package testdb

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
)

// User makes an ordinary user who may do anything in one PostgreSQL or MySQL
// database, and returns that database's URL with the user's login.
func User(t testing.TB, address, password string) string {
	t.Helper()
	parts, err := url.Parse(address)
	if err != nil {
		t.Fatal(err)
	}
	name, database := uniqueName(), strings.TrimPrefix(parts.Path, "/")
	literal := "'" + strings.NewReplacer(`'`, `''`, `\`, `\\`).Replace(password) + "'"
	create := fmt.Sprintf("CREATE USER %[1]s IDENTIFIED BY %[2]s; GRANT ALL ON %[3]s.* TO %[1]s", name, literal, database)
	drop := "DROP USER " + name
	if parts.Scheme != "mysql" {
		create = fmt.Sprintf("CREATE USER %[1]s PASSWORD E%[2]s IN ROLE pg_read_all_data, pg_write_all_data;"+
			"GRANT ALL ON DATABASE %[3]s TO %[1]s; GRANT ALL ON SCHEMA public TO %[1]s", name, literal, database)
		drop = fmt.Sprintf("DROP OWNED BY %s CASCADE; %s", name, drop)
	}
	Exec(t, address, create)
	t.Cleanup(func() { Exec(t, address, drop) })
	parts.User = url.UserPassword(name, password)
	return parts.String()
}
