package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/starflow-etl/starflow/cmd/cli/internal/terminal"
	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/base/units"
)

func checkCommand() *cobra.Command {
	var f flowFlags
	var strict bool
	command := &cobra.Command{
		Use:     "check FLOW...",
		Short:   "Find faults in flows, with no database",
		Long:    "Find the faults and warnings that need no database, and run no script. With no --tenant it checks for each.",
		Example: "  starflow check flows/*.yaml",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) error {
			return check(command.Context(), command.OutOrStdout(), &f, paths, strict)
		},
	}
	f.addInputs(command)
	command.Flags().BoolVar(&strict, "strict", false, "fail on warnings too")
	return command
}

func check(ctx context.Context, out io.Writer, f *flowFlags, paths []string, strict bool) error {
	var status error
	all := []flows.Problem{}
	for _, path := range paths {
		problems, err := problemsOf(ctx, f, path)
		if err != nil {
			return err
		}
		faults := 0
		for _, problem := range problems {
			if !problem.Warning {
				faults++
			}
		}
		if faults > 0 || strict && len(problems) > 0 {
			status = exitInvalid
		}
		if all = append(all, problems...); !f.json {
			printProblems(out, path, problems, faults)
		}
	}
	if f.json {
		return errors.Join(printJSON(out, all), status)
	}
	return status
}

func problemsOf(ctx context.Context, f *flowFlags, path string) ([]flows.Problem, error) {
	flow, options, err := f.load(ctx, path)
	if failure, ok := errors.AsType[*flows.Error](err); ok {
		return failure.Problems, nil
	} else if err != nil {
		return nil, err
	}
	return flows.Check(flow, options), nil
}

func printProblems(out io.Writer, path string, problems []flows.Problem, faults int) {
	for _, problem := range problems {
		fmt.Fprintln(out, terminal.Plain(problem.String()))
	}
	verdict := "ok"
	if faults > 0 {
		verdict = units.Count(faults, "error")
	}
	if warnings := len(problems) - faults; warnings > 0 {
		verdict += ", " + units.Count(warnings, "warning")
	}
	fmt.Fprintf(out, "%s: %s\n", path, verdict)
}
