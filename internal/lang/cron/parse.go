// Package cron reads cron expressions, and finds their times in a time zone.
package cron

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/base/units"
)

// Spec is a parsed expression.
type Spec struct {
	second, minute, hour, day, month, weekday set
	// eitherDay means that a date may match the day or the weekday, as both are given.
	eitherDay bool
	// every, if set, takes the place of the fields.
	every time.Duration
}

// set holds the numbers of one field.
type set uint64

func (s set) has(n int) bool { return s&(1<<n) != 0 }

// lastDay is the number that stands for L among the days.
const lastDay = 32

type field struct {
	name      string
	low, high int
	// names are for the numbers from low up.
	names string
}

var shorthands = map[string]string{
	"@yearly": "0 0 1 1 *", "@annually": "0 0 1 1 *", "@monthly": "0 0 1 * *", "@weekly": "0 0 * * 0",
	"@daily": "0 0 * * *", "@midnight": "0 0 * * *", "@hourly": "0 * * * *",
}

// Parse reads five fields, or six with the seconds first, a shorthand such as @daily, or `@every 90m`.
func Parse(text string) (*Spec, error) {
	words := strings.Fields(strings.ToLower(text))
	if len(words) > 1 && words[0] == "@every" {
		every, err := units.ParseDuration(strings.Join(words[1:], " "))
		if err == nil && (every < time.Second || every%time.Second != 0) {
			err = errors.New("@every takes a whole number of seconds, at least 1s")
		}
		return &Spec{every: every}, err
	}
	if long, ok := shorthands[strings.Join(words, " ")]; ok {
		words = strings.Fields(long)
	}
	if len(words) == 5 {
		words = slices.Insert(words, 0, "0")
	} else if len(words) != 6 {
		return nil, fmt.Errorf("%q is not a cron expression\ngive minute, hour, day, month and weekday, as in \"30 2 * * *\" for 02:30 each day", text)
	}
	spec := &Spec{}
	into := []*set{&spec.second, &spec.minute, &spec.hour, &spec.day, &spec.month, &spec.weekday}
	for i, f := range []field{
		{"second", 0, 59, ""}, {"minute", 0, 59, ""}, {"hour", 0, 23, ""}, {"day", 1, 31, ""},
		{"month", 1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"}, {"weekday", 0, 7, "sun mon tue wed thu fri sat"},
	} {
		for item := range strings.SplitSeq(words[i], ",") {
			numbers, err := f.parse(item)
			if err != nil {
				return nil, fmt.Errorf("the %s in %q: %w", f.name, text, err)
			}
			*into[i] |= numbers
		}
	}
	if spec.weekday.has(7) {
		spec.weekday |= 1
	}
	spec.eitherDay = !strings.ContainsAny(words[3][:1]+words[5][:1], "*?")
	if spec.reading(time.Unix(0, 0).UTC()).IsZero() {
		return nil, fmt.Errorf("%q never comes: none of its months has such a day\nuse L for the last day of a month", text)
	}
	return spec, nil
}

// parse reads one item of a list: *, a number or a range, and perhaps /step.
func (f field) parse(item string) (numbers set, err error) {
	if item == "l" && f.name == "day" {
		return 1 << lastDay, nil
	}
	span, stepText, stepped := strings.Cut(item, "/")
	low, high, step := f.low, f.high, 1
	if stepped {
		if step, err = strconv.Atoi(stepText); err != nil || step < 1 || step > f.high+1 {
			return 0, fmt.Errorf("the step %q is not a number from 1 to %d\nfor a longer interval write \"@every 90m\"", stepText, f.high+1)
		}
	}
	if span != "*" && span != "?" {
		from, to, ranged := strings.Cut(span, "-")
		if low, err = f.number(from); err == nil && ranged {
			high, err = f.number(to)
		} else if !stepped {
			high = low
		}
	}
	if f.name == "weekday" && high == 0 && low > 0 { // as in sat-sun
		high = 7
	}
	if err == nil && low > high {
		err = fmt.Errorf("the range %s runs backwards\nwrite it as two, with a comma between", span)
	}
	for n := low; n <= high && err == nil; n += step {
		numbers |= 1 << n
	}
	return numbers, err
}

func (f field) number(text string) (int, error) {
	if at := slices.Index(strings.Fields(f.names), text); at >= 0 {
		return f.low + at, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < f.low || n > f.high {
		return 0, fmt.Errorf("%q is not a number from %d to %d", text, f.low, f.high)
	}
	return n, nil
}
