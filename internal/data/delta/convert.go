package delta

import (
	"errors"
	"fmt"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/records"
)

// A converter gives a column the type of a field, exactly or not at all. The caller releases the result.
type converter func(arrow.Array) (arrow.Array, error)

// misfit is the error for values that a column's type cannot hold.
type misfit struct {
	column string
	kind   dataType
	err    error
}

func (m *misfit) Error() string {
	return fmt.Sprintf("column %q is %s in the table, and %v\ncast it in the flow, or overwrite the table to change its type", m.column, m.kind, m.err)
}

// conversion makes converters, whose results have the names that name gives.
type conversion struct {
	env  Env
	name func(field) string
	// within is set for the members of nested values.
	within bool
}

// members returns a function that makes the wanted columns from the given ones,
// by name. The parent is the struct that holds them, or nil.
func (c conversion) members(from []arrow.Field, to []field, prefix string) (func(given []arrow.Array, rows int, parent arrow.Array) ([]arrow.Array, error), error) {
	places, converters := slices.Repeat([]int{-1}, len(to)), make([]converter, len(to))
	for place, given := range from {
		at := find(to, given.Name)
		if at < 0 || places[at] >= 0 {
			return nil, fmt.Errorf("column %q is not in the table, or is given twice", prefix+given.Name)
		}
		var err error
		if converters[at], err = c.converter(given, to[at], prefix+to[at].Name); err != nil {
			return nil, err
		}
		places[at] = place
	}
	return func(given []arrow.Array, rows int, parent arrow.Array) (columns []arrow.Array, err error) {
		for i, f := range to {
			var column arrow.Array
			if places[i] < 0 {
				column = records.Nulls(c.env.Memory, f.arrow(c.name).Type, rows)
			} else if column, err = converters[i](given[places[i]]); err != nil {
				release(columns)
				return nil, err
			}
			if columns = append(columns, column); !f.Nullable && holdsNull(column, parent) {
				release(columns)
				return nil, fmt.Errorf("column %q is NOT NULL in the table, and a row has no value for it", prefix+f.Name)
			}
		}
		return columns, nil
	}, nil
}

func holdsNull(column, parent arrow.Array) bool {
	if column.NullN() == 0 || parent == nil {
		return column.NullN() > 0
	}
	for row := range column.Len() {
		if column.IsNull(row) && parent.IsValid(row) {
			return true
		}
	}
	return false
}

func release(columns []arrow.Array) {
	for _, column := range columns {
		column.Release()
	}
}

func (c conversion) converter(from arrow.Field, to field, path string) (converter, error) {
	target := to.arrow(c.name)
	_, fromNested := from.Type.(arrow.NestedType)
	if to.Type.nested() && kindOf(from.Type) == to.Type.kind {
		return c.nested(from, to, path)
	}
	var caster *records.Caster
	refusal := fmt.Errorf("the rows bring %s", records.TypeName(from))
	// Bytes are not text, though a cast between them would succeed.
	if bytes := from.Type.ID() == arrow.BINARY; !to.Type.nested() && (!fromNested || records.LogicalOf(target) == records.JSON) && (!bytes || to.Type.kind != textKind) {
		if made, err := records.NewCaster(from, target, records.CastRules{Zone: c.env.Zone, AsValues: c.within}); err == nil {
			caster = made
		}
	}
	return func(column arrow.Array) (arrow.Array, error) {
		if from.Type.ID() == arrow.NULL || column.NullN() == column.Len() {
			return records.Nulls(c.env.Memory, target.Type, column.Len()), nil
		} else if caster == nil {
			return nil, &misfit{path, to.Type, refusal}
		}
		cast, err := caster.Cast(c.env.Memory, column)
		if err != nil {
			return nil, &misfit{path, to.Type, err}
		}
		if err := checkFinite(cast); err != nil {
			cast.Release()
			return nil, fmt.Errorf("column %q holds %w, which a Delta table cannot\nmake such values NULL in the query that reads them, or cast the column to text", path, err)
		}
		return cast, nil
	}, nil
}

func checkFinite(column arrow.Array) error {
	for row := range column.Len() {
		switch column := column.(type) {
		case *array.Date32:
			if value := column.Value(row); (value == records.DateInfinity || value == -records.DateInfinity) && column.IsValid(row) {
				return errors.New("an infinite date")
			}
		case *array.Timestamp:
			if value := column.Value(row); (value == records.TimestampInfinity || value == -records.TimestampInfinity) && column.IsValid(row) {
				return errors.New("an infinite timestamp")
			}
		case *array.Decimal128:
			if column.Value(row) == records.DecimalNaN && column.IsValid(row) {
				return errors.New("a decimal NaN")
			}
		default:
			return nil
		}
	}
	return nil
}

// nested converts the children of a struct, an array or a map, and keeps its shape.
func (c conversion) nested(from arrow.Field, to field, path string) (converter, error) {
	given, wanted := membersOf(from.Type), to.Type.children
	if to.Type.kind == arrayKind { // whose own marks are those of its items
		given[0].Metadata = from.Metadata
		if logical := to.text(logicalKey); logical != "" {
			wanted = []field{wanted[0].with(logicalKey, logical)}
		}
	}
	c.within = true
	members, err := c.members(given, wanted, path+".")
	if err != nil {
		return nil, err
	}
	kind := to.arrow(c.name).Type
	return func(sliced arrow.Array) (arrow.Array, error) {
		// The copy starts at zero, and has no children but its own rows'.
		column, err := array.Concatenate([]arrow.Array{sliced}, c.env.Memory)
		if err != nil {
			return nil, err
		}
		defer column.Release()
		var given []arrow.Array
		var parent arrow.Array
		switch column := column.(type) {
		case *array.Struct:
			for i := range column.NumField() {
				given, parent = append(given, column.Field(i)), column
			}
		case *array.Map:
			given = []arrow.Array{column.Keys(), column.Items()}
		case *array.List:
			given = []arrow.Array{column.ListValues()}
		}
		converted, err := members(given, given[0].Len(), parent)
		if err != nil {
			return nil, err
		}
		defer release(converted)
		children := make([]arrow.ArrayData, len(converted))
		for i, child := range converted {
			children[i] = child.Data()
		}
		if asMap, ok := kind.(*arrow.MapType); ok {
			entries := array.NewData(asMap.Elem(), given[0].Len(), column.Data().Children()[0].Buffers(), children, 0, 0)
			defer entries.Release()
			children = []arrow.ArrayData{entries}
		}
		data := array.NewData(kind, column.Len(), column.Data().Buffers(), children, column.NullN(), 0)
		defer data.Release()
		return array.MakeFromData(data), nil
	}, nil
}

// converted is a stream whose columns have been remade. Its source is not its to release.
type converted struct {
	source  array.RecordReader
	schema  *arrow.Schema
	convert func(arrow.Record) ([]arrow.Array, error)
	record  arrow.Record
	rows    int64
	err     error
}

// stream returns the rows with the wanted columns. Close it in the end.
func (c conversion) stream(rows array.RecordReader, to []field) (*converted, error) {
	members, err := c.members(rows.Schema().Fields(), to, "")
	return &converted{
		source: rows, schema: arrow.NewSchema(arrowFields(to, c.name), nil),
		convert: func(record arrow.Record) ([]arrow.Array, error) {
			return members(record.Columns(), int(record.NumRows()), nil)
		},
	}, err
}

func (s *converted) Schema() *arrow.Schema { return s.schema }
func (s *converted) Record() arrow.Record  { return s.record }
func (s *converted) Err() error            { return s.err }
func (s *converted) Retain()               {}
func (s *converted) Release()              {}

func (s *converted) close() {
	if s.record != nil {
		s.record.Release()
		s.record = nil
	}
}

func (s *converted) Next() bool {
	if s.close(); s.err != nil {
		return false
	} else if !s.source.Next() {
		s.err = s.source.Err()
		return false
	}
	var columns []arrow.Array
	if columns, s.err = s.convert(s.source.Record()); s.err == nil {
		defer release(columns)
		s.record = array.NewRecord(s.schema, columns, s.source.Record().NumRows())
		s.rows += s.record.NumRows()
	}
	return s.err == nil
}
