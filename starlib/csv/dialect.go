// Package csv is Python's csv module. The standard library's reader and writer have no
// escape character or quoting modes, and differ on blank lines and stray quotes.
package csv

import (
	"unicode/utf8"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

const (
	quoteMinimal = iota
	quoteAll
	quoteNonNumeric
	quoteNone
	quoteStrings
	quoteNotNull
)

// unset stands for a quote or escape character of None.
const unset rune = -1

var errorType = py.NewException("_csv.Error", py.ExceptionType)

// dialect is a checked set of formatting parameters.
type dialect struct {
	py.Base
	settings                       *py.Dict
	delimiter, quote, escape       rune
	terminator                     string
	quoting                        int
	doubleQuote, skipSpace, strict bool
}

var dialectType = py.NewType("_csv.Dialect", nil)

func (*dialect) Class() *py.Type                           { return dialectType }
func (d *dialect) Attr(_ *py.Thread, name string) py.Value { return d.settings.GetStr(name) }

// registry is what a run has registered.
type registry struct {
	dialects   py.Dict
	fieldLimit int
}

func excelSettings() *py.Dict {
	settings := py.NewDict()
	settings.SetStr("delimiter", py.Str(","))
	settings.SetStr("quotechar", py.Str(`"`))
	settings.SetStr("escapechar", py.None)
	settings.SetStr("doublequote", py.True)
	settings.SetStr("skipinitialspace", py.False)
	settings.SetStr("lineterminator", py.Str("\r\n"))
	settings.SetStr("quoting", py.Int(quoteMinimal))
	settings.SetStr("strict", py.False)
	return settings
}

// newDialect starts from a name, an object or nil, and applies keyword arguments.
func newDialect(t *py.Thread, base, overrides py.Value) *dialect {
	if name, ok := py.As[py.Str](base); ok {
		base = registered(t, name)
	}
	given, settings := overrides.(*py.Dict).Clone(), excelSettings()
	for _, name := range given.StrKeys() {
		if settings.GetStr(name) == nil {
			panic(py.TypeError.Errorf("'%s' is an invalid keyword argument for this function", name))
		}
	}
	for _, name := range settings.StrKeys() {
		if given.GetStr(name) == nil && !py.IsNone(base) {
			if v := t.LookupAttr(base, name); v != nil {
				given.SetStr(name, v)
			}
		}
	}
	settings.Update(t, given)
	on := func(name string) bool { return t.Truth(settings.GetStr(name)) }
	d := &dialect{
		settings: settings, delimiter: character(settings, "delimiter", ""),
		escape: character(settings, "escapechar", " or None"), quote: character(settings, "quotechar", " or None"),
		doubleQuote: on("doublequote"), skipSpace: on("skipinitialspace"), strict: on("strict"),
	}
	terminator, ok := py.As[py.Str](settings.GetStr("lineterminator"))
	if !ok {
		panic(py.TypeError.Errorf(`"lineterminator" must be a string`))
	}
	if d.quote == unset && given.GetStr("quoting") == nil {
		settings.SetStr("quoting", py.Int(quoteNone))
	}
	switch quoting, ok := settings.GetStr("quoting").(py.Int); {
	case !ok:
		panic(py.TypeError.Errorf(`"quoting" must be an integer`))
	case quoting < 0 || quoting > quoteNotNull:
		panic(py.TypeError.Errorf(`bad "quoting" value`))
	case d.quote == unset && quoting != quoteNone:
		panic(py.TypeError.Errorf("quotechar must be set if quoting enabled"))
	default:
		d.terminator, d.quoting = string(terminator), int(quoting)
	}
	return d
}

func character(settings *py.Dict, name, orNone string) rune {
	v := settings.GetStr(name)
	text, ok := py.As[py.Str](v)
	switch {
	case orNone != "" && py.IsNone(v):
		return unset
	case !ok:
		panic(py.TypeError.Errorf(`"%s" must be string%s, not %s`, name, orNone, py.TypeName(v)))
	case utf8.RuneCountInString(string(text)) != 1:
		panic(py.TypeError.Errorf(`"%s" must be a 1-character string`, name))
	}
	return []rune(text)[0]
}

func registered(t *py.Thread, name py.Value) py.Value {
	if d := py.State[registry](t).dialects.Get(t, name); d != nil {
		return d
	}
	panic(errorType.Errorf("unknown dialect"))
}

// Module builds csv.
func Module(m *py.Module) {
	m.Add(errorType, dictReaderType, dictWriterType, snifferType)
	for value, name := range []string{"MINIMAL", "ALL", "NONNUMERIC", "NONE", "STRINGS", "NOTNULL"} {
		m.Set("QUOTE_"+name, py.Int(value))
	}
	known := py.State[registry](m.Thread)
	known.fieldLimit = 128 << 10
	defineDialects(m, known)
	m.Func("reader(csvfile, /, dialect=?, **fmtparams)", func(t *py.Thread, a py.Args) py.Value { return newReader(t, a[0], a[1], a[2]) })
	m.Func("writer(csvfile, /, dialect=?, **fmtparams)", func(t *py.Thread, a py.Args) py.Value { return newWriter(t, a[0], a[1], a[2]) })
	m.Func("register_dialect(name, dialect=?, /, **fmtparams)", func(t *py.Thread, a py.Args) py.Value {
		known.dialects.SetStr(t.ToStr(a[0]), newDialect(t, a[1], a[2]))
		return py.None
	})
	m.Func("unregister_dialect(name)", func(t *py.Thread, a py.Args) py.Value {
		registered(t, a[0])
		known.dialects.Delete(t, a[0])
		return py.None
	})
	m.Func("get_dialect(name)", func(t *py.Thread, a py.Args) py.Value { return registered(t, a[0]) })
	m.Func("list_dialects()", func(*py.Thread, py.Args) py.Value { return py.NewList(known.dialects.Keys()...) })
	m.Func("field_size_limit(new_limit=?)", func(t *py.Thread, a py.Args) py.Value {
		old := known.fieldLimit
		if a[0] != nil {
			known.fieldLimit = t.ToInt(a[0])
		}
		return py.Int(old)
	})
	m.Lacks("")
}

// defineDialects makes the classes that a script may extend.
func defineDialects(m *py.Module, known *registry) {
	t := m.Thread
	class := func(name string, members *py.Dict, bases ...*py.Type) *py.Type {
		members.SetStr("__module__", py.Str("csv"))
		c := t.NewClass(name, bases, members)
		m.Add(c)
		return c
	}
	blank, excel, tab, unix := py.NewDict(), excelSettings(), py.NewDict(), py.NewDict()
	excel.Delete(t, py.Str("strict"))
	for _, name := range excel.StrKeys() {
		blank.SetStr(name, py.None)
	}
	tab.SetStr("delimiter", py.Str("\t"))
	unix.SetStr("lineterminator", py.Str("\n"))
	unix.SetStr("quoting", py.Int(quoteAll))
	base := class("excel", excel, class("Dialect", blank))
	classes := []*py.Type{base, class("excel_tab", tab, base), class("unix_dialect", unix, base)}
	for i, name := range []string{"excel", "excel-tab", "unix"} {
		known.dialects.SetStr(name, newDialect(t, classes[i], py.NewDict()))
	}
}
