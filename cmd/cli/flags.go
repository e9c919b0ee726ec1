package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/starflow-etl/starflow/cmd/cli/internal/terminal"
	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/values"
)

// flowFlags are the flags of every command that works on a flow.
type flowFlags struct {
	params                  []string
	paramsFile, now, memory string
	json, verbose, quiet    bool
	path                    string
	options                 flows.Options
	// unseen is the path of a flow that the user did not write.
	unseen  string
	cluster clusterFlags
}

// addInputs adds the flags that say what a flow is given.
func (f *flowFlags) addInputs(command *cobra.Command) {
	flags := command.Flags()
	flags.StringArrayVarP(&f.params, "param", "p", nil, "set a parameter, as `name=value`")
	flags.StringVar(&f.paramsFile, "params", "", "read parameters from a JSON `file`")
	flags.StringVar(&f.options.Tenant, "tenant", "", "use this tenant's variables, connections and secrets")
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
}

// addRun adds those, and the flags of a command that runs nodes.
func (f *flowFlags) addRun(command *cobra.Command) {
	f.addInputs(command)
	flags := command.Flags()
	flags.StringVar(&f.now, "now", "", "set the clock to an `instant`, such as 2026-03-01T08:00:00Z")
	flags.StringVar(&f.options.Start, "start", "", "start the window at this `time`")
	flags.StringVar(&f.options.End, "end", "", "end the window just before this `time`")
	flags.StringArrayVar(&f.options.Sources, "source", nil, "read only the source with this `name`; may be repeated")
	f.addWork(command)
}

// addWork adds the flags that say how a run goes about its work.
func (f *flowFlags) addWork(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.memory, "memory", "1GiB", "spill SQL nodes to disk above this `size`")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "log details")
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "print only errors and new warnings")
}

// load reads a flow, and gives the options that the flags ask for.
func (f *flowFlags) load(ctx context.Context, path string) (*flows.Flow, flows.Options, error) {
	f.path = path
	flow, err := flows.Load(path, typesOf(ctx)...)
	if err != nil {
		return nil, f.options, suggestFlow(path, err)
	}
	options, err := f.parse()
	for _, setting := range f.params {
		name, text, ok := strings.Cut(setting, "=")
		if err == nil && (!ok || name == "") {
			err = usagef("-p takes name=value")
		} else if err == nil {
			options.Params[name], err = flow.ParseParam(name, text)
		}
	}
	return flow, options, err
}

// suggestFlow adds to the error for a missing file the flow that has that name.
func suggestFlow(path string, err error) error {
	if _, missing := os.Stat(path); missing == nil {
		return err
	}
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	meant := filepath.Join("flows", name+".yaml")
	if _, missing := os.Stat(meant); missing != nil {
		return err
	}
	return fmt.Errorf("%w\n  did you mean %s?", err, meant)
}

func (f *flowFlags) parse() (options flows.Options, err error) {
	options = f.options
	options.Params = map[string]any{}
	if f.paramsFile != "" {
		if options.Params, err = flows.ReadParams(f.paramsFile); err != nil {
			return options, err
		}
	}
	if options.Now, err = parseNow(f.now); err != nil {
		return options, err
	}
	if f.memory != "" {
		const least = 32 << 20
		if options.MemoryLimit, err = units.ParseSize(f.memory); err != nil || options.MemoryLimit < least {
			return options, usagef("--memory takes a size of at least 32MiB, such as 512MiB or 2GB")
		}
	}
	return options, nil
}

// parseNow reads --now. With no offset it is in UTC.
func parseNow(text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	value, err := values.ParseTime(text)
	switch value := value.(type) {
	case values.Date:
		return value.In(time.UTC), nil
	case values.DateTime:
		return value.In(time.UTC), nil
	case time.Time:
		return value, nil
	}
	return time.Time{}, usagef("--now: %w", err)
}

// display sends a run's progress and log to stderr until it is closed.
func (f *flowFlags) display(options *flows.Options) *terminal.Display {
	level := slog.LevelInfo
	if f.verbose {
		level = slog.LevelDebug
	} else if f.quiet {
		level = slog.LevelWarn
	}
	display := terminal.Open(os.Stderr, level)
	if f.unseen != "" {
		display.HidePlaces(f.unseen)
	}
	options.Logger, options.Progress = display.Logger(), display.Progress
	return display
}

func printJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
