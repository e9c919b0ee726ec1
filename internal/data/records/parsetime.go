package records

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
)

// timeScanner reads the parts of a date or time. After any mismatch bad stays true.
type timeScanner struct {
	rest []byte
	bad  bool
}

// skip consumes one of the given characters, if one is next.
func (s *timeScanner) skip(characters string) bool {
	for i := range len(characters) {
		if len(s.rest) > 0 && s.rest[0] == characters[i] {
			s.rest = s.rest[1:]
			return true
		}
	}
	return false
}

func (s *timeScanner) expect(characters string) {
	if !s.skip(characters) {
		s.bad = true
	}
}

func (s *timeScanner) number(fewest, most, greatest int) (n int) {
	i := 0
	for ; i < most && i < len(s.rest) && s.rest[i]-'0' <= 9; i++ {
		n = n*10 + int(s.rest[i]-'0')
	}
	s.rest, s.bad = s.rest[i:], s.bad || i < fewest || n > greatest
	return n
}

// clock reads hours and minutes, and perhaps seconds with a fraction.
func (s *timeScanner) clock(mostHours int) time.Duration {
	length := time.Duration(s.number(1, 7, mostHours)) * time.Hour
	s.expect(":")
	length += time.Duration(s.number(2, 2, 59)) * time.Minute
	if s.skip(":") {
		length += time.Duration(s.number(2, 2, 59)) * time.Second
		if s.skip(".") {
			before := len(s.rest)
			fraction := s.number(1, 9, math.MaxInt32)
			length += time.Duration(uint64(fraction) * powerOfTen(9-before+len(s.rest)))
		}
	}
	s.bad = s.bad || length < 0
	return length
}

// ParseCalendar reads a date or timestamp whose year comes first. Where the
// text has an offset the result is that instant, and otherwise the reading in UTC.
func ParseCalendar(text []byte) (t time.Time, zoned, ok bool) {
	text, beforeChrist := bytes.CutSuffix(text, []byte(" BC"))
	s := timeScanner{rest: text}
	year := s.number(4, 7, math.MaxInt32)
	s.expect("-/")
	month := s.number(1, 2, 12)
	s.expect("-/")
	day := s.number(1, 2, 31)
	if beforeChrist {
		year = 1 - year
	}
	t = time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if month == 0 || day == 0 || day > 28 && t.Day() != day {
		return t, false, false
	}
	if s.skip(" T") {
		t = t.Add(s.clock(23))
		if s.skip(" "); len(s.rest) > 0 {
			t, zoned = t.Add(-s.offset()), true
		}
	}
	return t, zoned, !s.bad && len(s.rest) == 0
}

func (s *timeScanner) offset() time.Duration {
	if isWord(s.rest, "Z", "UTC") {
		s.rest = nil
		return 0
	}
	negative := s.rest[0] == '-'
	s.expect("+-")
	offset := time.Duration(s.number(2, 2, 23)) * time.Hour
	for _, unit := range []time.Duration{time.Minute, time.Second} {
		if s.skip(":") || len(s.rest) > 0 {
			offset += time.Duration(s.number(2, 2, 59)) * unit
		}
	}
	if negative {
		return -offset
	}
	return offset
}

// ErrNotCalendar is the error for text that is no date or timestamp.
var ErrNotCalendar = errors.New("is not a date or timestamp such as 2026-03-01 08:15:42")

func (a *Appender) parseCalendar(text []byte) (err error) {
	t, zoned, ok := ParseCalendar(text)
	if !ok {
		f, _ := nonFinite(text)
		if !math.IsInf(f, 0) {
			return ErrNotCalendar
		}
		a.Integer(uint64(int64(math.Copysign(1, f)) * (math.MaxInt64 >> (64 - 8*a.width))))
		return nil
	}
	if zoned != (a.kind == instantKind) {
		if t, err = a.rezone(t, zoned); err != nil {
			return err
		}
	}
	seconds := t.Unix()
	if a.kind == dateKind {
		days := t.Truncate(24*time.Hour).Unix() / secondsPerDay
		if days >= math.MaxInt32 || days <= -math.MaxInt32 {
			return errOutOfRange
		}
		if (days*secondsPerDay != seconds || t.Nanosecond() != 0) && a.cut() != nil {
			return errors.New("has a time of day")
		}
		a.Bits32(uint32(days))
		return nil
	}
	tick := int64(a.field.Type.(*arrow.TimestampType).Unit.Multiplier())
	if limit := math.MaxInt64 / (1e9 / tick); seconds >= limit || seconds <= -limit {
		return errOutOfRange
	}
	fraction, err := a.fitFraction(int64(t.Nanosecond()))
	if err == nil {
		a.Bits64(uint64(seconds*(1e9/tick) + fraction/tick))
	}
	return err
}

// rezone turns an instant into its reading in the column's zone, or the reverse,
// provided that the one tells the other.
func (a *Appender) rezone(t time.Time, zoned bool) (time.Time, error) {
	offsetAt := func(t time.Time) time.Duration {
		_, seconds := t.In(a.Zone).Zone()
		return time.Duration(seconds) * time.Second
	}
	switch {
	case a.Zone == nil && zoned:
		return t, errors.New("has a time zone")
	case a.Zone == nil:
		return t, errors.New("has no time zone")
	case zoned:
		t = t.Add(offsetAt(t))
	}
	before, after := t.Add(-offsetAt(t.Add(-24*time.Hour))), t.Add(-offsetAt(t.Add(24*time.Hour)))
	validBefore, validAfter := before.Add(offsetAt(before)).Equal(t), after.Add(offsetAt(after)).Equal(t)
	switch {
	case validBefore && validAfter && !before.Equal(after):
		return t, fmt.Errorf("falls in an hour that the clocks of %s show twice", a.Zone)
	case !validBefore && !validAfter:
		return t, fmt.Errorf("falls in an hour that the clocks of %s skip", a.Zone)
	case zoned:
		return t, nil
	case validBefore:
		return before, nil
	}
	return after, nil
}

func (a *Appender) fitFraction(nanoseconds int64) (int64, error) {
	if excess := nanoseconds % int64(powerOfTen(9-a.digits)); excess != 0 {
		return nanoseconds - excess, a.cut()
	}
	return nanoseconds, nil
}

// parseClock reads a time of day, or an interval as [IntervalText] writes it.
func (a *Appender) parseClock(text []byte) error {
	s := timeScanner{rest: text}
	sign := func() int {
		if s.skip("-") {
			return -1
		}
		return 1
	}
	var counts [2]int
	for i, unit := range []string{" mons ", " days "} {
		if count, rest, ok := bytes.Cut(s.rest, []byte(unit)); ok {
			s.rest = count
			counts[i] = sign() * s.number(1, 10, math.MaxInt32)
			s.rest, s.bad = rest, s.bad || len(s.rest) > 0
		}
	}
	length := time.Duration(sign()) * s.clock(int(math.MaxInt64/time.Hour))
	if s.bad || len(s.rest) > 0 {
		return errors.New("is not a time such as 08:15:42")
	}
	if a.kind == timeKind && (counts != [2]int{} || length < 0 || length > 24*time.Hour) {
		return errors.New("is not a time of day")
	}
	nanoseconds, err := a.fitFraction(int64(length))
	switch {
	case err != nil:
		return err
	case a.kind == timeKind:
		a.Bits64(uint64(nanoseconds / int64(a.field.Type.(*arrow.Time64Type).Unit.Multiplier())))
	default:
		a.Interval(int32(counts[0]), int32(counts[1]), nanoseconds)
	}
	return nil
}
