package journal

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/runtime/exec"
	"github.com/starflow-etl/starflow/internal/runtime/history"
)

// saveEvery is how often a running run's log is saved, if it has grown.
const saveEvery = 3 * time.Second

// Journal writes one run into the history. A failure to do so is a warning.
// The methods of a nil journal, that of a run which is not recorded, do nothing.
type Journal struct {
	run     *exec.Run
	options model.Options
	log     keptLog
	notes   *Notes

	mu sync.Mutex
	// store is nil before the run has begun, after it has ended, and if it cannot be opened.
	store   *history.Store
	release func()
	row     history.Run
	// asked is set where a cluster's worker, which knows the secrets, has described the run.
	asked      *Asked
	unheard    bool
	complained bool
	// savedLines and knownSecrets are the counts at the last save and at the first.
	savedLines, knownSecrets int
}

// Links tie a run to those that it belongs with, as in history.Run.
type Links struct {
	Parent, Origin, RetryOf string
	Tenants                 []string
}

// New makes a journal the run's observer. It returns nil for a run that the history does not keep.
func New(r *exec.Run, options model.Options, links Links) *Journal {
	if options.Trigger == "" || options.Until != "" || options.DryRun || options.Forget != "" {
		return nil
	}
	j := &Journal{run: r, options: options, notes: &Notes{}, row: history.Run{
		ID: r.RunID, Flow: r.Flow.Name(), Path: r.Flow.Path(), Tenant: options.Tenant, Tenants: links.Tenants,
		Parent: links.Parent, Origin: cmp.Or(links.Origin, r.RunID), RetryOf: links.RetryOf,
		Trigger: string(options.Trigger), Status: string(model.Running), Now: options.Now, Started: time.Now(),
	}}
	r.Observer = j
	return j
}

// Observe implements exec.Observer.
func (j *Journal) Observe(event exec.Event) {
	if event.Log != nil {
		j.log.add(*event.Log)
		return
	}
	j.notes.Observe(event)
}

// Rows are those that the run has committed.
func (j *Journal) Rows() int64 {
	if j == nil {
		return 0
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.row.Rows
}

// Open puts the run in the history.
func (j *Journal) Open() {
	if j == nil {
		return
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	store, err := history.Open(j.run.Flow.Project.Dir)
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
	j.store, j.knownSecrets = store, len(j.run.Masker.Secrets())
	j.release = func() {
		close(done)
		release()
		store.Close()
	}
	j.save()
	go j.keepSaving(done)
}

func (j *Journal) keepSaving(done <-chan struct{}) {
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
func (j *Journal) complain(err error) {
	if err != nil && !j.complained {
		j.complained = true
		j.options.Logger.Warn("warning: this run is not being kept whole in the history: " + j.run.Masker.MaskMessage(err.Error()))
	}
}

// save writes all that is known so far, masked afresh. The caller holds mu.
func (j *Journal) save() (saved bool) {
	notes := j.notes.Kept(j.run.Masker)
	j.row.Rows = notes.Rows
	if j.store == nil {
		return false
	}
	j.savedLines = j.log.length()
	asked := cmp.Or(j.asked, new(Describe(j.run, j.options)))
	asked.Unheard = j.unheard
	var requestErr, detailErr error
	j.row.Ledger, requestErr = json.Marshal(asked.Request)
	j.row.Detail, detailErr = json.Marshal(detail{Params: asked.Shown, SQL: notes.SQL, Log: j.log.lines(j.run.Masker)})
	err := errors.Join(requestErr, detailErr, j.store.Save(&j.row))
	j.complain(err)
	return err == nil
}

// Leave notes that the run goes on in a cluster, where sinks may commit without this process hearing of it.
func (j *Journal) Leave() {
	if j == nil {
		return
	}
	j.log.add(model.LogLine{Time: time.Now().UTC(), Level: "info", Message: "the run goes on in the cluster, even if this process ends"})
	j.mu.Lock()
	defer j.mu.Unlock()
	j.unheard = true
	if j.store != nil {
		j.complain(j.store.Durably(func() { j.save() }))
	}
}

// Adopt takes what a cluster's worker has noted. Both are nil if no worker did anything.
func (j *Journal) Adopt(asked *Asked, notes *Notes) {
	if j == nil {
		return
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.unheard, j.asked, j.notes = false, asked, cmp.Or(notes, j.notes)
}

// Close completes the run's record, and reports it.
func (j *Journal) Close(ctx context.Context) {
	if j == nil {
		return
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	project, result := j.run.Flow.Project, KeptResult(j.run)
	reports := j.row.Parent == "" && project.Webhook != nil
	j.row.Status, j.row.Error, j.row.Seconds = string(result.Status), result.Error, result.Seconds
	j.row.Unreported = reports && result.Status != model.Succeeded && result.Status != model.Stopped || project.Webhook != nil && len(highLogs(result)) > 0
	var err error
	j.row.Result, err = json.Marshal(result)
	j.complain(err)
	saved := j.save()
	if saved {
		j.complain(j.noteSources(result))
		j.complain(j.store.Prune(j.row.Started.Add(-project.Keep)))
		if len(j.run.Masker.Secrets()) != j.knownSecrets {
			j.complain(j.store.Scrub())
		}
	}
	if reports {
		if err := j.report(ctx, saved); err != nil {
			j.options.Logger.Warn("warning: " + err.Error())
		}
	}
	if j.store != nil {
		j.release()
		j.store = nil
	}
}

// StandIn completes the record of a client that has died, where the worker shares its project's folder.
func StandIn(ctx context.Context, r *exec.Run, options model.Options, notes *Notes) (did bool) {
	j := &Journal{run: r, options: options, notes: notes}
	j.complain(history.Read(r.Flow.Project.Dir, func(store *history.Store) error {
		runs, err := store.Runs(history.Filter{ID: r.RunID, Depth: history.Results})
		did = len(runs) == 1 && model.Status(runs[0].Status) == model.Died
		if did {
			j.row = *runs[0]
		}
		return err
	}))
	if did {
		j.Open()
		j.Close(ctx)
	}
	return did
}
