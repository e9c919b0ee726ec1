package journal

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/internal/runtime/history"
)

// reportFor is how long after a run has ended its report is still worth sending.
const reportFor = units.Day

// report is the body of a request to the webhook.
type report struct {
	// Event is "run" or "stale", and Text says it all in a line, for a chat room.
	Event string `json:"event"`
	Text  string `json:"text"`
	*reportedRun
	StaleSources []model.Freshness `json:"stale_sources,omitempty"`
}

type reportedRun struct {
	*model.RunRecord
	FailedSources []failedSource `json:"failed_sources,omitempty"`
	// HighLogs are the stores that hold back much of their change log.
	HighLogs []highLog `json:"high_logs,omitempty"`
	// FailedTenants are the runs of the tenants that did not succeed.
	FailedTenants []*reportedRun `json:"failed_tenants,omitempty"`
}

type failedSource struct {
	Node   string `json:"node"`
	Source string `json:"source"`
	Error  string `json:"error"`
}

type highLog struct {
	Node   string `json:"node"`
	Source string `json:"source"`
	Bytes  int64  `json:"bytes"`
}

// highLogs lists those of a run.
func highLogs(result *model.Result) (high []highLog) {
	all := withSubflows(result.Nodes)
	for _, id := range slices.Sorted(maps.Keys(all)) {
		for _, name := range slices.Sorted(maps.Keys(all[id].Sources)) {
			if log := all[id].Sources[name].Log; log != nil && log.High {
				high = append(high, highLog{id, name, log.Bytes})
			}
		}
	}
	return high
}

// Report tells the project's webhook, if it has one, of the runs that went
// wrong and the sources that have gone stale, each once. Every recorded run
// does so as it ends. Environ is as in [Options].
func (h *History) Report(ctx context.Context, now time.Time, environ []string) error {
	found, faults := project.Find(h.Dir)
	if len(faults) > 0 || found.Webhook == nil {
		return fault.Publish(fault.Invalid(faults).OrNil(), nil)
	}
	return fault.Publish(history.Read(h.Dir, func(store *history.Store) error {
		return h.report(store, now, sender(ctx, found, environ))
	}), nil)
}

func sender(ctx context.Context, to *project.Project, environ []string) func(report) error {
	return func(body report) error { return to.Notify(ctx, environ, body) }
}

// report sends what is due. A run that could not be saved is sent by itself.
func (j *Journal) report(ctx context.Context, saved bool) error {
	r := j.run
	send := sender(ctx, r.Flow.Project, j.options.Environ)
	if saved {
		return errors.Join(j.store.MarkDead(), (&History{r.Flow.Project.Dir}).report(j.store, time.Now(), send))
	} else if j.row.Unreported {
		return sendRun(&j.row, nil, send)
	}
	return nil
}

// report leaves what it could not deliver for the next call.
func (h *History) report(store *history.Store, now time.Time, send func(report) error) error {
	runs, err := store.TakeUnreported()
	for _, run := range runs {
		if now.Sub(run.Started) > reportFor+time.Duration(run.Seconds*float64(time.Second)) && model.Status(run.Status) != model.Died {
			continue
		}
		var tenants []*history.Run
		if err == nil && run.Tenants != nil {
			tenants, err = store.Runs(history.Filter{Path: run.Path, After: run.Seq, Parent: run.ID, Depth: history.Results})
		}
		if err == nil {
			err = sendRun(run, tenants, send)
		}
		if err != nil {
			err = errors.Join(err, store.Unreport(run.ID))
		}
	}
	if err != nil {
		return err
	}
	sources, err := store.TakeStale(now)
	stale := h.freshnessOf(sources, now)
	if len(stale) > 0 {
		if failure := send(staleReport(stale)); failure != nil {
			for _, source := range sources {
				_, err = store.SetReported(source, false)
			}
			return errors.Join(failure, err)
		}
	}
	return err
}

func sendRun(run *history.Run, tenants []*history.Run, send func(report) error) error {
	body, err := reportedRunOf(run)
	if err != nil {
		return err
	}
	for _, tenant := range slices.Backward(tenants) {
		if status := model.Status(tenant.Status); status != model.Succeeded && status != model.Stopped {
			own, err := reportedRunOf(tenant)
			if err != nil {
				return err
			}
			body.FailedTenants = append(body.FailedTenants, own)
		}
	}
	why, _, _ := strings.Cut(run.Error, "\n")
	if why == "" {
		var names []string
		for _, source := range body.FailedSources {
			names = lists.AppendNew(names, source.Source)
		}
		for _, tenant := range body.FailedTenants {
			names = append(names, tenant.Tenant)
		}
		if len(names) > 0 {
			why = "failed: " + units.Names(names)
		}
	}
	for _, log := range body.HighLogs {
		why = strings.TrimPrefix(fmt.Sprintf("%s; %s holds back %s of its log", why, log.Source, units.Size(log.Bytes)), "; ")
	}
	return send(report{Event: "run", Text: fmt.Sprintf("%s: %s, run %s: %s", label(run.Flow, run.Tenant), run.Status, run.ID, why), reportedRun: body})
}

func reportedRunOf(run *history.Run) (*reportedRun, error) {
	record, err := recordOf(run)
	if err != nil {
		return nil, err
	}
	body := &reportedRun{RunRecord: record}
	if result := record.Result; result != nil {
		body.HighLogs = highLogs(result)
		all := withSubflows(result.Nodes)
		for _, id := range slices.Sorted(maps.Keys(all)) {
			for _, name := range slices.Sorted(maps.Keys(all[id].Sources)) {
				if source := all[id].Sources[name]; source.Status == model.Failed {
					body.FailedSources = append(body.FailedSources, failedSource{id, name, source.Error})
				}
			}
		}
	}
	record.Params, record.Result, record.SQL, record.Log = nil, nil, nil, nil
	return body, nil
}

func staleReport(stale []model.Freshness) report {
	var names []string
	for _, source := range stale {
		names = lists.AppendNew(names, fmt.Sprintf("%s (%s)", source.Source, label(source.Flow, source.Tenant)))
	}
	return report{Event: "stale", Text: units.Count(len(names), "source") + " went stale: " + units.Names(names), StaleSources: stale}
}

func label(flow, tenant string) string {
	if tenant == "" {
		return flow
	}
	return flow + " for " + tenant
}

// withSubflows adds, as `node/inner`, the nodes of the flows that run_flow nodes ran.
func withSubflows(results map[string]*model.NodeResult) map[string]*model.NodeResult {
	all := map[string]*model.NodeResult{}
	for id, node := range results {
		all[id] = node
		for inner, result := range withSubflows(node.Nodes) {
			all[id+"/"+inner] = result
		}
	}
	return all
}
