package flows

import (
	"path/filepath"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/internal/base/secrets"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/history"
)

// Freshness is how lately one source of one node was loaded.
type Freshness struct {
	Flow   string `json:"flow"`
	Path   string `json:"path"`
	Tenant string `json:"tenant,omitempty"`
	Node   string `json:"node"`
	Source string `json:"source"`
	// RunID, Status, Error and Rows are of the last run that tried it.
	RunID  string `json:"run_id"`
	Status Status `json:"status"`
	Error  string `json:"error,omitempty"`
	Rows   int64  `json:"rows"`
	// Loaded is the latest clock of a run that read it and committed, and
	// LastRows that of one to which it gave rows.
	Loaded   time.Time `json:"loaded,omitzero"`
	LastRows time.Time `json:"last_rows,omitzero"`
	// Stale means that it has gone unloaded for longer than the flow's stale_after.
	Stale bool `json:"stale"`
}

// Freshness lists the sources of the project's flows, in the order of flow, tenant, node and name.
func (h *History) Freshness(now time.Time) ([]Freshness, error) {
	list := []Freshness{}
	err := history.Read(h.dir, func(store *history.Store) error {
		sources, err := store.Sources()
		list = h.freshnessOf(sources, now)
		return err
	})
	return list, publish(err, &secrets.Masker{})
}

// freshnessOf leaves out the sources of flows that have been deleted.
func (h *History) freshnessOf(sources []history.Source, now time.Time) []Freshness {
	list, there := []Freshness{}, map[string]bool{}
	for _, s := range sources {
		if _, known := there[s.Path]; !known {
			there[s.Path] = exists(filepath.Join(h.dir, s.Path))
		}
		if there[s.Path] {
			list = append(list, Freshness{s.Flow, s.Path, s.Tenant, s.Node, s.Name, s.Run, Status(s.Status), s.Error, s.Rows, s.Loaded, s.LastRows, s.Stale(now)})
		}
	}
	return list
}

// noteSources records what the run, which has ended, did with each source.
func (j *journal) noteSources(result *Result) error {
	r, row := j.run, j.row
	clock := slices.MinFunc([]time.Time{row.Now, row.Started}, time.Time.Compare)
	// Only a run that tried every source shows which ones the flow no longer has.
	all := result.Status != Failed && len(r.options.Sources) == 0 && row.RetryOf == "" && (len(r.steps) < 2 || j.readAll) &&
		(len(r.options.Params) == 0 || r.options.Trigger == FromSchedule)
	var sources []history.Source
	for id, node := range withSubflows(result.Nodes) {
		all = all && (node.Status != Skipped || !slices.Contains([]string{"extract", "read", "http", "run_flow"}, node.Type))
		for name, read := range sourcesOf(id, node) {
			if read.Status == Skipped {
				continue
			}
			source := history.Source{
				Flow: row.Flow, Path: row.Path, Tenant: row.Tenant, Node: id, Name: name, Run: row.ID,
				Status: string(read.Status), Error: read.Error, Rows: read.Rows, FirstSeen: clock, StaleAfter: r.flow.staleAfter,
			}
			switch {
			case read.Status != Succeeded:
			case result.Status == Failed:
				source.Status, source.Rows = string(Cancelled), 0
			case read.Rows > 0:
				source.Loaded, source.LastRows = clock, clock
			default:
				source.Loaded = clock
			}
			sources = append(sources, source)
		}
	}
	return j.store.Note(sources, all)
}

// sourcesOf counts a node that reads files or a web service as one source, by its own name.
func sourcesOf(id string, node *NodeResult) map[string]*SourceResult {
	if (node.Type == "read" || node.Type == "http") && len(node.Sources) == 0 {
		return map[string]*SourceResult{id: {Status: node.Status, Rows: node.Rows}}
	}
	return node.Sources
}

// withSubflows adds, as `node/inner`, the nodes of the flows that run_flow nodes ran.
func withSubflows(results map[string]*NodeResult) map[string]*NodeResult {
	all := map[string]*NodeResult{}
	for id, node := range results {
		all[id] = node
		for inner, result := range withSubflows(node.Nodes) {
			all[id+"/"+inner] = result
		}
	}
	return all
}

// timeSource adds to a source the time since its last report.
func (t *tally) timeSource(source *SourceResult, state builtin.SourceState) {
	if t.reading == nil {
		t.reading = map[*SourceResult]time.Time{}
	}
	now := time.Now()
	if since, ok := t.reading[source]; ok {
		source.Seconds += now.Sub(since).Seconds()
	}
	if t.reading[source] = now; state.Done {
		delete(t.reading, source)
	}
}
