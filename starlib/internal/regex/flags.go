package regex

import (
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// The flags, with Python's values.
const (
	IgnoreCase = 2
	Locale     = 4
	Multiline  = 8
	DotAll     = 16
	Unicode    = 32
	Verbose    = 64
	ASCII      = 256

	allFlags = IgnoreCase | Locale | Multiline | DotAll | Unicode | Verbose | ASCII
)

// flagNames is in the order in which a pattern's repr lists them.
var flagNames = [...]struct {
	bit    int
	letter rune
	name   string
}{
	{IgnoreCase, 'i', "IGNORECASE"}, {Locale, 'L', "LOCALE"}, {Multiline, 'm', "MULTILINE"}, {DotAll, 's', "DOTALL"},
	{Unicode, 'u', "UNICODE"}, {Verbose, 'x', "VERBOSE"}, {ASCII, 'a', "ASCII"},
}

func flagOf(letter rune) int {
	for _, f := range flagNames {
		if f.letter == letter {
			return f.bit
		}
	}
	return 0
}

func flagText(flags int) string {
	var names []string
	for _, f := range flagNames {
		if flags&f.bit != 0 {
			names = append(names, "re."+f.name)
		}
	}
	return strings.Join(names, "|")
}

// Flag is a re.RegexFlag: an int that shows its name.
type Flag struct {
	py.Base
	bits int
}

// FlagType is re.RegexFlag.
var FlagType = py.NewType("re.RegexFlag", Flag{}, py.IntType)

// DeclareFlags gives set each flag under its long and its short name.
func DeclareFlags(set func(name string, v py.Value)) {
	set("NOFLAG", Flag{})
	for _, f := range flagNames {
		set(f.name, Flag{bits: f.bit})
		set(strings.ToUpper(string(f.letter)), Flag{bits: f.bit})
	}
}

func (Flag) Class() *py.Type        { return FlagType }
func (f Flag) Underlying() py.Value { return py.Int(f.bits) }

func (f Flag) Repr(*py.Thread) string {
	switch {
	case f.bits == 0:
		return "re.NOFLAG"
	case f.bits&ASCII != 0 && f.bits != ASCII:
		return "re.ASCII|" + flagText(f.bits&^ASCII)
	}
	return flagText(f.bits)
}

func (f Flag) Str(t *py.Thread) string { return f.Repr(t) }

func (f Flag) Format(t *py.Thread, spec string) string { return t.Format(py.Str(f.Repr(t)), spec) }

func (f Flag) Binary(t *py.Thread, op py.Op, other py.Value, _ bool) py.Value {
	n, ok := py.AsInteger(other).(py.Int)
	if !ok || op != py.Or && op != py.And && op != py.Xor {
		return nil
	}
	return newFlag(t.ToInt(t.Binary(op, py.Int(f.bits), n)))
}

func (f Flag) Unary(_ *py.Thread, op py.Op) py.Value {
	if op == py.Invert {
		return Flag{bits: allFlags &^ f.bits}
	}
	return nil
}

func newFlag(bits int) Flag {
	if bits&^allFlags != 0 {
		panic(py.Unsupported("the regular expression flag %#x", bits&^allFlags))
	}
	return Flag{bits: bits}
}

func (Flag) Define(c *py.Type) {
	d := py.Members[Flag](c)
	d.New("(value)", func(t *py.Thread, a py.Args) py.Value { return newFlag(t.ToInt(a[0])) })
	d.Property("value", func(_ *py.Thread, f Flag) py.Value { return py.Int(f.bits) })
	DeclareFlags(d.Set)
}
