package cli

import (
	"context"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/starflow-etl/starflow/cmd/cli/internal/terminal"
	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/runtime/report"
)

type reconcileFlags struct {
	flowFlags
	day, report string
}

func reconcileCommand() *cobra.Command {
	var f reconcileFlags
	command := &cobra.Command{
		Use:   "reconcile FLOW",
		Short: "Compare every value of the sources with the destination",
		Long: "Compare every value of a flow's mirrors and loads with their sources, and name the rows that differ.\n" +
			"It changes nothing without --repair. It exits with 1 if rows are wrong, and with 3 if a source could not be read.",
		Example: "  starflow reconcile flows/mirror.yaml --report audit.xlsx\n" +
			"  starflow reconcile flows/orders.yaml --start 2026-03-01 --repair",
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return f.reconcile(command.Context(), command.OutOrStdout(), args[0])
		},
	}
	f.addRun(command)
	flags := command.Flags()
	flags.BoolVar(&f.options.Repair, "repair", false, "mend the rows that are wrong")
	flags.BoolVar(&f.options.AllowDeletes, "allow-deletes", false, "let --repair remove any number of rows")
	flags.StringVar(&f.report, "report", "", "also write the result to a `file` that ends in .xlsx, .csv or .json")
	flags.StringVar(&f.day, "day", "", "take a load's day from this `column`, not from the window's or the cursor's")
	return command
}

func (f *reconcileFlags) reconcile(ctx context.Context, out io.Writer, path string) error {
	if err := report.Check(f.report); f.report != "" && err != nil {
		return usageError{err}
	}
	flow, options, err := f.load(ctx, path)
	if err != nil {
		return err
	}
	options.Trigger = flows.FromCommand
	display := f.display(&options)
	comparisons, err := flows.Reconcile(ctx, flow, f.day, options)
	display.Close()
	if err != nil && len(comparisons) == 0 {
		return err
	}
	if !f.json {
		terminal.WriteComparisons(out, comparisons)
	} else if err := printJSON(out, comparisons); err != nil {
		return err
	}
	if f.report != "" {
		if err := report.Write(ctx, f.report, time.Now(), comparisons); err != nil {
			return err
		}
	}
	if err != nil {
		return err
	}
	return comparisonStatus(comparisons)
}

func comparisonStatus(comparisons []flows.Comparison) (status error) {
	for _, comparison := range comparisons {
		if comparison.Wrong() > 0 && !comparison.Repaired {
			return exitFailed
		}
		if len(comparison.Unread) > 0 {
			status = exitPartial
		}
	}
	return status
}
