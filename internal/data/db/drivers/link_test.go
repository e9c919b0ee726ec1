package drivers_test

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/dbtest"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

const stallTimeout = 400 * time.Millisecond

// relayed returns the database by way of a relay, with little patience.
func relayed(t *testing.T, address string) (*dbtest.DB, *testdb.Relay) {
	parts, _ := url.Parse(address) // testdb made it
	relay := testdb.NewRelay(t, parts.Host)
	d := dbtest.Open(t, strings.Replace(address, parts.Host, relay.Address, 1)+"?sslmode=disable")
	d.Session.StallTimeout = stallTimeout
	return d, relay
}

func TestASilentLinkFailsAndFreesItsLocks(t *testing.T) {
	eachServer(t, func(t *testing.T, url string) {
		t.Parallel()
		d, relay := relayed(t, url)
		load := db.Load{Mode: db.Upsert, Keys: []string{"id"}}
		d.Put(load, d.Rows("id int64", "0"))
		many := make([]string, 20_000) // more than the sockets hold
		for i := range many {
			many[i] = fmt.Sprint(i+10, "|", strings.Repeat("x", 1000))
		}
		relay.StallAfter("xxxx")
		d.Fails(d.Try(load, d.Rows("id int64, filler text", many...)), "went silent", d.Config.Database)
		relay.StallAfter("ELSE 0 END") // while it holds the table's lock
		err := d.Try(load, d.Rows("id int64", "1"))
		d.Fails(err, "went silent")
		d.Equal(db.IsTransient(err), true)

		tx := d.Begin(d.Connect())
		d.Must(dbtest.Stage(tx, db.Load{Table: "t", Mode: db.Append}, d.Rows("id int64", "2")))
		d.Must(tx.Prepare(context.Background()))
		relay.StallAfter("COMMIT")
		d.Fails(tx.Commit(context.Background()), "committing", "went silent")

		relay.StallAfter("AS marked")
		_, _, _, err = d.Read(db.Query{SQL: "SELECT id AS marked FROM t"})
		d.Fails(err, "went silent")
		d.Want("SELECT id FROM t", "0", "2")
	})
}

func TestALinkThatDiesWholeFails(t *testing.T) {
	eachServer(t, func(t *testing.T, url string) {
		t.Parallel()
		d, relay := relayed(t, url)
		conn := d.Connect()
		relay.Stall()
		_, err := conn.Exec(context.Background(), "CREATE TABLE t (id int)")
		d.Fails(err, "went silent")
	})
}

func TestASlowQueryOrAPauseIsNoStall(t *testing.T) {
	pause := func(t *testing.T, url string) {
		t.Parallel()
		d := dbtest.Open(t, url)
		d.Session.StallTimeout = stallTimeout
		sleep := "SLEEP(1.5)"
		if d.Is(sqltext.Postgres) {
			sleep = "0 FROM pg_sleep(1.5)"
		}
		d.Want("SELECT "+sleep, "0")
		ctx, rows, tx := context.Background(), d.Rows("id int64", "1"), d.Begin(d.Connect())
		writer, err := tx.Load(ctx, db.Load{Table: "t", Mode: db.Append}, rows.Schema())
		d.Must(err)
		d.Must(writer.Write(ctx, rows))
		time.Sleep(3 * stallTimeout)
		d.Must(writer.Finish(ctx, db.Coverage{}))
		d.Must(tx.Commit(ctx))
	}
	eachServer(t, pause)
	t.Run("a pool with no session to spare", func(t *testing.T) { pause(t, testdb.PgBouncer(t, testdb.Postgres(t), 1)) })
}

func TestBandwidthHoldsAReadBack(t *testing.T) {
	d := dbtest.Open(t, testdb.Postgres(t))
	d.Session.Bandwidth = 1 << 20
	started := time.Now()
	lines, _, _, err := d.Read(db.Query{SQL: "SELECT repeat('x', 1024) FROM generate_series(1, 1024)"})
	d.Must(err)
	if took := time.Since(started); len(lines) != 1024 || took < 700*time.Millisecond {
		t.Errorf("%d rows of 1 kB came in %s at 1 MB/s", len(lines), took)
	}
}
