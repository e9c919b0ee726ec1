package proof

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// cellText appends a text that is the same for equal values. It reports false for NULL.
type cellText func(dst []byte, row int) ([]byte, bool)

func alwaysNull(dst []byte, _ int) ([]byte, bool) { return dst, false }

// Policies are those of a db.Load. A value that one of them has changed is no difference.
type Policies struct{ NULCharacters, NonFinite, ExcessDigits db.Policy }

// apply returns a value's text as the policies would leave it, or false for NULL.
func (p Policies) apply(field arrow.Field, text []byte) ([]byte, bool) {
	if p.NonFinite == db.Null && (records.IsNumber(field) || records.IsCalendar(field)) && records.IsNonFinite(text) {
		return text[:0], false
	}
	if p.NULCharacters != db.Strip && p.NULCharacters != db.Replace || field.Type.ID() != arrow.STRING {
		return text, true
	}
	var replacement []byte
	if p.NULCharacters == db.Replace {
		replacement = []byte("\uFFFD")
	}
	if records.LogicalOf(field) == records.JSON {
		text = bytes.ReplaceAll(text, []byte(`\u0000`), replacement)
	}
	return bytes.ReplaceAll(text, []byte{0}, replacement), true
}

// column compares the values of one column, in the type that the table has for it.
type column struct {
	from, to arrow.Field
	memory   memory.Allocator
	policies Policies
	// caster is nil where no value could be cast.
	caster *records.Caster
	// respell, if set, gives one text to the spellings of a value that a database takes for the same.
	respell func(text []byte) []byte
}

func newColumn(from, to arrow.Field, spec Spec) *column {
	c := &column{from: from, to: to, memory: spec.Memory, policies: spec.Policies}
	if to.Type.ID() != arrow.NULL {
		caster, err := records.NewCaster(from, to, records.CastRules{Zone: spec.Zone, Truncate: spec.Policies.ExcessDigits == db.Truncate})
		if err == nil {
			c.caster = caster
		}
	}
	isNumber := func(f arrow.Field) bool { return records.IsNumber(f) || f.Type.ID() == arrow.BOOL }
	isJSON := func(f arrow.Field) bool { return records.LogicalOf(f) == records.JSON || arrow.IsNested(f.Type.ID()) }
	switch id := to.Type.ID(); {
	case isJSON(from), isJSON(to):
		c.respell = plainJSON
	case arrow.IsFloating(id), arrow.IsBinaryLike(id) && (isNumber(from) || isNumber(to)):
		c.respell = plainNumber
	case strings.HasPrefix(records.NativeOf(to, "postgres"), "character("):
		c.respell = func(text []byte) []byte { return bytes.TrimRight(text, " ") }
	}
	return c
}

// taking is the same column, for source rows that have it in another type.
func (c *column) taking(from arrow.Field, spec Spec) *column {
	if arrow.TypeEqual(from.Type, c.from.Type) && records.LogicalOf(from) == records.LogicalOf(c.from) {
		return c
	}
	other := newColumn(from, c.to, spec)
	other.respell = c.respell
	return other
}

// isLater compares two values of a column as numbers, as times, or else as text. NULL is empty, and the earliest.
func isLater(a, b []byte) bool {
	if order, ok := records.CompareNumbers(a, b); ok {
		return order > 0
	}
	first, _, isTime := records.ParseCalendar(a)
	second, _, bothTimes := records.ParseCalendar(b)
	if isTime && bothTimes {
		return first.After(second)
	}
	return bytes.Compare(a, b) > 0
}

func (c *column) textOf(field arrow.Field, cells arrow.Array) cellText {
	if cells.DataType().ID() == arrow.NULL {
		return alwaysNull
	}
	text := records.TextOf(field, cells)
	return func(dst []byte, row int) ([]byte, bool) {
		if cells.IsNull(row) {
			return dst, false
		}
		dst, valid := c.policies.apply(field, text(dst, row))
		if c.respell != nil {
			dst = c.respell(dst)
		}
		return dst, valid
	}
}

// stored reads values of the table.
func (c *column) stored(cells arrow.Array) cellText { return c.textOf(c.to, cells) }

// given reads values of the source. One that the table could not hold keeps its own text.
func (c *column) given(cells arrow.Array) (text cellText, release func()) {
	own := c.textOf(c.from, cells)
	if c.caster == nil {
		return own, func() {}
	}
	cast, err := c.caster.Cast(c.memory, cells)
	if err == nil {
		return c.stored(cast), cast.Release
	}
	return func(dst []byte, row int) ([]byte, bool) {
		one := array.NewSlice(cells, int64(row), int64(row+1))
		defer one.Release()
		cast, err := c.caster.Cast(c.memory, one)
		if err != nil {
			return own(dst, row)
		}
		defer cast.Release()
		return c.stored(cast)(dst, 0)
	}, func() {}
}

// plainNumber writes a number as its significant digits and a power of ten. It leaves any other text.
func plainNumber(text []byte) []byte {
	number := string(text)
	switch number {
	case "true":
		number = "1"
	case "false":
		number = "0"
	}
	number, negative := strings.CutPrefix(number, "-")
	number, exponent, scientific := strings.Cut(strings.ToLower(number), "e")
	power, err := strconv.Atoi(exponent)
	whole, fraction, _ := strings.Cut(number, ".")
	digits := whole + fraction
	if digits == "" || strings.Trim(digits, "0123456789") != "" || scientific && err != nil {
		return text
	}
	significant := strings.TrimRight(digits, "0")
	power += len(digits) - len(significant) - len(fraction)
	significant, text = strings.TrimLeft(significant, "0"), text[:0]
	if significant == "" {
		return append(text, '0')
	}
	if negative {
		text = append(text, '-')
	}
	return strconv.AppendInt(append(append(text, significant...), 'e'), int64(power), 10)
}

// plainJSON sorts the keys of a document, and drops its spaces. It leaves any other text.
func plainJSON(text []byte) []byte {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var document any
	if !json.Valid(text) || decoder.Decode(&document) != nil {
		return text
	}
	plain, err := json.Marshal(withPlainNumbers(document))
	if err != nil {
		return text
	}
	return plain
}

func withPlainNumbers(value any) any {
	switch value := value.(type) {
	case json.Number:
		return json.Number(plainNumber([]byte(value)))
	case []any:
		for i, item := range value {
			value[i] = withPlainNumbers(item)
		}
	case map[string]any:
		for key, item := range value {
			value[key] = withPlainNumbers(item)
		}
	}
	return value
}

// indexOf finds a column as it is spelled, or else in any letter case. It is -1 if there is none.
func indexOf(schema *arrow.Schema, name string) int {
	if name == "" {
		return -1
	}
	if found := schema.FieldIndices(name); len(found) > 0 {
		return found[0]
	}
	for i := range schema.NumFields() {
		if strings.EqualFold(schema.Field(i).Name, name) {
			return i
		}
	}
	return -1
}
