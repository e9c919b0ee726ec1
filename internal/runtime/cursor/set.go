package cursor

import (
	"cmp"
	"math/big"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// Set is some positions, by group: by source, or by the values of
// incremental.by. A lone position is in the group "".
type Set struct {
	settings *Settings
	zone     *time.Location
	initial  any
	stored   values.Dict
}

// NewSet takes the positions. The settings must be valid.
func NewSet(settings *Settings, zone *time.Location, found []nodes.Cursor) (*Set, error) {
	set := &Set{settings: settings, zone: zone}
	set.initial, _ = settings.initial()
	var sample any
	for _, cursor := range found {
		value := cursor.Value
		if text, ok := value.(string); ok && settings.Type != "" {
			var err error
			if value, err = typed(text, settings.Type); err != nil {
				return nil, err
			}
		}
		if value != nil {
			sample = set.local(value)
			set.stored.Set(Key(values.Text(cursor.Group)), group{cursor.Group, sample})
		}
	}
	set.initial = set.like(set.local(set.initial), sample)
	return set, nil
}

type group struct{ name, value any }

// Key names a group. It drops the padding of a CHAR column.
func Key(name string) string { return strings.TrimRight(name, " ") }

func (s *Set) local(value any) any {
	if instant, ok := value.(time.Time); ok {
		return instant.In(s.zone)
	}
	return value
}

// like gives a value the type of the target's column, so that a script sees a
// new source as it sees the others.
func (s *Set) like(value, sample any) any {
	var instant time.Time
	switch value := value.(type) {
	case nil:
		return nil
	case values.Date:
		instant = value.In(s.zone)
	case values.DateTime:
		instant = value.In(s.zone)
	case time.Time:
		instant = value
	}
	isTime := values.Kind(value) == "date" || values.Kind(value) == "timestamp"
	switch sample.(type) {
	case string:
		return values.Text(value)
	case values.Decimal:
		if values.Kind(value) == "number" {
			return values.Decimal(values.Text(value))
		}
	case values.Date:
		if isTime {
			return values.DateOf(instant)
		}
	case values.DateTime:
		if _, already := value.(values.DateTime); isTime && !already {
			return values.DateTimeOf(instant)
		}
	case time.Time:
		if isTime {
			return instant
		}
	}
	return value
}

// Stored is a group's cursor as the target holds it, or nil.
func (s *Set) Stored(name string) any {
	found, _ := s.stored.Get(Key(name))
	stored, _ := found.(group)
	return stored.value
}

// Groups names the groups that have a cursor.
func (s *Set) Groups() []string { return s.stored.Keys() }

// Initial is what a group with no rows starts from, or nil.
func (s *Set) Initial() any { return s.initial }

// Of is a group's LastDataPoint.
func (s *Set) Of(name string) (any, error) { return s.point(s.Stored(name)) }

// Overall is the LastDataPoint of the whole target: the greatest cursor or,
// with incremental.by, the least.
func (s *Set) Overall() (any, error) {
	var overall any
	for _, name := range s.Groups() {
		value := s.Stored(name)
		if overall == nil || (Compare(value, overall) < 0) == (s.settings.By != "") {
			overall = value
		}
	}
	return s.point(overall)
}

// Points is LastDataPoints. Rows whose incremental.by is NULL are left out of it.
func (s *Set) Points() (*values.Dict, error) {
	points := &values.Dict{}
	for name, found := range s.stored.All() {
		point, err := s.point(found.(group).value)
		if err != nil {
			return nil, err
		}
		if found.(group).name != nil {
			points.Set(name, point)
		}
	}
	return points, nil
}

func (s *Set) point(stored any) (any, error) {
	if stored == nil {
		return s.initial, nil
	}
	return s.settings.stepBack(stored)
}

// Compare orders two cursor values of one column.
func Compare(a, b any) int {
	x, xPlaced := position(a)
	if y, yPlaced := position(b); xPlaced && yPlaced {
		return x.Cmp(y)
	}
	return cmp.Compare(values.Text(a), values.Text(b))
}

// position places a number, or a time in nanoseconds, on a line.
func position(value any) (*big.Rat, bool) {
	switch value := value.(type) {
	case values.Date:
		return position(value.In(time.UTC))
	case values.DateTime:
		return position(value.In(time.UTC))
	case time.Time:
		at := new(big.Rat).Mul(big.NewRat(value.Unix(), 1), big.NewRat(int64(time.Second), 1))
		return at.Add(at, big.NewRat(int64(value.Nanosecond()), 1)), true
	case int64, *big.Int, float64, values.Decimal:
		return new(big.Rat).SetString(values.Text(value))
	}
	return nil, false
}

// StartLike gives initial the type of a position of another source.
func (s *Set) StartLike(sample any) { s.initial = s.like(s.initial, s.local(sample)) }

// Like gives a value the type of a sample.
func (s *Set) Like(value, sample any) any { return s.like(s.local(value), sample) }
