package main

import (
	"fmt"
	"net/url"
	"os/exec"
	"path"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

// scatter changes one row in 2,000, and deletes as many.
var scatter = []string{"UPDATE orders SET quantity = quantity + 1 WHERE id % 2000 = 7", "DELETE FROM orders WHERE id % 2000 = 1007"}

var mirrorJobs = []job{
	{name: "mirror-first", title: "First mirror of 1M rows, PostgreSQL to PostgreSQL", goal: 1, streams: true, setUp: func(b *bench) []contender {
		ours := b.firstMirror(b.rows(1e6))
		return []contender{ours, ours.by("pg_dump pipe", "bash", "-ec", `set -o pipefail; pg_dump "$ENV_SOURCE" | psql -Xq -v ON_ERROR_STOP=1 "$ENV_TARGET"`)}
	}},
	{name: "mirror-changes", title: "0.1% of 300,000 rows changed, MariaDB to MariaDB", goal: 0.5, streams: true, setUp: (*bench).mirroringChanges},
	{name: "mirror-x10", title: "First mirror of 10M rows against 1M", goal: 11, memoryGoal: 1.5, streams: true, setUp: func(b *bench) []contender {
		large, small := b.firstMirror(b.rows(10e6)), b.firstMirror(b.rows(1e6))
		large.name, small.name = "ten times", "once"
		return []contender{large, small}
	}},
	{name: "mirror-stores", title: "First mirror of 200 stores of 20 tables against 20", goal: 11, streams: true, setUp: func(b *bench) []contender {
		return []contender{b.mirroringStores(b.rows(200)), b.mirroringStores(b.rows(20))}
	}},
	{name: "mirror-fleet", title: "200 stores of 20 tables at 30 ms, 1% changed", goal: 0.25, streams: true, setUp: (*bench).mirroringFleet},
	{name: "mirror-bytes", title: "Bytes over a store's link, as a share of a first load's", measure: (*bench).countMirrorBytes},
}

func (b *bench) mirror(to string, from ...string) []string {
	return append([]string{b.starflow, "mirror", "--quiet", "--to", to}, from...)
}

// ordersDigest is the same for the orders of a store and of its mirror, in PostgreSQL and in MariaDB.
func ordersDigest(address string) string {
	return queryText(address, "SELECT concat(count(*), ' ', sum(id * quantity), ' ', sum(customer_id * unit_price), ' ', sum(char_length(note))) FROM orders")
}

func (b *bench) firstMirror(rows int) contender {
	from, to := b.orders(rows), b.inPostgres("mirror")
	return contender{
		name: "Starflow", command: b.mirror(to, from), env: []string{"ENV_SOURCE=" + from, "ENV_TARGET=" + to}, size: rows, want: ordersDigest(from),
		reset:  func() { execute(to, "DROP TABLE IF EXISTS orders, starflow_mirror", "CHECKPOINT") },
		digest: func([]byte) string { return ordersDigest(to) },
	}
}

func mysqlOrders(rows int) []string {
	return []string{fmt.Sprint("SET @rows = ", rows), source("orders.mariadb.sql")}
}

// mirroringChanges gives each contender a copy that is up to date, and then changes the store.
func (b *bench) mirroringChanges() []contender {
	from, rows := b.inMySQL("changing"), b.rows(300_000)
	contend := func(name, to string, command []string, copyAll func()) contender {
		return contender{
			name: name, command: command, digest: func([]byte) string { return fmt.Sprint(ordersDigest(to) == ordersDigest(from)) }, want: "true",
			reset: func() {
				execute(from, mysqlOrders(rows)...)
				copyAll()
				execute(from, scatter...)
			},
		}
	}
	ours, theirs := b.inMySQL("mirrored"), b.inMySQL("synced")
	// pt-table-sync exits with 2 when it has found differences.
	sync := []string{"bash", "-c", `pt-table-sync --execute "$0" "$1"; [ $? = 2 ]`, perconaDSN(from), perconaDSN(theirs)}
	return []contender{
		contend("Starflow", ours, b.mirror(ours, from), func() { b.output(b.mirror(ours, from), nil) }),
		contend("pt-table-sync", theirs, sync, func() { execute(theirs, mysqlOrders(rows)...) }),
	}
}

func perconaDSN(address string) string {
	parts := must(url.Parse(address))
	password, _ := parts.User.Password()
	return fmt.Sprintf("h=%s,P=%s,u=%s,p=%s,D=%s,t=orders,A=utf8mb4", parts.Hostname(), parts.Port(), parts.User.Username(), password, parts.Path[1:])
}

// shopRows is the size of each table of a shop.
const shopRows = 100

func shopTables() []string {
	tables := []string{"orders"}
	for i := 1; i < 20; i++ {
		tables = append(tables, fmt.Sprint("orders", i))
	}
	return tables
}

// shops are small stores of 20 tables.
func (b *bench) shops(count int) (addresses []string) {
	statements := append(mysqlOrders(shopRows), "CREATE INDEX changed ON orders (updated_at)")
	for _, table := range shopTables()[1:] {
		statements = append(statements, fmt.Sprintf("CREATE TABLE %s LIKE orders; INSERT INTO %[1]s SELECT * FROM orders", table))
	}
	for i := range count {
		addresses = append(addresses, b.inMySQL(fmt.Sprint("shop_", i), statements...))
	}
	return addresses
}

// mirroringFleet changes a row of every table before each run. The peer starts from a mirror's copy, which gives it its tables.
func (b *bench) mirroringFleet() []contender {
	shops := b.shops(b.rows(200))
	var distant []string
	for _, shop := range shops {
		link := must(testdb.NewLink(shop))
		link.Delay.Store(int64(30 * time.Millisecond))
		distant = append(distant, link.URL)
	}
	change := func() {
		for _, shop := range shops {
			var statements []string
			for _, table := range shopTables() {
				statements = append(statements, "UPDATE "+table+" SET quantity = quantity + 1, updated_at = updated_at + INTERVAL 1 DAY WHERE id = 7")
			}
			execute(shop, statements...)
		}
	}
	contend := func(name, to string, command ...string) contender {
		execute(to, "DROP SCHEMA public CASCADE", "CREATE SCHEMA public")
		b.output(b.mirror(to, shops...), nil)
		const quantities = "SELECT concat(sum(quantity)) FROM orders19"
		return contender{
			name: name, command: command, env: []string{"ENV_STORES=" + strings.Join(distant, ","), "ENV_TARGET=" + to}, reset: change, want: "true",
			digest: func([]byte) string {
				return fmt.Sprint(queryText(to, quantities+" WHERE store = '"+path.Base(shops[0])+"'") == queryText(shops[0], quantities))
			},
		}
	}
	ours, theirs := b.inPostgres("mirror"), b.inPostgres("copied")
	return []contender{
		contend("Starflow", ours, b.mirror(ours, distant...)...),
		contend("Python, 8 threads", theirs, b.peer("drivers", "python"), "fleet_threads.py"),
	}
}

func (b *bench) mirroringStores(count int) contender {
	from := b.shops(count)
	to := b.inPostgres("mirror")
	return contender{
		name: fmt.Sprint(count, " stores"), command: b.mirror(to, from...), size: count, want: fmt.Sprint(count*shopRows, " "),
		reset:  func() { execute(to, "DROP SCHEMA public CASCADE", "CREATE SCHEMA public", "CHECKPOINT") },
		digest: func([]byte) string { return ordersDigest(to) },
	}
}

// countMirrorBytes prints a table of its own.
func (b *bench) countMirrorBytes() {
	rows, to := b.rows(300_000), b.inPostgres("mirror")
	fmt.Println("\n| Store | Case | Bytes | Share of a first load |\n|---|---|---|---|")
	for _, store := range []struct {
		name, address string
		fill          []string
	}{{"PostgreSQL", b.inPostgres("changing_pg"), postgresOrders(rows)}, {"MariaDB", b.inMySQL("changing"), mysqlOrders(rows)}} {
		link := must(testdb.NewLink(store.address))
		defer link.Close()
		command := b.mirror(to, link.URL)
		empty := func() { execute(to, "DROP SCHEMA public CASCADE", "CREATE SCHEMA public") }
		count := func() int64 {
			link.Bytes.Store(0)
			b.output(command, nil)
			if got, want := ordersDigest(to), ordersDigest(store.address); got != want {
				check(fmt.Errorf("the mirror sums up as %s, and %s as %s", got, store.name, want))
			}
			return link.Bytes.Load()
		}
		execute(store.address, store.fill...)
		empty()
		first := count()
		report := func(title string, bytes int64, goal float64) {
			fmt.Printf("| %s | %s | %d | %s%% |\n", store.name, title, bytes, against(100*float64(bytes)/float64(first), goal))
		}
		fmt.Printf("| %s | First load | %d | |\n", store.name, first)
		report("Nothing changed", count(), 0.5)
		execute(store.address, scatter...)
		report("0.1% changed or deleted", count(), 5)

		empty()
		link.Bytes.Store(0)
		link.Limit.Store(first * 8 / 10)
		broken := exec.Command(command[0], command[1:]...)
		broken.Dir = b.dir
		if broken.Run() == nil {
			check(fmt.Errorf("%s succeeded over a broken link", strings.Join(command, " ")))
		}
		link.Limit.Store(0)
		report("After the link broke at 80%", count(), 45)
	}
}
