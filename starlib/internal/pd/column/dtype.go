package column

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
)

// Kind is the family of a dtype.
type Kind uint8

// The kinds.
const (
	Object Kind = iota
	Bool
	Int
	Float
	Str
	DateTime
	TimeDelta
	Period
	Category
)

// DType is the type of a column.
type DType struct {
	py.Base
	Kind Kind
	// Masked marks Int64, Float64, boolean and string, whose missing value is pandas.NA.
	Masked bool
	Width  scalar.Width // of Int
	Unit   pdtime.Unit  // of DateTime and TimeDelta
	Stated bool         // the script chose that unit
	Zone   py.Value     // of DateTime; nil if it has none
	Freq   pdtime.Span  // of Period
	// Categories is nil in a dtype that has yet to meet its data.
	Categories *Column
	Ordered    bool
}

// The plain types.
var (
	Objects   = DType{Kind: Object}
	Bools     = DType{Kind: Bool}
	Ints      = DType{Kind: Int, Width: 64}
	Int32s    = DType{Kind: Int, Width: 32}
	Floats    = DType{Kind: Float}
	Strs      = DType{Kind: Str}
	dtypeType = py.NewType("numpy.dtype", DType{})
)

// WithMask returns the type with or without pandas.NA as its missing value.
func (d DType) WithMask(masked bool) DType {
	d.Masked = masked && d.Kind >= Bool && d.Kind <= Str
	return d
}

// IsNumeric reports whether the type is a bool, an integer or a float.
func (d DType) IsNumeric() bool { return d.Kind >= Bool && d.Kind <= Float }

// IsTemporal reports whether the missing value is NaT.
func (d DType) IsTemporal() bool { return d.Kind >= DateTime && d.Kind <= Period }

// Missing returns the value that marks a gap.
func (d DType) Missing() py.Value {
	switch {
	case d.Masked:
		return scalar.NA
	case d.IsTemporal():
		return pdtime.NaT
	}
	return scalar.NaN
}

// gapFor returns the cell for a value that is missing.
func (d DType) gapFor(t *py.Thread, v py.Value) py.Value {
	if d == Strs && py.IsNone(v) && version.Unstated(t) {
		return py.Null
	}
	return d.Missing()
}

// UnitVaries reports whether the type is of times that older versions of pandas count in another unit.
func (d DType) UnitVaries() bool {
	return (d.Kind == DateTime || d.Kind == TimeDelta) && d.Unit != pdtime.Nano && !d.Stated
}

// Name is str(dtype).
func (d DType) Name(t *py.Thread) string {
	switch d.Kind {
	case Bool:
		return d.either("bool", "boolean")
	case Int:
		return d.either(d.Width.String(), strings.NewReplacer("u", "U", "i", "I").Replace(d.Width.String()))
	case Float:
		return d.either("float64", "Float64")
	case Str:
		return d.either("str", "string")
	case DateTime:
		if d.Zone != nil {
			return "datetime64[" + d.Unit.String() + ", " + t.Str(d.Zone) + "]"
		}
		return "datetime64[" + d.Unit.String() + "]"
	case TimeDelta:
		return "timedelta64[" + d.Unit.String() + "]"
	case Period:
		return "period[" + d.Freq.String() + "]"
	case Category:
		return "category"
	}
	return "object"
}

func (d DType) either(plain, masked string) string {
	if d.Masked {
		return masked
	}
	return plain
}

// Same reports whether two types are one.
func (d DType) Same(t *py.Thread, other DType) bool {
	if d == other {
		return true
	}
	if d.Kind == Category && other.Kind == Category && d.Categories != nil && other.Categories != nil {
		return d.Ordered == other.Ordered && slices.EqualFunc(d.Categories.Cells(), other.Categories.Cells(), t.Equal)
	}
	return d.Kind == other.Kind && d.Name(t) == other.Name(t)
}

// ParseDType reads what pandas accepts as a dtype.
func ParseDType(t *py.Thread, v py.Value) DType {
	d, ok := LookupDType(t, v)
	if !ok {
		panic(py.Unsupported("the dtype %s", t.Repr(v)))
	}
	return d
}

// LookupDType is ParseDType, reporting whether we have the type.
func LookupDType(t *py.Thread, v py.Value) (DType, bool) {
	var name string
	switch v := v.(type) {
	case DType:
		return v, true
	case *py.Type:
		name = v.Name
	case py.Str:
		name = string(v)
	}
	switch name {
	case "object", "O", "object_":
		return Objects, true
	case "bool", "boolean":
		return Bools.WithMask(name == "boolean"), true
	case "int", "i8":
		return Ints, true
	case "float", "float64", "Float64", "double", "f8":
		return Floats.WithMask(name == "Float64"), true
	case "str", "str_", "string", "string[python]", "string[pyarrow]":
		return Strs.WithMask(strings.HasPrefix(name, "string")), true
	case "category":
		return DType{Kind: Category}, true
	}
	for _, width := range []scalar.Width{8, 16, 32, 64, scalar.Unsigned32} {
		for _, masked := range []bool{false, true} {
			if d := (DType{Kind: Int, Width: width, Masked: masked}); d.Name(t) == name {
				return d, true
			}
		}
	}
	family, detail, _ := strings.Cut(strings.TrimSuffix(name, "]"), "[")
	unitName, zone, zoned := strings.Cut(detail, ",")
	switch unit, ok := pdtime.ParseUnit(unitName); {
	case ok && family == "datetime64" && zoned:
		return DType{Kind: DateTime, Unit: unit, Stated: true, Zone: pdtime.ParseZone(t, py.Str(strings.TrimSpace(zone)))}, true
	case ok && (family == "datetime64" || family == "<M8"):
		return DType{Kind: DateTime, Unit: unit, Stated: true}, true
	case ok && (family == "timedelta64" || family == "<m8"):
		return DType{Kind: TimeDelta, Unit: unit, Stated: true}, true
	case name == "datetime64": // pandas 1 took it so
		return DType{Kind: DateTime, Unit: pdtime.Nano}, true
	}
	return DType{}, false
}

// IsExtension reports whether the type is pandas' own and not NumPy's.
func (d DType) IsExtension() bool {
	return d.Masked || d.Kind == Str || d.Kind >= Period || d.Zone != nil
}

func (DType) Class() *py.Type { return dtypeType }

// HashValue is the same for all the types that Compare may find equal.
func (d DType) HashValue(*py.Thread) int64 {
	if d == Strs {
		return int64(Object)
	}
	return int64(d.Kind)
}

func (d DType) Str(t *py.Thread) string {
	if (d == Strs || d.UnitVaries()) && !t.Logging() {
		version.Stop(t, "the name of the dtype "+d.Name(t), "use dtype.kind, or pd.api.types.is_string_dtype and its like")
	}
	return d.Name(t)
}

func (d DType) Repr(t *py.Thread) string {
	switch {
	case d.Kind == Object:
		return "dtype('O')"
	case d.IsNumeric() && !d.Masked, t.Logging():
		return "dtype('" + d.Name(t) + "')"
	}
	panic(py.Unsupported("repr() of the dtype %s", d.Name(t)))
}

func (d DType) Compare(t *py.Thread, op py.Op, other py.Value) py.Value {
	if op != py.Eq && op != py.Ne || py.IsIterable(other) && !py.IsInstance(other, py.StrType) {
		return nil
	}
	wanted, ok := LookupDType(t, other)
	same := ok && d.Same(t, wanted)
	if _, isClass := other.(*py.Type); isClass && d.IsExtension() {
		same = false
	} else if d.Kind == Str && other == py.Str("string") {
		same = true
	}
	if ok && version.Unstated(t) { // texts were objects, and times counted nanoseconds
		if d.UnitVaries() && wanted.Unit == pdtime.Nano {
			d.Unit = pdtime.Nano
			same = d.Same(t, wanted)
		}
		same = same || d == Strs && wanted == Objects || d == Objects && other == py.Value(Strs)
	}
	return py.Bool(same == (op == py.Eq))
}

func (DType) Define(c *py.Type) {
	m := py.Members[DType](c)
	m.Property("name", func(t *py.Thread, d DType) py.Value { return py.Str(d.Str(t)) })
	m.Property("kind", func(_ *py.Thread, d DType) py.Value {
		if d.Width == scalar.Unsigned32 {
			return py.Str("u")
		}
		return py.Str("ObifOMmOO"[d.Kind : d.Kind+1])
	})
}
