package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/starflow-etl/starflow/cmd/starflow/internal/terminal"
	"github.com/starflow-etl/starflow/flows"
)

type runFlags struct {
	flowFlags
	allTenants, preview bool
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
	flags.DurationVar(&f.wait, "wait", 30*time.Second, "wait this long for another run of the flow to end")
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
	flow, options, err := f.load(path)
	if err != nil {
		return err
	}
	if options.Wait = f.wait; f.wait == 0 {
		options.Wait = -1
	}
	if f.allTenants {
		return f.runTenants(ctx, out, flow, options)
	}
	if f.preview {
		options.Preview = max(f.rows, 1)
	}
	result, err := f.runOnce(ctx, out, flow, options)
	if f.json {
		if err := printJSON(out, result); err != nil {
			return err
		}
	}
	if result.Status == flows.Partial {
		return exitPartial
	}
	return err
}

func (f *runFlags) runOnce(ctx context.Context, out io.Writer, flow *flows.Flow, options flows.Options) (*flows.Result, error) {
	display := f.display(&options)
	result, err := flows.Run(ctx, flow, options)
	display.Close()
	switch {
	case f.json || statusOf(err) == exitInvalid:
	case result.Preview != nil:
		terminal.WritePreview(out, result.Preview)
	default:
		terminal.WriteSummary(out, flow, result)
	}
	return result, err
}

// runTenants keeps one tenant's failure from the others.
func (f *runFlags) runTenants(ctx context.Context, out io.Writer, flow *flows.Flow, options flows.Options) error {
	tenants := flow.Tenants()
	if len(tenants) == 0 {
		return usagef("--all-tenants: the project has no tenants")
	}
	all := struct {
		Status  flows.Status             `json:"status"`
		Tenants map[string]*flows.Result `json:"tenants"`
	}{flows.Succeeded, map[string]*flows.Result{}}
	var failed int
	var status error
	for _, options.Tenant = range tenants {
		result, err := f.runOnce(ctx, out, flow, options)
		if all.Tenants[options.Tenant] = result; err != nil {
			fmt.Fprintln(os.Stderr, terminal.Plain(fmt.Sprintf("tenant %q: %v", options.Tenant, err)))
			failed++
		}
		if failed == len(tenants) || ctx.Err() != nil {
			all.Status, status = flows.Failed, max(statusOf(err), exitFailed)
			break
		} else if err != nil || result.Status == flows.Partial {
			all.Status, status = flows.Partial, exitPartial
		}
	}
	if f.json {
		if err := printJSON(out, all); err != nil {
			return err
		}
	}
	return status
}
