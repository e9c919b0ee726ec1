package exec

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/starflow-etl/starflow/host"
	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/template"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/internal/runtime/plan"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

func (t *task) ScriptOptions() host.Options {
	log := t.Logger()
	return host.Options{
		Modules: t.pass.options.Modules, Worker: t.pass.options.Worker, Secret: t.pass.Masker.AddPassword, Derived: t.pass.Masker.Add,
		Print: func(line string) {
			line = t.pass.Masker.Mask(line)
			if t.quiet.Load() {
				log.Debug(line)
			} else {
				log.Info(line)
			}
		},
	}
}

func (t *task) Helpers() map[string]string { return t.draft.Script.Helpers }

func (t *task) ScriptRequest() host.Request {
	request := t.pass.scriptRequest(t.vars)
	for _, input := range t.inputs {
		request.Inputs = append(request.Inputs, input.RecordReader)
	}
	return request
}

func (p *pass) scriptRequest(table *vars.Table) host.Request {
	request := host.Request{Variables: map[string]any{}, Env: p.View.Env, Secrets: p.Masker.Secrets(), Now: p.info.Now}
	for name, entry := range table.All() {
		if !project.IsEnv(name) && vars.IsVariable(name) && entry.Fault == nil {
			request.Variables[name] = entry.Value
		}
	}
	return request
}

func (t *task) ExplainScriptError(err error) error {
	if failure, ok := errors.AsType[*host.Error](err); ok && failure.Name != "" {
		if hint := t.pass.ExplainMissing(failure.Name); hint != "" {
			failure.Hint = hint
		}
	}
	return err
}

func (t *task) Configure(ctx context.Context, session *host.Session) error {
	t.session = session
	result, err := session.Run(ctx, t.ScriptRequest())
	if err != nil {
		return t.ExplainScriptError(err)
	}
	t.derive(result.Read...)
	for name, value := range result.Variables.All() {
		if err := t.SetVariable(name, value); err != nil {
			return err
		}
	}
	return nil
}

// derive notes that what a configurator sets may depend on these variables.
func (t *task) derive(names ...string) {
	for _, name := range names {
		t.pass.noteRead(t.node, name)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.lineage |= plan.Outlook{Expected: t.pass.vars}.LineageOf(names...)
}

// noteRead remembers who used a variable, in case a configurator sets it later.
func (p *pass) noteRead(node *flowfile.Node, name string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.readers[name] = lists.AppendNew(p.readers[name], node)
}

func (t *task) SetVariable(name string, given any) error {
	p := t.pass
	if t.node.Type.Role != nodes.Configurator {
		return errors.New("only a node whose role is Configurator may set a variable")
	}
	value, err := values.Of(given)
	if err != nil {
		return fmt.Errorf("variable %s: %w", name, err)
	}
	if err := p.vars.CheckSet(name, t.node.ID); err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	needed := flowfile.Needed(t.node)
	if at := slices.IndexFunc(p.readers[name], func(reader *flowfile.Node) bool { return !needed[reader] }); at >= 0 {
		return fmt.Errorf("the script sets %s, but %q has already used its earlier value\nadd `after: [%s]` to that node", name, p.readers[name][at].ID, t.node.ID)
	}
	p.configured = lists.AppendNew(p.configured, t)
	t.put(p.vars, name, value)
	t.sets.Set(name, value)
	return nil
}

// put adds one of the configurator's variables to a table, and masks any password in it.
func (t *task) put(table *vars.Table, name string, value any) {
	searched, _ := t.sets.Get(name) // each source may get the same long list of connections again
	if text, ok := value.(string); ok && searched != any(text) {
		for _, password := range connstr.Passwords(text) {
			t.pass.Masker.AddPassword(password)
		}
	}
	lineage := t.lineage
	for _, in := range t.in {
		lineage |= t.pass.outlook().Feeding(in.from.node)
	}
	table.Put(name, vars.Entry{
		Value: value, Origin: template.Variable, Setter: t.node.ID, Dir: filepath.Dir(t.pass.Flow.File.Path), Lineage: lineage,
	})
}

// replay sets the configurator's variables in one source's table, evaluating
// its script again if it reads the cursor.
func (t *task) replay(ctx context.Context, table *vars.Table) error {
	if err := t.replayEntries(table); err != nil {
		return err
	}
	sets := &t.sets
	if t.lineage&vars.FromCursor != 0 {
		if t.session == nil {
			return errors.New("this configurator reads the cursor, and only a script can be evaluated again for each source")
		}
		t.quiet.Store(true)
		result, err := t.session.Run(ctx, t.pass.scriptRequest(table))
		if err != nil {
			return t.ExplainScriptError(err)
		}
		sets = result.Variables
	}
	for name, value := range sets.All() {
		if err := table.CheckSet(name, t.node.ID); err != nil {
			return err
		}
		t.put(table, name, value)
	}
	return nil
}
