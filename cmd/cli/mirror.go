package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/starflow-etl/starflow/cmd/cli/internal/mirrorflow"
	"github.com/starflow-etl/starflow/flows"
)

type mirrorFlags struct {
	runFlags
	mirrorflow.Mirror
	save string
}

func mirrorCommand() *cobra.Command {
	var f mirrorFlags
	command := &cobra.Command{
		Use:   "mirror FROM… --to TO",
		Short: "Keep every table of some databases equal in one other",
		Long: "Copy every table of some databases, the stores, into one database or the lake. Run it again, and it moves\n" +
			"only what was inserted, updated or deleted. FROM and TO are URLs, key=value strings or the project's connections.",
		Example: "  starflow mirror sqlite:north.db sqlite:south.db --to sqlite:warehouse.db\n" +
			"  starflow mirror 'mysql://etl:{ENV_PASS}@north.example/pos?name=north' --to warehouse --schema raw --save stores.yaml\n" +
			"  starflow mirror --forget south --to warehouse --schema raw\n" +
			"  starflow mirror --forget south stores.yaml",
		RunE: func(command *cobra.Command, args []string) error {
			f.From = args
			return f.mirror(command.Context(), command.OutOrStdout())
		},
	}
	flags := command.Flags()
	flags.StringVar(&f.To, "to", "", "the target's `connection`, or the word lake")
	flags.StringSliceVar(&f.Tables, "tables", nil, "only these `names` or patterns, with commas between; a leading ! leaves tables out")
	flags.StringVar(&f.Schema, "schema", "", "keep the tables in this `schema` of the target")
	flags.StringVar(&f.SourceColumn, "source-column", "store", "the `column` that holds each row's store; with one store, \"\" leaves it out")
	flags.StringVar(&f.Naming, "naming", "", "keep the names of tables and columns, or write them in snake_case")
	flags.StringVar(&f.Deletes, "deletes", "", "remove, mark or keep the rows that a store has no more")
	flags.StringVar(&f.Changes, "changes", "", "compare the tables, or follow the log of each store")
	flags.StringVar(&f.Driver, "driver", "", "the `engine` of a FROM that does not show it")
	flags.StringVar(&f.save, "save", "", "also write a `flow` that does the same, and its passwords to .env")
	flags.StringVar(&f.options.Forget, "forget", "", "remove the rows of the store with this `name`, drop its replication slot, and do nothing else")
	flags.StringVar(&f.options.Tenant, "tenant", "", "use this tenant's connections and secrets")
	flags.StringArrayVar(&f.options.Sources, "source", nil, "mirror only the store with this `name`; may be repeated")
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
	f.addWrites(command)
	f.addFollow(command)
	f.addWork(command)
	f.addWait(command)
	return command
}

func isFlowFile(path string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path))) && !strings.Contains(path, "://") && !strings.Contains(path, "=")
}

func (f *mirrorFlags) mirror(ctx context.Context, out io.Writer) error {
	forgets := f.options.Forget != ""
	switch {
	case forgets && (f.save != "" || f.options.DryRun):
		return usagef("--forget goes with neither --save nor --dry-run")
	case len(f.From) == 1 && f.To == "" && f.save == "" && isFlowFile(f.From[0]):
		return f.run(ctx, out, f.From[0])
	case f.To == "" && forgets:
		return usagef("--forget needs the mirror's flow, or its --to and --schema\nas in: starflow mirror --forget %s flows/mirror.yaml", f.options.Forget)
	case f.To == "" || len(f.From) == 0 && !forgets:
		return usagef("name the stores and the target\nas in: starflow mirror postgres://etl@north.example/north --to sqlite:warehouse.db")
	case f.save != "":
		return f.saveAndRun(ctx, out)
	}
	f.unseen = f.TemporaryPath()
	draft, err := f.Draft(f.unseen, os.Environ())
	if err != nil {
		return err
	}
	flow, err := draft.Load(typesOf(ctx))
	if err != nil {
		return withoutPlaces(err)
	}
	options, err := f.parse()
	if err != nil {
		return err
	}
	options.Environ = append(os.Environ(), draft.Environ()...)
	return withoutPlaces(f.start(ctx, out, flow, options))
}

func (f *mirrorFlags) saveAndRun(ctx context.Context, out io.Writer) error {
	if filepath.Ext(f.save) == "" {
		f.save += ".yaml"
	}
	if extension := filepath.Ext(f.save); extension != ".yaml" && extension != ".yml" {
		return usagef("--save writes YAML, so the name must end in .yaml")
	}
	if _, err := os.Lstat(f.save); err == nil {
		return usagef("%s exists already, and --save overwrites nothing\nto run it: starflow run %[1]s", f.save)
	}
	draft, err := f.Draft(f.save, os.Environ())
	if err != nil {
		return err
	}
	if _, err := draft.Load(typesOf(ctx)); err != nil {
		return withoutPlaces(err)
	}
	note, err := draft.Save()
	if err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, note)
	return f.run(ctx, out, f.save)
}

// withoutPlaces takes from an error the lines of a flow that the user has never seen.
func withoutPlaces(err error) error {
	if failure, ok := errors.AsType[*flows.Error](err); ok {
		for i, problem := range failure.Problems {
			failure.Problems[i] = flows.Problem{Message: problem.Message}
		}
	}
	return err
}
