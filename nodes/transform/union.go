package transform

import (
	"context"
	"errors"
	"fmt"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/nodes"
)

func unionType() nodes.Type {
	return nodes.Type{
		Name: "union", Inputs: nodes.Inputs{Min: 2, Max: nodes.Many, With: true, Stacked: true}, New: func() nodes.Node { return &union{} },
		Traits: nodes.Traits{RowByRow: true},
		Doc: "Gives the rows of its inputs, one input after another, duplicates included. Columns are matched by name, " +
			"and get a type that holds the values of every input exactly.",
		Example: exampleOrders + `- {id: late, type: sql, query: "SELECT 'east' AS store, 4 AS id, 5 AS amount, '2026-03-03' AS day"}
- {id: all, type: union, inputs: [orders, late]}
`,
	}
}

type union struct {
	AllowMissingColumns bool `field:"allow_missing_columns" doc:"A column that an input lacks is NULL in its rows. This turns off the warning about it."`
}

func (u *union) Run(ctx context.Context, task nodes.Task) error {
	inputs := task.Inputs()
	schemas := make([]*arrow.Schema, len(inputs))
	for i, input := range inputs {
		schemas[i] = input.Schema()
	}
	schema, err := records.Unify(schemas)
	if clash, ok := errors.AsType[*records.UnifyError](err); ok {
		return fmt.Errorf("column %q is %s in %s and %s in %s\ncast it to one type first",
			clash.Column, clash.FirstType, inputs[clash.First].Name, clash.SecondType, inputs[clash.Second].Name)
	} else if err != nil {
		return err
	}
	out := task.Output("", schema)
	for _, input := range inputs {
		var missing []string
		for _, name := range engine.Names(schema) {
			if engine.Index(input.Schema(), name) < 0 {
				missing = append(missing, name)
			}
		}
		if len(missing) > 0 && !u.AllowMissingColumns {
			task.Logger().Warn(fmt.Sprintf("%s lacks the columns %q, which are NULL in its rows; set allow_missing_columns if that is meant", input.Name, missing))
		}
		for input.Next() {
			record, err := records.Conform(task.Run().Memory, input.Record(), schema)
			if err != nil {
				return fmt.Errorf("%s: %w", input.Name, err)
			}
			err = out.Send(ctx, record)
			if record.Release(); err != nil {
				return err
			}
		}
		if err := input.Err(); err != nil {
			return err
		}
	}
	return nil
}
