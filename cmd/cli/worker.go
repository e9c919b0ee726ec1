package cli

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/app/cluster"
	"github.com/starflow-etl/starflow/internal/runtime/remote"
)

type workerFlags struct {
	flowFlags
	work cluster.Work
}

func workerCommand() *cobra.Command {
	var f workerFlags
	command := &cobra.Command{
		Use:   "worker --cluster HOST:PORT [FOLDER]",
		Short: "Run the flows that clients send to a Temporal cluster",
		Long: "Run the flows that clients send to a Temporal cluster, with this machine's secrets.\n" +
			"FOLDER is the project's folder here, for its env files and local paths. By default it is the\n" +
			"client's own, if this machine has it, and otherwise the current one.",
		Example: "  starflow worker --cluster temporal.example:7233\n  starflow worker --cluster temporal.example:7233 --queue north",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return f.serve(command.Context(), command.OutOrStdout(), append(args, "")[0])
		},
	}
	f.cluster.add(command)
	flags := command.Flags()
	flags.IntVar(&f.work.Runs, "runs", 4, "how many runs this worker drives at once")
	flags.IntVar(&f.work.Units, "units", 8, "how many items and groups of sources it works on at once")
	flags.DurationVar(&f.work.Grace, "grace", 0, "when told to stop, let work go on this long before handing it to other workers")
	flags.StringVar(&f.memory, "memory", "1GiB", "spill the SQL nodes of each run or unit to disk above this `size`")
	return command
}

func (f *workerFlags) serve(ctx context.Context, out io.Writer, dir string) error {
	options, err := f.parse()
	switch info, statErr := os.Stat(dir); {
	case err != nil:
		return err
	case f.cluster.Address == "":
		return usagef("worker needs --cluster HOST:PORT")
	case f.work.Runs < 1 || f.work.Units < 1:
		return usagef("--runs and --units must be at least 1")
	case dir != "" && (statErr != nil || !info.IsDir()):
		return usagef("%s is not a folder", dir)
	case dir != "":
		f.work.Dir, _ = filepath.Abs(dir)
	}
	options.Logger = slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{ReplaceAttr: dropEmpty}))
	f.cluster.Logger = slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	client, err := f.cluster.dial(ctx)
	if err != nil {
		return err
	}
	defer client.Close()
	f.work.Performer = remote.Performer{Dir: f.work.Dir, Types: slices.Concat(flows.Types(), typesOf(ctx)), Options: options}
	f.work.Ready = func() { fmt.Fprintf(out, "worker ready on queue %q of %s\n", f.cluster.Queue, f.cluster.Address) }
	return client.Serve(ctx, f.work)
}
