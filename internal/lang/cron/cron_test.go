package cron

import (
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"pgregory.net/rapid"
)

func zoneOf(t rapid.TB, name string) *time.Location {
	zone, err := time.LoadLocation(name)
	if err != nil {
		t.Fatal(err)
	}
	return zone
}

func TestNext(t *testing.T) {
	for _, c := range []struct{ spec, zone, after, want string }{
		{"30 2 * * *", "Europe/Berlin", "2026-03-28T00:00:00Z", "03-28 02:30:00+01, 03-29 03:00:00+02, 03-30 02:30:00+02"},
		{"30 2 * * *", "Europe/Berlin", "2026-10-23T12:00:00Z", "10-24 02:30:00+02, 10-25 02:30:00+02, 10-26 02:30:00+01"},
		{"30 2 * * *", "Europe/Berlin", "2026-10-25T01:10:00Z", "10-26 02:30:00+01"}, // asked within the repeated hour
		{"0,30 2,3 * * *", "Europe/Berlin", "2026-03-29T00:00:00Z", "03-29 03:00:00+02, 03-29 03:30:00+02"},
		{"30 * * * *", "Europe/Berlin", "2026-10-25T00:00:00Z", "10-25 02:30:00+02, 10-25 02:30:00+01, 10-25 03:30:00+01"},
		{"30 * * * *", "Europe/Berlin", "2026-03-29T00:00:00Z", "03-29 01:30:00+01, 03-29 03:30:00+02"},
		{"@daily", "America/Sao_Paulo", "2018-11-03T12:00:00Z", "11-04 01:00:00-02, 11-05 00:00:00-02"},
		{"0 12 * * *", "Europe/Berlin", "2040-12-30T00:00:00Z", "12-30 12:00:00+01, 12-31 12:00:00+01, 01-01 12:00:00+01"},
		{"0 0 L * *", "UTC", "2028-01-31T00:00:00Z", "02-29 00:00:00+00, 03-31 00:00:00+00"},
		{"0 0 13 * fri", "UTC", "2026-01-08T00:00:00Z", "01-09 00:00:00+00, 01-13 00:00:00+00, 01-16 00:00:00+00"},
		{"0 6 * JAN SAT-SUN", "UTC", "2026-01-01T00:00:00Z", "01-03 06:00:00+00, 01-04 06:00:00+00, 01-10 06:00:00+00"},
		{"0 6 ? * 7", "UTC", "2026-01-01T00:00:00Z", "01-04 06:00:00+00"},
		{"10/20 * * * * *", "UTC", "2026-01-01T00:00:10.5Z", "01-01 00:00:30+00, 01-01 00:00:50+00, 01-01 00:01:10+00"},
		{"@every 90m", "UTC", "2026-01-01T00:10:00Z", "01-01 01:30:00+00, 01-01 03:00:00+00"},
	} {
		spec, err := Parse(c.spec)
		if err != nil {
			t.Fatal(err)
		}
		at, _ := time.Parse(time.RFC3339, c.after)
		var got []string
		for range strings.SplitSeq(c.want, ", ") {
			at = spec.Next(at.In(zoneOf(t, c.zone)))
			got = append(got, at.Format("01-02 15:04:05-07"))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s in %s after %s: got %v, want %s", c.spec, c.zone, c.after, got, c.want)
		}
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"": "not a cron expression", "* * * *": "not a cron expression", "@often": "not a cron expression",
		"60 * * * *": "the minute", "0 24 * * *": "the hour", "0 0 0 * *": "the day", "0 0 * foo *": "the month", "0 0 * * 8": "the weekday",
		"*/0 * * * *": "step", "*/90 * * * *": "@every", "0 22-2 * * *": "backwards", "0 0 30 2 *": "never comes", "1,,2 * * * *": "not a number",
		"@every 10ms": "at least 1s",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestOneRunEachDay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		zone := zoneOf(t, rapid.SampledFrom([]string{"Europe/Berlin", "America/New_York", "America/Santiago", "Australia/Lord_Howe", "Africa/Cairo", "Asia/Kathmandu"}).Draw(t, "zone"))
		hour := rapid.SampledFrom([]string{"0", "1", "2", "3", "23"}).Draw(t, "hour")
		spec, err := Parse(rapid.SampledFrom([]string{"0", "15", "30", "59"}).Draw(t, "minute") + " " + hour + " * * *")
		if err != nil {
			t.Fatal(err)
		}
		year := rapid.IntRange(2024, 2060).Draw(t, "year")
		at := time.Date(year, 1, 1, 0, 0, 0, 0, zone).Add(-time.Second)
		for day := time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC); day.Year() == year; day = day.AddDate(0, 0, 1) {
			next := spec.Next(at)
			if next.Format(time.DateOnly) != day.Format(time.DateOnly) || !spec.Next(next.Add(-20*time.Minute)).Equal(next) {
				t.Fatalf("the run of %s is at %s", day, next)
			}
			at = next
		}
	})
}
