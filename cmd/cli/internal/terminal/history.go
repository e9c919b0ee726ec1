package terminal

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/values"
)

// fewSources is how many sources are listed beside the runs.
const fewSources = 20

func instant(t time.Time) string { return t.UTC().Format("2006-01-02 15:04:05Z") }

// WriteRuns lists runs, one to a line.
func WriteRuns(out io.Writer, runs []*flows.RunRecord) {
	if len(runs) == 0 {
		fmt.Fprintln(out, "no runs")
		return
	}
	rows := [][]string{{"RUN", "FLOW", "TENANT", "STATUS", "STARTED", "TOOK", "ROWS", "BY"}}
	for _, run := range runs {
		tenant, took, written := run.Tenant, "", ""
		if len(run.Tenants) > 0 {
			tenant = "(" + units.Count(len(run.Tenants), "tenant") + ")"
		}
		if run.Seconds > 0 {
			took, written = Seconds(run.Seconds), units.Number(run.Rows)
		}
		rows = append(rows, []string{run.RunID, run.Flow, tenant, string(run.Status), instant(run.Started), took, written, string(run.Trigger)})
	}
	WriteTable(out, "", rows)
}

// WriteFreshness lists sources: all of them, or below some runs, just a few with those in trouble first.
func WriteFreshness(out io.Writer, sources []flows.Freshness, now time.Time, all bool) {
	ago := func(t time.Time) string {
		if t.IsZero() {
			return "never"
		}
		age := max(0, now.Sub(t)).Truncate(time.Second)
		if age > time.Hour {
			age = age.Truncate(time.Minute)
		}
		return instant(t) + " (" + units.Duration(age) + " ago)"
	}
	var troubled, others [][]string
	for _, source := range sources {
		row := []string{source.Source, source.Flow, source.Tenant, source.Node, string(source.Status), ago(source.Loaded), ago(source.LastRows)}
		if source.Stale {
			row[4] += ", stale"
		}
		if source.Stale || source.Status == flows.Failed {
			troubled = append(troubled, row)
		} else {
			others = append(others, row)
		}
	}
	rows := slices.Concat(troubled, others)
	switch {
	case all && len(rows) == 0:
		fmt.Fprintln(out, "no sources")
		return
	case len(rows) == 0:
		return
	case !all:
		fmt.Fprintln(out)
		rows = rows[:min(len(rows), fewSources)]
	}
	WriteTable(out, "", append([][]string{{"SOURCE", "FLOW", "TENANT", "NODE", "LAST TRY", "LOADED", "LAST ROWS"}}, rows...))
	if more := len(sources) - len(rows); more > 0 {
		fmt.Fprintf(out, "and %s more: see `starflow history --sources`\n", units.Number(int64(more)))
	}
}

// WriteRecord shows all that is kept of a run, and lists the runs of its tenants.
func WriteRecord(out io.Writer, run *flows.RunRecord, tenants []*flows.RunRecord) {
	facts := [][]string{
		{"run", run.RunID}, {"flow", run.Flow + " (" + run.Path + ")"}, {"tenant", run.Tenant}, {"status", string(run.Status)},
		{"by", string(run.Trigger)}, {"part of", run.Parent}, {"retry of", run.RetryOf}, {"clock", instant(run.Now)}, {"started", instant(run.Started)},
		{"--start", run.Start}, {"--end", run.End}, {"--source", strings.Join(run.Sources, ", ")},
	}
	if run.Seconds > 0 {
		facts = append(facts, []string{"took", Seconds(run.Seconds)})
	}
	WriteTable(out, "", slices.DeleteFunc(facts, func(fact []string) bool { return fact[1] == "" }))
	writeSection(out, "error", run.Error)
	writeSection(out, "parameters", assignments(run.Params)...)
	if len(tenants) > 0 {
		fmt.Fprintln(out)
		WriteRuns(out, tenants)
	}
	if result := run.Result; result != nil {
		writeSection(out, "variables", assignments(result.Variables)...)
		writeNodes(out, result)
		writeTables(out, result)
		if len(result.Comparisons) > 0 {
			fmt.Fprintln(out)
			WriteComparisons(out, result.Comparisons)
		}
		var windows []string
		for _, window := range result.Windows {
			windows = append(windows, fmt.Sprintf("%s to %s: %s", window.Start, window.End, window.Status))
		}
		writeSection(out, "windows", windows...)
		if result.Lookback != nil {
			fmt.Fprintln(out, Plain(adviceLine(result.Lookback)))
		}
	}
	var sql strings.Builder
	WriteOutline(&sql, &flows.Outline{Nodes: run.SQL})
	writeSection(out, "SQL", sql.String())
	var log []string
	for _, line := range run.Log {
		if line.Node != "" && line.Level == "info" {
			line.Message = line.Node + ": " + line.Message
		}
		log = append(log, line.Time.UTC().Format(time.TimeOnly)+" "+line.Message)
	}
	writeSection(out, "log", log...)
}

func writeSection(out io.Writer, title string, lines ...string) {
	if text := strings.TrimRight(strings.Join(lines, "\n"), "\n"); text != "" {
		fmt.Fprintf(out, "\n%s:\n  %s\n", title, strings.ReplaceAll(Plain(text), "\n", "\n  "))
	}
}

func assignments(dict *values.Dict) (lines []string) {
	for name, value := range dict.All() {
		text := values.Text(value)
		if value == nil {
			text = "null"
		}
		lines = append(lines, name+" = "+strings.ReplaceAll(text, "\n", "\n  "))
	}
	return lines
}

func writeNodes(out io.Writer, result *flows.Result) {
	var rows [][]string
	for _, id := range slices.Sorted(maps.Keys(result.Nodes)) {
		node := result.Nodes[id]
		rows = append(rows, []string{id, string(node.Status), units.Count(node.Rows, "row"), Seconds(node.Seconds), notes(node)})
		for _, name := range slices.Sorted(maps.Keys(node.Sources)) {
			source := node.Sources[name]
			why, _, _ := strings.Cut(source.Error, "\n")
			rows = append(rows, []string{"  " + name, string(source.Status), units.Count(source.Rows, "row"), Seconds(source.Seconds), why})
		}
	}
	if len(rows) > 0 {
		fmt.Fprint(out, "\nnodes:\n")
		WriteTable(out, "  ", rows)
	}
}
