package server

import (
	"cmp"
	"context"
	"iter"
	"log/slog"
	"slices"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/flows"
)

// keptLines is how far back a new or slow watcher sees the log.
const keptLines = 2000

// Run is a run that a [Runner] has started.
type Run struct {
	ID string

	cancel context.CancelCauseFunc
	// result and err are valid once done is closed.
	done   chan struct{}
	result *flows.Result
	err    error

	mu     sync.Mutex
	tenant string
	// states holds the latest event of each node and source, so a watcher that lags skips the others.
	states map[[3]string]numbered
	lines  []numbered
	count  int
	// changed, if a watcher waits, is closed at the next update.
	changed chan struct{}
}

// Update is one piece of news of a run. One of Event, Log and Result is set.
type Update struct {
	Tenant string
	Event  *flows.Event
	Log    *flows.LogLine
	Result *flows.Result
}

type numbered struct {
	number int
	Update
}

func newRun(cancel context.CancelCauseFunc) *Run {
	return &Run{cancel: cancel, done: make(chan struct{}), states: map[[3]string]numbered{}}
}

// Cancel rolls back what the run has not committed.
func (r *Run) Cancel() { r.cancel(errCancelled) }

// Wait returns what [flows.Run] did, once it has.
func (r *Run) Wait() (*flows.Result, error) {
	<-r.done
	return r.result, r.err
}

func (r *Run) ended() bool {
	select {
	case <-r.done:
		return true
	default:
		return false
	}
}

// Watch yields the run's state so far, then its news, and last its Result. It never holds the run up.
func (r *Run) Watch(ctx context.Context) iter.Seq[Update] {
	return func(yield func(Update) bool) {
		for seen := 0; ; {
			ended := r.ended()
			news, changed := r.since(seen)
			for _, update := range news {
				if seen = update.number; !yield(update.Update) {
					return
				}
			}
			if ended {
				yield(Update{Result: r.result})
				return
			}
			select {
			case <-changed:
			case <-r.done:
			case <-ctx.Done():
				return
			}
		}
	}
}

func (r *Run) since(seen int) (news []numbered, changed <-chan struct{}) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, state := range r.states {
		if state.number > seen {
			news = append(news, state)
		}
	}
	for i := len(r.lines) - 1; i >= 0 && r.lines[i].number > seen; i-- {
		news = append(news, r.lines[i])
	}
	slices.SortFunc(news, func(a, b numbered) int { return cmp.Compare(a.number, b.number) })
	if r.changed == nil {
		r.changed = make(chan struct{})
	}
	return news, r.changed
}

func (r *Run) add(update Update) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.count++
	update.Tenant = r.tenant
	if event := update.Event; event != nil {
		r.states[[3]string{r.tenant, event.Node, event.Source}] = numbered{r.count, update}
	} else {
		r.lines = append(r.lines[max(0, len(r.lines)-keptLines+1):], numbered{r.count, update})
	}
	if r.changed != nil {
		close(r.changed)
		r.changed = nil
	}
}

func (r *Run) progress(event flows.Event) { r.add(Update{Event: &event}) }

func (r *Run) setTenant(tenant string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.tenant = tenant
}

func (r *Run) finish(result *flows.Result, err error) {
	r.result, r.err = result, err
	close(r.done)
}

// runHandler sends a run's log to its watchers, and its warnings to the server's log too.
type runHandler struct {
	run    *Run
	server *slog.Logger
	attrs  []slog.Attr
}

func (h runHandler) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelInfo }

func (h runHandler) Handle(_ context.Context, record slog.Record) error {
	line := flows.LogLine{Time: record.Time.UTC(), Level: strings.ToLower(record.Level.String()), Message: record.Message}
	for _, attr := range slices.AppendSeq(slices.Clone(h.attrs), record.Attrs) {
		if attr.Key == "node" {
			line.Node = attr.Value.String()
		} else {
			line.Message += " " + attr.String()
		}
	}
	if h.run.add(Update{Log: &line}); record.Level >= slog.LevelWarn {
		h.server.Warn(line.Message)
	}
	return nil
}

func (h runHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	h.attrs = slices.Concat(h.attrs, attrs)
	return h
}

func (h runHandler) WithGroup(string) slog.Handler { return h }
