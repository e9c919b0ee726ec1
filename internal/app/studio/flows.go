package studio

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/app/server"
	"github.com/starflow-etl/starflow/internal/app/studio/edit"
	"github.com/starflow-etl/starflow/internal/base/units"
)

// recentRuns is how many runs the list of flows has of each.
const recentRuns = 20

type flowSummary struct {
	Name        string `json:"name"`
	Path        string `json:"path"`
	Description string `json:"description"`
	// Error is why the flow cannot be loaded.
	Error    string           `json:"error,omitempty"`
	Warning  string           `json:"warning,omitempty"`
	Schedule *scheduleSummary `json:"schedule"`
	// Mirrors means that the flow's own file has a mirror node.
	Mirrors bool `json:"mirrors,omitempty"`
	// Runs are the latest, newest first. A run for several tenants counts as one.
	Runs []*flows.RunRecord `json:"runs"`
}

type scheduleSummary struct {
	Cron     string      `json:"cron"`
	Timezone string      `json:"timezone"`
	Tenants  []string    `json:"tenants"`
	Paused   bool        `json:"paused"`
	Next     []time.Time `json:"next"`
}

func (s *studio) listFlows(*http.Request) (any, error) {
	states, err := s.server.Flows()
	if err != nil {
		return nil, err
	}
	summaries, files := []flowSummary{}, s.newOverlay()
	for _, state := range states {
		text, err := files.text(state.Path)
		summary := flowSummary{Name: state.Name, Path: state.Path, Runs: []*flows.RunRecord{}}
		if err != nil { // nothing of a file that Studio may not read is shown
			summaries = append(summaries, flowSummary{Name: state.Path, Path: state.Path, Error: err.Error(), Runs: summary.Runs})
			continue
		}
		if state.Error != "" { // the server's own message may quote a file that is out of bounds
			if problems := s.draw(state.Path, files).Problems; len(problems) > 0 {
				summary.Error = problems[0].Message
			}
		}
		root, _ := edit.Parse(state.Path, text)
		summary.Description, summary.Mirrors = textOf(root.Get("description")), hasMirror(root)
		if schedule := state.Schedule; schedule != nil {
			summary.Schedule = &scheduleSummary{schedule.Cron, schedule.Timezone, schedule.Tenants, state.Paused, state.Next}
		} else if state.LastCron != "" {
			summary.Schedule = &scheduleSummary{Cron: state.LastCron, Timezone: state.LastZone, Paused: state.Paused}
		}
		summary.Warning = nameClash(states, state.Name, state.Path)
		runs, err := s.wholeRuns(state.Path)
		if err != nil {
			return nil, err
		}
		for _, run := range runs {
			run.Error = ""
			summary.Runs = append(summary.Runs, run)
		}
		summaries = append(summaries, summary)
	}
	return s.masker(files).json(summaries)
}

// wholeRuns lists a flow's latest runs, without reconciles, or those of the tenants within them.
func (s *studio) wholeRuns(path string) (whole []*flows.RunRecord, err error) {
	filter := flows.RunFilter{Flow: path, Limit: recentRuns}
	// With many tenants it settles for fewer, but never for none.
	for pages := 0; len(whole) == 0 || pages < 3 && len(whole) < recentRuns; pages++ {
		runs, err := s.server.History.Runs(filter)
		if err != nil {
			return nil, err
		}
		for _, run := range runs {
			if run.Parent == "" && run.Trigger != flows.FromReconcile && len(whole) < recentRuns {
				whole = append(whole, run)
			}
		}
		if len(runs) < filter.Limit {
			break
		}
		filter.Before, filter.Limit = runs[len(runs)-1].RunID, maxRuns
	}
	return whole, nil
}

// pathsNamed lists the flows that have a name.
func pathsNamed(states []server.FlowState, name string) (paths []string) {
	for _, state := range states {
		if state.Name == name {
			paths = append(paths, state.Path)
		}
	}
	return paths
}

// nameClash says which flows, other than the one at a path, have its name, or is "".
func nameClash(states []server.FlowState, name, path string) string {
	others := slices.DeleteFunc(pathsNamed(states, name), func(other string) bool { return other == path })
	if len(others) == 0 {
		return ""
	}
	return fmt.Sprintf("the name %q is also that of %s\ngive one of them another name: the history, the metrics and the API go by it", name, units.Names(others))
}

type pauseRequest struct {
	Flow   string `json:"flow"`
	Paused bool   `json:"paused"`
}

func (s *studio) pause(_ *http.Request, request pauseRequest) (any, error) {
	name, _, err := s.open(draft{Flow: request.Flow})
	if err != nil {
		return nil, err
	}
	return done{}, s.server.Pause(name, request.Paused)
}
