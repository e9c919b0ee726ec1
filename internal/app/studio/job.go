package studio

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/app/blueprint"
	"github.com/starflow-etl/starflow/values"
)

// inputs are what the command line's flags give a run.
type inputs struct {
	Tenant string `json:"tenant"`
	// Params that are strings are read as `-p name=text` is.
	Params  map[string]json.RawMessage `json:"params"`
	Now     string                     `json:"now"`
	Start   string                     `json:"start"`
	End     string                     `json:"end"`
	Sources []string                   `json:"sources"`
}

// job is a flow that is ready to be run or planned.
type job struct {
	flow    *flows.Flow
	options flows.Options
	drawn   *blueprint.Flow
	files   *overlay
	masker  *masker
}

func (s *studio) prepare(d draft, given inputs) (*job, error) {
	name, files, err := s.open(d)
	if err != nil {
		return nil, err
	}
	return s.load(name, files, given)
}

func (s *studio) load(name string, files *overlay, given inputs) (_ *job, err error) {
	j := &job{drawn: s.draw(name, files), options: s.server.Runner.Options(), files: files, masker: s.masker(files)}
	if j.flow = j.drawn.Loaded; j.flow == nil {
		faults := &flows.Error{}
		for _, p := range j.drawn.Problems {
			faults.Problems = append(faults.Problems, flows.Problem{File: p.File, Line: p.Line, Node: p.Node, Message: p.Message})
		}
		return nil, j.fail(faults)
	}
	j.options.Tenant, j.options.Start, j.options.End, j.options.Sources = given.Tenant, given.Start, given.End, given.Sources
	j.options.Params = map[string]any{}
	for name, written := range given.Params {
		text := string(written)
		if text == "null" {
			j.options.Params[name] = nil
			continue
		}
		_ = json.Unmarshal(written, &text) // anything but a string stays as it was written
		text, _ = s.vault.unveil(text)
		j.options.Params[name], err = j.flow.ParseParam(name, text)
		if err != nil {
			return nil, j.fail(err)
		}
	}
	if given.Now != "" {
		j.options.Now, err = parseInstant(given.Now)
	}
	return j, err
}

func (j *job) fail(err error) error { return errors.New(j.masker.message(err.Error())) }

// parseInstant reads a time, which with no offset is in UTC.
func parseInstant(text string) (time.Time, error) {
	value, err := values.ParseTime(text)
	switch value := value.(type) {
	case time.Time:
		return value, nil
	case interface {
		In(*time.Location) time.Time
	}:
		return value.In(time.UTC), nil
	}
	return time.Time{}, fmt.Errorf("now: %w", err)
}
