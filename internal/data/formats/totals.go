package formats

import (
	"bytes"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// lastRow keeps the latest row of a file, and what tells it from those above.
type lastRow struct {
	row
	text   []byte // holds those of its cells
	rows   int
	blanks []int // by column
	// apart means that an empty line comes before it, and before no other row.
	apart bool
	gaps  int
}

func (l *lastRow) keep(r row, grid *table) {
	l.apart = grid.afterGap && l.gaps == 0
	if grid.afterGap {
		l.gaps++
	}
	l.line, l.rows = r.line, l.rows+1
	l.text, l.cells = l.text[:0], l.cells[:0]
	for _, c := range r.cells {
		start := len(l.text)
		l.text = append(l.text, c.text...)
		c.text = l.text[start:]
		l.cells = append(l.cells, c)
	}
}

// isTotalLabel knows the words for a total in some common languages.
func isTotalLabel(text []byte) bool {
	words := strings.FieldsFunc(strings.ToLower(string(text[:min(len(text), 80)])), func(r rune) bool { return !unicode.IsLetter(r) })
	return len(words) <= 5 && slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains(strings.Fields(totalWords), word)
	})
}

const totalWords = `total totals subtotal sum overall all totais soma somatório somatória geral suma totales totale totali somma totaux somme
	summe gesamt gesamtsumme gesamtergebnis insgesamt totaal eindtotaal summa totalt yhteensä razem celkem összesen toplam jumlah
	итого всего σύνολο 合計 総計 總計 合计 总计 합계 총계`

// checkTotals refuses a file whose last row differs from the others in kind, and
// has their sum in each column of numbers.
func (s *tableSource) checkTotals(f tableFile, last *lastRow) error {
	if s.options.SkipFooter != nil || last.rows < 2 {
		return nil
	}
	at := place{file: f.name(), line: last.line}
	labelled := slices.ContainsFunc(last.cells, func(c cell) bool { return isTotalLabel(c.text) })
	if !labelled && (last.rows < 3 || !last.standsOut(f)) {
		return nil
	}
	summed, others, err := s.summedColumns(f, last)
	// Beside a label that leaves no doubt, some columns may have an average or a count.
	saysTotal := bytes.Contains(bytes.ToLower(last.first().text), []byte("tota")) && isTotalLabel(last.first().text)
	if others > 0 && (!saysTotal || last.rows < 3) {
		summed = nil
	}
	switch {
	case err != nil:
		return err
	case !labelled && slices.Equal(summed, []int{0}) && (last.filled() > 1 || string(last.cells[0].text) == "3"): // ids, as in 1, 2, 3
	case len(summed) > 0 && !s.options.AllowTotals:
		return at.errorf("the last row looks like one of totals: its numbers are the sums of those above\n" +
			"set the option skip_footer: 1 to leave it out, or skip_footer: 0 to read it")
	case len(summed) > 0:
		s.env.warnf("%s looks like a row of totals, and is read as data", at)
	case saysTotal:
		s.env.warnf("%s is labelled as a total but does not add up, and is read as data; set the option skip_footer: 1 to leave it out, or 0 to say so", at)
	}
	return nil
}

// standsOut tells whether the row alone has a blank in some column, or text among typed values.
func (l *lastRow) standsOut(f tableFile) bool {
	for i, c := range l.cells {
		g := &f.columns[i].guess
		if c.blank() && l.blanks[i] == 1 || g.odds == 1 && g.odd.line == l.line && g.odd.file == f.name() {
			return true
		}
	}
	return l.apart
}

// columnSum adds up a column in each style.
type columnSum struct {
	sums, sizes [2]float64
	numbers     int
	others      [2]bool
}

func numberIn(value []byte, kind cellKind, style numberStyle) (float64, bool) {
	if kind == numberCell {
		style = decimalPoint
	}
	var buffer [64]byte
	plain, _, ok := style.plain(buffer[:0], value)
	number, err := strconv.ParseFloat(string(plain), 64)
	return number, ok && err == nil
}

func (c *columnSum) add(value []byte, kind cellKind) {
	c.numbers++
	for style := range c.sums {
		if !c.others[style] {
			number, ok := numberIn(value, kind, numberStyle(style))
			c.sums[style], c.sizes[style], c.others[style] = c.sums[style]+number, c.sizes[style]+math.Abs(number), !ok
		}
	}
}

// compare is for a value under the column. It is a number only if all above it are.
func (c *columnSum) compare(value []byte, kind cellKind) (isNumber, isSum, isZero bool) {
	for style, sum := range c.sums {
		if number, ok := numberIn(value, kind, numberStyle(style)); ok && !c.others[style] && c.numbers > 0 {
			isNumber, isZero = true, number == 0
			isSum = isSum || math.Abs(number-sum) <= 1e-11*c.sizes[style] // what floats may be off by
		}
	}
	return isNumber, isSum, isZero
}

// summedColumns reads the file again. It returns the columns whose last value is
// a sum other than zero, and counts those whose last number is no sum.
func (s *tableSource) summedColumns(f tableFile, last *lastRow) (summed []int, others int, err error) {
	grid, err := s.openTable(f.file, f.layout)
	if err != nil {
		return nil, 0, err
	}
	defer grid.close()
	sums := make([]columnSum, len(f.columns))
	for range last.rows - 1 {
		r, err := grid.next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, 0, err
		}
		for i, c := range r.cells {
			if value := grid.value(c, false); value != nil {
				sums[i].add(value, c.kind)
			}
		}
	}
	for i, c := range last.cells {
		switch isNumber, isSum, isZero := sums[i].compare(grid.value(c, false), c.kind); {
		case isNumber && !isSum:
			others++
		case isNumber && !isZero:
			summed = append(summed, i)
		}
	}
	return summed, others, nil
}
