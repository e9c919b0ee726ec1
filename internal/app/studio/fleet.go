package studio

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/values"
)

// fleetRuns is how many runs a fleet's table covers.
const fleetRuns = 30

// fleet is the sources that one flow reads for one tenant.
type fleet struct {
	Path    string `json:"path"`
	Flow    string `json:"flow"`
	Tenant  string `json:"tenant"`
	Sources int    `json:"sources"`
}

type fleetView struct {
	// Fleets are all that history knows, the largest first. The rest is about Chosen.
	Fleets []*fleet `json:"fleets"`
	Chosen *fleet   `json:"chosen"`
	// Runs are the latest, oldest first.
	Runs    []*flows.RunRecord `json:"runs"`
	Sources []fleetSource      `json:"sources"`
	// Drift and Lookback come from the latest run that can tell.
	Drift    []string        `json:"drift"`
	Lookback *flows.Lookback `json:"lookback"`
}

type fleetSource struct {
	Node     string       `json:"node"`
	Name     string       `json:"name"`
	Status   flows.Status `json:"status"`
	Error    string       `json:"error,omitempty"`
	Loaded   time.Time    `json:"loaded,omitzero"`
	LastRows time.Time    `json:"last_rows,omitzero"`
	Stale    bool         `json:"stale"`
	// Cells has one for each run, or null where the run did not read the source.
	Cells []*flows.SourceResult `json:"cells"`
}

func (s *studio) showFleet(r *http.Request) (any, error) {
	freshness, err := s.server.History.Freshness(s.Now())
	if err != nil {
		return nil, err
	}
	v := &fleetView{Fleets: fleetsOf(freshness), Runs: []*flows.RunRecord{}, Sources: []fleetSource{}, Drift: []string{}}
	flow, tenant := r.URL.Query().Get("flow"), r.URL.Query().Get("tenant")
	at := slices.IndexFunc(v.Fleets, func(f *fleet) bool { return flow == "" || (f.Path == flow || f.Flow == flow) && f.Tenant == tenant })
	if at < 0 {
		return v, nil
	}
	v.Chosen = v.Fleets[at]
	runs, err := s.server.History.Runs(flows.RunFilter{Flow: v.Chosen.Path, Tenant: v.Chosen.Tenant, Limit: fleetRuns, Results: true})
	if err != nil {
		return nil, err
	}
	m := s.maskerOfRuns(runs...)
	runs = slices.DeleteFunc(runs, func(run *flows.RunRecord) bool {
		return run.Result == nil || run.Tenant != v.Chosen.Tenant || len(run.Tenants) > 0
	})
	slices.Reverse(runs)
	for _, f := range freshness {
		if f.Path != v.Chosen.Path || f.Tenant != v.Chosen.Tenant {
			continue
		}
		source := fleetSource{f.Node, f.Source, f.Status, f.Error, f.Loaded, f.LastRows, f.Stale, make([]*flows.SourceResult, len(runs))}
		for i, run := range runs {
			if node := run.Result.Nodes[f.Node]; node != nil {
				source.Cells[i] = node.Sources[f.Source]
			}
		}
		v.Sources = append(v.Sources, source)
	}
	for _, run := range runs {
		if v.Lookback = cmp.Or(run.Result.Lookback, v.Lookback); run.Status != flows.Failed && run.RetryOf == "" && len(run.Sources) == 0 {
			v.Drift = driftOf(run.Result)
		}
		run.Result, v.Runs = nil, append(v.Runs, run)
	}
	return m.json(v)
}

func fleetsOf(freshness []flows.Freshness) []*fleet {
	fleets, byKey := []*fleet{}, map[[2]string]*fleet{}
	for _, f := range freshness {
		key := [2]string{f.Path, f.Tenant}
		if byKey[key] == nil {
			byKey[key] = &fleet{Path: f.Path, Flow: f.Flow, Tenant: f.Tenant}
			fleets = append(fleets, byKey[key])
		}
		byKey[key].Sources++
	}
	slices.SortStableFunc(fleets, func(a, b *fleet) int { return b.Sources - a.Sources })
	return fleets
}

func driftOf(result *flows.Result) []string {
	drift := []string{}
	for _, id := range slices.Sorted(maps.Keys(result.Nodes)) {
		if details := result.Nodes[id].Details; details != nil {
			notes, _ := details.Get("drift")
			list, _ := notes.([]any)
			for _, note := range list {
				drift = append(drift, id+": "+values.Text(note))
			}
		}
	}
	return drift
}
