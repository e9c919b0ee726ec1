package cli

import (
	"bufio"
	"errors"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

// writeFile replaces a file whole.
func writeFile(t *testing.T, dir, name, text string) {
	path := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path+".new", []byte(text), 0o644), os.Rename(path+".new", path)); err != nil {
		t.Fatal(err)
	}
}

// startServer starts `starflow serve`, and returns once it answers.
func startServer(t *testing.T, dir string) *exec.Cmd {
	command := exec.Command("starflow", "serve", "--listen", "127.0.0.1:0")
	command.Dir, command.Env = dir, append(os.Environ(), "TMPDIR="+dir, "STARFLOW_TOKEN=sesame")
	out, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = command.Process.Kill(), command.Wait() })
	line, _ := bufio.NewReader(out).ReadString('\n')
	address, ok := strings.CutSuffix(line[strings.LastIndex(line, " ")+1:], "/?token=sesame\n")
	response, err := http.Get(address + "/healthz")
	if !ok || err != nil {
		t.Fatalf("serve printed %q: %v", line, err)
	}
	response.Body.Close()
	return command
}

// TestAKilledServer kills a server in the middle of a run, and starts two in its place.
func TestAKilledServer(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) { writeFile(t, dir, name, text) }
	const flow = `
schedule: {cron: "* * * * * *", overlap: queue, catch_up: all}
window: {last: 1s}
input: {connection: "sqlite:../in.db", query_file: tick.sql}
output: {connection: "sqlite:../out.db", table: ticks}`
	write("starflow.yaml", "")
	write("in.db", "")
	write("flows/tick.sql", "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n FROM c) SELECT '{EndDate}' AS at FROM c WHERE n = 0")
	write("flows/tick.yaml", flow)
	var runs []*flows.RunRecord
	await := func(what string, holds func() bool) {
		for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(20 * time.Millisecond) {
			runs, _ = flows.OpenHistory(dir).Runs(flows.RunFilter{Limit: 1000})
			if slices.Reverse(runs); holds() {
				return
			} else if time.Now().After(deadline) {
				t.Fatalf("waited in vain for %s, in %d runs", what, len(runs))
			}
		}
	}
	first := startServer(t, dir)
	await("a run that never ends", func() bool { return len(runs) == 1 && time.Since(runs[0].Now) > 1100*time.Millisecond })
	_, _ = first.Process.Kill(), first.Wait()
	await("its death to show", func() bool { return runs[0].Status == flows.Died })

	write("flows/tick.sql", "SELECT '{EndDate}' AS at")
	servers := []*exec.Cmd{startServer(t, dir), startServer(t, dir)}
	await("more runs", func() bool { return len(runs) >= 4 })
	for _, server := range servers {
		_ = server.Process.Signal(syscall.SIGTERM)
		if err := server.Wait(); err != nil {
			t.Errorf("stopping: %v", err)
		}
	}
	await("the runs", func() bool { return len(runs) >= 4 })
	retry := exec.Command("starflow", "retry", runs[0].RunID, "--project", dir)
	if out, err := retry.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	var want []string
	for i := range runs {
		want = append(want, runs[0].Now.Add(time.Duration(i)*time.Second).Format(time.DateTime))
	}
	if got := testdb.Rows(t, "sqlite:"+filepath.Join(dir, "out.db"), "SELECT at FROM ticks ORDER BY at"); !slices.Equal(got, want) {
		t.Errorf("got %q, want each second once: %q", got, want)
	}
}

// TestRetryAfterAKill kills a run that has appended rows and then hangs.
func TestRetryAfterAKill(t *testing.T) {
	const body = `[
  {id: one, type: extract, connection: "sqlite:in.db", query: SELECT 1 AS n},
  {id: save, type: load, inputs: [one], connection: "sqlite:out.db", table: t},
  {id: say, type: configurator, after: [save], script: "print('about to hang')\nvariables = {'N': 1}"},
  {id: hang, type: extract, after: [say], connection: "sqlite:in.db", query_file: hang.sql},
  {id: more, type: load, inputs: [hang], connection: "sqlite:more.db", table: t}]`
	for flow, want := range map[string]string{
		"nodes: " + body: "done before",
		"nodes: [{id: each, type: foreach, items: [1], nodes: " + body + "}]": "1 inserted",
	} {
		dir := t.TempDir()
		starflow := func(args ...string) *exec.Cmd {
			command := exec.Command("starflow", args...)
			command.Dir, command.Env = dir, append(os.Environ(), "TMPDIR="+dir)
			return command
		}
		writeFile(t, dir, "in.db", "")
		writeFile(t, dir, "flow.yaml", flow)
		writeFile(t, dir, "hang.sql", "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n FROM c) SELECT n FROM c WHERE n = 0")
		run := starflow("run", "flow.yaml")
		log, err := run.StderrPipe()
		if err = errors.Join(err, run.Start()); err != nil {
			t.Fatal(err)
		}
		for lines := bufio.NewScanner(log); lines.Scan() && !strings.Contains(lines.Text(), "about to hang"); {
		}
		_, _ = run.Process.Kill(), run.Wait()

		writeFile(t, dir, "hang.sql", "SELECT 2 AS n")
		runs, err := flows.OpenHistory(dir).Runs(flows.RunFilter{Status: flows.Died})
		if len(runs) != 1 {
			t.Fatal(runs, err)
		}
		out, _ := starflow("retry", runs[0].RunID).CombinedOutput()
		if rows := testdb.Rows(t, "sqlite:"+filepath.Join(dir, "out.db"), "SELECT n FROM t"); len(rows) != 1 || !strings.Contains(string(out), want) {
			t.Errorf("got the rows %q, and %s", rows, out)
		}
	}
}
