package bind

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/lang/cron"
	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/file/decode"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
)

// Schedule says when `starflow serve` runs a flow.
type Schedule struct {
	Cron, Timezone   string
	Overlap, CatchUp string
	Params           map[string]any
	Tenants          []string

	spec *cron.Spec
	zone *time.Location
}

// Next returns the first scheduled time after the given one.
func (s *Schedule) Next(after time.Time) time.Time { return s.spec.Next(after.In(s.zone)) }

// upkeep declares the top-level fields that are not a run's own. They take no variables.
type upkeep struct {
	Schedule   *scheduleFields `field:"schedule" doc:"When starflow serve runs the flow."`
	StaleAfter time.Duration   `field:"stale_after" doc:"How long a source may go unloaded before it is reported. By default, the project's."`
}

type scheduleFields struct {
	Cron     string                `field:"cron,required" doc:"Minute, hour, day, month and weekday, as in \"30 2 * * *\"; or @daily, or @every 90m."`
	Timezone string                `field:"timezone" doc:"The zone of those times. By default, the flow's."`
	Overlap  string                `field:"overlap" options:"skip|queue" doc:"What becomes of a run while the one before goes on. By default it is skipped."`
	CatchUp  string                `field:"catch_up" options:"latest|all|none|true|false" doc:"Which runs are made up for after serve was down. By default, the latest; true is all, and false none."`
	Params   nodes.Map[*tree.Node] `field:"params" doc:"The parameters of each run."`
	Tenants  []string              `field:"tenants" doc:"The tenants to run for, or all. By default the run has no tenant."`
}

// readUpkeep sets the flow's schedule and staleAfter.
func (f *Flow) readUpkeep() []error {
	fields := upkeep{StaleAfter: f.Project.StaleAfter}
	if faults := decode.Literal(f.File.Upkeep, &fields); len(faults) > 0 || fields.Schedule == nil {
		f.StaleAfter = fields.StaleAfter
		return faults
	}
	given, source := fields.Schedule, f.File.Upkeep.Get("schedule")
	s := &Schedule{
		Cron: given.Cron, Overlap: cmp.Or(given.Overlap, "skip"), Params: map[string]any{},
		CatchUp: cmp.Or(map[string]string{"true": "all", "false": "none"}[given.CatchUp], given.CatchUp, "latest"),
	}
	f.Schedule, f.StaleAfter = s, fields.StaleAfter
	var faults []error
	fail := func(field string, err error) {
		if err != nil {
			faults = append(faults, cmp.Or(source.Get(field), source).Wrap(fmt.Errorf("schedule.%s: %w", field, err)))
		}
	}
	var err error
	s.spec, err = cron.Parse(s.Cron)
	fail("cron", err)
	fail("timezone", s.setZone(given.Timezone, f.File.Settings.Get("timezone")))
	fail("tenants", s.setTenants(given.Tenants, f.Project))
	for _, entry := range given.Params {
		s.Params[entry.Key], err = f.scheduledParam(entry.Key, entry.Value)
		fail("params", err)
	}
	for _, param := range f.File.Params {
		if _, ok := s.Params[param.Name]; param.Required && !ok {
			fail("params", fmt.Errorf("parameter %s has no default, so the schedule must give it\nadd `params: {%[1]s: VALUE}` to the schedule", param.Name))
		}
	}
	return faults
}

func (s *Schedule) setZone(own string, flows *tree.Node) (err error) {
	if s.Timezone = cmp.Or(own, "UTC"); own == "" && !flows.IsNull() {
		s.Timezone = flows.Text
	}
	switch s.zone, err = time.LoadLocation(s.Timezone); {
	case strings.Contains(s.Timezone, "{"):
		return errors.New("a schedule has one zone, which cannot come from a variable\ngive the schedule a timezone such as America/Sao_Paulo")
	case own != "" && (err != nil || own == "Local"): // the flow's own is checked with its settings
		return fmt.Errorf("unknown time zone %q\nuse an IANA name such as America/Sao_Paulo", own)
	}
	return nil
}

func (s *Schedule) setTenants(names []string, in *project.Project) error {
	known := in.Tenants()
	if len(names) == 1 && len(known) > 0 && (names[0] == "all" || names[0] == "*") && !slices.Contains(known, names[0]) {
		names = known
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return in.UnknownTenant(name)
		}
		s.Tenants = lists.AppendNew(s.Tenants, name)
	}
	return nil
}

func (f *Flow) scheduledParam(name string, source *tree.Node) (any, error) {
	declared, ok := f.Param(name)
	switch {
	case vars.IsSystem(name):
		return nil, fmt.Errorf("%s belongs to the system, and cannot be a parameter", name)
	case !ok:
		return source.Value(), nil
	case source.Kind == tree.Scalar && (declared.Type == "text" || declared.Type == "sql"):
		return source.Text, nil
	}
	value, err := declared.Accept(source.Value())
	if err != nil && LooksSecret(name) {
		err = errors.New("parameter " + name + " is not of type " + declared.Type)
	}
	return value, err
}
