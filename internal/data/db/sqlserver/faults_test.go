package sqlserver_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/dbtest"
	"github.com/starflow-etl/starflow/internal/data/db/sqlserver"
	"github.com/starflow-etl/starflow/internal/data/db/sqlserver/tdstest"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/internal/lang/template"
)

func source(t *testing.T, result tdstest.Result) *dbtest.DB {
	return dbtest.Open(t, tdstest.Start(t, tdstest.Options{Open: tdstest.Always(result)}).URL())
}

func TestDecimalsAndIdentifiersReachEveryDestination(t *testing.T) {
	const number, id = "1234567890123456.12345678901234", "00112233-4455-6677-8899-aabbccddeeff"
	erp := source(t, tdstest.Result{
		Columns: []tdstest.Column{{Name: "amount", Type: "decimal(30,14)"}, {Name: "id", Type: "uniqueidentifier"}},
		Rows:    [][]any{{number, id}},
	})
	for _, fresh := range []func(testing.TB) string{testdb.Postgres, testdb.MySQL, testdb.SQLite, sqlserver.FreshDatabase} {
		d := dbtest.Open(t, fresh(t))
		_, err := d.Copy(db.Load{Mode: db.Append}, erp, "SELECT * FROM payments")
		d.Must(err)
		d.Want("SELECT * FROM t", number+"|"+id)
		d.Equal(d.Types("SELECT amount FROM t"), "amount decimal(30,14)")
	}
}

// The source keeps all seven digits, and filters by the literal that it is sent.
func TestACursorCutDownToMicrosecondsLosesNoRow(t *testing.T) {
	stamps := []string{"2026-03-01 08:00:00.1234567", "2026-03-01 08:00:00.1234568"}
	server := func(rows int) *dbtest.DB {
		return dbtest.Open(t, tdstest.Start(t, tdstest.Options{Open: tdstest.Answering(func(_ context.Context, sql string) []tdstest.Result {
			result := tdstest.Result{Columns: []tdstest.Column{{Name: "id", Type: "int"}, {Name: "at", Type: "datetime2(7)"}}}
			for i, stamp := range stamps[:rows] {
				if stamp > strings.Split(sql, "'")[1] {
					result.Rows = append(result.Rows, []any{fmt.Sprint(i + 1), stamp})
				}
			}
			return []tdstest.Result{result}
		})}).URL())
	}
	d := dbtest.Open(t, testdb.Postgres(t))
	var cursor any = "2020-01-01"
	for _, rows := range []int{1, 1, 2} {
		sql, _, err := template.SQL("SELECT * FROM t WHERE at > '{LastDataPoint}'", sqltext.Dialect{Engine: sqltext.SQLServer},
			func(string) (template.Value, error) {
				return template.Value{Value: cursor, Origin: template.System}, nil
			})
		d.Must(err)
		_, _, notices, err := server(rows).Read(db.Query{SQL: sql})
		d.Must(err)
		d.Equal(notices, []db.Notice{{Column: "at", What: "had a seventh digit of a second, which was cut off", Count: int64(rows)}})
		_, err = d.Copy(db.Load{Mode: db.Upsert, Keys: []string{"id"}}, server(rows), sql)
		d.Must(err)
		cursors, err := d.Connect().Cursors(t.Context(), db.CursorQuery{Table: "t", Column: "at"})
		d.Must(err)
		cursor = cursors[0].Value
		d.Equal(cursor, "2026-03-01 08:00:00.123456")
	}
	d.Want("SELECT id FROM t", "1", "2")
}

func TestANumberOfNoDeclaredScaleIsExactOrRefused(t *testing.T) {
	d := dbtest.Open(t, sqlserver.FreshDatabase(t))
	d.Fails(d.Try(db.Load{Mode: db.Append}, d.Rows("share decimal", "1.5", "0.33333333333333333333333333")), `"share"`, "row 2", "excess_digits")
	d.Missing("t")
}
