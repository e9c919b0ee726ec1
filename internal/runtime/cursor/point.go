package cursor

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"math/big"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/values"
)

// Class is the sort of thing that a cursor counts. Values of two classes have no order.
type Class int

// The classes.
const (
	// None is that of NULL.
	None Class = iota
	Number
	Time
	// Bytes count up as numbers do, as in SQL Server's rowversion.
	Bytes
	Text
	// Beyond is that of NaN and the infinities, which are never a position.
	Beyond
)

// Point is a cursor value with its place in their order.
type Point struct {
	// Value is as a script sees it (see package values).
	Value any
	Class Class
	// A time is whole seconds and nanos; with no zone, it is its reading held as if in UTC.
	whole int64
	nanos int32
	zoned bool
	// exact is a number that whole cannot hold.
	exact *big.Rat
}

// Scale orders the values of one flow's cursor.
type Scale struct {
	*Settings
	zone    *time.Location
	initial any
}

// NewScale takes settings that are valid.
func NewScale(settings *Settings, zone *time.Location) *Scale {
	initial, _ := settings.initial()
	return &Scale{Settings: settings, zone: zone, initial: initial}
}

// Start is the point of incremental.initial.
func (s *Scale) Start() Point { return s.Point(s.initial) }

// Point places a value. Text takes the declared type if it can. With none it
// stays text, but is ordered as the time or the number that it spells.
func (s *Scale) Point(value any) Point {
	switch value := value.(type) {
	case nil:
		return Point{}
	case int64:
		return Point{Value: value, Class: Number, whole: value}
	case values.Date:
		return timePoint(value, value.In(time.UTC), false)
	case values.DateTime:
		return timePoint(value, value.In(time.UTC), false)
	case time.Time:
		return timePoint(value.In(s.zone), value, true)
	case []byte:
		return Point{Value: bytes.Clone(value), Class: Bytes}
	case string:
		return s.textPoint(strings.Clone(value))
	}
	exact, finite := position(value)
	if !finite {
		return Point{Value: value, Class: Beyond}
	}
	return Point{Value: value, Class: Number, exact: exact}
}

func timePoint(value any, at time.Time, zoned bool) Point {
	return Point{Value: value, Class: Time, whole: at.Unix(), nanos: int32(at.Nanosecond()), zoned: zoned}
}

func (s *Scale) textPoint(text string) Point {
	plain := Point{Value: text, Class: Text}
	if s.Type == "text" {
		return plain
	}
	if text == "infinity" || text == "-infinity" {
		return Point{Value: text, Class: Beyond}
	}
	value, err := typed(text, s.Type)
	if _, stillText := value.(string); err != nil || stillText {
		return plain
	}
	point := s.Point(value)
	if s.Type != "" {
		return point
	}
	if point.Class == Number && values.Kind(s.initial) != "number" {
		return plain
	}
	point.Value = text
	return point
}

// Compare orders two points of one class. NULL comes before all others.
func (s *Scale) Compare(a, b Point) int {
	switch {
	case a.Class != b.Class:
		return cmp.Compare(a.Class, b.Class)
	case a.Class == Text || a.Class == Beyond:
		return cmp.Compare(values.Text(a.Value), values.Text(b.Value))
	case a.Class == Bytes:
		return bytes.Compare(a.Value.([]byte), b.Value.([]byte))
	case a.exact != nil || b.exact != nil:
		return a.rational().Cmp(b.rational())
	case a.zoned != b.zoned:
		return s.instant(a).Compare(s.instant(b))
	}
	return cmp.Or(cmp.Compare(a.whole, b.whole), cmp.Compare(a.nanos, b.nanos))
}

func (p Point) rational() *big.Rat {
	if p.exact != nil {
		return p.exact
	}
	return big.NewRat(p.whole, 1)
}

func (s *Scale) instant(p Point) time.Time {
	at := time.Unix(p.whole, int64(p.nanos)).UTC()
	if p.zoned {
		return at
	}
	return values.DateTimeOf(at).In(s.zone)
}

// Greater chooses between two points, and passes over NULL.
func (s *Scale) Greater(a, b Point) Point {
	if s.Compare(a, b) < 0 {
		return b
	}
	return a
}

// Lesser chooses between two points, and passes over NULL.
func (s *Scale) Lesser(a, b Point) Point {
	if a.Class == None || b.Class != None && s.Compare(b, a) < 0 {
		return b
	}
	return a
}

// Ceiling returns a test for the points that cannot be a position at a time:
// those that lie in its future, and those that are not finite.
func (s *Scale) Ceiling(clock time.Time) func(Point) bool {
	instant := s.Point(clock)
	reading := s.Point(values.DateTimeOf(clock.In(s.zone)))
	return func(p Point) bool {
		switch {
		case p.Class != Time:
			return p.Class == Beyond
		case p.zoned:
			return s.Compare(p, instant) > 0
		}
		return s.Compare(p, reading) > 0
	}
}

// Minus steps a point back. It leaves one that the gap does not apply to.
func (s *Scale) Minus(p Point, gap Gap) Point {
	if gap.Size == 0 || gap.IsTime && p.Class != Time || !gap.IsTime && p.Class != Number {
		return p
	}
	value := p.Value
	text, isText := value.(string)
	if isText {
		value, _ = typed(text, "")
	}
	if gap.IsTime {
		value = earlier(value, time.Duration(math.Ceil(gap.Size*float64(time.Second))))
	} else {
		value = subtract(value, new(big.Rat).SetFloat64(math.Ceil(gap.Size)))
	}
	if !isText {
		return s.Point(value)
	}
	// The source compares it as text, so it keeps the mark between day and time.
	stepped := values.Text(value)
	if strings.Contains(text, "T") {
		stepped = strings.Replace(stepped, " ", "T", 1)
	}
	return s.Point(stepped)
}

// Below reports whether a target's greatest value is surely less than one that
// it was given. Its column may keep fewer digits, and orders text in its own way.
func (s *Scale) Below(stored, given Point) bool {
	if stored.Class != given.Class {
		return false
	}
	slack := Gap{Size: 1, IsTime: true}
	switch _, isDate := stored.Value.(values.Date); {
	case stored.Class == Text:
		return false
	case stored.Class == Number && given.rational().IsInt(), stored.Class == Bytes:
		return s.Compare(stored, given) < 0
	case stored.Class == Number:
		slack.IsTime = false
	case isDate:
		slack.Size = units.Day.Seconds()
	}
	return s.Compare(stored, s.Minus(given, slack)) <= 0
}

// Parse reads a value as incremental.initial is read, and refuses one of another kind.
func (s *Scale) Parse(text string) (Point, error) {
	value, err := typed(text, s.Type)
	point, start := s.Point(value), s.Start()
	if err == nil && start.Class != None && point.Class != start.Class {
		err = fmt.Errorf("%q is not like incremental.initial, which is %s", text, values.Text(start.Value))
	}
	return point, err
}
