package pytime

import (
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

var (
	// TimezoneType is datetime.timezone.
	TimezoneType = py.NewType("datetime.timezone", (*timezone)(nil), ZoneType)
	// UTC is timezone.utc.
	UTC Located = &timezone{}
)

type timezone struct {
	py.Base
	offset time.Duration
	name   string
	named  bool
}

// FixedZone is timezone(offset). It raises ValueError unless the offset is under a day.
func FixedZone(offset time.Duration) Located {
	if offset == 0 {
		return UTC
	}
	delta := DeltaOf(offset)
	return &timezone{offset: checkOffset(delta, ", not "+delta.Repr(nil)+".")}
}

func (*timezone) Class() *py.Type                                      { return TimezoneType }
func (z *timezone) Offset(*py.Thread, *DateTime) (time.Duration, bool) { return z.offset, true }
func (*timezone) DST(*py.Thread, *DateTime) (time.Duration, bool)      { return 0, false }
func (z *timezone) Name(t *py.Thread, _ *DateTime) (string, bool)      { return z.Str(t), true }
func (z *timezone) FromUTC(_ *py.Thread, d *DateTime) *DateTime        { return d.Shift(z.offset) }
func (z *timezone) HashValue(t *py.Thread) int64                       { return t.Hash(DeltaOf(z.offset)) }
func (z *timezone) Location() *time.Location {
	return time.FixedZone(z.Str(nil), int(z.offset/time.Second))
}

func (z *timezone) Str(*py.Thread) string {
	switch {
	case z.named:
		return z.name
	case z.offset == 0:
		return "UTC"
	}
	return "UTC" + FormatOffset(z.offset, ":")
}

func (z *timezone) Repr(t *py.Thread) string {
	switch {
	case z.named:
		return "datetime.timezone(" + DeltaOf(z.offset).Repr(t) + ", " + t.Repr(py.Str(z.name)) + ")"
	case z.offset == 0:
		return "datetime.timezone.utc"
	}
	return "datetime.timezone(" + DeltaOf(z.offset).Repr(t) + ")"
}

func (z *timezone) Compare(_ *py.Thread, op py.Op, v py.Value) py.Value {
	if other, ok := v.(*timezone); ok && (op == py.Eq || op == py.Ne) {
		return py.Bool((z.offset == other.offset) == (op == py.Eq))
	}
	return nil
}

func (*timezone) Define(c *py.Type) {
	d := py.Members[*timezone](c)
	d.New("(offset, name=?)", func(t *py.Thread, a py.Args) py.Value {
		delta := argument[*Delta]("timezone", 1, "datetime.timedelta", a[0])
		offset := checkOffset(delta, ", not "+delta.Repr(t)+".")
		if a[1] == nil {
			return FixedZone(offset)
		}
		return &timezone{offset: offset, name: string(argument[py.Str]("timezone", 2, "str", a[1])), named: true}
	})
	d.Set("utc", UTC)
	d.Set("min", FixedZone(time.Minute-24*time.Hour))
	d.Set("max", FixedZone(24*time.Hour-time.Minute))
	Seal(c)
}
