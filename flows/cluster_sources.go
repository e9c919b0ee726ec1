package flows

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/spread"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
)

// rowByRow are the types whose every output row stems from one input row.
var rowByRow = []string{"filter", "with_column", "select", "drop", "rename", "cast", "struct", "split", "branch", "union"}

// fanOut is how an extract's sources are read on a cluster.
type fanOut struct {
	// load is the sink in whose database the rows are parked, or nil if one worker reads them all.
	load *task
	// why gives the reason for either.
	why string
	// queues holds the queue of each source that is tied to another than the run's.
	queues map[string]string
	// sources are those to read.
	sources []connstr.Source
}

// fanOut decides for a bound extract.
func (t *task) fanOut() fanOut {
	p, plan := t.pass, fanOut{queues: map[string]string{}}
	for _, database := range t.databases {
		if !t.Selected(database.Name) {
			continue
		}
		plan.sources = append(plan.sources, database)
		if queue := p.view.Queue(database.Name); queue != "" && (p.remote == nil || queue != p.remote.crew.Queue()) {
			plan.queues[database.Name] = queue
		}
	}
	var load *task
	for _, node := range p.graph.active.Sorted() {
		other := p.tasks[node]
		if other == t || other.skipped || !flowfile.Upstream(node)[t.node] {
			continue
		}
		if _, stamped := other.draft.impl.(builtin.Stamped); stamped && load == nil && len(other.databases) == 1 {
			load = other
		} else if node.Type.Role != nodes.Sink && !slices.Contains(rowByRow, node.Type.Name) {
			plan.why = cmp.Or(plan.why, fmt.Sprintf("%q (%s) does not work row by row", node.ID, node.Type.Name))
		}
	}
	switch {
	case load == nil:
		plan.why = cmp.Or(plan.why, "it feeds no load, in whose database other workers could leave the rows")
	case len(plan.queues) > 0:
		plan.load, plan.why = load, "sources are tied to queues: "+units.Names(slices.Sorted(maps.Keys(plan.queues)))
	case len(plan.sources) < 2:
		plan.why = "it reads one database"
	case p.remote != nil && p.remote.inUnit:
	case plan.why == "":
		plan.load, plan.why = load, fmt.Sprintf("all between it and %q works row by row", load.node.ID)
	}
	return plan
}

// onCluster says, for a plan, how a cluster would run the node. It is "" for one that has no parts.
func (t *task) onCluster() string {
	if loop, ok := t.draft.impl.(*foreach); ok {
		if why := loop.whyNotSpread(t); why != "" {
			return "runs whole on one worker: " + why
		}
		return "spread over the workers: each item is a unit"
	}
	if _, ok := t.draft.impl.(builtin.Spreader); !ok {
		return ""
	}
	switch plan := t.fanOut(); {
	case plan.load != nil:
		return "spread over the workers: " + plan.why
	case len(plan.queues) > 0:
		return "fails: " + plan.tiedError().Error()
	case len(plan.sources) > 1:
		return "runs whole on one worker: " + plan.why
	}
	return ""
}

func (f fanOut) tiedError() error {
	return fmt.Errorf("%s must be read on another queue, but this extract feeds no load, in whose database that worker could leave the rows\n"+
		"load them into a table first, or run the whole flow with that --queue", units.Names(slices.Sorted(maps.Keys(f.queues))))
}

// parking is an extract whose rows wait in a depot.
type parking struct {
	depot  builtin.Depot
	parked map[string]builtin.Parked
}

// spreadSources has other workers read the sources of the group's extracts, before any of its sinks holds a lock.
func (g *group) spreadSources(ctx context.Context) error {
	for _, t := range g.tasks {
		reader, ok := t.draft.impl.(builtin.Spreader)
		if !ok || t.skipped || t.doneBefore {
			continue
		}
		switch plan := t.fanOut(); {
		case plan.load != nil:
			g.pass.tally.end(t.node.ID, Running, 0)
			started := time.Now()
			err := t.park(ctx, reader, plan)
			if g.pass.tally.end(t.node.ID, Running, time.Since(started)); err != nil {
				return t.blame(err)
			}
		case len(plan.queues) > 0:
			return t.blame(plan.tiedError())
		}
	}
	return nil
}

func (t *task) depotIn(load *task) builtin.Depot {
	return builtin.Depot{Database: load.databases[0], Table: "starflow_parked_" + t.pass.digest(t.pass.place, t.node.ID)[:16]}
}

func (t *task) park(ctx context.Context, reader builtin.Spreader, plan fanOut) error {
	p := t.pass
	depot := t.depotIn(plan.load)
	existed, err := reader.OpenDepot(ctx, t, depot)
	if err != nil {
		return fmt.Errorf("cannot make the table in which workers leave the rows: %w", err)
	}
	t.parking = &parking{depot, map[string]builtin.Parked{}}
	f, err := t.frame(slices.Concat(t.draft.uses, plan.load.draft.uses))
	if err != nil {
		return err
	}
	f.Load, f.Depot, f.Incremental = plan.load.node.ID, depot.Table, t.Incremental()
	// An earlier driver's units are good as long as their rows are still parked.
	batch := spread.Batch{ID: p.place + "/" + t.node.ID, Fresh: !existed, Frame: marshal(f), Limit: t.width(reader, plan.sources)}
	groups := t.groupSources(plan, batch.Limit)
	for _, names := range groups {
		own := map[string]entries{}
		for _, name := range names {
			if own[name] = nil; t.ownCursors() && p.scopes[name].table != nil {
				own[name] = p.remote.pack(p.scopes[name].table, func(_ string, entry vars.Entry) bool { return entry.Lineage&vars.FromCursor != 0 })
			}
		}
		batch.Units = append(batch.Units, spread.Unit{Queue: plan.queues[names[0]], Input: marshal(unitInput{Sources: own})})
	}
	return t.dispatch(ctx, batch, func(outcome spread.Outcome, output *unitOutput) error {
		for _, name := range groups[outcome.Index] {
			var read builtin.Parked
			switch queue := plan.queues[name]; {
			case output != nil:
				read = output.Parked[name]
			case queue != "":
				read.Error = fmt.Sprintf("on queue %q: %v", queue, outcome.Err)
			default:
				return outcome.Err
			}
			if t.parking.parked[name] = read; read.Error == "" {
				t.SourceProgress(name, builtin.SourceState{Rows: read.Rows, Done: true})
			} else if err := errors.New(read.Error); !readingOf(t.draft).Continues && ctx.Err() == nil {
				t.SourceProgress(name, builtin.SourceState{Done: true, Err: err})
				return builtin.Exhausted{Err: fmt.Errorf("source %q: %w", name, err)}
			}
		}
		return nil
	})
}

// width is how many units run at once. Each reads one source at a time, so the project's limits hold across workers.
func (t *task) width(reader builtin.Spreader, sources []connstr.Source) int {
	width, perHost := min(reader.Width(), t.Limits().Connections), map[string]int{}
	for _, source := range sources {
		if len(source.Config.Hosts) > 0 {
			host := source.Config.Hosts[0].String()
			if perHost[host]++; perHost[host] > t.Limits().ConnectionsPerHost {
				width = min(width, t.Limits().ConnectionsPerHost)
			}
		}
	}
	return width
}

// groupSources divides the sources into units: small enough that a slow one holds up few others.
func (t *task) groupSources(plan fanOut, width int) (groups [][]string) {
	byQueue := map[string][]string{}
	for _, source := range plan.sources {
		if _, err := t.ScopeOf(source.Name); err != nil {
			t.parking.parked[source.Name] = builtin.Parked{Error: err.Error()}
		} else {
			byQueue[plan.queues[source.Name]] = append(byQueue[plan.queues[source.Name]], source.Name)
		}
	}
	for _, queue := range slices.Backward(slices.Sorted(maps.Keys(byQueue))) {
		groups = slices.AppendSeq(groups, slices.Chunk(byQueue[queue], min(max(len(plan.sources)/(4*width), 1), 25)))
	}
	return groups
}

// dropDepots is called once the group has committed or failed. A driver that is being replaced leaves them for the next.
func (g *group) dropDepots(ctx context.Context) {
	for _, t := range g.tasks {
		if t.parking != nil && !errors.Is(context.Cause(ctx), spread.ErrAbandoned) {
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
			if err := t.draft.impl.(builtin.Spreader).DropDepot(ctx, t, t.parking.depot); err != nil {
				t.Logger().Warn(fmt.Sprintf("cannot drop the table %s, which is no longer needed: %v", t.parking.depot.Table, err))
			}
			cancel()
		}
		t.parking = nil
	}
}

// sourceTask is an extract as a unit sees it: with the variables that the driver worked out for each source.
type sourceTask struct {
	*task
	incremental *builtin.Incremental
	table       *vars.Table
}

func (s sourceTask) Incremental() *builtin.Incremental   { return s.incremental }
func (s sourceTask) ScopeOf(string) (nodes.Scope, error) { return scope{s.task, s.table}, nil }

// performSources is a unit's work on an extract.
func (t *task) performSources(ctx context.Context, f *frame, sources map[string]entries) (map[string]builtin.Parked, error) {
	p := t.pass
	load := p.taskNamed(f.Load)
	load.draft = p.flow.draft(load.node, p.vars.Lookup)
	databases, err := load.draft.impl.(builtin.Planner).Databases(load)
	if err != nil {
		return nil, load.node.Fault(err)
	}
	all := map[string]builtin.Parked{}
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		own := sourceTask{t, f.Incremental, p.vars.Clone()}
		if err := p.remote.unpack(sources[name], own.table); err != nil {
			return nil, err
		}
		parked, err := t.draft.impl.(builtin.Spreader).Park(ctx, own, name, builtin.Depot{Database: databases[0], Table: f.Depot})
		if err = cmp.Or(context.Cause(ctx), err); err != nil { // a source that was cancelled has not failed
			return nil, err
		}
		parked.Error = p.masker.MaskMessage(parked.Error)
		all[name] = parked
	}
	return all, nil
}
