package studio

import (
	"maps"
	"net/http"
	"slices"
	"strings"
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

func (f *fleet) has(run *flows.RunRecord) bool {
	return run.Tenant == f.Tenant && len(run.Tenants) == 0
}

type fleetView struct {
	// Fleets are all that history knows, the largest first. The rest is about Chosen.
	Fleets []*fleet `json:"fleets"`
	Chosen *fleet   `json:"chosen"`
	// Runs are the latest, oldest first.
	Runs    []*flows.RunRecord `json:"runs"`
	Sources []fleetSource      `json:"sources"`
	// Tables are those of a mirror.
	Tables []*gridTable `json:"tables"`
	// Drift comes from the run Compared, the latest that can tell, which is "" if none can.
	Drift    []string `json:"drift"`
	Compared string   `json:"compared"`
	// Lookback is that of the run whose rows were the latest to arrive.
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
	// State is failed, stale, fresh, or "not loaded" where the last run for it did not commit.
	State string `json:"state"`
	// Cells has one for each run, or null where the run did not read the source.
	Cells []*flows.SourceResult `json:"cells"`
	Proof *proof                `json:"proof,omitempty"`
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
	tried := slices.DeleteFunc(runs, func(run *flows.RunRecord) bool { return !v.Chosen.has(run) || run.Trigger == flows.FromReconcile })
	runs = slices.DeleteFunc(slices.Clone(tried), func(run *flows.RunRecord) bool { return run.Result == nil })
	slices.Reverse(runs)
	v.Tables = gridOf(runs)
	reconciles, err := s.reconcilesOf(v.Chosen)
	if err != nil {
		return nil, err
	}
	for _, f := range freshness {
		if f.Path != v.Chosen.Path || f.Tenant != v.Chosen.Tenant {
			continue
		}
		source := fleetSource{f.Node, f.Source, f.Status, f.Error, f.Loaded, f.LastRows, f.Stale, stateOf(f, tried), make([]*flows.SourceResult, len(runs)), lastProof(reconciles, f.Source)}
		for i, run := range runs {
			source.Cells[i] = cellOf(run, f)
		}
		v.Sources = append(v.Sources, source)
	}
	for _, run := range runs {
		if lookback := run.Result.Lookback; lookback != nil && (v.Lookback == nil || isLater(lookback, v.Lookback)) {
			v.Lookback = lookback
		}
		if drift := driftOf(run.Result); len(drift) > 0 || readsAll(run) {
			v.Drift, v.Compared = drift, run.RunID
		}
		run.Result, v.Runs = nil, append(v.Runs, run)
	}
	return m.json(v)
}

// cellOf is what a run did with a source. One that was read, by a run that then failed, was not loaded.
func cellOf(run *flows.RunRecord, f flows.Freshness) *flows.SourceResult {
	node := run.Result.Nodes[f.Node]
	if node == nil || node.Sources[f.Source] == nil {
		return nil
	}
	cell := *node.Sources[f.Source]
	if cell.Status == flows.Succeeded && !endedWell(run) && run.Status != flows.Partial {
		cell.Status = flows.Cancelled
	}
	return &cell
}

// stateOf takes the latest runs, newest first.
func stateOf(f flows.Freshness, runs []*flows.RunRecord) string {
	switch {
	case f.Status == flows.Failed:
		return "failed"
	case f.Stale:
		return "stale"
	case f.Status != flows.Succeeded || f.Loaded.IsZero() || failedSince(f, runs):
		return "not loaded"
	}
	return "fresh"
}

// failedSince reports whether a later run should have loaded a source, and ended before it got to it.
func failedSince(f flows.Freshness, runs []*flows.RunRecord) bool {
	for _, run := range runs {
		if run.RunID == f.RunID {
			break
		}
		covers := run.RetryOf == "" && (len(run.Sources) == 0 || slices.Contains(run.Sources, f.Source))
		if covers && slices.Contains([]flows.Status{flows.Failed, flows.Cancelled, flows.Died}, run.Status) {
			return true
		}
	}
	return false
}

// isLater reports whether a run's rows were later than those of an older run. Recent is the
// greatest Needed so far, so a run sets a record, or follows one that has lapsed, where the two agree.
func isLater(newer, older *flows.Lookback) bool {
	return newer.Needed == newer.Recent || newer.Recent != older.Recent
}

// readsAll reports whether a run got far enough to compare the columns of all the sources that answered.
func readsAll(run *flows.RunRecord) bool {
	return (endedWell(run) || run.Status == flows.Partial) && run.RetryOf == "" && len(run.Sources) == 0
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
		// A column that no common type holds fails its source.
		sources := result.Nodes[id].Sources
		for _, name := range slices.Sorted(maps.Keys(sources)) {
			if _, clash, ok := strings.Cut(sources[name].Error, "its column"); ok {
				drift = append(drift, id+": "+name+": its column"+clash)
			}
		}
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
