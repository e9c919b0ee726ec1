package cli

import (
	"github.com/spf13/cobra"

	"github.com/starflow-etl/starflow/flows"
)

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of a flow file, for editors",
		Example: "  starflow schema > flow.schema.json",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			_, err := command.OutOrStdout().Write(flows.Schema(typesOf(command.Context())...))
			return err
		},
	}
}
