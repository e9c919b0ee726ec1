package profile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/flows"
)

func profileOf(kind, texts string) *Table {
	var rows [][]*string
	for text := range strings.SplitSeq(texts, "|") {
		rows = append(rows, []*string{&text})
	}
	return Of([]flows.Column{{Name: "c", Type: kind}}, rows)
}

func TestAStepNeverGuessesOrLosesText(t *testing.T) {
	for texts, want := range map[string]string{
		"1|-20": "Cast c to bigint", "007|8": "", "+5511|+5512": "", "1.1|1.10": "", "NA|SA": "", "1.5|20": "Cast c to decimal(18,1)",
		"2026-02-30|2026-01-01": "", "2026-01-31": "Cast c to date", "13/01/2026 08:00": "Parse c as day/month/year and time",
		"01/02/2026|03/04/2026": "Parse c as day/month/year; Parse c as month/day/year", "a|a": "Drop duplicate rows",
	} {
		var titles []string
		for _, step := range profileOf("text", texts).Steps {
			titles = append(titles, step.Title)
		}
		if got := strings.Join(titles, "; "); got != want {
			t.Errorf("%s suggests %q, want %q", texts, got, want)
		}
	}
}

func TestRangesGoByValue(t *testing.T) {
	for _, c := range [][3]string{
		{"float64", "9|NaN|100|-1e308|1e308", "-1e308 1e308 1 1"}, {"int64", "9007199254740993|9007199254740992", "9007199254740992 9007199254740993 2 2"},
		{"decimal(4,1)", "9.5|10.0|100.0", "9.5 100.0 2 1"}, {"date", "2026-03-01|2025-01-01", "2025-01-01 2026-03-01 1 1"},
	} {
		column := profileOf(c[0], c[1]).Columns[0]
		if got := fmt.Sprintf("%s %s %d %d", column.Min, column.Max, column.Histogram[0].Count, column.Histogram[len(column.Histogram)-1].Count); got != c[2] {
			t.Errorf("%s: got %s, want %s", c[1], got, c[2])
		}
	}
}
