package frame

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
)

// deliver returns a text, or writes it to a buffer if one is given.
func deliver(t *py.Thread, text string, buffer py.Value) py.Value {
	if py.IsNone(buffer) {
		return py.Str(text)
	}
	t.CallMethod(inMemory(buffer), "write", py.Str(text))
	return py.None
}

func inMemory(buffer py.Value) py.Value {
	if py.TypeOf(buffer).Name != "StringIO" {
		panic(py.Unsupported("a file, or anything but an io.StringIO,"))
	}
	return buffer
}

// csvCells returns a column as to_csv hands it to the writer. a holds na_rep, float_format, date_format and decimal.
func csvCells(t *py.Thread, c *column.Column, a py.Args) []py.Value {
	cells := c.Cells()
	if c.Type.IsTemporal() && (py.IsNone(a[2]) || c.Type.Kind == column.TimeDelta) {
		cells = c.Texts(t)
	}
	return each(cells, func(v py.Value) py.Value {
		switch {
		case column.IsNA(v):
			return a[0]
		case c.Type.Kind == column.DateTime && !py.IsNone(a[2]):
			return t.CallMethod(v, "strftime", a[2])
		case c.Type.Kind != column.Float || py.IsNone(a[1]) && a[3] == py.Str("."):
			return scalar.Native(v)
		case py.IsCallable(a[1]):
			v = t.Call(a[1], v)
		case strings.Contains(t.Str(a[1]), "{"):
			v = t.CallMethod(a[1], "format", v)
		case !py.IsNone(a[1]):
			v = t.Binary(py.Mod, a[1], v)
		}
		return py.Str(strings.Replace(t.Str(v), ".", arg.Str(a[3]), 1))
	})
}

func defineCSVWriter(d py.Table[table]) {
	d.Method("to_csv(path_or_buf=None, sep=',', *, columns=None, header=True, index=True, index_label=None, na_rep='', float_format=None, "+
		`date_format=None, decimal='.', quoting=None, quotechar='"', lineterminator=None, doublequote=True, escapechar=None, encoding=None, line_terminator=None)`,
		func(t *py.Thread, v table, a py.Args) py.Value {
			f := v.frame()
			if f = f.takeColumns(f.placesOf(t, a[2])); f.columns.isMulti() {
				panic(py.Unsupported("to_csv of columns with several levels"))
			}
			f.columns.requireNoGroupKeys(t)
			cols, header := f.cols, f.columns.flat.Cells()
			if isListLike(a[3]) {
				if header = arg.Items(t, a[3]); len(header) != len(cols) {
					panic(py.ValueError.Errorf("Writing %d cols but got %d aliases", len(cols), len(header)))
				}
			}
			if t.Truth(a[4]) {
				names := each(f.index.names, func(name py.Value) py.Value { return nameOr(name, py.Str("")) })
				if a[5] == py.Value(py.False) {
					names = nil
				} else if !py.IsNone(a[5]) {
					names = itemsOf(t, a[5])
				}
				cols, header = slices.Concat(f.index.levels, cols), slices.Concat(names, header)
			}
			buffer := t.CallMethod(t.Import("io"), "StringIO")
			writer := t.CallKw(t.GetAttr(t.Import("csv"), "writer"), []py.Value{buffer}, []py.Keyword{
				{Name: "delimiter", Value: a[1]}, {Name: "quoting", Value: nameOr(a[10], py.Int(0))}, {Name: "quotechar", Value: a[11]},
				{Name: "lineterminator", Value: nameOr(a[12], nameOr(a[16], py.Str("\n")))}, {Name: "doublequote", Value: a[13]}, {Name: "escapechar", Value: a[14]},
			})
			if t.Truth(a[3]) {
				t.CallMethod(writer, "writerow", py.Tuple(header))
			}
			cells := each(cols, func(c *column.Column) []py.Value { return csvCells(t, c, a[6:]) })
			for i := range f.index.len() {
				t.CallMethod(writer, "writerow", py.Tuple(each(cells, func(of []py.Value) py.Value { return of[i] })))
			}
			return deliver(t, t.Str(t.CallMethod(buffer, "getvalue")), a[0])
		})
}

var (
	emptyDataError = py.NewException("pandas.errors.EmptyDataError", py.ValueError)
	parserError    = py.NewException("pandas.errors.ParserError", py.ValueError)
)

const readCSVSignature = "read_csv(filepath_or_buffer, *, sep=',', delimiter=None, header='infer', names=None, index_col=None, usecols=None, " +
	"dtype=None, converters=None, skipinitialspace=False, skiprows=None, nrows=None, na_values=None, keep_default_na=True, na_filter=True, " +
	`parse_dates=None, date_format=None, dayfirst=False, thousands=None, decimal='.', quotechar='"', comment=None, encoding=None, engine=None, low_memory=True, ` +
	"infer_datetime_format=None, delim_whitespace=False)"

// csvOptions names the arguments of read_csv.
type csvOptions struct {
	buffer, sep, delimiter, header, names, indexCol, useCols, dtype, converters, skipSpace, skipRows, rows, naValues,
	defaultNA, naFilter, parseDates, dateFormat, dayFirst, thousands, decimal, quote, comment py.Value
}

// records splits the text into rows of fields, leaving out blank lines.
func (o csvOptions) records(t *py.Thread) (rows [][]string) {
	text, sep := strings.TrimPrefix(t.ToStr(t.CallMethod(inMemory(o.buffer), "read")), "\ufeff"), nameOr(o.delimiter, o.sep)
	quoted := strings.Contains(text, t.Str(o.quote))
	bySpace := sep == py.Str(`\s+`)
	if !py.IsInstance(sep, py.StrType) || t.Len(sep) != 1 && (!bySpace || quoted) || quoted && (!py.IsNone(o.comment) || !py.IsNone(o.skipRows)) {
		panic(py.Unsupported("read_csv with the separator %s and these options", t.Repr(sep)))
	}
	lines := strings.SplitAfter(text, "\n")
	if !py.IsNone(o.skipRows) {
		lines = lines[min(arg.Int(t, o.skipRows), len(lines)):]
	}
	for i, line := range lines {
		if !py.IsNone(o.comment) {
			lines[i], _, _ = strings.Cut(line, arg.Str(o.comment))
		}
		if bySpace {
			lines[i], sep = strings.Join(strings.Fields(lines[i]), " "), py.Str(" ")
		}
	}
	reader := t.CallKw(t.GetAttr(t.Import("csv"), "reader"), []py.Value{py.StrList(lines)},
		[]py.Keyword{{Name: "delimiter", Value: sep}, {Name: "quotechar", Value: o.quote}, {Name: "skipinitialspace", Value: o.skipSpace}})
	for row := range t.Each(reader) {
		line := lines[t.ToInt(t.GetAttr(reader, "line_num"))-1]
		if fields := t.ToStrs(row); len(fields) > 1 || strings.TrimSpace(line) != "" {
			rows = append(rows, fields)
		}
	}
	if strings.Count(text, t.Str(o.quote))%2 == 1 {
		panic(py.Unsupported("read_csv of a text with an unpaired quote"))
	}
	return rows
}

// headings takes the names of the columns from the rows, or from the options.
func (o csvOptions) headings(t *py.Thread, rows [][]string) ([]py.Value, [][]string) {
	if len(rows) == 0 && py.IsNone(o.names) {
		panic(emptyDataError.Errorf("No columns to parse from file"))
	}
	if o.header == py.Str("infer") {
		o.header = map[bool]py.Value{true: py.Int(0), false: py.None}[py.IsNone(o.names)]
	}
	var names []py.Value
	if !py.IsNone(o.header) {
		at := t.Position(o.header, len(rows), "header")
		for j, name := range rows[at] {
			if name == "" {
				name = "Unnamed: " + t.Str(py.Int(j))
			}
			label := py.Value(py.Str(name))
			for n := 1; slices.Contains(names, label); n++ {
				label = py.Str(name + "." + t.Str(py.Int(n)))
			}
			names = append(names, label)
		}
		rows = rows[at+1:]
	} else if py.IsNone(o.names) {
		names = column.Counting(0, 1, len(rows[0])).Cells()
	}
	if !py.IsNone(o.names) {
		names = arg.Items(t, o.names)
	}
	return names, rows
}

// forColumn returns an option that may be a dict by the name or the position of a column.
func forColumn(t *py.Thread, option, name py.Value, j int) py.Value {
	if dict, ok := option.(*py.Dict); ok {
		return nameOr(dict.Get(t, name), nameOr(dict.Get(t, py.Int(j)), py.None))
	}
	return option
}

func (o csvOptions) column(t *py.Thread, name py.Value, j int, fields []string) *column.Column {
	if converter := forColumn(t, o.converters, name, j); !py.IsNone(converter) {
		return column.Infer(t, each(fields, func(field string) py.Value { return t.Call(converter, py.Str(field)) }))
	}
	var gaps []string
	if t.Truth(o.defaultNA) {
		if t.Truth(o.naFilter) && py.IsNone(o.naValues) && slices.Contains(fields, "None") {
			version.Stop(t, "whether read_csv takes the word None as missing", `pass na_values=["None"] if it should, or else keep_default_na=False`)
		}
		gaps = strings.Split("|#N/A|#N/A N/A|#NA|-1.#IND|-1.#QNAN|-NaN|-nan|1.#IND|1.#QNAN|<NA>|N/A|NA|NULL|NaN|None|n/a|nan|null", "|")
	}
	if own := forColumn(t, o.naValues, name, j); !py.IsNone(own) {
		gaps = append(gaps, each(itemsOf(t, own), t.Str)...)
	}
	text := column.New(column.Strs, each(fields, func(field string) py.Value {
		if t.Truth(o.naFilter) && slices.Contains(gaps, field) {
			return scalar.NaN
		}
		return py.Str(field)
	}))
	if dates := o.parseDates; isListLike(dates) && (t.Contains(dates, name) || t.Contains(dates, py.Int(j))) {
		p := pdtime.Parser{DayFirst: t.Truth(o.dayFirst), Format: t.Str(nameOr(forColumn(t, o.dateFormat, name, j), py.Str("")))}
		t.Catch(py.ValueError, func() { text = parseTimes(t, p, text) })
		return text
	}
	dtype := forColumn(t, o.dtype, name, j)
	if py.IsNone(dtype) {
		return o.inferred(t, text)
	}
	to := column.ParseDType(t, dtype)
	if to.IsNumeric() && (to.Kind != column.Int || !to.Masked) {
		if text = o.inferred(t, text); text.Type.Kind == column.Str {
			panic(py.ValueError.Errorf("could not convert the column %s to %s", t.Repr(name), to.Name(t)))
		}
	}
	return construct(t, text, to)
}

// inferred reads a column of texts as numbers or as bools, if all of them are.
func (o csvOptions) inferred(t *py.Thread, text *column.Column) *column.Column {
	if text.Len() == 0 {
		return column.New(column.Objects, nil)
	}
	var marks []string
	if !py.IsNone(o.thousands) {
		marks = []string{arg.Str(o.thousands), ""}
	}
	plain := strings.NewReplacer(append(marks, arg.Str(o.decimal), ".", ".", "?")...)
	read := func(parse func(field string) py.Value) []py.Value {
		return text.MapPresent(column.Objects, func(v py.Value) py.Value { return parse(t.ToStr(v)) }).Cells()
	}
	if cells := read(func(field string) py.Value { return parseNumber(t, plain.Replace(field)) }); !slices.Contains(cells, nil) {
		return numbers(t, cells)
	}
	bools := map[string]py.Value{"true": py.True, "false": py.False}
	if cells := read(func(field string) py.Value { return bools[strings.ToLower(field)] }); !slices.Contains(cells, nil) {
		return column.Infer(t, cells)
	}
	return text
}

func readCSV(t *py.Thread, a py.Args) py.Value {
	o := csvOptions{a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12], a[13], a[14], a[15], a[16], a[17], a[18], a[19], a[20], a[21]}
	if t.Truth(a[len(a)-1]) {
		o.sep = py.Str(`\s+`)
	}
	if o.parseDates == py.Value(py.True) || py.IsCallable(o.useCols) || isListLike(o.skipRows) || isListLike(o.header) {
		panic(py.Unsupported("this form of parse_dates, usecols, skiprows or header"))
	}
	names, rows := o.headings(t, o.records(t))
	if !py.IsNone(o.rows) {
		rows = rows[:min(arg.Int(t, o.rows), len(rows))]
	}
	if long := slices.IndexFunc(rows, func(row []string) bool { return len(row) > len(names) }); long == 0 || long > 0 && !py.IsNone(o.useCols) {
		panic(py.Unsupported("read_csv of rows with more fields than the header"))
	} else if long > 0 {
		panic(parserError.Errorf("Error tokenizing data. C error: Expected %d fields in line %d, saw %d\n", len(names), long+2, len(rows[long])))
	}
	used := column.Where(len(names), func(j int) bool {
		return py.IsNone(o.useCols) || t.Contains(o.useCols, names[j]) || t.Contains(o.useCols, py.Int(j))
	})
	if !py.IsNone(o.useCols) && len(used) != t.Len(o.useCols) {
		panic(py.ValueError.Errorf("Usecols do not match columns"))
	}
	f := &Frame{index: rangeIndex(len(rows)), columns: labelled(t, pickAt(names, used)), cols: each(used, func(j int) *column.Column {
		return o.column(t, names[j], j, each(rows, func(row []string) string {
			if j < len(row) {
				return row[j]
			}
			return ""
		}))
	})}
	if py.IsNone(o.indexCol) || o.indexCol == py.Value(py.False) {
		return f
	}
	f = f.setIndex(t, py.NewList(each(itemsOf(t, o.indexCol), func(key py.Value) py.Value {
		if _, ok := key.(py.Int); ok {
			return f.columns.GetItem(t, key)
		}
		return key
	})...), true, false)
	if strings.HasPrefix(t.Str(f.index.name()), "Unnamed: ") {
		f.index = f.index.named(py.None)
	}
	return f
}
