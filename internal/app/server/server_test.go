package server

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/flows"
)

func (s *site) run(tenants ...string) *Run {
	s.Helper()
	flow, err := flows.Load(filepath.Join(s.Dir, "flows/a.yaml"))
	s.must(err)
	run, err := s.Runner.Start(flow, s.Runner.Options(), tenants...)
	s.must(err)
	return run
}

func TestWatchAndCancel(t *testing.T) {
	gate := newGate(t)
	s := newSite(t, "2026-05-01 12:00", "flows/a.yaml", gate.flow())
	run := s.run()
	s.await(gate)
	if record, err := s.History.Run(run.ID); err != nil || record.Status != flows.Running || s.Runner.Find(run.ID) != run {
		t.Fatalf("%+v, %v", record, err)
	}
	if _, err := s.Runner.Retry(run.ID, nil); err == nil || !strings.Contains(err.Error(), "still running") {
		t.Errorf("retrying it: %v", err)
	}
	var logged bool
	var last Update
	for last = range run.Watch(t.Context()) {
		logged = logged || last.Log != nil && last.Log.Node == "wait" && last.Log.Message == "at the gate"
		if last.Event != nil && last.Event.Status == flows.Running {
			run.Cancel()
		}
	}
	if !logged || last.Result == nil || !strings.Contains(last.Result.Error, "cancelled") || s.Runner.Find(run.ID) != nil {
		t.Errorf("logged %v, and ended with %+v", logged, last.Result)
	}
}

func TestStopping(t *testing.T) {
	for grace, want := range map[time.Duration]flows.Status{time.Hour: flows.Succeeded, 0: flows.Cancelled} {
		gate := newGate(t)
		s := newSite(t, "2026-05-01 12:00", "flows/a.yaml", gate.flow())
		s.config.Grace = grace
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		s.must(err)
		ctx, stop := context.WithCancel(t.Context())
		served := make(chan error)
		go func() { served <- s.Serve(ctx, listener, http.NotFoundHandler()) }()
		health := func() string {
			response, err := http.Get("http://" + listener.Addr().String() + "/healthz")
			s.must(err)
			defer response.Body.Close()
			text, _ := io.ReadAll(response.Body)
			return response.Status[:4] + string(text)
		}
		if got := health(); got != "200 ok\n" {
			t.Errorf("health is %q", got)
		}
		run := s.run()
		s.await(gate)
		if stop(); grace > 0 {
			for health() != "503 stopping\n" {
				time.Sleep(time.Millisecond)
			}
			if _, err := s.Runner.Retry(run.ID, nil); !errors.Is(err, ErrStopping) {
				t.Errorf("a new run: %v", err)
			}
			close(gate.pass)
		}
		s.must(<-served)
		if got := s.runs()[0].Status; got != want {
			t.Errorf("with a grace of %s the run %s", grace, got)
		}
	}
}

const fleet = `
stale_after: 1h
input: {connection_variable: Stores, source_column: store, on_source_error: continue, query: "SELECT 1 AS day"}
output: {connection: "sqlite:../out.db", table: days, tenant_column: tenant}
`

const fleetProject = `
variables: {Stores: {north: "sqlite:in.db", 'so"uth': "sqlite:gone.db"}}
tenants: {acme: {}, bolt: {variables: {Stores: {west: "sqlite:in.db"}}}}
`

func TestWebhook(t *testing.T) {
	hook := newHook(t)
	s := newSite(t, "2026-05-01 12:00", "flows/a.yaml", fleet, "flows/b.yaml", "schedule: {cron: 0 3 * * *, catch_up: none}"+daily,
		".env", "ENV_HOOK="+hook.URL+"/s3cret-path\nENV_KEY=k3y-k3y", "starflow.yaml", fleetProject+`webhook: {url: "{ENV_HOOK}", headers: {X-Key: "{ENV_KEY}"}}`)
	report := func(now time.Time) error { return s.History.Report(t.Context(), now, nil) }
	_, _ = s.run("bolt").Wait()
	hook.want(t)
	_, _ = s.run("acme", "bolt").Wait()
	s.must(report(time.Now()))
	hook.want(t, `/s3cret-path k3y-k3y {"event":"run","text":"a: partial`)

	hook.setDown(true)
	_, _ = s.run("acme").Wait()
	if err := report(time.Now()); err == nil || !strings.Contains(err.Error(), "502") || strings.Contains(err.Error(), "s3cret") {
		t.Errorf("with the webhook down: %v", err)
	}
	hook.setDown(false)
	s.must(report(time.Now()))
	hook.want(t, `"failed_sources":[{"node":"input","source":"so\"uth"`)

	for range 2 {
		s.must(report(time.Now().Add(2 * time.Hour)))
	}
	hook.want(t, `"event":"stale","text":"3 sources went stale`)
	_, _ = s.run("bolt").Wait()
	s.must(report(time.Now().Add(2 * time.Hour)))
	hook.want(t, `1 source went stale: west (a for bolt)`)

	s.start("2026-05-04 12:00")
	s.must(report(time.Now()))
	hook.want(t, `"status":"missed"`)
}

func TestMetrics(t *testing.T) {
	s := newSite(t, "2026-05-01 12:00", "flows/a.yaml", fleet, "flows/b.yaml", "nodes: [", "starflow.yaml", fleetProject)
	_, _ = s.run("acme", "bolt").Wait()
	s.clock = time.Now().Add(2 * time.Hour)
	response := httptest.NewRecorder()
	s.Metrics(response, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	for _, line := range []string{
		"starflow_flows_broken 1", "starflow_sources_stale 3", `starflow_runs_total{flow="a",tenant="bolt",status="succeeded"} 1`,
		`starflow_source_stale{flow="a",tenant="acme",node="input",source="so\"uth"} 1`,
	} {
		if page := response.Body.String(); !strings.Contains(page, line+"\n") {
			t.Errorf("no %s in\n%s", line, page)
		}
	}
}
