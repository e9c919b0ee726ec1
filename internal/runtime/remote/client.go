package remote

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/runtime/exec"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	"github.com/starflow-etl/starflow/internal/runtime/journal"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/spread"
	"github.com/starflow-etl/starflow/internal/runtime/stored"
)

// Entrust has a cluster do the run. This process needs no secrets, and reaches no database.
// Its error is a *model.Error, and the receipts that come back go into the project's ledger.
func Entrust(ctx context.Context, r *exec.Run, options model.Options, project *ledger.Project, j *journal.Journal) error {
	started, result := time.Now(), r.Result()
	err := fault.Publish(diag.Guard(func() error { return follow(ctx, r, options, project, j) }), r.Masker)
	result.Seconds = time.Since(started).Seconds()
	if err != nil {
		result.Status, result.Error = model.Failed, err.Error()
	}
	if err != nil && ctx.Err() != nil {
		result.Status = model.Cancelled
	}
	return err
}

func follow(ctx context.Context, r *exec.Run, options model.Options, project *ledger.Project, j *journal.Journal) error {
	_ = r.SetVariables() // for the history; the worker reports any fault
	r.Ready()
	receipts, err := project.Receipts()
	if err != nil {
		return err
	}
	sent, err := newOrder(r, options, receipts)
	if err != nil {
		return err
	}
	j.Leave()
	view := &following{run: r, progress: options.Progress, shown: map[[2]string]model.Event{}}
	output, err := options.Cluster.Run(ctx, model.Order{
		RunID: r.RunID, Lock: r.Flow.Name() + "/" + sent.Flow + "/" + r.Tenant, Wait: cmp.Or(options.Wait, 30*time.Second),
		Dir: sent.Dir, Payload: marshal(sent), Note: func(line string) { r.Logger().Info(line) },
	}, view.take)
	if errors.Is(err, spread.ErrLocked) {
		j.Adopt(nil, nil)
		return fmt.Errorf("another run of flow %q is still running on the cluster, so this one did nothing\nrun again once it has ended, or allow a longer --wait", r.Flow.Name())
	}
	if err != nil {
		return fmt.Errorf("the run on the cluster: %w", err)
	}
	var final account
	if err := json.Unmarshal(output, &final); err != nil {
		return err
	}
	view.show(final.bulletin)
	if err := project.Write(ctx, final.Receipts, true); err != nil {
		return err
	}
	j.Adopt(final.Asked, final.Notes)
	result, err := stored.Result(final.Result)
	if result != nil {
		result.Warnings = append(r.Result().Warnings, result.Warnings...)
		*r.Result() = *result
	}
	if final.Failure != nil {
		return final.Failure
	}
	return err
}

// following shows a client what its driver reports.
type following struct {
	run      *exec.Run
	progress func(model.Event)
	// attempt and lines say how much of the driver's log has been shown.
	attempt string
	lines   int
	shown   map[[2]string]model.Event
}

func (f *following) take(report []byte) {
	var latest bulletin
	if json.Unmarshal(report, &latest) == nil {
		f.show(latest)
	}
}

func (f *following) show(latest bulletin) {
	if latest.Attempt != f.attempt {
		f.attempt, f.lines = latest.Attempt, 0
	}
	first := latest.Lines - len(latest.Log)
	if first > f.lines {
		f.run.Logger().Info(fmt.Sprintf("… %d lines are not shown", first-f.lines))
	}
	for _, line := range latest.Log[min(max(f.lines-first, 0), len(latest.Log)):] {
		f.run.Relay(line)
	}
	f.lines = max(f.lines, latest.Lines)
	for _, event := range latest.Events {
		if key := [2]string{event.Node, event.Source}; f.shown[key] != event {
			f.shown[key] = event
			f.progress(event)
		}
	}
}
