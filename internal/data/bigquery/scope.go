package bigquery

import (
	"fmt"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/data/bigquery/syntax"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
)

// A column is a value with a name, which may be "".
type column struct {
	name string
	value
	// aggregated marks a result column that holds an aggregate or a window, and
	// constant one that reads no column.
	aggregated, constant bool
}

func valueOf(c column) value { return c.value }

func named(columns []column, name string) (found []column) {
	for _, c := range columns {
		if strings.EqualFold(c.name, name) {
			found = append(found, c)
		}
	}
	return found
}

// A source is one table of a FROM.
type source struct {
	name    string
	columns []column
	// whole is the row of a table whose rows are values, as UNNEST's are.
	whole *value
}

func (s source) row() value {
	if s.whole != nil {
		return *s.whole
	}
	return pack(s.columns)
}

// names hands out identifiers that DuckDB can tell apart.
type names map[string]int

func (n names) fresh(wish string) string {
	if wish == "" {
		wish = "unnamed"
	}
	name := wish
	for n[engine.Fold(name)] > 0 {
		n[engine.Fold(wish)]++
		name = fmt.Sprintf("%s_%d", wish, n[engine.Fold(wish)])
	}
	n[engine.Fold(name)]++
	return engine.Name(name)
}

// translation is what the scopes of one statement share.
type translation struct {
	*interpreter
	catalog script.Catalog
	tables  names
}

// newScope starts a statement. No table may be named like a lambda's parameter.
func newScope(in *interpreter, catalog script.Catalog) *scope {
	return &scope{translation: &translation{in, catalog, names{"item": 1, "bound": 1}}, tally: &tally{}}
}

// tally counts what a SELECT's own expressions hold.
type tally struct{ aggregates, reads int }

// A scope gives names their meaning. Every column is written with its table, so
// DuckDB's own rules for names never apply.
type scope struct {
	*translation
	*tally
	parent *scope
	common map[string]relation
	// columns are those of the sources, as * lists them.
	sources []source
	columns []column
	// results are the select list, where a clause may use its names.
	results []column
	windows map[string]*syntax.Window
}

func (s *scope) child() *scope { return &scope{translation: s.translation, tally: &tally{}, parent: s} }

// over returns the scope with other tables.
func (s *scope) over(from tables) *scope {
	other := *s
	other.sources, other.columns = from.sources, from.columns
	return &other
}

func (s *scope) withinAggregate() *scope {
	inner := *s
	inner.results = slices.DeleteFunc(slices.Clone(s.results), func(c column) bool { return c.aggregated })
	return &inner
}

func (s *scope) ownSource(name string) *source {
	if at := slices.IndexFunc(s.sources, func(table source) bool { return strings.EqualFold(table.name, name) }); at >= 0 {
		return &s.sources[at]
	}
	return nil
}

// source returns the table that a name means before a dot, or nil.
func (s *scope) source(name string) *source {
	for ; s != nil; s = s.parent {
		if found := s.ownSource(name); found != nil {
			s.reads++
			return found
		}
		if slices.ContainsFunc(named(s.columns, name), func(c column) bool { return c.Kind == syntax.Struct || c.Kind == syntax.JSON }) {
			return nil
		}
	}
	return nil
}

// lookUp prefers the select list to a table, that to a column, and that to a variable.
func (s *scope) lookUp(line int, name string) value {
	var known []column
	for at := s; at != nil; at = at.parent {
		found := named(at.results, name)
		if table := at.ownSource(name); table != nil && found == nil {
			found = []column{{value: table.row()}}
		} else if found == nil {
			found = named(at.columns, name)
		}
		if found != nil {
			at.reads++
			return only(line, name, found)
		}
		known = append(known, at.columns...)
	}
	if variable := s.variable(name); variable != nil {
		return variable.value
	}
	script.Fail(line, "%s", unknown("column", name, known))
	return value{}
}

func only(line int, name string, found []column) value {
	if slices.ContainsFunc(found, func(c column) bool { return c.sql != found[0].sql }) {
		script.Fail(line, "the name %s is ambiguous\nwrite its table before it", name)
	}
	return found[0].value
}

// pick finds one of some columns, or a struct's field.
func pick(line int, what, name string, columns []column) value {
	found := named(columns, name)
	if found == nil {
		script.Fail(line, "%s", unknown(what, name, columns))
	}
	return only(line, name, found)
}

func unknown(what, name string, known []column) string {
	names := mapped(known, func(c column) string { return c.name })
	if nearest := suggest.Nearest(name, names); nearest != "" {
		return fmt.Sprintf("unknown %s %q\ndid you mean %q?", what, name, nearest)
	}
	if len(names) == 0 {
		return fmt.Sprintf("unknown %s %q", what, name)
	}
	return fmt.Sprintf("unknown %s %q\nthe %[1]ss are %[3]s", what, name, strings.Join(names[:min(len(names), 30)], ", "))
}
