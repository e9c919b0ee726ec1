package journal

import (
	"path/filepath"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	"github.com/starflow-etl/starflow/internal/runtime/history"
)

// Freshness lists the sources of the project's flows, in the order of flow, tenant, node and name.
func (h *History) Freshness(now time.Time) ([]model.Freshness, error) {
	list := []model.Freshness{}
	err := history.Read(h.Dir, func(store *history.Store) error {
		sources, err := store.Sources()
		list = h.freshnessOf(sources, now)
		return err
	})
	return list, fault.Publish(err, nil)
}

// freshnessOf leaves out the sources of flows that have been deleted.
func (h *History) freshnessOf(sources []history.Source, now time.Time) []model.Freshness {
	list, there := []model.Freshness{}, map[string]bool{}
	for _, s := range sources {
		if _, known := there[s.Path]; !known {
			there[s.Path] = exists(filepath.Join(h.Dir, s.Path))
		}
		if there[s.Path] {
			list = append(list, model.Freshness{
				Flow: s.Flow, Path: s.Path, Tenant: s.Tenant, Node: s.Node, Source: s.Name, RunID: s.Run, Status: model.Status(s.Status),
				Error: s.Error, Rows: s.Rows, Loaded: s.Loaded, LastRows: s.LastRows, Stale: s.Stale(now),
			})
		}
	}
	return list
}

// noteSources records what the run, which has ended, did with each source.
func (j *Journal) noteSources(result *model.Result) error {
	if j.options.Trigger == model.FromReconcile {
		return nil
	}
	row, notes := j.row, j.notes.Kept(j.run.Masker)
	clock := slices.MinFunc([]time.Time{row.Now, row.Started}, time.Time.Compare)
	var sources []history.Source
	for _, read := range notes.Sources {
		source := history.Source{
			Flow: row.Flow, Path: row.Path, Tenant: row.Tenant, Node: read.Node, Name: read.Name, Run: row.ID,
			Status: string(read.Status), Error: read.Error, Rows: read.Rows, FirstSeen: clock, StaleAfter: j.run.Flow.StaleAfter,
		}
		if read.Status == model.Succeeded {
			source.Loaded = clock
		}
		if read.New {
			source.LastRows = clock
		}
		sources = append(sources, source)
	}
	// Only a run that tried every source shows which ones the flow no longer has.
	ended := result.Status != model.Failed && result.Status != model.Cancelled
	usual := len(j.options.Params) == 0 || j.options.Trigger == model.FromSchedule
	return j.store.Note(sources, ended && usual && !notes.Unread && row.RetryOf == "")
}
