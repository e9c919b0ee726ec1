package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const noFiles = "SQL reads only the node's inputs; use a read node for a file, and an extract node for a database"

// guard refuses a flow's SQL if it could change or reach anything but the given
// tables. Its lists of what is allowed make a later DuckDB's additions fail closed.
func (s syntax) guard(tables []string) (err error) {
	common := s.commonTables()
	s.each(func(o object, key string, _ object) {
		kind := o.text("type")
		switch {
		case err != nil:
		case strings.HasSuffix(kind, "_NODE") && !slices.Contains([]string{"SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE", "CTE_NODE"}, kind):
			err = errors.New(oneSelect)
		case key == "from_table", kind == "BASE_TABLE", kind == "TABLE_FUNCTION",
			o["class"] == nil && (key == "left" || key == "right" || key == "source") && !strings.HasSuffix(kind, "_NODE"):
			err = guardTable(o, tables, common)
		case o.text("class") == "PARAMETER":
			err = errors.New("the SQL has a placeholder such as ? or $1; write {name} for a parameter")
		default:
			// These bind SQL that is given as text, or show or touch the engine's state.
			name := Fold(o.text("function_name"))
			if strings.HasPrefix(name, "starflow_") || slices.Contains([]string{"json_serialize_plan", "current_setting", "current_query", "write_log"}, name) {
				err = fmt.Errorf("the function %s is not available: %s", name, noFiles)
			}
		}
	})
	return err
}

func guardTable(table object, tables []string, common map[string][]any) error {
	switch table.text("type") {
	case "EMPTY", "JOIN", "SUBQUERY", "EXPRESSION_LIST", "PIVOT":
		return nil
	case "TABLE_FUNCTION":
		name := cmp.Or(Fold(table.child("function").text("function_name")), "here")
		if slices.Contains([]string{"range", "generate_series", "unnest", "json_each", "json_tree"}, name) {
			return nil
		}
		return fmt.Errorf("the table function %s is not available: %s", name, noFiles)
	case "BASE_TABLE":
		// DuckDB takes an unknown name with a dot for a file, and a name after
		// WITH may be out of scope.
		var path []string
		for _, part := range table.child("qualified_name").list("path") {
			path = append(path, fmt.Sprint(part))
		}
		name := strings.Join(path, ".")
		if strings.ContainsAny(name, `./\:`) {
			return fmt.Errorf("%s: %s", unknown("table", name, tables), noFiles)
		}
		if common[Fold(name)] != nil || slices.ContainsFunc(tables, func(table string) bool { return Fold(table) == Fold(name) }) {
			return nil
		}
		return errors.New(unknown("table", name, tables))
	}
	return errors.New(oneSelect)
}
