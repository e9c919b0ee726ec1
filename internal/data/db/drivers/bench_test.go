package drivers_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/dbtest"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

const orders = `CREATE TABLE orders AS
SELECT n AS id, (n * 7919 %% 100003)::int AS customer_id, (ARRAY['open', 'paid', 'shipped', 'returned'])[n %% 4 + 1]::varchar(16) AS status,
       (n %% 9 + 1)::int AS quantity, (n * 31 %% 99991 / 100.0)::numeric(12, 2) AS unit_price, CASE WHEN n %% 11 <> 0 THEN n %% 5003 / 7.0 END::float8 AS weight,
       n %% 13 = 0 AS gift, date '2024-01-01' + (n %% 1000)::int AS ordered_on, timestamp '2024-01-01' + n * interval '1.5 seconds' AS updated_at,
       CASE WHEN n %% 5 <> 0 THEN 'entrega São João ' || md5(n::text) END AS note
FROM generate_series(1::bigint, %d) AS n; VACUUM ANALYZE orders`

// BenchmarkOrders moves 300,000 orders from PostgreSQL into each engine, and reads them back.
func BenchmarkOrders(b *testing.B) {
	const rows = 300_000
	open := func(fresh fresh) *dbtest.DB {
		d := dbtest.Open(b, fresh(b))
		d.Session.Memory = memory.DefaultAllocator
		return d
	}
	source := open(testdb.Postgres)
	source.Exec(fmt.Sprintf(orders, rows))
	for _, fresh := range []fresh{testdb.Postgres, testdb.MySQL, testdb.SQLite} {
		target := open(fresh)
		run := func(name string, work func(round int) error) {
			b.Run(string(target.Config.Engine)+"/"+name, func(b *testing.B) {
				b.ReportAllocs()
				for round := 1; b.Loop(); round++ {
					if err := work(round); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(rows*float64(b.N)/b.Elapsed().Seconds(), "rows/s")
			})
		}
		load := func(mode db.Mode, keys []string, sql string) error {
			_, err := target.Copy(db.Load{Mode: mode, Keys: keys, Only: true}, source, sql)
			return err
		}
		run("create", func(int) error {
			target.Exec("DROP TABLE IF EXISTS t")
			return load(db.Append, nil, "SELECT * FROM orders")
		})
		target.Exec("DROP TABLE IF EXISTS t")
		target.Must(load(db.Append, []string{"id"}, "SELECT * FROM orders"))
		run("upsert", func(round int) error { // one row in twenty changes
			return load(db.Upsert, []string{"id"}, fmt.Sprintf("SELECT id, customer_id, status, quantity + (id %% 20 = 0)::int * %d AS quantity, "+
				"unit_price, weight, gift, ordered_on, updated_at, note FROM orders", round))
		})
		conn := target.Connect()
		run("read", func(int) error {
			result, err := conn.Query(context.Background(), db.Query{SQL: "SELECT * FROM t"})
			if err != nil {
				return err
			}
			defer result.Release()
			count := int64(0)
			for result.Next() {
				count += result.Record().NumRows()
			}
			target.Equal(count, rows)
			return result.Err()
		})
	}
}
