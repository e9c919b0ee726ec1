package server

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

// site is a project whose scheduler runs on a clock that the test sets.
type site struct {
	*testing.T
	*Server
	scheduler *scheduler
	clock     time.Time
}

// daily appends the start of each run's window to the table `days`.
const daily = `
window: {last: 1d}
input: {connection: "sqlite:../in.db", query: "SELECT '{StartDate}' AS day"}
output: {connection: "sqlite:../out.db", table: days}
`

func newSite(t *testing.T, now string, files ...string) *site {
	s := &site{T: t, Server: &Server{Dir: t.TempDir()}}
	s.write(append([]string{"starflow.yaml", ""}, files...)...)
	s.write("in.db", "")
	s.start(now)
	return s
}

// write takes names and texts in turn.
func (s *site) write(files ...string) {
	for pair := range slices.Chunk(files, 2) {
		path := filepath.Join(s.Dir, pair[0])
		s.must(os.MkdirAll(filepath.Dir(path), 0o755))
		s.must(os.WriteFile(path, []byte(pair[1]), 0o644))
	}
}

func (s *site) must(err error) {
	if s.Helper(); err != nil {
		s.Fatal(err)
	}
}

// start starts a new server, in place of any other.
func (s *site) start(now string) {
	if s.scheduler != nil {
		s.scheduler.resign()
	}
	s.Server = New(Config{Dir: s.Dir, Options: flows.Options{Environ: []string{}}, Now: func() time.Time { return s.clock }})
	s.scheduler = newScheduler(s.Server)
	s.Cleanup(s.scheduler.resign)
	s.at(now)
}

// tick sets the clock, in UTC, and gives the scheduler one turn.
func (s *site) tick(now string) {
	s.Helper()
	var err error
	s.clock, err = time.Parse(time.DateTime, (now + ":00")[:len(time.DateTime)])
	s.must(err)
	s.must(s.scheduler.tick(s.clock))
}

// at is tick, until all that is due has run.
func (s *site) at(now string) {
	s.Helper()
	for waiting := true; waiting; {
		s.tick(now)
		s.Runner.running.Wait()
		waiting = false
		for _, plan := range s.scheduler.plans {
			waiting = waiting || len(plan.queue) > 0
		}
	}
}

func (s *site) runs() []*flows.RunRecord {
	runs, err := s.History.Runs(flows.RunFilter{Limit: 5000})
	s.must(err)
	slices.Reverse(runs)
	return runs
}

// want checks the clock and status of every run.
func (s *site) want(want ...string) {
	s.Helper()
	var got []string
	for _, run := range s.runs() {
		got = append(got, strings.TrimSpace(fmt.Sprintf("%s %s %s", run.Now.Format("01-02 15:04"), run.Status, run.Tenant)))
	}
	if !slices.Equal(got, want) {
		s.Fatalf("got the runs %q, want %q", got, want)
	}
}

func (s *site) wantDays(want ...string) {
	s.Helper()
	if got := testdb.Rows(s.T, "sqlite:"+filepath.Join(s.Dir, "out.db"), "SELECT day FROM days ORDER BY day"); !slices.Equal(got, want) {
		s.Fatalf("got the days %q, want %q", got, want)
	}
}

// gate is a web server that holds each request until the test lets it through.
type gate struct {
	*httptest.Server
	arrived, pass chan struct{}
}

func newGate(t *testing.T) *gate {
	g := &gate{arrived: make(chan struct{}, 100), pass: make(chan struct{}, 100)}
	g.Server = httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		g.arrived <- struct{}{}
		select {
		case <-g.pass:
		case <-r.Context().Done():
		}
	}))
	t.Cleanup(g.Close)
	return g
}

// flow waits at the gate, and then appends a row to `days`.
func (g *gate) flow() string {
	return fmt.Sprintf(`
nodes:
  - {id: wait, type: configurator, allow_hosts: ["127.0.0.1"], script: "import requests\nprint('at the gate')\nrequests.get('%s')\nvariables = {'Day': 'x'}"}
  - {id: read, type: extract, connection: "sqlite:../in.db", query: "SELECT '{Day}' AS day"}
  - {id: save, type: load, inputs: [read], connection: "sqlite:../out.db", table: days}
`, g.URL)
}

// hook is a webhook that keeps what it is told.
type hook struct {
	*httptest.Server
	mu     sync.Mutex
	down   bool
	bodies []string
}

func newHook(t *testing.T) *hook {
	h := &hook{}
	h.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.mu.Lock()
		defer h.mu.Unlock()
		if body, _ := io.ReadAll(r.Body); h.down || !json.Valid(body) {
			w.WriteHeader(http.StatusBadGateway)
		} else {
			h.bodies = append(h.bodies, r.URL.Path+" "+r.Header.Get("X-Key")+" "+string(body))
		}
	}))
	t.Cleanup(h.Close)
	return h
}

func (h *hook) setDown(down bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.down = down
}

// want checks the reports since the last call: each must hold one of these texts, in order.
func (h *hook) want(t *testing.T, want ...string) {
	t.Helper()
	h.mu.Lock()
	defer h.mu.Unlock()
	if !slices.EqualFunc(h.bodies, want, strings.Contains) {
		t.Fatalf("the webhook got %q, want %q", h.bodies, want)
	}
	h.bodies = nil
}

// await returns once a run has reached the gate.
func (s *site) await(g *gate) {
	s.Helper()
	for idle := time.Tick(50 * time.Millisecond); ; {
		select {
		case <-g.arrived:
			return
		case <-idle:
		}
		if s.Runner.count() == 0 {
			list, _ := s.Flows()
			text, _ := json.Marshal([]any{list, s.runs()})
			s.Fatalf("no run reached the gate: %s", text)
		}
	}
}
