package web

import (
	"cmp"
	"net/http"
	"strconv"
	"time"
)

// pauseAsked returns how long a reply asks its client to wait, by the server's own clock.
func pauseAsked(header http.Header) (time.Duration, bool) {
	now, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	if given := header.Get("Retry-After"); given != "" {
		return pauseOf(given, now)
	}
	for _, prefix := range []string{"X-RateLimit-", "X-Rate-Limit-", "RateLimit-"} {
		// Many APIs give the reset with every reply, so it binds only when nothing remains.
		remaining, _ := strconv.ParseFloat(header.Get(prefix+"Remaining"), 64)
		if given := cmp.Or(header.Get(prefix+"Reset-After"), header.Get(prefix+"Reset")); given != "" && remaining <= 0 {
			return pauseOf(given, now)
		}
	}
	return 0, false
}

// pauseOf reads a number of seconds, a date, or a Unix time in seconds or milliseconds.
func pauseOf(given string, now time.Time) (time.Duration, bool) {
	if until, err := http.ParseTime(given); err == nil {
		return until.Sub(now), true
	}
	if until, err := time.Parse(time.RFC3339, given); err == nil {
		return until.Sub(now), true
	}
	switch number, err := strconv.ParseFloat(given, 64); {
	case err != nil || !(number >= 0):
		return 0, false
	case number >= 1e12:
		return time.UnixMilli(int64(min(number, 1e15))).Sub(now), true
	case number >= 1e9:
		return time.UnixMilli(int64(number * 1000)).Sub(now), true
	default:
		return time.Duration(number * float64(time.Second)), true
	}
}
