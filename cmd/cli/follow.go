package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/starflow-etl/starflow/cmd/cli/internal/terminal"
	"github.com/starflow-etl/starflow/flows"
)

const (
	// followPeriod is how long one run follows. Its end brings the history, the alerts and the list of stores up to date.
	followPeriod = 5 * time.Minute
	// followGrace is how long a run may take to end after a signal, before it is rolled back.
	followGrace = 8 * time.Second
)

func (f *runFlags) addFollow(command *cobra.Command) {
	command.Flags().BoolVar(&f.follow, "follow", false, "go on mirroring, and commit every few seconds, until Ctrl-C or SIGTERM")
}

func hasMirror(list []flows.NodeInfo) bool {
	return slices.ContainsFunc(list, func(node flows.NodeInfo) bool {
		return node.Type == "mirror" || hasMirror(node.Within) || hasMirror(node.Called)
	})
}

// runner does one run, and shows it.
type runner func(context.Context, flows.Options) error

// repeat calls run once or, with --follow, until a signal ends ctx.
func (f *runFlags) repeat(ctx context.Context, flow *flows.Flow, options flows.Options, run runner) error {
	switch {
	case !f.follow:
		return run(ctx, options)
	case f.allTenants || f.cluster.Address != "" || options.DryRun || options.Until != "" || options.Forget != "":
		return usagef("--follow goes with none of --all-tenants, --cluster, --dry-run, --until and --forget")
	case !hasMirror(flow.Nodes()):
		return usagef("--follow needs a flow with a mirror\nto run this one again and again, give it a schedule and use starflow serve")
	}
	working, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(followGrace, abandon) })()
	for pause := time.Duration(0); ; {
		period, end := context.WithTimeout(ctx, followPeriod)
		options.Follow = period.Done()
		err := run(working, options)
		early := period.Err() == nil
		end()
		if statusOf(err) == exitInvalid || ctx.Err() != nil && working.Err() == nil {
			return err
		}
		if statusOf(err) == exitFailed {
			fmt.Fprintln(os.Stderr, terminal.Plain(err.Error()))
		}
		pause = min(max(2*pause, 5*time.Second), followPeriod)
		if !early {
			pause = 0
		}
		select {
		case <-ctx.Done():
		case <-time.After(pause):
		}
		if ctx.Err() != nil {
			return nil
		}
	}
}
