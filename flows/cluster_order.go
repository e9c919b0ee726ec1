package flows

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/base/textfile"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/internal/runtime/stored"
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

	RunID, Tenant string
	Now           time.Time
	Params        map[string]stored.Value
	Start, End    string
	Sources       []string
	Wait          time.Duration
	Trigger       Trigger

	Redo  *Result
	Retry *retryOrder
}

// retryOrder is the part of a [redo] that a run acts on.
type retryOrder struct {
	Spared     []string
	Settled    map[string]settledSink
	Sources    map[string][]string
	Backfill   *backfill
	FailedStep time.Time
}

func (r *run) order() (*order, error) {
	o := r.options
	if len(o.Inputs)+len(o.Outputs)+len(o.Modules) > 0 || o.Until != "" || o.LastDataPoint != nil {
		return nil, invalid{errors.New("a run on a cluster cannot be given rows or modules, nor be previewed\nleave out --cluster")}
	}
	dir, _ := filepath.Abs(r.flow.project.Dir)
	sent := &order{
		Dir: dir, Flow: r.flow.within(), Project: r.flow.project.Text, Files: map[string]string{}, Helpers: map[string]string{},
		RunID: r.info.ID, Tenant: o.Tenant, Now: o.Now, Start: o.Start, End: o.End, Sources: o.Sources, Wait: o.Wait, Trigger: o.Trigger, Redo: o.Redo,
	}
	if x := o.kin.redo; x != nil {
		sent.Retry = &retryOrder{x.spared, x.settled, x.sources, x.backfill, x.failedStep}
	}
	sent.gather(r.flow, map[*Flow]bool{})
	r.flow.library.texts.Range(func(path, text any) bool {
		sent.Files[sent.relative(path.(string))] = text.(string)
		return true
	})
	return sent, sent.setParams(o.Params)
}

func (o *order) setParams(params map[string]any) error {
	o.Params = map[string]stored.Value{}
	for name, given := range params {
		value, err := values.Of(given)
		if err != nil {
			return invalid{errors.New("parameter " + name + ": " + err.Error())}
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
func (o *order) gather(flow *Flow, seen map[*Flow]bool) {
	seen[flow] = true
	for _, node := range flowfile.Flatten(flow.file.Nodes) {
		d := flow.draft(node, later)
		if d.script != nil {
			for path, text := range d.script.Helpers {
				o.Helpers[o.relative(path)] = text
			}
		}
		if calls, ok := d.impl.(*subflow); ok && d.Known("flow") {
			if child, err := flow.library.flow(string(calls.Flow)); err == nil && !seen[child] {
				o.gather(child, seen)
			}
		}
		for field := range d.pending {
			if named := node.Fields.Get(field); field == "flow" || strings.HasSuffix(field, "_file") {
				fixed, _, _ := strings.Cut(named.Text, "{")
				o.gatherFolder(flow, filepath.Join(named.Dir(), filepath.Dir(fixed+"x")), seen)
			}
		}
	}
}

// gatherFolder takes all that a path with a variable in it could name.
func (o *order) gatherFolder(flow *Flow, dir string, seen map[*Flow]bool) {
	dir, _ = filepath.Abs(dir)
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error { // what cannot be read is left to the worker
		switch extension := filepath.Ext(path); {
		case err != nil || path != dir && entry.IsDir() && entry.Name()[0] == '.':
			return fs.SkipDir
		case slices.Contains([]string{".sql", ".py", ".star"}, extension):
			if text, err := flow.library.text(path); err == nil && extension != ".sql" {
				o.Helpers[o.relative(path)] = text
			}
		case (extension == ".yaml" || extension == ".yml") && entry.Name() != project.FileName:
			if child, err := flow.library.flow(path); err == nil && !seen[child] {
				o.gather(child, seen)
			}
		}
		return nil
	})
}

// open loads the order's flow on a worker, whose own copy of the project, if it names one, is in dir.
func (o *order) open(dir string, options Options) (*run, error) {
	if _, err := os.Stat(o.Dir); dir == "" && err != nil {
		dir = ProjectDir(".")
	}
	dir, _ = filepath.Abs(cmp.Or(dir, o.Dir))
	pinned, faults := project.Parse(dir, o.Project)
	if len(faults) > 0 {
		return nil, invalid(faults)
	}
	files := &library{types: Types(), read: textfile.Read, project: pinned, helpers: map[string]string{}}
	for path, text := range o.Files {
		files.texts.Store(filepath.Join(dir, path), text)
	}
	for path, text := range o.Helpers {
		files.helpers[filepath.Join(dir, path)] = text
	}
	flow, err := files.flow(filepath.Join(dir, o.Flow))
	if err != nil {
		return nil, err
	}
	options.Tenant, options.Now, options.Start, options.End, options.Sources = o.Tenant, o.Now, o.Start, o.End, o.Sources
	options.Wait, options.Trigger, options.Redo, options.Params = o.Wait, o.Trigger, o.Redo, map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(o.Params)) {
		if options.Params[name], err = o.Params[name].Get(); err != nil {
			return nil, err
		}
	}
	if x := o.Retry; x != nil {
		options.kin.redo = &redo{spared: x.Spared, settled: x.Settled, sources: x.Sources, backfill: x.Backfill, failedStep: x.FailedStep}
	}
	r := newRun(flow, options)
	r.info.ID, r.tally.result.RunID = o.RunID, o.RunID
	return r, nil
}
