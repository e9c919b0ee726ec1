package studio

import (
	"net/http"
	"time"

	"github.com/starflow-etl/starflow/flows"
)

type reconcileRequest struct {
	Flow string `json:"flow"`
	inputs
	Repair       bool `json:"repair"`
	AllowDeletes bool `json:"allow_deletes"`
}

// startReconcile compares a flow's targets with its sources, as a run that the history keeps.
func (s *studio) startReconcile(_ *http.Request, request reconcileRequest) (any, error) {
	j, err := s.prepare(draft{Flow: request.Flow}, request.inputs)
	if err != nil {
		return nil, err
	}
	j.options.Repair, j.options.AllowDeletes = request.Repair, request.AllowDeletes
	run, err := s.server.Runner.Reconcile(j.flow, j.options)
	if err != nil {
		return nil, j.fail(err)
	}
	return started{run.ID}, nil
}

// proof is what the last reconcile that read a source found of it.
type proof struct {
	RunID   string    `json:"run_id"`
	Started time.Time `json:"started"`
	// Verdict is agrees, repaired, differs, or unsure where the history does not say whose some wrong rows are.
	Verdict string `json:"verdict"`
	// Wrong counts, by table, the source's rows that are named as wrong, and were not repaired.
	Wrong map[string]int `json:"wrong,omitempty"`
}

// reconcilesOf lists a fleet's latest reconciles, back to one that read every source.
func (s *studio) reconcilesOf(f *fleet) (found []*flows.RunRecord, err error) {
	runs, err := s.server.History.Runs(flows.RunFilter{Flow: f.Path, Tenant: f.Tenant, Trigger: flows.FromReconcile, Limit: maxRuns})
	if err != nil {
		return nil, err
	}
	for _, run := range runs {
		if !f.has(run) {
			continue
		}
		run, err = s.server.History.Run(run.RunID)
		if err != nil {
			return nil, err
		}
		if run.Result == nil || len(run.Result.Comparisons) == 0 {
			continue
		}
		found = append(found, run)
		isWhole := len(run.Sources) == 0 && len(run.Result.Comparisons[0].Unread) == 0
		if isWhole || len(found) == fleetRuns {
			break
		}
	}
	return found, nil
}

// lastProof takes reconciles, newest first. It is nil if none read the source.
func lastProof(reconciles []*flows.RunRecord, source string) *proof {
	for _, run := range reconciles {
		if p := proofOf(run, source); p != nil {
			return p
		}
	}
	return nil
}

// proofOf is nil for a source that the run did not read.
func proofOf(run *flows.RunRecord, source string) *proof {
	wasRead, sources := false, 0
	for _, node := range run.Result.Nodes {
		sources += len(node.Sources)
		if read := node.Sources[source]; read != nil && read.Status != flows.Succeeded {
			return nil
		} else if read != nil {
			wasRead = true
		}
	}
	if !wasRead {
		return nil
	}
	p := &proof{RunID: run.RunID, Started: run.Started, Verdict: "agrees", Wrong: map[string]int{}}
	var repaired, unsure bool
	for _, table := range run.Result.Comparisons {
		own := 0
		for _, row := range table.DifferentRows {
			if row.Source == source || row.Source == "" && sources == 1 {
				own++
			} else if row.Source == "" && !table.Repaired {
				unsure = true
			}
		}
		switch {
		case table.Repaired:
			repaired = repaired || own > 0
		case own > 0:
			p.Wrong[table.Table] += own
		case table.Wrong() > int64(len(table.DifferentRows)):
			unsure = true
		}
	}
	switch {
	case len(p.Wrong) > 0:
		p.Verdict = "differs"
	case unsure:
		p.Verdict = "unsure"
	case repaired:
		p.Verdict = "repaired"
	}
	return p
}
