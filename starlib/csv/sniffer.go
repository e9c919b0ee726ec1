package csv

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// sniffer answers only where the sample leaves no doubt of what Python would guess.
type sniffer struct{ py.Base }

var snifferType = py.NewType("csv.Sniffer", (*sniffer)(nil))

func (*sniffer) Class() *py.Type { return snifferType }

func (*sniffer) Define(c *py.Type) {
	d := py.Members[*sniffer](c)
	d.New("()", func(*py.Thread, py.Args) py.Value { return &sniffer{} })
	d.Method("sniff(sample, delimiters=None)", func(t *py.Thread, _ *sniffer, a py.Args) py.Value {
		sample := t.ToStr(a[0])
		if strings.Count(sample, `"`) > 1 || strings.Count(sample, "'") > 1 {
			panic(py.Unsupported("sniffing a sample that has quotes"))
		}
		lines := strings.FieldsFunc(sample, func(r rune) bool { return r == '\n' || r == '\r' })
		delimiter := guessDelimiter(lines, func(c string) bool { return py.IsNone(a[1]) || t.Contains(a[1], py.Str(c)) })
		settings := py.NewDict()
		settings.SetStr("delimiter", py.Str(delimiter))
		settings.SetStr("doublequote", py.False)
		settings.SetStr("skipinitialspace", py.Bool(strings.Count(lines[0], delimiter) == strings.Count(lines[0], delimiter+" ")))
		return t.NewClass("dialect", []*py.Type{t.GetAttr(t.Import("csv"), "excel").(*py.Type)}, settings)
	})
	d.Lacks("has_header preferred")
}

// guessDelimiter finds the ASCII character that each of the first ten lines has equally often.
func guessDelimiter(lines []string, allowed func(string) bool) string {
	var steady []string
	seen := false
	for code := range rune(127) {
		c := string(code)
		if !allowed(c) || !slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, c) }) {
			continue
		}
		seen = true
		n := strings.Count(lines[0], c)
		if n > 0 && !slices.ContainsFunc(lines[:min(len(lines), 10)], func(line string) bool { return strings.Count(line, c) != n }) {
			steady = append(steady, c)
		}
	}
	for _, usual := range []string{",", "\t", ";", " ", ":"} {
		if slices.Contains(steady, usual) {
			return usual
		}
	}
	switch {
	case !seen:
		panic(errorType.Errorf("Could not determine delimiter"))
	case len(steady) != 1:
		panic(py.Unsupported("sniffing a sample with no single steady delimiter"))
	}
	return steady[0]
}
