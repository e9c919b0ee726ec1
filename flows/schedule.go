package flows

import "time"

// Schedule says when `starflow serve` runs a flow.
type Schedule struct {
	Cron     string `json:"cron"`
	Timezone string `json:"timezone"`
	// Overlap is "skip" or "queue", and CatchUp is "latest", "all" or "none".
	Overlap string `json:"overlap"`
	CatchUp string `json:"catch_up"`
	// Params are not masked.
	Params map[string]any `json:"-"`
	// Tenants is empty for a run with no tenant.
	Tenants []string `json:"tenants,omitempty"`

	next func(time.Time) time.Time
}

// Next returns the first scheduled time after the given one.
func (s *Schedule) Next(after time.Time) time.Time { return s.next(after) }

// Schedule returns the flow's schedule, or nil. The caller must not change its Params and Tenants.
func (f *Flow) Schedule() *Schedule {
	s := f.loaded.Schedule
	if s == nil {
		return nil
	}
	return &Schedule{Cron: s.Cron, Timezone: s.Timezone, Overlap: s.Overlap, CatchUp: s.CatchUp, Params: s.Params, Tenants: s.Tenants, next: s.Next}
}
