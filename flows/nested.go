package flows

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/starflow-etl/starflow/internal/base/secrets"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
)

// within returns a run of one of a node's lists, which starts from these variables.
func (r *run) within(node *flowfile.Node, field string, base *vars.Table) (*run, error) {
	return r.over(node.Bodies[field], base)
}

func (r *run) over(list []*flowfile.Node, base *vars.Table) (*run, error) {
	inner, file, settings := *r, *r.flow.file, *r.settings
	file.Nodes, settings.target = list, nil
	inner.flow = &Flow{file: &file, project: r.flow.project, library: r.flow.library}
	inner.base, inner.settings, inner.nested = base, &settings, true
	inner.options.Inputs, inner.options.Outputs, inner.options.Until = nil, nil, ""
	var err error
	inner.graph, err = inner.newGraph()
	return &inner, err
}

// runBody runs one of the node's lists, for an item's key or "". The pass may be nil where there is an error.
func (t *task) runBody(ctx context.Context, field, item string, base *vars.Table, counts *tally, earlier *prior) (*pass, error) {
	inner, err := t.pass.within(t.node, field, base)
	if err != nil {
		return nil, err
	}
	inner.tally, inner.place = counts, t.pass.place+"/"+t.node.ID+"/"+item
	inner.survey = inner.newSurvey(base)
	p := inner.newPass(t.pass.step)
	p.selection, p.prior = t.pass.selection, earlier
	return p, p.complete(ctx)
}

// sets are the variables that the pass's own nodes have set.
func (p *pass) sets() map[string]vars.Entry {
	entries := map[string]vars.Entry{}
	if p == nil {
		return entries
	}
	for _, t := range p.configured {
		for _, name := range slices.Concat(t.sets.Keys(), slices.Collect(maps.Keys(t.entries))) {
			if vars.IsVariable(name) {
				entries[name], _ = p.vars.Get(name)
			}
		}
	}
	return entries
}

// flatten turns the failure of nodes within another into text, so that the outer one is blamed.
func flatten(err error, masker *secrets.Masker) error {
	if err == nil {
		return nil
	}
	return errors.New(publish(err, masker).Error())
}

// bodies surveys the lists within a node.
func (s *survey) bodies(d *draft) (inner []*survey) {
	for _, field := range d.BodyFields() {
		expected := s.expected.Clone()
		if _, loops := d.impl.(*foreach); loops {
			putItem(expected, d.ID, vars.Entry{Lineage: s.lineageIn(d)})
		}
		if r, err := s.run.within(d.Node, field, s.run.base); err == nil {
			r.survey = r.newSurvey(expected)
			r.survey.open = r.survey.open || s.open
			inner = append(inner, r.survey)
		}
	}
	return inner
}

// all lists the survey and those of every list within it.
func (s *survey) all() []*survey {
	all := []*survey{s}
	for _, d := range s.inOrder() {
		for _, inner := range s.bodies(d) {
			all = append(all, inner.all()...)
		}
	}
	return all
}

// noteBodies adds what the nodes within a node use and set.
func (f *Flow) noteBodies(d *draft) {
	within := d.Within()
	_, loops := d.impl.(*foreach)
	for _, field := range d.BodyFields() {
		for _, node := range d.Bodies[field] {
			if node.Type.New == nil {
				continue
			}
			inner := f.draft(node, later)
			for _, mention := range inner.uses {
				id, _ := vars.ActivityOf(mention.Name)
				if !slices.ContainsFunc(within, func(n *flowfile.Node) bool { return n.ID == id && id != mention.Name }) {
					mention.kind = inBody
					d.uses = append(d.uses, mention)
				}
			}
			if d.assigns = append(d.assigns, inner.assigns...); inner.script != nil && !loops {
				d.assigns = append(d.assigns, inner.script.Sets...)
			}
		}
	}
}
