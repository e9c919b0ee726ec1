package cli

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/starflow-etl/starflow/cmd/cli/internal/terminal"
	"github.com/starflow-etl/starflow/flows"
)

type historyFlags struct {
	filter        flows.RunFilter
	dir, now      string
	sources, json bool
}

func historyCommand() *cobra.Command {
	var f historyFlags
	command := &cobra.Command{
		Use:   "history [RUN]",
		Short: "List the project's runs, or show one",
		Long:  "List the project's runs, the newest first, and how fresh its sources are; or show all that is kept of one run.",
		Example: "  starflow history --flow orders --status failed\n" +
			"  starflow history 20260301T080000-cbc573d3\n" +
			"  starflow history --sources",
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			history := flows.OpenHistory(f.dir)
			if len(args) == 1 {
				return f.show(command.OutOrStdout(), history, args[0])
			}
			return f.list(command.OutOrStdout(), history)
		},
	}
	flags := command.Flags()
	flags.StringVar(&f.dir, "project", ".", "the project's `folder`")
	flags.StringVar(&f.filter.Flow, "flow", "", "only the flow with this `name` or path")
	flags.StringVar(&f.filter.Tenant, "tenant", "", "only this tenant")
	flags.StringVar((*string)(&f.filter.Status), "status", "", "only the runs with this status")
	flags.IntVar(&f.filter.Limit, "limit", 50, "list this many runs")
	flags.StringVar(&f.filter.Before, "before", "", "list the runs before this `run`")
	flags.BoolVar(&f.sources, "sources", false, "list only the sources, and all of them")
	flags.StringVar(&f.now, "now", "", "judge freshness at this `instant`")
	flags.BoolVar(&f.json, "json", false, "print JSON")
	return command
}

func (f *historyFlags) list(out io.Writer, history *flows.History) error {
	statuses := []flows.Status{flows.Succeeded, flows.Stopped, flows.Partial, flows.Failed, flows.Cancelled, flows.Running, flows.Died, flows.Missed, flows.Skipped}
	if f.filter.Status != "" && !slices.Contains(statuses, f.filter.Status) {
		return usagef("--status takes one of %v", statuses)
	} else if f.filter.Limit < 1 {
		return usagef("--limit takes a number of at least 1")
	}
	now, err := parseNow(f.now)
	if err != nil {
		return err
	} else if now.IsZero() {
		now = time.Now()
	}
	f.filter.Flow = withinProject(history.Dir(), f.filter.Flow)
	runs, err := history.Runs(f.filter)
	if err != nil {
		return err
	}
	sources, err := history.Freshness(now)
	if err != nil {
		return err
	}
	sources = slices.DeleteFunc(sources, func(source flows.Freshness) bool {
		return !slices.Contains([]string{"", source.Flow, source.Path}, f.filter.Flow) || !slices.Contains([]string{"", source.Tenant}, f.filter.Tenant)
	})
	switch {
	case f.json && f.sources:
		return printJSON(out, map[string]any{"sources": sources})
	case f.json:
		return printJSON(out, map[string]any{"runs": runs, "sources": sources})
	case !f.sources:
		terminal.WriteRuns(out, runs)
	}
	terminal.WriteFreshness(out, sources, now, f.sources)
	return nil
}

// withinProject turns the path of a file into the form that the history has, and leaves a name alone.
func withinProject(dir, flow string) string {
	project, _ := filepath.Abs(dir)
	file, _ := filepath.Abs(flow)
	if info, err := os.Stat(file); err == nil && !info.IsDir() {
		within, _ := filepath.Rel(project, file)
		return filepath.ToSlash(within)
	}
	return flow
}

func (f *historyFlags) show(out io.Writer, history *flows.History, id string) error {
	record, err := history.Run(id)
	if errors.Is(err, flows.ErrNoRun) { // it may be a flow
		f.filter.Flow = withinProject(history.Dir(), id)
		if runs, _ := history.Runs(flows.RunFilter{Flow: f.filter.Flow, Limit: 1}); len(runs) > 0 {
			return f.list(out, history)
		}
	}
	if err != nil {
		return err
	}
	var tenants []*flows.RunRecord
	if len(record.Tenants) > 0 {
		if tenants, err = history.Runs(flows.RunFilter{Parent: id, Limit: len(record.Tenants)}); err != nil {
			return err
		}
		slices.Reverse(tenants)
	}
	if f.json {
		return printJSON(out, struct {
			*flows.RunRecord
			Runs []*flows.RunRecord `json:"runs,omitempty"`
		}{record, tenants})
	}
	terminal.WriteRecord(out, record, tenants)
	return nil
}
