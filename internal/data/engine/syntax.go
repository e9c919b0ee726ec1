package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// object is a part of DuckDB's syntax tree.
type object map[string]any

func (o object) text(key string) string { text, _ := o[key].(string); return text }
func (o object) list(key string) []any  { list, _ := o[key].([]any); return list }
func (o object) child(key string) object {
	return objectOf(o[key])
}

func objectOf(tree any) object { o, _ := tree.(map[string]any); return o }

// column returns the folded name that a reference to a column ends in, or "".
func (o object) column() string {
	if names := o.list("column_names"); o.text("class") == "COLUMN_REF" && len(names) > 0 {
		return Fold(fmt.Sprint(names[len(names)-1]))
	}
	return ""
}

// walk visits every object, parents first, with the key that it stands under.
func walk(tree any, key string, parent object, visit func(o object, key string, parent object)) {
	switch tree := tree.(type) {
	case []any:
		for _, item := range tree {
			walk(item, key, parent, visit)
		}
	case map[string]any:
		visit(tree, key, parent)
		for key, child := range tree {
			walk(child, key, tree, visit)
		}
	}
}

// syntax is a parsed SELECT.
type syntax struct{ tree map[string]any }

func (s syntax) each(visit func(o object, key string, parent object)) { walk(s.tree, "", nil, visit) }

func (s syntax) has(match func(o object) bool) (found bool) {
	s.each(func(o object, _ string, _ object) { found = found || match(o) })
	return found
}

// parse reads one SELECT with DuckDB's own parser.
func (c *conn) parse(sql string) (syntax, error) {
	if strings.ContainsRune(sql, 0) {
		return syntax{}, errors.New("the SQL holds a NUL character; write chr(0)")
	}
	text, err := c.text("SELECT json_serialize_sql(" + Text(sql) + ", skip_null := true, skip_empty := true)")
	if err != nil {
		return syntax{}, err
	}
	var parsed struct {
		ErrorType    string `json:"error_type"`
		ErrorMessage string `json:"error_message"`
		Statements   []map[string]any
	}
	switch err := json.Unmarshal([]byte(text), &parsed); {
	case err != nil:
		return syntax{}, fmt.Errorf("the SQL cannot be checked: %w", err)
	case parsed.ErrorType == "parser":
		return syntax{}, errors.New(parsed.ErrorMessage)
	case len(parsed.Statements) != 1:
		return syntax{}, errors.New(oneSelect)
	}
	return syntax{parsed.Statements[0]}, nil
}

const oneSelect = "the SQL must be one SELECT (and a PIVOT must list its values with IN)"

// references counts how often each table is named, by its folded name.
func references(tree any) map[string]int {
	counts := map[string]int{}
	walk(tree, "", nil, func(o object, _ string, _ object) {
		if o.text("type") == "BASE_TABLE" {
			counts[Fold(o.text("table_name"))]++
		}
	})
	return counts
}

// commonTables returns the queries after WITH, by their folded names.
func (s syntax) commonTables() map[string][]any {
	tables := map[string][]any{}
	s.each(func(o object, key string, _ object) {
		if key == "map" {
			name := Fold(o.text("key"))
			tables[name] = append(tables[name], o["value"])
		}
	})
	return tables
}

// mayRescan tells whether the query may read the table of these names twice.
func (s syntax) mayRescan(names []string) bool {
	count := func(counts map[string]int) (total int) {
		for _, name := range names {
			total += counts[Fold(name)]
		}
		return total
	}
	all := references(s.tree)
	inCommon, commonReused := false, false
	for name, queries := range s.commonTables() {
		inCommon = inCommon || count(references(queries)) > 0
		commonReused = commonReused || all[name] > 1
	}
	return count(all) > 1 || inCommon && commonReused
}

// mixesRows tells whether a row of the result may depend on other rows than one.
func (s syntax) mixesRows() bool {
	return s.has(func(o object) bool {
		return o["modifiers"] != nil || o["group_expressions"] != nil || o.text("aggregate_handling") == "FORCE_AGGREGATES" ||
			o.text("class") == "WINDOW" || o.text("class") == "SUBQUERY" || o.text("type") == "JOIN"
	})
}

func (s syntax) calls(names ...string) bool {
	return s.has(func(o object) bool { return slices.Contains(names, Fold(o.text("function_name"))) })
}

// mayFail tells whether some value could make the query fail.
func (s syntax) mayFail() bool {
	safe := []string{"", "count", "count_star", "sum", "avg", "min", "max", "first", "last", "any_value", "list", "row_number",
		"rank", "dense_rank", "struct_pack", "lower", "upper", "trim", "length", "concat", "||", "~~"}
	return s.has(func(o object) bool {
		return o.text("class") == "CAST" && o.child("child").text("class") != "CONSTANT" || !slices.Contains(safe, Fold(o.text("function_name")))
	})
}
