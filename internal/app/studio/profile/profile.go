// Package profile describes the columns of a sample of rows, and suggests steps that would clean them.
package profile

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// How much is listed of a column.
const (
	bins        = 10
	topPatterns = 3
	maxPattern  = 24
)

// Table is the profile of a sample.
type Table struct {
	Rows int `json:"rows"`
	// More means that the node has rows beyond the sample.
	More    bool     `json:"more"`
	Columns []Column `json:"columns"`
	Steps   []Step   `json:"steps"`
}

// Column is the profile of one column. All but Nulls is about its other values.
type Column struct {
	flows.Column
	Nulls    int    `json:"nulls"`
	Distinct int    `json:"distinct"`
	Min      string `json:"min"`
	Max      string `json:"max"`
	// Histogram has equal ranges of numbers or times, in order, or else the commonest values.
	Histogram []Count `json:"histogram"`
	// Patterns are the commonest shapes of a text, with 9 for a digit, and A or a for letters.
	Patterns []Count `json:"patterns"`
}

// Count is how many values a label covers.
type Count struct {
	Label string `json:"label"`
	Count int    `json:"count"`
}

// Of profiles rows of texts, in which nil is NULL.
func Of(columns []flows.Column, rows [][]*string) *Table {
	table := &Table{Rows: len(rows), Columns: []Column{}, Steps: []Step{}}
	for i, column := range columns {
		var texts []string
		for _, row := range rows {
			if row[i] != nil {
				texts = append(texts, *row[i])
			}
		}
		described := describe(column, texts)
		described.Nulls = len(rows) - len(texts)
		table.Columns = append(table.Columns, described)
		if isText(column) {
			table.Steps = append(table.Steps, textSteps(column.Name, texts)...)
		}
	}
	table.Steps = append(table.Steps, rowSteps(rows)...)
	return table
}

var types = sync.OnceValue(func() (p struct{ text, number, time *regexp.Regexp }) {
	p.text = regexp.MustCompile(`^(text|varchar|char)(\(\d+\))?$`)
	p.number = regexp.MustCompile(`^(u?(tiny|small|big)?int(eger|\d*)|decimal|numeric|double|float\d*|real)\b[^[]*$`)
	p.time = regexp.MustCompile(`^(date|timestamp)[^[]*$`)
	return p
})

func isText(column flows.Column) bool { return types().text.MatchString(column.Type) }

func describe(column flows.Column, texts []string) Column {
	counts := tally(texts, func(text string) string { return text })
	described := Column{Column: column, Distinct: len(counts), Histogram: commonest(counts, bins), Patterns: []Count{}}
	if len(texts) == 0 {
		return described
	}
	described.Min, described.Max = slices.Min(texts), slices.Max(texts)
	var points []point
	switch {
	case isText(column):
		described.Patterns = commonest(tally(texts, pattern), topPatterns)
	case types().number.MatchString(column.Type):
		points = sortedPoints(texts, numberAt)
	case types().time.MatchString(column.Type):
		points = sortedPoints(texts, timeAt)
	}
	if len(points) > 0 {
		described.Min, described.Max, described.Histogram = points[0].text, points[len(points)-1].text, histogram(points)
	}
	return described
}

func tally(texts []string, label func(string) string) map[string]int {
	counts := map[string]int{}
	for _, text := range texts {
		counts[label(text)]++
	}
	return counts
}

func commonest(counts map[string]int, most int) []Count {
	labels := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	list := []Count{}
	for _, label := range labels[:min(most, len(labels))] {
		list = append(list, Count{label, counts[label]})
	}
	return list
}

// pattern keeps the number of digits, but not of letters, whose runs differ from word to word.
func pattern(text string) string {
	var shape []rune
	for _, c := range text {
		switch {
		case unicode.IsDigit(c):
			c = '9'
		case unicode.IsUpper(c):
			c = 'A'
		case unicode.IsLetter(c):
			c = 'a'
		case unicode.IsSpace(c):
			c = '␣'
		}
		if len(shape) == maxPattern {
			return string(shape) + "…"
		}
		if len(shape) == 0 || shape[len(shape)-1] != c || !unicode.IsLetter(c) {
			shape = append(shape, c)
		}
	}
	return string(shape)
}

// point is a value with its place on an axis.
type point struct {
	text string
	at   float64
}

func numberAt(text string) (float64, bool) {
	at, err := strconv.ParseFloat(text, 64)
	return at, err == nil && !math.IsNaN(at) && !math.IsInf(at, 0)
}

func timeAt(text string) (float64, bool) {
	at, _, ok := records.ParseCalendar([]byte(text))
	return float64(at.UnixMicro()), ok
}

// sortedPoints leaves out what has no place, such as NaN.
func sortedPoints(texts []string, place func(string) (float64, bool)) (points []point) {
	for _, text := range texts {
		if at, ok := place(text); ok {
			points = append(points, point{text, at})
		}
	}
	slices.SortFunc(points, func(a, b point) int {
		if a.at != b.at {
			return cmp.Compare(a.at, b.at)
		}
		order, _ := records.CompareNumbers([]byte(a.text), []byte(b.text)) // a float lacks the digits of a large number
		return order
	})
	return points
}

// histogram labels each bin with the least and greatest values that are in it.
func histogram(points []point) []Count {
	least, span := points[0].at/2, points[len(points)-1].at/2-points[0].at/2 // halves cannot overflow
	if span == 0 {
		return []Count{{points[0].text, len(points)}}
	}
	counts, firsts := make([]Count, bins), make([]string, bins)
	for _, p := range points {
		i := min(int((p.at/2-least)/span*bins), bins-1)
		firsts[i] = cmp.Or(firsts[i], p.text)
		counts[i].Count++
		counts[i].Label = p.text
		if firsts[i] != p.text {
			counts[i].Label = firsts[i] + " to " + p.text
		}
	}
	return counts
}
