package exec

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// scopeAt runs the configurators that read the cursor again, with another.
func (p *pass) scopeAt(ctx context.Context, b bound, source string) sourceScope {
	key := b.key()
	if key == p.overall.key() {
		return sourceScope{table: p.vars}
	}
	key += strconv.Itoa(len(p.configured))
	if known, ok := p.tables[key]; ok {
		return known
	}
	found := sourceScope{table: p.Base.Clone()}
	for _, name := range []string{vars.StartDate, vars.EndDate} {
		if entry, ok := p.vars.Get(name); ok {
			found.table.Put(name, entry)
		}
	}
	p.putBound(found.table, b)
	for _, configurator := range p.configured {
		if err := configurator.replay(ctx, found.table); err != nil {
			return sourceScope{err: configurator.node.Fault(fmt.Errorf("with the cursor of source %q: %w", source, err))}
		}
	}
	p.tables[key] = found
	return found
}

// agreeOnVariables compares the variables of the target's sources. Those on which all agree become the pass's own.
func (p *pass) agreeOnVariables() {
	var tables []*vars.Table
	for _, t := range p.tasks {
		for _, track := range t.tracks {
			if track.follower == p.leader && track.table != nil && t.usesCursor() && len(t.in) == 0 {
				tables = lists.AppendNew(tables, track.table)
			}
		}
	}
	if len(tables) == 0 {
		return
	}
	p.differing = map[string]bool{}
	agreed := tables[0].All()
	maps.DeleteFunc(agreed, func(_ string, entry vars.Entry) bool { return entry.Lineage&vars.FromCursor == 0 })
	for name, entry := range agreed {
		p.differing[name] = slices.ContainsFunc(tables[1:], func(table *vars.Table) bool {
			other, _ := table.Get(name)
			return !reflect.DeepEqual(entry.Value, other.Value)
		})
	}
	if len(tables) > 1 || tables[0] == p.vars {
		return
	}
	for name, entry := range agreed {
		p.vars.Put(name, entry)
	}
	point, points := agreed[vars.LastDataPoint], agreed[vars.LastDataPoints]
	p.overall.point = point.Value
	p.overall.points, _ = points.Value.(*values.Dict)
	for _, t := range p.all {
		if t.bound && !t.skipped && t.group == nil && t.vars == p.vars && p.lineageIn(t.draft)&vars.FromCursor != 0 {
			t.decode()
		}
	}
}

// refuseDiffering keeps a variable that differs between sources to their own query.
func (t *task) refuseDiffering() error {
	p := t.pass
	if t.node.Type.Role == nodes.Configurator || t.skipped || t.spared || p.leader == nil || p.leader.sourceColumn == "" || t.node.Type.Role == nodes.Rows && len(t.tracks) > 0 {
		return nil
	}
	for _, mention := range t.draft.Uses {
		names := []string{mention.Name}
		if entry, _ := p.vars.Get(mention.Name); mention.Kind == bind.InSQL && entry.Origin == template.Variable {
			names = append(names, template.Names(values.Text(entry.Value))...)
		}
		if slices.ContainsFunc(names, func(name string) bool { return p.differing[name] }) {
			return t.node.Fault(mention.Pos.Errorf("{%s} differs between the sources, each of which has its own cursor, so only their extract's query may use it\n"+
				"the sources are %s", mention.Name, units.Names(p.leader.listedSources())))
		}
	}
	return nil
}
