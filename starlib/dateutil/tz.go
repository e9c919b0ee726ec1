package dateutil

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
	"github.com/starflow-etl/starflow/starlib/internal/zones"
)

var (
	utcType    = py.NewType("dateutil.tz.tz.tzutc", zoneKind("tzutc"), pytime.ZoneType)
	offsetType = py.NewType("dateutil.tz.tz.tzoffset", zoneKind("tzoffset"), pytime.ZoneType)
	localType  = py.NewType("dateutil.tz.tz.tzlocal", zoneKind("tzlocal"), pytime.ZoneType)
	textType   = py.NewType("dateutil.tz.tz.tzstr", zoneKind("tzstr"), pytime.ZoneType)
	fileType   = py.NewType("dateutil.tz.tz.tzfile", zoneKind("tzfile"), pytime.ZoneType)

	utc = &fixedZone{class: utcType, name: py.Str("UTC")}
)

// TZModule builds dateutil.tz.
func TZModule(m *py.Module) {
	m.Add(utcType, offsetType, localType, fileType)
	m.Set("UTC", utc)
	m.Func("gettz(name=None)", func(t *py.Thread, a py.Args) py.Value {
		if !t.Truth(a[0]) {
			return getZone(t, t.Zone().String())
		}
		return getZone(t, t.ToStr(a[0]))
	})
	m.Func("enfold(dt, fold=1)", func(t *py.Thread, a py.Args) py.Value { return replace(t, a[0], py.Keyword{Name: "fold", Value: a[1]}) })
	m.Func("datetime_exists(dt, tz=None)", func(t *py.Thread, a py.Args) py.Value { return py.Bool(exists(t, inZone(a[0], a[1]))) })
	m.Func("datetime_ambiguous(dt, tz=None)", func(t *py.Thread, a py.Args) py.Value {
		d := inZone(a[0], a[1])
		return py.Bool(!d.With(d.Zone(), 0).Instant(t).Equal(d.With(d.Zone(), 1).Instant(t)))
	})
	m.Func("resolve_imaginary(dt)", func(t *py.Thread, a py.Args) py.Value {
		d := py.Arg[*pytime.DateTime](a[0], "a datetime")
		if d.Zone() == nil || exists(t, d) {
			return a[0]
		}
		before, _ := d.Shift(-24 * time.Hour).Offset(t)
		after, _ := d.Shift(24 * time.Hour).Offset(t)
		return t.Binary(py.Add, a[0], pytime.DeltaOf(after-before))
	})
}

func inZone(dt, tz py.Value) *pytime.DateTime {
	d := py.Arg[*pytime.DateTime](dt, "a datetime")
	if !py.IsNone(tz) {
		return d.With(pytime.ToZone(tz), d.Fold())
	}
	if d.Zone() == nil {
		panic(py.ValueError.Errorf("Datetime is naive and no time zone provided."))
	}
	return d
}

func exists(t *py.Thread, d *pytime.DateTime) bool {
	return d.In(t, utc).In(t, d.Zone()).Wall().Equal(d.Wall())
}

// fromUTC is a fixed zone such as UTC-3, whose sign dateutil reads as people mean it, not as POSIX does.
var fromUTC = pytime.Pattern(`^(UTC|GMT)([+-])(\d\d?)(?::(\d\d))?$`)

// namedZones are those that gettz has given a run.
type namedZones map[string]*fileZone

func getZone(t *py.Thread, name string) py.Value {
	name = strings.ReplaceAll(strings.TrimPrefix(name, ":"), " ", "_")
	info, cache := zones.Find(t, name), py.State[namedZones](t)
	switch parts := fromUTC().FindStringSubmatch(name); {
	case info == nil && parts != nil:
		minutes := pytime.Number(parts[2]+"1") * (pytime.Number(parts[3])*60 + pytime.Number(parts[4]))
		return offsetZone(textType, py.Str(parts[1]), time.Duration(minutes)*time.Minute)
	case info == nil && (strings.ContainsAny(name, "0123456789.") || zones.IsOtherFile(name) && !strings.Contains(name, "/") || name == ""):
		panic(py.Unsupported("gettz(%q), which is not the name of an IANA zone,", name))
	case info == nil:
		return py.None
	case *cache == nil:
		*cache = namedZones{}
	}
	if (*cache)[name] == nil {
		(*cache)[name] = &fileZone{class: fileType, Rules: info.Rules}
	}
	return (*cache)[name]
}

// zoneKind defines one of the types of zone.
type zoneKind string

func (kind zoneKind) Define(c *py.Type) {
	d := py.Members[py.Value](c)
	switch kind {
	case "tzutc":
		d.New("()", func(*py.Thread, py.Args) py.Value { return utc })
	case "tzlocal":
		d.New("()", func(t *py.Thread, _ py.Args) py.Value { return localZone(t, c) })
	case "tzoffset":
		d.New("(name, offset)", func(t *py.Thread, a py.Args) py.Value {
			delta, ok := py.As[*pytime.Delta](a[1])
			if !ok {
				delta = t.Call(pytime.DeltaType, py.Int(0), a[1]).(*pytime.Delta)
			}
			offset, fits := delta.Duration()
			if !fits {
				offset = math.MaxInt64
			}
			return offsetZone(c, a[0], offset)
		})
	}
	pytime.Seal(c)
	d.Lacks("is_ambiguous")
}

// localZone is tzlocal, which takes this year's offsets for those of all years.
func localZone(t *py.Thread, class *py.Type) *fixedZone {
	standard, summer := pytime.Seasons(t.Now)
	name, offset := standard.Zone()
	if _, other := summer.Zone(); other != offset {
		panic(py.Unsupported("tzlocal in %s, which has daylight saving,", t.Zone()))
	}
	return offsetZone(class, py.Str(name), time.Duration(offset)*time.Second)
}

func offsetZone(class *py.Type, name py.Value, offset time.Duration) *fixedZone {
	if offset.Abs() >= 24*time.Hour {
		panic(py.Unsupported("an offset of a day or more"))
	}
	return &fixedZone{class: class, name: name, offset: offset}
}

type fixedZone struct {
	py.Base
	class  *py.Type
	name   py.Value
	offset time.Duration
}

func (z *fixedZone) Class() *py.Type                                           { return z.class }
func (z *fixedZone) Offset(*py.Thread, *pytime.DateTime) (time.Duration, bool) { return z.offset, true }
func (*fixedZone) DST(*py.Thread, *pytime.DateTime) (time.Duration, bool)      { return 0, true }
func (z *fixedZone) Copy(*py.Thread, func(py.Value) py.Value) py.Value         { return z }

func (z *fixedZone) Name(t *py.Thread, _ *pytime.DateTime) (string, bool) {
	return t.Str(z.name), !py.IsNone(z.name)
}

func (z *fixedZone) FromUTC(_ *py.Thread, d *pytime.DateTime) *pytime.DateTime {
	return d.Shift(z.offset)
}

func (z *fixedZone) Location() *time.Location {
	name, _ := py.As[py.Str](z.name)
	return time.FixedZone(string(name), int(z.offset/time.Second))
}

func (z *fixedZone) Repr(t *py.Thread) string {
	if z.class.Name == "tzstr" && !t.Logging() {
		panic(py.Unsupported("the text of a tzstr"))
	} else if z.class.Name != "tzoffset" {
		return z.class.Name + "()"
	}
	return fmt.Sprintf("tzoffset(%s, %d)", t.Repr(z.name), int(z.offset/time.Second))
}

func (z *fixedZone) Compare(t *py.Thread, op py.Op, v py.Value) py.Value {
	other, ok := v.(*fixedZone)
	if !ok || op != py.Eq && op != py.Ne {
		return nil
	}
	byName := z.class.Name == "tzlocal" || other.class.Name == "tzlocal"
	return py.Bool((z.offset == other.offset && (!byName || t.Equal(z.name, other.name))) == (op == py.Eq))
}

// fileZone is what gettz returns. It reads only the changes that fit 32 bits, and unlike
// zoneinfo it gives a reading in a gap the offset that follows.
type fileZone struct {
	pytime.Rules
	class *py.Type
}

func (z *fileZone) Class() *py.Type                                   { return z.class }
func (z *fileZone) Copy(*py.Thread, func(py.Value) py.Value) py.Value { return z }

func (z *fileZone) Compare(_ *py.Thread, op py.Op, v py.Value) py.Value {
	if other, ok := v.(*fileZone); ok && other != z && (op == py.Eq || op == py.Ne) {
		panic(py.Unsupported("comparing two zones from gettz"))
	}
	return nil
}

// settled returns a reading for which zoneinfo gives the answers that dateutil gives for d.
func (z *fileZone) settled(d *pytime.DateTime) *pytime.DateTime {
	if d == nil || pytime.IsFixed(z.Loc) {
		return d
	}
	wall := d.Wall()
	if wall.Year() < 1901 {
		return pytime.NewDateTime(time.Time{}.AddDate(1, 0, 0), z, 0)
	}
	early, late := pytime.PeriodOf(z.Loc, wall, 0), pytime.PeriodOf(z.Loc, wall, 1)
	_, before := early.Zone()
	_, after := late.Zone()
	standard, summer := pytime.Seasons(early)
	if wall.Year() == 1901 || wall.Year() > 2036 && (standard.IsDST() || summer.IsDST()) || z.nearOddChange(wall) {
		panic(py.Unsupported("%s in dateutil's %s (use zoneinfo)", wall.Format(time.DateTime), z.Loc))
	}
	if after > before {
		return d.With(z, 1)
	}
	return d
}

// nearOddChange reports whether the offset changes within a day for a reason other than an hour of
// daylight saving. dateutil misplaces some such changes.
func (z *fileZone) nearOddChange(wall time.Time) bool {
	earlier, later := wall.AddDate(0, 0, -1).In(z.Loc), wall.AddDate(0, 0, 1).In(z.Loc)
	_, before := earlier.Zone()
	_, after := later.Zone()
	starts, ends := !earlier.IsDST() && later.IsDST(), earlier.IsDST() && !later.IsDST()
	return before != after && (!starts || after-before != 3600) && (!ends || before-after != 3600)
}

func (z *fileZone) Offset(t *py.Thread, d *pytime.DateTime) (time.Duration, bool) {
	if d == nil {
		return 0, false
	}
	return z.Rules.Offset(t, z.settled(d))
}

func (z *fileZone) DST(t *py.Thread, d *pytime.DateTime) (time.Duration, bool) {
	if d == nil {
		return 0, false
	}
	return z.Rules.DST(t, z.settled(d))
}

func (z *fileZone) Name(t *py.Thread, d *pytime.DateTime) (string, bool) {
	if d == nil {
		return "", false
	}
	return z.Rules.Name(t, z.settled(d))
}

func (z *fileZone) FromUTC(t *py.Thread, d *pytime.DateTime) *pytime.DateTime {
	if settled := z.settled(d); !settled.Wall().Equal(d.Wall()) {
		offset, _ := z.Rules.Offset(t, settled)
		return d.Shift(offset)
	}
	return z.Rules.FromUTC(t, d)
}
