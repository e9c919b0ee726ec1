package formats

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/records"
)

// A read keeps this many different texts of one column, and of all its columns.
const keptTexts, allKeptTexts = 5000, 500_000

// written notes how a column's values are written, so that inferring their type
// loses nothing: as a rule that they all follow or, if they are few, one by one.
type written struct {
	texts   map[string]cellKind
	tooMany bool
	padded  bool // some have spaces around them

	forms [2]numberForm // by style
	// date is the first, and uneven means that another differs in more than the digits of its day and time.
	date   []byte
	uneven bool
}

func (w *written) keep(text []byte, kind cellKind, limit int) {
	if _, known := w.texts[string(text)]; known || w.tooMany {
		return
	} else if len(w.texts) == limit || len(text) > 100 {
		w.texts, w.tooMany = nil, true
		return
	}
	if w.texts == nil {
		w.texts = map[string]cellKind{}
	}
	w.texts[string(text)] = kind
}

// numberForm is what the texts of numbers have in common.
type numberForm struct {
	seen bool
	// fewest is the least number of places, and padded the most that end in a zero.
	fewest, padded     int
	grouped, ungrouped bool
	odd                bool // a sign, a separator or an exponent that no rule gives back
}

func (f *numberForm) add(text []byte, n number) {
	if !f.seen || n.places < f.fewest {
		f.seen, f.fewest = true, n.places
	}
	last := text[len(text)-1]
	if last == '0' {
		f.padded = max(f.padded, n.places)
	}
	f.grouped, f.ungrouped = f.grouped || n.groups > 0, f.ungrouped || n.groups == 0 && n.whole > 3
	switch {
	case n.float, n.whole == 0, n.groups > n.dividers, !isDigit(last):
		f.odd = true
	case !isDigit(text[0]): // a minus sign, which zero would lose
		f.odd = f.odd || text[0] != '-' || len(bytes.Trim(text, "-0.,")) == 0
	}
}

func (f *numberForm) rule(style numberStyle) (records.Spelling, bool) {
	s := records.Spelling{Mark: ".,"[style : style+1], Places: f.fewest}
	if f.grouped {
		s.Group = ",."[style : style+1]
	}
	return s, !f.odd && f.padded <= f.fewest && (!f.grouped || !f.ungrouped)
}

func (w *written) addDate(text []byte) {
	if w.date == nil {
		w.date = bytes.Clone(text)
	}
	w.uneven = w.uneven || len(text) != len(w.date)
	inOffset := false
	for i := 0; i < len(text) && !w.uneven; i++ {
		inOffset = inOffset || i > len(time.DateOnly) && (text[i] == '+' || text[i] == '-')
		w.uneven = text[i] != w.date[i] && (inOffset || !isDigit(text[i]) || !isDigit(w.date[i]))
	}
}

// dateRule finds a layout whose parts all have a fixed width.
func (w *written) dateRule(order dateOrder) (records.Spelling, bool) {
	if w.uneven || len(w.date) < len(time.DateOnly) {
		return records.Spelling{}, false
	}
	first, layout := string(w.date), ""
	switch separator := first[2:3]; {
	case leadingDigits(w.date) == 4:
		layout = strings.ReplaceAll("2006-01-02", "-", first[4:5])
	case order == monthFirst && separator != ".":
		layout = strings.ReplaceAll("01-02-2006", "-", separator)
	default:
		layout = strings.ReplaceAll("02-01-2006", "-", separator)
	}
	clocks := []string{""}
	if len(first) > len(layout) {
		layout, clocks = layout+first[len(layout):len(layout)+1], []string{"15:04", "15:04:05"}
		for digits := 1; digits <= 9; digits++ {
			clocks = append(clocks, "15:04:05."+strings.Repeat("0", digits))
		}
	}
	for _, clock := range clocks {
		for _, zone := range []string{"", "Z07:00", "-07:00", "-0700", "-07", " -07:00", " -0700", " UTC"} {
			if moment, err := time.Parse(layout+clock+zone, first); err == nil && moment.Format(layout+clock+zone) == first {
				_, offset := moment.Zone()
				return records.Spelling{Layout: layout + clock + zone, Offset: offset}, true
			}
		}
	}
	return records.Spelling{}, false
}

// noted returns an inferred column with what a text column needs to get the file's own text.
func (w *written) noted(field arrow.Field, how spelling) arrow.Field {
	switch id := field.Type.ID(); {
	case id == arrow.NULL || records.IsPlainText(field):
		return field
	case w.padded || id == arrow.FLOAT64:
	case records.IsNumber(field):
		_, scale := records.PrecisionOf(field)
		if rule, ok := w.forms[how.style].rule(how.style); ok && rule.Group == "" && rule.Places == scale && (scale == 0 || how.style == decimalPoint) && id != arrow.STRING {
			return field
		} else if ok {
			return records.WithSpelling(field, rule)
		}
	case records.IsCalendar(field):
		if rule, ok := w.dateRule(how.order); ok && (rule.Layout == time.DateOnly || rule.Layout == time.DateTime) {
			return field
		} else if ok {
			return records.WithSpelling(field, rule)
		}
	}
	texts, twins := w.byValue(field, how)
	if twins != nil || w.tooMany {
		texts = nil
	}
	for standard, text := range texts {
		if standard != text {
			return records.WithSpelling(field, records.Spelling{Texts: texts})
		}
	}
	if texts == nil {
		return records.WithSpelling(field, records.Spelling{})
	}
	return field
}

// byValue maps the standard text of each value to the one that was kept. It also
// returns the pairs of texts that have one value.
func (w *written) byValue(field arrow.Field, how spelling) (texts map[string]string, twins [][2]string) {
	out := newTableOutput(field, how)
	kept := slices.Sorted(maps.Keys(w.texts))
	for _, text := range kept {
		if out.parse(bytes.TrimSpace([]byte(text)), w.texts[text]) != nil {
			return nil, nil // which the second reading reports
		}
	}
	column := out.Take(memory.DefaultAllocator)
	defer column.Release()
	texts = make(map[string]string, len(kept))
	standardOf := records.TextOf(field, column)
	for row, text := range kept {
		standard := string(standardOf(nil, row))
		if other, taken := texts[standard]; taken {
			twins = append(twins, [2]string{other, text})
		}
		texts[standard] = text
	}
	return texts, twins
}

// versions returns two texts such as 1.1 and 1.10, which are one value in a
// column of decimals and may well be two things.
func (w *written) versions(field arrow.Field, how spelling) (pair [2]string, found bool) {
	if form := w.forms[how.style]; field.Type.ID() != arrow.DECIMAL128 || form.padded <= form.fewest {
		return pair, false
	}
	_, twins := w.byValue(field, how)
	for _, pair := range twins {
		_, fraction, _ := strings.Cut(pair[0], ".,"[how.style:how.style+1])
		if strings.Trim(fraction, "0") != "" && strings.TrimRight(pair[0], "0") == strings.TrimRight(pair[1], "0") {
			return pair, true
		}
	}
	return pair, false
}
