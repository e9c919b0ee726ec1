package terminal

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/base/units"
)

// Display shows progress and log lines. On a terminal it redraws a line for each
// running node and source; elsewhere it prints a line as each one ends.
type Display struct {
	out   *os.File
	level slog.Level
	live  bool
	stop  context.CancelFunc
	ticks sync.WaitGroup
	// places, if set, is cut from each line of the log.
	places *regexp.Regexp

	mu    sync.Mutex
	nodes []*progress
	// muted are the warnings that are not shown, without their counts.
	muted []string
	drawn int // lines of progress on the screen
}

// progress is the latest of one node.
type progress struct {
	flows.Event
	// running are the sources under way, and ended counts the others.
	running []flows.Event
	ended   int
}

// Open starts a display. Below the level it shows no log line; above Info, no progress.
func Open(out *os.File, level slog.Level) *Display {
	ctx, stop := context.WithCancel(context.Background())
	d := &Display{out: out, level: level, stop: stop, live: term.IsTerminal(int(out.Fd())) && os.Getenv("TERM") != "dumb"}
	interval := 10 * time.Second
	if d.live {
		interval = 100 * time.Millisecond
	}
	d.ticks.Go(func() {
		for ticker := time.Tick(interval); ; {
			select {
			case <-ticker:
				d.tick()
			case <-ctx.Done():
				return
			}
		}
	})
	return d
}

// Close takes the progress off the screen.
func (d *Display) Close() {
	d.stop()
	d.ticks.Wait()
	d.mu.Lock()
	defer d.mu.Unlock()
	d.erase()
}

// Reset forgets the progress of a run that has ended, and lets write use the screen.
func (d *Display) Reset(write func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.erase()
	d.nodes = nil
	write()
}

// Progress takes an event of a run.
func (d *Display) Progress(event flows.Event) {
	if d.level > slog.LevelInfo {
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	at := slices.IndexFunc(d.nodes, func(node *progress) bool { return node.Node == event.Node })
	if at < 0 {
		at, d.nodes = len(d.nodes), append(d.nodes, &progress{})
	}
	node := d.nodes[at]
	changed := node.update(event)
	switch {
	case d.live || !changed || event.Status == flows.Running || event.Status == flows.Cancelled:
	case event.Source == "":
		d.print(strings.TrimSuffix(fmt.Sprintf("%s: %s, %s", event.Node, event.Status, units.Count(event.Rows, "row")), ", 0 rows"))
	case event.Sources > 1:
		d.print(fmt.Sprintf("%s: %s %s, %s (%d of %d)", event.Node, event.Source, event.Status, units.Count(event.Rows, "row"), node.ended, event.Sources))
	}
}

// update reports whether the event changes a status.
func (p *progress) update(event flows.Event) bool {
	if event.Source == "" {
		changed := p.Status != event.Status
		if changed && event.Status == flows.Running { // the next window
			p.running, p.ended = nil, 0
		}
		event.Sources = p.Sources
		p.Event = event
		return changed
	}
	p.Node, p.Sources = event.Node, event.Sources
	at := slices.IndexFunc(p.running, func(source flows.Event) bool { return source.Source == event.Source })
	switch {
	case event.Status != flows.Running:
		p.running = slices.DeleteFunc(p.running, func(source flows.Event) bool { return source.Source == event.Source })
		p.ended++
	case at < 0:
		p.running = append(p.running, event)
	default:
		p.running[at] = event
	}
	return event.Status != flows.Running
}

func (d *Display) tick() {
	d.mu.Lock()
	defer d.mu.Unlock()
	var rows [][]string
	for _, node := range d.nodes {
		if !d.live && node.Status != flows.Running {
			continue
		}
		row := []string{node.Node, string(node.Status), units.Count(node.Rows, "row"), ""}
		if node.Sources > 1 {
			row[3] = fmt.Sprintf("%d of %d sources", node.ended, node.Sources)
		}
		rows = append(rows, row)
		for _, source := range node.running {
			if d.live && node.Sources > 1 {
				rows = append(rows, []string{"  " + source.Source, source.Table, units.Count(source.Rows, "row"), ""})
			}
		}
	}
	if !d.live {
		WriteTable(d.out, "", rows)
		return
	}
	d.draw(rows)
}

// draw replaces the progress on the screen, cut to fit so that it can be erased again.
func (d *Display) draw(rows [][]string) {
	width, height, err := term.GetSize(int(d.out.Fd()))
	if err != nil || width < 2 || height < 2 {
		width, height = 80, 24
	}
	var table, screen strings.Builder
	WriteTable(&table, "", rows[max(0, len(rows)-height+1):])
	for line := range strings.Lines(table.String()) {
		runes := []rune(strings.TrimSuffix(line, "\n"))
		screen.WriteString(string(runes[:min(len(runes), width-1)]) + "\n")
	}
	d.erase()
	fmt.Fprint(d.out, screen.String())
	d.drawn = strings.Count(screen.String(), "\n")
}

func (d *Display) erase() {
	if d.drawn > 0 {
		fmt.Fprintf(d.out, "\r\x1b[%dA\x1b[J", d.drawn)
		d.drawn = 0
	}
}

func (d *Display) print(line string) {
	d.erase()
	fmt.Fprintln(d.out, Plain(line))
}
