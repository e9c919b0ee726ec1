package remote

import (
	"context"
	"crypto/rand"
	"log/slog"
	"slices"
	"sync"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/runtime/exec"
)

// maxLines bounds the log that a worker keeps for its client.
const maxLines = 1000

// bulletin is how far a driver is.
type bulletin struct {
	// Attempt tells one driver of a run from the next. Lines counts all of its lines, and Log has the latest.
	Attempt string
	Lines   int
	Log     []model.LogLine
	Events  []model.Event
}

// reporter keeps a run's latest log lines and progress for another process. It is a slog.Handler of lines that are masked already.
type reporter struct {
	mu     sync.Mutex
	latest bulletin
	places map[[2]string]int
}

func newReporter() *reporter {
	return &reporter{latest: bulletin{Attempt: rand.Text()}, places: map[[2]string]int{}}
}

func (c *reporter) progress(event model.Event) {
	c.mu.Lock()
	defer c.mu.Unlock()
	key := [2]string{event.Node, event.Source}
	if at, ok := c.places[key]; ok {
		c.latest.Events[at] = event
	} else {
		c.places[key], c.latest.Events = len(c.latest.Events), append(c.latest.Events, event)
	}
}

func (c *reporter) bulletin(lines int) bulletin {
	c.mu.Lock()
	defer c.mu.Unlock()
	latest := c.latest
	latest.Log, latest.Events = slices.Clone(latest.Log[max(0, len(latest.Log)-lines):]), slices.Clone(latest.Events)
	// A node's end is told after those of its sources.
	slices.SortStableFunc(latest.Events, func(a, b model.Event) int { return turn(b) - turn(a) })
	return latest
}

func turn(e model.Event) int {
	switch {
	case e.Source != "":
		return 1
	case e.Status == model.Running:
		return 2
	}
	return 0
}

func (*reporter) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelInfo }
func (c *reporter) WithAttrs([]slog.Attr) slog.Handler             { return c }
func (c *reporter) WithGroup(string) slog.Handler                  { return c }

func (c *reporter) Handle(_ context.Context, record slog.Record) error {
	line := *exec.LineOf(record)
	line.Message = units.Clip(line.Message, 2<<10)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.latest.Lines++
	c.latest.Log = append(c.latest.Log[max(0, len(c.latest.Log)-maxLines+1):], line)
	return nil
}
