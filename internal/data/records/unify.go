package records

import (
	"errors"
	"fmt"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
)

// UnifyError is a column that no one type holds exactly in two schemas.
type UnifyError struct {
	Column string
	// First and Second are the indexes of the schemas, and the types are their [TypeName].
	First, Second         int
	FirstType, SecondType string
}

func (e *UnifyError) Error() string {
	return fmt.Sprintf("column %q is %s in one source and %s in another; cast it to one type in the query", e.Column, e.FirstType, e.SecondType)
}

// Unify returns the schema that holds the rows of all, stacked by column name.
// Names match in any letter case unless one schema tells them apart by it, and
// the first spelling wins. Its error is a *UnifyError.
func Unify(schemas []*arrow.Schema) (*arrow.Schema, error) {
	identity := columnIdentity(schemas...)
	var fields []arrow.Field
	var present []int
	places := map[string]int{}
	for index, schema := range schemas {
		for _, field := range schema.Fields() {
			place, ok := places[identity(field.Name)]
			if !ok {
				places[identity(field.Name)] = len(fields)
				fields, present = append(fields, field), append(present, 1)
				continue
			}
			wide, ok := Widen(fields[place], field)
			if !ok {
				return nil, conflict(schemas[:index], identity, fields[place], field)
			}
			fields[place] = wide
			present[place]++
		}
	}
	for place := range fields {
		fields[place].Nullable = fields[place].Nullable || present[place] < len(schemas)
	}
	return arrow.NewSchema(fields, nil), nil
}

// conflict blames the first earlier schema that cannot be stacked with field.
func conflict(earlier []*arrow.Schema, identity func(string) string, unified, field arrow.Field) error {
	err := &UnifyError{Column: unified.Name, Second: len(earlier), FirstType: TypeName(unified), SecondType: TypeName(field)}
	for index, schema := range earlier {
		for _, other := range schema.Fields() {
			if _, ok := Widen(other, field); !ok && identity(other.Name) == identity(field.Name) {
				err.First, err.FirstType = index, TypeName(other)
				return err
			}
		}
	}
	return err
}

// columnIdentity gives the names of one column the same text.
func columnIdentity(schemas ...*arrow.Schema) func(name string) string {
	ambiguous := map[string]bool{}
	for _, schema := range schemas {
		seen := make(map[string]bool, schema.NumFields())
		for i := range schema.NumFields() {
			folded := strings.ToLower(schema.Field(i).Name)
			ambiguous[folded] = ambiguous[folded] || seen[folded]
			seen[folded] = true
		}
	}
	return func(name string) string {
		if folded := strings.ToLower(name); !ambiguous[folded] {
			return folded
		}
		return name
	}
}

// Widen returns the narrowest column, named as a, that holds every value of a and of b.
func Widen(a, b arrow.Field) (arrow.Field, bool) {
	wide, ok := widen(a, b)
	wide.Name, wide.Nullable = a.Name, a.Nullable || b.Nullable
	return sharedSpelling(wide, a, b), ok
}

func widen(a, b arrow.Field) (arrow.Field, bool) {
	if kindOf(a) > kindOf(b) {
		a, b = b, a
	}
	first, second := kindOf(a), kindOf(b)
	switch {
	case second == nullKind:
		return a, true
	case first == nullKind, arrow.TypeEqual(a.Type, b.Type, arrow.CheckMetadata()) && a.Metadata.Equal(b.Metadata):
		return b, true
	case a.Type.ID() == arrow.STRUCT && b.Type.ID() == arrow.STRUCT:
		return widenStructs(a, b), true
	case first == jsonKind && isNested(b), second == jsonKind && isNested(a):
		return jsonField(), true
	case first == listKind && second == listKind:
		item, ok := widen(ItemOf(a), ItemOf(b))
		if kindOf(ItemOf(a)) == jsonKind || kindOf(ItemOf(b)) == jsonKind {
			return ListOf(jsonField()), true
		} else if !ok {
			return a, false
		}
		return ListOf(item), true
	case first.isNumber() && second.isNumber():
		return widenNumbers(a, b), true
	case first == dateKind && second == zonelessKind:
		return b, true
	case first == second && (first == zonelessKind || first == instantKind), first.isClock() && second.isClock():
		if first == second && first != intervalKind && a.Type.(arrow.TemporalWithUnit).TimeUnit() > b.Type.(arrow.TemporalWithUnit).TimeUnit() {
			a, b = b, a
		}
		return WithDigits(sharedNative(b.Type, a, b), max(DigitsOf(a), DigitsOf(b))), true
	case first == second && (first == textKind || first == binaryKind):
		if LengthOf(a) == 0 || LengthOf(b) == 0 {
			return arrow.Field{Type: a.Type}, true
		}
		return WithLength(arrow.Field{Type: a.Type}, max(LengthOf(a), LengthOf(b))), true
	case first == second && first.isText():
		return WithLogical(arrow.Field{Type: a.Type}, LogicalOf(a)), true
	}
	return arrow.Field{Type: a.Type}, first.isText() && second.isText() || arrow.TypeEqual(a.Type, b.Type) && first == second
}

// sharedNative returns a bare column that keeps the native type if a and b have the same.
func sharedNative(kind arrow.DataType, a, b arrow.Field) arrow.Field {
	field := arrow.Field{Type: kind}
	native, _ := a.Metadata.GetValue(nativeKey)
	if other, ok := b.Metadata.GetValue(nativeKey); ok && other == native {
		return WithMetadata(field, nativeKey, native)
	}
	return field
}

// widenNumbers takes its columns in the order of their kinds.
func widenNumbers(a, b arrow.Field) arrow.Field {
	precisionA, scaleA := PrecisionOf(a)
	precisionB, scaleB := PrecisionOf(b)
	switch first, second := kindOf(a), kindOf(b); {
	case first == boolKind, first == floatKind && a.Type.ID() == b.Type.ID():
		if second == decimalKind && precisionB == scaleB && precisionB > 0 {
			return DecimalField("", precisionB+1, scaleB)
		}
		return b
	case second == floatKind && (first == floatKind || first == integerKind && precisionA <= 15):
		return arrow.Field{Type: arrow.PrimitiveTypes.Float64}
	case precisionA == 0 || precisionB == 0:
		return DecimalField("", 0, 0)
	case second == integerKind:
		leastA, greatestA := integerRange(a.Type)
		leastB, greatestB := integerRange(b.Type)
		types := arrow.PrimitiveTypes
		for _, kind := range []arrow.DataType{a.Type, b.Type, types.Int16, types.Int32, types.Int64} {
			if least, greatest := integerRange(kind); least >= max(leastA, leastB) && greatest >= max(greatestA, greatestB) {
				return arrow.Field{Type: kind}
			}
		}
	}
	scale := max(scaleA, scaleB, 0)
	return DecimalField("", max(precisionA-scaleA, precisionB-scaleB, 0)+scale, scale)
}

// Conform returns a record's rows under a schema that [Unify] made from the
// record's own. It shares memory where nothing changes. The caller releases it.
func Conform(mem memory.Allocator, record arrow.Record, schema *arrow.Schema) (arrow.Record, error) {
	if record.Schema().Equal(schema) {
		record.Retain()
		return record, nil
	}
	identity := columnIdentity(schema, record.Schema())
	places := make(map[string]int, schema.NumFields())
	for place, field := range schema.Fields() {
		places[identity(field.Name)] = place
	}
	columns := make([]arrow.Array, schema.NumFields())
	defer func() {
		for _, column := range columns {
			if column != nil {
				column.Release()
			}
		}
	}()
	for i, field := range record.Schema().Fields() {
		place, ok := places[identity(field.Name)]
		if !ok || columns[place] != nil {
			return nil, fmt.Errorf("column %q was not there when the source was first described", field.Name)
		}
		caster, err := NewCaster(field, schema.Field(place), CastRules{AsValues: LogicalOf(schema.Field(place)) == JSON || isNested(field)})
		if err == nil {
			columns[place], err = caster.Cast(mem, record.Column(i))
		}
		if misfit, ok := errors.AsType[*CastError](err); ok {
			return nil, fmt.Errorf("column %q is %s, but %w", field.Name, TypeName(schema.Field(place)), misfit)
		} else if err != nil {
			return nil, fmt.Errorf("column %q: %w", field.Name, err)
		}
	}
	for place, column := range columns {
		if column == nil {
			columns[place] = Nulls(mem, schema.Field(place).Type, int(record.NumRows()))
		}
	}
	return array.NewRecord(schema, columns, record.NumRows()), nil
}
