package flows

import (
	"fmt"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/template"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
)

// agenda holds what is left of a run's first phase: the configurators, and the
// reading of the cursor, which waits for any that the target's own fields need.
type agenda struct {
	survey        *survey
	configurators []*draft
	cursor        bool
}

func (s *survey) agenda() *agenda {
	return &agenda{s, slices.Clone(s.configurators), s.run.settings.target != nil}
}

func (a *agenda) empty() bool { return len(a.configurators) == 0 && !a.cursor }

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

// next removes and returns the step that should run now: a configurator, or nil
// for the reading of the cursor. defined holds the variables set so far.
func (a *agenda) next(defined *vars.Table) (*draft, error) {
	best, least := -1, surely
	if a.cursor {
		least = a.cursorWait(defined)
	}
	for i, configurator := range a.configurators {
		if w := a.waitOf(configurator, a.survey.of(flowfile.Needed(configurator.Node)), defined); w < least {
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
func (a *agenda) cursorWait(defined *vars.Table) wait {
	target := a.survey.drafts[a.survey.target()]
	if target == nil {
		return first
	}
	result := a.waitOf(nil, []*draft{target}, defined)
	if result == ready && !slices.ContainsFunc(target.uses, func(mention use) bool {
		entry, _ := defined.Get(mention.Name)
		return entry.Origin == template.Variable
	}) {
		return first
	}
	return result
}

// waitOf weighs a step, given the nodes that it would run.
func (a *agenda) waitOf(step *draft, needed []*draft, defined *vars.Table) wait {
	result := ready
	if step != nil && setsUnseen(step) {
		result = first
	}
	for _, d := range needed {
		if d != step && slices.Contains(a.configurators, d) {
			return surely
		}
		for _, mention := range d.uses {
			w := a.waitFor(mention.Name, step, defined)
			if w == surely && mention.kind == inScript && slices.Contains(d.script.Assigns, mention.Name) {
				w = perhaps // the script may only be using the name for itself
			}
			if w > ready {
				result = max(result, w)
			}
		}
	}
	return result
}

func (a *agenda) waitFor(name string, step *draft, defined *vars.Table) wait {
	if a.cursor && (name == vars.LastDataPoint || name == vars.LastDataPoints) {
		return surely
	}
	result := ready
	_, known := defined.Get(name)
	for _, other := range a.configurators {
		switch {
		case other == step:
		case other.script != nil && slices.Contains(other.script.Sets, name):
			return surely
		case !known && setsUnseen(other):
			result = perhaps
		}
	}
	return result
}

// setsUnseen reports whether a configurator may set names that its text does not show.
func setsUnseen(configurator *draft) bool {
	return configurator.script == nil || configurator.script.SetsOthers
}

func (a *agenda) circle() error {
	var steps []string
	for _, configurator := range a.configurators {
		steps = append(steps, fmt.Sprintf("configurator %q", configurator.ID))
	}
	if a.cursor {
		return a.survey.target().Fault(fmt.Errorf("LastDataPoint is read from this node's table, whose fields wait for %s\n"+
			"set them in a configurator that does not read LastDataPoint", strings.Join(append(steps, "LastDataPoint"), " and ")))
	}
	return a.configurators[0].Fault(fmt.Errorf("%s wait for each other's variables\nmove what both need into one of them", strings.Join(steps, " and ")))
}

// rehearse finds a circle in the first phase without running it.
func (s *survey) rehearse() error {
	for agenda := s.agenda(); !agenda.empty(); {
		if _, err := agenda.next(s.expected); err != nil {
			return err
		}
	}
	return nil
}
