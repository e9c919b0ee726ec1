package transform

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/nodes/internal/query"
)

func joinType() nodes.Type {
	return nodes.Type{
		Name: "join", Inputs: nodes.Inputs{Min: 2, Max: 2, With: true}, New: func() nodes.Node { return &join{How: "inner"} },
		Doc: "Joins its first input, `l`, with its second, `r`, giving rows in no set order. Columns named in `on` come first, and once. " +
			"Any other column of `r` whose name `l` has gets the suffix `_r`; the nodes that follow may also call the two `l.name` and `r.name`.",
		Example: exampleOrders + `- {id: stores, type: sql, query: "SELECT 'north' AS store, 'Recife' AS city"}
- {id: located, type: join, inputs: [orders, stores], on: store, how: left}
`,
	}
}

type join struct {
	query.Fuser
	On  []nodes.SQL `field:"on" doc:"A column that both sides have, a list of them, or a condition over l. and r."`
	How string      `field:"how" options:"inner|left|right|full|cross|leftsemi|leftanti|semi|anti|left_semi|left_anti|outer|left_outer|right_outer|full_outer|leftouter|rightouter|fullouter" doc:"Which rows to keep. The semi and anti joins give only the columns of l."`
}

func (j *join) kind() string {
	switch how := j.How; {
	case how == "outer":
		return "full"
	case strings.HasSuffix(how, "semi"), strings.HasSuffix(how, "anti"):
		return how[len(how)-len("semi"):]
	}
	return strings.TrimSuffix(strings.TrimSuffix(j.How, "outer"), "_")
}

func (j *join) Traits() nodes.Traits {
	switch j.kind() {
	case "inner", "cross":
		return nodes.Traits{DrivenBy: []int{0, 1}}
	case "right":
		return nodes.Traits{DrivenBy: []int{1}}
	case "full":
		return nodes.Traits{}
	}
	return nodes.Traits{DrivenBy: []int{0}}
}

func (j *join) Check(report nodes.Report) {
	switch isCross := j.kind() == "cross"; {
	case !report.Known("how") || !report.Known("on"):
	case isCross && len(j.On) > 0:
		report.Errorf("on", "a cross join takes no on")
	case !isCross && len(j.On) == 0:
		report.Errorf("", "needs on\ngive a column, a list of columns, or a condition such as l.store_id = r.id")
	}
}

func (j *join) Run(ctx context.Context, task nodes.Task) error {
	return query.Run(ctx, task, func(q *query.Query) error {
		left, right := q.Inputs[0].Schema(), q.Inputs[1].Schema()
		keys, conditions, err := j.matching(q, left, right)
		if err != nil {
			return err
		}
		from := fmt.Sprintf("l %s JOIN r", j.kind())
		if len(conditions) > 0 {
			from += " ON " + strings.Join(conditions, " AND ")
		}
		items, origins := j.columns(left, right, keys)
		step := engine.Step{SQL: "SELECT " + strings.Join(items, ", ") + " FROM " + from, Annotate: func(field arrow.Field) arrow.Field {
			if origin, ok := origins[field.Name]; ok && arrow.TypeEqual(origin.Type, field.Type) {
				field.Metadata = origin.Metadata
			}
			return field
		}}
		err = q.Select(step, engine.Input{Names: []string{"l"}, Rows: q.Inputs[0]}, engine.Input{Names: []string{"r"}, Rows: q.Inputs[1]})
		if err != nil {
			return err
		}
		return q.Give()
	})
}

// key is a column that both sides have, by its place in each.
type key struct{ left, right int }

func (j *join) matching(q *query.Query, left, right *arrow.Schema) (keys []key, conditions []string, err error) {
	for _, on := range j.On {
		name := on.Text
		if engine.Index(left, name) < 0 && engine.Index(right, name) < 0 {
			sql, err := q.SQL(on)
			if err != nil {
				return nil, nil, err
			}
			tokens := tokensOf(sql)
			if len(tokens) > 1 || tokens[0].Is("true") {
				conditions = append(conditions, "("+sql+")")
				continue
			}
			name = tokens[0].Name()
		}
		var k key
		if k.left, err = engine.Find(left, name); err != nil {
			return nil, nil, fmt.Errorf("on: in the first input: %w", err)
		}
		if k.right, err = engine.Find(right, name); err != nil {
			return nil, nil, fmt.Errorf("on: in the second input: %w", err)
		}
		keys, conditions = append(keys, k), append(conditions, fmt.Sprintf("l.%s = r.%[1]s", engine.Name(name)))
	}
	return keys, conditions, nil
}

// columns returns the select list, and the input's column behind each name.
func (j *join) columns(left, right *arrow.Schema, keys []key) (items []string, origins map[string]arrow.Field) {
	origins = map[string]arrow.Field{}
	taken := map[string]bool{}
	add := func(sql, name string, origin arrow.Field) {
		items, origins[name], taken[engine.Fold(name)] = append(items, sql+" AS "+engine.Name(name)), origin, true
	}
	kind := j.kind()
	onlyLeft := kind == "semi" || kind == "anti"
	for _, k := range keys {
		l, r := left.Field(k.left), right.Field(k.right)
		switch name := engine.Name(l.Name); {
		case onlyLeft || taken[engine.Fold(l.Name)]:
		case kind == "right":
			add("r."+name, l.Name, r)
		case kind == "full":
			both, _ := records.Widen(l, r)
			add(fmt.Sprintf("coalesce(l.%s, r.%[1]s)", name), l.Name, both)
		default:
			add("l."+name, l.Name, l)
		}
	}
	for _, field := range left.Fields() {
		if !taken[engine.Fold(field.Name)] {
			add("l."+engine.Name(field.Name), field.Name, field)
		}
	}
	for i, field := range right.Fields() {
		if onlyLeft || slices.ContainsFunc(keys, func(k key) bool { return k.right == i }) {
			continue
		}
		name := field.Name
		for taken[engine.Fold(name)] || name != field.Name && engine.Index(right, name) >= 0 {
			name += rightSuffix
		}
		add("r."+engine.Name(field.Name), name, field)
	}
	return items, origins
}
