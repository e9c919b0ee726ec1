package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/starflow-etl/starflow/cmd/cli/internal/terminal"
	"github.com/starflow-etl/starflow/flows"
)

func retryCommand() *cobra.Command {
	var f runFlags
	var dir string
	command := &cobra.Command{
		Use:   "retry RUN",
		Short: "Redo what a run left undone",
		Long: "Redo only the failed sources, items, windows or tenants of a run, with its clock and its parameters.\n" +
			"A parameter that held a secret is not in the history, and must be given again.",
		Example: "  starflow retry 20260301T080000-cbc573d3",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return f.retry(command.Context(), command.OutOrStdout(), flows.OpenHistory(dir), args[0])
		},
	}
	flags := command.Flags()
	flags.StringVar(&dir, "project", ".", "the project's `folder`")
	flags.StringArrayVarP(&f.params, "param", "p", nil, "give a secret parameter again, as `name=value`")
	flags.StringVar(&f.paramsFile, "params", "", "read secret parameters from a JSON `file`")
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
	f.addWork(command)
	f.addWait(command)
	f.cluster.add(command)
	return command
}

func (f *runFlags) retry(ctx context.Context, out io.Writer, history *flows.History, id string) error {
	record, err := history.Run(id)
	if err != nil {
		return err
	}
	flow, options, err := f.load(ctx, filepath.Join(history.Dir(), record.Path))
	if err != nil {
		return err
	}
	err = f.watch(ctx, out, flow, options, func(options flows.Options) (*flows.Result, error) { return flows.Retry(ctx, flow, id, options) })
	if !errors.Is(err, flows.ErrNothingToRetry) {
		return err
	}
	if !f.json {
		fmt.Fprintln(out, terminal.Plain(err.Error()))
		return nil
	}
	fmt.Fprintln(os.Stderr, terminal.Plain(err.Error()))
	return printJSON(out, map[string]any{"status": flows.Succeeded, "message": err.Error()})
}
