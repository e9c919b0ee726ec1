package dateparse

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

const (
	monthName   = `jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?`
	weekdayName = `mon(?:day)?|tue(?:sday)?|wed(?:nesday)?|thu(?:rsday)?|fri(?:day)?|sat(?:urday)?|sun(?:day)?`
	half        = `(?P<half>(?i:am|pm)\b|[ap]\.m\.)`
	zone        = `(?: ?(?P<name>z|[A-Z]{1,5})\b)?(?:(?P<space> ?)(?P<sign>[+-])(?P<offset>\d{4}|\d\d?(?::\d\d)?)(?: \((?P<comment>[A-Z]{3,5})\))?)?`
	afterDate   = `^(?:(?P<date>.*?\d)[Tt]|(?P<date>.*?[\da-z]),? (?:at |- )?)`
	fullDate    = `^(?P<date>\d{8}|\d{4}-\d\d-\d\d|\d\d/\d\d/\d{4})`
	hourMinute  = `(?P<hour>\d\d?):(?P<minute>\d\d?)(?::(?P<second>\d\d?)(?:\.(?P<fraction>\d+))?|:(?P<second>\d\d),(?P<fraction>\d+))?(?: ?` + half + `)?`
)

// spellings are the ways to write a time of day beside a date, and last a date alone.
var spellings = []func() *regexp.Regexp{
	pytime.Pattern(`(?:` + afterDate + `|^)` + hourMinute + zone + `$`),
	pytime.Pattern(`^(?P<date>[A-Za-z]+ \d\d?) ` + hourMinute + zone + ` (?P<year>\d{4})$`),
	pytime.Pattern(`^` + hourMinute + ` (?P<date>\d\d?/\d\d?/\d{4}|\d{4}-\d\d-\d\d)$`),
	pytime.Pattern(`(?:` + afterDate + `|^)(?P<hour>\d\d?) ?(?P<half>(?i:am|pm))\b` + zone + `$`),
	pytime.Pattern(`(?:` + afterDate + `|^)(?P<hour>\d\d?)h(?:(?P<minute>\d\d)(?:m(?:(?P<second>\d\d)s)?)?)?\b` + zone + `$`),
	pytime.Pattern(fullDate + `[Tt ](?P<hour>\d\d)(?:(?P<minute>\d\d)(?:(?P<second>\d\d)(?:\.(?P<fraction>\d+))?)?)?` + zone + `$`),
	pytime.Pattern(`^(?P<date>\d{8})(?P<hour>\d\d)(?P<minute>\d\d)(?P<second>\d\d)?` + zone + `$`),
	pytime.Pattern(`^(?P<date>.*)$`),
}

var leadingWeekday = pytime.Pattern(`(?i)^(` + weekdayName + `)(?:,? |$)`)

// read fills the fields from a text with single spaces, and reports whether it knows the spelling.
func (f *fields) read(text string, thisYear int, options Options) bool {
	if m := leadingWeekday().FindStringSubmatch(text); m != nil {
		f.weekday, text = strings.Index("mon tue wed thu fri sat sun", strings.ToLower(m[1][:3]))/4, text[len(m[0]):]
	}
	for _, spelling := range spellings {
		m := spelling().FindStringSubmatch(text)
		if m == nil {
			continue
		}
		parts := map[string]string{}
		for i, name := range spelling().SubexpNames() {
			parts[name] += m[i]
		}
		date := strings.TrimSpace(parts["date"] + " " + parts["year"])
		return f.readClock(parts) && f.readZone(parts) && f.readDate(date, thisYear, options)
	}
	return false
}

func numberOrAbsent(digits string) int {
	if digits == "" {
		return absent
	}
	return pytime.Number(digits)
}

func (f *fields) readClock(parts map[string]string) bool {
	f.hour, f.minute, f.second = numberOrAbsent(parts["hour"]), numberOrAbsent(parts["minute"]), numberOrAbsent(parts["second"])
	f.Fraction = parts["fraction"]
	if parts["half"] == "" {
		return true
	}
	if f.hour > 12 {
		return false
	}
	if f.hour %= 12; strings.EqualFold(parts["half"][:1], "p") {
		f.hour += 12
	}
	return true
}

func (f *fields) readZone(parts map[string]string) bool {
	name, digits := parts["name"], parts["offset"]
	utc := slices.Contains([]string{"Z", "z", "UTC", "GMT"}, name)
	attached := name != "" && digits != "" && parts["space"] == ""
	switch {
	case !utc && vocabulary().MatchString(name), name != "" && parts["comment"] != "",
		name != "" && digits != "" && !attached, strings.HasSuffix(parts["half"], ".") && name+digits != "":
		return false
	case digits != "":
		hours, minutes, found := strings.Cut(digits, ":")
		if !found && len(digits) == 4 {
			hours, minutes = digits[:2], digits[2:]
		}
		f.Offset = time.Duration(pytime.Number(hours)*60+pytime.Number(minutes)) * time.Minute
		if (parts["sign"] == "-") != attached { // GMT+3 is read as POSIX has it: behind Greenwich
			f.Offset = -f.Offset
		}
	}
	if f.HasOffset = utc || digits != ""; attached && utc {
		name = ""
	}
	if f.ZoneName = cmp.Or(name, parts["comment"]); strings.EqualFold(name, "z") || f.ZoneName == "" && f.HasOffset && f.Offset == 0 {
		f.ZoneName = "UTC"
	}
	if f.ZoneName == "UTC" || f.ZoneName == "GMT" {
		f.Offset = 0
	}
	return true
}

const (
	number = `\d{1,5}`
	month  = `(?:` + monthName + `)`
	day    = `\d\d?(?:st|nd|rd|th)?`
)

var (
	dateSpelling = pytime.Pattern(`(?i)^(?:` + strings.Join([]string{
		``, number, month,
		number + `-` + number + `(?:-` + number + `)?`,
		number + `/` + number + `(?:/` + number + `)?`,
		number + `\.` + number + `\.` + number,
		number + ` ` + number + ` ` + number,
		number + `[-/ ]` + month, month + `[-/ ]` + number, month + `,? \d{4}`, month + ` of \d{4}`,
		number + `-` + month + `-` + number, number + `/` + month + `/` + number, number + `\.` + month + `\.` + number,
		month + `-` + number + `-` + number, month + `/` + number + `/` + number,
		day + ` (?:of )?` + month + `(?:[,.]? ` + number + `)?`, `\d{4} ` + month + ` \d\d?`, `(?:0?[1-9]|[12]\d|3[01])` + month + number,
		month + `\.? ` + day + `(?:,? ` + number + `)?`,
	}, "|") + `)$`)
	datePart   = pytime.Pattern(`(?i)\d+|` + month)
	onlyDigits = pytime.Pattern(`^(?:\d{6}|\d{8})$`)
)

func (f *fields) readDate(text string, thisYear int, options Options) bool {
	if onlyDigits().MatchString(text) {
		end := len(text)
		text = text[:end-4] + "-" + text[end-4:end-2] + "-" + text[end-2:]
	}
	if !dateSpelling().MatchString(text) {
		return false
	}
	var numbers []int
	kinds := "" // for each part: M for a month's name, Y for a full year, and else n
	for _, part := range datePart().FindAllString(text, -1) {
		kind, n := "n", pytime.Number(part)
		switch {
		case part[0] > '9':
			kind, n = "M", strings.Index("jan feb mar apr may jun jul aug sep oct nov dec", strings.ToLower(part[:3]))/4+1
		case len(part) > 2:
			if kind = "Y"; n <= 100 && !strings.ContainsAny(text, "-/") {
				return false
			}
		}
		kinds, numbers = kinds+kind, append(numbers, n)
	}
	order, known := fieldOrder(kinds, numbers, options)
	for i, field := range order {
		*map[rune]*int{'y': &f.year, 'm': &f.month, 'd': &f.day}[field] = numbers[i]
	}
	if f.year != absent && !strings.Contains(kinds, "Y") { // take the nearest year that ends so
		_, ahead := pytime.FloorDivMod(f.year-thisYear+50, 100)
		f.year = thisYear - 50 + ahead
	}
	return known
}

// fieldOrder says which field each part of a date is: y, m or d.
func fieldOrder(kinds string, n []int, options Options) (order string, known bool) {
	// choose returns the first of two orders if a condition holds.
	choose := func(condition bool, first, second string) (string, bool) {
		if condition {
			return first, true
		}
		return second, true
	}
	const lastDay, lastMonth = 31, 12
	switch kinds {
	case "", "Y", "M", "YM", "MY":
		return strings.ToLower(kinds), true
	case "nMY", "MnY", "YMn", "MYn":
		return strings.ToLower(strings.Replace(kinds, "n", "d", 1)), true
	case "n":
		return choose(n[0] > lastDay, "y", "d")
	case "nM":
		return choose(n[0] > lastDay, "ym", "dm")
	case "Mn":
		return choose(n[1] > lastDay, "my", "md")
	case "Mnn":
		return choose(n[1] > lastDay, "myd", "mdy")
	case "nMn":
		return choose(n[0] > lastDay || options.YearFirst && n[2] <= lastDay, "ymd", "dmy")
	case "nn", "Yn", "nY":
		if max(n[0], n[1]) > lastDay {
			return choose(n[0] > lastDay, "ym", "my")
		}
		return choose(options.DayFirst && n[1] <= lastMonth, "dm", "md")
	case "nnn", "Ynn", "nnY":
		if kinds[0] == 'Y' || n[0] > lastDay || options.YearFirst && n[1] <= lastMonth && n[2] <= lastDay {
			return choose(options.DayFirst && n[2] <= lastMonth, "ydm", "ymd")
		}
		return choose(n[0] > lastMonth || options.DayFirst && n[1] <= lastMonth, "dmy", "mdy")
	}
	return "", false
}
