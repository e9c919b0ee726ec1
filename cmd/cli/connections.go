package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/starflow-etl/starflow/cmd/cli/internal/terminal"
	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/base/units"
)

func connectionsCommand() *cobra.Command {
	var f flowFlags
	test := &cobra.Command{
		Use:   "test [FLOW]",
		Short: "Log in to every database of a flow, or to the project's connections",
		Long: "Log in to every database of a flow, running its configurators to find them.\n" +
			"For a mirror with changes: log, say what each store lacks.\n" +
			"With no flow, log in to each connection of the project in the current folder. It exits with 1 if any fails.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			reaches, err := testConnections(command.Context(), &f, args)
			if err != nil {
				return err
			}
			return printReaches(command.OutOrStdout(), reaches, f.json)
		},
	}
	f.addRun(test)
	command := &cobra.Command{
		Use: "connections", Short: "Work with connections", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(test)
	return command
}

func testConnections(ctx context.Context, f *flowFlags, args []string) ([]flows.Reach, error) {
	if len(args) == 0 {
		options, err := f.parse()
		if err != nil {
			return nil, err
		}
		return flows.TestProjectConnections(ctx, ".", options)
	}
	flow, options, err := f.load(ctx, args[0])
	if err != nil {
		return nil, err
	}
	display := f.display(&options)
	defer display.Close()
	options.Progress = nil
	return flows.TestConnections(ctx, flow, options)
}

func printReaches(out io.Writer, reaches []flows.Reach, asJSON bool) error {
	if len(reaches) == 0 {
		return usagef("there is no connection to test\nname a flow, or list connections in starflow.yaml")
	}
	var status error
	var rows [][]string
	reached := 0
	for _, reach := range reaches {
		verdict := "ok"
		if slices.ContainsFunc(reach.Lacks, func(lack flows.Lack) bool { return !lack.Minor }) {
			verdict, status = "no log", exitFailed
		}
		if reach.Error == "" {
			rows = append(rows, []string{verdict, reach.Node, reach.Name, reach.Address + ", " + terminal.Seconds(reach.Seconds)})
			reached++
		} else {
			rows, status = append(rows, []string{"failed", reach.Node, reach.Name, reach.Error}), exitFailed
		}
	}
	if asJSON {
		return errors.Join(printJSON(out, reaches), status)
	}
	terminal.WriteTable(out, "", rows)
	fmt.Fprintf(out, "reached %d of %s\n", reached, units.Count(len(reaches), "database"))
	printLacks(out, reaches)
	return status
}

func printLacks(out io.Writer, reaches []flows.Reach) {
	for _, reach := range reaches {
		for _, lack := range reach.Lacks {
			verdict := "cannot be followed"
			if lack.Minor {
				verdict = "note"
			}
			fmt.Fprintln(out, terminal.Plain(fmt.Sprintf("%s: %s: %s", reach.Name, verdict, lack.What)))
			if lack.Fix != "" {
				fmt.Fprintln(out, terminal.Plain("  "+lack.Fix))
			}
		}
	}
}
