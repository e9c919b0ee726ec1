package main

import (
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

var logJobs = []job{
	catchUpJob("log-postgres", "PostgreSQL", 100, (*bench).followingPostgres),
	catchUpJob("log-postgres-small", "PostgreSQL", 5, (*bench).followingPostgres),
	catchUpJob("log-mariadb", "MariaDB", 100, (*bench).followingMariaDB),
	catchUpJob("log-mariadb-small", "MariaDB", 5, (*bench).followingMariaDB),
	{name: "log-follow", title: "How long a change takes to arrive, following 50 stores", measure: (*bench).timeFollowing},
}

func catchUpJob(name, engine string, size int, setUp func(b *bench, rows int, changes []string) []contender) job {
	title := fmt.Sprintf("500,000 logged changes, %d to a transaction, %s to %[2]s", size, engine)
	return job{name: name, title: title, goal: 1, streams: true, setUp: func(b *bench) []contender {
		return setUp(b, b.rows(1e6), mixedChanges(b.rows(1e6), size))
	}}
}

// onLogging returns the URL of a database on a server that keeps a change log.
func (b *bench) onLogging(engine, name string, statements ...string) string {
	if b.logging[engine] == nil {
		b.logging[engine] = must(testdb.DurableLogging(engine, b.data))
	}
	return b.database(b.logging[engine], name+"_"+engine, statements...)
}

// mixedChanges changes half as many rows as there are, in transactions of one size.
// Three in five are updates and one a delete, from all over the table, and one is an insert.
func mixedChanges(rows, size int) (statements []string) {
	next := 0
	ids := func(count int) string {
		list := make([]string, count)
		for i := range list {
			next++
			list[i] = fmt.Sprint(next*7919%rows + 1)
		}
		return strings.Join(list, ",")
	}
	for range rows / 2 / size {
		updated, deleted := ids(size/5*3), ids(size/5)
		statements = append(statements, "BEGIN",
			"UPDATE orders SET quantity = quantity + 1, status = 'changed' WHERE id IN ("+updated+")",
			fmt.Sprintf("INSERT INTO orders SELECT id + %d, customer_id, status, quantity, unit_price, weight, gift, ordered_on, updated_at, note FROM orders WHERE id IN (%s)", rows, deleted),
			"DELETE FROM orders WHERE id IN ("+deleted+")", "COMMIT")
	}
	return statements
}

// catchingUp gives a contender a copy that is up to date, and then changes the store.
func catchingUp(name, from, to string, command, changes []string, copyAll func()) contender {
	return contender{
		name: name, command: command, digest: func([]byte) string { return fmt.Sprint(ordersDigest(to) == ordersDigest(from)) }, want: "true",
		reset: func() {
			copyAll()
			execute(from, changes...)
		},
	}
}

func (b *bench) followingPostgres(rows int, changes []string) []contender {
	from := b.onLogging("postgres", "followed")
	changes = append([]string{"SET synchronous_commit = off"}, append(changes, "CHECKPOINT")...)
	ours, theirs := b.inPostgres("following"), b.inPostgres("subscribed")
	command := append(b.mirror(ours, from), "--changes", "log")
	fill := func() {
		execute(theirs, `DO $$ BEGIN ALTER SUBSCRIPTION peer SET (slot_name = NONE); EXCEPTION WHEN undefined_object THEN END $$`, "DROP SUBSCRIPTION IF EXISTS peer")
		execute(from, "SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots WHERE database = current_database()", "DROP PUBLICATION IF EXISTS peer")
		execute(from, append(postgresOrders(rows), "CHECKPOINT")...)
	}
	// The last row to be inserted shows that all have arrived.
	await := fmt.Sprintf(`DO $$ BEGIN WHILE NOT EXISTS (SELECT FROM orders WHERE id = %d) LOOP PERFORM pg_sleep(0.01); END LOOP; END $$`, rows/5*2*7919%rows+1+rows)
	subscribe := []string{"psql", "-Xq", "-v", "ON_ERROR_STOP=1", theirs, "-c", "ALTER SUBSCRIPTION peer ENABLE", "-c", await, "-c", "ALTER SUBSCRIPTION peer DISABLE"}
	return []contender{
		catchingUp("Starflow", from, ours, command, changes, func() {
			fill()
			execute(ours, "DROP TABLE IF EXISTS orders, starflow_mirror")
			b.output(command, nil)
			execute(ours, "VACUUM ANALYZE orders", "CHECKPOINT")
		}),
		catchingUp("subscription", from, theirs, subscribe, changes, func() {
			fill()
			execute(from, "CREATE PUBLICATION peer FOR TABLE orders")
			execute(theirs, append(postgresOrders(rows), "CREATE SUBSCRIPTION peer CONNECTION '"+from+"' PUBLICATION peer WITH (copy_data = false, enabled = false)", "CHECKPOINT")...)
		}),
	}
}

func (b *bench) followingMariaDB(rows int, changes []string) []contender {
	from := b.onLogging("mysql", "followed")
	changes = append([]string{"SET GLOBAL innodb_flush_log_at_trx_commit = 0"}, changes...)
	ours := b.inMySQL("following_mysql")
	source, replica := must(url.Parse(from)), must(url.Parse(ours))
	replica.Path = source.Path
	theirs, command := replica.String(), append(b.mirror(ours, from), "--changes", "log")
	client := func(address *url.URL) string {
		password, _ := address.User.Password()
		return fmt.Sprintf("mariadb --no-defaults -N -h %s -P %s -u %s -p%s", address.Hostname(), address.Port(), address.User.Username(), password)
	}
	replicate := []string{"bash", "-ec", fmt.Sprintf(`set -- $(%s -e "SHOW MASTER STATUS"); %s -e "START SLAVE; SELECT MASTER_POS_WAIT('$1', $2); STOP SLAVE; RESET SLAVE ALL"`, client(source), client(replica))}
	fill := func() { execute(from, append(mysqlOrders(rows), "RESET MASTER")...) }
	return []contender{
		catchingUp("Starflow", from, ours, command, changes, func() {
			fill()
			execute(ours, "DROP TABLE IF EXISTS orders, starflow_mirror")
			b.output(command, nil)
		}),
		catchingUp("replica", from, theirs, replicate, changes, func() {
			fill()
			password, _ := source.User.Password()
			execute(ours, "CREATE DATABASE IF NOT EXISTS "+source.Path[1:], "STOP SLAVE", "RESET SLAVE ALL",
				fmt.Sprintf("CHANGE MASTER TO master_host = '%s', master_port = %s, master_user = '%s', master_password = '%s', master_use_gtid = no",
					source.Hostname(), source.Port(), source.User.Username(), password))
			execute(theirs, mysqlOrders(rows)...)
		}),
	}
}

// timeFollowing changes all the stores at once, several times, and prints how long the changes took to show in the target.
func (b *bench) timeFollowing() {
	const rounds = 10
	count := b.rows(50)
	fmt.Println("\n| Stores | Median | Slowest |\n|---|---|---|")
	for _, server := range []struct {
		name, engine string
		fill         []string
	}{{"PostgreSQL", "postgres", postgresOrders(1000)}, {"MariaDB", "mysql", mysqlOrders(1000)}} {
		var from []string
		for i := range count {
			from = append(from, b.onLogging(server.engine, fmt.Sprint("till_", i), server.fill...))
			execute(from[i], "UPDATE orders SET quantity = 0 WHERE id = 1")
		}
		to := b.inPostgres("following")
		execute(to, "DROP TABLE IF EXISTS orders, starflow_mirror")
		line := append(b.mirror(to, from...), "--changes", "log")
		b.output(line, nil)
		follower := exec.Command(line[0], append(line[1:], "--follow")...)
		follower.Dir, follower.Stderr = b.dir, os.Stderr
		check(follower.Start())
		var delays []float64
		for round := range rounds + 1 {
			delays = append(delays, timeChange(from, to, round+1)...)
			if round == 0 { // the follower was starting
				delays = nil
			}
			time.Sleep(time.Duration(round) * 300 * time.Millisecond)
		}
		check(follower.Process.Signal(os.Interrupt))
		check(follower.Wait())
		execute(from[0], map[string]string{"postgres": "SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots", "mysql": "RESET MASTER"}[server.engine])
		slices.Sort(delays)
		fmt.Printf("| %d of %s | %.1f s | %s s |\n", count, server.name, delays[len(delays)/2], against(delays[len(delays)-1], 5))
	}
}

// timeChange gives the seconds from each store's commit until the target has the change.
func timeChange(from []string, to string, quantity int) (delays []float64) {
	committed := map[int]time.Time{}
	target := must(testdb.Connect(to))
	defer target.Close()
	look := func() {
		rows := must(target.Query(fmt.Sprint("SELECT customer_id FROM orders WHERE id = 1 AND quantity = ", quantity)))
		defer rows.Close()
		for rows.Next() {
			var store int
			check(rows.Scan(&store))
			if at, waiting := committed[store]; waiting {
				delays = append(delays, time.Since(at).Seconds())
				delete(committed, store)
			}
		}
		check(rows.Err())
	}
	for i, store := range from {
		execute(store, fmt.Sprintf("UPDATE orders SET quantity = %d, customer_id = %d WHERE id = 1", quantity, i))
		committed[i] = time.Now()
		look()
	}
	for start := time.Now(); len(committed) > 0; look() {
		if time.Since(start) > 2*time.Minute {
			check(fmt.Errorf("the changes of %d stores did not arrive", len(committed)))
		}
		time.Sleep(100 * time.Millisecond)
	}
	return delays
}
