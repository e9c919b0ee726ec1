package exec

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/plan"
	"github.com/starflow-etl/starflow/internal/runtime/resume"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/internal/runtime/window"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// windowed reports whether the run has StartDate and EndDate.
func (r *Run) windowed() bool {
	return r.Settings.Window != nil || r.options.Start != "" || r.options.End != ""
}

// inSteps reports whether the run's window may have more than one step.
func (r *Run) inSteps() bool {
	return len(r.steps) > 1 || r.steps == nil && r.Settings.Window != nil && r.Settings.Window.Step > 0
}

func (r *Run) planWindows() (err error) {
	settings := cmp.Or(r.Settings.Window, &window.Settings{})
	if !r.windowed() || r.Checking && settings.Last == 0 && r.options.Start == "" {
		return nil
	}
	if r.standIns.Sinks != nil && r.Settings.Window == nil { // a comparison runs up to today
		settings.IncludeCurrent = true
	}
	r.steps, err = settings.Steps(r.options.Start, r.options.End, r.info.Now)
	return err
}

func (t *task) Window() *builtin.Window {
	if t.pass.step == nil {
		return nil
	}
	start, end := t.pass.step.In(t.pass.Settings.Zone)
	return &builtin.Window{Start: start, End: end}
}

// runWindows makes a pass for each step, in order.
func (r *Run) runWindows(ctx context.Context) error {
	if err := r.checkWindowIsUsed(); err != nil {
		return err
	}
	if len(r.steps) == 1 || r.look != nil {
		p := r.newPass(&r.steps[0])
		err := p.complete(ctx)
		p.recordWindow(err)
		return err
	}
	mark, err := r.takeBookmark(ctx)
	if err != nil {
		return err
	}
	var stillDown error
	for i := range r.steps {
		p := r.newPass(&r.steps[i])
		if err := p.readReceipts(ctx); err != nil {
			return err
		}
		if p.skipsStep() {
			continue
		}
		r.log.Info(fmt.Sprintf("window %d of %d: %s", i+1, len(r.steps), p.step))
		stillDown = p.complete(ctx)
		p.recordWindow(stillDown)
		if stillDown != nil && !p.sourcesStillDown(ctx, stillDown) || r.tally.result.Preview != nil {
			return mark.explain(stillDown)
		}
		if err := p.endStep(ctx, stillDown == nil); err != nil {
			return err
		}
	}
	if stillDown != nil {
		return stillDown
	}
	// A rolling window whose steps can be repeated starts over, or one source that
	// stays down would keep the others from being read again.
	if len(r.postponed) > 0 && (r.options.Start != "" || r.appends()) {
		return nil
	}
	return mark.remove()
}

// skipsStep reports whether an earlier attempt did the step, but for sources that lack an earlier one.
func (p *pass) skipsStep() bool {
	done := p.receipts[stepReceipt]
	if done == nil || done.Doubt || done.Run == p.info.ID { // a worker that takes a run over needs its counts
		return false
	}
	return !slices.ContainsFunc(done.Lacks[ledger.AnyNode], func(source string) bool { return !slices.Contains(p.postponed, source) })
}

// endStep has the sources that lack the step sit out the later ones, and notes that the others are done with it.
func (p *pass) endStep(ctx context.Context, committed bool) error {
	var lacks []string
	for _, t := range p.all {
		lacks = append(lacks, t.lacking()...)
	}
	lacks = resume.Sources(map[string][]string{"": lacks})
	p.postponed = resume.Sources(map[string][]string{"": slices.Concat(p.postponed, lacks)})
	if !committed || !p.plan.Graph.Writes() {
		return nil
	}
	receipt := ledger.Receipt{Job: p.job.String(), Run: p.info.ID, Time: time.Now()}
	if len(lacks) > 0 {
		receipt.Lacks = map[string][]string{ledger.AnyNode: lacks}
	}
	return p.Receipts.Write(ctx, []nodes.LedgerChange{p.place.Receipt(p.job, stepReceipt).Put(receipt)}, p.Remote != nil)
}

// appends reports whether repeating a step would give some sink its rows again.
func (r *Run) appends() bool {
	return slices.ContainsFunc(r.plan.All(), func(each *plan.Plan) bool {
		return slices.ContainsFunc(each.Writers(each.Outlook), (*bind.Draft).Appends)
	})
}

// sourcesStillDown reports whether a step that was only for the sources that are
// behind failed because they all did again. That must not hold up the others' later steps.
func (p *pass) sourcesStillDown(ctx context.Context, err error) bool {
	t := p.taskNamed(fault.Blamed(err))
	if t == nil || ctx.Err() != nil || !t.draft.Traits().Reads.Continues {
		return false
	}
	fillsIn := p.receipts[stepReceipt] != nil || len(t.needs) > 0 && t.needs[0].reads != nil
	return fillsIn && len(t.failedSources()) == len(t.databases)-len(t.leftOut)
}

func (p *pass) recordWindow(err error) {
	status := model.Succeeded
	if slices.ContainsFunc(p.all, func(t *task) bool { return len(t.lacking()) > 0 }) {
		status = model.Partial
	}
	if err != nil {
		status = model.Failed
	}
	p.tally.result.Windows = append(p.tally.result.Windows, windowOf(*p.step, status))
}

func windowOf(step window.Step, status model.Status) model.Window {
	start, end := step.Values()
	return model.Window{Start: values.Text(start), End: values.Text(end), Status: status}
}

// checkWindowIsUsed refuses a window that would read the same rows at every step.
func (r *Run) checkWindowIsUsed() error {
	for _, d := range r.plan.Drafts {
		inner := slices.ContainsFunc(d.Uses, func(mention bind.Use) bool {
			return mention.Kind == bind.InBody && r.plan.LineageOf(mention.Name)&vars.FromWindow != 0
		})
		if r.plan.Open || inner || r.plan.LineageIn(d)&vars.FromWindow != 0 || len(r.options.Inputs) > 0 {
			return nil
		}
	}
	return fault.Invalid{fmt.Errorf("the run has a window, but nothing in %s uses it\n"+
		"add a condition such as WHERE created_at >= '{StartDate}' AND created_at < '{EndDate}'", r.Flow.File.Path)}
}

// refuseGap refuses a range that starts above a cursor which its rows would
// move: no later run would read what lies between. Later steps adjoin the first.
func (p *pass) refuseGap() error {
	o, target := p.outlook(), p.plan.Target()
	if p.step == nil || p.leader == nil || o.Drafts[target] == nil || p.plan.Graph.Instead[target] != nil || o.Feeding(target)&vars.FromWindow == 0 {
		return nil
	}
	set, err := p.startingSet()
	if err != nil {
		return err
	}
	groups := set.Groups()
	if p.scale.By == "" && p.leader.sourceColumn != "" {
		groups = nil
		for key := range p.leader.starts {
			groups = lists.AppendNew(groups, key.source)
		}
		slices.Sort(groups)
	} else if len(groups) == 0 {
		groups = []string{""}
	}
	var behind []string
	start, earliest := p.steps[0].Start, p.steps[0].Start
	for _, group := range groups {
		reading, ok := window.ReadingOf(cmp.Or(set.Stored(group), set.Initial()), p.Settings.Zone)
		if ok && reading.Before(start) {
			behind, earliest = append(behind, group), slices.MinFunc([]time.Time{earliest, reading}, time.Time.Compare)
		}
	}
	if len(behind) == 0 {
		return nil
	}
	whose := "the cursor"
	if behind[0] != "" {
		whose += " of " + units.Names(behind)
	}
	return fault.Invalid{target.Fault(fmt.Errorf("the window starts at %s, above %s (%s): its rows would move the cursor past those in between\n"+
		"pass --start %s", values.DateTimeOf(start), whose, values.DateTimeOf(earliest), values.DateOf(earliest)))}
}
