package bigquery

import (
	"maps"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/bigquery/syntax"
	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
)

// A relation is a translated query. Its SQL may give columns beyond its own, so
// it is read by their names, which are the SQL of its columns.
type relation struct {
	sql     string
	columns []column
	// ofValues means that each row is the one column's value, as after SELECT AS STRUCT.
	ofValues bool
	// order is "", or an ORDER BY over its SQL's columns.
	order string
	// fragile means that its columns may fail on rows that it leaves out.
	fragile bool
}

func (r relation) project(items string) string { return "SELECT " + items + " FROM (" + r.sql + ")" }

// flat lists the columns, which for rows that are structs are their fields.
func (r relation) flat() []column {
	if r.ofValues && r.columns[0].Kind == syntax.Struct {
		return unpack(r.columns[0].value)
	}
	return r.columns
}

// selectList names computed columns, and returns them as a query over the list sees them.
func selectList(columns []column) (sql string, results []column) {
	taken, items := names{}, make([]string, len(columns))
	for i, c := range columns {
		name := taken.fresh(c.name)
		items[i] = c.sql + " AS " + name
		results = append(results, column{name: c.name, value: value{name, c.dataType, c.literal}})
	}
	return strings.Join(items, ", "), results
}

// query translates a query. For an array, the items of an UNNEST stay in their order.
func (s *scope) query(query *syntax.Query, forArray bool) relation {
	s = s.child()
	with := s.with(query)
	var rows relation
	if body, ok := query.Body.(*syntax.Select); ok {
		rows = s.selection(body, query.OrderBy, forArray)
	} else if rows = s.body(query.Body); query.OrderBy != nil {
		rows = s.sorted(rows, query.OrderBy)
	}
	if rows.order != "" || query.Limit != nil {
		rows.sql = rows.project("*") + rows.order
	}
	if query.Limit != nil {
		rows.sql += " LIMIT " + s.count("LIMIT", query.Limit)
	}
	if query.Offset != nil {
		rows.sql += " OFFSET " + s.count("OFFSET", query.Offset)
	}
	if with != "" {
		rows.sql = with + rows.project("*")
	}
	return rows
}

func (s *scope) body(node syntax.Node) relation {
	switch node := node.(type) {
	case *syntax.Select:
		return s.selection(node, nil, false)
	case *syntax.SetOperation:
		return combine(node, mapped(node.Queries, s.body))
	}
	return s.query(node.(*syntax.Query), false)
}

// with adds the queries of a WITH to the scope, and returns their SQL.
func (s *scope) with(query *syntax.Query) string {
	if query.With == nil {
		return ""
	}
	s.common = map[string]relation{}
	definitions := mapped(query.With, func(common syntax.Common) string {
		name := s.tables.fresh("with " + common.Name)
		define := func(rows relation) {
			s.common = maps.Clone(s.common)
			s.common[strings.ToLower(common.Name)] = relation{sql: name, columns: rows.columns, ofValues: rows.ofValues}
		}
		var rows relation
		if union, ok := common.Query.Body.(*syntax.SetOperation); ok && query.Recursive && common.Query.With == nil && common.Query.Limit == nil {
			start := s.body(union.Queries[0])
			define(combine(union, []relation{start}))
			rows = combine(union, append([]relation{start}, mapped(union.Queries[1:], s.body)...))
		} else {
			rows = fenced(s.query(common.Query, false))
		}
		define(rows)
		return name + " AS (" + rows.sql + ")"
	})
	if query.Recursive {
		return "WITH RECURSIVE " + strings.Join(definitions, ", ") + " "
	}
	return "WITH " + strings.Join(definitions, ", ") + " "
}

// combine matches columns by position, and gives each its supertype.
func combine(set *syntax.SetOperation, parts []relation) relation {
	first := parts[0]
	lists := make([][]column, len(parts))
	for i, part := range parts {
		if lists[i] = slices.Clone(part.columns); len(part.columns) != len(first.columns) {
			script.Fail(set.Queries[i].At(), "the queries of %s have %d and %d columns", set.Operator, len(first.columns), len(part.columns))
		}
	}
	for i, c := range first.columns {
		unified := unify(set.At(), "column "+c.sql+" of "+set.Operator, mapped(parts, func(part relation) value { return part.columns[i].value })...)
		for j, v := range unified {
			lists[j][i] = column{name: c.name, value: typed(v.sql, v.dataType)}
		}
	}
	whole, queries := relation{ofValues: first.ofValues}, make([]string, len(parts))
	for i, part := range parts {
		var items string
		items, whole.columns = selectList(lists[i])
		queries[i] = part.project(items)
	}
	whole.sql = strings.Join(queries, " "+strings.TrimSuffix(set.Operator, " DISTINCT")+" ")
	return whole
}

// sorted orders the result of a set operation, by its columns.
func (s *scope) sorted(rows relation, orderBy []syntax.Order) relation {
	inner := s.child()
	from := inner.derived("", rows)
	inner = inner.over(from)
	inner.results = from.columns
	results := from.columns
	if rows.ofValues {
		results = []column{{value: *from.sources[0].whole}}
	}
	sorted := inner.ordered(results, inner.sortKeys(orderBy), orderBy)
	sorted.sql, sorted.ofValues = "SELECT "+sorted.sql+" FROM "+from.sql, rows.ofValues
	return sorted
}
