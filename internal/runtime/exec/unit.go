package exec

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/resume"
	"github.com/starflow-etl/starflow/internal/runtime/spread"
	"github.com/starflow-etl/starflow/internal/runtime/stored"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/internal/runtime/window"
)

// Remote is what a run on a worker knows of its cluster.
type Remote struct {
	Crew spread.Crew
	// Order packs what another worker needs to open a flow of the run.
	Order func(flow *bind.Flow, params map[string]any) (json.RawMessage, error)
	// Dir is the project's folder here, and InUnit means that this is a unit, not the driver.
	Dir    string
	InUnit bool
}

// Frame is a pass as it stands at one node: all that another worker needs to do a part of that node's work.
type Frame struct {
	Order json.RawMessage
	Node  string
	// These are the run's nesting, with the place of the pass.
	Job                       ledger.Job
	Place                     ledger.Place
	Again, InLoop             bool
	Postponed, Callers, Items []string
	Prefix                    string
	// Step is the current one of Steps, or nil.
	Step  *window.Step
	Steps []window.Step
	// Entries are the variables that the run has set. The worker makes the others from its own environment.
	Entries entries
	// Secrets are those that the entries hold.
	Secrets []string

	// For an extract: the load in whose database its rows are parked, and the table there.
	Load, Depot string
	Incremental *builtin.Incremental
}

type entries map[string]sentEntry

type sentEntry struct {
	Value             stored.Value
	Origin            template.Origin
	Setter, Type, Dir string `json:",omitempty"`
	Fault             string `json:",omitempty"`
	Assigned          bool   `json:",omitempty"`
	Lineage           vars.Lineage
}

func (r *Remote) pack(table *vars.Table, wanted func(name string, entry vars.Entry) bool) entries {
	packed := entries{}
	for name, entry := range table.All() {
		if !wanted(name, entry) {
			continue
		}
		sent := sentEntry{Value: stored.Of(entry.Value), Origin: entry.Origin, Setter: entry.Setter, Type: entry.Type, Assigned: entry.Assigned, Lineage: entry.Lineage}
		sent.Dir, _ = filepath.Rel(r.Dir, entry.Dir)
		if entry.Fault != nil {
			sent.Fault = entry.Fault.Error()
		}
		packed[name] = sent
	}
	return packed
}

func (r *Remote) unpack(packed entries, table *vars.Table) error {
	for name, sent := range packed {
		value, err := sent.Value.Get()
		if err != nil {
			return err
		}
		entry := vars.Entry{
			Value: value, Origin: sent.Origin, Setter: sent.Setter, Type: sent.Type, Assigned: sent.Assigned, Lineage: sent.Lineage, Dir: filepath.Join(r.Dir, sent.Dir),
		}
		if sent.Fault != "" {
			entry.Fault = errors.New(sent.Fault)
		}
		table.Put(name, entry)
	}
	return nil
}

// frame describes the task's pass. Of the nodes' results, which may be large, it takes those that are used.
func (t *task) frame(used []bind.Use) (*Frame, error) {
	p := t.pass
	f := &Frame{
		Node: t.node.ID, Job: p.job, Place: p.place, Again: p.again || t.decision.Action == resume.Again, InLoop: p.inLoop,
		Postponed: p.postponed, Callers: p.callers, Items: p.items, Prefix: p.standIns.Prefix,
		Step: p.step, Steps: p.steps[:min(len(p.steps), 2)], // only whether there are several matters
	}
	f.Entries = p.Remote.pack(p.vars, func(name string, entry vars.Entry) bool {
		if _, isResult := vars.ActivityOf(name); isResult {
			return slices.ContainsFunc(used, func(mention bind.Use) bool { return mention.Name == name })
		}
		return entry.Setter != "" || entry.Lineage != 0 || !vars.IsVariable(name)
	})
	f.Secrets = p.secretsIn(marshal(f.Entries))
	var err error
	f.Order, err = p.Remote.Order(p.Flow, p.Params)
	return f, err
}

// secretsIn lists the secrets that some JSON holds, for another process to mask.
func (r *Run) secretsIn(text []byte) []string {
	return slices.DeleteFunc(r.Masker.Secrets(), func(secret string) bool {
		quoted := marshal(secret)
		return !bytes.Contains(text, quoted[1:len(quoted)-1])
	})
}

func marshal(value any) []byte {
	text, _ := json.Marshal(value) // the types that are sent hold only what JSON can
	return text
}

// unitInput is one unit: an item, a mirror's store, or some sources.
type unitInput struct {
	Item    *itemOrder
	Store   string
	Sources map[string]sourceOrder
}

// unitOutput is what became of a unit.
type unitOutput struct {
	Item   *itemAccount
	Store  *storeAccount
	Parked map[string]builtin.Parked

	Events   []Event
	Warnings []model.Problem
	Secrets  []string
	Sources  []string
}

// maxUnitLines bounds the log of a unit, of which the end is kept.
const maxUnitLines = 100

// recording is the observer of a unit.
type recording struct {
	mu          sync.Mutex
	log, others []Event
}

func (r *recording) Observe(event Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case event.Log != nil && event.Log.Level == "warn": // it is among the warnings
	case event.Log != nil:
		event.Log.Message = units.Clip(event.Log.Message, 2<<10)
		r.log = append(r.log[max(0, len(r.log)-maxUnitLines+1):], event)
	case event.InnerSQL == nil || len(marshal(event.InnerSQL)) < 2<<10: // every unit carries it
		r.others = append(r.others, event)
	}
}

// Perform does one unit of another worker's run.
func (r *Run) Perform(ctx context.Context, f *Frame, input []byte) ([]byte, error) {
	var unit unitInput
	if err := json.Unmarshal(input, &unit); err != nil {
		return nil, err
	}
	var output unitOutput
	events := &recording{}
	r.Observer = events
	err := r.guard(ctx, func() error {
		t, err := r.enter(ctx, f)
		if err != nil {
			return err
		}
		defer t.pass.discard()
		switch {
		case unit.Item != nil:
			output.Item = t.performItem(ctx, unit.Item)
		case unit.Store != "":
			output.Store, err = t.performStore(ctx, unit.Store)
		default:
			output.Parked, err = t.performSources(ctx, f, unit.Sources)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	output.Events = slices.Concat(events.log, events.others)
	output.Warnings, output.Secrets = r.tally.result.Warnings, r.secretsIn(marshal(output.Item))
	for name := range r.sources.Range {
		output.Sources = append(output.Sources, name.(string))
	}
	return marshal(output), nil
}

// enter sets a run up as the frame's was, and returns the task of its node.
func (r *Run) enter(ctx context.Context, f *Frame) (*task, error) {
	for _, secret := range f.Secrets {
		r.Masker.Add(secret)
	}
	if err := r.Resolve(); err != nil {
		return nil, err
	}
	if err := r.Remote.unpack(f.Entries, r.Base); err != nil {
		return nil, err
	}
	r.info.Now, r.steps, r.standIns.Prefix = r.Now, f.Steps, f.Prefix
	r.nesting = nesting{job: f.Job, place: f.Place, resumed: true, again: f.Again, inLoop: f.InLoop, postponed: f.Postponed, callers: f.Callers, items: f.Items}
	var err error
	r.plan, err = r.request().Over(listWith(f.Node, r.Flow.File.Nodes), r.Base, r.Base)
	if err != nil {
		return nil, err
	}
	t := r.newPass(f.Step).taskNamed(f.Node)
	t.node.Skips, t.in = nil, nil // the driver has found that it runs
	return t, fault.Invalid(t.bind(ctx)).OrNil()
}

// listWith finds, among a list and those within it, the one that has a node.
func listWith(id string, list []*flowfile.Node) []*flowfile.Node {
	for _, node := range list {
		if node.ID == id {
			return list
		}
		for body := range maps.Values(node.Bodies) {
			if found := listWith(id, body); found != nil {
				return found
			}
		}
	}
	return nil
}
