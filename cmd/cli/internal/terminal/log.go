package terminal

import (
	"context"
	"log/slog"
	"slices"
)

// Logger prints each record as a line above the progress.
func (d *Display) Logger() *slog.Logger { return slog.New(handler{display: d}) }

type handler struct {
	display *Display
	attrs   []slog.Attr
}

func (h handler) Enabled(_ context.Context, level slog.Level) bool { return level >= h.display.level }

func (h handler) Handle(_ context.Context, record slog.Record) error {
	line := record.Message
	for _, attr := range slices.AppendSeq(slices.Clone(h.attrs), record.Attrs) {
		if attr.Key == "node" {
			line = attr.Value.String() + ": " + line
		} else {
			line += " " + attr.String()
		}
	}
	h.display.mu.Lock()
	defer h.display.mu.Unlock()
	h.display.print(line)
	return nil
}

func (h handler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return handler{h.display, slices.Concat(h.attrs, attrs)}
}

func (h handler) WithGroup(string) slog.Handler { return h }
