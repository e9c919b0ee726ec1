package pytime

import (
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// The tuples with named fields.
var (
	StructTimeType  = py.NewType("time.struct_time", structTimeFields, py.TupleType)
	isoCalendarType = py.NewType("datetime.IsoCalendarDate", fields("year week weekday"), py.TupleType)
)

const structTimeFields = fields("tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst tm_zone tm_gmtoff")

// record is a tuple with named fields, of which those past its length are attributes only.
type record struct {
	py.Base
	class  *py.Type
	names  fields
	items  py.Tuple
	length int
}

// fields defines a type of record by its names.
type fields string

func (f fields) Define(c *py.Type) {
	d := py.Members[*record](c)
	names := strings.Fields(string(f))
	for i, name := range names {
		d.Property(name, func(_ *py.Thread, r *record) py.Value { return r.items[i] })
	}
	if f == structTimeFields {
		d.New("(sequence)", func(t *py.Thread, a py.Args) py.Value {
			items := t.Items(a[0])
			if len(items) < structTimeLength || len(items) > len(names) {
				panic(py.Unsupported("a struct_time of %d items", len(items)))
			}
			return StructTimeOf(items)
		})
	}
	d.Lacks("n_fields n_sequence_fields n_unnamed_fields")
}

func (r *record) Class() *py.Type      { return r.class }
func (r *record) Underlying() py.Value { return r.items[:r.length:r.length] }

func (r *record) Repr(t *py.Thread) string {
	parts := strings.Fields(string(r.names))[:r.length]
	for i := range parts {
		parts[i] += "=" + t.Repr(r.items[i])
	}
	return r.class.FullName() + "(" + strings.Join(parts, ", ") + ")"
}

// ISOCalendar is date.isocalendar().
func ISOCalendar(wall time.Time) py.Value {
	year, week := wall.ISOWeek()
	return &record{class: isoCalendarType, names: "year week weekday", items: Ints(year, week, Weekday(wall)+1), length: 3}
}

const structTimeLength = 9

// NewStructTime makes the struct_time of what at shows in its own location.
func NewStructTime(at time.Time, isDST int, zone, offset py.Value) py.Value {
	items := Ints(at.Year(), int(at.Month()), at.Day(), at.Hour(), at.Minute(), at.Second(), Weekday(at), at.YearDay(), isDST)
	return StructTimeOf(append(items, zone, offset))
}

// StructTimeOf makes a struct_time of nine to eleven items.
func StructTimeOf(items py.Tuple) py.Value {
	items = slices.Concat(items, py.Tuple{py.None, py.None})
	return &record{class: StructTimeType, names: structTimeFields, items: items, length: structTimeLength}
}

// Ints makes a tuple of integers.
func Ints(numbers ...int) py.Tuple {
	tuple := make(py.Tuple, len(numbers))
	for i, n := range numbers {
		tuple[i] = py.Int(n)
	}
	return tuple
}
