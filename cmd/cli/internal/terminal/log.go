package terminal

import (
	"context"
	"log/slog"
	"regexp"
	"slices"
)

// counts are what changes in a warning while its condition lasts.
var counts = regexp.MustCompile(`\b(\d[\d,]* of )?\d[\d,]* (row|value|cell|line|file)s?\b`)

// Mute hides these warnings from now on, whatever number of rows they name, in place of any others.
func (d *Display) Mute(warnings []string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.muted = nil
	for _, warning := range warnings {
		d.muted = append(d.muted, counts.ReplaceAllString(warning, ""))
	}
}

// HidePlaces leaves a file's name and lines out of the log. It is called before the first line.
func (d *Display) HidePlaces(file string) {
	d.places = regexp.MustCompile(`^\S*` + regexp.QuoteMeta(file) + `(:\d+)?: `)
}

// Logger prints each record as a line above the progress.
func (d *Display) Logger() *slog.Logger { return slog.New(handler{display: d}) }

type handler struct {
	display *Display
	attrs   []slog.Attr
}

func (h handler) Enabled(_ context.Context, level slog.Level) bool { return level >= h.display.level }

func (h handler) Handle(_ context.Context, record slog.Record) error {
	line := record.Message
	if places := h.display.places; places != nil {
		line = places.ReplaceAllString(line, "")
	}
	for _, attr := range slices.AppendSeq(slices.Clone(h.attrs), record.Attrs) {
		if attr.Key == "node" {
			line = attr.Value.String() + ": " + line
		} else {
			line += " " + attr.String()
		}
	}
	h.display.mu.Lock()
	defer h.display.mu.Unlock()
	if len(h.display.muted) == 0 || !slices.Contains(h.display.muted, counts.ReplaceAllString(line, "")) {
		h.display.print(line)
	}
	return nil
}

func (h handler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return handler{h.display, slices.Concat(h.attrs, attrs)}
}

func (h handler) WithGroup(string) slog.Handler { return h }
