package csv

import (
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

type writer struct {
	py.Base
	*dialect
	write py.Value
}

var writerType = py.NewType("_csv.writer", (*writer)(nil))

func newWriter(t *py.Thread, file, base, overrides py.Value) *writer {
	write := t.LookupAttr(file, "write")
	if write == nil {
		panic(py.TypeError.Errorf(`argument 1 must have a "write" method`))
	}
	return &writer{write: write, dialect: newDialect(t, base, overrides)}
}

func isNumber(v py.Value) bool {
	_, number := py.As[py.Floater](v)
	return number || py.AsInteger(v) != nil
}

// alwaysQuotes reports whether the quoting mode asks for quotes round v, whatever its text.
func (w *writer) alwaysQuotes(v py.Value) bool {
	switch w.quoting {
	case quoteNonNumeric:
		return !isNumber(v)
	case quoteStrings:
		return py.IsInstance(v, py.StrType)
	case quoteNotNull:
		return !py.IsNone(v)
	}
	return w.quoting == quoteAll
}

func (w *writer) field(t *py.Thread, v py.Value, alone bool) string {
	text, quoted := py.Str(""), w.alwaysQuotes(v)
	if s, ok := py.As[py.Str](v); ok {
		text = s
	} else if !py.IsNone(v) {
		text = py.Str(t.Str(v))
	}
	if spaced := w.delimiter == ' ' && w.skipSpace; text == "" && (alone || spaced) {
		if w.quoting == quoteNone || py.IsNone(v) && (w.quoting == quoteStrings || w.quoting == quoteNotNull) {
			if spaced {
				panic(errorType.Errorf("empty field must be quoted if delimiter is a space and skipinitialspace is true"))
			}
			panic(errorType.Errorf("single empty field record must be quoted"))
		}
		quoted = true
	}
	var out []rune
	for _, c := range text {
		switch {
		case c != w.delimiter && c != w.escape && c != w.quote && !endsRecord(c) && !strings.ContainsRune(w.terminator, c):
		case w.quoting != quoteNone && c == w.quote && w.doubleQuote:
			out, quoted = append(out, c), true
		case w.quoting != quoteNone && c != w.quote && c != w.escape:
			quoted = true
		case w.escape == unset:
			panic(errorType.Errorf("need to escape, but no escapechar set"))
		default:
			out = append(out, w.escape)
		}
		out = append(out, c)
	}
	if quoted {
		return string(w.quote) + string(out) + string(w.quote)
	}
	return string(out)
}

func (w *writer) writeRow(t *py.Thread, row py.Value) py.Value {
	if !py.IsIterable(row) {
		panic(errorType.Errorf("iterable expected, not %s", py.TypeName(row)))
	}
	items := t.Items(row)
	fields := make([]string, len(items))
	for i, v := range items {
		fields[i] = w.field(t, v, len(items) == 1)
	}
	return t.Call(w.write, py.Str(strings.Join(fields, string(w.delimiter))+w.terminator))
}

type rowWriter interface {
	writeRow(t *py.Thread, row py.Value) py.Value
}

func defineWriting(c *py.Type) {
	d := py.Members[rowWriter](c)
	d.Method("writerow(rowdict)", func(t *py.Thread, w rowWriter, a py.Args) py.Value { return w.writeRow(t, a[0]) })
	d.Method("writerows(rowdicts)", func(t *py.Thread, w rowWriter, a py.Args) py.Value {
		for row := range t.Each(a[0]) {
			w.writeRow(t, row)
		}
		return py.None
	})
}

func (*writer) Class() *py.Type { return writerType }

func (*writer) Define(c *py.Type) {
	defineWriting(c)
	d := py.Members[*writer](c)
	d.Property("dialect", func(_ *py.Thread, w *writer) py.Value { return w.dialect })
	d.Lacks("")
}

type dictWriter struct {
	py.Base
	rows           *writer
	names, restVal py.Value
	refuseExtras   bool
}

var dictWriterType = py.NewType("csv.DictWriter", (*dictWriter)(nil))

func (w *dictWriter) writeRow(t *py.Thread, record py.Value) py.Value {
	if w.refuseExtras {
		known := py.NewSet(t, t.Items(w.names)...)
		var extras []string
		for key := range t.Each(t.CallMethod(record, "keys")) {
			if !known.Contains(t, key) {
				extras = append(extras, t.Repr(key))
			}
		}
		if len(extras) > 0 { // Python lists them in an order that varies
			panic(py.ValueError.Errorf("dict contains fields not in fieldnames: %s", strings.Join(extras, ", ")))
		}
	}
	var row py.Tuple
	for name := range t.Each(w.names) {
		row = append(row, t.CallMethod(record, "get", name, w.restVal))
	}
	return w.rows.writeRow(t, row)
}

func (*dictWriter) Class() *py.Type { return dictWriterType }

func (*dictWriter) Define(c *py.Type) {
	defineWriting(c)
	d := py.Members[*dictWriter](c)
	d.New("(f, fieldnames, restval='', extrasaction='raise', dialect='excel', **kwds)", func(t *py.Thread, a py.Args) py.Value {
		action := strings.ToLower(t.ToStr(a[3]))
		if action != "raise" && action != "ignore" {
			panic(py.ValueError.Errorf("extrasaction (%s) must be 'raise' or 'ignore'", action))
		}
		return &dictWriter{rows: newWriter(t, a[0], a[4], a[5]), names: fieldNames(t, a[1]), restVal: a[2], refuseExtras: action == "raise"}
	})
	d.Method("writeheader()", func(t *py.Thread, w *dictWriter, _ py.Args) py.Value { return w.rows.writeRow(t, w.names) })
	d.Settable("fieldnames", func(_ *py.Thread, w *dictWriter) py.Value { return w.names },
		func(_ *py.Thread, w *dictWriter, v py.Value) { w.names = v })
	d.Property("writer", func(_ *py.Thread, w *dictWriter) py.Value { return w.rows })
	d.Lacks("extrasaction restval")
}
