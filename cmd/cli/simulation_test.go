package cli

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

const simulatedFlow = `
incremental: {target: save, column: at, initial: "2026-01-01 00:00:00"}
nodes:
  - id: stores
    type: configurator
    script: variables = {"STORES":",".join(f"sqlite:{name}.db" for name in DB_LIST.split(","))}
  - id: lookback
    type: configurator
    script: |
      from datetime import timedelta
      variables = {"Cutoff": LastDataPoint - timedelta(days=3)}
  - id: rows
    type: extract
    connection_variable: STORES
    source_column: store
    on_source_error: continue
    query: SELECT * FROM t WHERE at >= '{Cutoff}'
  - {id: save, type: load, inputs: [rows], connection: "{ENV_DW}", table: t, mode: upsert, keys: [store, id]}
`

// store is one SQLite database of the simulated chain, and what it should hold.
type store struct {
	name, path string
	rows       []storeRow
	// offline counts the rounds for which it cannot be reached. It goes on selling.
	offline int
	hasNote bool
}

type storeRow struct {
	value int64
	note  string
}

type chain struct {
	*testing.T
	*rand.Rand
	dir, warehouse string
	now            time.Time
	stores         []*store
}

// TestFleetSimulation runs the binary over 200 stores that go offline for longer
// than the lookback, gain late rows and columns, while runs are killed.
func TestFleetSimulation(t *testing.T) {
	c := &chain{T: t, Rand: rand.New(rand.NewPCG(2026, 200)), dir: t.TempDir(), warehouse: testdb.Postgres(t), now: time.Date(2026, 2, 1, 0, 0, 0, 0, time.UTC)}
	c.write("flow.yaml", simulatedFlow)
	c.open(190)
	for round := range 8 {
		if c.now = c.now.Add(48 * time.Hour); round == 4 {
			c.open(10)
		}
		offline := 0
		for _, s := range c.stores {
			if c.trade(s); s.offline > 0 {
				offline++
			}
		}
		// A killed run leaves the old state or the new, never a third.
		before := c.loaded()
		c.run(1 + c.IntN(len(c.stores)+10))
		killed := c.loaded()
		if status, want := c.run(-1), min(offline, 1)*int(exitPartial); status != want {
			t.Fatalf("round %d: exit status %d with %d stores offline", round, status, offline)
		}
		if !slices.Equal(killed, before) && !slices.Equal(killed, c.loaded()) {
			t.Fatalf("round %d: a killed run left %d rows, between %d and %d", round, len(killed), len(before), len(c.loaded()))
		}
	}

	var want []string
	for _, s := range c.stores {
		c.setOffline(s, 0)
		for id, row := range s.rows {
			want = append(want, fmt.Sprintf("%s|%d|%d|%s", s.name, id, row.value, row.note))
		}
	}
	if status := c.run(-1); status != 0 {
		t.Fatalf("the last run ended with status %d", status)
	}
	if slices.Sort(want); !slices.Equal(c.loaded(), want) {
		t.Errorf("the warehouse has %d rows, which differ from the stores' %d", len(c.loaded()), len(want))
	}
	if output, err := c.command("reconcile").CombinedOutput(); err != nil {
		t.Errorf("reconcile: %v\n%s", err, output)
	}
	if tables := testdb.Rows(t, c.warehouse, "SELECT relname FROM pg_class WHERE relkind = 'r' AND relpersistence <> 't' AND relnamespace = 'public'::regnamespace AND relname <> 'starflow_ledger'"); len(tables) != 1 {
		t.Errorf("tables left behind: %v", tables)
	}
}

func (c *chain) write(name, text string) {
	if err := os.WriteFile(filepath.Join(c.dir, name), []byte(text), 0o644); err != nil {
		c.Fatal(err)
	}
}

func (c *chain) open(count int) {
	for range count {
		s := &store{name: fmt.Sprintf("s%03d", len(c.stores))}
		s.path = filepath.Join(c.dir, s.name+".db")
		kind := []string{"INT", "BIGINT", "DECIMAL(12,0)"}[c.IntN(3)]
		c.exec(s, "CREATE TABLE t (id INTEGER PRIMARY KEY, v "+kind+", at TIMESTAMP)")
		c.stores = append(c.stores, s)
	}
	var names []string
	for _, s := range c.stores {
		names = append(names, s.name)
	}
	c.write("starflow.yaml", "variables: {DB_LIST: '"+strings.Join(names, ",")+"'}")
}

func (c *chain) exec(s *store, statements string) {
	testdb.Exec(c.T, "sqlite:"+s.path, "PRAGMA synchronous = OFF; "+statements)
}

// trade adds and changes rows, stamped up to just under the lookback ago.
func (c *chain) trade(s *store) {
	var statements []string
	if !s.hasNote && c.IntN(25) == 0 {
		s.hasNote, statements = true, append(statements, "ALTER TABLE t ADD note TEXT")
	}
	for range c.IntN(6) {
		id, row := min(c.IntN(2*len(s.rows)+1), len(s.rows)), storeRow{c.Int64N(1e9), "NULL"}
		at := c.now.Add(-time.Duration(c.Int64N(int64(71 * time.Hour))))
		statements = append(statements, fmt.Sprintf("INSERT OR REPLACE INTO t (id, v, at) VALUES (%d, %d, '%s')", id, row.value, at.Format("2006-01-02 15:04:05.000000")))
		if s.hasNote {
			row.note = fmt.Sprint("nota nº ", c.IntN(100))
			statements = append(statements, fmt.Sprintf("UPDATE t SET note = '%s' WHERE id = %d", row.note, id))
		}
		if id == len(s.rows) {
			s.rows = append(s.rows, row)
		}
		s.rows[id] = row
	}
	c.exec(s, strings.Join(statements, "; "))
	if s.offline > 0 {
		c.setOffline(s, s.offline-1)
	} else if c.IntN(20) == 0 {
		c.setOffline(s, 1+c.IntN(5))
	}
}

func (c *chain) setOffline(s *store, rounds int) {
	path := filepath.Join(c.dir, s.name+map[bool]string{true: ".away", false: ".db"}[rounds > 0])
	if err := os.Rename(s.path, path); err != nil {
		c.Fatal(err)
	}
	s.path, s.offline = path, rounds
}

func (c *chain) command(name string) *exec.Cmd {
	command := exec.Command("starflow", name, "flow.yaml", "--now", c.now.Format(time.RFC3339))
	command.Dir, command.Env = c.dir, append(os.Environ(), "ENV_DW="+c.warehouse, "TMPDIR="+c.dir)
	return command
}

// run kills the process once it has logged a number of lines, or never if that is negative.
func (c *chain) run(lines int) (status int) {
	command := c.command("run")
	stderr, err := command.StderrPipe()
	if err != nil || command.Start() != nil {
		c.Fatalf("cannot start starflow: %v", err)
	}
	var log strings.Builder
	for scanner := bufio.NewScanner(io.TeeReader(stderr, &log)); lines != 0 && scanner.Scan(); {
		lines--
	}
	if lines == 0 {
		_ = command.Process.Kill()
	}
	_ = command.Wait()
	if status = command.ProcessState.ExitCode(); status == int(exitFailed) || status == int(exitInvalid) {
		c.Log(log.String())
	}
	return status
}

func (c *chain) loaded() []string {
	if testdb.Rows(c.T, c.warehouse, "SELECT to_regclass('t') IS NULL")[0] == "true" {
		return nil
	}
	rows := testdb.Rows(c.T, c.warehouse, "SELECT store, id, v, to_jsonb(t) ->> 'note' FROM t")
	slices.Sort(rows)
	return rows
}
