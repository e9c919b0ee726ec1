// Package window divides a range of time into half-open steps.
//
// All of its arithmetic is on wall-clock readings, so a day runs from midnight
// to midnight however long the zone makes it.
package window

import (
	"errors"
	"fmt"
	"time"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/values"
)

// MaxSteps bounds one run.
const MaxSteps = 100_000

// Settings are a flow's `window`.
type Settings struct {
	Last           time.Duration `field:"last" doc:"How far back a run reads, where --start is not given."`
	Step           time.Duration `field:"step" doc:"The length of each step, which commits on its own. By default there is one step."`
	IncludeCurrent bool          `field:"include_current" doc:"End with the day or hour that is under way, not with the last complete one."`
}

// Step is a half-open range of readings, held as if in UTC.
type Step struct {
	Start, End time.Time
	// dates means that every step of the run starts and ends at midnight.
	dates bool
}

// Steps divides the range. Start and end are "" or ISO 8601 text; now is in the flow's zone.
func (s Settings) Steps(start, end string, now time.Time) ([]Step, error) {
	if start == "" && s.Last == 0 {
		return nil, errors.New("the window has no start\npass --start, or set `window: {last: 7d}` in the flow")
	}
	to, err := s.end(end, now)
	if err != nil {
		return nil, fmt.Errorf("--end: %w", err)
	}
	from := to.Add(-s.Last)
	if start != "" {
		if from, err = Parse(start, now.Location()); err != nil {
			return nil, fmt.Errorf("--start: %w", err)
		}
	}
	if !from.Before(to) {
		return nil, fmt.Errorf("the window from %s to %s is empty\nits end is not included, and must come after its start",
			values.DateTimeOf(from), values.DateTimeOf(to))
	}
	dates := isMidnight(from) && isMidnight(to) && s.Step%units.Day == 0
	var steps []Step
	for from.Before(to) {
		next := from.Add(s.Step)
		if s.Step == 0 || next.After(to) {
			next = to
		}
		if len(steps) == MaxSteps {
			return nil, fmt.Errorf("the window has more than %s\nlengthen window.step", units.Count(MaxSteps, "step"))
		}
		steps, from = append(steps, Step{from, next, dates}), next
	}
	return steps, nil
}

// end is by default the start of the current day, or of the finer unit in which the window is measured.
func (s Settings) end(text string, now time.Time) (time.Time, error) {
	if text != "" {
		return Parse(text, now.Location())
	}
	unit := time.Millisecond
	for _, coarser := range []time.Duration{time.Second, time.Minute, time.Hour, units.Day} {
		if s.Last%coarser == 0 && s.Step%coarser == 0 {
			unit = coarser
		}
	}
	end := Reading(now).Truncate(unit)
	if s.IncludeCurrent {
		end = end.Add(unit)
	}
	return end, nil
}

// Parse reads ISO 8601 text as a reading in a zone.
func Parse(text string, zone *time.Location) (time.Time, error) {
	value, err := values.ParseTime(text)
	reading, _ := ReadingOf(value, zone)
	return reading, err
}

// Reading is what t shows in its own location, held as if in UTC.
func Reading(t time.Time) time.Time { return values.DateTimeOf(t).In(time.UTC) }

// ReadingOf is the reading in a zone of a date or timestamp value.
func ReadingOf(value any, zone *time.Location) (time.Time, bool) {
	switch value := value.(type) {
	case values.Date:
		return value.In(time.UTC), true
	case values.DateTime:
		return value.In(time.UTC), true
	case time.Time:
		return Reading(value.In(zone)), true
	}
	return time.Time{}, false
}

func isMidnight(t time.Time) bool { return t.Equal(t.Truncate(units.Day)) }

// Values are StartDate and EndDate: dates if the run's steps are whole days,
// and otherwise timestamps with no zone.
func (s Step) Values() (start, end any) {
	if s.dates {
		return values.DateOf(s.Start), values.DateOf(s.End)
	}
	return values.DateTimeOf(s.Start), values.DateTimeOf(s.End)
}

// In gives the bounds as instants.
func (s Step) In(zone *time.Location) (start, end time.Time) {
	return instant(s.Start, zone), instant(s.End, zone)
}

func instant(reading time.Time, zone *time.Location) time.Time {
	if isMidnight(reading) {
		return values.DateOf(reading).In(zone)
	}
	return values.DateTimeOf(reading).In(zone)
}

func (s Step) String() string {
	start, end := s.Values()
	return fmt.Sprintf("%v to %v", start, end)
}
