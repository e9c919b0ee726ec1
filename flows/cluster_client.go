package flows

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/runtime/spread"
	"github.com/starflow-etl/starflow/nodes"
)

// entrust has a cluster do the run. This process needs no secrets, and reaches no database.
func (r *run) entrust(ctx context.Context) (*Result, error) {
	started, result := time.Now(), r.tally.result
	err := diag.Guard(func() error { return r.follow(ctx) })
	if _, published := errors.AsType[*Error](err); !published {
		err = publish(err, r.masker)
	}
	if result.Seconds = time.Since(started).Seconds(); err != nil {
		result.Status, result.Error = Failed, err.Error()
	}
	return result, err
}

func (r *run) follow(ctx context.Context) error {
	_ = r.setVariables() // for the history; the worker reports any fault
	r.begin()
	sent, err := r.order()
	if err != nil {
		return err
	}
	job := spread.Job{
		RunID: r.info.ID, Lock: r.flow.Name() + "/" + sent.Flow + "/" + r.info.Tenant, Wait: cmp.Or(r.options.Wait, 30*time.Second),
		Dir: sent.Dir, Order: marshal(sent), Note: func(line string) { r.log.Info(line) },
	}
	if x := r.options.kin.redo; x != nil {
		for _, warning := range x.warnings {
			r.warn(warning)
		}
	}
	before := r.journal.leaveToCluster()
	view := &following{run: r, shown: map[[2]string]Event{}}
	output, err := r.options.Cluster.Run(ctx, job, view.take)
	if errors.Is(err, spread.ErrLocked) {
		r.journal.adoptAccount(account{Ledger: before})
		return fmt.Errorf("another run of flow %q is still running on the cluster, so this one did nothing\nrun again once it has ended, or allow a longer --wait", r.flow.Name())
	} else if err != nil {
		return fmt.Errorf("the run on the cluster: %w", err)
	}
	var final account
	if err := json.Unmarshal(output, &final); err != nil {
		return err
	}
	if view.show(final.bulletin); final.Result == nil { // the worker could not read the flow
		final.Ledger = before
	}
	r.journal.adoptAccount(final)
	result, err := resultOf(final.Result)
	if result != nil {
		result.Warnings = append(r.tally.result.Warnings, result.Warnings...)
		*r.tally.result = *result
	}
	if final.Failure != nil {
		return final.Failure
	}
	return err
}

// following shows a client what its driver reports.
type following struct {
	*run
	// attempt and lines say how much of the driver's log has been shown.
	attempt string
	lines   int
	shown   map[[2]string]Event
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
		f.log.Info(fmt.Sprintf("… %d lines are not shown", first-f.lines))
	}
	for _, line := range latest.Log[min(max(f.lines-first, 0), len(latest.Log)):] {
		f.relay(line)
	}
	f.lines = max(f.lines, latest.Lines)
	for _, event := range latest.Events {
		if key := [2]string{event.Node, event.Source}; f.shown[key] != event {
			f.shown[key] = event
			f.options.Progress(event)
		}
	}
}

// relay logs a line of another process. A warning itself comes with that one's result.
func (r *run) relay(line LogLine) {
	switch {
	case line.Level == "warn":
		if r.options.Logger.Warn(line.Message); r.journal != nil {
			r.journal.log.add(slog.LevelWarn, "", line.Message)
		}
	case line.Node == "":
		r.log.Info(line.Message)
	default:
		r.log.Info(line.Message, "node", line.Node)
	}
}

// leaveToCluster notes that any sink may commit without this process hearing of
// it, so that a retry is refused if it dies. It returns the ledger as it was.
func (j *journal) leaveToCluster() (before ledger) {
	if j == nil {
		return before
	}
	j.log.add(slog.LevelInfo, "", "the run goes on in the cluster, even if this process ends")
	j.mu.Lock()
	defer j.mu.Unlock()
	before, j.ledger.Wrote = j.ledger, true
	for _, node := range j.run.flow.file.Nodes {
		if d := j.run.flow.draft(node, later); node.Type.Role == nodes.Sink && (effectOf(d).Removes == "" && len(effectOf(d).Keys) == 0 || effectOf(d).Appends) {
			j.ledger.Unsure = appendNew(j.ledger.Unsure, node.ID)
		}
	}
	if j.store != nil {
		j.complain(j.store.Durably(func() { j.save() }))
	}
	return before
}

// adoptAccount takes what the driver's own journal kept.
func (j *journal) adoptAccount(from account) {
	if j == nil {
		return
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.ledger, j.sql, j.readAll, j.row.Rows, j.described = from.Ledger, from.SQL, from.ReadAll, from.Rows, from.Params.Dict
}

// atOnce starts the run of every tenant, so that all are on the cluster whatever
// becomes of this process. The function that it returns waits for one of them.
func atOnce(tenants []string, options Options, runOne func(Options) (*Result, error)) (await func(Options) (*Result, error), all func()) {
	var callbacks sync.Mutex
	started, ended := options.Started, options.Ended
	options.Progress, options.Ended = nil, nil
	options.Started = func(id, tenant string) {
		if callbacks.Lock(); started != nil {
			started(id, tenant)
		}
		callbacks.Unlock()
	}
	var running sync.WaitGroup
	results := map[string]func() (*Result, error){}
	for _, options.Tenant = range tenants {
		own := options
		result := sync.OnceValues(func() (*Result, error) { return runOne(own) })
		results[own.Tenant] = result
		running.Go(func() { _, _ = result() })
	}
	return func(options Options) (*Result, error) {
		result, err := results[options.Tenant]()
		if callbacks.Lock(); ended != nil && result != nil {
			ended(result)
		}
		callbacks.Unlock()
		return result, err
	}, running.Wait
}

func marshal(value any) []byte {
	text, _ := json.Marshal(value) // the types that are sent hold only what JSON can
	return text
}
