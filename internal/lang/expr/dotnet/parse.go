package dotnet

import (
	"errors"
	"regexp"
	"strings"
	"sync"
	"time"
)

var dayLayouts = []string{"2006-1-2", "2006/1/2", "2006.1.2", "1/2/2006", "1-2-2006", "2006-1",
	"January 2 2006", "Jan 2 2006", "2 January 2006", "2 Jan 2006", "2-Jan-2006", "January 2006", "Jan 2006"}

var clockLayouts = []string{"15:4:5", "15:4", "3:4:5PM", "3:4PM"}

// timestamp finds the day, after any weekday, then the time and the zone.
var timestamp = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]* )?(.+?)` +
		`(?:[T ](\d\d?:[\d:.]+(?: ?[AP]M)?) ?(Z|GMT|UTC|[+-]\d\d(?::?\d\d)?)?)?$`)
})

var errTimestamp = errors.New("the text is not a timestamp such as 2026-03-15, 2026-03-15T08:30:00Z or, month first, 03/15/2026 08:30")

// Parse reads a date, with the month before the day, and any time. A time with an offset becomes UTC.
func Parse(text string) (DateTime, error) {
	if t, err := time.Parse(time.RFC3339, text); err == nil {
		return Instant(t), nil
	} else if len(text) > 100 {
		return DateTime{}, errTimestamp
	}
	parts := timestamp().FindStringSubmatch(strings.Join(strings.Fields(strings.ToUpper(strings.ReplaceAll(text, ", ", " "))), " "))
	if parts == nil {
		return DateTime{}, errTimestamp
	}
	day, ok := firstLayout(parts[1], dayLayouts...)
	if ok && parts[2] != "" {
		var clock time.Time
		clock, ok = firstLayout(strings.ReplaceAll(parts[2], " ", ""), clockLayouts...)
		day = day.Add(clock.Sub(clock.Truncate(24 * time.Hour)))
	}
	if zone := parts[3]; ok && strings.ContainsAny(zone, "+-") {
		var zoned time.Time
		zoned, ok = firstLayout(zone, "-07:00", "-0700", "-07")
		_, offset := zoned.Zone()
		day = day.Add(-time.Duration(offset) * time.Second)
	}
	if !ok {
		return DateTime{}, errTimestamp
	}
	return DateTime{day, parts[3] != ""}, nil
}

func firstLayout(text string, layouts ...string) (time.Time, bool) {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}
