package cli

import (
	"bufio"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/starflow-etl/starflow/cmd/cli/internal/cases"
	"github.com/starflow-etl/starflow/cmd/cli/internal/terminal"
	"github.com/starflow-etl/starflow/host"
	"github.com/starflow-etl/starflow/internal/app/scriptcase"
	"github.com/starflow-etl/starflow/internal/base/units"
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
			script.Path = args[0]
			script.Options.Print = func(line string) { fmt.Fprintln(command.ErrOrStderr(), terminal.Plain(line)) }
			variables, err := script.RunPrepared(command.Context(), func() (host.Request, error) { return readCase(casePath) })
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

// readCase reads a case file, if one is named.
func readCase(path string) (request host.Request, err error) {
	if path == "" {
		return request, nil
	}
	if request, err = scriptcase.Read(path); err != nil {
		return request, usageError{err}
	}
	return request, nil
}

// printValue is printJSON for a value of package values, with only one pass over a long text.
func printValue(out io.Writer, value any) error {
	buffered := bufio.NewWriter(out)
	writeIndented(buffered, value, "\n")
	fmt.Fprintln(buffered)
	return buffered.Flush()
}

// writeIndented lays JSON out as json.Indent does. newline starts a line at the value's depth.
func writeIndented(out *bufio.Writer, value any, newline string) {
	inner := newline + "  "
	if list, ok := value.([]any); ok && len(list) > 0 {
		before := "["
		for _, item := range list {
			fmt.Fprint(out, before, inner)
			writeIndented(out, item, inner)
			before = ","
		}
		fmt.Fprint(out, newline, "]")
	} else if dict, ok := value.(*values.Dict); ok && len(dict.Keys()) > 0 {
		before := "{"
		for key, item := range dict.All() {
			fmt.Fprintf(out, "%s%s%s: ", before, inner, values.JSON(key))
			writeIndented(out, item, inner)
			before = ","
		}
		fmt.Fprint(out, newline, "}")
	} else {
		_, _ = out.Write(values.JSON(value)) // Flush reports a failure
	}
}
