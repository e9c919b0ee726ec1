package transform

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/mask"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

func maskType() nodes.Type {
	return nodes.Type{
		Name: "mask", Inputs: oneInput(), Traits: nodes.Traits{RowByRow: true, KeepsRows: true}, New: func() nodes.Node { return &masking{} },
		Doc: "Replaces the values of some columns with ones that do not give them away. Equal values are masked alike, so joins hold. " +
			"See [masking](mirror.md#masking).",
		Example: `- {id: people, type: sql, query: "SELECT 'ana@example.com' AS email, '4111111111111111' AS card, DATE '1990-05-17' AS born"}
- id: hidden
  type: mask
  inputs: [people]
  key: a long random text    # in a real flow, "{ENV_MASK_KEY}"
  columns: {email: hash, card: {keep_last: 4}, born: year}
`,
	}
}

type masking struct {
	Columns nodes.Map[any] `field:"columns,required" doc:"For each column: hash, null, year, {keep_first: N} or {keep_last: N}."`
	Key     string         `field:"key,required" doc:"The secret without which masked values cannot be guessed, such as {ENV_MASK_KEY}."`
}

func (m *masking) Check(report nodes.Report) {
	if m.Key == "" && report.Known("key") {
		report.Errorf("key", "the key is empty, so the masked values could be guessed\nset it to a long random text")
	}
	if err := mask.CheckSecret(m.Key); err != nil && report.Known("key") {
		report.Errorf("key", "%v", err)
	}
	for _, column := range m.Columns {
		if _, err := mask.Parse(column.Value); err != nil {
			report.Errorf("columns", "column %q: %v", column.Key, err)
		}
	}
}

// Conceals is for builtin.Concealer.
func (m *masking) Conceals() (columns []string, key string) {
	for _, column := range m.Columns {
		columns = append(columns, column.Key)
	}
	return columns, m.Key
}

func (m *masking) Run(ctx context.Context, task nodes.Task) error {
	rows := task.Inputs()[0]
	fields, rules := rows.Schema().Fields(), map[int]mask.Rule{}
	for _, column := range m.Columns {
		at, err := engine.Find(rows.Schema(), column.Key)
		if err != nil {
			return err
		}
		if cursor := builtin.Of(task).Incremental(); cursor != nil && strings.EqualFold(cursor.Column, fields[at].Name) {
			return fmt.Errorf("column %q is the cursor, whose values the ledger keeps as they are\nchoose another cursor", fields[at].Name)
		}
		if _, twice := rules[at]; twice {
			return fmt.Errorf("column %q has two masks", fields[at].Name)
		}
		rules[at], err = mask.Parse(column.Value)
		if err != nil {
			return err
		}
		fields[at], err = rules[at].Field(fields[at])
		if err != nil {
			return err
		}
	}
	schema := arrow.NewSchema(fields, nil)
	out, run := task.Output("", schema), task.Run()
	send := func(record arrow.Record) error {
		columns := slices.Clone(record.Columns())
		for at, rule := range rules {
			masked, err := rule.Apply(run.Memory, mask.Key{Secret: m.Key, Zone: run.Now.Location()}, record.Schema().Field(at), columns[at])
			if err != nil {
				return err
			}
			defer masked.Release()
			columns[at] = masked
		}
		masked := array.NewRecord(schema, columns, record.NumRows())
		defer masked.Release()
		return out.Send(ctx, masked)
	}
	for rows.Next() {
		if err := send(rows.Record()); err != nil {
			return err
		}
	}
	return rows.Err()
}
