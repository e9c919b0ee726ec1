package flows

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/cursor"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// cursors is a pass's knowledge of how far the target has been loaded.
type cursors struct {
	// set is nil in a flow that is not incremental.
	set *cursor.Set
	// sourceColumn is the target's column by which each source has its own cursor, or "".
	sourceColumn string
	// holder is the target's task, or nil where no target is read.
	holder *task

	scopesMu sync.Mutex
	scopes   map[string]sourceScope
}

// sourceScope is the variables as one source sees them, or why it has none.
type sourceScope struct {
	table *vars.Table
	err   error
}

// groupColumn is the column that tells the target's cursors apart, or "".
func (p *pass) groupColumn() string { return cmp.Or(p.settings.Incremental.By, p.sourceColumn) }

// readCursors sets LastDataPoint.
func (p *pass) readCursors(ctx context.Context) (err error) {
	target := p.survey.target()
	p.sourceColumn, _ = p.survey.sourceColumn() // the survey has reported its error
	if _, replaced := p.options.Outputs[target.ID]; !replaced && p.options.LastDataPoint == nil && p.inspect == nil {
		p.holder = &task{pass: p, node: target, draft: p.flow.draft(target, later)}
		if err := invalid(p.holder.bind(ctx)).orNil(); err != nil {
			return err
		}
	}
	if p.set, err = p.query(ctx, nil); err != nil {
		return target.Fault(err)
	}
	return target.Fault(p.putCursor(p.vars, p.set, p.set.Overall))
}

func (p *pass) query(ctx context.Context, scope []db.Match) (*cursor.Set, error) {
	settings := p.settings.Incremental
	var found []db.Cursor
	if p.options.LastDataPoint != nil {
		given, err := values.Of(p.options.LastDataPoint)
		if err != nil {
			return nil, fmt.Errorf("LastDataPoint: %w", err)
		}
		found = []db.Cursor{{Value: given}}
	}
	if p.holder != nil && !p.holder.skipped {
		query := db.CursorQuery{Column: settings.Column, By: p.groupColumn(), Scope: scope, Ceiling: p.ceiling()}
		var err error
		if found, err = p.holder.draft.impl.(builtin.Target).Cursors(ctx, p.holder, query); err != nil {
			return nil, fmt.Errorf("cannot read LastDataPoint: %w", err)
		}
		var odd oddRows
		for _, group := range found {
			odd.add(values.Text(group.Group), group.Future, group.Nulls)
		}
		if scope == nil {
			odd.report(p)
		}
	}
	return cursor.NewSet(settings, p.settings.zone, found)
}

func (p *pass) putCursor(table *vars.Table, set *cursor.Set, point func() (any, error)) error {
	value, err := point()
	table.Put(vars.LastDataPoint, vars.Entry{Value: value, Origin: template.System, Lineage: vars.FromCursor})
	if err != nil || p.settings.Incremental.By == "" {
		return err
	}
	points, err := set.Points()
	table.Put(vars.LastDataPoints, vars.Entry{Value: points, Origin: template.System, Lineage: vars.FromCursor})
	return err
}

// ownCursors reports whether the node's sources each have their own cursor.
func (t *task) ownCursors() bool {
	p := t.pass
	return p.sourceColumn != "" && readingOf(t.draft).SourceColumn == p.sourceColumn && flowfile.Upstream(p.survey.target())[t.node]
}

func (t *task) ScopeOf(source string) (nodes.Scope, error) {
	t.pass.scopesMu.Lock()
	defer t.pass.scopesMu.Unlock()
	if own, ok := t.pass.scopes[source]; ok && t.ownCursors() {
		return scope{t, own.table}, own.err
	}
	return t, nil
}

// evaluate runs the configurators that read the cursor again, with one source's.
func (p *pass) evaluate(ctx context.Context, source string) (*vars.Table, error) {
	table := p.base.Clone()
	for _, name := range []string{vars.StartDate, vars.EndDate} {
		if entry, ok := p.vars.Get(name); ok {
			table.Put(name, entry)
		}
	}
	set, point := p.set, func() (any, error) { return p.set.Of(source) }
	if p.options.LastDataPoint != nil {
		point = set.Overall
	} else if !strings.EqualFold(p.groupColumn(), p.sourceColumn) {
		var err error
		if set, err = p.query(ctx, []db.Match{{Column: p.sourceColumn, Values: []string{source}}}); err != nil {
			return nil, err
		}
		point = set.Overall
	}
	if err := p.putCursor(table, set, point); err != nil {
		return nil, err
	}
	for _, configurator := range p.configured {
		if err := configurator.replay(ctx, table); err != nil {
			return nil, configurator.node.Fault(fmt.Errorf("with the cursor of source %q: %w", source, err))
		}
	}
	return table, nil
}

// compareSources evaluates the variables for each source of the listed nodes.
// Those on which all agree become the pass's own; it returns the others.
func (p *pass) compareSources(ctx context.Context, list []*flowfile.Node) (differing map[string]bool, err error) {
	scopes := map[string]sourceScope{}
	var agreed map[string]vars.Entry
	differing = map[string]bool{}
	for _, node := range list {
		t := p.tasks[node]
		if !t.ownCursors() || t.skipped {
			continue
		}
		for _, database := range t.databases {
			if _, done := scopes[database.Name]; done || !t.Selected(database.Name) {
				continue
			}
			table, err := p.evaluate(ctx, database.Name)
			if scopes[database.Name] = (sourceScope{table, err}); ctx.Err() != nil || err != nil && !readingOf(t.draft).Continues {
				return nil, cmp.Or(err, context.Cause(ctx))
			} else if err != nil {
				continue
			}
			entries := table.All()
			if agreed == nil {
				agreed = entries
			}
			for name, entry := range agreed {
				if entry.Lineage&vars.FromCursor != 0 && !reflect.DeepEqual(entry.Value, entries[name].Value) {
					differing[name] = true
				}
			}
		}
	}
	for name, entry := range agreed {
		if !differing[name] {
			p.vars.Put(name, entry)
		}
	}
	if len(scopes) > 0 {
		p.scopesMu.Lock()
		defer p.scopesMu.Unlock()
		p.scopes = scopes
	}
	return differing, nil
}

// refuseDiffering keeps a variable that differs between sources to their own query.
func (t *task) refuseDiffering(differing map[string]bool) error {
	if t.node.Type.Role == nodes.Configurator {
		return nil
	}
	for _, mention := range t.draft.uses {
		if t.ownCursors() && (mention.kind == inSQL || mention.kind == inConnection) {
			continue
		}
		names := []string{mention.Name}
		if entry, _ := t.pass.vars.Get(mention.Name); mention.kind == inSQL && entry.Origin == template.Variable {
			names = append(names, template.Names(values.Text(entry.Value))...)
		}
		if slices.ContainsFunc(names, func(name string) bool { return differing[name] }) {
			return t.node.Fault(mention.Pos.Errorf("{%s} differs between the sources, each of which has its own cursor, so only their extract's query may use it\n"+
				"the sources are %s", mention.Name, units.Names(slices.Sorted(maps.Keys(t.pass.scopes)))))
		}
	}
	return nil
}

func (t *task) Incremental() *builtin.Incremental {
	p := t.pass
	if p.set == nil {
		return nil
	}
	settings := p.settings.Incremental
	incremental := &builtin.Incremental{
		Column: settings.Column, By: p.groupColumn(), IsTarget: p.isTarget(t.node),
		FiltersTable: t.node == p.survey.tableSource, ReportNulls: settings.Nulls != "ignore" && p.inspect == nil,
	}
	if p.holder != nil {
		incremental.Appends = effectOf(p.holder.draft).Appends
	}
	for name, entry := range p.vars.All() {
		if entry.Lineage&vars.FromCursor != 0 {
			incremental.Variables = append(incremental.Variables, name)
		}
	}
	return incremental
}
