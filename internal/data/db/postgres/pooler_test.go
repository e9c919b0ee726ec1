package postgres_test

import (
	"context"
	"fmt"
	"sync"
	"testing"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/dbtest"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

// sessionState is all that a client could leave in a pool's session.
const sessionState = `SELECT concat_ws(' ', current_user, current_setting('search_path'), current_setting('work_mem'), current_setting('IntervalStyle'),
  current_setting('extra_float_digits'), current_setting('statement_timeout'), nullif(current_setting('app.store', true), ''),
  (SELECT count(*) FROM pg_class WHERE relnamespace = pg_my_temp_schema()), (SELECT count(*) FROM pg_prepared_statements),
  (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()))`

func TestTenantsStayApartBehindAPooler(t *testing.T) {
	direct := testdb.Postgres(t)
	pool := testdb.PgBouncer(t, direct, 3)
	var tenants []*dbtest.DB
	for i := range 8 {
		setting := fmt.Sprintf(`search_path="T%d",public`, i)
		if i%2 == 1 {
			setting = fmt.Sprintf(`options=-c%%20search_path="T%d"%%20--app.store=%[1]d`, i)
		}
		tenants = append(tenants, dbtest.Open(t, pool+"?"+setting).In([]string{"Asia/Tokyo", "UTC"}[i%2]))
	}
	var running sync.WaitGroup
	for i, d := range tenants {
		row := fmt.Sprint(i)
		rows := d.Rows("id int64", row)
		running.Go(func() {
			for _, mode := range []db.Mode{db.Append, db.Upsert, db.Overwrite} {
				if err := d.Try(db.Load{Mode: mode, Keys: []string{"id"}, Only: true}, rows); err != nil {
					t.Error(err)
					return
				}
				conn := d.Connect()
				table, err := conn.Resolve(context.Background(), "t")
				d.Equal([]any{table, err}, []any{`"T` + row + `"."t"`, nil})
				cursors, err := conn.Cursors(context.Background(), db.CursorQuery{Table: "t", Column: "id"})
				d.Equal([]any{cursors, err}, []any{[]db.Cursor{{Value: i}}, nil})
				changed, err := conn.Exec(context.Background(), "UPDATE t SET id = id WHERE id = "+row)
				d.Equal([]any{changed, err}, []any{1, nil})
				d.Want("SELECT id, extract(timezone_hour FROM now())::int AS zone, coalesce(current_setting('app.store', true), '') AS store FROM t",
					[]string{row + "|9|", row + "|0|" + row}[i%2])
			}
		})
	}
	running.Wait()
	for i := range tenants {
		dbtest.Open(t, direct).Want(fmt.Sprintf(`TABLE "T%d".t`, i), fmt.Sprint(i))
	}
}

func TestNothingIsLeftOnAPool(t *testing.T) {
	pool := testdb.PgBouncer(t, testdb.Postgres(t), 1)
	other := pool + "?default_query_exec_mode=simple_protocol"
	clean := testdb.Rows(t, other, sessionState)
	d := dbtest.Open(t, pool+"?search_path=north")
	d.Put(db.Load{Mode: db.Upsert, Keys: []string{"id"}}, d.Rows("id int64", "1"))
	d.Want("SET work_mem = '9MB'; SELECT pg_try_advisory_lock(1) AS locked FROM t", "1")
	const script = `SET work_mem = '7MB'; SET SESSION search_path = public; SELECT set_config('app.store', lower('N'), false); SET ROLE pg_monitor; RESET ROLE;
CREATE TEMP TABLE scratch AS SELECT 2 AS id; PREPARE p AS SELECT 1; SELECT pg_advisory_lock(2); INSERT INTO north.t TABLE scratch;`
	for _, last := range []string{"SELECT 1 / 0", "SELECT 1"} {
		tx := d.Begin(d.Connect())
		tx.Exec(script+last, 0)
		d.Equal(tx.Commit(context.Background()) == nil, last == "SELECT 1")
		tx.Abort()
		d.Equal(testdb.Rows(t, other, sessionState), clean)
	}
	d.Exec("BEGIN; SET work_mem = '7MB'; CREATE TEMP TABLE scratch AS SELECT 3 AS id; INSERT INTO t TABLE scratch; COMMIT")
	d.Want("TABLE t", "1", "2", "3")
	for sql, part := range map[string]string{"SET work_mem = '7MB'": "pooler", "CREATE TEMP TABLE x (id int)": "pooler", "VACUUM t": "search_path"} {
		_, err := d.Connect().Exec(context.Background(), sql)
		d.Fails(err, part)
	}
	dbtest.Open(t, pool).Exec("VACUUM north.t")
	d.Equal(testdb.Rows(t, other, sessionState), clean)
}

func TestASessionOfItsOwnKeepsItsSettings(t *testing.T) {
	d := dbtest.Open(t, testdb.Postgres(t)+"?search_path=north")
	d.Put(db.Load{Mode: db.Append}, d.Rows("id int64", "1"))
	d.Exec("VACUUM t; CREATE TEMP TABLE x AS TABLE t; INSERT INTO t TABLE x; CREATE INDEX CONCURRENTLY ON t (id)")
	d.Want("SET TRANSACTION ISOLATION LEVEL SERIALIZABLE; TABLE north.t", "1", "1")
}
