package engine

import (
	"fmt"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/records"
)

// lineage says, by folded names and without regard to scope, which columns a
// query passes on untouched. Where names clash it errs towards "computed".
type lineage struct {
	origins    map[string]string // an alias → the column that it renames, or "" if it is computed
	selects    int
	nests      bool            // it may put columns within a list, a struct or JSON
	byPosition bool            // some columns are matched or named by position
	operands   map[string]bool // columns whose values are compared or computed with
	anyOperand bool            // and some are so used without being named
	anyGroup   bool            // or grouped by without being named
}

func (s syntax) lineage() lineage {
	l := lineage{origins: map[string]string{}, operands: map[string]bool{}}
	l.nests = s.calls("struct_pack", "struct_insert", "list_value", "list", "array_agg", "to_json", "json_object", "json_array", "json_group_array")
	var renames [][2]string
	define := func(alias, origin string) {
		alias = Fold(alias)
		renames = append(renames, [2]string{alias, origin})
		if earlier, ok := l.origins[alias]; ok && earlier != origin {
			origin = ""
		}
		l.origins[alias] = origin
	}
	s.each(func(o object, key string, parent object) {
		switch key {
		case "select_list":
			if alias := o.text("alias"); alias != "" {
				define(alias, o.column())
			}
		case "replace_list":
			define(o.text("key"), o.child("value").column())
		case "rename_list":
			define(o.text("value"), Fold(o.child("key").text("column")))
		}
		kind, class := o.text("type"), o.text("class")
		if kind == "SELECT_NODE" {
			l.selects++
		}
		l.byPosition = l.byPosition || kind == "SET_OPERATION_NODE" || kind == "PIVOT" || o["column_name_alias"] != nil || o["aliases"] != nil
		l.anyOperand = l.anyOperand || key == "orders" && isPosition(o) || class == "STAR" && o["columns"] == true
		l.anyGroup = l.anyGroup || key == "group_expressions" && isPosition(o)
		if o.column() != "" && key != "select_list" && parent.text("class") != "CAST" && !strings.HasSuffix(parent.text("type"), "_NULL") {
			l.operands[o.column()] = true
		}
		for _, name := range o.list("using_columns") {
			l.operands[Fold(fmt.Sprint(name))] = true
		}
	})
	for grown := true; grown; {
		grown = false
		for _, rename := range renames {
			if l.operands[rename[0]] && !l.operands[rename[1]] {
				l.operands[rename[1]], grown = true, true
			}
		}
	}
	return l
}

func isPosition(o object) bool {
	return o.text("class") == "CONSTANT" || o.child("expression").text("class") == "CONSTANT"
}

// inherit gives a column of the result the metadata of the input's column that
// it passes on, if there is one.
func (l lineage) inherit(field arrow.Field, inputs map[string][]arrow.Field) arrow.Field {
	candidates := l.candidates(Fold(field.Name), inputs)
	if len(candidates) == 0 {
		return field
	}
	for _, candidate := range candidates {
		if !sameShape(candidate.Type, field.Type) || records.LogicalOf(candidate) != records.LogicalOf(candidates[0]) {
			return field
		}
	}
	for _, candidate := range candidates {
		if l.byPosition || !candidate.Metadata.Equal(candidates[0].Metadata) {
			return l.inheritLogical(field, candidate)
		}
	}
	field.Type, field.Metadata = candidates[0].Type, candidates[0].Metadata
	return field
}

// candidates lists the inputs' columns that a name may stand for. It is empty if
// the name may stand for something computed.
func (l lineage) candidates(name string, inputs map[string][]arrow.Field) (fields []arrow.Field) {
	if origin, renamed := l.origins[name]; renamed && l.selects == 1 {
		return inputs[origin]
	}
	for range len(l.origins) + 1 {
		fields = append(fields, inputs[name]...)
		origin, renamed := l.origins[name]
		if !renamed || origin == name {
			break
		}
		if name = origin; name == "" {
			return nil
		}
	}
	return fields
}

// inheritLogical is for a column whose values may come from several others: no
// length holds for it, and its logical type only if those are matched by name.
func (l lineage) inheritLogical(field, from arrow.Field) arrow.Field {
	if logical := records.LogicalOf(from); logical != "" && !l.byPosition {
		return records.WithLogical(field, logical)
	}
	return field
}

// view returns the select list under which a query sees an input. Two things
// travel as text and must not be taken for it: a number of any size that is
// compared or added up, and JSON that goes into or out of a nested value.
func (l lineage) view(node string, schema *arrow.Schema) string {
	var replaced []string
	for _, field := range schema.Fields() {
		if holdsJSON(field) && (l.nests || field.Type.ID() != arrow.STRING) {
			replaced = append(replaced, fmt.Sprintf("CAST(%s AS %s) AS %[1]s", Name(field.Name), typeWithJSON(field)))
		}
		if records.LogicalOf(field) != records.Numeric || field.Type.ID() != arrow.STRING ||
			!l.anyOperand && !l.anyGroup && !l.byPosition && !l.operands[Fold(field.Name)] {
			continue
		}
		column := Name(field.Name)
		number := fmt.Sprintf("TRY_CAST(%s AS DECIMAL(38,9))", column)
		replaced = append(replaced, fmt.Sprintf("CASE WHEN %s IS NOT NULL AND (%s IS NULL OR %s) THEN %s ELSE %[2]s END AS %[1]s",
			column, number, hasDigitsBeyond(column, 9),
			Refusal(node, field.Name, column, "does not fit decimal(38,9), as which SQL computes with a numeric that has no declared scale; "+
				"write CAST("+field.Name+" AS DOUBLE), or cast the column first")))
	}
	if len(replaced) == 0 {
		return "*"
	}
	return "* REPLACE (" + strings.Join(replaced, ", ") + ")"
}

// hasDigitsBeyond is a condition: text has more than so many decimal places
// that are not trailing zeros.
func hasDigitsBeyond(text string, places int) string {
	return fmt.Sprintf(`regexp_matches(%s, '\.\d{%d}\d*[1-9]')`, text, places)
}
