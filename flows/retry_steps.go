package flows

import (
	"maps"
	"slices"
	"time"

	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
)

// chooseSteps leaves a window of several steps to its backfill file, which it restores if need be.
func (x *redo) chooseSteps(r *run) error {
	was := x.before
	if was.Steps > 0 && (was.Steps != len(r.steps) || !was.From.Equal(r.steps[0].Start) || !was.To.Equal(r.steps[len(r.steps)-1].End)) {
		return x.refuseAny(r, x.sinks, "the flow's window has changed since run "+x.last.ID)
	}
	if len(was.Behind) > 0 {
		fleet := func(node *flowfile.Node) bool { return readingOf(r.survey.drafts[node]).Continues }
		beside := slices.DeleteFunc(slices.Clone(x.sinks), func(sink *draft) bool { return !effectOf(sink).Appends || r.narrowed(sink.Node, fleet) })
		if err := x.refuseAny(r, beside, "each window that a source lacks would be run again with all of its sinks"); err != nil {
			return err
		}
	}
	if x.last.Result != nil && !x.appended && len(was.Behind) == 0 {
		for _, step := range r.steps {
			if slices.Contains(x.within.Windows[max(0, len(x.within.Windows)-1):], windowOf(step, Failed)) {
				x.failedStep = step.Start
			}
		}
	}
	switch {
	case exists(string(r.backfillFile())) || !was.Wrote:
	case Status(x.last.Status) == Partial && len(was.Behind) > 0 && !slices.ContainsFunc(slices.Collect(maps.Keys(was.Behind)), isMasked):
		x.backfill = &backfill{Done: was.To, Behind: was.Behind}
	default:
		return x.refuseAny(r, x.sinks, "the record of which windows run "+x.last.ID+" committed is gone")
	}
	return nil
}

// knowsStep reports whether this is a retry that will leave out all that a step has committed.
func (x *redo) knowsStep(start time.Time) bool { return x != nil && x.failedStep.Equal(start) }
