package csv

import "github.com/starflow-etl/starflow/internal/lang/py"

// The marks that a reader gives besides characters.
const (
	endOfLine rune = -2 - iota // after each item of the source, whether or not it ends in a newline
	endOfData
)

type reader struct {
	py.Base
	*dialect
	t       *py.Thread
	lines   py.Iterator
	lineNum int
	rest    []rune // of the current line, with its endOfLine
	field   []rune
}

var readerType = py.NewType("_csv.reader", (*reader)(nil))

func newReader(t *py.Thread, source, base, overrides py.Value) *reader {
	return &reader{t: t, lines: t.Iter(source), dialect: newDialect(t, base, overrides)}
}

func (r *reader) read() rune {
	if len(r.rest) == 0 {
		line, ok := r.lines.Next(r.t)
		if !ok {
			return endOfData
		}
		text, ok := py.As[py.Str](line)
		if !ok {
			panic(errorType.Errorf("iterator should return strings, not %s (the file should be opened in text mode)", py.TypeName(line)))
		}
		r.rest = append([]rune(text), endOfLine)
		r.lineNum++
	}
	c := r.rest[0]
	r.rest = r.rest[1:]
	return c
}

func endsRecord(c rune) bool { return c == '\n' || c == '\r' || c < 0 }

func (r *reader) isQuote(c rune) bool { return c == r.quote && r.quoting != quoteNone }

func (r *reader) add(c rune) {
	if limit := py.State[registry](r.t).fieldLimit; len(r.field) >= limit {
		panic(errorType.Errorf("field larger than field limit (%d)", limit))
	}
	r.field = append(r.field, c)
}

// addEscaped adds the character after an escape, and returns it.
func (r *reader) addEscaped() rune {
	c := r.read()
	if c == endOfLine {
		r.add('\n')
	} else {
		r.add(c)
	}
	return c
}

// bare reads the unquoted part of a field from c on, and returns what ends it.
func (r *reader) bare(c rune) rune {
	continued := false // an escaped line break carries the field on to the next line
	for ; ; c = r.read() {
		switch {
		case c == endOfLine && continued:
		case endsRecord(c):
			return c
		case c == r.escape:
			c = r.addEscaped()
			continued = c == '\n' || c == '\r'
		case c == r.delimiter:
			return c
		default:
			r.add(c)
		}
	}
}

// quoted reads what follows an opening quote, and returns what ends the field.
func (r *reader) quoted() rune {
	for {
		switch c := r.read(); {
		case c == endOfData:
			return c
		case c == endOfLine:
		case c == r.escape:
			r.addEscaped()
		case !r.isQuote(c):
			r.add(c)
		case !r.doubleQuote:
			return r.bare(r.read())
		default:
			switch c = r.read(); {
			case r.isQuote(c):
				r.add(c)
			case c == r.delimiter || endsRecord(c):
				return c
			case r.strict:
				panic(errorType.Errorf("'%c' expected after '%c'", r.delimiter, r.quote))
			default:
				r.add(c)
				return r.bare(r.read())
			}
		}
	}
}

// readField reads the field that starts with c.
func (r *reader) readField(c rune) (field py.Value, after rune) {
	for r.field = r.field[:0]; c == ' ' && r.skipSpace; {
		c = r.read()
	}
	if r.isQuote(c) {
		after = r.quoted()
	} else {
		after = r.bare(c)
	}
	if after == endOfData && r.strict {
		panic(errorType.Errorf("unexpected end of data"))
	}
	if field = py.Str(r.field); r.quoting == quoteNonNumeric && len(r.field) > 0 && !r.isQuote(c) {
		field = r.t.Call(py.FloatType, field)
	}
	return field, after
}

func (r *reader) Next(*py.Thread) (py.Value, bool) {
	r.rest = nil
	c, row := r.read(), py.NewList()
	if c == endOfData {
		return nil, false
	}
	for more := !endsRecord(c); more; {
		var field py.Value
		field, c = r.readField(c)
		row.Items = append(row.Items, field)
		if more = !endsRecord(c); more {
			c = r.read()
		}
	}
	for ; c >= 0; c = r.read() {
		if !endsRecord(c) {
			panic(errorType.Errorf("new-line character seen in unquoted field - do you need to open the file with newline=''?"))
		}
	}
	return row, true
}

func (*reader) Class() *py.Type { return readerType }

func (*reader) Define(c *py.Type) {
	d := py.Members[*reader](c)
	d.Property("line_num", func(_ *py.Thread, r *reader) py.Value { return py.Int(r.lineNum) })
	d.Property("dialect", func(_ *py.Thread, r *reader) py.Value { return r.dialect })
	d.Lacks("")
}

type dictReader struct {
	py.Base
	rows                    *reader
	names, restKey, restVal py.Value
}

var dictReaderType = py.NewType("csv.DictReader", (*dictReader)(nil))

// fieldNames keeps the names that a script gave, but reads an iterator to its end.
func fieldNames(t *py.Thread, names py.Value) py.Value {
	if _, once := py.As[py.Iterator](names); once {
		return py.NewList(t.Items(names)...)
	}
	return names
}

func (r *dictReader) header(t *py.Thread) py.Value {
	if py.IsNone(r.names) {
		if row, ok := r.rows.Next(t); ok {
			r.names = row
		}
	}
	return r.names
}

func (r *dictReader) Next(t *py.Thread) (py.Value, bool) {
	r.header(t)
	for row := range t.Each(r.rows) {
		fields := row.(*py.List).Items
		if len(fields) == 0 {
			continue
		}
		record, names := py.NewDict(), t.Items(r.names)
		for i, name := range names {
			if i < len(fields) {
				record.Set(t, name, fields[i])
			} else {
				record.Set(t, name, r.restVal)
			}
		}
		if len(fields) > len(names) {
			record.Set(t, r.restKey, py.NewList(fields[len(names):]...))
		}
		return record, true
	}
	return nil, false
}

func (*dictReader) Class() *py.Type { return dictReaderType }

func (*dictReader) Define(c *py.Type) {
	d := py.Members[*dictReader](c)
	d.New("(f, fieldnames=None, restkey=None, restval=None, dialect='excel', **kwds)", func(t *py.Thread, a py.Args) py.Value {
		return &dictReader{rows: newReader(t, a[0], a[4], a[5]), names: fieldNames(t, a[1]), restKey: a[2], restVal: a[3]}
	})
	d.Settable("fieldnames", func(t *py.Thread, r *dictReader) py.Value { return r.header(t) },
		func(_ *py.Thread, r *dictReader, v py.Value) { r.names = v })
	d.Property("line_num", func(_ *py.Thread, r *dictReader) py.Value { return py.Int(r.rows.lineNum) })
	d.Property("reader", func(_ *py.Thread, r *dictReader) py.Value { return r.rows })
	d.Lacks("dialect restkey restval")
}
