package cli

import (
	"github.com/spf13/cobra"

	"github.com/starflow-etl/starflow/cmd/cli/internal/terminal"
	"github.com/starflow-etl/starflow/flows"
)

func planCommand() *cobra.Command {
	var f flowFlags
	var cluster string
	command := &cobra.Command{
		Use:   "plan FLOW",
		Short: "Show a run's variables, sources and final SQL, writing nothing",
		Args:  cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			flow, options, err := f.load(command.Context(), args[0])
			if err != nil {
				return err
			}
			display := f.display(&options)
			options.Progress = nil
			outline, err := flows.Plan(command.Context(), flow, options)
			if display.Close(); err != nil {
				return err
			}
			if f.json {
				return printJSON(command.OutOrStdout(), outline)
			}
			if cluster == "" {
				for i := range outline.Nodes {
					outline.Nodes[i].Cluster = ""
				}
			}
			terminal.WriteOutline(command.OutOrStdout(), outline)
			return nil
		},
	}
	f.addRun(command)
	command.Flags().StringVar(&cluster, "cluster", "", "also say what a cluster at `HOST:PORT` would spread; the plan is still made here")
	return command
}
