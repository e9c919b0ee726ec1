package terminal

import (
	"fmt"
	"io"
	"strings"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/values"
)

// WriteOutline shows what a run would do.
func WriteOutline(out io.Writer, outline *flows.Outline) {
	write := func(indent int, format string, args ...any) {
		for line := range strings.SplitSeq(strings.Trim(fmt.Sprintf(format, args...), "\n"), "\n") {
			fmt.Fprintln(out, strings.Repeat("  ", indent)+Plain(line))
		}
	}
	if windows := outline.Windows; len(windows) > 0 {
		write(0, "window: %s to %s, in %s; the first is shown", windows[0].Start, windows[len(windows)-1].End, units.Count(len(windows), "step"))
	}
	if outline.Variables.Len() > 0 {
		write(0, "variables:")
	}
	for name, value := range outline.Variables.All() {
		if text := values.Text(value); strings.Contains(text, "\n") {
			write(1, "%s =", name)
			write(2, "%s", text)
		} else if value == nil {
			write(1, "%s = null", name)
		} else {
			write(1, "%s = %s", name, text)
		}
	}
	for _, node := range outline.Nodes {
		if node.Skipped {
			write(0, "%s (%s): skipped", node.ID, node.Type)
			continue
		}
		write(0, "%s (%s)", node.ID, node.Type)
		if node.Cluster != "" {
			write(1, "on a cluster, %s", node.Cluster)
		}
		for _, sql := range node.SQL {
			write(1, "%s", sql)
		}
		for i, database := range node.Databases {
			line := database.Name + ": " + database.Address
			if database.LastDataPoint != "" {
				line += ", LastDataPoint " + database.LastDataPoint
			}
			write(1, "%s", line)
			if database.Error != "" {
				write(2, "would fail: %s", database.Error)
			} else if i+1 == len(node.Databases) || node.Databases[i+1].SQL != database.SQL {
				write(2, "%s", database.SQL) // once for the databases that share it
			}
		}
	}
	if outline.StoppedAt != "" {
		write(0, "the plan stops here: a configurator comes after %q, which would write", outline.StoppedAt)
	}
}
