package transform

import (
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/nodes/internal/query"
)

// rightSuffix marks a column of a join's right side whose name the left side has.
const rightSuffix = "_r"

func tokensOf(sql string) []sqltext.Token {
	return slices.DeleteFunc(query.Dialect().Tokens(sql), sqltext.Token.Blank)
}

func isName(token sqltext.Token) bool {
	return token.Kind == sqltext.Word || token.Kind == sqltext.QuotedName
}

// joined finds the column that tokens such as r.name stand for after a join, or is -1.
func joined(schema *arrow.Schema, tokens []sqltext.Token) int {
	if len(tokens) < 3 || !tokens[0].Is("l") && !tokens[0].Is("r") || !tokens[1].Is(".") || !isName(tokens[2]) || engine.Index(schema, tokens[0].Text) >= 0 {
		return -1
	}
	if right := engine.Index(schema, tokens[2].Name()+rightSuffix); right >= 0 && tokens[0].Is("r") {
		return right
	}
	return engine.Index(schema, tokens[2].Name())
}

// named finds the column that a text names as it stands, in quotes, or by its
// side of a join. It is -1 for anything else.
func named(schema *arrow.Schema, text string) int {
	if index := engine.Index(schema, text); index >= 0 {
		return index
	}
	switch tokens := tokensOf(text); {
	case len(tokens) == 1 && isName(tokens[0]):
		return engine.Index(schema, tokens[0].Name())
	case len(tokens) == 3:
		return joined(schema, tokens)
	}
	return -1
}

// find is like named, but a missing column is an error.
func find(schema *arrow.Schema, text string) (int, error) {
	if index := named(schema, text); index >= 0 {
		return index, nil
	}
	return engine.Find(schema, text)
}

// expression returns a field as SQL over the rows so far. A column's name needs
// no quotes where it stands alone.
func expression(q *query.Query, field nodes.SQL) (string, error) {
	schema := q.Schema()
	if index := engine.Index(schema, field.Text); index >= 0 && !isConstant(tokensOf(field.Text)) {
		return engine.Name(schema.Field(index).Name), nil
	}
	sql, err := q.SQL(field)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	tokens, done := tokensOf(sql), 0
	for i, token := range tokens {
		if index := joined(schema, tokens[i:]); index >= 0 && (i == 0 || !tokens[i-1].Is(".")) {
			out.WriteString(sql[done:token.Offset] + engine.Name(schema.Field(index).Name))
			done = tokens[i+2].End()
		}
	}
	return out.String() + sql[done:], nil
}

// isConstant tells whether SQL such as 1 or NULL is a value, whatever the columns are named.
func isConstant(tokens []sqltext.Token) bool {
	return len(tokens) == 1 && (tokens[0].Kind != sqltext.Word || slices.ContainsFunc([]string{"null", "true", "false"}, tokens[0].Is))
}

// item is an entry of a select list.
type item struct {
	sql, name string
	// column is the input's column that it passes on, or -1.
	column int
}

// itemOf reads a column's name, or an expression with an optional AS.
func itemOf(q *query.Query, field nodes.SQL) (item, error) {
	schema, tokens := q.Schema(), tokensOf(field.Text)
	if index := named(schema, field.Text); index >= 0 {
		name := schema.Field(index).Name
		if engine.Index(schema, field.Text) < 0 && len(tokens) == 3 { // r.name gives name
			name = tokens[2].Name()
		}
		return passed(schema, index, name), nil
	}
	if stem, ok := strings.CutSuffix(strings.TrimSpace(field.Text), ".*"); ok {
		if it, ok := flattened(schema, stem); ok {
			return it, nil
		}
	}
	sql, err := expression(q, field)
	if err != nil {
		return item{}, err
	}
	it := item{sql: sql, name: strings.TrimSpace(field.Text), column: -1}
	last := len(tokens) - 1
	givesMany := slices.ContainsFunc(tokens, func(t sqltext.Token) bool {
		return t.Is("columns") || t.Is("exclude") || t.Is("except") || t.Is("unnest")
	}) || tokens[0].Is("*")
	switch {
	case last > 1 && tokens[last-1].Is("as"):
		it.name = tokens[last].Name()
	case tokens[last].Is(")") && !givesMany: // DuckDB would name count(*) count_star()
		it.sql += " AS " + engine.Name(it.name)
	}
	return it, nil
}

// flattened gives the fields of a struct, named as it stands or by a path such as order.customer.
func flattened(schema *arrow.Schema, path string) (item, bool) {
	column, members := path, []string(nil)
	for named(schema, column) < 0 {
		dot := strings.LastIndexByte(column, '.')
		if dot < 0 {
			return item{}, false
		}
		column, members = column[:dot], slices.Insert(members, 0, column[dot+1:])
	}
	sql := engine.Name(schema.Field(named(schema, column)).Name)
	for _, member := range members {
		if tokens := tokensOf(member); len(tokens) == 1 && isName(tokens[0]) {
			member = tokens[0].Name()
		}
		sql = fmt.Sprintf("struct_extract(%s, %s)", sql, engine.Text(member))
	}
	if len(members) > 0 {
		return item{"unnest(" + sql + ")", path + ".*", -1}, true
	}
	return item{sql + ".*", path + ".*", -1}, true
}

func itemsOf(q *query.Query, fields []nodes.SQL) (items []item, err error) {
	items = make([]item, len(fields))
	for i := 0; i < len(fields) && err == nil; i++ {
		items[i], err = itemOf(q, fields[i])
	}
	return items, err
}

func passed(schema *arrow.Schema, column int, name string) item {
	return item{engine.Name(schema.Field(column).Name) + " AS " + engine.Name(name), name, column}
}

func computed(sql, name string) item { return item{"(" + sql + ") AS " + engine.Name(name), name, -1} }

// allColumns passes on every column.
func allColumns(schema *arrow.Schema) []item {
	items := make([]item, schema.NumFields())
	for i := range items {
		items[i] = passed(schema, i, schema.Field(i).Name)
	}
	return items
}

func list(items []item) string {
	texts := make([]string, len(items))
	for i, it := range items {
		texts[i] = it.sql
	}
	return strings.Join(texts, ", ")
}

// selecting returns the step that gives the items, with a part for each that is computed.
func selecting(items []item) engine.Step {
	const from = " FROM " + query.Input
	step := engine.Step{SQL: "SELECT " + list(items) + from}
	for _, it := range items {
		if it.column < 0 {
			step.Parts = append(step.Parts, engine.Part{Column: it.name, SQL: "SELECT " + it.sql + from})
		}
	}
	return step
}
