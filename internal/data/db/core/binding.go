package core

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// binding leads one column of the stream into one of the table.
type binding struct {
	// Column is the destination as it will be, after any widening.
	Column
	// declared is its type before that.
	declared string
	source   int
	from     arrow.Field
	// key refuses NULL, and byValue is set by findRespelled.
	key, byValue bool
	caster       *records.Caster
	// The values that each policy changed. The caster counts its own truncations.
	nonFinite, withNUL, truncated int64
}

var (
	errNonFinite = errors.New("is not finite: filter it out, or set non_finite: null")
	errNUL       = errors.New("has a NUL character, which the database cannot store: set nul_characters to strip or replace")
)

const escapedNUL = `\u0000`

func (w *writer) newCaster(b *binding) error {
	rules := records.CastRules{Zone: w.session.Zone, Truncate: w.load.ExcessDigits == db.Truncate}
	switch item := records.ItemOf(b.Field); {
	case (records.IsNumber(item) || records.IsCalendar(item)) && (!b.Infinity || !b.NaN && records.IsNumber(item)):
		rules.Suspect = mayBeNonFinite
		rules.Filter = func(text []byte) ([]byte, error) { return b.filterNonFinite(text, w.load.NonFinite) }
	case item.Type.ID() == arrow.STRING && !records.IsNumber(item) && records.LogicalOf(item) != records.UUID && !b.NUL:
		isJSON := records.LogicalOf(item) == records.JSON
		rules.Suspect = func(column arrow.Array) bool {
			text, ok := column.(*array.String)
			return !ok || bytes.IndexByte(text.ValueBytes(), 0) >= 0 || isJSON && bytes.Contains(text.ValueBytes(), []byte(escapedNUL))
		}
		rules.Filter = func(text []byte) ([]byte, error) { return b.filterNUL(text, isJSON, w.load.NULCharacters) }
	}
	from := b.from
	if respell := b.respelling(); respell != nil {
		rules.Suspect, rules.Filter = nil, respell
		if records.LogicalOf(from) == records.UUID {
			from = arrow.Field{Type: from.Type} // only plain text may become bytes
		}
	} else if b.Floor != nil {
		rules.Suspect, rules.Filter = nil, func(text []byte) ([]byte, error) { return b.filterSteps(text, w.load) }
	} else if b.Coarsen != nil {
		rules.Suspect, rules.Filter = nil, func(text []byte) ([]byte, error) { return b.filterParts(text, w.load) }
	} else if b.UTF16 {
		rules.Suspect, rules.Filter = mayHaveSurrogates, b.filterUnits
	}
	if b.caster != nil {
		b.truncated += b.caster.Truncated()
	}
	var err error
	if b.caster, err = records.NewCaster(from, b.Field, rules); err != nil {
		return fmt.Errorf("column %q is %s, but the rows have %s: cast it in the query or the flow", b.Name, b.Type, records.TypeName(b.from))
	}
	return nil
}

func mayBeNonFinite(column arrow.Array) bool {
	switch column := column.(type) {
	case *array.Float32:
		return slices.ContainsFunc(column.Float32Values(), func(f float32) bool { return math.IsNaN(float64(f * 0)) })
	case *array.Float64:
		return slices.ContainsFunc(column.Float64Values(), func(f float64) bool { return math.IsNaN(f * 0) })
	case *array.Decimal128:
		return slices.Contains(column.Values(), records.DecimalNaN)
	case *array.Date32:
		return slices.ContainsFunc(column.Date32Values(), func(d arrow.Date32) bool { return d >= records.DateInfinity || d <= -records.DateInfinity })
	case *array.Timestamp:
		return slices.ContainsFunc(column.TimestampValues(), func(t arrow.Timestamp) bool {
			return t >= records.TimestampInfinity || t <= -records.TimestampInfinity
		})
	}
	return column.DataType().ID() == arrow.STRING
}

func (b *binding) filterNonFinite(text []byte, policy db.Policy) ([]byte, error) {
	held := b.Infinity
	if bytes.EqualFold(text, []byte("NaN")) {
		held = b.NaN
	}
	switch {
	case held || !records.IsNonFinite(text):
		return text, nil
	case policy != db.Null:
		return nil, errNonFinite
	}
	b.nonFinite++
	return nil, nil
}

func (b *binding) filterNUL(text []byte, isJSON bool, policy db.Policy) ([]byte, error) {
	var replacement []byte
	if policy == db.Replace {
		replacement = []byte("\uFFFD")
	}
	clean, found := make([]byte, 0, len(text)), false
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == 0:
			clean, found = append(clean, replacement...), true
		case isJSON && bytes.HasPrefix(text[i:], []byte(escapedNUL)):
			clean, found = append(clean, replacement...), true
			i += len(escapedNUL) - 1
		case isJSON && bytes.HasPrefix(text[i:], []byte(`\\`)):
			clean = append(clean, `\\`...)
			i++
		default:
			clean = append(clean, text[i])
		}
	}
	if found {
		if policy != db.Strip && policy != db.Replace {
			return nil, errNUL
		}
		b.withNUL++
	}
	return clean, nil
}

func (b *binding) notices(load db.Load) []db.Notice {
	nul := "had NUL characters, which were removed"
	if load.NULCharacters == db.Replace {
		nul = "had NUL characters, which became U+FFFD"
	}
	return slices.DeleteFunc([]db.Notice{
		{Column: b.Name, What: "were NaN or infinite and became NULL", Count: b.nonFinite},
		{Column: b.Name, What: nul, Count: b.withNUL},
		{Column: b.Name, What: "had more digits than " + b.Type + " keeps and were cut down", Count: b.truncated + b.caster.Truncated()},
	}, func(notice db.Notice) bool { return notice.Count == 0 })
}

// wider returns a type that holds the stream's values and, unchanged, the column's own.
func (b *binding) wider() (arrow.Field, bool) {
	to, from := b.Field, b.from
	isFloat := func(field arrow.Field) bool { return arrow.IsFloating(field.Type.ID()) }
	switch {
	case b.Fixed:
		return to, false
	case records.IsPlainText(to):
		if length := records.LengthOf(from); records.IsPlainText(from) && length > records.LengthOf(to) {
			return records.WithLength(arrow.Field{Name: b.Name, Type: to.Type}, length), records.LengthOf(to) > 0
		}
		return arrow.Field{Name: b.Name, Type: to.Type}, records.LengthOf(to) > 0
	case records.IsNumber(to) && isFloat(to) == isFloat(from), records.IsCalendar(to), to.Type.ID() == arrow.TIME64 && from.Type.ID() == arrow.TIME64, to.Type.ID() == arrow.BINARY:
		wide, ok := records.Widen(to, from)
		if ok && records.TypeName(wide) == records.TypeName(to) && !records.IsNumber(to) && b.Floor == nil {
			wide, ok = records.Widen(to, arrow.Field{Type: from.Type}) // the stream holds more than it declares
		}
		wide.Name = b.Name
		return wide, ok && records.TypeName(wide) != records.TypeName(to)
	}
	return to, false
}

// Misfit is the error for a value that its column cannot hold. Rows count from one.
func Misfit(column Column, row int64, value *records.CastError) error {
	hint := ""
	if errors.Is(value, records.ErrExcessDigits) {
		hint = ": round it, or set excess_digits: truncate"
	}
	return fmt.Errorf("column %q is %s, but in row %d %w%s", column.Name, column.Type, row, value, hint)
}
