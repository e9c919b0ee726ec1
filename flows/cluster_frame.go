package flows

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/spread"
	"github.com/starflow-etl/starflow/internal/runtime/stored"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/internal/runtime/window"
)

// frame is a pass as it stands at one node: all that another worker needs to do a part of that node's work.
type frame struct {
	Order *order
	Node  string
	Place string
	// Step is the current one of Steps, or nil.
	Step         *window.Step
	Steps        []window.Step
	Only, Except []string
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

func (r *remote) pack(table *vars.Table, wanted func(name string, entry vars.Entry) bool) entries {
	packed := entries{}
	for name, entry := range table.All() {
		if !wanted(name, entry) {
			continue
		}
		sent := sentEntry{Value: stored.Of(entry.Value), Origin: entry.Origin, Setter: entry.Setter, Type: entry.Type, Assigned: entry.Assigned, Lineage: entry.Lineage}
		if sent.Dir, _ = filepath.Rel(r.dir, entry.Dir); entry.Fault != nil {
			sent.Fault = entry.Fault.Error()
		}
		packed[name] = sent
	}
	return packed
}

func (r *remote) unpack(packed entries, table *vars.Table) error {
	for name, sent := range packed {
		value, err := sent.Value.Get()
		if err != nil {
			return err
		}
		entry := vars.Entry{
			Value: value, Origin: sent.Origin, Setter: sent.Setter, Type: sent.Type, Assigned: sent.Assigned, Lineage: sent.Lineage, Dir: filepath.Join(r.dir, sent.Dir),
		}
		if sent.Fault != "" {
			entry.Fault = errors.New(sent.Fault)
		}
		table.Put(name, entry)
	}
	return nil
}

// frame describes the task's pass. Of the nodes' results, which may be large, it takes those that are used.
func (t *task) frame(used []use) (*frame, error) {
	p := t.pass
	sent := *p.remote.order
	sent.Flow, sent.Redo, sent.Retry = p.remote.relative(p.flow.file.Path), nil, nil
	f := &frame{Order: &sent, Node: t.node.ID, Place: p.place, Step: p.step, Only: p.only, Except: p.except}
	if f.Steps = p.steps; len(p.steps) > 2 { // only whether there are several matters
		f.Steps = p.steps[:2]
	}
	f.Entries = p.remote.pack(p.vars, func(name string, entry vars.Entry) bool {
		if _, isResult := vars.ActivityOf(name); isResult {
			return slices.ContainsFunc(used, func(mention use) bool { return mention.Name == name })
		}
		return entry.Setter != "" || entry.Lineage != 0 || !vars.IsVariable(name)
	})
	f.Secrets = p.secretsIn(marshal(f.Entries))
	return f, sent.setParams(p.options.Params)
}

func (r *remote) relative(path string) string { return (&order{Dir: r.dir}).relative(path) }

// secretsIn lists the secrets that some JSON holds, for another process to mask.
func (r *run) secretsIn(text []byte) []string {
	return slices.DeleteFunc(r.masker.Secrets(), func(secret string) bool {
		quoted := marshal(secret)
		return !bytes.Contains(text, quoted[1:len(quoted)-1])
	})
}

// digest names something in a run, in 32 hexadecimal digits.
func (r *run) digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(append(parts, r.info.ID), "\x00")))
	return fmt.Sprintf("%x", sum[:16])
}

// unitInput is one unit: an item, or some sources.
type unitInput struct {
	Item    *itemOrder
	Sources map[string]entries
}

// unitOutput is what became of a unit.
type unitOutput struct {
	Item   *itemAccount
	Parked map[string]builtin.Parked

	Log      []LogLine
	Warnings []Problem
	Secrets  []string
}

func (w performer) Perform(ctx context.Context, framed, input []byte, crew spread.Crew) ([]byte, error) {
	var f frame
	var unit unitInput
	if err := errors.Join(json.Unmarshal(framed, &f), json.Unmarshal(input, &unit)); err != nil {
		return nil, err
	}
	news := newCrier()
	r, err := w.open(f.Order, crew, news)
	if err != nil {
		return nil, err
	}
	var output unitOutput
	if err := r.guard(ctx, func() error {
		t, err := r.enter(ctx, &f)
		if err != nil {
			return err
		}
		defer t.pass.close()
		if unit.Item != nil {
			output.Item, err = t.performItem(ctx, unit.Item)
		} else {
			output.Parked, err = t.performSources(ctx, &f, unit.Sources)
		}
		return err
	}); err != nil {
		return nil, err
	}
	output.Log = slices.DeleteFunc(news.bulletin(100).Log, func(line LogLine) bool { return line.Level == "warn" })
	output.Warnings, output.Secrets = r.tally.result.Warnings, r.secretsIn(marshal(output.Item))
	return marshal(output), nil
}

// enter sets a run up as the frame's was, and returns the task of its node.
func (r *run) enter(ctx context.Context, f *frame) (*task, error) {
	for _, secret := range f.Secrets {
		r.masker.Add(secret)
	}
	if err := r.setSettings(); err != nil {
		return nil, err
	}
	if err := r.remote.unpack(f.Entries, r.base); err != nil {
		return nil, err
	}
	r.remote.inUnit, r.steps = true, f.Steps
	inner, err := r.over(listWith(f.Node, r.flow.file.Nodes), r.base)
	if err != nil {
		return nil, err
	}
	inner.survey = inner.newSurvey(r.base)
	p := inner.newPass(f.Step)
	p.place, p.selection = f.Place, selection{f.Only, f.Except}
	t := p.taskNamed(f.Node)
	t.node.Skips, t.in = nil, nil // the driver has found that it runs
	return t, invalid(t.bind(ctx)).orNil()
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

func (p *pass) taskNamed(id string) *task {
	for node, t := range p.tasks {
		if node.ID == id {
			return t
		}
	}
	return nil
}

// dispatch runs units in batches. It gives each what became of one: an output, or else an outcome with an error.
func (t *task) dispatch(ctx context.Context, batch spread.Batch, each func(spread.Outcome, *unitOutput) error) (err error) {
	p, all := t.pass, batch.Units
	for from := 0; from < len(all); {
		part, to, size := batch, from, 0
		names := []string{batch.ID}
		for ; to < len(all) && to-from < spread.MaxUnits && size < spread.MaxBytes; to++ {
			size, names = size+len(all[to].Input), append(names, string(all[to].Input))
		}
		part.ID, part.Units = p.digest(names...), all[from:to]
		reported := make([]bool, to-from)
		started := err == nil && ctx.Err() == nil
		if started {
			err = p.remote.crew.Dispatch(ctx, part, func(outcome spread.Outcome) error {
				reported[outcome.Index] = true
				outcome.Index += from
				return each(outcome, p.hear(&outcome))
			})
		}
		for i, seen := range reported {
			if !seen {
				_ = each(spread.Outcome{Index: from + i, Err: errors.New("it was cancelled"), Unstarted: !started || errors.Is(err, spread.ErrTooLarge)}, nil)
			}
		}
		from = to
	}
	if errors.Is(err, spread.ErrTooLarge) {
		err = fmt.Errorf("the variables and results that this node's units use: %w\nuse less of them within it, or run without --cluster", err)
	}
	return err
}

// hear reads a unit's output, and adds its log and its warnings to the run's.
func (p *pass) hear(outcome *spread.Outcome) *unitOutput {
	var output unitOutput
	if outcome.Err == nil {
		outcome.Err = json.Unmarshal(outcome.Output, &output)
	}
	if outcome.Err != nil {
		return nil
	}
	for _, secret := range output.Secrets {
		p.masker.Add(secret)
	}
	for _, line := range output.Log {
		p.relay(line)
	}
	for _, warning := range output.Warnings {
		p.tell(warning)
	}
	return &output
}
