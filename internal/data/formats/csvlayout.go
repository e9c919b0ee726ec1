package formats

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/engine"
)

// The start of a file, from which its layout is found.
const sampleBytes, sampleRows = 1 << 20, 100

// layout is how one file or sheet is arranged.
type layout struct {
	delimiter, quote, escape byte
	// guarded means that a ' before a formula is not part of the text.
	guarded bool
	// above is the number of lines above the table, and title the first that was
	// taken for a title.
	above int
	title string
	// names has "" for a column with no name.
	names []string
	// padded means that a space follows every delimiter.
	padded bool
	// trailing means that one follows the last field of every row but the header.
	trailing bool
}

// Mark returns the one character that an option names.
func Mark(option, value string) (byte, error) {
	switch {
	case value == "tab" || value == `\t`:
		return '\t', nil
	case value == "none" && option == "quote":
		return 0, nil
	case len(value) != 1 || strings.ContainsAny(value, "\r\n\x00"):
		return 0, fmt.Errorf("the option %s must be one ASCII character, not %q", option, value)
	}
	return value[0], nil
}

var errEmptyFile = errors.New("the file is empty")

// findLayout tries each likely delimiter, and takes the one under which the
// most rows are as wide as their header.
func findLayout(text io.Reader, options ReadOptions) (layout, error) {
	sample, err := io.ReadAll(io.LimitReader(text, sampleBytes))
	if err != nil {
		return layout{}, err
	}
	base := layout{guarded: !options.KeepFormulas}
	if base.quote, err = Mark("quote", cmp.Or(options.Quote, `"`)); err != nil {
		return base, err
	}
	if options.Escape != "" {
		if base.escape, err = Mark("escape", options.Escape); err != nil {
			return base, err
		}
	}
	delimiters := []byte(",;\t|")
	if hint, _, _ := bytes.Cut(sample, []byte("\n")); len(bytes.TrimRight(hint, "\r")) == len("sep=;") && bytes.HasPrefix(hint, []byte("sep=")) {
		delimiters, base.above = hint[4:5], 1
	}
	if options.Delimiter != "" {
		delimiter, err := Mark("delimiter", options.Delimiter)
		if err != nil {
			return base, err
		}
		delimiters = []byte{delimiter}
	}
	if options.SkipRows != nil {
		base.above = *options.SkipRows
	}
	best, bestScore, failure := base, -1, errEmptyFile
	for _, base.delimiter = range delimiters {
		candidate, score, err := base.try(sample, options)
		if err != nil {
			failure = err
		} else if cmp.Or(cmp.Compare(score, bestScore), cmp.Compare(best.above, candidate.above), cmp.Compare(len(candidate.names), len(best.names))) > 0 {
			best, bestScore = candidate, score
		}
	}
	if bestScore < 0 {
		return base, failure
	}
	return best, nil
}

// scanner starts at the first line of the table.
func (l layout) scanner(text io.Reader) (*csvScanner, error) {
	s := &csvScanner{in: text} // a title is not CSV, and may have a lone quote
	for range l.above {
		if err := s.next(); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return s, err
		}
	}
	s.delimiter, s.quote, s.guarded = l.delimiter, l.quote, l.guarded
	if l.escape != l.quote {
		s.escape = l.escape
	}
	return s, nil
}

// try completes the layout for its delimiter, and counts the rows that fit it.
func (l layout) try(sample []byte, options ReadOptions) (_ layout, score int, err error) {
	var rows []row
	s, err := l.scanner(bytes.NewReader(sample))
	for err == nil && len(rows) < sampleRows {
		var r row
		if r, err = s.nextRow(); err == nil && (len(rows) > 0 || !r.empty()) {
			rows = append(rows, r.clone())
		}
	}
	if len(rows) == 0 && errors.Is(err, io.EOF) {
		return l, 0, errEmptyFile
	} else if len(rows) == 0 {
		return l, 0, err
	}
	if options.SkipRows == nil && !options.NoHeader {
		if at := headerIndex(rows); at > 0 {
			l.title, rows = string(rows[0].cells[0].text), rows[at:]
		}
	}
	header := rows[0].cells
	l.above, l.padded = rows[0].line-1, len(header) > 1
	for i, c := range header {
		name := strings.TrimSpace(string(c.text))
		if options.NoHeader {
			name = fmt.Sprint("column_", i+1)
		}
		l.names = append(l.names, name)
		l.padded = l.padded && (i == 0 || c.quoted || bytes.HasPrefix(c.text, []byte(" ")))
	}
	l.padded = l.padded && slices.ContainsFunc(header[1:], func(c cell) bool { return !c.quoted })
	l.trailing = !slices.ContainsFunc(rows[1:], func(r row) bool { return !r.empty() && len(r.cells) != len(header)+1 })
	for _, r := range rows {
		if len(header) > 1 && len(r.cells) == len(header) {
			score++
		}
	}
	return l, score, nil
}

// headerIndex passes over titles: rows with only a first cell, comments, and
// short rows that an empty one parts from the table. It gives up unless what
// follows them looks like a header.
func headerIndex(rows []row) int {
	widest, titlesOnly := 0, true
	for i, r := range rows {
		filled := r.filled()
		switch {
		case filled == 0, bytes.HasPrefix(r.cells[0].text, []byte("# ")) && (filled == 1 || i+1 < len(rows) && len(rows[i+1].cells) != len(r.cells)):
			continue
		case i > 0 && filled > max(1, widest) && (titlesOnly || rows[i-1].filled() == 0):
			if looksLikeHeader(r) {
				return i
			}
			return 0
		case filled > 2:
			return 0
		}
		widest, titlesOnly = max(widest, filled), titlesOnly && filled == 1 && !r.cells[0].blank()
	}
	return 0
}

func looksLikeHeader(r row) bool {
	for i, c := range r.cells[:r.filled()] {
		var g guess
		// A later name may be a number, such as a year.
		if g.add(bytes.TrimSpace(c.text), place{}); c.blank() || g.odds == 0 && (i == 0 || leadingDigits(c.text) != 4 || len(c.text) != 4) {
			return false
		}
	}
	return true
}

// columnNames names the columns that have no name, and numbers those that have
// another's. It returns those last too.
func (l layout) columnNames() (names, repeated []string) {
	given, taken, copies := map[string]bool{}, map[string]bool{}, map[string]int{}
	for _, name := range l.names {
		given[engine.Fold(name)] = true
	}
	for i, written := range l.names {
		stem := cmp.Or(written, fmt.Sprint("column_", i+1))
		name := stem
		for taken[engine.Fold(name)] || name != written && given[engine.Fold(name)] {
			copies[stem]++
			name = fmt.Sprint(stem, "_", copies[stem]+1)
		}
		if name != stem {
			repeated = append(repeated, name)
		}
		names, taken[engine.Fold(name)] = append(names, name), true
	}
	return names, repeated
}
