package studio

import (
	"net/http"
	"time"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/app/studio/edit"
)

// recentRuns is how many runs the list of flows has of each.
const recentRuns = 20

type flowSummary struct {
	Name        string `json:"name"`
	Path        string `json:"path"`
	Description string `json:"description"`
	// Error is why the flow cannot be loaded.
	Error    string           `json:"error,omitempty"`
	Schedule *scheduleSummary `json:"schedule"`
	// Runs are the latest, newest first.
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
		if root, _ := edit.Parse(state.Path, text); root.Get("description") != nil {
			summary.Description = root.Get("description").Text
		}
		if schedule := state.Schedule; schedule != nil {
			summary.Schedule = &scheduleSummary{schedule.Cron, schedule.Timezone, schedule.Tenants, state.Paused, state.Next}
		}
		runs, err := s.server.History.Runs(flows.RunFilter{Flow: state.Path, Limit: recentRuns})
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
