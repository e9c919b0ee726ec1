package formats

import (
	"bytes"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/records"
)

// place is a line of a file, and perhaps a value on it.
type place struct {
	file  string
	line  int
	value string
}

func (p place) String() string { return fmt.Sprintf("%s:%d", p.file, p.line) }

func (p place) errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", p, fmt.Errorf(format, args...))
}

func (p *place) keepFirst(at place, value []byte) {
	if p.value == "" {
		*p = place{at.file, at.line, string(value)}
	}
}

// guess finds the type of a column of text from all of its values.
type guess struct {
	seen, booleans int
	numbers        [2]numberRange // by style
	dates          dateRange
	// marked is the first number with a point or a comma, and odd the first
	// value that is of no type and no code.
	marked, odd place
	odds, codes int
	// blanks means that some values are text of only spaces, or of nothing.
	blanks bool
	// texts and times count the cells that a workbook marks so.
	texts, times int
	written      written
}

// enoughText is how many values that are text end the guessing.
const enoughText = 1000

// addCell takes a value whose kind may be known.
func (g *guess) addCell(text []byte, kind cellKind, at place) {
	var buffer [64]byte
	switch kind {
	case numberCell: // which is the same number in any style
		plain, n, _ := decimalPoint.plain(buffer[:0], text)
		g.numbers[decimalPoint].add(plain, n)
		g.numbers[decimalComma].add(plain, n)
		g.written.forms[decimalPoint].add(text, n)
		g.written.forms[decimalComma].odd = true
		g.seen++
	case timeCell:
		g.seen, g.times = g.seen+1, g.times+1
	default:
		before := g.seen
		if g.add(text, at); kind == textCell {
			g.texts += g.seen - before
		}
	}
}

func (g *guess) add(text []byte, at place) {
	if g.odds+g.codes >= enoughText {
		return
	}
	g.seen++
	var buffer [64]byte
	plain, n, isNumber := decimalPoint.plain(buffer[:0], text)
	if isNumber {
		g.numbers[decimalPoint].add(plain, n)
		g.written.forms[decimalPoint].add(text, n)
	}
	ok := isNumber
	if !isNumber || n.groups > 0 || n.places > 0 { // or else it is the same in both styles
		plain, n, ok = decimalComma.plain(buffer[:0], text)
		if (ok || isNumber) && bytes.ContainsAny(text, ".,") {
			g.marked.keepFirst(at, text)
		}
	}
	switch {
	case ok:
		g.numbers[decimalComma].add(plain, n)
		g.written.forms[decimalComma].add(text, n)
	case isNumber:
	case g.dates.add(text, at):
		g.written.addDate(text)
	case bytes.EqualFold(text, []byte("true")), bytes.EqualFold(text, []byte("false")):
		g.booleans++
	case leadingDigits(text) == len(text):
		g.codes++
	default:
		g.odds++
		g.odd.keepFirst(at, text)
	}
}

// spelling is how the numbers and dates of a column are written.
type spelling struct {
	style numberStyle
	order dateOrder
}

// habits is what the options, or else the columns that leave no doubt, say
// about the spelling of a file.
type habits struct {
	styles                 [2]bool
	thousands              [2]bool
	orders                 [3]bool
	styleGiven, orderGiven bool
	delimiter              byte
}

func habitsOf(guesses []*guess, options ReadOptions, delimiter byte) habits {
	h := habits{delimiter: delimiter}
	for _, g := range guesses {
		for style, numbers := range g.numbers {
			if numbers.count == g.seen && g.numbers[1-style].count != g.seen && numbers.hasPlaces() {
				h.styles[style], h.thousands[style] = true, h.thousands[style] || numbers.thousands
			}
		}
		if day, month := g.allDates(dayFirst), g.allDates(monthFirst); day != month {
			h.orders = [3]bool{dayFirst: h.orders[dayFirst] || day, monthFirst: h.orders[monthFirst] || month}
		}
	}
	if h.styleGiven = options.Decimal != ""; h.styleGiven {
		h.styles = [2]bool{options.Decimal == ".", options.Decimal == ","}
	}
	if h.orderGiven = options.DateOrder != ""; h.orderGiven {
		h.orders = [3]bool{dayFirst: options.DateOrder == DayFirst, monthFirst: options.DateOrder == MonthFirst}
	}
	return h
}

func (g *guess) allNumbers(style numberStyle) bool { return g.numbers[style].count == g.seen }
func (g *guess) allDates(order dateOrder) bool     { return g.dates.count[order] == g.seen }

// style picks among the styles in which the most values can be read.
func (g *guess) style(h habits) (numberStyle, error) {
	point, comma := g.numbers[decimalPoint].count, g.numbers[decimalComma].count
	switch {
	case h.styleGiven && h.styles[decimalComma]:
		return decimalComma, nil
	case h.styleGiven, g.marked.value == "", point > comma:
		return decimalPoint, nil
	case comma > point && (h.delimiter != ',' || h.thousands[decimalComma] || g.numbers[decimalComma].dividers > 1): // between commas, 1,5 may well be a list
		return decimalComma, nil
	case comma > point:
	case h.styles[decimalComma] && !h.styles[decimalPoint]:
		return decimalComma, nil
	case h.styles[decimalPoint] && !h.styles[decimalComma], h.delimiter != ';' && !g.numbers[decimalComma].hasPlaces():
		return decimalPoint, nil
	}
	return 0, fmt.Errorf("%q at %s can be read in two ways\n"+
		`set the option decimal to "," if a comma starts the fraction, or to "." if a point does`, g.marked.value, g.marked)
}

func (r *numberRange) hasPlaces() bool { return r.places > 0 }

func (g *guess) order(h habits) (dateOrder, error) {
	day, month := g.dates.count[dayFirst], g.dates.count[monthFirst]
	switch {
	case h.orderGiven && h.orders[monthFirst], !h.orderGiven && month > day:
		return monthFirst, nil
	case h.orderGiven, day > month, g.dates.twoWays.value == "", h.orders[dayFirst] && !h.orders[monthFirst]:
		return dayFirst, nil
	case h.orders[monthFirst] && !h.orders[dayFirst]:
		return monthFirst, nil
	}
	return 0, fmt.Errorf("%q at %s can be read in two ways\nset the option date_order to %s or %s", g.dates.twoWays.value, g.dates.twoWays, DayFirst, MonthFirst)
}

// spellingFor returns how the values are written, if they are of a given type.
func (g *guess) spellingFor(field arrow.Field, h habits) (s spelling, err error) {
	if records.IsNumber(field) {
		s.style, err = g.style(h)
	} else if records.IsCalendar(field) {
		s.order, err = g.order(h)
	}
	return s, err
}

// field returns the column that holds every value, which is text if no other does.
func (g *guess) field(name string, h habits) (arrow.Field, error) {
	field := textField(name)
	switch {
	case g.seen == 0 && !g.blanks: // which SQL, a union and a load can take for any type
		field.Type = arrow.Null
	case g.seen == 0:
	case g.booleans == g.seen:
		field.Type = arrow.FixedWidthTypes.Boolean
	case g.times == g.seen:
		field.Type = arrow.FixedWidthTypes.Time64us
	case g.mayBeCodes(h):
	case g.allNumbers(decimalPoint) || g.allNumbers(decimalComma):
		style, err := g.style(h)
		// A longer run of digits is a key, such as that of an invoice.
		if numbers := g.numbers[style]; err == nil && g.allNumbers(style) && (numbers.whole <= 38 || numbers.marked) {
			field = numbers.field(name)
		}
		return field, err
	case g.allDates(dayFirst) || g.allDates(monthFirst):
		order, err := g.order(h)
		if kind := g.dates.dataType(); err == nil && g.allDates(order) && kind != nil {
			field.Type = kind
		}
		return field, err
	}
	return field, nil
}

// mayBeCodes tells whether the values are numbers only if the points or commas of
// 1.100.200 separate thousands, and nothing shows that they do.
func (g *guess) mayBeCodes(h habits) bool {
	for style, numbers := range g.numbers {
		if numbers.count == g.seen && numbers.dividers > 1 && !numbers.hasPlaces() {
			_, err := netip.ParseAddr(g.marked.value)
			return err == nil || !h.thousands[style] && (!h.styleGiven || !h.styles[style])
		}
	}
	return false
}

// surprise says why a column whose values mostly have a type is text, or is "".
func (g *guess) surprise() string {
	numbers, dates := g.numbers[decimalPoint].count, g.dates.count[dayFirst]
	switch most := max(g.booleans, numbers, g.numbers[decimalComma].count, dates, g.dates.count[monthFirst]); {
	case isMoney(g.odd.value):
	case g.codes > 0 || most == 0 || 2*most < g.seen || g.numbers[decimalPoint].whole > 38:
		return ""
	case g.odds == 0:
		return "its values are not all written in one way, or not as the options say"
	}
	return fmt.Sprintf("%s holds %.60q", g.odd, g.odd.value)
}

// isMoney tells whether a text is a number with the sign of a currency.
func isMoney(text string) bool {
	sign := strings.Trim(text, "0123456789.,-() \u00a0")
	return sign != text && slices.Contains([]string{"$", "R$", "US$", "€", "£", "¥"}, sign)
}
