package exec

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

// fanOut is how an extract's sources are read on a cluster.
type fanOut struct {
	// load is the sink in whose database the rows are parked, or nil if one worker reads them all.
	load *task
	// why gives the reason for either.
	why string
	// queues holds the queue of each source that is tied to another than the run's.
	queues map[string]string
	// masked means that a mask is why they stay on one worker.
	masked bool
	// sources are those to read.
	sources []connstr.Source
}

// fanOut decides for a bound extract.
func (t *task) fanOut() fanOut {
	p, fan := t.pass, fanOut{queues: map[string]string{}}
	for _, database := range t.databases {
		if !t.Selected(database.Name) {
			continue
		}
		fan.sources = append(fan.sources, database)
		if queue := p.View.Queue(database.Name); queue != "" && (p.Remote == nil || queue != p.Remote.Crew.Queue()) {
			fan.queues[database.Name] = queue
		}
	}
	var load *task
	for _, other := range p.all {
		node := other.node
		if other == t || other.skipped || !slices.Contains(other.upstream(), t) {
			continue
		}
		if other.draft.Writes() && load == nil && len(other.databases) == 1 {
			load = other
		} else if node.Type.Role != nodes.Sink && !other.draft.Traits().RowByRow {
			fan.why = cmp.Or(fan.why, fmt.Sprintf("%q (%s) does not work row by row", node.ID, node.Type.Name))
		}
	}
	switch masker := t.concealerBelow(); {
	case masker != nil:
		fan.masked, fan.why = true, fmt.Sprintf("%q masks its rows, which must not be parked in the clear", masker.node.ID)
	case load == nil:
		fan.why = cmp.Or(fan.why, "it feeds no load, in whose database other workers could leave the rows")
	case len(fan.queues) > 0:
		fan.load, fan.why = load, "sources are tied to queues: "+units.Names(slices.Sorted(maps.Keys(fan.queues)))
	case len(fan.sources) < 2:
		fan.why = "it reads one database"
	case p.Remote != nil && p.Remote.InUnit:
	case fan.why == "":
		fan.load, fan.why = load, fmt.Sprintf("all between it and %q works row by row", load.node.ID)
	}
	return fan
}

// onCluster says, for a plan, how a cluster would run the node. It is "" for one that has no parts.
func (t *task) onCluster() string {
	if t.draft.Control().Loop {
		if why := t.whyNotSpread(); why != "" {
			return "runs whole on one worker: " + why
		}
		return "spread over the workers: each item is a unit"
	}
	if t.isMirror() {
		return "spread over the workers: each store is a unit"
	}
	if _, ok := t.draft.Impl.(builtin.Spreader); !ok {
		return ""
	}
	switch fan := t.fanOut(); {
	case fan.load != nil:
		return "spread over the workers: " + fan.why
	case len(fan.queues) > 0:
		return "fails: " + fan.tiedError().Error()
	case len(fan.sources) > 1:
		return "runs whole on one worker: " + fan.why
	}
	return ""
}

func (f fanOut) tiedError() error {
	if f.masked {
		return fmt.Errorf("%s must be read on another queue, but %s\nuse a mirror, or run the whole flow with that --queue", units.Names(slices.Sorted(maps.Keys(f.queues))), f.why)
	}
	return fmt.Errorf("%s must be read on another queue, but this extract feeds no load, in whose database that worker could leave the rows\n"+
		"load them into a table first, or run the whole flow with that --queue", units.Names(slices.Sorted(maps.Keys(f.queues))))
}
