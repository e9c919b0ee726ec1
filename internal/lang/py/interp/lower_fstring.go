package interp

import (
	"strconv"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// formatted lowers an f-string. A short one allocates only its result.
func (l *lowerer) formatted(n *parser.FString) expr {
	texts := []string{""} // around the fields
	var fields []expr
	for _, part := range n.Parts {
		if text, ok := textOf(part); ok {
			texts[len(texts)-1] += text
			continue
		}
		if field, ok := part.(*parser.Field); ok && field.Spec == nil && field.Conversion == 0 && field.Line() == n.Line() && !l.logged[field] {
			part = field.X
		}
		texts, fields = append(texts, ""), append(fields, l.expr(part))
	}
	if fields == nil {
		return constant(py.Str(texts[0]))
	}
	t, line := l.t, n.Line()
	return func(f *frame) py.Value {
		text := append(make([]byte, 0, 128), texts[0]...)
		for i, field := range fields {
			switch v := field(f).(type) {
			case py.Str:
				text = append(text, v...)
			case py.Int:
				text = strconv.AppendInt(text, int64(v), 10)
			default:
				t.At(line)
				text = append(text, t.Format(v, "")...)
			}
			text = append(text, texts[i+1]...)
		}
		return py.Str(text)
	}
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
