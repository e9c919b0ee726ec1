package flows

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/state"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/internal/runtime/window"
	"github.com/starflow-etl/starflow/values"
)

// windowed reports whether the run has StartDate and EndDate.
func (r *run) windowed() bool {
	return r.settings.Window != nil || r.options.Start != "" || r.options.End != ""
}

// inSteps reports whether the run's window may have more than one step.
func (r *run) inSteps() bool {
	return len(r.steps) > 1 || r.steps == nil && r.settings.Window != nil && r.settings.Window.Step > 0
}

func (r *run) planWindows() (err error) {
	settings := cmp.Or(r.settings.Window, &window.Settings{})
	if !r.windowed() || r.checking && settings.Last == 0 && r.options.Start == "" {
		return nil
	}
	if r.inspect != nil && r.settings.Window == nil { // a comparison runs up to today
		settings.IncludeCurrent = true
	}
	r.steps, err = settings.Steps(r.options.Start, r.options.End, r.info.Now)
	return err
}

func (t *task) Window() *builtin.Window {
	if t.pass.step == nil {
		return nil
	}
	start, end := t.pass.step.In(t.pass.settings.zone)
	return &builtin.Window{Start: start, End: end}
}

// backfill is how far a window of several steps has been committed. It is kept
// until every step is, so that the same command goes on where it stopped.
type backfill struct {
	// Done is the end of the last step that was committed.
	Done time.Time `json:"done"`
	// Behind holds, for a source that failed, the start of the first step that it lacks.
	Behind map[string]time.Time `json:"behind,omitempty"`
	// Committing is the start of a step whose commit began, and was not seen to end.
	Committing time.Time `json:"committing,omitzero"`
	// Run is the run that began it. On a cluster it goes on by itself, and its stamps tell what it committed.
	Run string `json:"run,omitempty"`
}

// runWindows makes a pass for each step, in order.
func (r *run) runWindows(ctx context.Context) error {
	if err := r.checkWindowIsUsed(); err != nil {
		return err
	}
	progress, file := backfill{Behind: map[string]time.Time{}}, r.backfillFile()
	save := func() error { return nil }
	if len(r.steps) > 1 && r.graph.writes() {
		if err := file.Load(&progress); err != nil {
			return err
		}
		save = func() error { return file.Save(progress) }
	}
	if err := r.resume(progress, file); err != nil {
		return err
	}
	var stillDown error
	for i, step := range r.steps {
		p := r.newPass(&step)
		if !progress.choose(p, step) {
			continue
		}
		r.log.Info(fmt.Sprintf("window %d of %d: %s", i+1, len(r.steps), step))
		if p.prior == nil {
			r.tally.startStep(r.flow.file.Nodes)
		}
		p.beforeCommit = func() error {
			progress.Committing, progress.Run = step.Start, r.info.ID
			return save()
		}
		err := p.complete(ctx)
		r.recordWindow(p, err)
		if stillDown = err; err != nil && !p.sourcesStillDown(ctx, err) || r.tally.result.Preview != nil {
			return err
		}
		progress.advance(p, step)
		if err := save(); err != nil {
			return err
		}
	}
	if stillDown != nil {
		return stillDown
	}
	// A rolling window whose steps can be repeated starts over, or one source that
	// stays down would keep the others from being read again.
	if len(progress.Behind) > 0 && (r.options.Start != "" || r.appends()) || len(r.steps) == 1 || !r.graph.writes() {
		return nil
	}
	return file.Remove()
}

// backfillFile belongs to the range and to all else that decides which rows it reads.
func (r *run) backfillFile() state.File {
	key := []string{r.steps[0].String(), r.steps[len(r.steps)-1].String(), strings.Join(r.options.Sources, ",")}
	for name, entry := range r.base.All() {
		if entry.IsParameter() {
			key = append(key, name+"="+values.Text(entry.Value))
		}
	}
	slices.Sort(key)
	return r.stateFile("backfills", key...)
}

// appends reports whether repeating a step would duplicate rows.
func (r *run) appends() bool {
	return slices.ContainsFunc(r.survey.all(), func(s *survey) bool {
		return slices.ContainsFunc(s.run.writers(s.outlook), func(sink *draft) bool { return effectOf(sink).Appends })
	})
}

func (r *run) resume(progress backfill, file state.File) error {
	if !progress.Committing.IsZero() && progress.Run != r.info.ID && r.appends() && !r.options.kin.redo.knowsStep(progress.Committing) {
		return fmt.Errorf("an earlier run stopped while committing the window from %s, and mode: append would duplicate its rows if they are there\n"+
			"look at the target, and pass --start with the first window that it lacks; to start over, delete %s", values.DateTimeOf(progress.Committing), file)
	}
	if !progress.Done.IsZero() {
		r.log.Info(fmt.Sprintf("resuming: an earlier run committed the windows before %s", values.DateTimeOf(progress.Done)))
	}
	return nil
}

// choose selects the sources that lack a step and have all before it. It reports whether there are any.
func (b *backfill) choose(p *pass, step window.Step) bool {
	var due []string
	for _, source := range slices.Sorted(maps.Keys(b.Behind)) {
		if b.Behind[source].Equal(step.Start) {
			due = append(due, source)
		} else {
			p.except = append(p.except, source)
		}
	}
	if step.End.After(b.Done) {
		return true
	}
	p.only, p.fillsIn = due, true
	return len(due) > 0
}

// sourcesStillDown reports whether a step that was only for the sources that are
// behind failed because they all did again. That must not hold up the others' later steps.
func (p *pass) sourcesStillDown(ctx context.Context, err error) bool {
	t := p.taskNamed(blamed(err))
	return p.fillsIn && ctx.Err() == nil && t != nil && readingOf(t.draft).Continues && len(t.failedSources()) == len(p.only)
}

// hadStep reports whether a sink must be left out of a step that is only for
// the sources that are behind: it appends, and none of them feeds it.
func (t *task) hadStep() bool {
	return t.pass.fillsIn && effectOf(t.draft).Appends && !slices.ContainsFunc(t.upstream(), func(source *task) bool { return readingOf(source.draft).Continues })
}

func (b *backfill) advance(p *pass, step window.Step) {
	for source, start := range b.Behind {
		if start.Equal(step.Start) {
			b.Behind[source] = step.End
		}
	}
	for _, t := range p.tasks {
		for _, source := range t.failedSources() {
			b.Behind[source] = step.Start
		}
	}
	if b.Committing = (time.Time{}); step.End.After(b.Done) {
		b.Done = step.End
	}
	maps.DeleteFunc(b.Behind, func(_ string, start time.Time) bool { return !start.Before(b.Done) })
}

func (r *run) recordWindow(p *pass, err error) {
	status := Succeeded
	for _, t := range p.tasks {
		if len(t.failedSources()) > 0 || len(p.except) > 0 {
			status = Partial
		}
	}
	if err != nil {
		status = Failed
	}
	r.tally.result.Windows = append(r.tally.result.Windows, windowOf(*p.step, status))
}

func windowOf(step window.Step, status Status) Window {
	start, end := step.Values()
	return Window{values.Text(start), values.Text(end), status}
}

// checkWindowIsUsed refuses a window that would read the same rows at every step.
func (r *run) checkWindowIsUsed() error {
	for _, d := range r.survey.drafts {
		inner := slices.ContainsFunc(d.uses, func(mention use) bool {
			return mention.kind == inBody && r.survey.lineageOf(mention.Name)&vars.FromWindow != 0
		})
		if r.survey.open || inner || r.survey.lineageIn(d)&vars.FromWindow != 0 || len(r.options.Inputs) > 0 {
			return nil
		}
	}
	return invalid{fmt.Errorf("the run has a window, but nothing in %s uses it\n"+
		"add a condition such as WHERE created_at >= '{StartDate}' AND created_at < '{EndDate}'", r.flow.file.Path)}
}

// refuseGap refuses a range that starts above a cursor which its rows would
// move: no later run would read what lies between. Later steps adjoin the first.
func (p *pass) refuseGap() error {
	o, target := p.outlook(), p.survey.target()
	if p.step == nil || p.holder == nil || o.drafts[target] == nil || p.graph.instead[target] != nil || o.feeding(target)&vars.FromWindow == 0 {
		return nil
	}
	groups := p.set.Groups()
	if len(p.scopes) > 0 && strings.EqualFold(p.groupColumn(), p.sourceColumn) {
		groups = slices.Sorted(maps.Keys(p.scopes))
	} else if len(groups) == 0 {
		groups = []string{""}
	}
	var behind []string
	start, earliest := p.steps[0].Start, p.steps[0].Start
	for _, group := range groups {
		reading, ok := window.ReadingOf(cmp.Or(p.set.Stored(group), p.set.Initial()), p.settings.zone)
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
	return invalid{target.Fault(fmt.Errorf("the window starts at %s, above %s (%s): its rows would move the cursor past those in between\n"+
		"pass --start %s", values.DateTimeOf(start), whose, values.DateTimeOf(earliest), values.DateOf(earliest)))}
}
