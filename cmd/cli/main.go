// Package cli is the starflow command line. A program with node types of its own
// gets every command by calling [Main] with them.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/starflow-etl/starflow/cmd/cli/internal/terminal"
	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/nodes"
)

// The exit statuses, beside 0.
const (
	exitFailed  exitStatus = 1
	exitInvalid exitStatus = 2
	exitPartial exitStatus = 3
)

// exitStatus ends a command that has already said all that there is to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// usageError is a command line that cannot be carried out.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Main runs the command that os.Args names, and exits. Flows may use the given
// node types beside the built-in ones.
func Main(types ...nodes.Type) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills the process, and the databases roll back
	os.Exit(int(execute(ctx, types)))
}

func execute(ctx context.Context, types []nodes.Type) exitStatus {
	ctx = context.WithValue(ctx, typesKey{}, types)
	parsed := false
	root := &cobra.Command{
		Use:   "starflow",
		Short: "Load data from many databases, configured by short Python scripts",
		Long: "Starflow loads data from many databases, configured by short Python scripts.\nTo see it at work, run: starflow init demo\n\n" +
			"Exit status: 0 succeeded or stopped on empty, 1 failed, 2 invalid flow or usage,\n3 some sources or tenants failed and the rest were committed.",
		Version:          release,
		SilenceErrors:    true,
		SilenceUsage:     true,
		PersistentPreRun: func(*cobra.Command, []string) { parsed = true },
	}
	root.AddCommand(runCommand(), mirrorCommand(), checkCommand(), planCommand(), initCommand(), scriptCommand(), testCommand(),
		evalCommand(), reconcileCommand(), connectionsCommand(), lakeCommand(), schemaCommand(), versionCommand())
	root.AddCommand(historyCommand(), retryCommand(), serveCommand(), workerCommand())

	explainArguments(root)
	command := root
	err := diag.Guard(func() (err error) {
		command, err = root.ExecuteContextC(ctx)
		return err
	})
	if err != nil && !parsed {
		err = usagef("%w\nsee `%s --help`", err, command.CommandPath())
	}
	if _, said := errors.AsType[exitStatus](err); !said && err != nil {
		fmt.Fprintln(os.Stderr, terminal.Plain(err.Error()))
	}
	return statusOf(err)
}

// explainArguments has each command answer a wrong number of arguments with its form.
func explainArguments(command *cobra.Command) {
	for _, child := range command.Commands() {
		explainArguments(child)
	}
	accepts := command.Args
	if accepts == nil || command.HasSubCommands() {
		return
	}
	command.Args = func(_ *cobra.Command, args []string) error {
		if accepts(command, args) == nil {
			return nil
		}
		return fmt.Errorf("the command is `%s %s`, but it was given %s", command.Parent().CommandPath(), command.Use, units.Count(len(args), "argument"))
	}
}

func statusOf(err error) exitStatus {
	if status, ok := errors.AsType[exitStatus](err); ok || err == nil {
		return status
	}
	_, usage := errors.AsType[usageError](err)
	if failure, ok := errors.AsType[*flows.Error](err); usage || ok && failure.Invalid {
		return exitInvalid
	}
	return exitFailed
}

type typesKey struct{}

// typesOf returns the node types that [Main] was given.
func typesOf(ctx context.Context) []nodes.Type {
	types, _ := ctx.Value(typesKey{}).([]nodes.Type)
	return types
}
