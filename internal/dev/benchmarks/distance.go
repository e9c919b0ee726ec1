package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

var distantJobs = []job{
	{name: "unchanged", title: "Ten tables of eight stores at 50 ms, nothing changed", measure: (*bench).countRoundTrips},
}

const extractAndLoad = `
- {id: rows#, type: extract, connection_variable: Stores, source_column: store, query: "SELECT * FROM t# WHERE at >= '{LastDataPoint}'"}
- {id: save#, type: load, inputs: [rows#], connection: "{ENV_TARGET}", table: t#, mode: upsert, keys: [store, id]}`

// countRoundTrips prints a table of its own. A run's round trips are the time that the delay adds to it, in delays.
func (b *bench) countRoundTrips() {
	const delay = 50 * time.Millisecond
	flow := "incremental: {target: save0, column: at, initial: '2020-01-01 00:00:00'}\nnodes:"
	var tables []string
	for i := range 10 {
		flow += strings.ReplaceAll(extractAndLoad, "#", fmt.Sprint(i))
		tables = append(tables, fmt.Sprintf("DROP TABLE IF EXISTS t%[1]d; CREATE TABLE t%[1]d (id int PRIMARY KEY, at timestamp NOT NULL);"+
			"INSERT INTO t%[1]d SELECT g, timestamp '2026-01-01' + g * interval '1 hour' FROM generate_series(1, 100) g", i))
	}
	var links []*testdb.Link
	var stores []string
	for i := range 8 {
		store := b.inPostgres(fmt.Sprint("distant", i))
		execute(store, tables...)
		link := must(testdb.NewLink(store))
		defer link.Close()
		address, _, _ := strings.Cut(link.URL, "?")
		links, stores = append(links, link), append(stores, address+"?sslmode=disable")
	}
	dir, to := filepath.Join(b.dir, "unchanged"), b.inPostgres("mirror")
	check(os.MkdirAll(dir, 0o755))
	check(os.WriteFile(filepath.Join(dir, "flow.yaml"), []byte(flow), 0o644))
	check(os.WriteFile(filepath.Join(dir, "starflow.yaml"), fmt.Appendf(nil, "variables: {Stores: %s}", must(json.Marshal(stores))), 0o644))

	fmt.Println("\n| Run | Connections to a store | Round trips |\n|---|---|---|")
	for _, c := range []struct {
		title   string
		command []string
		goal    float64
	}{
		{"Ten extracts", []string{b.starflow, "run", "--quiet", filepath.Join(dir, "flow.yaml")}, 50},
		{"One mirror", b.mirror(to, stores...), 20},
	} {
		timed := func(delay time.Duration) time.Duration {
			for _, link := range links {
				link.Delay.Store(int64(delay))
				link.Connections.Store(0)
			}
			started := time.Now()
			b.output(c.command, []string{"ENV_TARGET=" + to})
			return time.Since(started)
		}
		execute(to, "DROP SCHEMA public CASCADE", "CREATE SCHEMA public")
		timed(0)
		near := timed(0)
		trips := float64(timed(delay)-near) / float64(delay)
		fmt.Printf("| %s | %s | %s |\n", c.title, against(float64(links[0].Connections.Load()), 2), against(trips, c.goal))
	}
}
