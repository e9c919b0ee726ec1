package pytz

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

var zoneType = py.NewType("pytz.tzinfo.BaseTzInfo", (*zone)(nil), pytime.ZoneType)

// zone has one offset for good. A place whose offset has changed is a family of them, which
// localize and normalize choose among. timezone() gives the oldest, most often local mean time.
type zone struct {
	py.Base
	period
	key    string // empty for a FixedOffset
	family *family
	sample time.Time // some time at which the period was in force
}

type period struct {
	offset time.Duration
	name   string
	summer bool
}

type family struct {
	loc     *time.Location
	members map[period]*zone
}

func newZone(loc *time.Location) *zone {
	z := (&family{loc: loc, members: map[period]*zone{}}).at(time.Time{})
	if pytime.IsFixed(loc) {
		z.family = nil
	}
	return z
}

// at returns the member in force at an instant. pytz knows only the changes that fit 32 bits.
func (f *family) at(instant time.Time) *zone {
	if instant.Unix() < math.MinInt32 {
		instant = time.Time{}
	}
	local := time.Unix(min(instant.Unix(), math.MaxInt32), 0).In(f.loc)
	name, seconds := local.Zone()
	minutes, _ := pytime.FloorDivMod(seconds+30, 60)
	p := period{offset: time.Duration(minutes) * time.Minute, name: name, summer: local.IsDST()}
	if f.members[p] == nil {
		f.members[p] = &zone{period: p, key: f.loc.String(), family: f, sample: local}
	}
	return f.members[p]
}

// localize chooses the member for a reading. isDST settles a gap or a fold, which is an error with None.
func (z *zone) localize(t *py.Thread, d *pytime.DateTime, isDST py.Value) *zone {
	if z.family == nil {
		return z
	}
	wall := d.Wall()
	before, after := z.family.at(wall.AddDate(0, 0, -1)), z.family.at(wall.AddDate(0, 0, 1))
	first, second := z.family.at(wall.Add(-before.offset)), z.family.at(wall.Add(-after.offset))
	firstFits, secondFits := first.offset == before.offset, second.offset == after.offset
	switch {
	case firstFits && (!secondFits || first.offset == second.offset):
		return first
	case secondFits && !firstFits:
		return second
	case py.IsNone(isDST) && firstFits:
		panic(ambiguousError.New(d))
	case py.IsNone(isDST):
		panic(nonExistentError.New(d))
	}
	earlier := t.Truth(isDST) == firstFits // summer time comes first in a fold, and second in a gap
	if firstFits && before.summer != after.summer {
		earlier = t.Truth(isDST) == before.summer
	}
	if earlier {
		return before
	}
	return after
}

// member returns the zone that answers for d, or nil for a time of day.
func (z *zone) member(t *py.Thread, d *pytime.DateTime) *zone {
	switch {
	case z.family == nil:
		return z
	case d == nil:
		return nil
	case d.Zone() == pytime.Zone(z):
		return z
	}
	return z.localize(t, naive(d), py.None)
}

func (z *zone) Offset(t *py.Thread, d *pytime.DateTime) (time.Duration, bool) {
	if z = z.member(t, d); z == nil {
		return 0, false
	}
	return z.offset, true
}

func (z *zone) DST(t *py.Thread, d *pytime.DateTime) (time.Duration, bool) {
	if z = z.member(t, d); z == nil || !z.summer {
		return 0, z != nil
	}
	if instant := d.Wall().Add(-z.offset); z.family.at(instant) == z {
		return pytime.Saving(instant.In(z.family.loc)).Round(time.Minute), true
	}
	return pytime.Saving(z.sample).Round(time.Minute), true
}

func (z *zone) Name(t *py.Thread, d *pytime.DateTime) (string, bool) {
	if member := z.member(t, d); member != nil {
		return member.name, member.key != ""
	}
	return z.key, true
}

func (z *zone) FromUTC(_ *py.Thread, d *pytime.DateTime) *pytime.DateTime {
	if z.family != nil {
		z = z.family.at(d.Wall())
	}
	return d.Shift(z.offset).With(z, 0)
}

func (z *zone) Location() *time.Location {
	if z.family != nil {
		return z.family.loc
	}
	return time.FixedZone(z.name, int(z.offset/time.Second))
}

func (*zone) Class() *py.Type                                     { return zoneType }
func (z *zone) Str(t *py.Thread) string                           { return cmp.Or(z.key, z.Repr(t)) }
func (z *zone) Copy(*py.Thread, func(py.Value) py.Value) py.Value { return z }

func (z *zone) Repr(t *py.Thread) string {
	switch {
	case z.key == "":
		return fmt.Sprintf("pytz.FixedOffset(%d)", int(z.offset/time.Minute))
	case z.key == "UTC":
		return "<UTC>"
	case z.family == nil:
		return "<StaticTzInfo '" + z.key + "'>"
	}
	offset, season := t.Str(pytime.DeltaOf(z.offset)), "STD"
	if z.offset > 0 {
		offset = "+" + offset
	}
	if z.summer {
		season = "DST"
	}
	return fmt.Sprintf("<DstTzInfo '%s' %s%s %s>", z.key, z.name, offset, season)
}
