package engine

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
)

// A Condition is one that the only reader of a step's rows puts on a column.
type Condition struct {
	Column string
	// Operator is =, <, <=, >, >=, IS NULL or IS NOT NULL.
	Operator string
	// Values are constant expressions. With =, the column equals one of them.
	Values []string
}

// plan has the steps of the query that have a Plan give their SQL.
func (r *Relation) plan(c *conn, where []Condition) error {
	if r.step.Plan != nil {
		sql, err := r.step.Plan(r.ctx, where)
		if err != nil {
			return r.failure("", err)
		}
		r.step.SQL = sql
	}
	for _, l := range r.links {
		if !l.fused() || len(l.names) == 0 {
			continue
		}
		var where []Condition
		if l.from.step.Plan != nil {
			where = r.syntax.conditions(c, l.names, l.from.schema)
		}
		if err := l.from.plan(c, where); err != nil {
			return err
		}
	}
	return nil
}

// Conditions returns those that a trusted SELECT puts on every row that it reads
// of a table, which has the given names and columns.
func (e *Engine) Conditions(sql string, names []string, schema *arrow.Schema) ([]Condition, error) {
	c, err := e.connect()
	if err != nil {
		return nil, err
	}
	defer c.close()
	parsed, _ := c.parse(sql) // what cannot be parsed has none
	return parsed.conditions(c, names, schema), nil
}

// conditions returns the simple terms of the WHERE that stands directly over a
// table, if that is the table's only use.
func (s syntax) conditions(c *conn, names []string, schema *arrow.Schema) []Condition {
	common := s.commonTables()
	if s.mayRescan(names) || slices.ContainsFunc(names, func(name string) bool { return common[Fold(name)] != nil }) {
		return nil
	}
	t := terms{conn: c, schema: schema}
	s.each(func(table object, key string, query object) {
		named := slices.ContainsFunc(names, func(name string) bool { return Fold(name) == Fold(table.text("table_name")) })
		if named && key == "from_table" && table["column_name_alias"] == nil && table["sample"] == nil && query["sample"] == nil {
			if t.table = table.text("alias"); t.table == "" {
				t.table = table.text("table_name")
			}
			t.add(query.child("where_clause"))
		}
	})
	return t.found
}

// terms collects the conditions on one table.
type terms struct {
	conn   *conn
	schema *arrow.Schema
	table  string
	found  []Condition
}

func (t *terms) add(term object) {
	comparisons := map[string][2]string{
		"COMPARE_EQUAL": {"=", "="}, "COMPARE_LESSTHAN": {"<", ">"}, "COMPARE_GREATERTHAN": {">", "<"},
		"COMPARE_LESSTHANOREQUALTO": {"<=", ">="}, "COMPARE_GREATERTHANOREQUALTO": {">=", "<="},
	}
	children := term.list("children")
	switch kind := term.text("type"); kind {
	case "CONJUNCTION_AND":
		for _, child := range children {
			t.add(objectOf(child))
		}
	case "COMPARE_BETWEEN":
		t.compare(term["input"], ">=", term["lower"])
		t.compare(term["input"], "<=", term["upper"])
	case "COMPARE_IN":
		t.compare(children[0], "=", children[1:]...)
	case "OPERATOR_IS_NULL":
		t.compare(children[0], "IS NULL")
	case "OPERATOR_IS_NOT_NULL":
		t.compare(children[0], "IS NOT NULL")
	default:
		if operators, ok := comparisons[kind]; ok && term.text("class") == "COMPARISON" {
			t.compare(term["left"], operators[0], term["right"])
			t.compare(term["right"], operators[1], term["left"])
		}
	}
}

// maxValues bounds the IN list of a condition.
const maxValues = 500

func (t *terms) compare(column any, operator string, values ...any) {
	path := objectOf(column).list("column_names")
	at := Index(t.schema, objectOf(column).column())
	// Before a dot, a name that is also a column's may be that of a struct.
	qualified := len(path) == 2 && Fold(fmt.Sprint(path[0])) == Fold(t.table) && Index(t.schema, t.table) < 0
	if at < 0 || len(path) != 1 && !qualified || len(values) > maxValues {
		return
	}
	condition := Condition{Column: t.schema.Field(at).Name, Operator: operator}
	for _, value := range values {
		sql, ok := t.constant(value)
		if !ok {
			return
		}
		condition.Values = append(condition.Values, sql)
	}
	t.found = append(t.found, condition)
}

// constant returns the SQL of an expression that has one value throughout a run.
func (t *terms) constant(expression any) (sql string, ok bool) {
	steady := []string{"+", "-", "*", "/", "||", "trunc", "now", "today", "current_date", "current_timestamp", "date_trunc", "make_date", "strptime"}
	ok = true
	walk(expression, "", nil, func(o object, _ string, _ object) {
		delete(o, "query_location") // which may be too great for a float to hold
		delete(o, "query_location_length")
		switch name := Fold(o.text("function_name")); o.text("class") {
		case "", "CONSTANT", "CAST", "TYPE":
		case "FUNCTION":
			ok = ok && (slices.Contains(steady, name) || strings.HasPrefix(name, "to_"))
		case "COLUMN_REF":
			ok = ok && len(o.list("column_names")) == 1 && strings.HasPrefix(o.column(), "current_") &&
				slices.Contains(steady, o.column()) && Index(t.schema, o.column()) < 0
		default:
			ok = false
		}
	})
	tree, err := json.Marshal(expression)
	if !ok || err != nil {
		return "", false
	}
	sql, err = t.conn.text("SELECT json_deserialize_sql(" + Text(fmt.Sprintf(`{"error": false, "statements": [{"node": {"type": "SELECT_NODE", "cte_map": {},
		"select_list": [%s], "from_table": {"type": "EMPTY"}, "aggregate_handling": "STANDARD_HANDLING"}}]}`, tree)) + ")")
	return "(" + strings.TrimPrefix(sql, "SELECT ") + ")", err == nil
}
