package flows

import (
	"sync"
	"time"

	"github.com/starflow-etl/starflow/internal/base/secrets"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/values"
)

// maxWarnings bounds a result; a backfill may warn at each of its steps.
const maxWarnings = 1000

// tally builds a run's result as the nodes report, and tells the caller of their progress.
type tally struct {
	mu       sync.Mutex
	result   *Result
	masker   *secrets.Masker
	progress func(Event)
	// reading holds when each running source last reported.
	reading map[*SourceResult]time.Time
	// outer is the tally that this one is a part of, or nil.
	outer *tally
	// variables are the result's, unmasked.
	variables *values.Dict
}

func (t *tally) addWarning(warning Problem) (added bool) {
	if t.outer != nil {
		return t.outer.addWarning(warning)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	before := len(t.result.Warnings)
	if before < maxWarnings {
		t.result.Warnings = appendNew(t.result.Warnings, warning)
	}
	return len(t.result.Warnings) > before
}

// node changes a node's result, and reports it.
func (t *tally) node(id string, change func(*NodeResult)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	node := t.result.Nodes[id]
	if node == nil { // a reader added for Options.Outputs
		return
	}
	status, rows := node.Status, node.Rows
	if change(node); node.Status != status || node.Rows != rows {
		t.progress(Event{Node: id, Status: node.Status, Rows: node.Rows})
	}
}

func (t *tally) end(id string, status Status, took time.Duration) {
	t.node(id, func(node *NodeResult) {
		node.Status = status
		node.Seconds += took.Seconds()
	})
}

// detail sets one of a node's details. Counts add up over the windows.
func (t *tally) detail(id, name string, value any) {
	t.node(id, func(node *NodeResult) {
		if node.Details == nil {
			node.Details = &values.Dict{}
		}
		before, _ := node.Details.Get(name)
		if count, ok := value.(int64); ok {
			sum, _ := before.(int64)
			node.Details.Set(name, sum+count)
		} else {
			node.Details.Set(name, t.masker.MaskValue(value))
		}
	})
}

// source records how far one of a node's sources is. Rows are those since its last report.
func (t *tally) source(id, name string, count int, rows int64, state builtin.SourceState) {
	name = t.masker.MaskMessage(name)
	t.node(id, func(node *NodeResult) {
		if node.Sources == nil {
			node.Sources = map[string]*SourceResult{}
		}
		source := node.Sources[name]
		if source == nil {
			source = &SourceResult{}
			node.Sources[name] = source
		}
		source.Rows, source.Error = source.Rows+rows, ""
		t.timeSource(source, state)
		switch {
		case state.Err != nil:
			source.Status, source.Error = Failed, t.masker.MaskMessage(state.Err.Error())
		case state.Done:
			source.Status = Succeeded
		default:
			source.Status = Running
		}
		t.progress(Event{Node: id, Source: name, Status: source.Status, Rows: source.Rows, Sources: count})
	})
}

// settle gives the run its status, and ends whatever a failure left running.
func (t *tally) settle(wrote bool, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	var partial, stopped bool
	for _, node := range t.result.Nodes {
		stopped = stopped || node.Status == Stopped
		for _, source := range node.Sources {
			if source.Status == Running {
				source.Status = Cancelled
			}
			if source.Status == Failed && node.Status == Succeeded {
				node.Status = Partial
			}
		}
		partial = partial || node.Status == Partial
	}
	switch {
	case err != nil:
		t.result.Status, t.result.Error = Failed, err.Error()
	case partial:
		t.result.Status = Partial
	case stopped && !wrote:
		t.result.Status = Stopped
	default:
		t.result.Status = Succeeded
	}
}

func (t *tally) setVariables(variables *values.Dict) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.variables, t.result.Variables = variables, t.masker.MaskValue(variables).(*values.Dict)
}
