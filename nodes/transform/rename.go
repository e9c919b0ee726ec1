package transform

import (
	"context"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/nodes/internal/query"
)

func renameType() nodes.Type {
	return nodes.Type{
		Name: "rename", Inputs: oneInput(), New: func() nodes.Node { return &rename{} },
		Traits:  nodes.Traits{RowByRow: true, KeepsRows: true},
		Doc:     "Renames columns, all at once, so that two may swap names.",
		Example: exampleOrders + "- {id: named, type: rename, inputs: [orders], mappings: {id: order_id, day: sold_on}}\n",
	}
}

type rename struct {
	query.Fuser
	Mappings  nodes.Map[string] `field:"mappings" doc:"Each old name, and its new one."`
	Normalize bool              `field:"normalize" doc:"Gives every other column a name in lower case with underscores: Preço Unit. becomes preco_unit."`
}

func (r *rename) Check(report nodes.Report) {
	if !report.Has("mappings") && !report.Has("normalize") {
		report.Errorf("", "needs mappings\nwrite mappings: {old: new}, or normalize: true")
	}
}

func (r *rename) Run(ctx context.Context, task nodes.Task) error {
	return query.Run(ctx, task, func(q *query.Query) error {
		schema := q.Schema()
		names := make([]string, schema.NumFields())
		for _, mapping := range r.Mappings {
			index, err := find(schema, mapping.Key)
			if err != nil {
				return err
			} else if mapping.Value == "" {
				return fmt.Errorf("the new name of %q is empty", mapping.Key)
			}
			names[index] = mapping.Value
		}
		items := allColumns(schema)
		if r.Normalize {
			normalizeRest(task, items, names)
		}
		for i, name := range names {
			if name != "" {
				items[i] = passed(schema, i, name)
			}
		}
		return project(ctx, task, q, items)
	})
}

// normalizeRest fills in the names that are empty. Where two would be the same,
// a column that has that name already keeps it, and the others are numbered.
func normalizeRest(task nodes.Task, columns []item, names []string) {
	taken := map[string]bool{}
	for _, name := range names {
		taken[engine.Fold(name)] = true
	}
	for i, column := range columns {
		if names[i] == "" && !taken[column.name] && normalName(column.name) == column.name {
			names[i], taken[column.name] = column.name, true
		}
	}
	for i, column := range columns {
		if names[i] != "" {
			continue
		}
		stem := normalName(column.name)
		if stem == "" {
			stem = fmt.Sprint("column_", i+1)
		}
		names[i] = stem
		for n := 2; taken[names[i]]; n++ {
			names[i] = fmt.Sprint(stem, "_", n)
		}
		if taken[names[i]] = true; names[i] != stem {
			task.Logger().Warn(fmt.Sprintf("column %q becomes %s, since %s is taken; name it in mappings", column.name, names[i], stem))
		}
	}
}

// normalName joins a name's words with underscores, in lower case and without
// the accents of Latin letters. A capital may start a word, as in orderID.
func normalName(name string) string {
	var letters []rune
	for _, r := range norm.NFKD.String(name) {
		if !unicode.IsMark(r) || len(letters) > 0 && !unicode.Is(unicode.Latin, letters[len(letters)-1]) {
			letters = append(letters, r)
		}
	}
	var spaced strings.Builder
	for i, r := range letters {
		if i > 0 && unicode.IsUpper(r) && startsWord(letters[i-1], letters[i+1:]) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	words := strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) })
	if len(words) > 0 && words[0][0] <= '9' { // or SQL would need quotes round it
		words[0] = "_" + words[0]
	}
	return norm.NFC.String(strings.Join(words, "_"))
}

// startsWord is true for the N of orderNo and the S of HTTPStatus, but not for the D of IDs.
func startsWord(before rune, after []rune) bool {
	return unicode.IsLower(before) || len(after) > 1 && unicode.IsLower(after[0]) && unicode.IsLower(after[1])
}
