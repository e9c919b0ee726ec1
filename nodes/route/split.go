package route

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/nodes"
)

const rest = "rest"

func splitType() nodes.Type {
	return nodes.Type{
		Name: "split", Inputs: oneInput(), New: func() nodes.Node { return &split{} },
		Traits: nodes.Traits{RowByRow: true},
		Doc: "Sends each row, in one pass, to the segment whose value it has exactly. Each label is an output. " +
			"Other rows, NULLs included, go to the output `rest`, and are counted in a warning if nothing reads it.",
		Example: exampleOrders + `- id: by_store
  type: split
  inputs: [orders]
  split_field: store
  segments:
    - {value: north, label: ours}
    - {value: south, label: theirs}
- {id: ours, type: select, inputs: [by_store.ours], columns: [id, amount]}
`,
	}
}

type split struct {
	Field    string    `field:"split_field,required" doc:"The column that decides."`
	Segments []segment `field:"segments,required" doc:"Each value, and where its rows go."`
}

type segment struct {
	Value string `field:"value,required" doc:"Read in the column's type. Text must match in letter case too."`
	Label string `field:"label" doc:"The output, which several values may share. The default is the value."`
}

func (s segment) output() string { return cmp.Or(s.Label, s.Value) }

func (s *split) Outputs() (names []string, isDefault bool) {
	seen := map[string]bool{"": true, rest: true}
	for _, segment := range s.Segments {
		if name := segment.output(); !seen[name] {
			names, seen[name] = append(names, name), true
		}
	}
	return append(names, rest), false
}

func (s *split) Check(report nodes.Report) {
	seen := map[string]bool{}
	for _, segment := range s.Segments {
		switch {
		case !report.Known("segments"):
		case seen[segment.Value]:
			report.Errorf("segments", "the value %q is in two segments, and a row can go to only one", segment.Value)
		case segment.output() == "" || segment.output() == rest:
			report.Errorf("segments", "the segment of %q needs a label other than %s", segment.Value, rest)
		}
		seen[segment.Value] = true
	}
}

func (s *split) Run(ctx context.Context, task nodes.Task) error {
	input := task.Inputs()[0]
	c, err := columnOf(input.Schema(), s.Field, task.Run().Now.Location())
	if err != nil {
		return err
	}
	names, _ := s.Outputs()
	places, last := map[string]int{}, len(names)-1
	for _, segment := range s.Segments {
		value, err := c.spell(segment.Value)
		if _, repeated := places[value]; err != nil || repeated {
			return cmp.Or(err, fmt.Errorf("the value %s is in two segments, and a row can go to only one", value))
		}
		places[value] = slices.Index(names, segment.output())
	}
	outlets, example := openOutlets(task, input.Schema(), names...), ""
	err = distribute(ctx, task, input, input.Schema(), outlets, func(record arrow.Record) func(int) int {
		isNull, text := c.isNull(record), c.texts(record.Column(c.index))
		return func(row int) int {
			if isNull(row) {
				example = cmp.Or(example, "NULL")
				return last
			}
			if place, ok := places[string(text(row))]; ok {
				return place
			}
			if example == "" {
				example = fmt.Sprintf("%.60q", text(row))
			}
			return last
		}
	})
	if unmatched := outlets[last]; err == nil && unmatched.count > 0 && !unmatched.isRead {
		task.Logger().Warn(fmt.Sprintf("rows that match no segment were left out: %d (the first has %s in %s); read %s.%s to keep them",
			unmatched.count, example, c.Name, task.ID(), rest))
	}
	return err
}
