package core

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf16"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/values"
)

// filterSteps treats a timestamp between two steps of a column with a Floor as one with excess digits.
func (b *binding) filterSteps(text []byte, load db.Load) ([]byte, error) {
	at, zoned, ok := records.ParseCalendar(text)
	if !ok {
		return b.filterNonFinite(text, load.NonFinite)
	}
	floor := b.Floor(at)
	switch {
	case floor.Equal(at):
		return text, nil
	case load.ExcessDigits != db.Truncate:
		return nil, records.ErrExcessDigits
	}
	b.truncated++
	if zoned {
		return []byte(values.Text(floor)), nil
	}
	return []byte(values.DateTimeOf(floor).String()), nil
}

// filterParts treats an interval with parts that its column lacks as one with excess digits.
func (b *binding) filterParts(text []byte, load db.Load) ([]byte, error) {
	parser := records.NewAppender(arrow.Field{Type: arrow.FixedWidthTypes.MonthDayNanoInterval})
	if err := parser.Parse(text); err != nil {
		return nil, fmt.Errorf("%w, and the server might cut it: cast it to interval first", err)
	}
	whole := parser.Take(memory.DefaultAllocator).(*array.MonthDayNanoInterval).Value(0)
	kept := b.Coarsen(whole)
	switch {
	case kept == whole:
		return text, nil
	case load.ExcessDigits != db.Truncate:
		return nil, errFinerParts
	}
	b.truncated++
	return []byte(records.IntervalText(kept)), nil
}

var errFinerParts = errors.New("has smaller parts than the column keeps: round it, or set excess_digits: truncate")

// mayHaveSurrogates looks for a character of four bytes, which takes two UTF-16 units.
func mayHaveSurrogates(column arrow.Array) bool {
	text, ok := column.(*array.String)
	return !ok || slices.ContainsFunc(text.ValueBytes(), func(b byte) bool { return b >= 0xf0 })
}

func (b *binding) filterUnits(text []byte) ([]byte, error) {
	if limit := records.LengthOf(b.Field); limit > 0 && len(text) > limit {
		if units := len(utf16.Encode([]rune(string(text)))); units > limit {
			return nil, fmt.Errorf("takes %d UTF-16 units", units)
		}
	}
	return text, nil
}
