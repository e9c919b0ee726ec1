package template

import (
	"database/sql"
	"testing"

	"pgregory.net/rapid"

	"github.com/starflow-etl/starflow/internal/dev/testdb"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

func TestMain(m *testing.M) { testdb.Main(m) }

func TestServersReadBackEveryQuotedValue(t *testing.T) {
	for _, server := range []struct {
		name, setup string
		open        func(testing.TB) string
		dialect     sqltext.Dialect
		queries     []string
	}{
		{"postgres", "CREATE TEMP TABLE kept (v text)", testdb.Postgres, postgres, []string{
			"SELECT '{v}'", "SELECT E'{v}'", "SELECT U&'{v}'", "SELECT $${v}$$", "SELECT $a${v}$a$", "SELECT{{v}}", "SELECT E''\n'{v}'",
			"DO $$ BEGIN DELETE FROM kept; INSERT INTO kept VALUES ('{v}'); END $$; SELECT v FROM kept",
		}},
		{"mysql", "SET sql_mode = ''", testdb.MySQL, mysql, []string{"SELECT '{v}'", `SELECT "{v}"`, "SELECT{{v}} # {x}"}},
		{"mysql without backslashes", "SET sql_mode = 'NO_BACKSLASH_ESCAPES,ANSI_QUOTES'", testdb.MySQL,
			sqltext.Dialect{Engine: sqltext.MySQL, NoBackslashEscapes: true, ANSIQuotes: true}, []string{"SELECT '{v}'", "SELECT{{v}}"}},
		{"sqlite", "SELECT 1", testdb.SQLite, sqlite, []string{"SELECT '{v}'", "SELECT{{v}}"}},
	} {
		t.Run(server.name, func(t *testing.T) {
			pool := testdb.Open(t, server.open(t))
			pool.SetMaxOpenConns(1)
			if _, err := pool.Exec(server.setup); err != nil {
				t.Fatal(err)
			}
			rapid.Check(t, func(t *rapid.T) {
				value := awkwardText().Draw(t, "value")
				for _, query := range server.queries {
					script, _, err := SQL(query, server.dialect, only(value))
					if err != nil {
						t.Fatal(query, err)
					}
					if got, err := lastValue(pool, server.dialect.Statements(script)); got != value || err != nil {
						t.Fatalf("%s gave %q, %v", script, got, err)
					}
				}
			})
		})
	}
}

func lastValue(pool *sql.DB, statements []string) (value string, err error) {
	for _, statement := range statements[:len(statements)-1] {
		if _, err := pool.Exec(statement); err != nil {
			return "", err
		}
	}
	err = pool.QueryRow(statements[len(statements)-1]).Scan(&value)
	return value, err
}
