package flows

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/starflow-etl/starflow/internal/runtime/history"
	"github.com/starflow-etl/starflow/internal/runtime/stored"
	"github.com/starflow-etl/starflow/values"
)

// saveEvery is how often a running run's log is saved, if it has grown.
const saveEvery = 3 * time.Second

// journal writes one run into the history. A failure to do so is a warning.
// The methods of a nil journal, that of a run which is not recorded, do nothing.
type journal struct {
	run *run
	log keptLog

	mu sync.Mutex
	// store is nil before the run has begun, after it has ended, and if it cannot be opened.
	store   *history.Store
	release func()
	row     history.Run
	ledger  ledger
	sql     []PlannedNode
	// innerSQL is that of nodes within other nodes, and sent holds their ids.
	innerSQL []PlannedNode
	sent     map[string]bool
	// readAll means that some pass left no source out.
	readAll bool
	// described are the parameters as a cluster's worker, which knows the secrets, has masked them.
	described  *values.Dict
	complained bool
	// savedLines and knownSecrets are the counts at the last save and at the first.
	savedLines, knownSecrets int
}

// kin ties a run to those that it belongs with.
type kin struct {
	parent          *run
	origin, retryOf string
	// redo is set in a retry, which holds the flow's lock.
	redo *redo
}

// record gives the run a journal, if it is one that the history keeps.
func (r *run) record() {
	o := r.options
	if o.Trigger == "" || o.Until != "" {
		return
	}
	r.journal = &journal{run: r, sent: map[string]bool{}, row: history.Run{
		ID: r.info.ID, Flow: r.flow.Name(), Path: r.flow.within(), Tenant: o.Tenant, Origin: cmp.Or(o.kin.origin, r.info.ID),
		RetryOf: o.kin.retryOf, Trigger: string(o.Trigger), Status: string(Running), Now: o.Now, Started: time.Now(),
	}}
	if o.kin.parent != nil {
		r.journal.row.Parent = o.kin.parent.info.ID
	}
	if o.kin.redo != nil {
		r.journal.ledger.carry(o.kin.redo)
	}
}

// within is the flow's path in its project.
func (f *Flow) within() string {
	dir, _ := filepath.Abs(f.project.Dir)
	path, _ := filepath.Abs(f.file.Path)
	within, _ := filepath.Rel(dir, path)
	return filepath.ToSlash(within)
}

// begin puts the run in the history, and tells the caller its id.
func (r *run) begin() {
	if r.begun {
		return
	}
	r.begun = true
	r.journal.open()
	if r.options.Started != nil {
		r.options.Started(r.info.ID, r.info.Tenant)
	}
}

// end completes the run's record, and reports it.
func (r *run) end(ctx context.Context) {
	r.begin()
	r.journal.close(context.WithoutCancel(ctx))
	if parent := r.options.kin.parent; parent != nil {
		parent.adopt(r)
	}
	if r.options.Ended != nil {
		r.options.Ended(r.tally.result)
	}
}

func (j *journal) open() {
	if j == nil {
		return
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	store, err := history.Open(j.run.flow.project.Dir)
	if err != nil {
		j.complain(err)
		return
	}
	release, err := store.Hold(j.row.ID)
	if err != nil {
		store.Close()
		j.complain(err)
		return
	}
	done := make(chan struct{})
	j.store, j.knownSecrets = store, len(j.run.masker.Secrets())
	j.release = func() {
		close(done)
		release()
		store.Close()
	}
	j.save()
	go j.keepSaving(done)
}

func (j *journal) keepSaving(done <-chan struct{}) {
	for ticks := time.Tick(saveEvery); ; {
		select {
		case <-done:
			return
		case <-ticks:
		}
		j.mu.Lock()
		if j.log.length() != j.savedLines {
			j.save()
		}
		j.mu.Unlock()
	}
}

// complain does not go through the result, which the run may be handing over.
func (j *journal) complain(err error) {
	if err != nil && !j.complained {
		j.complained = true
		j.run.options.Logger.Warn("warning: this run is not being kept whole in the history: " + j.run.masker.MaskMessage(err.Error()))
	}
}

// save writes all that is known so far, masked afresh. The caller holds mu.
func (j *journal) save() (saved bool) {
	if j.store == nil {
		return false
	}
	r := j.run
	j.savedLines = j.log.length()
	params := j.described
	if params == nil {
		params = j.ledger.describe(r)
	}
	more := detail{Params: stored.Dict{Dict: params}, SQL: slices.Concat(j.sql, j.innerSQL), Log: j.log.lines(r.masker)}
	for i := range more.SQL {
		more.SQL[i] = r.keptSQL(more.SQL[i])
	}
	var ledgerErr, detailErr error
	j.row.Ledger, ledgerErr = json.Marshal(j.ledger)
	j.row.Detail, detailErr = json.Marshal(more)
	err := errors.Join(ledgerErr, detailErr, j.store.Save(&j.row))
	j.complain(err)
	return err == nil
}

func (j *journal) close(ctx context.Context) {
	if j == nil {
		return
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	r, result := j.run, j.run.keptResult()
	j.row.Status, j.row.Error, j.row.Seconds = string(result.Status), result.Error, result.Seconds
	j.row.Unreported = j.row.Parent == "" && r.flow.project.Webhook != nil && (result.Status == Failed || result.Status == Partial)
	var err error
	j.row.Result, err = json.Marshal(result)
	j.complain(err)
	saved := j.save()
	if saved {
		j.complain(j.noteSources(result))
		j.complain(j.store.Prune(j.row.Started.Add(-r.flow.project.Keep)))
		if len(r.masker.Secrets()) != j.knownSecrets {
			j.complain(j.store.Scrub())
		}
	}
	if j.row.Parent == "" && r.flow.project.Webhook != nil {
		if err := j.report(ctx, saved); err != nil {
			r.options.Logger.Warn("warning: " + err.Error())
		}
	}
	if j.store != nil {
		j.release()
		j.store = nil
	}
}
