package studio

import (
	"cmp"
	"net/http"
	"strconv"

	"github.com/starflow-etl/starflow/flows"
)

const (
	defaultRuns = 50
	maxRuns     = 500
)

type runRequest struct {
	Flow string `json:"flow"`
	inputs
	AllTenants   bool `json:"all_tenants"`
	AllowDeletes bool `json:"allow_deletes"`
	// Versions are those of the files that the caller has seen. The run is refused if one has changed.
	Versions map[string]string `json:"versions"`
}

type started struct {
	RunID string `json:"run_id"`
}

// startRun runs a flow as it is on disk, which is what a retry will read too.
func (s *studio) startRun(_ *http.Request, request runRequest) (any, error) {
	for name, seen := range request.Versions {
		if _, version, err := s.current(name); err != nil || version != seen {
			return nil, cmp.Or(err, refuse(http.StatusConflict, "%s changed on disk, so the flow was not run", name))
		}
	}
	j, err := s.prepare(draft{Flow: request.Flow}, request.inputs)
	if err != nil {
		return nil, err
	}
	j.options.AllowDeletes = request.AllowDeletes
	var tenants []string
	if request.AllTenants {
		if tenants = j.flow.Tenants(); len(tenants) == 0 || request.Tenant != "" {
			return nil, refuse(http.StatusUnprocessableEntity, "all_tenants needs a project that has tenants, and no tenant beside it")
		}
	}
	run, err := s.server.Runner.Start(j.flow, j.options, tenants...)
	if err != nil {
		return nil, j.fail(err)
	}
	return started{run.ID}, nil
}

func (s *studio) listRuns(r *http.Request) (any, error) {
	query := r.URL.Query()
	limit, err := strconv.Atoi(cmp.Or(query.Get("limit"), strconv.Itoa(defaultRuns)))
	if err != nil || limit < 1 || limit > maxRuns {
		return nil, refuse(http.StatusBadRequest, "limit takes a number from 1 to %d", maxRuns)
	}
	runs, err := s.server.History.Runs(flows.RunFilter{
		Flow: query.Get("flow"), Tenant: query.Get("tenant"), Status: flows.Status(query.Get("status")),
		Parent: query.Get("parent"), Before: query.Get("before"), Limit: limit,
	})
	if err != nil {
		return nil, err
	}
	return s.maskerOfRuns(runs...).json(append([]*flows.RunRecord{}, runs...))
}

func (s *studio) showRun(r *http.Request) (any, error) {
	run, err := s.server.History.Run(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	// A result keeps its nodes by name, and they read best in the flow's order.
	files, order := s.newOverlay(), []string{}
	for _, node := range s.draw(run.Path, files).Nodes {
		order = append(order, node.ID)
	}
	mender, err := s.mender(run)
	if err != nil {
		return nil, err
	}
	return s.masker(files).json(struct {
		*flows.RunRecord
		Order    []string `json:"order"`
		MendedBy string   `json:"mended_by,omitempty"`
	}{run, order, mender})
}

// maskerOfRuns knows the secrets in the files of the runs' flows, as far as those are still there.
func (s *studio) maskerOfRuns(runs ...*flows.RunRecord) *masker {
	files := s.newOverlay()
	for _, run := range runs {
		if _, seen := files.read[run.Path]; !seen && (len(runs) == 1 || run.Error != "" || run.Result != nil) {
			s.draw(run.Path, files)
		}
	}
	return s.masker(files)
}

func (s *studio) cancelRun(r *http.Request) (any, error) {
	run := s.server.Runner.Find(r.PathValue("id"))
	if run == nil {
		return nil, refuse(http.StatusConflict, "this server is not running %s\nit has ended, or another process runs it", r.PathValue("id"))
	}
	if run.ID != r.PathValue("id") {
		return nil, refuse(http.StatusConflict, "this is one tenant's part of the run %s\ncancel that run, which stops the tenants that are left too", run.ID)
	}
	run.Cancel()
	return done{}, nil
}

// progress is a line of a run's events: how far a node or a source is, or what was logged.
type progress struct {
	Tenant  string         `json:"tenant,omitempty"`
	Node    string         `json:"node,omitempty"`
	Source  string         `json:"source,omitempty"`
	Sources int            `json:"sources,omitempty"`
	Status  flows.Status   `json:"status,omitempty"`
	Rows    int64          `json:"rows"`
	Log     *flows.LogLine `json:"log,omitempty"`
}

func (s *studio) hasEnded(id string) bool {
	record, err := s.server.History.Run(id)
	return err != nil || record.Status != flows.Running
}

// streamRun sends a line of JSON for each step of a run, and ends when the run does.
func (s *studio) streamRun(w http.ResponseWriter, r *http.Request) {
	record, err := s.server.History.Run(r.PathValue("id"))
	if err != nil {
		sendError(w, err)
		return
	}
	w.Header().Set("Content-Type", "application/jsonl")
	run := s.server.Runner.Find(record.RunID)
	if run == nil {
		return
	}
	m, out := s.maskerOfRuns(record), http.NewResponseController(w)
	other := record.Tenant
	for update := range run.Watch(r.Context()) {
		// A tenant's run hears the others too, and ends before they do.
		if record.Parent != "" && update.Tenant != record.Tenant {
			if update.Tenant != other && s.hasEnded(record.RunID) {
				return
			}
			other = update.Tenant
			continue
		}
		step := progress{Tenant: update.Tenant, Log: update.Log}
		if event := update.Event; event != nil {
			step.Node, step.Source, step.Sources, step.Status, step.Rows = event.Node, event.Source, event.Sources, event.Status, event.Rows
		} else if update.Log == nil {
			continue
		}
		line, _ := m.json(step) // it holds only texts, numbers and a time
		if _, err := w.Write(append(line, '\n')); err != nil || out.Flush() != nil {
			return
		}
	}
}
