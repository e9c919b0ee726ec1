package frame

import (
	"github.com/starflow-etl/starflow/internal/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
)

type (
	times struct {
		py.Base
		of vector
	}
	datetimeIndex struct{}
)

var timesType = py.NewType("pandas.DatetimeProperties", nil)

func (datetimeIndex) Define(*py.Type) {}

func defineTable(c *py.Type) {
	d := py.Members[table](c)
	defineOperators(d)
	d.Property("loc", func(_ *py.Thread, v table) py.Value { return &indexer{of: v} })
	d.Property("iloc", func(_ *py.Thread, v table) py.Value { return &indexer{of: v, positional: true} })
}

func defineFrameColumns(py.Table[*Frame])   {}
func defineSeriesMethods(py.Table[*Series]) {}

func keepWhere(*py.Thread, table, py.Value, py.Value, bool, bool) *Frame {
	panic(py.Unsupported("where"))
}
func repeats(*py.Thread, *column.Locator, py.Value) *column.Column {
	panic(py.Unsupported("duplicated"))
}
func completeRows(int, []*column.Column) []int { panic(py.Unsupported("dropna")) }
func sortOrder(*py.Thread, []*column.Column, py.Value, py.Value) []int {
	panic(py.Unsupported("sorting"))
}
func newStrings(*py.Thread, vector) py.Value                       { panic(py.Unsupported("str")) }
func fillGaps(*py.Thread, *column.Column, py.Value) *column.Column { panic(py.Unsupported("fillna")) }
func mapCells(*py.Thread, *column.Column, py.Value, py.Value) *column.Column {
	panic(py.Unsupported("map"))
}
func countValues(*py.Thread, *Index, py.Value, py.Value, py.Value, py.Value) *Series {
	panic(py.Unsupported("value_counts"))
}

// Declare fills the module pandas.
func Declare(m *py.Module) { m.Add(frameType, seriesType, indexType) }
