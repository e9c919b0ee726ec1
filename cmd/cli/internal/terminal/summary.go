package terminal

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// WriteSummary tells how a run ended, with the rows and time of each node.
func WriteSummary(out io.Writer, flow *flows.Flow, result *flows.Result) {
	name := result.Flow
	if result.Tenant != "" {
		name += " for " + result.Tenant
	}
	outcome := string(result.Status)
	if result.Status == flows.Partial {
		outcome = "partly succeeded"
	}
	if len(result.Windows) > 1 {
		outcome += " after " + units.Count(len(result.Windows), "window")
	}
	line := fmt.Sprintf("%s %s in %s", name, outcome, Seconds(result.Seconds))
	if result.DryRun {
		line = "dry run: " + line + ", and nothing was written"
	}
	fmt.Fprintln(out, Plain(line))

	WriteTable(out, "  ", nodeRows(flow.Nodes(), "", result.Nodes))
	writeTables(out, result)
	writeHeldLogs(out, result)
	if advice := result.Lookback; advice != nil && advice.Recent != "0s" && advice.Recent != "0" {
		fmt.Fprintln(out, Plain(adviceLine(advice)))
	}
}

func nodeRows(list []flows.NodeInfo, indent string, results map[string]*flows.NodeResult) (rows [][]string) {
	for _, info := range list {
		node := results[info.ID]
		if node == nil { // of a flow that was not called
			continue
		}
		row := []string{indent + info.ID, string(node.Status), "", "", notes(node)}
		ended := node.Status == flows.Succeeded || node.Status == flows.Partial
		if ended {
			row[3] = Seconds(node.Seconds)
		}
		switch {
		case len(node.Items) > 0:
			row[2] = fmt.Sprintf("%s of %s", strings.Fields(units.Count(node.ItemsSucceeded, "item"))[0], units.Count(node.ItemsSucceeded+len(node.Items), "item"))
		case !ended, info.Role == nodes.Configurator, info.Type == "if", info.Type == "set_variable":
		case info.Type == "foreach" || info.Type == "filter_items":
			row[2] = units.Count(node.Rows, "item")
		default:
			row[2] = units.Count(node.Rows, "row")
		}
		rows = slices.Concat(rows, [][]string{row}, nodeRows(info.Within, indent+"  ", results), nodeRows(info.Called, indent+"  ", node.Nodes))
	}
	return rows
}

func notes(node *flows.NodeResult) string {
	var notes, failed []string
	for _, name := range slices.Sorted(maps.Keys(node.Sources)) {
		if node.Sources[name].Status == flows.Failed {
			failed = append(failed, name)
		}
	}
	if len(node.Sources) > 1 && node.Status != flows.Failed && node.Status != flows.Cancelled {
		notes = append(notes, units.Count(len(node.Sources), "source"))
	}
	if len(failed) > 0 && node.Status == flows.Partial {
		notes = append(notes, "failed: "+units.Names(failed))
	}
	for name, value := range node.Details.All() {
		if count, ok := value.(int64); ok && count > 0 {
			if name == "tables" && count == 1 {
				name = "table"
			}
			notes = append(notes, units.Number(count)+" "+strings.ReplaceAll(name, "_", " "))
		}
	}
	if changes := node.Changes; changes != nil {
		labels := []string{"new source: ", "no longer listed: ", "lost all its rows: "}
		for i, names := range [][]string{changes.New, changes.Left, changes.Emptied} {
			if len(names) > 0 {
				notes = append(notes, labels[i]+strings.Join(names, ", "))
			}
		}
	}
	if node.Message != "" {
		notes = append(notes, node.Message)
	}
	return strings.Join(notes, ", ")
}

func adviceLine(advice *flows.Lookback) string {
	line := "  a lookback of " + advice.Needed + " would have sufficed"
	if advice.Source != "" && advice.Needed != "0s" && advice.Needed != "0" {
		line += " (for " + advice.Source + ")"
	}
	if advice.Recent != advice.Needed {
		line += "; recent runs needed up to " + advice.Recent
	}
	if advice.InUse != "" {
		line += "; " + advice.InUse + " is in use"
	}
	return line
}

// WritePreview shows a sample as a table.
func WritePreview(out io.Writer, sample *flows.Sample) {
	const longest = 60
	rows := make([][]string, 2, 2+len(sample.Rows))
	for _, column := range sample.Columns {
		rows[0], rows[1] = append(rows[0], column.Name), append(rows[1], column.Type)
	}
	for _, cells := range sample.Rows {
		var row []string
		for _, column := range sample.Columns {
			value, _ := cells.Get(column.Name)
			text := []rune(values.Text(value))
			if value == nil {
				text = []rune("NULL")
			} else if len(text) > longest {
				text = append(text[:longest-1], '…')
			}
			row = append(row, strings.ReplaceAll(string(text), "\n", `\n`))
		}
		rows = append(rows, row)
	}
	WriteTable(out, "", rows)
	count := units.Count(len(sample.Rows), "row")
	if sample.More {
		count = "the first " + count
	}
	fmt.Fprintf(out, "(%s; nothing was written)\n", count)
}
