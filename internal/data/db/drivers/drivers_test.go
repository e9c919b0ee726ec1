package drivers_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/dbtest"
	"github.com/starflow-etl/starflow/internal/data/db/drivers"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
)

func TestMain(m *testing.M) {
	time.Local = time.FixedZone("host", 9*3600+1800) // no value may depend on it
	testdb.Main(m)
}

type fresh = func(testing.TB) string

func eachServer(t *testing.T, test func(t *testing.T, url string)) {
	for name, fresh := range map[string]fresh{"postgres": testdb.Postgres, "mysql": testdb.MySQL} {
		t.Run(name, func(t *testing.T) { test(t, fresh(t)) })
	}
}

func TestEveryTypeCrossesEveryPairOfEngines(t *testing.T) {
	engines := []*dbtest.DB{
		dbtest.Open(t, testdb.Postgres(t)).In("Asia/Kolkata"), dbtest.Open(t, testdb.MySQL(t)).In("America/New_York"), dbtest.Open(t, testdb.SQLite(t)).In("Europe/Berlin"),
	}
	columns, rows := "id int64", []string{"0", "1", "2", "3", "4", "5", "6", "7", "8"}
	count := 0
	for kind, samples := range dbtest.Samples() {
		count++
		columns += fmt.Sprintf(", c%d %s", count, kind)
		for i := range rows {
			rows[i] += "|" + append(samples, dbtest.Null)[min(i, len(samples))]
		}
	}
	record := engines[0].Rows(columns, rows...)
	for _, source := range engines {
		source.Put(db.Load{Mode: db.Append}, record)
		for _, target := range engines {
			table := "from_" + string(source.Config.Engine)
			_, err := target.Copy(db.Load{Table: table, Mode: db.Upsert, Keys: []string{"id"}}, source, "SELECT * FROM t")
			target.Must(err)
			for i := 1; i <= count; i++ {
				target.SameValues(fmt.Sprintf("SELECT c%d FROM %s ORDER BY id", i, table), record, i)
			}
		}
	}
}

// listen serves a loopback port until the test ends.
func listen(t *testing.T, serve func(net.Conn)) connstr.Host {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go func() {
				defer conn.Close()
				serve(conn)
			}()
		}
	}()
	return connstr.Host{Name: "127.0.0.1", Port: listener.Addr().(*net.TCPAddr).Port}
}

// cutting returns the database by way of a relay that hangs up after so many bytes either way.
func cutting(t *testing.T, d *dbtest.DB, bytes int64) *dbtest.DB {
	cut := *d
	cut.Config.Hosts = []connstr.Host{listen(t, func(client net.Conn) {
		server, err := net.Dial("tcp", d.Config.Hosts[0].String())
		if err != nil {
			return
		}
		defer server.Close()
		go func() {
			_, _ = io.CopyN(server, client, bytes)
			server.Close()
		}()
		_, _ = io.CopyN(client, server, bytes)
	})}
	return &cut
}

func TestACutConnectionIsNeverAShortSuccess(t *testing.T) {
	eachServer(t, func(t *testing.T, url string) {
		d := dbtest.Open(t, url)
		var rows []string
		for i := range 30_000 {
			rows = append(rows, fmt.Sprint(i, "|some text to fill the row"))
		}
		const columns = "id int64, name text"
		d.Put(db.Load{Table: "source", Mode: db.Append}, d.Rows(columns, rows...))
		d.Put(db.Load{Mode: db.Append}, d.Rows(columns, "1|old"))
		cut, load := cutting(t, d, 600_000), db.Load{Mode: db.Overwrite, Only: true}
		for _, pair := range [][2]*dbtest.DB{{cut, d}, {d, cut}} {
			_, err := pair[1].Copy(load, pair[0], "SELECT * FROM source")
			d.Fails(err, "lost the connection", d.Config.Database)
			d.Equal(db.IsTransient(err), true)
			d.Want("SELECT * FROM t", "1|old")
		}
	})
}

func TestConnecting(t *testing.T) {
	eachServer(t, func(t *testing.T, url string) {
		const password = `p,a's\s "w@rd`
		d := dbtest.Open(t, testdb.User(t, url, password))
		d.Put(db.Load{Mode: db.Upsert, Keys: []string{"id"}}, d.Rows("id int64", "1"))
		silent := listen(t, func(conn net.Conn) { _, _ = io.Copy(io.Discard, conn) })
		rude := listen(t, func(net.Conn) {})
		for name, c := range map[string]struct {
			change    func(*connstr.Config)
			transient bool
		}{
			"password":  {func(c *connstr.Config) { c.Password += "x" }, false},
			"database":  {func(c *connstr.Config) { c.Database = "absent" }, false},
			"timeout":   {func(c *connstr.Config) { c.Hosts, c.ConnectTimeout = []connstr.Host{silent}, 50*time.Millisecond }, true},
			"hung up":   {func(c *connstr.Config) { c.Hosts = []connstr.Host{rude} }, true},
			"untrusted": {func(c *connstr.Config) { c.TLS.Mode = "verify-full" }, false},
			"no file":   {func(c *connstr.Config) { c.TLS = connstr.TLS{Mode: "verify-ca", RootCert: t.TempDir() + "/absent.pem"} }, false},
		} {
			config := d.Config
			c.change(&config)
			_, err := drivers.Connect(context.Background(), config, db.Session{})
			d.Fails(err, string(config.Engine), config.Hosts[0].String(), config.User, config.Database)
			if db.IsTransient(err) != c.transient || strings.Contains(err.Error(), "w@rd") {
				t.Errorf("%s: transient is %t: %v", name, db.IsTransient(err), err)
			}
		}
		d.Config.Hosts = append([]connstr.Host{rude}, d.Config.Hosts...)
		d.Want("SELECT * FROM t", "1")
	})
}
