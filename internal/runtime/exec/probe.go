package exec

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/base/secrets"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/db/drivers"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/plan"
	"github.com/starflow-etl/starflow/nodes"
)

// TestConnections logs in to every database of the flow. It runs the configurators
// to find them, with incremental.initial for the cursor, and writes nothing.
func (r *Run) TestConnections(ctx context.Context) ([]model.Reach, error) {
	var probes []*probe
	seen := map[string]bool{}
	r.standIns.Sinks = plan.Skip
	r.look = func(p *pass, _ string) error {
		for _, t := range p.all {
			if !t.bound || t.skipped {
				continue
			}
			found := model.Reach{Node: p.standIns.Prefix + t.node.ID}
			databases, err := t.allDatabases()
			if err != nil {
				probes = append(probes, &probe{Reach: found, err: err})
			}
			mirror, isMirror := t.draft.Impl.(builtin.Mirror)
			needsLog := isMirror && mirror.FollowsLogs()
			writes := t.draft.Traits().Writes
			loadsMany := writes.Many && writes.Table != ""
			mayCreate := t.node.Type.Role == nodes.Sink && !isMirror && !loadsMany
			for _, database := range databases {
				if identity := database.Config.Identity(); (!seen[identity] || needsLog) && t.Selected(database.Name) {
					seen[identity] = true
					probes = append(probes, &probe{Reach: found, Source: database, mayCreate: mayCreate, needsLog: needsLog})
				}
			}
			if isMirror && err == nil {
				targets, _ := mirror.Target(t) // allDatabases has resolved it
				for _, target := range targets {
					probes = append(probes, &probe{Reach: found, Source: target, mayCreate: true})
				}
			}
		}
		return nil
	}
	err := r.Do(ctx, func() error {
		if err := r.passes(ctx); err != nil {
			return err
		}
		return cmp.Or(r.unknownSource(), r.probe(ctx, probes))
	})
	return reaches(probes, r.Masker), err
}

// TestProjectConnections logs in to each connection that the project names.
func (r *Run) TestProjectConnections(ctx context.Context) ([]model.Reach, error) {
	var probes []*probe
	err := r.Do(ctx, func() error {
		resolver := r.idleTask(&bind.Draft{Node: &flowfile.Node{}}).resolver()
		for _, name := range slices.Sorted(maps.Keys(r.View.Connections)) {
			config, _, err := resolver.Named(name, "")
			probes = append(probes, &probe{Source: connstr.Source{Name: name, Config: config}, err: err})
		}
		return r.probe(ctx, probes)
	})
	return reaches(probes, r.Masker), err
}

type probe struct {
	model.Reach
	connstr.Source
	// mayCreate means that a missing SQLite file is no fault.
	mayCreate bool
	needsLog  bool
	err       error
}

func (r *Run) probe(ctx context.Context, probes []*probe) error {
	var group errgroup.Group
	limits := r.Flow.Project.Limits
	group.SetLimit(min(limits.Connections, limits.ConnectionsPerHost))
	for _, p := range probes {
		if p.err != nil {
			continue
		}
		group.Go(func() error {
			started := time.Now()
			p.Address = p.Config.String()
			p.err = diag.Guard(func() error { return p.logIn(ctx, db.Session{Zone: r.Settings.Zone, Memory: r.info.Memory}) })
			p.Seconds = time.Since(started).Seconds()
			return context.Cause(ctx)
		})
	}
	return group.Wait()
}

func (p *probe) logIn(ctx context.Context, session db.Session) error {
	if p.mayCreate && p.Config.IsFile() {
		if _, err := os.Stat(p.Config.Database); errors.Is(err, fs.ErrNotExist) {
			return nil
		}
	}
	conn, err := drivers.Connect(ctx, p.Config, session)
	if err != nil {
		return err
	}
	defer conn.Close()
	engine, hasLog := core.EngineOf(conn).(core.Followable)
	if !p.needsLog || !hasLog {
		return nil
	}
	lacks, err := engine.CheckLog(ctx)
	for _, lack := range lacks {
		p.Lacks = append(p.Lacks, model.Lack(lack))
	}
	return err
}

func reaches(probes []*probe, masker *secrets.Masker) []model.Reach {
	list := make([]model.Reach, len(probes))
	for i, p := range probes {
		list[i] = p.Reach
		list[i].Name, list[i].Address = masker.MaskMessage(p.Source.Name), masker.MaskMessage(p.Address)
		for n, lack := range p.Lacks {
			list[i].Lacks[n].What, list[i].Lacks[n].Fix = masker.MaskMessage(lack.What), masker.MaskMessage(lack.Fix)
		}
		if p.err != nil {
			list[i].Error = masker.MaskMessage(p.err.Error())
		}
	}
	return list
}

// allDatabases are the node's, also where it is a sink that will not run.
func (t *task) allDatabases() ([]connstr.Source, error) {
	if planner, ok := t.draft.Impl.(builtin.Planner); ok {
		return planner.Databases(t)
	}
	return nil, nil
}
