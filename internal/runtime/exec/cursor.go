package exec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/cursor"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/plan"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// cursors is a pass's knowledge of how far its sinks have been loaded.
type cursors struct {
	// scale is nil in a flow that is not incremental, and since is the run's --since.
	scale *cursor.Scale
	since cursor.Point
	// leader is the incremental target, or nil where no target is read.
	leader    *follower
	followers []*follower
	// remembers means that some sink must not be given a row twice.
	remembers bool
	// sample is a position, whose type incremental.initial is given.
	sample any
	// overall is the pass's own LastDataPoint. tables has the variables for each, by its key.
	overall bound
	tables  map[string]sourceScope
	// differing are the variables on which the target's sources disagree.
	differing map[string]bool
}

// bound is LastDataPoint, with LastDataPoints.
type bound struct {
	point  any
	points *values.Dict
}

func (b bound) key() string { return ledger.Digest(ledger.Value{Any: b.point}, values.JSON(b.points)) }

// sourceScope is the variables as one source sees them, or why it has none.
type sourceScope struct {
	table *vars.Table
	err   error
}

// checkRewind refuses --since and --full-refresh where they can mean nothing.
func (r *Run) checkRewind() error {
	o := r.options
	if o.Since == "" && !o.FullRefresh {
		return nil
	}
	calls := slices.ContainsFunc(flowfile.Flatten(r.Flow.File.Nodes), func(node *flowfile.Node) bool {
		return node.Type.Role == nodes.Sink && r.Flow.Draft(node, bind.Later).Control().RunsFlow
	})
	switch {
	case o.Since != "" && o.FullRefresh:
		return errors.New("give --since or --full-refresh, not both")
	case r.Settings.Incremental == nil && !calls && len(r.callers) == 0:
		return errors.New("--since and --full-refresh apply to a flow that has `incremental`, and this one has none")
	}
	return nil
}

func (p *pass) setScale() (err error) {
	if p.Settings.Incremental == nil {
		return nil
	}
	p.scale, p.tables = cursor.NewScale(p.Settings.Incremental, p.Settings.Zone), map[string]sourceScope{}
	if p.options.Since != "" {
		p.since, err = p.scale.Parse(p.options.Since)
	}
	if err != nil {
		return fault.Invalidf("--since: %w", err)
	}
	return nil
}

// readCursors sets LastDataPoint for the configurators' first run, which fixes the list of sources.
func (p *pass) readCursors(ctx context.Context) error {
	target := p.plan.Target()
	var overall start
	if _, replaced := p.standIns.Outputs[p.standIns.Prefix+target.ID]; !replaced && p.standIns.Sinks == nil {
		holder := p.newTask(p.Flow.Draft(target, bind.Later))
		if err := fault.Invalid(holder.bind(ctx)).OrNil(); err != nil {
			return err
		}
		if err := plan.RefuseMany(holder.draft, vars.FromCursor); err != nil {
			return fault.Invalid{target.Fault(err)}
		}
		if !holder.skipped {
			leader, err := p.newFollower(ctx, holder)
			if err != nil {
				return target.Fault(fmt.Errorf("cannot read LastDataPoint: %w", err))
			}
			leader.findReaders(p.plan.Outlook)
			p.leader, overall.Progress = leader, leader.furthest()
		}
	}
	for _, position := range overall.Progress.Groups {
		p.sample = position.At.Any
	}
	overall.limit, overall.exact = p.since, true
	var err error
	p.overall, err = p.boundOf(&overall)
	p.putBound(p.vars, p.overall)
	return target.Fault(err)
}

// furthest has the greatest position of each group, over all the sources that are known.
func (f *follower) furthest() ledger.Progress {
	all := ledger.Progress{Groups: map[string]ledger.Position{}}
	for _, reading := range f.Readings {
		for _, source := range f.Sources(reading) {
			reading.Source = source
			found, _ := f.Of(reading, func() []string { return nil }) // its error waits until the source is read
			for name, position := range found.Progress.Groups {
				if f.Scale.Compare(f.Scale.Point(position.At.Any), f.Scale.Point(all.Groups[name].At.Any)) > 0 {
					all.Groups[name] = ledger.Position{At: position.At}
				}
			}
		}
	}
	return all
}

func (p *pass) setOf(progress ledger.Progress) (*cursor.Set, error) {
	var found []nodes.Cursor
	for _, name := range slices.Sorted(maps.Keys(progress.Groups)) {
		group := nodes.Cursor{Value: progress.Groups[name].At.Any}
		if name != "" {
			group.Group = name
		}
		found = append(found, group)
	}
	set, err := cursor.NewSet(p.Settings.Incremental, p.Settings.Zone, found)
	if err == nil && len(set.Groups()) == 0 {
		set.StartLike(p.sample)
	}
	return set, err
}

// boundOf is what scripts and queries are told of a start.
func (p *pass) boundOf(s *start) (b bound, err error) {
	progress, limit := s.Progress, s.limit
	if given := p.options.LastDataPoint; given != nil {
		value, err := values.Of(given)
		if err != nil {
			return b, fmt.Errorf("LastDataPoint: %w", err)
		}
		progress, limit = ledger.Progress{Groups: map[string]ledger.Position{"": {At: ledger.Value{Any: value}}}}, cursor.Point{}
	}
	set, err := p.setOf(progress)
	if err != nil {
		return b, err
	}
	if !s.exact {
		limit = p.scale.Minus(limit, p.scale.Reach())
	}
	lower := func(value any) any {
		if limit.Class == cursor.None || value == nil || p.scale.Compare(p.scale.Point(value), limit) <= 0 {
			return value
		}
		return set.Like(limit.Value, value)
	}
	b.point, err = set.Overall()
	b.point = lower(b.point)
	if err != nil || p.scale.By == "" {
		return b, err
	}
	points, err := set.Points()
	b.points = &values.Dict{}
	for name, point := range points.All() {
		b.points.Set(name, lower(point))
	}
	return b, err
}

func (p *pass) putBound(table *vars.Table, b bound) {
	table.Put(vars.LastDataPoint, vars.Entry{Value: b.point, Origin: template.System, Lineage: vars.FromCursor})
	if b.points != nil {
		table.Put(vars.LastDataPoints, vars.Entry{Value: b.points, Origin: template.System, Lineage: vars.FromCursor})
	}
}

func (t *task) Incremental() *builtin.Incremental {
	p := t.pass
	if p.scale == nil {
		return nil
	}
	incremental := &builtin.Incremental{
		Column: p.scale.Column, SourceCursor: cmp.Or(p.scale.SourceCursor, p.scale.Column), By: p.groupColumn(),
		IsTarget: t.isTarget(), FiltersTable: t.node == p.plan.TableSource, Nulls: "load",
	}
	incremental.Followed = t.follower != nil && !t.follower.book.local
	incremental.FollowsOn = t.usesCursor() && len(t.tracks) > 0
	for _, own := range t.tracks {
		incremental.FollowsOn = incremental.FollowsOn && own.start.Known && !p.options.FullRefresh
	}
	// A sink that keeps no record of them would be given the same rows on every run.
	unrecorded := func(n *need) bool {
		return n.sink.draft.Appends() && (n.sink.follower == nil || !n.sink.follower.drops)
	}
	if p.scale.Nulls == "ignore" {
		incremental.Nulls = "ignore"
	} else if slices.ContainsFunc(t.needs, unrecorded) {
		incremental.Nulls = "report"
	}
	for name, entry := range p.vars.All() {
		if entry.Lineage&vars.FromCursor != 0 {
			incremental.Variables = append(incremental.Variables, name)
		}
	}
	return incremental
}

// groupColumn is the column that tells the target's cursors apart, or "".
func (p *pass) groupColumn() string {
	if p.scale.By != "" || p.leader == nil {
		return p.scale.By
	}
	return p.leader.sourceColumn
}
