package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/spf13/cobra"

	"github.com/starflow-etl/starflow/cmd/cli/internal/terminal"
	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/values"
)

func (f *lakeFlags) queryCommand() *cobra.Command {
	var dialect string
	command := &cobra.Command{
		Use: "query SQL", Short: "Print the rows of a SELECT over the tables", Args: cobra.ExactArgs(1),
		Example: `  starflow lake query "SELECT store, count(*) FROM sales.orders GROUP BY store"`,
	}
	command.Flags().StringVar(&dialect, "dialect", "duckdb", "read the SQL in this `dialect`: duckdb or bigquery")
	return f.command(command, func(ctx context.Context, lake *flows.Lake, out io.Writer, args []string) error {
		if dialect != "duckdb" && dialect != "bigquery" {
			return usagef("--dialect takes duckdb or bigquery")
		}
		write, buffered := writeRowsAsText, bufio.NewWriter(out)
		if f.json {
			write = writeRowsAsJSON
		}
		err := lake.Query(ctx, args[0], dialect, func(rows array.RecordReader) error { return write(buffered, rows) })
		return errors.Join(err, buffered.Flush())
	})
}

// writeRowsAsJSON leaves the array open if the rows break off, so that it cannot pass for whole.
func writeRowsAsJSON(out io.Writer, rows array.RecordReader) error {
	before, end := "[", "[]"
	for rows.Next() {
		for row := range int(rows.Record().NumRows()) {
			fmt.Fprintf(out, "%s\n  %s", before, values.JSON(records.Row(rows.Record(), row)))
			before, end = ",", "\n]"
		}
	}
	if rows.Err() == nil {
		fmt.Fprintln(out, end)
	}
	return rows.Err()
}

// writeRowsAsText aligns one record at a time, so that a result of any size streams.
func writeRowsAsText(out io.Writer, rows array.RecordReader) error {
	fields := rows.Schema().Fields()
	lines := [][]string{nil}
	for _, field := range fields {
		lines[0] = append(lines[0], field.Name)
	}
	for rows.Next() {
		for row := range int(rows.Record().NumRows()) {
			line := make([]string, len(fields))
			for i, column := range rows.Record().Columns() {
				line[i] = "NULL"
				if cell := records.Cell(fields[i], column, row); cell != nil {
					line[i] = values.Text(cell)
				}
			}
			lines = append(lines, line)
		}
		terminal.WriteTable(out, "", lines)
		lines = nil
	}
	if rows.Err() == nil {
		terminal.WriteTable(out, "", lines)
	}
	return rows.Err()
}
