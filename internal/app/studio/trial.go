package studio

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/app/studio/edit"
	"github.com/starflow-etl/starflow/internal/blueprint"
	"github.com/starflow-etl/starflow/values"
)

// Limits on what a trial sends back.
const (
	defaultPreview = 100
	maxPreview     = 1000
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
}

// trial is the outcome of one. A failure is in Problems, beside what was logged before it.
type trial struct {
	Problems  []blueprint.Problem `json:"problems"`
	Log       []string            `json:"log"`
	Variables []variable          `json:"variables"`
	Nodes     []flows.PlannedNode `json:"nodes"`
	StoppedAt string              `json:"stopped_at"`
	Columns   []flows.Column      `json:"columns"`
	// Rows hold texts, so that a browser keeps every digit, or null.
	Rows [][]*string `json:"rows"`
	More bool        `json:"more"`
}

type variable struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
	Text string `json:"text"`
}

func (s *studio) try(request trialRequest, work func(*job, *trial) (warnings []flows.Problem, err error)) (any, error) {
	j, err := s.prepare(request.draft, request.inputs)
	if err == nil {
		err = s.refusePrivateReads(j)
	}
	if err != nil {
		return nil, err
	}
	if text := request.LastDataPoint; text != "" {
		if j.options.LastDataPoint, err = values.ParseTime(text); err != nil {
			j.options.LastDataPoint, _ = j.flow.ParseParam("LastDataPoint", text) // an undeclared name takes any text
		}
	}
	log := &logLines{}
	j.options.Logger = slog.New(log)
	t := &trial{}
	problems, err := work(j, t)
	if failure, ok := errors.AsType[*flows.Error](err); ok {
		problems = append(failure.Problems, problems...)
	}
	for _, p := range problems {
		t.Problems = append(t.Problems, j.masker.problem(blueprint.Problem{File: p.File, Line: p.Line, Node: p.Node, Message: p.Message, Warning: p.Warning}))
	}
	t.Log = log.lines
	return j.masker.json(t)
}

// refusePrivateReads keeps a `read` node from showing an env file or the project's state.
func (s *studio) refusePrivateReads(j *job) error {
	for _, node := range j.drawn.Nodes {
		if node.Type != "read" {
			continue
		}
		text, _ := j.files.text(node.File) // the flow was loaded from it
		source, _ := edit.Parse(node.File, text)
		pattern := source.At(append(slices.Clip(node.Path), "path"))
		if pattern == nil {
			continue
		}
		file := pattern.Text
		if !filepath.IsAbs(file) {
			file = s.project.path(path.Join(path.Dir(node.File), file))
		}
		matches, _ := filepath.Glob(file)
		if slices.ContainsFunc(matches, func(match string) bool {
			within, _ := filepath.Rel(s.project.real, followLinks(match))
			return filepath.IsLocal(within) && isPrivateName(filepath.ToSlash(within)) || s.project.isEnvFile(match)
		}) {
			return refuse(http.StatusForbidden, "node %q reads a hidden file or an env file, which Studio does not show", node.ID)
		}
	}
	return nil
}

func (s *studio) plan(r *http.Request, request trialRequest) (any, error) {
	return s.try(request, func(j *job, t *trial) ([]flows.Problem, error) {
		outline, err := flows.Plan(r.Context(), j.flow, j.options)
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
	return s.try(request, func(j *job, t *trial) ([]flows.Problem, error) {
		j.options.Until, j.options.Preview = request.Node, cmp.Or(request.Rows, defaultPreview)
		result, err := flows.Run(r.Context(), j.flow, j.options)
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
	mutex sync.Mutex
	lines []string
}

func (*logLines) Enabled(_ context.Context, level slog.Level) bool { return level == slog.LevelInfo }
func (l *logLines) WithAttrs([]slog.Attr) slog.Handler             { return l }
func (l *logLines) WithGroup(string) slog.Handler                  { return l }

func (l *logLines) Handle(_ context.Context, record slog.Record) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if len(l.lines) < maxLogLines {
		l.lines = append(l.lines, record.Message)
	} else {
		l.lines[maxLogLines-1] = "… and more"
	}
	return nil
}
