// Package remote carries a run to a cluster: the client's order, the worker that
// drives it, and the receipts by which another worker takes it over.
package remote

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/textfile"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/exec"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/stored"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// order is a run as a worker is told it. It has the flow's files, and no environment.
type order struct {
	// Dir is the project's folder on the client. Every other path is relative to it.
	Dir, Flow string
	// Project is the text of the project file, Files those of flows, queries and
	// scripts, and Helpers those that scripts import.
	Project        string
	Files, Helpers map[string]string

	RunID, Tenant             string
	Now                       time.Time
	Params                    map[string]stored.Value
	Start, End, Since         string
	FullRefresh, AllowDeletes bool
	Sources                   []string
	Wait                      time.Duration
	Trigger                   model.Trigger

	// These are as in exec.Config, with the receipts that the client has.
	Job                 ledger.Job
	Resumed, Superseded bool
	Unproven            string
	Receipts            []nodes.LedgerEntry
}

func newOrder(r *exec.Run, o model.Options, receipts []nodes.LedgerEntry) (*order, error) {
	if len(o.Inputs)+len(o.Outputs)+len(o.Modules) > 0 || o.Until != "" || o.DryRun || o.Forget != "" || o.Follow != nil || o.LastDataPoint != nil {
		return nil, fault.Invalidf("a run on a cluster cannot be given rows or modules, nor be a preview or a dry run\nleave out --cluster")
	}
	dir, _ := filepath.Abs(r.Flow.Project.Dir)
	sent := &order{
		Dir: dir, Flow: r.Flow.Path(), Project: r.Flow.Project.Text, Files: map[string]string{}, Helpers: map[string]string{},
		RunID: r.RunID, Tenant: o.Tenant, Now: o.Now, Start: o.Start, End: o.End, Since: o.Since, FullRefresh: o.FullRefresh,
		AllowDeletes: o.AllowDeletes, Sources: o.Sources, Wait: o.Wait, Trigger: o.Trigger,
		Job: r.Job, Resumed: r.Resumed, Superseded: r.Superseded, Unproven: r.Unproven, Receipts: receipts,
	}
	sent.gather(r.Flow, map[*bind.Flow]bool{})
	for path, text := range r.Flow.Library.Texts {
		sent.Files[sent.relative(path)] = text
	}
	return sent, sent.setParams(o.Params)
}

func (o *order) setParams(params map[string]any) error {
	o.Params = map[string]stored.Value{}
	for name, given := range params {
		value, err := values.Of(given)
		if err != nil {
			return fault.Invalid{errors.New("parameter " + name + ": " + err.Error())}
		}
		o.Params[name] = stored.Of(value)
	}
	return nil
}

func (o *order) relative(path string) string {
	path, _ = filepath.Abs(path)
	within, _ := filepath.Rel(o.Dir, path)
	return filepath.ToSlash(within)
}

// gather has the library read every file that a flow may need. A fault is left for the run to report.
func (o *order) gather(flow *bind.Flow, seen map[*bind.Flow]bool) {
	seen[flow] = true
	for _, node := range flowfile.Flatten(flow.File.Nodes) {
		d := flow.Draft(node, bind.Later)
		if d.Script != nil {
			for path, text := range d.Script.Helpers {
				o.Helpers[o.relative(path)] = text
			}
		}
		if d.Control().RunsFlow && d.Known("flow") {
			if child, err := flow.Library.Flow(string(d.Control().Calls)); err == nil && !seen[child] {
				o.gather(child, seen)
			}
		}
		for field := range d.Pending {
			if named := node.Fields.Get(field); field == "flow" || strings.HasSuffix(field, "_file") {
				fixed, _, _ := strings.Cut(named.Text, "{")
				o.gatherFolder(flow, filepath.Join(named.Dir(), filepath.Dir(fixed+"x")), seen)
			}
		}
	}
}

// gatherFolder takes all that a path with a variable in it could name.
func (o *order) gatherFolder(flow *bind.Flow, dir string, seen map[*bind.Flow]bool) {
	dir, _ = filepath.Abs(dir)
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error { // what cannot be read is left to the worker
		switch extension := filepath.Ext(path); {
		case err != nil || path != dir && entry.IsDir() && entry.Name()[0] == '.':
			return fs.SkipDir
		case slices.Contains([]string{".sql", ".py", ".star"}, extension):
			if text, err := flow.Library.Text(path); err == nil && extension != ".sql" {
				o.Helpers[o.relative(path)] = text
			}
		case (extension == ".yaml" || extension == ".yml") && entry.Name() != project.FileName:
			if child, err := flow.Library.Flow(path); err == nil && !seen[child] {
				o.gather(child, seen)
			}
		}
		return nil
	})
}

// load reads the order's flow on a worker, whose own copy of the project, if it names one, is in dir.
func (o *order) load(dir string, types []nodes.Type) (*bind.Flow, error) {
	if _, err := os.Stat(o.Dir); dir == "" && err != nil {
		dir, _ = project.Root(".")
	}
	dir, _ = filepath.Abs(cmp.Or(dir, o.Dir))
	pinned, faults := project.Parse(dir, o.Project)
	if len(faults) > 0 {
		return nil, fault.Invalid(faults)
	}
	files := &bind.Library{Types: types, Read: textfile.Read, Project: pinned, Helpers: map[string]string{}}
	for path, text := range o.Files {
		files.Pin(filepath.Join(dir, path), text)
	}
	for path, text := range o.Helpers {
		files.Helpers[filepath.Join(dir, path)] = text
	}
	return files.Flow(filepath.Join(dir, o.Flow))
}

// apply adds the order to a worker's own options.
func (o *order) apply(options model.Options) (_ model.Options, err error) {
	options.Tenant, options.Now, options.Start, options.End, options.Sources = o.Tenant, o.Now, o.Start, o.End, o.Sources
	options.Since, options.FullRefresh, options.Wait, options.Trigger = o.Since, o.FullRefresh, o.Wait, o.Trigger
	options.AllowDeletes, options.Params = o.AllowDeletes, map[string]any{}
	for name, kept := range o.Params {
		options.Params[name], err = kept.Get()
		if err != nil {
			return options, err
		}
	}
	return exec.WithDefaults(options), nil
}

// forUnit packs the order for a flow of the run, whose files are in dir.
func (o order) forUnit(dir string, flow *bind.Flow, params map[string]any, receipts []nodes.LedgerEntry) (json.RawMessage, error) {
	o.Flow, o.Receipts = (&order{Dir: dir}).relative(flow.File.Path), receipts
	if err := o.setParams(params); err != nil {
		return nil, err
	}
	return marshal(o), nil
}

func marshal(value any) []byte {
	text, _ := json.Marshal(value) // the types that are sent hold only what JSON can
	return text
}
