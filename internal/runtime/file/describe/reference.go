package describe

import (
	"fmt"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/nodes"
)

// Reference returns the reference page, in Markdown.
func (l Language) Reference() string {
	var page strings.Builder
	page.WriteString("# Flow reference\n\nThis page is generated from the declarations in the code: `go test ./flows -run TestReference -update`.\n" +
		"Each example is a list of nodes that the tests run.\n\n")
	var links []string
	for _, kind := range l.Types {
		links = append(links, fmt.Sprintf("[%s](#%[1]s)", kind.Name))
	}
	page.WriteString("Node types: " + strings.Join(links, ", ") + ".\n")
	writeSection(&page, "The flow", "", l.Flow)
	writeSection(&page, "A parameter", "", l.Param)
	writeSection(&page, "Every node", "", l.Common)
	for _, kind := range l.Types {
		writeSection(&page, kind.Name, kind.Doc+"\n\n"+inputsOf(kind), kind.Fields())
		if kind.Example != "" {
			fmt.Fprintf(&page, "\n```yaml\n%s\n```\n", strings.TrimSpace(kind.Example))
		}
	}
	return page.String()
}

func inputsOf(kind nodes.Type) string {
	inputs := kind.Inputs
	text := fmt.Sprintf("It takes %d to %d inputs", inputs.Min, inputs.Max)
	switch {
	case inputs.Max == 0:
		text = "It takes no input"
	case inputs.Max == nodes.Many:
		text = fmt.Sprintf("It takes %d or more inputs", inputs.Min)
	case inputs.Min == inputs.Max:
		text = "It takes " + units.Count(inputs.Max, "input")
	}
	if inputs.With {
		text += ", of which the last may be written in place as `with` (a source) and `with_transformations`"
	}
	return text + "."
}

func writeSection(page *strings.Builder, title, intro string, fields []nodes.Field) {
	fmt.Fprintf(page, "\n## %s\n", title)
	if intro != "" {
		fmt.Fprintf(page, "\n%s\n", intro)
	}
	if len(fields) > 0 {
		page.WriteString("\n| Field | Type | Default | Meaning |\n|---|---|---|---|\n")
		writeRows(page, "", fields)
	}
}

func writeRows(page *strings.Builder, prefix string, fields []nodes.Field) {
	for _, field := range fields {
		name, fallback := "`"+prefix+field.Name+"`", ""
		if field.InFile {
			name += ", `" + prefix + field.Name + "_file`"
		}
		if field.Required {
			fallback = "required"
		} else if field.Default != nil {
			fallback = fmt.Sprintf("`%v`", defaultOf(field))
		}
		fmt.Fprintf(page, "| %s | %s | %s | %s |\n", name, typeName(field), fallback, strings.ReplaceAll(field.Doc, "|", `\|`))
		writeRows(page, prefix+field.Name+".", field.Fields)
		if field.Item != nil {
			writeRows(page, prefix+field.Name+"[].", field.Item.Fields)
		}
	}
}

func typeName(field nodes.Field) string {
	switch {
	case field.Options != nil:
		return "`" + strings.Join(field.Options, "`, `") + "`"
	case field.Item != nil:
		return fmt.Sprintf("%s of %s", field.Kind, typeName(*field.Item))
	case field.Kind == nodes.KindObject && len(field.Fields) == 0:
		return string(nodes.KindValue)
	}
	return string(field.Kind)
}
