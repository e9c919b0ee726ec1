package studio

import (
	"net/http"
	"slices"

	"github.com/starflow-etl/starflow/flows"
)

type retryRequest struct {
	// Params are those that held secrets, which the history does not keep.
	Params map[string]string `json:"params"`
}

func (s *studio) retryRun(r *http.Request, request retryRequest) (any, error) {
	failed, err := s.server.History.Run(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	run, err := s.server.Runner.Retry(failed.RunID, request.Params)
	if err != nil {
		return nil, refuse(http.StatusUnprocessableEntity, "%s", s.maskerOfRuns(failed).message(err.Error()))
	}
	return started{run.ID}, nil
}

func endedWell(run *flows.RunRecord) bool {
	return run.Status == flows.Succeeded || run.Status == flows.Stopped
}

// mender returns the id of the retry that finished a run's work, or "".
func (s *studio) mender(run *flows.RunRecord) (string, error) {
	if endedWell(run) || run.Status == flows.Running {
		return "", nil
	}
	later, err := s.runsAfter(run)
	if err != nil {
		return "", err
	}
	// attempts are the run, its tenants' runs, and the retries of any of those.
	attempts := map[string]bool{run.RunID: true}
	owed := slices.Clone(run.Tenants)
	for _, other := range later {
		if !attempts[other.RetryOf] && !attempts[other.Parent] {
			continue
		}
		attempts[other.RunID] = true
		if !endedWell(other) {
			continue
		}
		owed = slices.DeleteFunc(owed, func(tenant string) bool { return tenant == other.Tenant })
		if len(owed) == 0 && other.Parent != run.RunID {
			return other.RunID, nil
		}
	}
	return "", nil
}

// runsAfter lists the runs of the same flow that came after one, oldest first.
func (s *studio) runsAfter(run *flows.RunRecord) (later []*flows.RunRecord, err error) {
	for filter := (flows.RunFilter{Flow: run.Path, Limit: maxRuns}); ; {
		page, err := s.server.History.Runs(filter)
		if err != nil {
			return nil, err
		}
		at := slices.IndexFunc(page, func(other *flows.RunRecord) bool { return other.RunID == run.RunID })
		if at >= 0 {
			page = page[:at]
		}
		later = append(later, page...)
		if len(page) < filter.Limit {
			slices.Reverse(later)
			return later, nil
		}
		filter.Before = page[len(page)-1].RunID
	}
}
