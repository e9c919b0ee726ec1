package cli

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

// TestSignalsLeaveTheOldRows stops an overwrite whose source has sent some rows and then hangs.
func TestSignalsLeaveTheOldRows(t *testing.T) {
	source := testdb.Postgres(t)
	for engine, fresh := range map[string]func(testing.TB) string{"postgres": testdb.Postgres, "mysql": testdb.MySQL, "sqlite": testdb.SQLite} {
		for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
			t.Run(engine+"/"+signal.String(), func(t *testing.T) {
				warehouse, dir := fresh(t), t.TempDir()
				testdb.Exec(t, warehouse, "CREATE TABLE t (id int, filler text); INSERT INTO t VALUES (7, '')")
				flow := "input: {connection: '" + source + "', query: \"SELECT id, repeat('x', 100) || pg_sleep(id / 60000 * 600) AS filler FROM generate_series(1, 60000) id\"}\n" +
					"output: {connection: '" + warehouse + "', table: t, mode: overwrite}"
				if err := os.WriteFile(filepath.Join(dir, "flow.yaml"), []byte(flow), 0o644); err != nil {
					t.Fatal(err)
				}
				var stderr bytes.Buffer
				command := exec.Command("starflow", "run", "flow.yaml")
				command.Dir, command.Stderr, command.Env = dir, &stderr, append(os.Environ(), "TMPDIR="+dir)
				if err := command.Start(); err != nil {
					t.Fatal(err)
				}
				const sleepers = " FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'"
				for deadline := time.Now().Add(time.Minute); len(testdb.Rows(t, source, "SELECT 1"+sleepers)) == 0 && time.Now().Before(deadline); {
					time.Sleep(20 * time.Millisecond)
				}
				_ = command.Process.Signal(signal)
				_ = command.Wait()
				testdb.Exec(t, source, "SELECT pg_terminate_backend(pid, 10000)"+sleepers)

				if signal == os.Interrupt && (command.ProcessState.ExitCode() != 1 || !strings.Contains(stderr.String(), "interrupted, and nothing was written")) {
					t.Errorf("%v: %s", command.ProcessState, &stderr)
				}
				if rows := testdb.Rows(t, warehouse, "SELECT id FROM t"); len(rows) != 1 || rows[0] != "7" {
					t.Errorf("the table has %d rows", len(rows))
				}
			})
		}
	}
}
