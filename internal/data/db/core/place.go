package core

import (
	"math"
	"strconv"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/values"
)

// newest follows the greatest value of a column of integers, dates or timestamps. For any other, value stays nil.
type newest struct {
	value any
	rank  int64
}

// add passes over the dates and timestamps after the clock.
func (n *newest) add(field arrow.Field, cells arrow.Array, clock time.Time) {
	if !records.IsInstant(field) {
		clock = values.DateTimeOf(clock).In(time.UTC)
	}
	row, rank := -1, int64(0)
	switch cells := cells.(type) {
	case *array.Int32:
		row, rank = greatest(cells, cells.Int32Values(), math.MaxInt32)
	case *array.Int64:
		row, rank = greatest(cells, cells.Int64Values(), math.MaxInt64)
	case *array.Uint32:
		row, rank = greatest(cells, cells.Uint32Values(), math.MaxUint32)
	case *array.Uint64:
		row, rank = greatest(cells, cells.Uint64Values(), math.MaxInt64)
	case *array.Date32:
		row, rank = greatest(cells, cells.Date32Values(), arrow.Date32FromTime(clock))
	case *array.Timestamp:
		row, rank = greatest(cells, cells.TimestampValues(), arrow.Timestamp(clock.UnixMicro()))
	}
	if row >= 0 && (n.value == nil || rank > n.rank) {
		n.value, n.rank = records.Cell(field, cells, row), rank
	}
}

// greatest finds the row with the greatest value up to a ceiling, or gives -1.
func greatest[T ~int32 | ~int64 | ~uint32 | ~uint64](column arrow.Array, cells []T, ceiling T) (row int, rank int64) {
	row = -1
	for i, cell := range cells {
		if (row < 0 || int64(cell) > rank) && cell <= ceiling && column.IsValid(i) {
			row, rank = i, int64(cell)
		}
	}
	return row, rank
}

// maxTies bounds the rows with one value that are held.
const maxTies = 100_000

// ties holds the last rows of a sorted stream: those that share its last value.
type ties struct {
	held []arrow.Record
	// value is an array of that one value.
	value   arrow.Array
	rows    int64
	sawNull bool
}

func (t *ties) complete() bool { return t.rows <= maxTies }

func (t *ties) add(record arrow.Record, cells arrow.Array) {
	end := record.NumRows()
	start := end - 1
	for start > 0 && array.SliceEqual(cells, start-1, start, cells, end-1, end) {
		start--
	}
	if t.value == nil || !array.SliceEqual(t.value, 0, 1, cells, end-1, end) {
		t.reset()
		t.value = array.NewSlice(cells, end-1, end)
	}
	t.sawNull = t.sawNull || cells.NullN() > 0
	t.rows += end - start
	if t.complete() {
		t.held = append(t.held, record.NewSlice(start, end))
	}
}

func (t *ties) reset() {
	for _, record := range t.held {
		record.Release()
	}
	if t.value != nil {
		t.value.Release()
	}
	t.held, t.value, t.rows = nil, nil, 0
}

// count counts the rows by their text.
func (t *ties) count() map[string]int {
	counts := map[string]int{}
	for _, record := range t.held {
		for _, text := range rowTexts(record) {
			counts[text]++
		}
	}
	return counts
}

// unrepeated lists the rows of a record that are not among the counted ones, and takes the others off the count.
func unrepeated(record arrow.Record, counts map[string]int) (rows []int32) {
	for i, text := range rowTexts(record) {
		switch counts[text] {
		case 0:
			rows = append(rows, int32(i))
		case 1:
			delete(counts, text)
		default:
			counts[text]--
		}
	}
	return rows
}

// rowTexts are equal only for equal rows.
func rowTexts(record arrow.Record) []string {
	texts := make([]string, record.NumRows())
	for i, cells := range record.Columns() {
		text := records.TextOf(record.Schema().Field(i), cells)
		for row := range texts {
			texts[row] += ","
			if cells.DataType().ID() != arrow.NULL && cells.IsValid(row) {
				texts[row] += strconv.Quote(string(text(nil, row)))
			}
		}
	}
	return texts
}
