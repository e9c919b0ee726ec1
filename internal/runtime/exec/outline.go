package exec

import (
	"cmp"
	"context"
	"errors"
	"log/slog"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/plan"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/values"
)

// Outline reads the cursor and runs the configurators with all that they need. It writes nothing.
func (r *Run) Outline(ctx context.Context) (*model.Outline, error) {
	outline := &model.Outline{Flow: r.Flow.Name(), Tenant: r.Tenant}
	places := map[string]int{}
	r.look = func(p *pass, stoppedAt string) error {
		outline.StoppedAt = cmp.Or(outline.StoppedAt, stoppedAt)
		for _, node := range p.plan.Graph.Active.Sorted() {
			t := p.tasks[node]
			if !t.bound {
				continue
			}
			planned, err := t.planned()
			if err != nil {
				return node.Fault(err)
			}
			planned.ID = p.standIns.Prefix + node.ID
			if at, seen := places[planned.ID]; seen {
				addPlanned(&outline.Nodes[at], planned)
				continue
			}
			if !t.skipped && !p.inner() {
				planned.Cluster = t.onCluster()
			}
			places[planned.ID], outline.Nodes = len(outline.Nodes), append(outline.Nodes, planned)
		}
		return nil
	}
	err := r.Do(ctx, func() error {
		if err := r.passes(ctx); err != nil || outline.StoppedAt != "" {
			return err
		}
		return r.unknownSource()
	})
	if err != nil {
		return nil, err
	}
	for _, step := range r.steps {
		outline.Windows = append(outline.Windows, windowOf(step, ""))
	}
	outline.Variables, outline.Warnings = r.tally.result.Variables, r.tally.result.Warnings
	return outline, nil
}

// addPlanned adds what a node would do for another item.
func addPlanned(all *model.PlannedNode, more model.PlannedNode) {
	all.Skipped = all.Skipped && more.Skipped
	for _, database := range more.Databases {
		all.Databases = lists.AppendNew(all.Databases, database)
	}
	for _, sql := range more.SQL {
		all.SQL = lists.AppendNew(all.SQL, sql)
	}
}

// survey prepares the pass and shows it to look, and does the same within each container whose fields are known.
func (p *pass) survey(ctx context.Context) error {
	err := p.prepare(ctx)
	stop, stopped := errors.AsType[wouldWrite](err)
	if err != nil && !stopped {
		return err
	}
	if err := p.look(p, stop.node); err != nil || stopped {
		return err
	}
	for _, t := range p.all {
		if t.bound && !t.skipped && t.draft.IsContainer() {
			if err := t.draft.Impl.Run(ctx, t); err != nil {
				return t.node.Fault(err)
			}
		}
	}
	return nil
}

// lookAhead surveys the pass afresh, and leaves no trace in the result or the log.
func (p *pass) lookAhead(ctx context.Context, look func(*pass, string) error) error {
	ahead := *p.Run
	ahead.look, ahead.options.Logger = look, slog.New(slog.DiscardHandler)
	ahead.resumed, ahead.quiet = false, true
	ahead.tally = &tally{result: &model.Result{}, masker: p.Masker, progress: func(model.Event) {}}
	ahead.tally.result.Nodes = resultsFor(flowfile.Flatten(p.Flow.File.Nodes))
	ahead.standIns.Sinks = plan.Skip
	var err error
	ahead.plan, err = plan.New(ahead.request(), ahead.Base)
	if err != nil {
		return err
	}
	return ahead.newPass(p.step).complete(ctx)
}

func (t *task) planned() (model.PlannedNode, error) {
	node := model.PlannedNode{ID: t.node.ID, Type: t.node.Type.Name, Skipped: t.skipped}
	if t.skipped {
		return node, nil
	}
	masker := t.pass.Masker
	planner, usesDatabases := t.draft.Impl.(builtin.Planner)
	if !usesDatabases {
		dialect := sqltext.Dialect{Engine: sqltext.DuckDB}
		if speaker, ok := t.draft.Impl.(builtin.Speaker); ok {
			dialect = speaker.SQLDialect()
		}
		for _, query := range t.draft.Queries {
			sql, err := t.SQL(query, builtin.Dialect(dialect))
			if err != nil {
				return node, err
			}
			node.SQL = append(node.SQL, masker.Mask(sql))
		}
	}
	for _, database := range t.databases {
		if !t.Selected(database.Name) {
			continue
		}
		planned := model.PlannedDatabase{Name: masker.MaskMessage(database.Name), Address: masker.MaskMessage(database.Config.String())}
		if own := t.tracks[database.Name]; own != nil && own.table != nil && t.isFleet() {
			point, _ := own.table.Get(vars.LastDataPoint)
			planned.LastDataPoint = values.Text(point.Value)
		}
		sql, err := planner.Statement(t, database)
		planned.SQL = masker.Mask(sql)
		if err != nil {
			planned.Error = masker.MaskMessage(err.Error())
		}
		node.Databases = append(node.Databases, planned)
	}
	return node, nil
}
