package main

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

// servers lists those that have been started.
func (b *bench) servers() []*testdb.Durable {
	return slices.DeleteFunc([]*testdb.Durable{b.postgres, b.mysql, b.logging["postgres"], b.logging["mysql"]}, func(server *testdb.Durable) bool { return server == nil })
}

// once builds something, unless an earlier run has finished doing so.
func (b *bench) once(name string, build func()) {
	mark := filepath.Join(b.data, name+".built")
	if _, err := os.Stat(mark); err != nil {
		build()
		check(os.WriteFile(mark, nil, 0o644))
	}
}

// database returns the URL of a database, which the statements fill the first time.
func (b *bench) database(server *testdb.Durable, name string, statements ...string) string {
	address := must(url.Parse(server.URL))
	address.Path = "/" + name
	b.once(name, func() {
		execute(server.URL, "DROP DATABASE IF EXISTS "+name, "CREATE DATABASE "+name)
		execute(address.String(), statements...)
	})
	return address.String()
}

func (b *bench) inPostgres(name string, statements ...string) string {
	if b.postgres == nil {
		b.postgres = must(testdb.DurablePostgres(b.data))
	}
	return b.database(b.postgres, name, statements...)
}

func (b *bench) target() string { return b.inPostgres("target") }

func (b *bench) orders(rows int) string {
	return b.inPostgres(fmt.Sprint("orders_", rows), postgresOrders(rows)...)
}

// postgresOrders fills the table and then, in a statement of its own, vacuums it.
func postgresOrders(rows int) []string {
	fill, rest, _ := strings.Cut(strings.ReplaceAll(source("orders.postgres.sql"), ":rows", strconv.Itoa(rows)), "VACUUM")
	return []string{fill, "VACUUM" + rest}
}

func (b *bench) inMySQL(name string, statements ...string) string {
	if b.mysql == nil {
		b.mysql = must(testdb.DurableMySQL(b.data))
	}
	return b.database(b.mysql, name, statements...)
}

func (b *bench) stores(count, rows int) (addresses []string) {
	for i := range count {
		addresses = append(addresses, b.inMySQL(fmt.Sprintf("store_%d_%d", rows, i), mysqlOrders(rows)...))
	}
	return addresses
}

// execute runs statements on one connection.
func execute(address string, statements ...string) {
	pool := must(testdb.Connect(address))
	defer pool.Close()
	conn := must(pool.Conn(context.Background()))
	defer conn.Close()
	for _, statement := range statements {
		must(conn.ExecContext(context.Background(), statement))
	}
}

// tableDigest counts the orders in a PostgreSQL database, and sums their hashes.
func tableDigest(address string) string {
	return queryText(address, "SELECT concat(count(*), ' ', sum(hash_record_extended(orders, 0))) FROM orders")
}

func queryText(address, query string) (text string) {
	pool := must(testdb.Connect(address))
	defer pool.Close()
	check(pool.QueryRow(query).Scan(&text))
	return text
}

func (b *bench) duckDB(sql string) string {
	stdout, _ := b.output([]string{b.peer("frames", "duckdb"), "-csv", "-noheader", "-c", sql}, nil)
	return strings.TrimSpace(string(stdout))
}
