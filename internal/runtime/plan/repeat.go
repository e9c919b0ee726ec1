package plan

import (
	"regexp"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// Repeatable reports whether running a sink again, with all that is within it, surely puts no row there twice.
func (p *Plan) Repeatable(sink *bind.Draft) bool {
	return repeatable(p.Flow, sink, p.Callers)
}

func repeatable(flow *bind.Flow, sink *bind.Draft, callers []string) bool {
	if !sink.IsContainer() {
		return sink.Repeatable()
	}
	within := sink.Within()
	if sink.Control().RunsFlow {
		called, err := flow.Called(sink, callers)
		if err != nil {
			return false
		}
		callers = append(slices.Clip(callers), flow.File.Path)
		flow, within = called, called.File.Nodes
	}
	return !slices.ContainsFunc(within, func(node *flowfile.Node) bool {
		return node.Type.Role == nodes.Sink && !repeatable(flow, flow.Draft(node, bind.Later), callers)
	})
}

// PerRun reports whether a sink's target is named after the run or its bounds, and so starts afresh each time.
func (o Outlook) PerRun(sink *bind.Draft) bool {
	return o.LineageIn(sink) != 0 || slices.ContainsFunc(sink.Uses, func(mention bind.Use) bool { return mention.Name == vars.RunID })
}

// Cleared reports whether one of the flow's own statements deletes from a sink's
// table. The rows that such a sink was given before may be gone, so none is left out.
func (p *Plan) Cleared(o Outlook, sink *bind.Draft) bool {
	parts := strings.Split(sink.Traits().Writes.Table, ".")
	table := strings.Trim(parts[len(parts)-1], "\"`[]")
	if table == "" {
		return false
	}
	for _, node := range flowfile.Flatten(p.Flow.File.Nodes) {
		if node.Type.Role != nodes.Sink || len(node.Inputs) > 0 || node.Bodies != nil {
			continue
		}
		for _, query := range p.Flow.Draft(node, bind.Later).Queries {
			if o.deletesFrom(query.Text, table) {
				return true
			}
		}
	}
	return false
}

var deletion = regexp.MustCompile(`(?i)\b(?:delete\s+(?:\w+\s+)?from|delete|truncate(?:\s+table)?|drop\s+table(?:\s+if\s+exists)?)\s+(?:only\s+)?((?:[^\s;,]+\s*,\s*)*[^\s;,]+)([^;]*)`)

// retention matches the end of a statement that deletes only old rows.
var retention = regexp.MustCompile(`(?i)^\s*where\s+\S+\s*<=?[^>]*$`)

// deletesFrom takes a name that waits for a variable to be any table's.
func (o Outlook) deletesFrom(sql, table string) bool {
	for _, name := range template.Names(sql) {
		if entry, _ := o.Expected.Get(name); entry.Value != nil {
			sql = strings.ReplaceAll(sql, "{"+name+"}", values.Text(entry.Value))
		}
	}
	for _, found := range deletion.FindAllStringSubmatch(sql, -1) {
		if retention.MatchString(found[2]) {
			continue
		}
		for name := range strings.SplitSeq(found[1], ",") {
			name = strings.Trim(name[strings.LastIndex(name, ".")+1:], "\"`[] \t\r\n")
			if strings.EqualFold(name, table) || strings.Contains(name, "{") {
				return true
			}
		}
	}
	return false
}
