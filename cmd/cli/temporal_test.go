package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

// process is a program that a test has started, and that ends with it.
type process struct {
	*exec.Cmd
	stdout, stderr lockedBuffer
	ended          chan struct{}
}

type lockedBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *lockedBuffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(data)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

func startProcess(t *testing.T, dir string, env []string, line ...string) *process {
	p := &process{Cmd: exec.Command(line[0], line[1:]...), ended: make(chan struct{})}
	p.Dir, p.Env, p.Stdout, p.Stderr, p.WaitDelay = dir, append(os.Environ(), env...), &p.stdout, &p.stderr, time.Second
	if err := p.Start(); err != nil {
		t.Fatalf("%v\nscripts/test installs what the tests need", err)
	}
	go func() {
		_ = p.Wait()
		close(p.ended)
	}()
	t.Cleanup(func() {
		if p.kill(); t.Failed() {
			text := p.stderr.String()
			t.Logf("%s:\n%s", line, text[max(0, len(text)-3000):])
		}
	})
	return p
}

func (p *process) kill() {
	_ = p.Process.Kill()
	<-p.ended
}

// eventually waits for a condition, for far longer than a loaded machine needs.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(10 * time.Minute); !holds(); time.Sleep(250 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

// temporalServer is Temporal's development server, with the namespace "shops" beside the default.
type temporalServer struct {
	*process
	client.Client
	address, dir string
	durable      bool
}

func startTemporal(t *testing.T, durable bool) *temporalServer {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s := &temporalServer{address: listener.Addr().String(), dir: t.TempDir(), durable: durable}
	listener.Close()
	s.start(t)
	t.Cleanup(func() { s.Close() })
	return s
}

func (s *temporalServer) start(t *testing.T) {
	_, port, _ := net.SplitHostPort(s.address)
	line := []string{"temporal", "server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", port, "--namespace", "shops",
		"--dynamic-config-value", "frontend.enableServerVersionCheck=false"}
	if s.durable {
		line = append(line, "--db-filename", "temporal.db", "--sqlite-pragma", "journal_mode=wal", "--sqlite-pragma", "synchronous=off")
	}
	s.process = startProcess(t, s.dir, []string{"TEMPORAL_VERSION_CHECK_DISABLED=1", "HOME=" + s.dir}, line...)
	eventually(t, "Temporal", func() bool {
		select {
		case <-s.ended:
			t.Fatal("Temporal did not start")
		default:
		}
		var err error
		if s.Client == nil {
			s.Client, err = client.Dial(client.Options{HostPort: s.address, Logger: log.NewStructuredLogger(slog.New(slog.DiscardHandler))})
		}
		if err == nil {
			_, err = s.DescribeTaskQueue(t.Context(), "any", enums.TASK_QUEUE_TYPE_WORKFLOW)
		}
		return err == nil
	})
}

// histories returns the events of each workflow on a queue, once the number that have ended has settled.
func (s *temporalServer) histories(t *testing.T, queue string, atLeast int) (all [][]string) {
	var listed *workflowservice.ListWorkflowExecutionsResponse
	eventually(t, "the list of workflows", func() bool {
		var err error
		listed, err = s.ListWorkflow(t.Context(), &workflowservice.ListWorkflowExecutionsRequest{Query: fmt.Sprintf("TaskQueue = '%s'", queue), PageSize: 1000})
		return err == nil && len(listed.GetExecutions()) >= atLeast
	})
	for _, workflow := range listed.GetExecutions() {
		var events []string
		for history := s.GetWorkflowHistory(t.Context(), workflow.GetExecution().GetWorkflowId(), workflow.GetExecution().GetRunId(), false, 0); history.HasNext(); {
			event, err := history.Next()
			if err != nil {
				t.Fatal(err)
			}
			events = append(events, event.String())
		}
		all = append(all, events)
	}
	return all
}

// site is a project, its PostgreSQL warehouse, and workers on a queue of its own. Only they have the secrets.
type site struct {
	*testing.T
	server                *temporalServer
	dir, warehouse, queue string
	env                   []string
	workers               []*process
}

// newSite writes flow.yaml and then, after `-- name --` lines, other files.
func newSite(t *testing.T, server *temporalServer, files string, replacements ...string) *site {
	s := &site{T: t, server: server, dir: t.TempDir(), warehouse: testdb.Postgres(t), queue: strings.ReplaceAll(t.Name(), "/", "-")}
	s.env = []string{"ENV_DW=" + s.warehouse, "TMPDIR=" + t.TempDir()}
	archive := txtar.Parse([]byte(strings.NewReplacer(replacements...).Replace(files)))
	s.write("flow.yaml", string(archive.Comment))
	for _, file := range archive.Files {
		s.write(file.Name, string(file.Data))
	}
	return s
}

func (s *site) write(name, text string) {
	path := filepath.Join(s.dir, name)
	_ = os.MkdirAll(filepath.Dir(path), 0o755)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		s.Fatal(err)
	}
}

func (s *site) addWorker(args ...string) *process {
	worker := startProcess(s.T, s.TempDir(), s.env, append([]string{"starflow", "worker", "--cluster", s.server.address, "--queue", s.queue}, args...)...)
	eventually(s.T, "a worker", func() bool { return strings.Contains(worker.stdout.String(), "worker ready") })
	s.workers = append(s.workers, worker)
	return worker
}

// killDriver kills the worker that drives the latest run, and starts another in its place.
func (s *site) killDriver() {
	for i, worker := range s.workers {
		if text := worker.stderr.String(); strings.Count(text, "run started") > strings.Count(text, "run ended") {
			worker.kill()
			s.workers = append(s.workers[:i], s.workers[i+1:]...)
			s.addWorker()
			return
		}
	}
	s.Fatal("no worker drives a run")
}

func (s *site) start(args ...string) *process {
	return startProcess(s.T, s.dir, nil, append([]string{"starflow", args[0], "--json", "--cluster", s.server.address, "--queue", s.queue}, args[1:]...)...)
}

func (s *site) run(want exitStatus, args ...string) *flows.Result {
	s.Helper()
	return s.await(s.start(append([]string{"run", "flow.yaml"}, args...)...), want)
}

func (s *site) await(run *process, want exitStatus) (result *flows.Result) {
	s.Helper()
	eventually(s.T, "the run", func() bool {
		select {
		case <-run.ended:
			return true
		default:
			return false
		}
	})
	if err := json.Unmarshal([]byte(run.stdout.String()), &result); err != nil || run.ProcessState.ExitCode() != int(want) {
		s.Fatalf("%v, want %d: %.2000s", run.ProcessState, want, &run.stdout)
	}
	return result
}

// local runs a command here, with the workers' secrets.
func (s *site) local(args ...string) string {
	run := startProcess(s.T, s.dir, s.env, append([]string{"starflow"}, args...)...)
	<-run.ended
	return run.stdout.String()
}

func (s *site) rows(query string) string {
	return strings.Join(testdb.Rows(s.T, s.warehouse, query), " ")
}

func (s *site) holds(query, want string) {
	s.Helper()
	if got := s.rows(query); got != want {
		s.Errorf("%s:\n got %s\nwant %s", query, got, want)
	}
}

// gate makes pg_advisory_xact_lock_shared(n) wait until the function that it returns is called.
func (s *site) gate(n int) (open func()) {
	conn, err := testdb.Open(s.T, s.warehouse).Conn(s.Context())
	if err == nil {
		_, err = conn.ExecContext(s.Context(), "SELECT pg_advisory_lock($1)", n)
	}
	if err != nil {
		s.Fatal(err)
	}
	s.Cleanup(func() { conn.Close() })
	return func() { _, _ = conn.ExecContext(context.Background(), "SELECT pg_advisory_unlock($1)", n) }
}

func (s *site) waitingAt(gate int) bool {
	return s.rows(fmt.Sprintf("SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted AND classid = 0 AND objid = %d "+
		"AND database = (SELECT oid FROM pg_database WHERE datname = current_database())", gate)) != ""
}

func (s *site) reach(gate int) {
	s.Helper()
	eventually(s.T, fmt.Sprint("gate ", gate), func() bool { return s.waitingAt(gate) })
}
