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

func TestBitsAndIdentifiersKeepTheirValueAcrossEngines(t *testing.T) {
	pg, my := dbtest.Open(t, testdb.Postgres(t)), dbtest.Open(t, testdb.MySQL(t))
	const id = "00112233-4455-6677-8899-aabbccddeeff"
	my.Exec("CREATE TABLE source (b bit(8), f bit(1), u binary(16)); INSERT INTO source VALUES (10, 1, x'00112233445566778899aabbccddeeff')")
	for _, c := range []struct {
		from, to                      *dbtest.DB
		value, column, read, want, no string
	}{
		{from: pg, to: my, value: "B'00000101'", column: "bit(8)", read: "v + 0", want: "5"},
		{from: pg, to: my, value: "B'101'::varbit", column: "int", read: "v", want: "5"},
		{from: pg, to: my, value: "B'1'", column: "bit(1)", read: "v + 0", want: "1"},
		{from: pg, to: my, value: "'00000101'::text", column: "bit(8)", read: "v + 0", want: "5"},
		{from: pg, to: my, value: "'25'::text", column: "bit(8)", read: "v + 0", want: "25"},
		{from: pg, to: my, value: "'101'::text", column: "bit(8)", no: "bits or a decimal number"},
		{from: pg, to: my, value: "B'101'", column: "varchar(9)", read: "v", want: "101"},
		{from: pg, to: my, value: "'" + id + "'::uuid", column: "binary(16)", read: "HEX(v)", want: "00112233445566778899AABBCCDDEEFF"},
		{from: my, to: pg, value: "b", column: "bit(8)", read: "v", want: "00001010"},
		{from: my, to: pg, value: "b", column: "varbit(8)", read: "v", want: "1010"},
		{from: my, to: pg, value: "b", column: "bit(3)", no: "needs 4 bits"},
		{from: my, to: pg, value: "f", column: "bit(1)", read: "v", want: "1"},
		{from: my, to: pg, value: "x'0a'", column: "bit(8)", read: "v", want: "00001010"},
		{from: my, to: pg, value: "u", column: "uuid", read: "v", want: id},
	} {
		c.to.Exec("DROP TABLE IF EXISTS t; CREATE TABLE t (v " + c.column + ")")
		query := "SELECT " + c.value + " AS v"
		if c.from == my {
			query += " FROM source"
		}
		_, err := c.to.Copy(db.Load{Mode: db.Append}, c.from, query)
		if c.no != "" {
			c.to.Fails(err, c.no)
			continue
		}
		c.to.Must(err)
		c.to.Want("SELECT "+c.read+" AS v FROM t", c.want)
	}
}
