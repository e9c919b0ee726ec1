package remote

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/exec"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	"github.com/starflow-etl/starflow/internal/runtime/journal"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/spread"
	"github.com/starflow-etl/starflow/nodes"
)

// Performer is the part of `starflow worker` that runs flows. Of the options it takes the
// environment, the log and the limits. Dir, if set, is the project's folder on this machine.
type Performer struct {
	Dir     string
	Types   []nodes.Type
	Options model.Options
}

// account is how a run on a cluster ended.
type account struct {
	bulletin
	Result  json.RawMessage
	Failure *model.Error
	// These are for the client's history and ledger.
	Asked    *journal.Asked
	Notes    *journal.Notes
	Receipts []nodes.LedgerChange
}

// opened is a run on this worker.
type opened struct {
	*exec.Run
	options  model.Options
	project  *ledger.Project
	receipts *marks
}

func (w Performer) open(packed []byte, crew spread.Crew, news *reporter, inUnit bool) (*opened, error) {
	var sent order
	if err := json.Unmarshal(packed, &sent); err != nil {
		return nil, err
	}
	flow, err := sent.load(w.Dir, w.Types)
	if err != nil {
		return nil, err
	}
	o := &opened{project: ledger.InProject(flow.Project.Dir, sent.Job.String()), receipts: newMarks(crew, sent.Receipts)}
	o.options, err = sent.apply(w.Options)
	if err != nil {
		return nil, err
	}
	options := o.options
	options.Logger, options.Progress = slog.New(news), news.progress
	forUnit := func(called *bind.Flow, params map[string]any) (json.RawMessage, error) {
		if !sent.Resumed {
			return sent.forUnit(flow.Project.Dir, called, params, nil)
		}
		return sent.forUnit(flow.Project.Dir, called, params, o.receipts.since(sent.Receipts))
	}
	o.Run = exec.New(flow, options, exec.Config{
		RunID: sent.RunID, Job: sent.Job, Resumed: sent.Resumed, Unproven: sent.Unproven, Superseded: sent.Superseded,
		Receipts: o.receipts, Local: o.project,
		Remote: &exec.Remote{Crew: crew, Order: forUnit, Dir: flow.Project.Dir, InUnit: inUnit},
	})
	// A retry's client holds the flow's lock, and may share this folder.
	o.Locked = sent.Trigger == model.FromRetry
	return o, nil
}

// Drive implements spread.Performer.
func (w Performer) Drive(ctx context.Context, order []byte, crew spread.Crew) []byte {
	var r *opened
	news := newReporter()
	err := diag.Guard(func() (err error) {
		r, err = w.open(order, crew, news, false)
		return err
	})
	var final account
	if err != nil {
		final.Failure, _ = errors.AsType[*model.Error](fault.Publish(err, nil))
		return marshal(final)
	}
	defer r.project.Close()
	crew.Report(func() []byte { return marshal(news.bulletin(200)) })
	log := r.options.Logger.With("run", r.RunID, "flow", r.Flow.Name(), "tenant", r.Tenant)
	log.Info("run started")
	notes := &journal.Notes{}
	r.Observer = notes
	err = r.Conduct(ctx)
	log.Info("run ended", "status", r.Result().Status)

	final = account{
		bulletin: news.bulletin(maxLines), Result: marshal(journal.KeptResult(r.Run)),
		Asked: new(journal.Describe(r.Run, r.options)), Notes: notes.Kept(r.Masker), Receipts: r.receipts.lasting,
	}
	final.Failure, _ = errors.AsType[*model.Error](err)
	if err != nil || r.Result().Status == model.Partial {
		final.Receipts = r.receipts.written
	}
	if ctx.Err() == nil && journal.StandIn(ctx, r.Run, r.options, notes) {
		if err := r.project.Write(ctx, final.Receipts, true); err != nil {
			log.Warn(err.Error())
		}
	}
	return marshal(final)
}

// Perform implements spread.Performer.
func (w Performer) Perform(ctx context.Context, frame, input []byte, crew spread.Crew) ([]byte, error) {
	var f exec.Frame
	if err := json.Unmarshal(frame, &f); err != nil {
		return nil, err
	}
	r, err := w.open(f.Order, crew, newReporter(), true)
	if err != nil {
		return nil, err
	}
	defer r.project.Close()
	return r.Perform(ctx, &f, input)
}
