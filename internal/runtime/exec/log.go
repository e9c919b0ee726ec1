package exec

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
)

// logHandler masks what a run logs, and keeps its warnings for the result.
type logHandler struct {
	run *Run
	// node is nil for the run's own lines.
	node *flowfile.Node
	next slog.Handler
}

func (r *Run) logger(node *flowfile.Node) *slog.Logger {
	return slog.New(logHandler{r, node, r.options.Logger.Handler()})
}

func (h logHandler) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn || level >= slog.LevelInfo && h.run.Observer != nil || h.next.Enabled(ctx, level)
}

func (h logHandler) Handle(ctx context.Context, record slog.Record) error {
	if record.Level >= slog.LevelWarn {
		message := record.Message
		for attr := range record.Attrs {
			message += " " + attr.String()
		}
		if h.node == nil {
			h.run.Warn(errors.New(message))
		} else {
			h.run.Warn(h.node.Fault(errors.New(message)))
		}
		return nil
	}
	masked := slog.NewRecord(record.Time, record.Level, h.run.Masker.MaskMessage(record.Message), 0)
	if h.node != nil {
		masked.AddAttrs(slog.String("node", h.node.ID))
	}
	for attr := range record.Attrs {
		masked.AddAttrs(h.mask(attr))
	}
	if record.Level >= slog.LevelInfo {
		h.run.observe(Event{Log: LineOf(masked)})
	}
	if !h.next.Enabled(ctx, record.Level) {
		return nil
	}
	return h.next.Handle(ctx, masked)
}

func (h logHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	masked := make([]slog.Attr, len(attrs))
	for i, attr := range attrs {
		masked[i] = h.mask(attr)
	}
	h.next = h.next.WithAttrs(masked)
	return h
}

func (h logHandler) WithGroup(name string) slog.Handler {
	h.next = h.next.WithGroup(name)
	return h
}

func (h logHandler) mask(attr slog.Attr) slog.Attr {
	text := attr.Value.Resolve().String()
	if masked := h.run.Masker.MaskMessage(text); masked != text {
		return slog.String(attr.Key, masked)
	}
	return attr
}

// LineOf is a record as the history keeps it.
func LineOf(record slog.Record) *model.LogLine {
	line := &model.LogLine{Time: time.Now().UTC(), Level: strings.ToLower(record.Level.String()), Message: record.Message}
	for attr := range record.Attrs {
		if attr.Key == "node" {
			line.Node = attr.Value.String()
		} else {
			line.Message += " " + attr.String()
		}
	}
	return line
}

// Warn logs a warning and adds it to the result, unless it is there already.
func (r *Run) Warn(warning error) {
	problem := fault.Problem(warning, r.Masker)
	problem.Warning = true
	r.tell(problem)
}

func (r *Run) tell(problem model.Problem) {
	if r.tally.addWarning(problem) {
		r.Relay(model.LogLine{Level: "warn", Node: problem.Node, Message: problem.String()})
	}
}

// Relay logs a line of another process. A warning itself comes with that one's result.
func (r *Run) Relay(line model.LogLine) {
	switch {
	case line.Level == "warn":
		line.Time = time.Now().UTC()
		r.options.Logger.Warn(line.Message)
		r.observe(Event{Log: &line})
	case line.Node == "":
		r.log.Info(line.Message)
	default:
		r.log.Info(line.Message, "node", line.Node)
	}
}
