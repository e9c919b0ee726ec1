package studio

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/app/blueprint"
	"github.com/starflow-etl/starflow/internal/app/studio/profile"
	"github.com/starflow-etl/starflow/internal/data/store"
	"github.com/starflow-etl/starflow/values"
)

// Limits on what a trial sends back.
const (
	defaultPreview = 100
	maxPreview     = 1000
	profiledRows   = 10_000
	maxCell        = 2000
	maxLogLines    = 1000
)

// trialRequest asks for a plan or a preview. Neither writes, and both take unsaved files.
type trialRequest struct {
	draft
	inputs
	// LastDataPoint is typed by its form, as incremental.initial is.
	LastDataPoint string `json:"last_data_point"`
	// Node is `node` or `node.output`, for a preview of up to Rows rows.
	Node string `json:"node"`
	Rows int    `json:"rows"`
	// Profile describes the columns, from more rows than are sent.
	Profile bool `json:"profile"`
}

// trial is the outcome of one. A failure is in Problems, beside what was logged before it.
type trial struct {
	Problems []blueprint.Problem `json:"problems"`
	Log      []string            `json:"log"`
	// Printed is Log again, by node.
	Printed   map[string][]string `json:"printed"`
	Variables []variable          `json:"variables"`
	Nodes     []flows.PlannedNode `json:"nodes"`
	StoppedAt string              `json:"stopped_at"`
	Columns   []flows.Column      `json:"columns"`
	// Rows hold texts, so that a browser keeps every digit, or null.
	Rows    [][]*string    `json:"rows"`
	More    bool           `json:"more"`
	Profile *profile.Table `json:"profile,omitempty"`
	// Tables are those of a dry run.
	Tables []flows.TableResult `json:"tables,omitempty"`
}

type variable struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
	Text string `json:"text"`
}

var errPrivateRead = refuse(http.StatusForbidden, "the flow reads a hidden file or an env file, which Studio does not show")

// guarded keeps some work from reading a private file. That ends all of it, whatever the node would make of the error.
func (s *studio) guarded(ctx context.Context, work func(context.Context) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	isPrivate := s.project.privacy()
	err := work(store.WithGuard(ctx, func(file string) error {
		if isPrivate(file) {
			stop(errPrivateRead)
		}
		return context.Cause(ctx)
	}))
	if errors.Is(context.Cause(ctx), errPrivateRead) {
		return errPrivateRead
	}
	return err
}

func (s *studio) try(ctx context.Context, request trialRequest, work func(context.Context, *job, *trial) (warnings []flows.Problem, err error)) (any, error) {
	name, files, err := s.open(request.draft)
	if err != nil {
		return nil, err
	}
	shortened := s.dropUnfinished(name, files, request.Node)
	j, err := s.load(name, files, request.inputs)
	if err != nil {
		return nil, err
	}
	if text := request.LastDataPoint; text != "" {
		if j.options.LastDataPoint, err = values.ParseTime(text); err != nil {
			j.options.LastDataPoint, _ = j.flow.ParseParam("LastDataPoint", text) // an undeclared name takes any text
		}
	}
	log := &logLines{byNode: map[string][]string{}}
	j.options.Logger = slog.New(log)
	t := &trial{}
	var problems []flows.Problem
	err = s.guarded(ctx, func(ctx context.Context) (err error) {
		problems, err = work(ctx, j, t)
		return err
	})
	if errors.Is(err, errPrivateRead) {
		return nil, err
	}
	if failure, ok := errors.AsType[*flows.Error](err); ok {
		problems = append(failure.Problems, problems...)
	}
	for _, p := range problems {
		if shortened[s.project.name(p.File)] {
			p.Line = 0
		}
		t.Problems = append(t.Problems, j.masker.problem(blueprint.Problem{File: p.File, Line: p.Line, Node: p.Node, Message: p.Message, Warning: p.Warning}))
	}
	t.Log, t.Printed = log.lines, log.byNode
	return j.masker.json(t)
}

func (s *studio) plan(r *http.Request, request trialRequest) (any, error) {
	return s.try(r.Context(), request, func(ctx context.Context, j *job, t *trial) ([]flows.Problem, error) {
		outline, err := flows.Plan(ctx, j.flow, j.options)
		if err != nil {
			return nil, err
		}
		t.Nodes, t.StoppedAt = outline.Nodes, outline.StoppedAt
		for name, value := range outline.Variables.All() {
			t.Variables = append(t.Variables, variable{name, values.Kind(value), values.Text(j.masker.MaskValue(value))})
		}
		return outline.Warnings, nil
	})
}

func (s *studio) preview(r *http.Request, request trialRequest) (any, error) {
	if request.Node == "" || request.Rows < 0 || request.Rows > maxPreview {
		return nil, refuse(http.StatusBadRequest, "a preview needs a node, and takes up to %d rows", maxPreview)
	}
	return s.try(r.Context(), request, func(ctx context.Context, j *job, t *trial) ([]flows.Problem, error) {
		shown := cmp.Or(request.Rows, defaultPreview)
		j.options.Until, j.options.Preview, j.options.Outputs = request.Node, shown, standInReaders(j.drawn, request.Node)
		if request.Profile {
			j.options.Preview = profiledRows
		}
		result, err := flows.Run(ctx, j.flow, j.options)
		if result.Preview == nil {
			return result.Warnings, err
		}
		t.Columns, t.More = result.Preview.Columns, result.Preview.More
		for _, row := range result.Preview.Rows {
			cells := make([]*string, len(t.Columns))
			for i, column := range t.Columns {
				if value, _ := row.Get(column.Name); value != nil {
					cells[i] = new(shorten(j.masker.Mask(values.Text(value))))
				}
			}
			t.Rows = append(t.Rows, cells)
		}
		if request.Profile {
			t.Profile = profile.Of(t.Columns, t.Rows)
			t.Profile.More = t.More
		}
		if len(t.Rows) > shown {
			t.Rows, t.More = t.Rows[:shown], true
		}
		return result.Warnings, err
	})
}

func shorten(text string) string {
	if len(text) <= maxCell {
		return text
	}
	return strings.ToValidUTF8(text[:maxCell], "") + "…"
}

// logLines keeps what a trial's scripts print. Its warnings come with its result.
type logLines struct {
	mutex  sync.Mutex
	lines  []string
	byNode map[string][]string
}

func (*logLines) Enabled(_ context.Context, level slog.Level) bool { return level == slog.LevelInfo }
func (l *logLines) WithAttrs([]slog.Attr) slog.Handler             { return l }
func (l *logLines) WithGroup(string) slog.Handler                  { return l }

func (l *logLines) Handle(_ context.Context, record slog.Record) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if len(l.lines) < maxLogLines {
		l.lines = append(l.lines, record.Message)
		for attr := range record.Attrs {
			if node := attr.Value.String(); attr.Key == "node" {
				l.byNode[node] = append(l.byNode[node], record.Message)
			}
		}
	} else {
		l.lines[maxLogLines-1] = "… and more"
	}
	return nil
}
