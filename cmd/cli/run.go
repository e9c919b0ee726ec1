package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/starflow-etl/starflow/cmd/cli/internal/terminal"
	"github.com/starflow-etl/starflow/flows"
)

type runFlags struct {
	flowFlags
	allTenants, preview bool
	follow              bool
	rows                int
	wait                time.Duration
}

func runCommand() *cobra.Command {
	var f runFlags
	command := &cobra.Command{
		Use:   "run FLOW",
		Short: "Run a flow",
		Long:  "Run a flow. Ctrl-C rolls back whatever has not been committed.",
		Example: "  starflow run flows/orders.yaml --tenant acme -p status=paid\n" +
			"  starflow run flows/orders.yaml --until orders --preview",
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return f.run(command.Context(), command.OutOrStdout(), args[0])
		},
	}
	f.addRun(command)
	flags := command.Flags()
	flags.BoolVar(&f.allTenants, "all-tenants", false, "run for each tenant in turn")
	flags.StringVar(&f.options.Since, "since", "", "read an incremental flow's rows again from this `value` of the cursor")
	flags.BoolVar(&f.options.FullRefresh, "full-refresh", false, "read an incremental flow's rows again from incremental.initial")
	f.addWrites(command)
	f.addWait(command)
	f.addFollow(command)
	f.cluster.add(command)
	flags.StringVar(&f.options.Until, "until", "", "run only what this `node` needs, and write nothing")
	flags.BoolVar(&f.preview, "preview", false, "show the first rows of the --until node")
	flags.IntVar(&f.rows, "rows", 20, "how many rows --preview shows")
	return command
}

func (f *runFlags) run(ctx context.Context, out io.Writer, path string) error {
	switch {
	case f.preview && f.options.Until == "":
		return usagef("--preview needs --until NODE")
	case f.allTenants && (f.options.Tenant != "" || f.preview):
		return usagef("--all-tenants goes with neither --tenant nor --preview")
	}
	flow, options, err := f.load(ctx, path)
	if err != nil {
		return err
	}
	if f.preview {
		options.Preview = max(f.rows, 1)
	}
	if f.allTenants && len(flow.Tenants()) == 0 {
		return usagef("--all-tenants: the project has no tenants")
	}
	options.Trigger = flows.FromCommand
	return f.start(ctx, out, flow, options)
}

// start runs a flow that has been loaded.
func (f *runFlags) start(ctx context.Context, out io.Writer, flow *flows.Flow, options flows.Options) error {
	return f.repeat(ctx, flow, options, func(ctx context.Context, options flows.Options) error {
		return f.watch(ctx, out, flow, options, func(options flows.Options) (*flows.Result, error) {
			if f.allTenants {
				return flows.RunTenants(ctx, flow, flow.Tenants(), options)
			}
			return flows.Run(ctx, flow, options)
		})
	})
}

// addWrites adds the flags that say what may be written.
func (f *runFlags) addWrites(command *cobra.Command) {
	command.Flags().BoolVar(&f.options.DryRun, "dry-run", false, "report the inserts, updates, deletes and new columns, and change nothing")
	command.Flags().BoolVar(&f.options.AllowDeletes, "allow-deletes", false, "this once, remove rows beyond max_delete_share")
}

func (f *runFlags) addWait(command *cobra.Command) {
	command.Flags().DurationVar(&f.wait, "wait", 30*time.Second, "wait this long for another run of the flow to end")
}

// watch shows a run, or that of each tenant in turn, and gives the command's outcome.
func (f *runFlags) watch(ctx context.Context, out io.Writer, flow *flows.Flow, options flows.Options, run func(flows.Options) (*flows.Result, error)) error {
	if options.Wait = f.wait; f.wait == 0 {
		options.Wait = -1
	}
	leave, err := f.cluster.join(ctx, &options)
	if err != nil {
		return err
	}
	defer leave()
	display := f.display(&options)
	started := 0
	options.Started = func(_, tenant string) {
		started++
		if f.quiet {
			display.Mute(knownWarnings(f.path, flow, tenant))
		}
	}
	summarize := func(result *flows.Result) {
		if !f.quiet || options.DryRun || !isHealthy(result.Status) {
			terminal.WriteSummary(out, flow, result)
		}
	}
	options.Ended = func(result *flows.Result) {
		if started < 2 || result.Tenants != nil { // it is not one tenant among others
			return
		}
		display.Reset(func() {
			if !f.json {
				summarize(result)
			}
			if result.Error != "" {
				fmt.Fprintln(os.Stderr, terminal.Plain(fmt.Sprintf("tenant %q: %s", result.Tenant, result.Error)))
			}
		})
	}
	result, err := run(options)
	display.Close()
	switch {
	case result == nil:
		return err
	case f.json:
		if err := printJSON(out, result); err != nil {
			return err
		}
	case statusOf(err) == exitInvalid:
		return err
	case result.Preview != nil:
		terminal.WritePreview(out, result.Preview)
	case result.Tenants == nil:
		summarize(result)
	}
	kept := options.Trigger != "" && options.Until == "" && !options.DryRun && options.Forget == ""
	if !isHealthy(result.Status) && !f.json && kept {
		fmt.Fprintf(out, "to redo what failed: starflow retry %s\n", result.RunID)
	}
	if result.Status == flows.Partial {
		return exitPartial
	}
	return err
}
