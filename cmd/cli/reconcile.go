package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/starflow-etl/starflow/cmd/cli/internal/terminal"
	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/base/units"
)

func reconcileCommand() *cobra.Command {
	var f flowFlags
	var day string
	command := &cobra.Command{
		Use:   "reconcile FLOW",
		Short: "Compare counts and sums of the sources with the destination",
		Long: "Read the sources from incremental.initial, or between --start and --end, and compare counts and sums\n" +
			"by source and day with each load's table. It writes nothing, and exits with 1 if they differ.",
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			flow, options, err := f.load(command.Context(), args[0])
			if err != nil {
				return err
			}
			display := f.display(&options)
			comparisons, err := flows.Reconcile(command.Context(), flow, day, options)
			if display.Close(); err != nil {
				return err
			}
			if f.json {
				err = printJSON(command.OutOrStdout(), comparisons)
			} else {
				printComparisons(command.OutOrStdout(), comparisons)
			}
			return errors.Join(err, comparisonStatus(comparisons))
		},
	}
	f.addRun(command)
	command.Flags().StringVar(&day, "day", "", "take the day from this `column`, not from the window's or the cursor's")
	return command
}

func comparisonStatus(comparisons []flows.Comparison) (status error) {
	for _, comparison := range comparisons {
		if len(comparison.Differences) > 0 {
			return exitFailed
		} else if len(comparison.Unread) > 0 {
			status = exitPartial
		}
	}
	return status
}

func printComparisons(out io.Writer, comparisons []flows.Comparison) {
	for _, comparison := range comparisons {
		if len(comparison.Differences) == 0 {
			fmt.Fprintf(out, "%s: the sources and the table agree on %s\n", comparison.Node, units.Count(comparison.SourceRows, "row"))
		} else {
			fmt.Fprintf(out, "%s: %s; the sources have %s, and the table %s\n", comparison.Node, units.Count(len(comparison.Differences), "difference"),
				units.Count(comparison.SourceRows, "row"), units.Count(comparison.TargetRows, "row"))
			rows := [][]string{{"source", "day", "measure", "in the source", "in the table"}}
			for _, d := range comparison.Differences {
				rows = append(rows, []string{d.Source, d.Day, d.Measure, d.InSource, d.InTarget})
			}
			terminal.WriteTable(out, "  ", rows)
		}
		if len(comparison.Unread) > 0 {
			fmt.Fprintln(out, terminal.Plain("  not compared, because they failed: "+strings.Join(comparison.Unread, ", ")))
		}
	}
}
