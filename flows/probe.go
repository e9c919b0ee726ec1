package flows

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/base/secrets"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/drivers"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/nodes"
)

// Reach says whether a database could be reached.
type Reach struct {
	// Node is the first that uses the database. It is "" for a project's connection.
	Node    string `json:"node,omitempty"`
	Name    string `json:"name"`
	Address string `json:"address,omitempty"`
	// Error is "" if the login succeeded.
	Error   string  `json:"error,omitempty"`
	Seconds float64 `json:"seconds"`
}

// TestConnections logs in to every database of a flow. It runs the configurators
// to find them, with incremental.initial for the cursor, and writes nothing.
func TestConnections(ctx context.Context, flow *Flow, options Options) ([]Reach, error) {
	r := newRun(flow, options)
	r.inspect = func(context.Context, nodes.Task) error { return errSkipped }
	var probes []*probe
	err := r.plan(ctx, func(p *pass, _ string) error {
		seen := map[string]bool{}
		for _, node := range r.graph.active.Sorted() {
			databases, err := p.tasks[node].allDatabases()
			if err != nil {
				probes = append(probes, &probe{Reach: Reach{Node: node.ID}, err: err})
			}
			for _, database := range databases {
				if identity := database.Config.Identity(); !seen[identity] && p.tasks[node].Selected(database.Name) {
					seen[identity] = true
					probes = append(probes, &probe{Reach: Reach{Node: node.ID}, Source: database, mayCreate: node.Type.Role == nodes.Sink})
				}
			}
		}
		return r.probe(ctx, probes)
	})
	return reaches(probes, r.masker), err
}

// TestProjectConnections logs in to each connection that the project in or above a folder names.
func TestProjectConnections(ctx context.Context, dir string, options Options) ([]Reach, error) {
	found, faults := project.Find(dir)
	if len(faults) > 0 {
		return nil, publish(invalid(faults), &secrets.Masker{})
	}
	r := newRun(&Flow{project: found, file: &flowfile.Flow{Path: dir, Settings: &tree.Node{}}}, options)
	var probes []*probe
	err := r.do(ctx, func() error {
		t := r.idleTask(&draft{Node: &flowfile.Node{}})
		for _, name := range slices.Sorted(maps.Keys(r.view.Connections)) {
			config, _, err := t.named(name, "")
			probes = append(probes, &probe{Source: connstr.Source{Name: name, Config: config}, err: err})
		}
		return r.probe(ctx, probes)
	})
	return reaches(probes, r.masker), err
}

type probe struct {
	Reach
	connstr.Source
	// mayCreate means that a missing SQLite file is no fault.
	mayCreate bool
	err       error
}

func (r *run) probe(ctx context.Context, probes []*probe) error {
	var group errgroup.Group
	limits := r.flow.project.Limits
	group.SetLimit(min(limits.Connections, limits.ConnectionsPerHost))
	for _, p := range probes {
		if p.err != nil {
			continue
		}
		group.Go(func() error {
			started := time.Now()
			p.Address = p.Config.String()
			p.err = diag.Guard(func() error { return p.logIn(ctx, db.Session{Zone: r.settings.zone, Memory: r.info.Memory}) })
			p.Seconds = time.Since(started).Seconds()
			return context.Cause(ctx)
		})
	}
	return group.Wait()
}

func (p *probe) logIn(ctx context.Context, session db.Session) error {
	if p.mayCreate && p.Config.Engine == sqltext.SQLite {
		if _, err := os.Stat(p.Config.Database); errors.Is(err, fs.ErrNotExist) {
			return nil
		}
	}
	conn, err := drivers.Connect(ctx, p.Config, session)
	if err != nil {
		return err
	}
	return conn.Close()
}

func reaches(probes []*probe, masker *secrets.Masker) []Reach {
	list := make([]Reach, len(probes))
	for i, p := range probes {
		list[i] = p.Reach
		list[i].Name, list[i].Address = masker.MaskMessage(p.Source.Name), masker.MaskMessage(p.Address)
		if p.err != nil {
			list[i].Error = masker.MaskMessage(p.err.Error())
		}
	}
	return list
}

// allDatabases are the node's, also where it is a sink that will not run.
func (t *task) allDatabases() ([]connstr.Source, error) {
	if planner, ok := t.draft.impl.(builtin.Planner); ok && t.bound && !t.skipped {
		return planner.Databases(t)
	}
	return nil, nil
}
