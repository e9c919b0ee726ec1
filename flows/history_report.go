package flows

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/base/secrets"
	"github.com/starflow-etl/starflow/internal/base/units"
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
	StaleSources []Freshness `json:"stale_sources,omitempty"`
}

type reportedRun struct {
	*RunRecord
	FailedSources []failedSource `json:"failed_sources,omitempty"`
	// FailedTenants are the runs of the tenants that did not succeed.
	FailedTenants []*reportedRun `json:"failed_tenants,omitempty"`
}

type failedSource struct {
	Node   string `json:"node"`
	Source string `json:"source"`
	Error  string `json:"error"`
}

// Report tells the project's webhook, if it has one, of the runs that went
// wrong and the sources that have gone stale, each once. Every recorded run
// does so as it ends. Environ is as in [Options].
func (h *History) Report(ctx context.Context, now time.Time, environ []string) error {
	found, faults := project.Find(h.dir)
	if len(faults) > 0 || found.Webhook == nil {
		return publish(invalid(faults).orNil(), &secrets.Masker{})
	}
	return publish(history.Read(h.dir, func(store *history.Store) error {
		return h.report(store, now, sender(ctx, found, environ))
	}), &secrets.Masker{})
}

func sender(ctx context.Context, to *project.Project, environ []string) func(report) error {
	return func(body report) error { return to.Notify(ctx, environ, body) }
}

// report sends what is due. A run that could not be saved is sent by itself.
func (j *journal) report(ctx context.Context, saved bool) error {
	r := j.run
	send := sender(ctx, r.flow.project, r.options.Environ)
	if saved {
		return errors.Join(j.store.MarkDead(), (&History{r.flow.project.Dir}).report(j.store, time.Now(), send))
	} else if j.row.Unreported {
		return sendRun(&j.row, nil, send)
	}
	return nil
}

// report leaves what it could not deliver for the next call.
func (h *History) report(store *history.Store, now time.Time, send func(report) error) error {
	runs, err := store.TakeUnreported()
	for _, run := range runs {
		if now.Sub(run.Started) > reportFor+time.Duration(run.Seconds*float64(time.Second)) && Status(run.Status) != Died {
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
	if stale := h.freshnessOf(sources, now); len(stale) > 0 {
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
		if status := Status(tenant.Status); status != Succeeded && status != Stopped {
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
			names = appendNew(names, source.Source)
		}
		for _, tenant := range body.FailedTenants {
			names = append(names, tenant.Tenant)
		}
		why = "failed: " + units.Names(names)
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
		all := withSubflows(result.Nodes)
		for _, id := range slices.Sorted(maps.Keys(all)) {
			for _, name := range slices.Sorted(maps.Keys(all[id].Sources)) {
				if source := all[id].Sources[name]; source.Status == Failed {
					body.FailedSources = append(body.FailedSources, failedSource{id, name, source.Error})
				}
			}
		}
	}
	record.Params, record.Result, record.SQL, record.Log = nil, nil, nil, nil
	return body, nil
}

func staleReport(stale []Freshness) report {
	var names []string
	for _, source := range stale {
		names = appendNew(names, fmt.Sprintf("%s (%s)", source.Source, label(source.Flow, source.Tenant)))
	}
	return report{Event: "stale", Text: units.Count(len(names), "source") + " went stale: " + units.Names(names), StaleSources: stale}
}

func label(flow, tenant string) string {
	if tenant == "" {
		return flow
	}
	return flow + " for " + tenant
}
