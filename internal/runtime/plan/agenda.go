package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
)

// Agenda holds what is left of a run's first phase: the configurators, and the
// reading of the cursor, which waits for any that the target's own fields need.
type Agenda struct {
	plan          *Plan
	configurators []*bind.Draft
	cursor        bool
}

// Agenda is the whole of the first phase.
func (p *Plan) Agenda() *Agenda {
	return &Agenda{p, slices.Clone(p.Configurators), p.Target() != nil}
}

// Empty reports whether nothing is left.
func (a *Agenda) Empty() bool { return len(a.configurators) == 0 && !a.cursor }

// wait is how strongly a step depends on what is left.
type wait int

const (
	// first is a step that is ready, and may set names that others read unseen.
	first wait = iota
	ready
	// perhaps is a step that lacks a name which another may set.
	perhaps
	surely
)

// Next removes and returns the step that should run now: a configurator, or nil
// for the reading of the cursor. defined holds the variables set so far.
func (a *Agenda) Next(defined *vars.Table) (*bind.Draft, error) {
	best, least := -1, surely
	if a.cursor {
		least = a.cursorWait(defined)
	}
	for i, configurator := range a.configurators {
		if w := a.waitOf(configurator, a.plan.Of(flowfile.Needed(configurator.Node)), defined); w < least {
			best, least = i, w
		}
	}
	switch {
	case least == surely:
		return nil, a.circle()
	case best < 0:
		a.cursor = false
		return nil, nil
	}
	configurator := a.configurators[best]
	a.configurators = slices.Delete(a.configurators, best, best+1)
	return configurator, nil
}

// cursorWait puts the cursor first unless the target uses a variable that a configurator could set.
func (a *Agenda) cursorWait(defined *vars.Table) wait {
	target := a.plan.Drafts[a.plan.Target()]
	if target == nil {
		return first
	}
	result := a.waitOf(nil, []*bind.Draft{target}, defined)
	if result == ready && !slices.ContainsFunc(target.Uses, func(mention bind.Use) bool {
		entry, _ := defined.Get(mention.Name)
		return entry.Origin == template.Variable
	}) {
		return first
	}
	return result
}

// waitOf weighs a step, given the nodes that it would run.
func (a *Agenda) waitOf(step *bind.Draft, needed []*bind.Draft, defined *vars.Table) wait {
	result := ready
	if step != nil && setsUnseen(step) {
		result = first
	}
	for _, d := range needed {
		if d != step && slices.Contains(a.configurators, d) {
			return surely
		}
		for _, mention := range d.Uses {
			w := a.waitFor(mention.Name, step, defined)
			if w == surely && mention.Kind == bind.InScript && slices.Contains(d.Script.Assigns, mention.Name) {
				w = perhaps // the script may only be using the name for itself
			}
			if w > ready {
				result = max(result, w)
			}
		}
	}
	return result
}

func (a *Agenda) waitFor(name string, step *bind.Draft, defined *vars.Table) wait {
	if a.cursor && (name == vars.LastDataPoint || name == vars.LastDataPoints) {
		return surely
	}
	result := ready
	_, known := defined.Get(name)
	for _, other := range a.configurators {
		switch {
		case other == step:
		case other.Script != nil && slices.Contains(other.Script.Sets, name):
			return surely
		case !known && setsUnseen(other):
			result = perhaps
		}
	}
	return result
}

// setsUnseen reports whether a configurator may set names that its text does not show.
func setsUnseen(configurator *bind.Draft) bool {
	return configurator.Script == nil || configurator.Script.SetsOthers
}

func (a *Agenda) circle() error {
	var steps []string
	for _, configurator := range a.configurators {
		steps = append(steps, fmt.Sprintf("configurator %q", configurator.ID))
	}
	if a.cursor {
		return a.plan.Target().Fault(fmt.Errorf("LastDataPoint is read from this node's table, whose fields wait for %s\n"+
			"set them in a configurator that does not read LastDataPoint", strings.Join(append(steps, "LastDataPoint"), " and ")))
	}
	return a.configurators[0].Fault(fmt.Errorf("%s wait for each other's variables\nmove what both need into one of them", strings.Join(steps, " and ")))
}

// rehearse finds a circle in the first phase without running it.
func (p *Plan) rehearse() error {
	for agenda := p.Agenda(); !agenda.Empty(); {
		if _, err := agenda.Next(p.Expected); err != nil {
			return err
		}
	}
	return nil
}
