package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

// TestFollowingALog goes through the life of a mirror with a store that has a log, and one that has none.
func TestFollowingALog(t *testing.T) {
	t.Parallel()
	north, south, warehouse, dir := testdb.NewLogging(t, "postgres").Database(t), testdb.Postgres(t), testdb.Postgres(t), t.TempDir()
	for _, store := range []string{north, south} {
		testdb.Exec(t, store, "CREATE TABLE orders (id int PRIMARY KEY); INSERT INTO orders VALUES (1)")
	}
	alerts := make(chan string, 10)
	webhook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		alerts <- string(body)
	}))
	defer webhook.Close()
	flow := fmt.Sprintf("nodes:\n- {id: stores, type: mirror, connections: ['%s?name=north', '%s?name=south'], to: '%s', changes: log, max_log: 2}", north, south, warehouse)
	for name, text := range map[string]string{"flow.yaml": flow, "starflow.yaml": "webhook: " + webhook.URL, "plain.yaml": "nodes: [{id: a, type: execute, connection: 'sqlite:a.db', sql: SELECT 1}]"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	start := func(args ...string) (*exec.Cmd, *bytes.Buffer) {
		command, output := exec.Command("starflow", args...), &bytes.Buffer{}
		command.Dir, command.Stdout, command.Stderr, command.Env = dir, output, output, append(os.Environ(), "TMPDIR="+dir)
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = command.Process.Kill() })
		return command, output
	}
	ends := func(command *exec.Cmd, output *bytes.Buffer, status int, parts ...string) {
		t.Helper()
		_ = command.Wait()
		for _, part := range parts {
			if command.ProcessState.ExitCode() != status || !strings.Contains(output.String(), part) {
				t.Fatalf("%v; it should be %d, and say %q:\n%s", command.ProcessState, status, part, output)
			}
		}
	}
	arrives := func(want string) {
		t.Helper()
		var got string
		for deadline := time.Now().Add(time.Minute); got != want; time.Sleep(50 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("the warehouse has %s, want %s", got, want)
			}
			got = strings.Join(testdb.Rows(t, warehouse, "SELECT store, id FROM orders ORDER BY 1, 2"), " ")
		}
	}

	command, output := start("run", "plain.yaml", "--follow")
	ends(command, output, 2, "needs a flow with a mirror")
	command, output = start("connections", "test", "flow.yaml")
	ends(command, output, 1, "south: cannot be followed: wal_level is replica\n  ALTER SYSTEM SET wal_level = logical;", "north: note:")
	command, output = start("run", "flow.yaml")
	ends(command, output, 0, "log held back: north ", "south: its change log cannot be followed", "over half of max_log")
	if alert := <-alerts; !strings.Contains(alert, `"high_logs":[{"node":"stores","source":"north"`) || !strings.Contains(alert, ": north holds back ") {
		t.Errorf("the alert is %s", alert)
	}

	command, _ = start("run", "flow.yaml", "--follow")
	testdb.Exec(t, north, "INSERT INTO orders VALUES (2)")
	arrives("north|1 north|2 south|1")
	_ = command.Process.Kill()
	_ = command.Wait()
	testdb.Exec(t, north, "INSERT INTO orders VALUES (3)")
	command, output = start("run", "flow.yaml", "--follow")
	arrives("north|1 north|2 north|3 south|1")
	testdb.Exec(t, north, "DELETE FROM orders WHERE id < 3")
	testdb.Exec(t, south, "UPDATE orders SET id = 4")
	arrives("north|3 south|4")
	_ = command.Process.Signal(syscall.SIGTERM)
	ends(command, output, 0, "flow succeeded", "north: orders (0 inserted, 0 updated, 2 deleted)")
	if strings.Contains(output.String(), "was lost") {
		t.Errorf("a kill lost the log:\n%s", output)
	}

	command, output = start("mirror", "--forget", "north", "flow.yaml")
	ends(command, output, 0, "1 deleted")
	if left := testdb.Rows(t, north, "SELECT slot_name FROM pg_replication_slots UNION ALL SELECT pubname FROM pg_publication"); len(left) > 0 {
		t.Errorf("the store still has %q", left)
	}
}

// TestFollowingRollsOver runs on a fake clock. A signal comes after 12 minutes.
func TestFollowingRollsOver(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "flow.yaml")
	if err := os.WriteFile(path, []byte("nodes: [{id: stores, type: mirror, connection: 'sqlite:a.db', to: 'sqlite:b.db'}]"), 0o644); err != nil {
		t.Fatal(err)
	}
	flow, err := flows.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	follows := func(_ context.Context, options flows.Options) error {
		<-options.Follow
		return nil
	}
	fails := func(context.Context, flows.Options) error { return errors.New("the target is down") }
	hangs := func(ctx context.Context, _ flows.Options) error {
		<-ctx.Done()
		return ctx.Err()
	}
	tests := []struct {
		name string
		runs []runner
		// times has the start of each run, and then the end of the last.
		times []string
	}{
		{"each run follows at once", []runner{follows, follows, follows}, []string{"0s", "5m0s", "10m0s", "12m0s"}},
		{"failures pause longer each time", []runner{fails, fails, follows, fails, follows, follows}, []string{"0s", "5s", "15s", "5m15s", "5m20s", "10m20s", "12m0s"}},
		{"a run that does not end is abandoned", []runner{follows, hangs}, []string{"0s", "5m0s", "12m8s"}},
	}
	for _, test := range tests {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), 12*time.Minute)
			defer cancel()
			start := time.Now()
			var times []string
			err := (&runFlags{follow: true}).repeat(ctx, flow, flows.Options{}, func(ctx context.Context, options flows.Options) error {
				times = append(times, time.Since(start).String())
				return test.runs[len(times)-1](ctx, options)
			})
			times = append(times, time.Since(start).String())
			if err != nil || !slices.Equal(times, test.times) {
				t.Errorf("%s: got %v and %v, want %v", test.name, times, err, test.times)
			}
		})
	}
}
