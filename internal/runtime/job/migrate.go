package job

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/exec"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/journal"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/stored"
	"github.com/starflow-etl/starflow/nodes"
)

// record is a run's request, with what release 22f8448 kept there in place of receipts.
type record struct {
	journal.Request
	From, To time.Time
	Steps    int
	// Wrote means that the run committed something, and Within that it did so within another node.
	Wrote, Within bool
	// Settled are the sinks that ended well, and Unsure those whose commit was not seen to end.
	Settled map[string]struct {
		Run   string
		Idle  bool
		Lacks map[string][]string
	}
	Unsure []string
}

// apartFrom reports whether two runs had windows that do not meet.
func (r record) apartFrom(other record) bool {
	return r.Steps > 0 && other.Steps > 0 && (!r.From.Before(other.To) || !other.From.Before(r.To))
}

// migration turns the history's record of a run into receipts.
type migration struct {
	job      ledger.Job
	run      string
	receipts []nodes.LedgerChange
}

func (p *past) migrate(ctx context.Context, flow *bind.Flow, tenant string, last record, config *exec.Config) error {
	m := &migration{job: config.Job, run: p.last.ID}
	if last.Within && p.last.Result == nil {
		config.Unproven = fmt.Sprintf("run %s died within a foreach, if or run_flow, so what that had committed is not known", p.last.ID)
	}
	result, err := p.latestResult()
	if err != nil {
		return err
	}
	place := ledger.PlaceOf(flow.Path(), tenant)
	if len(result.Windows) > 0 {
		step := result.Windows[len(result.Windows)-1]
		place = place.In(step.Start, step.End)
	} else if last.Steps > 0 && last.Wrote {
		config.Unproven = fmt.Sprintf("run %s died within a window", p.last.ID)
	}
	if last.Steps <= 1 || len(result.Windows) > 0 && result.Windows[len(result.Windows)-1].Status == model.Failed {
		m.addList(flow, flow.File.Nodes, result.Nodes, place)
	}
	for id, sink := range last.Settled {
		if !sink.Idle {
			m.add(place, id, ledger.Receipt{Lacks: sink.Lacks})
		}
	}
	for _, id := range last.Unsure {
		m.add(place, id, ledger.Receipt{Doubt: true})
	}
	project := ledger.InProject(flow.Project.Dir, config.Job.String())
	defer project.Close()
	return project.Write(ctx, m.receipts, true)
}

// latestResult is that of the latest attempt that ended by itself, or an empty one.
func (p *past) latestResult() (*model.Result, error) {
	for _, attempt := range p.attempts {
		if attempt.Result != nil {
			return stored.Result(attempt.Result)
		}
	}
	return &model.Result{}, nil
}

func (m *migration) add(place ledger.Place, node string, receipt ledger.Receipt) {
	receipt.Job, receipt.Node, receipt.Run, receipt.Time = m.job.String(), node, m.run, m.job.Started
	m.receipts = append(m.receipts, place.Receipt(m.job, node).Put(receipt))
}

func (m *migration) addList(flow *bind.Flow, list []*flowfile.Node, results map[string]*model.NodeResult, place ledger.Place) {
	for _, node := range list {
		result := results[node.ID]
		if result == nil || node.Type.Role != nodes.Sink {
			continue
		}
		switch d := flow.Draft(node, bind.Later); {
		case result.InDoubt:
			m.add(place, node.ID, ledger.Receipt{Doubt: true})
		case result.Status == model.Succeeded:
			m.add(place, node.ID, ledger.Receipt{Lacks: lacksOf(node, results)})
		case d.IsContainer():
			m.addContainer(flow, d, results, place)
		}
	}
}

func (m *migration) addContainer(flow *bind.Flow, d *bind.Draft, results map[string]*model.NodeResult, place ledger.Place) {
	result := results[d.ID]
	switch {
	case d.Control().RunsFlow:
		called, err := flow.Called(d, nil)
		if err == nil {
			m.addList(called, called.File.Nodes, result.Nodes, place.In(d.ID))
		} else if len(result.Nodes) > 0 {
			m.add(place, d.ID, ledger.Receipt{Doubt: true})
		}
	case !d.Control().Loop:
		for _, body := range d.Bodies {
			m.addList(flow, body, results, place.In(d.ID))
		}
	case len(result.Items) > 0:
		items := &ledger.Items{OthersDone: result.ItemsSucceeded > 0}
		for _, item := range result.Items {
			items.Left = append(items.Left, item.Key)
			m.addList(flow, d.Bodies[d.BodyFields()[0]], item.Nodes, place.In(d.ID, item.Key))
		}
		m.add(place, d.ID, ledger.Receipt{Unfinished: true, Items: items})
	}
}

func lacksOf(sink *flowfile.Node, results map[string]*model.NodeResult) map[string][]string {
	lacks := map[string][]string{}
	for node := range flowfile.Upstream(sink) {
		for name, source := range cmp.Or(results[node.ID], &model.NodeResult{}).Sources {
			if source.Status == model.Failed {
				lacks[node.ID] = append(lacks[node.ID], name)
			}
		}
	}
	return lacks
}
