package bigquery

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/bigquery/scalar"
	"github.com/starflow-etl/starflow/internal/data/bigquery/syntax"
	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
)

// checkOptions refuses those options of a table or a dataset that would change results.
func checkOptions(options []syntax.Option) {
	for _, option := range options {
		if !expires(option) && !slices.Contains([]string{
			"description", "friendly_name", "labels", "tags", "location", "kms_key_name", "default_kms_key_name", "require_partition_filter",
			"max_staleness", "enable_change_history", "max_time_travel_hours", "storage_billing_model",
		}, option.Name) {
			script.Fail(option.Value.At(), "the option %s is not supported", option.Name)
		}
	}
}

func expires(option syntax.Option) bool { return strings.Contains(option.Name, "expiration_") }

func (in *interpreter) warnOfExpiry(options []syntax.Option) {
	for _, option := range options {
		if expires(option) {
			in.runner.Warn(option.Value.At(), "the option "+option.Name+" has no effect: nothing in the lake expires")
		}
	}
}

// constant returns an option's value where it is written out, and else nil.
func constant(node syntax.Node) any {
	switch node := node.(type) {
	case *syntax.ArrayOf:
		list := []string{}
		for _, item := range node.Items {
			text, ok := constant(item).(string)
			if list = append(list, text); !ok {
				return nil
			}
		}
		return list
	case *syntax.Literal:
		switch node.Kind {
		case syntax.Int:
			n, err := scalar.ParseInt(node.Text)
			script.Must(node.At(), err)
			return n
		case syntax.Bool:
			return node.Text == "true"
		case syntax.String:
			return node.Text
		}
	}
	return nil
}

func externalOptions(node *syntax.CreateTable, valueOf func(syntax.Node) any) map[string]any {
	options := map[string]any{}
	for _, option := range node.Options {
		if !expires(option) {
			options[option.Name] = valueOf(option.Value)
		}
	}
	return options
}

// option computes an option's value, which may use variables.
func (in *interpreter) option(node syntax.Node) any {
	if known := constant(node); known != nil {
		return known
	}
	v := in.evaluate(node.At(), func(s *scope) value { return jsonText(node.At(), s.value(node)) })
	encoded := []byte(v.literal.Text)
	var list []string
	var number int64
	var other any
	switch {
	case string(encoded) == "null":
	case json.Unmarshal(encoded, &list) == nil:
		return list
	case json.Unmarshal(encoded, &number) == nil:
		return number
	default:
		script.Must(node.At(), json.Unmarshal(encoded, &other))
	}
	return other
}
