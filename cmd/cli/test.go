package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/starflow-etl/starflow/cmd/cli/internal/cases"
	"github.com/starflow-etl/starflow/cmd/cli/internal/terminal"
)

func testCommand() *cobra.Command {
	var update bool
	command := &cobra.Command{
		Use:   "test [FOLDER...]",
		Short: "Run a project's script and flow cases offline",
		Long: "Run each folder that holds a case.json, below the given folders or the current one,\n" +
			"and show how its result differs from its want.json. No database is reached.",
		RunE: func(command *cobra.Command, roots []string) error {
			if len(roots) == 0 {
				roots = []string{"."}
			}
			return runCases(command.Context(), command.OutOrStdout(), roots, update)
		},
	}
	command.Flags().BoolVar(&update, "update", false, "write each result to its want.json")
	return command
}

func runCases(ctx context.Context, out io.Writer, roots []string, update bool) error {
	dirs, err := cases.Find(roots)
	if err != nil {
		return usageError{err}
	}
	failed := 0
	for _, dir := range dirs {
		switch updated, err := cases.Check(ctx, dir, update, typesOf(ctx)); {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case err != nil:
			failed++
			fmt.Fprintf(out, "FAIL %s\n  %s\n", dir, strings.ReplaceAll(terminal.Plain(strings.TrimSpace(err.Error())), "\n", "\n  "))
		case updated:
			fmt.Fprintln(out, "updated", dir)
		default:
			fmt.Fprintln(out, "ok  ", dir)
		}
	}
	if fmt.Fprintf(out, "%d passed, %d failed\n", len(dirs)-failed, failed); failed > 0 {
		return exitFailed
	}
	return nil
}
