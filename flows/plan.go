package flows

import (
	"context"
	"errors"

	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/internal/runtime/window"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// Outline is what a run would do.
type Outline struct {
	Flow      string       `json:"flow"`
	Tenant    string       `json:"tenant,omitempty"`
	Variables *values.Dict `json:"variables"`
	// Windows are the run's steps. Variables and Nodes are those of the first.
	Windows []Window      `json:"windows,omitempty"`
	Nodes   []PlannedNode `json:"nodes"`
	// StoppedAt is a sink that a configurator comes after. What follows it cannot be known.
	StoppedAt string    `json:"stopped_at,omitempty"`
	Warnings  []Problem `json:"warnings,omitempty"`
}

// PlannedNode is one node with its variables in place.
type PlannedNode struct {
	ID        string            `json:"id"`
	Type      string            `json:"type"`
	Skipped   bool              `json:"skipped,omitempty"`
	Databases []PlannedDatabase `json:"databases,omitempty"`
	// SQL holds the conditions, expressions and queries of a node that uses no database.
	SQL []string `json:"sql,omitempty"`
	// Cluster says, in a plan, whether a cluster would spread the node's work, and why.
	Cluster string `json:"cluster,omitempty"`
}

// PlannedDatabase is one database of a node, and what it would be sent.
type PlannedDatabase struct {
	Name    string `json:"name"`
	Address string `json:"address"`
	// LastDataPoint is set where the source has its own.
	LastDataPoint string `json:"last_data_point,omitempty"`
	SQL           string `json:"sql,omitempty"`
	// Error is why the source would fail, where the others would go on.
	Error string `json:"error,omitempty"`
}

// Plan reads the cursor and runs the configurators with all that they need. It writes nothing.
func Plan(ctx context.Context, flow *Flow, options Options) (*Outline, error) {
	r := newRun(flow, options)
	outline := &Outline{Flow: flow.Name(), Tenant: options.Tenant}
	err := r.plan(ctx, func(p *pass, stoppedAt string) error {
		outline.StoppedAt = stoppedAt
		for _, step := range r.steps {
			outline.Windows = append(outline.Windows, windowOf(step, ""))
		}
		for _, node := range r.graph.active.Sorted() {
			if t := p.tasks[node]; t.bound {
				planned, err := t.planned()
				if err != nil {
					return node.Fault(err)
				}
				if !t.skipped {
					planned.Cluster = t.onCluster()
				}
				outline.Nodes = append(outline.Nodes, planned)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	outline.Variables, outline.Warnings = r.tally.result.Variables, r.tally.result.Warnings
	return outline, nil
}

// plan prepares the first pass, and shows it to look.
func (r *run) plan(ctx context.Context, look func(p *pass, stoppedAt string) error) error {
	return r.do(ctx, func() error {
		var first *window.Step
		if r.steps != nil {
			first = &r.steps[0]
		}
		p := r.newPass(first)
		defer p.close()
		p.planning = true
		err := p.prepare(ctx)
		stop, stopped := errors.AsType[wouldWrite](err)
		if err != nil && !stopped {
			return err
		}
		return look(p, stop.node)
	})
}

func (t *task) planned() (PlannedNode, error) {
	node := PlannedNode{ID: t.node.ID, Type: t.node.Type.Name, Skipped: t.skipped}
	if t.skipped {
		return node, nil
	}
	masker := t.pass.masker
	planner, usesDatabases := t.draft.impl.(builtin.Planner)
	if !usesDatabases {
		dialect := nodes.Dialect{Engine: sqltext.DuckDB}
		if speaker, ok := t.draft.impl.(builtin.Speaker); ok {
			dialect = speaker.SQLDialect()
		}
		for _, query := range t.draft.queries {
			sql, err := t.SQL(query, dialect)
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
		planned := PlannedDatabase{Name: masker.MaskMessage(database.Name), Address: masker.MaskMessage(database.Config.String())}
		if own := t.pass.scopes[database.Name].table; own != nil && t.ownCursors() {
			point, _ := own.Get(vars.LastDataPoint)
			planned.LastDataPoint = values.Text(point.Value)
		}
		sql, err := planner.Statement(t, database)
		if planned.SQL = masker.Mask(sql); err != nil {
			planned.Error = masker.MaskMessage(err.Error())
		}
		node.Databases = append(node.Databases, planned)
	}
	return node, nil
}
