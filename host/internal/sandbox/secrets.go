package sandbox

import (
	"strconv"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// eachText visits the texts inside a value, keys included, and the digits of its long integers.
func (v Value) eachText(visit func(string)) {
	const sixDigits = 100_000
	switch {
	case v.Kind == 's' || v.Kind == 'y':
		visit(string(v.Text))
	case v.Kind == 'i' && v.Int >= sixDigits:
		visit(strconv.FormatInt(v.Int, 10))
	}
	for _, item := range v.Items {
		item.eachText(visit)
	}
}

// eachTextColumn visits the columns of text, at any depth.
func eachTextColumn(batches []arrow.Record, visit func(*array.String)) {
	var walk func(arrow.ArrayData)
	walk = func(data arrow.ArrayData) {
		if data.DataType().ID() == arrow.STRING && data.Len() > 0 {
			visit(array.NewStringData(data))
		}
		for _, child := range data.Children() {
			walk(child)
		}
	}
	for _, batch := range batches {
		for _, column := range batch.Columns() {
			walk(column.Data())
		}
	}
}

// discloseRows tells the parent what to mask in a preview of rows, or in an error that quotes one.
func (w *worker) discloseRows(batches []arrow.Record) {
	if w.secrets.Idle() {
		return
	}
	eachTextColumn(batches, func(column *array.String) {
		for row := range column.Len() {
			for _, secret := range w.secrets.FindInCell(column.Value(row)) {
				w.Derived(secret)
			}
		}
	})
}

func disclose(t *py.Thread, outcome *Outcome) {
	if t.Secrets().Idle() {
		return
	}
	outcome.Variables.eachText(t.Disclose)
	if failure := outcome.Failure; failure != nil {
		t.Disclose(failure.Message)
		t.Disclose(failure.Hint)
	}
}
