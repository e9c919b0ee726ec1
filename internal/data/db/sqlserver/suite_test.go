package sqlserver_test

import (
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/dbtest"
	"github.com/starflow-etl/starflow/internal/data/db/sqlserver"
	"github.com/starflow-etl/starflow/internal/data/db/sqlserver/tdstest"
)

func TestSuite(t *testing.T) { dbtest.Run(t, sqlserver.FreshDatabase) }

func TestAVarcharKeyIsComparedAsOne(t *testing.T) {
	server := tdstest.Emulated(t)
	d := dbtest.Open(t, server.URL())
	d.Exec("CREATE TABLE t (code varchar(9) PRIMARY KEY, n int)", "INSERT INTO t VALUES ('é', 1)")
	d.Counts(d.Put(db.Load{Mode: db.Upsert, Keys: []string{"code"}}, d.Rows("code text, n int64", "é|2", "b|3")), 1, 1, 0, 0)
	d.Equal(strings.Contains(strings.Join(server.Batches(), ""), "CAST(s.[code] AS varchar(9)) = t.[code]"), true)
}
