package bigquery

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/bigquery/syntax"
	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
)

func (s *scope) selection(node *syntax.Select, orderBy []syntax.Order, forArray bool) relation {
	s = s.child()
	s.windows = node.Windows
	var clauses string
	var from tables
	if node.From != nil {
		from = s.from(node.From)
		s, clauses = s.over(from), " FROM "+from.sql
	}
	results := slices.Concat(mapped(node.Items, s.item)...)
	if len(results) == 0 {
		script.Fail(node.At(), "the SELECT has no columns")
	}
	if node.Where != nil {
		clauses += " WHERE " + s.condition("WHERE", node.Where)
	}
	grouping := s.groupBy(node, results)
	clauses += grouping
	s.results = results
	if node.Having != nil {
		clauses += " HAVING " + s.condition("HAVING", node.Having)
	}
	if node.Qualify != nil {
		clauses += " QUALIFY " + s.condition("QUALIFY", node.Qualify)
	}
	keys := s.sortKeys(orderBy)
	if forArray && orderBy == nil && from.position != nil && !node.Distinct && grouping == "" && s.aggregates == 0 {
		keys, orderBy = []value{*from.position}, []syntax.Order{{}}
	}
	rows := s.ordered(results, keys, orderBy)
	if node.Distinct {
		rows.sql = "DISTINCT " + rows.sql
	}
	rows.sql, rows.ofValues = "SELECT "+rows.sql+clauses, node.As != ""
	rows.fragile = (node.Where != nil || len(from.sources) > 1) && slices.ContainsFunc(mapped(results, valueOf), mayFail)
	if node.As == "STRUCT" {
		whole := pack(rows.columns)
		rows.sql = rows.project(whole.sql + " AS starflow_struct, *")
		rows.columns = []column{{value: value{sql: "starflow_struct", dataType: whole.dataType}}}
	} else if node.As == "VALUE" && len(results) != 1 {
		script.Fail(node.At(), "SELECT AS VALUE takes one column")
	}
	return rows
}

func (s *scope) item(item syntax.Item) []column {
	before := *s.tally
	var columns []column
	if item.Star {
		columns = s.star(item)
	} else {
		columns = []column{{name: cmp.Or(item.Alias, syntax.ImplicitName(item.Value)), value: s.value(item.Value)}}
	}
	for i := range columns {
		columns[i].aggregated, columns[i].constant = s.aggregates > before.aggregates, !item.Star && s.reads == before.reads
	}
	return columns
}

func (s *scope) star(item syntax.Item) []column {
	columns := s.columns
	if table := s.sourceOf(item.Value); table != nil {
		columns = table.columns
	} else if item.Value != nil {
		of := s.value(item.Value)
		if columns = unpack(of); of.Kind != syntax.Struct {
			script.Fail(item.At(), "%s has no fields for .*", of.dataType)
		}
	}
	columns = slices.Clone(columns)
	for _, name := range item.Except {
		if named(columns, name) == nil {
			script.Fail(item.At(), "%s", unknown("column", name, columns))
		}
		columns = slices.DeleteFunc(columns, func(c column) bool { return strings.EqualFold(c.name, name) })
	}
	for _, replacement := range item.Replace {
		pick(replacement.At(), "column", replacement.Alias, columns)
		at := slices.IndexFunc(columns, func(c column) bool { return strings.EqualFold(c.name, replacement.Alias) })
		columns[at].value = s.value(replacement.Value)
	}
	return columns
}

// placeOf returns the result column that a key of GROUP BY or ORDER BY names or numbers, or -1.
func placeOf(key syntax.Node, results []column) int {
	switch key := key.(type) {
	case *syntax.Name:
		if found := named(results, key.Name); found != nil {
			only(key.At(), key.Name, found)
			return slices.IndexFunc(results, func(c column) bool { return strings.EqualFold(c.name, key.Name) })
		}
	case *syntax.Literal:
		if key.Kind == syntax.Int {
			n, _ := strconv.Atoi(key.Text)
			if n < 1 || n > len(results) {
				script.Fail(key.At(), "there is no column number %s: the SELECT has %d", key.Text, len(results))
			}
			return n - 1
		}
	}
	return -1
}

func (s *scope) groupBy(node *syntax.Select, results []column) string {
	sets := mapped(node.GroupBy, func(set []syntax.Node) string {
		keys := strings.Join(mapped(set, func(key syntax.Node) string {
			if at := placeOf(key, results); at >= 0 {
				return strconv.Itoa(at + 1)
			}
			return s.value(key).sql
		}), ", ")
		if len(set) == 1 {
			return keys
		}
		return "(" + keys + ")"
	})
	if node.Grouping == "ALL" {
		for i, c := range results {
			if !c.aggregated && !c.constant {
				sets = append(sets, strconv.Itoa(i+1))
			}
		}
	} else if node.Grouping != "" {
		return " GROUP BY " + node.Grouping + " (" + strings.Join(sets, ", ") + ")"
	}
	if len(sets) == 0 {
		return ""
	}
	return " GROUP BY " + strings.Join(sets, ", ")
}

func (s *scope) sortKeys(orderBy []syntax.Order) []value {
	return mapped(orderBy, func(order syntax.Order) value {
		if at := placeOf(order.Key, s.results); at >= 0 {
			return s.results[at].value
		}
		return s.value(order.Key)
	})
}

// ordered returns a relation whose SQL is so far only the select list, with a
// further column for each key that is not among the results.
func (s *scope) ordered(results []column, keys []value, orderBy []syntax.Order) (rows relation) {
	all, places := slices.Clone(results), make([]int, len(keys))
	for i, key := range keys {
		if places[i] = slices.IndexFunc(all, func(c column) bool { return c.sql == key.sql }); places[i] < 0 {
			all, places[i] = append(all, column{name: "key", value: key}), len(all)
		}
	}
	rows.sql, all = selectList(all)
	rows.columns = all[:len(results)]
	separator := " ORDER BY "
	for i, at := range places {
		rows.order, separator = rows.order+separator+sortKey(all[at].value, orderBy[i]), ", "
	}
	return rows
}
