package exec

import (
	"sync"
	"time"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/base/secrets"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/values"
)

// maxWarnings bounds a result; a backfill may warn at each of its steps.
const maxWarnings = 1000

// tally builds a run's result as the nodes report, and tells the caller of their progress.
type tally struct {
	mu       sync.Mutex
	result   *model.Result
	masker   *secrets.Masker
	progress func(model.Event)
	// reading holds when each running source last reported.
	reading map[*model.SourceResult]time.Time
	// outer is the tally that this one is a part of, or nil.
	outer *tally
	// variables are the result's, unmasked.
	variables *values.Dict
}

func (t *tally) addWarning(warning model.Problem) (added bool) {
	if t.outer != nil {
		return t.outer.addWarning(warning)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	before := len(t.result.Warnings)
	if before < maxWarnings {
		t.result.Warnings = lists.AppendNew(t.result.Warnings, warning)
	}
	return len(t.result.Warnings) > before
}

// node changes a node's result, and reports it.
func (t *tally) node(id string, change func(*model.NodeResult)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	node := t.result.Nodes[id]
	if node == nil { // a reader added for Options.Outputs
		return
	}
	status, rows := node.Status, node.Rows
	change(node)
	if node.Status != status || node.Rows != rows {
		t.progress(model.Event{Node: id, Status: node.Status, Rows: node.Rows})
	}
}

func (t *tally) end(id string, status model.Status, took time.Duration) {
	t.node(id, func(node *model.NodeResult) {
		node.Status = status
		node.Seconds += took.Seconds()
	})
}

// detail sets one of a node's details.
func (t *tally) detail(id, name string, value any) {
	if _, isCount := value.(int64); !isCount {
		value = t.masker.MaskValue(value)
	}
	t.node(id, func(node *model.NodeResult) { addDetail(node, name, value) })
}

// addDetail adds a count to those of earlier windows and items.
func addDetail(node *model.NodeResult, name string, value any) {
	if node.Details == nil {
		node.Details = &values.Dict{}
	}
	if count, ok := value.(int64); ok {
		before, _ := node.Details.Get(name)
		sum, _ := before.(int64)
		value = sum + count
	}
	node.Details.Set(name, value)
}

func sourceOf(node *model.NodeResult, name string) *model.SourceResult {
	if node.Sources == nil {
		node.Sources = map[string]*model.SourceResult{}
	}
	if node.Sources[name] == nil {
		node.Sources[name] = &model.SourceResult{}
	}
	return node.Sources[name]
}

// source records how far one of a node's sources is. Rows are those since its last report.
func (t *tally) source(id, name string, count int, rows int64, state builtin.SourceState) {
	name = t.masker.MaskMessage(name)
	t.node(id, func(node *model.NodeResult) {
		source := sourceOf(node, name)
		source.Rows, source.Error = source.Rows+rows, ""
		source.Log = state.Log
		t.timeSource(source, state)
		switch {
		case state.Err != nil:
			source.Status, source.Error = model.Failed, t.masker.MaskMessage(state.Err.Error())
		case state.Done:
			source.Status = model.Succeeded
		default:
			source.Status = model.Running
		}
		t.progress(model.Event{Node: id, Source: name, Status: source.Status, Rows: source.Rows, Sources: count, Table: state.Table})
	})
}

// settle gives the run its status, and ends whatever a failure left running.
func (t *tally) settle(wrote bool, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	var partial, stopped bool
	for _, node := range t.result.Nodes {
		stopped = stopped || node.Status == model.Stopped
		for _, source := range node.Sources {
			if source.Status == model.Running {
				source.Status = model.Cancelled
			}
			if source.Status == model.Failed && node.Status == model.Succeeded {
				node.Status = model.Partial
			}
		}
		partial = partial || node.Status == model.Partial
	}
	switch {
	case err != nil:
		t.result.Status, t.result.Error = model.Failed, err.Error()
	case partial:
		t.result.Status = model.Partial
	case stopped && !wrote:
		t.result.Status = model.Stopped
	default:
		t.result.Status = model.Succeeded
	}
}

func (t *tally) setVariables(variables *values.Dict) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.variables, t.result.Variables = variables, t.masker.MaskValue(variables).(*values.Dict)
}

// timeSource adds to a source the time since its last report.
func (t *tally) timeSource(source *model.SourceResult, state builtin.SourceState) {
	if t.reading == nil {
		t.reading = map[*model.SourceResult]time.Time{}
	}
	now := time.Now()
	if since, ok := t.reading[source]; ok {
		source.Seconds += now.Sub(since).Seconds()
	}
	t.reading[source] = now
	if state.Done {
		delete(t.reading, source)
	}
}
