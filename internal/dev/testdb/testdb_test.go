package testdb

import (
	"net/url"
	"testing"
)

func TestMain(m *testing.M) { Main(m) }

func TestDatabasesAreFresh(t *testing.T) {
	for _, fresh := range []func(testing.TB) string{Postgres, MySQL, SQLite} {
		for range 2 {
			Exec(t, fresh(t), "CREATE TABLE once (n int); INSERT INTO once VALUES (1)")
		}
	}
}

func TestPasswordsAreChecked(t *testing.T) {
	for _, fresh := range []func(testing.TB) string{Postgres, MySQL} {
		address := User(t, fresh(t), `a,b'c\ @/`)
		Exec(t, address, "CREATE TABLE mine (n int)")
		wrong, err := url.Parse(address)
		if err != nil {
			t.Fatal(err)
		}
		wrong.User = url.UserPassword(wrong.User.Username(), "wrong")
		if Open(t, wrong.String()).Ping() == nil {
			t.Errorf("%s accepted a wrong password", wrong.Scheme)
		}
	}
}
