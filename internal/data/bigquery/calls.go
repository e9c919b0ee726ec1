package bigquery

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/bigquery/scalar"
	"github.com/starflow-etl/starflow/internal/data/bigquery/syntax"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
)

// checkCall refuses what can be told to be wrong with a call before the types are known.
func checkCall(call *syntax.Call) {
	line, class := call.At(), "scalar"
	forms, listed := signatures()[call.Name]
	special, isSpecial := specials()[call.Name]
	switch {
	case listed:
		class = forms[0].class
	case !isSpecial:
		known := slices.Concat(slices.Sorted(maps.Keys(signatures())), slices.Sorted(maps.Keys(specials())))
		if nearest := suggest.Nearest(call.Name, known); nearest != "" {
			script.Fail(line, "the function %s is not supported\ndid you mean %s?", call.Name, nearest)
		}
		script.Fail(line, "the function %s is not supported", call.Name)
	}
	if n := len(call.Args); isSpecial && (n < special.least || n > special.most) ||
		listed && !slices.ContainsFunc(forms, func(s signature) bool { return len(s.params) == n }) {
		script.Fail(line, "%s with %s is not supported", call.Name, units.Count(n, "argument"))
	}
	for i, arg := range call.Args {
		if words := keywordsAt(forms, i); words != nil && !slices.Contains(words, keywordOf(arg)) {
			script.Fail(line, "%s does not support %s there\nwrite a word such as %s, with no quotes", call.Name, describe(arg), words[0])
		}
	}
	checkModifiers(call, class)
	checkFormat(call)
}

func keywordOf(arg syntax.Node) string {
	if name, ok := arg.(*syntax.Name); ok {
		return strings.ToUpper(name.Name)
	}
	return ""
}

func describe(arg syntax.Node) string {
	if word := keywordOf(arg); word != "" {
		return word
	}
	return "a value"
}

func collects(call *syntax.Call) bool { return strings.HasSuffix(call.Name, "_AGG") }

func checkModifiers(call *syntax.Call, class string) {
	for _, modifier := range []struct {
		name           string
		given, allowed bool
	}{
		{"DISTINCT", call.Distinct, class == "aggregate"},
		{"ORDER BY", call.OrderBy != nil, collects(call)},
		{"LIMIT", call.Limit != nil, collects(call)},
		{"IGNORE NULLS", call.IgnoreNulls, collects(call) || class == "window" || call.Name == "APPROX_QUANTILES"},
		{"RESPECT NULLS", call.RespectNulls, call.Name == "ARRAY_AGG" || strings.HasSuffix(call.Name, "_VALUE") && class == "window"},
		{"OVER", call.Over != nil, class != "scalar"},
		{"SAFE.", call.Safe, class == "scalar"},
	} {
		if modifier.given && !modifier.allowed {
			script.Fail(call.At(), "%s is not supported with %s", modifier.name, call.Name)
		}
	}
	if class == "window" && call.Over == nil {
		script.Fail(call.At(), "%s needs OVER (…)", call.Name)
	}
}

// checkFormat vets a format that is written out, even after SAFE., where a fault would make every row NULL.
func checkFormat(call *syntax.Call) {
	action, kind, _ := strings.Cut(call.Name, "_")
	if action != "FORMAT" && action != "PARSE" || kind == "JSON" {
		return
	}
	switch format, ok := call.Args[0].(*syntax.Literal); {
	case !ok && kind == "" && keywordOf(call.Args[0]) == "":
		script.Fail(call.At(), computedFormat)
	case !ok || format.Kind != syntax.String:
	case kind == "":
		formatElements(call.At(), format.Text)
	default:
		script.Must(call.At(), scalar.CheckFormat(format.Text, kind, action == "PARSE"))
	}
}

func (s *scope) call(call *syntax.Call) value {
	forms := signatures()[call.Name]
	inner := s
	if len(forms) > 0 && forms[0].class != "scalar" {
		s.aggregates++
		if call.Over == nil {
			inner = s.withinAggregate()
		}
	}
	args := make([]value, len(call.Args))
	for i, arg := range call.Args {
		if keywordsAt(forms, i) != nil {
			args[i] = value{sql: engine.Text(keywordOf(arg)), dataType: typeOf(keywordKind)}
		} else {
			args[i] = inner.value(arg)
		}
	}
	if special, ok := specials()[call.Name]; ok {
		return special.build(call, args)
	}
	form, args, result := resolve(call, args)
	if form.class == "scalar" {
		return fill(form.sql, args, result, call.Safe || strings.HasPrefix(call.Name, "SAFE_"))
	}
	return fromScalar(form.sql, expand(form.sql, args, false, inner.aggregate(call, form, args)), result)
}

// resolve picks the signature that is nearest to the arguments, and fits them to it.
func resolve(call *syntax.Call, args []value) (form signature, fitted []value, result dataType) {
	var params []dataType
	best := never
	for _, candidate := range signatures()[call.Name] {
		if wanted, gives, cost := candidate.match(call.Name, args); cost < best {
			form, params, result, best = candidate, wanted, gives, cost
		}
	}
	if best == never {
		script.Fail(call.At(), "%s is not supported for (%s)\nconvert its arguments with CAST", call.Name, typeNames(args))
	}
	for i, arg := range args {
		fitted = append(fitted, convert(call.At(), arg, params[i], false))
	}
	for _, sql := range form.defaults {
		fitted = append(fitted, value{sql: sql, literal: &syntax.Literal{}})
	}
	return form, fitted, result
}

// aggregate returns what writes an aggregate of DuckDB's with the call's modifiers.
func (s *scope) aggregate(call *syntax.Call, form signature, args []value) func(name, args string) string {
	var before, inside, after string
	if call.Distinct {
		before = "DISTINCT "
	}
	if call.OrderBy != nil {
		inside = " ORDER BY " + strings.Join(mapped(call.OrderBy, func(order syntax.Order) string {
			key := s.value(order.Key)
			if call.Distinct { // DuckDB then orders only by the argument itself
				key.Kind = syntax.Null
			}
			return sortKey(key, order)
		}), ", ")
	} else if call.Distinct && collects(call) {
		inside = " ORDER BY " + args[0].sql // any order would do, but two runs should agree
	}
	if call.IgnoreNulls && strings.HasSuffix(call.Name, "_VALUE") {
		inside += " IGNORE NULLS"
	} else if form.class == "aggregate" && (call.IgnoreNulls || call.Name == "STRING_AGG" || call.Name == "ARRAY_CONCAT_AGG") {
		after = " FILTER (WHERE " + args[0].sql + " IS NOT NULL)"
	}
	if call.Over != nil {
		after += " OVER (" + s.window(call.At(), call.Over) + ")"
	}
	return func(name, args string) string {
		sql := name + "(" + before + args + inside + ")" + after
		if call.Limit != nil {
			return fmt.Sprintf("list_slice(%s, 1, %s)", sql, s.count("LIMIT", call.Limit))
		}
		return sql
	}
}

// sortKey turns floats round, since NaN is the least in BigQuery and the greatest in DuckDB.
func sortKey(key value, order syntax.Order) string {
	if key.Kind == syntax.Float {
		key.sql, order.Descending = "- "+key.sql, !order.Descending
	}
	if order.Descending {
		key.sql += " DESC"
	}
	if order.NullsFirst {
		return key.sql + " NULLS FIRST"
	}
	return key.sql + " NULLS LAST"
}

func (s *scope) window(line int, written *syntax.Window) string {
	whole := *written
	for steps := 0; whole.Base != ""; steps++ {
		base := s.windows[strings.ToLower(whole.Base)]
		if base == nil || steps > len(s.windows) {
			script.Fail(line, "unknown window %s", whole.Base)
		}
		whole.Base, whole.Frame = base.Base, base.Frame+whole.Frame
		whole.PartitionBy, whole.OrderBy = slices.Concat(base.PartitionBy, whole.PartitionBy), slices.Concat(base.OrderBy, whole.OrderBy)
	}
	var sql string
	if len(whole.PartitionBy) > 0 {
		sql = "PARTITION BY " + joined(mapped(whole.PartitionBy, s.value), ", ") + " "
	}
	if len(whole.OrderBy) > 0 {
		sql += "ORDER BY " + strings.Join(mapped(whole.OrderBy, func(order syntax.Order) string { return sortKey(s.value(order.Key), order) }), ", ") + " "
	}
	return sql + whole.Frame
}
