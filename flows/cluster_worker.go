package flows

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/base/secrets"
	"github.com/starflow-etl/starflow/internal/runtime/history"
	"github.com/starflow-etl/starflow/internal/runtime/spread"
	"github.com/starflow-etl/starflow/internal/runtime/stored"
)

// Performer is the part of `starflow worker` that runs flows. Of the options it
// takes the environment, the log and the limits. dir, if set, is the project's
// folder on this machine. It is for the starflow command alone.
func Performer(dir string, options Options) spread.Performer { return performer{dir, options} }

type performer struct {
	dir     string
	options Options
}

// remote is what a run on a worker knows of its cluster.
type remote struct {
	crew  spread.Crew
	order *order
	// dir is the project's folder here, and inUnit means that this is a unit, not the driver.
	dir    string
	inUnit bool
}

// bulletin is how far a driver is.
type bulletin struct {
	// Attempt tells one driver of a run from the next. Lines counts all of its lines, and Log has the latest.
	Attempt string
	Lines   int
	Log     []LogLine
	Events  []Event
}

// account is how a run on a cluster ended.
type account struct {
	bulletin
	Result  json.RawMessage
	Failure *Error
	// What the history keeps beside the result:
	Ledger  ledger
	Params  stored.Dict
	SQL     []PlannedNode
	ReadAll bool
	Rows    int64
}

func (w performer) Drive(ctx context.Context, sealed []byte, crew spread.Crew) []byte {
	var sent order
	var r *run
	news := newCrier()
	err := diag.Guard(func() (err error) {
		if err = json.Unmarshal(sealed, &sent); err == nil {
			r, err = w.open(&sent, crew, news)
		}
		return err
	})
	if err != nil {
		failure, _ := errors.AsType[*Error](publish(err, &secrets.Masker{}))
		return marshal(account{Failure: failure})
	}
	crew.Report(func() []byte { return marshal(news.bulletin(200)) })
	log := w.options.Logger.With("run", sent.RunID, "flow", r.flow.Name(), "tenant", sent.Tenant)
	log.Info("run started")
	j := &journal{run: r, sent: map[string]bool{}}
	if r.journal, r.begun = j, true; r.options.kin.redo != nil {
		j.ledger.carry(r.options.kin.redo)
	}
	result, err := r.conduct(ctx)
	log.Info("run ended", "status", result.Status)

	final := account{bulletin: news.bulletin(logEnd * 2), Result: marshal(r.keptResult()), ReadAll: j.readAll, Rows: j.row.Rows}
	final.Failure, _ = errors.AsType[*Error](err)
	final.Params.Dict = j.ledger.describe(r)
	final.Ledger = j.ledger
	for _, node := range slices.Concat(j.sql, j.innerSQL) {
		final.SQL = append(final.SQL, r.keptSQL(node))
	}
	if ctx.Err() == nil {
		j.standIn(ctx)
	}
	return marshal(final)
}

func (w performer) open(sent *order, crew spread.Crew, news *crier) (*run, error) {
	options := w.options
	options.Logger, options.Progress = slog.New(news), news.progress
	r, err := sent.open(w.dir, options)
	if err == nil {
		r.remote = &remote{crew: crew, order: sent, dir: r.flow.project.Dir}
	}
	return r, err
}

// standIn completes the record of a client that has died, where the worker shares its project's folder.
func (j *journal) standIn(ctx context.Context) {
	dir := j.run.flow.project.Dir
	orphaned := false
	j.complain(history.Read(dir, func(store *history.Store) error {
		runs, err := store.Runs(history.Filter{ID: j.run.info.ID, Depth: history.Results})
		if orphaned = len(runs) == 1 && Status(runs[0].Status) == Died; orphaned {
			runs[0].Rows = j.row.Rows
			j.row = *runs[0]
		}
		return err
	}))
	if orphaned {
		j.open()
		j.close(ctx)
	}
}

// crier keeps a run's latest log lines and progress for another process. It is a slog.Handler of lines that are masked already.
type crier struct {
	mu     sync.Mutex
	latest bulletin
	places map[[2]string]int
}

func newCrier() *crier {
	return &crier{latest: bulletin{Attempt: rand.Text()}, places: map[[2]string]int{}}
}

func (c *crier) progress(event Event) {
	c.mu.Lock()
	defer c.mu.Unlock()
	key := [2]string{event.Node, event.Source}
	if at, ok := c.places[key]; ok {
		c.latest.Events[at] = event
	} else {
		c.places[key], c.latest.Events = len(c.latest.Events), append(c.latest.Events, event)
	}
}

func (c *crier) bulletin(lines int) bulletin {
	c.mu.Lock()
	defer c.mu.Unlock()
	latest := c.latest
	latest.Log, latest.Events = slices.Clone(latest.Log[max(0, len(latest.Log)-lines):]), slices.Clone(latest.Events)
	// A node's end is told after those of its sources.
	slices.SortStableFunc(latest.Events, func(a, b Event) int { return b.turn() - a.turn() })
	return latest
}

func (e Event) turn() int {
	switch {
	case e.Source != "":
		return 1
	case e.Status == Running:
		return 2
	}
	return 0
}

func (*crier) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelInfo }
func (c *crier) WithAttrs([]slog.Attr) slog.Handler             { return c }
func (c *crier) WithGroup(string) slog.Handler                  { return c }

func (c *crier) Handle(_ context.Context, record slog.Record) error {
	line := LogLine{Time: time.Now().UTC(), Level: strings.ToLower(record.Level.String()), Message: record.Message}
	for attr := range record.Attrs {
		if attr.Key == "node" {
			line.Node = attr.Value.String()
		} else {
			line.Message += " " + attr.String()
		}
	}
	line.Message = clip(line.Message, longestLine)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.latest.Lines++
	c.latest.Log = append(c.latest.Log[max(0, len(c.latest.Log)-2*logEnd+1):], line)
	return nil
}
