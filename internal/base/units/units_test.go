package units

import (
	"math/rand/v2"
	"testing"
	"time"
)

func TestDurations(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"90s": 90 * time.Second, "1h30m": 90 * time.Minute, "3d": 3 * Day, "3 Days": 3 * Day, "2w": 14 * Day, "1.5h": 90 * time.Minute, "250ms": 250 * time.Millisecond,
		"": -1, "3": -1, "-3d": -1, "1M": -1, "1 month": -1, "3ds": -1, "999999999d": -1,
	} {
		if got, err := ParseDuration(text); (err != nil) != (want < 0) || err == nil && got != want {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		length := time.Duration(random.Int64N(int64(90 * Day)))
		if got, err := ParseDuration(Duration(length)); err != nil || got < length || got-length >= time.Millisecond {
			t.Fatalf("%v is written %s, and read as %v, %v", length, Duration(length), got, err)
		}
	}
}

func TestSizes(t *testing.T) {
	for text, want := range map[string]int64{"512MiB": 512 << 20, "2GB": 2e9, "1.5 gib": 3 << 29, "100": 100, "MiB": 0, "-1MB": 0, "99999999999TB": 0} {
		if got, err := ParseSize(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q: got %d, %v", text, got, err)
		}
	}
}
