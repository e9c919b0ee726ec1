package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/starflow-etl/starflow/cmd/cli/internal/terminal"
	"github.com/starflow-etl/starflow/examples"
	"github.com/starflow-etl/starflow/flows"
)

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init [FOLDER]",
		Short: "Start a project that runs at once, on SQLite",
		Long:  "Write a small project into a folder, by default the current one, with sample stores in SQLite. It overwrites nothing.",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return initProject(command.Context(), command.OutOrStdout(), append(args, ".")[0])
		},
	}
}

func initProject(ctx context.Context, out io.Writer, dir string) error {
	project := examples.Stores()
	names, _ := fs.Glob(project, "*") // the pattern is valid
	for _, name := range append(names, "data") {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return usagef("%s exists already, and init overwrites nothing\nname a new folder: starflow init demo", filepath.Join(dir, name))
		}
	}
	if err := os.CopyFS(dir, project); err != nil {
		return err
	}
	if err := ignoreSecrets(out, filepath.Join(dir, ".gitignore")); err != nil {
		return err
	}
	seed, err := flows.Load(filepath.Join(dir, "flows", "seed.yaml"))
	if err != nil {
		return err
	}
	for _, tenant := range append([]string{""}, seed.Tenants()...) {
		if _, err := flows.Run(ctx, seed, flows.Options{Tenant: tenant}); err != nil {
			return err
		}
	}
	fmt.Fprintf(out, "Wrote a project to %s, with sample stores in %s. Try:\n\n", dir, filepath.Join(dir, "data"))
	flow := func(name string) string { return filepath.Join(dir, "flows", name+".yaml") }
	terminal.WriteTable(out, "  ", [][]string{
		{"starflow run " + flow("mirror"), "# mirror every table of every store"},
		{"starflow run " + flow("cancel_order"), "# a store deletes an order"},
		{"starflow run " + flow("mirror"), "# and so does the mirror"},
		{"starflow run " + flow("tamper"), "# someone edits the mirror by hand"},
		{"starflow reconcile " + flow("mirror") + " --repair", "# find that row, and mend it"},
		{"starflow run " + flow("orders"), "# load by a query and a cursor instead"},
	})
	fmt.Fprintf(out, "\n%s has more.\n", filepath.Join(dir, "README.md"))
	return nil
}

// ignoreSecrets keeps secrets and state out of version control.
func ignoreSecrets(out io.Writer, path string) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		fmt.Fprintf(out, "Add *.env, .starflow/ and data/ to %s.\n", path)
		return nil
	}
	return os.WriteFile(path, []byte("*.env\n.starflow/\ndata/\n"), 0o644)
}
