package profile

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/starflow-etl/starflow/internal/base/units"
)

// Step is a node that could follow. It fails on a value beyond the sample that does not fit, and never makes it NULL.
type Step struct {
	Title  string `json:"title"`
	Reason string `json:"reason"`
	// Type is the node's. A with_column sets Column to the SQL in Value, and a cast gives it the type in Value.
	Type   string `json:"type"`
	Column string `json:"column,omitempty"`
	Value  string `json:"value,omitempty"`
}

func countOf(texts []string, test func(string) bool) (count int) {
	for _, text := range texts {
		if test(text) {
			count++
		}
	}
	return count
}

// nullWords are what people write for no value. NA and None are left out, as they are real values too.
var nullWords = []string{"", "null", "n/a", "#n/a", "-", `\n`}

// textSteps suggests what comes first: spaces and words for NULL hide a column's type.
func textSteps(name string, texts []string) []Step {
	if len(texts) == 0 || strings.ContainsAny(name, "{}") { // which SQL would take for a variable
		return nil
	}
	column := `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
	if padded := countOf(texts, func(text string) bool { return strings.Trim(text, " \u00a0") != text }); padded > 0 {
		return []Step{{"Trim " + name, "Spaces surround " + units.Count(padded, "value"), "with_column", name, "trim(" + column + ")"}}
	}
	isBlank := func(text string) bool { return slices.Contains(nullWords, strings.ToLower(text)) }
	if blanks := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return !isBlank(text) }); len(blanks) > 0 {
		words := "'" + strings.Join(slices.Compact(slices.Sorted(slices.Values(blanks))), "', '") + "'"
		return []Step{{"Make the blanks of " + name + " NULL", words + " in " + units.Count(len(blanks), "row"), "with_column", name,
			fmt.Sprintf("CASE WHEN %s NOT IN (%s) THEN %[1]s END", column, words)}}
	}
	if kind := exactType(texts); kind != "" {
		return []Step{{"Cast " + name + " to " + kind, "Every value is one", "cast", name, kind}}
	}
	return dateSteps(name, column, texts)
}

// number has no leading zero and no plus sign, which mark a code or a telephone number.
var number = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^-?(0|[1-9]\d{0,17})(?:\.(\d{1,18}))?$`) })

// exactType names a type that holds every text, and keeps different ones apart, or is "".
func exactType(texts []string) string {
	switch {
	case allParse(texts, time.DateOnly):
		return "date"
	case allParse(texts, time.DateTime):
		return "timestamp"
	case countOf(texts, func(text string) bool { return strings.EqualFold(text, "true") || strings.EqualFold(text, "false") }) == len(texts):
		return "boolean"
	}
	whole, scale := 0, 0
	spellings := map[string]string{}
	for _, text := range texts {
		parts := number().FindStringSubmatch(text)
		if parts == nil {
			return ""
		}
		value := strings.TrimSuffix(text, "."+parts[2]) + "." + strings.TrimRight(parts[2], "0")
		if other, ok := spellings[value]; ok && other != text { // as the codes 1.1 and 1.10 are
			return ""
		}
		spellings[value] = text
		whole, scale = max(whole, len(parts[1])), max(scale, len(parts[2]))
	}
	switch {
	case scale == 0:
		return "bigint"
	case whole+scale <= 15:
		return fmt.Sprintf("decimal(18,%d)", scale)
	}
	return fmt.Sprintf("decimal(38,%d)", scale)
}

func allParse(texts []string, layout string) bool {
	return !slices.ContainsFunc(texts, func(text string) bool {
		_, err := time.Parse(layout, text)
		return err != nil
	})
}

// spelling is a way to write a date or a time: for Go, for DuckDB and for people.
type spelling struct{ layout, format, shown string }

var (
	dates = []spelling{
		{"2/1/2006", "%d/%m/%Y", "day/month/year"}, {"1/2/2006", "%m/%d/%Y", "month/day/year"}, {"2006/1/2", "%Y/%m/%d", "year/month/day"},
		{"2-1-2006", "%d-%m-%Y", "day-month-year"}, {"1-2-2006", "%m-%d-%Y", "month-day-year"}, {"2.1.2006", "%d.%m.%Y", "day.month.year"},
		{"2 Jan 2006", "%d %b %Y", "day month year"}, {"2-Jan-2006", "%d-%b-%Y", "day-month-year"}, {"Jan 2, 2006", "%b %d, %Y", "month day, year"},
	}
	clocks = []spelling{{}, {" 15:04", " %H:%M", " and time"}, {" 15:04:05", " %H:%M:%S", " and time"}}
)

// dateSteps has a step for each spelling that fits, since only the user knows what 01/02/2026 means.
func dateSteps(name, column string, texts []string) (steps []Step) {
	for _, date := range dates {
		for _, clock := range clocks {
			if !allParse(texts, date.layout+clock.layout) {
				continue
			}
			sql := fmt.Sprintf("strptime(%s, '%s')", column, date.format+clock.format)
			if clock.layout == "" {
				sql = "CAST(" + sql + " AS date)"
			}
			steps = append(steps, Step{"Parse " + name + " as " + date.shown + clock.shown, "Every value is written like " + texts[0], "with_column", name, sql})
		}
	}
	if len(steps) > 1 {
		for i := range steps {
			steps[i].Reason = "The values, such as " + texts[0] + ", can be read both ways"
		}
	}
	return steps
}

func rowSteps(rows [][]*string) []Step {
	distinct := map[string]bool{}
	for _, row := range rows {
		key, _ := json.Marshal(row) // texts always encode
		distinct[string(key)] = true
	}
	if len(distinct) == len(rows) {
		return nil
	}
	return []Step{{Title: "Drop duplicate rows", Reason: "An earlier row is repeated by " + units.Count(len(rows)-len(distinct), "row"), Type: "drop_duplicates"}}
}
