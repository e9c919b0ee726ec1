package terminal

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/runtime/report"
)

// writeTables lists the tables that a run has changed. For a dry run it lists all, with the part of each source.
func writeTables(out io.Writer, result *flows.Result) {
	rows := [][]string{{"table", "source", "inserted", "updated", "deleted", ""}}
	line := func(table, source string, changes flows.RowChanges, ddl []string) {
		rows = append(rows, []string{table, source, units.Number(changes.Inserted), units.Number(changes.Updated), units.Number(changes.Deleted), strings.Join(ddl, "; ")})
	}
	for _, table := range tablesOf(result.Nodes) {
		names := slices.Sorted(maps.Keys(table.Sources))
		switch {
		case table.Total() == 0 && len(table.DDL) == 0 && !result.DryRun:
		case len(names) <= 1:
			line(table.Table, strings.Join(names, ""), table.RowChanges, table.DDL)
		default:
			line(table.Table, fmt.Sprint(len(names), " sources"), table.RowChanges, table.DDL)
			for i := 0; result.DryRun && i < len(names); i++ {
				line("", names[i], table.Sources[names[i]], nil)
			}
		}
	}
	if len(rows) > 1 {
		fmt.Fprintln(out)
		WriteTable(out, "  ", rows)
	}
}

func tablesOf(results map[string]*flows.NodeResult) (tables []flows.TableResult) {
	for _, id := range slices.Sorted(maps.Keys(results)) {
		tables = slices.Concat(tables, results[id].Tables, tablesOf(results[id].Nodes))
	}
	return tables
}

// maxRowsShown is how many of a table's lines the terminal gets.
const maxRowsShown = 20

// WriteComparisons tells what reconcile found.
func WriteComparisons(out io.Writer, comparisons []flows.Comparison) {
	for _, c := range comparisons {
		fmt.Fprintln(out, Plain(verdictLine(c)))
		if c.Wrong() > 0 {
			writeDifferences(out, c)
		}
		if c.Newer > 0 {
			fmt.Fprintf(out, "  changed since the last run, and left to the next: %s\n", units.Count(c.Newer, "row"))
		}
		if len(c.Unread) > 0 {
			fmt.Fprintln(out, Plain("  not compared, because they failed: "+units.Names(c.Unread)))
		}
	}
}

func verdictLine(c flows.Comparison) string {
	name := c.Node
	if c.Table != "" {
		name += ", table " + c.Table
	}
	var kinds []string
	for i, count := range []int64{c.Missing, c.Extra, c.Changed} {
		if count > 0 {
			kinds = append(kinds, units.Number(count)+" "+[]string{"missing", "extra", "changed"}[i])
		}
	}
	wrong := fmt.Sprintf("%s (%s)", units.Count(c.Wrong(), "wrong row"), strings.Join(kinds, ", "))
	switch {
	case c.Repaired:
		return name + ": repaired " + wrong
	case c.Wrong() > 0:
		return fmt.Sprintf("%s: %s; the sources have %s, and the table %s", name, wrong, units.Count(c.SourceRows, "row"), units.Count(c.TargetRows, "row"))
	case len(c.Unread) > 0:
		return fmt.Sprintf("%s: incomplete; no difference in the %s that could be read", name, units.Count(c.SourceRows, "row"))
	}
	return fmt.Sprintf("%s: the sources and the table agree on %s", name, units.Count(c.SourceRows-c.Newer, "row"))
}

func writeDifferences(out io.Writer, c flows.Comparison) {
	shown := c.DifferentRows[:min(len(c.DifferentRows), maxRowsShown)]
	rows := [][]string{{"source", "row", "is", "in"}}
	for _, row := range shown {
		rows = append(rows, []string{row.Source, report.KeyText(row.Key), row.Kind, strings.Join(row.Columns, ", ")})
	}
	WriteTable(out, "  ", rows)
	if more := c.Wrong() - int64(len(shown)); more > 0 {
		fmt.Fprintf(out, "  and %s more; --report FILE names them\n", units.Number(more))
	}
	if len(c.Differences) == 0 {
		return
	}
	rows = [][]string{{"source", "day", "measure", "in the source", "in the table"}}
	for _, d := range c.Differences {
		rows = append(rows, []string{d.Source, d.Day, d.Measure, d.InSource, d.InTarget})
	}
	fmt.Fprintln(out)
	WriteTable(out, "  ", rows)
}

// writeHeldLogs lists the stores that keep their change log for a mirror, those with the most first.
func writeHeldLogs(out io.Writer, result *flows.Result) {
	held := map[string]int64{}
	addHeldLogs(held, result.Nodes)
	names := slices.SortedFunc(maps.Keys(held), func(a, b string) int { return cmp.Or(cmp.Compare(held[b], held[a]), cmp.Compare(a, b)) })
	for i, name := range names {
		names[i] = name + " " + units.Size(held[name])
	}
	if len(names) > 0 {
		fmt.Fprintln(out, Plain("  log held back: "+units.Names(names)))
	}
}

func addHeldLogs(held map[string]int64, results map[string]*flows.NodeResult) {
	for _, node := range results {
		addHeldLogs(held, node.Nodes)
		for name, source := range node.Sources {
			if source.Log != nil {
				held[name] = max(held[name], source.Log.Bytes)
			}
		}
	}
}
