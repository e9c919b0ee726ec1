// Package terminal shows runs to a person: progress and logs as they happen, and results at the end.
package terminal

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"
)

// Plain spells out control characters but for line breaks and tabs, so that
// text from a database or a script cannot drive the terminal.
func Plain(text string) string {
	isControl := func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }
	if !strings.ContainsFunc(text, isControl) {
		return text
	}
	var plain strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if isControl(r) {
			plain.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			plain.WriteRune(r)
		}
	}
	return plain.String()
}

// WriteTable aligns rows of cells, each on one line.
func WriteTable(out io.Writer, indent string, rows [][]string) {
	var aligned strings.Builder
	table := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	oneLine := strings.NewReplacer(":\n", ": ", "\n", "; ", "\t", " ")
	for _, row := range rows {
		for _, cell := range row {
			fmt.Fprint(table, oneLine.Replace(Plain(cell)), "\t")
		}
		fmt.Fprintln(table)
	}
	_ = table.Flush() // into memory
	for line := range strings.Lines(aligned.String()) {
		fmt.Fprintln(out, indent+strings.TrimRight(line, " \n"))
	}
}

// Seconds writes a length of time with the precision that a person wants.
func Seconds(seconds float64) string {
	switch length := time.Duration(seconds * float64(time.Second)); {
	case length < time.Second:
		return fmt.Sprintf("%dms", length.Milliseconds())
	case length < time.Minute:
		return fmt.Sprintf("%.1fs", seconds)
	default:
		return length.Round(time.Second).String()
	}
}

// Size writes a number of bytes with the precision that a person wants.
func Size(bytes int64) string {
	value, unit := float64(bytes), "B"
	for _, larger := range []string{"KiB", "MiB", "GiB", "TiB"} {
		if value >= 1024 {
			value, unit = value/1024, larger
		}
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", value), ".0") + " " + unit
}
