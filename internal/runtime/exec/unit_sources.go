package exec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/retry"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/spread"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
)

// parking is an extract whose rows wait in a depot.
type parking struct {
	depot  builtin.Depot
	parked map[string]builtin.Parked
}

// spreadSources has other workers read the sources of the group's extracts, before any of its sinks holds a lock.
func (g *group) spreadSources(ctx context.Context) error {
	for _, t := range g.tasks {
		reader, ok := t.draft.Impl.(builtin.Spreader)
		if ok && t.spared {
			t.findDepot()
		}
		if !ok || t.skipped || t.spared {
			continue
		}
		switch fan := t.fanOut(); {
		case fan.load != nil:
			g.pass.tally.end(t.node.ID, model.Running, 0)
			started := time.Now()
			err := t.park(ctx, reader, fan)
			g.pass.tally.end(t.node.ID, model.Running, time.Since(started))
			if err != nil {
				return t.blame(err)
			}
		case len(fan.queues) > 0:
			return t.blame(fan.tiedError())
		}
	}
	return nil
}

func (t *task) park(ctx context.Context, reader builtin.Spreader, fan fanOut) error {
	depot := t.depotIn(fan.load)
	existed, err := reader.OpenDepot(ctx, t, depot)
	if err != nil {
		return fmt.Errorf("cannot make the table in which workers leave the rows: %w", err)
	}
	t.parking = &parking{depot, map[string]builtin.Parked{}}
	f, err := t.frame(slices.Concat(t.draft.Uses, fan.load.draft.Uses))
	if err != nil {
		return err
	}
	f.Load, f.Depot, f.Incremental = fan.load.node.ID, depot.Table, t.Incremental()
	// An earlier driver's units are good as long as their rows are still parked.
	batch := spread.Batch{ID: depot.Table, Fresh: !existed, Frame: marshal(f), Limit: t.width(reader.Width(), fan.sources)}
	groups := t.groupSources(fan, batch.Limit)
	for _, names := range groups {
		own := map[string]sourceOrder{}
		for _, name := range names {
			own[name] = t.orderFor(name)
		}
		batch.Units = append(batch.Units, spread.Unit{Queue: fan.queues[names[0]], Input: marshal(unitInput{Sources: own})})
	}
	return t.dispatch(ctx, batch, func(outcome spread.Outcome, output *unitOutput) error {
		for _, name := range groups[outcome.Index] {
			var read builtin.Parked
			switch queue := fan.queues[name]; {
			case output != nil:
				read = output.Parked[name]
			case queue != "":
				read.Error = fmt.Sprintf("on queue %q: %v", queue, outcome.Err)
			default:
				return outcome.Err
			}
			t.parking.parked[name] = read
			if read.Error == "" {
				t.SourceProgress(name, builtin.SourceState{Rows: read.Rows, Done: true})
			} else if err := errors.New(read.Error); !t.draft.Traits().Reads.Continues && ctx.Err() == nil {
				t.SourceProgress(name, builtin.SourceState{Done: true, Err: err})
				return retry.Final{Err: fmt.Errorf("source %q: %w", name, err)}
			}
		}
		return nil
	})
}

// width is how many databases may be in use at once, within the project's limits. A unit reads one at a time, so they hold across workers.
func (t *task) width(asked int, sources []connstr.Source) int {
	width, perHost := min(asked, t.Limits().Connections), map[string]int{}
	for _, source := range sources {
		if len(source.Config.Hosts) > 0 {
			host := source.Config.Hosts[0].String()
			perHost[host]++
			if perHost[host] > t.Limits().ConnectionsPerHost {
				width = min(width, t.Limits().ConnectionsPerHost)
			}
		}
	}
	return width
}

// groupSources divides the sources into units: small enough that a slow one holds up few others.
func (t *task) groupSources(fan fanOut, width int) (groups [][]string) {
	byQueue := map[string][]string{}
	for _, source := range fan.sources {
		if _, err := t.ScopeOf(source.Name); err != nil {
			t.parking.parked[source.Name] = builtin.Parked{Error: err.Error()}
		} else {
			byQueue[fan.queues[source.Name]] = append(byQueue[fan.queues[source.Name]], source.Name)
		}
	}
	for _, queue := range slices.Backward(slices.Sorted(maps.Keys(byQueue))) {
		groups = slices.AppendSeq(groups, slices.Chunk(byQueue[queue], min(max(len(fan.sources)/(4*width), 1), 25)))
	}
	return groups
}

// dropDepots is called once the group has committed or failed. A driver that is being replaced leaves them for the next.
func (g *group) dropDepots(ctx context.Context) {
	for _, t := range g.tasks {
		if t.parking != nil && !errors.Is(context.Cause(ctx), spread.ErrAbandoned) {
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
			if err := t.draft.Impl.(builtin.Spreader).DropDepot(ctx, t, t.parking.depot); err != nil {
				t.Logger().Warn(fmt.Sprintf("cannot drop the table %s, which is no longer needed: %v", t.parking.depot.Table, err))
			}
			cancel()
		}
		t.parking = nil
	}
}

// depotIn has the same name for the next worker, which may take the run over.
func (t *task) depotIn(load *task) builtin.Depot {
	p := t.pass
	variant := slices.Index(p.tasks[t.node].copies, t)
	return builtin.Depot{Database: load.databases[0], Table: "starflow_parked_" + ledger.Digest(p.info.ID, p.place, t.node.ID, variant)[:16]}
}

// findDepot has the depot dropped that a worker which has died may have left.
func (t *task) findDepot() {
	if fan := t.fanOut(); fan.load != nil {
		t.parking = &parking{depot: t.depotIn(fan.load)}
	}
}

// sourceOrder is what the driver has worked out for one source.
type sourceOrder struct {
	Entries   entries
	From      ledger.Value
	Exclusive bool
}

func (t *task) orderFor(source string) sourceOrder {
	table := t.vars
	if own := t.tracks[source]; own != nil {
		table = own.table
	}
	from, _ := t.From(source) // one that has an error is in no unit
	packed := t.pass.Remote.pack(table, func(_ string, entry vars.Entry) bool { return entry.Lineage&vars.FromCursor != 0 })
	return sourceOrder{packed, ledger.Value{Any: from.Value}, from.Exclusive}
}

// sourceTask is an extract as a unit sees it. The driver follows its rows when it gathers them.
type sourceTask struct {
	*task
	incremental *builtin.Incremental
	table       *vars.Table
	from        db.Bound
}

func (s sourceTask) Incremental() *builtin.Incremental   { return s.incremental }
func (s sourceTask) ScopeOf(string) (nodes.Scope, error) { return scope{s.task, s.table}, nil }
func (s sourceTask) From(string) (db.Bound, error)       { return s.from, nil }

// performSources is a unit's work on an extract.
func (t *task) performSources(ctx context.Context, f *Frame, sources map[string]sourceOrder) (map[string]builtin.Parked, error) {
	p := t.pass
	load := p.taskNamed(f.Load)
	load.draft = p.Flow.Draft(load.node, p.vars.Lookup)
	databases, err := load.draft.Impl.(builtin.Planner).Databases(load)
	if err != nil {
		return nil, load.node.Fault(err)
	}
	all := map[string]builtin.Parked{}
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		own := sourceTask{t, f.Incremental, p.vars.Clone(), db.Bound{Value: sources[name].From.Any, Exclusive: sources[name].Exclusive}}
		if err := p.Remote.unpack(sources[name].Entries, own.table); err != nil {
			return nil, err
		}
		parked, err := t.draft.Impl.(builtin.Spreader).Park(ctx, own, name, builtin.Depot{Database: databases[0], Table: f.Depot})
		if err := cmp.Or(context.Cause(ctx), err); err != nil { // a source that was cancelled has not failed
			return nil, err
		}
		parked.Error = p.Masker.MaskMessage(parked.Error)
		all[name] = parked
	}
	return all, nil
}
