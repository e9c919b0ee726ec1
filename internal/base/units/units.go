// Package units reads and writes the durations, sizes and counts that people type.
package units

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Day is 24 hours.
const Day = 24 * time.Hour

var (
	durationPart  = regexp.MustCompile(`^(\d+(?:\.\d+)?) ?([a-z]+) ?`)
	durationUnits = map[string]time.Duration{
		"ms": time.Millisecond, "s": time.Second, "m": time.Minute, "h": time.Hour, "d": Day, "w": 7 * Day,
		"sec": time.Second, "second": time.Second, "min": time.Minute, "minute": time.Minute,
		"hour": time.Hour, "day": Day, "week": 7 * Day,
	}
)

// ParseDuration reads a length of time such as 90s, 1h30m, 3d or "2 weeks".
func ParseDuration(text string) (time.Duration, error) {
	invalid := fmt.Errorf("%q is not a length of time such as 90s, 10m, 12h, 3d or 2w", text)
	var total float64
	rest := strings.TrimSpace(text)
	if strings.HasSuffix(rest, "M") { // a month or a minute
		return 0, invalid
	}
	for rest = strings.ToLower(rest); ; {
		part := durationPart.FindStringSubmatch(rest)
		if part == nil {
			return 0, invalid
		}
		unit, ok := durationUnits[part[2]]
		if !ok && len(part[2]) > len("ms") {
			unit, ok = durationUnits[strings.TrimSuffix(part[2], "s")]
		}
		count, err := strconv.ParseFloat(part[1], 64)
		if total += count * float64(unit); !ok || err != nil || total >= math.MaxInt64 {
			return 0, invalid
		}
		if rest = rest[len(part[0]):]; rest == "" {
			return time.Duration(math.Round(total)), nil
		}
	}
}

// Duration writes a length of time as ParseDuration reads it, such as 2d3h.
// A part of a millisecond is rounded up.
func Duration(d time.Duration) string {
	var text strings.Builder
	d += (time.Millisecond - d%time.Millisecond) % time.Millisecond
	for _, unit := range []string{"d", "h", "m", "s", "ms"} {
		if size := durationUnits[unit]; d >= size {
			fmt.Fprintf(&text, "%d%s", d/size, unit)
			d %= size
		}
	}
	if text.Len() == 0 {
		return "0s"
	}
	return text.String()
}

var size = regexp.MustCompile(`^(\d+(?:\.\d+)?) ?(?:([kmgt])(i?))?b?$`)

// ParseSize reads a number of bytes such as 512MiB or 2GB.
func ParseSize(text string) (int64, error) {
	if parts := size.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text))); parts != nil {
		bytes, _ := strconv.ParseFloat(parts[1], 64) // too large a number is caught below
		base := 1000.0
		if parts[3] != "" {
			base = 1024
		}
		if parts[2] != "" {
			bytes *= math.Pow(base, float64(strings.Index("kmgt", parts[2])+1))
		}
		if bytes < math.MaxInt64 {
			return int64(bytes), nil
		}
	}
	return 0, fmt.Errorf("%q is not a size such as 512MiB or 2GB", text)
}

// Number writes a whole number with its thousands set apart, as in 12,500.
func Number(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count writes a number with its noun, as in "1 row" or "12,500 rows".
func Count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(int64(n)) + " " + noun
}

// Names lists the first few names, and counts the rest.
func Names(names []string) string {
	const shown = 5
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}

// Size writes a number of bytes to three digits, as in 16.8 MB.
func Size(bytes int64) string {
	size, unit := float64(bytes), 0
	names := []string{"B", "kB", "MB", "GB", "TB"}
	for size >= 999.5 && unit < len(names)-1 {
		size, unit = size/1000, unit+1
	}
	return fmt.Sprintf("%.3g %s", size, names[unit])
}
