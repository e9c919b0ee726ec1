// Package studio serves Studio: its pages, the JSON API that they call, and /metrics behind the same guards.
package studio

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"time"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/app/blueprint"
	"github.com/starflow-etl/starflow/internal/app/server"
	"github.com/starflow-etl/starflow/internal/base/diag"
)

//go:embed web
var web embed.FS

// Options say who may use Studio.
type Options struct {
	// Token must come with every call of the API.
	Token string
	// Hosts are the names by which Studio may be reached, beside localhost and IP addresses.
	Hosts []string
	Now   func() time.Time
}

type studio struct {
	Options
	server  *server.Server
	project *project
	vault   *vault
}

// New returns the handler of Studio for a server's project.
func New(srv *server.Server, options Options) http.Handler {
	s := &studio{Options: options, server: srv, project: newProject(srv.Dir)}
	s.vault = newVault(s.project.key)
	api := http.NewServeMux()
	for pattern, answer := range map[string]endpoint{
		"GET /api/language":           func(*http.Request) (any, error) { return blueprint.Describe(s.server.Types()...), nil },
		"GET /api/project":            s.describeProject,
		"GET /api/flows":              s.listFlows,
		"GET /api/flows/{flow...}":    s.openFlow,
		"DELETE /api/flows/{flow...}": s.deleteFlow,
		"POST /api/rename":            withBody(s.renameFlow),
		"POST /api/duplicate":         withBody(s.duplicateFlow),
		"GET /api/files/{path...}":    s.showFile,
		"GET /api/users":              s.listUsers,
		"GET /api/connections":        s.listConnections,
		"PUT /api/connections":        withBody(s.saveConnection),
		"DELETE /api/connections":     s.deleteConnection,
		"POST /api/tables":            withBody(s.listTables),
		"POST /api/node-tables":       withBody(s.listNodeTables),
		"POST /api/mask-key":          s.makeMaskKey,
		"POST /api/dry-run":           withBody(s.dryRun),
		"POST /api/reconcile":         withBody(s.startReconcile),
		"POST /api/draft":             withBody(s.draft),
		"PUT /api/files":              withBody(s.save),
		"PUT /api/positions":          withBody(s.savePositions),
		"PUT /api/pause":              withBody(s.pause),
		"POST /api/plan":              withBody(s.plan),
		"POST /api/preview":           withBody(s.preview),
		"GET /api/runs":               s.listRuns,
		"POST /api/runs":              withBody(s.startRun),
		"GET /api/runs/{id}":          s.showRun,
		"POST /api/runs/{id}/cancel":  s.cancelRun,
		"POST /api/runs/{id}/retry":   withBody(s.retryRun),
		"GET /api/fleet":              s.showFleet,
		"/api/": func(r *http.Request) (any, error) {
			return nil, refuse(http.StatusNotFound, "the API has no %s %s", r.Method, r.URL.Path)
		},
	} {
		api.Handle(pattern, answer)
	}
	api.HandleFunc("GET /api/runs/{id}/events", s.streamRun)

	pages, _ := fs.Sub(web, "web") // the name is valid
	mux := http.NewServeMux()
	mux.Handle("/api/", s.requireToken(api))
	mux.Handle("/metrics", s.requireToken(http.HandlerFunc(srv.Metrics)))
	mux.Handle("/", http.FileServerFS(pages))
	return s.guard(mux)
}

// endpoint answers a request with what is to be sent as JSON.
type endpoint func(*http.Request) (any, error)

func (e endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var answer any
	if err := diag.Guard(func() (err error) { answer, err = e(r); return err }); err != nil {
		sendError(w, err)
	} else {
		send(w, http.StatusOK, answer)
	}
}

func withBody[Body any](answer func(*http.Request, Body) (any, error)) endpoint {
	return func(r *http.Request) (any, error) {
		var body Body
		decoder := json.NewDecoder(r.Body)
		decoder.DisallowUnknownFields()
		err := decoder.Decode(&body)
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			return nil, errTooLarge
		} else if err != nil && !errors.Is(err, io.EOF) {
			return nil, refuse(http.StatusBadRequest, "the request's body is not the JSON that this call takes: %v", err)
		}
		return answer(r, body)
	}
}

// refusal is an error with its HTTP status.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

func refuse(status int, format string, args ...any) error {
	return &refusal{status, fmt.Sprintf(format, args...)}
}

func sendError(w http.ResponseWriter, err error) {
	status := http.StatusUnprocessableEntity
	if refused, ok := errors.AsType[*refusal](err); ok {
		status = refused.status
	} else if errors.Is(err, flows.ErrNoRun) || errors.Is(err, fs.ErrNotExist) {
		status = http.StatusNotFound
	}
	send(w, status, map[string]string{"error": err.Error()})
}

func send(w http.ResponseWriter, status int, answer any) {
	data, err := json.Marshal(answer)
	if err != nil {
		sendError(w, refuse(http.StatusInternalServerError, "cannot write the answer: %v", err))
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(append(data, '\n')) // the caller has gone
}

// done is the answer of a call that has nothing to tell.
type done struct{}
