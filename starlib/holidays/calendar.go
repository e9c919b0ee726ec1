package holidays

import (
	"embed"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// Each file of calendars has some settings, then sections of rules in the order in which the
// Python package lists its holidays:
//
//	years: 1777 1971           the first year that has holidays, and the first that we know
//	categories: public bank    those that Python has; we have the ones with a section
//	languages: pt_BR en_US     the default first
//	observed: always           we know the calendar only with observed=True
//	subdivisions: AC=Acre; …   codes and their aliases
//
//	[public]                   a category, for every subdivision; [public AC] for one; [public -] for none
//	day | years | name | name in English, if it differs
//
// A day is 04-21, easter-2, or mon>=05-25 for the first Monday from that date on. Moves may follow:
// with sat-1, a day that falls on a Saturday goes to the day before. After "if", the rule counts only
// on the weekdays named. With "observed" in front, it counts only if observed=True.
// Years are such as ..1930,1936..1948,2024.. and end with 2100.
//
//go:embed calendars/*.txt
var files embed.FS

const lastYear = 2100

type calendar struct {
	code                  string
	firstYear, knownFrom  int
	categories, languages []string
	alwaysObserved        bool
	subdivisions          []string
	aliases               [][2]string // a name and its code
	rules                 []rule
}

type rule struct {
	category, subdivision string
	day                   []string
	observed              bool
	years                 string
	name, english         string
}

func readCalendar(code string) *calendar {
	data, err := files.ReadFile("calendars/" + code + ".txt")
	if err != nil {
		panic(err)
	}
	c := &calendar{code: code}
	var section rule
	for line := range strings.Lines(string(data)) {
		line = strings.TrimSpace(line)
		if columns := strings.Split(line, " | "); len(columns) > 1 {
			r := section
			columns[0], r.observed = strings.CutPrefix(columns[0], "observed ")
			r.day, r.years, r.name, r.english = strings.Fields(columns[0]), columns[1], columns[2], columns[len(columns)-1]
			c.rules = append(c.rules, r)
		} else if strings.HasPrefix(line, "[") {
			section.category, section.subdivision, _ = strings.Cut(strings.Trim(line, "[]"), " ")
		} else if name, value, found := strings.Cut(line, ":"); found {
			c.set(name, strings.TrimSpace(value))
		}
	}
	return c
}

func (c *calendar) set(name, value string) {
	switch words := strings.Fields(value); name {
	case "years":
		c.firstYear, c.knownFrom = pytime.Number(words[0]), pytime.Number(words[1])
	case "categories":
		c.categories = words
	case "languages":
		c.languages = words
	case "observed":
		c.alwaysObserved = true
	case "subdivisions":
		for entry := range strings.SplitSeq(value, "; ") {
			names := strings.Split(entry, "=")
			c.subdivisions = append(c.subdivisions, names[0])
			for _, alias := range names[1:] {
				c.aliases = append(c.aliases, [2]string{alias, names[0]})
			}
		}
	}
}

// subdivision returns the code that a code or an alias stands for, or nothing.
func (c *calendar) subdivision(name string) string {
	if slices.Contains(c.subdivisions, name) {
		return name
	}
	for _, alias := range c.aliases {
		if alias[0] == name {
			return alias[1]
		}
	}
	return ""
}

func (r *rule) appliesIn(year int) bool {
	for span := range strings.SplitSeq(r.years, ",") {
		from, to, isRange := strings.Cut(span, "..")
		if !isRange {
			to = from
		}
		if year >= pytime.Number(from) && (to == "" || year <= pytime.Number(to)) {
			return true
		}
	}
	return false
}

func weekdayOf(code string) int { return strings.Index("mon tue wed thu fri sat sun", code) / 4 }

// date returns the day of the holiday in a year, if it has one.
func (r *rule) date(year int) (day time.Time, ok bool) {
	if !r.appliesIn(year) {
		return day, false
	}
	base, moves := r.day[0], r.day[1:]
	if offset, isMovable := strings.CutPrefix(base, "easter"); isMovable {
		days, _ := strconv.Atoi(offset)
		day = pytime.Easter(year).AddDate(0, 0, days)
	} else {
		monthDay := base[len(base)-len("01-01"):]
		day = time.Date(year, time.Month(pytime.Number(monthDay[:2])), pytime.Number(monthDay[3:]), 0, 0, 0, 0, time.UTC)
		if monthDay != base {
			day = day.AddDate(0, 0, (weekdayOf(base[:3])+7-pytime.Weekday(day))%7)
		}
	}
	if i := slices.IndexFunc(moves, func(move string) bool { return move != "if" && weekdayOf(move[:3]) == pytime.Weekday(day) }); i >= 0 {
		days, _ := strconv.Atoi(moves[i][3:])
		day = day.AddDate(0, 0, days)
	} else if slices.Contains(moves, "if") {
		return day, false
	}
	return day, day.Year() == year
}
