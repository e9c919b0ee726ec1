package frame

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/libm"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

const readJSONSignature = "read_json(path_or_buf, orient=None, *, typ='frame', dtype=True, convert_axes=True, convert_dates=True, " +
	"keep_default_dates=True, precise_float=False, date_unit=None, lines=False, encoding=None)"

// jsonOptions names the arguments of read_json.
type jsonOptions struct {
	source, orient, kind, dtype, convertAxes, convertDates, defaultDates, precise, dateUnit, lines py.Value
}

// roughFloat reads a number as pandas does unless precise_float is set: 15 decimals, scaled by a rounded power of ten.
func roughFloat(text string) float64 {
	text, negative := strings.CutPrefix(strings.ToLower(text), "-")
	digits, exponent, _ := strings.Cut(text, "e")
	whole, decimals, _ := strings.Cut(digits, ".")
	decimals = decimals[:min(len(decimals), 15)]
	read := func(text string) float64 {
		x, _ := strconv.ParseFloat(text, 64) // an absent part is 0
		return x
	}
	x := (read(whole) + float64(read(decimals)*read("1e-"+strconv.Itoa(len(decimals))))) * libm.Pow(10, read(exponent))
	if negative {
		return -x
	}
	return x
}

// decoded returns the JSON value. Before pandas 3 the source could be the text itself.
func (o jsonOptions) decoded(t *py.Thread) py.Value {
	given, isText := py.As[py.Str](o.source)
	text := strings.TrimSpace(string(given))
	if !isText || !strings.HasPrefix(text, "[") && !strings.HasPrefix(text, "{") {
		text = t.ToStr(t.CallMethod(inMemory(o.source), "read"))
	}
	if t.Truth(o.lines) {
		text = "[" + strings.Join(slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" }), ",") + "]"
	}
	options := []py.Keyword{{Name: "strict", Value: py.False}}
	if !t.Truth(o.precise) {
		options = append(options, py.Keyword{Name: "parse_float", Value: py.NewFunc("number(text)", func(t *py.Thread, a py.Args) py.Value {
			return py.Float(roughFloat(t.ToStr(a[0])))
		})})
	}
	return t.CallAttr(t.Import("json"), "loads", []py.Value{py.Str(text)}, options)
}

func (o jsonOptions) table(t *py.Thread) table {
	class, data := frameType, o.decoded(t)
	if choice(t, o.kind, "typ", "frame", "series") == "series" {
		class = seriesType
	}
	switch orient := choice(t, nameOr(o.orient, py.Str("columns")), "orient", "columns", "records", "values", "index", "split"); {
	case orient == "split":
		return t.CallKw(class, nil, py.Keywords(arg.As[*py.Dict](data, "a JSON object"))).(table)
	case orient == "index" && class == frameType:
		return t.CallMethod(class, "from_dict", data, o.orient).(table)
	}
	return t.Call(class, data).(table)
}

// holdsDates reports whether a column's name asks for its values to be read as times.
func (o jsonOptions) holdsDates(t *py.Thread, label py.Value) bool {
	text, _ := label.(py.Str)
	name := strings.ToLower(string(text))
	switch {
	case o.convertDates == py.Value(py.False):
		return false
	case isListLike(o.convertDates) && t.Contains(o.convertDates, label):
		return true
	}
	return t.Truth(o.defaultDates) && (strings.HasSuffix(name, "_at") || strings.HasSuffix(name, "_time") || strings.HasPrefix(name, "timestamp") ||
		name == "modified" || name == "date" || name == "datetime")
}

// attempt converts a column, and gives nil if some cell does not allow it.
func attempt(t *py.Thread, convert func() *column.Column) (c *column.Column) {
	if e := t.Try(func() { c = convert() }); e != nil && !e.Matches(py.Tuple{py.TypeError, py.ValueError, py.OverflowError}) {
		panic(e)
	}
	return c
}

// times reads texts, or numbers that count from 1970 to after 1971, as times. It gives nil for anything else.
func (o jsonOptions) times(t *py.Thread, c *column.Column) *column.Column {
	if c.Len() == 0 || c.Type.Kind == column.Bool {
		return nil
	}
	if !c.Type.IsNumeric() {
		c = cmp.Or(attempt(t, func() *column.Column { return c.Cast(t, column.Ints) }), c)
	}
	parse := func(p pdtime.Parser) *column.Column {
		return attempt(t, func() *column.Column { return parseTimes(t, p, c) })
	}
	switch present := c.Present(); {
	case c.Type.Kind == column.Str && !slices.ContainsFunc(present, isWords):
		return parse(pdtime.Parser{Format: o.layout(t, c)})
	case c.Type.Kind == column.Object && len(present) > 0 && !slices.ContainsFunc(present, isWords):
		panic(py.Unsupported("reading a mixture of texts and numbers as times"))
	case !c.Type.IsNumeric() && len(present) > 0:
		return nil
	}
	const year = 365 * 24 * 3600
	units := []pdtime.Unit{pdtime.Second, pdtime.Milli, pdtime.Micro, pdtime.Nano}
	if !py.IsNone(o.dateUnit) {
		units = []pdtime.Unit{pdtime.ToUnit(t, o.dateUnit)}
	}
	numbers := each(c.Present(), t.ToFloat)
	if slices.ContainsFunc(numbers, func(x float64) bool { return x <= year*math.Pow(1000, float64(units[0])) }) {
		return nil
	}
	for _, unit := range units { // the first in which they all fit the years of a nanosecond's range
		if !slices.ContainsFunc(numbers, func(x float64) bool { return x*math.Pow(1000, float64(pdtime.Nano-unit)) >= math.MaxInt64 }) {
			return parse(pdtime.Parser{Unit: py.Str(unit.String())})
		}
	}
	panic(py.Unsupported("reading these numbers as times"))
}

var (
	letterRuns = pytime.Pattern(`[\pL_]+`)
	dateWord   = pytime.Pattern(`(?i)^(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?|` +
		`(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?|[tzq]|[ap]m|utc|gmt|st|nd|rd|th|of|at)$`)
)

// isWords reports whether a value plainly is no date. Labels and names mostly are such.
func isWords(v py.Value) bool {
	text, isText := v.(py.Str)
	if !isText || text == "" {
		return isListLike(v)
	}
	return !strings.ContainsAny(string(text), "0123456789") ||
		slices.ContainsFunc(letterRuns().FindAllString(string(text), -1), func(word string) bool { return !dateWord().MatchString(word) })
}

// layout is the format of to_datetime that pandas settles on: that of the first text if it suits them all, or else "mixed".
func (jsonOptions) layout(t *py.Thread, c *column.Column) string {
	if t.Recover(func() { parseTimes(t, pdtime.Parser{}, c) }) != nil {
		return "mixed"
	}
	return ""
}

// guessed makes numbers of texts that all spell one, and integers of floats that are all whole.
func guessed(t *py.Thread, c *column.Column) *column.Column {
	if c.Type.Kind != column.Str && c.Type.Kind != column.Object && c.Type.Kind != column.Float {
		return c
	}
	floats := attempt(t, func() *column.Column { return c.Cast(t, column.Floats) })
	if floats == nil {
		return c
	}
	isWhole := func(v py.Value) bool { _, ok := column.Ints.Hold(t, v); return ok }
	if c.Len() == 0 || slices.ContainsFunc(floats.Cells(), func(v py.Value) bool { return !isWhole(v) }) {
		return floats
	}
	return cmp.Or(attempt(t, func() *column.Column { return c.Cast(t, column.Ints) }), floats)
}

func (o jsonOptions) column(t *py.Thread, label py.Value, c *column.Column, dates bool) *column.Column {
	if slices.ContainsFunc(c.Cells(), func(v py.Value) bool { _, big := v.(*py.BigInt); return big }) {
		panic(py.Unsupported("read_json of an integer past 64 bits"))
	}
	dtype := o.dtype
	if dict, ok := dtype.(*py.Dict); ok && dict.Size() > 0 {
		dtype = nameOr(dict.Get(t, label), py.True)
	}
	switch {
	case py.IsNone(dtype) || dtype == py.Value(py.True):
	case !t.Truth(dtype):
		return c.Map(c.Type, func(v py.Value) py.Value { return nameOr(v, scalar.NaN) })
	case !dates:
		return cmp.Or(attempt(t, func() *column.Column { return astype(t, c, dtype) }), c)
	}
	if dates {
		if times := o.times(t, c); times != nil {
			return times
		}
	}
	return guessed(t, c)
}

func (o jsonOptions) axis(t *py.Thread, ix *Index, onlyTimes bool) *Index {
	if ix.ranged || ix.isMulti() {
		return ix
	}
	if times := o.times(t, ix.flat); times != nil {
		return indexOf(times, ix.name())
	} else if onlyTimes {
		return ix
	}
	return indexOf(guessed(t, ix.flat), ix.name())
}

func readJSON(t *py.Thread, a py.Args) py.Value {
	o := jsonOptions{a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9]}
	v := o.table(t)
	f := v.frame().shallow()
	if py.IsNone(o.convertAxes) || t.Truth(o.convertAxes) {
		f.index, f.columns = o.axis(t, f.index, o.orient == py.Str("split")), o.axis(t, f.columns, false)
	}
	_, isSeries := v.(*Series)
	for j, c := range f.cols {
		label := f.columns.label(j)
		dates := o.holdsDates(t, label)
		if isSeries {
			dates = t.Truth(o.convertDates) && (py.IsNone(o.dtype) || py.IsMapping(o.dtype) || o.dtype == py.Value(py.True))
		}
		f.cols[j] = o.column(t, label, c, dates)
	}
	return v.from(f)
}
