package flows

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"

	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/history"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
)

// overlap is how the rows of another run relate to those of a retry.
type overlap int

const (
	apart overlap = iota
	touching
	covering
)

// compare looks among the flow's later runs for one that did the retry's work, or may have.
func (x *redo) compare(r *run, others []*history.Run) (unsafe error) {
	var own ledger
	own.describe(r)
	var wanted []string // nil for every source
	if !slices.ContainsFunc(x.sinks, func(sink *draft) bool { return len(x.settled[sink.ID].Lacks) == 0 }) {
		for _, names := range x.sources {
			wanted = append(wanted, names...)
		}
	}
	if wanted == nil {
		wanted = own.Sources
	}
	for _, other := range others {
		var theirs ledger
		if err := unmarshal(other.Ledger, &theirs); err != nil {
			return err
		}
		read := func(name string) bool { return len(theirs.Sources) == 0 || slices.Contains(theirs.Sources, name) }
		sameParams := len(own.Params)+len(theirs.Params) == 0 || reflect.DeepEqual(own.Params, theirs.Params)
		if !theirs.Wrote || !sameParams || wanted != nil && !slices.ContainsFunc(wanted, read) {
			continue
		}
		readAll := len(theirs.Sources) == 0 || wanted != nil && !slices.ContainsFunc(wanted, func(name string) bool { return !read(name) })
		relation, err := x.overlap(r, own, theirs, other)
		if err != nil {
			return err
		} else if relation == covering && readAll && Status(other.Status) == Succeeded && other.RetryOf == "" {
			return fmt.Errorf("%w: run %s has since loaded the same rows", ErrNothingToRetry, other.ID)
		}
		for _, sink := range x.sinks {
			effect := effectOf(sink)
			if relation != apart && unsafe == nil && !r.repeatable(sink) && !r.followsCursor(sink) {
				unsafe = refusal("run %s has committed since, and may have given %q the same ones", other.ID, sink.ID)
			} else if effect.Removes != "" && !effect.NeedsWindow && other.Now.After(r.options.Now) && len(x.warnings) == 0 {
				x.warnings = append(x.warnings, sink.Fault(errors.New("a run with a later clock has committed, and "+effect.Removes+" may replace its rows with older ones")))
			}
		}
	}
	return unsafe
}

// followsCursor reports whether a sink is given only what lies beyond the cursor.
func (r *run) followsCursor(sink *draft) bool {
	return r.survey.feeding(sink.Node)&(vars.FromCursor|vars.FromWindow) == vars.FromCursor
}

func (x *redo) overlap(r *run, own, theirs ledger, other *history.Run) (overlap, error) {
	switch {
	case own.Steps > 0 && theirs.Steps > 0:
		if !theirs.From.After(own.From) && !theirs.To.Before(own.To) {
			return covering, nil
		} else if theirs.From.Before(own.To) && own.From.Before(theirs.To) {
			return touching, nil
		}
		return apart, nil
	case own.Steps+theirs.Steps > 0:
		return touching, nil
	case other.Now.Equal(r.options.Now), !slices.ContainsFunc(x.sinks, func(sink *draft) bool { return !r.followsCursor(sink) }):
		return covering, nil
	}
	// With no window, only the SQL can show that a script chose another period.
	var ours detail
	later, err := (&History{r.flow.project.Dir}).Run(other.ID)
	if err = errors.Join(err, unmarshal(x.last.Detail, &ours)); err != nil {
		return touching, err
	}
	if x.asksOtherwise(r, ours.SQL, later.SQL) || len(ours.SQL) == 0 && Trigger(other.Trigger) == FromSchedule && x.scheduled {
		return apart, nil
	}
	return touching, nil
}

// stamps matches what may differ between two queries for the same rows: the select list, and a run's id.
const stamps = `(?is)\bselect\b.*?\bfrom\b|\d{8}T\d{6}-[0-9a-f]{8}`

// asksOtherwise reports whether each sink that cannot be repeated is fed by a
// query that two runs sent in different forms.
func (x *redo) asksOtherwise(r *run, ours, theirs []PlannedNode) bool {
	stamps := regexp.MustCompile(stamps)
	queries := func(sent []PlannedNode, id string) (texts []string) {
		for _, node := range sent {
			for _, database := range node.Databases {
				if node.ID == id && database.SQL != "" {
					texts = appendNew(texts, stamps.ReplaceAllString(database.SQL, ""))
				}
			}
		}
		return texts
	}
	differs := func(node *flowfile.Node) bool {
		a, b := queries(ours, node.ID), queries(theirs, node.ID)
		return (node.Type.Role != nodes.Sink || len(node.Inputs) == 0) && len(a) > 0 && len(b) > 0 &&
			!slices.ContainsFunc(a, func(text string) bool { return slices.Contains(b, text) })
	}
	return !slices.ContainsFunc(x.sinks, func(sink *draft) bool {
		return !r.repeatable(sink) && !slices.ContainsFunc(flowfile.Upstream(sink.Node).Sorted(), differs)
	})
}
