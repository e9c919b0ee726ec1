package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/starflow-etl/starflow/cmd/starflow/internal/cases"
	"github.com/starflow-etl/starflow/cmd/starflow/internal/terminal"
	"github.com/starflow-etl/starflow/host"
	"github.com/starflow-etl/starflow/internal/scriptcase"
	"github.com/starflow-etl/starflow/internal/units"
	"github.com/starflow-etl/starflow/values"
)

func scriptCommand() *cobra.Command {
	var casePath, memory, limit string
	var script cases.Script
	command := &cobra.Command{
		Use:   "script FILE",
		Short: "Run one script offline, and print its variables as JSON",
		Long: "Run one script offline, and print its variables as JSON.\n" +
			"A case file gives it a clock, secrets, variables, LastDataPoint and inputs.",
		Example: "  starflow script flows/lookback.py --case tests/monday/case.json",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) (err error) {
			if script.Options.Limits.Memory, err = units.ParseSize(memory); err != nil {
				return usagef("--memory: %w", err)
			}
			if script.Options.Limits.Time, err = units.ParseDuration(limit); err != nil {
				return usagef("--time: %w", err)
			}
			var request host.Request
			if casePath != "" {
				if request, err = scriptcase.Read(casePath); err != nil {
					return usageError{err}
				}
			}
			script.Path = args[0]
			script.Options.Print = func(line string) { fmt.Fprintln(command.ErrOrStderr(), terminal.Plain(line)) }
			variables, err := script.Run(command.Context(), request)
			if err != nil {
				return err
			}
			return printValue(command.OutOrStdout(), variables)
		},
	}
	flags := command.Flags()
	flags.StringVar(&casePath, "case", "", "the case `file`")
	flags.BoolVar(&script.Reveal, "reveal", false, "do not mask secrets in the variables")
	flags.StringArrayVar(&script.Options.AllowHosts, "allow-host", nil, "let the requests module call this `host`; may be repeated")
	flags.StringVar(&memory, "memory", "512MiB", "the script's memory limit")
	flags.StringVar(&limit, "time", "60s", "the script's time limit")
	return command
}

// printValue is printJSON for a value of package values, with one pass less over a long text.
func printValue(out io.Writer, value any) error {
	var indented bytes.Buffer
	if err := json.Indent(&indented, append(values.JSON(value), '\n'), "", "  "); err != nil {
		return err
	}
	_, err := indented.WriteTo(out)
	return err
}
