package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/starflow-etl/starflow/cmd/cli/internal/terminal"
	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/base/units"
)

// lakeFlags are the flags of every lake command.
type lakeFlags struct {
	flowFlags
	project string
}

// lakeWork is what one of the lake commands does.
type lakeWork func(ctx context.Context, lake *flows.Lake, out io.Writer, args []string) error

// command finishes a command that works on the lake.
func (f *lakeFlags) command(command *cobra.Command, work lakeWork) *cobra.Command {
	flags := command.Flags()
	flags.StringVar(&f.project, "project", ".", "use the project in or above this `folder`")
	flags.StringVar(&f.options.Tenant, "tenant", "", "use this tenant's lake, variables and secrets")
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
	f.addWork(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		options, err := f.parse()
		if err != nil {
			return err
		}
		display := f.display(&options)
		defer display.Close()
		lake, err := flows.OpenLake(f.project, options)
		if err != nil {
			return err
		}
		return work(command.Context(), lake, command.OutOrStdout(), args)
	}
	return command
}

func lakeCommand() *cobra.Command {
	f := &lakeFlags{}
	lake := f.command(&cobra.Command{
		Use: "lake", Short: "List, query and tidy the project's Delta tables", Args: cobra.NoArgs,
		Long: "List, query and tidy the project's Delta tables. With no command, list them.\n" +
			"A TABLE is a name such as sales.orders, or the path or URL of any Delta table.",
	}, f.list)
	list := &cobra.Command{Use: "list", Aliases: []string{"ls", "tables"}, Short: "List the tables", Args: cobra.NoArgs}
	compact := &cobra.Command{Use: "compact [TABLE…]", Aliases: []string{"optimize"}, Short: "Join the small files of tables, by default of all"}
	lake.AddCommand(f.command(list, f.list), f.historyCommand(), f.queryCommand(), f.command(compact, f.compact), f.vacuumCommand())
	return lake
}

func (f *lakeFlags) list(ctx context.Context, lake *flows.Lake, out io.Writer, _ []string) error {
	tables, err := lake.Tables(ctx)
	if err != nil {
		return err
	} else if f.json {
		return printJSON(out, tables)
	} else if len(tables) == 0 {
		fmt.Fprintln(out, "the lake has no tables")
		return nil
	}
	rows := [][]string{{"table", "version", "rows", "files", "size", "partitioned by"}}
	for _, table := range tables {
		count := "?"
		if table.Rows != nil {
			count = units.Number(*table.Rows)
		}
		row := []string{table.Name, fmt.Sprint(table.Version), count, fmt.Sprint(table.Files), terminal.Size(table.Bytes), strings.Join(table.PartitionBy, ", ")}
		if table.External {
			row = []string{table.Name, "external", "", "", "", ""}
		} else if table.Error != "" {
			row = []string{table.Name, "", "", "", "", table.Error}
		}
		rows = append(rows, row)
	}
	terminal.WriteTable(out, "", rows)
	return nil
}

func (f *lakeFlags) historyCommand() *cobra.Command {
	var limit int
	command := &cobra.Command{Use: "history TABLE", Short: "Show a table's versions, newest first", Args: cobra.ExactArgs(1)}
	command.Flags().IntVar(&limit, "limit", 0, "show only this `many`")
	return f.command(command, func(ctx context.Context, lake *flows.Lake, out io.Writer, args []string) error {
		commits, err := lake.History(ctx, args[0], limit)
		if err != nil {
			return err
		} else if f.json {
			return printJSON(out, commits)
		}
		rows := [][]string{{"version", "time", "operation", "files", "parameters"}}
		for _, commit := range commits {
			var parameters []string
			for _, name := range slices.Sorted(maps.Keys(commit.Parameters)) {
				parameters = append(parameters, fmt.Sprintf("%s: %.60s", name, fmt.Sprint(commit.Parameters[name])))
			}
			rows = append(rows, []string{
				fmt.Sprint(commit.Version), commit.Time.Format("2006-01-02T15:04:05.000Z07:00"), commit.Operation,
				fmt.Sprintf("+%d -%d", commit.FilesAdded, commit.FilesRemoved), strings.Join(parameters, "; "),
			})
		}
		terminal.WriteTable(out, "", rows)
		return nil
	})
}

// eachTable does the work for the named tables, or else for all, and goes on past one that fails.
func eachTable[T any](ctx context.Context, f *lakeFlags, lake *flows.Lake, out io.Writer, names []string, work func(table string) (T, string, error)) error {
	if len(names) == 0 {
		tables, err := lake.Tables(ctx)
		if err != nil {
			return err
		}
		for _, table := range tables {
			if !table.External {
				names = append(names, table.Name)
			}
		}
	}
	results := []T{}
	var failures error
	for _, name := range names {
		result, summary, err := work(name)
		if failures = errors.Join(failures, err); ctx.Err() != nil {
			break
		} else if err != nil {
			continue
		}
		if results = append(results, result); !f.json {
			fmt.Fprintln(out, terminal.Plain(name+": "+summary))
		}
	}
	if f.json {
		return errors.Join(failures, printJSON(out, results))
	}
	return failures
}

func (f *lakeFlags) compact(ctx context.Context, lake *flows.Lake, out io.Writer, args []string) error {
	return eachTable(ctx, f, lake, out, args, func(table string) (flows.LakeCompaction, string, error) {
		done, err := lake.Compact(ctx, table)
		if done.FilesRemoved == 0 {
			return done, "nothing to compact", err
		}
		return done, fmt.Sprintf("joined %s into %d, as version %d", units.Count(done.FilesRemoved, "file"), done.FilesAdded, done.Version), err
	})
}

func (f *lakeFlags) vacuumCommand() *cobra.Command {
	var options flows.VacuumOptions
	var retain string
	command := &cobra.Command{Use: "vacuum [TABLE…]", Short: "Delete the files that only old versions need, by default in all tables"}
	flags := command.Flags()
	flags.StringVar(&retain, "retain", "", "keep the versions of this `duration`, such as 30d (default: the table's retention, or 7d)")
	flags.BoolVar(&options.Force, "force", false, "allow less than the table's retention; safe only while nothing else uses the table")
	flags.BoolVar(&options.DryRun, "dry-run", false, "list the files, and delete none")
	return f.command(command, func(ctx context.Context, lake *flows.Lake, out io.Writer, args []string) error {
		if retain == "0" { // which needs no unit
			retain = "0s"
		}
		if retain != "" {
			length, err := units.ParseDuration(retain)
			if err != nil {
				return usagef("--retain: %w", err)
			}
			options.Retain = &length
		}
		return eachTable(ctx, f, lake, out, args, func(table string) (flows.LakeVacuum, string, error) {
			done, err := lake.Vacuum(ctx, table, options)
			summary := fmt.Sprintf("%s (%s)", units.Count(len(done.Files), "file"), terminal.Size(done.Bytes))
			if options.DryRun {
				return done, strings.Join(append([]string{"would delete " + summary}, done.Files...), "\n  "), err
			}
			return done, "deleted " + summary, err
		})
	})
}
