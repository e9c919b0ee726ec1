package exec

import (
	"context"
	"fmt"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
)

// reading is a builtin.Follower of one source.
type reading struct {
	task   *task
	source string
	track  *track
	notes  []func(arrow.Record)
	err    error
}

func (t *task) Follow(source string) builtin.Follower {
	r := &reading{task: t, source: source}
	for _, n := range t.needs {
		if n.keys != nil {
			r.notes = append(r.notes, n.keys.atReader(t.node.ID, source))
		}
	}
	if own := t.tracks[source]; own != nil && own.rules != nil {
		if own.tracker != nil {
			own.tracker.Release()
		}
		r.track, own.after = own, nil
		own.tracker, r.err = ledger.Track(*own.rules, own.start.Progress)
	}
	return r
}

func (r *reading) Add(record arrow.Record, send func(arrow.Record) error) error {
	for _, note := range r.notes {
		note(record)
	}
	if r.err != nil {
		return r.err
	}
	if r.track == nil {
		return send(record)
	}
	return r.track.tracker.Add(record, func(record arrow.Record) error {
		r.track.unplaced.Store(r.track.tracker.Unplaced())
		return send(record)
	})
}

func (r *reading) Finish(send func(arrow.Record) error) error {
	if r.err != nil || r.track == nil {
		return r.err
	}
	after, err := r.track.tracker.Finish(send)
	if err != nil {
		return err
	}
	r.track.after = &after
	r.task.warnOfFuture(r.track.tracker, r.source)
	return nil
}

func (t *task) warnOfFuture(tracker *ledger.Tracker, source string) {
	if tracker.Future == 0 {
		return
	}
	rows := units.Count(tracker.Future, "row")
	if source != "" {
		rows += " of " + source
	}
	t.Logger().Warn(fmt.Sprintf("%s is more than a day in the future in %s, which the cursor ignores\ncorrect the value in the source", t.pass.scale.Column, rows))
}

// followsOutput reports whether the runtime follows the node's rows as it sends them, since it has no sources to tell apart.
func (t *task) followsOutput() bool { return t.tracks[""] != nil && t.tracks[""].rules != nil }

func (t *task) followOutput(record arrow.Record, send func(arrow.Record) error) error {
	t.following.Lock()
	defer t.following.Unlock()
	if t.followed == nil {
		t.followed = t.Follow("")
	}
	return t.followed.Add(record, send)
}

func (t *task) finishOutput(ctx context.Context) error {
	if !t.followsOutput() {
		return nil
	}
	if t.followed == nil {
		t.followed = t.Follow("")
	}
	return t.followed.Finish(func(record arrow.Record) error { return t.opened.deliver(ctx, record) })
}

func (t *task) releaseTrackers() {
	t.followed = nil
	for _, own := range t.tracks {
		if own.tracker != nil {
			own.tracker.Release()
		}
	}
	if t.follower != nil && t.follower.arrivals != nil {
		t.follower.arrivals.release()
	}
}
