package server

import (
	"errors"
	"fmt"
	"time"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/lang/cron"
	"github.com/starflow-etl/starflow/internal/runtime/history"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
)

const (
	// lateAfter is how long after its time a run counts as missed, as when the machine slept.
	lateAfter = time.Minute
	// maxOwed bounds the runs that wait, and those recorded one by one as missed.
	maxOwed = 1000
	// lockWait is how long a scheduled run waits for one that someone else started.
	lockWait = 7 * units.Day
)

// plan is one flow's schedule as it is being followed.
//
// The history holds the time up to which the schedule is settled, and each
// record moves it on. So records are written in the order of their times, and
// the queue, which is only in memory, is found again after a restart.
type plan struct {
	path, cron, zone string
	next             func(after time.Time) time.Time
	// seen is the time up to which every run is settled or in the queue.
	seen   time.Time
	queue  []time.Time
	run    *Run
	paused bool
	// gone is when the schedule was first found missing.
	gone time.Time
}

func (p *plan) busy() bool { return p.run != nil && !p.run.ended() }

// turn is one tick of the scheduler.
type turn struct {
	*scheduler
	// store is nil if the history cannot be opened.
	store *history.Store
	now   time.Time
	err   error
}

func (t *turn) keep(write func(*history.Store) error) {
	if t.store != nil {
		t.err = errors.Join(t.err, write(t.store))
	}
}

// recall brings a plan up to what the history holds.
func (t *turn) recall(path string, was history.Schedule) {
	p := t.plans[path]
	if p == nil {
		spec, specErr := cron.Parse(was.Cron)
		zone, zoneErr := time.LoadLocation(was.Zone)
		if specErr != nil || zoneErr != nil { // it has none at present
			return
		}
		p = &plan{path: path, cron: was.Cron, zone: was.Zone, next: func(after time.Time) time.Time { return spec.Next(after.In(zone)) }}
		t.plans[path] = p
	}
	if p.paused = was.Paused; was.Settled.After(p.seen) {
		p.seen = was.Settled
	}
}

// follow brings a plan up to now. The file is zero if it is not there.
func (t *turn) follow(p *plan, file FlowState) {
	schedule := file.Schedule
	if schedule == nil && file.Error == "" {
		t.forget(p)
		return
	}
	p.gone = time.Time{}
	switch {
	case p.paused:
		t.record(p, file, flows.Skipped, "the schedule was paused while it waited", t.drain(p)...)
		if t.now.After(p.seen) {
			p.seen = t.now
		}
	case schedule == nil:
		t.record(p, file, flows.Failed, file.Error, append(t.drain(p), t.due(p, file)...)...)
	case p.next != nil:
		t.admit(p, file, t.due(p, file))
	}
	for len(p.queue) > 0 && !p.busy() && t.start(p, file) {
	}
	// A changed schedule takes over once the old one owes nothing.
	if schedule != nil && (schedule.Cron != p.cron || schedule.Timezone != p.zone) {
		t.record(p, file, flows.Skipped, "the schedule was changed while it waited", t.drain(p)...)
		p.cron, p.zone, p.next = schedule.Cron, schedule.Timezone, schedule.Next
		t.keep(func(store *history.Store) error { return store.Follow(p.path, p.cron, p.zone, t.now) })
		t.log.Info("scheduled", "flow", file.Name, "cron", p.cron, "next", p.next(t.now).Format(time.RFC3339))
	}
}

func (t *turn) forget(p *plan) {
	if p.gone.IsZero() {
		p.gone = t.now
	} else if t.now.Sub(p.gone) > forgetAfter && !p.busy() {
		t.record(p, FlowState{Name: p.path}, flows.Skipped, "the schedule was removed while it waited", t.drain(p)...)
		t.keep(func(store *history.Store) error { return store.Follow(p.path, "", "", t.now) })
		delete(t.plans, p.path)
		t.log.Info("no longer scheduled", "flow", p.path)
	}
}

func (t *turn) drain(p *plan) (queue []time.Time) {
	queue, p.queue = p.queue, nil
	return queue
}

// due returns the times that have come since the last call, but no more than the latest maxOwed.
func (t *turn) due(p *plan, file FlowState) (times []time.Time) {
	// After a long stop, look back only as far as it takes to find enough.
	from := p.seen
	for back := time.Hour; t.now.Sub(p.seen) > back && back < 100*365*units.Day; back *= 2 {
		if len(between(p, t.now.Add(-back), t.now, maxOwed+1)) > maxOwed {
			from = t.now.Add(-back)
			break
		}
	}
	times = between(p, from, t.now, -1)
	if extra := len(times) - maxOwed; extra > 0 {
		why := fmt.Sprintf("no server was running, for this run and for all before it from %s on", p.next(p.seen).Format(time.RFC3339))
		t.record(p, file, flows.Missed, why, append(t.drain(p), times[extra-1])...)
		times = times[extra:]
	}
	if t.now.After(p.seen) {
		p.seen = t.now
	}
	return times
}

// between lists a plan's times in (from, to], up to a limit if that is not negative.
func between(p *plan, from, to time.Time, limit int) (times []time.Time) {
	for at := p.next(from); !at.After(to) && len(times) != limit; at = p.next(at) {
		times = append(times, at)
	}
	return times
}

// admit queues each time that has come, or records why it does not.
func (t *turn) admit(p *plan, file FlowState, times []time.Time) {
	schedule, late := file.Schedule, 0
	for late < len(times) && (times[late].Before(t.since) || t.now.Sub(times[late]) > lateAfter) {
		late++
	}
	missed := map[string]int{"none": late, "latest": min(late, len(times)-1)}[schedule.CatchUp]
	if missed > 0 {
		t.record(p, file, flows.Missed, "no server was running at its time, and catch_up is "+schedule.CatchUp, append(t.drain(p), times[:missed]...)...)
		times = times[missed:]
	}
	// While earlier runs wait, a later one cannot be settled before them.
	if p.busy() && len(p.queue) == 0 && schedule.Overlap == "skip" {
		t.record(p, file, flows.Skipped, "run "+p.run.ID+" was still going on", times...)
		return
	}
	p.queue = append(p.queue, times...)
	if extra := len(p.queue) - maxOwed; extra > 0 {
		t.record(p, file, flows.Skipped, fmt.Sprintf("more than %d runs were waiting", maxOwed), p.queue[:extra]...)
		p.queue = p.queue[extra:]
	}
}

// start runs the first time in the queue, with the files as they are now. It reports whether that left the queue.
func (t *turn) start(p *plan, file FlowState) bool {
	flow, err := t.server.catalog.load(p.path)
	if err != nil {
		t.record(p, file, flows.Failed, err.Error(), p.queue[0])
	} else if schedule := flow.Schedule(); schedule == nil { // the next tick will find it gone
		return false
	} else {
		options := t.server.Runner.Options()
		options.Trigger, options.Now, options.Params, options.Wait = flows.FromSchedule, p.queue[0], schedule.Params, lockWait
		if p.run, err = t.server.Runner.Start(flow, options, schedule.Tenants...); errors.Is(err, ErrStopping) {
			return false
		} else if err != nil {
			t.record(p, file, flows.Failed, err.Error(), p.queue[0])
		} else {
			t.server.wakeAfter(p.run)
		}
	}
	p.queue = p.queue[1:]
	return true
}

// record settles times at which nothing ran. The webhook hears of the last of them, unless they were skipped.
func (t *turn) record(p *plan, file FlowState, status flows.Status, why string, times ...time.Time) {
	if len(times) == 0 {
		return
	}
	runs := make([]*history.Run, len(times))
	for i, at := range times {
		id := ledger.NewRunID(at)
		runs[i] = &history.Run{
			ID: id, Origin: id, Flow: file.Name, Path: p.path, Trigger: string(flows.FromSchedule),
			Status: string(status), Error: why, Now: at, Started: time.Now(),
		}
	}
	runs[len(runs)-1].Unreported = status != flows.Skipped
	t.keep(func(store *history.Store) error { return store.Save(runs...) })
	t.log.Warn(units.Count(len(times), "scheduled run")+" "+string(status), "flow", file.Name, "first", times[0].Format(time.RFC3339), "why", why)
}
