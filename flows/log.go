package flows

import (
	"context"
	"errors"
	"log/slog"

	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
)

// logHandler masks what a run logs, and keeps its warnings for the result.
type logHandler struct {
	run *run
	// node is nil for the run's own lines.
	node *flowfile.Node
	next slog.Handler
}

func (r *run) logger(node *flowfile.Node) *slog.Logger {
	return slog.New(logHandler{r, node, r.options.Logger.Handler()})
}

func (h logHandler) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn || level >= slog.LevelInfo && h.run.journal != nil || h.next.Enabled(ctx, level)
}

func (h logHandler) Handle(ctx context.Context, record slog.Record) error {
	if record.Level >= slog.LevelWarn {
		message := record.Message
		for attr := range record.Attrs {
			message += " " + attr.String()
		}
		if h.node == nil {
			h.run.warn(errors.New(message))
		} else {
			h.run.warn(h.node.Fault(errors.New(message)))
		}
		return nil
	}
	masked := slog.NewRecord(record.Time, record.Level, h.run.masker.MaskMessage(record.Message), 0)
	if h.node != nil {
		masked.AddAttrs(slog.String("node", h.node.ID))
	}
	for attr := range record.Attrs {
		masked.AddAttrs(h.mask(attr))
	}
	if h.run.journal != nil && record.Level >= slog.LevelInfo {
		h.keep(masked)
	}
	if !h.next.Enabled(ctx, record.Level) {
		return nil
	}
	return h.next.Handle(ctx, masked)
}

// keep adds a masked record to the log that the history keeps.
func (h logHandler) keep(record slog.Record) {
	node, message := "", record.Message
	for attr := range record.Attrs {
		if attr.Key == "node" {
			node = attr.Value.String()
		} else {
			message += " " + attr.String()
		}
	}
	h.run.journal.log.add(record.Level, node, message)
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
	if masked := h.run.masker.MaskMessage(text); masked != text {
		return slog.String(attr.Key, masked)
	}
	return attr
}

// warn logs a warning and adds it to the result, unless it is there already.
func (r *run) warn(warning error) {
	problem := problemOf(warning, r.masker)
	problem.Warning = true
	r.tell(problem)
}

func (r *run) tell(problem Problem) {
	if r.tally.addWarning(problem) {
		r.options.Logger.Warn(problem.String())
		if r.journal != nil {
			r.journal.log.add(slog.LevelWarn, problem.Node, problem.String())
		}
	}
}
