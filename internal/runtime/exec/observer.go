package exec

import (
	"maps"
	"slices"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	"github.com/starflow-etl/starflow/nodes"
)

// Observer hears what a run does, from several goroutines at once.
type Observer interface {
	Observe(Event)
}

// Event is one thing that has happened. It can be sent to another process as JSON.
type Event struct {
	Log *model.LogLine `json:",omitempty"`
	// SQL is what a pass over the flow's own nodes has sent, and InnerSQL what a node within another has.
	SQL      []model.PlannedNode `json:",omitempty"`
	InnerSQL *model.PlannedNode  `json:",omitempty"`
	Sources  []SourceEvent       `json:",omitempty"`
	// Unread means that the run has left some source out.
	Unread bool `json:",omitempty"`
	// Rows have been committed.
	Rows int64 `json:",omitempty"`
}

// SourceEvent is what a pass did with one source. It has Succeeded only if its rows were committed.
type SourceEvent struct {
	// Node is `call/node` for a node of a called flow.
	Node, Name string
	Status     model.Status
	Error      string `json:",omitempty"`
	Rows       int64  `json:",omitempty"`
	// New means that some of those rows were new to a sink, or may have been.
	New bool `json:",omitempty"`
}

func (r *Run) observe(event Event) {
	if r.Observer != nil && !r.quiet {
		r.Observer.Observe(event)
	}
}

// observeEnd tells what the pass has sent and read.
func (p *pass) observeEnd() {
	if p.Observer == nil || p.quiet {
		return
	}
	var event Event
	for _, t := range p.all {
		hasSources := t.draft.Traits().Reads.Source || t.draft.IsContainer()
		event.Unread = event.Unread || len(t.leftOut) > 0 || hasSources && (t.spared || t.status != model.Succeeded)
		if t.group == nil || t.spared || t.standIn() != nil {
			continue
		}
		event.Sources = append(event.Sources, t.sourceEventsOf(t.delivered() || t.isMirror())...)
		if planned := t.sent(); planned != nil && p.inner() {
			p.observe(Event{InnerSQL: planned})
		} else if planned != nil {
			event.SQL = append(event.SQL, *planned)
		}
	}
	p.observe(event)
}

// sent is the node's SQL, or nil. Of a node within another, it is only the first, and that of each failure.
func (t *task) sent() *model.PlannedNode {
	p, id := t.pass, t.node.ID
	if len(p.callers) > 0 {
		id = p.Flow.Name() + "/" + id
	}
	if _, shown := p.shown.LoadOrStore(id, true); shown && p.inner() && t.fault == nil {
		return nil
	}
	planned, _ := t.planned() // an error is the run's own too
	if len(planned.SQL)+len(planned.Databases) == 0 {
		return nil
	}
	planned.ID = id
	return &planned
}

// sourceEventsOf counts a node that reads files or a web service as one source, by its own name.
func (t *task) sourceEventsOf(delivered bool) (events []SourceEvent) {
	if !t.draft.Traits().Reads.Source || t.skipped || t.forgone {
		return nil
	}
	mask, id := t.pass.Masker.MaskMessage, t.pass.standIns.Prefix+t.node.ID
	states := maps.Clone(t.sources)
	for _, database := range t.databases {
		_, reached := states[database.Name]
		if !reached && !delivered && !t.leftOut[database.Name] && t.node.Type.Role != nodes.Sink {
			states[database.Name] = builtin.SourceState{}
		}
	}
	if len(t.databases) == 0 {
		states = map[string]builtin.SourceState{id: {Rows: t.rows.Load(), Done: t.status == model.Succeeded}}
		if fault.Blamed(t.fault) == t.node.ID {
			states[id] = builtin.SourceState{Err: t.fault}
		}
	}
	for name, state := range states {
		event := SourceEvent{Node: id, Name: mask(name), Status: model.Cancelled}
		if state.Err != nil {
			event.Status, event.Error = model.Failed, mask(state.Err.Error())
		} else if state.Done && delivered {
			event.Status, event.Rows = model.Succeeded, state.Rows
			event.New = state.Rows > 0 && t.tookNews(t, name)
		}
		events = append(events, event)
	}
	return events
}

// delivered reports whether all that reads the node's rows has ended well.
func (t *task) delivered() bool {
	if t.status == "" || t.status == model.Cancelled || t.status == model.Failed {
		return false
	}
	return !slices.ContainsFunc(t.out, func(l *link) bool { return !l.to.delivered() })
}
