// Package pytz is the Python package of that name.
package pytz

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
	"github.com/starflow-etl/starflow/starlib/internal/zones"
)

var (
	baseError        = py.NewException("pytz.exceptions.Error", py.ExceptionType)
	unknownZoneError = py.NewException("pytz.exceptions.UnknownTimeZoneError", py.KeyError, baseError)
	invalidTimeError = py.NewException("pytz.exceptions.InvalidTimeError", baseError)
	ambiguousError   = py.NewException("pytz.exceptions.AmbiguousTimeError", invalidTimeError)
	nonExistentError = py.NewException("pytz.exceptions.NonExistentTimeError", invalidTimeError)

	utc = &zone{key: "UTC", period: period{name: "UTC"}}
)

// ExceptionsModule builds pytz.exceptions.
func ExceptionsModule(m *py.Module) {
	m.Add(baseError, unknownZoneError, invalidTimeError, ambiguousError, nonExistentError)
	m.Lacks("")
}

// Module builds the module.
func Module(m *py.Module) {
	m.Add(unknownZoneError, invalidTimeError, ambiguousError, nonExistentError, zoneType)
	m.Set("utc", utc)
	m.Set("UTC", utc)
	names := slices.DeleteFunc(slices.Clone(zones.Names()), func(name string) bool { return name == "Factory" })
	m.Set("all_timezones", py.StrList(names))
	m.Set("all_timezones_set", py.NewSet(m.Thread, py.StrList(names).Items...))
	made := map[string]*zone{"utc": utc, "0": utc}
	m.Func("timezone(zone)", func(t *py.Thread, a py.Args) py.Value {
		name, _ := py.As[py.Str](a[0])
		key := strings.ToLower(strings.NewReplacer("_plus_", "+", "_minus_", "-").Replace(string(name)))
		i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, key) })
		if i < 0 {
			panic(unknownZoneError.New(a[0]))
		}
		if made[key] == nil {
			made[key] = newZone(zones.Get(t, names[i]).Loc)
		}
		return made[key]
	})
	m.Func("FixedOffset(offset)", func(t *py.Thread, a py.Args) py.Value {
		if py.IsInstance(a[0], py.FloatType) {
			panic(py.Unsupported("a float as the minutes of FixedOffset"))
		}
		minutes := t.ToInt(a[0])
		if minutes <= -24*60 || minutes >= 24*60 {
			panic(py.ValueError.New(py.Str("absolute offset is too large"), a[0]))
		}
		key := fmt.Sprint(minutes)
		if made[key] == nil {
			made[key] = &zone{period: period{offset: time.Duration(minutes) * time.Minute}}
		}
		return made[key]
	})
}

// naive reads the argument of localize.
func naive(v py.Value) *pytime.DateTime {
	d := moment(v)
	if d.Zone() != nil {
		panic(py.ValueError.Errorf("Not naive datetime (tzinfo is already set)"))
	}
	return d
}

func moment(v py.Value) *pytime.DateTime {
	d, ok := py.As[*pytime.DateTime](v)
	if !ok {
		panic(py.AttributeError.Errorf("'%s' object has no attribute 'tzinfo'", py.TypeName(v)))
	}
	return d
}

func (*zone) Define(c *py.Type) {
	d := py.Members[*zone](c)
	d.Property("zone", func(_ *py.Thread, z *zone) py.Value {
		if z.key == "" {
			return py.None
		}
		return py.Str(z.key)
	})
	d.Method("localize(dt, is_dst=False)", func(t *py.Thread, z *zone, a py.Args) py.Value {
		changes := []py.Keyword{{Name: "tzinfo", Value: z.localize(t, naive(a[0]), a[1])}}
		if z.family != nil {
			changes = append(changes, py.Keyword{Name: "fold", Value: py.Int(0)})
		}
		return t.CallKw(t.GetAttr(a[0], "replace"), nil, changes) // which keeps the type of a pandas.Timestamp
	})
	d.Method("normalize(dt, !is_dst=False)", func(t *py.Thread, z *zone, a py.Args) py.Value {
		given := moment(a[0])
		switch {
		case given.Zone() == nil:
			panic(py.ValueError.Errorf("Naive time - no tzinfo set"))
		case z.family == nil, py.TypeOf(a[0]) != pytime.DateTimeType:
			return t.CallMethod(a[0], "astimezone", z)
		case !py.IsInstance(pytime.ZoneValue(given.Zone()), zoneType):
			panic(py.AttributeError.Errorf("'%s' object has no attribute '_utcoffset'", py.TypeName(pytime.ZoneValue(given.Zone()))))
		}
		return pytime.At(t, given.Instant(t), z)
	})
	d.Method("fromutc(dt)", func(t *py.Thread, z *zone, a py.Args) py.Value {
		given := moment(a[0])
		if other, ok := given.Zone().(*zone); given.Zone() != nil && (!ok || other.key != z.key) {
			panic(py.ValueError.Errorf("fromutc: dt.tzinfo is not self"))
		}
		return z.FromUTC(t, given)
	})
	pytime.Seal(c)
}
