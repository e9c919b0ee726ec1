package interp

import (
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// insertion is a field of an f-string, with the text that follows it.
type insertion struct {
	value  expr
	line   int
	format py.FormatSite
	after  string
}

// formatted lowers an f-string. A short one allocates only its result.
func (l *lowerer) formatted(n *parser.FString) expr {
	var start string
	var fields []*insertion
	end := &start
	for _, part := range n.Parts {
		if text, ok := textOf(part); ok {
			*end += text
			continue
		}
		next := &insertion{line: part.Line()}
		if field, ok := part.(*parser.Field); ok && field.Conversion == 0 && !l.logged[field] {
			if spec, ok := constantSpec(field.Spec); ok {
				part, next.format.Text = field.X, spec
			}
		}
		next.value = l.expr(part)
		fields, end = append(fields, next), &next.after
	}
	if fields == nil {
		return constant(py.Str(start))
	}
	t := l.t
	return func(f *frame) py.Value {
		text := append(make([]byte, 0, 128), start...)
		for _, field := range fields {
			v := field.value(f)
			t.At(field.line)
			text = append(field.format.Append(t, text, v), field.after...)
		}
		return py.Str(text)
	}
}

// constantSpec gives a format specification that has no fields of its own.
func constantSpec(n parser.Node) (spec string, ok bool) {
	if whole, isFormatted := n.(*parser.FString); isFormatted && len(whole.Parts) == 1 {
		n = whole.Parts[0]
	}
	spec, ok = textOf(n)
	return spec, ok || n == nil
}

func (l *lowerer) field(n *parser.Field) expr {
	t := l.t
	format := func(v py.Value, spec string) py.Value {
		if n.Conversion != 0 {
			v = py.Str(t.Convert(v, n.Conversion))
		}
		if _, isText := v.(py.Str); isText && spec == "" {
			return v
		}
		return py.Str(t.Format(v, spec))
	}
	if n.Spec == nil {
		return l.op(n, l.expr(n.X), func(v py.Value) py.Value { return format(v, "") })
	}
	return l.op2(n, l.expr(n.X), n.Spec, func(v, spec py.Value) py.Value { return format(v, string(spec.(py.Str))) })
}
